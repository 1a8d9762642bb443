//! Tile layers out to Tiled, and back with what was edited there.

use std::io::Read;

use base64::Engine;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items};

const LEVEL: &str = "levels/cave.ron";
const X: u32 = 1 << 31;
const Y: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

const CAVE: &str = r##"Level(
    version: 2,
    size: (16, 8),
    view: (16, 8),
    world: (40, 50),
    player: (sprite: "dot", x: 0, y: 0),
    goal: (x: 12, y: 0, w: 2, h: 2, needs: 1),
    platforms: [(x: 4, y: 2, w: 6, h: 3, kind: Solid, slope: BottomLeft, tile: "dot", belt: 1.5)],
    pickups: [(sprite: "dot", x: 2, y: 0, key: "red")],
    zones: [
        (kind: Ladder, x: 8, y: 0, w: 4, h: 8),
        (kind: Custom("boss <1>"), x: 0, y: 0, w: 3, h: 3),
        (kind: Exit, x: 15, y: 0, w: 1, h: 8, to: "cave.ron", at: (1, 2)),
    ],
    scenery: [
        (sprite: "rock", x: 1, y: 1, frame: 1, front: true, flip: X),
        (sprite: "dot", x: 2, y: 2),
        (sprite: "rock", x: 3, y: 3, parallax: 0.5, parallax_y: 0.25),
    ],
    tiles: [
        (name: "mist & \"fog\"", tileset: "rock", x: 1, y: -3, parallax: 0.3, opacity: 0.123456789, tint: "#80ff40",
            hidden: true, locked: true, front: true, props: {"a": "<b>", "blank": " "}, rows: ["2"]),
        (name: "platforms", tileset: "rock", x: 4, rows: [". 1x", "0 2dy 0 0"]),
        (name: "platforms", tileset: "rock", ghost: true),
    ],
)"##;

const ROCK: &str = r#"Sprite(
    version: 2, role: Tile, image: "rock.png", size: (4, 4), margin: 1, spacing: 1,
    platforms: [
        (x: 0, y: 0, w: 4, h: 4, kind: Solid, spring: 9.0, frames: [0]),
        (x: 0, y: 0, w: 4, h: 4, kind: Solid, slope: BottomRight, frames: [1]),
    ],
    zones: [(kind: Hazard, x: 1, y: 2, w: 2, h: 2, frames: [2])],
    terrains: [(name: "stone", frame: 0, joins: [E, S], weight: 2.0)],
    animations: {"drip": (frames: [2, 1], ticks: 10)},
)"#;

fn cave() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(LEVEL, CAVE).write("sprites/rock.ron", ROCK).draw("sprites/rock.png", &["################"; 6]);
    sandbox.write("sprites/dot.ron", r#"Sprite(version: 1, image: "dot.png", size: (2, 2))"#);
    sandbox.draw("sprites/dot.png", &["##", "#."]);
    sandbox
}

fn exported(sandbox: &Sandbox) -> Value {
    sandbox.ok(&format!("export {LEVEL} --out out/cave.tmj"));
    serde_json::from_str(&sandbox.read("out/cave.tmj")).unwrap()
}

/// The level that `map` becomes, and the import's notes.
fn imported(sandbox: &Sandbox, map: &Value) -> (Value, String) {
    sandbox.write("out/cave.tmj", map.to_string());
    let notes = sandbox.ok("import out/cave.tmj --into back")["warnings"].to_string();
    (sandbox.fields(&format!("back/{LEVEL}")), notes)
}

fn layer<'a>(map: &'a mut Value, name: &str) -> &'a mut Value {
    map["layers"].as_array_mut().unwrap().iter_mut().find(|layer| layer["name"] == name).unwrap()
}

