/** The worker in which Python runs. Its first message says where the files are; each later one is a call. */

/** @param {string} address */
async function inflated(address) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address} is missing. Reload the page.`);
  return response.body.pipeThrough(new DecompressionStream("deflate"));
}

/** @param {string} address */
async function bytes(address) {
  return new Uint8Array(await new Response(await inflated(address)).arrayBuffer());
}

/**
 * Gives `call` of hosts/site/visit.py.
 * @param {import("./python.js").Places} places
 */
async function start({ runtime, code }) {
  // Pyodide fetches these two by name, and would need the host to compress them and to know their types.
  /** @type {Record<string, Promise<ReadableStream>>} */
  const ready = {
    [`${runtime}pyodide.asm.wasm`]: inflated(`${runtime}pyodide.bin`),
    [`${runtime}python_stdlib.zip`]: inflated(`${runtime}stdlib.bin`),
  };
  const usual = fetch;
  self.fetch = async (address, options) =>
    `${address}` in ready
      ? new Response(await ready[`${address}`], { headers: { "Content-Type": "application/wasm" } })
      : usual(address, options);
  const booting = Promise.all([import(`${runtime}pyodide.js`), import(`${runtime}pyodide.asm.js`)]).then(
    ([{ loadPyodide }, { default: createPyodideModule }]) =>
      loadPyodide({ indexURL: runtime, lockFileURL: `${runtime}lock.json`, createPyodideModule }),
  );
  const [python, numpy, ours] = await Promise.all([
    booting,
    bytes(`${runtime}numpy.bin`),
    bytes(code),
    ...Object.values(ready),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [numpy, ours]) python.unpackArchive(archive, "zip", { extractDir });
  return python.pyimport("beliefscope_ui.hosts.site.visit").call;
}

/** @type {Promise<(request: string, ...files: Uint8Array[]) => any>} */
let started;

onmessage = async ({ data: { id, places, request, files } }) => {
  try {
    if (places) started = start(places);
    const call = await started;
    if (places) return postMessage({ id });
    const given = call(JSON.stringify(request), ...files);
    const [reply, problem] = given.toJs();
    given.destroy();
    postMessage({ id, reply, problem }, { transfer: reply ? [reply.buffer] : [] });
  } catch (error) {
    postMessage({ id, problem: /** @type {Error} */ (error).message, fatal: true });
  }
};
