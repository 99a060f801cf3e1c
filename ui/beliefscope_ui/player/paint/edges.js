/** Painting and picking edges. */

import { clamp } from "./numbers.js";

/** @import {Camera} from "./camera.js" */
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
    const stroke = isLit(from, to) || isLit(to, from) ? theme.ink : theme.faint;
    if (edge === picture.edge) pen.path([...at(0), ...at(length)], { stroke: theme.glow, width: width + 12 });
    pen.path([...at(0), ...at(length)], { stroke, width });
    if (graph.directed) {
      const [tip, head] = [length - radius * 1.15, 3 + radius * 0.4];
      pen.path([...at(tip), ...at(tip - head, head * 0.42), ...at(tip - head, -head * 0.42)], { fill: stroke });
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
