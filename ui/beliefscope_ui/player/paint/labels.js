/** What is printed beside nodes: names that do not fit inside, exact marginals, and cells such as f, I and O. */

import { belief, clamp, largest } from "./numbers.js";
import { frameOf, nameOf } from "../state/recording.js";

/** @import {Pen} from "./pens.js" */
/** @import {Room, Spot} from "./room.js" */
/** @import {Graph, Picture} from "../state/types.js" */
/** @typedef {[x: number, y: number, radius: number]} Place */

/** Below, above, right and left, in order of preference. */
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
];
/** For a label that must be shown, when no side is free. */
const CORNERS = [0.75, -0.75].flatMap((down) => [0.75, -0.75].map((right) => [right, down]));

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
export function wording(picture, row, radius) {
  const name = nameOf(picture.graph, row);
  const value = row === picture.asked ? "?" : printed(picture, frameOf(picture.moment, row).beliefs, row);
  const nameInside = name.length <= 3 && (picture.graph.short || /^\d+$/.test(name)) && radius >= 5 + 2 * name.length;
  return { name, value, nameInside, valueInside: !!value && radius >= (nameInside ? 17 : 12) };
}

/**
 * A label or a block of cells that would cover anything is left out, unless its node is special and has no
 * messages round it.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Map<number, Place>} places By row, the most important first.
 * @param {number[]} special
 * @param {Room} room
 */
export function paintLabels(pen, picture, places, special, room) {
  const { scene, graph, theme } = picture;
  const sidesOf = scene.drawing === "detailed" ? clearSides(graph) : () => SIDES;
  const small = graph.known.length <= 20;
  const isRoomy = (/** @type {number} */ radius) => radius >= (small ? 14 : 30);
  for (const [row, [x, y, radius]] of places) {
    const bold = special.includes(row);
    const lines = labelLines(picture, row, radius, bold, isRoomy(radius));
    if (!lines.length) continue;
    const size = clamp(radius * 0.46, bold ? 13 : 11, 15 * theme.size);
    const [width, height] = [0.25 * size * Math.max(...lines.map((line) => line.length)), 0.58 * size * lines.length];
    const gap = radius * 1.16 + 4;
    const within = room.inSight([x, y, 0, 0, 0]) ? clamp(x, width + 1, room.width - width - 1) : x;
    /** @type {(side: number[]) => Spot} */
    const boxOn = ([right, down]) => [
      right ? x + right * (gap + width) : within,
      y + down * (gap + height),
      width,
      height,
      0,
    ];
    // Beside its node, a label must end well short of any other.
    const suits = (/** @type {number[]} */ [right]) =>
      !right || (small && room.isFree([x + right * (gap + 2 * width), y, 0, 0, 24]));
    const needed = bold && !picture.messages?.length;
    const side = room.claim([...sidesOf(row).filter(suits), ...(needed ? [...SIDES, ...CORNERS] : [])], boxOn, needed);
    if (!side) continue;
    const [centre, middle] = boxOn(side);
    const type = { size, fill: theme.ink, halo: theme.paper, bold };
    lines.forEach((line, i) => pen.text(line, centre, middle - height + size * 1.16 * (i + 0.5), type));
  }
  for (const [row, place] of picture.disputed ? [] : places) {
    if (isRoomy(place[2])) paintCells(pen, picture, row, place, sidesOf(row), room);
  }
}

/**
 * @param {Picture} picture
 * @param {number} row
 * @param {number} radius
 * @param {boolean} special
 * @param {boolean} roomy
 */
function labelLines(picture, row, radius, special, roomy) {
  const { graph } = picture;
  const { name, value, nameInside, valueInside } = wording(picture, row, radius);
  const longest = special ? 48 : 18;
  const shortened = name.length > longest ? `${name.slice(0, longest - 1)}…` : name;
  const named = !nameInside && (special || !(graph.short || /^\d+$/.test(name)) || radius >= 14);
  const exact = graph.exact && !graph.known[row] && roomy && row !== picture.asked;
  return [
    [named && shortened, !valueInside && special && value].filter(Boolean).join(" · "),
    exact ? `exact ${printed(picture, graph.exact, row)}` : "",
  ].filter(Boolean);
}

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {number} row
 * @param {Place} place
 * @param {number[][]} sides
 * @param {Room} room
 */
function paintCells(pen, { scene, moment, theme, subject }, row, [x, y, radius], sides, room) {
  const groups = Object.entries(frameOf(moment, row).cells);
  if (!groups.length) return;
  const cell = radius * 0.62;
  const columns = Math.max(...groups.map(([, rows]) => rows[row].length)) + 1;
  const [gap, width, height] = [radius * 1.2 + 7, (columns * cell) / 2, groups.length * cell * 0.55];
  /** @type {(side: number[]) => Spot} */
  const boxOn = ([right, down]) => [x + right * (gap + width), y + down * (gap + height), width, height, 0];
  const side = room.claim(sides, boxOn, row === subject);
  if (!side) return;
  const [left, centre] = [boxOn(side)[0] - width + cell / 2, boxOn(side)[1]];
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
