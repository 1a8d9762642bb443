// A play-tester in Chromium. Frames come only when a test asks, so that a key is held for just so many ticks.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const KEYS = {
  Left: "ArrowLeft",
  Right: "ArrowRight",
  Up: "ArrowUp",
  Down: "ArrowDown",
  Jump: "Space",
  Fire: "x",
  Dash: "c",
};

export class Browser {
  #chromium;

  static async launch() {
    const browser = new Browser();
    // Chromium will not run as root inside its sandbox.
    browser.#chromium = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      chromiumSandbox: process.getuid() !== 0,
    });
    return browser;
  }

  /** Opens `file` with a storage of its own. `prepare` runs in the page before the page's own script. */
  async open(file, device = {}, prepare = () => {}) {
    const context = await this.#chromium.newContext({ viewport: { width: 640, height: 600 }, ...device });
    await context.addInitScript(takeOverFrames);
    await context.addInitScript(prepare);
    const tester = new Tester(await context.newPage(), pathToFileURL(file).href);
    await tester.load();
    return tester;
  }

  /** Opens a page of `folder` as if a server had it. No request leaves the browser. */
  async serve(folder, file) {
    const page = await this.#chromium.newPage({ viewport: { width: 640, height: 360 } });
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    await page.route("**", (route) => route.fulfill({ path: join(folder, new URL(route.request().url()).pathname) }));
    await page.goto(`http://game.test/${file}`);
    return { page, complaints };
  }

  close() {
    return this.#chromium.close();
  }
}

/** Runs in the page. */
function takeOverFrames() {
  const waiting = [];
  let count = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.showFrames = async (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      count += 1;
      for (const callback of waiting.splice(0)) callback((count * 1000) / 60);
      await scheduler.yield();
    }
  };
}

class Tester {
  /** Errors, breaches of the page's policy, and requests for anything but the page. */
  complaints = [];
  #address;

  constructor(page, address) {
    this.page = page;
    this.#address = address;
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.complaints.push(message.text()));
    page.on("request", (request) => request.url() !== address && this.complaints.push(request.url()));
  }

  async load() {
    await this.page.goto(this.#address);
    await this.page.locator("#menu[open]").waitFor();
    await this.frames(1);
  }

  frames(count) {
    return this.page.evaluate((frames) => window.showFrames(frames), count);
  }

  press(key) {
    return this.page.keyboard.press(key);
  }

  async choose(level) {
    await this.press("Escape");
    await this.page.getByRole("button", { name: level }).click();
  }

  /** Holds keys for each [ticks, buttons] in turn. */
  async play(holds) {
    let down = [];
    for (const [ticks, buttons] of [...holds, [0, []]]) {
      for (const button of down.filter((old) => !buttons.includes(old))) await this.page.keyboard.up(KEYS[button]);
      for (const button of buttons.filter((fresh) => !down.includes(fresh)))
        await this.page.keyboard.down(KEYS[button]);
      down = buttons;
      await this.frames(ticks);
    }
  }

  /** Holds a finger on each of `buttons`. */
  async touch(buttons, ticks) {
    const boxes = await Promise.all(
      buttons.map((button) => this.page.locator(`[data-button=${button}]`).boundingBox()),
    );
    const touchPoints = boxes.map((box, id) => ({ id, x: box.x + box.width / 2, y: box.y + box.height / 2 }));
    const session = await this.page.context().newCDPSession(this.page);
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await this.frames(ticks);
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Chromium cannot be given a gamepad, so the page is told of one. */
  async pad({ pressed = [], axes = [0, 0] }, ticks) {
    const buttons = Array.from({ length: 16 }, (_, at) => ({ pressed: pressed.includes(at) }));
    await this.page.evaluate((pad) => void (navigator.getGamepads = () => [null, pad]), { buttons, axes });
    await this.frames(ticks);
  }

  /** Presses Save, and returns the text of the file. It is also kept as `file`, if one is named. */
  async save(file) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.locator("#save").click()]);
    if (file) await download.saveAs(file);
    return readFileSync(await download.path(), "utf8");
  }
}
