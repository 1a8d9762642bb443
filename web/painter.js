// Paints the engine's list of shapes on a canvas. engine/playtest.h has the list's layout.

import { contextOf } from "./dom.js";
import { Images } from "./images.js";

/** @typedef {{x: number, y: number, w: number, h: number}} Area */

class WordReader {
  #view;
  #at = 0;

  /** @param {ArrayBuffer} bytes */
  constructor(bytes) {
    this.#view = new DataView(bytes);
  }

  get isDone() {
    return this.#at >= this.#view.byteLength;
  }

  whole() {
    return this.#view.getUint32(this.#take(4), true);
  }

  float() {
    return this.#view.getFloat32(this.#take(4), true);
  }

  /** @returns {Area} */
  area() {
    const x = this.float();
    const y = this.float();
    return { x, y, w: this.float() - x, h: this.float() - y };
  }

  text() {
    const length = this.whole();
    return new TextDecoder().decode(new Uint8Array(this.#view.buffer, this.#take(4 * Math.ceil(length / 4)), length));
  }

  /** @param {number} length */
  #take(length) {
    this.#at += length;
    return this.#at - length;
  }
}

export class Painter {
  #context;
  #images;
  #font = getComputedStyle(document.body).fontFamily;
  #density = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(number: number) => ImageData} readImage
   */
  constructor(canvas, readImage) {
    this.#context = contextOf(canvas);
    this.#images = new Images(readImage);
  }

  /**
   * @param {ArrayBuffer} shapes
   * @param {number} density The canvas's pixels for each unit of the shapes.
   */
  paint(shapes, density) {
    const context = this.#context;
    const painters = [this.#fill, this.#line, this.#triangle, this.#quads, this.#text];
    const words = new WordReader(shapes);
    this.#density = density;
    context.setTransform(density, 0, 0, density, 0, 0);
    context.imageSmoothingEnabled = false;
    context.textBaseline = "middle";
    while (!words.isDone) {
      const paintShape = painters[words.whole()];
      const color = words.whole();
      context.globalAlpha = (color & 255) / 255;
      paintShape.call(this, words, color >>> 8);
    }
  }

  /**
   * @param {WordReader} words
   * @param {number} rgb
   */
  #fill(words, rgb) {
    const { x, y, w, h } = words.area();
    this.#context.fillStyle = cssColor(rgb);
    this.#context.fillRect(x, y, w, h);
  }

  /**
   * @param {WordReader} words
   * @param {number} rgb
   */
  #line(words, rgb) {
    this.#trace(words, 2);
    this.#context.lineWidth = words.float();
    this.#context.strokeStyle = cssColor(rgb);
    this.#context.stroke();
  }

  /**
   * @param {WordReader} words
   * @param {number} rgb
   */
  #triangle(words, rgb) {
    this.#trace(words, 3);
    this.#context.fillStyle = cssColor(rgb);
    this.#context.fill();
  }

  /**
   * @param {WordReader} words
   * @param {number} count
   */
  #trace(words, count) {
    this.#context.beginPath();
    for (let point = 0; point < count; point++) this.#context.lineTo(words.float(), words.float());
  }

  /**
   * @param {WordReader} words
   * @param {number} tint
   */
  #quads(words, tint) {
    const image = this.#images.get(words.whole(), tint);
    for (let left = words.whole(); left > 0; left--) this.#quad(image, words.area(), words.area(), words.whole() === 1);
    this.#context.setTransform(this.#density, 0, 0, this.#density, 0, 0);
  }

  /**
   * @param {HTMLCanvasElement} image
   * @param {Area} source
   * @param {Area} area
   * @param {boolean} isDiagonal
   */
  #quad(image, source, area, isDiagonal) {
    // On whole pixels, so that no seam shows between tiles.
    const edges = [area.x, area.y, area.x + area.w, area.y + area.h];
    const [left, top, right, bottom] = edges.map((edge) => Math.round(edge * this.#density));
    if (isDiagonal) this.#context.setTransform(0, bottom - top, right - left, 0, left, top);
    else this.#context.setTransform(right - left, 0, 0, bottom - top, left, top);
    // A canvas does not mirror a source that runs backward, so the unit square is mirrored instead.
    const across = Math.sign(source.w);
    const down = Math.sign(source.h);
    if (across < 0 || down < 0) this.#context.transform(across, 0, 0, down, Number(across < 0), Number(down < 0));
    this.#context.drawImage(image, source.x, source.y, source.w, source.h, 0, 0, 1, 1);
  }

  /**
   * @param {WordReader} words
   * @param {number} rgb
   */
  #text(words, rgb) {
    const { x, y, w, h } = words.area();
    this.#context.font = `${words.float()}px ${this.#font}`;
    this.#context.fillStyle = cssColor(rgb);
    // The browser's font may be narrower than the one that the room was made for.
    this.#context.textAlign = "center";
    this.#context.fillText(words.text(), x + w / 2, y + 0.54 * h, w + 1);
  }
}

/** @param {number} rgb */
function cssColor(rgb) {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}
