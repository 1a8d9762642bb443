//! What was stored by a release must read and play alike in every later one. Never change these files or figures.

use boxwright::{Game, Outcome, Project, Replay};
use serde_json::json;

use crate::sandbox::{ROOT, Sandbox, items};

/// All that format 1 lets be seen of a game.
fn seen_in_format_1(game: &Game) -> Vec<i32> {
    let state = game.state();
    let places = state.shots().map(|shot| shot.at).chain([state.position()]).flat_map(|at| [at.x, at.y]);
    let counts = [state.grazes() as u32, state.pickups(), state.shield(), game.player_frame()];
    let sides = game.contacts().iter().map(|contact| 4 * contact.part as i32 + contact.side as i32);
    places.chain(counts.map(u32::cast_signed)).chain(sides).chain([state.is_grounded().into()]).collect()
}

/// That, and the health, what is gone, and where a checkpoint would put the player.
fn seen_in_format_2(game: &Game) -> Vec<i32> {
    let mut restarted = game.clone();
    restarted.restart();
    let at_checkpoint = game.state().checkpoint().map_or_else(Vec::new, |_| seen_in_format_1(&restarted));
    let gone = game.level().things().map(|(id, _)| game.state().is_gone(id).into());
    let own = [game.health().cast_signed(), game.state().exit().is_some().into()];
    [seen_in_format_1(game), at_checkpoint, gone.collect(), own.into()].concat()
}

/// The outcome, the last tick, and a hash of what is `seen` on each tick.
fn play(project: &str, level: &str, replay: &str, seen: fn(&Game) -> Vec<i32>) -> (Outcome, u32, u32) {
    let folder = format!("{ROOT}/{project}");
    let project = Project::load(&folder).unwrap();
    let replay = Replay::load(format!("{folder}/levels/replays/{replay}.ron")).unwrap();
    let mut game = Game::for_replay(project.level(level).unwrap(), project.sprites(), &replay);
    let mut hash = crc32fast::Hasher::new();
    for buttons in replay.inputs.each_tick() {
        game.tick(buttons);
        for number in seen(&game) {
            hash.update(&number.to_le_bytes());
        }
    }
    (game.state().outcome(), game.state().tick(), hash.finalize())
}

#[test]
fn a_replay_of_each_game_is_pinned() {
    let ends = ["3-kernel-panic", "7-ice-floes"].map(|level| play(".", level, level, seen_in_format_1));
    assert_eq!(ends, [(Outcome::Won, 1180, 1_549_689_397), (Outcome::Won, 1771, 2_101_628_571)]);
}

#[test]
fn format_1_plays_as_it_did() {
    let ends = ["whole", "midway"].map(|replay| play("tests/format-1", "every-field", replay, seen_in_format_1));
    assert_eq!(ends, [(Outcome::Won, 562, 1_457_716_205), (Outcome::Won, 281, 2_197_538_815)]);
}

#[test]
fn format_1_is_read_whole() {
    // Saving what was read gives the same text, so no field and no comment was dropped.
    let sandbox = Sandbox::copy_of("format-1");
    sandbox.ok("fmt --check .");
    assert_eq!(sandbox.ok("check")["replays"], 2);
}

#[test]
fn format_2_plays_as_it_did() {
    let pinned = [
        ("hall", "hall", (Outcome::Won, 773, 2_481_936_390)),
        ("hall", "mid-attack", (Outcome::Died, 317, 3_223_502_998)),
        ("hall", "mid-climb", (Outcome::Running, 385, 745_860_215)),
        ("hall", "mid-dash", (Outcome::Died, 619, 3_900_392_309)),
        ("hall", "mid-slide", (Outcome::Running, 795, 631_832_409)),
        ("cave", "cave", (Outcome::Won, 340, 3_007_065_620)),
        ("cave", "mid-crouch", (Outcome::Running, 150, 614_438_884)),
        ("cave", "mid-swim", (Outcome::Running, 300, 3_489_529_187)),
    ];
    let played =
        pinned.map(|(level, replay, _)| (level, replay, play("tests/format-2", level, replay, seen_in_format_2)));
    assert_eq!(played, pinned);
}

#[test]
fn format_2_is_read_whole() {
    let sandbox = Sandbox::copy_of("format-2");
    sandbox.ok("fmt --check .");
    assert_eq!(sandbox.ok("check")["replays"], 8);
}

#[test]
fn a_testers_attempts_of_format_2_still_know_their_levels() {
    let report = Sandbox::copy_of("format-2").ok("report testers");
    let sum_up = |level: &serde_json::Value| {
        json!([level["level"], level["attempts"], level["wins"], level["outdated"], items(&level["notes"]).len()])
    };
    let levels: Vec<_> = items(&report["levels"]).iter().map(sum_up).collect();
    assert_eq!(levels, [json!(["cave", 1, 0, 0, 0]), json!(["hall", 2, 1, 0, 2])]);
}

#[test]
fn a_link_of_format_2_still_follows_its_source_and_keeps_its_conflicts() {
    let sandbox = Sandbox::copy_of("format-2");
    let before = sandbox.read("levels/yard.ron");
    let files = sandbox.files();
    sandbox.replace("sources/yard.tmj", r#""x": 40"#, r#""x": 43"#);
    assert_eq!(items(&sandbox.json("sync", 1)["conflicts"]).len(), 4);
    assert_eq!(sandbox.read("levels/yard.ron"), before.replace(r#""gem-2", x: 72"#, r#""gem-2", x: 75"#));
    assert_eq!(sandbox.files(), files);
}
