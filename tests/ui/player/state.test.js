/** The player's logic, without a browser. */

import assert from "node:assert/strict";
import { test } from "node:test";

import { Chunks } from "../../../ui/beliefscope_ui/player/state/chunks.js";
import { carried, jumped, moved, opened } from "../../../ui/beliefscope_ui/player/state/moves.js";
import { Outbox } from "../../../ui/beliefscope_ui/player/state/outbox.js";
import { Recording } from "../../../ui/beliefscope_ui/player/state/recording.js";
import { matches } from "../../../ui/beliefscope_ui/player/state/search.js";
import { START, Store } from "../../../ui/beliefscope_ui/player/state/store.js";

/** Three iterations of four steps. */
function recording(ids = ["a", "b", "c"], fields = {}) {
  const scene = { token: `${ids}`, perIteration: 4, runs: [{ steps: 12 }], classes: ["x", "y"], step: 0, ...fields };
  return new Recording({ drawing: "detailed", ...scene }, { get: () => ({ ids }) });
}

const pause = () => new Promise((resolve) => setImmediate(resolve));

test("only the store changes the state, and it tells its listeners", () => {
  const store = new Store({ summary: true });
  const heard = [];
  const stop = store.subscribe((state, before) => heard.push([before.step, state.step, state.summary]));
  assert.throws(() => (store.state.step = 1), TypeError);
  store.set({ step: 2 });
  stop();
  store.set({ step: 3 });
  assert.deepEqual(heard, [[0, 2, false]]);
});

test("Next and Back move by a node or to an iteration's boundary, and stop at the ends", () => {
  const to = (step, by, whole) => moved({ ...START, step }, recording(), by, whole, false).step;
  assert.deepEqual([to(5, 1, false), to(5, -1, false), to(5, 1, true), to(5, -1, true)], [6, 4, 8, 4]);
  assert.deepEqual([to(8, -1, true), to(12, 1, false), to(0, -1, true)], [4, 12, 0]);
  assert.equal(jumped(recording(), Infinity, true).step, 12);
});

test("Ask first takes two presses for each step, and playing stops only after the last answer", () => {
  const store = new Store({ askFirst: true, step: 10 });
  const seen = [1, 2, 3, 4, 5].map(() => {
    store.set(moved(store.state, recording(), 1, false, true));
    return `${store.state.step}${store.state.asking ? "?" : ""}`;
  });
  assert.deepEqual(seen, ["11?", "11", "12?", "12", "12"]);
  assert.equal(store.state.playing, false);
});

test("the selection follows its node through an edit, and ends with it", () => {
  const state = { ...START, selected: 2 };
  assert.equal(carried(state, recording(), recording(["b", "c"]), false).selected, 1);
  assert.equal(carried(state, recording(), recording(["a", "b"]), false).selected, -1);
  assert.equal(opened(recording(undefined, { follow: "b" })).selected, 1);
});

test("a reply does not take back a step made meanwhile, unless it is to Undo", () => {
  const step = (fields, stepped) => carried({ ...START, step: 7 }, recording(), recording(["a"], fields), stepped).step;
  assert.deepEqual(
    [step({ step: 5 }, false), step({ step: 5 }, true), step({ step: 5, sought: true }, true)],
    [5, 7, 5],
  );
});

test("messages go in order, and only a drag's are dropped", async () => {
  const sent = [];
  const outbox = new Outbox(async ({ value }) => void (await pause(), sent.push(value)));
  const gestures = ["drag", "drag", "drag", undefined, undefined, "drag"];
  await Promise.all(gestures.map((gesture, value) => outbox.post({ do: "set", gesture, value })));
  assert.deepEqual(sent, [0, 2, 3, 4, 5]);
  assert.equal(outbox.busy, false);
});

test("a chunk is asked for once, and a failure is reported and tried again", async () => {
  const [asked, heard] = [[], []];
  const load = async (name) => (asked.push(name) === 1 ? Promise.reject(new Error("away")) : null);
  const chunks = new Chunks({}, load, (error) => heard.push(error?.message));
  assert.deepEqual([chunks.get("x"), chunks.get("x")], [undefined, undefined]);
  await pause();
  chunks.get("x");
  await pause();
  assert.deepEqual([chunks.get("x"), asked, heard], [null, ["x", "x"], ["away", undefined]]);
});

test("Find puts the exact match first, whatever the case or accents", () => {
  const names = ["Joanna", "Mary Ann", "Annabel", "Ann", "Zoë", "ZOE", "Bo"];
  const found = (text) => matches({ ids: names.map((_, row) => `n${row}`), names }, text).map((row) => names[row]);
  assert.deepEqual(found("ann"), ["Ann", "Annabel", "Mary Ann", "Joanna"]);
  assert.deepEqual(found(" ZOE"), ["ZOE", "Zoë"]);
  assert.deepEqual([found("N6"), found(""), found("q")], [["Bo"], [], []]);
});

test("a node that a stop followed is let go at the next case, and the visitor's own is kept", () => {
  const next = recording(undefined, { case: 1 });
  const selected = (stops) => carried({ ...START, selected: 1 }, recording(undefined, { stops }), next, false).selected;
  assert.equal(selected([{ step: 1, view: { follow: "b" } }]), -1);
  assert.equal(selected([{ step: 1 }]), 1);
});
