/** A whole picture, back to front. */

import { paintEdges, paintReading } from "./edges.js";
import { paintNodes } from "./nodes.js";
import { paintMessages, paintValues, paintWeights } from "./values.js";

/**
 * @param {import("./pens.js").Pen} pen
 * @param {import("../state/types.js").Picture} picture
 * @param {import("./camera.js").Camera} camera
 */
export function paint(pen, picture, camera) {
  paintEdges(pen, picture, camera);
  paintReading(pen, picture, camera);
  picture.messages = [];
  const own = (/** @type {import("./room.js").Room} */ room) => paintMessages(pen, picture, camera, room, true);
  const room = paintNodes(pen, picture, camera, [...picture.graph.known.keys()], own);
  if (picture.moment.after.messages) paintMessages(pen, picture, camera, room, false);
  else paintValues(pen, picture, camera, room);
  paintWeights(pen, picture, camera, room);
}
