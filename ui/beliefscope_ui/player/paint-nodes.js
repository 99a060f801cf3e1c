/** Painting nodes, with all that is printed on and beside them. */

import { badge, body, shape } from "./marks.js";
import { belief, clamp, largest } from "./numbers.js";
import { frameOf, nameOf } from "./recording.js";
import { fillOf, isDark } from "./theme.js";

/** @import {Camera} from "./camera.js" */
/** @import {Pen} from "./pens.js" */
/** @import {Graph, Picture} from "./types.js" */

/** @typedef {[x: number, y: number, radius: number]} Place */

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {number[]} rows
 */
export function paintNodes(pen, picture, camera, rows) {
  const { graph, theme, moment, current, subject, pointed } = picture;
  const usual = camera.radius(graph);
  const special = [...new Set([current, subject, pointed])].filter((row) => row >= 0);
  /** @type {(row: number) => Place} */
  const placeOf = (row) => [...camera.place(graph, row), special.includes(row) ? Math.max(usual, 7) : usual];
  const ordinary = rows.filter((row) => !special.includes(row));
  for (const row of ordinary) paintNode(pen, picture, row, placeOf(row));
  for (const row of special) {
    const [x, y, radius] = placeOf(row);
    const ring = row === subject ? { stroke: theme.ink, width: 1.5 } : {};
    shape(pen, moment.labels[row], [x, y, radius * 1.16 + 4], { fill: theme.glow, ...ring });
    paintNode(pen, picture, row, [x, y, radius]);
  }
  const sides = picture.scene.drawing === "detailed" ? clearSides(graph) : null;
  for (const row of usual >= 12 ? [...ordinary, ...special] : special) {
    paintBeside(pen, picture, row, placeOf(row), sides?.(row) ?? SIDES, special.includes(row));
  }
}

/** Below, above, right and left, in order of preference. */
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];

/**
 * Gives each node's sides, those that its edges leave clearest first.
 * @param {Graph} graph
 */
function clearSides({ sources, targets, xy, known }) {
  const blocked = new Float32Array(4 * known.length).fill(0.6);
  sources.forEach((from, edge) => {
    const to = targets[edge];
    const [dx, dy] = [xy[2 * to] - xy[2 * from], xy[2 * to + 1] - xy[2 * from + 1]];
    SIDES.forEach(([x, y], side) => {
      const cosine = (dx * x + dy * y) / (Math.hypot(dx, dy) || 1);
      blocked[4 * from + side] = Math.max(blocked[4 * from + side], cosine);
      blocked[4 * to + side] = Math.max(blocked[4 * to + side], -cosine);
    });
  });
  return (/** @type {number} */ row) =>
    [0, 1, 2, 3].sort((a, b) => blocked[4 * row + a] - blocked[4 * row + b]).map((side) => SIDES[side]);
}

/**
 * What is printed for a node in a nodes x classes array.
 * @param {Picture} picture
 * @param {Float64Array | undefined} beliefs
 * @param {number} row
 */
function printed({ scene, column, decimals, moment }, beliefs, row) {
  const values = beliefs?.subarray(row * scene.classes.length, (row + 1) * scene.classes.length);
  if (!values) return "";
  const own = moment.labels[row] < 0 ? largest(values) : moment.labels[row];
  return belief(values[column < 0 ? own : column], Math.min(decimals, 4));
}

/**
 * What fits inside a node of this size.
 * @param {Picture} picture
 * @param {number} row
 * @param {number} radius
 */
function wording(picture, row, radius) {
  const name = nameOf(picture.graph, row);
  const value = row === picture.asked ? "?" : printed(picture, frameOf(picture.moment, row).beliefs, row);
  const nameInside = name.length <= 3 && radius >= 5 + 2 * name.length;
  return { name, value, nameInside, valueInside: !!value && radius >= (nameInside ? 17 : 12) };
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
    if (label >= 0 && label !== truth && radius >= 4) badge(pen, theme, [x + offset, y - offset, small], "wrong");
  }
  if (picture.disputed?.[row] && radius >= 4) badge(pen, theme, [x - offset, y - offset, small * 1.1], "disputed");
}

/**
 * Above or below a node: what did not fit inside, and the exact marginal. On its clearest side: its cells.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} row
 * @param {Place} place
 * @param {number[][]} sides
 * @param {boolean} special
 */
function paintBeside(pen, picture, row, [x, y, radius], sides, special) {
  const { graph, theme } = picture;
  const { name, value, nameInside, valueInside } = wording(picture, row, radius);
  const shortened = name.length > 18 && !special ? `${name.slice(0, 17)}…` : name;
  const room = graph.known.length <= 20 ? radius >= 15 : radius >= 30;
  const exact = graph.exact && !graph.known[row] && room && row !== picture.asked;
  const lines = [
    [!nameInside && shortened, !valueInside && special && value].filter(Boolean).join(" · "),
    exact ? `exact ${printed(picture, graph.exact, row)}` : "",
  ].filter(Boolean);
  const size = clamp(radius * 0.46, special ? 13 : 11, 15 * theme.size);
  const side = lines.length ? sides.find(([, down]) => down) : undefined;
  lines.forEach((line, i) => {
    const away = (side?.[1] ?? 1) * (radius * 1.16 + size * (0.95 + 1.15 * i));
    pen.text(line, x, y + away, { size, fill: theme.ink, halo: theme.paper, bold: special });
  });
  if (room) paintCells(pen, picture, row, [x, y, radius], sides.find((other) => other !== side) ?? SIDES[2]);
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} row
 * @param {Place} place
 * @param {number[]} side
 */
function paintCells(pen, { scene, moment, theme }, row, [x, y, radius], [right, down]) {
  const groups = Object.entries(frameOf(moment, row).cells);
  const cell = radius * 0.62;
  const columns = Math.max(...groups.map(([, rows]) => rows[row].length)) + 1;
  const gap = radius * 1.2 + 7;
  const left = x + right * (gap + (columns * cell) / 2) - ((columns - 1) * cell) / 2;
  const centre = y + down * (gap + groups.length * cell * 0.55);
  groups.forEach(([name, rows], line) => {
    if (!moment.iteration && scene.hidden?.includes(name)) return;
    const middle = centre + (line - (groups.length - 1) / 2) * cell * 1.1;
    pen.text(name, left, middle, { size: cell * 0.75, fill: theme.ink, bold: true, halo: theme.paper });
    rows[row].forEach((value, i) => {
      const changed = value !== moment.before.cells[name][row][i];
      const text = belief(value, 1);
      const style = { fill: changed ? theme.marker : theme.paper, stroke: changed ? theme.ink : theme.faint };
      pen.box([left + (i + 1) * cell, middle, cell, cell, 2], style);
      const size = cell * Math.min(0.72, 1.8 / text.length);
      pen.text(text, left + (i + 1) * cell, middle, { size, fill: theme.ink, bold: changed });
    });
  });
}
