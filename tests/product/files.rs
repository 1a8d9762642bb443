//! Reading files as people save them, refusing bad ones, and saving without loss.

use crate::sandbox::Sandbox;

const CLEAN: &str = r#"Level(
    version: 1,
    name: "Étage",
    size: (640, 360),
    camera: Scroll(2.0),
    player: (sprite: "cycle", x: 10, y: 20),
    goal: (x: 600, y: 0, w: 8, h: 360),
    platforms: [
        (x: 0, y: 320, w: 640, h: 16, kind: Solid),
    ],
)
"#;

fn level(text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", text);
    sandbox
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let typed = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace("x: 10", "x: 10.0").replace("2.0", "2"),
        CLEAN.replace("Solid", "SOLID").replace("Scroll", "scroll"),
        CLEAN.replace("goal: (x: 600, y: 0, w: 8, h: 360)", "goal: Some((x: 600, y: 0, w: 8, h: 360))"),
        CLEAN.replace("Level(", "("),
        CLEAN.replace("w: 640", "w: 0x280").replace("y: 320", "y: 3_20"),
    ];
    let clean = level(CLEAN).fields("a.ron");
    for bytes in typed
        .map(String::into_bytes)
        .into_iter()
        .chain([u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(CLEAN, order)))
    {
        assert_eq!(level(bytes).fields("a.ron"), clean);
    }
}

#[test]
fn a_bad_file_is_named_with_its_line_and_cause_and_left_alone() {
    let path = |fields| format!("kind: Solid, path: ({fields})");
    for (old, new, words) in [
        ("x: 10", "x: 10.5", ["a.ron:6", "10.5"]),
        ("x: 10", "x: \"ten\"", ["a.ron:6", "ten"]),
        ("x: 10", "x: ten", ["a.ron:6", "ten"]),
        ("x: 10", "x: −10", ["a.ron:6", "minus"]),
        ("x: 10", "x: 10000001", ["a.ron:6", "10000001"]),
        ("w: 640, h: 16", "w: 0, h: 16", ["a.ron:9", "0"]),
        ("kind: Solid", "kind: Liquid", ["a.ron:9", "Liquid"]),
        ("kind: Solid", "knid: Solid", ["a.ron:9", "knid"]),
        ("kind: Solid", &path("to: [], speed: 1"), ["a.ron:9", "empty"]),
        ("kind: Solid", &path("to: [(1, 1)], speed: 0"), ["a.ron:9", "speed"]),
        ("2.0", "1000.5", ["a.ron:5", "1000.5"]),
        ("2.0", "NaN", ["a.ron:5", "NaN"]),
        ("version: 1", "version: 3, weather: Rain", ["a.ron:2", "newer"]),
        ("    size", "<<<<<<< HEAD\n    size", ["a.ron:4", "conflict"]),
        ("    size: (640, 360),\n", "", ["a.ron", "size"]),
    ] {
        let text = CLEAN.replace(old, new);
        let sandbox = level(&text);
        sandbox.refuses("fmt a.ron", &words);
        assert_eq!(sandbox.read("a.ron"), text);
    }
}

#[test]
fn values_at_the_limits_are_read() {
    let text = CLEAN.replace("x: 10", "x: -10000000").replace("w: 8", "w: 10000000").replace("2.0", "1000.0");
    level(text).ok("fmt --check a.ron");
}

