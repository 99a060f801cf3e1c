/** A pane's canvas. A small graph is painted whole; a big one has cached edges, and nodes written as pixels. */

import { h, watcher } from "../panels/dom.js";
import { paintReading } from "./edges.js";
import { PAINTED } from "./layers.js";
import { paint, paintLabelled } from "./paint.js";
import { CanvasPen } from "./pens.js";
import { makeStamps, rasterEdges, rasterNodes } from "./raster.js";

/** @import {Camera} from "./camera.js" */
/** @import {Picture} from "../state/types.js" */

export class Drawing {
  canvas = h("canvas");
  context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
  viewChanged = watcher();

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
  }

  /**
   * @param {Picture} picture
   * @param {number} [ratio] The canvas's pixels to one of the page's.
   */
  draw(picture, ratio = Math.min(devicePixelRatio, picture.scene.drawing === "canvas" ? 2 : 3)) {
    const { camera, canvas, context } = this;
    const [width, height] = [Math.round(camera.width * ratio), Math.round(camera.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    const pen = new CanvasPen(context, picture.theme.font);
    if (picture.scene.drawing === "detailed") {
      pen.box([width / 2, height / 2, 2 * width, 2 * height, 0], { fill: picture.theme.paper });
      return paint(pen, picture, camera);
    }
    const { graph, theme, layers } = picture;
    if (this.viewChanged(graph, theme, layers.edges, camera.view, camera.radius(graph), ratio) || !this.view) {
      this.view = this.prepare(picture, ratio);
    }
    const { stamps, image, edges, visible } = this.view;
    const pixels = new Uint32Array(image.data.buffer);
    pixels.set(edges);
    if (stamps) rasterNodes(pixels, picture, stamps);
    context.putImageData(image, 0, 0);
    picture.overlay?.under?.(pen, picture, camera);
    paintReading(pen, picture, camera);
    paintLabelled(pen, picture, camera, [...new Set([...visible, ...picture.reads.keys()])]);
  }

  /**
   * All that depends on the view but not on the step.
   * @param {Picture} picture
   * @param {number} ratio
   */
  prepare(picture, ratio) {
    const { camera } = this;
    const { graph } = picture;
    const { width, height } = this.canvas;
    const xy = new Float32Array(graph.xy.length);
    for (let i = 0; i < xy.length; i += 2) {
      xy[i] = (graph.xy[i] - camera.x) * camera.across * ratio + width / 2;
      xy[i + 1] = (graph.xy[i + 1] - camera.y) * camera.down * ratio + height / 2;
    }
    const [sheet, visible] = [{ width, height, xy }, camera.inSight(graph)];
    const few = visible.length <= PAINTED;
    const stamps = few ? null : makeStamps(picture, camera.radius(graph) * ratio, sheet);
    const image = new ImageData(width, height);
    return { stamps, image, edges: rasterEdges(picture, sheet), visible: few ? visible : [] };
  }
}
