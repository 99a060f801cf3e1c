/** The player inside the Streamlit app, as a v2 component. */

import { Player } from "./player.js";

/** @typedef {{parentElement: ShadowRoot, data: Uint8Array, setTriggerValue: (name: string, value: unknown) => void}} Component */

/** @type {WeakMap<ShadowRoot, {player: Player, component: Component}>} */
const mounted = new WeakMap();
const SCENES = new URL("../../scene/", import.meta.url);

/** @param {string} path */
async function request(path) {
  const response = await fetch(new URL(path, SCENES)).catch(() => {
    throw new Error("The server does not answer. Is Beliefscope still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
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
    existing.player.update(data);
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
  }
  return () => {
    mounted.get(parentElement)?.player.destroy();
    mounted.delete(parentElement);
  };
}
