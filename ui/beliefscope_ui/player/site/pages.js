/** Each kind of page: it fetches what it needs, and gives a function that puts it on the screen. */

import { h } from "../panels/dom.js";
import { Player } from "../player.js";
import { practice } from "../practice/practice.js";
import { goToStep, proseAlone, Reading } from "../reading/reading.js";
import { kept } from "../state/keeping.js";
import { Writing } from "../write/writing.js";

/** @import {Query, Shown, Site} from "./site.js" */

/** @typedef {(site: Site, query: Query, report: (words: string) => void) => Promise<(main: HTMLElement) => Shown>} Kind */

/**
 * @param {Site} site
 * @returns {Promise<any>} What was written for the page that is being opened.
 */
async function contents(site) {
  const response = await fetch(site.asset(`pages/${site.page}.json`));
  if (!response.ok) throw new Error("The site has been replaced by a newer one. Reload the page.");
  return response.json();
}

/** @type {Kind} */
async function home(site) {
  const { body } = new DOMParser().parseFromString(await contents(site), "text/html");
  if (matchMedia("(prefers-reduced-motion)").matches)
    for (const each of body.querySelectorAll("animate")) each.remove();
  return (main) => (main.append(...body.childNodes), { destroy() {} });
}

/** @type {Kind} */
async function lesson(site, query, report) {
  const [name, host] = [site.page, site.host(`lesson/${site.page}`)];
  const page = await contents(site);
  /** @type {string[]} */
  const cases = page.passages.flatMap((/** @type {any} */ { figure }) => figure?.name ?? []);
  host.recording = (message) => {
    const { case: asked = cases[0], step = "0", ...settings } = /** @type {Query} */ (message.query ?? {});
    const plain = message.do === "link" && cases.includes(asked) && /^\d+$/.test(step) && !Object.keys(settings).length;
    return plain ? site.asset(`recorded/${name}-${cases.indexOf(asked)}.bin`) : undefined;
  };
  /** @type {Reading} */
  let reading;
  const play = (/** @type {number} */ step) => {
    const other = site.host("playground");
    other.catchUp();
    other.used = true;
    host.call({ play: step }).catch(() => {}); // the playground will say why
    site.go(reading.player.recording.scene.runs.length > 1 ? "compare" : "playground", {});
  };
  const ways = { address: site.address.bind(site), go: site.go.bind(site), play };
  if (!cases.length) return (main) => (proseAlone(main, page, ways), { destroy() {} });
  const payload = await host.send({ do: "link", query }, [], report);
  return (main) => {
    reading = new Reading(main, host, payload, page, ways);
    goToStep(reading.player, query);
    return reading.player;
  };
}

/** The playground and the compare page, which share a desk. @type {Kind} */
async function playground(site, query, report) {
  const [name, host] = [site.page, site.host("playground")];
  const message = { do: "link", query, comparing: name === "compare" };
  const fresh = !host.used && !Object.keys(query).length;
  host.recording = (asked) => (fresh && asked === message ? site.asset(`recorded/${name}.bin`) : undefined);
  const payload = await host.send(message, query.graph === "current" ? await kept() : [], report);
  return (main) => {
    main.append(h("h1", { class: "unseen" }, name === "compare" ? "Compare" : "Playground"));
    return new Player(main, host, payload);
  };
}

/** @type {Kind} */
async function problems(site, query, report) {
  const [host, message] = [site.host("practice"), { do: "link", query }];
  const fresh = !host.used && !Object.keys(query).length;
  host.recording = (asked) => (fresh && asked === message ? site.asset("recorded/practice.bin") : undefined);
  const payload = await host.send(message, [], report);
  return (main) => practice(main, host, payload);
}

/** @type {Kind} */
async function write(site, query) {
  const [remember, exercises] = [site.host("write").remember ?? (() => {}), await contents(site)];
  return (main) => new Writing(main, { exercises, places: site.places, query }, remember);
}

/** The study's report is a whole page with its own styles. @type {Kind} */
async function study(site) {
  const frame = h("iframe", { title: "The study's report", src: site.asset("study.html") });
  return (main) => (main.append(frame), { destroy() {} });
}

/** @type {Record<string, Kind>} */
export const PAGES = { home, lesson, playground, practice: problems, write, study };
