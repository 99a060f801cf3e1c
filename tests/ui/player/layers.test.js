import assert from "node:assert/strict";
import { test } from "node:test";

import { layersOf } from "../../../ui/beliefscope_ui/player/paint/layers.js";

function on(size, { seen = size, graph, layers, switches = {}, secret = false, messages } = {}) {
  const nodes = { known: new Uint8Array(size), truth: new Int16Array(size), directed: true, exact: [], pitch: 0 };
  const scene = { drawing: size > 400 ? "canvas" : "detailed", layers };
  const picture = { scene, graph: { ...nodes, ...graph }, moment: { after: { messages } }, switches, secret, asked: -2 };
  return Object.entries(layersOf(picture, seen))
    .flatMap(([name, shown]) => (shown ? [name] : []))
    .join(" ");
}

test("the bigger the graph, the less is printed on it", () => {
  assert.equal(on(9), "names numbers truth exact arrows edges");
  assert.equal(on(34, { messages: [] }), "names numbers truth edges");
  assert.equal(on(77, { graph: { worded: true } }), "names truth edges");
  assert.equal(on(120), "truth edges");
  assert.equal(on(400, { graph: { pitch: 40 } }), "");
  assert.equal(on(3000), "edges");
});

test("zooming in shows more", () => {
  assert.equal(on(3000, { seen: 30, graph: { exact: undefined } }), "names truth edges");
});

test("the visitor overrules the lesson, and the lesson the default", () => {
  assert.equal(on(120, { layers: { names: true, truth: false } }), "names edges");
  assert.equal(on(120, { layers: { names: true }, switches: { names: false, numbers: true } }), "numbers truth edges");
});

test("no switch shows how the run ends while that is secret", () => {
  assert.equal(on(9, { secret: true, switches: { truth: true, exact: true } }), "names numbers arrows edges");
});
