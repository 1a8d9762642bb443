// Joins the engine to the devices, the screen, the sounds and the journal.

import { openDialog } from "./dom.js";
import { Gamepads } from "./gamepad.js";
import { Journal } from "./journal.js";
import { Keyboard } from "./keyboard.js";
import { Menus, moveFocus, toast } from "./menus.js";
import { Painter } from "./painter.js";
import { GameScreen, toggleFullScreen } from "./screen.js";
import { Sounds } from "./sounds.js";
import { Store } from "./storage.js";
import { TouchControls } from "./touch.js";
/** @import { Action, Device } from "./dom.js" */
/** @import { Engine } from "./engine.js" */

/** @type {Record<Device, [keys: string[], remark: string]>} */
const LEGENDS = {
  keyboard: [["Left", "Right", "Up", "Down", "Space", "X", "C"], "N marks a moment, B shows the boxes, Esc pauses"],
  gamepad: [["Left", "Right", "Up", "Down", "A", "X", "B"], "Y marks a moment, Start pauses"],
  touch: [[], ""],
};

/** How often, in seconds, an attempt that is under way is stored, in case the browser stops with no warning. */
const KEEP_EVERY = 10;

export class Game {
  #engine;
  #store;
  #journal;
  #menus;
  #painter;
  #screen = new GameScreen();
  #sounds = new Sounds();
  #gamepads = new Gamepads(this, moveFocus);
  #touch = new TouchControls(this);
  /** @type {Device} */
  #device = "keyboard";
  /** @type {Record<Device, number>} */
  #held = { keyboard: 0, gamepad: 0, touch: 0 };
  #level = -1;
  #hasBegun = false;
  #showsBoxes = false;
  #isAboutToForget = false;
  #unkeptSeconds = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#store = new Store([document.title, engine.levels[0].name]);
    this.#journal = new Journal(this.#store);
    this.#menus = new Menus(
      this,
      engine.levels.map((level) => level.title),
    );
    this.#painter = new Painter(this.#screen.canvas, (number) => engine.image(number));
  }

  start() {
    new Keyboard(this, moveFocus).listen();
    this.#touch.listen();
    this.#menus.listen();
    addEventListener("keydown", () => this.#sounds.wake());
    addEventListener("pointerup", () => this.#sounds.wake());
    addEventListener("blur", () => this.#pause());
    addEventListener("pagehide", () => this.#keepAttempt());
    document.addEventListener("visibilitychange", () => this.#pause());
    document.addEventListener("fullscreenchange", () => this.#updateMenu());

    this.#sounds.isOn = this.#store.get("sound") !== "false";
    this.use(matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard");
    const last = this.#engine.levels.findIndex((level) => level.name === this.#store.get("level"));
    if (last > 0) this.#engine.open(last);
    this.#pause();
  }

  /** @param {number} seconds Since the last frame. */
  frame(seconds) {
    this.#gamepads.poll();
    const level = this.#engine.level;
    const happenings = this.#engine.advance(seconds);
    for (const happening of happenings) this.#sounds.play(happening);
    if (happenings.includes("won")) this.#countWin(level);
    this.#unkeptSeconds += seconds;
    if (this.#unkeptSeconds > KEEP_EVERY) this.#keepAttempt();
    this.#storeAttempts();
    this.#followLevel();

    const { width, height, density } = this.#screen.fit(this.#engine.viewSize);
    this.#painter.paint(this.#engine.draw(width, height, density), density);
  }

  /**
   * @param {Device} device
   * @param {number} buttons
   */
  hold(device, buttons) {
    this.#held[device] = buttons;
    this.#engine.hold(this.#held.keyboard | this.#held.gamepad | this.#held.touch);
  }

  /** @param {Device} device */
  use(device) {
    this.#device = device;
    document.body.dataset.device = device;
    this.#engine.setLegend(...LEGENDS[device]);
  }

  /** @param {number} button */
  hasUseFor(button) {
    return (this.#engine.buttonsUsed & button) !== 0;
  }

  /** @param {Action} action */
  perform(action) {
    /** @type {Record<Action, () => void>} */
    const deeds = {
      pause: () => (openDialog() ? this.#resume() : this.#pause()),
      resume: () => this.#resume(),
      restart: () => this.#restart(),
      mark: () => this.#askForNote(),
      sound: () => this.#toggleSound(),
      boxes: () => this.#toggleBoxes(),
      full: toggleFullScreen,
      save: () => this.#journal.save(document.title),
      forget: () => this.#forgetIfSure(),
    };
    deeds[action]();
    this.#isAboutToForget = action === "forget" && !this.#isAboutToForget;
    this.#updateMenu();
  }

  /** @param {number} place */
  open(place) {
    this.#engine.open(place);
    this.#resume();
  }

  /** @param {string} text */
  note(text) {
    this.#engine.note(text);
    this.#resume();
    toast("Noted. Thank you!");
  }

  #pause() {
    this.#stopTime();
    this.#isAboutToForget = false;
    this.#updateMenu();
    if (!openDialog()) this.#menus.showMenu();
  }

  #askForNote() {
    this.#stopTime();
    this.#menus.showMarker(this.#device === "keyboard");
  }

  #stopTime() {
    this.#engine.setPaused(true);
    this.#keepAttempt();
  }

  #resume() {
    this.#hasBegun = true;
    this.#menus.close();
    this.#engine.setPaused(false);
  }

  #restart() {
    // One that has not begun is still waiting at its start.
    if (this.#hasBegun) this.#engine.restart();
    this.#resume();
  }

  #toggleSound() {
    this.#sounds.isOn = !this.#sounds.isOn;
    this.#store.set("sound", String(this.#sounds.isOn));
    if (!openDialog()) toast(this.#sounds.isOn ? "Sound on" : "Sound off");
  }

  #toggleBoxes() {
    this.#showsBoxes = !this.#showsBoxes;
    this.#engine.showBoxes(this.#showsBoxes);
  }

  #forgetIfSure() {
    if (!this.#isAboutToForget) return;
    // The attempt under way is left, or it would be stored again.
    this.#engine.open(this.#engine.level);
    this.#stopTime();
    this.#journal.forget();
  }

  /** @param {number} level */
  #countWin(level) {
    this.#store.set(`won ${this.#engine.levels[level].name}`, "true");
    if (level === this.#engine.levels.length - 1) toast("Thank you! Save your attempts from the menu.", 8);
  }

  #keepAttempt() {
    this.#unkeptSeconds = 0;
    this.#engine.keepAttempt();
    this.#storeAttempts();
  }

  #storeAttempts() {
    for (const attempt of this.#engine.takeAttempts()) this.#journal.keep(attempt);
  }

  #followLevel() {
    if (this.#level === this.#engine.level) return;
    this.#level = this.#engine.level;
    this.#store.set("level", this.#engine.levels[this.#level].name);
    this.#touch.showUseful();
    this.#updateMenu();
  }

  #updateMenu() {
    this.#menus.update({
      hasBegun: this.#hasBegun,
      level: this.#engine.level,
      won: this.#engine.levels.map((level) => this.#store.get(`won ${level.name}`) !== undefined),
      hasSound: this.#sounds.isOn,
      showsBoxes: this.#showsBoxes,
      attempts: this.#journal.count,
      isAtRisk: this.#store.hasRefused,
      isAboutToForget: this.#isAboutToForget,
    });
  }
}
