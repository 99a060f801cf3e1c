/** A whole picture, back to front. */

import { paintEdges, paintMessages, paintReading, paintValues } from "./paint-edges.js";
import { paintNodes } from "./paint-nodes.js";

/**
 * @param {import("./pens.js").Pen} pen
 * @param {import("./types.js").Picture} picture
 * @param {import("./camera.js").Camera} camera
 */
export function paint(pen, picture, camera) {
  paintEdges(pen, picture, camera);
  paintReading(pen, picture, camera);
  paintNodes(pen, picture, camera, [...picture.graph.known.keys()]);
  if (picture.moment.after.messages) paintMessages(pen, picture, camera);
  else paintValues(pen, picture, camera);
}
