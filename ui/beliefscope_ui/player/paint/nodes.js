/** Painting nodes, with their marks and what is printed on them. */

import { frameOf } from "../state/recording.js";
import { wording } from "./labels.js";
import { isTiled, PAINTED, READABLE, shows } from "./layers.js";
import { badge, body, cross, outline, shape } from "./marks.js";
import { clamp } from "./numbers.js";
import { fillOf, inkOn, mix } from "./theme.js";

/** @import {Camera} from "./camera.js" */
/** @import {Place} from "./marks.js" */
/** @import {Pen} from "./pens.js" */
/** @import {Room} from "./room.js" */
/** @import {Picture} from "../state/types.js" */

/** A node under this radius has no room for a ring round it. */
const DOT = 5;

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {number[]} ordinary
 * @param {number[]} special The nodes being looked at, which glow.
 * @param {Room} room
 * @returns {(row: number) => Place} Where a node was painted.
 */
export function paintNodes(pen, picture, camera, ordinary, special, room) {
  const { graph, theme, moment, subject, disputed, reads } = picture;
  const usual = camera.radius(graph);
  /** @type {(row: number) => Place} */
  const placeOf = (row) => [
    ...camera.place(graph, row),
    Math.max(usual, special.includes(row) ? 7 : reads.has(row) ? 3.5 : 0),
  ];
  const glow = (/** @type {number} */ row) => {
    const [x, y, radius] = placeOf(row);
    const [kind, reach] = [moment.labels[row], radius * 1.12 + 4];
    shape(pen, kind, [x, y, reach], { fill: theme.glow, ...(row === subject && { stroke: theme.ink, width: 1.5 }) });
    room.take(outline(kind, [x, y, reach]));
  };
  const [tiled, roomy] = [isTiled(picture), ordinary.length <= READABLE];
  const side = graph.pitch * camera.scale;
  for (const row of usual < DOT && !tiled ? ordinary.filter((each) => disputed?.[each]) : []) {
    shape(pen, moment.labels[row], [...camera.place(graph, row), usual + 3], { fill: theme.wash });
  }
  if (roomy && !tiled) special.forEach(glow);
  for (const row of disputed ? ordinary.toSorted((a, b) => disputed[a] - disputed[b]) : ordinary) {
    if (tiled) paintTile(pen, picture, row, [...camera.place(graph, row), side / 2]);
    else paintNode(pen, picture, row, placeOf(row), roomy, room);
    // On a lattice a label has to lie over the tiles, since there is nowhere else.
    if (!tiled && ordinary.length <= PAINTED) room.take(outline(moment.labels[row], placeOf(row)));
  }
  for (const row of special.toReversed()) {
    if (!roomy || tiled) glow(row);
    paintNode(pen, picture, row, placeOf(row), roomy, room);
  }
  return placeOf;
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} row
 * @param {Place} place
 * @param {boolean} roomy Whether the nodes are few enough to wear badges.
 * @param {Room} room
 */
function paintNode(pen, picture, row, place, roomy, room) {
  const { graph, theme, moment } = picture;
  const [x, y, radius] = place;
  const [label, known] = [moment.labels[row], !!graph.known[row]];
  const { drawn, signed } = frameOf(moment, row);
  // An error is only a tint inside its outline, so that nobody takes it for a belief.
  const full = fillOf(theme, label, moment.strength[row]);
  const fill = signed && radius >= 12 ? mix(full, theme.paper, 0.7) : full;
  const disputed = !!picture.disputed?.[row] && radius >= DOT;
  if (disputed) shape(pen, label, [x, y, radius + clamp(radius * 0.3, 3.2, 5)], { fill: theme.dispute });
  if (disputed) shape(pen, label, [x, y, radius + 1.2], { fill: theme.paper });
  body(pen, theme, place, { label, fill, known });
  const printed = paintWords(pen, picture, row, place, fill);

  const [offset, small] = [radius * 0.86, clamp(radius * 0.28, 4, 10 * theme.size)];
  /** @type {(right: number, down: number) => Place} */
  const corner = (right, down) => {
    room.take([x + right * offset, y + down * offset, 0, 0, small * 1.2]);
    return [x + right * offset, y + down * offset, small];
  };
  if (drawn && drawn[row] >= 0 && !known && roomy && radius >= 12 && row !== picture.asked) {
    shape(pen, drawn[row], corner(-1, 1), { fill: fillOf(theme, drawn[row], 255), stroke: theme.ink, width: 1.5 });
  }
  const truth = !known && !signed && shows(picture, "truth", row) ? graph.truth[row] : -1;
  if (truth >= 0 && roomy && radius >= 12) {
    shape(pen, truth, corner(1, 1), { fill: fillOf(theme, truth, 255), stroke: theme.paper, width: 1.5 });
  }
  if (truth >= 0 && label >= 0 && label !== truth) {
    if (printed) badge(pen, theme, corner(1, -1), "wrong");
    else cross(pen, [x, y, radius * 0.48], inkOn(fill));
  }
  if (disputed && radius >= 12) badge(pen, theme, corner(-1, -1), "disputed");
}

/**
 * A node as one pixel of a picture. Each class but the first has its shape in it, faintly.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} row
 * @param {Place} place
 */
function paintTile(pen, picture, row, [x, y, half]) {
  const { graph, theme, moment, layers, disputed } = picture;
  const label = moment.labels[row];
  const fill = fillOf(theme, label, moment.strength[row]);
  pen.box([x, y, 2 * half + 0.6, 2 * half + 0.6, 0], { fill });
  const frame = disputed?.[row] ? theme.dispute : graph.known[row] && mix(fill, theme.ink, 0.5);
  if (frame) pen.box([x, y, 1.6 * half, 1.6 * half, 0.2 * half], { stroke: frame, width: disputed?.[row] ? 3 : 1.2 });
  const wrong =
    layers.truth && !frameOf(moment, row).signed && label >= 0 && graph.truth[row] >= 0 && label !== graph.truth[row];
  if (paintWords(pen, picture, row, [x, y, half], fill)) {
    if (wrong) badge(pen, theme, [x + 0.7 * half, y - 0.7 * half, 0.28 * half], "wrong");
  } else if (wrong) cross(pen, [x, y, half * 0.4], inkOn(fill));
  else if (label > 0) shape(pen, label, [x, y, 0.2 * half], { fill: mix(fill, theme.paper, 0.3) });
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} row
 * @param {Place} place
 * @param {string} fill
 * @returns {boolean} Whether anything was printed inside the node.
 */
function paintWords(pen, picture, row, [x, y, radius], fill) {
  if (radius < 7) return false;
  const { name, value, nameInside, valueInside } = wording(picture, row, radius);
  const both = nameInside && valueInside;
  if (nameInside) {
    const size = radius * (both ? 0.62 : name.length > 2 ? 0.76 : 1.02);
    pen.text(name, x, y - (both ? 0.32 * radius : 0), { size, fill: inkOn(fill), bold: true });
  }
  if (valueInside) {
    const size = radius * Math.min(both ? 0.56 : 0.66, 2.6 / value.length);
    pen.text(value, x, y + (both ? 0.3 * radius : 0), { size, fill: inkOn(fill), bold: !both });
  }
  return nameInside || valueInside;
}
