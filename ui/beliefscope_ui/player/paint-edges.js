/** Painting edges, and what travels on them: the values that a node reads, and messages. */

import { belief, clamp, largest, weight } from "./numbers.js";
import { frameOf } from "./recording.js";
import { fillOf, isDark } from "./theme.js";

/** @import {Camera} from "./camera.js" */
/** @import {Pen, Style} from "./pens.js" */
/** @import {Graph, Picture} from "./types.js" */

/**
 * The line between two nodes. `at` gives the point a distance from the first, and a distance to its right.
 * @param {Camera} camera
 * @param {Graph} graph
 * @param {number} from
 * @param {number} to
 */
function between(camera, graph, from, to) {
  const [[x, y], [endX, endY]] = [camera.place(graph, from), camera.place(graph, to)];
  const length = Math.hypot(endX - x, endY - y) || 1;
  const [dx, dy] = [(endX - x) / length, (endY - y) / length];
  /** @type {(along: number, aside?: number) => [number, number]} */
  const at = (along, aside = 0) => [x + dx * along - dy * aside, y + dy * along + dx * aside];
  return { length, at };
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 */
export function paintEdges(pen, picture, camera) {
  const { graph, theme, subject, reads } = picture;
  const { sources, targets, weights } = graph;
  const radius = camera.radius(graph);
  const thin = clamp(radius / 15, 0.6, 2.4);
  const heaviest = weights?.reduce((a, b) => Math.max(a, b), 0) ?? 1;
  const isLit = (/** @type {number} */ a, /** @type {number} */ b) => a === subject && reads.has(b);
  for (let edge = 0; edge < sources.length; edge++) {
    const [from, to] = [sources[edge], targets[edge]];
    const { length, at } = between(camera, graph, from, to);
    const width = weights ? thin * (0.5 + 2 * Math.sqrt(weights[edge] / heaviest)) : thin;
    const lit = isLit(from, to) || isLit(to, from);
    const stroke = lit ? theme.ink : theme.faint;
    if (edge === picture.edge) pen.path([...at(0), ...at(length)], { stroke: theme.glow, width: width + 12 });
    pen.path([...at(0), ...at(length)], { stroke, width });
    if (graph.directed) {
      const [tip, head] = [length - radius * 1.15, 3 + radius * 0.4];
      pen.path([...at(tip), ...at(tip - head, head * 0.42), ...at(tip - head, -head * 0.42)], { fill: stroke });
    }
    if (
      weights &&
      !(lit && reads.get(from === subject ? to : from)?.includes("×")) &&
      radius > 14 &&
      sources.length <= 80
    ) {
      const type = { size: 12 * theme.size, fill: theme.ink, halo: theme.paper };
      pen.text(weight(weights[edge]), ...at(length / 2, 10 * theme.size), type);
    }
  }
}

/**
 * Light the edges along which the subject reads.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 */
export function paintReading(pen, { graph, theme, subject, reads, pointed }, camera) {
  const width = clamp(camera.radius(graph) / 10, 1.2, 3.4);
  for (const row of reads.keys()) {
    const line = [...camera.place(graph, row), ...camera.place(graph, subject)];
    if (row === pointed) pen.path(line, { stroke: theme.glow, width: width + 10 });
    pen.path(line, { stroke: theme.ink, width });
  }
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} place
 * @param {number} size
 * @param {Style & {fill: string}} style
 */
function chip(pen, text, [x, y], size, style) {
  pen.box([x, y, size * (0.52 * text.replaceAll(" ", "").length + 0.9), size * 1.4, size * 0.7], style);
  pen.text(text, x, y, { size, fill: isDark(style.fill) ? "#fff" : "#000", bold: true });
}

/**
 * The values that the subject reads, on their way from its neighbours.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 */
export function paintValues(pen, { graph, theme, subject, reads, pointed, travel }, camera) {
  const radius = camera.radius(graph);
  const size = clamp(radius * 0.46, 11, 15 * theme.size);
  for (const [row, text] of reads) {
    const { length, at } = between(camera, graph, row, subject);
    const roomy = radius > 11 && reads.size <= 10 && length > 2 * radius + size * 1.5;
    if (!text || !(roomy || row === pointed)) continue;
    const style = { fill: row === pointed ? theme.marker : theme.paper, stroke: theme.ink, width: 1.2 };
    chip(pen, text, at(radius + (length / 2 - radius) * travel), size, style);
  }
}

/**
 * Where each message is drawn: beside its edge, on the sender's right.
 * @param {Picture} picture
 * @param {Camera} camera
 */
export function messagePlaces({ graph, moment, theme, subject, disputed }, camera) {
  const { senders = [], recipients = [] } = moment.after;
  const radius = camera.radius(graph);
  /** @type {number[][]} Where numbers are already printed. */
  const taken = [];
  const own = (/** @type {number} */ index) => +(senders[index] === subject || recipients[index] === subject);
  const shown = radius < (disputed ? 22 : 11) ? [] : [...senders.keys()].sort((a, b) => own(b) - own(a));
  return shown.map((index) => {
    const [sender, recipient] = [senders[index], recipients[index]];
    const { length, at } = between(camera, graph, sender, recipient);
    const gap = length - 2 * radius;
    const type = clamp(radius * 0.48, 11, 14 * theme.size);
    const isFree = (/** @type {number[]} */ [x, y]) =>
      taken.every(([a, b]) => Math.abs(a - x) > 3 * type || Math.abs(b - y) > 1.5 * type);
    const wanted = gap > 2.6 * type && own(index) && !disputed;
    const share = wanted ? [0.5, 0.32, 0.68].find((part) => isFree(at(radius + gap * part, 1.15 * type))) : undefined;
    const [printed, along] = [share !== undefined, radius + gap * (share ?? 0.5)];
    if (printed) taken.push(at(along, 1.15 * type));
    const size = printed ? type : radius * 0.24;
    /** @type {(ahead: number, aside: number) => [number, number]} */
    const near = (ahead, aside) => at(along + ahead * size, (aside + (printed ? 1.15 : 0.9)) * size);
    return { index, sender, recipient, printed, size, near };
  });
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 */
export function paintMessages(pen, picture, camera) {
  const { scene, moment, theme, subject, column } = picture;
  const count = scene.classes.length;
  for (const { index, sender, recipient, printed, size, near } of messagePlaces(picture, camera).reverse()) {
    const all = /** @type {Float64Array} */ (frameOf(moment, sender).messages);
    const values = all.subarray(index * count, (index + 1) * count);
    const best = largest(values);
    const lead = (values[best] * count - 1) / (count - 1);
    const fill = fillOf(theme, lead > 1e-9 ? best : -1, lead * 255);
    const open = sender === subject && recipient === picture.recipient;
    const involved = sender === subject || recipient === subject;
    const style = { fill, stroke: involved ? theme.ink : theme.faint, width: 1 };
    if (open) pen.box([...near(0, 0), size * 2.9 + 9, size * 1.4 + 9, size + 5], { fill: theme.glow });
    const tip = printed ? 2.2 : 1.2;
    pen.path([...near(tip, 0), ...near(printed ? 0 : -1, 0.75), ...near(printed ? 0 : -1, -0.75)], style);
    const text = belief(values[column < 0 ? best : column], Math.min(picture.decimals, 3));
    if (printed) chip(pen, text, near(0, 0), size, style);
  }
}

/**
 * The edge under a pixel, or -1.
 * @param {Graph} graph
 * @param {Camera} camera
 * @param {number} x
 * @param {number} y
 */
export function pickEdge(graph, camera, x, y) {
  return graph.sources.findIndex((from, edge) => {
    const { length, at } = between(camera, graph, from, graph.targets[edge]);
    const [[startX, startY], [unitX, unitY]] = [at(0), at(1)];
    const [nearX, nearY] = at(clamp((x - startX) * (unitX - startX) + (y - startY) * (unitY - startY), 0, length));
    return Math.hypot(nearX - x, nearY - y) < 7;
  });
}
