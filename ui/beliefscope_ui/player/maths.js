/** Typeset maths: TeX becomes MathML, which the browser lays out in a font that comes with the player. */

import font from "./vendor/maths-font.js";
import temml from "./vendor/temml.js";

const bytes = Uint8Array.from(atob(font), (letter) => letter.charCodeAt(0));
document.fonts.add(new FontFace("Beliefscope Maths", bytes));

/** As in Pandoc: no space inside the dollars and no digit after them, so that "$5 or $6" stays money. */
const DOLLARS = /(?<!\\)\$(?!\s)([^$]*[^$\s\\])\$(?!\d)/;

/**
 * TeX that cannot be read is shown as it was typed. It can hold no link, picture or style.
 * @param {string} tex
 * @param {boolean} [display] Whether it stands on a line of its own.
 */
export function maths(tex, display = false) {
  const element = document.createElement("span");
  element.className = "typeset";
  try {
    temml.render(tex, element, { displayMode: display, throwOnError: true, trust: false, maxSize: [20, 400] });
  } catch (error) {
    Object.assign(element, { textContent: tex, title: /** @type {Error} */ (error).message });
  }
  return element;
}

/** Plain text, with what lies between dollars typeset. @param {string} text */
export function prose(text) {
  return text.split(DOLLARS).map((part, i) => (i % 2 ? maths(part) : part.replaceAll("\\$", "$")));
}

/** Typeset the TeX in each `.math` element under this one; `.math.block` is displayed. @param {ParentNode} parent */
export function typeset(parent) {
  for (const element of parent.querySelectorAll(".math:not(:has(.typeset))")) {
    element.replaceChildren(maths(element.textContent ?? "", element.matches(".block")));
  }
}
