/** The controls under the graph: stepping, the scrubber, speed and full screen. */

import { fill, h, menu, watcher } from "./dom.js";
import { icon, iconButton } from "./icons.js";

/** @import {Player} from "../player.js" */

const SPEEDS = [0.5, 1, 2, 4, 10, 30];

export class Transport {
  marks = h("div", { class: "marks", "aria-hidden": "true" });
  marksChanged = watcher();
  playChanged = watcher();
  choicesChanged = watcher();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.play = iconButton("play", "Play", () => player.togglePlay(), "Space");
    this.play.classList.add("main");
    this.backward = [
      iconButton("start", "Start", () => player.jump(0), "Home"),
      iconButton("back", "Back", () => player.move(-1), "←"),
    ];
    this.forward = [
      iconButton("next", "Next", () => player.move(1), "→"),
      iconButton("end", "End", () => player.jump(Infinity, true), "End"),
    ];
    this.scrubber = h("input", { type: "range", min: 0, "aria-label": "Step", oninput: () => this.scrubbed() });
    const unit = (/** @type {boolean} */ whole) =>
      h("button", { onclick: () => player.set({ whole }) }, whole ? "By iteration" : "By node");
    this.units = [unit(false), unit(true)];
    this.speed = menu(
      "Speed",
      SPEEDS.map((speed) => [speed, `${speed}×`]),
      (speed) => player.set({ speed: +speed }),
    );
    this.screen = iconButton("screen", "Full screen", () => player.presenting.toggle(), "F");
    this.element = h(
      "div",
      { class: "transport" },
      h("div", { class: "group" }, ...this.backward, this.play, ...this.forward),
      h("div", { class: "scrubber" }, this.scrubber, this.marks),
      h("div", { class: "group" }, h("div", { class: "segments" }, ...this.units), this.speed, this.screen),
    );
  }

  scrubbed() {
    const { state, recording } = this.player;
    const step = this.scrubber.valueAsNumber;
    this.player.jump(state.whole && step < recording.steps ? Math.round(step / recording.per) * recording.per : step);
  }

  show() {
    const { state, recording } = this.player;
    const { steps, per, iterations } = recording;
    if (this.marksChanged(steps, per)) {
      this.scrubber.max = `${steps}`;
      const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 10000].find((n) => iterations / n <= 10) ?? iterations;
      const ticks = Array.from({ length: steps ? Math.floor(steps / per / every) + 1 : 0 }, (_, i) => i * every);
      fill(this.marks, ...ticks.map((tick) => h("span", { style: `left: ${(100 * tick * per) / steps}%` }, `${tick}`)));
    }
    if (this.playChanged(state.playing)) {
      this.play.setAttribute("aria-label", state.playing ? "Pause" : "Play");
      fill(this.play, icon(state.playing ? "pause" : "play"));
    }
    this.scrubber.value = `${state.step}`;
    this.scrubber.setAttribute(
      "aria-valuetext",
      `Step ${state.step} of ${steps}, iteration ${recording.iterationOf(state.step)}`,
    );
    for (const button of this.backward) button.classList.toggle("spent", state.step === 0);
    for (const button of this.forward) button.classList.toggle("spent", state.step === steps && !state.asking);
    if (!this.choicesChanged(state.whole, state.speed)) return;
    this.units.forEach((button, i) => button.setAttribute("aria-pressed", `${!!i === state.whole}`));
    this.speed.value = `${state.speed}`;
  }
}
