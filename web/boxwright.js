// Boxwright's rules and one project, for browsers and Node. A replay ends here on the same tick and pixel.

import { MODULE, PROJECT } from "./data.js";
import { BUTTONS, Host, inflate } from "./host.js";

const OUTCOMES = /** @type {const} */ (["running", "won", "died", "fell", "crushed"]);
const SORTS = /** @type {const} */ ([
  "scenery",
  "zone",
  "platform",
  "goal",
  "pickup",
  "virus",
  "player",
  "cell",
  "shot",
]);
const PLATFORMS = /** @type {const} */ (["OneWay", "Solid"]);
const ZONES = /** @type {const} */ (["Ladder", "Water", "Hazard", "Checkpoint", "Exit", "Custom"]);
const SLOPES = /** @type {const} */ ([null, "BottomRight", "BottomLeft", "TopRight", "TopLeft"]);
const NUMBERS_IN_PIECE = 13;

/** @typedef {"Left" | "Right" | "Up" | "Down" | "Jump" | "Fire" | "Dash"} Button */
/** @typedef {typeof OUTCOMES[number]} Outcome */
/** @typedef {{x: number, y: number, w: number, h: number}} Rect */

/**
 * Something to draw.
 * @typedef {object} Piece
 * @property {typeof SORTS[number]} sort
 * @property {number} index Its place in its list in the level's JSON, where its `props` are. For a cell, its layer's.
 * @property {typeof PLATFORMS[number] | typeof ZONES[number] | null} kind
 * @property {typeof SLOPES[number]} slope
 * @property {Rect} rect In the level, with any parallax.
 * @property {string | null} sprite A platform, a zone or the goal is filled with it.
 * @property {number} frame
 * @property {boolean} flipDiagonal This comes before the other two.
 * @property {boolean} flipX
 * @property {boolean} flipY
 * @property {{x: number, y: number} | null} source The frame's corner in the sprite's sheet.
 */

/** @typedef {LoadedProject} Project */
/** @typedef {GameInPlay} Game */

/** @returns {Promise<Project>} */
export async function load() {
  const { instance } = await WebAssembly.instantiate(await inflate(MODULE));
  return new LoadedProject(instance, await inflate(PROJECT));
}

class LoadedProject {
  #host;
  #handle;
  /**
   * In the order that they are played.
   * @type {readonly string[]}
   */
  levels;
  /** @type {readonly string[]} */
  sprites;

  /**
   * @param {WebAssembly.Instance} instance
   * @param {Uint8Array} pack
   */
  constructor(instance, pack) {
    this.#host = new Host(instance);
    this.#handle = this.#host.lend([pack], this.#host.calls.bw_project_load);
    if (!this.#handle) throw new Error(this.#host.replyText());
    this.levels = this.#names("level");
    this.sprites = this.#names("sprite");
  }

  /**
   * A game at the start of a level.
   * @param {string} level
   * @returns {Game}
   */
  game(level) {
    const name = new TextEncoder().encode(level);
    const handle = this.#host.lend([name], (...lent) => this.#host.calls.bw_game_new(this.#handle, ...lent));
    if (!handle) throw new Error(this.#host.replyText());
    return new GameInPlay(this, this.#host, handle);
  }

  /** @param {"level" | "sprite"} sort */
  #names(sort) {
    const calls = this.#host.calls;
    return Array.from({ length: calls[`bw_project_${sort}_count`](this.#handle) }, (_, place) => {
      calls[`bw_project_${sort}_name`](this.#handle, place);
      return this.#host.replyText();
    });
  }
}

/** @type {FinalizationRegistry<{host: Host, handle: number}>} */
const abandoned = new FinalizationRegistry(({ host, handle }) => host.calls.bw_game_free(handle));

class GameInPlay {
  #project;
  #host;
  #handle;

  /**
   * @param {Project} project
   * @param {unknown} host
   * @param {number} handle
   */
  constructor(project, host, handle) {
    this.#project = project;
    this.#host = /** @type {Host} */ (host);
    this.#handle = handle;
    abandoned.register(this, { host: this.#host, handle });
  }

  /**
   * Plays 1/60 s with these buttons held. After the end it does nothing.
   * @param {Iterable<Button>} buttons
   * @returns {Outcome}
   */
  tick(buttons = []) {
    let held = 0;
    for (const button of buttons) {
      if (!Object.hasOwn(BUTTONS, button)) throw new Error(`${button} is none of ${Object.keys(BUTTONS).join(", ")}`);
      held |= BUTTONS[button];
    }
    return OUTCOMES[this.#ask("tick", held)];
  }

  /** Begins again at the last checkpoint, or else where this game came into its level. */
  restart() {
    this.#ask("restart");
  }

  /**
   * Once it has been won by an exit that leads on, a new game on the other side.
   * @returns {Game | null}
   */
  beyond() {
    const handle = this.#ask("beyond");
    return handle ? new GameInPlay(this.#project, this.#host, handle) : null;
  }

  get level() {
    return this.#project.levels[this.#ask("level")];
  }

  /** @returns {Outcome} */
  get outcome() {
    return OUTCOMES[this.#ask("outcome")];
  }

  get ticks() {
    return this.#ask("ticks");
  }

  /** The left edge of the player's frame. */
  get x() {
    return this.#ask("x");
  }

  /** The top edge of the player's frame, with y down. */
  get y() {
    return this.#ask("y");
  }

  /** The frame of its sheet that the player shows. */
  get frame() {
    return this.#ask("frame");
  }

  get health() {
    return this.#ask("health");
  }

  get pickups() {
    return this.#ask("pickups");
  }

  get destroyed() {
    return this.#ask("destroyed");
  }

  /**
   * The part of the level that its own camera shows.
   * @returns {Rect}
   */
  get view() {
    this.#ask("view");
    const [x, y, w, h] = new Int32Array(this.#host.reply());
    return { x, y, w, h };
  }

  /**
   * All that may be seen in a part of the level, from the back.
   * @param {Rect} view
   * @returns {Piece[]}
   */
  pieces(view = this.view) {
    this.#ask("pieces", view.x, view.y, view.w, view.h);
    const numbers = new Int32Array(this.#host.reply());
    return Array.from({ length: numbers.length / NUMBERS_IN_PIECE }, (_, at) => {
      const [code, index, kind, slope, x, y, w, h, sprite, frame, flips, left, top] = numbers.subarray(
        at * NUMBERS_IN_PIECE,
      );
      const sort = SORTS[code];
      return {
        sort,
        index,
        kind: sort === "platform" ? PLATFORMS[kind] : sort === "zone" ? ZONES[kind] : null,
        slope: SLOPES[slope],
        rect: { x, y, w, h },
        sprite: this.#project.sprites[sprite] ?? null,
        frame,
        flipDiagonal: (flips & 4) !== 0,
        flipX: (flips & 1) !== 0,
        flipY: (flips & 2) !== 0,
        source: left < 0 ? null : { x: left, y: top },
      };
    });
  }

  /**
   * @param {string} call
   * @param {number[]} values
   */
  #ask(call, ...values) {
    return this.#host.calls[`bw_game_${call}`](this.#handle, ...values);
  }
}
