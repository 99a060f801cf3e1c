/** The stops collected in the playground, kept in the browser's storage so that a reload loses none. */

/** @import {Player} from "../player.js" */

const KEY = "beliefscope stops";

export class Draft {
  /** The `draft` of the scene whose stops were last kept. @type {number | null | undefined} */
  mark;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** Give a new desk the kept stops, or keep its stops if they have changed. */
  async check() {
    const { player } = this;
    const { draft, token } = player.recording.scene;
    if (draft === undefined || draft === this.mark) return;
    this.mark = draft;
    try {
      if (draft === null) {
        const kept = localStorage.getItem(KEY);
        if (kept) player.send({ do: "restore-stops" }, [new File([kept], "stops.json")]);
      } else {
        const text = draft ? new TextDecoder().decode((await player.host.load(token, "draft")) ?? undefined) : "";
        if (draft === this.mark) localStorage.setItem(KEY, text);
      }
    } catch {
      if (draft) player.tell("This browser cannot keep these stops, so save the lesson before you leave.");
    }
  }
}
