/** Plays back the walkers' paths, which Python draws by lot, and counts them as they arrive. */

import { fixed, largest } from "../paint/numbers.js";
import { nameOf } from "../state/recording.js";
import { plot } from "./plot.js";

/** @import {Player} from "../player.js" */
/** @import {Painter, Picture} from "../state/types.js" */
/** @import {Paths, Why} from "./types.js" */

/** Milliseconds: a lone walker's step and its longest walk; the same in a crowd; and the time to release a crowd. */
const [STEP, WALK, CROWD_STEP, CROWD_WALK, RELEASE] = [750, 9000, 480, 4000, 6000];
export const CROWD = 1000;
const CALM = matchMedia("(prefers-reduced-motion: reduce)");

export class Walkers {
  /** @type {Why | undefined} */
  answer;
  /** @type {Paths | undefined} */
  paths;
  /** When each released walker sets out and arrives. @type {number[][]} */
  times = [];
  /** How many have been asked for. */
  wanted = 0;
  now = 0;
  frame = 0;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  get out() {
    return this.times.length > 0;
  }

  /** A crowd passes under the nodes, so that they can still be read. */
  get crowded() {
    return this.times.length === CROWD;
  }

  /** The node at which each walker that has arrived stopped, in the order of their release. */
  get ends() {
    const { paths, now } = this;
    return paths ? this.times.flatMap(([, end], at) => (end <= now ? [paths.rows[paths.starts[at + 1] - 1]] : [])) : [];
  }

  get arrived() {
    return this.times.filter(([, end]) => end <= this.now).length;
  }

  /** Bring the walkers up to the present. Those of another answer go. @param {Why} answer */
  follow(answer) {
    const { recording, state } = this.player;
    if (answer !== this.answer) Object.assign(this, { answer, paths: undefined, times: [], wanted: 0 });
    if (!this.wanted) return;
    const paths = recording.store.get(`answer/${state.pane}/walkers/${state.selected}`);
    if (paths?.problem) [this.wanted] = [0, this.player.tell(paths.problem)];
    if (!paths?.rows) return;
    Object.assign(this, { paths, now: performance.now() });
    const [first, count] = [this.times.length, this.wanted - this.times.length];
    for (let at = first; at < this.wanted; at++) {
      // A crowd starts as a trickle, so that the first few can be seen to count for much.
      const start = this.now + RELEASE * ((at - first) / count) ** 0.4;
      const steps = paths.starts[at + 1] - paths.starts[at] - 1;
      const lasts = count === 1 ? Math.min(steps * STEP, WALK) : Math.min(steps * CROWD_STEP, CROWD_WALK);
      this.times.push(CALM.matches ? [0, 0] : [start, start + lasts]);
    }
    cancelAnimationFrame(this.frame);
    if (this.arrived < this.wanted) this.frame = requestAnimationFrame(() => this.player.render());
  }

  /** Send out one more, or all that are left of the thousand. @param {number} count */
  release(count) {
    if (this.wanted === CROWD) Object.assign(this, { times: [], wanted: 0 });
    this.wanted = Math.min(this.wanted + count, CROWD);
    this.player.render();
  }

  clear() {
    this.answer = undefined;
    this.player.render();
  }

  /** How many walkers have stopped at each node. */
  tally() {
    /** @type {Map<number, number>} */
    const tally = new Map();
    for (const row of this.ends) tally.set(row, (tally.get(row) ?? 0) + 1);
    return tally;
  }

  /** The class that is counted. @param {Picture} picture */
  column({ column }) {
    return column < 0 ? largest(this.answer?.belief ?? []) : column;
  }

  /** What each arrival counts for that class. A lost walker counts alike for every class. @param {Picture} picture */
  votes(picture) {
    const { graph, scene } = picture;
    const column = this.column(picture);
    return this.ends.map((row) => (graph.known[row] ? +(graph.truth[row] === column) : 1 / scene.classes.length));
  }

