/** Slides as files: one as PNG, SVG or TikZ, and several as a GIF or as numbered pictures. */

import { Drawing } from "../paint/drawing.js";
import { CanvasPen, SvgPen } from "../paint/pens.js";
import { channels } from "../paint/theme.js";
import { SLIDE_FONT } from "../paint/type.js";
import { h } from "../panels/dom.js";
import { downloadZip } from "../vendor/client-zip.js";
import { applyPalette, GIFEncoder, quantize } from "../vendor/gifenc.js";
import { TikzPen } from "./tikz.js";

/** @import {Pen} from "../paint/pens.js" */
/** @import {Slide} from "./slide.js" */
/** @typedef {{width: number, height: number}} Size */

/** Nodes and edges, over all the panes. TeX runs out of memory far sooner than a drawing program does. */
const [MOST_SVG_PARTS, MOST_TIKZ_PARTS] = [60000, 4000];

/**
 * @param {Pen} pen
 * @param {Slide} slide
 * @param {Size} size
 */
function paper(pen, { pictures }, { width, height }) {
  pen.box([width / 2, height / 2, width, height, 0], { fill: pictures[0].theme.paper });
}

/**
 * @param {Slide} slide
 * @param {number} most
 * @param {string} kind
 */
function checkParts({ pictures }, most, kind) {
  if (pictures.reduce((all, { graph }) => all + graph.known.length + graph.sources.length, 0) <= most) return;
  throw new Error(`${kind} holds up to ${most.toLocaleString("en")} nodes and edges. Save a PNG instead.`);
}

/**
 * @param {Slide} slide
 * @param {number} ratio
 * @param {Size} [size]
 */
function painted(slide, ratio, size = slide) {
  const canvas = h("canvas", { width: Math.round(size.width * ratio), height: Math.round(size.height * ratio) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  context.scale(ratio, ratio);
  const { camera } = slide;
  const [pen, drawing] = [new CanvasPen(context, SLIDE_FONT), new Drawing(camera)];
  /** @type {Parameters<Slide["draw"]>[1]} */
  const dots = (picture) => {
    drawing.draw(picture, ratio);
    context.drawImage(drawing.canvas, 0, 0, camera.width, camera.height);
  };
  paper(pen, slide, size);
  slide.draw(pen, slide.pictures[0].scene.drawing === "canvas" ? dots : undefined);
  return context;
}

/**
 * @param {Slide} slide
 * @param {Size} [size]
 * @returns {Promise<Blob>}
 */
export function png(slide, size) {
  return new Promise((resolve) => painted(slide, 2, size).canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}

/** @param {Slide} slide */
export function svg(slide) {
  checkParts(slide, MOST_SVG_PARTS, "An SVG");
  const pen = new SvgPen(slide.width, slide.height, SLIDE_FONT);
  paper(pen, slide, slide);
  slide.draw(pen);
  return new Blob([new XMLSerializer().serializeToString(pen.element)], { type: "image/svg+xml" });
}

/** @param {Slide} slide */
export function tikz(slide) {
  checkParts(slide, MOST_TIKZ_PARTS, "A TikZ picture");
  const pen = new TikzPen();
  paper(pen, slide, slide);
  slide.draw(pen);
  return new Blob([pen.file(slide.width, slide.height)], { type: "text/x-tex" });
}

/** The size that holds each of them, so that nothing moves from one to the next. @param {Slide[]} slides */
function common(slides) {
  return {
    width: Math.max(...slides.map(({ width }) => width)),
    height: Math.max(...slides.map(({ height }) => height)),
  };
}

/**
 * They are numbered from 1 with no zeros in front, as Beamer's \multiinclude and \animategraphics count.
 * @param {Slide[]} slides
 * @param {(done: number) => Promise<void>} report
 */
export async function numbered(slides, report) {
  const files = [];
  for (const slide of slides) {
    files.push({ name: `frame-${files.length + 1}.png`, input: await png(slide, common(slides)) });
    await report(files.length);
  }
  return downloadZip(files).blob();
}

/**
 * It loops, and rests on its last frame.
 * @param {Slide[]} slides
 * @param {(done: number) => Promise<void>} report
 * @param {number} delay Milliseconds for a frame.
 */
export async function gif(slides, report, delay) {
  const [encoder, size] = [GIFEncoder(), common(slides)];
  for (const [at, slide] of slides.entries()) {
    const context = painted(slide, 1.5, size);
    const { data, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    // The paper is given its own colour, which would otherwise be averaged and so flicker.
    const palette = [channels(slide.pictures[0].theme.paper), ...quantize(data, 255)];
    const indices = applyPalette(data, palette);
    const pixels = new Uint32Array(data.buffer);
    for (let i = 0; i < pixels.length; i++) if (pixels[i] === pixels[0]) indices[i] = 0;
    encoder.writeFrame(indices, width, height, { palette, delay: at === slides.length - 1 ? delay + 2000 : delay });
    await report(at + 1);
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}
