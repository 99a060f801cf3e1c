/** Messages on their way to the desk. They go one at a time, in order, and none is lost. */

/** @import {Message} from "./protocol.js" */

export class Outbox {
  /** @type {{message: Message, files: File[], done: (() => void)[]}[]} */
  #waiting = [];
  busy = false;

  /** @param {(message: Message, files: File[]) => Promise<void>} deliver It deals with its own failures. */
  constructor(deliver) {
    this.deliver = deliver;
  }

  /**
   * A message takes the place of a waiting one of the same gesture, so a drag never falls behind.
   * @param {Message} message
   * @param {File[]} [files]
   * @returns {Promise<void>} Settled once the reply is on show.
   */
  post(message, files = []) {
    return new Promise((resolve) => {
      const overtaken = message.gesture && this.#waiting.at(-1)?.message.gesture === message.gesture;
      const earlier = overtaken ? (this.#waiting.pop()?.done ?? []) : [];
      this.#waiting.push({ message, files, done: [...earlier, resolve] });
      if (!this.busy) this.#next();
    });
  }

  async #next() {
    const next = this.#waiting.shift();
    this.busy = !!next;
    if (!next) return;
    try {
      await this.deliver(next.message, next.files);
    } finally {
      this.#next();
      next.done.forEach((resolve) => resolve());
    }
  }
}
