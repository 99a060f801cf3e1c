/** The answers that Python sends (see `desk/parts/questions/`), and what a view of one is. */

/** @import {Child} from "../panels/dom.js" */
/** @import {Overlay, Picture} from "../state/types.js" */

/** @typedef {{sentence: string, meaning: string}} Words */
/** @typedef {Words & {rows: number[], values: number[], count: number}} Ranked The first of `count` nodes. */

/**
 * @typedef {object} Reasons
 * @property {"share" | "influence"} measure
 * @property {number[]} belief
 * @property {number} lost The chance that a walk meets no known node.
 * @property {number | null} steps A walk's mean length.
 * @property {[from: number, to: number, amount: number][]} [flows]
 * @property {boolean} [walkable]
 * @typedef {Ranked & Reasons} Why
 */

/** @typedef {{rows: Uint32Array, starts: Uint32Array}} Paths Each walker's nodes, walker after walker. */

/**
 * @typedef {object} Changes
 * @property {number[]} rows The nodes that move most, of `count`.
 * @property {number} count
 * @property {number[]} columns
 * @property {number[]} before
 * @property {number[]} after
 * @property {number[]} flipped
 * @property {number[][]} added
 * @property {number[][]} removed An end past the last row is one of `gone`.
 * @property {[name: string, place: number[]][]} gone
 * @property {boolean | null} apart Whether the baseline has a pane of its own. Null if it cannot have one.
 * @typedef {Words & Changes} WhatIf
 */

/** @typedef {Partial<Words> & {rounds: number, scores?: Record<string, number[]>}} Game It has scores while played. */

/**
 * @typedef {{schedule: string, iterations: number, errors: number[], rate: number | null}} Course
 * @typedef {{name: string, formula: string, steps: number[], values: number[], sentence: string}} Descent
 * @typedef {Words & {courses: Course[], descent: Descent | null, matrix: string[][] | null}} Settling
 */

/** @typedef {{whatIf: WhatIf | null, game: Game | null, recorded?: boolean}} Questions */

/**
 * @typedef {object} Shown
 * @property {Child[]} content For the panel.
 * @property {Overlay} [overlay] For the graph.
 * @typedef {(picture: Picture) => Shown | undefined} View Gives nothing while its answer is on its way.
 */

export {};
