/** A pen that writes TikZ. A pixel is a point. */

import { BASELINE } from "../paint/pens.js";
import { channels } from "../paint/theme.js";
import { escaped, fitted, noted } from "./tex.js";

/** @import {Pen, Style} from "../paint/pens.js" */

const ANCHORS = { start: "base west", middle: "base", end: "base east" };
const brief = (/** @type {number} */ length) => +length.toFixed(2);
const point = (/** @type {number} */ x, /** @type {number} */ y) => `(${brief(x)},${brief(y)})`;

export class TikzPen {
  /** @type {string[]} */
  lines = [];
  /** @type {Map<string, string>} Each colour's name, by its channels. */
  colours = new Map();

  /** @param {string} colour */
  colour(colour) {
    const key = channels(colour).join();
    if (!this.colours.has(key)) this.colours.set(key, `bs${this.colours.size}`);
    return this.colours.get(key);
  }

  /**
   * @param {string} outline
   * @param {Style} style
   */
  draw(outline, { fill, stroke, width = 1, dash }, round = 0) {
    const options = [
      fill && `fill=${this.colour(fill)}`,
      stroke && `draw=${this.colour(stroke)},line width=${brief(width)}pt`,
      stroke && dash && `dash pattern=on ${brief(dash)}pt off ${brief(dash)}pt`,
      round && `rounded corners=${brief(round)}pt`,
    ];
    this.lines.push(`\\path[${options.filter(Boolean)}] ${outline};`);
  }

  /** @type {Pen["path"]} */
  path(points, style) {
    const corners = points.flatMap((x, i) => (i % 2 ? [] : [point(x, points[i + 1])]));
    this.draw([...corners, ...(style.fill ? ["cycle"] : [])].join(" -- "), style);
  }

  /** @type {Pen["box"]} */
  box([x, y, width, height, round], style) {
    if (width === height && 2 * round >= width)
      return this.draw(`${point(x, y)} circle[radius=${brief(width / 2)}pt]`, style);
    const corners = [-0.5, 0.5].map((side) => point(x + side * width, y + side * height));
    this.draw(corners.join(" rectangle "), style, Math.min(round, 0.499 * width, 0.499 * height));
  }

  /** @type {Pen["text"]} */
  text(text, x, y, { size, fill, bold, italic, anchor = "middle" }) {
    const options = `text=${this.colour(fill)},scale=${Math.round(size) / 10},anchor=${ANCHORS[anchor]}`;
    const face = bold ? "\\bfseries " : italic ? "\\slshape " : "";
    this.lines.push(`\\node[${options}] at ${point(x, y + size * BASELINE)} {${face}${escaped(text)}};`);
  }

  /** @type {Pen["within"]} */
  within([left, top, width, height], paint) {
    this.lines.push(`\\begin{scope}[shift={${point(left, top)}}]`, `\\clip (0,0) rectangle ${point(width, height)};`);
    paint();
    this.lines.push("\\end{scope}");
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  file(width, height) {
    const picture = [
      "\\begin{tikzpicture}[x=1pt,y=-1pt,line join=round,inner sep=0,outer sep=0,font=\\sffamily\\fontsize{10}{10}\\selectfont]",
      ...[...this.colours].map(([key, name]) => `\\definecolor{${name}}{RGB}{${key}}`),
      `\\useasboundingbox (0,0) rectangle ${point(width, height)};`,
      ...this.lines,
      "\\end{tikzpicture}",
    ];
    return `% Needs \\usepackage{tikz}. It shrinks to fit a slide or a page.\n${noted(fitted(picture.join("\n")))}`;
  }
}
