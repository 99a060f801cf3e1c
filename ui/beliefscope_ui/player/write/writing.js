/** Write it: a student's rule runs beside ours. It runs in a worker of its own, so that it can always be stopped. */

import { typeset } from "../maths.js";
import { fill, h, watcher } from "../panels/dom.js";
import { Player } from "../player.js";
import { PythonHost } from "../python/host.js";
import { Python } from "../python/python.js";
import { Drafts } from "./drafts.js";
import { makeEditor } from "./editor.js";
import { reference } from "./reference.js";

/** @import {Editor} from "./editor.js" */
/** @import {Places} from "../python/python.js" */

/**
 * @typedef {object} Exercise From `course/exercises/listing.py`.
 * @property {string} name
 * @property {string} title
 * @property {string} task Safe HTML.
 * @property {{code: string}} case
 */

/** @typedef {{passed: boolean, verdict: string, details: string, line: number | null, printed: string}} Marking */

const STOPPED = "Stopped. If it seemed endless, look for a loop that never ends, and run it again.";
/** A quick answer should not make the Stop button flicker. */
const PATIENCE_MS = 300;

export class Writing {
  /** @type {Player | undefined} */
  player;
  /** @type {Editor | undefined} */
  editor;
  /** Settles when the exercise is on show. @type {Promise<unknown>} */
  opened = Promise.resolve();
  #timer = 0;
  #closed = false;

  /**
   * @param {Element | ShadowRoot} parent
   * @param {{exercises: Exercise[], places: Places, query: Record<string, string>}} given
   * @param {(query: Record<string, string>) => void} remember
   */
  constructor(parent, { exercises, places, query }, remember) {
    this.exercises = exercises;
    this.places = places;
    this.remember = remember;
    this.drafts = new Drafts();
    this.exercise = exercises.find(({ name }) => name === query.exercise) ?? exercises[0];
    this.menu = h("select", { "aria-label": "Exercise", onchange: () => this.choose() });
    this.menu.append(...exercises.map(({ name, title }) => h("option", { value: name }, title)));
    this.task = h("div", { class: "task" });
    this.runner = h("button", { class: "main", title: "Ctrl+Enter", onclick: () => this.run() }, "Run");
    this.stopper = h("button", { disabled: true, onclick: () => this.stop() }, "Stop");
    this.waiting = h("span", { class: "waiting", role: "status" });
    this.verdict = h("p", { class: "verdict", role: "status" });
    this.details = h("pre", { "aria-label": "Details", role: "group", tabindex: 0, hidden: true });
    this.printed = h("pre", { "aria-label": "What it printed", role: "group", tabindex: 0, hidden: true });
    this.blank = h("div", { class: "worktop-blank" }, "Starting Python…");
    this.stage = h("div", {}, this.blank);
    const code = h("div", { class: "code" });
    const reset = h("button", { onclick: () => this.editor?.replace(this.exercise.case.code) }, "Start again");
    const side = h(
      "div",
      { class: "worktop-side" },
      h("div", { class: "worktop-row" }, h("h1", {}, "Write it"), this.menu),
      this.task,
      code,
      h("div", { class: "worktop-row" }, this.runner, this.stopper, reset, this.waiting),
      this.verdict,
      this.details,
      this.printed,
      reference(),
    );
    parent.append((this.element = h("div", { class: "worktop writing" }, side, this.stage)));
    this.python = new Python(places, () => this.showWaiting());
    this.host = new PythonHost(() => this.python, "write");
    const changed = (/** @type {string} */ text) => this.drafts.keep(this.exercise.name, text);
    this.editing = makeEditor(code, places.runtime, { changed, run: () => this.run() }).then(
      (editor) => (this.editor = editor).open(this.draft()),
      () => this.say("The editor could not be loaded. Check the connection, and reload the page."),
    );
    this.showTask();
    if (query.exercise && query.exercise !== this.exercise.name) this.say("This link's exercise is not here.");
  }

  draft() {
    return this.drafts.text(this.exercise.name) ?? this.exercise.case.code;
  }

  choose() {
    this.exercise = this.exercises[this.menu.selectedIndex];
    this.editor?.open(this.draft());
    if (!this.stopper.disabled) this.python.stop(STOPPED);
    this.say("");
    this.showTask();
  }

  showTask() {
    const { name, task } = this.exercise;
    this.menu.value = name;
    fill(this.task, ...new DOMParser().parseFromString(task, "text/html").body.childNodes);
    for (const link of this.task.querySelectorAll("a[data-page]")) link.replaceWith(...link.childNodes);
    typeset(this.task);
    this.remember({ exercise: name });
    this.opened = this.open();
  }

  /** Show our own run alone, in a new Python if the last has stopped. No code of the student's runs. */
  async open() {
    if (this.#closed) return;
    if (this.python.state === "stopped") this.python = new Python(this.places, () => this.showWaiting());
    try {
      const payload = await this.host.send({ do: "exercise", case: this.exercise.case }, [], () => {});
      this.blank.remove();
      this.player?.destroy();
      this.player = new Player(this.stage, this.host, payload);
      const replied = watcher();
      this.player.parts.push({ show: () => replied(this.player?.recording) && this.showMarking() });
    } catch (error) {
      this.blank.textContent = /** @type {Error} */ (error).message;
    }
  }

  async run() {
    if (this.runner.disabled) return;
    this.runner.disabled = true;
    this.say("");
    if (this.python.state === "stopped") this.opened = this.open();
    await Promise.all([this.opened, this.editing]);
    const { python } = this;
    await this.player?.send({ do: "run", code: this.editor?.text() });
    if (python.state === "stopped" && python.reason !== STOPPED) this.say(python.reason);
    this.runner.disabled = false;
  }

  stop() {
    this.python.stop(STOPPED);
    this.player?.destroy();
    this.player = undefined;
    this.stage.append(Object.assign(this.blank, { textContent: "Starting Python again…" }));
    this.say(STOPPED);
    this.opened = this.open();
  }

  showMarking() {
    /** @type {{marking?: Marking}} */
    const { marking } = /** @type {any} */ (this.player?.recording.scene ?? {});
    if (!marking) return;
    const { passed, verdict, details, line, printed } = marking;
    this.say(verdict, passed);
    Object.assign(this.details, { textContent: details, hidden: !details });
    Object.assign(this.printed, { textContent: printed, hidden: !printed });
    if (line) this.editor?.goTo(line);
  }

  /** @param {string} text */
  say(text, right = false) {
    this.verdict.textContent = text;
    this.verdict.classList.toggle("right", right);
    this.details.hidden = this.printed.hidden = true;
  }

  showWaiting() {
    const { state, busy } = this.python;
    const show = (/** @type {boolean} */ long) => {
      this.stopper.disabled = !long;
      this.waiting.textContent = state === "loading" ? "Starting Python…" : long ? "Running…" : "";
    };
    clearTimeout(this.#timer);
    if (state === "ready" && busy) this.#timer = setTimeout(show, PATIENCE_MS, true);
    else show(false);
  }

  restyle() {
    this.player?.restyle();
  }

  destroy() {
    this.#closed = true;
    this.python.stop(STOPPED);
    this.player?.destroy();
    this.editing.then(() => this.editor?.destroy());
    this.element.remove();
  }
}
