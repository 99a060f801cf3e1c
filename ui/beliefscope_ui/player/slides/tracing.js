/** Painting a part of the page with a pen, as the browser has laid it out. So a slide needs no layout of its own. */

import { BASELINE } from "../paint/pens.js";

/** @import {Pen, Style} from "../paint/pens.js" */
/** @typedef {(pen: Pen) => void} Stroke */

const SIDES = /** @type {const} */ (["Top", "Right", "Bottom", "Left"]);
const LETTERS = new Intl.Segmenter();

/** @type {Map<string, string | undefined>} */
const colours = new Map();
/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let probe;

function scratch() {
  return (probe ??= /** @type {any} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })));
}

/** Any CSS colour as "#rrggbb", or undefined if it is transparent. @param {string} colour */
function plain(colour) {
  if (!colours.has(colour)) {
    const context = scratch();
    context.clearRect(0, 0, 1, 1);
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue, opacity] = context.getImageData(0, 0, 1, 1).data;
    colours.set(
      colour,
      opacity ? `#${((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1)}` : undefined,
    );
  }
  return colours.get(colour);
}

/**
 * What paints an element and all in it. The element's top left corner must be the window's.
 * @param {Element} element
 * @returns {Stroke[]}
 */
export function trace(element) {
  const style = getComputedStyle(element);
  if (style.display === "none") return [];
  const box = element.getBoundingClientRect();
  if (element instanceof SVGSVGElement) return [...element.children].map((part) => figure(part, element, box));
  const strokes = frame(style, box);
  if (element.localName === "mfrac") {
    const [above, below] = [...element.children].map((part) => part.getBoundingClientRect());
    const y = (above.bottom + below.top) / 2;
    const stroke = plain(style.color);
    strokes.push((pen) => pen.path([box.left + 1, y, box.right - 1, y], { stroke }));
  }
  for (const child of element.childNodes) {
    if (child instanceof Element) strokes.push(...trace(child));
    else if (child instanceof Text) strokes.push(...words(child, element, style));
  }
  return strokes;
}

/**
 * An element's background and borders.
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @returns {Stroke[]}
 */
function frame(style, { left, top, right, bottom, width, height }) {
  const borders = SIDES.map((side) => ({
    stroke: plain(style[`border${side}Color`]),
    width: parseFloat(style[`border${side}Width`]),
  }));
  const [fill, boxed] = [plain(style.backgroundColor), borders.every((border) => border.width && border.stroke)];
  const round = Math.min(parseFloat(style.borderTopLeftRadius), width / 2, height / 2);
  const corners = [left, top, right, top, right, bottom, left, bottom, left, top];
  if (!width || !height || !(fill || borders.some((border) => border.width))) return [];
  return [
    (pen) => {
      if (fill || boxed)
        pen.box([left + width / 2, top + height / 2, width, height, round], { fill, ...(boxed && borders[0]) });
      borders.forEach(
        (border, side) => !boxed && border.width && pen.path(corners.slice(2 * side, 2 * side + 4), border),
      );
    },
  ];
}

/**
 * One shape of a glyph that an `SvgPen` drew.
 * @param {Element} part
 * @param {SVGSVGElement} glyph
 * @param {DOMRect} box
 * @returns {Stroke}
 */
function figure(part, glyph, { left, top, width }) {
  const scale = width / glyph.viewBox.baseVal.width;
  const length = (/** @type {string} */ name) => Number(part.getAttribute(name)) * scale;
  const [fill, stroke] = ["fill", "stroke"].map((name) => part.getAttribute(name)?.replace("none", "") || undefined);
  /** @type {Style} */
  const style = { fill, stroke, width: length("stroke-width") || 1, dash: length("stroke-dasharray") || undefined };
  const points = part.getAttribute("points")?.split(" ");
  if (points)
    return (pen) =>
      pen.path(
        points.map((value, i) => +value * scale + (i % 2 ? top : left)),
        style,
      );
  const [x, y, across, down, round] = ["x", "y", "width", "height", "rx"].map(length);
  return (pen) => pen.box([left + x + across / 2, top + y + down / 2, across, down, round], style);
}

/**
 * The parts of a text that share a line, with their boxes.
 * @param {Text} node
 */
function linesOf(node) {
  const range = new Range();
  /** @type {{text: string, left: number, right: number, top: number}[]} */
  const lines = [];
  let end = 0;
  for (const { segment, index } of LETTERS.segment(node.data)) {
    if (/^[\s\p{Cf}]$/u.test(segment)) continue;
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const box = [...range.getClientRects()].at(-1);
    const line = lines.at(-1);
    if (!box) continue;
    if (line && Math.abs(box.top - line.top) < box.height / 2) {
      line.text += (index > end ? " " : "") + segment;
      [line.left, line.right] = [Math.min(line.left, box.left), Math.max(line.right, box.right)];
    } else lines.push({ text: segment, left: box.left, right: box.right, top: box.top });
    end = index + segment.length;
  }
  return lines;
}

/**
 * Each line is held at the side that it is aligned to, so that it stays in place in a font of other widths.
 * @param {Text} node
 * @param {Element} parent
 * @param {CSSStyleDeclaration} style
 * @returns {Stroke[]}
 */
function words(node, parent, style) {
  const [size, fill] = [parseFloat(style.fontSize), plain(style.color) ?? "#000000"];
  const symbol = parent instanceof MathMLElement;
  const italic = style.fontStyle === "italic" || (style.textTransform === "math-auto" && node.length === 1);
  const anchor = symbol || style.textAlign === "center" ? "middle" : style.textAlign === "right" ? "end" : "start";
  const context = scratch();
  context.font = `${size}px ${style.fontFamily}`;
  const ascent = context.measureText("0").fontBoundingBoxAscent;
  const struck = style.textDecorationLine === "line-through";
  return linesOf(node).map(({ text, left, right, top }) => {
    const x = { start: left, middle: (left + right) / 2, end: right }[anchor];
    /** @type {import("../paint/pens.js").Type} */
    const type = { size, fill, italic, anchor, bold: +style.fontWeight >= 600 };
    const own = parent.getBoundingClientRect();
    // A sum's sign or a bracket that has been made taller is centred on its own box.
    const tall = parent.localName === "mo" && own.height > 1.15 * size;
    if (tall) type.size = Math.min(own.height / 1.05, 1.6 * size);
    const y = tall ? own.top + own.height / 2 - 0.08 * type.size : top + ascent - BASELINE * size;
    return (pen) => {
      pen.text(text, x, y, type);
      if (struck) pen.path([left, y, right, y], { stroke: fill });
    };
  });
}
