/** The player: it turns what the user does into changes to the store or messages to the desk, and shows the result. */

import { compose } from "./paint/compose.js";
import { h } from "./panels/dom.js";
import { Editor } from "./panels/editor.js";
import { Header } from "./panels/header.js";
import { listenForKeys } from "./panels/keys.js";
import { Notice } from "./panels/notice.js";
import { Panel } from "./panels/panel.js";
import { Presenting } from "./panels/presenting.js";
import { Draft } from "./reading/draft.js";
import { Stops } from "./reading/stops.js";
import { Questions } from "./panels/questions.js";
import { Recording } from "./state/recording.js";
import { Stage } from "./panels/stage.js";
import { Chunks, unpack } from "./state/chunks.js";
import { Keeper } from "./state/keeping.js";
import { carried, jumped, moved, opened } from "./state/moves.js";
import { Outbox } from "./state/outbox.js";
import { viewOf } from "./state/stops.js";
import { Store } from "./state/store.js";
import { Bench } from "./panels/bench.js";
import { Table } from "./panels/table.js";
import { readTheme } from "./paint/theme.js";
import { Transport } from "./panels/transport.js";

/** @import {Host, Message} from "./state/protocol.js" */
/** @import {State} from "./state/store.js" */
/** @import {Picture, Scene, Sum, Theme} from "./state/types.js" */

/** How the user likes the player set, which lasts from page to page. @type {Partial<State>} */
let habits = {};
/** The step at which each view was left, for the same reason. @type {Map<string, number>} */
const places = new Map();

const STEP_MS = 1000;
/** Loading ahead waits this long, so that the step is painted first. */
const AHEAD_MS = 20;

