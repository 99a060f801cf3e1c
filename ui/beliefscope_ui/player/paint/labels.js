/** What is printed beside nodes: names that do not fit inside, exact marginals, and cells such as f, I and O. */

import { frameOf, nameOf } from "../state/recording.js";
import { FEW, isTiled, NAMED, shows } from "./layers.js";
import { belief, clamp, largest } from "./numbers.js";
import { textWidth } from "./type.js";

/** @import {Place} from "./marks.js" */
/** @import {Pen} from "./pens.js" */
/** @import {Room, Spot} from "./room.js" */
/** @import {Picture} from "../state/types.js" */

/** Below, above, right and left, in order of preference, and then the corners. */
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
const CORNERS = [0.72, -0.72].flatMap((down) => [0.72, -0.72].map((right) => [right, down]));
/** How much further out the label of a node that is being looked at may go, on a leader line. */
const REACHES = [0, 14, 30, 50, 75, 105];

/**
 * Each node's sides, those that its edges leave clearest first.
 * @param {Picture} picture
 * @returns {(row: number) => number[][]}
 */
function sidesIn({ scene, graph: { sources, targets, xy, known } }) {
  if (scene.drawing !== "detailed") return () => SIDES;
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
  return (row) => [0, 1, 2, 3].sort((a, b) => blocked[4 * row + a] - blocked[4 * row + b]).map((side) => SIDES[side]);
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
 * A node's name and number, as far as the layers show them, and whether they fit inside a node of this size.
 * @param {Picture} picture
 * @param {number} row
 * @param {number} radius
 */
export function wording(picture, row, radius) {
  const name = shows(picture, "names", row) ? nameOf(picture.graph, row) : "";
  const { beliefs, signed } = frameOf(picture.moment, row);
  const plain = shows(picture, "numbers", row) ? printed(picture, signed ?? beliefs, row) : "";
  const number = signed && /^[\d.]*[1-9]/.test(plain) ? `+${plain}` : plain;
  const value = row === picture.asked ? "?" : number;
  const brief = !!name && name.length <= 3 && (picture.graph.short || /^\d+$/.test(name));
  const nameInside = brief && radius >= (picture.layers.names ? 5 + 2 * name.length : 14);
  return { name, value, nameInside, valueInside: !!value && radius >= (nameInside ? 17 : 13) };
}

/**
 * A label that would cover anything is left out. That of a special node looks further afield first.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {(row: number) => Place} placeOf
 * @param {number[]} special
 * @param {number[]} ordinary
 * @param {Room} room
 */
export function paintLabels(pen, picture, placeOf, special, ordinary, room) {
  const { theme } = picture;
  /** @type {ReturnType<typeof sidesIn> | undefined} */
  let sidesOf;
  for (const row of [...special, ...(isTiled(picture) ? [] : ordinary)]) {
    const [x, y, radius] = placeOf(row);
    const bold = special.includes(row);
    const lines = labelLines(picture, row, radius, bold);
    if (!lines.length || !room.inSight([x, y, 0, 0, 0])) continue;
    const type = { size: clamp(radius * 0.48, bold ? 13 : 11, 15 * theme.size), fill: theme.ink, bold };
    const across = Math.max(...lines.map((line) => textWidth(line, type, theme.font))) / 2 + 1.5;
    const down = 0.58 * type.size * lines.length;
    const gap = bold ? radius * 1.12 + 7 : radius + 3;
    /** @type {(side: number[]) => Spot} */
    const boxOn = ([right, below, reach = 0]) => [
      right ? x + right * (gap + reach) + Math.sign(right) * across : clamp(x, across + 1, room.width - across - 1),
      y + below * (gap + reach) + Math.sign(below) * down,
      across,
      down,
      0,
    ];
    // Beside its node, a label must end well short of any other.
    const clear = (/** @type {number[]} */ [right]) =>
      !right || bold || room.isFree([x + right * (gap + 2 * across), y, 0, 0, ordinary.length <= FEW ? 24 : 6], true);
    const near = (sidesOf ??= sidesIn(picture))(row).filter(clear);
    const far = REACHES.flatMap((reach) => [...near, ...CORNERS].map((side) => [...side, reach]));
    const side = room.claim(bold ? far : ordinary.length <= NAMED ? [...near, ...CORNERS] : near, boxOn);
    if (!side) continue;
    const [centre, middle] = boxOn(side);
    const [right, below, reach] = side;
    const leader = [gap - 3, gap + reach].flatMap((out) => [x + right * out, y + below * out]);
    if (reach) pen.path(leader, { stroke: theme.ink });
    pen.box([centre, middle, 2 * across, 2 * down, 4], { fill: reach ? theme.marker : theme.paper });
    lines.forEach((line, i) => pen.text(line, centre, middle - down + type.size * 1.16 * (i + 0.5), type));
  }
}

/**
 * @param {Picture} picture
 * @param {number} row
 * @param {number} radius
 * @param {boolean} special
 */
function labelLines(picture, row, radius, special) {
  const { graph, layers, scene, switches } = picture;
  const { name, value, nameInside, valueInside } = wording(picture, row, radius);
  const longest = special ? 48 : 18;
  const shortened = name.length > longest ? `${name.slice(0, longest - 1)}…` : name;
  // A number that does not fit inside its node is printed beside it only where someone has asked for it.
  const wanted = (/** @type {"names" | "numbers"} */ layer) => special || (switches[layer] ?? scene.layers?.[layer]);
  const named = !nameInside && (graph.worded || radius >= 14 || wanted("names"));
  return [
    [named && shortened, !valueInside && wanted("numbers") && value].filter(Boolean).join(" · "),
    layers.exact && !graph.known[row] ? `exact ${printed(picture, graph.exact, row)}` : "",
  ].filter(Boolean);
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {(row: number) => Place} placeOf
 * @param {number[]} rows
 * @param {Room} room
 */
export function paintCells(pen, picture, placeOf, rows, room) {
  const { scene, graph, theme, asked, disputed } = picture;
  if (disputed || !Object.keys(picture.moment.after.cells).length) return;
  const sidesOf = sidesIn(picture);
  for (const row of rows) {
    const [x, y, radius] = placeOf(row);
    if (radius < (graph.known.length <= FEW ? 14 : 30) || !shows(picture, "numbers", row)) continue;
    const moment = row === asked ? picture.answer : picture.moment;
    const groups = Object.entries(frameOf(moment, row).cells).filter(([, values]) => values[row].length);
    if (!groups.length) continue;
    const cell = radius * 0.62;
    const columns = Math.max(...groups.map(([, values]) => values[row].length)) + 1;
    const brief = groups.every(([, values]) => values[row].every((value) => belief(value, 2).length <= 2));
    const wide = brief ? cell : 1.8 * cell;
    const [gap, across, down] = [radius * 1.2 + 7, (cell + (columns - 1) * wide) / 2, groups.length * cell * 0.55];
    /** @type {(side: number[]) => Spot} */
    const boxOn = ([right, below]) => [x + right * (gap + across), y + below * (gap + down), across, down, 0];
    // Beside its node, a block must end well short of any other, or it would seem to be that one's.
    const clear = (/** @type {number[]} */ [right]) =>
      !right || room.isFree([x + right * (gap + 2 * across), y, 0, 0, 20], true);
    const corners = CORNERS.map((each) => each.map(Math.sign));
    const sides = [...sidesOf(row).filter(clear), ...(row === picture.subject ? [...SIDES, ...corners] : [])];
    const side = room.claim(sides, boxOn);
    if (!side) continue;
    const [left, centre] = [boxOn(side)[0] - across + cell / 2, boxOn(side)[1]];
    groups.forEach(([name, values], line) => {
      if (!moment.iteration && scene.hidden?.includes(name)) return;
      const middle = centre + (line - (groups.length - 1) / 2) * cell * 1.1;
      pen.box([left, middle, cell, cell, 4], { fill: theme.paper });
      pen.text(name, left, middle, { size: cell * 0.75, fill: theme.ink, bold: true });
      values[row].forEach((value, i) => {
        const changed = value !== moment.before.cells[name][row][i];
        const text = belief(value, 2);
        const at = left + cell / 2 + (i + 0.5) * wide;
        const style = { fill: changed ? theme.marker : theme.paper, stroke: changed ? theme.ink : theme.faint };
        pen.box([at, middle, wide, cell, 2], style);
        const size = Math.min(0.72 * cell, (1.45 * wide) / text.length);
        pen.text(text, at, middle, { size, fill: theme.ink, bold: changed });
      });
    });
  }
}
