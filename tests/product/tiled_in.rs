//! `import` of Tiled's files, field by field. Pictures are as Tiled draws them.

use base64::Engine;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items, native, rects};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const FLOOR: &str = r#"<objectgroup name="floor"><object id="90" y="112" width="160" height="16"/></objectgroup>"#;

/// A map of 10×8 cells with a floor, and `two.png`: a red tile and a blue one.
fn map(attributes: &str, body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.tmx", tmx(attributes, body));
    let sheet = RgbaImage::from_fn(32, 16, |x, _| Rgba(if x < 16 { RED } else { BLUE }));
    sheet.save(sandbox.path("two.png")).unwrap();
    sandbox
}

fn tmx(attributes: &str, body: &str) -> String {
    format!(r#"<map width="10" height="8" tilewidth="16" tileheight="16" {attributes}>{body}{FLOOR}</map>"#)
}

fn tileset(attributes: &str, body: &str) -> String {
    let head = r#"firstgid="1" name="two" tilewidth="16" tileheight="16""#;
    format!(r#"<tileset {head} {attributes}><image source="two.png"/>{body}</tileset>"#)
}

/// A layer with just one row, at the top.
fn row(attributes: &str, gids: &[u32]) -> String {
    let data: String = gids.iter().map(|gid| format!("{gid},")).collect();
    format!(r#"<layer width="{}" height="1" {attributes}><data encoding="csv">{data}</data></layer>"#, gids.len())
}

fn objects(layer: &str, body: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{body}</objectgroup>"#)
}

struct Imported {
    level: Value,
    notes: String,
}

#[track_caller]
fn import(sandbox: &Sandbox, arguments: &str) -> Imported {
    let report = sandbox.ok(&format!("import {arguments} --into game --overwrite"));
    Imported { level: sandbox.fields(report["levels"][0].as_str().unwrap()), notes: report["warnings"].to_string() }
}

/// The scenery of `in.tmx` alone, on a clear canvas.
#[track_caller]
fn scenery(sandbox: &Sandbox) -> RgbaImage {
    let mut canvas = RgbaImage::new(160, 128);
    for thing in items(&import(sandbox, "in.tmx").level["scenery"]) {
        let sprite = sandbox.fields(&format!("game/sprites/{}.ron", thing["sprite"].as_str().unwrap()));
        let art = image::open(sandbox.path("game/sprites").join(sprite["image"].as_str().unwrap())).unwrap();
        let [x, y] = ["x", "y"].map(|axis| thing[axis].as_i64().unwrap());
        image::imageops::replace(&mut canvas, &art.into_rgba8(), x, y);
    }
    canvas
}

/// The box round the pixels of one colour.
#[track_caller]
fn patch(picture: &RgbaImage, color: [u8; 4]) -> [u32; 4] {
    let (xs, ys): (Vec<_>, Vec<_>) =
        picture.enumerate_pixels().filter(|(.., pixel)| pixel.0 == color).map(|(x, y, _)| (x, y)).unzip();
    let [x, y] = [&xs, &ys].map(|all| *all.iter().min().unwrap());
    [x, y, xs.iter().max().unwrap() + 1 - x, ys.iter().max().unwrap() + 1 - y]
}

fn above_floor(level: &Value) -> Vec<[i64; 4]> {
    rects(&level["platforms"]).into_iter().filter(|[_, y, ..]| *y < 112).collect()
}

#[test]
fn a_tile_that_keeps_its_shape_is_centred_in_its_object() {
    let object = objects("deco", r#"<object id="1" gid="1" x="32" y="64" width="64" height="16"/>"#);
    let sandbox = map("", &(tileset(r#"fillmode="preserve-aspect-fit""#, "") + &object));
    assert_eq!(patch(&scenery(&sandbox), RED), [56, 48, 16, 16]);
}

#[test]
fn a_tile_offset_grows_with_its_object_and_is_not_flipped() {
    let object = objects("deco", r#"<object id="1" gid="2147483649" x="64" y="64" width="32" height="32"/>"#);
    let sandbox = map("", &(tileset(r#"objectalignment="center""#, r#"<tileoffset x="3" y="-2"/>"#) + &object));
    assert_eq!(patch(&scenery(&sandbox), RED), [54, 44, 32, 32]);
}

#[test]
fn the_render_order_says_which_wide_tile_is_in_front() {
    let wide = r#"<tileset firstgid="1" name="wide"><tile id="0"><image source="two.png"/></tile></tileset>"#;
    for (order, color) in [("right-down", RED), ("left-down", BLUE)] {
        let sandbox = map(&format!(r#"renderorder="{order}""#), &(wide.to_owned() + &row(r#"name="deco""#, &[1, 1])));
        assert_eq!(scenery(&sandbox).get_pixel(20, 8).0, color, "{order}");
    }
}

#[test]
fn tints_multiply_through_groups_and_an_object_has_its_own_opacity() {
    let layer = row(r##"name="deco" tintcolor="#80ffffff""##, &[1]);
    let faint = objects("deco", r#"<object id="1" gid="2" x="32" y="16" opacity="0.25"/>"#);
    let picture =
        scenery(&map("", &format!(r##"{}<group tintcolor="#40ffff">{layer}</group>{faint}"##, tileset("", ""))));
    assert_eq!(picture.get_pixel(8, 8).0, [64, 0, 0, 128]);
    assert!((63..=64).contains(&picture.get_pixel(40, 8)[3]));
}

#[test]
fn a_repeating_image_goes_both_ways_from_its_offset() {
    let layer = r#"<imagelayer name="sky" offsetx="72" offsety="8" repeatx="1"><image source="two.png"/></imagelayer>"#;
    let picture = scenery(&map("", layer));
    assert_eq!((patch(&picture, BLUE), patch(&picture, RED)), ([0, 8, 160, 16], [8, 8, 144, 16]));
}

#[test]
fn a_repeating_image_covers_an_infinite_map_and_does_not_enlarge_it() {
    let layer = r#"<imagelayer name="sky" offsetx="8" repeatx="1"><image source="two.png"/></imagelayer>"#;
    let sandbox = map(r#"infinite="1""#, layer);
    assert_eq!(patch(&scenery(&sandbox), BLUE), [0, 0, 160, 16]);
    assert_eq!(import(&sandbox, "in.tmx").level["size"][0], 160);
}

#[test]
fn old_layers_have_a_place_in_cells_or_in_pixels() {
    let image = r#"<imagelayer name="sky" x="40" y="50"><image source="two.png" trans="ff0000"/></imagelayer>"#;
    let picture = scenery(&map("", &(tileset("", "") + &row(r#"name="deco" x="2" y="1""#, &[1]) + image)));
    assert_eq!((patch(&picture, RED), patch(&picture, BLUE)), ([32, 16, 16, 16], [56, 50, 16, 16]));
}

#[test]
fn a_tile_may_be_part_of_a_picture_inside_the_map() {
    let sandbox = map("", "");
    let data = base64::engine::general_purpose::STANDARD.encode(std::fs::read(sandbox.path("two.png")).unwrap());
    let image = format!(r#"<image format="png"><data encoding="base64">{data}</data></image>"#);
    let set = format!(r#"<tileset firstgid="1"><tile id="0" x="20" width="8" height="4">{image}</tile></tileset>"#);
    // The fourth bit is for hexagons.
    sandbox.write("in.tmx", tmx("", &(set + &row(r#"name="deco""#, &[0x1000_0001]))));
    assert_eq!(patch(&scenery(&sandbox), BLUE), [0, 12, 8, 4]);
}

#[test]
fn a_lost_picture_is_noted_only_if_its_tile_is_used() {
    let tiles = r#"<tile id="0"><image source="two.png"/></tile><tile id="5"><image source="gone.png"/></tile>"#;
    for (gid, is_noted) in [(1, false), (6, true)] {
        let sandbox = map("", &format!(r#"<tileset firstgid="1">{tiles}</tileset>{}"#, row(r#"name="deco""#, &[gid])));
        assert_eq!(import(&sandbox, "in.tmx").notes.contains("gone.png"), is_noted);
    }
}

#[test]
fn text_and_blend_modes_are_noted_and_text_is_no_platform() {
    let text = objects("walls", r#"<object id="1" x="40" y="60" width="80" height="19"><text>Jump</text></object>"#);
    let sandbox = map("", &(tileset("", "") + &row(r#"name="shadow" mode="multiply""#, &[1]) + &text));
    let Imported { level, notes } = import(&sandbox, "in.tmx");
    assert_eq!(rects(&level["platforms"]), [[0, 112, 160, 16]]);
    assert!(notes.contains("multiply") && notes.contains("Text on"), "{notes}");
}

#[test]
fn a_capsule_has_round_ends_and_a_flat_top() {
    let capsule = objects("walls", r#"<object id="1" x="32" y="32" width="96" height="32"><capsule/></object>"#);
    let steps = above_floor(&import(&map("", &capsule), "in.tmx").level);
    let covers = |px, py| steps.iter().any(|&[x, y, w, h]| (x..x + w).contains(&px) && (y..y + h).contains(&py));
    assert!(covers(49, 32) && covers(110, 32) && covers(34, 48) && covers(125, 48), "{steps:?}");
    assert!(!covers(33, 33) && !covers(126, 62), "{steps:?}");
}

#[test]
fn a_collision_shape_may_be_a_template_and_counts_though_hidden() {
    let shape = r#"<object id="1" template="corner.tx" x="8" visible="0"/>"#;
    let set = tileset("", &format!(r#"<tile id="0"><objectgroup>{shape}</objectgroup></tile>"#));
    let sandbox = map("", &(set + &row(r#"name="walls""#, &[0, 1])));
    sandbox.refuses("import in.tmx --into game", &["in.tmx", "corner.tx"]);
    sandbox.write("corner.tx", r#"<template><object width="8" height="4"/></template>"#);
    let Imported { level, notes } = import(&sandbox, "in.tmx");
    assert_eq!(above_floor(&level), [[24, 0, 8, 4]]);
    assert!(notes.contains("hidden collision shape"), "{notes}");
}

#[test]
fn a_list_reads_alike_in_xml_and_json() {
    let list =
        r#"<item type="int" value="10"/><item value="key"/><item type="list"><item type="bool" value="true"/></item>"#;
    let sandbox = map("", &format!(r#"<properties><property name="loot" type="list">{list}</property></properties>"#));
    let inner = json!({ "type": "list", "value": [{ "type": "bool", "value": true }] });
    let list = json!([{ "type": "int", "value": 10 }, { "type": "string", "value": "key" }, inner]);
    let properties = json!([{ "name": "loot", "type": "list", "value": list }]);
    let map =
        json!({ "width": 9, "height": 9, "tilewidth": 16, "tileheight": 16, "layers": [], "properties": properties });
    sandbox.write("in.tmj", map.to_string());
    for file in ["in.tmx", "in.tmj"] {
        assert_eq!(import(&sandbox, file).level["props"]["loot"], "10, key, [true]", "{file}");
    }
}

fn class(name: &str, used_as: &str, members: &Value) -> Value {
    json!({ "name": name, "type": "class", "useAs": [used_as], "members": members })
}

#[test]
fn the_nearest_project_gives_classes_their_defaults() {
    let drop = json!({ "name": "drop", "type": "class", "propertyType": "Drop", "value": { "count": 2 } });
    let classes = [
        class("Drop", "property", &json!([{ "name": "count", "value": 1 }, { "name": "what", "value": "ore" }])),
        class("Thing", "object", &json!([{ "name": "solid", "value": true }, { "name": "hp", "value": 3 }, drop])),
        class("Thing", "map", &json!([{ "name": "music", "value": "drip" }])),
    ];
    let own = r#"<properties><property name="hp" value="5"/></properties>"#;
    let object = format!(r#"<object id="1" type="Thing" x="32" y="64" width="16" height="16">{own}</object>"#);
    let sandbox = Sandbox::new();
    sandbox.write("maps/in.tmx", tmx(r#"class="Thing""#, &objects("misc", &object)));
    sandbox.write("game.tiled-project", json!({ "propertyTypes": classes }).to_string());
    let level = import(&sandbox, "maps/in.tmx").level;
    let platform = items(&level["platforms"]).iter().find(|platform| platform["y"] == 64).unwrap();
    assert_eq!(platform["props"], json!({ "solid": "true", "hp": "5", "drop.count": "2", "drop.what": "ore" }));
    assert_eq!(level["props"]["music"], "drip");
}

#[test]
fn object_types_from_before_classes_give_defaults_to_tiles() {
    let sandbox = map("", &(tileset("", r#"<tile id="1" type="Thing"/>"#) + &row(r#"name="a""#, &[1, 2])));
    let property = r#"<property name="solid" type="bool" default="true"/>"#;
    sandbox
        .write("types.xml", format!(r#"<objecttypes><objecttype name="Thing">{property}</objecttype></objecttypes>"#));
    sandbox.write("game.tiled-project", r#"{ "objectTypesFile": "types.xml" }"#);
    assert_eq!(above_floor(&import(&sandbox, "in.tmx --map solid:true=solid").level), [[16, 0, 16, 16]]);
}

#[test]
fn old_json_has_the_properties_of_tiles_apart() {
    let old = json!({ "1": { "firm": "yes" } });
    let set = json!({ "firstgid": 1, "image": "two.png", "tilewidth": 16, "tileheight": 16, "tileproperties": old });
    let layer = json!({ "type": "tilelayer", "name": "a", "width": 3, "height": 1, "data": [1, 2, 1] });
    let old =
        json!({ "width": 9, "height": 9, "tilewidth": 16, "tileheight": 16, "layers": [layer], "tilesets": [set] });
    let sandbox = map("", "");
    sandbox.write("in.json", old.to_string());
    assert_eq!(above_floor(&import(&sandbox, "in.json --map firm:yes=solid").level), [[16, 0, 16, 16]]);
}

#[test]
fn a_world_brings_the_maps_that_it_lists_or_matches_once_each() {
    let sandbox = map("", "");
    for file in ["room-0-0.tmx", "room-1-0.tmx", "room-2-0.tmx.bak"] {
        sandbox.write(file, tmx("", ""));
    }
    let maps = json!([{ "fileName": "in.tmx", "x": -160, "y": 0 }, { "fileName": "room-0-0.tmx", "x": 0, "y": 0 }]);
    let pattern = json!({ "regexp": r"room-(\d+)-(\d+)\.tmx", "multiplierX": 160, "multiplierY": 128 });
    sandbox.write("all.world", json!({ "maps": maps, "patterns": [pattern] }).to_string());
    let levels = ["in", "room-0-0", "room-1-0"].map(|name| format!("game/levels/{name}.ron"));
    assert_eq!(sandbox.ok("import all.world --into game")["levels"], json!(levels.map(|file| native(&file))));
}

#[test]
fn a_bad_world_is_refused_with_its_cause() {
    for (world, cause) in [
        (json!({}), "lists none"),
        (json!({ "maps": [{ "fileName": "gone.tmx" }] }), "gone.tmx"),
        (json!({ "maps": [{ "fileName": "in.tmx", "x": 1e12 }] }), "limit"),
        (json!({ "maps": [{ "fileName": "all.world" }] }), "not a map"),
        (json!({ "patterns": [{ "regexp": "(" }] }), "pattern"),
        (json!({ "patterns": [{ "regexp": "(.)" }] }), "two groups"),
    ] {
        map("", "")
            .write("all.world", world.to_string())
            .refuses("import all.world --into game", &["all.world", cause]);
    }
}

#[test]
fn a_bad_map_or_project_is_refused_with_its_cause() {
    map(r#"orientation="oblique" skewx="8""#, "").refuses("import in.tmx --into game", &["in.tmx", "oblique"]);
    map("", r#"<group name="far" parallaxx="nan"/>"#).refuses("import in.tmx --into game", &["far", "parallax"]);

    let sandbox = map(r#"class="Loop""#, "");
    sandbox.write("game.tiled-project", "{").refuses("import in.tmx --into game", &["game.tiled-project", "cut short"]);
    let itself = json!([{ "name": "next", "type": "class", "propertyType": "Loop", "value": {} }]);
    sandbox.write("game.tiled-project", json!({ "propertyTypes": [class("Loop", "map", &itself)] }).to_string());
    sandbox.refuses("import in.tmx --into game", &["in.tmx", "holds itself"]);
}
