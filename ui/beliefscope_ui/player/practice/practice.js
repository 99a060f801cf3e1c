/** The practice page: a problem, a diagnosis of the answer, and the worked solution in the player. */

import { fill, h, watcher } from "../panels/dom.js";
import { Player } from "../player.js";

/** @import {Host} from "../state/protocol.js" */

/**
 * @typedef {object} Sitting What `course/practice/desk.py` adds to a scene.
 * @property {[name: string, title: string][]} kinds
 * @property {string} kind
 * @property {number} number
 * @property {number} next
 * @property {string} question
 * @property {string[]} fields
 * @property {string[] | null} classes The choices, if the answer is classes.
 * @property {string} hint
 * @property {string} figure SVG.
 * @property {string} described
 * @property {boolean} solution Whether it is on show.
 * @property {string} verdict
 * @property {boolean} right
 */

const SHEETS = { kind: "This kind", each: "One of each kind" };

/**
 * @param {Element | ShadowRoot} parent
 * @param {Host} host
 * @param {Uint8Array} payload
 */
export function practice(parent, host, payload) {
  const [stage, still] = [h("div"), h("img", { class: "still" })];
  const [blank, side] = [h("div", { class: "worktop-blank" }, still), h("div", { class: "worktop-side" })];
  const page = h("div", { class: "worktop practice" }, side, blank, stage);
  parent.append(page);
  // The step belongs in the address only while the solution is on show.
  const remembering = Object.assign(Object.create(null), {
    send: host.send?.bind(host),
    load: host.load.bind(host),
    file: host.file?.bind(host),
    remember: (/** @type {Record<string, string>} */ { step, ...link }) =>
      host.remember?.(link.solution ? { ...link, step } : link),
  });
  const player = new Player(stage, remembering, payload);
  player.closed.signal.addEventListener("abort", () => page.remove());

  const sitting = () => /** @type {Sitting} */ (/** @type {any} */ (player.recording.scene).practice);
  const sit = (/** @type {Record<string, string>} */ changes) =>
    player.send({ do: "link", query: { kind: sitting().kind, number: `${sitting().number}`, ...changes } });
  const check = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const typed = new FormData(form);
    player.send({ do: "check", typed: sitting().fields.map((name) => typed.get(name) ?? "") });
  };
  const print = (/** @type {string} */ sheet) =>
    host.file?.(`worksheet-${sheet}.html`, {}).then(download, (error) => (verdict.textContent = error.message));

  const kinds = h("select", {}, ...sitting().kinds.map(([value, title]) => h("option", { value }, title)));
  kinds.addEventListener("change", () => sit({ kind: kinds.value }));
  const [heading, question, form] = [h("h2"), h("p"), h("form", { onsubmit: check })];
  const verdict = h("p", { class: "verdict", role: "status" });
  const reveal = h("button", { onclick: () => sit(sitting().solution ? {} : { solution: "1" }) });
  const next = h("button", { onclick: () => sit({ number: `${sitting().next}` }) }, "Next problem");
  const sheets = Object.entries(SHEETS).map(([name, label]) => h("button", { onclick: () => print(name) }, label));
  side.append(
    h("h1", {}, "Practice"),
    h("label", {}, "Kind of problem", kinds),
    heading,
    question,
    form,
    verdict,
    h("div", { class: "worktop-row" }, next, reveal),
    h(
      "details",
      {},
      h("summary", {}, "Print a worksheet"),
      h("p", {}, "Each has an answer key on its last page. Open the file and print it."),
      h("div", { class: "worktop-row" }, ...sheets),
    ),
  );

  const [replied, posed] = [watcher(), watcher()];
  const show = () => {
    const now = sitting();
    if (!replied(now)) return;
    if (posed(now.kind, now.number)) {
      [kinds.value, heading.textContent, question.textContent] = [now.kind, `Problem ${now.number}`, now.question];
      Object.assign(still, { alt: now.described, src: `data:image/svg+xml,${encodeURIComponent(now.figure)}` });
      const fields = now.fields.map((name) => field(name, now));
      fill(form, h("div", { class: "worktop-row" }, ...fields), h("button", { class: "main" }, "Check"));
    }
    verdict.textContent = now.verdict;
    verdict.classList.toggle("right", now.right);
    reveal.textContent = now.solution ? "Hide the solution" : "Worked solution";
    [blank.hidden, stage.hidden] = [now.solution, !now.solution];
  };
  player.parts.push({ show });
  show();
  return player;
}

/**
 * @param {string} name
 * @param {Sitting} sitting
 */
function field(name, { classes, hint }) {
  if (!classes) return h("label", {}, name, h("input", { type: "text", name, placeholder: hint, autocomplete: "off" }));
  const choices = classes.map((value) => h("label", {}, h("input", { type: "radio", name, value }), value));
  return h("fieldset", { role: "radiogroup" }, h("legend", {}, name), ...choices);
}

/** @param {Blob} sheet */
function download(sheet) {
  const href = URL.createObjectURL(sheet);
  h("a", { href, download: "worksheet.html" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
