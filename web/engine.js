// The play-test in the WebAssembly module, which has all the rules and lays out every scene.

import { Host } from "./host.js";

/** @typedef {{name: string, title: string}} LevelNames */

export class Engine {
  #calls;
  #host;
  #playtest;
  /** @type {LevelNames[]} */
  levels;

  /**
   * @param {WebAssembly.Instance} instance
   * @param {Uint8Array} pack
   */
  constructor(instance, pack) {
    this.#host = new Host(instance);
    this.#calls = this.#host.calls;
    const project = this.#host.lend([pack], this.#calls.bw_project_load);
    this.#playtest = this.#calls.bw_playtest_new(project);
    if (!this.#playtest) throw new Error(this.#host.replyText());
    this.levels = Array.from({ length: this.#calls.bw_project_level_count(project) }, (_, place) => {
      this.#calls.bw_project_level_name(project, place);
      const name = this.#host.replyText();
      this.#calls.bw_project_level_title(project, place);
      return { name, title: this.#host.replyText() || name };
    });
    this.#calls.bw_project_free(project);
  }

  get level() {
    return this.#calls.bw_playtest_level(this.#playtest);
  }

  get viewSize() {
    const width = this.#calls.bw_playtest_view_width(this.#playtest);
    return { width, height: this.#calls.bw_playtest_view_height(this.#playtest) };
  }

  get buttonsUsed() {
    return this.#calls.bw_playtest_buttons_used(this.#playtest);
  }

  /** @param {number} place */
  open(place) {
    this.#calls.bw_playtest_open(this.#playtest, place);
  }

  restart() {
    this.#calls.bw_playtest_restart(this.#playtest);
  }

  /**
   * @param {string[]} keys What to press for each of the buttons.
   * @param {string} remark
   */
  setLegend(keys, remark) {
    const texts = [keys.join("\n"), remark].map((text) => new TextEncoder().encode(text));
    this.#host.lend(texts, (...lent) => this.#calls.bw_playtest_set_legend(this.#playtest, ...lent));
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    this.#calls.bw_playtest_set_paused(this.#playtest, Number(isPaused));
  }

  /** @param {boolean} shows */
  showBoxes(shows) {
    this.#calls.bw_playtest_show_boxes(this.#playtest, Number(shows));
  }

  /** @param {number} buttons */
  hold(buttons) {
    this.#calls.bw_playtest_hold(this.#playtest, buttons);
  }

  /**
   * Returns a word for each thing that happened.
   * @param {number} seconds
   */
  advance(seconds) {
    this.#calls.bw_playtest_advance(this.#playtest, seconds);
    return this.#host.replyText().split(" ").filter(Boolean);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} density
   */
  draw(width, height, density) {
    this.#calls.bw_playtest_draw(this.#playtest, width, height, density);
    return this.#host.reply();
  }

  /** @param {number} number */
  image(number) {
    this.#calls.bw_playtest_image(this.#playtest, number);
    const bytes = this.#host.reply();
    const [width, height] = new Uint32Array(bytes, 0, 2);
    return new ImageData(new Uint8ClampedArray(bytes, 8), width, height);
  }

  /** @param {string} text */
  note(text) {
    this.#host.lend([new TextEncoder().encode(text)], (...lent) =>
      this.#calls.bw_playtest_note(this.#playtest, ...lent),
    );
  }

  keepAttempt() {
    this.#calls.bw_playtest_keep_attempt(this.#playtest);
  }

  /** The attempts that have changed since this was last asked. */
  *takeAttempts() {
    for (;;) {
      const number = this.#calls.bw_playtest_take_attempt(this.#playtest);
      if (number < 0) return;
      yield { number, text: this.#host.replyText() };
    }
  }
}
