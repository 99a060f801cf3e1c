/** The player inside the Streamlit app, as a v2 component. Streamlit only says which desk is this visitor's. */

import { h } from "../panels/dom.js";
import { Player } from "../player.js";
import { Server } from "./server.js";

/** @import {Host} from "../state/protocol.js" */

/**
 * @typedef {object} Data What `hosts/app/component.py` sends.
 * @property {string} desk The secret in the desk's address.
 * @property {string} session
 * @property {Record<string, string>} query The link that the visitor came by.
 * @property {string} visit Another one means that the link is to be followed.
 * @property {boolean} [comparing]
 */

/**
 * @typedef {object} Component
 * @property {ShadowRoot} parentElement
 * @property {Data & Record<string, any>} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @typedef {(parent: ShadowRoot, host: Host, payload: Uint8Array, component: () => Component) => Player} Make */

class Mounted {
  /** @type {Player | undefined} */
  player;

  /**
   * @param {Component} component
   * @param {Make} make
   */
  constructor(component, make) {
    this.component = component;
    this.host = new Server(component.data, () => this.component.setTriggerValue("wake", true));
    this.host.stale = () => void (this.player?.outbox.busy || this.player?.send({ do: "look" }));
    this.opened = this.open(make);
  }

  /** @param {Make} make */
  async open(make) {
    const { parentElement, data } = this.component;
    const waiting = h("p", { class: "opening", role: "status" });
    parentElement.append(waiting);
    try {
      const [message, files] = await this.host.arrival(data.query);
      const payload = await this.host.send(message, files, (text) => (waiting.textContent = text));
      waiting.remove();
      if (parentElement.isConnected) this.player = make(parentElement, this.host, payload, () => this.component);
    } catch (error) {
      waiting.textContent = /** @type {Error} */ (error).message;
      throw error;
    }
  }

  /** Streamlit calls again for new data or a new theme. @param {Component} component */
  async update(component) {
    const before = this.component.data;
    const { data } = (this.component = component);
    const restarted = this.host.renew(data);
    await this.opened;
    if (restarted) this.player?.send({ do: "look" });
    else if (data.visit !== before.visit) this.player?.send(...(await this.host.arrival(data.query)));
    requestAnimationFrame(() => this.player?.restyle());
  }
}

/** A component's function that keeps the player which `make` gives. @param {Make} make */
export function mounting(make) {
  /** @type {WeakMap<ShadowRoot, Mounted>} */
  const mounted = new WeakMap();
  return (/** @type {Component} */ component) => {
    const { parentElement } = component;
    if (mounted.has(parentElement)) mounted.get(parentElement)?.update(component);
    else mounted.set(parentElement, new Mounted(component, make));
    return () => {
      // Streamlit also cleans up after a call that newer data overtook, when the player is still wanted.
      if (parentElement.isConnected) return;
      mounted.get(parentElement)?.player?.destroy();
      mounted.delete(parentElement);
    };
  };
}

export const mount = mounting((parent, host, payload) => new Player(parent, host, payload));
