/** What a rule can read, beside the editor. */

import { h } from "../panels/dom.js";

const NAMES = {
  "node.neighbours": "Each neighbour u",
  "node.belief, u.belief": "A numpy array, by class",
  "node.prior": "Its own evidence, φ",
  "node.features": "Its row of features",
  "node.iteration": "The iteration's number",
  "node.random": "A seeded numpy Generator",
  "u.weight": "The edge's weight",
  "u.psi": "ψ, with a row for each class of node",
  "u.message": "The last that u sent to node",
  "u.label": "Its best class's index, or -1",
  "u.known, u.name": "Whether its class is given; its name",
  "bs.total, bs.product": "Sum and product, after import beliefscope as bs",
};

export function reference() {
  const rows = Object.entries(NAMES).flatMap(([name, about]) => [h("dt", {}, h("code", {}, name)), h("dd", {}, about)]);
  return h(
    "details",
    {},
    h("summary", {}, "What a rule can read"),
    h("dl", {}, ...rows),
    h(
      "p",
      {},
      "What a rule returns is normalised, and known nodes never change. To leave the editor, press Esc, then Tab.",
    ),
  );
}
