/** How each kind of control in `desk/controls.py` is drawn. To add a kind, add a function to FIELDS. */

import { chart } from "./chart.js";
import { fill, h, watcher } from "./dom.js";
import { grid } from "./grid.js";
import { iconButton } from "./icons.js";

/** @import {Control} from "../state/protocol.js" */
/** @import {Controls} from "./controls.js" */

/** @typedef {{element: HTMLElement, show: (control: Control, refused?: boolean) => void}} Field */
/** @typedef {(value: unknown, more?: {files?: File[], gesture?: string}) => void} Change */
/** @typedef {(control: Control, change: Change, inner: (element?: HTMLElement) => Controls) => Field} Maker */

let made = 0;

/**
 * @param {Control} control
 * @param {HTMLElement} input
 * @param {...(Node | false)} beside What stands at the end of the label's line.
 */
function labelled({ kind, label, help, bare }, input, ...beside) {
  input.id = `field-${++made}`;
  if (help) input.setAttribute("aria-description", help);
  const top = h("div", { class: bare ? "unseen" : "label" }, h("label", { for: input.id }, label), ...beside);
  return h("div", { class: `field is-${kind}`, title: help }, top, input);
}

/** @type {Maker} */
function menu(control, change) {
  const select = h("select", { onchange: () => change(control.choices?.[+select.value][0]) });
  const relisted = watcher();
  return {
    element: labelled(control, select),
    show(now) {
      const { choices = [], groups = [], hints = [], prompt, value } = (control = now);
      if (relisted(JSON.stringify(choices))) {
        const options = choices.map(([, text], index) => h("option", { value: index, title: hints[index] }, text));
        const grouped = [...new Set(choices.map((_, index) => groups[index]))].flatMap((label) => {
          const own = options.filter((_, index) => groups[index] === label);
          return /** @type {HTMLElement[]} */ (label ? [h("optgroup", { label }, ...own)] : own);
        });
        fill(select, prompt && h("option", { value: -1, hidden: true }, prompt), ...grouped);
      }
      select.value = `${choices.findIndex(([each]) => JSON.stringify(each) === JSON.stringify(value))}`;
    },
  };
}

/** Tabs, of which one is chosen, or ticks, of which any are. @type {Maker} */
function boxes({ kind, label }, change) {
  const [type, name] = [kind === "tabs" ? "radio" : "checkbox", `field-${++made}`];
  const list = h("div");
  const legend = h("legend", { class: kind === "tabs" ? "unseen" : "label" }, label);
  const relisted = watcher();
  const inputs = () => [...list.querySelectorAll("input")];
  return {
    element: h("fieldset", { class: `field is-${kind}` }, legend, list),
    show({ choices = [], groups = [], hints = [], value }) {
      const onchange = () => {
        const ticked = choices.filter((_, index) => inputs()[index].checked).map(([each]) => each);
        change(kind === "tabs" ? ticked[0] : ticked);
      };
      if (relisted(JSON.stringify(choices))) {
        const items = choices.flatMap(([, text], index) => [
          groups[index] !== groups[index - 1] && h("span", { class: "group" }, groups[index]),
          h("label", { title: hints[index] }, h("input", { type, name, onchange }), text),
        ]);
        fill(list, ...items);
      }
      inputs().forEach((input, index) => (input.checked = [value].flat().includes(choices[index][0])));
    },
  };
}

/** @type {Maker} */
function toggle({ label, help }, change) {
  const input = h("input", { type: "checkbox", onchange: () => change(input.checked) });
  return {
    element: h("label", { class: "field is-switch", title: help }, input, label),
    show: ({ value }) => (input.checked = value),
  };
}

