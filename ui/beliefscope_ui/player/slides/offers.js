/** The Save menu's items for slides. They are made in the browser, so they need no server. */

import { h } from "../panels/dom.js";
import { blocksOf } from "../panels/explanation.js";
import { gif, numbered, png, svg, tikz } from "./files.js";
import { sumAsLatex } from "./latex.js";
import { slideOf, viewsAt } from "./slide.js";

/** @import {Player} from "../player.js" */
/** @import {SaveMenu} from "../panels/save.js" */
/** @import {Slide} from "./slide.js" */

const [MOST_FRAMES, USUAL_FRAMES] = [200, 20];

/**
 * @param {Player} player
 * @param {SaveMenu} menu
 * @returns {[text: string, action: () => unknown][]}
 */
export function slideOffers(player, menu) {
  const { state, recording } = player;
  if (recording.scene.drawing === "none") return [];
  /** @type {(ending: string, make: (slide: Slide) => Blob | Promise<Blob>) => () => Promise<void>} */
  const one = (ending, make) => async () =>
    menu.download(`step-${player.state.step}.${ending}`, await make(await slideOf(player)));
  /** @type {[string, () => unknown, boolean?][]} */
  const offers = [
    ["This frame (PNG)", one("png", png)],
    ["This frame (SVG)", one("svg", svg)],
    ["This frame (TikZ)", one("tex", tikz)],
    ["This sum (LaTeX)", () => copySum(player, menu), !player.sum?.terms.length],
    [`Several ${state.whole ? "iterations" : "steps"} (GIF or PNG)…`, () => askRange(player, menu), !recording.steps],
  ];
  return offers.flatMap(([text, action, needless]) => (needless ? [] : [[text, action]]));
}

/**
 * @param {Player} player
 * @param {SaveMenu} menu
 */
async function copySum(player, menu) {
  const { state, recording } = player;
  const blocks = blocksOf((await viewsAt(player, state))[state.pane], state.unfolded);
  await menu.copy("LaTeX", h("textarea", { rows: 6 }, sumAsLatex(blocks, recording.scene)));
}

/**
 * The range is in what Next moves by: nodes' steps, or iterations.
 * @param {Player} player
 * @param {SaveMenu} menu
 */
function askRange(player, menu) {
  const { whole, step, speed } = player.state;
  const { recording } = player;
  const [unit, last, now] = whole
    ? ["iterations", recording.iterations, recording.iterationOf(step)]
    : ["steps", recording.steps, step];
  const first = now < last ? now : 0;
  const [from, to] = [first, Math.min(first + USUAL_FRAMES, last)].map((value) =>
    h("input", { type: "number", min: 0, max: last, value, required: true }),
  );
  const save = async (/** @type {boolean} */ moving) => {
    const [start, count] = [from.valueAsNumber, to.valueAsNumber - from.valueAsNumber + 1];
    to.setCustomValidity(
      count < 1
        ? "The end comes before the start."
        : count > MOST_FRAMES
          ? `A file holds up to ${MOST_FRAMES} frames.`
          : "",
    );
    if (!from.reportValidity() || !to.reportValidity()) return;
    const report = (/** @type {number} */ done) => {
      player.tell(`Painted ${done} of ${count} frames…`);
      return /** @type {Promise<void>} */ (new Promise((resolve) => setTimeout(resolve)));
    };
    await report(0);
    const slides = [];
    for (let at = start; at < start + count; at++) {
      const place = Math.min(whole ? at * recording.per : at, recording.steps);
      slides.push(await slideOf(player, { step: place, whole, summary: false, asking: false }));
    }
    const file = await (moving ? gif(slides, report, 1000 / speed) : numbered(slides, report));
    menu.download(`${unit}-${start}-to-${start + count - 1}.${moving ? "gif" : "zip"}`, file);
    player.tell();
  };
  player.tell(
    h(
      "div",
      { class: "range" },
      h("label", {}, `From ${unit.slice(0, -1)} `, from),
      h("label", {}, "to ", to),
      h("button", { onclick: () => menu.attempt(() => save(true)) }, "GIF"),
      h("button", { onclick: () => menu.attempt(() => save(false)) }, "Numbered frames"),
    ),
  );
  from.focus();
}
