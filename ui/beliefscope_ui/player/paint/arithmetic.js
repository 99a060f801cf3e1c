/**
 * An explanation's arithmetic as it is printed, for the screen and for LaTeX alike. The engine computed each number.
 * A line says = where its printed terms give its printed result, and ≈ where their rounding shows.
 */

import { className } from "./names.js";
import { amount, belief, largest, read, weight } from "./numbers.js";

/** @import {Message, Picture, Sum, Term} from "../state/types.js" */

/**
 * @typedef {Pick<Picture, "column" | "decimals"> & {scene: {classes: string[]}, hidden: boolean}} View
 *   With `hidden`, the answer and all that would give it away are left out.
 * @typedef {{sign?: string, head: string, note?: string, cells: string[], row?: number | null, kind?: string}} Line
 * @typedef {{kind: "table", heads: (string | number)[], lines: Line[]}} Table A head that is a number is a class.
 * @typedef {{left: string, sign: string, answer: string}} Equation
 * @typedef {{name: string, text: string, row: number | null}} Addend
 * @typedef {Equation & {kind: "fraction", terms: Addend[], more: number, divisor: string}} Fraction
 * @typedef {Equation & {kind: "rule", tex: string}} Rule
 * @typedef {Table | Fraction | Rule | {kind: "maths", tex: string} | {kind: "note", text: string}} Block
 */

const MOST_COLUMNS = 3;
/** A longer sum would push its own answer out of the panel, so it is folded to the shorter length. */
const [LONG, FOLDED] = [20, 10];

const total = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
const normalised = (/** @type {number[]} */ values) => values.map((value) => value / total(values));

/**
 * A long sum's first terms, and the one that an open message leaves out. A short sum is given back as it is.
 * @param {Sum} sum
 * @param {number} recipient
 * @returns {Sum}
 */
