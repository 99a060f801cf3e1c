/** What the answers are made of: sentences, buttons and ranked bars. */

import { h } from "../panels/dom.js";
import { glyph } from "../panels/legend.js";
import { fixed } from "../paint/numbers.js";
import { nameOf } from "../state/recording.js";

/** @import {Child} from "../panels/dom.js" */
/** @import {Player} from "../player.js" */
/** @import {Picture} from "../state/types.js" */
/** @import {Shown} from "./types.js" */

/**
 * Show an answer of the desk's once it has come, or why there is none.
 * @param {Player} player
 * @param {string} name
 * @param {(answer: any) => Shown} show
 * @returns {Shown | undefined}
 */
export function answered({ recording, state }, name, show) {
  const answer = recording.store.get(`answer/${state.pane}/${name}`);
  if (answer === undefined) return undefined;
  const problem = answer ? answer.problem : "This answer was not saved with the page.";
  return problem ? { content: [sentence(problem)] } : show(answer);
}

/** @param {string | undefined} text */
export function sentence(text) {
  return h("p", { class: "sentence" }, text);
}

/** What the numbers mean. @param {string | undefined} text */
export function meaning(text) {
  return !!text && h("p", { class: "meaning" }, text);
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(text, onclick, attributes = {}) {
  return h("button", { onclick, "data-key": text.split(" ")[0], ...attributes }, text);
}

/** @param {...Child} buttons */
export function actions(...buttons) {
  return h("div", { class: "actions" }, ...buttons);
}

/**
 * @param {number} share
 * @param {number} decimals Of the share, so that 2 gives whole per cents.
 */
export function percent(share, decimals = 2) {
  const text = fixed(100 * share, Math.max(decimals - 2, 0));
  return share > 0 && !Number(text) ? `<${text.slice(0, -1)}1%` : `${text}%`;
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function signed(value, decimals) {
  const text = fixed(value, decimals);
  return parseFloat(text) > 0 ? `+${text}` : text;
}

/**
 * @typedef {object} Bar
 * @property {number} row
 * @property {number} from
 * @property {number} to Both from 0 to 1, along the track.
 * @property {string} colour
 * @property {Child[]} cells What is printed after the bar.
 * @property {number} [tick] Where a mark stands on the track.
 * @property {string} [kind]
 */

/**
 * A row for each node: its name, a bar, and numbers.
 * @param {Picture} picture
 * @param {string[]} heads Over the names, the bars and each of the cells.
 * @param {Bar[]} rows
 * @param {number} count Of all nodes, listed or not.
 * @param {number} [axis] Where a line crosses every track.
 */
export function bars({ graph, theme, moment }, heads, rows, count, axis) {
  const at = (/** @type {number} */ share) => `${(100 * share).toFixed(2)}%`;
  const lines = rows.map(({ row, from, to, colour, cells, tick, kind }) => {
    const style = `left: ${at(Math.min(from, to))}; width: ${at(Math.abs(to - from))}; --colour: ${colour}`;
    const track = h(
      "div",
      { class: "track" },
      axis !== undefined && h("i", { class: "axis", style: `left: ${at(axis)}` }),
      h("i", { class: `length ${kind ?? ""}`, style }),
      tick !== undefined && h("i", { class: "tick", style: `left: ${at(Math.min(tick, 1))}` }),
    );
    const name = h("th", { scope: "row" }, glyph(theme, moment.labels[row]), nameOf(graph, row));
    return h("tr", { "data-row": row }, name, h("td", {}, track), ...cells.map((cell) => h("td", {}, cell)));
  });
  const rest = count - rows.length;
  return (
    rows.length > 0 &&
    h(
      "table",
      { class: "ranked" },
      h("thead", {}, h("tr", {}, ...heads.map((head) => h(head ? "th" : "td", {}, head)))),
      h("tbody", {}, ...lines),
      rest > 0 && h("caption", {}, `and ${rest.toLocaleString("en")} more`),
    )
  );
}
