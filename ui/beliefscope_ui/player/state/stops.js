/** Which stop the player is at, which comes next, and what a case's or a stop's view does to the state. */

import { START } from "./store.js";

/** @import {Recording} from "./recording.js" */
/** @import {State} from "./store.js" */
/** @import {Scene} from "./types.js" */

/** @typedef {Record<string, any>} View Keys of `VIEWS` in course/views.py. */
/** @typedef {{step: number, say?: string, ask?: string, view?: View}} Stop */

/**
 * Several stops may share a step. Gives -1 between stops.
 * @param {Stop[]} stops
 * @param {Pick<State, "step" | "stop">} state
 */
export function stopAt(stops, { step, stop }) {
  return stops[stop]?.step === step ? stop : stops.findIndex((each) => each.step === step);
}

/**
 * The next stop one way, or -1. Stepping by iteration passes over the silent stops inside one.
 * @param {Stop[]} stops
 * @param {Pick<State, "step" | "stop" | "whole">} state
 * @param {Pick<Recording, "per" | "steps">} recording
 * @param {1 | -1} by
 */
export function stopBeside(stops, state, { per, steps }, by) {
  const at = stopAt(stops, state);
  const suits = (/** @type {Stop} */ { step, say, ask }, /** @type {number} */ index) =>
    (at < 0 ? step - state.step : index - at) * by > 0 &&
    (!state.whole || !!(say || ask) || step % per === 0 || step === steps);
  return by > 0 ? stops.findIndex(suits) : stops.findLastIndex(suits);
}

/**
 * A stop's view. Whatever another stop sets, and this one does not, is as when the case opened.
 * @param {Stop[]} stops
 * @param {number} index
 * @param {Pick<Recording, "scene" | "graph">} recording
 */
export function viewed(stops, index, recording) {
  /** @type {View} */
  const usual = { ...START, follow: "", recipient: "", ...recording.scene.opening };
  const keys = stops.flatMap(({ view }) => Object.keys(view ?? {}));
  return inState({ ...Object.fromEntries(keys.map((key) => [key, usual[key]])), ...stops[index].view }, recording);
}

/**
 * Take back what one case and its stops may have set, unless the next case sets it.
 * @param {Pick<Scene, "stops" | "opening">} old
 * @param {Pick<Scene, "opening">} next
 * @returns {Partial<State>}
 */
export function leaving(old, next) {
  const set = Object.assign(
    { held: true, stop: true, exhibit: true },
    old.opening,
    ...(old.stops ?? []).map(({ view }) => view),
  );
  return Object.fromEntries(Object.entries(START).filter(([key]) => key in set && !(key in (next.opening ?? {}))));
}

/**
 * A view names nodes by id, and the state by row. Every other key is the state's own.
 * @param {View | undefined} view
 * @param {Pick<Recording, "graph">} recording
 * @returns {Partial<State>}
 */
export function inState({ follow, recipient, ...rest } = {}, { graph }) {
  const row = (/** @type {string} */ id) => graph?.ids.indexOf(id) ?? -1;
  return {
    ...rest,
    ...(follow !== undefined && { selected: row(follow) }),
    ...(recipient !== undefined && { recipient: row(recipient) }),
  };
}

/**
 * The view that a stop made now would keep.
 * @param {State} state
 * @param {Pick<Recording, "graph">} recording
 * @returns {View}
 */
export function viewOf({ selected, recipient, layers, table }, { graph }) {
  return { follow: graph?.ids[selected], recipient: graph?.ids[recipient], layers, table };
}
