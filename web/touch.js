// The controls on a touch screen. A thumb may slide from one to another without lifting.

import { element, elementsIn } from "./dom.js";
import { BUTTONS } from "./host.js";
/** @import { Listener } from "./dom.js" */

/** The share of the cross's width, each way from its middle, in which it means nothing. */
const REST = 0.08;
/** A way counts if the thumb is at least this far along it for each step across it, which makes eight even slices. */
const SLICE = Math.tan(Math.PI / 8);

export class TouchControls {
  #listener;
  #cross = element("cross", HTMLElement);
  #deeds = element("deeds", HTMLElement);
  #keys = elementsIn(document, "[data-button]");
  /** The buttons under each finger. */
  #fingers = /** @type {Map<number, number>} */ (new Map());

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  listen() {
    addEventListener("pointerdown", (event) => {
      if (event.pointerType === "touch") this.#listener.use("touch");
    });
    this.#follow(this.#cross, (event) => this.#wayAt(event));
    this.#follow(this.#deeds, (event) => this.#deedAt(event));
  }

  /** Leaves out the buttons that this level's player has no use for. */
  showUseful() {
    for (const key of elementsIn(this.#deeds, "[data-button]")) key.hidden = !this.#listener.hasUseFor(buttonOf(key));
  }

  /**
   * @param {HTMLElement} control
   * @param {(event: PointerEvent) => number} buttonsAt
   */
  #follow(control, buttonsAt) {
    control.addEventListener("pointerdown", (event) => {
      control.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, buttonsAt(event));
      this.#tell();
    });
    control.addEventListener("pointermove", (event) => {
      if (this.#fingers.has(event.pointerId)) this.#fingers.set(event.pointerId, buttonsAt(event));
      this.#tell();
    });
    control.addEventListener("lostpointercapture", (event) => {
      this.#fingers.delete(event.pointerId);
      this.#tell();
    });
    control.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** @param {PointerEvent} event */
  #wayAt(event) {
    const { x, y } = offsetFrom(this.#cross, event);
    if (Math.hypot(x, y) < REST * this.#cross.offsetWidth) return 0;
    const across = x < 0 ? BUTTONS.Left : BUTTONS.Right;
    const down = y < 0 ? BUTTONS.Up : BUTTONS.Down;
    // Up jumps if it has no other use, but not on a slant: a thumb strays upward as it runs.
    const isSpare = !this.#listener.hasUseFor(down);
    if (Math.abs(x) < SLICE * Math.abs(y)) return isSpare ? BUTTONS.Jump : down;
    return isSpare || Math.abs(y) < SLICE * Math.abs(x) ? across : across | down;
  }

  /**
   * The nearest, so that a thumb which misses a little still counts.
   * @param {PointerEvent} event
   */
  #deedAt(event) {
    const distance = (/** @type {HTMLElement} */ key) => Math.hypot(...Object.values(offsetFrom(key, event)));
    const shown = elementsIn(this.#deeds, "[data-button]:not([hidden])");
    return buttonOf(shown.reduce((nearest, key) => (distance(key) < distance(nearest) ? key : nearest)));
  }

  #tell() {
    const held = [...this.#fingers.values()].reduce((all, buttons) => all | buttons, 0);
    for (const key of this.#keys) key.classList.toggle("down", (held & buttonOf(key)) !== 0);
    this.#listener.hold("touch", held);
  }
}

/** @param {HTMLElement} key */
function buttonOf(key) {
  return BUTTONS[/** @type {keyof typeof BUTTONS} */ (key.dataset.button)];
}

/**
 * How far `event` is from the middle of `control`.
 * @param {HTMLElement} control
 * @param {PointerEvent} event
 */
function offsetFrom(control, event) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: event.clientX - x - width / 2, y: event.clientY - y - height / 2 };
}
