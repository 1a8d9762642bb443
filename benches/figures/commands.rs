//! The program's commands, each in a process of its own. GNU time gives the peak memory, so these need Linux.

use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::game::write_sheet;
use crate::{milliseconds, projects, report, show};

const BOXWRIGHT: &str = env!("CARGO_BIN_EXE_boxwright");
const TIME: &str = "/usr/bin/time";

#[derive(Clone, Copy)]
struct Cost {
    milliseconds: f64,
    mebibytes: f64,
}

/// The best of five runs. `prepare` is called before each.
fn cost(project: &TempDir, program: &str, arguments: &str, prepare: impl Fn()) -> Option<Cost> {
    let peak = project.path().join("peak");
    let run = |_| {
        prepare();
        let mut command = Command::new(TIME);
        command.args(["-f", "%M", "-o"]).arg(&peak).arg(program).args(arguments.split(' ')).current_dir(project.path());
        command
            .env("QT_QPA_PLATFORM", "offscreen")
            .env("HOME", project.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut status = None;
        let milliseconds = milliseconds(|| status = command.status().ok());
        // 1 is an answer of no, which is a job done.
        status?.code().filter(|&code| code < 2)?;
        let kibibytes: f64 = std::fs::read_to_string(&peak).ok()?.lines().last()?.parse().ok()?;
        Some(Cost { milliseconds, mebibytes: kibibytes / 1024.0 })
    };
    (0..5).map(run).collect::<Option<Vec<_>>>()?.into_iter().min_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds))
}

pub fn saving() {
    let project = projects::empty();
    let places = || (0..100_000).map(|at| (at + 1, at % 1000 * 40, at / 1000 * 40));
    let rows: String = places().map(|(_, x, y)| format!("(x: {x}, y: {y}, w: 32, h: 8),\n")).collect();
    let level = format!(
        "Level(version: 1, size: (41000, 41000), player: (sprite: \"cycle\", x: 0, y: 0), platforms: [{rows}])"
    );
    let objects: String = places()
        .map(|(id, x, y)| format!("<object id=\"{id}\" x=\"{x}\" y=\"{y}\" width=\"32\" height=\"8\"/>\n"))
        .collect();
    let head = "<map version=\"1.8\" orientation=\"orthogonal\" width=\"41\" height=\"41\" tilewidth=\"1000\" tileheight=\"1000\">";
    projects::write(&project, "a.tmx", &format!("{head}<objectgroup name=\"platforms\">{objects}</objectgroup></map>"));

    save_beside_tiled(&project, "100,000 things", &level, [0.2, 0.75]);
}

/// Loads and saves `level`, and has Tiled do the same with the project's `a.tmx`. `most` is of Tiled's time, and memory.
pub fn save_beside_tiled(project: &TempDir, what: &str, level: &str, most: [f64; 2]) {
    let Some(own) = cost(project, BOXWRIGHT, "fmt a.ron", || _ = projects::write(project, "a.ron", level)) else {
        return println!("  not measured: this needs {TIME}");
    };
    show(&format!("load and save {what}"), own.milliseconds, "ms");
    show("  peak memory", own.mebibytes, "MiB");
    let Some(tiled) = cost(project, "tiled", "--export-map tmx a.tmx b.tmx", || {}) else {
        return println!("  not compared: Tiled is not installed");
    };
    report(
        &format!("  time against Tiled's {:.0} ms", tiled.milliseconds),
        own.milliseconds / tiled.milliseconds,
        "×",
        most[0],
    );
    report(
        &format!("  memory against Tiled's {:.0} MiB", tiled.mebibytes),
        own.mebibytes / tiled.mebibytes,
        "×",
        most[1],
    );
}

/// Fills a project with so many times the smaller amount.
type Fill = fn(&TempDir, usize);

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

fn with_cells(project: &TempDir, times: usize) {
    projects::write(project, "map.txt", &format!("{}\n", "#.=.^..o##".repeat(100)).repeat(40 * times));
}

fn with_length(project: &TempDir, times: usize) {
    projects::write(project, "length", &(5000 * times).to_string());
}

pub fn growth() {
    let cases: [(&str, Fill, &[&str]); 6] = [
        (
            "things",
            with_things,
            &[
                "fmt --check levels/a.ron",
                "check",
                "export levels/a.ron --out a.json",
                "export levels/a.ron --out a.tmx",
                "render levels/a.ron --out a.png",
                "replay levels/replays/a.ron",
                "solve levels/a.ron",
            ],
        ),
        (
            "ticks",
            with_ticks,
            &[
                "replay levels/replays/a.ron --trace --json",
                "sweep --vary walker.death.grow=0..3",
                "render levels/replays/a.ron --out a.png",
                "render levels/replays/a.ron --out a.gif --scale 0.25",
            ],
        ),
        ("levels", with_levels, &["check", "fmt --check .", "sweep --vary walker.death.grow=0..3"]),
        (
            "frames",
            with_frames,
            &["fit sprites/disc.ron", "render sprites/disc.ron --out a.png", "export sprites/disc.ron --out a.json"],
        ),
        ("cells", with_cells, &["import map.txt --into . --overwrite"]),
        ("length", with_length, &["generate --seed 1 --out levels/a.ron --overwrite --length LENGTH"]),
    ];
    if !Path::new(TIME).exists() {
        return println!("  not measured: this needs {TIME}");
    }
    for (what, fill, commands) in cases {
        let projects = [1, 10].map(|times| Some(projects::empty()).inspect(|project| fill(project, times)).unwrap());
        for command in commands {
            let length = |project: &TempDir| std::fs::read_to_string(project.path().join("length")).unwrap_or_default();
            let [small, large] = projects.each_ref().map(|project| {
                cost(project, BOXWRIGHT, &command.replace("LENGTH", &length(project)), || {}).expect(command)
            });
            let name = command.split(' ').next().unwrap();
            let extension = command.split_once("--out a.").and_then(|(_, out)| out.split(' ').next());
            let name = extension.map_or(name.into(), |extension| format!("{name} to .{extension}"));
            report(
                &format!("{name}, ten times the {what}: time, to {:.0} ms", large.milliseconds),
                large.milliseconds / small.milliseconds,
                "×",
                15.0,
            );
            report(&format!("  memory, to {:.0} MiB", large.mebibytes), large.mebibytes / small.mebibytes, "×", 15.0);
        }
    }
}
