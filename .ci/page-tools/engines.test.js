// Loads the exports in the engines that they are for. `.ci/engines` runs this, and names the programs.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Browser } from "./browser.js";

const here = import.meta.dirname;
const root = join(here, "../..");
const folder = mkdtempSync(join(tmpdir(), "boxwright-engines-"));
const inside = (...parts) => join(folder, ...parts);
const readJson = (file) => JSON.parse(readFileSync(inside(file), "utf8"));
const boxwright = (...words) =>
  JSON.parse(spawnSync(process.env.BOXWRIGHT, [...words, "--json"], { cwd: folder }).stdout);

const PROPS = { name: 'a"]\n[node name="x"] \\ é </map>', type: "7" };
boxwright("new", ".");
writeFileSync(
  inside("sprites/blinker.ron"),
  `Sprite(version: 1, size: (16, 16), animations: {"idle": (frames: [0, 1], ticks: 100)}, boxes: [
    (kind: Death, x: 0, y: 0, w: 8, h: 16, frames: [0]), (kind: Death, x: 8, y: 0, w: 8, h: 16, frames: [1])])`,
);
writeFileSync(
  inside("levels/yard.ron"),
  `Level(version: 2, size: (1600, 360), player: (sprite: "walker", x: 200, y: 276),
    viruses: [(sprite: "blinker", x: 40, y: 100, path: (to: [(140, 100), (140, 40)], speed: 1.5, wait: 10),
      props: ${JSON.stringify(PROPS)}), (sprite: "blinker", x: 1200, y: 288)],
    tiles: [(name: "a/b.c", tileset: "wick", y: 288, rows: ["3dx 5y", "100*10"])])`,
);
for (const target of ["js", "tiled", "godot"]) boxwright("export", ".", "--out", `out/${target}`, "--for", target);
const shipped = readJson("out/js/index.json")
  .levels.map(({ name }) => name)
  .filter((name) => name !== "yard");

const browser = await Browser.launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** A level's shipped win: its holds, and how the binary says that it ends. */
function winOf(level) {
  const file = `levels/replays/${level}.ron`;
  boxwright("export", file, "--out", `out/${level}.json`);
  const { outcome, ticks, x, y } = boxwright("replay", file);
  return { holds: readJson(`out/${level}.json`).inputs, ending: `${outcome} on tick ${ticks} at ${x}, ${y}` };
}

test("the module in Node ends every shipped win on the same tick and pixel, and goes through exits", async () => {
  const project = await (await import(inside("out/js/boxwright.js"))).load();
  const beyond = shipped.map((level) => {
    const { holds, ending } = winOf(level);
    const game = project.game(level);
    for (const [ticks, buttons] of holds) for (let tick = 0; tick < ticks; tick++) game.tick(buttons);
    assert.equal(`${game.outcome} on tick ${game.ticks} at ${game.x}, ${game.y}`, ending);
    return game.beyond()?.level;
  });
  assert.deepEqual(beyond.slice(6, 9), [undefined, "9-bell-tower", "10-the-crypt"]);
  const pieces = project.game("yard").pieces({ x: 1190, y: 280, w: 20, h: 10 });
  const virus = pieces.find(({ sort }) => sort === "virus");
  assert.deepEqual([virus.index, virus.sprite, virus.rect], [1, "blinker", { x: 1200, y: 288, w: 16, h: 16 }]);
  assert.throws(() => project.game("nowhere"), /no level "nowhere"/);
  assert.throws(() => project.game("yard").tick(["Space"]), /Space is none of Left/);
});

cpSync(join(root, "examples/phaser"), inside("out"), { recursive: true });
symlinkSync(join(here, "node_modules"), inside("out/node_modules"));
symlinkSync(inside("out/js"), inside("out/game"));

test("the Phaser example ends a replay on the same tick and pixel", async () => {
  const { ending } = winOf("9-bell-tower");
  const { page, complaints } = await browser.serve(
    inside("out"),
    "index.html?level=9-bell-tower&replay=9-bell-tower.json",
  );
  await page.waitForFunction(() => document.title.startsWith("won"), null, { timeout: 240_000 });
  assert.equal(await page.title(), ending);
  assert.deepEqual(complaints, []);
  await page.close();
});

