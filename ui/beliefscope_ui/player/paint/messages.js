/** Painting messages. Each is an arrowhead beside its edge, on the sender's right, with its number where that helps. */

import { frameOf } from "../state/recording.js";
import { between } from "./edges.js";
import { belief, clamp, largest } from "./numbers.js";
import { fillOf } from "./theme.js";
import { chip, chipSpot, SHARES } from "./values.js";

/** @import {Camera} from "./camera.js" */
/** @import {Pen} from "./pens.js" */
/** @import {Room, Spot} from "./room.js" */
/** @import {Picture} from "../state/types.js" */

const ARROW_SHARES = [0.66, 0.5, 0.8, 0.35, 0.2];

/**
 * The subject's messages show their numbers: those that it reads, then in a small graph those that it sends.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {Room} room
 * @param {boolean} own Whether to paint the subject's, or all the others.
 */
export function paintMessages(pen, picture, camera, room, own) {
  const { graph, scene, moment, theme, subject, column, disputed, layers } = picture;
  const { senders = [], recipients = [] } = moment.after;
  const [radius, count] = [camera.radius(graph), scene.classes.length];
  const [type, small] = [clamp(radius * 0.48, 11, 14 * theme.size), clamp(radius * 0.24, 3.5, 8)];
  if (!(layers.arrows ?? own) || radius < (disputed ? 18 : 9)) return;
  const isOpen = (/** @type {number} */ index) => senders[index] === subject && recipients[index] === picture.recipient;
  const rank = (/** @type {number} */ index) => (isOpen(index) ? 0 : recipients[index] === subject ? 1 : 2);
  const chosen = [...senders.keys()].filter((i) => own === (senders[i] === subject || recipients[i] === subject));

  for (const index of chosen.sort((a, b) => rank(a) - rank(b))) {
    const [sender, recipient] = [senders[index], recipients[index]];
    const all = /** @type {Float64Array} */ (frameOf(moment, sender).messages);
    const values = all.subarray(index * count, (index + 1) * count);
    const best = largest(values);
    const numbered = own && !disputed && layers.numbers !== false && (layers.arrows || rank(index) < 2);
    const number = belief(values[column < 0 ? best : column], Math.min(picture.decimals, 3));
    const text = sender === picture.asked && numbered ? "?" : number;
    const { length, at } = between(camera, graph, sender, recipient);
    const level = Math.abs(at(1)[0] - at(0)[0]); // the more level the edge, the more of a point its number covers
    /** @type {(share: number, size: number, aside: number) => (ahead: number, beside: number) => [number, number]} */
    const from = (share, size, aside) => (ahead, beside) =>
      at(radius + (length - 2 * radius) * share + ahead * size, (aside + beside) * size);
    const [point, out] = [1.55 + 0.9 * level, 0.85 + 0.6 * (1 - level)];
    /** @type {(share: number) => Spot[]} */
    const withNumber = (share) => [
      chipSpot(text, from(share, type, out)(0, 0), type, theme),
      [...from(share, type, out)(point - 0.55, 0), 0, 0, 0.55 * type],
    ];
    const printed = room.claimAll(numbered ? SHARES : [], withNumber);
    const share = printed ?? room.claim(ARROW_SHARES, (each) => [...from(each, small, 1.15)(0, 0), 0, 0, 1.1 * small]);
    if (share === undefined) continue;

    const size = printed ? type : small;
    const near = from(share, size, printed ? out : 1.15);
    const lead = (values[best] * count - 1) / (count - 1);
    const fill = fillOf(theme, lead > 1e-9 ? best : -1, lead * 255);
    const style = isOpen(index)
      ? { fill: theme.marker, stroke: theme.ink, width: 2 }
      : { fill, stroke: own ? theme.ink : theme.faint, width: 1 };
    const [tip, tail, half] = printed ? [point, point - 1.25, 0.62] : [1.1, -0.8, 0.72];
    pen.path([...near(tip, 0), ...near(tail, half), ...near(tail, -half)], style);
    if (printed) chip(pen, text, near(0, 0), size, theme, style);
    picture.messages?.push({ sender, recipient, at: near(0, 0), size });
  }
}
