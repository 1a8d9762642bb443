//! Times the tick beside other code that does its job. `./run` builds and starts this.

mod first_release;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
#[path = "../../figures/projects.rs"]
mod projects;
mod rapier;

use std::fs;
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use tempfile::TempDir;

const THINGS: usize = 100_000;
/// Rounds are short and take turns, so that a change in the machine's speed falls on all alike.
const TICKS: usize = 15_000;
const ROUNDS: usize = 100;

/// Two times, in nanoseconds a tick.
struct Comparison {
    what: &'static str,
    ours: f64,
    theirs: f64,
    /// How many times theirs ours may be.
    most: f64,
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for compare in [first_release::with_its_rules, first_release::with_every_mechanic, rapier::among_boxes] {
        let Comparison { what, ours, theirs, most } = compare();
        let times = ours / theirs;
        let verdict = if times <= most { "within" } else { "MISSES" };
        println!("{what:<64} {ours:>6.0} ns against {theirs:>6.0} ns {times:>6.2} × {verdict} {most}");
        if times > most {
            status = ExitCode::FAILURE;
        }
    }
    status
}

/// The nanoseconds a tick of the quickest round of each. A round plays [`TICKS`].
fn race<const N: usize>(rounds: [&dyn Fn(); N]) -> [f64; N] {
    let mut quickest = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (round, quickest) in rounds.iter().zip(&mut quickest) {
            let began = Instant::now();
            round();
            *quickest = quickest.min(began.elapsed().as_secs_f64() * 1e9 / TICKS as f64);
        }
    }
    quickest
}

const LEVEL: &str = "a";
const REPLAY: &str = "levels/replays/a.ron";

/// A project of one level and a replay that paces in it, with the first release's sprites, which both releases read.
fn project_with(level: &str) -> TempDir {
    project_of("target/release-1/sprites", level, &projects::pacing(LEVEL, TICKS))
}

fn project_of(sprites: &str, level: &str, replay: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("levels/replays")).unwrap();
    fs::create_dir(folder.path().join("sprites")).unwrap();
    let sprites = Path::new(env!("CARGO_MANIFEST_DIR")).join(sprites);
    for entry in fs::read_dir(sprites).unwrap().flatten() {
        fs::copy(entry.path(), folder.path().join("sprites").join(entry.file_name())).unwrap();
    }
    projects::write(&folder, &format!("levels/{LEVEL}.ron"), level);
    projects::write(&folder, REPLAY, replay);
    folder
}

/// A function that plays the replay of a project with one release of the crate, and gives the pixel that it ends on.
macro_rules! replayer {
    ($release:ident, $folder:expr) => {{
        let project = $release::Project::load($folder.path()).unwrap();
        let replay = $release::Replay::load($folder.path().join(crate::REPLAY)).unwrap();
        let start = $release::Game::new(project.level(crate::LEVEL).unwrap(), project.sprites());
        move || {
            let mut game = start.clone();
            for buttons in replay.inputs.each_tick() {
                game.tick(buttons);
            }
            assert_eq!(game.state().tick() as usize, crate::TICKS, "the game ended early");
            [game.state().position().x, game.state().position().y]
        }
    }};
}
use replayer;
