/** The graph: one pane for each run, all seen through one camera. */

import { bounds, Camera } from "../paint/camera.js";
import { fill, h, mark, patch, watcher } from "./dom.js";
import { Drawing } from "../paint/drawing.js";
import { listenForGestures } from "../paint/gestures.js";
import { FEW, isTiled, layersOf, offered, READABLE } from "../paint/layers.js";
import { momentName } from "./explanation.js";
import { LayersMenu } from "./layers.js";
import { iconButton } from "./icons.js";
import { Legend } from "./legend.js";
import { nameOf } from "../state/recording.js";

/** @import {Player} from "../player.js" */
/** @import {Gestures, Graph, Overlay, Picture} from "../state/types.js" */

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
  /** @type {Overlay | null} */
  overlay = null;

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
    this.layers = new LayersMenu(player);
    const tools = h("div", { class: "view-tools" }, this.layers.element, h("div", { class: "zoom" }, ...buttons));
    this.foot = h("div", { class: "stage-foot" }, this.legend.element, tools);
    this.element = h("div", { class: "stage" }, player.editor.element, this.grid, this.foot);
    this.observer = new ResizeObserver(() => this.measure() && this.draw());
  }

  refit() {
    this.camera.steered = false;
    this.fitChanged();
    this.draw();
  }

  /** Arranges the panes, and says whether their size has changed. */
  measure() {
    const { clientWidth, clientHeight } = this.grid;
    const count = this.panes.length;
    const columns = count > 1 ? bestColumns(count, this.pictures[0].graph, clientWidth, clientHeight) : 1;
    this.grid.style.setProperty("--columns", `${columns}`);
    const { clientWidth: width = 0, clientHeight: height = 0 } = this.panes[0]?.surface ?? {};
    const changed = width > 0 && height > 0 && (width !== this.camera.width || height !== this.camera.height);
    if (changed) this.camera.resize(width, height);
    return changed;
  }

  /**
   * @param {Picture[]} pictures
   * @param {boolean} animate Whether the values travel along the edges.
   */
  show(pictures, animate) {
    const { player } = this;
    const [{ scene }] = (this.pictures = pictures);
    for (const picture of pictures) this.overlay?.dress?.(picture);
    this.foot.hidden = scene.drawing === "none";
    this.legend.show(pictures[player.state.pane]);
    if (this.panesChanged(pictures.length, scene.drawing, pictures.length > 1 && scene.view)) this.build();
    const moving = animate && scene.drawing === "detailed" && pictures[0].graph.known.length <= 150;
    this.travel(moving && !CALM.matches ? performance.now() : -Infinity);
    this.panes.forEach(({ title, surface }, pane) => {
      const run = scene.runs[pane];
      mark(title, "aria-pressed", `${pane === player.state.pane}`);
      if (pictures.length > 1) patch(title, ...paneTitle(pictures[pane], pane));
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
    const { pictures } = this;
    if (!pictures.length) return;
    this.aim(pictures[0]);
    const seen = this.dress(pictures, this.overlay);
    this.panes.forEach(({ drawing }, pane) => drawing?.draw(pictures[pane]));
    const [picture] = pictures;
    this.layers.show(picture.layers, offered(picture, seen));
  }

  /**
   * Give pictures the overlay, and the layers that suit what is in sight.
   * @param {Picture[]} pictures
   * @param {Overlay | null} overlay
   * @returns {number} How many nodes are in sight.
   */
  dress(pictures, overlay) {
    const { camera } = this;
    const [{ graph }] = pictures;
    const seen = camera.steered ? camera.inSight(graph).length : graph.known.length;
    for (const picture of pictures) Object.assign(picture, { overlay, layers: layersOf(picture, seen) });
    return seen;
  }

  /** Size the nodes, and fit the graph to its pane unless the user has taken over. @param {Picture} picture */
  aim(picture) {
    const { camera } = this;
    const { scene, graph, theme, moment } = picture;
    const [size, alone] = [graph.known.length, this.pictures.length === 1];
    const layers = layersOf({ ...picture, secret: false, asked: -2 }, size);
    const celled = alone && size <= FEW && Object.keys(moment.after.cells).length > 0;
    const spaced = celled || (alone && size <= READABLE && moment.after.messages);
    camera.size = theme.size;
    camera.girth = spaced ? 0.8 : alone && graph.worded && layers.names && size > FEW ? 0.75 : 1;
    camera.least = !alone && size > 3000 ? 1.4 : 2.2;
    const [words, exact] = [graph.worded && layers.names, layers.exact];
    if (!this.fitChanged(scene.view, camera.width, camera.height, theme.size) || camera.steered) return;
    const [across, down] = words || exact ? [words ? 22 : 8, words && exact ? 42 : 24] : [8, 10];
    /** @type {(radius: number) => number[]} */
    const margins = (r) =>
      celled ? [3.2 * r + 10, 3.3 * r + 10] : [1.25 * r + across * theme.size, 1.25 * r + down * theme.size];
    const graphs = [...new Set(this.pictures.map((each) => each.graph))];
    const xy = graphs.length > 1 ? Float32Array.from(graphs.flatMap((each) => [...each.xy])) : graph.xy;
    camera.fit({ ...graph, xy }, margins, !graph.pitch);
  }

  build() {
    this.destroy();
    const { drawing: kind } = this.pictures[0].scene;
    this.camera.steered &&= this.panes.length === this.pictures.length;
    this.panes = this.pictures.map((picture, pane) => {
      const drawing = kind === "none" ? null : new Drawing(this.camera);
      if (drawing) listenForGestures(drawing.canvas, this.camera, this.gestures(pane));
      const title = h(
        "button",
        {
          class: "pane-title",
          onclick: () =>
            this.player.set({ pane, selected: this.player.recording.rowIn(this.player.state.selected, pane) }),
        },
        ...paneTitle(picture, pane),
      );
      const surface = h(
        "div",
        { class: "surface", role: "img", onpointerleave: () => this.player.point(-1) },
        drawing?.canvas,
      );
      return { title, surface, drawing };
    });
    this.player.root.dataset.drawing = kind;
    this.grid.dataset.panes = `${this.panes.length}`;
    fill(this.grid, ...this.panes.map(({ title, surface }) => h("div", { class: "pane" }, title, surface)));
    this.measure();
    this.observer.observe(this.grid);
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
        else if (this.pictures[pane].graph !== player.recording.graph || !player.editor.click(row, x, y, double))
          player.select(row, pane);
      },
      hover: (x, y) => {
        const row = camera.pick(this.pictures[pane].graph, x, y);
        this.panes[pane].surface.style.cursor = row >= 0 || messageAt(x, y) ? "pointer" : "";
        player.point(player.recording.rowIn(row, player.state.pane, pane));
      },
      grab: (x, y) => {
        const picture = this.pictures[pane];
        const movable =
          picture.scene.drawing === "detailed" && !isTiled(picture) && picture.graph === player.recording.graph;
        return movable ? camera.pick(picture.graph, x, y) : -1;
      },
      drag: (row, right, down) => {
        const { xy } = this.pictures[pane].graph;
        xy.set([xy[2 * row] + right / camera.across, xy[2 * row + 1] + down / camera.down], 2 * row);
        camera.steered = true;
      },
      steered: () => this.draw(),
      dropped: (row) => player.moveNode(row),
    };
  }

  destroy() {
    cancelAnimationFrame(this.frame);
    this.observer.disconnect();
  }
}

/**
 * The number of columns in which the graph is drawn largest.
 * @param {number} panes
 * @param {Graph} graph
 * @param {number} width
 * @param {number} height
 */
function bestColumns(panes, graph, width, height) {
  const { left, top, right, bottom } = bounds(graph);
  const scale = (/** @type {number} */ columns) =>
    Math.min((width / columns - 60) / (right - left), (height / Math.ceil(panes / columns) - 90) / (bottom - top));
  return [2, 1, 3, 4].filter((columns) => columns <= panes).reduce((best, n) => (scale(n) > scale(best) ? n : best));
}

/**
 * A compared run's name, and how far it has come.
 * @param {Picture} picture
 * @param {number} pane
 */
export function paneTitle({ scene, moment, secret }, pane) {
  const run = scene.runs[pane];
  const state = moment.ended ? (!secret && run.score) || run.status : momentName(run, moment.iteration).toLowerCase();
  return [h("b", {}, run.title), h("span", { class: "quiet" }, state)];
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
