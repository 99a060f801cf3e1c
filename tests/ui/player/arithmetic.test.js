import assert from "node:assert/strict";
import { test } from "node:test";

import { arithmetic, folded } from "../../../ui/beliefscope_ui/player/paint/arithmetic.js";

const term = (label, values, weight = 1, row = null, note = "") => ({ label, values, weight, row, note });
const view = (changes) => ({ scene: { classes: ["a", "b"] }, column: 0, decimals: 2, hidden: false, ...changes });
const lines = ({ lines }) => lines.map(({ sign, head, cells }) => [sign, head, ...cells].filter(Boolean).join(" "));

function average(...values) {
  const mean = values.reduce((a, b) => a + b) / values.length;
  const terms = values.map((value, row) => term(`${row}`, [value, 1 - value], 1, row));
  return { form: "average", terms, more: 0, totals: [values.length], result: [mean, 1 - mean] };
}

test("an average is = only where its printed terms give its printed result", () => {
  const [exact] = arithmetic(average(0, 1 / 6, 0.5, 1), view());
  assert.deepEqual(
    [exact.terms.map(({ text }) => text).join(), exact.sign, exact.answer],
    ["0,0.17,0.50,1", "=", "0.42"],
  );
  // The lecture's node 5 in iteration 2: (0.47 + 1 + 1 + 0.91) / 4 is 0.845, which a reader rounds up.
  const fifth = average(0.467, 1, 1, 0.9097);
  assert.deepEqual(
    [2, 4].map((decimals) => arithmetic(fifth, view({ decimals }))[0].sign),
    ["≈", "="],
  );
});

test("a product's lines each follow from those above", () => {
  const terms = [term("prior", [0.5, 0.5]), term("1", [0.2, 0.8], 1, 0), term("2", [0.634, 0.366], 1, 1)];
  const sum = { form: "product", terms, more: 0, totals: [0.0634, 0.1464], result: [0.0634 / 0.2098, 0.1464 / 0.2098] };
  assert.deepEqual(lines(arithmetic(sum, view())[0]).slice(2), [
    "× node 2 0.63 0.37",
    "= product 0.063 0.15",
    "= belief, normalised 0.30 0.70",
  ]);
  assert.equal(arithmetic({ ...sum, totals: [0.634, 1.464] }, view())[0].lines[3].sign, "∝");

  const potential = [
    [0.8, 0.2],
    [0.2, 0.8],
  ];
  const message = {
    to: 1,
    label: "2",
    product: [0.2, 0.8],
    potential,
    result: [0.41, 0.59],
    damping: 0.5,
    previous: [0.5, 0.5],
  };
  assert.deepEqual(lines(arithmetic(sum, view(), message)[0]).slice(3), [
    "= product, normalised 0.20 0.80",
    "0.20 × ψ from a 0.80 0.20",
    "+ 0.80 × ψ from b 0.20 0.80",
    "= new, normalised 0.32 0.68",
    "last 0.50 0.50",
    "= message to 2 0.41 0.59",
  ]);
});

test("a score becomes a belief by the logistic rule, for either class", () => {
  const p = 1 / (1 + Math.exp(-0.74));
  const sum = { form: "score", terms: [term("bias", [0.74])], more: 0, totals: [0.74], result: [1 - p, p] };
  const [first, second] = [0, 1].map((column) => arithmetic(sum, view({ column }))[1]);
  assert.deepEqual([second.left, second.sign, second.answer], ["P(b)", "=", "0.68"]);
  assert.match(second.tex, /=\\frac\{1\}\{1\+e\^\{-0\.74\}\}$/);
  assert.deepEqual([first.sign, first.answer, first.tex.endsWith("e^{0.74}}")], ["=", "0.32", true]);
});

test("among many classes, the softmax can be worked from its printed powers", () => {
  const totals = [-801, -799.5, -803, -800, -802];
  const powers = totals.map((value) => Math.exp(value + 800));
  const result = powers.map((value) => value / powers.reduce((a, b) => a + b));
  const sum = { form: "score", terms: [term("bias", totals)], more: 0, totals, result };
  const rule = arithmetic(sum, view({ scene: { classes: [..."abcde"] }, column: -1 }))[1];
  const [above, ...below] = [...rule.tex.matchAll(/e\^\{(.*?)\}/g)].map(([, power]) => Math.exp(+power + 800));
  assert.ok(Math.abs(above / below.reduce((a, b) => a + b) - result[1]) < 0.002);
  assert.deepEqual([rule.left, rule.sign, rule.answer], ["P(b)", "≈", "0.51"]);
});

test("a withheld answer shows in no cell, sign or choice of columns", () => {
  const asked = view({ scene: { classes: [..."abcde"] }, hidden: true });
  for (const form of ["average", "product", "score", "threshold", "given"]) {
    const [one, other] = [
      [0.6, 0.1, 0.1, 0.1, 0.1],
      [0.05, 0.05, 0.1, 0.3, 0.5],
    ].map((result) => {
      const totals = form === "average" ? [1] : result;
      const terms = [term("1", [0.2, 0.2, 0.2, 0.2, 0.2], 1, 0)];
      return arithmetic({ form, terms, more: 0, totals, result, working: [`${result}`] }, asked);
    });
    assert.deepEqual(one, other);
  }
});

test("a sum of weighted vectors is headed by what its columns are", () => {
  const terms = [term("1", [1, 0], 0.25, 0), term("2", [0.5, 2], 0.5, 1)];
  const sum = { form: "sum", terms, more: 0, totals: [0.5, 1], result: [1, 0], columns: ["oven", "hotel"] };
  const [table] = arithmetic(sum, view());
  assert.deepEqual([table.heads, lines(table).at(-1)], [["weight", "oven", "hotel"], "= sum 0.50 1"]);
});

test("a tree's tests are printed as comparisons", () => {
  const sum = { form: "given", terms: [term("oven", [], 0, null, "≤ 0.5")], more: 0, totals: [], result: [1, 0] };
  assert.deepEqual(lines(arithmetic(sum, view())[0]), ["oven 0 ≤ 0.5"]);
});

test("a folded sum keeps the term that a message leaves out, and counts the rest", () => {
  const { terms, more } = folded(average(...Array(30).fill(1)), 25);
  assert.deepEqual([terms.length, terms.at(-1).row, more], [11, 25, 19]);
});

test("a draw's product gives the chances, and not the tally's shares", () => {
  const terms = [term("prior", [0.5, 0.5]), term("1", [0.2, 0.8], 1, 0)];
  const sum = { form: "draw", terms, more: 0, totals: [0.1, 0.4], result: [1, 0] };
  assert.equal(lines(arithmetic(sum, view())[0]).at(-1), "= chances 0.20 0.80");
});
