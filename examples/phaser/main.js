// A game that Phaser draws and Boxwright's module plays. docs/reference/export.md says how to run it.
//
// `?level=NAME` begins at that level. `&replay=FILE.json` plays an exported replay in place of the keys.

import * as Phaser from "phaser";
import { load } from "./game/boxwright.js";
/** @import { Button, Piece } from "./game/boxwright.js" */

const TICK = 1000 / 60;
/** @type {[Button, string][]} */
const KEYS = [
  ["Left", "LEFT"],
  ["Right", "RIGHT"],
  ["Up", "UP"],
  ["Down", "DOWN"],
  ["Jump", "SPACE"],
  ["Fire", "X"],
  ["Dash", "C"],
];
/** @type {Record<string, number>} */
const COLORS = { Solid: 0x5c70b0, OneWay: 0x93a4d8, Hazard: 0xd55e00, Water: 0x3b7dd8, Ladder: 0xa9744f };

/** @param {string} file */
const fetchJson = async (file) => (await fetch(file)).json();

const project = await load();
/** @type {{sprites: {name: string, image: string | null}[]}} */
const index = await fetchJson("game/index.json");
const query = new URLSearchParams(location.search);
const replayFile = query.get("replay");
/** @type {[number, Button[]][] | null} */
const holds = replayFile && (await fetchJson(replayFile)).inputs;
const replay = holds?.flatMap(([ticks, buttons]) => Array.from({ length: ticks }, () => buttons));

class Play extends Phaser.Scene {
  #game = project.game(query.get("level") ?? project.levels[0]);
  /** Milliseconds that have not been played yet. */
  #owed = 0;
  /** @type {Phaser.GameObjects.Image[]} */
  #images = [];
  /** @type {() => Button[]} */
  #held = () => [];
  /** @type {Phaser.GameObjects.Graphics | undefined} */
  #shapes;
  /** @type {Phaser.GameObjects.Text | undefined} */
  #status;

  preload() {
    for (const { name, image } of index.sprites) if (image) this.load.image(name, `game/${image}`);
  }

  create() {
    const keys = KEYS.map(([button, name]) => ({ button, key: this.input.keyboard?.addKey(name) }));
    this.#held = () => keys.filter(({ key }) => key?.isDown).map(({ button }) => button);
    this.#shapes = this.add.graphics().setDepth(1);
    this.#status = this.add.text(6, 4, "", { fontSize: 12 }).setScrollFactor(0).setDepth(3);
  }

  /**
   * @param {number} _time
   * @param {number} delta
   */
  update(_time, delta) {
    for (this.#owed += delta; this.#owed >= TICK; this.#owed -= TICK) this.#tick();
    const { level, outcome, ticks, x, y, pickups } = this.#game;
    document.title = `${outcome} on tick ${ticks} at ${x}, ${y}`;
    this.#status?.setText(outcome === "running" ? `${level}   pickups ${pickups}` : `You ${outcome}. Space goes on.`);
    this.#draw();
  }

  #tick() {
    const game = this.#game;
    const held = replay ? replay[game.ticks] : this.#held();
    if (game.outcome === "running") {
      if (held) game.tick(held);
    } else if (!replay) {
      this.#game = game.beyond() ?? (held.includes("Jump") ? this.#again() : game);
    }
  }

  /** The next level after a win, and else the last checkpoint. */
  #again() {
    const { levels } = project;
    if (this.#game.outcome === "won")
      return project.game(levels[(levels.indexOf(this.#game.level) + 1) % levels.length]);
    this.#game.restart();
    return this.#game;
  }

  #draw() {
    const { view } = this.#game;
    if (this.scale.width !== view.w || this.scale.height !== view.h) this.scale.setGameSize(view.w, view.h);
    this.cameras.main.setScroll(view.x, view.y);
    this.#shapes?.clear();
    let used = 0;
    for (const piece of this.#game.pieces(view)) {
      if (!piece.source || ["platform", "zone", "goal"].includes(piece.sort)) this.#fill(piece);
      else this.#show((this.#images[used++] ??= this.add.image(0, 0, "")), piece);
    }
    for (const spare of this.#images.slice(used)) spare.setVisible(false);
  }

  /**
   * @param {Phaser.GameObjects.Image} image
   * @param {Piece} piece
   */
  #show(image, { sort, sprite, frame, source, rect, flipX, flipY, flipDiagonal }) {
    const texture = this.textures.get(sprite ?? "");
    if (source && !texture.has(`${frame}`)) texture.add(frame, 0, source.x, source.y, rect.w, rect.h);
    image.setTexture(texture.key, frame).setPosition(rect.x + rect.w / 2, rect.y + rect.h / 2);
    // A flip on the diagonal is a quarter turn and a mirroring.
    image.setAngle(flipDiagonal ? 90 : 0).setFlip(flipDiagonal ? flipY : flipX, flipDiagonal ? !flipX : flipY);
    image.setDepth(sort === "scenery" || sort === "cell" ? 0 : 2).setVisible(true);
  }

  /** @param {Piece} piece */
  #fill({ kind, slope, rect: { x, y, w, h } }) {
    this.#shapes?.fillStyle(COLORS[kind ?? ""] ?? 0x7be04a, kind === "Solid" ? 1 : 0.6);
    if (!slope) return void this.#shapes?.fillRect(x, y, w, h);
    const [cornerX, otherX] = slope.endsWith("Right") ? [x + w, x] : [x, x + w];
    const [cornerY, otherY] = slope.startsWith("Bottom") ? [y + h, y] : [y, y + h];
    this.#shapes?.fillTriangle(cornerX, cornerY, otherX, cornerY, cornerX, otherY);
  }
}

export default new Phaser.Game({
  scene: Play,
  pixelArt: true,
  backgroundColor: "#1a1b33",
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH, width: 640, height: 360 },
});
