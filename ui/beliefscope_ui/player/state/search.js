/** Finding nodes by name or id, whatever the case or accents. */

/** @param {string} text */
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ß", "ss").trim();
}

/** @type {WeakMap<string[], string[]>} */
const folded = new WeakMap();

/** @param {string[]} texts */
function plainAll(texts) {
  if (!folded.has(texts)) folded.set(texts, texts.map(plain));
  return /** @type {string[]} */ (folded.get(texts));
}

/**
 * The rows that match, best first: as typed, then whole, then by a word's start, then anywhere.
 * @param {{ids: string[], names: string[] | null}} graph
 * @param {string} typed
 */
export function matches({ ids, names }, typed) {
  const wanted = plain(typed);
  if (!wanted) return [];
  const shown = names ?? ids;
  const [plainIds, plainNames] = [plainAll(ids), plainAll(shown)];
  /** @type {number[][]} */
  const ranks = [[], [], [], [], []];
  plainNames.forEach((name, row) => {
    if (shown[row] === typed.trim() || ids[row] === typed.trim()) ranks[0].push(row);
    else if (name === wanted || plainIds[row] === wanted) ranks[1].push(row);
    else if (name.startsWith(wanted)) ranks[2].push(row);
    else if (name.includes(wanted)) ranks[name.includes(` ${wanted}`) ? 3 : 4].push(row);
  });
  return ranks.flat();
}
