/** What one step did, in words and numbers. The panel and a saved slide both show it. */

import { maths, prose } from "../maths.js";
import { arithmetic, columnOf, folded } from "../paint/arithmetic.js";
import { marked } from "../paint/guess.js";
import { belief, decimalsToPart, fixed, largest } from "../paint/numbers.js";
import { nameOf } from "../state/recording.js";
import { h, menu } from "./dom.js";
import { iconButton } from "./icons.js";
import { beliefBar, laidOut } from "./sums.js";

/** @import {Child} from "./dom.js" */
/** @import {View} from "../paint/compose.js" */
/** @import {Player} from "../player.js" */
/** @import {Picture, Run, Sum} from "../state/types.js" */

/**
 * What an iteration's end is called.
 * @param {Run} run
 * @param {number} iteration
 */
export function momentName(run, iteration) {
  if (run.status === "solved" && iteration === run.iterations) return "The limit";
  const { unit = "iteration" } = run;
  return iteration
    ? `${unit[0].toUpperCase()}${unit.slice(1)} ${iteration}`
    : !run.iterations && run.result
      ? "Result"
      : "Start";
}

/**
 * The arithmetic that a view shows, if it explains a node.
 * @param {View} view
 * @param {boolean} unfolded
 */
export function blocksOf({ picture, sum }, unfolded) {
  if (!sum) return [];
  const view = { ...picture, hidden: picture.asked === picture.subject };
  return arithmetic(unfolded ? sum : folded(sum, picture.recipient), view, openMessage(sum, picture));
}

/**
 * @param {Sum} sum
 * @param {Picture} picture
 */
function openMessage({ messages }, { recipient }) {
  return messages?.find(({ to }) => to === recipient);
}

/**
 * Parts of the class `hint`, and controls, are for the screen alone.
 * @param {View} view
 * @param {Player} player
 * @param {string} guess What was typed before this step's value was shown.
 * @returns {Child[]}
 */
export function explanation(view, player, guess) {
  const { picture, iteration, sum } = view;
  const { scene, graph, moment, subject } = picture;
  const run = scene.runs[player.state.pane];
  const when = momentName(run, iteration);
  const heading = h(
    "div",
    { class: "heading" },
    h("b", {}, subject < 0 ? when : `${when} · node ${nameOf(graph, subject)}`),
    player.state.selected >= 0 && iconButton("close", "Stop following this node", () => player.select(-1), "Esc"),
  );
  const over = moment.ended && (when === "Result" || run.steps > 0) && picture.asked < 0;
  const top = [over && h("p", { class: "ending" }, h("b", {}, run.outcome), ` ${run.result}`), heading];
  if (sum) return [...top, ...explained(view, sum, run, player, guess)];
  if (subject < 0) return [...top, ...overview(picture, run)];
  return [...top, h("p", { class: "quiet" }, sum === null ? "This file had no room for this iteration's sums." : "…")];
}

/**
 * @param {View} view
 * @param {Sum} sum
 * @param {Run} run
 * @param {Player} player
 * @param {string} guess
 */
function explained(view, sum, run, player, guess) {
  const { picture } = view;
  const { unfolded } = player.state;
  const [name, message] = [nameOf(picture.graph, picture.subject), openMessage(sum, picture)];
  const open = picture.asked !== picture.subject;
  const keeping = message?.largest ? ", keeping the largest term" : "";
  const sentence = message
    ? `Node ${name} multiplies all that it holds except what ${message.label} told it, and passes that through ψ${keeping}.`
    : open || sum.form === "average"
      ? sum.sentence
      : `What will node ${name} believe?`;
  const fold = { class: "fold", "data-key": "fold", onclick: () => player.set({ unfolded: !unfolded }) };
  const guessed = open && guess.trim() && picture.subject === picture.current;
  const column = sum.form === "threshold" ? -1 : columnOf(sum, picture.column);
  const verdict = guessed && marked(guess, (message ?? sum).result, picture.scene.classes, column);
  const remarks = message ? "" : asides(view, sum, run);
  return [
    h("p", { class: "sentence" }, sentence),
    !!sum.messages?.length && messageButtons(sum, picture, player),
    ...blocksOf(view, unfolded).map((block) => laidOut(block, picture)),
    folded(sum, -1) !== sum && h("button", fold, unfolded ? "Show fewer terms" : `Show ${sum.terms.length} terms`),
    open && sum.form !== "product" && sum.form !== "threshold" && beliefBar(sum, picture),
    verdict && h("p", { class: `ending verdict ${verdict.right ? "right" : ""}` }, verdict.words),
    remarks && h("p", { class: "quiet" }, remarks),
  ];
}

