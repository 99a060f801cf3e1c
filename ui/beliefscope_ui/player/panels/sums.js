/** An explanation's arithmetic, laid out. Every number here was computed by the engine. */

import { h } from "./dom.js";
import { className, glyph, shortName } from "./legend.js";
import { amount, belief, largest, weight } from "../paint/numbers.js";

/** @import {Child} from "./dom.js" */
/** @import {Message, Picture, Sum, Term} from "../state/types.js" */

const MOST_COLUMNS = 3;
/** A longer sum would push its own answer out of the panel, so it is folded to the shorter length. */
const [LONG, FOLDED] = [20, 10];

/**
 * A long sum's first terms, and the one that an open message leaves out. A short sum is given back as it is.
 * @param {Sum} sum
 * @param {number} recipient
 * @returns {Sum}
 */
export function folded(sum, recipient) {
  if (sum.terms.length <= LONG) return sum;
  const terms = sum.terms.filter((term, i) => i < FOLDED || term[3] === recipient);
  return { ...sum, terms, more: sum.more + sum.terms.length - terms.length };
}

/**
 * The class that a sum is shown for.
 * @param {Sum} sum
 * @param {number} column
 */
export function columnOf(sum, column) {
  return column < 0 ? largest(sum.result) : column;
}

/**
 * The classes that a table has room for: the chosen one and the strongest, in their usual order.
 * @param {Sum} sum
 * @param {Picture} picture
 */
function columnsOf({ result }, { column }) {
  const ranked = [...result.keys()].sort((a, b) => +(b === column) - +(a === column) || result[b] - result[a]);
  return ranked.slice(0, MOST_COLUMNS).sort((a, b) => a - b);
}

/** What links an element to the neighbour that its term comes from. @param {Term} term */
function linked([, , , row]) {
  return { "data-row": row ?? undefined };
}

/**
 * @param {Sum} sum
 * @param {Picture} picture
 * @param {number} column
 */
function answer(sum, { asked, subject, decimals }, column) {
  return h("b", { class: "answer" }, asked === subject ? "?" : belief(sum.result[column], decimals));
}

/**
 * @param {Sum} sum
 * @param {Picture} picture
 */
function average(sum, picture) {
  const column = columnOf(sum, picture.column);
  const weighted = sum.terms.some((term) => term[2] !== 1);
  const terms = sum.terms.flatMap((term, i) => {
    const text = (weighted ? `${weight(term[2])} × ` : "") + belief(term[1][column], picture.decimals);
    return [i ? " + " : "", h("span", { class: "term", "data-name": term[0], ...linked(term) }, text)];
  });
  const above = h("span", { class: "above" }, ...terms, sum.more > 0 && ` +\u00a0${sum.more}\u00a0more`);
  const spoken = (/** @type {string} */ text) => h("span", { class: "unseen" }, text);
  const fraction = h("span", { class: "fraction" }, spoken("("), above, spoken(") / "), weight(sum.totals[0]));
  const long = sum.terms.length > (weighted ? 2 : 5) || picture.decimals > 3;
  return [
    h("div", { class: "quiet" }, `P(${picture.scene.classes[column]}) =`),
    h("div", { class: `equation ${long ? "long" : ""}` }, fraction, h("span", {}, " = ", answer(sum, picture, column))),
  ];
}

/**
 * @param {Child | Child[]} head
 * @param {Child[]} cells
 * @param {import("./dom.js").Attributes} [attributes]
 */
function line(head, cells, attributes = {}) {
  const heading = h("th", { scope: "row" }, ...[head].flat());
  heading.title = heading.textContent ?? "";
  return h("tr", attributes, heading, ...cells.map((cell) => h("td", {}, cell)));
}

/**
 * @param {Child[][]} heads
 * @param {...Child} lines
 */
function table(heads, ...lines) {
  const head = h("tr", {}, h("td"), ...heads.map((cells) => h("th", { scope: "col" }, ...cells)));
  return h("table", { class: "working" }, h("thead", {}, head), h("tbody", {}, ...lines));
}

/**
 * @param {Picture} picture
 * @param {number} column
 */
function classHead({ scene, theme }, column) {
  return [glyph(theme, column), h("span", { class: "name", title: scene.classes[column] }, shortName(scene, column))];
}

/**
 * @param {Term} term
 * @param {string} sign
 */
function termHead([label, , , row, note], sign) {
  const name = row !== null && /^(\d+|.{1,3})$/.test(label) ? `node ${label}` : label;
  return [h("span", { class: "sign" }, sign), name, note && h("span", { class: "quiet" }, ` · ${note}`)];
}

