/** Pens with one interface, so that the screen, a PNG and an SVG are painted by the same code. */

import { svg } from "../panels/dom.js";

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number}} Style */
/** @typedef {{size: number, fill: string, bold?: boolean, italic?: boolean, anchor?: "start" | "middle" | "end"}} Type */
/** @typedef {Pick<CanvasPen, "path" | "box" | "text" | "within">} Pen */

/** How far below the middle of its digits text stands, in its size. */
export const BASELINE = 0.35;

export class CanvasPen {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string} font
   */
  constructor(context, font) {
    this.context = context;
    this.font = font;
    this.current = "";
    context.lineJoin = "round";
    context.textBaseline = "alphabetic";
  }

  /** @param {Style} style */
  finish({ fill, stroke, width = 1, dash }) {
    const { context } = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.setLineDash(dash ? [dash, dash] : []);
      context.stroke();
    }
  }

  /**
   * A line through the points, closed if it is filled.
   * @param {number[]} points x, y, x, y, …
   * @param {Style} style
   */
  path(points, style) {
    this.context.beginPath();
    for (let i = 0; i < points.length; i += 2) this.context.lineTo(points[i], points[i + 1]);
    if (style.fill) this.context.closePath();
    this.finish(style);
  }

  /**
   * A box around a centre. With `round` at half its size it is a circle.
   * @param {[x: number, y: number, width: number, height: number, round: number]} box
   * @param {Style} style
   */
  box([x, y, width, height, round], style) {
    this.context.beginPath();
    this.context.roundRect(x - width / 2, y - height / 2, width, height, round);
    this.finish(style);
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y The middle of the digits.
   * @param {Type} type
   */
  text(text, x, y, { size, fill, bold, italic, anchor = "middle" }) {
    const { context } = this;
    const font = `${italic ? "italic " : ""}${bold ? 700 : 400} ${Math.round(size)}px ${this.font}`;
    if (font !== this.current) context.font = this.current = font;
    context.textAlign = anchor === "middle" ? "center" : anchor;
    context.fillStyle = fill;
    context.fillText(text, x, y + size * BASELINE);
  }

  /**
   * Paint in a part of the sheet, from its corner, and nowhere outside it.
   * @param {[left: number, top: number, width: number, height: number]} part
   * @param {() => void} paint
   */
  within([left, top, width, height], paint) {
    const { context } = this;
    context.save();
    context.translate(left, top);
    context.beginPath();
    context.rect(0, 0, width, height);
    context.clip();
    paint();
    context.restore();
    this.current = "";
  }
}

export class SvgPen {
  /**
   * @param {number} width
   * @param {number} height
   * @param {string} font
   */
  constructor(width, height, font) {
    const viewBox = `0 0 ${width} ${height}`;
    this.element = svg("svg", { viewBox, width, height, "font-family": font, "stroke-linejoin": "round" });
    /** @type {SVGElement} */
    this.layer = this.element;
  }

  /** @param {Style} style */
  paint({ fill = "none", stroke, width, dash }) {
    return { fill, stroke, "stroke-width": width?.toFixed(2), "stroke-dasharray": dash?.toFixed(1) };
  }

  /** @type {CanvasPen["path"]} */
  path(points, style) {
    const list = points.map((value) => value.toFixed(1)).join(" ");
    this.layer.append(svg(style.fill ? "polygon" : "polyline", { points: list, ...this.paint(style) }));
  }

  /** @type {CanvasPen["box"]} */
  box([x, y, width, height, rx], style) {
    const box = brief({ x: x - width / 2, y: y - height / 2, width, height, rx });
    this.layer.append(svg("rect", { ...box, ...this.paint(style) }));
  }

  /** @type {CanvasPen["text"]} */
  text(text, x, y, { size, fill, bold, italic, anchor = "middle" }) {
    const font = { "font-size": Math.round(size), "font-weight": bold && "bold", "font-style": italic && "italic" };
    const place = brief({ x, y: y + size * BASELINE });
    this.layer.append(svg("text", { ...place, fill, ...font, "text-anchor": anchor }, text));
  }

  /** @type {CanvasPen["within"]} */
  within([left, top, width, height], paint) {
    const id = `part${this.element.childElementCount}`;
    this.layer = svg("g", { transform: `translate(${left} ${top})`, "clip-path": `url(#${id})` });
    this.element.append(svg("clipPath", { id }, svg("rect", { width, height })), this.layer);
    paint();
    this.layer = this.element;
  }
}

/** @param {Record<string, number>} lengths */
function brief(lengths) {
  return Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, +length.toFixed(2)]));
}
