/** From the player's state to what each pane shows. */

import { amount, belief, weight } from "./numbers.js";
import { reached } from "../state/recording.js";
import { columnOf } from "./arithmetic.js";
import { layersOf } from "./layers.js";

/** @import {State} from "../state/store.js" */
/** @import {Recording} from "../state/recording.js" */
/** @import {Moment, Picture, Sum, Theme} from "../state/types.js" */
/** @typedef {{picture: Picture, iteration: number, sum: Sum | null | undefined}} View With its subject's last update. */

/**
 * @param {Recording} recording
 * @param {State} state
 * @param {Theme} theme
 * @returns {View[] | undefined} Undefined while a frame is on its way.
 */
export function compose(recording, state, theme) {
  const { scene } = recording;
  const graphs = scene.runs.map((_, run) => recording.graphOf(run));
  const moments = scene.runs.map((_, run) => recording.moment(run, state.step));
  // While a value is withheld, the graph stays as it was and only the question moves on.
  const shown = state.asking ? scene.runs.map((_, run) => recording.moment(run, state.step - 1)) : moments;
  if (!ready(graphs) || !ready(moments) || !ready(shown)) return undefined;
  // Following each node's best class would tell which that is going to be.
  const column =
    state.column < 0 && (scene.classes.length <= 2 || state.askFirst || state.asking || state.guess)
      ? scene.focus
      : state.column;
  const secret = isSecret(recording, state);
  return moments.map((moment, run) => {
    const current = state.whole || state.summary || scene.drawing === "none" ? -1 : moment.node;
    const graph = graphs[run];
    const [selected, pointed, recipient] = [state.selected, state.pointed, state.recipient].map((row) =>
      recording.rowIn(row, run),
    );
    const subject = selected >= 0 && !state.asking ? selected : current;
    const iteration = subject < 0 ? moment.iteration : reached({ graph, moment }, subject);
    const sum = subject >= 0 ? recording.sum(run, iteration, subject) : undefined;
    const [{ decimals }, edge] = [state, graph === recording.graph ? state.edge : -1];
    const asked = state.asking && current >= 0 ? current : -2;
    const reads = sum ? readings(sum, columnOf(sum, column), decimals) : new Map();
    const disputed = shown.length > 1 && new Set(graphs).size === 1 ? disputes(shown[run], shown) : null;
    const marks = { current, subject, reads, pointed, recipient, edge, asked, disputed, travel: 1 };
    const manner = { theme, column, decimals, secret, switches: state.layers };
    // Cells that a step reads move on before its answer does. Those that it writes would give the answer away.
    const answer = sum && sum.form !== "sum" && sum.form !== "draw" ? moment : shown[run];
    const picture = { scene, run, graph, moment: shown[run], answer, ...manner, ...marks };
    return { picture: { ...picture, layers: layersOf(picture, graph.known.length) }, iteration, sum };
  });
}

/**
 * Whether all that tells how the run will end is hidden: true classes, exact values and later beliefs.
 * It is under Ask first, and until a lesson's last question has been answered.
 * @param {Recording} recording
 * @param {State} state
 */
export function isSecret({ scene, steps }, { askFirst, asking, held, step }) {
  const open = (/** @type {number} */ at) => step < at || (step === at && (asking || held));
  return (askFirst && (asking || step < steps)) || !!scene.stops?.some((stop) => stop.ask && open(stop.step));
}

/**
 * @template T
 * @param {(T | undefined)[]} parts
 * @returns {parts is T[]}
 */
function ready(parts) {
  return parts.every(Boolean);
}

/**
 * The nodes on which a run has no majority behind it.
 * @param {Moment} own
 * @param {Moment[]} moments
 */
function disputes(own, moments) {
  const against = new Uint8Array(own.labels.length);
  for (const { labels } of moments) {
    for (let row = 0; row < labels.length; row++) if (labels[row] !== own.labels[row]) against[row]++;
  }
  for (let row = 0; row < against.length; row++) against[row] = +(2 * against[row] >= moments.length);
  return against;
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
  const weighted = form === "average" && terms.some((term) => term.weight !== 1);
  for (const { values, weight: by, row } of terms) {
    const says = (form === "product" || form === "draw") && values.some((value) => value !== 1);
    const print = form === "average" ? belief : says ? amount : null;
    if (row !== null)
      reads.set(row, (weighted ? `${weight(by)} × ` : "") + (print?.(values[column], Math.min(decimals, 4)) ?? ""));
  }
  return reads;
}
