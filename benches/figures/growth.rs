//! How the time and the memory of each command grow with ten times the input.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use boxwright::{Buttons, Game, Project, Replay};
use serde_json::json;
use tempfile::TempDir;

use crate::commands::{BOXWRIGHT, Cost, TIME, cost};
use crate::game::write_sheet;
use crate::{projects, report, tiles};

/// How many times as much the larger input may cost.
const MOST: f64 = 15.0;

struct Input {
    what: &'static str,
    /// Fills a project with so many times the smaller amount.
    fill: fn(&TempDir, usize),
    /// `LENGTH` stands for a number that grows too. The folder `out` is emptied before each.
    commands: &'static [&'static str],
}

const INPUTS: &[Input] = &[
    Input {
        what: "things",
        fill: with_things,
        commands: &[
            "fmt --check levels/a.ron",
            "check",
            "export levels/a.ron --out a.json",
            "export levels/a.ron --out a.tmx",
            "render levels/a.ron --out a.png",
            "replay levels/replays/a.ron",
            "solve levels/a.ron",
        ],
    },
    Input {
        what: "ticks",
        fill: with_ticks,
        commands: &[
            "replay levels/replays/a.ron --trace --json",
            "sweep --vary walker.death.grow=0..3",
            "render levels/replays/a.ron --out a.png",
            "render levels/replays/a.ron --out a.gif --scale 0.25",
        ],
    },
    Input {
        what: "levels",
        fill: with_levels,
        commands: &["check", "fmt --check .", "sweep --vary walker.death.grow=0..3"],
    },
    Input {
        what: "frames",
        fill: with_frames,
        commands: &[
            "fit sprites/disc.ron",
            "render sprites/disc.ron --out a.png",
            "export sprites/disc.ron --out a.json",
        ],
    },
    Input {
        what: "cells of a text map",
        fill: with_text_map,
        commands: &["import map.txt --into . --overwrite", "import map.txt --into out --link"],
    },
    Input {
        what: "length",
        fill: |_, _| {},
        commands: &["generate --seed 1 --out levels/a.ron --overwrite --length LENGTH"],
    },
    Input {
        what: "cells of a tile layer",
        fill: with_tiles,
        commands: &[
            "fmt --check levels/a.ron",
            "check",
            "solve levels/a.ron",
            "render levels/a.ron --out a.png",
            "export levels/a.ron --out a.tmx",
            "import a.tmx --into out",
            "export . --for json --out out",
            "export . --for tiled --out out",
            "export . --for godot --out out",
            "export . --for web --out a.html",
        ],
    },
    Input {
        what: "rooms",
        fill: with_rooms,
        commands: &[
            "check",
            "check --solve",
            "import maps/a.world --into out --link",
            "export . --for godot --out out",
            "export . --for web --out a.html",
        ],
    },
    Input {
        what: "attempts of one tester",
        fill: with_attempts,
        commands: &["report testers --heat out", "replay testers/0.playtest"],
    },
    Input { what: "testers", fill: with_testers, commands: &["report testers"] },
    Input {
        what: "rows of a trace",
        fill: with_trace,
        commands: &[
            "trace a.csv --level levels/a.ron",
            "trace a.jsonl --level levels/a.ron",
            "match a.csv --player walker",
        ],
    },
];

pub fn all() {
    if !Path::new(TIME).exists() {
        return println!("  not measured: this needs {TIME}");
    }
    for Input { what, fill, commands } in INPUTS {
        println!(" ten times the {what}");
        let projects = [1, 10].map(|times| {
            let project = projects::empty();
            fill(&project, times);
            (project, times)
        });
        for command in *commands {
            let [small, large] = projects.each_ref().map(|(project, times)| measure(project, *times, command));
            let words = command.split(' ').filter(|&word| word != "." && !word.contains('/'));
            let name = words.take(5).collect::<Vec<_>>().join(" ");
            let time = large.milliseconds / small.milliseconds;
            report(&format!("{name}: time, to {:.0} ms", large.milliseconds), time, "×", MOST);
            report(&format!("  memory, to {:.0} MiB", large.mebibytes), large.mebibytes / small.mebibytes, "×", MOST);
        }
    }
}

fn measure(project: &TempDir, times: usize, command: &str) -> Cost {
    let arguments = command.replace("LENGTH", &(5000 * times).to_string());
    cost(project, BOXWRIGHT, &arguments, || _ = fs::remove_dir_all(project.path().join("out"))).expect(command)
}

fn with_things(project: &TempDir, times: usize) {
    projects::write(project, "levels/a.ron", &projects::crowded(20_000 * times));
    projects::write(project, "levels/replays/a.ron", &projects::pacing("a", 1500));
}

fn with_ticks(project: &TempDir, times: usize) {
    projects::write(project, "levels/a.ron", &projects::crowded(1000));
    projects::write(project, "levels/replays/a.ron", &projects::pacing("a", 100_000 * times));
}

fn with_levels(project: &TempDir, times: usize) {
    for number in 0..50 * times {
        projects::write(project, &format!("levels/{number}.ron"), &projects::crowded(1000));
        projects::write(project, &format!("levels/replays/{number}.ron"), &projects::pacing(&number.to_string(), 1500));
    }
}

fn with_frames(project: &TempDir, times: usize) {
    write_sheet(project, 48 * times as u32);
}

