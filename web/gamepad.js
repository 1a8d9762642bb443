// Gamepads, in the browser's standard layout. They have no events, so they are read on each frame.

import { openDialog } from "./dom.js";
import { BUTTONS } from "./host.js";
/** @import { Listener } from "./dom.js" */

const PAD = { A: 0, B: 1, X: 2, Y: 3, Shoulder: 5, Back: 8, Start: 9, Up: 12, Down: 13, Left: 14, Right: 15 };

const PAD_BUTTONS = new Map([
  [PAD.A, BUTTONS.Jump],
  [PAD.X, BUTTONS.Fire],
  [PAD.B, BUTTONS.Dash],
  [PAD.Shoulder, BUTTONS.Dash],
  [PAD.Up, BUTTONS.Up],
  [PAD.Down, BUTTONS.Down],
  [PAD.Left, BUTTONS.Left],
  [PAD.Right, BUTTONS.Right],
]);

/** How far the stick must lean. Up and down take more, so that running does not crouch. */
const LEAN = { across: 0.35, down: 0.6 };

export class Gamepads {
  #listener;
  #moveFocus;
  /** @type {Set<number>} */
  #down = new Set();
  /** Those that went down in a menu, and mean nothing to the game until they are pressed again. */
  #spent = /** @type {Set<number>} */ (new Set());

  /**
   * @param {Listener} listener
   * @param {(step: number) => void} moveFocus
   */
  constructor(listener, moveFocus) {
    this.#listener = listener;
    this.#moveFocus = moveFocus;
  }

  poll() {
    const down = connectedPads().flatMap(downOn);
    const fresh = down.filter((button) => !this.#down.has(button));
    this.#down = new Set(down);
    this.#spent = new Set(openDialog() ? down : down.filter((button) => this.#spent.has(button)));
    for (const button of fresh) this.#press(button);
    const meant = down.filter((button) => !this.#spent.has(button));
    this.#listener.hold(
      "gamepad",
      meant.reduce((all, button) => all | (PAD_BUTTONS.get(button) ?? 0), 0),
    );
  }

  /** @param {number} button */
  #press(button) {
    this.#listener.use("gamepad");
    if (button === PAD.Start) this.#listener.perform("pause");
    else if (button === PAD.Y) this.#listener.perform("mark");
    else if (button === PAD.Back) this.#listener.perform("boxes");
    else if (openDialog()) this.#pressInMenu(button);
  }

  /** @param {number} button */
  #pressInMenu(button) {
    if (button === PAD.A && document.activeElement instanceof HTMLElement) document.activeElement.click();
    else if (button === PAD.B) this.#listener.perform("resume");
    else if (button === PAD.Up || button === PAD.Left) this.#moveFocus(-1);
    else if (button === PAD.Down || button === PAD.Right) this.#moveFocus(1);
  }
}

function connectedPads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A page that is not secure, or is in a frame that forbids them, has none.
    return [];
  }
}

/**
 * The buttons that are down, with the stick as the D-pad.
 * @param {Gamepad} pad
 */
function downOn(pad) {
  const [across = 0, down = 0] = pad.axes;
  const pressed = pad.buttons.flatMap((button, at) => (button.pressed ? [at] : []));
  if (Math.abs(across) > LEAN.across) pressed.push(across < 0 ? PAD.Left : PAD.Right);
  if (Math.abs(down) > LEAN.down) pressed.push(down < 0 ? PAD.Up : PAD.Down);
  return pressed;
}
