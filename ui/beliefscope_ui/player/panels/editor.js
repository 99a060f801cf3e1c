/** Editing on the picture. It only reports what the user asked for: Python changes the graph. */

import { h, menu, refill, watcher } from "./dom.js";
import { iconButton } from "./icons.js";
import { glyph } from "./legend.js";
import { pickEdge } from "../paint/edges.js";
import { isScored, nameOf } from "../state/recording.js";

/** @import {Child} from "./dom.js" */
/** @import {Player} from "../player.js" */
/** @import {Picture} from "../state/types.js" */

export class Editor {
  element = h("div", { class: "editor", role: "group", "aria-label": "Edit the graph", hidden: true });
  changed = watcher();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {Record<string, unknown>} edit */
  send(edit) {
    this.ask({ do: "edit", edit });
  }

  /** @param {import("../state/protocol.js").Message} message */
  ask(message) {
    const { player } = this;
    if (!player.recording.scene.editing) return;
    player.stage.camera.steered = true; // an edit must not move the other nodes
    player.send(message);
    player.set({ tool: "", edge: -1 });
  }

  /**
   * Whether a click on the graph was meant for the editor.
   * @param {number} row
   * @param {number} x
   * @param {number} y
   * @param {boolean} double
   */
  click(row, x, y, double) {
    const { state, recording, stage } = this.player;
    const { scene, graph } = recording;
    if (!scene.editing || !graph) return false;
    if (state.tool === "link" && row >= 0 && row !== state.selected) {
      const from = state.selected;
      const joins = (/** @type {number} */ a, /** @type {number} */ b) => a === from && b === row;
      const edge = graph.sources.findIndex(
        (source, at) => joins(source, graph.targets[at]) || (!graph.directed && joins(graph.targets[at], source)),
      );
      // An edge that is there already keeps its weight, and is opened so that the weight can be changed.
      if (edge >= 0) this.player.set({ edge, selected: -1, tool: "" });
      else this.send({ op: "edge", source: graph.ids[from], target: graph.ids[row], weight: 1 });
      return true;
    }
    if (row >= 0) return false;
    if (state.tool === "node" || double) {
      this.send({ op: "add-node", ...stage.camera.world(x, y) });
      return true;
    }
    const edge = scene.drawing === "detailed" ? pickEdge(graph, stage.camera, x, y) : -1;
    if (edge >= 0) this.player.set({ edge, selected: -1, tool: "" });
    return edge >= 0;
  }

  /** @param {Picture} picture */
  show(picture) {
    const { state } = this.player;
    const { scene, theme } = picture;
    this.element.hidden = !scene.editing;
    if (!scene.editing || !this.changed(scene, theme, state.selected, state.edge, state.tool)) return;
    const history = /** @type {const} */ (["undo", "redo"]).map((op) => {
      const button = iconButton(op, op === "undo" ? "Undo" : "Redo", () => this.ask({ do: op }));
      button.classList.toggle("spent", !scene.editing?.[op]);
      return button;
    });
    const tools =
      state.selected >= 0 ? this.nodeTools(picture) : state.edge >= 0 ? this.edgeTools(picture) : this.tools(picture);
    refill(this.element, h("div", { class: "choices" }, ...tools), ...history);
  }

  /**
   * @param {string} text
   * @param {(event: MouseEvent) => void} onclick
   * @param {boolean} [pressed]
   */
  button(text, onclick, pressed) {
    return h(
      "button",
      { onclick, "data-key": text, "aria-pressed": pressed === undefined ? undefined : `${pressed}` },
      text,
    );
  }

  /**
   * @param {Picture} picture
   * @returns {Child[]}
   */
  tools({ graph }) {
    const { player } = this;
    const placing = player.state.tool === "node";
    const add = (/** @type {MouseEvent} */ event) => {
      const { width, height } = player.stage.camera;
      const turn = graph.known.length * 2.4; // the keyboard cannot point, so its nodes go round in a spiral
      if (event.detail) player.set({ tool: placing ? "" : "node" });
      else this.click(-1, width * (0.5 + 0.4 * Math.cos(turn)), height * (0.5 + 0.4 * Math.sin(turn)), true);
    };
    const usual = graph.known.includes(1)
      ? "Click a node or an edge to change it."
      : "Click a node to give it a class.";
    const hint = placing ? "Click where it goes." : graph.known.length ? usual : "The graph is empty.";
    return [this.button("Add a node", add, placing), h("span", { class: "quiet" }, hint)];
  }

  /**
   * @param {Picture} picture
   * @returns {Child[]}
   */
  nodeTools({ scene, graph, theme }) {
    const { player } = this;
    const row = player.state.selected;
    const node = graph.ids[row];
    const linking = player.state.tool === "link";
    const link = this.button("Link to…", () => player.set({ tool: linking ? "" : "link" }), linking);
    if (linking) return [link, h("span", { class: "quiet" }, "Click or find the other node.")];
    const own = graph.known[row] ? graph.truth[row] : -1;
    // Where classes are hidden and scored, this one joins them.
    const set = (/** @type {string | null} */ name) =>
      this.send(name === null && isScored(graph) ? { op: "hide", node } : { op: "class", node, class: name });
    const names = scene.classes.map((name, label) => /** @type {[number, string]} */ ([label, name]));
    const list = menu("Class", [[-1, "unknown"], ...names], (label) => set(scene.classes[+label] ?? null));
    const classes = scene.classes.map((name, label) => {
      const choice = { "aria-pressed": `${label === own}`, "data-key": label, onclick: () => set(name) };
      return h("button", choice, glyph(theme, label), name);
    });
    const fresh = h("input", { placeholder: "new class", "aria-label": "New class", maxlength: 60, size: 7 });
    fresh.onkeydown = (event) => void (event.key === "Enter" && fresh.value.trim() && set(fresh.value.trim()));
    const remove = this.button("Remove", () => this.send({ op: "remove-node", node }));
    const value = nameOf(graph, row);
    const size = Math.min(Math.max(value.length, 4), 12);
    const name = h("input", { class: "name", "aria-label": "Name", title: "Name", "data-key": "name", value, size });
    name.onchange = () => this.send({ op: "name", node, name: name.value });
    name.onkeydown = (event) => void (event.key === "Enter" && player.root.focus({ preventScroll: true }));
    return [
      name,
      link,
      remove,
      ...(classes.length > 3 || scene.classes.join("").length > 20
        ? [Object.assign(list, { value: own })]
        : [this.button("unknown", () => set(null), own < 0), ...classes]),
      fresh,
    ];
  }

  /**
   * @param {Picture} picture
   * @returns {Child[]}
   */
  edgeTools({ graph, edge }) {
    const [from, to] = [graph.sources[edge], graph.targets[edge]];
    const set = (/** @type {number} */ weight) =>
      this.send({ op: "edge", source: graph.ids[from], target: graph.ids[to], weight });
    const field = h("input", { type: "number", min: 0, step: "any", value: graph.weights?.[edge] ?? 1 });
    field.onchange = () => void (field.value && field.reportValidity() && set(field.valueAsNumber));
    const name = `${nameOf(graph, from)} ${graph.directed ? "→" : "–"} ${nameOf(graph, to)}`;
    return [h("b", {}, name), h("label", {}, "Weight ", field), this.button("Remove", () => set(0))];
  }
}
