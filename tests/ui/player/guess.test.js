import assert from "node:assert/strict";
import { test } from "node:test";

import { marked, parseShare } from "../../../ui/beliefscope_ui/player/paint/guess.js";

test("a share is read as people type it", () => {
  for (const typed of ["0.25", ".25", "0,25", " 25 % ", "1/4", "0.5 / 2"]) assert.equal(parseShare(typed), 0.25);
  for (const typed of ["", "red", "1.2.3", "-1"]) assert.ok(Number.isNaN(parseShare(typed)));
});

test("a number is right if it is as near as work at two decimals", () => {
  const mark = (typed) => marked(typed, [0.8442, 0.1558], ["green", "red"], 0);
  assert.deepEqual(
    ["0.84", "0.85", "0.86", "84"].map((typed) => mark(typed).right),
    [true, true, false, false],
  );
  assert.equal(mark("0.5").words, "You said 0.5, which is 0.34 too low.");
});

test("a class's name is a guess at the leader, and a tie has none", () => {
  assert.ok(marked("Green", [0.6, 0.4], ["green", "red"], 1).right);
  assert.equal(marked("red", [0.5, 0.5], ["green", "red"], 0).words, "You said red, but it is a tie.");
  assert.ok(marked("0", [1, 0], ["0", "1"], -1).right);
  assert.ok(!marked("1", [0.3, 0.7], ["0", "1"], 1).right);
});
