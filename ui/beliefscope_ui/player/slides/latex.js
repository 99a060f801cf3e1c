/** A sum as LaTeX, to paste into a slide. */

import { className } from "../paint/names.js";
import { escaped, fitted, noted } from "./tex.js";

/** @import {Block, Equation, Table} from "../paint/arithmetic.js" */

/** Printed numbers and signs, for maths mode. @param {string} text */
function figures(text) {
  const signs = {
    "−": "-",
    "×": "\\times ",
    "≈": "\\approx ",
    "∝": "\\propto ",
    "≤": "\\leq ",
    "≥": "\\geq ",
    " ": "\\;",
  };
  const spaced = text.replaceAll(/ ?([×≤≥<>]) ?/g, "$1").replaceAll(/e\+?(−?\d+)/g, "×10^{$1}");
  return spaced.replaceAll(/[−×≈∝≤≥ ]/g, (sign) => signs[/** @type {keyof typeof signs} */ (sign)]).trim();
}

/**
 * @param {Equation} equation
 * @param {string} middle
 */
function equation({ left, sign, answer }, middle) {
  return `$\\displaystyle P(\\mbox{${escaped(left.slice(2, -1))}}) = ${middle} ${figures(sign)} \\mathbf{${figures(answer)}}$`;
}

/**
 * @param {Table} table
 * @param {{classes: string[]}} scene
 */
function tabular({ heads, lines }, scene) {
  const width = Math.max(...lines.map(({ cells }) => cells.length));
  const top = heads.map((head) => escaped(typeof head === "string" ? head : className(scene, head)));
  const rows = lines.map(({ sign = "", head, note, cells, kind }) => {
    const bold = kind?.includes("result");
    const numbers = cells.map((cell) => (kind === "left-out" ? `(${figures(cell)})` : figures(cell)));
    const words = `${bold ? `\\textbf{${escaped(head)}}` : escaped(head)}${note ? ` {\\footnotesize ${escaped(note)}}` : ""}`;
    const row = [
      /^\w*$/.test(sign) ? sign : `$${figures(sign)}$`,
      words,
      ...numbers.map((cell) => cell && (bold ? `$\\mathbf{${cell}}$` : `$${cell}$`)),
    ];
    return `${kind?.includes("total") ? "\\hline\n" : ""}${row.join(" & ")} \\\\`;
  });
  const head = top.length ? [` & & ${top.join(" & ")} \\\\`] : [];
  return [`\\begin{tabular}{r@{\\,}l${"r".repeat(width)}}`, ...head, ...rows, "\\end{tabular}"].join("\n");
}

/**
 * @param {Block} block
 * @param {{classes: string[]}} scene
 */
function written(block, scene) {
  if (block.kind === "table") return tabular(block, scene);
  if (block.kind === "rule") return equation(block, block.tex);
  if (block.kind === "maths") return `$\\displaystyle ${block.tex}$`;
  if (block.kind === "note") return `{\\footnotesize ${escaped(block.text.replace(/ Click .*/, ""))}}`;
  const terms = [
    ...block.terms.map(({ text }) => figures(text)),
    ...(block.more ? [`\\mbox{${block.more} more}`] : []),
  ];
  return equation(block, `\\frac{${terms.join(" + ")}}{${figures(block.divisor)}}`);
}

/**
 * @param {Block[]} blocks
 * @param {{classes: string[]}} scene
 */
export function sumAsLatex(blocks, scene) {
  const parts = blocks.map((block) => written(block, scene));
  return noted(
    fitted(
      parts.length > 1
        ? `\\begin{tabular}{@{}c@{}}\n${parts.join(" \\\\ \\noalign{\\medskip}\n")}\n\\end{tabular}`
        : parts[0],
    ),
  );
}
