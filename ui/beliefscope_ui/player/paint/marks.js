/** The marks that say what a node is without colour: a shape for each class, a ring, a dash, a badge. */

/** @import {Pen, Style} from "./pens.js" */
/** @import {Theme} from "../state/types.js" */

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

/**
 * A class's shape; a circle for no class.
 * @param {Pen} pen
 * @param {number} label
 * @param {[x: number, y: number, radius: number]} place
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
 * A node's body: ringed if it is known, dashed if it is undecided.
 * @param {Pen} pen
 * @param {Theme} theme
 * @param {[x: number, y: number, radius: number]} place
 * @param {{label: number, fill: string, known?: boolean}} node
 */
export function body(pen, theme, [x, y, radius], { label, fill, known }) {
  const width = Math.max(1, radius / 12);
  if (known) {
    shape(pen, label, [x, y, radius], { fill: theme.paper, stroke: theme.ink, width: width * 1.3 });
    shape(pen, label, [x, y, Math.max(radius - width * 1.7, radius * 0.6)], { fill });
  } else if (label < 0) {
    shape(pen, label, [x, y, radius], { fill, stroke: theme.ink, width: width * 0.6, dash: Math.max(2, radius / 6) });
  } else {
    shape(pen, label, [x, y, radius], { fill, stroke: theme.fills[label].at(-1), width });
  }
}

/**
 * A small disc with a cross (a wrong prediction) or an unequal sign (the methods disagree).
 * @param {Pen} pen
 * @param {Theme} theme
 * @param {[x: number, y: number, radius: number]} place
 * @param {"wrong" | "disputed"} kind
 */
export function badge(pen, theme, [x, y, radius], kind) {
  const wrong = kind === "wrong";
  const disc = wrong ? { fill: theme.ink, stroke: theme.paper } : { fill: theme.marker, stroke: theme.ink };
  shape(pen, 0, [x, y, radius], disc);
  const strokes = wrong
    ? [
        [-4, -4, 4, 4],
        [-4, 4, 4, -4],
      ]
    : [
        [-5, -2, 5, -2],
        [-5, 2, 5, 2],
        [-2.5, 5.5, 2.5, -5.5],
      ];
  for (const stroke of strokes) {
    const points = stroke.map((value, i) => (i % 2 ? y : x) + (value * radius) / 10);
    pen.path(points, { stroke: wrong ? theme.paper : theme.ink, width: Math.max(1, radius / (wrong ? 4 : 7)) });
  }
}
