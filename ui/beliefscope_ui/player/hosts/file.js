/** The player in a one-file lesson, where every chunk is in the page, compressed. */

import { Player } from "../player.js";

/** @type {Record<string, string>} */
const chunks = JSON.parse(document.getElementById("chunks")?.textContent ?? "{}");

/** @param {string} text */
async function inflate(text) {
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  return new Uint8Array(
    await new Response(packed.stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer(),
  );
}

const player = new Player(
  /** @type {Element} */ (document.querySelector("main")),
  {
    load: async (_, name) => (name in chunks ? inflate(chunks[name]) : null),
  },
  await inflate(chunks.scene),
);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