fn gids(layer: &Value) -> Vec<u32> {
    let packed = base64::engine::general_purpose::STANDARD.decode(layer["data"].as_str().unwrap()).unwrap();
    let mut bytes = Vec::new();
    flate2::read::ZlibDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn pick<const N: usize>(object: &Value, fields: [&str; N]) -> Value {
    fields.iter().map(|&field| object[field].clone()).collect()
}

fn column(list: &Value, field: &str) -> Value {
    items(list).iter().map(|item| item[field].clone()).collect()
}

fn assert_comes_back(sandbox: &Sandbox, files: &[&str]) {
    for extension in ["tmx", "tmj"] {
        sandbox.ok(&format!("export {LEVEL} --out out/cave.{extension}"));
        assert_eq!(sandbox.ok(&format!("import out/cave.{extension} --into {extension}"))["warnings"], json!([]));
        for file in files {
            assert_eq!(sandbox.fields(&format!("{extension}/{file}")), sandbox.fields(file), "{file} by {extension}");
        }
    }
}

#[test]
fn tile_layers_are_tileds_own_in_the_order_that_they_are_drawn() {
    let mut map = exported(&cave());
    assert_eq!(pick(&map, ["width", "height", "tilewidth", "tileheight"]), json!([4, 2, 4, 4]));
    let names = json!([
        "back scenery",
        "platforms",
        "platforms",
        "scenery",
        "zones",
        "platforms (objects)",
        "goal",
        "pickups",
        "viruses",
        "player",
        "front scenery",
        "mist & \"fog\""
    ]);
    assert_eq!(column(&map["layers"], "name"), names);
    // It begins a cell in, and reaches a cell past the level.
    assert_eq!(gids(layer(&mut map, "platforms")), [0, 0, 2 | X, 0, 0, 0, 1, 3 | DIAGONAL | Y, 1, 1]);
    let mist = pick(&map["layers"][11], ["offsetx", "offsety", "parallaxy", "opacity", "tintcolor", "visible"]);
    assert_eq!(mist, json!([1, -3, 0.3, 0.123456789, "#80ff40", false]));
    assert_eq!(layer(&mut map, "front scenery")["objects"][0]["gid"], 2 | X);
    assert_eq!(column(&layer(&mut map, "zones")["objects"], "type"), json!(["ladder", "zone", "exit"]));
}

#[test]
fn a_tileset_has_its_sheet_shapes_animations_and_terrains() {
    let rock = &exported(&cave())["tilesets"][0];
    let sheet = pick(rock, ["name", "image", "columns", "tilecount", "margin", "spacing"]);
    assert_eq!(sheet, json!(["rock", "cave-art/rock-sheet.png", 3, 3, 1, 1]));
    let shape = |tile: usize| &rock["tiles"][tile]["objectgroup"]["objects"][0];
    assert_eq!(shape(1)["polygon"], json!([{ "x": 4, "y": 4 }, { "x": 0, "y": 4 }, { "x": 4, "y": 0 }]));
    assert_eq!(pick(shape(2), ["type", "x", "y", "width", "height"]), json!(["hazard", 1, 2, 2, 2]));
    let frames = json!([{ "tileid": 2, "duration": 167 }, { "tileid": 1, "duration": 167 }]);
    assert_eq!(rock["tiles"][2]["animation"], frames);
    let stone = json!(["stone", "edge", [{ "tileid": 0, "wangid": [0, 0, 1, 0, 1, 0, 0, 0] }]]);
    assert_eq!(pick(&rock["wangsets"][0], ["name", "type", "wangtiles"]), stone);
}

#[test]
fn a_level_with_tiles_comes_back_whole() {
    assert_comes_back(&cave(), &[LEVEL, "sprites/rock.ron", "sprites/dot.ron"]);
}

#[test]
fn a_level_with_tiles_comes_back_whole_from_json() {
    let sandbox = cave();
    for (file, name) in [(LEVEL, "cave"), ("sprites/rock.ron", "rock"), ("sprites/dot.ron", "dot")] {
        sandbox.ok(&format!("export {file} --out {name}.json"));
    }
    sandbox.ok("import cave.json --into back");
    for file in [LEVEL, "sprites/rock.ron"] {
        assert_eq!(sandbox.fields(&format!("back/{file}")), sandbox.fields(file), "{file}");
    }
}

#[test]
fn layers_of_several_cell_sizes_share_a_finer_grid() {
    let sandbox = cave();
    sandbox.write("sprites/slab.ron", "Sprite(version: 1, role: Tile, size: (6, 4))");
    sandbox.replace(LEVEL, r#"tileset: "rock", ghost: true"#, r#"tileset: "slab", rows: ["", "0 0x"]"#);
    let map = exported(&sandbox);
    assert_eq!(pick(&map, ["width", "height", "tilewidth", "tileheight"]), json!([8, 2, 2, 4]));
    assert_eq!(gids(&map["layers"][2])[8..12], [4, 0, 0, 4 | X]);
    assert_comes_back(&sandbox, &[LEVEL, "sprites/slab.ron"]);
}

#[test]
fn more_cells_than_an_import_takes_as_pieces_come_back() {
    let sandbox = cave();
    sandbox.replace(LEVEL, "ghost: true", &format!("rows: [{}]", "\"2100*1\",".repeat(1000)));
    assert_comes_back(&sandbox, &[LEVEL]);
    assert!(sandbox.read("out/cave.tmx").len() < 200_000);
}

#[test]
fn a_vast_level_is_an_infinite_map() {
    let sandbox = cave();
    sandbox.replace(LEVEL, "size: (16, 8)", "size: (4000000, 40000)");
    sandbox.replace(LEVEL, "ghost: true", r#"rows: ["1 900000*. 2y"]"#);
    assert_eq!(exported(&sandbox)["infinite"], true);
    assert_comes_back(&sandbox, &[LEVEL]);
}

#[test]
fn layers_come_back_as_they_were_edited() {
    let sandbox = cave();
    let mut map = exported(&sandbox);
    let painted = |name: &str, data: [u32; 8]| json!({ "type": "tilelayer", "name": name, "width": 4, "height": 2, "data": data });
    let mut ground = painted("ground", [3, 0, 0, 0, 0, 0, 2 | Y, 0]);
    ground["properties"] = map["layers"][1]["properties"].clone();
    ground["visible"] = json!(false);
    let layers = map["layers"].as_array_mut().unwrap();
    layers[1] = ground;
    layers.remove(2);
    layers.push(painted("vines", [0, 1, 0, 0, 0, 0, 0, 0]));

    let (level, notes) = imported(&sandbox, &map);
    let layers = items(&level["tiles"]).iter().map(|layer| pick(layer, ["name", "x", "hidden", "front", "rows"]));
    let wanted = json!([
        ["mist & \"fog\"", 1, true, true, ["2"]],
        ["ground", 0, true, false, ["2", ". . 1y"]],
        ["vines", 0, false, true, [". 0"]],
    ]);
    assert_eq!((layers.collect::<Value>(), notes.as_str()), (wanted, "[]"));
}

#[test]
fn a_tileset_that_was_added_becomes_a_sprite_with_a_layer_of_its_own() {
    let sandbox = cave();
    let mut map = exported(&sandbox);
    sandbox.draw("out/moss.png", &["#########"; 4]);
    let shapes = json!({ "type": "objectgroup", "objects": [{ "id": 1, "x": 0, "y": 1, "width": 4, "height": 3 }] });
    map["tilesets"].as_array_mut().unwrap().push(json!({
        "firstgid": 100, "name": "moss", "image": "moss.png", "tilewidth": 4, "tileheight": 4, "columns": 2,
        "tilecount": 2, "tiles": [{ "id": 1, "objectgroup": shapes }],
    }));
    map["layers"][2]["data"] = json!([1, 101, 0, 0, 0, 0, 0, 0]);

    let (level, notes) = imported(&sandbox, &map);
    assert_eq!(pick(&level["tiles"][3], ["tileset", "ghost", "rows"]), json!(["moss", true, [". 1"]]));
    assert!(notes.contains("became 2 layers"), "{notes}");
    let solid = &sandbox.fields("back/sprites/moss.ron")["platforms"][0];
    assert_eq!(pick(solid, ["kind", "y", "h", "frames"]), json!(["Solid", 1, 3, [1]]));
}

#[test]
fn a_tiles_edited_shape_keeps_its_traits() {
    let sandbox = cave();
    let mut map = exported(&sandbox);
    let tiles = &mut map["tilesets"][0]["tiles"];
    tiles[0]["objectgroup"]["objects"][0]["height"] = json!(2);
    tiles[2]["animation"] = json!([{ "tileid": 2, "duration": 50 }, { "tileid": 0, "duration": 50 }]);
    imported(&sandbox, &map);
    let rock = sandbox.fields("back/sprites/rock.ron");
    assert_eq!(pick(&rock["platforms"][1], ["h", "spring", "frames"]), json!([2, 9.0, [0]]));
    assert_eq!(rock["animations"], json!({ "drip": { "frames": [2, 0], "ticks": 3 } }));
}

#[test]
fn a_triangle_is_a_slope_and_other_shapes_get_a_note() {
    let sandbox = cave();
    let mut map = exported(&sandbox);
    let points = json!([{ "x": 0, "y": 0 }, { "x": 8, "y": 0 }, { "x": 8, "y": -4 }]);
    layer(&mut map, "platforms (objects)")["objects"] = json!([
        { "id": 50, "type": "solid", "x": 2, "y": 6, "polygon": points },
        { "id": 51, "type": "oneway", "x": 0, "y": 0, "width": 4, "height": 2, "ellipse": true },
    ]);
    layer(&mut map, "pickups")["objects"][0]["rotation"] = json!(90);

    let (level, notes) = imported(&sandbox, &map);
    let shapes = [0, 1].map(|at| pick(&level["platforms"][at], ["x", "y", "w", "h", "slope"]));
    assert_eq!(shapes, [json!([2, 2, 8, 4, "BottomRight"]), json!([0, 0, 4, 2, null])]);
    assert!(notes.contains("is no upright rectangle") && notes.contains("cannot be turned"), "{notes}");
}
