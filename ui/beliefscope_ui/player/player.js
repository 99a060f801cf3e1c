/** The player: it holds the state, changes it as the user asks, and has its parts show it. */

import { compose } from "./paint/compose.js";
import { fill, h } from "./panels/dom.js";
import { Editor } from "./panels/editor.js";
import { Header } from "./panels/header.js";
import { iconButton } from "./panels/icons.js";
import { listenForKeys } from "./panels/keys.js";
import { clamp } from "./paint/numbers.js";
import { Panel } from "./panels/panel.js";
import { Presenting } from "./panels/presenting.js";
import { Recording } from "./state/recording.js";
import { Stage } from "./panels/stage.js";
import { Store, unpack } from "./state/chunks.js";
import { Table } from "./panels/table.js";
import { readTheme } from "./paint/theme.js";
import { Transport } from "./panels/transport.js";

/** @import {Scene, Sum, Theme} from "./state/types.js" */

/**
 * @typedef {object} Host What the page around the player provides.
 * @property {(token: string, name: string) => Promise<Uint8Array | null>} load
 * @property {(name: string, query: Record<string, number>) => Promise<Blob>} file
 * @property {(kind: "case" | "edit", value: unknown) => void} send
 * @property {() => void} remember Write the present step into the address.
 */

const START = {
  step: 0,
  /** Whether Next moves by an iteration. */
  whole: false,
  /** Whether this step is shown as the end of an iteration, and not as one node's update. */
  summary: false,
  playing: false,
  speed: 1,
  askFirst: false,
  /** Whether this step's value is being withheld. */
  asking: false,
  table: false,
  /** Whether long sums are shown in full. */
  unfolded: false,
  decimals: 2,
  pane: 0,
  column: -1,
  selected: -1,
  pointed: -1,
  recipient: -1,
  edge: -1,
  tool: "",
};
/** @typedef {typeof START} State */

/** How the user likes the player set, which lasts from page to page. @type {Partial<State>} */
let habits = {};

const STEP_MS = 1000;
/** Loading ahead waits this long, so that the step is painted first. */
const AHEAD_MS = 20;

export class Player {
  state = { ...START, ...habits };
  notice = h("div", { class: "notice", role: "alert" });
  closed = new AbortController();
  /** @type {Map<string, number[]>} Where the user has dragged nodes to. */
  dragged = new Map();
  /** @type {Sum | null | undefined} */
  sum;
  /** @type {string | undefined} The selected node, until a new scene's graph has arrived. */
  following;
  timers = { play: 0, remember: 0, ahead: 0 };

  /**
   * @param {Element | ShadowRoot} parent
   * @param {Host} host
   * @param {Uint8Array} payload
   */
  constructor(parent, host, payload) {
    const { signal } = this.closed;
    this.host = host;
    this.root = h("div", { class: "player", role: "region", "aria-label": "Player", tabindex: -1 });
    this.editor = new Editor(this);
    this.header = new Header(this);
    this.stage = new Stage(this);
    this.panel = new Panel(this);
    this.table = new Table(this);
    this.transport = new Transport(this);
    this.presenting = new Presenting(this.root, () => this.restyle(), signal);
    const parts = [this.header, this.stage, this.panel, this.table, this.transport].map((part) => part.element);
    this.root.append(h("div", { class: "layout" }, ...parts, this.notice));
    parent.append(Object.assign(this.root, { player: this }));
    listenForKeys(this, signal);
    addEventListener("resize", () => this.restyle(), { signal });
    this.recording = this.read(payload);
    /** @type {Theme} */
    this.theme = readTheme(this.root, this.recording.scene.colours);
    this.open();
    document.fonts.ready.then(() => this.restyle());
  }

  /**
   * @param {Uint8Array} payload
   * @returns {Recording}
   */
  read(payload) {
    /** @type {{scene: Scene} & Record<string, any>} */
    const { scene, ...inline } = unpack(payload);
    if (scene.token === this.recording?.scene.token) return new Recording(scene, this.recording.store);
    const arrived = (/** @type {Error | undefined} */ error) => (error ? this.tell(error.message) : this.render());
    return new Recording(scene, new Store(inline, (name) => this.host.load(scene.token, name), arrived));
  }

  /** Show a new view from its opening step. */
  open() {
    const { scene, steps } = this.recording;
    this.dragged.clear();
    this.following = scene.follow || undefined;
    this.stage.camera.steered = false;
    const fresh = {
      pane: Math.max(
        scene.runs.findIndex((run) => run.steps > 0),
        0,
      ),
      column: -1,
      selected: -1,
      recipient: scene.recipient ?? -1,
      whole: scene.whole ?? scene.drawing !== "detailed",
    };
    this.set({ ...fresh, summary: false, playing: false, asking: false, step: clamp(scene.step, 0, steps) });
  }

  /** Take new data. A change of settings keeps the zoom, the selection and the place in the run. @param {Uint8Array} payload */
  update(payload) {
    const { state, recording: old } = this;
    const { scene, steps, per, store } = (this.recording = this.read(payload));
    this.theme = readTheme(this.root, scene.colours);
    if (store !== old.store) {
      this.following ??= scene.view === old.scene.view ? old.graph?.ids[state.selected] : undefined;
      Object.assign(state, { selected: -1, pointed: -1, edge: -1, tool: "", asking: false });
    }
    if (scene.view !== old.scene.view) return this.open();
    if (scene.case !== old.scene.case && (scene.follow || old.scene.follow)) this.following = scene.follow;
    if (scene.case !== old.scene.case) Object.assign(state, { recipient: scene.recipient ?? -1, summary: false });
    const kept = per === old.per ? state.step : Math.floor(state.step / old.per) * per;
    const ended = state.step > 0 && state.step === old.steps;
    this.set({
      step: scene.case !== old.scene.case ? clamp(scene.step, 0, steps) : ended ? steps : Math.min(kept, steps),
      pane: Math.min(state.pane, scene.runs.length - 1),
      column: scene.classes.indexOf(old.scene.classes[state.column]),
    });
  }

