/** Building elements. Text only ever becomes text nodes, so no name can become markup. */

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

const CONTROLS = ["BUTTON", "INPUT", "SELECT"];

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like become listeners.
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replace an element's children.
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * As `fill`, but nodes that are already there are changed to match, which spares the browser most of its work.
 * Controls are replaced, since their listeners cannot be copied.
 * @param {Element} element
 * @param {...Child} children
 */
export function patch(element, ...children) {
  let old = element.firstChild;
  for (const child of children) {
    if (!child) continue;
    const [node, next] = [typeof child === "string" ? new Text(child) : child, old?.nextSibling ?? null];
    if (!old) element.append(node);
    else if (old.nodeName !== node.nodeName || CONTROLS.includes(node.nodeName)) old.replaceWith(node);
    else if (old instanceof Element && node instanceof Element) copy(node, old);
    else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    old = next;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/**
 * @param {Element} from
 * @param {Element} to
 */
function copy(from, to) {
  if (from.isEqualNode(to)) return;
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const name of from.getAttributeNames()) mark(to, name, from.getAttribute(name) ?? "");
  patch(to, ...from.childNodes);
}

/**
 * Set an attribute, unless it has that value.
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
export function mark(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/**
 * Patch an element's children, and give the keyboard focus back to the control with the same `data-key`.
 * @param {Element} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  const key = element.querySelector(":focus")?.getAttribute("data-key");
  patch(element, ...children);
  if (key) /** @type {HTMLElement | null} */ (element.querySelector(`[data-key="${key}"]`))?.focus();
}

/** Gives a check that is true when its arguments differ from those of the last call. */
export function watcher() {
  /** @type {unknown[]} */
  let last = [];
  return (/** @type {unknown[]} */ ...values) => {
    const changed = values.length !== last.length || values.some((value, i) => value !== last[i]);
    last = values;
    return changed;
  };
}

/**
 * @param {string} label
 * @param {[value: number | string, text: string][]} choices
 * @param {(value: string) => void} choose
 */
export function menu(label, choices, choose) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { "aria-label": label, title: label }, ...options);
  select.addEventListener("change", () => choose(select.value));
  return select;
}
