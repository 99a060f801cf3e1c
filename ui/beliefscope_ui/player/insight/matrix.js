/** Averaging as a matrix times a vector, with the row that this step uses lit. */

import { h } from "../panels/dom.js";
import { belief } from "../paint/numbers.js";
import { frameOf, nameOf } from "../state/recording.js";
import { meaning, sentence } from "./parts.js";

/** @import {Player} from "../player.js" */
/** @import {Picture} from "../state/types.js" */

/**
 * @param {string[][]} weights
 * @param {Player} player
 * @param {Picture} picture
 */
export function matrix(weights, { state }, picture) {
  const { graph, scene, answer: moment, subject, asked } = picture;
  const run = scene.runs[state.pane];
  const column = picture.column < 0 ? scene.focus : picture.column;
  const rows = [...graph.known.keys()];
  const lit = moment.iteration && moment.node >= 0 && !state.whole && !state.summary ? moment.node : -1;
  const solved = moment.ended && run.status === "solved";
  /** @type {(frame: typeof moment.after, row: number) => string} */
  const printed = ({ beliefs }, row) =>
    belief(beliefs?.[row * scene.classes.length + column] ?? 0, 2).replace(/^0\./, ".");
  // One node at a time, a row is multiplied by the newest values. Between iterations, so is the next.
  const read = (/** @type {number} */ row) =>
    printed(row === lit || (run.simultaneous && !solved) ? moment.before : frameOf(moment, row), row);
  const written = (/** @type {number} */ row) =>
    row === asked
      ? "?"
      : row === lit || solved || (run.simultaneous && moment.fresh[row])
        ? printed(moment.after, row)
        : "";
  const entry = (/** @type {string} */ text) => {
    const [above, below] = text.split("/");
    return below ? h("span", { class: "over" }, h("span", {}, above), h("span", {}, below)) : text === "0" ? "·" : text;
  };
  const middle = (/** @type {number} */ row, /** @type {string} */ sign) =>
    h("td", { class: "operator" }, row === rows.length >> 1 && sign);
  const lines = rows.map((row) =>
    h(
      "tr",
      {
        "data-row": row,
        class: `${row === (lit < 0 ? subject : lit) ? "current" : ""} ${graph.known[row] ? "fixed" : ""}`,
      },
      h("th", { scope: "row" }, nameOf(graph, row)),
      ...weights[row].map((text) => h("td", { class: "weight" }, entry(text))),
      middle(row, "×"),
      h("td", { class: `vector ${lit >= 0 && weights[lit][row] !== "0" ? "read" : ""}` }, read(row)),
      middle(row, "="),
      h("td", { class: "vector result" }, written(row)),
    ),
  );
  const heads = rows.map((row) => h("th", { scope: "col", class: graph.short ? "" : "turned" }, nameOf(graph, row)));
  const chance = `P(${scene.classes[column]})`;
  return [
    sentence(
      lit >= 0
        ? `${graph.worded ? "" : "Node "}${nameOf(graph, lit)}'s row, times every node's ${chance}, gives its new ${chance}.`
        : solved
          ? "At the limit, the matrix gives back the vector that it is given."
          : `Press Next: each step multiplies one row by every node's ${chance}.`,
    ),
    h(
      "table",
      { class: "matrix", style: `--columns: ${rows.length}` },
      h("thead", {}, h("tr", {}, h("td"), ...heads, h("td", { colspan: 4 }))),
      h("tbody", {}, ...lines),
    ),
    meaning("A row holds the weights of one node's average, which add up to 1. A known node's row keeps its belief."),
  ];
}
