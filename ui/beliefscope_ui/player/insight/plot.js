/** A line chart with a key, sized for the panel. */

import { h, svg } from "../panels/dom.js";

/**
 * @typedef {object} Line
 * @property {number[][]} points
 * @property {string} colour
 * @property {"solid" | "dashed" | "dots"} [stroke]
 * @property {number} [marker] The index of a shape to put on each point, if the points are few.
 * @property {boolean} [bold]
 */
/** @typedef {{title: string, from: number, to: number, ticks: number[], print?: (value: number) => string}} Axis */

const [WIDTH, LEFT, RIGHT, TOP, FOOT] = [320, 44, 16, 24, 36];
const MARKERS = [
  "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0",
  "m-3.2-3.2h6.4v6.4h-6.4z",
  "m0-4.2l4 7.2h-8z",
  "m0-4.4l4.4 4.4-4.4 4.4-4.4-4.4z",
];

/** Colours that no class has by default, so that a line is never taken for one. */
export const LINES = ["var(--ink)", "var(--accent)", "var(--second)", "var(--third)"];

/**
 * Round values that cover a range, and the range that they make.
 * @param {number} low
 * @param {number} high
 * @param {number} [least] The smallest step.
 */
export function covering(low, high, least = 0) {
  const rough = Math.max((high - low) / 5, least) || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough - 1e-12) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const length = Math.max(Math.ceil(high / step - 1e-9) - first, 1) + 1;
  const ticks = Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
  return { from: ticks[0], to: ticks[length - 1], ticks };
}

/** From 0 to a whole number. @param {number} to */
export function counting(to) {
  return { from: 0, to: Math.max(to, 1), ticks: covering(0, to, 1).ticks.filter((tick) => tick <= to) };
}

/**
 * @param {Axis} x
 * @param {Axis} y
 * @param {Line[]} lines
 * @param {{height?: number, now?: number}} [options] `now` is where the player stands.
 */
export function plot(x, y, lines, { height = 220, now } = {}) {
  const across = (/** @type {number} */ value) =>
    +(LEFT + ((value - x.from) / (x.to - x.from)) * (WIDTH - LEFT - RIGHT)).toFixed(1);
  const down = (/** @type {number} */ value) =>
    +(TOP + ((y.to - value) / (y.to - y.from)) * (height - TOP - FOOT)).toFixed(1);
  const printed = (/** @type {Axis} */ axis, /** @type {number} */ value) =>
    axis.print?.(value) ?? value.toLocaleString("en", { maximumSignificantDigits: 6 }).replace("-", "−");
  const placed = (/** @type {Line} */ line) =>
    drawn(line, line.points.map(([right, up]) => `${across(right)} ${down(up)}`)); // prettier-ignore
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": `${y.title}, against ${x.title}` },
    svg("text", { class: "name", x: 0, y: 11 }, y.title),
    ...y.ticks.flatMap((tick) => [
      svg("path", { class: "rule", d: `M${LEFT} ${down(tick)}H${WIDTH - RIGHT}` }),
      svg("text", { x: LEFT - 7, y: down(tick) + 4, "text-anchor": "end" }, printed(y, tick)),
    ]),
    ...x.ticks.map((tick) =>
      svg("text", { x: across(tick), y: height - 19, "text-anchor": "middle" }, printed(x, tick)),
    ),
    svg("text", { x: (LEFT + WIDTH - RIGHT) / 2, y: height - 3, "text-anchor": "middle" }, x.title),
    now !== undefined && now <= x.to && svg("path", { class: "now", d: `M${across(now)} ${TOP}V${height - FOOT}` }),
    ...lines.map(placed),
  );
}

/**
 * @param {Omit<Line, "points">} line
 * @param {string[]} points
 */
function drawn({ colour, stroke = "solid", marker, bold }, points) {
  const marked = marker !== undefined && (points.length <= 35 ? points : points.filter((_, at) => at % 10 === 0));
  return svg(
    "g",
    { style: `color: ${colour}` },
    svg("path", { class: `line ${stroke}${bold ? " bold" : ""}`, d: points.length ? `M${points.join("L")}` : "" }),
    marked && svg("path", { class: "points", d: marked.map((point) => `M${point}${MARKERS[marker]}`).join("") }),
  );
}

/**
 * What each line is.
 * @param {[line: Omit<Line, "points">, name: string, value: string][]} entries
 */
export function key(entries) {
  const sample = (/** @type {Omit<Line, "points">} */ line) =>
    svg(
      "svg",
      { class: "plot", viewBox: "0 0 30 12", "aria-hidden": "true" },
      drawn({ ...line, marker: undefined }, ["1 6", "29 6"]),
      drawn(line, ["15 6"]),
    );
  const rows = entries.map(([line, name, value]) => h("li", {}, sample(line), h("span", {}, name), h("b", {}, value)));
  return h("ul", { class: "key" }, ...rows);
}
