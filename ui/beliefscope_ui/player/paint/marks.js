/** The marks that say what a node is without colour: a shape for each class, a ring, a dash, a badge. */

/** @import {Pen, Style} from "./pens.js" */
/** @import {Theme} from "../state/types.js" */
/** @typedef {[x: number, y: number, radius: number]} Place */

/**
 * @param {number} corners
 * @param {number} reach
 * @param {number} [turn] In corners, from one straight up.
 * @param {number} [waist] How far in every second corner lies.
 */
function polygon(corners, reach, turn = 0, waist = 1) {
  return Array.from({ length: corners }, (_, i) => {
    const angle = (2 * Math.PI * (i + turn)) / corners;
    const length = reach * (i % 2 ? waist : 1);
    return [length * Math.sin(angle), -length * Math.cos(angle)];
  }).flat();
}

/** After the circle and the square. */
const POLYGONS = [
  polygon(4, 1.25),
  polygon(3, 1.45),
  polygon(6, 1.1, 0.5),
  polygon(3, 1.45, 0.5),
  polygon(10, 1.35, 0, 0.6),
  polygon(8, 1.35, 0.99, 0.55).map((value, i, all) => (value + (i % 2 ? all[i - 1] : -all[i + 1])) / Math.SQRT2),
];

const UNEQUAL = [
  [-5, -2, 5, -2],
  [-5, 2, 5, 2],
  [-2.5, 5.5, 2.5, -5.5],
];

/**
 * A class's shape; a circle for no class.
 * @param {Pen} pen
 * @param {number} label
 * @param {Place} place
 * @param {Style} style
 */
export function shape(pen, label, [x, y, radius], style) {
  const kind = Math.max(label, 0) % (POLYGONS.length + 2);
  if (kind === 0) pen.box([x, y, 2 * radius, 2 * radius, radius], style);
  else if (kind === 1) pen.box([x, y, 1.8 * radius, 1.8 * radius, 0.22 * radius], style);
  else
    pen.path(
      POLYGONS[kind - 2].map((value, i) => (i % 2 ? y : x) + value * radius),
      style,
    );
}

/**
 * The room that a class's shape takes, with its line.
 * @param {number} label
 * @param {Place} place
 * @returns {import("./room.js").Spot}
 */
export function outline(label, [x, y, radius]) {
  const kind = Math.max(label, 0) % (POLYGONS.length + 2);
  if (kind === 1) return [x, y, 0.68 * radius, 0.68 * radius, 0.27 * radius];
  return [x, y, 0, 0, radius * (0.05 + (kind ? Math.hypot(...POLYGONS[kind - 2].slice(0, 2)) : 1))];
}

/**
 * A node's body: ringed if it is known, dashed if it is undecided.
 * @param {Pen} pen
 * @param {Theme} theme
 * @param {Place} place
 * @param {{label: number, fill: string, known?: boolean}} node
 */
export function body(pen, theme, [x, y, radius], { label, fill, known }) {
  const width = Math.max(1, radius / 12);
  if (known) {
    shape(pen, label, [x, y, radius], { fill: theme.paper, stroke: theme.ink, width: width * 1.3 });
    shape(pen, label, [x, y, Math.max(radius - width * 1.7, radius * 0.6)], { fill });
  } else if (label < 0) {
    shape(pen, label, [x, y, radius], {
      fill,
      stroke: radius < 10 ? theme.faint : theme.ink,
      width: width * 0.6,
      dash: Math.max(2, radius / 6),
    });
  } else {
    shape(pen, label, [x, y, radius], { fill, stroke: theme.fills[label].at(-1), width });
  }
}

/**
 * The mark of a wrong prediction.
 * @param {Pen} pen
 * @param {Place} place
 * @param {string} stroke
 */
export function cross(pen, [x, y, reach], stroke) {
  const style = { stroke, width: Math.max(1, reach * 0.5) };
  for (const slant of [reach, -reach]) pen.path([x - slant, y - reach, x + slant, y + reach], style);
}

/**
 * A small disc with a cross (a wrong prediction) or an unequal sign (the methods disagree).
 * @param {Pen} pen
 * @param {Theme} theme
 * @param {Place} place
 * @param {"wrong" | "disputed"} kind
 */
export function badge(pen, theme, [x, y, radius], kind) {
  shape(pen, 0, [x, y, radius], { fill: kind === "wrong" ? theme.ink : theme.dispute, stroke: theme.paper });
  if (kind === "wrong") return cross(pen, [x, y, 0.42 * radius], theme.paper);
  for (const stroke of UNEQUAL) {
    const points = stroke.map((value, i) => (i % 2 ? y : x) + (value * radius) / 10);
    pen.path(points, { stroke: theme.paper, width: Math.max(1, radius / 6) });
  }
}
