//! LDtk projects, built field by field.

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, items, rects};

/// The four tiles of `tiles.png`, which are 4 px a side.
const COLORS: [(char, [u8; 4]); 4] =
    [('r', [255, 0, 0, 255]), ('g', [0, 255, 0, 255]), ('b', [0, 0, 255, 255]), ('w', [255; 4])];

fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

/// One level of 32×16 px, with a floor. Its second layer and that layer's definition take `layer` and `definition`.
fn project(definition: Value, layer: Value) -> Value {
    let floor = json!({
        "__identifier": "Grid", "layerDefUid": 1, "__cWid": 4, "__gridSize": 8, "intGridCsv": [0, 0, 0, 0, 1, 1, 1, 1],
    });
    let layer =
        merged(json!({ "__identifier": "Art", "layerDefUid": 2, "__gridSize": 4, "__tilesetDefUid": 9 }), layer);
    json!({
        "defs": {
            "layers": [
                { "uid": 1, "intGridValues": [{ "value": 1, "identifier": "wall" }] },
                merged(json!({ "uid": 2 }), definition),
            ],
            "tilesets": [{ "uid": 9, "identifier": "Cave", "relPath": "tiles.png", "tileGridSize": 4 }],
        },
        "levels": [{ "identifier": "One", "pxWid": 32, "pxHei": 16, "layerInstances": [floor, layer] }],
    })
}

fn with_tiles(definition: Value, tiles: Value) -> Value {
    project(definition, json!({ "gridTiles": tiles }))
}

/// An entity at 0, 0 whose tile is the 4×2 px round the middle of the picture: `rrgg` over `bbww`.
fn with_entity(definition: Value, entity: Value) -> Value {
    let tile = json!({ "tilesetUid": 9, "x": 2, "y": 3, "w": 4, "h": 2 });
    let entity = merged(json!({ "__identifier": "Sign", "defUid": 5, "px": [0, 0], "__tile": tile }), entity);
    let mut project = project(json!({}), json!({ "entityInstances": [entity] }));
    project["defs"]["entities"] = json!([merged(json!({ "uid": 5 }), definition)]);
    project
}

fn saved(project: &Value) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.ldtk", project.to_string());
    let picture = RgbaImage::from_fn(8, 8, |x, y| Rgba(COLORS[(x / 4 + y / 4 * 2) as usize].1));
    picture.save(sandbox.path("tiles.png")).unwrap();
    sandbox
}

struct Imported {
    sandbox: Sandbox,
    level: Value,
    warnings: String,
}

#[track_caller]
fn import(project: &Value, flags: &str) -> Imported {
    let sandbox = saved(project);
    let report = sandbox.ok(&format!("import in.ldtk --into game {flags}"));
    let level = sandbox.fields(report["levels"][0].as_str().unwrap());
    Imported { sandbox, level, warnings: report["warnings"].to_string() }
}

impl Imported {
    /// The place and the picture of the level's one piece of scenery.
    #[track_caller]
    fn scenery(&self) -> ([i64; 2], RgbaImage) {
        let [thing] = items(&self.level["scenery"]) else { panic!("{}", self.level) };
        let sprite = self.sandbox.fields(&format!("game/sprites/{}.ron", thing["sprite"].as_str().unwrap()));
        let file = self.sandbox.path("game/sprites").join(sprite["image"].as_str().unwrap());
        (["x", "y"].map(|axis| thing[axis].as_i64().unwrap()), image::open(file).unwrap().into_rgba8())
    }

    /// That picture, with a letter for each pixel.
    #[track_caller]
    fn rows(&self) -> Vec<String> {
        let letter = |pixel: &Rgba<u8>| COLORS.iter().find(|(_, color)| *color == pixel.0).map_or('.', |one| one.0);
        self.scenery().1.rows().map(|row| row.map(letter).collect()).collect()
    }
}

#[test]
fn an_entitys_tile_fills_its_rectangle_as_its_render_mode_says() {
    for (mode, size, rows) in [
        ("FitInside", [8, 2], &["..rrgg..", "..bbww.."][..]),
        ("Stretch", [8, 2], &["rrrrgggg", "bbbbwwww"]),
        ("Repeat", [6, 3], &["rrggrr", "bbwwbb", "rrggrr"]),
        ("Cover", [4, 4], &["rrgg", "rrgg", "bbww", "bbww"]),
        ("FullSizeCropped", [2, 4], &["..", "rg", "bw", ".."]),
        ("FullSizeUncropped", [6, 2], &[".rrgg.", ".bbww."]),
        ("NineSlice", [8, 3], &["rrgrgrgg", "bbwbwbww", "bbwbwbww"]),
    ] {
        let definition = json!({ "tileRenderMode": mode, "nineSliceBorders": [1, 1, 0, 1] });
        let entity = json!({ "width": size[0], "height": size[1], "__pivot": [0.5, 0.5], "px": [8.0, 4.0 + f64::from(size[1]) / 2.0] });
        assert_eq!(import(&with_entity(definition, entity), "").rows(), rows, "{mode}");
    }
}

