//! What was stored by a release must read and play alike in every later one. Never change these files or figures.

use boxwright::{Game, Outcome, Project, Replay};

use crate::sandbox::{ROOT, Sandbox};

/// The outcome, the last tick, and a hash of all that can be seen of the state on each tick.
fn play(project: &str, level: &str, replay: &str) -> (Outcome, u32, u32) {
    let folder = format!("{ROOT}/{project}");
    let (project, replay) =
        (Project::load(&folder).unwrap(), Replay::load(format!("{folder}/levels/replays/{replay}.ron")).unwrap());
    let mut game = Game::for_replay(project.level(level).unwrap(), project.sprites(), &replay);
    let mut hash = crc32fast::Hasher::new();
    for buttons in replay.inputs.each_tick() {
        game.tick(buttons);
        let state = game.state();
        let places = state.shots().map(|shot| shot.at).chain([state.position()]).flat_map(|at| [at.x, at.y]);
        let counts = [state.grazes() as u32, state.pickups(), state.shield(), game.player_frame()];
        let sides = game.contacts().iter().map(|contact| 4 * contact.part as i32 + contact.side as i32);
        let numbers = places.chain(counts.map(u32::cast_signed)).chain(sides).chain([state.is_grounded().into()]);
        numbers.for_each(|number| hash.update(&number.to_le_bytes()));
    }
    (game.state().outcome(), game.state().tick(), hash.finalize())
}

#[test]
fn a_run_of_each_game_is_pinned() {
    let runs = ["3-kernel-panic", "7-ice-floes"].map(|level| play(".", level, level));
    assert_eq!(runs, [(Outcome::Won, 1180, 1_549_689_397), (Outcome::Won, 1771, 2_101_628_571)]);
}

#[test]
fn format_1_plays_as_it_did() {
    let runs = ["whole", "midway"].map(|replay| play("tests/format-1", "every-field", replay));
    assert_eq!(runs, [(Outcome::Won, 562, 1_457_716_205), (Outcome::Won, 281, 2_197_538_815)]);
}

#[test]
fn format_1_is_read_whole() {
    // Saving what was read gives the same text, so no field and no comment was dropped.
    let sandbox = Sandbox::copy_of("format-1");
    sandbox.ok("fmt --check .");
    assert_eq!(sandbox.ok("check")["replays"], 2);
}
