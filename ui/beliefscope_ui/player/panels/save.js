/** The Save menu: the frame as a picture, made here, and the files that the desk makes. */

import { fill, h } from "./dom.js";
import { slideOffers } from "../slides/offers.js";

/** @import {Player} from "../player.js" */

/** These hold one run's results, so in a comparison they carry its name. */
const PER_RUN = /\.(csv|tex|graphml)$/;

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
    const item = (text, action) => h("button", { onclick: () => this.attempt(action) }, text);
    fill(
      this.list,
      scene.link && item("Link to this step", () => this.link()),
      ...slideOffers(this.player, this).map((offer) => item(...offer)),
      ...Object.entries(scene.files ?? {}).map(([name, text]) => item(text, () => this.file(name))),
    );
  }

  async link() {
    const { player } = this;
    const { unlinkable } = player.recording.scene;
    if (unlinkable) return player.tell(unlinkable);
    player.remember();
    await this.copy("Link", h("input", { value: location.href }));
  }

  /** Close the menu and act, and say why if that fails. @param {() => unknown} action */
  async attempt(action) {
    this.open(false);
    try {
      await action();
    } catch (error) {
      this.player.tell(/** @type {Error} */ (error).message);
    }
  }

  /**
   * Put a field's text on the clipboard, and show it for where that is not allowed.
   * @param {string} what
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   */
  async copy(what, field) {
    Object.assign(field, { readOnly: true, ariaLabel: what });
    this.player.tell("Copy this: ", field);
    field.focus();
    field.select();
    await navigator.clipboard?.writeText(field.value).then(
      () => this.player.tell("Copied: ", field),
      () => {},
    );
  }

  /** @param {string} name */
  async file(name) {
    const { state, host, stage } = this.player;
    const column = stage.pictures[state.pane]?.column ?? -1;
    this.player.tell(`Making ${name}…`);
    await this.player.saving();
    const made = await host.file?.(name, { step: state.step, decimals: state.decimals, run: state.pane, column });
    const { runs } = this.player.recording.scene;
    if (made) this.download(name, made, runs.length > 1 && PER_RUN.test(name) ? runs[state.pane].title : undefined);
    this.player.tell();
  }

  /**
   * The title goes in front of the name, so that the files of different runs can be told apart.
   * @param {string} name
   * @param {Blob} blob
   */
  download(name, blob, title = this.player.recording.scene.title) {
    const words =
      title
        .slice(0, 80)
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
    const href = URL.createObjectURL(blob);
    h("a", { href, download: [...words, name].join("-") }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}
