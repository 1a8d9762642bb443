// Finding the page's elements, and what they all depend on.

/** @typedef {"keyboard" | "gamepad" | "touch"} Device */
/** @typedef {"pause" | "resume" | "restart" | "mark" | "sound" | "boxes" | "full" | "save" | "forget"} Action */

/**
 * What a device tells the game.
 * @typedef {object} Listener
 * @property {(device: Device, buttons: number) => void} hold All that is now down on it.
 * @property {(device: Device) => void} use It is the one in the tester's hands.
 * @property {(action: Action) => void} perform
 * @property {(button: number) => boolean} hasUseFor Whether this level's player has.
 */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function elementsIn(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** The dialog that has the page, if one has. */
export function openDialog() {
  return elementsIn(document, "dialog[open]").at(0);
}
