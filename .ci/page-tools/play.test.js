// Plays the shipped project's page in a real browser. `.ci/page` runs this, and names the binary in BOXWRIGHT.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Browser } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "boxwright-page-"));
const boxwright = (project, ...words) =>
  JSON.parse(execFileSync(process.env.BOXWRIGHT, [...words, "--json"], { cwd: project }));

/** A new copy of the shipped project, after `edit`, and its page. */
function shared(name, edit = () => {}) {
  const project = join(folder, name);
  boxwright(folder, "new", project);
  edit(project);
  boxwright(project, "export", ".", "--out", "play.html", "--for", "web");
  return { project, page: join(project, "play.html") };
}

const shipped = shared("shipped");
const browser = await Browser.launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The holds of a level's shipped win, as [ticks, buttons]. */
function winOf(level) {
  const text = readFileSync(join(shipped.project, "levels/replays", `${level}.ron`), "utf8");
  return [...text.matchAll(/\((\d+), \[(.*?)\]\)/g)].map(([, ticks, held]) => [
    Number(ticks),
    held.match(/\w+/g) ?? [],
  ]);
}

test("a tester dies, leaves a note, wins, reloads and saves, and the binary replays it all", async () => {
  const tester = await browser.open(shipped.page);
  await tester.press("Enter");
  await tester.play([[900, ["Right"]]]);
  await tester.press("n");
  await tester.page.keyboard.type('far "too" hard');
  await tester.press("Enter");
  await tester.choose("Bell Tower");
  await tester.play(winOf("9-bell-tower"));
  await tester.play([[10, ["Right"]]]);
  await tester.page.reload();
  await tester.page.getByText("Level 10 of 10: The Crypt").waitFor();

  const file = join(folder, "keys.playtest");
  assert.match(await tester.save(file), /far \\"too\\" hard/);
  const outcomes = boxwright(shipped.project, "replay", file).attempts.map((attempt) => attempt.outcome);
  assert.deepEqual(outcomes, ["died", "won", "running"]);
  assert.deepEqual(tester.complaints, []);
});

test("losing the focus pauses, and lets go of the keys", async () => {
  const tester = await browser.open(shipped.page);
  await tester.press("Enter");
  await tester.page.keyboard.down("ArrowRight");
  await tester.frames(12);
  await tester.page.evaluate(() => dispatchEvent(new Event("blur")));
  await tester.frames(60);
  await tester.press("Escape");
  await tester.frames(5);
  await tester.press("Escape");
  assert.match(await tester.save(), /\(12, \[Right\]\),\s+\(5, \[\]\),\s+\]/);
});

test("two thumbs run and jump at once", async () => {
  const phone = { viewport: { width: 844, height: 390 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
  const tester = await browser.open(shipped.page, phone);
  await tester.page.getByRole("button", { name: "Play" }).tap();
  await tester.touch(["Right", "Jump"], 7);
  await tester.page.getByRole("button", { name: "Mark", exact: true }).tap();
  await tester.page.getByRole("button", { name: "Unfair" }).tap();
  await tester.page.getByRole("button", { name: "Menu" }).tap();
  const text = await tester.save();
  assert.match(text, /\(7, \[Right, Jump\]\)/);
  assert.match(text, /tick: 7, text: "unfair"/);
  assert.deepEqual(tester.complaints, []);
});

test("a gamepad works the menu and the game", async () => {
  const [A, START] = [0, 9];
  const tester = await browser.open(shipped.page);
  await tester.pad({ pressed: [A] }, 3);
  await tester.pad({ axes: [1, 0] }, 6);
  await tester.pad({ axes: [1, 0], pressed: [A] }, 4);
  await tester.pad({ pressed: [START] }, 1);
  assert.match(await tester.save(), /inputs: \[\s+\(6, \[Right\]\),\s+\(4, \[Right, Jump\]\),\s+\]/);
});

test("a jump makes a sound, unless that is switched off", async () => {
  const tester = await browser.open(shipped.page, {}, () => {
    window.sounds = 0;
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.sounds++;
    Object.defineProperty(BaseAudioContext.prototype, "state", { get: () => "running" });
  });
  const jump = async () => {
    await tester.play([
      [30, ["Down"]],
      [5, ["Jump"]],
      [60, []],
    ]);
    return tester.page.evaluate(() => window.sounds);
  };
  await tester.press("m");
  await tester.press("Enter");
  assert.equal(await jump(), 0);
  await tester.press("m");
  assert.notEqual(await jump(), 0);
});

test("with a full storage it says so, and still saves", async () => {
  const tester = await browser.open(shipped.page, {}, () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tester.press("Enter");
  await tester.play([[8, ["Left"]]]);
  await tester.press("Escape");
  await tester.page.getByText("save before you leave").waitFor();
  assert.match(await tester.save(), /\(8, \[Left\]\)/);
});

test("a name stays text", async () => {
  const name = "</script><img src=x>";
  const odd = shared("odd", (project) => {
    const file = join(project, "levels/1-first-sector.ron");
    writeFileSync(file, readFileSync(file, "utf8").replace("First Sector", name));
  });
  const tester = await browser.open(odd.page);
  await tester.page.getByRole("button", { name }).waitFor();
  assert.equal(await tester.page.locator("img").count(), 0);
  assert.deepEqual(tester.complaints, []);
});
