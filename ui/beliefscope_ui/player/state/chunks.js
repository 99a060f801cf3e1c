/** The chunks of a scene: those that came with it, and a bounded cache of those loaded on demand. */

const TYPES = {
  uint8: Uint8Array,
  int16: Int16Array,
  uint32: Uint32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/** Bytes of loaded chunks to keep. */
const BUDGET = 64 * 2 ** 20;

/**
 * The inverse of `packing.pack`: one object with the header's fields and the named arrays.
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function unpack(bytes) {
  const start = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const { fields, arrays } = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
  let at = bytes.byteOffset + start;
  for (const { name, type, size } of arrays) {
    const buffer = /** @type {ArrayBuffer} */ (bytes.buffer.slice(at, (at += size)));
    fields[name] = new TYPES[/** @type {keyof typeof TYPES} */ (type)](buffer);
  }
  return fields;
}

export class Chunks {
  /**
   * @param {Record<string, Uint8Array>} inline
   * @param {(name: string) => Promise<Uint8Array | null>} load Gives null for a chunk that does not exist.
   * @param {(error?: Error) => void} arrived
   */
  constructor(inline, load, arrived) {
    this.inline = inline;
    this.load = load;
    this.arrived = arrived;
    /** @type {Map<string, {value: any, size: number}>} Least recently used first. */
    this.cache = new Map();
    /** @type {Map<string, boolean>} Whether the screen is waiting for each chunk under way. */
    this.pending = new Map();
    this.size = 0;
  }

  /**
   * A chunk, or undefined until it has arrived, or null if there is none.
   * @param {string} name
   * @param {boolean} [needed] False to load ahead of need.
   */
  get(name, needed = true) {
    const entry = this.cache.get(name);
    if (entry) {
      this.cache.delete(name);
      this.cache.set(name, entry);
      return entry.value;
    }
    if (name in this.inline) return needed ? this.keep(name, this.inline[name]) : undefined;
    if (this.pending.has(name)) this.pending.set(name, needed || !!this.pending.get(name));
    // A dragged scrubber asks for every frame on its way. Each arrival repaints, which asks again.
    else if (this.pending.size < (needed ? 8 : 4)) this.fetch(name, needed);
    return undefined;
  }

  /**
   * @param {string} name
   * @param {boolean} needed
   */
  async fetch(name, needed) {
    this.pending.set(name, needed);
    let failure;
    try {
      this.keep(name, await this.load(name));
    } catch (error) {
      failure = /** @type {Error} */ (error);
    }
    const awaited = this.pending.get(name);
    this.pending.delete(name);
    if (awaited) this.arrived(failure);
  }

  /**
   * @param {string} name
   * @param {Uint8Array | null} bytes
   */
  keep(name, bytes) {
    const entry = { value: bytes && unpack(bytes), size: name === "graph" ? 0 : (bytes?.length ?? 0) };
    this.cache.set(name, entry);
    this.size += entry.size;
    for (const [old, { size }] of this.cache) {
      if (this.size <= BUDGET || old === name) break;
      if (size) this.cache.delete(old);
      this.size -= size;
    }
    return entry.value;
  }
}
