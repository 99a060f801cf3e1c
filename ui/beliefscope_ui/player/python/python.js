/** The page's side of the worker in which Python runs. */

/** @typedef {{runtime: string, code: string, worker: string}} Places Of the runtime's folder, our Python and worker.js. */

export class Python {
  /** @type {"loading" | "ready" | "stopped"} */
  state = "loading";
  /** Why it has stopped. */
  reason = "";
  /** @type {Map<number, PromiseWithResolvers<Uint8Array | null>>} */
  #waiting = new Map();
  #calls = 0;
  #worker;

  /**
   * @param {Places} places
   * @param {() => void} changed Hears each change of `state` and of `busy`.
   */
  constructor(places, changed) {
    this.changed = changed;
    this.#worker = new Worker(places.worker, { type: "module" });
    this.#worker.onerror = () => this.stop("Python could not be loaded. Check the connection, and reload the page.");
    this.#worker.onmessage = ({ data: { id, reply, problem, fatal } }) => {
      if (fatal) return this.stop(`Python ${this.state === "ready" ? "has stopped" : "could not start"}: ${problem}`);
      if (problem) this.#waiting.get(id)?.reject(new Error(problem));
      else this.#waiting.get(id)?.resolve(reply ?? null);
      this.#waiting.delete(id);
      this.state = "ready";
      changed();
    };
    /** Settles when Python is ready, or has failed. */
    this.started = this.#post({ places }).catch(() => {});
  }

  get busy() {
    return this.#waiting.size > 0;
  }

  /**
   * Calls are answered in their order, and wait until Python is ready.
   * @param {object} request See hosts/site/visit.py.
   * @param {Uint8Array[]} [files]
   */
  call(request, files = []) {
    const reply = this.#post({ request, files });
    this.changed();
    return reply;
  }

  /** End the worker, whatever it is doing. Every call, now and later, fails with this reason. @param {string} reason */
  stop(reason) {
    this.#worker.terminate();
    Object.assign(this, { state: "stopped", reason });
    for (const { reject } of this.#waiting.values()) reject(new Error(reason));
    this.#waiting.clear();
    this.changed();
  }

  /**
   * @param {object} message
   * @returns {Promise<Uint8Array | null>}
   */
  #post(message) {
    if (this.state === "stopped") return Promise.reject(new Error(this.reason));
    const [id, waiting] = [this.#calls++, Promise.withResolvers()];
    this.#waiting.set(id, waiting);
    this.#worker.postMessage({ id, ...message });
    return waiting.promise;
  }
}