fn with_text_map(project: &TempDir, times: usize) {
    projects::write(project, "map.txt", &format!("{}\n", "#.=.^..o##".repeat(100)).repeat(40 * times));
}

/// The goal is moved into the player's room.
fn with_tiles(project: &TempDir, times: usize) {
    let side = (50_000 * times).isqrt();
    let goal = format!("goal: (x: {}, y: 0,", 16 * side - 16);
    projects::write(project, "levels/a.ron", &tiles::painted(side).replace(&goal, "goal: (x: 600, y: 380,"));
}

/// A corridor of low rooms, each with an exit at either end, and as many maps side by side in a Tiled world.
fn with_rooms(project: &TempDir, times: usize) {
    const MAP: &str = r#"<map version="1.8" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
        <objectgroup name="things"><object id="1" type="solid" x="0" y="40" width="64" height="8"/>
        <object id="2" type="start" x="24" y="12" width="16" height="28"/></objectgroup></map>"#;
    let count = 50 * times;
    fs::create_dir(project.path().join("maps")).unwrap();
    for room in 0..count {
        let [before, after] = [room + count - 1, room + 1].map(|other| other % count);
        let level = format!(
            r#"Level(version: 2, size: (32, 48), player: (sprite: "walker", x: 6, y: 12),
            platforms: [(x: 0, y: 0, w: 32, h: 15, kind: Solid), (x: 0, y: 40, w: 32, h: 8, kind: Solid)],
            zones: [(kind: Exit, x: 0, y: 15, w: 2, h: 25, to: "{before}.ron", at: (7, 12)),
                (kind: Exit, x: 30, y: 15, w: 2, h: 25, to: "{after}.ron", at: (5, 12))])"#
        );
        projects::write(project, &format!("levels/{room}.ron"), &level);
        projects::write(project, &format!("maps/{room}.tmx"), MAP);
    }
    let map = |room| json!({"fileName": format!("{room}.tmx"), "x": 64 * room, "y": 0, "width": 64, "height": 48});
    let world = json!({"type": "world", "maps": Vec::from_iter((0..count).map(map))});
    projects::write(project, "maps/a.world", &world.to_string());
}

/// A long floor, with spikes every so often if it `is_spiked`.
fn write_floor(project: &TempDir, is_spiked: bool) {
    let places = (300..20_800).step_by(300).filter(|_| is_spiked);
    let spikes: String = places.map(|x| format!("(sprite: \"spikes\", x: {x}, y: 184),")).collect();
    let level = format!(
        r#"Level(version: 1, size: (21000, 240), player: (sprite: "walker", x: 40, y: 172),
        platforms: [(x: 0, y: 200, w: 21000, h: 40, kind: Solid)], viruses: [{spikes}])"#
    );
    projects::write(project, "levels/a.ron", &level);
}

/// Each attempt begins somewhere on the floor, has a note, and runs into spikes.
fn write_attempts(project: &TempDir, testers: usize, each: usize) {
    let attempt = |number: usize| {
        let x = 40 + number * 37 % 20_000;
        format!(
            "Replay(version: 2, level: \"../a.ron\", start: ({x}, 172), notes: [(tick: 5, text: \"unfair\")],
            inputs: [({}, []), (300, [Right]), ({}, [Left])])\n",
            1 + number % 50,
            1 + number / 50
        )
    };
    write_floor(project, true);
    fs::create_dir(project.path().join("testers")).unwrap();
    for tester in 0..testers {
        let text: String = (tester * each..(tester + 1) * each).map(attempt).collect();
        projects::write(project, &format!("testers/{tester}.playtest"), &text);
    }
}

fn with_attempts(project: &TempDir, times: usize) {
    write_attempts(project, 1, 1000 * times);
}

fn with_testers(project: &TempDir, times: usize) {
    write_attempts(project, 400 * times, 3);
}

/// The player paces the floor, and each tick is logged in both syntaxes.
fn with_trace(project: &TempDir, times: usize) {
    const NAMES: [(Buttons, &str); 4] =
        [(Buttons::LEFT, "Left"), (Buttons::RIGHT, "Right"), (Buttons::DOWN, "Down"), (Buttons::JUMP, "Jump")];
    write_floor(project, false);
    let replay = Replay::load(projects::write(project, "a.ron", &projects::pacing("a", 20_000 * times))).unwrap();
    let loaded = Project::load(project.path()).unwrap();
    let mut game = Game::new(loaded.level("a").unwrap(), loaded.sprites());
    let mut table = String::from("tick,x,y,buttons\n");
    let mut lines = String::new();
    for (tick, held) in std::iter::repeat_n(Buttons::NONE, 10).chain(replay.inputs.each_tick()).enumerate() {
        game.tick(held);
        let at = game.state().position();
        let names = NAMES.iter().filter(|&&(button, _)| held.has(button)).map(|&(_, name)| name);
        let buttons = names.collect::<Vec<_>>().join(" ");
        writeln!(table, "{tick},{},{},{buttons}", at.x, at.y).unwrap();
        writeln!(lines, "{}", json!({"tick": tick, "x": at.x, "y": at.y, "buttons": buttons})).unwrap();
    }
    projects::write(project, "a.csv", &table);
    projects::write(project, "a.jsonl", &lines);
}
