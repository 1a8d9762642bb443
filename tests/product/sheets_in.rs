//! Aseprite's sheets and what its files hold beside pixels, CSV grids, and files that are no maps.

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items, native, rects};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

struct Imported {
    sprite: Value,
    pixels: Vec<[u8; 4]>,
    warnings: String,
}

#[track_caller]
fn import_sprite(sandbox: &Sandbox, file: &str) -> Imported {
    let report = sandbox.ok(&format!("import {file} --into game"));
    let sprite = sandbox.fields(report["sprites"][0].as_str().unwrap());
    let picture = image::open(sandbox.path("game/sprites").join(sprite["image"].as_str().unwrap())).unwrap();
    let pixels = picture.into_rgba8().pixels().map(|pixel| pixel.0).collect();
    Imported { sprite, pixels, warnings: report["warnings"].to_string() }
}

/// A sheet whose frames are one pixel each.
fn sheet(frames: &[(&str, [u8; 4])], meta: Value) -> Sandbox {
    let row = |(x, (name, _))| json!({ "filename": name, "frame": { "x": x, "y": 0, "w": 1, "h": 1 } });
    let rows: Vec<_> = frames.iter().copied().enumerate().map(row).collect();
    let sandbox = Sandbox::new();
    sandbox.write("in.json", json!({ "frames": rows, "meta": meta }).to_string());
    RgbaImage::from_fn(frames.len() as u32, 1, |x, _| Rgba(frames[x as usize].1)).save(sandbox.path("in.png")).unwrap();
    sandbox
}

#[track_caller]
fn import_sheet(frames: &[(&str, [u8; 4])], meta: Value) -> Imported {
    import_sprite(&sheet(frames, meta), "in.json")
}

fn tag(name: &str, from: u32, to: u32) -> Value {
    json!({ "name": name, "from": from, "to": to })
}

impl Imported {
    fn played(&self, animation: &str) -> Vec<[u8; 4]> {
        let frames = items(&self.sprite["animations"][animation]["frames"]);
        frames.iter().map(|frame| self.pixels[frame.as_u64().unwrap() as usize]).collect()
    }
}

#[test]
fn tags_and_keys_stay_on_their_frames_when_empty_ones_are_left_out() {
    let key = |frame: u32, x: u32| json!({ "frame": frame, "bounds": { "x": x, "y": 0, "w": 1, "h": 1 } });
    let meta = json!({
        "frameTags": [tag("idle", 0, 1), tag("run", 2, 3)],
        "slices": [{ "name": "hurt", "keys": [key(0, 0), key(1, 1), key(2, 2)] }],
    });
    let imported = import_sheet(&[("in 0.ase", RED), ("in 2.ase", GREEN), ("in 3.ase", BLUE)], meta);
    assert_eq!((imported.played("idle"), imported.played("run")), (vec![RED], vec![GREEN, BLUE]));
    let boxes: Vec<_> = items(&imported.sprite["frames"]).iter().map(|frame| rects(&frame["boxes"])).collect();
    assert_eq!(boxes, [[[0, 0, 1, 1]], [[2, 0, 1, 1]], [[2, 0, 1, 1]]]);
    assert!(imported.warnings.contains("skips frames"));
}

#[test]
fn names_that_count_from_one_are_told_from_an_empty_first_frame() {
    let frames = [("in 1.ase", RED), ("in 2.ase", GREEN)];
    assert_eq!(import_sheet(&frames, json!({ "frameTags": [tag("run", 1, 1)] })).played("run"), [GREEN]);
    assert_eq!(import_sheet(&frames, json!({ "frameTags": [tag("run", 1, 2)] })).played("run"), [RED, GREEN]);
}

#[test]
fn split_layers_are_flattened_and_numbered_pictures_are_not() {
    let frames = [("in (a) 0.ase", RED), ("in (a) 1.ase", RED), ("in (b) 0.ase", CLEAR), ("in (b) 1.ase", BLUE)];
    let imported = import_sheet(&frames, json!({ "layers": [{ "name": "b", "blendMode": "screen" }] }));
    assert_eq!(imported.pixels, [RED, BLUE]);
    assert!(imported.warnings.contains("screen"));
    assert_eq!(import_sheet(&[("in (1).png", RED), ("in (2).png", BLUE)], json!({})).pixels, [RED, BLUE]);
}

#[test]
fn split_tags_play_their_own_frames_whether_or_not_they_are_listed() {
    let frames = [("in #run 0.ase", GREEN), ("in #run 1.ase", BLUE), ("in #idle.ase", RED)];
    for meta in [json!({ "frameTags": [tag("run", 4, 5), tag("idle", 1, 1)] }), json!({})] {
        let imported = import_sheet(&frames, meta);
        assert_eq!((imported.played("idle"), imported.played("run")), (vec![RED], vec![GREEN, BLUE]));
    }
}

#[test]
fn inner_padding_is_not_part_of_a_frame() {
    let row = json!({
        "frame": { "x": 0, "y": 0, "w": 3, "h": 3 },
        "spriteSourceSize": { "x": 1, "y": 0, "w": 1, "h": 1 },
        "sourceSize": { "w": 2, "h": 1 },
    });
    let sandbox = Sandbox::new();
    sandbox.write("in.json", json!({ "frames": [row], "meta": {} }).to_string()).draw("in.png", &["...", ".#.", "..."]);
    assert_eq!(import_sprite(&sandbox, "in.json").pixels.iter().map(|pixel| pixel[3]).collect::<Vec<_>>(), [0, 255]);
}

