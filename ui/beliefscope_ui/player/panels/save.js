/** The Save menu: the frame as a picture, made here, and the files that the desk makes. */

import { fill, h } from "./dom.js";
import { legendEntries } from "./legend.js";
import { paint } from "../paint/paint.js";
import { CanvasPen, SvgPen } from "../paint/pens.js";

/** @import {Pen} from "../paint/pens.js" */
/** @import {Player} from "../player.js" */

const MOST_SVG_PARTS = 60000;
const LINE = 26;

export class SaveMenu {
  list = h("div", { class: "list", hidden: true });

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.button = h("button", { "aria-expanded": "false", onclick: () => this.open(!!this.list.hidden) }, "Save");
    this.element = h("div", { class: "save" }, this.button, this.list);
    player.root.addEventListener(
      "pointerdown",
      (event) => event.composedPath().includes(this.element) || this.open(false),
    );
  }

  /** @param {boolean} open */
  open(open) {
    const { scene } = this.player.recording;
    this.list.hidden = !open;
    this.button.setAttribute("aria-expanded", `${open}`);
    /** @type {(text: string, action: () => unknown) => HTMLElement} */
    const item = (text, action) => {
      const onclick = async () => {
        this.open(false);
        try {
          await action();
        } catch (error) {
          this.player.tell(/** @type {Error} */ (error).message);
        }
      };
      return h("button", { onclick }, text);
    };
    const drawn = scene.drawing !== "none";
    fill(
      this.list,
      scene.link && item("Link to this step", () => this.link()),
      drawn && item("This frame (PNG)", () => this.png()),
      drawn && item("This frame (SVG)", () => this.svg()),
      ...Object.entries(scene.files ?? {}).map(([name, text]) => item(text, () => this.file(name))),
    );
  }

  async link() {
    const { player } = this;
    const { unlinkable } = player.recording.scene;
    if (unlinkable) return player.tell(unlinkable);
    player.remember();
    const field = h("input", { readonly: true, value: location.href, "aria-label": "Link" });
    player.tell("Copy this link: ", field);
    field.select();
    await navigator.clipboard?.writeText(location.href).then(
      () => player.tell("Copied: ", field),
      () => {},
    );
  }

  /** @param {string} name */
  async file(name) {
    const { state, host } = this.player;
    this.player.tell(`Making ${name}…`);
    await this.player.saving();
    const made = await host.file?.(name, { step: state.step, decimals: state.decimals, run: state.pane });
    if (made) this.download(name, made);
    this.player.tell();
  }

  /** The active pane with its legend under it: the size, and how to paint it. */
  frame() {
    const { stage, state } = this.player;
    const { camera } = stage;
    const picture = { ...stage.pictures[state.pane], travel: 1, pointed: -1 };
    const { theme } = picture;
    let [x, y] = [16, camera.height + LINE / 2];
    const { scene, moment, column } = picture;
    const numbers = scene.drawing === "detailed" && column >= 0 ? `P(${scene.classes[column]}), ` : "";
    const when = { text: `${numbers}iteration ${moment.iteration}`, draw: () => {} };
    const legend = [...legendEntries(picture), when].map((entry) => {
      const width = 38 + 7 * entry.text.length;
      if (x > 16 && x + width > camera.width) [x, y] = [16, y + LINE];
      x += width;
      return { ...entry, x: x - width, y };
    });
    const [width, height] = [camera.width, y + LINE];
    /** @type {(pen: Pen, graph?: () => void) => void} */
    const draw = (pen, graph = () => paint(pen, picture, camera)) => {
      pen.box([width / 2, height / 2, width, height, 0], { fill: theme.paper });
      graph();
      pen.box([width / 2, (camera.height + height) / 2, width, height - camera.height, 0], { fill: theme.paper });
      for (const entry of legend) {
        entry.draw(pen, entry.x, entry.y);
        pen.text(entry.text, entry.x + 14, entry.y, { size: 13, fill: theme.ink, anchor: "start" });
      }
    };
    return { picture, width, height, draw };
  }

  async png() {
    const { stage, state } = this.player;
    const { picture, width, height, draw } = this.frame();
    const canvas = h("canvas", { width: width * 2, height: height * 2 });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.scale(2, 2);
    const screen = /** @type {HTMLCanvasElement} */ (stage.panes[state.pane].surface.querySelector("canvas"));
    const copy = () => context.drawImage(screen, 0, 0, width, stage.camera.height);
    draw(new CanvasPen(context, picture.theme.font), picture.scene.drawing === "canvas" ? copy : undefined);
    this.download(
      "frame.png",
      await new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob)))),
    );
  }

  svg() {
    const { picture, width, height, draw } = this.frame();
    if (picture.graph.known.length + picture.graph.sources.length > MOST_SVG_PARTS) {
      throw new Error(`An SVG holds up to ${MOST_SVG_PARTS.toLocaleString("en")} nodes and edges. Save a PNG instead.`);
    }
    const pen = new SvgPen(width, height, picture.theme.font);
    draw(pen);
    this.download(
      "frame.svg",
      new Blob([new XMLSerializer().serializeToString(pen.element)], { type: "image/svg+xml" }),
    );
  }

  /**
   * The title goes in front of the name, so that the files of different runs can be told apart.
   * @param {string} name
   * @param {Blob} blob
   */
  download(name, blob) {
    const title = this.player.recording.scene.title.slice(0, 60).toLowerCase();
    const href = URL.createObjectURL(blob);
    h("a", { href, download: [...(title.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []), name].join("-") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}
