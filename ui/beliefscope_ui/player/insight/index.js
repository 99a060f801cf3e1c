/** The panel of questions. It takes the sums' place, and is loaded when it is first opened. */

import { h, mark, refill, watcher } from "../panels/dom.js";
import { next } from "./next.js";
import { settle } from "./settle.js";
import { whatIf } from "./what-if.js";
import { why } from "./why.js";

/** @import {Player} from "../player.js" */
/** @import {Overlay, Picture} from "../state/types.js" */
/** @import {View} from "./types.js" */

const QUESTIONS = {
  why: "Why this class?",
  "what-if": "What if?",
  next: "Which node next?",
  settle: "Why does it settle?",
};

export class Insight {
  answer = h("div", { class: "reply", role: "status", "aria-label": "Answer" });
  asked = watcher();
  /** The run that the answer is about. */
  run = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    /** @type {Record<string, View>} */
    this.views = { why: why(player), "what-if": whatIf(player), next: next(player), settle: settle(player) };
    this.tabs = Object.entries(QUESTIONS).map(([name, text]) =>
      h("button", { name, onclick: () => player.questions.ask(name) }, text),
    );
    const tabs = h("div", { class: "questions", role: "group", "aria-label": "Questions" }, ...this.tabs);
    this.element = h(
      "div",
      { class: "panel insight", tabindex: 0, role: "group", "aria-label": "Insight" },
      tabs,
      this.answer,
    );
    const rowOf = (/** @type {Event} */ { target }) =>
      Number(/** @type {Element} */ (target).closest("[data-row]")?.getAttribute("data-row") ?? -1);
    this.answer.onpointerover = (event) =>
      player.point(player.recording.rowIn(rowOf(event), player.state.pane, this.run));
    this.answer.onpointerleave = () => player.point(-1);
    player.panel.element.append(this.element);
  }

  /**
   * Fill the panel, and give what is to be painted with the graph.
   * @param {Picture[]} pictures
   */
  show(pictures) {
    const { question, selected, pane } = this.player.state;
    this.run = question === "what-if" ? 0 : pane;
    const shown = this.views[question]?.(pictures[this.run]);
    for (const tab of this.tabs) mark(tab, "aria-pressed", `${tab.name === question}`);
    mark(this.answer, "aria-busy", `${!shown}`);
    // While a slider moves, the last answer stays until the next has come.
    const other = this.asked(question, question === "why" && selected, pane);
    if (shown || other) refill(this.answer, ...(shown?.content ?? [h("p", { class: "quiet" }, "Working it out…")]));
    const { dress, under, over } = shown?.overlay ?? {};
    /** @type {Overlay} */
    const overlay = {
      dress(picture) {
        dress?.(picture);
        if (selected < 0) picture.subject = picture.current;
      },
      under: (pen, picture, camera) => picture.run === this.run && under?.(pen, picture, camera),
      over: (pen, picture, camera, room) => picture.run === this.run && over?.(pen, picture, camera, room),
    };
    return overlay;
  }
}
