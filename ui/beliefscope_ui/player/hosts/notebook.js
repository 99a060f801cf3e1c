/** The live player in a notebook's frame. Its desk is in the kernel, which hosts/widget.js lends to the frame. */

import { Player } from "../player.js";

/** @type {import("./widget.js").Kernel} */
const kernel = /** @type {any} */ (frameElement).kernel;

/** Bytes from the notebook's window are not this window's kind of array. @param {object} request */
async function call(request) {
  const reply = await kernel.call(request);
  return reply && new Uint8Array(reply);
}

const send = async (/** @type {object} */ message) => /** @type {Uint8Array} */ (await call({ message }));

const player = new Player(
  /** @type {Element} */ (document.querySelector("main")),
  {
    send,
    load: async (token, chunk) => (await call({ token, chunk })) ?? new Promise(() => {}), // a newer scene is coming
    file: async (file, query) => new Blob([/** @type {BlobPart} */ (await call({ file, query }))]),
  },
  await send({ do: "look" }),
);

/** The step that the kernel knows of. */
let told = player.state.step;
player.store.subscribe(({ step }) => step !== told && kernel.call({ step: (told = step) }));
kernel.hear = async ({ step, stale }) => {
  if (step !== undefined) player.jump((told = step));
  if (stale) player.update(await send({ do: "look" }));
};
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
