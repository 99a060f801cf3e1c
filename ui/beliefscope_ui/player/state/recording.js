/** Look-ups in a recorded scene. A step's state is one iteration's for the nodes done, else the last one's. */

/** @import {Curves, Frame, Graph, Moment, Scene, Sum} from "./types.js" */
/** @import {Chunks} from "./chunks.js" */

export class Recording {
  /**
   * @param {Scene} scene
   * @param {Chunks} store
   */
  constructor(scene, store) {
    this.scene = scene;
    this.store = store;
    this.per = Math.max(scene.perIteration, 1);
    this.steps = Math.max(...scene.runs.map((run) => run.steps));
    this.iterations = Math.ceil(this.steps / this.per);
  }

  /** The run to whose graph the state's rows belong. */
  pane = 0;

  get graph() {
    return this.graphOf(this.pane);
  }

  /**
   * @param {number} run
   * @returns {Graph | undefined}
   */
  graphOf(run) {
    return this.store.get(this.scene.runs[run].graph);
  }

  /**
   * The row of the same node in another run's graph, or -1.
   * @param {number} row
   * @param {number} to
   */
  rowIn(row, to, from = this.pane) {
    const [own, other] = [this.graphOf(from), this.graphOf(to)];
    return own === other || row < 0 ? row : (other?.ids.indexOf(own?.ids[row] ?? "") ?? -1);
  }

  /** The iteration that a step belongs to. @param {number} step */
  iterationOf(step) {
    return Math.ceil(step / this.per);
  }

  /**
   * The step one node, or one iteration's boundary, away.
   * @param {number} step
   * @param {1 | -1} direction
   * @param {boolean} whole
   */
  neighbour(step, direction, whole) {
    const boundary = direction > 0 ? Math.floor(step / this.per) + 1 : this.iterationOf(step) - 1;
    return Math.min(Math.max(whole ? boundary * this.per : step + direction, 0), this.steps);
  }

  /**
   * @param {number} run
   * @param {number} step
   * @returns {Moment | undefined} Undefined until its frames have arrived.
   */
  moment(run, step) {
    const { steps, status } = this.scene.runs[run];
    const iteration = this.iterationOf(Math.min(step, steps));
    /** @type {(Frame | undefined)[]} */
    const [first, before, after] = [0, Math.max(iteration - 1, 0), iteration].map((at) =>
      this.store.get(`${run}/frame/${at}`),
    );
    if (!first || !before || !after) return undefined;
    const order = /** @type {Uint32Array} */ (after.order ?? first.order);
    const together = !iteration || !order.length || step > steps || (step === steps && status === "solved");
    const done = together ? order.length : Math.ceil(((step - (iteration - 1) * this.per) * order.length) / this.per);
    const [labels, strength] = [before.labels.slice(), before.strength.slice()];
    const fresh = new Uint8Array(labels.length);
    for (let i = 0; i < done; i++) {
      const row = order[i];
      labels[row] = after.labels[row];
      strength[row] = after.strength[row];
      fresh[row] = 1;
    }
    const node = together ? -1 : order[done - 1];
    return { iteration, node, fresh, before, after, labels, strength, ended: step >= steps };
  }

  /**
   * Load what the next few steps will show before they are asked for.
   * @param {number} run
   * @param {{step: number, whole: boolean, selected: number}} state
   */
  lookAhead(run, { step, whole, selected }) {
    const { store, scene } = this;
    const { steps, iterations } = scene.runs[run];
    const iteration = this.iterationOf(Math.min(step, steps));
    for (const near of [iteration + 1, iteration - 2, iteration + 2].filter((n) => n >= 0 && n <= iterations)) {
      store.get(`${run}/frame/${near}`, false);
      if (selected >= 0) store.get(`${run}/sums/${near}/${Math.floor(selected / scene.page)}`, false);
    }
    const order = store.get(`${run}/frame/${iteration}`)?.order ?? store.get(`${run}/frame/0`)?.order;
    if (whole || scene.drawing === "none" || !order?.length) return;
    const done = step - (iteration - 1) * this.per;
    for (const place of [done, done + 1, done + 8, done + 32, done - 2, done - 9]) {
      const at = iteration + Math.floor(place / this.per);
      const page = Math.floor(order[(((place % this.per) + this.per) % this.per) % order.length] / scene.page);
      if (at < 1 || at > iterations) continue;
      store.get(`${run}/sums/${at}/${page}`, false);
      store.get(`${run}/curves/${page}`, false);
    }
  }

  /**
   * @param {number} run
   * @param {number} iteration
   * @param {number} row
   * @returns {Sum | null | undefined} Null if a saved lesson had no room for it.
   */
  sum(run, iteration, row) {
    const lone = `${run}/sum/${iteration}/${row}`;
    if (lone in this.store.inline) return this.store.get(lone).sums[0];
    const chunk = this.store.get(`${run}/sums/${iteration}/${Math.floor(row / this.scene.page)}`);
    return chunk && chunk.sums[row % this.scene.page];
  }

  /**
   * The histories of the unknown nodes on the same page as `row`.
   * @param {number} run
   * @param {number} row
   */
  histories(run, row) {
    const { page, classes } = this.scene;
    const first = row - (row % page);
    /** @type {Curves | undefined} */
    const curves = this.store.get(`${run}/curves/${first / page}`);
    const known = this.graphOf(run)?.known;
    if (!curves || !known) return undefined;
    const count = Math.min(page, known.length - first);
    return {
      source: curves,
      iterations: curves.iterations,
      rows: Array.from({ length: count }, (_, i) => first + i).filter((each) => !known[each]),
      at: (/** @type {number} */ index, /** @type {number} */ node) => {
        const start = (index * count + node - first) * classes.length;
        return curves.beliefs.subarray(start, start + classes.length);
      },
    };
  }
}

/**
 * The frame that holds a node's state at this moment.
 * @param {Moment} moment
 * @param {number} row
 */
export function frameOf(moment, row) {
  return moment.fresh[row] ? moment.after : moment.before;
}

/**
 * The iteration of a node's latest update.
 * @param {{graph: Graph, moment: Moment}} picture
 * @param {number} row
 */
export function reached({ graph, moment }, row) {
  return Math.max(moment.iteration - +!(moment.fresh[row] || graph.known[row]), 0);
}

/** Whether any node has a hidden true class. @param {Graph} graph */
export function isScored({ truth, known }) {
  return truth.some((label, row) => label >= 0 && !known[row]);
}

/**
 * @param {Graph} graph
 * @param {number} row
 */
export function nameOf(graph, row) {
  return (graph.names ?? graph.ids)[row];
}
