/** Printing numbers. */

/**
 * Rounded half up, as by hand. Twelve digits first, so that 0.845 does not pass for 0.84499….
 * @param {number} value
 * @param {number} decimals
 */
export function fixed(value, decimals) {
  const scale = 10 ** decimals;
  const rounded = Math.round(Number((Math.abs(value) * scale).toPrecision(12))) / scale;
  return (value < 0 && rounded ? "−" : "") + rounded.toFixed(decimals);
}

/**
 * A belief as the lecture writes it: bare if it is exactly 0 or 1.
 * @param {number} value
 * @param {number} decimals
 */
export function belief(value, decimals) {
  return fixed(value, Number.isInteger(value) ? 0 : decimals);
}

/**
 * A weight, factor or score, which keeps two significant digits however small it is.
 * @param {number} value
 * @param {number} decimals
 */
export function amount(value, decimals) {
  const size = Math.abs(value);
  if (size && (size < 1e-5 || size >= 1e7)) return value.toExponential(1).replaceAll("-", "−");
  return belief(value, size ? Math.max(decimals, 1 - Math.floor(Math.log10(size))) : 0);
}

/** The number that a printed one stands for. @param {string} text */
export function read(text) {
  return Number(text.replaceAll("−", "-"));
}

/**
 * The decimals that tell the two largest values apart, if these do not. A true tie has none.
 * @param {number[]} values
 * @param {number} decimals
 */
export function decimalsToPart(values, decimals) {
  const [first, second = -1] = values.toSorted((a, b) => b - a);
  const differ = (/** @type {number} */ places) => fixed(first, places) !== fixed(second, places);
  return differ(decimals) ? undefined : [3, 4, 5, 6, 7, 8, 9].find((places) => places > decimals && differ(places));
}

/** A weight without trailing zeros. @param {number} value */
export function weight(value) {
  return `${Number(value.toPrecision(6))}`.replace("-", "−");
}

/** The index of the largest value. @param {ArrayLike<number>} values */
export function largest(values) {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
