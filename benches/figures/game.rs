//! The tick, and what is built on it.

use std::fmt::Write;

use boxwright::harness::{self, Timeline};
use boxwright::{Buttons, Game, Inputs, Outcome, Project, Replay};

use crate::{median_of, projects, report};

pub fn ticks() {
    const TICKS: usize = 1_500_000;
    let [small, large] = [1_000, 100_000].map(|things| {
        let folder = projects::empty();
        projects::write(&folder, "levels/crowd.ron", &projects::crowded(things));
        let replay =
            Replay::load(projects::write(&folder, "levels/replays/run.ron", &projects::pacing("crowd", TICKS)))
                .unwrap();
        let project = Project::load(folder.path()).unwrap();
        let play = || {
            let mut game = Game::new(project.level("crowd").unwrap(), project.sprites());
            assert!(replay.inputs.each_tick().all(|buttons| game.tick(buttons) == Outcome::Running));
        };
        median_of(5, play) * 1e6 / TICKS as f64
    });
    report("a tick among 100,000 things, a tenth of them moving", large, "ns", 1000.0);
    report("  against 1,000 things", large / small, "×", 2.0);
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
    report("run a minute of The Climb again", median_of(51, || play(&minute)), "ms", 4.0);

    let mut run = None;
    let memory = allocation_counter::measure(|| run = Some(play(&hour)));
    let run = run.unwrap();
    let seeks = (0..2000).map(|count| median_of(3, || run.seek(count * 7919 % run.ticks())));
    report("the slowest of 2,000 seeks in an hour", seeks.fold(0.0, f64::max), "ms", 5.0);
    report("the most memory that the hour takes", memory.bytes_max as f64 / f64::from(1 << 20), "MiB", 20.0);
}

/// Ground of changing height with pits, spikes and ledges, one platform for each cell.
fn tile_level(seed: u64) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut platforms = String::new();
    let mut viruses = String::new();
    let mut column = 0;
    let mut top = 18;
    while column < 200 {
        let width = rng.i32(5..12).min(200 - column) + if column > 185 { 200 - column } else { 0 };
        for (x, y) in (column..(column + width).min(200)).flat_map(|x| (top..22).map(move |y| (x, y))) {
            writeln!(platforms, "(x: {}, y: {}, w: 16, h: 16, kind: Solid),", x * 16, y * 16).unwrap();
        }
        if column > 0 && width > 8 && column < 185 {
            writeln!(viruses, "(sprite: \"spikes\", x: {}, y: {}),", (column + 4) * 16, top * 16 - 16).unwrap();
            writeln!(platforms, "(x: {}, y: {}, w: 48, h: 8),", (column + 3) * 16, top * 16 - 64).unwrap();
        }
        column = column + width + rng.i32(0..4);
        top = (top + rng.i32(-2..=2)).clamp(10, 20);
    }
    format!(
        "Level(version: 1, size: (3200, 352), player: (sprite: \"walker\", x: 16, y: 260), goal: (x: 3184, y: 0, w: 16, h: 352),
        platforms: [{platforms}], viruses: [{viruses}])"
    )
}

pub fn solver() {
    let solve =
        |project: &Project, level| median_of(3, || harness::solve(level, project.sprites()).expect("it is beatable"));
    let project = Project::load(projects::shipped()).unwrap();
    project.levels().for_each(|(name, level)| report(&format!("solve {name}"), solve(&project, level), "ms", 500.0));

    let folder = projects::empty();
    (0..15).for_each(|seed| _ = projects::write(&folder, &format!("levels/{seed}.ron"), &tile_level(seed)));
    let tiles = Project::load(folder.path()).unwrap();
    let slowest = tiles.levels().map(|(_, level)| solve(&tiles, level)).fold(0.0, f64::max);
    report("the slowest of 15 tile levels 200 cells long", slowest, "ms", 200.0);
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
