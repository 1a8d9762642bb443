// Unpacks what the page carries, and runs the game on each frame of the display.

import { element } from "./dom.js";
import { Engine } from "./engine.js";
import { Game } from "./game.js";
import { inflate } from "./host.js";

/** @param {string} id Of an element that holds deflated bytes as Base64. */
function carried(id) {
  return inflate(element(id, HTMLScriptElement).text);
}

async function run() {
  const { instance } = await WebAssembly.instantiate(await carried("module"));
  const game = new Game(new Engine(instance, await carried("project")));
  game.start();
  game.frame(0);
  performance.mark("playable");
  let last = await new Promise(requestAnimationFrame);
  for (;;) {
    const now = await new Promise(requestAnimationFrame);
    game.frame((now - last) / 1000);
    last = now;
  }
}

run().catch((error) => {
  const failure = element("failure", HTMLElement);
  failure.textContent = `The game has stopped: ${error.message}. Reload the page to try again.`;
  failure.hidden = false;
  element("menu", HTMLDialogElement).close();
});
