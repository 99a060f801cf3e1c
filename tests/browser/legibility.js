/** Runs before a page does. It notes what is painted on each canvas, and gives `illegible(player)`: all text that is cut or covered. */

const pen = CanvasRenderingContext2D.prototype;

function watch(name, note) {
  const real = pen[name];
  pen[name] = function (...given) {
    note.call(this, ...given);
    return real.apply(this, given);
  };
}

watch("setTransform", function () {
  this.canvas.painted = { texts: [], heads: [], count: 0 };
});
watch("beginPath", function () {
  this.corners = [];
});
watch("lineTo", function (x, y) {
  this.corners?.push([x, y]);
});
watch("fill", function () {
  const { painted } = this.canvas;
  if (painted && this.corners.length === 3) painted.heads.push({ corners: this.corners, at: painted.count });
  if (painted) painted.count++;
});
watch("fillText", function (text, x, y) {
  const ink = this.measureText(text);
  const across = { left: x - ink.actualBoundingBoxLeft, right: x + ink.actualBoundingBoxRight };
  const down = { top: y - ink.actualBoundingBoxAscent, bottom: y + ink.actualBoundingBoxDescent };
  this.canvas.painted?.texts.push({ text, ...across, ...down, at: this.canvas.painted.count });
});

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
const inside = (a, b) =>
  a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
const gap = ({ left, right, top, bottom }, [x, y]) =>
  Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));

function* collisions(boxes) {
  for (const [i, one] of boxes.entries()) {
    for (const other of boxes.slice(i + 1)) if (overlap(one, other)) yield `"${one.text}" covers "${other.text}"`;
  }
}

function* onCanvas(canvas, camera, graph) {
  const { texts, heads } = canvas.painted;
  const [radius, nodes] = [camera.radius(graph), graph.ids.map((_, row) => camera.place(graph, row))];
  yield* collisions(texts);
  for (const box of texts) {
    if (!inside(box, { left: 0, top: 0, right: camera.width, bottom: camera.height }))
      yield `"${box.text}" leaves its pane`;
    const within = ([x, y]) =>
      inside(box, { left: x - radius, right: x + radius, top: y - radius, bottom: y + radius });
    if (nodes.some(within)) continue;
    if (nodes.some((node) => gap(box, node) < radius - 1)) yield `"${box.text}" covers a node`;
    // A message's number lies on the tail of its own arrowhead.
    const points = heads.flatMap(({ corners, at }) => (at === box.at - 2 ? corners.slice(0, 1) : corners));
    if (points.some((point) => !gap(box, point))) yield `"${box.text}" covers an arrowhead`;
  }
}

/** Each line of text, less the space above and below its letters. A formula counts as one. */
function* lines(element) {
  if (
    !element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    getComputedStyle(element).display !== "contents"
  )
    return;
  if (element.matches(".unseen, select, textarea")) return;
  const boxOf = (text, { left, right, top, bottom, height }) => ({
    text,
    element,
    left,
    right,
    top: top + 0.22 * height,
    bottom: bottom - 0.22 * height,
  });
  if (element.localName === "math") {
    for (const part of element.children) yield boxOf(part.textContent, part.getBoundingClientRect());
    return;
  }
  for (const child of element.childNodes) {
    if (child instanceof Element) yield* lines(child);
    else if (child.data.trim()) {
      const range = new Range();
      range.selectNode(child);
      for (const box of range.getClientRects()) if (box.width > 5) yield boxOf(child.data, box);
    }
  }
}

function* onPage(layout) {
  const boxes = [...lines(layout)];
  const { top } = layout.getBoundingClientRect();
  const screen = { left: 0, top, right: innerWidth, bottom: top + innerHeight };
  yield* collisions(boxes);
  for (const box of boxes) {
    if (!inside(box, screen))
      yield `"${box.text}" is off the screen`;
    for (let frame = box.element; layout.contains(frame); frame = frame.parentElement) {
      const holds = getComputedStyle(frame).overflow !== "visible" || frame.matches("button, .formula");
      if (holds && !inside(box, frame.getBoundingClientRect())) yield `"${box.text}" is cut off`;
    }
  }
}

globalThis.illegible = ({ root, stage, recording }) => [
  ...stage.panes.flatMap(({ surface }) => [...onCanvas(surface.firstChild, stage.camera, recording.graph)]),
  ...onPage(root.querySelector(".layout")),
];