  /** It changes only when all have arrived, since it is read aloud. @param {Picture} picture */
  words(picture) {
    const { graph, scene, decimals } = picture;
    const { ends, paths, wanted } = this;
    if (ends.length < wanted || !paths) return "A walker steps to a random neighbour, until it meets a known node.";
    const [last, steps] = [ends[wanted - 1], paths.starts[wanted] - paths.starts[wanted - 1] - 1];
    const fate = graph.known[last] ? `met ${nameOf(graph, last)}` : `was lost at ${nameOf(graph, last)}`;
    if (wanted < CROWD) return `Walker ${wanted} ${fate}, after ${steps} step${steps > 1 ? "s" : ""}.`;
    const column = this.column(picture);
    const tally = fixed(this.votes(picture).reduce((sum, vote) => sum + vote) / wanted, decimals);
    const belief = fixed(this.answer?.belief[column] ?? 0, decimals);
    return `A thousand walkers make P(${scene.classes[column]}) ${tally}. The belief is ${belief}.`;
  }

  /** The tally as it closes in on the belief. @param {Picture} picture */
  chart(picture) {
    const { classes, colours } = picture.scene;
    const column = this.column(picture);
    const belief = this.answer?.belief[column] ?? 0;
    let sum = 0;
    const points = this.votes(picture).map((vote, at) => [Math.log10(at + 1), (sum += vote) / (at + 1)]);
    return plot(
      { title: "walkers", from: 0, to: 3, ticks: [0, 1, 2, 3], print: (power) => (10 ** power).toLocaleString("en") },
      { title: `Tally for ${classes[column]}, and the belief (dashed)`, from: 0, to: 1, ticks: [0, 0.5, 1] },
      [
        { points: [0, 3].map((x) => [x, belief]), colour: "var(--ink)", stroke: "dashed" },
        { points, colour: colours[column], marker: points.length < 10 ? 0 : undefined },
      ],
      { height: 150 },
    );
  }

  /**
   * The points that a walker has passed, up to where it is now.
   * @param {number} walker
   * @param {(row: number) => number[]} placeOf
   * @param {number} [most] How many of the last points are wanted.
   */
  trail(walker, placeOf, most = Infinity) {
    const { rows, starts } = /** @type {Paths} */ (this.paths);
    const [path, [start, end]] = [rows.subarray(starts[walker], starts[walker + 1]), this.times[walker]];
    const steps = (this.now >= end ? 1 : (this.now - start) / (end - start)) * (path.length - 1);
    const [whole, part] = [Math.floor(steps), steps % 1];
    const points = [...path.subarray(Math.max(whole - most, 0), whole + 1)].map(placeOf);
    const [here, there] = [placeOf(path[whole]), placeOf(path[whole + 1] ?? path[whole])];
    const eased = this.crowded ? part : part * part * (3 - 2 * part);
    return [...points, here.map((value, axis) => value + (there[axis] - value) * eased)];
  }

  /** The way that the last lone walker took. @type {Painter} */
  paintTrail = (pen, { graph, theme }, camera) => {
    if (!this.out) return;
    const points = this.trail(this.times.length - 1, (row) => camera.place(graph, row));
    pen.path(points.flat(), { stroke: theme.glow, width: Math.max(camera.radius(graph) * 0.45, 5) });
  };

  /** @type {Painter} */
  paint = (pen, { graph, theme }, camera) => {
    const [crowd, radius] = [this.crowded, camera.radius(graph)];
    const size = theme.size * (crowd ? Math.min(4 + radius / 6, 8) : 18);
    this.times.forEach(([start, end], walker) => {
      if (this.now < start || this.now >= end) return;
      const [, [x, y]] = this.trail(walker, (row) => camera.place(graph, row), 0);
      // Each keeps to a lane of its own, so that a crowd shows its size.
      const [aside, angle] = [crowd ? 0.5 * radius * Math.sqrt((walker * 0.755) % 1) : 0, walker * 2.4];
      const style = { fill: theme.ink, stroke: theme.paper, width: crowd ? 1 : 2.5 };
      pen.box([x + aside * Math.cos(angle), y + aside * Math.sin(angle), size, size, size / 2], style);
    });
  };
}
