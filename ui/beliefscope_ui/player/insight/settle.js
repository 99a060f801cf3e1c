/** Why does it settle? The error under each schedule, the quantity that falls, and the update as a matrix. */

import { maths } from "../maths.js";
import { h } from "../panels/dom.js";
import { fixed } from "../paint/numbers.js";
import { calm, discreet } from "./marks.js";
import { matrix } from "./matrix.js";
import { answered, button, meaning, sentence } from "./parts.js";
import { counting, covering, key, LINES, plot } from "./plot.js";

/** @import {Child} from "../panels/dom.js" */
/** @import {Player} from "../player.js" */
/** @import {Course, Descent, Settling, View} from "./types.js" */

/** @type {Record<string, string>} */
const SCHEDULES = { "in-order": "In order", random: "Random order", simultaneous: "Simultaneous", listed: "As listed" };
const LEAST = 1e-14;

/**
 * @param {Player} player
 * @returns {View}
 */
export function settle(player) {
  return (picture) =>
    answered(player, "settle", (/** @type {Settling} */ answer) => {
      const { descent, matrix: weights } = answer;
      if (!answer.courses.length) return { content: [sentence(answer.sentence)] };
      /** @type {Record<string, () => Child[]>} */
      const figures = {
        error: () => errors(answer, picture.moment.iteration),
        ...(descent && { energy: () => energy(descent, player) }),
        ...(weights && { matrix: () => matrix(weights, player, picture) }),
      };
      const names = Object.keys(figures);
      const figure = names.includes(player.state.figure) ? player.state.figure : "error";
      const choices = names.map((name) =>
        button(capital(name === "energy" ? `${descent?.name}` : name), () => player.set({ figure: name }), {
          "aria-pressed": `${name === figure}`,
        }),
      );
      const menu =
        names.length > 1 && h("div", { class: "choices", role: "group", "aria-label": "Figure" }, ...choices);
      return { content: [menu, ...figures[figure]()], overlay: { dress: figure === "error" ? calm : discreet } };
    });
}

/** @param {string} text */
function capital(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/**
 * @param {Settling} answer
 * @param {number} now
 */
function errors({ courses, ...words }, now) {
  const lines = courses.map(({ iterations, errors }, at) => ({
    points: errors.flatMap((error, index) =>
      error > LEAST ? [[iterations + 1 - errors.length + index, Math.log10(error)]] : [],
    ),
    colour: LINES[at + 1] ?? LINES[0],
    marker: (at + 1) % 4,
    stroke: /** @type {"dots" | "solid"} */ (courses[at].rate ? "dots" : "solid"),
  }));
  const powers = lines.flatMap(({ points }) => points.map(([, power]) => power));
  const range = covering(Math.min(...powers, -1), 0, 1);
  const slopes = lines.flatMap(({ points, colour }, at) => {
    const { rate } = courses[at];
    const [last, power] = points.at(-1) ?? [];
    if (!rate || !last) return [];
    const first = Math.max(last - power / Math.log10(rate), 0);
    return [{ points: [first, last].map((x) => [x, power + (x - last) * Math.log10(rate)]), colour }];
  });
  const raised = (/** @type {number} */ power) => `${-power}`.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[+digit]);
  return [
    sentence(words.sentence),
    plot(
      { title: "iterations", ...counting(Math.max(...courses.map((course) => course.iterations))) },
      { title: "Error", ...range, print: (power) => (power ? `10⁻${raised(power)}` : "1") },
      [...slopes, ...lines],
      { height: 195, now },
    ),
    key(courses.map((course, at) => [{ ...lines[at], stroke: "solid" }, SCHEDULES[course.schedule], rateOf(course)])),
    meaning(
      `${slopes.length ? "Marks are measured, and each straight line has the slope of its rate. " : ""}${words.meaning}`,
    ),
  ];
}

/** @param {Course} course */
function rateOf({ rate }) {
  return rate === null ? "" : `rate ${fixed(rate, rate > 0.999 ? 7 : 4)}`;
}

/**
 * @param {Descent} descent
 * @param {Player} player
 */
function energy({ name, formula, steps, values, sentence: words }, { state, recording }) {
  const { per } = recording;
  const [low, high, end] = [Math.min(...values), Math.max(...values), values.length - 1];
  // The long flat tail is left off the chart.
  const moving = values.findLastIndex((value) => Math.abs(value - values[end]) > (high - low) / 100);
  const last = Math.min(Math.ceil(steps[end] / per), Math.ceil(steps[moving + 1] / per) + 2);
  const reached = steps.findLastIndex((step) => step <= state.step);
  const points = steps.map((step, at) => [step / per, values[at]]);
  const line = { points: points.filter(([iteration]) => iteration <= last), colour: LINES[1] };
  const here = { points: [[Math.min(points[reached][0], last), values[reached]]], colour: LINES[0], marker: 0 };
  return [
    sentence(words),
    h("div", { class: "formula" }, maths(formula, true)),
    plot({ title: "iterations", ...counting(last) }, { title: capital(name), ...covering(low, high) }, [line, here], {
      height: 200,
      now: state.step / per,
    }),
    key([
      [{ ...here, stroke: "dots" }, `After step ${steps[reached].toLocaleString("en")}`, fixed(values[reached], 4)],
    ]),
  ];
}