#[test]
fn a_replay_may_last_ten_hours_and_no_more() {
    let replay =
        |ticks| level(format!(r#"Replay(version: 1, level: "b.ron", inputs: [(2159999, []), ({ticks}, [Jump])])"#));
    replay(1).ok("fmt a.ron");
    replay(2).refuses("fmt a.ron", &["a.ron:1", "hours"]);
}

#[test]
fn a_huge_or_deep_or_empty_file_is_refused() {
    let huge = level("");
    std::fs::File::options().write(true).open(huge.path("a.ron")).unwrap().set_len((128 << 20) + 1).unwrap();
    huge.refuses("fmt a.ron", &["a.ron", "128"]);
    level(CLEAN.replace("Scroll(2.0)", &"(".repeat(100_000))).refuses("fmt a.ron", &["a.ron:5"]);
    level("").refuses("fmt a.ron", &["a.ron", "empty"]);
}

#[test]
fn fmt_writes_one_thing_a_line_and_leaves_defaults_out() {
    let sandbox =
        level(CLEAN.replace(['\n', ' '], "").replace("size:", "view:(640,360),edges:Inclusive,viruses:[],size:"));
    sandbox.json("fmt --check a.ron", 1);
    sandbox.ok("fmt a.ron");
    assert_eq!(sandbox.read("a.ron"), CLEAN);
}

#[test]
fn comments_and_line_ends_survive_a_save() {
    let commented = CLEAN
        .replace("Level(", "// The first floor.\nLevel(")
        .replace("        (x: 0", "        /* ground */\n        (x: 0")
        .replace("Solid),", "Solid), // keep \"this\" (wide")
        .replace("Étage", "not // a comment")
        .replace('\n', "\r\n");
    let sandbox = level(commented.replace("x: 10", "x:10.0"));
    sandbox.ok("fmt a.ron");
    assert_eq!(sandbox.read("a.ron"), commented);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive_a_save() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = level(CLEAN.replace("x: 10", "x:10"));
    std::fs::set_permissions(sandbox.path("a.ron"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("a.ron", sandbox.path("link.ron")).unwrap();
    sandbox.ok("fmt link.ron");
    assert!(sandbox.path("link.ron").is_symlink());
    assert_eq!(sandbox.read("a.ron"), CLEAN);
    assert_eq!(sandbox.path("a.ron").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn levels_follow_the_natural_order_of_their_names() {
    let sandbox = Sandbox::new();
    sandbox.write("levels/10-c.ron", CLEAN).write("levels/2-b.RON", CLEAN).write("levels/1-a.ron", CLEAN);
    sandbox.write("sprites/cycle.ron", "Sprite(version: 1, size: (8, 8))");
    let project = boxwright::Project::load(sandbox.path("")).unwrap();
    assert_eq!(project.levels().map(|(name, _)| name.to_string()).collect::<Vec<_>>(), ["1-a", "2-b", "10-c"]);
}

#[test]
fn comments_after_any_white_space_survive_a_save() {
    for space in ['\u{b}', '\u{c}', '\u{85}', '\u{200e}', '\u{200f}', '\u{2028}', '\u{2029}'] {
        let sandbox = level(CLEAN.replace("    size", &format!("{space}// wide\n{space}size")));
        sandbox.ok("fmt a.ron");
        assert_eq!(sandbox.read("a.ron"), CLEAN.replace("    size", "    // wide\n    size"), "{space:?}");
    }
}

#[test]
fn attributes_survive_a_save() {
    let text = format!("#![type = \"Level\"]\n#![enable(/* why */ implicit_some)]\n{CLEAN}");
    let sandbox = level(text.replace("x: 10", "x:10"));
    sandbox.ok("fmt a.ron");
    assert_eq!(sandbox.read("a.ron"), text);
}

#[test]
fn a_path_past_its_limit_is_refused_before_the_rest_is_read() {
    let path = format!("path: (to: [{} oops", "(1, 1),".repeat(10_001));
    level(CLEAN.replace("kind: Solid", &path)).refuses("fmt a.ron", &["a.ron:9", "10000"]);
}

#[test]
fn a_resumed_state_is_held_to_the_limits() {
    let replay = |resume| level(format!(r#"Replay(version: 1, level: "b.ron", resume: ({resume}))"#));
    replay("tick: 2160000, pose: \"run\"").ok("fmt a.ron");
    replay("tick: 2160001").refuses("fmt a.ron", &["a.ron:1", "2160001"]);
    replay("pose: \"waltz\"").refuses("fmt a.ron", &["a.ron:1", "waltz"]);
}

#[test]
fn a_new_project_that_fails_halfway_leaves_nothing_in_the_way() {
    let sandbox = Sandbox::new();
    // The levels are written first, and then this keeps the folder of sprites from being made.
    sandbox.write("game/sprites", "").refuses("new game", &["sprites"]);
    assert!(!sandbox.path("game/levels").exists());
    std::fs::remove_file(sandbox.path("game/sprites")).unwrap();
    sandbox.ok("new game");
}
