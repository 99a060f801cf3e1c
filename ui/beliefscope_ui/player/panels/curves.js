/** Beliefs against iterations, with a cursor at the present step. Places are percentages, so it fits any box. */

import { fill, h, mark, patch, svg, watcher } from "./dom.js";
import { shortName } from "../paint/names.js";
import { nameOf, reached } from "../state/recording.js";

/** @import {Recording} from "../state/recording.js" */
/** @import {Picture} from "../state/types.js" */

/** A longer run does most of its moving early, so its axis is stretched there. */
const SHORT = 20;

/**
 * @param {number} iteration
 * @param {number} last
 */
function across(iteration, last) {
  return 100 * (iteration / last) ** (last > SHORT ? 0.5 : 1);
}

/** @param {number} value */
function down(value) {
  return 100 * (1 - value);
}

export class Curves {
  changed = watcher();
  lengthChanged = watcher();
  title = h("span");
  lines = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  names = svg("g");
  axes = svg("g");
  cursor = svg("line", { y2: "100%", class: "cursor" });
  veil = svg("rect", { y: "-4%", height: "108%", class: "veil" });
  chart = svg("svg", { role: "img" }, this.lines, this.names, this.veil, this.axes, this.cursor);
  element = h("div", { class: "curves" }, this.title, this.chart);

  /**
   * @param {Recording} recording
   * @param {number} run
   * @param {Picture} picture
   * @param {boolean} secret Whether to hide what is still to come.
   */
  show(recording, run, picture, secret) {
    const { scene, graph, theme, moment, subject, column } = picture;
    const last = scene.runs[run].iterations;
    const anchor = subject >= 0 ? subject : Math.max(graph.known.indexOf(0), 0);
    const histories = last && scene.drawing !== "none" ? recording.histories(run, anchor) : null;
    this.element.hidden = histories === null || (!histories && !this.title.textContent);
    if (!histories) return;
    if (this.lengthChanged(last)) fill(this.axes, ...axes(last));
    const labels = histories.rows.map((row) => moment.labels[row]).join();
    const cut = (secret || picture.secret) && !moment.ended;
    if (this.changed(histories.source, theme, subject, column, cut && moment, labels))
      this.plot(histories, picture, anchor, cut);
    const now = across(subject < 0 ? moment.iteration : reached(picture, subject), last);
    for (const name of ["x1", "x2"]) mark(this.cursor, name, `${now}%`);
    mark(this.veil, "x", `${now}%`);
    mark(this.veil, "width", `${101 - now}%`);
    mark(this.veil, "opacity", moment.ended || cut ? "0" : "0.55");
  }

  /**
   * With two classes, every node on the page in one class; with more, one node in every class.
   * @param {NonNullable<ReturnType<Recording["histories"]>>} histories
   * @param {Picture} picture
   * @param {number} anchor
   * @param {boolean} cut Whether each curve stops at its node's latest update.
   */
  plot({ iterations, rows, at }, picture, anchor, cut) {
    const { scene, graph, theme, moment, subject, column } = picture;
    const last = iterations[iterations.length - 1];
    const everyNode = scene.classes.length <= 2;
    const sample = rows.filter((row, i) => row === subject || i % Math.ceil(rows.length / 16) === 0);
    const series = everyNode
      ? sample.map((row) => ({ row, of: column, name: nameOf(graph, row), lit: row === subject }))
      : scene.classes.map((_, of) => ({ row: anchor, of, name: shortName(scene, of), lit: true }));
    const end = (/** @type {{row: number, of: number}} */ { row, of }) => at(iterations.length - 1, row)[of];
    series.sort((a, b) => +a.lit - +b.lit || end(a) - end(b));
    const lines = series.map(({ row, of, lit }) => {
      const shown = cut ? iterations.filter((n) => n <= reached(picture, row)) : iterations;
      const points = shown.map((n, i) => `${across(n, last).toFixed(1)},${down(at(i, row)[of]).toFixed(1)}`);
      const stroke = scene.colours[everyNode ? moment.labels[row] : of] ?? theme.faint;
      return svg("polyline", { points: points.join(" "), stroke, class: lit ? "lit" : "" });
    });
    /** @type {number[]} */
    const taken = [];
    const names = series.toReversed().map(({ row, of, name, lit }) => {
      const y = down(end({ row, of }));
      if (cut || name.length > 8 || (!lit && series.length > 8) || taken.some((other) => Math.abs(other - y) < 13))
        return null;
      const close = taken.some((other) => Math.abs(other - y) < 34);
      taken.push(y);
      return svg("text", { x: "100%", dx: 5, y: `${y}%`, dy: "0.35em", class: close && "close" }, name);
    });
    const remark = iterations.length <= last ? " (not every one)" : last > SHORT ? " (early ones widened)" : "";
    const title = `${everyNode ? `P(${scene.classes[column]})` : `Node ${nameOf(graph, anchor)}`} by iteration${remark}`;
    patch(this.title, title);
    this.chart.setAttribute("aria-label", title);
    patch(this.lines, ...lines);
    patch(this.names, ...names);
  }
}

/** @param {number} last */
function axes(last) {
  const levels = [0, 0.5, 1].flatMap((value) => [
    svg("line", { x2: "100%", y1: `${down(value)}%`, y2: `${down(value)}%`, class: "grid" }),
    svg("text", { dx: -5, y: `${down(value)}%`, dy: "0.35em", "text-anchor": "end" }, `${value}`),
  ]);
  const ticks = (last > SHORT ? [0, 1, 5, 10, 20, 50, 100, 200, 500] : [...Array(last + 1).keys()])
    .filter((tick) => tick <= last && (last <= 12 || last > SHORT || tick % 2 === 0))
    .filter((tick, i, all) => !i || across(tick, last) - across(all[i - 1], last) > 4)
    .map((n) => svg("text", { x: `${across(n, last)}%`, y: "100%", dy: "1.3em", "text-anchor": "middle" }, `${n}`));
  return [...levels, ...ticks];
}
