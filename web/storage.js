// What this game keeps across a reload. The browser's storage may be absent or full; what it refuses stays in memory.

export class Store {
  #prefix;
  /** @type {Map<string, string>} */
  #refused = new Map();

  /** @param {string[]} game What tells it from other games, since all pages on a disk or a host share one storage. */
  constructor(game) {
    this.#prefix = `boxwright ${JSON.stringify(game)} `;
  }

  /** Whether anything would be lost with the page. */
  get hasRefused() {
    return this.#refused.size > 0;
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key) ?? withStorage((storage) => storage.getItem(this.#prefix + key)) ?? undefined;
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    const isStored = withStorage((storage) => {
      storage.setItem(this.#prefix + key, value);
      return true;
    });
    if (isStored) this.#refused.delete(key);
    else this.#refused.set(key, value);
  }

  /** @param {string} key */
  delete(key) {
    this.#refused.delete(key);
    withStorage((storage) => storage.removeItem(this.#prefix + key));
  }

  /**
   * The keys that begin with `start`, in order.
   * @param {string} start
   */
  keys(start) {
    const own = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(this.#prefix));
    const all = new Set([...own.map((key) => key.slice(this.#prefix.length)), ...this.#refused.keys()]);
    return [...all].filter((key) => key.startsWith(start)).sort();
  }
}

/**
 * What `use` returns, or nothing if the storage refuses.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
