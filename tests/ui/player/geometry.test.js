import assert from "node:assert/strict";
import { test } from "node:test";

import { Camera } from "../../../ui/beliefscope_ui/player/paint/camera.js";
import { visiblePart } from "../../../ui/beliefscope_ui/player/paint/edges.js";
import { Room } from "../../../ui/beliefscope_ui/player/paint/room.js";

const pane = { width: 400, height: 300 };

test("a room gives the first free choice, and nothing that is taken or out of sight", () => {
  const room = new Room(pane);
  room.take([100, 100, 0, 0, 20]);
  const claim = (...across) => room.claim(across, (x) => [x, 100, 10, 5, 0]);
  assert.deepEqual([claim(5, 125, 135, 200), claim(135, 150), claim(395, 200)], [135, undefined, 200]);
});

test("a stretched camera fills its pane, and finds each node where it drew it", () => {
  const graph = { xy: Float32Array.of(0, 0, 100, 20, 50, 60), known: [0, 0, 0], radius: 8, pitch: 0 };
  const camera = Object.assign(new Camera(), pane);
  camera.fit(graph, () => [20, 20], true);
  assert.deepEqual(
    [0, 2].map((row) => camera.place(graph, row).map(Math.round)),
    [
      [20, 20],
      [200, 280],
    ],
  );
  const still = camera.world(50, 70);
  camera.zoom(3, 50, 70);
  assert.ok(Math.hypot(camera.world(50, 70).x - still.x, camera.world(50, 70).y - still.y) < 1e-9);
  assert.deepEqual(
    [0, 1, 2].map((row) => camera.pick(graph, ...camera.place(graph, row))),
    [0, 1, 2],
  );
  assert.deepEqual(camera.inSight(graph), []);
  camera.reveal(graph, 2);
  assert.deepEqual(camera.inSight(graph), [2]);
});

test("a line is cut to the pane", () => {
  assert.deepEqual(visiblePart([-100, 50, 900, 50], pane).map(Math.round), [0, 50, 400, 50].map(Math.round));
  assert.equal(visiblePart([-100, 50, 50, -100], pane), null);
});
