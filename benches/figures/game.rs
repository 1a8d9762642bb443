//! The tick, and what is built on it.

use boxwright::harness::{self, Timeline};
use boxwright::{Buttons, Game, Inputs, Outcome, Project, Replay};

use crate::{median_of, projects, report};

pub fn ticks() {
    const TICKS: usize = 1_500_000;
    let [small, large] = [1_000, 100_000]
        .map(|things| tick(&projects::empty(), &projects::crowded(things), &projects::pacing("a", TICKS)));
    report("a tick among 100,000 things, a tenth of them moving", large, "ns", 900.0);
    report("  against 1,000 things", large / small, "×", 2.0);
    let project = projects::empty();
    projects::add_acrobat(&project);
    let every = tick(&project, &projects::with_every_mechanic(100_000), &projects::tumbling("a", TICKS));
    report("  with every mechanic", every, "ns", 1350.0);
}

/// In nanoseconds. `replay` is of the level `a`.
pub fn tick(folder: &tempfile::TempDir, level: &str, replay: &str) -> f64 {
    projects::write(folder, "levels/a.ron", level);
    let replay = Replay::load(projects::write(folder, "levels/replays/a.ron", replay)).unwrap();
    let project = Project::load(folder.path()).unwrap();
    let play = || {
        let mut game = Game::new(project.level("a").unwrap(), project.sprites());
        assert!(replay.inputs.each_tick().all(|buttons| game.tick(buttons) == Outcome::Running));
    };
    median_of(5, play) * 1e6 / f64::from(replay.inputs.ticks())
}

/// Hops to and fro on the first ground, firing.
fn hopping(ticks: u32) -> Inputs {
    let buttons = |tick: u32| {
        (if tick % 80 < 40 { Buttons::RIGHT } else { Buttons::LEFT })
            .with(Buttons::JUMP, tick % 40 < 12)
            .with(Buttons::FIRE, tick % 200 < 20)
    };
    (0..ticks).map(buttons).collect()
}

pub fn timeline() {
    let project = Project::load(projects::shipped()).unwrap();
    let play = |inputs: &Inputs| {
        let run = Timeline::play(project.level("6-the-climb").unwrap(), project.sprites(), inputs);
        assert_eq!(run.ticks(), inputs.ticks());
        run
    };
    let minute = hopping(3600);
    let hour = hopping(216_000);
    report("run a minute of The Climb again", median_of(51, || play(&minute)), "ms", 1.5);

    let mut run = None;
    let memory = allocation_counter::measure(|| run = Some(play(&hour)));
    let run = run.unwrap();
    let seeks = (0..2000).map(|count| median_of(3, || run.seek(count * 7919 % run.ticks())));
    report("the slowest of 2,000 seeks in an hour", seeks.fold(0.0, f64::max), "ms", 5.0);
    report("the most memory that the hour takes", memory.bytes_max as f64 / f64::from(1 << 20), "MiB", 20.0);
}

/// A sheet of discs that drift, in rows of eight frames of 128 by 128.
pub fn write_sheet(folder: &tempfile::TempDir, frames: u32) -> std::path::PathBuf {
    let is_inside =
        |x: u32, y: u32| (f64::from(x % 128) - 60.0 - f64::from(x / 128)).hypot(f64::from(y % 128) - 64.0) < 56.0;
    let sheet = image::RgbaImage::from_fn(1024, frames / 8 * 128, |x, y| {
        image::Rgba([200, 60, 60, if is_inside(x, y) { 255 } else { 0 }])
    });
    sheet.save(folder.path().join("sprites/disc.png")).unwrap();
    projects::write(
        folder,
        "sprites/disc.ron",
        "Sprite(version: 1, role: Player, image: \"disc.png\", size: (128, 128))",
    )
}

pub fn fit() {
    let folder = projects::empty();
    write_sheet(&folder, 64);
    let project = Project::load(folder.path()).unwrap();
    let sprite = project.sprites().get("disc").unwrap();
    assert_eq!(harness::fit(sprite), 3);
    report("fit 64 frames of 128×128", median_of(9, || harness::fit(sprite)), "ms", 100.0);
}
