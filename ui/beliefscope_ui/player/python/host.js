/** A desk in the browser's Python, as a player's host. */

/** @import {Host} from "../state/protocol.js" */
/** @import {Python} from "./python.js" */

const PATIENCE_MS = 400;

/** @implements {Host} */
export class PythonHost {
  /**
   * @param {() => Python} python
   * @param {string} desk Its name in hosts/site/visit.py.
   * @param {(query: Record<string, string>) => void} [remember]
   */
  constructor(python, desk, remember) {
    this.python = python;
    this.desk = desk;
    this.remember = remember;
  }

  /**
   * @param {object} request
   * @param {Uint8Array[]} [files]
   */
  call(request, files) {
    return this.python().call({ desk: this.desk, ...request }, files);
  }

  /** @type {NonNullable<Host["send"]>} */
  async send(message, files, report) {
    const say = () => report(this.python().state === "loading" ? "Starting Python…" : "Working…");
    const timer = setInterval(say, PATIENCE_MS);
    try {
      const contents = await Promise.all(files.map(async (file) => new Uint8Array(await file.arrayBuffer())));
      const reply = await this.call({ message, names: files.map(({ name }) => name) }, contents);
      return /** @type {Uint8Array} */ (reply);
    } finally {
      clearInterval(timer);
    }
  }

  /** @type {Host["load"]} */
  async load(token, name) {
    return (await this.call({ token, chunk: name })) ?? new Promise(() => {}); // a newer scene is on its way
  }

  /** @type {NonNullable<Host["file"]>} */
  async file(name, query) {
    return new Blob([/** @type {BlobPart} */ (await this.call({ file: name, query }))]);
  }
}
