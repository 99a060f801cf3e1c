/** Buttons with line icons. */

import { h, svg } from "./dom.js";

const PATHS = {
  start: "M6 5v14M18 5l-9 7 9 7z",
  back: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  next: "M9 5l7 7-7 7",
  end: "M18 5v14M6 5l9 7-9 7z",
  screen: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M12 3v4M12 17v4M3 12h4M17 12h4M12 9a3 3 0 100 6 3 3 0 000-6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  close: "M7 7l10 10M17 7L7 17",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", class: "icon", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/**
 * @param {keyof typeof PATHS} name
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [key] The shortcut, for the tooltip.
 */
export function iconButton(name, label, onclick, key) {
  const title = key ? `${label} (${key})` : label;
  return h("button", { class: "square", "aria-label": label, "data-key": name, title, onclick }, icon(name));
}
