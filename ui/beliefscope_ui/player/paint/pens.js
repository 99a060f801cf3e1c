/** Two pens with one interface, so that the screen, a PNG and an SVG are painted by the same code. */

import { svg } from "../panels/dom.js";

/** @typedef {{fill?: string, stroke?: string, width?: number, dash?: number}} Style */
/** @typedef {{size: number, fill: string, bold?: boolean, halo?: string, left?: boolean}} Type */
/** @typedef {CanvasPen | SvgPen} Pen */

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
  text(text, x, y, { size, fill, bold, halo, left }) {
    const { context } = this;
    const font = `${bold ? 700 : 400} ${Math.round(size)}px ${this.font}`;
    if (font !== this.current) context.font = this.current = font;
    context.textAlign = left ? "left" : "center";
    if (halo) {
      context.setLineDash([]);
      context.strokeStyle = halo;
      context.lineWidth = size / 3.5;
      context.strokeText(text, x, y + size * 0.34);
    }
    context.fillStyle = fill;
    context.fillText(text, x, y + size * 0.34);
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
  }

  /** @param {Style} style */
  paint({ fill = "none", stroke, width, dash }) {
    return { fill, stroke, "stroke-width": width, "stroke-dasharray": dash };
  }

  /** @type {CanvasPen["path"]} */
  path(points, style) {
    const list = points.map((value) => value.toFixed(1)).join(" ");
    this.element.append(svg(style.fill ? "polygon" : "polyline", { points: list, ...this.paint(style) }));
  }

  /** @type {CanvasPen["box"]} */
  box([x, y, width, height, rx], style) {
    this.element.append(svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx, ...this.paint(style) }));
  }

  /** @type {CanvasPen["text"]} */
  text(text, x, y, { size, fill, bold, halo, left }) {
    const type = { "font-size": size, "font-weight": bold ? 700 : 400, "text-anchor": left ? "start" : "middle" };
    const outline = halo ? { stroke: halo, "stroke-width": size / 3.5, "paint-order": "stroke" } : {};
    this.element.append(svg("text", { x, y: y + size * 0.34, fill, ...type, ...outline }, text));
  }
}
