//! The play-tester's game: its clock, its way through a project, and what it records.

use std::path::Path;

use crate::files::{self, ron};
use crate::model::{Buttons, Document, Note, Outcome, Project, Replay};
use crate::playtest::{Hosted, pack, unpack};

/// ```text
///  player   checkpoint   hazard
///    @          |          ^
/// ##################################
/// ```
const DEADLY: &str = r#"Level(version: 2, size: (640, 360), player: (sprite: "walker", x: 20, y: 250),
    platforms: [(x: 0, y: 300, w: 640, h: 20, kind: Solid)],
    zones: [(kind: Checkpoint, x: 100, y: 200, w: 16, h: 100), (kind: Hazard, x: 200, y: 200, w: 16, h: 100)])"#;

/// A project of these levels, by way of a pack.
fn project(levels: &[(&str, &str)]) -> Project {
    let level = |&(name, text): &(&str, &str)| {
        (name.into(), ron::parse(Path::new(name), text, None).unwrap().0.level().unwrap().clone())
    };
    let shipped = Project::load(env!("CARGO_MANIFEST_DIR")).unwrap();
    unpack(&pack(&Project { levels: levels.iter().map(level).collect(), ..shipped })).unwrap()
}

fn hold(game: &mut Hosted, buttons: Buttons, ticks: u32) {
    game.hold(buttons);
    for _ in 0..ticks {
        game.advance(1.0 / 60.0);
    }
}

fn attempts(game: &mut Hosted) -> Vec<(u32, Replay)> {
    game.keep_attempt();
    let read = |text: &str| match ron::parse(Path::new("attempt"), text, None).unwrap().0 {
        Document::Replay(replay) => Replay::clone(&replay),
        other => panic!("{other:?}"),
    };
    std::iter::from_fn(|| game.take_attempt()).map(|(number, text)| (number, read(&text))).collect()
}

#[test]
fn a_second_is_sixty_ticks_at_any_refresh_rate() {
    let project = project(&[("one", DEADLY)]);
    for rate in [24, 60, 75, 144, 240] {
        let mut game = Hosted::new(&project).unwrap();
        game.hold(Buttons::DOWN);
        for _ in 0..rate {
            game.advance(1.0 / f64::from(rate));
        }
        assert_eq!(attempts(&mut game)[0].1.inputs.ticks(), 60, "at {rate} Hz");
    }
}

#[test]
fn no_time_passes_before_the_first_button_or_in_a_pause() {
    let mut game = Hosted::new(&project(&[("one", DEADLY)])).unwrap();
    hold(&mut game, Buttons::NONE, 30);
    hold(&mut game, Buttons::RIGHT, 5);
    game.set_paused(true);
    hold(&mut game, Buttons::RIGHT, 30);
    assert_eq!(attempts(&mut game)[0].1.inputs.ticks(), 5);
}

#[test]
fn a_note_after_a_death_is_that_attempts_and_the_next_begins_at_the_checkpoint() {
    let project = project(&[("deep/one", DEADLY)]);
    let mut game = Hosted::new(&project).unwrap();
    hold(&mut game, Buttons::RIGHT, 200);
    game.note(" too\nharsh ");
    hold(&mut game, Buttons::JUMP, 10);

    let [(0, _), (0, died), (1, again)] = &attempts(&mut game)[..] else { panic!("two attempts, the first twice") };
    assert_eq!((died.level.as_str(), died.expect), ("../deep/one.ron", Some(Outcome::Died)));
    assert_eq!(died.notes, [Note { tick: died.inputs.ticks(), text: "too harsh".into() }]);
    assert_eq!(died.played_on, Some(files::edition(&project.levels[0].1, &project.sprites)));
    assert!(again.resume.is_some() && again.start.is_some_and(|at| (80..120).contains(&at.x)));
    assert_eq!(again.inputs.last(), Buttons::NONE, "the press that went on is no jump");
}

#[test]
fn an_exit_leads_on_at_once_and_one_that_is_broken_is_a_goal() {
    let exit = |to| DEADLY.replace("kind: Hazard,", &format!("kind: Exit, to: {to:?}, at: (40, 250),"));
    let mut game =
        Hosted::new(&project(&[("a", &exit("in/C.ron")), ("b", DEADLY), ("in/c", &exit("gone.ron"))])).unwrap();
    hold(&mut game, Buttons::RIGHT, 400);
    assert_eq!((game.level(), game.outcome()), (2, Outcome::Won));
    let [(_, first), (_, second)] = &attempts(&mut game)[..] else { panic!("two attempts") };
    assert_eq!([&first.level, &second.level], ["../a.ron", "../in/c.ron"]);
    assert_eq!(second.start.map(|at| at.x), Some(40));
}

#[test]
fn packing_keeps_the_edition_of_every_level() {
    let project = Project::load(env!("CARGO_MANIFEST_DIR")).unwrap();
    let editions =
        |project: &Project| Vec::from_iter(project.levels().map(|(_, level)| files::edition(level, &project.sprites)));
    assert_eq!(editions(&unpack(&pack(&project)).unwrap()), editions(&project));
}
