/** What if? How the run differs from a pinned one. */

import { h } from "../panels/dom.js";
import { fixed } from "../paint/numbers.js";
import { mix } from "../paint/theme.js";
import { calm, halo, TAGS, tags } from "./marks.js";
import { actions, bars, button, meaning, sentence, signed } from "./parts.js";

/** @import {Player} from "../player.js" */
/** @import {Overlay, Picture} from "../state/types.js" */
/** @import {View, WhatIf} from "./types.js" */

const BARS = 8;

/**
 * @param {Player} player
 * @returns {View}
 */
export function whatIf(player) {
  return (picture) => {
    const { questions, editing } = picture.scene;
    const found = questions?.whatIf;
    const send = (/** @type {string} */ kind) => () => player.send({ do: kind });
    const live = !questions?.recorded;
    const change = editing ? "edit the graph or change a setting" : "change a setting";
    if (!found) {
      const invitation = live ? `Pin this run, then ${change}, to see what moves.` : "This page has no baseline.";
      const pin = live && actions(button("Pin as the baseline", send("pin"), { class: "main" }));
      return { content: [sentence(invitation), pin], overlay: { dress: calm } };
    }
    const same = !found.meaning && !found.count;
    const split = () => player.send({ do: "show", name: "Side by side", value: !found.apart });
    const side = button("Side by side", split, { "aria-pressed": `${found.apart}` });
    const content = [
      sentence(same ? `This run is the baseline. Now ${change}.` : found.sentence),
      ranked(picture, found),
      live &&
        actions(
          found.apart !== null && side,
          !same && button("Pin this run", send("pin")),
          button("Unpin", send("unpin")),
        ),
      !same && meaning(`${found.meaning} ${found.removed.length ? "Removed edges are dashed." : ""}`),
    ];
    return { content, overlay: overlay(found) };
  };
}

/**
 * @param {Picture} picture
 * @param {WhatIf} found
 */
function ranked(picture, { rows, count, columns, before, after, flipped }) {
  const { scene, theme, decimals } = picture;
  const several = scene.classes.length > 2;
  const listed = [0.5, ...before.slice(0, BARS), ...after.slice(0, BARS)];
  const [low, high] = [Math.min(...listed) - 0.02, Math.max(...listed) + 0.02];
  const along = (/** @type {number} */ value) => (value - low) / (high - low);
  const lines = rows.slice(0, BARS).map((row, at) => ({
    row,
    from: along(before[at]),
    to: along(after[at]),
    colour: flipped.includes(row) ? theme.dispute : mix(theme.paper, theme.ink, 0.6),
    kind: after[at] > before[at] ? "rising" : "falling",
    cells: [
      fixed(before[at], decimals),
      h("b", { title: `P(${scene.classes[columns[at]]})` }, fixed(after[at], decimals)),
      flipped.includes(row) && h("span", { class: "flips", style: `color: ${theme.dispute}` }, "flips"),
    ],
  }));
  const heads = ["Node", several ? "P(its former class)" : `P(${scene.classes[columns[0]]})`, "Was", "Now", ""];
  return bars(picture, heads, lines, count, several ? undefined : along(0.5));
}

/**
 * @param {WhatIf} found
 * @returns {Overlay}
 */
function overlay({ rows, before, after, flipped, added, removed, gone, apart }) {
  return {
    dress: calm,
    under(pen, picture, camera) {
      const { graph, theme, moment } = picture;
      const [size, radius] = [graph.known.length, camera.radius(graph)];
      const lost = { ...graph, xy: Float32Array.from(gone.flatMap(([, place]) => place)) };
      const place = (/** @type {number} */ row) =>
        row < size ? camera.place(graph, row) : camera.place(lost, row - size);
      const width = Math.max(radius / 9, 1.2);
      const ghost = { stroke: theme.dispute, width, dash: 2.5 * width };
      for (const ends of added) pen.path(ends.flatMap(place), { stroke: theme.glow, width: 4 * width });
      for (const ends of removed) pen.path(ends.flatMap(place), ghost);
      gone.forEach(([name], at) => {
        const [x, y] = place(size + at);
        pen.box([x, y, 2 * radius, 2 * radius, radius], { ...ghost, fill: theme.paper });
        const type = { size: radius * Math.min(0.8, 3 / name.length), fill: theme.dispute };
        if (type.size >= 9) pen.text(name, x, y, type);
      });
      if (moment.ended)
        for (const row of flipped)
          halo(pen, picture, camera, row, row === picture.subject ? 1.1 : radius < 6 ? 0.2 : 0.55, theme.dispute);
    },
    over(pen, picture, camera, room) {
      const { moment, pointed, subject, decimals } = picture;
      /** @type {[number, string, boolean][]} */
      const texts = rows.map((row, at) => [row, signed(after[at] - before[at], decimals), flipped.includes(row)]);
      const few = texts.filter(([row], at) => at < TAGS[picture.scene.drawing] || row === pointed || row === subject);
      if (moment.ended && !apart) tags(pen, picture, camera, room, few);
    },
  };
}
