//! Small files that ask for more than can be given, and files that no tool wrote.

use image::GrayImage;

use crate::maps::{Map, object, properties};
use crate::sandbox::{Sandbox, items};
use crate::world::{on_floor, project};

const IMPORT: &str = "import art/m.tmx --into game";

fn saved(map: Map) -> Sandbox {
    let sandbox = Sandbox::new();
    map.save(&sandbox, "m.tmx");
    sandbox
}

fn megabyte_of_properties() -> String {
    properties(&[&format!("story={}", "a".repeat(1 << 20))])
}

fn floor() -> Map {
    Map::default().cells("Ground", &["....", "1111"])
}

#[test]
fn what_a_tile_passes_on_counts_for_each_object_and_platform_of_it() {
    let tile = format!(r#"<tile id="0">{}</tile>"#, megabyte_of_properties());
    let objects = vec![r#"<object gid="1"/>"#.to_string(); 300];
    saved(floor().tileset_has(&tile).objects("Things", &objects)).refuses(IMPORT, &["m.tmx", "\"Things\"", "512 MiB"]);
    saved(Map::default().cells("OneWay", &["1"; 130]).tileset_has(&tile)).refuses(IMPORT, &["m.tmx", "128 MiB"]);
}

#[test]
fn what_a_group_passes_on_counts_for_each_layer_of_it() {
    let sandbox = saved(floor());
    let group = format!("<group>{}{}</group></map>", megabyte_of_properties(), "<imagelayer/>".repeat(300));
    sandbox.replace("art/m.tmx", "</map>", &group);
    sandbox.refuses(IMPORT, &["m.tmx", "layer", "512 MiB"]);
}

#[test]
fn the_shapes_of_a_tile_count_for_each_cell_of_it() {
    let points = "0,0 9,9 ".repeat(5000);
    let tile =
        format!(r#"<tile id="0"><objectgroup><object><polyline points="{points}"/></object></objectgroup></tile>"#);
    let map = Map::default().cells("Ground", &[&"1".repeat(1700)]).tileset_has(&tile);
    saved(map).refuses(IMPORT, &["m.tmx", "\"Ground\"", "16777216 corners"]);
}

#[test]
fn a_template_counts_for_each_shape_of_it() {
    let shapes = r#"<object template="big.tx"/>"#.repeat(600);
    let sandbox = saved(floor().tileset_has(&format!(r#"<tile id="0"><objectgroup>{shapes}</objectgroup></tile>"#)));
    sandbox.write("art/big.tx", format!("<template><object>{}</object></template>", megabyte_of_properties()));
    sandbox.refuses(IMPORT, &["m.tmx", "tile 0", "512 MiB"]);
}

#[test]
fn the_boxes_of_a_tile_count_for_each_frame_of_it() {
    let boxes = r#"<object width="4" height="4"/>"#.repeat(1000);
    let frames = r#"<frame tileid="0" duration="100"/>"#.repeat(1001);
    let tile = format!(r#"<tile id="0"><objectgroup>{boxes}</objectgroup><animation>{frames}</animation></tile>"#);
    let sandbox = Sandbox::new();
    sandbox.write("a.tsx", format!(r#"<tileset tilewidth="16" tileheight="16">{tile}</tileset>"#));
    sandbox.refuses("import a.tsx --into game", &["a.tsx", "1000000 boxes"]);
}

#[test]
fn a_start_is_found_on_slopes_of_very_many_columns() {
    let ramp = |row| format!(r#"<object y="{}"><polygon points="0,0 4000000,16 0,16"/></object>"#, 64 + 16 * row);
    let ramps: String = (0..200).map(ramp).collect();
    let size = r#"width="250000" height="204" tilewidth="16" tileheight="16""#;
    let sandbox = Sandbox::new();
    sandbox.write("m.tmx", format!(r#"<map {size}><objectgroup name="Solid">{ramps}</objectgroup></map>"#));
    sandbox.ok("import m.tmx --link --player walker --into game");
    let level = sandbox.fields("game/levels/m.ron");
    assert_eq!(items(&level["platforms"]).len(), 200);
    // At the ramp's very end it would stick out of the level. An eighth of the way along, the ramp is a pixel lower.
    assert_eq!([&level["player"]["x"], &level["player"]["y"]], [499_996, 65 - 28]);
}

#[test]
fn a_name_that_every_tile_copies_is_short() {
    let sandbox = saved(floor());
    sandbox.replace("art/m.tmx", r#"name="blocks""#, &format!(r#"name="{}""#, "a".repeat(256)));
    sandbox.refuses(IMPORT, &["m.tmx", "255 bytes"]);
}

#[test]
fn an_ldtk_project_has_at_most_ten_thousand_levels() {
    let levels = vec![r#"{"identifier": "L", "pxWid": 16, "pxHei": 16, "layerInstances": []}"#; 10_001].join(",");
    let sandbox = Sandbox::new();
    sandbox.write("a.ldtk", format!(r#"{{"levels": [{levels}]}}"#));
    sandbox.refuses("import a.ldtk --into game", &["a.ldtk", "10001 levels"]);
}

#[test]
fn a_formatted_number_in_a_grid_is_not_taken_for_a_word() {
    let sandbox = Sandbox::new();
    for number in ["2.15E+09", "(1)", "1-", "1\u{a0}200"] {
        sandbox.write("m.csv", format!("E1,1-1\n1,{number}\n"));
        sandbox.refuses("import m.csv --into game", &["m.csv:2", "column 2", number, "number format"]);
    }
}

#[test]
fn a_link_holds_only_what_an_import_could_have_written() {
    let sandbox = Sandbox::new();
    sandbox.write("m.txt", "P G\n###\n").ok("import m.txt --into . --link");
    sandbox.refuses("export links/m.link --out m.json", &["m.link", "this is a link"]);
    let sound = sandbox.read("links/m.link");
    let level = r#"file: "levels/m.ron","#;
    let cases = [
        ("cell: 16", "cell: 0", "m.link:9: a cell is from 1"),
        (level, r#"file: "","#, "m.link:15: \"\" is no level or sprite"),
        (level, r#"file: "../m.ron","#, "inside the project"),
        (level, r#"file: "levels/m.ron", corner: (0, -2147483648),"#, "m.link:15: the corner"),
    ];
    for (old, new, why) in cases {
        sandbox.write("links/m.link", &sound).replace("links/m.link", old, new);
        sandbox.refuses("sync", &[why]);
    }
}

#[test]
fn a_sync_writes_no_level_that_both_sides_together_put_past_a_limit() {
    let map = || floor().objects("Things", &[object(1, "Player", [0, 0, 12, 16])]);
    let sandbox = saved(map());
    sandbox.ok("import art/m.tmx --into game --link");
    let own = r#"(tileset: "blocks", rows: ["0"]),"#.repeat(255);
    sandbox.replace("game/levels/m.ron", "tiles: [", &format!("tiles: [{own}"));
    let before = sandbox.read("game/levels/m.ron");
    map().cells("Background", &["1111", "...."]).save(&sandbox, "m.tmx");
    sandbox.refuses("sync game", &["m.tmx", "m.ron", "256"]);
    assert_eq!(sandbox.read("game/levels/m.ron"), before);
}

#[test]
fn a_play_test_is_read_up_to_a_hundred_hours() {
    let sandbox = project("");
    sandbox.write("a.playtest", "Replay(version: 2, level: \"../level.ron\", inputs: [(2160000, [])])\n".repeat(12));
    let report = sandbox.json("report a.playtest", 1);
    assert_eq!(report["levels"][0]["attempts"], 10);
    assert_eq!(
        items(&report["errors"]),
        ["a.playtest:11: the rest is left out: a file can have 100 hours of attempts"]
    );
}

fn with_cells(shape: &str, rows: &str) -> Sandbox {
    let sandbox = on_floor("", &format!(r#"tiles: [(tileset: "set", rows: [{rows}])]"#));
    sandbox.replace("levels/level.ron", "version: 1", "version: 2");
    sandbox.write("sprites/set.ron", format!("Sprite(version: 2, role: Tile, size: (4, 4), platforms: [{shape}])"));
    sandbox
}

#[test]
fn an_export_refuses_cells_that_do_not_merge_into_few() {
    let sandbox = with_cells("(x: 0, y: 0, w: 4, h: 4, kind: Solid, slope: BottomLeft)", &r#""1000*0","#.repeat(501));
    for target in ["json", "tiled", "godot"] {
        sandbox.refuses(&format!("export . --for {target} --out out"), &["\"level\"", "500000"]);
    }
}

#[test]
fn an_export_for_tiled_spells_out_only_so_many_empty_cells() {
    let sandbox = with_cells("", r#""0""#);
    sandbox.replace("levels/level.ron", "(1000, 300)", "(16384, 8196)");
    sandbox.refuses("export . --for tiled --out out", &["\"level\"", "8388608"]);
}

#[test]
fn an_export_as_json_spells_out_only_so_many_empty_cells() {
    let layer = format!(r#"(tileset: "set", rows: [{}"7999*. 0"]),"#, r#""0","#.repeat(7999));
    let sandbox = with_cells("", r#""0""#);
    sandbox.replace("levels/level.ron", "tiles: [", &format!("tiles: [{}", layer.repeat(3)));
    sandbox.refuses("export . --for json --out out", &["\"level\"", "134217728"]);
}

#[test]
fn an_export_as_json_spells_out_only_so_many_boxes() {
    let boxes = "(kind: Death, x: 0, y: 0, w: 4, h: 4),".repeat(8);
    let animations = r#"{"idle": (frames: [65535], ticks: 6)}"#;
    let sandbox = Sandbox::new();
    sandbox.write("a.ron", format!("Sprite(version: 1, size: (4, 4), boxes: [{boxes}], animations: {animations})"));
    sandbox.refuses("export a.ron --out a.json", &["500000 boxes"]);
}

#[test]
fn a_page_holds_only_as_much_art_as_a_browser_can() {
    let sandbox = on_floor("", r#"viruses: [(sprite: "bug", x: 0, y: 0), (sprite: "rock", x: 0, y: 0)]"#);
    GrayImage::new(8192, 4097).save(sandbox.path("sprites/big.png")).unwrap();
    for name in ["bug", "rock"] {
        sandbox.write(&format!("sprites/{name}.ron"), r#"Sprite(version: 1, image: "big.png", size: (8192, 4097))"#);
    }
    sandbox.refuses("export . --for web --out game.html", &["257 MiB", "256 MiB", "\"rock\""]);
}
