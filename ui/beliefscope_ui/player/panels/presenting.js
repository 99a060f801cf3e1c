/** Full screen with large type. The whole document goes full screen, so it lasts from lesson to lesson. */

const page = document.documentElement;

export class Presenting {
  /**
   * @param {HTMLElement} root
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(root, changed, signal) {
    this.root = root;
    this.changed = changed;
    root.classList.toggle("presenting", this.on);
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.set(false), { signal });
  }

  get on() {
    return page.hasAttribute("data-presenting");
  }

  toggle() {
    this.set(!this.on);
  }

  /** Where full screen is not allowed, as on an iPhone, the player still fills the window. @param {boolean} on */
  set(on) {
    page.toggleAttribute("data-presenting", on);
    this.root.classList.toggle("presenting", on);
    if (on) page.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
    this.changed();
  }
}
