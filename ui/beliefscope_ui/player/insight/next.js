/** Which node next? The nodes by their gain, and the game of picking them. */

import { fixed } from "../paint/numbers.js";
import { nameOf } from "../state/recording.js";
import { calm, halo, tags } from "./marks.js";
import { actions, answered, bars, button, meaning, percent, sentence } from "./parts.js";
import { counting, covering, key, LINES, plot } from "./plot.js";

/** @import {Player} from "../player.js" */
/** @import {Overlay, Picture} from "../state/types.js" */
/** @import {Game, Ranked, Shown, View} from "./types.js" */

const BARS = 8;

/**
 * @param {Player} player
 * @returns {View}
 */
export function next(player) {
  return (picture) => {
    const { questions } = picture.scene;
    const game = !questions?.recorded && !player.state.pane && questions?.game;
    if (game && game.scores) return playing(player, picture, game, game.scores);
    return answered(player, "next", (/** @type {Ranked} */ answer) => {
      const { rows, values, count } = answer;
      const lines = rows.slice(0, game ? BARS - 2 : BARS).map((row, at) => ({
        row,
        from: 0,
        to: Math.max(values[at], 0) / (values[0] || 1),
        colour: "var(--quiet)",
        cells: [fixed(values[at], picture.decimals)],
      }));
      const content = [
        sentence(answer.sentence),
        bars(picture, ["Node", "", "Gain"], lines, count),
        game && actions(button("Play: you pick", () => player.send({ do: "play" }), { class: "main" })),
        meaning(answer.meaning),
      ];
      return { content, overlay: overlay(answer) };
    });
  };
}

/**
 * @param {Ranked} answer
 * @returns {Overlay}
 */
function overlay({ rows, values }) {
  const gaining = rows.slice(0, BARS).filter((_, at) => values[at] > 0);
  return {
    dress: (picture) => calm(Object.assign(picture, { subject: -1 })),
    under(pen, picture, camera) {
      gaining.forEach((row, at) => halo(pen, picture, camera, row, values[at] / values[0], picture.theme.glow));
    },
    over(pen, picture, camera, room) {
      /** @type {[number, string, boolean][]} */
      const texts = gaining.map((row, at) => [row, `gain ${fixed(values[at], picture.decimals)}`, at === 0]);
      tags(pen, picture, camera, room, texts.slice(0, 3));
    },
  };
}

/**
 * @param {Player} player
 * @param {Picture} picture
 * @param {Game} game
 * @param {Record<string, number[]>} scores
 * @returns {Shown}
 */
function playing(player, { graph }, { rounds, ...words }, scores) {
  const { selected } = player.state;
  const lines = Object.values(scores).map((values, at) => ({
    points: values.map((value, round) => [round, value]),
    colour: LINES[at],
    marker: at,
    bold: at === 0,
  }));
  const [all, over] = [Object.values(scores).flat(), lines[0].points.length > rounds];
  const hidden = selected >= 0 && !graph.known[selected] && graph.truth[selected] >= 0;
  const reveal = () => player.send({ do: "reveal", node: graph.ids[selected] });
  const content = [
    sentence(words.sentence),
    actions(
      over
        ? button("Play again", () => player.send({ do: "play" }), { class: "main" })
        : hidden
          ? button(`Reveal ${nameOf(graph, selected)}`, reveal, { class: "main" })
          : button("Reveal: pick an unknown node", () => {}, { "aria-disabled": "true" }),
      button("Quit", () => player.send({ do: "quit" })),
    ),
    plot(
      { title: "picks", ...counting(rounds) },
      { title: "Accuracy", ...covering(Math.min(...all, 0.9), 1, 0.05), print: (value) => percent(value) },
      lines.toReversed(),
      { height: 185 },
    ),
    key(Object.entries(scores).map(([name, values], at) => [lines[at], name, percent(values[values.length - 1])])),
    meaning(words.meaning),
  ];
  /** The true classes stay hidden, whatever the layers say. @param {Picture} picture */
  const dress = (picture) => calm(Object.assign(picture, { secret: true }));
  return { content, overlay: { dress } };
}
