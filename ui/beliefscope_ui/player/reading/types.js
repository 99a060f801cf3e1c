/** What the reading page is given: a lesson from `course/article.py`, and a host's ways to leave it. */

/**
 * @typedef {object} Figure A case, as the prose knows it.
 * @property {string} name
 * @property {string} title
 * @property {string} method
 * @property {string | null} code An exercise's starting text.
 */

/** @typedef {{before: string, figure: Figure | null, after: string}} Passage The prose is safe HTML. */

/**
 * @typedef {object} Page
 * @property {string} name
 * @property {string} title
 * @property {Passage[]} passages
 * @property {{name: string, label: string, lesson: boolean}[]} pages Those that the host can go to, in order.
 */

/** @typedef {Record<string, string>} Query */

/**
 * @typedef {object} Ways All are optional, and what a host lacks is not offered.
 * @property {(page: string, query: Query) => string} [address] Of another page.
 * @property {(page: string, query: Query) => void} [go] Open another page without leaving full screen.
 * @property {(step: number) => void} [play] Put the open case in the playground, at this step.
 * @property {(place: HTMLElement, figure: Figure) => void} [exercise] Put an editor in place of the starting text.
 */

export {};
