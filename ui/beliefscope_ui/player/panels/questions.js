/** The button that opens the questions. All else about them is in insight/, which is loaded when first wanted. */

import { h, mark } from "./dom.js";

/** @import {Insight} from "../insight/index.js" */
/** @import {Player} from "../player.js" */
/** @import {Picture} from "../state/types.js" */

export class Questions {
  button = h("button", { title: "Why this class? What if? (W)", hidden: true, onclick: () => this.toggle() }, "Why?");
  /** @type {Insight | undefined} */
  insight;
  /** @type {Promise<void> | undefined} */
  loading;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  toggle() {
    const { state, recording } = this.player;
    if (recording.scene.questions) this.ask(state.question ? "" : (this.last ?? "why"));
  }

  /** All but the last question are about how the run ends, so they go there. @param {string} question */
  ask(question) {
    const { player } = this;
    if (question) this.last = question;
    if (question && question !== "settle") player.jump(Infinity, true);
    player.set({ question });
  }

  async load() {
    try {
      this.insight = new (await import("../insight/index.js")).Insight(this.player);
      this.player.render();
    } catch {
      this.loading = undefined;
      this.player.set({ question: "" });
      this.player.tell("The questions could not be loaded. Reload the page.");
    }
  }

  /**
   * Show the open question's answer in the panel's place, and give what it paints on the graph.
   * @param {Picture[]} pictures
   */
  show(pictures) {
    const [{ scene }] = pictures;
    const { player, insight, button } = this;
    const wanted = !!scene.questions && !!player.state.question;
    button.hidden = !scene.questions;
    mark(button, "aria-pressed", `${wanted}`);
    if (wanted) this.loading ??= this.load();
    if (!insight) return null;
    [insight.element.hidden, player.panel.sheet.hidden] = [!wanted, wanted];
    return wanted ? insight.show(pictures) : null;
  }
}