/**
 * The product that makes a belief or, with the recipient's term left out, a message.
 * @param {Sum} sum
 * @param {Picture} picture
 * @param {Message} [message]
 */
function product(sum, picture, message) {
  const { decimals, scene, asked, subject } = picture;
  const columns = columnsOf(sum, picture);
  const cells = (/** @type {number[]} */ values) => columns.map((c) => amount(values[c], decimals));
  const secret = (/** @type {number[]} */ values) => (asked === subject ? columns.map(() => "?") : cells(values));
  const lines = sum.terms.map((term, i) => {
    const out = term[3] === message?.to;
    const head = out ? [...termHead(term, "").slice(0, 2), h("b", {}, " is left out")] : termHead(term, i ? "×" : "");
    return line(head, cells(term[1]), { class: out ? "left-out" : undefined, ...linked(term) });
  });
  if (sum.more) lines.push(line(`× ${sum.more} more`, []));
  const { damping, previous = [] } = message ?? sum;
  const damped = !!damping && line(`keep ${weight(damping)} of the last`, cells(previous));
  if (message) {
    lines.push(
      line("product, normalised", secret(message.product), { class: "total" }),
      ...columns.map((c, i) => {
        const head = `${secret(message.product)[i]} × ψ from ${className(scene, c)}`;
        return line([h("span", { class: "sign" }, i ? "+" : ""), head], cells(message.potential[c]));
      }),
    );
  } else {
    lines.push(line("product", secret(sum.totals), { class: "total" }));
  }
  const result = message
    ? line(`message to ${message.label}, normalised`, secret(message.result), { class: "result" })
    : line(
        "belief, normalised",
        columns.map((c) => answer(sum, picture, c)),
        { class: "result" },
      );
  return [
    table(
      columns.map((c) => classHead(picture, c)),
      ...lines,
      damped,
      result,
    ),
  ];
}

/**
 * A linear classifier's score, term by term.
 * @param {Sum} sum
 * @param {Picture} picture
 */
function score(sum, picture) {
  const { decimals, scene, asked, subject } = picture;
  const lone = sum.totals.length === 1;
  const columns = lone ? [0] : columnsOf(sum, picture);
  const cells = (/** @type {number[]} */ values) => columns.map((c) => amount(values[c], decimals));
  const lines = sum.terms.map((term, i) =>
    line(termHead(term, i ? "+" : ""), [`${belief(term[2], decimals)} ×`, ...cells(term[1])], {
      class: term[2] ? undefined : "quiet",
      ...linked(term),
    }),
  );
  const totals = asked === subject ? columns.map(() => "?") : cells(sum.totals);
  const heads = [["input"], ...(lone ? [["weight"]] : columns.map((c) => classHead(picture, c)))];
  const head = lone ? `score (above 0 means ${className(scene, 1)})` : "score";
  const more = sum.more > 0 && line(`+ ${sum.more} more`, []);
  return [table(heads, ...lines, more, line(head, ["", ...totals], { class: "total result" }))];
}

/**
 * Inputs whose arithmetic is not shown.
 * @param {Sum} sum
 * @param {Picture} picture
 */
function given(sum, { decimals }) {
  const inputs = sum.terms.map((term) => {
    const values = (term[1].length ? term[1] : [term[2]]).map((value) => belief(value, decimals));
    return h("span", { class: "input", ...linked(term) }, `${term[0]} = ${values.join(" ")}`);
  });
  return [inputs.length > 0 && h("div", { class: "inputs" }, ...inputs, sum.more > 0 && `and ${sum.more} more`)];
}

/**
 * @param {Sum} sum
 * @param {Picture} picture
 * @param {Message} [message]
 * @returns {Child[]}
 */
export function working(sum, picture, message) {
  const parts = { average, product, score, threshold: score, given }[sum.form](sum, picture, message);
  const cut =
    sum.totals.length > MOST_COLUMNS &&
    `The ${MOST_COLUMNS} strongest of ${sum.result.length} classes. Click another in the legend.`;
  return [...parts, cut && h("p", { class: "quiet" }, cut)];
}

/**
 * The belief as a bar, with the strongest classes named.
 * @param {Sum} sum
 * @param {Picture} picture
 */
export function beliefBar(sum, picture) {
  const { scene, decimals } = picture;
  const parts = sum.result.map((share, c) =>
    h("i", { style: `flex: ${share * 1000}; background: ${scene.colours[c]}` }),
  );
  const names = columnsOf(sum, picture).map((c) =>
    h("span", {}, ...classHead(picture, c), `: ${belief(sum.result[c], decimals)} `),
  );
  return h("div", { class: "belief" }, h("div", { class: "bar" }, ...parts), h("div", { class: "names" }, ...names));
}
