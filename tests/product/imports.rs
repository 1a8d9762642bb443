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
fn a_doctype_is_allowed_and_markup_in_a_property_stays_text() {
    let sandbox = outside();
    sandbox.replace("cave.tmx", "<map", r#"<!DOCTYPE map SYSTEM "map.dtd"><map"#);
    sandbox.replace("cave.tmx", "drip &amp; echo", "&quot;/&gt;&lt;!ENTITY &amp;lt; '&#9;&#10;é");
    import(&sandbox, "cave.tmx");
    sandbox.ok("export game/levels/cave.ron --out again.tmx");
    assert_eq!(import(&sandbox, "again.tmx")["props"]["music"], "\"/><!ENTITY &lt; '\t\né");
}

#[test]
fn a_broken_file_is_named_and_nothing_is_written() {
    let nested = format!("{}{}</map>", "<group>".repeat(99_999), "</group>".repeat(99_999));
    for (file, old, new, words) in [
        ("cave.tmx", "orthogonal", "isometric", ["cave.tmx", "isometric"]),
        ("cave.tmx", "tiles.tsx", "gone.tsx", ["gone.tsx", "cave.tmx"]),
        ("cave.tmx", "</layer>", "", ["cave.tmx:18", "layer"]),
        ("cave.tmx", "</map>", "", ["cave.tmx:19", "cut short"]),
        ("cave.tmx", "<map", "<!DOCTYPE map [<!ENTITY a 'b'>]><map", ["cave.tmx:2", "entities"]),
        ("cave.tmx", "</map>", &nested, ["cave.tmx:18", "64 deep"]),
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

/// Aseprite files, built chunk by chunk. Every canvas is 2×2 px.
mod aseprite {
    use super::{Sandbox, json, zlib};

    const RED: [u8; 4] = [255, 0, 0, 255];
    const BLUE: [u8; 4] = [0, 0, 255, 255];
    const CLEAR: [u8; 4] = [0; 4];
    /// The header's flags.
    const HAS_OPACITY: u16 = 1;
    const FLATTENS_GROUPS: u16 = 2;

    fn words(words: &[u16]) -> Vec<u8> {
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    /// A file, a frame and a chunk each start with their length and a word that says what they are.
    fn record(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
        let body = parts.concat();
        [&(body.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &body].concat()
    }

    fn file(bits: u16, flags: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
        let frame =
            |chunks: &&[Vec<u8>]| record(0xF1FA, &[&words(&[chunks.len() as u16, 100, 0, 0, 0]), &chunks.concat()]);
        let body: Vec<_> = frames.iter().flat_map(frame).collect();
        record(0xA5E0, &[&words(&[frames.len() as u16, 2, 2, bits, flags]), &[0; 112], &body])
    }

    #[derive(Clone, Copy)]
    struct Layer {
        flags: u16,
        kind: u16,
        depth: u16,
        mode: u16,
        opacity: u16,
    }

    const PLAIN: Layer = Layer { flags: 1, kind: 0, depth: 0, mode: 0, opacity: 255 };
    const GROUP: Layer = Layer { kind: 1, ..PLAIN };
    const TILEMAP: Layer = Layer { kind: 2, ..PLAIN };

    fn layer(Layer { flags, kind, depth, mode, opacity }: Layer) -> Vec<u8> {
        record(0x2004, &[&words(&[flags, kind, depth, 0, 0, mode, opacity]), &[0; 8]])
    }

    fn cel(layer: u16, kind: u16, z_index: u16, content: &[&[u8]]) -> Vec<u8> {
        record(0x2005, &[&words(&[layer, 0, 0]), &[255], &words(&[kind, z_index]), &[0; 5], &content.concat()])
    }

    fn filled(layer: u16, pixel: &[u8]) -> Vec<u8> {
        cel(layer, 2, 0, &[&words(&[2, 2]), &zlib(&pixel.repeat(4))])
    }

    fn link(layer: u16, frame: u16) -> Vec<u8> {
        cel(layer, 1, 0, &[&words(&[frame])])
    }

    /// Sets the second of two colours.
    fn palette(color: [u8; 4]) -> Vec<u8> {
        record(0x2019, &[&words(&[2, 0, 1, 0, 1, 0]), &[0; 10], &color])
    }

    /// A clear tile, and one that is red at its top right.
    fn tileset() -> Vec<u8> {
        let pixels = zlib(&[[CLEAR; 4], [BLUE, RED, BLUE, BLUE]].concat().concat());
        record(0x2023, &[&words(&[0, 0, 6, 0, 2, 0, 2, 2]), &[0; 18], &words(&[pixels.len() as u16, 0]), &pixels])
    }

    fn tile(cell: u32) -> Vec<u8> {
        let head = words(&[1, 1, 32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000]);
        cel(0, 3, 0, &[&head, &[0; 10], &zlib(&cell.to_le_bytes())])
    }

    fn imported(bytes: &[u8]) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.write("art.ase", bytes).ok("import art.ase --into game");
        sandbox
    }

    /// The top row of each frame, one after another.
    fn top_row(bytes: &[u8]) -> Vec<[u8; 4]> {
        let sheet = image::open(imported(bytes).path("game/sprites/art.png")).unwrap().into_rgba8();
        sheet.pixels().take(sheet.width() as usize).map(|pixel| pixel.0).collect()
    }

    /// The colour of `RED` under a blue layer that lies in a group.
    fn blue_over_red(flags: u16, group: Layer, blue: Layer) -> [u8; 4] {
        let layers = [PLAIN, group, Layer { depth: 1, ..blue }].map(layer);
        top_row(&file(32, flags, &[&[&layers[..], &[filled(0, &RED), filled(2, &BLUE)]].concat()]))[0]
    }

    #[test]
    fn hidden_groups_and_reference_layers_are_left_out() {
        assert_eq!(blue_over_red(HAS_OPACITY, GROUP, PLAIN), BLUE);
        assert_eq!(blue_over_red(HAS_OPACITY, Layer { flags: 0, ..GROUP }, PLAIN), RED);
        assert_eq!(blue_over_red(HAS_OPACITY, GROUP, Layer { flags: 65, ..PLAIN }), RED);
    }

    #[test]
    fn opacity_counts_where_the_header_says_so() {
        let faint = |layer| Layer { opacity: 128, ..layer };
        assert_eq!(blue_over_red(0, GROUP, faint(PLAIN)), BLUE);
        assert_eq!(blue_over_red(HAS_OPACITY, GROUP, faint(PLAIN)), [127, 0, 128, 255]);
        assert_eq!(blue_over_red(HAS_OPACITY, faint(GROUP), PLAIN), BLUE);
        assert_eq!(blue_over_red(HAS_OPACITY | FLATTENS_GROUPS, faint(GROUP), PLAIN), [127, 0, 128, 255]);
    }

    #[test]
    fn layers_blend_by_their_mode() {
        // Multiply, Screen, Luminosity and Subtract.
        for (mode, color) in [(1, [0, 0, 0, 255]), (2, [255, 0, 255, 255]), (15, [93, 0, 0, 255]), (17, RED)] {
            assert_eq!(blue_over_red(HAS_OPACITY, GROUP, Layer { mode, ..PLAIN }), color, "mode {mode}");
        }
    }

    #[test]
    fn a_z_index_lifts_a_cel_over_the_next_layer() {
        let lifted = cel(0, 0, 1, &[&words(&[1, 1]), &RED]);
        assert_eq!(top_row(&file(32, 1, &[&[layer(PLAIN), layer(PLAIN), lifted, filled(1, &BLUE)]])), [RED, BLUE]);
    }

    #[test]
    fn grey_and_indexed_pixels_get_their_colours() {
        assert_eq!(top_row(&file(16, 1, &[&[layer(PLAIN), filled(0, &[9, 200])]]))[0], [9, 9, 9, 200]);
        let first = [palette(RED), layer(PLAIN), filled(0, &[1])];
        let frames = [&first[..], &[palette(BLUE), link(0, 0)], &[filled(0, &[9])]];
        assert_eq!(top_row(&file(8, 1, &frames)), [RED, RED, BLUE, BLUE, CLEAR, CLEAR]);
    }

    #[test]
    fn a_tilemap_is_linked_and_flipped_and_clear_where_it_has_no_tile() {
        let frames = [&[tileset(), layer(TILEMAP), tile(1)][..], &[link(0, 0)], &[tile(1 | 1 << 31)], &[tile(7)]];
        assert_eq!(top_row(&file(32, 1, &frames)), [BLUE, RED, BLUE, RED, RED, BLUE, CLEAR, CLEAR]);
    }

    #[test]
    fn a_ping_pong_that_plays_once_goes_one_way() {
        for (repeats, frames) in [(0, json!([2, 1, 0, 1])), (1, json!([2, 1, 0]))] {
            let tag = [&words(&[0, 2])[..], &[3, repeats], &[0; 11], &words(&[4]), b"idle"].concat();
            let tags = record(0x2018, &[&words(&[1]), &[0; 8], &tag]);
            let sandbox = imported(&file(32, 1, &[&[tags], &[], &[]]));
            assert_eq!(sandbox.fields("game/sprites/art.ron")["animations"]["idle"]["frames"], frames);
        }
    }

    #[test]
    fn a_damaged_or_oversized_file_is_refused_with_its_cause() {
        let sized = |side| cel(0, 2, 0, &[&words(&[side, side]), &zlib(&RED)]);
        for (chunks, cause) in [
            (vec![filled(0, &RED)], "layer that is not there"),
            (vec![layer(PLAIN), link(0, 0)], "links to one that is not there"),
            (vec![layer(TILEMAP), tile(1)], "tileset"),
            (vec![layer(PLAIN), sized(2)], "pixels are damaged"),
            (vec![layer(PLAIN), sized(u16::MAX)], "512 MiB"),
            ((0..99).map(|depth| layer(Layer { depth, ..GROUP })).collect(), "64 deep"),
        ] {
            let sandbox = Sandbox::new();
            sandbox.write("art.ase", file(32, FLATTENS_GROUPS, &[&chunks]));
            sandbox.refuses("import art.ase --into game", &["art.ase", cause]);
        }
    }
}
