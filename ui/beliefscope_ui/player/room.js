/** Which parts of a picture are taken, so that nothing printed covers anything else. */

/** @typedef {[x: number, y: number, across: number, down: number, round: number]} Spot A box, grown by `round`. */

export class Room {
  /** @param {Spot[]} taken */
  constructor(taken) {
    this.taken = taken;
  }

  /** @param {Spot} spot */
  isFree([x, y, across, down, round]) {
    return this.taken.every((other) => {
      const right = Math.max(Math.abs(other[0] - x) - other[2] - across, 0);
      const below = Math.max(Math.abs(other[1] - y) - other[3] - down, 0);
      return right * right + below * below > (other[4] + round) ** 2;
    });
  }

  /**
   * The first choice whose spot is free, which is then taken.
   * @template T
   * @param {T[]} choices
   * @param {(choice: T) => Spot} spotOf
   * @param {T} [otherwise] Taken even though it is not free.
   */
  claim(choices, spotOf, otherwise) {
    const choice = choices.find((each) => this.isFree(spotOf(each))) ?? otherwise;
    if (choice !== undefined) this.taken.push(spotOf(choice));
    return choice;
  }
}
