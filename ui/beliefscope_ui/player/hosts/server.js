/** The app's server as a player's host. If the server loses the desk, the host sets up another just like it. */

import { unpack } from "../state/chunks.js";
import { kept } from "../state/keeping.js";

/** @import {Host, Message} from "../state/protocol.js" */

const DESKS = new URL("../../../desk/", import.meta.url);
const POLL_MS = 400;
const PATIENCE_MS = 60000;

/** The server is away, or no longer holds the desk. */
class Lost extends Error {}

/** @implements {Host} */
export class Server {
  /** @type {(() => Promise<void>) | undefined} Makes a new session's desk what the old one was. */
  #restore;
  /** @type {Promise<void> | undefined} */
  #restoring;
  /** @type {Record<string, string> | undefined} The link to what is on show. */
  #link;
  #page = location.pathname;

  /**
   * @param {{desk: string, session: string, comparing?: boolean}} data
   * @param {() => void} wake Has Streamlit run the page again, which makes a desk if there is none.
   */
  constructor(data, wake) {
    this.data = data;
    this.wake = wake;
    /** Called when the scene on show is no longer the desk's. */
    this.stale = () => {};
  }

  /** Take what a run of the page has sent. Gives whether that comes from a new session. @param {Server["data"]} data */
  renew(data) {
    const restarted = data.session !== this.data.session;
    this.data = data;
    if (restarted) {
      const query = this.#link;
      this.#restore = async () => {
        const { scene } = unpack(await this.#post(...(await this.arrival(query ?? {})), () => {}));
        this.#restore = undefined;
        if (scene.problem) throw new Error(scene.problem); // the waiting message was meant for another graph
      };
    } else this.#page = location.pathname;
    return restarted;
  }

  /**
   * The message that follows a link, and its files.
   * @param {Record<string, string>} query
   * @returns {Promise<[Message, File[]]>}
   */
  async arrival(query) {
    return [{ do: "link", query, comparing: this.data.comparing }, query.graph === "current" ? await kept() : []];
  }

  /** @type {NonNullable<Host["send"]>} */
  send(message, files, report) {
    return this.#persisting(() => this.#post(message, files, report), report);
  }

  /** @type {Host["load"]} */
  async load(token, name) {
    const response = await this.#persisting(() => this.#request(`chunk/${token}/${name}`));
    if (response.status !== 204) return new Uint8Array(await response.arrayBuffer());
    this.stale();
    return new Promise(() => {}); // the next scene brings chunks of its own
  }

  /** @type {NonNullable<Host["file"]>} */
  async file(name, query) {
    const search = new URLSearchParams(/** @type {any} */ (query));
    return (await this.#persisting(() => this.#request(`file/${name}?${search}`))).blob();
  }

  /** @param {Record<string, string>} query */
  remember(query) {
    this.#link = query;
    if (location.pathname === this.#page) history.replaceState(history.state, "", `?${new URLSearchParams(query)}`);
  }

  /** The body is a line of JSON, then the files. @type {NonNullable<Host["send"]>} */
  async #post(message, files, report) {
    const line = JSON.stringify({ message, files: files.map(({ name, size }) => ({ name, size })) });
    const poll = setInterval(async () => {
      const text = await this.#request("progress").then(
        (response) => response.text(),
        () => "",
      );
      if (waiting) report(text || "Working…");
    }, POLL_MS);
    let waiting = true;
    try {
      const body = files.length ? new Blob([line, "\n", ...files]) : line;
      return new Uint8Array(await (await this.#request("message", { method: "POST", body })).arrayBuffer());
    } finally {
      waiting = false;
      clearInterval(poll);
    }
  }

  /**
   * @template T
   * @param {() => Promise<T>} attempt
   * @param {(progress: string) => void} [report]
   */
  async #persisting(attempt, report) {
    for (const began = Date.now(); ; await new Promise((resolve) => setTimeout(resolve, POLL_MS))) {
      try {
        if (this.#restore) await (this.#restoring ??= this.#restore().finally(() => (this.#restoring = undefined)));
        return await attempt();
      } catch (error) {
        if (!(error instanceof Lost) || Date.now() - began > PATIENCE_MS) throw error;
        report?.("Waiting for the server…");
        if (error.cause === 404) this.wake();
      }
    }
  }

  /**
   * @param {string} path
   * @param {RequestInit} [options]
   */
  async #request(path, options) {
    const response = await fetch(new URL(`${this.data.desk}/${path}`, DESKS), options).catch(() => undefined);
    if (response?.ok) return response;
    if (response && ![404, 502, 503].includes(response.status)) throw new Error(await response.text());
    const text = "The server does not answer, so that was not done. Is Beliefscope still running?";
    throw new Lost(text, { cause: response?.status });
  }
}
