// Sizes the canvas so that each pixel of the game is a whole number of its own.

import { element } from "./dom.js";

/** A whole scale is used as it is if it fills this much of the room. */
const FULL_ENOUGH = 0.85;
/** The engine sizes text in units. A picture is between this many wide, so that text suits a phone and a television. */
const FEWEST_UNITS = 500;
const MOST_UNITS = 1100;

export class GameScreen {
  canvas = element("canvas", HTMLCanvasElement);
  #room = element("screen", HTMLElement);

  /**
   * Fits the canvas to the room. Returns its size in units, and its pixels for each.
   * @param {{width: number, height: number}} view In the game's pixels.
   */
  fit(view) {
    const room = this.#room.getBoundingClientRect();
    const fits = Math.min(room.width / view.width, room.height / view.height) * devicePixelRatio;
    const isWhole = Math.floor(fits + 1e-3) >= FULL_ENOUGH * fits;
    const shown = isWhole ? Math.floor(fits + 1e-3) : fits;
    // Else it is drawn at the next whole scale and shrunk, which keeps the pixels even and their edges sharp.
    const drawn = shown < 0.5 ? shown : Math.ceil(shown);
    const width = Math.max(1, Math.ceil(view.width * drawn));
    const height = Math.max(1, Math.ceil(view.height * drawn));
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;

    const across = (view.width * shown) / devicePixelRatio;
    const down = (view.height * shown) / devicePixelRatio;
    Object.assign(this.canvas.style, {
      left: `${onWholePixel((room.width - across) / 2)}px`,
      top: `${onWholePixel((room.height - down) / 2)}px`,
      width: `${across}px`,
      height: `${down}px`,
      imageRendering: isWhole ? "pixelated" : "auto",
    });
    const density = width / Math.min(Math.max(across, FEWEST_UNITS), MOST_UNITS);
    return { width: width / density, height: height / density, density };
  }
}

/** @param {number} length In CSS pixels. */
function onWholePixel(length) {
  return Math.round(length * devicePixelRatio) / devicePixelRatio;
}

export function toggleFullScreen() {
  if (!document.fullscreenEnabled) return;
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // A browser may refuse, as it does for a gamepad's button. The game is then as it was.
  change.catch(() => {});
}
