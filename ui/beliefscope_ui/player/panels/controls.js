/** A list of the desk's controls. Each stays on the page from scene to scene, so it keeps its focus and its drag. */

import { h } from "./dom.js";
import { FIELDS } from "./fields.js";

/** @import {Control, Message} from "../state/protocol.js" */
/** @import {Field} from "./fields.js" */

export class Controls {
  /** @type {Map<string, {field: Field, control: Control, unanswered: number, drawn: string}>} */
  #shown = new Map();

  /**
   * @param {(message: Message, files?: File[]) => Promise<unknown>} send Gives the desk's refusal, if any.
   * @param {HTMLElement} [element]
   */
  constructor(send, element = h("div", { class: "controls" })) {
    this.send = send;
    this.element = element;
  }

  /** @param {Control[]} controls */
  show(controls) {
    const old = this.#shown;
    this.#shown = new Map();
    for (const control of controls) {
      let { key } = control;
      while (this.#shown.has(key)) key += "+";
      const entry = Object.assign(old.get(key) ?? this.#make(control), { control });
      this.#shown.set(key, entry);
      // A reply to an earlier change must not overwrite a later one.
      const drawn = JSON.stringify(control);
      if (!entry.unanswered && drawn !== entry.drawn) entry.field.show(control);
      entry.drawn = drawn;
    }
    for (const [key, { field }] of old) if (!this.#shown.has(key)) field.element.remove();
    [...this.#shown.values()].forEach(({ field }, place) => {
      const there = this.element.children[place] ?? null;
      if (there !== field.element) this.element.insertBefore(field.element, there);
    });
  }

  /** @param {Control} control */
  #make(control) {
    /** @type {import("./fields.js").Change} */
    const change = async (value, { files, gesture } = {}) => {
      entry.unanswered++;
      const refused = await this.send({ ...entry.control.send, value, gesture }, files);
      if (!--entry.unanswered) entry.field.show(entry.control, !!refused);
    };
    const field = FIELDS[control.kind](control, change, (element) => new Controls(this.send, element));
    const entry = { field, control, unanswered: 0, drawn: "" };
    return entry;
  }
}
