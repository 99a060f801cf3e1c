/** The player inside the Streamlit app, as a v2 component. */

import { Player } from "../player.js";

/** @typedef {{parentElement: ShadowRoot, data: Uint8Array, setTriggerValue: (name: string, value: unknown) => void}} Component */

/** @type {WeakMap<ShadowRoot, {player: Player, component: Component}>} */
const mounted = new WeakMap();
const SCENES = new URL("../../../scene/", import.meta.url);

/** @param {string} path */
async function request(path) {
  const response = await fetch(new URL(path, SCENES)).catch(() => {
    throw new Error("The server does not answer. Is Beliefscope still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Scroll a lesson's text to the open case and its controls, once those have had time to appear. */
function showCaseText() {
  setTimeout(() => {
    const aside = document.querySelector(".st-key-aside");
    const section = aside?.querySelector("[class*=st-key-section]:has([data-testid=stBaseButton-primary])");
    if (!aside || !section) return;
    const [frame, box] = [aside.getBoundingClientRect(), section.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) aside.scrollBy(0, box.top - frame.top - 60);
  }, 250);
}

/**
 * Streamlit calls this again for new data or a new theme, so the player is kept and updated.
 * @param {Component} component
 */
export function mount(component) {
  const { parentElement, data } = component;
  const existing = mounted.get(parentElement);
  if (existing) {
    existing.component = component;
    const before = existing.player.recording.scene.case;
    existing.player.update(data);
    if (existing.player.recording.scene.case !== before) showCaseText();
    requestAnimationFrame(() => existing.player.restyle());
  } else {
    const page = location.pathname;
    /** @type {Player} */
    const player = new Player(
      parentElement,
      {
        load: async (token, name) => new Uint8Array(await (await request(`${token}/chunk/${name}`)).arrayBuffer()),
        file: async (name, query) => {
          const search = new URLSearchParams(/** @type {any} */ (query));
          return (await request(`${player.recording.scene.token}/file/${name}?${search}`)).blob();
        },
        send: (kind, value) => mounted.get(parentElement)?.component.setTriggerValue(kind, value),
        remember: () => {
          const { link } = player.recording.scene;
          if (!link || location.pathname !== page) return;
          const query = new URLSearchParams({ ...link, step: `${player.state.step}` });
          history.replaceState(history.state, "", `?${query}`);
        },
      },
      data,
    );
    mounted.set(parentElement, { player, component });
    if (player.recording.scene.case) showCaseText();
    // The address cannot bring back a graph that is too big for it.
    const warn = (/** @type {Event} */ event) => player.recording.scene.unlinkable && event.preventDefault();
    addEventListener("beforeunload", warn, { signal: player.closed.signal });
  }
  return () => {
    // Streamlit also cleans up after a call that newer data overtook, when the player is still wanted.
    if (parentElement.isConnected) return;
    mounted.get(parentElement)?.player.destroy();
    mounted.delete(parentElement);
  };
}
