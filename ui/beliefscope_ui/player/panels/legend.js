/** What the marks mean, with a count of the nodes in each class. */

import { h, refill, watcher } from "./dom.js";
import { badge, body, shape } from "../paint/marks.js";
import { SvgPen } from "../paint/pens.js";
import { className } from "../paint/names.js";
import { FEW, isTiled, READABLE } from "../paint/layers.js";
import { fillOf } from "../paint/theme.js";

/** @import {Pen} from "../paint/pens.js" */
/** @import {Picture, Theme} from "../state/types.js" */
/** @typedef {{text: string, label?: number, draw: (pen: Pen, x: number, y: number) => void}} Entry */

/**
 * @param {Picture} picture
 * @returns {Entry[]}
 */
function legendEntries(picture) {
  const { scene, graph, theme, disputed, layers } = picture;
  /** @type {(text: string, node: Parameters<typeof body>[3]) => Entry} */
  const node = (text, look) => ({ text, draw: (pen, x, y) => body(pen, theme, [x, y, 7.5], look) });
  /** @type {Entry} */
  const wrong = { text: "wrong", draw: (pen, x, y) => badge(pen, theme, [x, y, 7], "wrong") };
  /** @type {Entry} */
  const dispute = {
    text: "methods disagree",
    draw: (pen, x, y) => shape(pen, 0, [x, y, 7], { fill: theme.wash, stroke: theme.dispute, width: 2 }),
  };
  const { signed, drawn } = picture.moment.after;
  const entries = scene.classes.map((_, label) => ({
    ...node(className(scene, label) + (signed ? " underrated" : ""), { label, fill: fillOf(theme, label, 255) }),
    label,
  }));
  const ringed = { label: 0, fill: theme.faint, known: true };
  /** @type {(text: string, right: number) => Entry} */
  const corner = (text, right) => ({
    text,
    draw: (pen, x, y) => {
      shape(pen, 0, [x - right, y - 1, 7], { stroke: theme.faint });
      shape(pen, 0, [x + 4.5 * right, y + 4.5, 3.5], { fill: theme.ink });
    },
  });
  const [scored, few] = [layers.truth && !signed, graph.known.length <= (disputed ? FEW : READABLE)];
  const marks = [
    node(signed ? "no error" : "undecided", { label: -1, fill: theme.grey }),
    ...(graph.known.includes(1) ? [node("known", isTiled(picture) ? { ...ringed, label: 1 } : ringed)] : []),
    ...(drawn && few ? [corner("last draw", -1)] : []),
    ...(scored && few ? [corner("true class", 1)] : []),
    ...(scored ? [wrong] : []),
    ...(disputed ? [dispute] : []),
  ];
  // Many classes make the legend scroll, and the marks must stay in sight.
  return entries.length > 8
    ? [...marks, { text: `${entries.length} classes:`, draw: () => {} }, ...entries]
    : [...entries, ...marks];
}

/**
 * A class's shape, to stand beside its name in text.
 * @param {Theme} theme
 * @param {number} label
 */
export function glyph(theme, label) {
  return small((pen, x, y) => shape(pen, label, [x, y, 7], { fill: fillOf(theme, label, 255) }));
}

/** @param {Entry["draw"]} draw */
function small(draw) {
  const pen = new SvgPen(22, 22, "");
  draw(pen, 11, 11);
  pen.element.classList.add("glyph");
  pen.element.setAttribute("aria-hidden", "true");
  return pen.element;
}

export class Legend {
  element = h("div", { class: "legend", role: "group", "aria-label": "Legend" });
  changed = watcher();

  /** @param {(label: number) => void} choose Called to print another class's belief. */
  constructor(choose) {
    this.choose = choose;
  }

  /** @param {Picture} picture */
  show(picture) {
    const { scene, graph, theme, column, layers } = picture;
    const signed = !!picture.moment.after.signed;
    if (this.changed(scene, graph, theme, column, layers.truth, layers.edges, layers.numbers, signed)) {
      refill(this.element, ...this.items(picture));
    }
  }

  /** Another legend, for a slide. @param {Picture} picture */
  copy(picture) {
    return h("div", { class: "legend" }, ...this.items(picture));
  }

  /** @param {Picture} picture */
  items(picture) {
    const { scene, column, layers } = picture;
    const items = legendEntries(picture).map(({ text, label, draw }) => {
      if (label === undefined) return h("span", {}, small(draw), text);
      const choice = { "aria-pressed": `${label === column}`, "data-key": label, onclick: () => this.choose(label) };
      return h("button", { ...choice, title: "Show the belief in this class" }, small(draw), text);
    });
    const belief = column < 0 ? "belief in the class shown" : `P(${scene.classes[column]})`;
    const meaning = picture.moment.after.signed ? `error in the ${belief.replace(/^P/, "prior P")}` : belief;
    return [...items, layers.numbers !== false && h("span", { class: "quiet" }, `numbers: ${meaning}`)];
  }
}
