/** A run's stops: a clicker goes from one to the next, and a bar over the graph has what each says or asks. */

import { prose } from "../maths.js";
import { fill, h, watcher } from "../panels/dom.js";
import { iconButton } from "../panels/icons.js";
import { jumped } from "../state/moves.js";
import { leaving, stopAt, stopBeside, viewed } from "../state/stops.js";

/** @import {Player} from "../player.js" */
/** @import {State} from "../state/store.js" */
/** @import {Scene} from "../state/types.js" */
/** @import {Stop} from "../state/stops.js" */

export class Stops {
  words = h("div", { class: "words", "aria-live": "polite" });
  tally = h("span", { class: "tally" });
  exhibits = h("div", { class: "exhibits", tabindex: 0, role: "group", "aria-label": "From the text" });
  omitted = h("p", { class: "omitted" });
  changed = watcher();
  /** The scene at the last change of the state. @type {Scene | undefined} */
  scene;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.next = h("button", { onclick: () => this.press(1) || player.turn(1) });
    const back = iconButton("back", "Previous stop", () => this.press(-1));
    this.bar = h(
      "div",
      { class: "stop", role: "group", "aria-label": "Stops" },
      this.words,
      this.tally,
      back,
      this.next,
    );
    const onclick = () => player.set({ exhibit: !player.state.exhibit });
    this.button = h("button", { class: "exhibit", title: "From the text (E)", hidden: true, onclick });
    this.element = h("div", { class: "slot" }, this.omitted, this.bar, this.exhibits);
  }

  /** @returns {Stop[]} */
  get all() {
    return this.player.recording.scene.stops ?? [];
  }

  /**
   * One press of a clicker.
   * @param {1 | -1} by
   * @returns {boolean} False if no stop lies that way.
   */
  press(by) {
    const { player } = this;
    const { state, recording } = player;
    if (by > 0 && (state.asking || state.held)) {
      player.set({ asking: false, held: false });
      return true;
    }
    const index = stopBeside(this.all, state, recording, by);
    if (index < 0) return false;
    const { step } = this.all[index];
    if (step !== state.step && step === recording.neighbour(state.step, by, state.whole)) player.move(by);
    else
      player.set({
        ...jumped(recording, step, step % recording.per === 0 || step === recording.steps),
        asking: state.askFirst && by > 0,
      });
    this.arrive(index, by > 0);
    return true;
  }

  /**
   * A stop is met in the same way when single steps or a new case lead to it.
   * @param {State} state
   * @param {State} before
   */
  moved(state, before) {
    const { recording } = this.player;
    const [old, scene] = [this.scene, (this.scene = recording.scene)];
    const opened = scene.case !== old?.case || scene.view !== old?.view;
    if (opened && old) this.player.set(leaving(old, scene));
    if (!opened && (state.step === before.step || scene.token !== old?.token)) return;
    // A clicker that goes back opens a case at the last of its stops, and no question is put on that way.
    if (opened && state.step === recording.steps && this.all[0]?.step < state.step) {
      const last = this.all.findLastIndex(({ step }) => step === state.step);
      this.player.set({ asking: false });
      return void (last >= 0 && this.arrive(last, false));
    }
    const index = this.all.findIndex(({ step }) => step === state.step);
    if (index >= 0) this.arrive(index, opened || state.step > before.step);
  }

  /**
   * @param {number} index
   * @param {boolean} forward A question is put only on the way forward.
   */
  arrive(index, forward) {
    const { player } = this;
    const { step, ask } = this.all[index];
    const question = step ? { asking: true, whole: false, summary: false } : { held: true };
    const changes = {
      ...viewed(this.all, index, player.recording),
      ...(ask && forward && { ...question, playing: false }),
    };
    if (Object.keys(changes).length || stopAt(this.all, player.state) !== index)
      player.set({ ...changes, stop: index });
  }

  /** What full screen can show of the case's prose. @param {Node[]} nodes */
  exhibit(nodes) {
    const [table, formula] = ["table", "math"].map((tag) =>
      nodes.some((node) => /** @type {Element} */ (node).querySelector(tag)),
    );
    fill(this.exhibits, ...nodes);
    fill(this.button, table ? "The text's table" : formula ? "Formula" : "Picture");
    this.button.hidden = !nodes.length;
  }

  show() {
    const { state, recording } = this.player;
    const { omitted } = recording.scene;
    const [index, waiting] = [stopAt(this.all, state), state.asking || state.held];
    const spoken = this.all.some(({ say, ask }) => say || ask);
    const exhibited = state.exhibit && !this.button.hidden;
    if (!this.changed(recording.scene, spoken && index, spoken && waiting, exhibited)) return;
    fill(this.omitted, omitted);
    this.omitted.hidden = !omitted;
    this.exhibits.hidden = !exhibited;
    this.button.setAttribute("aria-pressed", `${exhibited}`);
    this.bar.hidden = !spoken;
    if (!spoken) return;
    const room = this.all.map((stop) => h("div", { "aria-hidden": "true" }, ...said(stop, false)));
    const now = index < 0 ? [] : said(this.all[index], waiting);
    const hint = h("span", { class: "hint" }, "Press Next stop to be led through this run.");
    fill(this.words, h("div", {}, ...(now.length ? now : [hint])), ...room);
    fill(this.tally, index >= 0 && `${index + 1} of ${this.all.length}`);
    fill(this.next, waiting ? "Answer" : "Next stop");
  }
}

/**
 * @param {Stop} stop
 * @param {boolean} waiting Whether the step's result is still withheld, which the stop's remark might give away.
 */
function said({ ask, say }, waiting) {
  return [...(ask ? [h("b", {}, ...prose(ask))] : []), ...(say && !waiting ? prose(say) : [])];
}
