/** The keyboard, and the clickers that pretend to be one. Keys work wherever the focus is, unless it needs them. */

/** @import {Player} from "../player.js" */

/** These need their keys however they got the focus. */
const TYPING =
  "textarea, [contenteditable], [role=listbox], [role=grid], [role=menu], [role=dialog], [aria-expanded=true]:is(input)," +
  "input:not([type=range], [type=radio], [type=checkbox], [type=file], [role=combobox])";
/** These keep their keys only for someone who tabbed to them. After a click, the next key is for the player. */
const CONTROLS = "input, select, [role=slider], [role=radio], [role=tab]";

/**
 * @param {Player} player
 * @param {AbortSignal} signal
 */
export function listenForKeys(player, signal) {
  let tabbed = true;
  addEventListener("pointerdown", () => (tabbed = false), { capture: true, signal });
  const listen = (/** @type {KeyboardEvent} */ event) => {
    const target = event.composedPath()[0];
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    tabbed ||= key === "Tab";
    if (!(target instanceof Element) || event.altKey || target.closest(TYPING)) return;
    const own = player.root.contains(target) && !target.closest(".controls");
    if (target.closest(CONTROLS) && !own && (tabbed || (key.length === 1 && target.matches("select, [role=combobox]"))))
      return;
    if (key === " " && tabbed && target.closest("button, a, summary, select")) return;
    const action = (event.ctrlKey || event.metaKey ? shortcuts(player, event) : keys(player, event))[key];
    if (!action) return;
    if (!tabbed) player.root.focus({ preventScroll: true });
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", listen, { capture: true, signal });
}

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 * @returns {Record<string, () => void>}
 */
function keys(player, { shiftKey, repeat }) {
  const { state, recording, presenting } = player;
  /**
   * In full screen a clicker visits a case's stops, and past the last step or stop lies the next case.
   * @param {1 | -1} by
   * @param {boolean} [clicker]
   */
  const move = (by, clicker) => () => {
    if (!presenting.on || shiftKey) return player.move(by, shiftKey);
    if (clicker && player.stops.press(by)) return;
    if (!clicker && (state.asking || recording.neighbour(state.step, by, state.whole) !== state.step)) player.move(by);
    else if (!repeat) player.turn(by, by < 0);
  };
  return {
    ArrowRight: move(1),
    PageDown: move(1, true),
    ArrowLeft: move(-1),
    PageUp: move(-1, true),
    Home: () => player.jump(0),
    End: () => player.jump(Infinity, true),
    " ": () => player.togglePlay(),
    "]": () => player.turn(1),
    "[": () => player.turn(-1),
    f: () => presenting.toggle(),
    a: () => player.toggleAsk(),
    t: () => player.set({ table: !state.table }),
    i: () => player.set({ whole: !state.whole }),
    e: () => player.set({ exhibit: !state.exhibit }),
    w: () => player.questions.toggle(),
    m: () => player.nextMessage(),
    Escape: () => {
      player.header.save.open(false);
      if (state.selected < 0 && presenting.on) presenting.set(false);
      player.select(-1);
    },
  };
}

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 * @returns {Record<string, () => void>}
 */
function shortcuts({ editor, recording }, { shiftKey }) {
  if (!recording.scene.editing) return {};
  return { z: () => editor.ask({ do: shiftKey ? "redo" : "undo" }), y: () => editor.ask({ do: "redo" }) };
}
