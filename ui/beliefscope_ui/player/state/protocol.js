/** What passes between the player, its host and the desk (see `desk/desk.py` and `desk/controls.py`). */

/**
 * @typedef {{do: string, gesture?: string} & Record<string, unknown>} Message
 *   The messages of one `gesture`, such as a drag, make one step of Undo.
 */

/**
 * @typedef {object} Host What the page around the player provides. A recording needs only `load`.
 * @property {(token: string, name: string) => Promise<Uint8Array | null>} load A chunk of the scene with this token.
 * @property {(message: Message, files: File[], report: (progress: string) => void) => Promise<Uint8Array>} [send]
 *   Gives the desk's reply, a packed scene.
 * @property {(name: string, query: Record<string, number>) => Promise<Blob>} [file] An item of the Save menu.
 * @property {(query: Record<string, string>) => void} [remember] Write this into the page's address.
 */

/**
 * @typedef {object} Control
 * @property {string} kind A name in panels/fields.js.
 * @property {string} key A control is kept, with its focus, while this stays the same.
 * @property {string} label
 * @property {Message} send Sent with the new `value`.
 * @property {any} value
 * @property {string} [help]
 * @property {string} [prompt] Shown while there is no value.
 * @property {string | null} [unset] What happens without a value, if there may be none.
 * @property {[value: unknown, text: string][]} [choices]
 * @property {string[]} [groups] The heading that each choice stands under.
 * @property {string[]} [hints] What pointing at each choice tells.
 * @property {string[]} [suggestions]
 * @property {number} [low]
 * @property {number} [high]
 * @property {number | "any"} [step]
 * @property {boolean} [percent]
 * @property {boolean} [bare] Whether the label is for a screen reader alone.
 * @property {"close"} [icon]
 * @property {Control[]} [children]
 * @property {string[]} [head] Of a table.
 * @property {"line" | "log" | "bars"} [shape] Of a chart.
 * @property {string[]} [names] Of bars.
 * @property {string[]} [colours] Of bars.
 */

/**
 * @typedef {object} DeskFields What a desk adds to a scene.
 * @property {Control[]} [controls] Beside the picture.
 * @property {Control[]} [sheets] Under it.
 * @property {boolean} [strip] Whether the controls are so few that they go in the header.
 * @property {boolean} [sought] Whether the desk has moved the step, as Undo does.
 * @property {string} [problem] Why the last message was refused.
 * @property {string} [notice]
 * @property {boolean} [keep] Whether the browser should keep the workspace, since no link can hold it.
 * @property {Record<string, any>} [opening] For the store, when the case opens.
 */

export {};
