/** A workspace that no link can hold, kept in the browser's storage so that this tab's reload finds it. */

/** @import {Player} from "../player.js" */

const NAME = "beliefscope";
const TABS_KEPT = 5;
const DAYS_KEPT = 7;
const PAUSE_MS = 250;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function shelf() {
  const opening = indexedDB.open(NAME);
  opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
  return (await result(opening)).transaction(NAME, "readwrite").objectStore(NAME);
}

/** This tab's workspace, to attach to the message that follows its link. @returns {Promise<File[]>} */
export async function kept() {
  try {
    const key = sessionStorage.getItem(NAME);
    const data = key && (await result((await shelf()).get(+key)));
    return data ? [new File([data], "workspace.json")] : [];
  } catch {
    return []; // the browser allows no storage, and the desk will say that the graph is gone
  }
}

/** A key is the time of keeping, so the oldest come first. @param {Blob} workspace */
async function keep(workspace) {
  const [data, key] = [await workspace.arrayBuffer(), Date.now()];
  const store = await shelf();
  store.delete(Number(sessionStorage.getItem(NAME)));
  store.delete(IDBKeyRange.upperBound(key - DAYS_KEPT * 864e5));
  store.put(data, key);
  for (const old of (await result(store.getAllKeys())).slice(0, -TABS_KEPT)) store.delete(old);
  await new Promise((resolve, reject) => Object.assign(store.transaction, { oncomplete: resolve, onabort: reject }));
  sessionStorage.setItem(NAME, `${key}`);
}

export class Keeper {
  /** The token of the scene whose workspace was last kept. */
  token = "";
  timer = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    const warn = (/** @type {Event} */ event) => this.safe || event.preventDefault();
    addEventListener("beforeunload", warn, { signal: player.closed.signal });
  }

  /** Whether a reload would bring back what is on show. */
  get safe() {
    const { scene } = this.player.recording;
    return !scene.unlinkable || scene.token === this.token;
  }

  /** Keep the workspace, once the changes pause. */
  soon() {
    const { recording, host, outbox, closed } = this.player;
    clearTimeout(this.timer);
    if (this.safe || !recording.scene.keep) return;
    this.timer = setTimeout(async () => {
      if (outbox.busy || closed.signal.aborted) return; // the reply will call again
      try {
        await keep(await /** @type {Promise<Blob>} */ (host.file?.("workspace.json", {})));
        this.token = recording.scene.token;
      } catch {
        // Leaving the page then brings a warning.
      }
    }, PAUSE_MS);
  }
}
