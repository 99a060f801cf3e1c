/** The node-by-iteration table. It shows one page of nodes, and the iterations around the present one. */

import { fill, h, watcher } from "./dom.js";
import { belief, clamp, fixed, largest } from "../paint/numbers.js";
import { nameOf, reached } from "../state/recording.js";

/** @import {Player} from "../player.js" */
/** @import {Picture} from "../state/types.js" */

const COLUMNS = 12;

export class Table {
  element = h("div", { class: "history", role: "region", "aria-label": "Beliefs by iteration", tabindex: 0 });
  changed = watcher();
  subjectChanged = watcher();
  /** @type {{cell: HTMLElement, row: number, iteration: number}[]} */
  cells = [];

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.element.hidden = true;
  }

  /** @param {Picture} picture */
  show(picture) {
    const { state, recording } = this.player;
    const { scene, graph, moment, subject, column, decimals } = picture;
    this.element.hidden = !state.table || scene.drawing === "none";
    if (!state.table || !graph.known.length) return;
    const histories = recording.histories(state.pane, subject >= 0 ? subject : Math.max(graph.known.indexOf(0), 0));
    if (!histories) return;
    const { iterations, rows, at } = histories;
    const now = iterations.findLastIndex((iteration) => iteration <= moment.iteration);
    const first = clamp(now - (now % (COLUMNS - 2)) - 1, 0, Math.max(iterations.length - COLUMNS, 0));
    if (this.changed(histories.source, first, column, decimals)) {
      const shown = [...iterations.keys()].slice(first, first + COLUMNS);
      const run = scene.runs[state.pane];
      const title = (/** @type {number} */ n) =>
        !n ? "start" : run.status === "solved" && n === run.iterations ? "limit" : `${n}`;
      this.cells = [];
      const lines = rows.map((row) => {
        const final = column < 0 ? largest(at(iterations.length - 1, row)) : column;
        const cells = shown.map((index) => {
          const iteration = iterations[index];
          const printed = final === scene.focus ? scene.printed[iteration]?.[graph.ids[row]] : undefined;
          const slide = printed !== undefined && h("small", {}, ` (${belief(printed, 2)})`);
          const cell = h("td", {}, h("span", {}, fixed(at(index, row)[final], decimals), slide));
          this.cells.push({ cell, row, iteration });
          return cell;
        });
        const name = nameOf(graph, row) + (column < 0 ? `: P(${scene.classes[final]})` : "");
        return h("tr", {}, h("th", { scope: "row" }, name), ...cells);
      });
      const corner = column < 0 ? "Node" : `P(${scene.classes[column]})`;
      const head = [corner, ...shown.map((index) => title(iterations[index]))].map((text) =>
        h("th", { scope: "col" }, text),
      );
      const notes = [
        "A row for each unknown node, a column for each iteration.",
        Object.keys(scene.printed).length > 0 && "In brackets, what the slides print.",
        iterations.length <= run.iterations && "This run is too big for every iteration to be listed.",
        graph.known.length > scene.page && "Find or click another node for other rows.",
      ];
      const caption = h("caption", {}, notes.filter(Boolean).join(" "));
      fill(this.element, h("table", {}, caption, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...lines)));
    }
    const own = this.subjectChanged(subject, this.cells) && this.cells.find(({ row }) => row === subject);
    if (own) this.element.scrollTop = own.cell.offsetTop - this.element.clientHeight / 2;
    for (const { cell, row, iteration } of this.cells) {
      const ahead = iteration - reached(picture, row);
      const lit = row === subject && ahead === +(row === picture.asked);
      const name = `${ahead <= 0 ? "" : state.askFirst || state.asking || picture.secret ? "secret" : "quiet"}${lit ? " lit" : ""}`;
      if (cell.className !== name) cell.className = name;
    }
  }
}