  restyle() {
    this.theme = readTheme(this.root, this.recording.scene.colours);
    this.render();
  }

  /**
   * @param {Partial<State>} changes
   * @param {boolean} [animate]
   */
  set(changes, animate = false) {
    const { state, timers } = this;
    Object.assign(state, "step" in changes && changes.step !== state.step && { summary: false }, changes);
    state.asking &&= !state.whole;
    clearTimeout(timers.play);
    clearTimeout(timers.remember);
    if (state.playing) timers.play = setTimeout(() => this.tick(), STEP_MS / state.speed);
    timers.remember = setTimeout(() => this.host.remember(), 120);
    this.render(animate);
  }

  /** @param {boolean} [animate] */
  render(animate = false) {
    const { recording, state } = this;
    const { graph } = recording;
    if (this.closed.signal.aborted) return;
    if (graph && this.following !== undefined) {
      state.selected = graph.ids.indexOf(this.following);
      this.following = undefined;
    }
    for (const [id, place] of this.dragged) if (graph?.ids.includes(id)) graph.xy.set(place, 2 * graph.ids.indexOf(id));
    const views = compose(recording, state, this.theme);
    if (views) {
      const active = views[state.pane];
      const { picture } = active;
      const pictures = views.map((view) => view.picture);
      // The canvas goes first: setting its font after the page has changed would force a layout.
      this.stage.show(pictures, animate && picture.subject === picture.current);
      this.editor.show(picture);
      this.panel.show(picture, active);
      this.table.show(picture);
      this.sum = active.sum;
      this.root.dataset.step = `${state.step}`;
      this.timers.ahead ||= setTimeout(() => this.lookAhead(), AHEAD_MS);
    }
    this.header.show();
    this.transport.show();
    this.root.setAttribute("aria-busy", `${!views}`);
  }

  lookAhead() {
    this.timers.ahead = 0;
    this.recording.scene.runs.forEach((_, run) => this.recording.lookAhead(run, this.state));
  }

  /**
   * @param {number} step
   * @param {boolean} [summary]
   */
  jump(step, summary = false) {
    this.set({ step: clamp(step, 0, this.recording.steps), summary, playing: false, asking: false, recipient: -1 });
  }

  /**
   * One press of Next or Back.
   * @param {1 | -1} direction
   * @param {boolean} [whole]
   * @param {boolean} [playing]
   */
  move(direction, whole = false, playing = false) {
    const { state, recording } = this;
    whole ||= state.whole;
    if (state.asking && direction > 0 && !whole) return this.set({ asking: false, playing });
    const step = recording.neighbour(state.step, direction, whole);
    const asking = state.askFirst && direction > 0 && !whole && step !== state.step;
    const recipient = state.selected < 0 ? -1 : state.recipient;
    this.set({ step, asking, recipient, playing: playing && (asking || step < recording.steps) }, direction > 0);
  }

  tick() {
    if (this.root.getAttribute("aria-busy") === "true") this.set({});
    else this.move(1, false, true);
  }

  togglePlay() {
    const { state, recording } = this;
    if (state.playing) return this.set({ playing: false });
    if (state.step === recording.steps && !state.asking) state.step = 0;
    this.move(1, false, true);
  }

  toggleAsk() {
    this.set({ askFirst: !this.state.askFirst, asking: false, whole: this.state.askFirst && this.state.whole });
  }

  /** Follow a node, or with -1 the run itself. @param {number} row */
  select(row, pane = this.state.pane) {
    this.set({ selected: row, pane, recipient: -1, edge: -1, tool: "" });
  }

  /** @param {number} row */
  point(row) {
    if (row === this.state.pointed) return;
    this.state.pointed = row;
    this.panel.point(row);
    for (const picture of this.stage.pictures) picture.pointed = row;
    this.stage.draw();
  }

  /**
   * A message that no update has made yet, or a known node's, is shown as a term of its recipient.
   * @param {number} pane
   * @param {number} sender
   * @param {number} recipient
   */
  openMessage(pane, sender, recipient) {
    const { graph, moment } = this.stage.pictures[pane];
    const sent = !graph.known[sender] && moment.iteration > (moment.fresh[sender] ? 0 : 1);
    this.set(
      sent ? { pane, selected: sender, recipient } : { pane, selected: recipient, recipient: -1, pointed: sender },
    );
  }

  /** Open the subject's messages one after another. */
  nextMessage() {
    const recipients = (this.sum?.messages ?? []).map(({ to }) => to);
    this.set({ recipient: recipients[recipients.indexOf(this.state.recipient) + 1] ?? -1 });
  }

  /** @param {number} row */
  moveNode(row) {
    const { graph, scene } = this.recording;
    if (!graph) return;
    const [x, y] = graph.xy.subarray(2 * row, 2 * row + 2);
    if (scene.editing) this.editor.send({ op: "move", node: graph.ids[row], x, y });
    else this.dragged.set(graph.ids[row], [x, y]);
  }

  /** Show a notice, or with no arguments take it away. @param {...(string | Node)} content */
  tell(...content) {
    fill(this.notice, ...content, content.length > 0 && iconButton("close", "Dismiss", () => this.tell()));
  }

  destroy() {
    const { askFirst, table, decimals, speed } = this.state;
    habits = { askFirst, table, decimals, speed };
    this.closed.abort();
    Object.values(this.timers).forEach(clearTimeout);
    this.stage.destroy();
    this.root.remove();
  }
}
