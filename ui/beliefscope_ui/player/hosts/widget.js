/**
 * The anywidget module: it puts the player in a frame, away from the notebook's keys and styles, and lends it the
 * kernel. It imports nothing, since every widget carries a copy. Without a kernel it leaves the cell's recording be.
 */

/**
 * @typedef {object} Kernel What the frame is lent.
 * @property {(request: object) => Promise<Uint8Array | null>} call See hosts/notebook/widget.py.
 * @property {(news: {step?: number, stale?: boolean}) => void} [hear] Changes from Python, or from another view.
 */

/** @param {{model: any, el: HTMLElement}} context */
function render({ model, el }) {
  /** @type {Map<string, PromiseWithResolvers<Uint8Array | null>>} */
  const waiting = new Map();
  /** @type {Kernel} */
  const kernel = {
    call(request) {
      const [id, reply] = [`${Math.random()}`, Promise.withResolvers()];
      waiting.set(id, reply);
      model.send({ id, ...request });
      return reply.promise;
    },
  };
  /** @type {(message: any, buffers?: DataView[]) => void} */
  const hear = (message, [data] = []) => {
    const reply = waiting.get(message.id);
    waiting.delete(message.id);
    if (!reply) kernel.hear?.(message);
    else if (message.problem) reply.reject(new Error(message.problem));
    else reply.resolve(data ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : null);
  };
  const frame = Object.assign(document.createElement("iframe"), {
    title: "Beliefscope",
    allowFullscreen: true,
    kernel,
  });
  const style = () => {
    const scheme = { true: "light", false: "dark" }[`${document.body.dataset.jpThemeLight}`] ?? "normal";
    frame.style.cssText = `width: 100%; height: ${model.get("height")}px; border: 0; color-scheme: ${scheme}`;
  };
  model.on("msg:custom", hear);
  model.on("change:height", style);
  kernel.call({}).then((reply) => {
    const { page, recording } = JSON.parse(new TextDecoder().decode(reply ?? undefined));
    style();
    el.append(Object.assign(frame, { srcdoc: page }));
    for (const old of document.querySelectorAll(`.${recording}`)) old.remove();
  });
  return () => model.off("msg:custom", hear);
}

export default { render };
