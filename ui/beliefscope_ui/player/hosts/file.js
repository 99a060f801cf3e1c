/** A one-file lesson, where every scene and chunk is in the page, compressed. */

import { Player } from "../player.js";
import { goToStep, proseAlone, Reading } from "../reading/reading.js";

/** @import {Page, Query} from "../reading/types.js" */
/** @import {Host} from "../state/protocol.js" */

/** @type {{page: Page | null, scenes: string[], chunks: Record<string, Record<string, string>>}} */
const { page, scenes, chunks } = JSON.parse(document.getElementById("lesson")?.textContent ?? "");
const main = /** @type {Element} */ (document.querySelector("main"));

/** @param {string} text */
async function inflate(text) {
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return new Uint8Array(
    await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
}

/** The scene that a link names. @param {Query} query */
function sceneFor(query) {
  return inflate(scenes[page?.passages.findIndex(({ figure }) => figure?.name === query.case) ?? 0] ?? scenes[0]);
}

/** @type {Host} */
const host = {
  load: async (token, name) => (name in chunks[token] ? inflate(chunks[token][name]) : null),
  send: ({ query }) => sceneFor(/** @type {Query} */ (query)),
  // A notebook's frame has no address.
  remember: (query) =>
    void (location.protocol === "about:" || history.replaceState(null, "", `?${new URLSearchParams(query)}`)),
};

if (page) main.replaceChildren();
if (page && !scenes.length) proseAlone(main, page, {});
else {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const payload = await sceneFor(query);
  const player = page ? new Reading(main, host, payload, page, {}).player : new Player(main, host, payload);
  goToStep(player, query);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
}
