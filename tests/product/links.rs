//! `import --link` and `sync`.

use serde_json::{Value, json};

use crate::maps::{Map, SLOPE, each, object, object_with, properties};
use crate::sandbox::{Sandbox, items, rects};

const LEVEL: &str = "game/levels/m.ron";
const HILL: [&str; 4] = ["..........", "..........", "....21....", "1111111111"];

fn coin(id: u32, x: i32) -> String {
    object(id, "coin", [x, 8, 8, 8])
}

fn map(ground: &[&str], things: &[String]) -> Map {
    let ends = [object(1, "Player", [16, 32, 12, 16]), object(2, "Exit", [144, 16, 16, 32])];
    Map::default().tileset_has(SLOPE).cells("Ground", ground).objects("Things", &[&ends[..], things].concat())
}

#[track_caller]
fn linked(map: Map) -> Sandbox {
    let sandbox = Sandbox::new();
    map.save(&sandbox, "m.tmx");
    sandbox.ok("import art/m.tmx --into game --link");
    sandbox.ok("sync game --check");
    sandbox
}

fn xs(sandbox: &Sandbox) -> Vec<i64> {
    let mut all: Vec<_> = items(&sandbox.fields(LEVEL)["pickups"]).iter().filter_map(|one| one["x"].as_i64()).collect();
    all.sort_unstable();
    all
}

