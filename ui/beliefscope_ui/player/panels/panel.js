/** The panel beside the graph: what this step did, in words, numbers, pseudocode and curves. */

import { Curves } from "./curves.js";
import { fill, h, mark, menu, refill, watcher } from "./dom.js";
import { iconButton } from "./icons.js";
import { belief, decimalsToPart, fixed, largest } from "../paint/numbers.js";
import { nameOf } from "../state/recording.js";
import { beliefBar, columnOf, folded, working } from "./sums.js";

/** @import {Child} from "./dom.js" */
/** @import {Player} from "../player.js" */
/** @import {Picture, Run, Sum} from "../state/types.js" */

export class Panel {
  live = h("div", { class: "explanation", role: "status", "aria-label": "Explanation" });
  code = h("ol", { class: "code", "aria-label": "Pseudocode" });
  curves = new Curves();
  sheet = h("div", { class: "panel", role: "group", "aria-label": "This step", tabindex: 0 });
  element = h("div", { class: "side" }, this.sheet);
  codeChanged = watcher();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.sheet.append(this.live, this.code, this.curves.element);
    this.live.onpointerover = ({ target }) => {
      const row = /** @type {Element} */ (target).closest("[data-row]")?.getAttribute("data-row");
      player.point(row ? Number(row) : -1);
    };
    this.live.onpointerleave = () => player.point(-1);
  }

  /**
   * @param {Picture} picture
   * @param {{iteration: number, sum: Sum | null | undefined}} account Of the subject's latest update.
   */
  show(picture, { iteration, sum }) {
    const { state, recording } = this.player;
    const { scene, graph, moment, subject } = picture;
    const run = scene.runs[state.pane];
    const solved = run.status === "solved" && iteration === run.iterations;
    const over = !run.iterations && !!run.result;
    const when = solved ? "The limit" : iteration ? `Iteration ${iteration}` : over ? "Result" : "Start";
    const heading = h(
      "div",
      { class: "heading" },
      h("b", {}, subject < 0 ? when : `${when} · node ${nameOf(graph, subject)}`),
      state.selected >= 0 && iconButton("close", "Stop following this node", () => this.player.select(-1), "Esc"),
    );
    const ending =
      moment.ended &&
      (over || run.steps > 0) &&
      picture.asked < 0 &&
      h("p", { class: "ending" }, h("b", {}, run.outcome), ` ${run.result}`);
    /** @type {Child[]} */
    let content;
    if (sum) content = this.explained(picture, sum, iteration, run);
    else if (subject < 0) content = overview(picture, run);
    else
      content = [h("p", { class: "quiet" }, sum === null ? "This file had no room for this iteration's sums." : "…")];
    refill(this.live, ending, heading, ...content);
    this.point(picture.pointed);

    if (this.codeChanged(run)) fill(this.code, ...run.pseudocode.map((line) => h("li", {}, line)));
    const sending = sum?.messages?.some(({ to }) => to === picture.recipient);
    const line = sum
      ? (sum.line ?? -1) + +!!sending
      : moment.iteration
        ? run.pseudocode.length - 1
        : (scene.line ?? run.opening);
    [...this.code.children].forEach((item, index) => mark(item, "aria-current", `${index === line}`));
    this.curves.show(recording, state.pane, picture, state.askFirst);
  }

  /**
   * @param {Picture} picture
   * @param {Sum} sum
   * @param {number} iteration
   * @param {Run} run
   */
  explained(picture, sum, iteration, run) {
    const { scene, graph, moment, subject, asked, decimals } = picture;
    const name = nameOf(graph, subject);
    const message = sum.messages?.find(({ to }) => to === picture.recipient);
    const open = asked !== subject;
    const column = columnOf(sum, picture.column);
    const printed = column === scene.focus ? scene.printed[iteration]?.[graph.ids[subject]] : undefined;
    const exact = graph.known[subject] ? undefined : graph.exact?.[subject * scene.classes.length + column];
    const [best, finer] = [largest(sum.result), decimalsToPart(sum.result, decimals)];
    const leads = open && finer && moment.labels[subject] === best;
    const asides = [
      leads && `Not quite a tie: P(${scene.classes[best]}) is ${fixed(sum.result[best], finer)}.`,
      open && iteration < moment.iteration && `Its turn in iteration ${moment.iteration} is still to come.`,
      run.simultaneous && iteration > 0 && sum.terms.length > 0 && "All update at once, from the last iteration.",
      open && printed !== undefined && `The slide prints ${belief(printed, 2)}.`,
      open && exact !== undefined && `The exact P(${scene.classes[column]}) is ${belief(exact, decimals)}.`,
    ].filter(Boolean);
    const sentence = message
      ? `Node ${name} multiplies all that it holds except what ${message.label} told it, and passes that through ψ.`
      : open || sum.form === "average"
        ? sum.sentence
        : `What will node ${name} believe?`;
    const [short, { unfolded }] = [folded(sum, picture.recipient), this.player.state];
    const fold = { class: "fold", "data-key": "fold", onclick: () => this.player.set({ unfolded: !unfolded }) };
    return [
      h("p", { class: "sentence" }, sentence),
      !!sum.messages?.length && this.messageButtons(sum, picture),
      ...working(unfolded ? sum : short, picture, message),
      short !== sum && h("button", fold, unfolded ? "Show fewer terms" : `Show ${sum.terms.length} terms`),
      open && sum.form !== "product" && sum.form !== "threshold" && beliefBar(sum, picture),
      !open && h("p", { class: "ending" }, "Make a guess. Next shows the answer."),
      !message && asides.length > 0 && h("p", { class: "quiet" }, asides.join(" ")),
    ];
  }

  /**
   * @param {Sum} sum
   * @param {Picture} picture
   */
  messageButtons({ messages = [] }, picture) {
    if (messages.length > 4) {
      const choices = messages.map(({ to, label }) => /** @type {[number, string]} */ ([to, `Message to ${label}`]));
      const list = menu("Show", [[-1, "Belief"], ...choices], (to) => this.player.set({ recipient: +to }));
      list.dataset.key = "messages";
      return h("div", { class: "choices" }, Object.assign(list, { value: picture.recipient }));
    }
    const buttons = [{ to: -1, label: "" }, ...messages].map(({ to, label }) => {
      const choice = { "aria-pressed": `${to === picture.recipient}`, "data-key": `to${to}` };
      const onclick = () => this.player.set({ recipient: to });
      return h("button", { ...choice, onclick }, to < 0 ? "Belief" : `Message to ${label}`);
    });
    return h("div", { class: "choices" }, ...buttons);
  }

  /** Light the term that comes from this neighbour. @param {number} row */
  point(row) {
    for (const term of this.live.querySelectorAll("[data-row]")) {
      term.classList.toggle("lit", term.getAttribute("data-row") === `${row}`);
    }
  }
}

/**
 * What to say when no one node is being explained.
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
  return [
    h("p", { class: "sentence" }, run.changes[moment.iteration]),
    run.formula && h("p", { class: "formula" }, run.formula),
    run.formula && scene.drawing !== "none" && h("p", { class: "quiet" }, hint),
  ];
}