#[test]
fn what_a_sprite_cannot_hold_of_a_sheet_is_reported() {
    let square = json!({ "x": 0, "y": 0, "w": 1, "h": 1 });
    let meta = json!({
        "scale": "2",
        "frameTags": [{ "name": "idle", "from": 0, "to": 2, "direction": "pingpong", "repeat": "1" }],
        "slices": [{ "name": "hurt", "keys": [{ "frame": 0, "bounds": square, "center": square, "pivot": square }] }],
    });
    let imported = import_sheet(&[("a", RED), ("b", GREEN), ("c", BLUE)], meta);
    assert_eq!(imported.played("idle"), [RED, GREEN, BLUE]);
    for words in ["scale of 2", "repeat count", "9-patch", "pivot"] {
        assert!(imported.warnings.contains(words), "{words}: {}", imported.warnings);
    }
}

#[test]
fn a_sheet_without_its_picture_is_refused() {
    sheet(&[("a", RED)], json!({ "image": "gone.png" })).refuses("import in.json --into game", &["gone.png"]);
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn record(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
}

#[test]
fn what_a_sprite_cannot_hold_of_an_aseprite_file_is_reported() {
    let layer = |kind| record(0x2004, &[&words(&[1, kind, 0, 0, 0, 0, 255]), &[0; 8]]);
    let cel = |layer, kind, content: &[u8]| record(0x2005, &[&words(&[layer, 0, 0]), &[255, kind], &[0; 8], content]);
    let chunks = [
        record(0x2007, &[&words(&[2, 0]), &[0; 16]]),
        record(0x2023, &[&words(&[0, 0, 1, 0]), &[0; 34]]),
        layer(0),
        layer(2),
        cel(0, 0, &[&words(&[1, 1])[..], &RED].concat()),
        record(0x2006, &[&[1], &[0; 35]]),
        cel(1, 3, &[0; 32]),
    ];
    let frame = record(0xF1FA, &[&words(&[chunks.len() as u16, 100, 0, 0, 0]), &chunks.concat()]);
    let sandbox = Sandbox::new();
    sandbox.write("in.ase", record(0xA5E0, &[&words(&[1, 1, 1, 32, 1]), &[0; 18], &[2, 1], &[0; 92], &frame]));
    let imported = import_sprite(&sandbox, "in.ase");
    assert_eq!(imported.pixels, [RED]);
    for words in ["pixel ratio of 2:1", "colour profile", "in another file", "precise bounds"] {
        assert!(imported.warnings.contains(words), "{words}: {}", imported.warnings);
    }
}

#[track_caller]
fn import_grid(text: &str, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    let report = sandbox.write("in.csv", text).ok(&format!("import in.csv --into game --cell 10 {flags}"));
    sandbox.fields(report["levels"][0].as_str().unwrap())
}

#[test]
fn a_grid_reads_alike_from_tiled_ldtk_and_spreadsheets() {
    for text in [
        "-1,-1,-1\n-1,-1,-1\n0,0,-2147483648\n",
        "−1,−1,−1\n−1,−1,−1\n0,0,0\n",
        "0,0,0,\n0,0,0,\n1,1,1\n",
        "\u{feff};;\r\n;;\r\n\"1\";1,0; 1\r\n",
        "sep=;\n\n\n1;1;1\n\n",
        "\t\t\n0\t\t\n1\t1.0\t01",
    ] {
        let level = import_grid(text, "");
        assert_eq!((&level["size"], rects(&level["platforms"])), (&json!([30, 30]), vec![[0, 20, 30, 10]]), "{text:?}");
    }
}

#[test]
fn a_grids_cell_is_named_by_its_number_its_character_or_its_word() {
    let level = import_grid("o,lava,\"\"\"\",7\n#,#,#,#", "--map 7=oneway --map \"=ignore");
    assert_eq!((&level["pickups"][0]["x"], &level["viruses"][0]["x"]), (&json!(0), &json!(10)));
    assert_eq!(rects(&level["platforms"]), [[0, 10, 40, 10], [30, 0, 10, 10]]);
}

#[test]
fn a_word_in_a_grid_of_numbers_is_noted_with_its_place() {
    let report = Sandbox::new().write("in.csv", "0,0,0\n0,0,n/a\n1,1,1").ok("import in.csv --into game");
    assert!(report["warnings"].to_string().contains("Line 2, column 3"), "{report}");
}

#[test]
fn a_bad_grid_is_refused_with_its_line_and_column() {
    for (text, words) in [
        ("1,1\n1,2.5", ["in.csv:2", "column 2: 2.5 is not a whole number"]),
        ("\"1,1\n1", ["in.csv:1", "column 1: a quote is not closed"]),
        ("1,\"1\"2", ["in.csv:1", "column 2: text follows a quote"]),
        (&",".repeat(700_000), ["in.csv", "past the limit"]),
    ] {
        Sandbox::new().write("in.csv", text).refuses("import in.csv --into game", &words);
    }
}

#[test]
fn a_file_that_is_no_map_is_refused_by_its_name_and_an_unknown_one_is_a_text_map() {
    let sandbox = Sandbox::new();
    for (file, what) in [
        ("coin.tx", "template"),
        ("game.tiled-project", "Tiled project"),
        ("photo.JPG", "picture"),
        ("level.tscn", "Godot"),
        ("level.lua", ".tmx"),
        ("world.backup.ldtk", "backup of"),
        ("world/backups/a1_2024-05-06_07-08-09/world.ldtk", "backup of"),
    ] {
        sandbox.write(file, "P G\n###").refuses(&format!("import {file} --into game"), &[&native(file), what]);
    }
    sandbox.write("one.lvl", "P G\n###").ok("import one.lvl --into game");
}
