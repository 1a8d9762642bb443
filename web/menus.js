// The menu, with its list of levels, and the dialog that marks a moment. Names go in only as text.

import { element, elementsIn, openDialog } from "./dom.js";
/** @import { Action } from "./dom.js" */

/**
 * What the menu shows.
 * @typedef {object} MenuState
 * @property {boolean} hasBegun
 * @property {number} level
 * @property {boolean[]} won For each level.
 * @property {boolean} hasSound
 * @property {boolean} showsBoxes
 * @property {number} attempts
 * @property {boolean} isAtRisk Whether a reload would lose some.
 * @property {boolean} isAboutToForget
 */

/**
 * @typedef {object} MenuListener
 * @property {(action: Action) => void} perform
 * @property {(place: number) => void} open
 * @property {(text: string) => void} note
 */

export class Menus {
  #menu = element("menu", HTMLDialogElement);
  #marker = element("marker", HTMLDialogElement);
  #words = element("note", HTMLInputElement);
  #listener;
  #levels;

  /**
   * @param {MenuListener} listener
   * @param {string[]} titles Of the levels.
   */
  constructor(listener, titles) {
    this.#listener = listener;
    this.#levels = titles.map((title, place) => addLevel(title, () => listener.open(place)));
  }

  listen() {
    for (const button of elementsIn(document, "[data-action]")) {
      button.addEventListener("click", () => this.#listener.perform(/** @type {Action} */ (button.dataset.action)));
    }
    for (const button of elementsIn(document, "[data-note]")) {
      button.addEventListener("click", () => this.#listener.note(button.dataset.note ?? ""));
    }
    element("add", HTMLButtonElement).addEventListener("click", () => this.#addWords());
    this.#words.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.#addWords();
    });
    // A phone's Back button closes a dialog by itself.
    for (const dialog of [this.#menu, this.#marker]) {
      dialog.addEventListener("cancel", () => this.#listener.perform("resume"));
    }
  }

  #addWords() {
    if (this.#words.value.trim()) this.#listener.note(this.#words.value);
    else this.#words.focus();
  }

  showMenu() {
    this.close();
    this.#menu.showModal();
    this.#levels.find((level) => level.getAttribute("aria-current") === "true")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} hasKeys Whether the tester can type at once. */
  showMarker(hasKeys) {
    this.close();
    this.#words.value = "";
    this.#marker.showModal();
    if (hasKeys) this.#words.focus();
  }

  close() {
    this.#menu.close();
    this.#marker.close();
    // Else Space would press whichever button had opened the dialog.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  }

  /** @param {MenuState} state */
  update(state) {
    const title = this.#levels[state.level].title;
    element("where", HTMLElement).textContent = `Level ${state.level + 1} of ${this.#levels.length}: ${title}`;
    element("play", HTMLElement).textContent = state.hasBegun ? "Go on" : "Play";
    this.#levels.forEach((level, place) => {
      level.setAttribute("aria-current", String(place === state.level));
      level.classList.toggle("won", state.won[place]);
    });
    element("sound", HTMLElement).setAttribute("aria-pressed", String(state.hasSound));
    element("boxes", HTMLElement).setAttribute("aria-pressed", String(state.showsBoxes));
    element("full", HTMLElement).setAttribute("aria-pressed", String(document.fullscreenElement !== null));
    element("full", HTMLElement).hidden = !document.fullscreenEnabled;
    element("unkept", HTMLElement).hidden = !state.isAtRisk;

    const save = element("save", HTMLButtonElement);
    save.textContent = `Save ${state.attempts} ${state.attempts === 1 ? "attempt" : "attempts"}`;
    save.disabled = state.attempts === 0;
    const forget = element("forget", HTMLButtonElement);
    forget.textContent = state.isAboutToForget ? "Sure?" : "Erase";
    forget.disabled = state.attempts === 0;
  }
}

/**
 * @param {string} title
 * @param {() => void} choose
 */
function addLevel(title, choose) {
  const button = document.createElement("button");
  button.title = title;
  button.appendChild(document.createElement("span")).textContent = title;
  button.addEventListener("click", choose);
  element("levels", HTMLOListElement).appendChild(document.createElement("li")).append(button);
  return button;
}

/**
 * Moves the focus through the open dialog, for arrows and gamepads.
 * @param {number} step
 */
export function moveFocus(step) {
  const dialog = openDialog();
  if (!dialog) return;
  const controls = elementsIn(dialog, ":is(button, input):enabled:not([hidden])");
  const at = controls.findIndex((control) => control === document.activeElement);
  controls.at((at + step) % controls.length)?.focus();
}

/** @param {string} text Shown for a moment over the game. */
export function toast(text, seconds = 2) {
  const shown = element("toast", HTMLElement);
  shown.textContent = text;
  shown.animate({ opacity: [1, 1, 1, 0] }, 1000 * seconds);
}
