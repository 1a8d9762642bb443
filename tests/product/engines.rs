//! `export --for` an engine. `.ci/engines` loads these exports in the engines themselves.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, files_in, items, native, rects};

const TARGETS: [&str; 4] = ["json", "tiled", "godot", "js"];

fn cave() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("sprites/hero.ron", "Sprite(version: 1, size: (8, 8), boxes: [(kind: Feet, x: 0, y: 6, w: 8, h: 2)])");
    sandbox.draw("sprites/rock.png", &["######"; 2]).write(
        "sprites/rock.ron",
        r#"Sprite(version: 2, image: "rock.png", size: (2, 2),
        platforms: [(x: 0, y: 0, w: 2, h: 2, kind: Solid, frames: [0]), (x: 0, y: 0, w: 2, h: 2, frames: [1])],
        zones: [(kind: Hazard, x: 0, y: 1, w: 2, h: 1, frames: [2])])"#,
    );
    sandbox.write(
        "levels/deep/cave.ron",
        r#"Level(version: 2, size: (40, 20), player: (sprite: "hero", x: 0, y: 0),
        platforms: [(x: 4, y: 10, w: 6, h: 4, kind: Solid), (x: 20, y: 4, w: 8, h: 2, spring: 9.0,
            path: (to: [(30, 4)], speed: 0.5), props: {"name": "7", "say": "\"]\n[node"})],
        tiles: [(name: "ground", tileset: "rock", y: 10, rows: ["0 0 3*. 1 1 2 2y", "0 0x 3*. 1 1"])])"#,
    );
    sandbox
}

fn json_in(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.read(file)).unwrap()
}

#[test]
fn the_same_project_gives_the_same_bytes_wherever_it_is() {
    let [one, other] = [Sandbox::new(), Sandbox::new()];
    for sandbox in [&one, &other] {
        sandbox.ok("new game");
    }
    for target in TARGETS {
        for sandbox in [&one, &other] {
            sandbox.ok(&format!("export game --out {target} --for {target}"));
        }
        let files = files_in(&one.path(target));
        assert!(files.len() > 60 && files == files_in(&other.path(target)));
        for file in files {
            let [a, b] = [&one, &other].map(|sandbox| std::fs::read(sandbox.path(target).join(&file)).unwrap());
            assert!(a == b, "{target}/{file}");
        }
    }
}

#[test]
fn an_export_changes_only_what_it_wrote() {
    let sandbox = cave();
    sandbox.write("out/project.godot", "theirs").write("out/notes.txt", "theirs");
    sandbox
        .write("levels/old.ron", sandbox.read("levels/deep/cave.ron"))
        .write("levels/edited.ron", sandbox.read("levels/old.ron"));
    assert_eq!(sandbox.ok("export . --out out --for godot")["kept"], json!(["out/project.godot"].map(native)));

    sandbox.write("out/scripts/player.gd", "theirs").write("out/levels/edited.tscn", "theirs");
    for level in ["old", "edited"] {
        std::fs::remove_file(sandbox.path(&format!("levels/{level}.ron"))).unwrap();
    }
    sandbox.replace("levels/deep/cave.ron", "x: 20", "x: 21");
    let answer = sandbox.ok("export . --out out --for godot");
    assert_eq!(answer["kept"], json!(["out/project.godot", "out/scripts/player.gd"].map(native)));
    assert_eq!(answer["removed"], json!(["out/levels/old.tscn"].map(native)));
    for file in ["project.godot", "notes.txt", "scripts/player.gd", "levels/edited.tscn"] {
        assert_eq!(sandbox.read(&format!("out/{file}")), "theirs");
    }
    assert!(sandbox.read("out/levels/deep/cave.tscn").contains("Vector2(21, 4)"));
    for (out, cause) in
        [(".", "folder of its own"), ("sprites/out", "folder of its own"), ("out/notes.txt", "is a file")]
    {
        sandbox.refuses(&format!("export . --out {out} --for json"), &[cause]);
    }
}

#[test]
fn json_has_an_index_cells_as_arrays_and_merged_collision() {
    let sandbox = cave();
    sandbox.ok("export . --out out --for json");
    let index = json_in(&sandbox, "out/index.json");
    assert_eq!(index["levels"], json!([{ "name": "deep/cave", "title": "", "file": "levels/deep/cave.json" }]));
    assert_eq!(
        index["sprites"][1],
        json!({ "name": "rock", "role": "Tile", "file": "sprites/rock.json", "image": "sprites/rock.png" })
    );
    assert_eq!(image::open(sandbox.path("out/sprites/rock.png")).unwrap().width(), 6);
    let level = json_in(&sandbox, "out/levels/deep/cave.json");
    assert_eq!(level["cells"][0]["frames"], json!([[0, 0, -1, -1, -1, 1, 1, 2, 2], [0, 0, -1, -1, -1, 1, 1, -1, -1]]));
    assert_eq!(level["cells"][0]["flips"], json!([[0, 0, 0, 0, 0, 0, 0, 0, 2], [0, 1, 0, 0, 0, 0, 0, 0, 0]]));
    let platforms = rects(&level["collision"]["platforms"]);
    assert_eq!(platforms, [[0, 10, 10, 4], [10, 10, 4, 2], [10, 12, 4, 2]]);
    assert_eq!(rects(&level["collision"]["zones"]), [[14, 11, 2, 1], [16, 10, 2, 1]]);
    sandbox.ok("import out/levels/deep/cave.json --into back");
    assert_eq!(sandbox.fields("back/levels/cave.ron")["tiles"], level["tiles"]);
    assert!(sandbox.path("back/sprites/rock.png").exists());
}

#[test]
fn maps_share_tilesets_and_have_typed_properties_and_no_ron() {
    let sandbox = cave();
    sandbox.ok("export . --out out --for tiled");
    let xml = sandbox.read("out/maps/deep/cave.tmx");
    assert!(xml.contains(r#"source="../../tilesets/rock.tsx""#) && !xml.contains("boxwright"));
    let map = json_in(&sandbox, "out/maps/deep/cave.tmj");
    let layer = |name: &str| items(&map["layers"]).iter().find(|layer| layer["name"] == name).unwrap();
    assert_eq!(items(&layer("ground")["data"])[100..102], [json!(2), json!(2)]);
    let route = &layer("paths")["objects"][0];
    assert_eq!(route["polyline"], json!([{ "x": 0, "y": 0 }, { "x": 10, "y": 0 }]));
    let properties = json!([
        { "name": "path", "type": "object", "value": route["id"] },
        { "name": "prop_name", "type": "string", "value": "7" },
        { "name": "say", "type": "string", "value": "\"]\n[node" },
        { "name": "spring", "type": "float", "value": 9.0 },
    ]);
    assert_eq!(layer("platforms")["objects"][1]["properties"], properties);
    assert_eq!(map["tilesets"][0]["tiles"][0]["objectgroup"]["objects"][0]["type"], "feet");
}

#[test]
fn godot_is_told_what_its_scripts_leave_out_and_text_stays_text() {
    let sandbox = cave();
    assert_eq!(sandbox.ok("export . --out out --for godot")["notes"], json!([]));
    assert!(sandbox.read("out/levels/deep/cave.tscn").contains(r#"{"name": "7", "say": "\"]\n[node"}"#));
    assert!(sandbox.read("out/players/hero.tscn").contains("run_speed = 180.0\naccel = 1800.0"));
    sandbox.replace("sprites/hero.ron", "boxes:", "movement: (climb: 1.0), boxes:");
    assert!(sandbox.ok("export . --out out --for godot")["notes"][0].as_str().unwrap().ends_with("climbing"));
}
