/** One step as a slide: the title, every pane as the screen has it, the legend and the sum. */

import { Camera } from "../paint/camera.js";
import { compose } from "../paint/compose.js";
import { paint } from "../paint/paint.js";
import { SLIDE_FONT } from "../paint/type.js";
import { h } from "../panels/dom.js";
import { explanation } from "../panels/explanation.js";
import { paneTitle } from "../panels/stage.js";
import { trace } from "./tracing.js";

/** @import {View} from "../paint/compose.js" */
/** @import {Pen} from "../paint/pens.js" */
/** @import {Player} from "../player.js" */
/** @import {State} from "../state/store.js" */
/** @import {Picture} from "../state/types.js" */

/**
 * @typedef {object} Slide
 * @property {number} width
 * @property {number} height
 * @property {Picture[]} pictures
 * @property {Camera} camera
 * @property {(pen: Pen, pane?: (picture: Picture) => void) => void} draw `pane` paints a graph in another way.
 */

const [POLL_MS, PATIENCE_MS] = [10, 60000];

/**
 * What each pane shows at a step, once all of it has arrived.
 * @param {Player} player
 * @param {State} state
 * @returns {Promise<View[]>}
 */
export async function viewsAt(player, state) {
  const { recording } = player;
  for (let waited = 0; waited < PATIENCE_MS && recording.store === player.recording.store; waited += POLL_MS) {
    const views = compose(recording, state, player.theme);
    if (views?.every(({ picture, sum }) => picture.subject < 0 || sum !== undefined)) return views;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new Error("The run changed or did not arrive, so nothing was saved.");
}

/**
 * @param {Player} player
 * @param {Partial<State>} [changes] To the present state, for another step.
 * @returns {Promise<Slide>}
 */
export async function slideOf(player, changes) {
  const { stage, state } = player;
  const views = await viewsAt(player, { ...state, pointed: -1, edge: -1, ...changes });
  const pictures = views.map((view) => view.picture);
  const camera = Object.assign(new Camera(), stage.camera);
  // An open question belongs to the present step. Its answer takes the sum's place, as on the screen.
  const answer = changes ? null : player.panel.element.querySelector(".insight:not([hidden]) > :last-child");
  for (const picture of answer ? pictures : []) stage.overlay?.dress?.(picture);
  stage.dress(pictures, answer && stage.overlay);

  const size = `width: ${camera.width}px; height: ${camera.height}px`;
  const surfaces = pictures.map(() => h("div", { style: size }));
  const compared = pictures.length > 1;
  const panes = pictures.map((picture, pane) =>
    h(
      "div",
      { class: "pane" },
      compared && h("div", { class: "pane-name" }, ...paneTitle(picture, pane)),
      surfaces[pane],
    ),
  );
  const { scene } = pictures[0];
  const parts = answer
    ? answer.cloneNode(true).childNodes
    : explanation(views[state.pane], player, changes ? "" : state.guess);
  const sum = h("div", { class: answer ? `insight ${answer.className}` : "explanation" }, ...parts);
  for (const tag of sum.querySelectorAll(".tag")) tag.textContent = tag.getAttribute("data-name");
  const columns = stage.grid.style.getPropertyValue("--columns");
  const element = h(
    "div",
    {
      class: "slide",
      "aria-hidden": "true",
      style: `font-family: ${SLIDE_FONT}; --columns: ${columns}; --pane: ${camera.width}px`,
    },
    h("div", { class: "title" }, scene.title),
    h("div", { class: "panes", "data-panes": pictures.length }, ...panes),
    stage.legend.copy(pictures[state.pane]),
    h("div", { class: "step" }, compared && h("p", { class: "quiet" }, scene.runs[state.pane].title), sum),
  );

  player.root.append(element);
  const { left, top, width, height } = element.getBoundingClientRect();
  element.style.translate = `${-left}px ${-top}px`;
  const [strokes, boxes] = [trace(element), surfaces.map((surface) => surface.getBoundingClientRect())];
  element.remove();
  return {
    width: Math.ceil(width),
    height: Math.ceil(height),
    pictures,
    camera,
    draw(pen, pane = (picture) => paint(pen, picture, camera)) {
      for (const stroke of strokes) stroke(pen);
      boxes.forEach(({ x, y }, at) => pen.within([x, y, camera.width, camera.height], () => pane(pictures[at])));
    },
  };
}
