/** The mouse and fingers on a pane: pointing, clicking, dragging a node, panning and zooming. */

/** @import {Camera} from "./camera.js" */
/** @import {Gestures} from "../state/types.js" */

/** Pixels that a press may wander and still be a click. */
const SLACK = 5;

/**
 * @param {HTMLElement} element
 * @param {Camera} camera
 * @param {Gestures} gestures
 */
export function listenForGestures(element, camera, gestures) {
  /** @type {Map<number, [number, number]>} Where each pointer that is down was last seen. */
  const pointers = new Map();
  let [travelled, held] = [0, -1];

  element.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-Math.sign(event.deltaY) * 0.15), event.offsetX, event.offsetY);
    gestures.steered();
  };
  element.onpointerdown = ({ pointerId, button, offsetX: x, offsetY: y }) => {
    if (button) return;
    element.setPointerCapture(pointerId);
    pointers.set(pointerId, [x, y]);
    [travelled, held] = pointers.size > 1 ? [SLACK, -1] : [0, gestures.grab(x, y)];
  };
  element.onpointermove = ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return gestures.hover(x, y);
    const [right, down] = [x - last[0], y - last[1]];
    travelled = Math.max(travelled, Math.hypot(right, down));
    if (travelled < SLACK) return;
    const other = [...pointers.values()].find((point) => point !== last);
    pointers.set(pointerId, [x, y]);
    if (other) {
      const apart = Math.hypot(last[0] - other[0], last[1] - other[1]) || 1;
      camera.zoom(Math.hypot(x - other[0], y - other[1]) / apart, ...other);
    } else if (held >= 0) gestures.drag(held, right, down);
    else camera.pan(right, down);
    gestures.steered();
  };
  element.onpointerup = element.onpointercancel = ({ pointerId }) => {
    if (pointers.delete(pointerId) && held >= 0 && travelled >= SLACK) gestures.dropped(held);
  };
  element.onclick = (event) =>
    void (travelled < SLACK && gestures.click(event.offsetX, event.offsetY, event.detail > 1));
}