/** The picture follows the drag. A slider that may be unset has a button that unsets it. @type {Maker} */
function slider(control, change) {
  const { low = 0, high = 1, step, unset, percent } = control;
  const input = h("input", { type: "range", min: low, max: high, step });
  const output = h("span", { class: "value", "aria-hidden": "true" });
  const clear = iconButton("close", `Unset the ${control.label.toLowerCase()}`, () => change(null));
  /** @param {number | null} value */
  const print = (value) => {
    const text = value === null ? `${unset}` : percent ? `${Math.round(100 * value)}%` : `${value}`;
    input.setAttribute("aria-valuetext", (output.textContent = text));
    input.classList.toggle("unset", (clear.hidden = value === null));
  };
  let gesture = `${Math.random()}`;
  input.onchange = () => (gesture = `${Math.random()}`);
  input.oninput = () => {
    print(input.valueAsNumber);
    change(input.valueAsNumber, { gesture });
  };
  return {
    element: labelled(control, input, output, !!unset && clear),
    show({ value }) {
      input.value = value ?? (low + high) / 2;
      print(value);
    },
  };
}

/** A number, a line, a text or a colour. What is refused stays in the field, to be put right. @type {Maker} */
function typed(control, change) {
  const { kind, low: min, high: max, step, suggestions } = control;
  const placeholder = control.prompt ?? control.unset ?? undefined;
  const type = { number: "number", colour: "color" }[kind];
  const input = kind === "text" ? h("textarea", { placeholder }) : h("input", { type, min, max, step, placeholder });
  const list =
    suggestions && h("datalist", { id: `list-${made}` }, ...suggestions.map((each) => h("option", {}, each)));
  if (list) input.setAttribute("list", list.id);
  let typing = false;
  input.oninput = () => (typing = true);
  input.onchange = () => {
    typing = false;
    if (input.reportValidity()) change(kind !== "number" ? input.value : input.value === "" ? null : +input.value);
  };
  input.onkeydown = (event) => void (event.key === "Enter" && (event.ctrlKey || event.metaKey) && input.blur());
  return {
    element: labelled(control, input, list ?? false),
    show({ value }, refused = false) {
      input.setAttribute("aria-invalid", `${refused}`);
      if (!refused && !typing) input.value = value ?? "";
    },
  };
}

/** @type {Maker} */
function button({ label, icon }, change) {
  const onclick = () => change(null);
  return { element: icon ? iconButton(icon, label, onclick) : h("button", { onclick }, label), show() {} };
}

/** The input covers its box, so files can be dropped anywhere on that. @type {Maker} */
function files({ label, help }, change) {
  const input = h("input", { type: "file", multiple: true, "aria-label": label, title: help });
  input.onchange = () => {
    if (input.files?.length) change(null, { files: [...input.files] });
    input.value = "";
  };
  const words = [h("b", {}, "Choose or drop files"), h("span", { class: "quiet" }, label)];
  return { element: h("div", { class: "field is-files" }, ...words, input), show() {} };
}

/** @type {Maker} */
function words({ label: tone }) {
  const element = h("p", { class: tone, role: tone === "problem" && "alert" });
  return { element, show: ({ value }) => fill(element, value) };
}

/** @type {Maker} */
function notes() {
  const element = h("ul", { class: "notes" });
  return { element, show: ({ value }) => fill(element, .../** @type {string[]} */ (value).map((t) => h("li", {}, t))) };
}

/** @type {Maker} */
function row({ label }, _, inner) {
  const list = inner(h("div", { class: "is-row", role: "group", "aria-label": label }));
  return { element: list.element, show: ({ children = [] }) => list.show(children) };
}

/** The desk makes a fold's contents only while it is open. @type {Maker} */
function fold({ label }, change, inner) {
  const list = inner();
  const summary = h("button", { onclick: () => change(summary.ariaExpanded !== "true") }, label);
  return {
    element: h("div", { class: "is-fold" }, summary, list.element),
    show({ value, children = [] }) {
      summary.ariaExpanded = `${value}`;
      list.show(children);
    },
  };
}

/** @type {Record<string, Maker>} */
export const FIELDS = {
  menu,
  tabs: boxes,
  ticks: boxes,
  switch: toggle,
  slider,
  number: typed,
  line: typed,
  text: typed,
  colour: typed,
  button,
  files,
  words,
  notes,
  row,
  fold,
  table: grid,
  chart,
};
