/** Which parts of a pane are taken, so that nothing printed covers anything else or runs over the edge. */

/** @typedef {[x: number, y: number, across: number, down: number, round: number]} Spot A box, grown by `round`. */

const TILE = 64;

export class Room {
  /** @type {Map<number, Spot[]>} What is taken, under each tile that it touches. */
  tiles = new Map();

  /** @param {{width: number, height: number}} pane */
  constructor({ width, height }) {
    this.width = width;
    this.height = height;
  }

  /** @param {Spot} spot */
  *tilesOf([x, y, across, down, round]) {
    for (let column = Math.floor((x - across - round) / TILE); column * TILE <= x + across + round; column++) {
      for (let row = Math.floor((y - down - round) / TILE); row * TILE <= y + down + round; row++) {
        yield column * 4096 + row;
      }
    }
  }

  /** @param {Spot} spot */
  inSight([x, y, across, down, round]) {
    return Math.min(x, this.width - x) >= across + round && Math.min(y, this.height - y) >= down + round;
  }

  /**
   * @param {Spot} spot
   * @param {boolean} [anywhere] Whether it may lie out of sight.
   */
  isFree(spot, anywhere = false) {
    if (!anywhere && !this.inSight(spot)) return false;
    const [x, y, across, down, round] = spot;
    const apart = (/** @type {Spot} */ other) => {
      const right = Math.max(Math.abs(other[0] - x) - other[2] - across, 0);
      const below = Math.max(Math.abs(other[1] - y) - other[3] - down, 0);
      return Math.hypot(right, below) > other[4] + round;
    };
    return [...this.tilesOf(spot)].every((tile) => this.tiles.get(tile)?.every(apart) ?? true);
  }

  /** @param {Spot} spot */
  take(spot) {
    for (const tile of this.tilesOf(spot)) this.tiles.set(tile, [...(this.tiles.get(tile) ?? []), spot]);
  }

  /**
   * The first choice whose spot is free, which is then taken.
   * @template T
   * @param {T[]} choices
   * @param {(choice: T) => Spot} spotOf
   */
  claim(choices, spotOf) {
    return this.claimAll(choices, (choice) => [spotOf(choice)]);
  }

  /**
   * As `claim`, for something in several parts.
   * @template T
   * @param {T[]} choices
   * @param {(choice: T) => Spot[]} spotsOf
   */
  claimAll(choices, spotsOf) {
    const choice = choices.find((each) => spotsOf(each).every((spot) => this.isFree(spot)));
    if (choice !== undefined) for (const spot of spotsOf(choice)) this.take(spot);
    return choice;
  }
}
