/** Find a node: a field that lists its matches, the best first. */

import { nameOf } from "../state/recording.js";
import { matches } from "../state/search.js";
import { fill, h } from "./dom.js";

/** @import {Player} from "../player.js" */

const MOST_LISTED = 8;

export class Find {
  list = h("div", { class: "list", id: "matches", role: "listbox", "aria-label": "Matches", hidden: true });
  /** @type {number[]} */
  rows = [];
  active = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.field = h("input", {
      type: "search",
      placeholder: "Find node",
      "aria-label": "Find a node",
      "aria-controls": "matches",
      "aria-autocomplete": "list",
      oninput: () => this.search(),
      onfocus: () => this.search(),
      onblur: () => (this.list.hidden = true),
      onkeydown: (event) => this.press(event),
    });
    this.list.onpointerdown = (event) => event.preventDefault(); // the field keeps the focus, so the list stays
    this.element = h("div", { class: "find" }, this.field, this.list);
  }

  search() {
    const { graph } = this.player.recording;
    this.rows = graph ? matches(graph, this.field.value) : [];
    this.active = 0;
    this.show();
  }

  show() {
    const { graph } = this.player.recording;
    const { rows, active, field, list } = this;
    list.hidden = !rows.length;
    field.setAttribute("aria-activedescendant", rows.length ? `match-${active}` : "");
    if (!graph) return;
    const options = rows.slice(0, MOST_LISTED).map((row, index) => {
      const about = { id: `match-${index}`, role: "option", "aria-selected": `${index === active}` };
      const id = nameOf(graph, row) !== graph.ids[row] && h("span", { class: "quiet" }, ` ${graph.ids[row]}`);
      return h("div", { ...about, onclick: () => this.choose(row) }, nameOf(graph, row), id);
    });
    const more = rows.length - options.length;
    fill(list, ...options, more > 0 && h("div", { class: "quiet", "aria-hidden": "true" }, `and ${more} more`));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = Math.min(this.rows.length, MOST_LISTED);
    if (by && count) {
      event.preventDefault();
      this.active = (this.active + by + count) % count;
      this.show();
    } else if (event.key === "Enter" && count) this.choose(this.rows[this.active]);
    else if (event.key === "Enter" && this.field.value.trim())
      this.player.tell(`No node matches “${this.field.value.trim()}”.`);
  }

  /** @param {number} row */
  choose(row) {
    const { player } = this;
    const { graph } = player.recording;
    if (graph) player.stage.camera.reveal(graph, row);
    if (!player.editor.click(row, 0, 0, false)) player.select(row);
    this.field.value = "";
    player.root.focus({ preventScroll: true });
  }
}
