/** The shapes of the data that Python sends (see `scene/`), and of what the player's parts share. */

/**
 * @typedef {object} Run
 * @property {string} title
 * @property {string} graph The chunk that holds its graph.
 * @property {string} formula Lines of TeX.
 * @property {string} [unit] What an iteration is called, if not that.
 * @property {string} source The code of a user's own rule.
 * @property {string[]} pseudocode
 * @property {number} iterations A solved frame counts as one.
 * @property {number} steps
 * @property {string} status
 * @property {string} outcome Why the run ended.
 * @property {string} result What it predicts.
 * @property {string} score Its accuracy, or nothing.
 * @property {string[]} changes What each iteration changed, in words.
 * @property {number} opening The line of pseudocode that makes the start.
 * @property {Record<number, number>} closing The line that an iteration ends on, where that is not the last.
 * @property {boolean} simultaneous
 */

/**
 * @typedef {object} SceneFields
 * @property {string} token Names this scene's chunks.
 * @property {string} view Zoom, selection and step survive while this stays the same.
 * @property {string} title
 * @property {string} caption
 * @property {string[]} classes
 * @property {string[]} colours
 * @property {number} focus The class whose belief is printed when there are two.
 * @property {number} perIteration
 * @property {number} page How many nodes a chunk of sums or curves holds.
 * @property {"detailed" | "canvas" | "none"} drawing
 * @property {Run[]} runs
 * @property {Record<string, Record<string, number>>} printed A source's values, by iteration and node id.
 * @property {number} step Where to open.
 * @property {import("./stops.js").Stop[]} [stops] What a presenter's clicker visits.
 * @property {string} [omitted] What a one-file lesson had no room for.
 * @property {number | null} [draft] Changes with the stops collected in the playground.
 * @property {number | null} [line] The line of pseudocode to light at the start.
 * @property {string} [follow] The id of the node to open on.
 * @property {number | null} [recipient] The row whose message to open on.
 * @property {import("../paint/layers.js").Switches} [layers] What a lesson wants shown.
 * @property {string[]} [hidden] The cells to leave out at the start.
 * @property {boolean} [whole] Whether to open stepping by iteration, though the graph is small.
 * @property {string} [chapter] Where a presenter is in the course.
 * @property {number} [case]
 * @property {import("../insight/types.js").Questions} [questions] Absent if none can be asked.
 * @property {{undo: boolean, redo: boolean}} [editing]
 * @property {Record<string, string>} [link] The page's query, without the step.
 * @property {string} [unlinkable] Why a link cannot hold this graph.
 * @property {Record<string, string>} [files] What the server can save, by file name.
 */

/** @typedef {SceneFields & import("./protocol.js").DeskFields} Scene */

/**
 * @typedef {object} Graph
 * @property {string[]} ids
 * @property {string[] | null} names
 * @property {number} radius Of a node, in the units of `xy`.
 * @property {boolean} short Whether every name fits inside a node.
 * @property {boolean} worded Whether any name is more than a number or a letter or two.
 * @property {number} pitch The distance between nodes that fill a lattice, as a picture's pixels do; else 0.
 * @property {boolean} directed
 * @property {Float32Array} xy
 * @property {Uint32Array} sources
 * @property {Uint32Array} targets
 * @property {Float64Array} [weights]
 * @property {Uint8Array} known
 * @property {Int16Array} truth
 * @property {Float64Array} [exact] The exact marginals, nodes x classes.
 */

/**
 * @typedef {object} Frame One iteration's end.
 * @property {Int16Array} labels
 * @property {Uint8Array} strength
 * @property {Uint32Array} [order] Absent where it is the order of frame 0.
 * @property {Float64Array} [beliefs]
 * @property {Float64Array} [signed] Numbers of either sign, which are drawn in place of the beliefs.
 * @property {Int16Array} [drawn] The labels that were drawn by lot.
 * @property {Record<string, number[][]>} cells
 * @property {Uint32Array} [senders]
 * @property {Uint32Array} [recipients]
 * @property {Float64Array} [messages]
 */

/** @typedef {{label: string, values: number[], weight: number, row: number | null, note: string}} Term */

