/** How wide text is, so that room can be found for it before it is painted. */

/** Every slide program has a font with these widths. */
export const SLIDE_FONT = 'Arial, Helvetica, "Liberation Sans", sans-serif';

/** @type {Map<string, number>} At a size of 1. */
const widths = new Map();
/** @type {OffscreenCanvasRenderingContext2D | null} */
let ruler = null;

/**
 * The wider of the screen's and a slide's, so that both print the same labels in the same places.
 * @param {string} text
 * @param {{size: number, bold?: boolean}} type
 * @param {string} font The screen's.
 */
export function textWidth(text, { size, bold }, font) {
  if (widths.size > 20000) widths.clear();
  const key = `${+!!bold}${font}${text}`;
  if (!widths.has(key)) {
    const context = (ruler ??= /** @type {any} */ (new OffscreenCanvas(1, 1).getContext("2d")));
    const each = [font, SLIDE_FONT].map((family) => {
      context.font = `${bold ? 700 : 400} 100px ${family}`;
      return context.measureText(text).width / 100;
    });
    widths.set(key, Math.max(...each));
  }
  return Math.round(size) * (widths.get(key) ?? 0);
}
