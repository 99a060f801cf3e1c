/** The page's colours, in the form that a canvas needs. */

/** @import {Theme} from "../state/types.js" */

const SHADES = 16;

/** @param {string} colour "#rrggbb" or "rgb(r, g, b)" */
export function channels(colour) {
  if (colour.startsWith("#")) return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return (colour.match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export function mix(from, to, share) {
  const end = channels(to);
  return `rgb(${channels(from).map((value, i) => Math.round(value + (end[i] - value) * share))})`;
}

/** @param {string} colour */
export function isDark(colour) {
  const [red, green, blue] = channels(colour).map((value) => (value / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue < 0.19;
}

/** The colour of text on this one. @param {string} fill */
export function inkOn(fill) {
  return isDark(fill) ? "#ffffff" : "#000000";
}

/**
 * @param {HTMLElement} root
 * @param {string[]} colours
 * @returns {Theme}
 */
export function readTheme(root, colours) {
  const { backgroundColor: paper, color: ink, fontFamily: font, fontSize } = getComputedStyle(root);
  const dark = isDark(paper);
  root.classList.toggle("dark", dark);
  const grey = mix(paper, ink, dark ? 0.24 : 0.13);
  // The palest shade is still clearly coloured: a node that is barely green has been called green.
  const fills = colours.map((colour) =>
    Array.from({ length: SHADES }, (_, shade) => mix(grey, colour, 0.25 + (0.75 * shade) / (SHADES - 1))),
  );
  const marker = dark ? "#544910" : "#fbe96b";
  const dispute = dark ? "#f08cff" : "#a114c4";
  return {
    paper,
    ink,
    faint: mix(paper, ink, dark ? 0.46 : 0.36),
    grey,
    marker,
    glow: dark ? "#d9c640" : marker,
    dispute,
    wash: mix(paper, dispute, 0.42),
    tints: colours.map((colour) => mix(paper, colour, 0.5)),
    font,
    size: parseFloat(fontSize) / 15,
    fills,
  };
}

/**
 * @param {Theme} theme
 * @param {number} label
 * @param {number} strength From 0 to 255.
 */
export function fillOf(theme, label, strength) {
  return label < 0 ? theme.grey : theme.fills[label][strength >> 4];
}
