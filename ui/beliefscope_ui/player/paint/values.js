/** Painting what travels on edges: the values that a node reads, messages and weights. Each appears where it fits. */

import { belief, clamp, largest, weight } from "./numbers.js";
import { between } from "./edges.js";
import { frameOf } from "../state/recording.js";
import { fillOf, isDark } from "./theme.js";

/** @import {Camera} from "./camera.js" */
/** @import {Pen, Style} from "./pens.js" */
/** @import {Room, Spot} from "./room.js" */
/** @import {Picture} from "../state/types.js" */

/** Places on the open part of an edge, in order of preference. */
const SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
const ARROW_SHARES = [0.66, 0.5, 0.8, 0.35];
const [MOST_VALUES, MOST_WEIGHTS] = [20, 80];

/**
 * @param {string} text
 * @param {[number, number]} place
 * @param {number} size
 * @returns {Spot}
 */
function chipSpot(text, [x, y], size) {
  return [x, y, size * (0.26 * text.replaceAll(" ", "").length - 0.25), 0, size * 0.7];
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} place
 * @param {number} size
 * @param {Style & {fill: string}} style
 */
function chip(pen, text, place, size, style) {
  const [x, y, across, , round] = chipSpot(text, place, size);
  pen.box([x, y, 2 * (across + round), 2 * round, round], style);
  pen.text(text, x, y, { size, fill: isDark(style.fill) ? "#fff" : "#000", bold: true });
}

/**
 * The values that the subject reads, on their way from its neighbours.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room
 */
export function paintValues(pen, { graph, theme, subject, reads, pointed, travel }, camera, room) {
  const radius = camera.radius(graph);
  const size = clamp(radius * 0.46, 11, 15 * theme.size);
  const roomy = radius > 11 && reads.size <= MOST_VALUES;
  for (const [row, text] of reads) {
    if (!text || !(roomy || row === pointed)) continue;
    const { length, at } = between(camera, graph, row, subject);
    const place = (/** @type {number} */ share) => at(radius + (length - 2 * radius) * share);
    const share = room.claim(SHARES, (each) => chipSpot(text, place(each), size), row === pointed);
    const style = { fill: row === pointed ? theme.marker : theme.paper, stroke: theme.ink, width: 1.2 };
    if (share !== undefined) chip(pen, text, place(share * travel), size, style);
  }
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room
 */
export function paintWeights(pen, { graph, theme, subject, reads }, camera, room) {
  const radius = camera.radius(graph);
  if (radius <= 14 || graph.sources.length > MOST_WEIGHTS) return;
  const size = clamp(radius * 0.46, 12, 15 * theme.size);
  graph.weights?.forEach((value, edge) => {
    const [from, to, text] = [graph.sources[edge], graph.targets[edge], weight(value)];
    if (reads.get(from === subject ? to : to === subject ? from : -1)?.includes("×")) return;
    const { length, at } = between(camera, graph, from, to);
    const places = SHARES.flatMap((share) => [1, -1].map((side) => at(length * share, side * 0.8 * size)));
    const place = room.claim(places, ([x, y]) => [x, y, 0.27 * size * text.length, 0.45 * size, 0]);
    if (place) pen.text(text, ...place, { size, fill: theme.ink, halo: theme.paper });
  });
}

/**
 * Each message is an arrowhead beside its edge, on the sender's right. The subject's own show their number.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room
 * @param {boolean} own Whether to paint the subject's, or all the others.
 */
export function paintMessages(pen, picture, camera, room, own) {
  const { graph, scene, moment, theme, subject, column, disputed } = picture;
  const { senders = [], recipients = [] } = moment.after;
  const [radius, count] = [camera.radius(graph), scene.classes.length];
  const [type, small] = [clamp(radius * 0.48, 11, 14 * theme.size), radius * 0.24];
  if (radius < (disputed ? 18 : 11)) return;
  for (const [index, sender] of senders.entries()) {
    const recipient = recipients[index];
    if (own !== (sender === subject || recipient === subject)) continue;
    const all = /** @type {Float64Array} */ (frameOf(moment, sender).messages);
    const values = all.subarray(index * count, (index + 1) * count);
    const best = largest(values);
    const text = own && !disputed ? belief(values[column < 0 ? best : column], Math.min(picture.decimals, 3)) : "";
    const { length, at } = between(camera, graph, sender, recipient);
    const along = (/** @type {number} */ share) => radius + (length - 2 * radius) * share;
    const printed = room.claim(text ? SHARES : [], (each) => chipSpot(text, at(along(each), 1.15 * type), type));
    const share = printed ?? room.claim(ARROW_SHARES, (each) => [...at(along(each), 0.9 * small), 0, 0, 0.8 * small]);
    if (share === undefined) continue;
    const size = printed ? type : small;
    /** @type {(ahead: number, aside: number) => [number, number]} */
    const near = (ahead, aside) => at(along(share) + ahead * size, (aside + (printed ? 1.15 : 0.9)) * size);

    const lead = (values[best] * count - 1) / (count - 1);
    const fill = fillOf(theme, lead > 1e-9 ? best : -1, lead * 255);
    const style = { fill, stroke: own ? theme.ink : theme.faint, width: 1 };
    const open = sender === subject && recipient === picture.recipient;
    if (open) pen.box([...near(0, 0), size * 2.9 + 9, size * 1.4 + 9, size + 5], { fill: theme.glow });
    const level = Math.abs(at(1)[0] - at(0)[0]); // the more level the edge, the more of a point its number covers
    const [tip, tail] = printed ? [1.9 + 0.8 * level, 0.6 * level] : [1.2, -1];
    pen.path([...near(tip, 0), ...near(tail, 0.75), ...near(tail, -0.75)], style);
    if (printed) chip(pen, text, near(0, 0), size, style);
    if (printed) room.take([...near(tip - 0.5, 0), 0, 0, 0.4 * size]);
    picture.messages?.push({ sender, recipient, at: near(0, 0), size });
  }
}