#[test]
fn art_that_reaches_past_its_entity_is_reported() {
    let project = with_entity(json!({ "tileRenderMode": "FullSizeUncropped" }), json!({ "width": 2, "height": 2 }));
    assert!(import(&project, "").warnings.contains("reaches past its rectangle"));
}

#[test]
fn equal_entities_share_one_sprite() {
    let mut project = with_entity(json!({}), json!({ "__identifier": "Spike", "width": 8, "height": 2 }));
    let entities = &mut project["levels"][0]["layerInstances"][1]["entityInstances"];
    *entities = json!([entities[0], merged(entities[0].clone(), json!({ "px": [16, 0] }))]);
    let level = import(&project, "").level;
    let [first, second] = items(&level["viruses"]) else { panic!("{level}") };
    assert_eq!(first["sprite"], second["sprite"]);
}

#[test]
fn an_old_entity_has_its_definitions_size_and_pivot_and_a_src_rect() {
    let definition = json!({ "width": 4, "height": 4, "pivotX": 0.5, "pivotY": 1 });
    let entity = json!({ "px": [10, 8], "__tile": { "tilesetUid": 9, "srcRect": [4, 0, 4, 4] } });
    let imported = import(&with_entity(definition, entity), "");
    assert_eq!(imported.scenery().0, [8, 4]);
    assert_eq!(imported.rows(), ["gggg"; 4]);
}

#[test]
fn opacity_comes_from_the_layer_the_tile_and_the_entity() {
    let tiles =
        project(json!({}), json!({ "__opacity": 0.5, "gridTiles": [{ "px": [0, 0], "src": [0, 0], "a": 0.5 }] }));
    assert_eq!(import(&tiles, "").scenery().1[(0, 0)].0, [255, 0, 0, 63]);
    let entity = with_entity(json!({ "tileOpacity": 0.5 }), json!({ "width": 4, "height": 2 }));
    assert_eq!(import(&entity, "").scenery().1[(0, 0)].0, [255, 0, 0, 127]);
}

#[test]
fn a_hidden_layer_keeps_its_roles_and_loses_its_scenery() {
    let mut project = with_entity(json!({}), json!({}));
    for layer in [0, 1] {
        project["levels"][0]["layerInstances"][layer]["visible"] = json!(false);
    }
    let level = import(&project, "").level;
    assert_eq!((rects(&level["platforms"]), items(&level["scenery"])), (vec![[0, 8, 32, 8]], &[][..]));
}

#[test]
fn the_last_of_stacked_tiles_is_in_front() {
    let tiles = json!([{ "px": [0, 0], "src": [0, 0] }, { "px": [2, 0], "src": [0, 4] }]);
    assert_eq!(import(&project(json!({}), json!({ "autoLayerTiles": tiles })), "").rows(), ["rrbbbb"; 4]);
}

#[test]
fn a_tile_smaller_than_its_cell_lies_at_its_pivot_and_flips_with_the_cell() {
    for (flips, place) in [(0, [12, 0]), (1, [8, 0]), (2, [12, 4])] {
        let layer = json!({ "__gridSize": 8, "gridTiles": [{ "px": [8, 0], "src": [0, 0], "f": flips }] });
        assert_eq!(import(&project(json!({ "tilePivotX": 1 }), layer), "").scenery().0, place);
    }
}

#[test]
fn a_layer_with_parallax_lies_where_ldtk_shows_it() {
    // The middle of the view starts at 320, 180, and that of the level is at 16, 8.
    for (is_scaled, place, side) in [(true, [164, 92], 2), (false, [160, 90], 4)] {
        let definition = json!({ "parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": is_scaled });
        let imported = import(&with_tiles(definition, json!([{ "px": [8, 4], "src": [0, 0] }])), "");
        let (at, picture) = imported.scenery();
        assert_eq!((at, picture.width()), (place, side));
    }
}

