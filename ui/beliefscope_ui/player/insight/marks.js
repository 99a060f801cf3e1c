/** What the answers paint on the graph. */

import { layersOf } from "../paint/layers.js";
import { outline, shape } from "../paint/marks.js";
import { clamp } from "../paint/numbers.js";
import { textWidth } from "../paint/type.js";

/** @import {Camera} from "../paint/camera.js" */
/** @import {Pen} from "../paint/pens.js" */
/** @import {Room, Spot} from "../paint/room.js" */
/** @import {Picture} from "../state/types.js" */

/** How many nodes are tagged, besides the one pointed at. */
export const TAGS = { detailed: 14, canvas: 3, none: 0 };

/** Above, then the corners, then the sides. */
const SIDES = [-2, -1, -3, 1, 3, 0, 4, 2].map((turn) => [
  Math.cos((turn * Math.PI) / 4),
  Math.sin((turn * Math.PI) / 4),
]);

/** Take away what belongs to one update, which would crowd an answer about the whole run. @param {Picture} picture */
export function calm(picture) {
  const { moment, switches, graph } = picture;
  const after = { ...moment.after, messages: undefined, cells: {} };
  Object.assign(picture, { current: -1, reads: new Map(), moment: { ...moment, after } });
  picture.switches = { exact: false, ...(!graph.directed && { arrows: false }), ...switches };
  discreet(picture);
}

/** Hide the true classes, unless the visitor has asked for them. @param {Picture} picture */
export function discreet(picture) {
  picture.switches = { truth: false, ...picture.switches };
  picture.layers = layersOf(picture, picture.graph.known.length);
}

/**
 * A ring round a node.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {number} row
 * @param {number} size From 0 to 1.
 * @param {string} fill
 */
export function halo(pen, { scene, graph, moment }, camera, row, size, fill) {
  const radius = camera.radius(graph);
  // A big graph's dots are already painted, so there the ring must be hollow.
  const style = scene.drawing === "detailed" ? { fill } : { stroke: fill, width: 1 + 2 * size };
  shape(pen, moment.labels[row], [...camera.place(graph, row), radius + size * clamp(radius * 0.5, 9, 14)], style);
}

/**
 * Print a short text beside each of some nodes, where there is room.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room
 * @param {[row: number, text: string, strong?: boolean][]} texts The most important first.
 */
export function tags(pen, { graph, theme, moment }, camera, room, texts) {
  const radius = camera.radius(graph);
  const size = clamp(radius * 0.55, 13 * theme.size, 16 * theme.size);
  for (const [row, text, strong] of texts) {
    const [x, y] = camera.place(graph, row);
    const type = { size, fill: strong ? theme.paper : theme.ink, bold: true };
    const [across, down] = [textWidth(text, type, theme.font) / 2 + 0.4 * size, 0.7 * size];
    const [, , corner, , round] = outline(moment.labels[row], [x, y, Math.max(radius, 5)]);
    /** @type {(side: number[]) => Spot} */
    const spotOn = ([right, below, further]) => {
      const reach = round + corner * (Math.abs(right) + Math.abs(below)) + 2 + further;
      const out = (/** @type {number} */ way, /** @type {number} */ half) =>
        way * reach + Math.round(way) * (half - down) + way * down;
      return [x + out(right, across), y + out(below, down), across - down, 0, down];
    };
    const sides = [0, 0.2, 0.6].flatMap((further) => SIDES.map((side) => [...side, further * (radius + size)]));
    const side = room.claim(sides, spotOn);
    if (!side) continue;
    const [left, top] = spotOn(side);
    pen.box([left, top, 2 * across, 2 * down, down], { fill: strong ? theme.ink : theme.paper, stroke: theme.ink });
    pen.text(text, left, top, type);
  }
}
