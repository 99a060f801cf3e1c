/** What each way of moving through a run does to the state. Each gives the changes, for the store. */

import { inState } from "./stops.js";

/** @import {Recording} from "./recording.js" */
/** @import {State} from "./store.js" */

/**
 * One press of Next or Back.
 * @param {State} state
 * @param {Recording} recording
 * @param {1 | -1} direction
 * @param {boolean} whole
 * @param {boolean} playing
 * @returns {Partial<State>}
 */
export function moved(state, recording, direction, whole, playing) {
  whole ||= state.whole;
  if (state.asking && direction > 0 && !whole) return { asking: false, playing };
  const step = recording.neighbour(state.step, direction, whole);
  const asking = state.askFirst && direction > 0 && !whole && step !== state.step;
  const recipient = state.selected < 0 ? -1 : state.recipient;
  return { step, asking, recipient, playing: playing && (asking || step < recording.steps) };
}

/**
 * @param {Recording} recording
 * @param {number} step
 * @param {boolean} summary
 * @returns {Partial<State>}
 */
export function jumped({ steps }, step, summary) {
  return { step: Math.max(Math.min(step, steps), 0), summary, playing: false, asking: false, recipient: -1 };
}

/**
 * A view that has nothing to do with the last one.
 * @param {Recording} recording
 * @returns {Partial<State>}
 */
export function opened(recording) {
  const { scene, graph } = recording;
  return {
    ...jumped(recording, scene.step, false),
    pane: Math.max(
      scene.runs.findIndex((run) => run.steps > 0),
      0,
    ),
    column: -1,
    selected: scene.follow ? (graph?.ids.indexOf(scene.follow) ?? -1) : -1,
    pointed: -1,
    edge: -1,
    tool: "",
    recipient: scene.recipient ?? -1,
    whole: scene.whole ?? scene.drawing !== "detailed",
    layers: {},
    guess: "",
    ...inState(scene.opening, recording),
  };
}

/**
 * Another scene of the same view, after a setting, an edit or a turn to the next case. The selection stays,
 * unless it was the old case's own.
 * @param {State} state
 * @param {Recording} old
 * @param {Recording} recording
 * @param {boolean} stepped Whether the visitor has moved on since asking for this scene.
 * @returns {Partial<State>}
 */
export function carried(state, old, recording, stepped) {
  const { scene, steps } = recording;
  const pane = Math.min(state.pane, scene.runs.length - 1);
  const graph = recording.graphOf(pane);
  const turned = scene.case !== old.scene.case;
  const led = [old.scene.opening, ...(old.scene.stops ?? []).map(({ view }) => view)].some((view) => view?.follow);
  const followed = turned && led ? "" : old.graph?.ids[state.selected];
  const rerun = scene.token !== old.scene.token;
  return {
    step: Math.min(stepped && !scene.sought ? state.step : scene.step, steps),
    pane,
    column: scene.classes.indexOf(old.scene.classes[state.column]),
    selected: followed ? (graph?.ids.indexOf(followed) ?? -1) : -1,
    ...(rerun && { pointed: -1, edge: -1 }),
    ...(turned && {
      recipient: -1,
      summary: false,
      layers: {},
      guess: "",
      asking: state.askFirst,
      ...inState(scene.opening, recording),
    }),
  };
}
