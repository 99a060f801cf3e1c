/** The drawing for big graphs: cached edges, nodes as pixels, and the highlights painted on top. */

import { h, watcher } from "../panels/dom.js";
import { paintReading } from "./edges.js";
import { paintNodes } from "./nodes.js";
import { CanvasPen } from "./pens.js";
import { makeStamps, rasterEdges, rasterNodes } from "./raster.js";

/** @import {Camera} from "./camera.js" */
/** @import {Gestures, Picture} from "../state/types.js" */

/** Zoomed in to this many nodes, they are painted in full, with names and marks. */
const FEW = 500;

export class CanvasDrawing {
  canvas = h("canvas");
  viewChanged = watcher();
  /** @type {Map<number, [number, number]>} */
  pointers = new Map();
  travelled = 0;

  /**
   * @param {HTMLElement} element
   * @param {Camera} camera
   * @param {Gestures} gestures
   */
  constructor(element, camera, gestures) {
    this.camera = camera;
    this.gestures = gestures;
    const { canvas, pointers } = this;
    element.append(canvas);
    canvas.onwheel = (event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-Math.sign(event.deltaY) * 0.2), event.offsetX, event.offsetY);
      gestures.steered();
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
      this.travelled = 0;
    };
    canvas.onpointermove = (event) => this.move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
    canvas.onclick = (event) => this.travelled < 5 && gestures.click(event.offsetX, event.offsetY, event.detail > 1);
  }

  /** One pointer pans, and two pinch. @param {PointerEvent} event */
  move({ pointerId, offsetX: x, offsetY: y }) {
    const last = this.pointers.get(pointerId);
    if (!last) return this.gestures.hover(x, y);
    const other = [...this.pointers.values()].find((point) => point !== last);
    this.pointers.set(pointerId, [x, y]);
    this.travelled += Math.hypot(x - last[0], y - last[1]);
    if (other) {
      const apart = Math.hypot(last[0] - other[0], last[1] - other[1]) || 1;
      this.camera.zoom(Math.hypot(x - other[0], y - other[1]) / apart, ...other);
    } else {
      this.camera.pan(x - last[0], y - last[1]);
    }
    this.gestures.steered();
  }

  /** All that depends on the view but not on the step. @param {Picture} picture */
  prepare(picture) {
    const { camera, canvas } = this;
    const { graph } = picture;
    const ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [Math.round(camera.width * ratio), Math.round(camera.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const xy = new Float32Array(graph.xy.length);
    const visible = [];
    for (let i = 0; i < xy.length; i += 2) {
      const x = (xy[i] = (graph.xy[i] - camera.x) * camera.scale * ratio + width / 2);
      const y = (xy[i + 1] = (graph.xy[i + 1] - camera.y) * camera.scale * ratio + height / 2);
      if (visible.length <= FEW && x > 0 && y > 0 && x < width && y < height) visible.push(i / 2);
    }
    const sheet = { width, height, xy };
    const few = visible.length <= FEW;
    const stamps = few ? null : makeStamps(picture, camera.radius(graph) * ratio, sheet);
    const image = new ImageData(width, height);
    return { ratio, stamps, image, edges: rasterEdges(picture, sheet), visible: few ? visible : [] };
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { camera } = this;
    const { x, y, scale, width, height } = camera;
    if (this.viewChanged(picture.graph, picture.theme, x, y, scale, width, height) || !this.view) {
      this.view = this.prepare(picture);
    }
    const { ratio, stamps, image, edges, visible } = this.view;
    const pixels = new Uint32Array(image.data.buffer);
    pixels.set(edges);
    if (stamps) rasterNodes(pixels, picture, stamps);
    const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    context.putImageData(image, 0, 0);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    const pen = new CanvasPen(context, picture.theme.font);
    paintReading(pen, picture, camera);
    paintNodes(pen, picture, camera, [...visible, ...picture.reads.keys()]);
  }

  destroy() {
    this.canvas.remove();
  }
}
