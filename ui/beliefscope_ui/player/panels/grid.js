/** A table among the desk's controls. If it sends, its numbers can be typed, and Enter moves down the column. */

import { fill, h, watcher } from "./dom.js";

/** @type {import("./fields.js").Maker} */
export function grid({ label, send }, change) {
  const table = h("table");
  const reshaped = watcher();
  /** @type {HTMLInputElement[][]} */
  let inputs = [];
  /** @type {HTMLInputElement | undefined} */
  let typing;

  /** @type {(row: number, column: number, name: string) => HTMLInputElement} */
  const cell = (row, column, name) => {
    const input = h("input", { type: "number", step: "any", "aria-label": name, onfocus: () => input.select() });
    input.oninput = () => (typing = input);
    input.onchange = () => {
      typing = undefined;
      if (input.reportValidity()) change([row, column, input.valueAsNumber || 0]);
    };
    input.onkeydown = (event) => void (event.key === "Enter" && inputs[row + 1]?.[column].focus());
    return input;
  };

  return {
    element: h("div", { class: "figures", role: "group", "aria-label": label || false, tabindex: !send && 0 }, table),
    show({ head = [], value }) {
      /** @type {any[][]} */
      const rows = value;
      if (!send || reshaped(JSON.stringify([head, rows.map(([name]) => name)]))) {
        if (send) inputs = rows.map(([name], row) => head.slice(1).map((top, at) => cell(row, at, `${name} – ${top}`)));
        const body = rows.map(([name, ...cells], row) => {
          const contents = send ? inputs[row] : cells.map(String);
          return h("tr", {}, h("th", { scope: "row" }, `${name}`), ...contents.map((each) => h("td", {}, each)));
        });
        const top = h("tr", {}, ...head.map((name) => (name ? h("th", { scope: "col" }, name) : h("td"))));
        fill(table, label && h("caption", {}, label), h("thead", {}, top), h("tbody", {}, ...body));
      }
      inputs.forEach((line, row) =>
        line.forEach((input, column) => {
          const number = rows[row][column + 1];
          if (input !== typing && input.valueAsNumber !== number) input.value = number;
        }),
      );
    },
  };
}
