/** Write it, inside the Streamlit app. The server only lends the files: no code is ever sent to it. */

import { Writing } from "./writing.js";

const ROOT = new URL("../../../../", import.meta.url);

/** @type {WeakMap<ShadowRoot, Writing>} */
const mounted = new WeakMap();

/** @param {{parentElement: ShadowRoot, data: ConstructorParameters<typeof Writing>[1]}} component */
export function mount({ parentElement, data }) {
  const [page, { runtime, code }] = [location.pathname, data.places];
  const worker = new URL("../python/worker.js", import.meta.url).href;
  const places = { worker, runtime: new URL(runtime, ROOT).href, code: new URL(code, ROOT).href };
  const remember = (/** @type {Record<string, string>} */ query) =>
    location.pathname === page && history.replaceState(history.state, "", `?${new URLSearchParams(query)}`);
  if (mounted.has(parentElement)) requestAnimationFrame(() => mounted.get(parentElement)?.restyle());
  else mounted.set(parentElement, new Writing(parentElement, { ...data, places }, remember));
  return () => {
    if (parentElement.isConnected) return;
    mounted.get(parentElement)?.destroy();
    mounted.delete(parentElement);
  };
}
