/** The drawing for graphs small enough to read, on the vis-network that pyvis ships. */

import { paint } from "./paint.js";
import { CanvasPen } from "./pens.js";

/** @import {Camera} from "./camera.js" */
/** @import {Gestures, Graph, Picture} from "../state/types.js" */

/**
 * vis-network owns the canvas, dragging, zooming and touch. Its nodes have no look of their own: the picture
 * is painted after them, so a step costs one repaint and no update of its data sets.
 */
export class VisDrawing {
  /** @type {Picture | undefined} */
  picture;
  /** @type {Graph | undefined} */
  graph;
  /** @type {CanvasRenderingContext2D | undefined} */
  context;
  dragged = -1;
  steering = false;
  shown = "";

  /**
   * @param {HTMLElement} element
   * @param {Camera} camera
   * @param {Gestures} gestures
   */
  constructor(element, camera, gestures) {
    this.camera = camera;
    this.gestures = gestures;
    const options = {
      autoResize: false,
      physics: false,
      layout: { improvedLayout: false },
      nodes: { shape: "custom", ctxRenderer: () => ({}) },
      interaction: { zoomSpeed: 0.6, selectConnectedEdges: false },
    };
    this.network = new /** @type {any} */ (globalThis).vis.Network(element, {}, options);
    element.querySelector(".vis-network")?.removeAttribute("tabindex");
    element.addEventListener("pointermove", (event) => gestures.hover(event.offsetX, event.offsetY));
    /** @type {Record<string, (event: any) => void>} */
    const handlers = {
      afterDrawing: (context) => this.repaint(context),
      click: ({ pointer }) => gestures.click(pointer.DOM.x, pointer.DOM.y, false),
      doubleClick: ({ pointer }) => gestures.click(pointer.DOM.x, pointer.DOM.y, true),
      zoom: () => (this.steering = true),
      dragStart: ({ pointer }) => (this.dragged = this.network.getNodeAt(pointer.DOM) ?? -1),
      dragging: () => (this.steering = true),
      dragEnd: () => {
        this.follow();
        if (this.dragged >= 0) gestures.dropped(this.dragged);
        this.dragged = -1;
        this.network.unselectAll();
      },
    };
    for (const [name, handler] of Object.entries(handlers)) this.network.on(name, handler);
  }

  /** @param {Picture} picture */
  draw(picture) {
    const { camera, network } = this;
    const { graph } = (this.picture = picture);
    if (this.steering) return;
    const view = [camera.width, camera.height, camera.x, camera.y, camera.scale].join();
    if (graph === this.graph && view === this.shown && this.context) return this.repaint(this.context);
    if (graph !== this.graph) {
      this.graph = graph;
      const nodes = graph.ids.map((_, id) => ({
        id,
        x: graph.xy[2 * id],
        y: graph.xy[2 * id + 1],
        size: graph.radius,
      }));
      // setData would refit the view.
      network.body.data.nodes.clear();
      network.body.data.nodes.add(nodes);
    }
    if (view !== this.shown) {
      this.shown = view;
      network.setSize(`${camera.width}px`, `${camera.height}px`);
      network.moveTo({ position: { x: camera.x, y: camera.y }, scale: camera.scale });
    }
    network.redraw();
  }

  /** Take over what the user has done to the view or to a node. */
  follow() {
    const { camera, network, graph, dragged } = this;
    this.steering = false;
    if (graph && dragged >= 0) {
      const { x, y } = network.getPosition(dragged);
      graph.xy.set([x, y], 2 * dragged);
    } else {
      Object.assign(camera, network.getViewPosition(), { scale: network.getScale() });
    }
    camera.steered = true;
    queueMicrotask(this.gestures.steered);
  }

  /** @param {CanvasRenderingContext2D} context */
  repaint(context) {
    if (this.steering) this.follow();
    if (!this.picture) return;
    this.context = context;
    const ratio = context.canvas.width / this.camera.width;
    context.save();
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, this.camera.width, this.camera.height);
    paint(new CanvasPen(context, this.picture.theme.font), this.picture, this.camera);
    context.restore();
  }

  destroy() {
    this.network.destroy();
  }
}
