// Unpacks what the page carries, and runs the game on each frame of the display.

import { element } from "./dom.js";
import { Engine } from "./engine.js";
import { Game } from "./game.js";

/** @param {string} id Of an element that holds deflated bytes as Base64. */
async function carried(id) {
  const text = atob(element(id, HTMLScriptElement).text);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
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
