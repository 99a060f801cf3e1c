/** A small chart among the desk's controls: a line against the iterations, or a bar for each class. */

import { fill, h, svg } from "./dom.js";

/** @import {Control} from "../state/protocol.js" */

const [WIDTH, HEIGHT, LEFT, EDGE, FOOT] = [340, 190, 48, 12, 36];

/** @param {Control} control */
function bars({ value, names = [], colours = [] }) {
  const most = Math.max(...value, 1);
  const rows = names.flatMap((name, index) => {
    const bar = h("i");
    Object.assign(bar.style, { width: `${(80 * value[index]) / most}%`, background: colours[index] });
    return [h("span", {}, name), h("span", {}, bar, value[index].toLocaleString("en"))];
  });
  return h("div", { class: "bars" }, ...rows);
}

/** @param {Control} control */
function line({ label, value, shape }) {
  /** @type {number[]} */
  const values = value;
  const points = values.map((y, at) => [at + 1, shape === "log" ? Math.log10(y) : y]).filter(([, y]) => isFinite(y));
  const high = Math.ceil(points.reduce((most, [, y]) => Math.max(most, y), shape === "log" ? -1 : 1));
  const low = shape === "log" ? Math.floor(points.reduce((least, [, y]) => Math.min(least, y), high - 1)) : 0;
  const across = (/** @type {number} */ x) => LEFT + ((x - 1) / Math.max(values.length - 1, 1)) * (WIDTH - LEFT - 24);
  const down = (/** @type {number} */ y) => EDGE + ((high - y) / (high - low)) * (HEIGHT - EDGE - FOOT);
  /** @type {(from: number, to: number) => number[]} */
  const ticks = (from, to) => {
    const step = Math.ceil((to - from) / 5) || 1;
    return Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, index) => from + index * step);
  };
  const number = (/** @type {number} */ y) =>
    shape === "log" && y
      ? ["10", svg("tspan", { dy: -5, "font-size": 9 }, `${y}`.replace("-", "−"))]
      : [`${y || +(shape === "log")}`];
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${label}, by iteration` },
    ...ticks(low, high).flatMap((y) => [
      svg("path", { class: "rule", d: `M${LEFT} ${down(y)}H${WIDTH - 24}` }),
      svg("text", { x: LEFT - 8, y: down(y) + 4, "text-anchor": "end" }, ...number(y)),
    ]),
    ...ticks(1, values.length).map((x) =>
      svg("text", { x: across(x), y: HEIGHT - 19, "text-anchor": "middle" }, `${x}`),
    ),
    svg("text", { x: (LEFT + WIDTH - 24) / 2, y: HEIGHT - 3, "text-anchor": "middle" }, "Iteration"),
    svg("path", {
      class: "trend",
      d: points.map(([x, y], at) => `${at ? "L" : "M"}${across(x)} ${down(y)}h0`).join(""),
    }),
  );
}

/** @type {import("./fields.js").Maker} */
export function chart({ label }) {
  const element = h("figure", { class: "chart" });
  return {
    element,
    show: (control) => fill(element, h("figcaption", {}, label), (control.shape === "bars" ? bars : line)(control)),
  };
}
