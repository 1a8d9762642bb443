//! `export`, and the way back.

use serde_json::{Value, json};

use crate::sandbox::{ROOT, Sandbox};

const LEVEL: &str = "levels/every-field.ron";

#[test]
fn json_has_the_defaults_filled_in_and_the_boxes_of_each_frame() {
    let sandbox = Sandbox::copy_of("format-1");
    let (level, hero) = (sandbox.fields(LEVEL), sandbox.fields("sprites/hero.ron"));
    assert_eq!((&level["platforms"][1]["kind"], &level["viruses"][0]["path"]["wait"]), (&json!("OneWay"), &json!(0)));
    assert_eq!([0, 1].map(|frame| hero["frames"][frame]["boxes"].as_array().unwrap().len()), [7, 8]);
    assert_eq!(hero["frames"][1]["source"], json!({ "x": 16, "y": 0, "w": 16, "h": 16 }));
}

#[test]
fn a_level_comes_back_whole_from_tiled_into_an_empty_project() {
    for extension in ["tmx", "tmj"] {
        let sandbox = Sandbox::copy_of("format-1");
        sandbox.ok(&format!("export {LEVEL} --out out/every-field.{extension}"));
        sandbox.ok(&format!("import out/every-field.{extension} --into back"));
        let sprites = sandbox.files().into_iter().filter(|file| file.starts_with("sprites/") && file.ends_with(".ron"));
        for file in sprites.chain([LEVEL.into()]) {
            assert_eq!(sandbox.fields(&format!("back/{file}")), sandbox.fields(&file), "{file} by {extension}");
        }
    }
}

#[test]
fn a_level_comes_back_whole_from_json() {
    let sandbox = Sandbox::copy_of("format-1");
    sandbox.ok(&format!("export {LEVEL} --out copy.json"));
    sandbox.ok("import copy.json --into .");
    assert_eq!(sandbox.fields("levels/copy.ron"), sandbox.fields(LEVEL));
}

#[test]
fn the_manual_has_the_schema_that_the_program_prints() {
    let kept = std::fs::read_to_string(format!("{ROOT}/docs/export.schema.json")).unwrap().replace('\r', "");
    assert!(Sandbox::new().run("schema").out == kept, "run `boxwright schema > docs/export.schema.json`");
}

#[test]
fn the_schema_names_every_field_that_is_exported() {
    fn assert_named(value: &Value, schema: &str) {
        for (name, inner) in value.as_object().into_iter().flatten() {
            assert!(schema.contains(&format!("\"{name}\"")), "the schema lacks `{name}`");
            match name.as_str() {
                "props" => {}
                "animations" => {
                    inner.as_object().unwrap().values().for_each(|animation| assert_named(animation, schema))
                }
                _ => assert_named(inner, schema),
            }
        }
        value.as_array().into_iter().flatten().for_each(|item| assert_named(item, schema));
    }
    let schema = std::fs::read_to_string(format!("{ROOT}/docs/export.schema.json")).unwrap();
    let sandbox = Sandbox::copy_of("format-1");
    for file in [LEVEL, "sprites/hero.ron", "levels/replays/midway.ron"] {
        assert_named(&sandbox.fields(file), &schema);
    }
}
