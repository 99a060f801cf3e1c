/** Beliefs against iterations, with a cursor at the present step. */

import { fill, h, svg, watcher } from "./dom.js";
import { nameOf } from "./recording.js";

/** @import {Recording} from "./recording.js" */
/** @import {Picture} from "./types.js" */

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 138, 26, 322, 20, 118];

export class Curves {
  element = h("div", { class: "curves" });
  changed = watcher();
  cursor = svg("line", { y1: TOP - 3, y2: BOTTOM + 3, class: "cursor" });
  veil = svg("rect", { y: TOP - 8, height: BOTTOM - TOP + 13, class: "veil" });

  /**
   * With two classes, every node on the page in one class; with more, one node in every class.
   * @param {Recording} recording
   * @param {number} run
   * @param {Picture} picture
   * @param {boolean} secret Whether to hide what is still to come.
   */
  show(recording, run, picture, secret) {
    const { scene, graph, theme, moment, subject, column } = picture;
    const last = scene.runs[run].iterations;
    const anchor = subject >= 0 ? subject : Math.max(graph.known.indexOf(0), 0);
    this.element.hidden = !last;
    const histories = last ? recording.histories(run, anchor) : undefined;
    if (!histories) return;
    // A long run does most of its moving early, so its axis is stretched there.
    const stretch = last > 20 ? Math.sqrt : (/** @type {number} */ value) => value;
    const x = (/** @type {number} */ iteration) => LEFT + (RIGHT - LEFT) * stretch(iteration / last);
    if (this.changed(histories.source, theme, subject, column)) {
      const { iterations, rows, at } = histories;
      const y = (/** @type {number} */ value) => BOTTOM - (BOTTOM - TOP) * value;
      const everyNode = column >= 0 && scene.classes.length <= 2;
      const series = everyNode
        ? rows.map((row) => ({ row, of: column, name: nameOf(graph, row), lit: row === subject }))
        : scene.classes.map((name, of) => ({ row: anchor, of, name, lit: true }));
      const taken = /** @type {number[]} */ ([]);
      const lines = series
        .sort((a, b) => +b.lit - +a.lit)
        .map(({ row, of, name, lit }) => {
          const points = iterations.map((iteration, i) => `${x(iteration).toFixed(1)},${y(at(i, row)[of]).toFixed(1)}`);
          const end = y(at(iterations.length - 1, row)[of]);
          const named = (lit || series.length <= 8) && taken.every((other) => Math.abs(other - end) > 8.5);
          if (named) taken.push(end);
          const stroke = everyNode ? (lit ? theme.ink : theme.faint) : scene.colours[of];
          const line = svg("polyline", { points: points.join(" "), stroke, class: lit ? "lit" : "" });
          return svg("g", {}, line, named && svg("text", { x: RIGHT + 5, y: end + 3.5 }, name.slice(0, 7)));
        });
      const levels = [0, 0.5, 1].flatMap((value) => [
        svg("line", { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value), class: "grid" }),
        svg("text", { x: LEFT - 5, y: y(value) + 3.5, "text-anchor": "end" }, `${value}`),
      ]);
      const ticks = (last > 20 ? [0, 1, 5, 10, 20, 50, 100, 200, 500] : [...Array(last + 1).keys()])
        .filter((tick) => tick <= last && (last <= 12 || last > 20 || tick % 2 === 0))
        .filter((tick, i, all) => !i || x(tick) - x(all[i - 1]) > 12)
        .map((tick) => svg("text", { x: x(tick), y: HEIGHT - 5, "text-anchor": "middle" }, `${tick}`));
      const what = everyNode ? `P(${scene.classes[column]})` : `Node ${nameOf(graph, anchor)}'s belief`;
      const title = `${what} by iteration`;
      const frame = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title };
      const heading = svg("text", { x: 0, y: 9 }, title);
      fill(this.element, svg("svg", frame, ...lines.reverse(), this.veil, heading, ...levels, ...ticks, this.cursor));
    }
    const waiting = picture.asked >= 0 || (subject >= 0 && !moment.fresh[subject] && !graph.known[subject]);
    const now = x(Math.max(moment.iteration - +waiting, 0));
    this.cursor.setAttribute("x1", `${now}`);
    this.cursor.setAttribute("x2", `${now}`);
    this.veil.setAttribute("x", `${now}`);
    this.veil.setAttribute("width", `${(secret ? WIDTH : RIGHT + 2) - now}`);
    this.veil.setAttribute("opacity", secret && !moment.ended ? "1" : moment.ended ? "0" : "0.6");
  }
}
