// Carries values into and out of the WebAssembly module. The headers in engine/ document its calls.

export const BUTTONS = { Left: 1, Right: 2, Up: 4, Down: 8, Jump: 16, Fire: 32, Dash: 64 };

/** @param {string} carried Deflated bytes, as Base64. */
export async function inflate(carried) {
  const text = atob(carried);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

export class Host {
  calls;
  #memory;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.calls = /** @type {Record<string, (...values: number[]) => number>} */ (instance.exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  }

  /**
   * Copies `parts` into the module for the length of `call`, which gets the start and the length of each.
   * @param {Uint8Array[]} parts
   * @param {(...lent: number[]) => number} call
   */
  lend(parts, call) {
    const lent = parts.map((part) => {
      const start = this.calls.bw_alloc(part.length) >>> 0;
      new Uint8Array(this.#memory.buffer).set(part, start);
      return [start, part.length];
    });
    const result = call(...lent.flat());
    for (const part of lent) this.calls.bw_free(...part);
    return result;
  }

  /** A copy, since the next call may move the module's memory. */
  reply() {
    const start = this.calls.bw_reply() >>> 0;
    return this.#memory.buffer.slice(start, start + this.calls.bw_reply_length());
  }

  replyText() {
    return new TextDecoder().decode(this.reply());
  }
}