export class Player {
  store = new Store(habits);
  outbox = new Outbox((message, files) => this.deliver(message, files));
  /** Further panels. @type {{show: (picture: Picture) => void}[]} */
  parts = [];
  /** Goes past the first or the last stop, to a lesson's next case. @type {(by: number, atEnd?: boolean) => void} */
  turn = () => {};
  /** Awaited before the desk makes a file. @type {() => unknown} */
  saving = () => {};
  notice = new Notice();
  closed = new AbortController();
  /** @type {Map<string, number[]>} Where the user has dragged nodes to. */
  dragged = new Map();
  /** @type {Sum | null | undefined} */
  sum;
  /** @type {(() => Partial<State>) | undefined} Gives the selection, once a new scene's graph has arrived. */
  following;
  /** Whether the change being made is a step forward, whose values travel along the edges. */
  advancing = false;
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
    this.stops = new Stops(this);
    this.questions = new Questions(this);
    this.header = new Header(this);
    this.stage = new Stage(this);
    this.panel = new Panel(this);
    this.table = new Table(this);
    this.transport = new Transport(this);
    this.presenting = new Presenting(this.root, () => this.restyle(), signal);
    const parts = [this.header, this.stage, this.panel, this.table, this.transport].map((part) => part.element);
    this.bench = new Bench(this, h("div", { class: "layout" }, ...parts, this.notice.element));
    this.keeper = new Keeper(this);
    this.draft = new Draft(this);
    this.header.element.append(this.bench.strip, this.stops.element);
    this.root.append(this.bench.element);
    parent.append(Object.assign(this.root, { player: this }));
    listenForKeys(this, signal);
    addEventListener("resize", () => this.restyle(), { signal });
    this.recording = this.read(payload);
    /** @type {Theme} */
    this.theme = readTheme(this.root, this.recording.scene.colours);
    this.store.subscribe((state, before) => this.changed(state, before));
    const { scene } = this.recording;
    if (scene.sought === false) scene.step = places.get(scene.view) ?? scene.step;
    this.open();
    document.fonts.ready.then(() => this.restyle());
  }

  get state() {
    return this.store.state;
  }

  /**
   * @param {Uint8Array} payload
   * @returns {Recording}
   */
  read(payload) {
    /** @type {{scene: Scene} & Record<string, any>} */
    const { scene, ...inline } = unpack(payload);
    if (scene.token === this.recording?.scene.token) return new Recording(scene, this.recording.store);
    /** @type {Chunks} */
    const chunks = new Chunks(
      inline,
      (name) => this.host.load(scene.token, name),
      (error) => chunks === this.recording.store && (error ? this.tell(error.message) : this.arrived()),
    );
    return new Recording(scene, chunks);
  }

  /**
   * Ask the desk for something, and show its reply.
   * @param {Message} message
   * @param {File[]} [files]
   * @returns {Promise<string | undefined>} Why the desk refused, if it did.
   */
  async send(message, files) {
    await this.outbox.post(message, files);
    this.keeper.soon();
    this.root.dataset.sending = `${this.outbox.busy}`;
    return this.recording.scene.problem;
  }

  /**
   * @param {Message} message
   * @param {File[]} files
   */
  async deliver(message, files) {
    const { scene, graph } = this.recording;
    const at = {
      step: this.state.step,
      scene: scene.token,
      node: graph?.ids[this.state.selected],
      view: viewOf(this.state, this.recording),
    };
    this.root.dataset.sending = "true";
    try {
      const reply = await this.host.send?.({ ...message, at }, files, (text) => this.bench.report(text));
      if (reply && !this.closed.signal.aborted) this.update(reply, this.state.step !== at.step);
    } catch (error) {
      this.tell(/** @type {Error} */ (error).message);
    }
    this.bench.report();
  }

  /**
   * Show another scene. While the view is the same, so are the zoom and the selection.
   * @param {Uint8Array} payload
   * @param {boolean} [stepped] Whether the user has moved on since asking for it.
   */
  update(payload, stepped = false) {
    const { state, recording: old } = this;
    const recording = (this.recording = this.read(payload));
    this.theme = readTheme(this.root, recording.scene.colours);
    if (recording.scene.view === old.scene.view) return this.take(() => carried(state, old, recording, stepped));
    this.dragged.clear();
    this.stage.camera.steered = false;
    this.open();
  }

  /** Start on a new view. With Ask first on, the step that it opens on is asked too. */
  open() {
    this.take(() => ({ ...opened(this.recording), ...(this.state.askFirst && { asking: true }) }));
  }

  /** Start on a new scene. @param {() => Partial<State>} changes */
  take(changes) {
    const { scene, graph } = this.recording;
    this.following = graph ? undefined : changes;
    this.bench.show();
    this.set(changes());
    if (scene.notice) this.tell(scene.notice);
    this.draft.check();
    this.keeper.soon();
  }

  /** A chunk that the screen was waiting for has come. */
  arrived() {
    const { following } = this;
    if (!following || !this.recording.graph) return this.render();
    this.following = undefined;
    this.set({ selected: following().selected });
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
    this.advancing = animate;
    this.store.set(changes);
  }

  /**
   * @param {State} state
   * @param {State} before
   */
  changed(state, before) {
    const { timers, advancing } = this;
    const names = /** @type {(keyof State)[]} */ (Object.keys(state));
    if (`${names.filter((name) => state[name] !== before[name])}` === "pointed") return this.showPointed();
    this.advancing = false;
    places.set(this.recording.scene.view, state.step);
    clearTimeout(timers.play);
    clearTimeout(timers.remember);
    if (state.playing) timers.play = setTimeout(() => this.tick(), STEP_MS / state.speed);
    timers.remember = setTimeout(() => this.remember(), 120);
    this.render(advancing);
    this.stops.moved(state, before);
  }

  /** Have the host write the scene's link, with the present step, into the address. */
  remember() {
    const { link } = this.recording.scene;
    if (link) this.host.remember?.({ ...link, step: `${this.state.step}` });
  }

  /** @param {boolean} [animate] */
  render(animate = false) {
    const { recording, state } = this;
    recording.pane = state.pane;
    const { graph } = recording;
    if (this.closed.signal.aborted) return;
    for (const [id, place] of this.dragged) if (graph?.ids.includes(id)) graph.xy.set(place, 2 * graph.ids.indexOf(id));
    const views = compose(recording, state, this.theme);
    if (views) {
      const active = views[state.pane];
      const { picture } = active;
      const pictures = views.map((view) => view.picture);
      this.stage.overlay = this.questions.show(pictures);
      // The canvas goes first: setting its font after the page has changed would force a layout.
      this.stage.show(pictures, animate && picture.subject === picture.current);
      this.editor.show(picture);
      this.panel.show(picture, active);
      this.table.show(picture);
      for (const part of this.parts) part.show(picture);
      this.sum = active.sum;
      this.root.dataset.step = `${state.step}`;
      this.timers.ahead ||= setTimeout(() => this.lookAhead(), AHEAD_MS);
    }
    this.header.show();
    this.stops.show();
    this.transport.show();
    this.root.setAttribute("aria-busy", `${!views}`);
  }

  lookAhead() {
    this.timers.ahead = 0;
    if (this.outbox.busy) return; // this scene is about to be replaced, and the desk has better to do
    this.recording.scene.runs.forEach((_, run) => this.recording.lookAhead(run, this.state));
  }

  /**
   * @param {number} step
   * @param {boolean} [summary]
   */
  jump(step, summary = false) {
    this.set(jumped(this.recording, step, summary));
  }

  /**
   * One press of Next or Back.
   * @param {1 | -1} direction
   * @param {boolean} [whole]
   * @param {boolean} [playing]
   */
  move(direction, whole = false, playing = false) {
    this.set(moved(this.state, this.recording, direction, whole, playing), direction > 0 && !this.state.asking);
  }

  tick() {
    if (this.root.getAttribute("aria-busy") === "true") this.set({});
    else this.move(1, false, true);
  }

  togglePlay() {
    const { state, recording } = this;
    if (state.playing) return this.set({ playing: false });
    if (state.step === recording.steps && !state.asking) this.set({ step: 0 });
    this.move(1, false, true);
  }

  toggleAsk() {
    const { askFirst, whole, step } = this.state;
    const { scene } = this.recording;
    const opening = scene.case !== undefined && step === scene.step;
    this.set({ askFirst: !askFirst, asking: !askFirst && opening, whole: askFirst && whole });
  }

  /** Follow a node, or with -1 the run itself. @param {number} row */
  select(row, pane = this.state.pane) {
    this.set({ selected: row, pane, recipient: -1, edge: -1, tool: "" });
  }

  /** @param {number} row */
  point(row) {
    if (row !== this.state.pointed) this.set({ pointed: row });
  }

  /** The pointer moves too often to paint everything again. */
  showPointed() {
    const row = this.state.pointed;
    this.panel.point(row);
    for (const picture of this.stage.pictures) picture.pointed = this.recording.rowIn(row, picture.run);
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
    this.notice.tell(...content);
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
