/** The panel beside the graph: the explanation, the pseudocode or a user's own code, and the curves. */

import { Curves } from "./curves.js";
import { fill, h, mark, refill, watcher } from "./dom.js";
import { explanation } from "./explanation.js";
import { Guess } from "./guess.js";

/** @import {View} from "../paint/compose.js" */
/** @import {Player} from "../player.js" */
/** @import {Picture} from "../state/types.js" */

/** What the panel gives up, in this order, until the sum is whole. The curves have gone by then. */
const SAVINGS = ["one-line", "small", "no-code", "smaller"];

export class Panel {
  live = h("div", { class: "explanation", role: "status", "aria-label": "Explanation" });
  code = h("ol", { class: "code" });
  curves = new Curves();
  sheet = h("div", { class: "panel", role: "group", "aria-label": "This step", tabindex: 0 });
  element = h("div", { class: "side" }, this.sheet);
  codeChanged = watcher();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.guess = new Guess(player);
    this.sheet.append(h("div", { class: "step" }, this.live, this.guess.element), this.code, this.curves.element);
    this.live.onpointerover = ({ target }) => {
      const row = /** @type {Element} */ (target).closest("[data-row]")?.getAttribute("data-row");
      player.point(row ? Number(row) : -1);
    };
    this.live.onpointerleave = () => player.point(-1);
    const observer = new ResizeObserver(() => this.fit());
    observer.observe(this.element);
    player.closed.signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {Picture} picture
   * @param {View} view
   */
  show(picture, view) {
    const { state, recording } = this.player;
    const { scene, moment } = picture;
    const [run, { sum }] = [scene.runs[state.pane], view];
    refill(this.live, ...explanation(view, this.player, state.guess));
    this.guess.show(view);
    this.point(picture.pointed);

    if (this.codeChanged(run)) {
      const lines = run.source ? run.source.trimEnd().split("\n") : run.pseudocode;
      fill(
        this.code,
        ...lines.map((line) => h("li", { style: `--indent: ${line.search(/\S|$/)}` }, line.trim() || " ")),
      );
      this.code.classList.toggle("source", !!run.source);
      Object.assign(this.code, {
        ariaLabel: run.source ? "The rule's code" : "Pseudocode",
        tabIndex: run.source ? 0 : -1,
      });
    }
    const sending = sum?.messages?.some(({ to }) => to === picture.recipient);
    const closing = run.closing[moment.iteration] ?? run.pseudocode.length - 1;
    const usual = moment.iteration ? closing : (scene.line ?? run.opening);
    const line = run.source ? -1 : sum ? (sum.line ?? -1) + +!!sending : usual;
    [...this.code.children].forEach((item, index) => mark(item, "aria-current", `${index === line}`));
    this.curves.show(recording, state.pane, picture, state.askFirst || state.asking);
    this.fit();
  }

  fit() {
    const { sheet } = this;
    sheet.classList.remove("narrow", ...SAVINGS);
    if (sheet.scrollWidth > sheet.clientWidth) sheet.classList.add("narrow");
    for (const saving of SAVINGS) {
      if (sheet.scrollHeight <= sheet.clientHeight) break;
      sheet.classList.add(saving);
    }
  }

  /** Light the term that comes from this neighbour. @param {number} row */
  point(row) {
    for (const term of this.live.querySelectorAll("[data-row]")) {
      term.classList.toggle("lit", term.getAttribute("data-row") === `${row}`);
    }
  }
}
