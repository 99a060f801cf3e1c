/** What a desk puts round the picture: its controls beside it or in the header, its sheets below, and its progress. */

import { Controls } from "./controls.js";
import { fill, h, watcher } from "./dom.js";

/** @import {Player} from "../player.js" */

export class Bench {
  aside = h("div", { class: "aside", role: "group", "aria-label": "Graph and settings" });
  strip = h("div", { class: "strip", role: "group", "aria-label": "Settings" });
  progress = h("div", { class: "progress", role: "status" });
  changed = watcher();

  /**
   * @param {Player} player
   * @param {HTMLElement} layout
   */
  constructor(player, layout) {
    this.player = player;
    this.controls = new Controls(player.send.bind(player));
    this.sheets = new Controls(player.send.bind(player), h("div", { class: "controls sheets" }));
    layout.append(this.progress);
    this.element = h("div", { class: "bench" }, this.aside, h("div", { class: "middle" }, layout, this.sheets.element));
  }

  show() {
    const { scene } = this.player.recording;
    if (!this.changed(scene)) return;
    const { controls = [], sheets = [], strip = false } = scene;
    const home = strip ? this.strip : this.aside;
    if (this.controls.element.parentNode !== home) home.append(this.controls.element);
    this.aside.hidden = strip || !controls.length;
    this.strip.hidden = !strip || !controls.length;
    this.controls.show(controls);
    this.sheets.show(sheets);
  }

  /** Say how long work is going, or with nothing that it is done. @param {string} [text] */
  report(text) {
    fill(this.progress, text);
  }
}
