// The keyboard. The game's keys go by their place, and the shortcuts by their letter.

import { openDialog } from "./dom.js";
import { BUTTONS } from "./host.js";
/** @import { Action, Listener } from "./dom.js" */

/** @type {Record<string, number | undefined>} */
const GAME_KEYS = {
  ArrowLeft: BUTTONS.Left,
  KeyA: BUTTONS.Left,
  ArrowRight: BUTTONS.Right,
  KeyD: BUTTONS.Right,
  ArrowUp: BUTTONS.Up,
  KeyW: BUTTONS.Up,
  ArrowDown: BUTTONS.Down,
  KeyS: BUTTONS.Down,
  Space: BUTTONS.Jump,
  KeyX: BUTTONS.Fire,
  KeyC: BUTTONS.Dash,
};

/** @type {Record<string, Action | undefined>} */
const SHORTCUTS = { escape: "pause", p: "pause", r: "restart", n: "mark", m: "sound", b: "boxes", f: "full" };

/** @type {Record<string, number | undefined>} */
const MENU_STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

export class Keyboard {
  #listener;
  #moveFocus;
  /** @type {Set<string>} */
  #down = new Set();

  /**
   * @param {Listener} listener
   * @param {(step: number) => void} moveFocus
   */
  constructor(listener, moveFocus) {
    this.#listener = listener;
    this.#moveFocus = moveFocus;
  }

  listen() {
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => {
      this.#down.delete(event.code);
      this.#tell();
    });
    // The release of a key that is down now will go to another window.
    addEventListener("blur", () => {
      this.#down.clear();
      this.#tell();
    });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = event.target instanceof HTMLInputElement;
    if (isTyping && !["Escape", "ArrowUp", "ArrowDown"].includes(event.key)) return;
    this.#listener.use("keyboard");
    const action = SHORTCUTS[event.key.toLowerCase()];
    const step = MENU_STEPS[event.key];
    if (GAME_KEYS[event.code] && !openDialog()) {
      event.preventDefault();
      this.#down.add(event.code);
      this.#tell();
    } else if (action) {
      event.preventDefault();
      if (!event.repeat) this.#listener.perform(action);
    } else if (step) {
      event.preventDefault();
      if (!this.#down.has(event.code)) this.#moveFocus(step);
    } else if (this.#down.has(event.code)) {
      // A key that is still down from the game must not press a button of the menu.
      event.preventDefault();
    }
  }

  #tell() {
    const buttons = [...this.#down].map((code) => GAME_KEYS[code] ?? 0);
    const upJumps = !this.#listener.hasUseFor(BUTTONS.Up);
    const meant = buttons.map((button) => (button === BUTTONS.Up && upJumps ? BUTTONS.Jump : button));
    this.#listener.hold(
      "keyboard",
      meant.reduce((all, button) => all | button, 0),
    );
  }
}
