/** Zoom and pan, shared by every pane, and where they put each node. */

import { clamp } from "./numbers.js";

/** @import {Graph} from "../state/types.js" */

/** The box around the nodes, or room to draw in if there are too few to make one. @param {Graph} graph */
export function bounds({ xy }) {
  let [left, top, right, bottom] = xy.length > 2 ? [Infinity, Infinity, -Infinity, -Infinity] : [0, 0, 600, 400];
  for (let i = 0; i < xy.length; i += 2) {
    left = Math.min(left, xy[i]);
    right = Math.max(right, xy[i]);
    top = Math.min(top, xy[i + 1]);
    bottom = Math.max(bottom, xy[i + 1]);
  }
  return { left, top, right, bottom };
}

/** A graph is stretched this far at most, one way, to fill its pane. */
const STRETCH = 1.4;

export class Camera {
  x = 0;
  y = 0;
  scale = 1;
  /** How much more than the scale distances grow, across and down. */
  stretch = [1, 1];
  width = 1;
  height = 1;
  /** The type size, which also sizes the largest node. */
  size = 1;
  /** Below 1, nodes are drawn smaller, to leave room for messages or names. */
  girth = 1;
  /** The smallest radius, but for graphs of very many nodes. */
  least = 2.2;
  /** Whether the user has zoomed or panned since the last fit. */
  steered = false;

  /**
   * @param {Graph} graph
   * @param {(radius: number) => number[]} room Pixels to leave, across and down, beyond nodes of this radius.
   * @param {boolean} [elastic] Whether the graph may be stretched.
   */
  fit(graph, room, elastic = false) {
    const { left, top, right, bottom } = bounds(graph);
    const { radius } = graph;
    this.x = (left + right) / 2;
    this.y = (top + bottom) / 2;
    // The margins grow with the nodes, and the nodes with the scale, so the largest scale that fits is searched for.
    let [low, high] = [
      0,
      Math.min(this.width / (right - left), this.height / (bottom - top), (3 * this.largest) / radius),
    ];
    for (let round = 0; round < 20; round++) {
      this.scale = (low + high) / 2;
      const [across, down] = room(this.radius(graph));
      const fits =
        (right - left) * this.scale + 2 * across <= this.width && (bottom - top) * this.scale + 2 * down <= this.height;
      [low, high] = fits ? [this.scale, high] : [low, this.scale];
    }
    const [across, down] = room(this.radius(graph));
    const spare = [(this.width - 2 * across) / (right - left), (this.height - 2 * down) / (bottom - top)];
    const tight = Math.min(...spare) < 1.05 * this.scale;
    this.stretch = spare.map((most) => (elastic && tight ? clamp(most / this.scale, 1, STRETCH) : 1));
    this.fitted = this.scale;
    this.steered = false;
  }

  /**
   * A bar that comes or goes above the pane changes only its height, and must not move the nodes.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    if (this.steered && width === this.width) this.y -= (height - this.height) / 2 / this.down;
    Object.assign(this, { width, height });
  }

  /** Pixels to a unit of the graph's x. */
  get across() {
    return this.scale * this.stretch[0];
  }

  /** Pixels to a unit of its y. */
  get down() {
    return this.scale * this.stretch[1];
  }

  /** Text that changes whenever what is in sight does. */
  get view() {
    return [this.x, this.y, this.across, this.down, this.width, this.height].join();
  }

  /** The rows of the nodes that show in the pane, if only in part. @param {Graph} graph */
  inSight(graph) {
    const { xy } = graph;
    const reach = Math.max(1.5 * this.radius(graph), (graph.pitch * this.scale) / 2);
    const [across, down] = [(this.width / 2 + reach) / this.across, (this.height / 2 + reach) / this.down];
    const rows = [];
    for (let i = 0; i < xy.length; i += 2) {
      if (Math.abs(xy[i] - this.x) < across && Math.abs(xy[i + 1] - this.y) < down) rows.push(i / 2);
    }
    return rows;
  }

  get largest() {
    return 33 * this.size;
  }

  /** A node's radius in pixels. @param {Graph} graph */
  radius(graph) {
    return clamp(graph.radius * this.scale * this.girth, graph.known.length > 20000 ? 0.7 : this.least, this.largest);
  }

  /**
   * @param {Graph} graph
   * @param {number} row
   * @returns {[number, number]}
   */
  place({ xy }, row) {
    return [
      (xy[2 * row] - this.x) * this.across + this.width / 2,
      (xy[2 * row + 1] - this.y) * this.down + this.height / 2,
    ];
  }

  /**
   * The graph's coordinates of a pixel.
   * @param {number} x
   * @param {number} y
   */
  world(x, y) {
    return { x: (x - this.width / 2) / this.across + this.x, y: (y - this.height / 2) / this.down + this.y };
  }

  /**
   * The node under a pixel, or -1.
   * @param {Graph} graph
   * @param {number} x
   * @param {number} y
   */
  pick(graph, x, y) {
    const point = this.world(x, y);
    let [best, nearest] = [-1, Math.max(this.radius(graph) * 1.1, graph.pitch * this.scale * 0.7, 8) ** 2];
    const { across, down } = this;
    for (let row = 0; row < graph.known.length; row++) {
      const distance = ((graph.xy[2 * row] - point.x) * across) ** 2 + ((graph.xy[2 * row + 1] - point.y) * down) ** 2;
      if (distance < nearest) [best, nearest] = [row, distance];
    }
    return best;
  }

  /**
   * Zoom, keeping the given pixel still.
   * @param {number} factor
   */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const fitted = this.fitted ?? 1;
    const before = this.world(x, y);
    this.scale = clamp(this.scale * factor, fitted / 8, fitted * 2000);
    const after = this.world(x, y);
    this.pan((after.x - before.x) * this.across, (after.y - before.y) * this.down);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x -= right / this.across;
    this.y -= down / this.down;
    this.steered = true;
  }

  /**
   * Pan so that a node is in sight, if it is not.
   * @param {Graph} graph
   * @param {number} row
   */
  reveal(graph, row) {
    const [x, y] = this.place(graph, row);
    if (x < 0 || y < 0 || x > this.width || y > this.height) this.pan(this.width / 2 - x, this.height / 2 - y);
  }
}
