/** What a picture may show besides its nodes, and which of it suits the graph. */

import { isScored } from "../state/recording.js";

/** @import {Picture} from "../state/types.js" */

/** Each layer's title, by its name in a lesson. */
export const LAYERS = {
  names: "Names",
  numbers: "Numbers",
  truth: "True classes",
  exact: "Exact values",
  arrows: "Arrowheads",
  edges: "Edges",
};

/** @typedef {keyof typeof LAYERS} Layer */
/** @typedef {Partial<Record<Layer, boolean>>} Switches */
/** @typedef {Record<Layer, boolean | null>} Layers On, off, or with null only for the node that is being looked at. */

/** Nodes in sight. Up to each of these: all is shown; each node is read; names are; nodes are painted one by one. */
export const [FEW, READABLE, NAMED, PAINTED] = [20, 40, 100, 500];

/**
 * The layers that this picture has anything to show in.
 * @param {Omit<Picture, "layers">} picture
 * @param {number} seen How many nodes are in sight.
 * @returns {Record<Layer, boolean>}
 */
export function offered({ scene, graph, moment, secret, asked }, seen) {
  const [painted, detailed] = [seen <= PAINTED, scene.drawing === "detailed"];
  return {
    names: painted,
    numbers: detailed,
    truth: painted && !secret && isScored(graph),
    exact: !secret && asked < 0 && !!graph.exact,
    arrows: detailed && (graph.directed || !!moment.after.messages),
    edges: true,
  };
}

/**
 * The visitor's switches win over the lesson's, and those over what suits the graph. Zooming in shows more.
 * @param {Omit<Picture, "layers">} picture
 * @param {number} seen
 * @returns {Layers}
 */
export function layersOf(picture, seen) {
  const { scene, graph, moment, switches } = picture;
  const has = offered(picture, seen);
  const suits = {
    names: seen <= (graph.worded ? NAMED : READABLE),
    numbers: seen <= READABLE,
    truth: !graph.pitch || seen <= READABLE,
    exact: seen <= FEW,
    arrows: seen <= (moment.after.messages ? FEW : READABLE),
    edges: !graph.pitch,
  };
  const decide = (/** @type {Layer} */ name) => {
    const wanted = switches[name] ?? scene.layers?.[name] ?? (suits[name] || null);
    return has[name] || name === "names" ? wanted && (has[name] || null) : false;
  };
  const names = /** @type {Layer[]} */ (Object.keys(LAYERS));
  return /** @type {Layers} */ (Object.fromEntries(names.map((name) => [name, decide(name)])));
}

/**
 * @param {Picture} picture
 * @param {Layer} layer
 * @param {number} row
 */
export function shows({ layers, current, subject, pointed }, layer, row) {
  return layers[layer] ?? (row === current || row === subject || row === pointed);
}

/** Whether nodes on a lattice are drawn as the pixels of a picture. @param {Picture} picture */
export function isTiled({ graph, layers }) {
  return graph.pitch > 0 && !layers.edges;
}
