/** Keeps the figure and the paragraph together: scrolling chooses the case, and choosing a case scrolls. */

/** Shares of the window's height: the line that a reader's eye is on, and where a chosen passage is put. */
const [EYE, TOP] = [0.4, 0.14];
/** Scrolling past a case does not open it. */
const REST_MS = 90;

export class Following {
  /** Whether the page is scrolling by itself. */
  steering = false;
  timer = 0;

  /**
   * @param {HTMLElement} scroller
   * @param {HTMLElement[]} sections
   * @param {(index: number) => void} reached
   */
  constructor(scroller, sections, reached) {
    this.scroller = scroller;
    this.sections = sections;
    scroller.addEventListener("scroll", () => {
      clearTimeout(this.timer);
      if (!this.steering && this.beside) this.timer = setTimeout(() => reached(this.read()), REST_MS);
    });
    for (const kind of ["scrollend", "wheel", "touchmove"]) {
      scroller.addEventListener(kind, () => (this.steering = false), { passive: true });
    }
  }

  /** On a narrow screen the figure lies between the paragraphs, and only a press moves it. */
  get beside() {
    return getComputedStyle(this.scroller).display === "grid";
  }

  /** The passage under the reader's eye. At the very top of the page that is the first, however short. */
  read() {
    const { scrollTop, clientHeight } = this.scroller;
    const eye = scrollTop + Math.min(EYE * clientHeight, this.sections[0].offsetTop + 2 * scrollTop);
    return Math.max(
      this.sections.findLastIndex((section) => section.offsetTop <= eye),
      0,
    );
  }

  /**
   * @param {number} index
   * @param {HTMLElement} figure
   * @param {boolean} [smooth]
   */
  show(index, figure, smooth = true) {
    const { scroller, beside } = this;
    const { scrollTop, clientHeight, scrollHeight } = scroller;
    clearTimeout(this.timer);
    if (beside && this.read() === index) return;
    const wanted = beside ? this.sections[index].offsetTop - TOP * clientHeight : figure.offsetTop;
    const top = index ? Math.min(Math.max(wanted, 0), scrollHeight - clientHeight) : 0;
    this.steering = Math.abs(top - scrollTop) >= 1;
    scroller.scrollTo({ top, behavior: smooth ? "auto" : "instant" });
  }
}
