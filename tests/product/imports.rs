//! `import`, on the small files in `tests/outside`.

use std::io::Write;

use base64::Engine;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items, rects};

const CAVE_FLOOR: [[i64; 4]; 2] = [[0, 48, 64, 16], [80, 48, 80, 16]];

fn outside() -> Sandbox {
    Sandbox::copy_of("outside")
}

/// The first level that an import writes.
#[track_caller]
fn import(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.fields(sandbox.ok(&format!("import {arguments} --into game --overwrite"))["levels"][0].as_str().unwrap())
}

fn sprite_of(sandbox: &Sandbox, thing: &Value) -> Value {
    sandbox.fields(&format!("game/sprites/{}.ron", thing["sprite"].as_str().unwrap()))
}

fn place(thing: &Value) -> [i64; 2] {
    ["x", "y"].map(|axis| thing[axis].as_i64().unwrap())
}

/// The cave, with other `<data>` in its tile layer.
fn cave_with(data: &str) -> Sandbox {
    let sandbox = outside();
    let text = sandbox.read("cave.tmx");
    sandbox.replace("cave.tmx", &text[text.find("<data").unwrap()..text.find("</data>").unwrap()], data);
    sandbox
}

fn base64_data(compression: &str, bytes: &[u8]) -> String {
    format!(r#"<data encoding="base64" {compression}>{}"#, base64::engine::general_purpose::STANDARD.encode(bytes))
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_tiled_map_is_playable_at_once_with_its_art_and_properties() {
    let sandbox = outside();
    let level = import(&sandbox, "cave.tmx");
    assert_eq!(rects(&level["platforms"]), CAVE_FLOOR);
    assert_eq!(rects(&json!([level["goal"]])), [[144, 16, 16, 32]]);
    assert_eq!(level["props"]["music"], "drip & echo");

    // A tile object hangs from its bottom-left corner.
    let (coin, spike) = (&level["pickups"][0], &level["viruses"][0]);
    assert_eq!((place(coin), &coin["props"]["worth"]), ([48, 16], &json!("5")));
    assert!(sprite_of(&sandbox, coin)["image"].is_string());
    assert_eq!((place(spike), &sprite_of(&sandbox, spike)["size"]), ([104, 44], &json!([6, 4])));

    let ([x, y], size) = (place(&level["player"]), &sprite_of(&sandbox, &level["player"])["size"]);
    assert_eq!([x + size[0].as_i64().unwrap() / 2, y + size[1].as_i64().unwrap()], [16, 48]);
    assert!(!items(&level["scenery"]).is_empty());
    sandbox.ok("check game --solve");
}

#[test]
fn every_encoding_of_a_layer_reads_alike() {
    let cells = [[0_u32; 10], [0; 10], [0; 10], [1, 1, 1, 1, 0, 1, 1, 1, 1, 0xE000_0001]].concat();
    let bytes: Vec<_> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    for data in [
        format!("<data>{}", cells.iter().map(|gid| format!("<tile gid=\"{gid}\"/>")).collect::<String>()),
        base64_data("", &bytes),
        base64_data(r#"compression="zlib""#, &zlib(&bytes)),
        base64_data(r#"compression="gzip""#, &gzip.finish().unwrap()),
        base64_data(r#"compression="zstd""#, &zstd),
    ] {
        assert_eq!(rects(&import(&cave_with(&data), "cave.tmx")["platforms"]), CAVE_FLOOR, "{data}");
    }
}

#[test]
fn an_infinite_maps_chunks_merge_and_move_into_the_level() {
    let level = import(&outside(), "endless.tmj");
    let [[x, y, 96, 16]] = rects(&level["platforms"])[..] else { panic!("{level}") };
    assert!(x >= 0 && y >= 0 && level["goal"].is_object());
}

#[test]
fn a_slope_becomes_steps_that_the_stand_in_walks_up() {
    let sandbox =
        cave_with(&format!(r#"<data encoding="csv">{}0,0,0,2,1,1,1,1,1,1,{}1"#, "0,".repeat(20), "1,".repeat(9)));
    let report = sandbox.ok("import cave.tmx --into game --map spike=ignore");
    assert!(report["warnings"].to_string().contains("steps"), "{report}");
    sandbox.write(
        "walk.ron",
        r#"Replay(version: 1, level: "game/levels/cave.ron", inputs: [(600, [Right])], expect: Won)"#,
    );
    sandbox.ok("replay walk.ron");
}

#[test]
fn an_image_layer_repeats_both_ways_and_an_animated_tile_is_reported() {
    let sandbox = outside();
    let layer = r#"<imagelayer name="sky" repeatx="1" repeaty="1"><image source="sheet.png"/></imagelayer>"#;
    sandbox.replace("cave.tmx", " <layer", &format!("{layer}<layer"));
    let animation = r#"<tile id="0"><animation><frame tileid="2" duration="100"/></animation></tile>"#;
    sandbox.replace("tiles.tsx", "</tileset>", &format!("{animation}</tileset>"));
    assert!(sandbox.ok("import cave.tmx --into game")["warnings"].to_string().contains("Animated tiles"));
    sandbox.ok("render game/levels/cave.ron --plain --scale 1 --out cave.png");
    assert_eq!(image::open(sandbox.path("cave.png")).unwrap().into_rgb8().get_pixel(70, 60).0, [200, 40, 40]);
}

#[test]
fn a_mapping_overrules_a_guess() {
    let level = import(&outside(), "cave.tmx --map ground=oneway --map worth:5=virus");
    assert_eq!(level["platforms"][0]["kind"], "OneWay");
    assert_eq!(items(&level["viruses"]).iter().map(place).collect::<Vec<_>>(), [[48, 16]], "the spike is not guessed");
}

#[test]
fn ldtk_brings_every_level_and_says_what_it_left_out() {
    let sandbox = outside();
    let report = sandbox.ok("import world.ldtk --into game");
    let [top, bottom] = [0, 1].map(|at| sandbox.fields(report["levels"][at].as_str().unwrap()));
    assert_eq!((rects(&top["platforms"]), rects(&bottom["platforms"])), (vec![[0, 32, 64, 16]], vec![[0, 16, 32, 16]]));
    assert_eq!((place(&top["viruses"][0]), &top["viruses"][0]["props"]["life"]), ([36, 26], &json!("3")));
    assert!(report["warnings"].to_string().contains("ladder"), "{report}");
}

#[test]
fn an_int_grid_from_before_ldtk_0_8_reads_alike() {
    let sandbox = outside();
    let cells = [(3, 1), (8, 0), (9, 0), (10, 0), (11, 0)].map(|(at, v)| json!({ "coordId": at, "v": v }));
    sandbox.replace(
        "world.ldtk",
        "\"intGridCsv\": [0, 0, 0, 2, 0, 0, 0, 2, 1, 1, 1, 1]",
        &format!("\"intGrid\": {}", json!(cells)),
    );
    for number in ["\"value\": 1, ", "\"value\": 2, "] {
        sandbox.replace("world.ldtk", number, "");
    }
    assert_eq!(rects(&import(&sandbox, "world.ldtk")["platforms"]), [[0, 32, 64, 16]]);
}

#[test]
fn aseprite_and_its_trimmed_sheet_give_the_same_sprite() {
    let sandbox = outside();
    let [source, sheet] = ["knight.aseprite", "sheet.json"].map(|file| {
        let report = sandbox.ok(&format!("import {file} --into game"));
        sandbox.fields(report["sprites"][0].as_str().unwrap())
    });
    assert_eq!(source["animations"]["run"], json!({ "frames": [0, 1, 2, 1], "ticks": 6 }));
    let boxes = items(&source["frames"]).iter().map(|frame| rects(&frame["boxes"])).collect::<Vec<_>>();
    assert_eq!(boxes[..3], [vec![[1, 2, 4, 6]], vec![[1, 2, 4, 6], [6, 3, 2, 2]], vec![[3, 2, 4, 6], [6, 3, 2, 2]]]);
    assert_eq!((&source["boxes"], &source["animations"]), (&sheet["boxes"], &sheet["animations"]));
    let art =
        |sprite: &Value| image::open(sandbox.path("game/sprites").join(sprite["image"].as_str().unwrap())).unwrap();
    assert_eq!(art(&source), art(&sheet));
}

#[test]
fn a_text_maps_blank_lines_are_rows_except_at_the_end() {
    let level = import(&outside(), "sketch.txt --cell 10");
    assert_eq!(level["size"], json!([90, 50]));
    assert_eq!(rects(&level["platforms"]), [[0, 30, 40, 20], [30, 10, 20, 10], [50, 30, 40, 20]]);
}

#[test]
fn importing_again_overwrites_levels_when_asked_and_never_a_tuned_sprite() {
    let sandbox = outside();
    let player = format!("game/sprites/{}.ron", import(&sandbox, "cave.tmx")["player"]["sprite"].as_str().unwrap());
    sandbox.replace(&player, "coyote: 6", "coyote: 9");
    sandbox.replace("game/levels/cave.ron", "w: 64", "w: 65");
    sandbox.refuses("import cave.tmx --into game", &["cave.ron", "--overwrite"]);
    assert_eq!(rects(&import(&sandbox, "cave.tmx")["platforms"]), CAVE_FLOOR);
    assert!(sandbox.read(&player).contains("coyote: 9"));
}

#[test]
fn names_from_a_file_stay_inside_the_project() {
    let sandbox = outside();
    sandbox.replace("world.ldtk", "\"Top\"", "\"../../../CON\"");
    sandbox.replace("world.ldtk", "\"Mob\"", r#""..\\../mob""#);
    let before = sandbox.files();
    sandbox.ok("import world.ldtk --into a/b/game");
    let mut new = sandbox.files().into_iter().filter(|file| !before.contains(file));
    assert!(new.all(|file| file.starts_with("a/b/game/") && file.matches('/').count() == 4));
    sandbox.ok("check a/b/game");
}

#[test]
fn a_broken_file_is_named_and_nothing_is_written() {
    for (file, old, new, words) in [
        ("cave.tmx", "orthogonal", "isometric", ["cave.tmx", "isometric"]),
        ("cave.tmx", "tiles.tsx", "gone.tsx", ["gone.tsx", "cave.tmx"]),
        ("cave.tmx", "</layer>", "", ["cave.tmx", "layer"]),
        ("world.ldtk", "\"pxWid\": 64", "\"pxWid\": \"wide\"", ["world.ldtk:6", "wide"]),
        ("world.ldtk", "\"pxWid\": 64", "\"pxWid\": 6.5", ["6.5", "a whole number"]),
        ("world.ldtk", "\"pxWid\": 64", "\"pxWid\": NaN", ["world.ldtk:6", "NaN"]),
        ("world.ldtk", "Bottom.ldtkl", "Gone.ldtkl", ["Gone.ldtkl", "error"]),
        ("sketch.txt", "P ", "P\t", ["sketch.txt:3", "tab"]),
    ] {
        let sandbox = outside();
        sandbox.replace(file, old, new);
        sandbox.refuses(&format!("import {file} --into game"), &words);
    }
    let bomb = cave_with(&base64_data(r#"compression="zlib""#, &zlib(&vec![0; 4 << 20])));
    bomb.refuses("import cave.tmx --into game", &["cave.tmx", "ground"]);
    let sandbox = outside();
    sandbox.write("cut.ase", &std::fs::read(sandbox.path("knight.aseprite")).unwrap()[..200]);
    sandbox.refuses("import cut.ase --into game", &["cut.ase", "cut short"]);
}
