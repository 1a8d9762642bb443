//! A level of 2,000 by 2,000 cells.

use boxwright::Point;
use boxwright::harness::Window;
use eframe::egui::{Event, Key, Modifiers, vec2};

use crate::window::{button, playing, press, tap, timed, zoomed_out};
use crate::{commands, game, median_of, milliseconds, percentile, projects, report};

const SIDE: usize = 2000;

/// The frame of a cell: four in five are ground, at random, but for a room that the player paces in.
fn frame(rng: &mut fastrand::Rng, x: usize, y: usize) -> Option<u32> {
    match (x, y) {
        (..40, 10..26) => None,
        (..41, 26) | (40, 10..26) => Some(33),
        _ => [None, Some(33), Some(33), Some(10), Some(144)][rng.usize(..5)],
    }
}

fn grid(side: usize, word: impl Fn(Option<u32>) -> String, gap: &str) -> impl Iterator<Item = String> {
    (0..side).map(move |y| {
        let mut rng = fastrand::Rng::with_seed(y as u64);
        (0..side).map(|x| word(frame(&mut rng, x, y))).collect::<Vec<_>>().join(gap)
    })
}

fn level(side: usize, rows: &str) -> String {
    let pixels = 16 * side;
    format!(
        "Level(version: 2, size: ({pixels}, {pixels}), player: (sprite: \"walker\", x: 100, y: 380),
         goal: (x: {}, y: 0, w: 16, h: 32), tiles: [(tileset: \"wick\", rows: [{rows}])])",
        pixels - 16
    )
}

pub fn painted(side: usize) -> String {
    let rows = grid(side, |frame| frame.map_or(".".into(), |frame| frame.to_string()), " ");
    level(side, &rows.map(|row| format!("\"{row}\",\n")).collect::<String>())
}

fn open(level: &str) -> (Window, tempfile::TempDir) {
    let project = projects::empty();
    let file = projects::write(&project, "levels/cells.ron", level);
    let mut window = Window::open(&file, &project.path().join("home")).unwrap();
    (0..10).for_each(|_| _ = window.frame(Vec::new()));
    (window, project)
}

pub fn all() {
    let level = painted(SIDE);
    saving(&level);
    frames(&level);
    filling();
    let [small, large] =
        [50, SIDE].map(|side| game::tick(&projects::empty(), &painted(side), &projects::pacing("a", 300_000)));
    report(&format!("a tick, of {large:.0} ns, against one among 50 × 50 cells"), large / small, "×", 1.2);
}

fn saving(level: &str) {
    let project = projects::empty();
    let data = grid(SIDE, |frame| frame.map_or(0, |frame| frame + 1).to_string(), ",").collect::<Vec<_>>().join(",\n");
    let map = format!(
        r#"<map version="1.8" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="wick" tilewidth="16" tileheight="16"><image source="sprites/wick.png"/></tileset>
        <layer id="1" name="ground" width="{SIDE}" height="{SIDE}"><data encoding="csv">{data}</data></layer></map>"#
    );
    projects::write(&project, "a.tmx", &map);
    commands::save_beside_tiled(&project, "2,000 × 2,000 cells", level, [0.2, 0.5]);
}

fn frames(level: &str) {
    let (mut window, project) = open(level);
    let first_frame = || {
        Window::open(project.path(), &project.path().join("home")).map(|mut window| (window.frame(Vec::new()), window))
    };
    report("a frame, playing: median", percentile(&playing(&mut window), 0.5), "ms", 2.0);

    // Round and round, so that it paints and mends on most frames.
    window.frame(tap(Key::T, Modifiers::NONE));
    let middle = window.pos(Point::new(300, 330));
    let at = |frame: usize| {
        middle + vec2((frame as f32 / 5.0).sin() * 2.0, (frame as f32 / 5.0).cos()) * (40.0 + frame as f32 / 6.0)
    };
    press(&mut window, at(0));
    let stroke = timed(&mut window, |frame| vec![Event::PointerMoved(at(frame))]);
    window.frame(vec![button(middle, false)]);
    assert_eq!(window.counts()[1], 1, "nothing was painted");
    report("a frame of a terrain stroke: median", percentile(&stroke, 0.5), "ms", 4.0);
    report("a frame, zoomed right out: median", percentile(&zoomed_out(&mut window), 0.5), "ms", 4.0);
    drop(window);
    report("open it, to the first frame", median_of(7, first_frame), "ms", 300.0);
}

/// With a terrain, inside a wall.
fn filling() {
    let (mut window, _project) = open(&level(SIDE, &("\"1000*. 81\",".repeat(1000) + "\"1001*81\"")));
    window.frame(tap(Key::F, Modifiers::SHIFT));
    let spot = window.pos(Point::new(300, 330));
    let mut samples: [Vec<f64>; 2] = Default::default();
    for _ in 0..9 {
        window.frame(vec![Event::PointerMoved(spot)]);
        samples[0].push(milliseconds(|| window.frame(vec![button(spot, true), button(spot, false)])));
        assert_eq!(window.cells(), 1_002_001);
        samples[1].push(milliseconds(|| window.frame(tap(Key::Z, Modifiers::COMMAND))));
        assert_eq!(window.cells(), 2001);
    }
    report("fill a million cells with a terrain: the whole frame", percentile(&samples[0], 0.5), "ms", 50.0);
    report("undo that", percentile(&samples[1], 0.5), "ms", 50.0);
}
