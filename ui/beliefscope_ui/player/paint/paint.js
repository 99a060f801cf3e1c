/** A whole picture, back to front. What matters most takes its room first, and what finds none is left out. */

import { paintEdges, paintReading } from "./edges.js";
import { paintCells, paintLabels } from "./labels.js";
import { PAINTED } from "./layers.js";
import { paintMessages } from "./messages.js";
import { paintNodes } from "./nodes.js";
import { Room } from "./room.js";
import { paintValues, paintWeights } from "./values.js";

/** @import {Camera} from "./camera.js" */
/** @import {Pen} from "./pens.js" */
/** @import {Picture} from "../state/types.js" */

/**
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 */
export function paint(pen, picture, camera) {
  const room = new Room(camera);
  picture.overlay?.under?.(pen, picture, camera);
  paintEdges(pen, picture, camera, room);
  paintReading(pen, picture, camera);
  paintLabelled(pen, picture, camera, camera.inSight(picture.graph), room);
}

/**
 * Some of the nodes, and all that is printed round them.
 * @param {Pen} pen
 * @param {Picture} picture
 * @param {Camera} camera
 * @param {number[]} rows
 */
export function paintLabelled(pen, picture, camera, rows, room = new Room(camera)) {
  const { scene, moment, current, subject, pointed } = picture;
  const special = [...new Set([subject, current, pointed])].filter((row) => row >= 0);
  const ordinary = rows.filter((row) => !special.includes(row));
  const labelled = ordinary.length <= PAINTED ? ordinary : [];
  const places = paintNodes(pen, picture, camera, ordinary, special, room);
  const detailed = scene.drawing === "detailed";
  picture.messages = [];
  if (moment.after.messages) paintMessages(pen, picture, camera, room, true);
  else if (detailed) paintValues(pen, picture, camera, room);
  paintCells(pen, picture, places, [...special, ...labelled], room);
  paintLabels(pen, picture, places, special, labelled, room);
  if (moment.after.messages) paintMessages(pen, picture, camera, room, false);
  if (detailed) paintWeights(pen, picture, camera, room);
  picture.overlay?.over?.(pen, picture, camera, room);
}
