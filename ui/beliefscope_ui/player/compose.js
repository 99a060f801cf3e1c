/** From the player's state to what each pane shows. */

import { amount, belief, weight } from "./numbers.js";
import { columnOf } from "./sums.js";

/** @import {State} from "./player.js" */
/** @import {Recording} from "./recording.js" */
/** @import {Moment, Picture, Sum, Theme} from "./types.js" */

/**
 * @param {Recording} recording
 * @param {State} state
 * @param {Theme} theme
 * @returns {{picture: Picture, iteration: number, sum: Sum | null | undefined}[] | undefined}
 *   Undefined while a frame is on its way.
 */
export function compose(recording, state, theme) {
  const { scene, graph } = recording;
  const reached = scene.runs.map((_, run) => recording.moment(run, state.step));
  // While a value is withheld, the graph stays as it was and only the question moves on.
  const shown = state.asking ? scene.runs.map((_, run) => recording.moment(run, state.step - 1)) : reached;
  if (!graph || !ready(reached) || !ready(shown)) return undefined;
  const disputed = shown.length > 1 ? disagreements(shown) : null;
  const column = state.column < 0 && scene.classes.length <= 2 ? scene.focus : state.column;
  return reached.map((moment, run) => {
    const current = state.whole || scene.drawing === "none" ? -1 : moment.node;
    const subject = state.selected >= 0 && !state.asking ? state.selected : current;
    const waiting = subject >= 0 && !moment.fresh[subject] && !graph.known[subject];
    const iteration = Math.max(moment.iteration - +waiting, 0);
    const sum = subject >= 0 ? recording.sum(run, iteration, subject) : undefined;
    const { decimals, pointed, recipient, edge } = state;
    const asked = state.asking && current >= 0 ? current : -2;
    const reads = sum ? readings(sum, columnOf(sum, column), decimals) : new Map();
    const marks = { current, subject, reads, pointed, recipient, edge, asked, disputed, travel: 1 };
    return { picture: { scene, graph, theme, moment: shown[run], column, decimals, ...marks }, iteration, sum };
  });
}

/**
 * @param {(Moment | undefined)[]} moments
 * @returns {moments is Moment[]}
 */
function ready(moments) {
  return moments.every(Boolean);
}

/** @param {Moment[]} moments */
function disagreements([first, ...others]) {
  const disputed = new Uint8Array(first.labels.length);
  for (const { labels } of others) {
    for (let row = 0; row < labels.length; row++) if (labels[row] !== first.labels[row]) disputed[row] = 1;
  }
  return disputed;
}

/**
 * What to print on the edge from each neighbour.
 * @param {Sum} sum
 * @param {number} column
 * @param {number} decimals
 */
function readings({ terms, form }, column, decimals) {
  /** @type {Map<number, string>} */
  const reads = new Map();
  const weighted = form === "average" && terms.some((term) => term[2] !== 1);
  for (const [, values, by, row] of terms) {
    const print = form === "average" ? belief : form === "product" ? amount : null;
    if (row !== null)
      reads.set(row, (weighted ? `${weight(by)} × ` : "") + (print?.(values[column], Math.min(decimals, 4)) ?? ""));
  }
  return reads;
}
