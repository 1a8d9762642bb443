//! The program's commands, each in a process of its own. GNU time gives the peak memory, so these need Linux.

use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{milliseconds, projects, report, show};

pub const BOXWRIGHT: &str = env!("CARGO_BIN_EXE_boxwright");
pub const TIME: &str = "/usr/bin/time";

#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub mebibytes: f64,
}

/// The best of five. `prepare` is called before each.
pub fn cost(project: &TempDir, program: &str, arguments: &str, prepare: impl Fn()) -> Option<Cost> {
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
    quickest((0..5).map(run).collect::<Option<Vec<_>>>()?)
}

fn quickest(costs: impl IntoIterator<Item = Cost>) -> Option<Cost> {
    costs.into_iter().min_by(|a, b| a.milliseconds.total_cmp(&b.milliseconds))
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
    // They take turns, so that a change in the machine's speed falls on both.
    let turn = |_| {
        let own = cost(project, BOXWRIGHT, "fmt a.ron", || _ = projects::write(project, "a.ron", level));
        [own, cost(project, "tiled", "--export-map tmx a.tmx b.tmx", || {})]
    };
    let turns = [0, 1].map(turn);
    let [own, tiled] = [0, 1].map(|which| quickest(turns.iter().filter_map(|turn| turn[which])));
    let Some(own) = own else { return println!("  not measured: this needs {TIME}") };
    show(&format!("load and save {what}"), own.milliseconds, "ms");
    show("  peak memory", own.mebibytes, "MiB");
    let Some(tiled) = tiled else { return println!("  not compared: Tiled is not installed") };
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
