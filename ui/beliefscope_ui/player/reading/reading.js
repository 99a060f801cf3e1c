/** The reading page: a lesson's prose beside one player, which shows the case that the reader has come to. */

import { h } from "../panels/dom.js";
import { Player } from "../player.js";
import { Article } from "./article.js";
import { Following } from "./following.js";

/** @import {Host} from "../state/protocol.js" */
/** @import {Page, Query, Ways} from "./types.js" */

/** In a link, any run's last step and any lesson's last case: see course/model.py. */
const [END, LAST] = [`${10 ** 12}`, "$"];

/**
 * A lesson without cases, such as the glossary.
 * @param {Element | ShadowRoot} parent
 * @param {Page} page
 * @param {Ways} ways
 */
export function proseAlone(parent, page, ways) {
  const { element } = new Article(page, ways, () => {});
  return parent.appendChild(h("div", { class: "reading alone", tabindex: 0 }, element));
}

/**
 * A recorded scene opens at its own step, whatever the link says.
 * @param {Player} player
 * @param {Query} query
 */
export function goToStep(player, { step }) {
  const wanted = Math.min(+step, player.recording.steps);
  if (/^\d+$/.test(step) && wanted !== player.state.step) player.jump(wanted);
}

export class Reading {
  figure = h("div", { class: "figure" });
  /** The passage that is lit. */
  index = -1;
  /** Where the reader left each case, so that scrolling away loses nothing. @type {Map<string, Query>} */
  left = new Map();
  /** Where the reader has dragged nodes to, by view. @type {Record<string, Record<string, number[]>>} */
  dragged = {};
  view = "";
  /** How many chosen cases are on their way. A resized window also scrolls, which must not overrule them. */
  choosing = 0;

  /**
   * @param {Element | ShadowRoot} parent
   * @param {Host} host Its `send` takes {do: "link", query}, where the query names a case.
   * @param {Uint8Array} payload The first scene.
   * @param {Page} page
   * @param {Ways} ways
   */
  constructor(parent, host, payload, page, ways) {
    this.page = page;
    this.ways = ways;
    const play = ways.play && (() => ways.play?.(this.player.state.step));
    this.article = new Article(page, { ...ways, play }, (query) => this.choose(query));
    this.element = h("div", { class: "reading" }, this.article.element, this.figure);
    parent.append(this.element);
    this.following = new Following(this.element, this.article.sections, (index) => this.open(this.resumed(index)));
    const player = (this.player = new Player(this.figure, host, payload));
    player.turn = (by, atEnd) => this.turn(by, atEnd);
    player.saving = () => player.send({ do: "drag", views: this.keepDragged() });
    player.closed.signal.addEventListener("abort", () => this.element.remove());
    player.store.subscribe(() => this.follow());
    /** The case that was last asked for. */
    this.wanted = player.recording.scene.case ?? 0;
    this.follow();
    this.following.show(this.index, this.figure, false);
  }

  /** @param {number} index */
  nameOf(index) {
    return this.page.passages[index].figure?.name ?? "";
  }

  /** The query that opens a case as the reader left it. @param {number} index */
  resumed(index) {
    return this.left.get(this.nameOf(index)) ?? { case: this.nameOf(index) };
  }

  /** A press on the open case's button plays it. @param {Query} query */
  choose(query) {
    if (Object.keys(query).length === 1 && query.case === this.nameOf(this.wanted)) this.player.togglePlay();
    else this.open(query, true);
  }

  /**
   * @param {Query} query
   * @param {boolean} [chosen] Whether the reader has asked for the case, and not just scrolled to it.
   */
  async open(query, chosen = false) {
    const { player } = this;
    const index = this.page.passages.findIndex(({ figure }, n) => (query.case ? figure?.name === query.case : !n));
    if (!chosen && (index === this.wanted || this.choosing)) return;
    this.wanted = index;
    this.keepDragged();
    this.choosing += +chosen;
    const refused = await player.send({ do: "link", query, gesture: "reading" }).finally(() => {
      this.choosing -= +chosen;
    });
    if (this.wanted !== index) return;
    if (!refused) goToStep(player, query);
    this.wanted = this.index;
    if (chosen) this.following.show(this.index, this.figure);
  }

  /**
   * Past either end lies the next lesson, or the one before.
   * @param {number} by
   * @param {boolean} [atEnd]
   */
  turn(by, atEnd = false) {
    const { passages, pages, name } = this.page;
    const [index, step] = [this.wanted + by, atEnd && { step: END }];
    if (passages[index]) return void this.open({ case: this.nameOf(index), ...step }, true);
    const next = pages[pages.findIndex((page) => page.name === name) + by];
    if (next?.lesson && this.ways.go) this.ways.go(next.name, atEnd ? { case: LAST, step: END } : {});
    else if (by > 0) this.player.tell(`This is the end of the ${pages.length ? "course" : "lesson"}.`);
  }

  /** Keep the prose in step with the player. */
  follow() {
    const { player } = this;
    const { scene } = player.recording;
    if (scene.link) this.left.set(scene.link.case, { ...scene.link, step: `${player.state.step}` });
    if (scene.case === undefined || scene.case === this.index) return;
    this.index = scene.case;
    this.article.light(this.index);
    this.figure.style.setProperty("--place", `${this.index ? 2 * this.index + 3 : 1}`);
    if (scene.view !== this.view) {
      for (const [node, place] of Object.entries(this.dragged[scene.view] ?? {})) player.dragged.set(node, place);
    }
    this.view = scene.view;
    player.stops.exhibit(this.article.exhibits(this.index));
    player.render();
  }

  keepDragged() {
    return Object.assign(this.dragged, { [this.view]: Object.fromEntries(this.player.dragged) });
  }
}
