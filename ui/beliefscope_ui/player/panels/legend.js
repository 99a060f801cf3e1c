/** What the marks mean, with a count of the nodes in each class. */

import { fill, h, refill, watcher } from "./dom.js";
import { badge, body, shape } from "../paint/marks.js";
import { SvgPen } from "../paint/pens.js";
import { isScored } from "../state/recording.js";
import { fillOf } from "../paint/theme.js";

/** @import {Pen} from "../paint/pens.js" */
/** @import {Picture, Theme} from "../state/types.js" */
/** @typedef {{text: string, label?: number, draw: (pen: Pen, x: number, y: number) => void}} Entry */

/**
 * @param {Picture} picture
 * @returns {Entry[]}
 */
export function legendEntries({ scene, graph, theme, disputed }) {
  const scored = isScored(graph);
  const detailed = scene.drawing === "detailed";
  /** @type {(text: string, node: Parameters<typeof body>[3]) => Entry} */
  const node = (text, look) => ({ text, draw: (pen, x, y) => body(pen, theme, [x, y, 7.5], look) });
  /** @type {(text: string, kind: "wrong" | "disputed") => Entry} */
  const mark = (text, kind) => ({ text, draw: (pen, x, y) => badge(pen, theme, [x, y, 7], kind) });
  const entries = scene.classes.map((_, label) => ({
    ...node(className(scene, label), { label, fill: fillOf(theme, label, 255) }),
    label,
  }));
  const ringed = { label: 0, fill: theme.faint, known: true };
  /** @type {Entry} */
  const truth = {
    text: "true class",
    draw: (pen, x, y) => {
      shape(pen, 0, [x - 1, y - 1, 7], { stroke: theme.faint });
      shape(pen, 0, [x + 4.5, y + 4.5, 3.5], { fill: theme.ink });
    },
  };
  const marks = [
    node("undecided", { label: -1, fill: theme.grey }),
    ...(detailed || !disputed ? [node("known", ringed)] : []),
    ...(scored && detailed ? [truth, mark("wrong", "wrong")] : []),
    ...(disputed ? [detailed ? mark("methods disagree", "disputed") : node("methods disagree", ringed)] : []),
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

/**
 * A class's name, which if it is a number must not pass for a belief.
 * @param {import("../state/types.js").Scene} scene
 * @param {number} label
 */
export function className({ classes }, label) {
  return /^[\d.]+$/.test(classes[label]) && classes.length <= 12 ? `class ${classes[label]}` : classes[label];
}

/**
 * A class's name for a narrow place. A long one loses the opening words that it shares with another class.
 * @param {import("../state/types.js").Scene} scene
 * @param {number} label
 */
export function shortName(scene, label) {
  const name = className(scene, label);
  const starts = [...name.matchAll(/[\s_/-]+(?=.)/g)].map((gap) => name.slice(0, gap.index + gap[0].length));
  const shared = starts.findLast((start) => scene.classes.some((other, at) => at !== label && other.startsWith(start)));
  return shared && name.length > 10 ? `…${name.slice(shared.length)}` : name;
}

export class Legend {
  element = h("div", { class: "legend", role: "group", "aria-label": "Legend" });
  numbers = h("span", { class: "quiet" });
  changed = watcher();

  /** @param {(label: number) => void} choose Called to print another class's belief. */
  constructor(choose) {
    this.choose = choose;
  }

  /** @param {Picture} picture */
  show(picture) {
    const { scene, graph, theme, column } = picture;
    if (!this.changed(scene, graph, theme, column)) return;
    const items = legendEntries(picture).map(({ text, label, draw }) => {
      if (label === undefined) return h("span", {}, small(draw), text);
      const choice = { "aria-pressed": `${label === column}`, "data-key": label, onclick: () => this.choose(label) };
      return h("button", { ...choice, title: "Show the belief in this class" }, small(draw), text);
    });
    fill(this.numbers, column < 0 ? "numbers: belief in the class shown" : `numbers: P(${scene.classes[column]})`);
    this.numbers.remove();
    refill(this.element, ...items);
    if (scene.drawing === "detailed") this.element.append(this.numbers);
  }

  /** Small nodes show their names instead. The note keeps its room, so the graph does not move. @param {boolean} shown */
  explainNumbers(shown) {
    this.numbers.style.visibility = shown ? "" : "hidden";
  }
}
