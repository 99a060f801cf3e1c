/** The graph: one pane for each run, all seen through one camera. */

import { bounds, Camera } from "../paint/camera.js";
import { fill, h, watcher } from "./dom.js";
import { CanvasDrawing } from "../paint/drawing-canvas.js";
import { VisDrawing } from "../paint/drawing-vis.js";
import { iconButton } from "./icons.js";
import { Legend } from "./legend.js";
import { wording } from "../paint/labels.js";
import { nameOf } from "../state/recording.js";

/** @import {Player} from "../player.js" */
/** @import {Drawing, Gestures, Graph, Picture} from "../state/types.js" */

const TRAVEL_MS = 380;
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  camera = new Camera();
  grid = h("div", { class: "panes" });
  /** @type {{title: HTMLElement, surface: HTMLElement, drawing: Drawing | null}[]} */
  panes = [];
  /** @type {Picture[]} */
  pictures = [];
  panesChanged = watcher();
  fitChanged = watcher();
  frame = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.legend = new Legend((label) => player.set({ column: player.state.column === label ? -1 : label }));
    const zoom = (/** @type {number} */ factor) => () => {
      this.camera.zoom(factor);
      this.draw();
    };
    const buttons = [
      iconButton("plus", "Zoom in", zoom(1.4)),
      iconButton("minus", "Zoom out", zoom(1 / 1.4)),
      iconButton("fit", "Fit the graph", () => this.refit()),
    ];
    this.foot = h("div", { class: "stage-foot" }, this.legend.element, h("div", { class: "zoom" }, ...buttons));
    this.element = h("div", { class: "stage" }, player.editor.element, this.grid, this.foot);
    this.observer = new ResizeObserver(() => this.measure() && this.draw());
  }

  refit() {
    this.camera.steered = false;
    this.fitChanged();
    this.draw();
  }

  /** Whether the panes' size has changed. */
  measure() {
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.panes[0]?.surface ?? {};
    const changed = width > 0 && height > 0 && (width !== this.camera.width || height !== this.camera.height);
    if (changed) Object.assign(this.camera, { width, height });
    return changed;
  }

  /**
   * @param {Picture[]} pictures
   * @param {boolean} animate Whether the values travel along the edges.
   */
  show(pictures, animate) {
    const { player } = this;
    const [{ scene }] = (this.pictures = pictures);
    this.foot.hidden = scene.drawing === "none";
    this.legend.show(pictures[player.state.pane]);
    if (this.panesChanged(pictures.length, scene.drawing, pictures.length === 2 && scene.view)) this.build();
    const moving = animate && scene.drawing === "detailed" && pictures[0].graph.known.length <= 150;
    this.travel(moving && !CALM.matches ? performance.now() : -Infinity);
    this.panes.forEach(({ title, surface }, pane) => {
      const { moment } = pictures[pane];
      const run = scene.runs[pane];
      title.setAttribute("aria-pressed", `${pane === player.state.pane}`);
      const state = moment.ended ? run.score || run.status : `iteration ${moment.iteration}`;
      if (pictures.length > 1) fill(title, h("b", {}, run.title), h("span", { class: "quiet" }, state));
      surface.setAttribute("aria-label", describe(pictures[pane]));
      if (scene.drawing !== "none") return;
      const words = `This graph is too large to draw. ${run.outcome} ${run.result} Charts are below.`;
      surface.setAttribute("aria-label", words);
      fill(surface, h("p", {}, words));
    });
  }

  /** @param {number} began */
  travel(began) {
    cancelAnimationFrame(this.frame);
    const time = Math.min((performance.now() - began) / TRAVEL_MS, 1);
    for (const picture of this.pictures) picture.travel = 1 - (1 - time) ** 3;
    this.draw();
    if (time < 1) this.frame = requestAnimationFrame(() => this.travel(began));
  }

  draw() {
    const { camera, pictures } = this;
    if (!pictures.length) return;
    const { scene, graph, theme } = pictures[0];
    camera.size = theme.size;
    const { cells, messages } = pictures[0].moment.after;
    const alone = pictures.length === 1 && graph.known.length <= 20;
    const celled = alone && Object.keys(cells).length > 0;
    camera.girth = celled || (alone && messages) ? 0.8 : 1;
    camera.least = pictures.length > 1 && scene.drawing === "canvas" ? 1.4 : 2.2;
    if (this.fitChanged(scene.view, camera.width, camera.height, theme.size) && !camera.steered) {
      const labelled = graph.known.length < 100 && (!graph.short || graph.exact);
      const [across, down] = labelled ? [graph.short ? 8 : 22, graph.exact && !graph.short ? 42 : 24] : [6, 8];
      camera.fit(graph, (r) =>
        celled ? [3.2 * r + 10, 3.3 * r + 10] : [1.25 * r + across * theme.size, 1.25 * r + down * theme.size],
      );
    }
    this.panes.forEach(({ drawing }, pane) => drawing?.draw(pictures[pane]));
    this.legend.explainNumbers(graph.known.length > 0 && wording(pictures[0], 0, camera.radius(graph)).valueInside);
  }

  build() {
    this.destroy();
    const { drawing: kind } = this.pictures[0].scene;
    this.panes = this.pictures.map((_, pane) => ({
      title: h("button", { class: "pane-title", onclick: () => this.player.set({ pane }) }),
      surface: h("div", { class: "surface", role: "img", onpointerleave: () => this.player.point(-1) }),
      drawing: null,
    }));
    this.player.root.dataset.drawing = kind;
    this.grid.dataset.panes = `${this.panes.length}`;
    this.grid.classList.toggle(
      "abreast",
      this.panes.length > 2 || (this.panes.length === 2 && !isWide(this.pictures[0].graph)),
    );
    fill(this.grid, ...this.panes.map(({ title, surface }) => h("div", { class: "pane" }, title, surface)));
    this.panes.forEach((pane, index) => {
      const Kind = { detailed: VisDrawing, canvas: CanvasDrawing, none: null }[kind];
      if (Kind) pane.drawing = new Kind(pane.surface, this.camera, this.gestures(index));
    });
    this.measure();
    this.observer.observe(this.panes[0].surface);
  }

  /**
   * @param {number} pane
   * @returns {Gestures}
   */
  gestures(pane) {
    const { player, camera } = this;
    /** @type {(x: number, y: number) => {sender: number, recipient: number} | undefined} */
    const messageAt = (x, y) =>
      this.pictures[pane].messages?.find(({ at, size }) => Math.hypot(at[0] - x, at[1] - y) < Math.max(size * 1.3, 6));
    return {
      click: (x, y, double) => {
        const row = camera.pick(this.pictures[pane].graph, x, y);
        const message = row < 0 && messageAt(x, y);
        if (message) player.openMessage(pane, message.sender, message.recipient);
        else if (!player.editor.click(row, x, y, double)) player.select(row, pane);
      },
      hover: (x, y) => {
        const row = camera.pick(this.pictures[pane].graph, x, y);
        this.panes[pane].surface.style.cursor = row >= 0 || messageAt(x, y) ? "pointer" : "";
        player.point(row);
      },
      steered: () => this.draw(),
      dropped: (row) => player.moveNode(row),
    };
  }

  destroy() {
    cancelAnimationFrame(this.frame);
    this.observer.disconnect();
    for (const { drawing } of this.panes) drawing?.destroy();
  }
}

/** Whether two panes do better one above the other. @param {Graph} graph */
function isWide(graph) {
  const { left, top, right, bottom } = bounds(graph);
  return right - left > 1.4 * (bottom - top);
}

/** The picture in words. @param {Picture} picture */
function describe({ scene, graph, moment }) {
  const size = graph.known.length;
  if (size > 40) return `A graph of ${size} nodes`;
  const groups = [...scene.classes, "undecided"].map((name, label) => {
    const rows = [...graph.known.keys()].filter(
      (row) => moment.labels[row] === (label < scene.classes.length ? label : -1),
    );
    return rows.length && `${name}: ${rows.map((row) => nameOf(graph, row)).join(", ")}`;
  });
  return `The graph. ${groups.filter(Boolean).join("; ")}`;
}