/**
 * @param {View} view
 * @param {Sum} sum
 * @param {Run} run
 */
function asides({ picture, iteration }, sum, run) {
  const { scene, graph, moment, subject, decimals } = picture;
  const open = picture.asked !== subject;
  const column = columnOf(sum, picture.column);
  const printed = column === scene.focus ? scene.printed[iteration]?.[graph.ids[subject]] : undefined;
  const told = picture.layers.exact !== false && !graph.known[subject];
  const exact = told ? graph.exact?.[subject * scene.classes.length + column] : undefined;
  const [best, finer] = [largest(sum.result), decimalsToPart(sum.result, decimals)];
  const leads = open && finer && moment.labels[subject] === best;
  const remarks = [
    leads && `Not quite a tie: P(${scene.classes[best]}) is ${fixed(sum.result[best], finer)}.`,
    open && iteration < moment.iteration && `Its turn in iteration ${moment.iteration} is still to come.`,
    run.simultaneous &&
      iteration > 0 &&
      sum.terms.length > 0 &&
      `All update at once, from the last ${run.unit ?? "iteration"}.`,
    open && printed !== undefined && `The slide prints ${belief(printed, 2)}.`,
    open && exact !== undefined && `The exact P(${scene.classes[column]}) is ${belief(exact, decimals)}.`,
  ];
  return remarks.filter(Boolean).join(" ");
}

/**
 * @param {Sum} sum
 * @param {Picture} picture
 * @param {Player} player
 */
function messageButtons({ messages = [] }, picture, player) {
  if (messages.length > 4 || messages.some(({ label }) => label.length > 16)) {
    const choices = messages.map(({ to, label }) => /** @type {[number, string]} */ ([to, `Message to ${label}`]));
    const list = menu("Show", [[-1, "Belief"], ...choices], (to) => player.set({ recipient: +to }));
    list.dataset.key = "messages";
    return h("div", { class: "choices hint" }, Object.assign(list, { value: picture.recipient }));
  }
  const buttons = [{ to: -1, label: "" }, ...messages].map(({ to, label }) => {
    const choice = { "aria-pressed": `${to === picture.recipient}`, "data-key": `to${to}` };
    const named = { "aria-label": to >= 0 && `Message to ${label}`, onclick: () => player.set({ recipient: to }) };
    return h("button", { ...choice, ...named }, to < 0 ? "Belief" : label);
  });
  return h(
    "div",
    { class: "choices hint" },
    buttons[0],
    h("span", { class: "quiet" }, "Message to"),
    ...buttons.slice(1),
  );
}

/**
 * What to say when no one node is being explained. A line of a formula that has no sign of TeX is words.
 * @param {Picture} picture
 * @param {Run} run
 */
function overview({ moment, scene }, run) {
  const first = run.iterations ? "Press → or Next for the first update." : "Click a node to see its belief.";
  const hint = moment.iteration
    ? "Click a node to see its sum."
    : scene.perIteration
      ? first
      : "Every node is known, so there is nothing to work out.";
  const lines = run.formula
    .split("\n")
    .map((line) => h("div", {}, /[\\^_=]/.test(line) ? maths(`\\displaystyle ${line}`) : line));
  return [
    h("p", { class: "sentence" }, ...prose(run.changes[moment.iteration])),
    run.formula && h("div", { class: "formula" }, ...lines),
    (run.formula || run.source) && scene.drawing !== "none" && h("p", { class: "quiet hint" }, hint),
  ];
}
