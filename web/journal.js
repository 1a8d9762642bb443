// The tester's attempts, as the engine wrote them, and the one file that they are saved as.

/** @import { Store } from "./storage.js" */

const ATTEMPT = "attempt ";
const HEADING = "// A play-tester's attempts. Drop this file on Boxwright, or give it to `boxwright report`.\n";

export class Journal {
  #store;
  /** Sorts this visit's attempts after earlier ones, and keeps two tabs from writing over each other. */
  #visit = `${sortable(Date.now())} ${Math.random().toString(36).slice(2)}`;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  get count() {
    return this.#store.keys(ATTEMPT).length;
  }

  /** @param {{number: number, text: string}} attempt */
  keep({ number, text }) {
    this.#store.set(`${ATTEMPT}${this.#visit} ${sortable(number)}`, text);
  }

  forget() {
    for (const key of this.#store.keys(ATTEMPT)) this.#store.delete(key);
  }

  /** @param {string} name The file's, without its extension. */
  save(name) {
    const texts = this.#store.keys(ATTEMPT).map((key) => this.#store.get(key));
    const link = document.createElement("a");
    // As plain text, a phone would add `.txt` to the name.
    link.href = URL.createObjectURL(new Blob([HEADING, texts.join("\n")], { type: "application/octet-stream" }));
    link.download = `${name}.playtest`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
}

/** @param {number} number */
function sortable(number) {
  return String(number).padStart(15, "0");
}
