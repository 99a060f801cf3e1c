/** An explanation's arithmetic, laid out on the page. */

import { maths } from "../maths.js";
import { columnsOf } from "../paint/arithmetic.js";
import { shortName } from "../paint/names.js";
import { belief } from "../paint/numbers.js";
import { h } from "./dom.js";
import { glyph } from "./legend.js";

/** @import {Child} from "./dom.js" */
/** @import {Block, Equation, Fraction, Table} from "../paint/arithmetic.js" */
/** @import {Picture, Sum} from "../state/types.js" */

/** A very small or large number with its power of ten raised. @param {string} text */
function number(text) {
  const [digits, power] = text.split(/(?<=\d)e\+?(?=−?\d+$)/);
  return power ? [`${digits}×10`, h("sup", {}, power)] : [text];
}

/** Text that only a screen reader needs. @param {string} text */
function spoken(text) {
  return h("span", { class: "unseen" }, text);
}

/**
 * Its type shrinks until it fits on one line, as far as is easy to read.
 * @param {Equation} equation
 * @param {Node} middle
 * @param {number} width About how wide the middle is, in ems.
 */
function equation({ left, sign, answer }, middle, width) {
  const result = h("span", { class: "outcome" }, ` ${sign} `, h("b", { class: "answer" }, answer));
  const style = `--ems: ${(width + 2.4 + 0.85 * answer.length).toFixed(1)}`;
  return h(
    "div",
    { class: "sum" },
    h("div", { class: "quiet" }, `${left} =`),
    h("div", { class: "equation", style }, middle, result),
  );
}

/** @param {Fraction} block */
function fraction(block) {
  const terms = block.terms.flatMap(({ name, text, row }, i) => [
    i > 0 && " + ",
    h("span", { class: "term", "data-row": row ?? undefined }, h("span", { class: "tag", "data-name": name }), text),
  ]);
  const above = h("span", { class: "above" }, ...terms, block.more > 0 && ` +\u00a0${block.more}\u00a0more`);
  const width = block.terms.reduce(
    (all, { name, text }) => all + 1.75 + 0.6 * Math.max(text.length, 0.6 * name.length),
    -1.4,
  );
  return equation(block, h("span", { class: "fraction" }, spoken("("), above, spoken(") / "), block.divisor), width);
}

/**
 * @param {Picture} picture
 * @param {number} column
 */
function classHead({ scene, theme }, column) {
  return [glyph(theme, column), h("span", { class: "name", title: scene.classes[column] }, shortName(scene, column))];
}

/**
 * @param {Table} block
 * @param {Picture} picture
 */
function table({ heads, lines }, picture) {
  const top = heads.map((head) =>
    h("th", { scope: "col" }, ...(typeof head === "string" ? [head] : classHead(picture, head))),
  );
  const rows = lines.map(({ sign, head, note, cells, row, kind }) => {
    const words = [
      h("span", { class: "sign" }, sign),
      head,
      note && " ",
      note && h("span", { class: note.length > 24 || cells.length > 3 ? "note long" : "note" }, note),
    ];
    const answers = kind?.includes("result") ? "answer" : undefined;
    const numbers = cells.map((cell) => h("td", { class: cell && answers }, ...number(cell)));
    return h("tr", { class: kind, "data-row": row ?? undefined }, h("th", { scope: "row" }, ...words), ...numbers);
  });
  const head = top.length > 0 && h("thead", {}, h("tr", {}, h("td"), ...top));
  return h("table", { class: heads.length > 2 ? "working wide" : "working" }, head, h("tbody", {}, ...rows));
}

/**
 * @param {Block} block
 * @param {Picture} picture
 * @returns {Child}
 */
export function laidOut(block, picture) {
  if (block.kind === "table") return table(block, picture);
  if (block.kind === "fraction") return fraction(block);
  if (block.kind === "note") return h("p", { class: "quiet" }, block.text);
  if (block.kind === "maths") return h("div", { class: "worked" }, maths(block.tex));
  return equation(block, maths(`\\displaystyle ${block.tex}`), 4.2 * (block.tex.split("e^").length - 0.5));
}

/**
 * The belief as a bar, with the strongest classes named.
 * @param {Sum} sum
 * @param {Picture} picture
 */
export function beliefBar(sum, picture) {
  const { scene, decimals, column } = picture;
  const parts = sum.result.map((share, c) =>
    h("i", { style: `flex: ${share * 1000}; background: ${scene.colours[c]}` }),
  );
  const names = columnsOf(sum, { column, hidden: false }).map((c) =>
    h("span", {}, ...classHead(picture, c), `: ${belief(sum.result[c], decimals)} `),
  );
  return h("div", { class: "belief" }, h("div", { class: "bar" }, ...parts), h("div", { class: "names" }, ...names));
}
