/** A desk whose openings were recorded when the site was built, so that no first picture waits for Python. */

import { PythonHost } from "../python/host.js";
import { unpack } from "../state/chunks.js";

/** @import {Host, Message} from "../state/protocol.js" */

/** @typedef {{message: Message, token: string, live?: Promise<string>}} Opening `live` is Python's token for it. */

export class RecordedHost extends PythonHost {
  /** @type {(message: Message) => string | undefined} The address of the recorded reply, if there is one. */
  recording = () => undefined;
  /** @type {Opening | undefined} The last one that was answered from a recording. */
  #opening;
  /** Whether Python has been asked anything that a recording could not answer. */
  used = false;

  /** @type {NonNullable<Host["send"]>} */
  async send(message, files, report) {
    const address = this.recording(message);
    const payload = address && (await inflated(address).catch(() => undefined));
    this.used ||= !payload;
    if (!payload) return super.send(message, files, report);
    this.#opening = { message, token: unpack(payload).scene.token };
    return payload;
  }

  /** Have Python open what the recording shows. It must do so before anything else that is asked of this desk. */
  catchUp() {
    const opening = this.#opening;
    if (!opening || opening.live) return;
    const reply = super.call({ message: opening.message, names: [] });
    opening.live = reply.then((payload) => unpack(/** @type {Uint8Array} */ (payload)).scene.token);
    opening.live.catch(() => {}); // the call that needs it will say why
  }

  /** @type {PythonHost["call"]} */
  call(request, files) {
    this.catchUp();
    return super.call(request, files);
  }

  /** @type {Host["load"]} */
  async load(token, name) {
    this.catchUp();
    return super.load((token === this.#opening?.token && (await this.#opening.live)) || token, name);
  }
}

/** @param {string} address */
async function inflated(address) {
  const { body } = await fetch(address);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer());
}
