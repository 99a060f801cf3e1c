/** A lesson's prose: each passage with the button for its case, and the way on to the next lesson. */

import { prose, typeset } from "../maths.js";
import { h } from "../panels/dom.js";
import { icon } from "../panels/icons.js";

/** @import {Figure, Page, Passage, Query, Ways} from "./types.js" */

export class Article {
  /**
   * @param {Page} page
   * @param {Ways} ways
   * @param {(query: Query) => void} open Show one of this lesson's cases.
   */
  constructor(page, ways, open) {
    this.page = page;
    this.ways = ways;
    this.open = open;
    const at = page.pages.findIndex(({ name }) => name === page.name);
    const number = page.pages[at]?.label.match(/^\d+/)?.[0];
    this.sections = page.passages.map((passage, index) => this.section(passage, index));
    this.element = h(
      "article",
      { class: "article" },
      h("header", {}, number && h("p", { class: "kicker" }, `Lesson ${number}`), h("h1", {}, ...prose(page.title))),
      ...this.sections,
      this.footer(at),
    );
  }

  /**
   * @param {Passage} passage
   * @param {number} index
   */
  section({ before, figure, after }, index) {
    return h(
      "section",
      { class: "passage", style: `--place: ${2 * index + 2}` },
      ...this.prose(before),
      figure && this.cue(figure),
      figure && figure.code !== null && this.exercise(figure),
      ...this.prose(after),
    );
  }

  /** @param {string} html Python has escaped all that the lesson's author wrote. */
  prose(html) {
    const holder = Object.assign(h("div"), { innerHTML: html });
    typeset(holder);
    for (const link of holder.querySelectorAll("a")) if (link.dataset.page !== undefined) this.direct(link);
    for (const table of holder.querySelectorAll("table")) frame(table);
    for (const wide of holder.querySelectorAll("pre, .math.block")) wide.setAttribute("tabindex", "0");
    return [...holder.childNodes];
  }

  /** Give a link to another page or case its address, or make it plain words. @param {HTMLAnchorElement} link */
  direct(link) {
    const { page, case: name, query } = link.dataset;
    const asked = { ...Object.fromEntries(new URLSearchParams(query)), ...(name && { case: name }) };
    link.replaceWith(this.link(page || this.page.name, asked, ...link.childNodes));
  }

  /**
   * @param {string} page
   * @param {Query} query
   * @param {...(Node | string)} content
   */
  link(page, query, ...content) {
    const { address, go } = this.ways;
    const here = page === this.page.name;
    if (!here && !this.page.pages.some(({ name }) => name === page)) return h("span", {}, ...content);
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || !(here || go)) return;
      event.preventDefault();
      if (here) this.open(query);
      else go?.(page, query);
    };
    return h("a", { href: address?.(page, query) ?? `?${new URLSearchParams(query)}`, onclick }, ...content);
  }

  /** @param {Figure} figure */
  cue({ name, title }) {
    const button = h(
      "button",
      { onclick: () => this.open({ case: name }) },
      icon("play"),
      h("span", {}, ...prose(title)),
    );
    const { play } = this.ways;
    const change =
      play &&
      h(
        "button",
        { class: "change", title: "Change this case in the playground", onclick: () => play(0) },
        "Change it",
      );
    return h("div", { class: "cue" }, button, change);
  }

  /** @param {Figure} figure */
  exercise(figure) {
    const place = h("div", { class: "exercise" }, h("pre", { tabindex: 0 }, h("code", {}, figure.code)));
    if (this.page.pages.some(({ name }) => name === "write")) {
      place.append(h("p", {}, this.link("write", { exercise: `${this.page.name}/${figure.name}` }, "Write it")));
    }
    this.ways.exercise?.(place, figure);
    return place;
  }

  /** @param {number} at This page's place in the menu. */
  footer(at) {
    const { pages } = this.page;
    const neighbours = Object.entries(pages[at]?.lesson ? { Next: pages[at + 1], Previous: pages[at - 1] } : {});
    const links = neighbours.map(([word, to]) => to && this.link(to.name, {}, h("small", {}, word), to.label));
    return h("footer", {}, ...links);
  }

  /** Mark the passage whose case is in the figure. @param {number} index */
  light(index) {
    this.sections.forEach((section, n) => {
      section.classList.toggle("open", n === index);
      section.querySelector(".cue button")?.setAttribute("aria-pressed", `${n === index}`);
    });
  }

  /** A passage's tables, formulas and pictures, copied for full screen. @param {number} index */
  exhibits(index) {
    const found = this.sections[index].querySelectorAll(":scope > .tabled, .math.block, img");
    return [...found].map((element) => element.cloneNode(true));
  }
}

/** Let a wide table scroll, and give each cell its heading, for a screen too narrow for columns. @param {HTMLTableElement} table */
function frame(table) {
  const [head, ...rows] = table.rows;
  for (const row of rows)
    for (const cell of row.cells) cell.dataset.heading = head.cells[cell.cellIndex].textContent ?? "";
  const sheet = h("div", { class: "tabled", tabindex: 0 });
  table.replaceWith(sheet);
  sheet.append(table);
}
