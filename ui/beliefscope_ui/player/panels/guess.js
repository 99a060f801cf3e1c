/** Where a guess is typed while a value is withheld. A digit typed anywhere starts one, so the arrow keys stay free. */

import { columnOf } from "../paint/arithmetic.js";
import { h, patch } from "./dom.js";

/** @import {View} from "../paint/compose.js" */
/** @import {Player} from "../player.js" */

export class Guess {
  question = h("span");
  field = h("input", { "aria-label": "Your guess", placeholder: "your guess", autocomplete: "off", maxlength: 60 });

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    const { field } = this;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      player.root.focus({ preventScroll: true });
      player.move(1);
    };
    const parts = [h("label", {}, this.question, field), h("button", {}, "Show the answer")];
    this.element = h("form", { class: "guess", hidden: true, onsubmit }, ...parts);
    field.oninput = () => player.set({ guess: field.value });
    const start = (/** @type {KeyboardEvent} */ event) => {
      const target = event.composedPath()[0];
      const typing =
        target instanceof Element && target.closest("input:not([type=range]), textarea, [contenteditable]");
      if (!this.element.hidden && !typing && /^[\d.,]$/.test(event.key)) field.focus();
    };
    addEventListener("keydown", start, { signal: player.closed.signal });
  }

  /** @param {View} view */
  show({ picture, sum }) {
    const { guess } = this.player.state;
    this.element.hidden = !sum || picture.asked < 0;
    if (!sum || this.element.hidden) return;
    const name = picture.scene.classes[columnOf(sum, picture.column)];
    const sending = sum.messages?.some(({ to }) => to === picture.recipient);
    patch(this.question, sum.form === "threshold" ? "Class" : sending ? `For ${name}` : `P(${name})`);
    if (this.field.value !== guess) this.field.value = guess;
  }
}
