/** Painting nodes, with their marks and what is printed on them. */

import { badge, body, shape } from "./marks.js";
import { clamp } from "./numbers.js";
import { paintLabels, wording } from "./labels.js";
import { Room } from "./room.js";
import { fillOf, isDark } from "./theme.js";

/** @import {Camera} from "./camera.js" */
/** @import {Place} from "./labels.js" */
/** @import {Pen} from "./pens.js" */
/** @import {Picture} from "../state/types.js" */

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {number[]} rows
 * @param {(room: Room) => void} [first] Paints what matters more than the labels.
 * @returns {Room} With the nodes and labels in it.
 */
export function paintNodes(pen, picture, camera, rows, first = () => {}) {
  const { graph, theme, moment, current, subject, pointed } = picture;
  const usual = camera.radius(graph);
  const special = [...new Set([current, subject, pointed])].filter((row) => row >= 0);
  /** @type {(row: number) => Place} */
  const placeOf = (row) => [...camera.place(graph, row), Math.max(usual, special.includes(row) ? 7 : 3.5)];
  const ordinary = rows.filter((row) => !special.includes(row));
  // A badge would be lost on a small node, so its dispute shows as a glow too.
  for (const row of usual < 12 ? ordinary.filter((each) => picture.disputed?.[each]) : []) {
    shape(pen, 0, [...camera.place(graph, row), usual * 1.3 + 2], { fill: theme.glow });
  }
  for (const row of ordinary) paintNode(pen, picture, row, placeOf(row));
  for (const row of special) {
    const [x, y, radius] = placeOf(row);
    const ring = row === subject ? { stroke: theme.ink, width: 1.5 } : {};
    shape(pen, moment.labels[row], [x, y, radius * 1.16 + 4], { fill: theme.glow, ...ring });
    paintNode(pen, picture, row, [x, y, radius]);
  }
  const room = new Room(camera);
  const labelled = usual >= 6 && rows.length <= 500 ? [...special, ...ordinary] : special;
  for (const [x, y, radius] of labelled.map(placeOf)) room.take([x, y, 0, 0, radius]);
  first(room);
  paintLabels(pen, picture, new Map(labelled.map((row) => [row, placeOf(row)])), special, room);
  return room;
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} row
 * @param {Place} place
 */
function paintNode(pen, picture, row, place) {
  const { graph, theme, moment } = picture;
  const [x, y, radius] = place;
  const [label, known, truth] = [moment.labels[row], !!graph.known[row], graph.truth[row]];
  const fill = fillOf(theme, label, moment.strength[row]);
  body(pen, theme, place, { label, fill, known });
  const { name, value, nameInside, valueInside } = wording(picture, row, radius);
  const ink = isDark(fill) ? "#fff" : "#000";
  const both = nameInside && valueInside;
  if (nameInside) {
    const size = radius * (both ? 0.62 : name.length > 2 ? 0.8 : 1.05);
    pen.text(name, x, y - (both ? 0.32 * radius : 0), { size, fill: ink, bold: true });
  }
  if (valueInside) {
    const size = radius * Math.min(both ? 0.56 : 0.7, 2.7 / value.length);
    pen.text(value, x, y + (both ? 0.3 * radius : 0), { size, fill: ink, bold: !both });
  }
  const [offset, small] = [radius * 0.82, clamp(radius * 0.3, 3, 10 * theme.size)];
  if (!known && truth >= 0) {
    const style = { fill: fillOf(theme, truth, 255), stroke: theme.paper, width: 1.5 };
    if (radius >= 12) shape(pen, truth, [x + offset, y + offset, small], style);
    const wrong = label >= 0 && label !== truth;
    if (wrong && radius >= 8) badge(pen, theme, [x + offset, y - offset, Math.max(small, 4.5)], "wrong");
    // On a small node a badge would be lost, so the node itself is crossed out.
    for (const slant of wrong && radius < 8 ? [0.7 * radius, -0.7 * radius] : []) {
      pen.path([x - slant, y - 0.7 * radius, x + slant, y + 0.7 * radius], { stroke: theme.ink, width: 1.2 });
    }
  }
  if (picture.disputed?.[row] && radius >= 12) badge(pen, theme, [x - offset, y - offset, small * 1.1], "disputed");
}
