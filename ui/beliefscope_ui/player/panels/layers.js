/** The switches for what the picture shows. */

import { LAYERS } from "../paint/layers.js";
import { h } from "./dom.js";

/** @import {Layer, Layers} from "../paint/layers.js" */
/** @import {Player} from "../player.js" */

export class LayersMenu {
  /** @param {Player} player */
  constructor(player) {
    this.switches = /** @type {Layer[]} */ (Object.keys(LAYERS)).map((name) => {
      const box = h("input", { type: "checkbox" });
      box.onchange = () => player.set({ layers: { ...player.state.layers, [name]: box.checked } });
      return { name, box, label: h("label", {}, box, LAYERS[name]) };
    });
    const labels = this.switches.map(({ label }) => label);
    this.list = h("div", { class: "list", role: "group", "aria-label": "Layers", hidden: true }, ...labels);
    this.button = h("button", { "aria-expanded": "false", onclick: () => this.open(!!this.list.hidden) }, "Layers");
    this.element = h("div", { class: "layers" }, this.button, this.list);
    const options = { capture: true, signal: player.closed.signal };
    addEventListener(
      "pointerdown",
      (event) => event.composedPath().includes(this.element) || this.open(false),
      options,
    );
    addEventListener("keydown", (event) => event.key === "Escape" && this.open(false), options);
  }

  /** @param {boolean} open */
  open(open) {
    this.list.hidden = !open;
    this.button.setAttribute("aria-expanded", `${open}`);
  }

  /**
   * @param {Layers} layers
   * @param {Record<Layer, boolean>} offered
   */
  show(layers, offered) {
    for (const { name, box, label } of this.switches) {
      box.checked = !!layers[name];
      if (label.hidden === offered[name]) label.hidden = !offered[name];
    }
  }
}
