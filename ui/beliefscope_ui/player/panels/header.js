/** Above the graph: the title, the caption, and the tools that change what is shown. */

import { prose } from "../maths.js";
import { isSecret } from "../paint/compose.js";
import { fill, h, menu, watcher } from "./dom.js";
import { Find } from "./find.js";
import { SaveMenu } from "./save.js";

/** @import {Player} from "../player.js" */

export class Header {
  title = h("div", { class: "title", role: "heading", "aria-level": 2 });
  chapter = h("div", { class: "chapter" });
  caption = h("p", { class: "caption" });
  changed = watcher();
  choicesChanged = watcher();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.find = new Find(player).element;
    const toggle = (/** @type {string} */ text, /** @type {string} */ title, /** @type {() => void} */ onclick) =>
      h("button", { title, onclick }, text);
    this.table = toggle("Table", "Every node at every iteration (T)", () => player.set({ table: !player.state.table }));
    this.ask = toggle("Ask first", "Hide each value until Next is pressed again (A)", () => player.toggleAsk());
    const places = [1, 2, 3, 4, 5, 6].map(
      (n) => /** @type {[number, string]} */ ([n, `${n} decimal${n > 1 ? "s" : ""}`]),
    );
    this.decimals = menu("Decimals", places, (decimals) => player.set({ decimals: +decimals }));
    this.save = new SaveMenu(player);
    const tools = h(
      "div",
      { class: "tools" },
      player.stops.button,
      this.find,
      this.decimals,
      this.table,
      this.ask,
      player.questions.button,
      this.save.element,
    );
    this.element = h(
      "div",
      { class: "header" },
      h("div", { class: "top" }, this.title, this.chapter, tools),
      this.caption,
    );
  }

  show() {
    const { player } = this;
    const { scene } = player.recording;
    if (this.changed(scene)) {
      fill(this.title, scene.title);
      fill(this.chapter, ...prose(scene.chapter ?? ""));
      fill(this.caption, ...prose(scene.caption));
      for (const tool of [this.find, this.decimals, this.table, this.ask]) tool.hidden = scene.drawing === "none";
    }
    this.caption.classList.toggle("withheld", player.state.askFirst && isSecret(player.recording, player.state));
    if (!this.choicesChanged(player.state.table, player.state.askFirst, player.state.decimals)) return;
    this.table.setAttribute("aria-pressed", `${player.state.table}`);
    this.ask.setAttribute("aria-pressed", `${player.state.askFirst}`);
    this.decimals.value = `${player.state.decimals}`;
  }
}