test("Phaser finds a map's tiles, collision, boxes and typed properties", async () => {
  const { page } = await browser.serve(inside("out"), "js/index.json");
  const found = await page.evaluate(async () => {
    const Phaser = await import("/node_modules/phaser/dist/phaser.esm.js");
    const scene = await new Promise((resolve) => {
      function preload() {
        this.load.tilemapTiledJSON("yard", "/tiled/maps/yard.tmj").image("wick", "/tiled/tilesets/wick.png");
      }
      function create() {
        resolve(this);
      }
      return new Phaser.Game({ type: Phaser.CANVAS, physics: { default: "arcade" }, scene: { preload, create } });
    });
    const map = scene.make.tilemap({ key: "yard" });
    const ground = map.createLayer(0, map.addTilesetImage("wick")).setCollisionByProperty({ collides: true });
    const body = scene.physics.add.existing(scene.add.rectangle(200, 280, 10, 10)).body.setVelocityY(200);
    scene.physics.add.collider(body.gameObject, ground);
    while (!body.blocked.down) await new Promise(requestAnimationFrame);
    const [virus] = map.getObjectLayer("viruses").objects;
    const [box] = map.getTileset("blinker").getTileCollisionGroup(virus.gid).objects;
    const [path] = map.getObjectLayer("paths").objects;
    const speed = path.properties.find(({ name }) => name === "speed").value;
    return {
      tiles: ground.filterTiles((tile) => tile.collides).length,
      floor: body.bottom,
      box: [box.type, box.width],
      speed,
    };
  });
  assert.deepEqual(found, { tiles: 102, floor: 304, box: ["death", 8], speed: 1.5 });
  await page.close();
});

test("pytmx loads every map", () => {
  const maps = ["yard", ...shipped].map((level) => inside(`out/tiled/maps/${level}.tmx`));
  const [yard, ...others] = JSON.parse(execFileSync(process.env.PYTHON, [join(here, "load_maps.py"), ...maps]));
  assert.deepEqual([yard.cells, yard.collision], [102, 2]);
  assert.deepEqual([yard.viruses[0].prop_name, yard.viruses[0].prop_type], [PROPS.name, PROPS.type]);
  assert.deepEqual(yard.paths[0].flat(), [40, 100, 140, 100, 140, 40]);
  assert.ok(yard.colliders.includes("death") && yard.colliders.includes("solid"));
  assert.ok(others.every((map) => map.collision > 0));
});

test("the LÖVE example ends a replay on the same tick and pixel", () => {
  const game = inside("love");
  cpSync(join(root, "examples/love"), game, { recursive: true });
  cpSync(inside("out/js"), join(game, "game"), { recursive: true });
  cpSync(join(root, "engine/boxwright.h"), join(game, "boxwright.h"));
  cpSync(process.env.ENGINE, join(game, "libboxwright_engine.so"));
  for (const level of ["1-first-sector", "10-the-crypt"]) {
    const replay = inside(`levels/replays/${level}.ron`);
    const printed = execFileSync("love", [game, level, replay], { timeout: 60_000, encoding: "utf8" });
    assert.equal(printed.trim(), winOf(level).ending);
  }
});

function godot(...words) {
  const options = {
    encoding: "utf8",
    timeout: 240_000,
    env: { ...process.env, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder },
  };
  const ran = spawnSync(join(root, "scripts/godot"), ["--headless", "--path", inside("out/godot"), ...words], options);
  assert.doesNotMatch(ran.stderr, /ERROR|WARNING/);
  return ran.stdout;
}

/** Plays the yard by Godot's own physics, into `trace.log`. Returns the scene as it is left, if it has not ended. */
function playInGodot(holds) {
  writeFileSync(inside("holds.json"), JSON.stringify(holds));
  const words = ["res://levels/yard.tscn", inside("holds.json"), "--trace"];
  const printed = godot("--fixed-fps", "60", "--script", join(here, "drive.gd"), "--", ...words);
  writeFileSync(inside("trace.log"), printed);
  const described = printed.match(/^scene (\w+)/m)?.[1];
  return described && JSON.parse(Buffer.from(described, "hex").toString());
}

test("Godot loads every scene, with its cells, routes, boxes and props", () => {
  // An untyped declaration in a script is then an error.
  writeFileSync(inside("out/godot/override.cfg"), "[debug]\ngdscript/warnings/untyped_declaration=2\n");
  godot("--import");
  const scene = playInGodot([[150, []]]);
  const cells = scene["Tiles1 a_b_c"].cells;
  assert.deepEqual(
    [cells.length, cells[0], cells[1]],
    [102, [0, 0, 3, true, false, true], [1, 0, 5, false, true, false]],
  );
  const { x, y, props } = scene["Viruses/Virus1"];
  assert.deepEqual([Math.round(x), Math.round(y), props], [140, 90, PROPS]);
  const boxes = ["Box1", "Box2"].map((box) => scene[`Viruses/Virus1/Turning/Death/${box}`].disabled);
  assert.deepEqual(boxes, [true, false]);
});

