/** A message over the picture. It goes by itself once there has been time to read it, unless it is being used. */

import { fill, h } from "./dom.js";
import { iconButton } from "./icons.js";

const [LEAST_MS, LETTER_MS] = [3000, 60];

export class Notice {
  element = h("div", { class: "notice", role: "alert" });
  timer = 0;

  /**
   * With no content, it is taken away. One that ends in "…" tells of work under way, and waits for that.
   * @param {...(string | Node)} content
   */
  tell(...content) {
    const { element } = this;
    clearTimeout(this.timer);
    fill(element, ...content, content.length > 0 && iconButton("close", "Dismiss", () => this.tell()));
    const text = element.textContent ?? "";
    if (text && !text.endsWith("…")) this.expire(LEAST_MS + LETTER_MS * text.length);
  }

  /** @param {number} delay */
  expire(delay) {
    const used = () => this.element.matches(":hover, :focus-within");
    this.timer = setTimeout(() => (used() ? this.expire(LEAST_MS) : this.tell()), delay);
  }
}