export function folded(sum, recipient) {
  if (sum.terms.length <= LONG) return sum;
  const terms = sum.terms.filter((term, i) => i < FOLDED || term.row === recipient);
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
 * @param {Pick<View, "column" | "hidden">} view
 */
export function columnsOf({ result }, { column, hidden }) {
  const before = (/** @type {number} */ a, /** @type {number} */ b) => (hidden ? a - b : result[b] - result[a]);
  const ranked = [...result.keys()].sort((a, b) => +(b === column) - +(a === column) || before(a, b));
  return ranked.slice(0, MOST_COLUMNS).sort((a, b) => a - b);
}

/** Prints a sum's numbers, and knows what a reader gets by working from them. */
class Printer {
  /**
   * @param {Sum} sum
   * @param {View} view
   */
  constructor(sum, view) {
    this.view = view;
    this.sum = sum;
    this.column = columnOf(sum, view.column);
    this.columns = columnsOf(sum, view);
  }

  amount = (/** @type {number} */ value) => amount(value, this.view.decimals);
  belief = (/** @type {number} */ value) => belief(value, this.view.decimals);
  /** The number that a reader sees. */
  seen = (/** @type {number} */ value) => read(this.amount(value));
  secret = (/** @type {string} */ text) => (this.view.hidden ? "?" : text);
  cells = (/** @type {number[]} */ values) => this.columns.map((c) => this.amount(values[c]));

  /**
   * @param {number} worked From the printed terms.
   * @param {number} value The engine's.
   * @param {(value: number) => string} print
   */
  agrees(worked, value, print) {
    return this.view.hidden || (Number.isFinite(worked) && read(print(worked)) === read(print(value)));
  }

  /**
   * A line of a table that follows from those above it.
   * @param {Omit<Line, "cells">} line
   * @param {number[]} values
   * @param {number[]} worked
   * @returns {Line}
   */
  outcome(line, values, worked, print = this.amount) {
    const sign = this.columns.every((c) => this.agrees(worked[c], values[c], print)) ? "=" : "≈";
    return { sign, ...line, cells: this.columns.map((c) => this.secret(print(values[c]))) };
  }

  /**
   * The belief in the class shown, as the two ends of an equation.
   * @param {number} worked
   * @returns {Equation}
   */
  equation(worked) {
    const value = this.sum.result[this.column];
    const sign = this.agrees(worked, value, this.belief) ? "=" : "≈";
    return { left: `P(${this.view.scene.classes[this.column]})`, sign, answer: this.secret(this.belief(value)) };
  }
}

/**
 * @param {Term} term
 * @param {string} sign
 */
function termLine({ label, row, note }, sign) {
  return { sign, head: row !== null && /^(\d+|.{1,3})$/.test(label) ? `node ${label}` : label, note, row };
}

/**
 * @param {Sum} sum
 * @param {string} sign
 * @returns {Line[]}
 */
function rest({ more }, sign) {
  return more ? [{ sign, head: `${more} more`, cells: [] }] : [];
}

/**
 * @param {Sum} sum
 * @param {Printer} print
 * @returns {Block[]}
 */
function average(sum, print) {
  const weighted = sum.terms.some((term) => term.weight !== 1);
  const value = (/** @type {Term} */ term) => print.belief(term.values[print.column]);
  const terms = sum.terms.map((term) => {
    return { name: term.label, text: (weighted ? `${weight(term.weight)} × ` : "") + value(term), row: term.row };
  });
  const worked = total(sum.terms.map((term) => term.weight * read(value(term)))) / sum.totals[0];
  const equation = print.equation(sum.more ? sum.result[print.column] : worked);
  return [{ kind: "fraction", terms, more: sum.more, divisor: weight(sum.totals[0]), ...equation }];
}

/**
 * The product that makes a belief or, with the recipient's term left out, a message.
 * @param {Sum} sum
 * @param {Printer} print
 * @param {Message} [message]
 * @returns {Block[]}
 */
function product(sum, print, message) {
  const used = sum.terms.filter((term) => term.row !== message?.to);
  const times = (/** @type {(value: number) => number} */ as) =>
    sum.result.map((_, c) => used.reduce((all, term) => all * as(term.values[c]), 1));
  /** @type {Line[]} */
  const lines = sum.terms.map((term) => ({
    ...termLine(term, term === used[0] ? "" : "×"),
    ...(!used.includes(term) && { sign: "", note: "is left out", kind: "left-out" }),
    cells: print.cells(term.values),
  }));
  lines.push(...rest(sum, "×"));

  let raw = sum.totals.map(print.seen);
  if (message) {
    const worked = sum.more ? message.product : normalised(times(print.seen));
    lines.push(print.outcome({ head: "product, normalised", kind: "total" }, message.product, worked));
    for (const c of print.columns) {
      const head = `${print.secret(print.amount(message.product[c]))} × ψ from ${className(print.view.scene, c)}`;
      lines.push({
        sign: c === print.columns[0] ? "" : message.largest ? "or" : "+",
        head,
        cells: print.cells(message.potential[c]),
      });
    }
    const { potential } = message;
    const join = message.largest ? (/** @type {number[]} */ values) => Math.max(...values) : total;
    raw = raw.map((_, to) => join(message.product.map((p, from) => print.seen(p) * print.seen(potential[from][to]))));
  } else {
    // A product too small to hold comes scaled up.
    const scaled = !sum.more && Math.abs(total(times(Number)) / total(sum.totals) - 1) > 1e-6;
    const line = { head: "product", kind: "total", ...(scaled && { sign: "∝" }) };
    lines.push(print.outcome(line, sum.totals, sum.more ? sum.totals : times(print.seen)));
  }

  const { result, damping = 0, previous = [] } = message ?? sum;
  const [name, write] = message ? [`message to ${message.label}`, print.amount] : ["belief", print.belief];
  if (sum.form === "draw") {
    lines.push(print.outcome({ head: "chances", kind: "result" }, normalised(sum.totals), normalised(raw), write));
  } else if (damping) {
    const fresh = result.map((value, c) => (value - damping * previous[c]) / (1 - damping));
    const worked = fresh.map((value, c) => (1 - damping) * print.seen(value) + damping * print.seen(previous[c]));
    const note = `${weight(1 - damping)} × new + ${weight(damping)} × last`;
    lines.push(
      print.outcome({ head: "new, normalised" }, fresh, normalised(raw)),
      { head: "last", cells: print.cells(previous) },
      print.outcome({ head: name, note, kind: "result" }, result, worked, write),
    );
  } else {
    lines.push(
      print.outcome(
        { head: `${name}, normalised`, note: message?.largest ? "from the largest" : "", kind: "result" },
        result,
        normalised(raw),
        write,
      ),
    );
  }
  return [{ kind: "table", heads: print.columns, lines }];
}

/**
 * A line for each term, which multiplies its values by its weight, and the totals that a reader gets from them.
 * @param {Sum} sum
 * @param {Printer} print
 * @param {(weight: number) => string} write
 */
function weighted(sum, print, write) {
  /** @type {Line[]} */
  const lines = sum.terms.map((term, i) => ({
    ...termLine(term, i ? "+" : ""),
    cells: [`${write(term.weight)} ×`, ...print.cells(term.values)],
    kind: term.weight ? undefined : "quiet",
  }));
  const worked = sum.totals.map((value, c) =>
    sum.more ? value : total(sum.terms.map((term) => read(write(term.weight)) * print.seen(term.values[c]))),
  );
  return { lines: [...lines, ...rest(sum, "+")], worked };
}

/**
 * A linear classifier's score, term by term, and then the rule that makes a belief of it.
 * @param {Sum} sum
 * @param {Printer} print
 * @returns {Block[]}
 */
function score(sum, print) {
  const lone = sum.totals.length === 1;
  const last = lone ? logistic(sum, print) : softmax(sum, print);
  if (lone) print.columns = [0];
  const { lines, worked } = weighted(sum, print, print.belief);
  const hard = sum.form === "threshold";
  const note = !hard ? "" : lone ? `above 0 means ${className(print.view.scene, 1)}` : "the highest wins";
  const scores = print.outcome({ head: "score", note, kind: hard ? "total result" : "total" }, sum.totals, worked);
  lines.push({ ...scores, cells: ["", ...scores.cells] });
  return [{ kind: "table", heads: ["input", ...(lone ? ["weight"] : print.columns)], lines }, ...(hard ? [] : last)];
}

/**
 * @param {number} value
 * @param {Printer} print
 */
function power(value, print) {
  return `e^{${print
    .amount(value)
    .replaceAll("−", "-")
    .replace(/e\+?(.*)/, "\\times10^{$1}")}}`;
}

/**
 * @param {Sum} sum
 * @param {Printer} print
 * @returns {Block[]}
 */
function logistic({ totals: [value] }, print) {
  const turn = print.column ? -1 : 1;
  const rule = `\\frac{1}{1+e^{${print.column ? "-" : ""}\\text{score}}}`;
  const tex = print.view.hidden ? rule : `${rule}=\\frac{1}{1+${power(turn * value, print)}}`;
  return [{ kind: "rule", tex, ...print.equation(1 / (1 + Math.exp(turn * print.seen(value)))) }];
}

/**
 * @param {Sum} sum
 * @param {Printer} print
 * @returns {Block[]}
 */
function softmax({ totals }, print) {
  if (print.view.hidden) {
    return [{ kind: "rule", tex: "\\frac{e^{\\text{its score}}}{\\sum e^{\\text{score}}}", ...print.equation(0) }];
  }
  const [own, others] = [totals[print.column], totals.filter((_, c) => !print.columns.includes(c))];
  const top = Math.max(...others);
  const together = top + Math.log(total(others.map((value) => Math.exp(value - top))));
  const below = [...print.columns.map((c) => totals[c]), ...(others.length ? [together] : [])];
  const worked = 1 / total(below.map((value) => Math.exp(print.seen(value) - print.seen(own))));
  const tex = `\\frac{${power(own, print)}}{${below.map((value) => power(value, print)).join("+")}}`;
  /** @type {Block[]} */
  const remark = others.length ? [{ kind: "note", text: "The last power stands for all the other classes." }] : [];
  return [{ kind: "rule", tex, ...print.equation(worked) }, ...remark];
}

/**
 * Inputs to something that is not a sum. Those that a tree tests are followed by the test's outcome.
 * @param {Sum} sum
 * @param {Printer} print
 * @returns {Block[]}
 */
function given(sum, print) {
  const lines = sum.terms.map((term) => {
    const values = (term.values.length ? term.values : [term.weight]).map(print.belief).join(" ");
    const tested = /^[<≤=≥>]/.test(term.note);
    return { ...termLine(term, ""), ...(tested && { note: "" }), cells: [tested ? `${values} ${term.note}` : values] };
  });
  return lines.length ? [{ kind: "table", heads: [], lines: [...lines, ...rest(sum, "")] }] : [];
}

/**
 * Weighted vectors, added up. The sentence and the working say how the belief follows.
 * @param {Sum} sum
 * @param {Printer} print
 * @returns {Block[]}
 */
function added(sum, print) {
  const { columns: names = [] } = sum;
  if (names.length) print.columns = [...names.keys()].slice(0, MOST_COLUMNS);
  const { lines, worked } = weighted(sum, print, print.amount);
  const totals = print.outcome({ head: "sum", kind: "total result" }, sum.totals, worked);
  const heads = ["weight", ...print.columns.map((c) => names[c] ?? c)];
  return [{ kind: "table", heads, lines: [...lines, { ...totals, cells: ["", ...totals.cells] }] }];
}

const FORMS = { average, sum: added, product, draw: product, score, threshold: score, given };

/**
 * @param {Sum} sum
 * @param {View} view
 * @param {Message} [message] To be shown in place of the belief.
 * @returns {Block[]}
 */
export function arithmetic(sum, view, message) {
  const blocks = FORMS[sum.form](sum, new Printer(sum, view), message);
  for (const tex of view.hidden || message ? [] : (sum.working ?? [])) blocks.push({ kind: "maths", tex });
  if (sum.columns?.length) {
    const text = `The first ${MOST_COLUMNS} of ${sum.columns.length} columns.`;
    if (sum.columns.length > MOST_COLUMNS) blocks.push({ kind: "note", text });
  } else if (sum.totals.length > MOST_COLUMNS) {
    const which = view.hidden ? MOST_COLUMNS : `The ${MOST_COLUMNS} strongest`;
    blocks.push({ kind: "note", text: `${which} of ${sum.result.length} classes. Click another in the legend.` });
  }
  return blocks;
}
