/** Marking a guess at a withheld value. */

import { fixed, largest } from "./numbers.js";

/** Work carried at two decimals may be out by one in the last. */
const CARRIED = 0.0101;

/** A share as people type one: 0.42, .42, 0,42, 42% or 5/12. Else NaN. @param {string} typed */
export function parseShare(typed) {
  const text = typed.replaceAll(/\s/g, "").replaceAll(",", ".");
  const [, above, below = "1", percent] = /^([\d.]+)(?:\/([\d.]+))?(%)?$/.exec(text) ?? [];
  return Number(above) / Number(below) / (percent ? 100 : 1);
}

/**
 * A guess is a number for the class shown, or the name of the class that will lead.
 * @param {string} typed
 * @param {number[]} result By class.
 * @param {string[]} classes
 * @param {number} column The class shown, or -1 if the question was which class leads.
 * @returns {{right: boolean, words: string}}
 */
export function marked(typed, result, classes, column) {
  const [text, share] = [typed.trim(), parseShare(typed)];
  const said = text.toLowerCase();
  const named = classes.findIndex((name) => [name, `class ${name}`].some((each) => each.toLowerCase() === said));
  if (named >= 0 && (column < 0 || !(share <= 1))) {
    const leaders = result.filter((value) => value > result[largest(result)] - 1e-9).length;
    const right = leaders === 1 && largest(result) === named;
    const truth = leaders > 1 ? "it is a tie" : `${classes[largest(result)]} leads`;
    return { right, words: right ? `Right: you said ${text}.` : `You said ${text}, but ${truth}.` };
  }
  if (column < 0) return { right: false, words: `You said ${text}, which is not a class.` };
  if (!(share <= 1)) return { right: false, words: `You said ${text}, which is neither from 0 to 1 nor a class.` };
  const miss = share - result[column];
  if (Math.abs(miss) <= CARRIED) return { right: true, words: `Right: you said ${text}.` };
  return {
    right: false,
    words: `You said ${text}, which is ${fixed(Math.abs(miss), 2)} too ${miss > 0 ? "high" : "low"}.`,
  };
}
