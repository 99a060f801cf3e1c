/** Why this class? Each known node's share or influence, as bars and on the graph. */

import { mix } from "../paint/theme.js";
import { calm, halo, TAGS, tags } from "./marks.js";
import { actions, answered, bars, button, meaning, percent, sentence, signed } from "./parts.js";
import { CROWD, Walkers } from "./walkers.js";

/** @import {Player} from "../player.js" */
/** @import {Overlay, Picture} from "../state/types.js" */
/** @import {View, Why} from "./types.js" */

const [BARS, BARS_WITH_WALKERS] = [8, 5];

/**
 * @param {Player} player
 * @returns {View}
 */
export function why(player) {
  const walkers = new Walkers(player);
  return (picture) => {
    const { selected } = player.state;
    if (selected < 0) {
      const invitation = "Pick a node on the graph, to see which known nodes are responsible for its class.";
      return { content: [sentence(invitation)], overlay: { dress: calm } };
    }
    return answered(player, `why/${selected}`, (/** @type {Why} */ answer) => {
      walkers.follow(answer);
      const walkable = answer.walkable && picture.scene.drawing !== "none";
      const steps = Number(answer.steps?.toPrecision(3)).toLocaleString("en");
      const bands = answer.flows ? ` The bands show where walks lead. Their mean number of steps is ${steps}.` : "";
      const content = [
        !walkers.out && sentence(answer.sentence),
        walkers.out && sentence(walkers.words(picture)),
        ranked(picture, answer, walkers),
        walkable &&
          actions(
            button("One walker", () => walkers.release(1)),
            button("A thousand", () => walkers.release(CROWD)),
            walkers.out && button("Clear", () => walkers.clear()),
          ),
        walkers.out ? walkers.chart(picture) : meaning(answer.meaning + bands),
      ];
      return { content, overlay: overlay(answer, walkers) };
    });
  };
}

/**
 * @param {Picture} picture
 * @param {Why} answer
 * @param {Walkers} walkers
 */
function ranked(picture, { measure, rows, values, count }, walkers) {
  const { scene, graph, decimals } = picture;
  const shares = measure === "share";
  const listed = values.slice(0, walkers.out ? BARS_WITH_WALKERS : BARS);
  const [low, high] = [Math.min(0, ...listed), Math.max(0, ...listed) * (shares ? 1.15 : 1)];
  const along = (/** @type {number} */ value) => (value - low) / Math.max(high - low, 0.01);
  const tally = walkers.tally();
  const lines = listed.map((value, at) => {
    const met = (tally.get(rows[at]) ?? 0) / walkers.arrived;
    return {
      row: rows[at],
      from: along(0),
      to: along(value),
      colour: scene.colours[graph.truth[rows[at]]],
      cells: [printed(measure, value, decimals), ...(walkers.out ? [`${tally.get(rows[at]) ?? 0}`] : [])],
      tick: walkers.arrived ? along(met) : undefined,
    };
  });
  const heads = ["Known", "", shares ? "Share" : "Influence", ...(walkers.out ? ["Walkers"] : [])];
  return bars(picture, heads, lines, count, shares ? undefined : along(0));
}

/** @type {(measure: string, value: number, decimals: number) => string} */
const printed = (measure, value, decimals) => (measure === "share" ? percent : signed)(value, decimals);

/**
 * @param {Why} answer
 * @param {Walkers} walkers
 * @returns {Overlay}
 */
function overlay({ measure, rows, values, flows = [] }, walkers) {
  const most = Math.max(Math.abs(values[0] ?? 0), 0.05);
  return {
    dress: calm,
    under(pen, picture, camera) {
      const { graph, theme } = picture;
      const widest = Math.max(camera.radius(graph) * 0.8, 9) / (flows[0]?.[2] ?? 1);
      for (const [from, to, amount] of walkers.out ? [] : flows.toReversed()) {
        const stroke = graph.known[to] ? theme.tints[graph.truth[to]] : mix(theme.paper, theme.glow, 0.8);
        pen.path([...camera.place(graph, from), ...camera.place(graph, to)], { stroke, width: widest * amount });
      }
      rows.forEach((row, at) =>
        halo(pen, picture, camera, row, (Math.abs(values[at]) / most) ** 0.5, theme.tints[graph.truth[row]]),
      );
      (walkers.crowded ? walkers.paint : walkers.paintTrail)(pen, picture, camera);
    },
    over(pen, picture, camera, room) {
      /** @type {[number, string, boolean][]} */
      const texts = rows.map((row, at) => [row, printed(measure, values[at], picture.decimals), at === 0]);
      const few = texts.filter(([row], at) => at < TAGS[picture.scene.drawing] || row === picture.pointed);
      tags(pen, picture, camera, room, few);
      if (!walkers.crowded) walkers.paint(pen, picture, camera);
    },
  };
}
