/** A plotly figure in the app's theme, redrawn in place. */

/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{figure: string, label: string}} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

const { Plotly } = /** @type {any} */ (globalThis);

/** A pointer that moves this many pixels while pressed has not clicked. */
const DRAG = 10;

/** @type {WeakMap<HTMLElement, Chart>} */
const mounted = new WeakMap();

/** @param {CSSStyleDeclaration} style */
function template(style) {
  const font = { family: style.fontFamily, color: style.getPropertyValue("--st-text-color") };
  const faint = "rgba(138,143,152,0.2)";
  const axis = { automargin: true, gridcolor: faint, zeroline: false };
  return {
    layout: {
      font,
      title: { font: { weight: 600 } },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      hoverlabel: { font, bgcolor: style.getPropertyValue("--st-background-color"), bordercolor: faint },
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
    },
  };
}

class Chart {
  plot = document.createElement("div");
  closed = new AbortController();
  sizes = new ResizeObserver(() => this.draw());
  /**
   * The press of the main button, while it lasts. A mark must stay under the pointer until the release.
   * @type {PointerEvent | null}
   */
  press = null;
  clicked = false;
  drawn = "";

  /** @param {Component} component */
  constructor(component) {
    this.component = component;
    this.plot.role = "img";
    component.parentElement.append(this.plot);
    this.sizes.observe(component.parentElement);
    const options = { signal: this.closed.signal, capture: true };
    this.plot.addEventListener("pointerdown", (event) => (this.press = event.button ? null : event), options);
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"]))
      addEventListener(type, (event) => this.release(event), options);
  }

  /**
   * Drawing waits until plotly has handled the release too.
   * @param {PointerEvent} event
   */
  release({ type, x, y }) {
    const { press } = this;
    this.clicked = type === "pointerup" && !!press && Math.hypot(x - press.x, y - press.y) < DRAG;
    if (!press) return;
    setTimeout(() => {
      this.press = null;
      this.draw();
    });
  }

  draw() {
    const { parentElement, data } = this.component;
    const look = { width: parentElement.clientWidth, template: template(getComputedStyle(parentElement)) };
    const wanted = JSON.stringify(look) + data.figure;
    if (this.press || !look.width || wanted === this.drawn) return;
    const figure = JSON.parse(data.figure);
    Plotly.react(this.plot, figure.data, { ...figure.layout, ...look }, { displayModeBar: false });
    if (!this.drawn) /** @type {any} */ (this.plot).on("plotly_click", this.pick.bind(this));
    this.drawn = wanted;
    this.plot.ariaLabel = data.label;
  }

  /**
   * Plotly makes a click of any button, and of a drag.
   * @param {{points: {customdata?: unknown}[]}} click
   */
  pick({ points }) {
    if (this.clicked && points[0]?.customdata) this.component.setTriggerValue("pick", points[0].customdata);
  }

  /** Streamlit also cleans up after a call that newer data overtook, when the chart is still wanted. */
  cleanUp() {
    if (this.plot.isConnected) return;
    this.closed.abort();
    this.sizes.disconnect();
  }
}

/**
 * Streamlit calls this again for new data or a new theme.
 * @param {Component} component
 */
export default function mount(component) {
  const chart = mounted.get(component.parentElement) ?? new Chart(component);
  mounted.set(component.parentElement, chart);
  chart.component = component;
  chart.draw();
  return () => chart.cleanUp();
}
