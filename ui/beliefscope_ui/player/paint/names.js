/** What classes are called on the screen. */

/** @import {Scene} from "../state/types.js" */

/**
 * A class's name, which if it is a number must not pass for a belief.
 * @param {Pick<Scene, "classes">} scene
 * @param {number} label
 */
export function className({ classes }, label) {
  return /^[\d.]+$/.test(classes[label]) && classes.length <= 12 ? `class ${classes[label]}` : classes[label];
}

/**
 * A class's name for a narrow place. A long one loses the opening words that it shares with another class.
 * @param {Pick<Scene, "classes">} scene
 * @param {number} label
 */
export function shortName(scene, label) {
  const name = className(scene, label);
  const starts = [...name.matchAll(/[\s_/-]+(?=.)/g)].map((gap) => name.slice(0, gap.index + gap[0].length));
  const shared = starts.findLast((start) => scene.classes.some((other, at) => at !== label && other.startsWith(start)));
  return shared && name.length > 10 ? `…${name.slice(shared.length)}` : name;
}
