/** Painting numbers on edges: the values that a node reads, and weights. Each appears where it fits. */

import { between } from "./edges.js";
import { clamp, weight } from "./numbers.js";
import { inkOn } from "./theme.js";
import { textWidth } from "./type.js";

/** @import {Camera} from "./camera.js" */
/** @import {Pen, Style} from "./pens.js" */
/** @import {Room, Spot} from "./room.js" */
/** @import {Picture, Theme} from "../state/types.js" */

/** Places on the open part of an edge, in order of preference. */
export const SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
const [MOST_VALUES, MOST_WEIGHTS] = [20, 80];

/**
 * @param {string} text
 * @param {[number, number]} place
 * @param {number} size
 * @param {Theme} theme
 * @returns {Spot}
 */
export function chipSpot(text, [x, y], size, { font }) {
  return [x, y, Math.max(textWidth(text, { size, bold: true }, font) / 2 - 0.4 * size, 0), 0, size * 0.7];
}

/**
 * A number in a capsule.
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} place
 * @param {number} size
 * @param {Theme} theme
 * @param {Style & {fill: string}} style
 */
export function chip(pen, text, place, size, theme, style) {
  const [x, y, across, , round] = chipSpot(text, place, size, theme);
  pen.box([x, y, 2 * (across + round), 2 * round, round], style);
  pen.text(text, x, y, { size, fill: inkOn(style.fill), bold: true });
}

/**
 * The values that the subject reads, on their way from its neighbours.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room
 */
export function paintValues(pen, { graph, theme, subject, reads, pointed, travel, layers }, camera, room) {
  const radius = camera.radius(graph);
  const size = clamp(radius * 0.46, 11, 15 * theme.size);
  const roomy = radius > 11 && reads.size <= MOST_VALUES && layers.numbers !== false;
  for (const [row, text] of reads) {
    if (!text || !(roomy || row === pointed)) continue;
    const { length, at } = between(camera, graph, row, subject);
    const place = (/** @type {number[]} */ [share, aside]) => at(radius + (length - 2 * radius) * share, aside * size);
    const choices = [0, 0.8, -0.8].flatMap((aside) => SHARES.map((share) => [share, aside]));
    const choice = room.claim(choices, (each) => chipSpot(text, place(each), size, theme));
    const style = { fill: row === pointed ? theme.marker : theme.paper, stroke: theme.ink, width: 1.2 };
    if (choice) chip(pen, text, place([choice[0] * travel, choice[1]]), size, theme, style);
  }
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room
 */
export function paintWeights(pen, { graph, theme, subject, reads, layers }, camera, room) {
  const radius = camera.radius(graph);
  if (radius <= 14 || !layers.numbers || !layers.edges || graph.sources.length > MOST_WEIGHTS) return;
  const size = clamp(radius * 0.46, 12, 15 * theme.size);
  graph.weights?.forEach((value, edge) => {
    const [from, to, text] = [graph.sources[edge], graph.targets[edge], weight(value)];
    if (reads.get(from === subject ? to : to === subject ? from : -1)?.includes("×")) return;
    const { length, at } = between(camera, graph, from, to);
    const places = SHARES.flatMap((share) => [1, -1].map((side) => at(length * share, side * 0.8 * size)));
    const across = textWidth(text, { size }, theme.font) / 2 + 1;
    const place = room.claim(places, ([x, y]) => [x, y, across, 0.5 * size, 0]);
    if (!place) return;
    pen.box([...place, 2 * across, size, 4], { fill: theme.paper });
    pen.text(text, ...place, { size, fill: theme.ink });
  });
}
