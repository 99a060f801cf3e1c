/** The player's state. Only `Store.set` changes it, and each change makes a new frozen object. */

export const START = {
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
  /** Whether the answer to a question at the very start is being withheld. */
  held: false,
  /** Which of the scene's stops this is, where several share the step. */
  stop: -1,
  /** Whether full screen shows the tables and formulas of the case's prose. */
  exhibit: false,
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
  /** The question whose answer stands in the panel, and which of its figures. */
  question: "",
  figure: "",
  /** @type {import("../paint/layers.js").Switches} The visitor's own. */
  layers: {},
  /** What was typed while this step's value was withheld. */
  guess: "",
};
/** @typedef {Readonly<typeof START>} State */

export class Store {
  /** @type {Set<(state: State, before: State) => void>} */
  #listeners = new Set();
  /** @type {State} */
  #state;

  /** @param {Partial<State>} [first] */
  constructor(first) {
    this.#state = Object.freeze({ ...START, ...first });
  }

  get state() {
    return this.#state;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    const before = this.#state;
    const moved = (changes.step ?? before.step) !== before.step;
    const state = { ...before, ...(moved && { summary: false, held: false, guess: "" }), ...changes };
    state.asking &&= state.step > 0 && !state.whole && !state.summary;
    this.#state = Object.freeze(state);
    for (const listener of this.#listeners) listener(this.#state, before);
  }

  /**
   * @param {(state: State, before: State) => void} listener
   * @returns {() => void} Stops listening.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