#[test]
fn a_tile_takes_a_role_by_its_number_its_tag_or_its_data() {
    let mut project = with_tiles(json!({}), json!([{ "px": [0, 0], "src": [1, 1] }, { "px": [8, 0], "src": [5, 5] }]));
    // Two tiles to a row, so the second is number 3.
    let tileset = json!({
        "tileGridSize": 2, "padding": 1, "spacing": 2,
        "enumTags": [{ "enumValueId": "Hot", "tileIds": [3] }], "customData": [{ "tileId": 3, "data": "stove" }],
    });
    project["defs"]["tilesets"][0] = merged(project["defs"]["tilesets"][0].take(), tileset);
    for name in ["Cave#3", "Hot:true", "stove"] {
        let level = import(&project, &format!("--map {name}=virus")).level;
        let [virus] = items(&level["viruses"]) else { panic!("{name}: {level}") };
        assert_eq!(virus["x"], 8);
    }
}

#[test]
fn a_background_is_placed_by_its_mode_and_its_pivot() {
    for (mode, place, top_row) in [
        ("Unscaled", [24, 0], "rrrrgggg"),
        ("Contain", [16, 0], "rrrrrrrrgggggggg"),
        ("Cover", [0, 0], "rrrrrrrrrrrrrrrrgggggggggggggggg"),
        ("Repeat", [0, 0], "rrrrggggrrrrggggrrrrggggrrrrgggg"),
    ] {
        let mut project = project(json!({}), json!({}));
        let background = json!({ "bgRelPath": "tiles.png", "bgPos": mode, "bgPivotX": 1, "bgPivotY": 0 });
        project["levels"][0] = merged(project["levels"][0].take(), background);
        let imported = import(&project, "");
        assert_eq!((imported.scenery().0, imported.rows()[0].as_str()), (place, top_row), "{mode}");
    }
}

#[test]
fn a_background_repeats_from_its_pivot() {
    let mut project = project(json!({}), json!({}));
    let background =
        json!({ "pxWid": 1030, "bgRelPath": "tiles.png", "bgPos": "Repeat", "bgPivotX": 1, "bgPivotY": 0 });
    project["levels"][0] = merged(project["levels"][0].take(), background);
    let rows = import(&project, "").rows();
    assert_eq!(rows[0], format!("rrgggg{}", "rrrrgggg".repeat(128)));
    assert_eq!(rows[15], format!("bbwwww{}", "bbbbwwww".repeat(128)));
}

#[test]
fn tiles_whose_picture_is_not_in_the_project_are_reported() {
    let bare = project(json!({}), json!({ "__tilesetDefUid": null, "gridTiles": [{ "px": [0, 0], "src": [-1, -1] }] }));
    let mut built_in = with_entity(json!({}), json!({}));
    built_in["defs"]["tilesets"][0] = json!({ "uid": 9, "relPath": null, "embedAtlas": "LdtkIcons" });
    for (project, words) in [(bare, "has no tileset"), (built_in, "built-in icons")] {
        let Imported { level, warnings, .. } = import(&project, "");
        assert!(items(&level["scenery"]).is_empty() && warnings.contains(words), "{warnings}");
    }
}

#[test]
fn a_level_file_takes_its_definitions_from_its_project() {
    let project = project(json!({}), json!({}));
    let sandbox = saved(&project);
    sandbox.write("in/One.ldtkl", project["levels"][0].to_string());
    let report = sandbox.ok("import in/One.ldtkl --into game --map wall=oneway");
    assert_eq!(sandbox.fields(report["levels"][0].as_str().unwrap())["platforms"][0]["kind"], "OneWay");

    sandbox.write("in.ldtk", "{\"defs\": ");
    sandbox.refuses("import in/One.ldtkl --into other", &["in.ldtk", "cut short"]);
    std::fs::remove_file(sandbox.path("in.ldtk")).unwrap();
    assert!(sandbox.ok("import in/One.ldtkl --into other")["warnings"].to_string().contains("is not there"));
}

#[test]
fn a_bad_layer_is_refused_with_its_level_and_its_name() {
    for (layer, cause) in [
        (json!({ "__cWid": 2, "intGridCsv": [0, 0, 0, 70_000] }), "the cell at 1, 1 is 70000"),
        (json!({ "intGridCsv": [1] }), "__cWid"),
        (json!({ "__gridSize": 0, "gridTiles": [{ "px": [0, 0], "src": [0, 0] }] }), "__gridSize"),
        (json!({ "entityInstances": [{ "__identifier": "Far", "px": [1e30, 0] }] }), "entity Far"),
    ] {
        saved(&project(json!({}), layer))
            .refuses("import in.ldtk --into game", &["in.ldtk", "level One: layer Art", cause]);
    }
}
