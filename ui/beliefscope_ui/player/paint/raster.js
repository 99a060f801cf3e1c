/** Very many edges and nodes, written straight into pixels. */

import { shape } from "./marks.js";
import { CanvasPen } from "./pens.js";
import { channels, mix } from "./theme.js";

/** @import {Picture} from "../state/types.js" */
/** @typedef {{width: number, height: number, xy: Float32Array}} Sheet Its size, and the nodes' places on it. */

/** Pixels of line to draw at most. Past that, the edges shown are an even sample. */
const INK = 3e6;

/** A colour as one pixel of an ImageData. @param {string} colour */
function pixel(colour) {
  return new Uint32Array(Uint8Array.of(...channels(colour), 255).buffer)[0];
}

/**
 * The background: the more edges cross a pixel, the darker it is.
 * @param {Picture} picture
 * @param {Sheet} sheet
 */
export function rasterEdges({ graph: { sources, targets }, theme, layers }, { width, height, xy }) {
  const crossings = new Uint8ClampedArray(width * height);
  let ink = 0;
  for (let pass = 0; layers.edges && pass < 64 && ink < INK; pass++) {
    for (let edge = pass; edge < sources.length; edge += 64) {
      const x = xy[2 * sources[edge]];
      const y = xy[2 * sources[edge] + 1];
      const dx = xy[2 * targets[edge]] - x || 1e-6;
      const dy = xy[2 * targets[edge] + 1] - y || 1e-6;
      const [left, right, top, bottom] = [-x / dx, (width - 1 - x) / dx, -y / dy, (height - 1 - y) / dy];
      const from = Math.max(0, Math.min(left, right), Math.min(top, bottom));
      const to = Math.min(1, Math.max(left, right), Math.max(top, bottom));
      const pace = 1 / Math.max(Math.abs(dx), Math.abs(dy));
      for (let t = from; t < to; t += pace, ink++) crossings[((y + dy * t) | 0) * width + ((x + dx * t) | 0)]++;
    }
  }
  const each = Math.min(0.5, (0.25 * crossings.length) / (ink + 1));
  const shades = Uint32Array.from({ length: 256 }, (_, n) => pixel(mix(theme.paper, theme.faint, 1 - (1 - each) ** n)));
  const pixels = new Uint32Array(crossings.length);
  for (let i = 0; i < pixels.length; i++) pixels[i] = shades[crossings[i]];
  return pixels;
}

/**
 * The pixels that a class's shape covers, as offsets from its centre.
 * @param {number} label
 * @param {number} radius
 * @param {number} width Of the sheet.
 */
function stamp(label, radius, width) {
  const reach = Math.ceil(radius * 1.5);
  const side = 2 * reach + 1;
  const context = /** @type {any} */ (new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true }));
  shape(new CanvasPen(context, ""), label, [side / 2, side / 2, radius], { fill: "#000" });
  const { data } = context.getImageData(0, 0, side, side);
  const covered = [...Array(side * side).keys()].filter((i) => data[4 * i + 3] > 110);
  return Int32Array.from(covered, (i) => (Math.floor(i / side) - reach) * width + (i % side) - reach);
}

/**
 * Shapes and colours, indexed by label + 1, for nodes of one size, and each node's pixel: -1 if it is out of sight.
 * @param {Picture} picture
 * @param {number} radius
 * @param {Sheet} sheet
 */
export function makeStamps({ theme }, radius, { width, height, xy }) {
  const fills = [theme.fills[0].map(() => mix(theme.grey, theme.ink, 0.3)), ...theme.fills];
  const margin = Math.ceil((radius + 3) * 1.5);
  const centres = new Int32Array(xy.length / 2);
  for (let row = 0; row < centres.length; row++) {
    const x = xy[2 * row];
    const y = xy[2 * row + 1];
    const inside = x >= margin && y >= margin && x < width - margin && y < height - margin;
    centres[row] = inside ? (y | 0) * width + (x | 0) : -1;
  }
  return {
    centres,
    bodies: fills.map((_, i) => stamp(i - 1, radius, width)),
    rings: fills.map((_, i) => stamp(i - 1, radius >= 2 ? radius + 1 : 0, width)),
    halos: fills.map((_, i) => stamp(i - 1, radius + 3, width)),
    colours: Uint32Array.from(fills.flat(), pixel),
    ink: pixel(theme.ink),
    wash: pixel(theme.wash),
  };
}

/**
 * Known nodes get a ring. Disputed nodes lie on a wash, over the others.
 * @param {Uint32Array} pixels
 * @param {Picture} picture
 * @param {ReturnType<typeof makeStamps>} stamps
 */
export function rasterNodes(pixels, { graph, moment: { labels, strength }, disputed }, stamps) {
  const { centres, bodies, rings, halos, colours, ink, wash } = stamps;
  for (let row = 0; disputed && row < labels.length; row++) {
    if (disputed[row] && centres[row] >= 0) press(pixels, centres[row], halos[labels[row] + 1], wash);
  }
  for (let pass = 0; pass < (disputed ? 2 : 1); pass++) {
    for (let row = 0; row < labels.length; row++) {
      if (centres[row] < 0 || (disputed && disputed[row] !== pass)) continue;
      const kind = labels[row] + 1;
      if (graph.known[row]) press(pixels, centres[row], rings[kind], ink);
      press(pixels, centres[row], bodies[kind], colours[kind * 16 + (strength[row] >> 4)]);
    }
  }
}

/**
 * @param {Uint32Array} pixels
 * @param {number} centre
 * @param {Int32Array} offsets
 * @param {number} colour
 */
function press(pixels, centre, offsets, colour) {
  for (let i = 0; i < offsets.length; i++) pixels[centre + offsets[i]] = colour;
}
