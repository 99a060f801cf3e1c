import assert from "node:assert/strict";
import { test } from "node:test";

import { leaving, stopAt, stopBeside, viewed } from "../../../ui/beliefscope_ui/player/state/stops.js";

const stops = [{ step: 0 }, { step: 2, say: "a" }, { step: 2, view: { follow: "b", table: true } }, { step: 3 }, { step: 9 }];
const recording = { per: 5, steps: 9, graph: { ids: ["a", "b"] }, scene: { opening: { follow: "a" } } };

function walk(by, state) {
  const visited = [];
  for (let stop; (stop = stopBeside(stops, state, recording, by)) >= 0; state = { ...state, stop, step: stops[stop].step }) {
    visited.push(stop);
  }
  return visited;
}

test("a clicker meets every stop, though two share a step", () => {
  assert.deepEqual(walk(1, { step: 0, stop: -1 }), [1, 2, 3, 4]);
  assert.deepEqual(walk(-1, { step: 7, stop: 1 }), [3, 2, 1, 0]);
  assert.equal(stopAt(stops, { step: 7, stop: 1 }), -1);
});

test("by iteration it passes over only the silent stops inside one", () => {
  assert.deepEqual(walk(1, { step: 0, stop: -1, whole: true }), [1, 4]);
});

test("a stop's view lasts until the next stop, and no longer than its case", () => {
  assert.deepEqual(viewed(stops, 2, recording), { selected: 1, table: true });
  assert.deepEqual(viewed(stops, 3, recording), { selected: 0, table: false });
  assert.equal(leaving({ stops }, {}).table, false);
  assert.ok(!("table" in leaving({ stops }, { opening: { table: true } })));
  assert.ok(!("table" in leaving({}, {})));
});
