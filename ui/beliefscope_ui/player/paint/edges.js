/** Painting and picking edges. */

import { READABLE } from "./layers.js";
import { clamp } from "./numbers.js";

/** @import {Camera} from "./camera.js" */
/** @import {Room} from "./room.js" */
/** @import {Pen} from "./pens.js" */
/** @import {Graph, Picture} from "../state/types.js" */

/**
 * The line between two nodes. `at` gives the point a distance from the first, and a distance to its right.
 * @param {Camera} camera
 * @param {Graph} graph
 * @param {number} from
 * @param {number} to
 */
export function between(camera, graph, from, to) {
  const [[x, y], [endX, endY]] = [camera.place(graph, from), camera.place(graph, to)];
  const length = Math.hypot(endX - x, endY - y) || 1;
  const [dx, dy] = [(endX - x) / length, (endY - y) / length];
  /** @type {(along: number, aside?: number) => [number, number]} */
  const at = (along, aside = 0) => [x + dx * along - dy * aside, y + dy * along + dx * aside];
  return { length, at };
}

/**
 * The part of a line that lies in the pane, if any does.
 * @param {number[]} line x, y, x, y
 * @param {{width: number, height: number}} pane
 */
export function visiblePart([x, y, endX, endY], { width, height }) {
  const [dx, dy] = [endX - x || 1e-9, endY - y || 1e-9];
  const [left, right, top, bottom] = [-x / dx, (width - x) / dx, -y / dy, (height - y) / dy];
  const from = Math.max(0, Math.min(left, right), Math.min(top, bottom));
  const to = Math.min(1, Math.max(left, right), Math.max(top, bottom));
  return from < to ? [x + dx * from, y + dy * from, x + dx * to, y + dy * to] : null;
}

/**
 * Among many nodes, an edge within a class takes that class's tint, so that clusters show.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room Takes the arrowheads.
 */
export function paintEdges(pen, picture, camera, room) {
  const { scene, graph, theme, subject, reads, layers, moment } = picture;
  const { sources, targets, weights } = graph;
  if (!layers.edges) return;
  const radius = camera.radius(graph);
  const thin = clamp(radius / 15, scene.drawing === "detailed" ? 0.9 : 0.4, 2.4);
  const heaviest = weights?.reduce((a, b) => Math.max(a, b), 0) ?? 1;
  const tinted = scene.drawing === "detailed" && graph.known.length > READABLE;
  const isLit = (/** @type {number} */ a, /** @type {number} */ b) => a === subject && (reads.has(b) || !reads.size);
  for (let edge = 0; edge < sources.length; edge++) {
    const [from, to] = [sources[edge], targets[edge]];
    const { length, at } = between(camera, graph, from, to);
    const line = visiblePart([...at(0), ...at(length)], camera);
    if (!line) continue;
    const width = weights ? thin * (0.5 + 2 * Math.sqrt(weights[edge] / heaviest)) : thin;
    const within = tinted && moment.labels[from] === moment.labels[to] && theme.tints[moment.labels[from]];
    const stroke = isLit(from, to) || isLit(to, from) ? theme.ink : within || theme.faint;
    if (edge === picture.edge) pen.path(line, { stroke: theme.glow, width: width + 12 });
    pen.path(line, { stroke, width });
    if (!graph.directed || !(layers.arrows ?? (from === subject || to === subject))) continue;
    const [tip, head] = [length - (to === subject ? Math.max(radius, 7) * 1.2 + 4 : radius * 1.15), 4 + radius * 0.36];
    if (!room.inSight([...at(tip), 0, 0, -head])) continue;
    pen.path([...at(tip), ...at(tip - head, head * 0.42), ...at(tip - head, -head * 0.42)], { fill: stroke });
    room.take([...at(tip - 0.59 * head), 0, 0, 0.6 * head]);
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
    const line = visiblePart([...camera.place(graph, row), ...camera.place(graph, subject)], camera);
    if (!line) continue;
    if (row === pointed) pen.path(line, { stroke: theme.glow, width: width + 10 });
    pen.path(line, { stroke: theme.ink, width });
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