test("a run by Godot's physics gives the tuned movement back, and its death is fair", (context) => {
  const drill = "10;60 Right;30;50 Jump;10;6 Jump;40;30 Left;16 Left Jump;24 Right Jump;50 Right;40 Left;12 Jump;60";
  const holds = drill.split(";").map((hold) => hold.split(" "));
  playInGodot(holds.map(([ticks, ...buttons]) => [Number(ticks), buttons]));
  const { movement, worst } = boxwright("match", "trace.log", "--player", "walker");
  context.diagnostic(`the worst miss is ${worst} px`);
  assert.ok(worst < 3, `${worst} px`);
  for (const [setting, tuned] of Object.entries({ run: 2.5, jump: 7.6, gravity: 0.42, jump_cut: 0.4 })) {
    assert.ok(Math.abs(movement[setting] / tuned - 1) < 0.08, `${setting} is ${movement[setting]}`);
  }
  playInGodot([[600, ["Right"]]]);
  assert.match(readFileSync(inside("trace.log"), "utf8"), /"died"/);
  assert.deepEqual(boxwright("trace", "trace.log", "--level", "levels/yard.ron").findings, []);
});

/** The manual's line of code for logging a trace. */
function loggingLine(language) {
  return readFileSync(join(root, "docs/reference/traces.md"), "utf8").split(`\`\`\`${language}\n`)[1].split("\n")[0];
}

test("the manual's line for Godot logs a trace", () => {
  const file = inside("out/godot/scripts/player.gd");
  const script = readFileSync(file, "utf8");
  writeFileSync(file, script.replace("\tmove_and_slide()\n", `\tmove_and_slide()\n\t${loggingLine("gdscript")}\n`));
  writeFileSync(inside("holds.json"), '[[10, []], [60, ["Right"]], [30, []]]');
  const words = ["--script", join(here, "drive.gd"), "--", "res://levels/yard.tscn", inside("holds.json")];
  writeFileSync(inside("trace.log"), godot("--fixed-fps", "60", ...words));
  assert.ok(Math.abs(boxwright("match", "trace.log", "--player", "walker").movement.run - 2.5) < 0.05);
});

test("the manual's line for Phaser logs a trace", async () => {
  const { page } = await browser.serve(inside("out"), "js/index.json");
  const lines = [];
  page.on("console", (message) => lines.push(`main.js:1 ${message.text()}`));
  await page.evaluate(async (line) => {
    const Phaser = await import("/node_modules/phaser/dist/phaser.esm.js");
    const log = new Function("time", "player", "keys", line);
    await new Promise((resolve) => {
      function create() {
        this.player = this.physics.add.existing(this.add.rectangle(1160, 290, 20, 28));
        this.player.body.setVelocityX(120);
        this.keys = this.input.keyboard.createCursorKeys();
      }
      function update(time) {
        log(time, this.player, this.keys);
        if (this.player.x > 1240) resolve(this.scene.pause());
      }
      const physics = { default: "arcade" };
      return new Phaser.Game({ type: Phaser.CANVAS, physics, scene: { create, update } });
    });
  }, loggingLine("js"));
  await page.close();
  writeFileSync(inside("trace.log"), lines.join("\n"));
  const { findings } = boxwright("trace", "trace.log", "--level", "levels/yard.ron");
  assert.deepEqual(
    findings.map(({ code }) => code),
    ["missed-hit"],
  );
});

test("the manual's line for LÖVE logs a trace", () => {
  const update = `player.y = player.y + 1\n${loggingLine("lua")}\nif player.y > 280 then love.event.quit() end`;
  cpSync(join(root, "examples/love/conf.lua"), inside("sinking/conf.lua"));
  writeFileSync(
    inside("sinking/main.lua"),
    `local player = {x = 200, y = 270}\nfunction love.update()\n${update}\nend`,
  );
  writeFileSync(inside("trace.log"), execFileSync("love", [inside("sinking")], { timeout: 60_000 }));
  const { findings } = boxwright("trace", "trace.log", "--level", "levels/yard.ron");
  assert.deepEqual(
    findings.map(({ code }) => code),
    ["inside-solid"],
  );
});
