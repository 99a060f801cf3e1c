/** The static site. Its pages replace one another in place, so that Python starts once for a whole visit. */

import { fill, h } from "../panels/dom.js";
import { Python } from "../python/python.js";
import { PAGES } from "./pages.js";
import { RecordedHost } from "./recorded.js";

/** @typedef {Record<string, string>} Query */

/**
 * @typedef {object} Plan What hosts/site/building.py puts in every page.
 * @property {string} assets The folder of this build's files.
 * @property {string} runtime
 * @property {Record<string, {kind: string, title: string}>} pages By name.
 */

/** @typedef {{destroy: () => void, restyle?: () => void}} Shown */

const ROOT = new URL(".", location.href);

export class Site {
  main = /** @type {HTMLElement} */ (document.querySelector("main"));
  status = /** @type {HTMLElement} */ (document.querySelector(".site-status"));
  /** @type {Plan} */
  plan = JSON.parse(document.getElementById("plan")?.textContent ?? "");
  places = {
    runtime: new URL(`${this.plan.runtime}/`, ROOT).href,
    code: this.asset("python.bin"),
    worker: this.asset("worker.js"),
  };
  /** @type {Map<string, RecordedHost>} */
  hosts = new Map();
  /** @type {Python | undefined} */
  #python;
  /** @type {Shown | undefined} */
  #shown;
  #visits = 0;
  page = "";

  constructor() {
    document.addEventListener("click", (event) => this.follow(event));
    addEventListener("popstate", () => this.show());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#shown?.restyle?.());
    this.show().then(() => this.prepare());
  }

  /** @param {string} path */
  asset(path) {
    return new URL([this.plan.assets, ...path.split("/")].map(encodeURIComponent).join("/"), ROOT).href;
  }

  /**
   * @param {string} page
   * @param {Query} query
   */
  address(page, query) {
    return new URL(`${page}.html?${new URLSearchParams(query)}`.replace(/\?$/, ""), ROOT).href;
  }

  /** The page at an address, with or without its ending. @param {URL | Location} address */
  pageAt({ href, pathname }) {
    if (!href.startsWith(ROOT.href)) return undefined;
    const name = decodeURIComponent(pathname.slice(ROOT.pathname.length)).replace(/\.html$/, "") || "index";
    return Object.hasOwn(this.plan.pages, name) ? name : undefined;
  }

  python() {
    if (!this.#python) (this.#python = new Python(this.places, () => this.showStatus())).changed();
    return this.#python;
  }

  /** @param {string} desk */
  host(desk) {
    const host = this.hosts.get(desk) ?? new RecordedHost(() => this.python(), desk);
    this.hosts.set(desk, host);
    const [page, visit] = [this.page, this.#visits];
    host.remember = (query) => visit === this.#visits && history.replaceState(null, "", this.address(page, query));
    return host;
  }

  /** @param {MouseEvent} event */
  follow(event) {
    const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
    if (!(link instanceof HTMLAnchorElement) || link.target || link.download || event.defaultPrevented) return;
    const address = new URL(link.href);
    const page = this.pageAt(address);
    if (!page || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    this.go(page, Object.fromEntries(address.searchParams));
  }

  /**
   * @param {string} page
   * @param {Query} query
   */
  go(page, query) {
    history.pushState(null, "", this.address(page, query));
    this.show();
  }

  /** The old page stays until the new one is ready, unless that has to wait for Python. */
  async show() {
    const [visit, page] = [++this.#visits, (this.page = this.pageAt(location) ?? "index")];
    const { kind, title } = this.plan.pages[page];
    document.title = title;
    for (const link of document.querySelectorAll(".site-bar nav a")) {
      link.ariaCurrent = this.pageAt(new URL(/** @type {HTMLAnchorElement} */ (link).href)) === page ? "page" : null;
      const { offsetLeft, parentElement: menu } = /** @type {HTMLElement} */ (link);
      if (link.ariaCurrent) menu?.scrollTo(offsetLeft - menu.offsetLeft - menu.clientWidth / 3, 0);
    }
    const clear = (/** @type {string} */ words = "") => {
      if (visit !== this.#visits) return false;
      this.#shown?.destroy();
      this.#shown = undefined;
      fill(this.main, words && h("p", { class: "site-waiting", role: "status" }, words));
      this.main.className = `is-${kind}`;
      return true;
    };
    try {
      const query = Object.fromEntries(new URLSearchParams(location.search));
      const open = await PAGES[kind](this, query, clear);
      if (clear()) this.#shown = open(this.main);
      if (visit > 1) this.prepare();
    } catch (error) {
      clear(`This page could not be opened. ${/** @type {Error} */ (error).message}`);
    }
  }

  /** Once the first picture is up: start Python, and then keep a copy of the site for working offline. */
  async prepare() {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    if (this.plan.pages[this.page].kind !== "write") {
      await this.python().started;
      for (const host of this.hosts.values()) host.catchUp();
    }
    navigator.serviceWorker?.register(new URL("offline.js", ROOT)).catch(() => {}); // a private window refuses
  }

  showStatus() {
    const { state, reason } = this.python();
    const words = { loading: "Starting Python…", ready: "", stopped: "Python has stopped. Reload the page." };
    if (this.status.dataset.state === state) return;
    this.status.dataset.state = state;
    Object.assign(this.status, { textContent: words[state], title: reason });
  }
}

new Site();
