/** What a student has typed for each exercise, kept in the browser. Two courses on one host keep theirs apart. */

export class Drafts {
  #course = location.pathname.replace(/[^/]*$/, "");
  /** For a browser that allows no storage. @type {Map<string, string>} */
  #here = new Map();

  /** @param {string} exercise */
  #key(exercise) {
    return `beliefscope rule ${this.#course}${exercise}`;
  }

  /** @param {string} exercise */
  text(exercise) {
    try {
      return this.#here.get(exercise) ?? localStorage.getItem(this.#key(exercise));
    } catch {
      return null;
    }
  }

  /**
   * @param {string} exercise
   * @param {string} text
   */
  keep(exercise, text) {
    this.#here.set(exercise, text);
    try {
      localStorage.setItem(this.#key(exercise), text);
    } catch {
      // It then lasts as long as the page.
    }
  }
}
