// The engine's images as canvases, each copied once.

import { contextOf } from "./dom.js";

/** Pictures of crowded levels are made afresh for each frame, and must not pile up. */
const MOST_IMAGES = 512;
const WHITE = 0xffffff;

export class Images {
  /** @type {Map<string, HTMLCanvasElement>} */
  #known = new Map();
  #read;

  /** @param {(number: number) => ImageData} read */
  constructor(read) {
    this.#read = read;
  }

  /**
   * @param {number} number
   * @param {number} tint As 0xRRGGBB. It multiplies the colours.
   */
  get(number, tint) {
    const key = `${number} ${tint}`;
    const canvas = this.#known.get(key) ?? tintedCanvas(this.#read(number), tint);
    // A map keeps its order, so the first is the one that has gone unused for longest.
    this.#known.delete(key);
    this.#known.set(key, canvas);
    const [oldest] = this.#known.keys();
    if (this.#known.size > MOST_IMAGES) this.#known.delete(oldest);
    return canvas;
  }
}

/**
 * @param {ImageData} image
 * @param {number} tint
 */
function tintedCanvas(image, tint) {
  if (tint !== WHITE) {
    const shares = [tint >> 16, (tint >> 8) & 255, tint & 255, 255].map((channel) => channel / 255);
    image.data.set(image.data.map((value, at) => value * shares[at % 4]));
  }
  const canvas = document.createElement("canvas");
  canvas.width = image.width;
  canvas.height = image.height;
  contextOf(canvas).putImageData(image, 0, 0);
  return canvas;
}