fn walks_to_the_end(sandbox: &Sandbox) -> Value {
    sandbox
        .write("walk.ron", format!(r#"Replay(version: 1, level: "{LEVEL}", inputs: [(600, [Right])], expect: Won)"#));
    sandbox.ok("replay walk.ron")
}

#[test]
fn tiles_keep_their_shapes_and_animations_and_each_layer_its_role() {
    let animated = r#"<tile id="3"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="200"/></animation></tile>"#;
    let ledge = ["11........", "..........", "..........", ".........."];
    let sandbox = linked(map(&HILL, &[]).tileset_has(animated).cells("Ledges", &ledge).cells("Foreground", &ledge));
    let level = sandbox.fields(LEVEL);
    assert_eq!(each(&level["tiles"], "tileset"), json!(["blocks", "blocks-oneway", "blocks"]));
    assert_eq!((each(&level["tiles"], "front"), &level["scenery"]), (json!([false, false, true]), &json!([])));
    let tileset = sandbox.fields("game/sprites/blocks.ron");
    assert_eq!(each(&tileset["platforms"], "slope"), json!([null, "BottomRight"]));
    assert_eq!(tileset["animations"]["tile-3"], json!({ "frames": [3, 0, 0], "ticks": 6 }));
    walks_to_the_end(&sandbox);
}

#[test]
fn objects_become_slopes_zones_springs_keys_doors_and_paths() {
    let things = [
        object_with(3, "ground", [32, 48, 0, 0], r#"<polygon points="0,0 16,-8 32,-8 48,0"/>"#),
        object(4, "ladder", [0, 0, 16, 48]),
        object(5, "water", [0, 0, 8, 8]),
        object(6, "lava", [0, 60, 8, 4]),
        object(7, "checkpoint", [96, 16, 8, 32]),
        object(8, "spring", [0, 0, 8, 4]),
        object_with(9, "key", [100, 36, 8, 8], &properties(&["color=red"])),
        object_with(10, "door", [128, 0, 8, 48], &properties(&["color=red"])),
        object(11, "bat", [32, 0, 8, 8]),
        object_with(12, "", [36, 4, 0, 0], r#"<polyline points="0,0 40,0"/>"#),
    ];
    let sandbox = linked(map(&["..........", "..........", "..........", "1111111111"], &things));
    let level = sandbox.fields(LEVEL);
    assert_eq!(each(&level["zones"], "kind"), json!(["Ladder", "Water", "Hazard", "Checkpoint"]));
    assert_eq!(
        rects(&level["platforms"]),
        [[0, 0, 8, 4], [32, 40, 16, 8], [48, 40, 16, 8], [64, 40, 16, 8], [128, 0, 8, 48]]
    );
    let having = |field: &str| {
        Value::from_iter(items(&each(&level["platforms"], field)).iter().filter(|value| !value.is_null()).cloned())
    };
    assert_eq!((having("slope"), having("lock")), (json!(["BottomRight", "BottomLeft"]), json!(["red"])));
    assert_eq!((items(&having("spring")).len(), &level["pickups"][0]["key"]), (1, &json!("red")));
    assert_eq!(level["viruses"][0]["path"]["to"], json!([[72, 0]]));
    assert_eq!(walks_to_the_end(&sandbox)["checkpoint"], 3);
}

#[test]
fn what_changed_on_one_side_is_merged_by_field_and_by_cell() {
    let sandbox = linked(map(&HILL, &[coin(4, 64), coin(5, 96), coin(6, 112), coin(7, 120)]));
    sandbox.replace(LEVEL, "x: 96,", "x: 100,");
    sandbox.replace(LEVEL, "x: 64, y: 8,", r#"x: 64, y: 8, key: "mine","#);
    sandbox.replace(
        LEVEL,
        r#"(sprite: "coin", x: 112, y: 8, source: "6"),"#,
        "// Mine\n(sprite: \"coin\", x: 1, y: 8),",
    );
    sandbox.replace(LEVEL, r#""10*0""#, r#""9*0 3""#);
    sandbox.replace("game/sprites/coin.ron", "w: 8, h: 8", "w: 9, h: 9");
    sandbox.ok("sync game --check");

    map(
        &["..........", "..........", "......21..", "1111111111"],
        &[coin(4, 48), coin(5, 96), coin(6, 112), coin(8, 32)],
    )
    .save(&sandbox, "m.tmx");
    let before = sandbox.read(LEVEL);
    assert!(sandbox.json("sync game --check", 1)["changed"].to_string().contains("m.ron"));
    assert_eq!(sandbox.read(LEVEL), before);
    assert_eq!(sandbox.ok("sync game")["conflicts"], json!([]));
    assert_eq!(xs(&sandbox), [1, 32, 48, 100]);
    let text = sandbox.read(LEVEL);
    assert!(
        ["// Mine", r#"x: 48, y: 8, key: "mine""#, r#""6*. 1 0""#, r#""9*0 3""#].iter().all(|kept| text.contains(kept)),
        "{text}"
    );
    assert!(sandbox.read("game/sprites/coin.ron").contains("w: 9"));
    sandbox.ok("sync game --check");
}

#[test]
fn a_conflict_keeps_my_version_and_stands_until_it_is_settled() {
    for (side, kept, row) in [("mine", [70, 100], "9*0 3"), ("theirs", [120, 120], "9*0 1")] {
        let sandbox = linked(map(&HILL, &[coin(4, 64), coin(5, 96)]));
        sandbox.replace(LEVEL, "x: 96,", "x: 100,");
        sandbox.replace(LEVEL, "x: 64,", "x: 70,");
        sandbox.replace(LEVEL, r#""10*0""#, r#""9*0 3""#);
        map(&[HILL[0], HILL[1], HILL[2], "1111111112"], &[coin(5, 120), coin(6, 120)]).save(&sandbox, "m.tmx");
        for _ in 0..2 {
            let messages = each(&sandbox.json("sync game", 1)["conflicts"], "message");
            let wanted = [
                "The coin at 100, 8 was changed on both sides: place",
                "The coin at 70, 8 was deleted on one side and changed on the other",
                "The layer \"Ground\" was changed on both sides: 1 cell",
            ];
            assert_eq!((messages, xs(&sandbox)), (json!(wanted), vec![70, 100, 120]));
        }
        sandbox.ok(&format!("sync game --keep {side}"));
        assert_eq!(xs(&sandbox)[..2], kept);
        assert!(sandbox.read(LEVEL).contains(row));
        sandbox.ok("sync game --check");
    }
}

#[test]
fn a_source_that_is_missing_or_half_written_changes_nothing() {
    for file in ["m.tmx", "blocks.png"] {
        let sandbox = linked(map(&HILL, &[coin(4, 64)]));
        let before = sandbox.read(LEVEL);
        map(&HILL, &[]).save(&sandbox, "m.tmx");
        let path = sandbox.path(&format!("art/{file}"));
        std::fs::write(&path, &std::fs::read(&path).unwrap()[..90]).unwrap();
        sandbox.refuses("sync game", &[file]);
        std::fs::remove_file(&path).unwrap();
        sandbox.refuses("sync game", &[file]);
        assert_eq!(sandbox.read(LEVEL), before);
    }
}

#[test]
fn a_link_survives_a_clone_with_other_line_ends() {
    let sandbox = linked(map(&HILL, &[coin(4, 64)]));
    let clone = Sandbox::new();
    for file in sandbox.files() {
        let bytes = std::fs::read(sandbox.path(&file)).unwrap();
        clone.write(&file, String::from_utf8(bytes.clone()).map_or(bytes, |text| text.replace('\n', "\r\n").into()));
    }
    drop(sandbox);
    clone.ok("sync game --check");
    clone.replace("art/m.tmx", r#"x="64""#, r#"x="80""#);
    clone.ok("sync game");
    assert_eq!(xs(&clone), [80]);
}

#[test]
fn the_next_map_has_the_roles_and_sprites_of_the_first_and_a_door_leads_to_it() {
    let sandbox = Sandbox::new();
    let door = object_with(5, "door", [96, 16, 16, 32], &properties(&["next=n.tmx"]));
    map(&HILL, &[object(4, "Blorb", [64, 0, 8, 8]), door]).save(&sandbox, "m.tmx");
    map(&HILL, &[object(4, "Blorb", [32, 0, 8, 8])]).save(&sandbox, "n.tmx");
    sandbox.ok("import art/m.tmx --into game --link --map Blorb=virus");
    assert_eq!(sandbox.ok("import art/n.tmx --into game --link")["sprites"], json!([]));
    assert_eq!(sandbox.fields("game/levels/n.ron")["viruses"][0]["sprite"], "blorb");
    sandbox.ok("sync game");
    assert_eq!(each(&sandbox.fields(LEVEL)["zones"], "to"), json!(["n.ron"]));
    sandbox.ok("check game --solve");
}

#[test]
fn the_maps_of_a_world_are_joined_and_one_that_goes_takes_its_level_unless_that_was_edited() {
    for is_edited in [false, true] {
        let sandbox = Sandbox::new();
        let floor = Map::default().cells("Ground", &["..........", "..........", "..........", "1111111111"]);
        floor.clone().objects("Things", &[object(1, "Player", [16, 32, 12, 16])]).save(&sandbox, "m.tmx");
        floor.save(&sandbox, "n.tmx");
        let second = r#", {"fileName": "n.tmx", "x": 160, "y": 0}"#;
        sandbox.write("art/all.world", format!(r#"{{"maps": [{{"fileName": "m.tmx", "x": 0, "y": 0}}{second}]}}"#));
        sandbox.ok("import art/all.world --into game --link");
        let next = sandbox.fields("game/levels/n.ron");
        assert_eq!((&next["world"], each(&next["zones"], "to")), (&json!([160, 0]), json!(["m.ron"])));
        assert_eq!(walks_to_the_end(&sandbox)["exit"], 0);

        if is_edited {
            sandbox.replace("game/levels/n.ron", "name: \"n\"", "name: \"Mine\"");
        }
        sandbox.replace("art/all.world", second, "");
        sandbox.json("sync game", i32::from(is_edited));
        assert_eq!(sandbox.path("game/levels/n.ron").exists(), is_edited);
    }
}

#[test]
fn an_infinite_map_that_grows_to_the_left_takes_my_edits_along() {
    let sandbox = Sandbox::new();
    let write = |left: i32| {
        let chunk = json!({ "x": left, "y": 2, "width": 8 - left, "height": 1, "data": vec![1; (8 - left) as usize] });
        let coin = json!({ "id": 1, "type": "coin", "x": 64, "y": 0, "width": 8, "height": 8 });
        let layers = json!([{ "type": "tilelayer", "name": "ground", "chunks": [chunk] }, { "type": "objectgroup", "objects": [coin] }]);
        let tileset =
            json!({ "firstgid": 1, "name": "plain", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1 });
        let map =
            json!({ "infinite": true, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers });
        sandbox.write("m.tmj", map.to_string());
    };
    write(0);
    sandbox.ok("import m.tmj --into game --link");
    sandbox.replace(LEVEL, "x: 64, y: 0", "x: 70, y: 0");
    write(-2);
    sandbox.ok("sync game");
    assert_eq!(xs(&sandbox), [102]);
    assert!(sandbox.read(LEVEL).contains(r#""10*0""#));
}

#[test]
fn new_art_comes_from_a_sheet_or_a_picture_and_the_designers_boxes_stay() {
    let sandbox = Sandbox::copy_of("outside");
    let art = |name: &str| image::open(sandbox.path(&format!("game/sprites/{name}.png"))).unwrap().into_rgba8();
    sandbox.ok("import sheet.json --into game");
    sandbox.replace("game/sprites/sheet.ron", "boxes: [", "boxes: [(kind: Feet, x: 0, y: 7, w: 3, h: 1),");
    sandbox.refuses("import sheet.json --into game --link", &["sheet.ron", "--overwrite"]);
    sandbox.ok("import sheet.json --into game --link --overwrite");
    let (boxes, before) = (sandbox.fields("game/sprites/sheet.ron")["boxes"].clone(), art("sheet"));
    let mut pixels = image::open(sandbox.path("sheet.png")).unwrap();
    pixels.invert();
    pixels.save(sandbox.path("sheet.png")).unwrap();
    sandbox.draw("rock.png", &["##..", "####"]).ok("import rock.png --into game --link");
    sandbox.draw("rock.png", &["..##", "####"]).ok("sync game");
    assert_ne!(art("sheet"), before);
    assert_eq!((art("rock").get_pixel(0, 0).0[3], &boxes[0]["kind"]), (0, &json!("Feet")));
    assert_eq!(sandbox.fields("game/sprites/sheet.ron")["boxes"], boxes);

    sandbox.draw("rock.png", &["###", "###", "###"]).refuses("sync game", &["rock.png", "does not divide"]);
}

#[test]
fn a_slice_is_an_attack_box_only_if_it_is_linked() {
    for (flag, kind) in [("", json!({ "Custom": "attack" })), ("--link", json!("Attack"))] {
        let sandbox = Sandbox::new();
        let frame = json!({ "frame": { "x": 0, "y": 0, "w": 2, "h": 1 }, "duration": 100 });
        let slice = json!({ "name": "attack", "keys": [{ "frame": 0, "bounds": { "x": 1, "y": 0, "w": 4, "h": 1 } }] });
        let sheet = json!({ "frames": [frame], "meta": { "image": "a.png", "slices": [slice] } });
        sandbox
            .draw("a.png", &["##"])
            .write("a.json", sheet.to_string())
            .ok(&format!("import a.json --into game {flag}"));
        assert_eq!(sandbox.fields("game/sprites/a.ron")["boxes"][0]["kind"], kind);
    }
}
