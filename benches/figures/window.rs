//! Whole frames of the editor: input, logic, layout and tessellation.

use boxwright::Point;
use boxwright::harness::Window;
use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};
use tempfile::TempDir;

use crate::projects::{self, PITCH};
use crate::{median_of, milliseconds, percentile, report, show};

const FRAMES: usize = 600;

pub fn key(key: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers }
}

pub fn tap(pressed: Key, modifiers: Modifiers) -> Vec<Event> {
    vec![key(pressed, true, modifiers), key(pressed, false, modifiers)]
}

pub fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

pub fn press(window: &mut Window, pos: Pos2) {
    window.frame(vec![Event::PointerMoved(pos)]);
    window.frame(vec![button(pos, true)]);
}

fn open(things: usize) -> (Window, TempDir) {
    let project = projects::empty();
    let level = projects::write(&project, "levels/crowd.ron", &projects::crowded(things));
    let mut window = Window::open(&level, &project.path().join("home")).unwrap();
    (0..10).for_each(|_| _ = window.frame(Vec::new()));
    (window, project)
}

pub fn timed(window: &mut Window, events: impl Fn(usize) -> Vec<Event>) -> Vec<f64> {
    (0..FRAMES).map(|frame| milliseconds(|| window.frame(events(frame)))).collect()
}

pub fn playing(window: &mut Window) -> Vec<f64> {
    window.frame(tap(Key::F5, Modifiers::NONE));
    let held = |frame: usize| {
        [(Key::ArrowRight, frame % 120 < 60), (Key::ArrowLeft, frame % 120 >= 60), (Key::Space, frame % 60 < 20)]
    };
    let samples =
        timed(window, |frame| held(frame).map(|(which, is_down)| key(which, is_down, Modifiers::NONE)).into());
    assert!(window.counts()[2] >= FRAMES - 2, "the game stopped");
    window.frame(held(0).map(|(which, _)| key(which, false, Modifiers::NONE)).into());
    window.frame(tap(Key::F8, Modifiers::NONE));
    samples
}

/// Drags the player's floor round in a circle, so that every frame is an edit.
fn dragging(window: &mut Window) -> Vec<f64> {
    let grip = window.pos(Point::new(300, 416));
    let steps = window.counts()[1];
    let at = |frame: usize| grip + vec2((frame as f32 / 5.0).sin(), (frame as f32 / 5.0).cos() - 1.0) * 40.0;
    press(window, grip);
    let samples = timed(window, |frame| vec![Event::PointerMoved(at(frame))]);
    window.frame(vec![button(at(FRAMES - 1), false)]);
    assert_eq!(window.counts()[1], steps + 1, "nothing was dragged");
    window.frame(tap(Key::Z, Modifiers::COMMAND));
    samples
}

pub fn zoomed_out(window: &mut Window) -> Vec<f64> {
    window.frame(tap(Key::F, Modifiers::NONE));
    let scroll = |frame: usize| vec2(0.0, if frame.is_multiple_of(2) { 1.0 } else { -1.0 });
    timed(window, |frame| {
        vec![Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: scroll(frame),
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
        }]
    })
}

/// The solver, the checks and the recovery copy run meanwhile, as they would.
pub fn frames() {
    let [small, large] = [1_000, 100_000].map(|things| {
        let (mut window, _project) = open(things);
        [playing(&mut window), dragging(&mut window), zoomed_out(&mut window)]
    });
    for (at, (doing, most)) in [("playing", 4.0), ("dragging", 4.0), ("zoomed out", 8.0)].into_iter().enumerate() {
        let median = percentile(&large[at], 0.5);
        report(&format!("a frame, {doing}, 100,000 things: median"), median, "ms", most);
        show("  99th percentile", percentile(&large[at], 0.99), "ms");
        report("  slowest", percentile(&large[at], 1.0), "ms", 8.0);
        if doing != "zoomed out" {
            report("  against 1,000 things", median / percentile(&small[at], 0.5), "×", 2.0);
        }
    }
}

pub fn opening() {
    let first_frame = |project: &TempDir| {
        median_of(7, || {
            Window::open(project.path(), &project.path().join("home"))
                .map(|mut window| (window.frame(Vec::new()), window))
        })
    };
    let project = projects::empty();
    projects::write(&project, "levels/crowd.ron", &projects::crowded(100_000));
    report("open 100,000 things, to the first frame", first_frame(&project), "ms", 200.0);

    for levels in [5, 500] {
        let project = projects::empty();
        let level = projects::crowded(1_000);
        (0..levels).for_each(|number| _ = projects::write(&project, &format!("levels/{number}.ron"), &level));
        show(&format!("open a project of {levels} levels of 1,000 things"), first_frame(&project), "ms");
    }
}

pub fn editing() {
    let (mut window, _project) = open(100_000);
    window.frame(tap(Key::F, Modifiers::NONE));
    let corners = [Point::new(-300, -300), Point::new(100 * PITCH[0] as i32, 100 * PITCH[1] as i32)]
        .map(|corner| window.pos(corner));
    let mut samples: [Vec<f64>; 4] = Default::default();
    for _ in 0..25 {
        window.frame(tap(Key::Escape, Modifiers::NONE));
        press(&mut window, corners[0]);
        samples[0]
            .push(milliseconds(|| window.frame(vec![Event::PointerMoved(corners[1]), button(corners[1], false)])));
        assert!((10_000..10_500).contains(&window.counts()[0]), "{} things are selected", window.counts()[0]);
        for (at, keys) in
            [tap(Key::ArrowRight, Modifiers::NONE), tap(Key::Delete, Modifiers::NONE), tap(Key::Z, Modifiers::COMMAND)]
                .into_iter()
                .enumerate()
        {
            window.frame(Vec::new());
            samples[at + 1].push(milliseconds(|| window.frame(keys)));
        }
        assert_eq!(window.counts()[1], 1, "a nudge and a delete, and then an undo, leave one step");
        window.frame(tap(Key::Z, Modifiers::COMMAND));
    }
    let targets = [("select", 8.0), ("nudge", 5.0), ("delete", 5.0), ("undo the delete of", 5.0)];
    for ((doing, most), samples) in targets.into_iter().zip(samples) {
        report(&format!("{doing} 10,000 of 100,000: the whole frame"), percentile(&samples, 0.5), "ms", most);
    }

    let (mut window, _project) = open(100_000);
    let floor = window.pos(Point::new(300, 416));
    press(&mut window, floor);
    window.frame(vec![button(floor, false)]);
    // Only this thread is counted, so what another frees of it still counts here: the figure errs high.
    let nudge = |edit: usize| {
        _ = window.frame(tap(if edit.is_multiple_of(2) { Key::ArrowLeft } else { Key::ArrowRight }, Modifiers::NONE))
    };
    let memory = allocation_counter::measure(|| (0..1000).for_each(nudge));
    assert_eq!(window.counts()[1], 1000);
    report(
        "memory gained over 1,000 edits among 100,000 things",
        memory.bytes_current as f64 / f64::from(1 << 20),
        "MiB",
        10.0,
    );
}