/**
 * @typedef {object} Message
 * @property {number} to
 * @property {string} label
 * @property {number[]} product
 * @property {number[][]} potential
 * @property {boolean} [largest] Whether it takes the largest product, and not their sum.
 * @property {number[]} result
 * @property {number} [damping]
 * @property {number[]} [previous]
 */

/**
 * @typedef {object} Sum An explanation.
 * @property {string} sentence
 * @property {"average" | "sum" | "product" | "draw" | "score" | "threshold" | "given"} form
 * @property {number[]} result
 * @property {Term[]} terms
 * @property {number} more How many further terms are not listed.
 * @property {number[]} totals
 * @property {number | null} line
 * @property {string[]} [columns] What the values are of, if not the classes.
 * @property {string[]} [working] Lines of TeX.
 * @property {Message[]} [messages]
 * @property {number} [damping]
 * @property {number[]} [previous]
 */

/** @typedef {{iterations: number[], beliefs: Float64Array}} Curves Iterations x the page's nodes x classes. */

/**
 * @typedef {object} Moment One run at one step.
 * @property {number} iteration
 * @property {number} node The row that this step updated, or -1.
 * @property {Uint8Array} fresh Which nodes have had their turn in this iteration.
 * @property {Frame} before
 * @property {Frame} after
 * @property {Int16Array} labels
 * @property {Uint8Array} strength
 * @property {boolean} ended
 */

/**
 * @typedef {object} Theme
 * @property {string} paper
 * @property {string} ink
 * @property {string} faint
 * @property {string} grey
 * @property {string} marker The highlighter, behind text.
 * @property {string} glow The highlighter, around a node or an edge.
 * @property {string} dispute Round a node on which methods disagree.
 * @property {string} wash Behind such a node, if it is only a dot.
 * @property {string[]} tints For each class, the colour of an edge within it.
 * @property {string} font
 * @property {number} size The type size, relative to the usual.
 * @property {string[][]} fills For each class, from barely decided to certain.
 */

/**
 * @typedef {object} Picture All that a drawing needs.
 * @property {Scene} scene
 * @property {number} run
 * @property {Graph} graph
 * @property {Moment} moment
 * @property {Moment} answer The moment whose cells a node shows while its value is withheld.
 * @property {boolean} secret Whether all that tells how the run will end is hidden.
 * @property {import("../paint/layers.js").Switches} switches The visitor's own.
 * @property {import("../paint/layers.js").Layers} layers
 * @property {Overlay | null} [overlay]
 * @property {Theme} theme
 * @property {number} column The class whose belief is printed, or -1 for each node's best.
 * @property {number} decimals
 * @property {number} current The node being updated.
 * @property {number} subject The node being explained.
 * @property {Map<number, string>} reads The neighbours that it reads, and what from each.
 * @property {number} pointed
 * @property {number} recipient Of the subject's open message.
 * @property {number} edge The selected edge.
 * @property {number} asked The node whose value is withheld.
 * @property {Uint8Array | null} disputed Where half or more of the runs disagree with this one.
 * @property {number} travel How far the values have come along the edges, from 0 to 1.
 * @property {{sender: number, recipient: number, at: number[], size: number}[]} [messages] As last painted.
 */

/**
 * @typedef {(pen: import("../paint/pens.js").Pen, picture: Picture, camera: import("../paint/camera.js").Camera) => void} Painter
 * @typedef {object} Overlay More to paint, under the graph and over it.
 * @property {(picture: Picture) => void} [dress] Changes a picture before it is painted.
 * @property {Painter} [under]
 * @property {(...painting: [...Parameters<Painter>, room: import("../paint/room.js").Room]) => void} [over]
 */

/**
 * @typedef {object} Gestures What a drawing reports, in its own pixels.
 * @property {(x: number, y: number, double: boolean) => void} click
 * @property {(x: number, y: number) => void} hover
 * @property {(x: number, y: number) => number} grab The node that a press here would drag, or -1.
 * @property {(row: number, right: number, down: number) => void} drag
 * @property {() => void} steered The camera or a node has moved.
 * @property {(row: number) => void} dropped
 */

export {};
