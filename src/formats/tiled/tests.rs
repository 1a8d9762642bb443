//! What the reader describes and a flattened import does not show.

use std::path::Path;

use super::native::animations_by_frame;
use crate::formats::{Foreign, LabelKind, ReadOptions, read};
use crate::geometry::Place;
use crate::model::{Animation, Sprite};

/// A map with one tileset of four tiles, whose sheet is missing.
fn described(in_tileset: &str, layers: &str) -> Foreign {
    let grid = r#"tilewidth="16" tileheight="16""#;
    let head = format!(r#"firstgid="10" name="cave" {grid} tilecount="4" columns="2""#);
    let tileset = format!(r#"<tileset {head}><image source="none.png"/>{in_tileset}</tileset>"#);
    let text = format!(r#"<map width="2" height="1" {grid}>{tileset}{layers}</map>"#);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/outside/made-up.tmx");
    read(&path, text.into_bytes(), ReadOptions::default()).unwrap()
}

fn terrains(in_tileset: &str) -> Vec<(String, u32, u8, f64)> {
    let tiles = described(in_tileset, "").tilesets.remove(0).terrains;
    tiles.into_iter().map(|tile| (tile.name, tile.frame, tile.joins.0, tile.weight.get())).collect()
}

#[test]
fn each_colour_of_a_wang_set_is_a_terrain() {
    let colors = r#"<wangcolor name="moss"/><wangcolor name=""/>"#;
    let tiles = r#"<wangtile tileid="1" wangid="1,1,1,0,2,0,0,0"/><wangtile tileid="9" wangid="1,1,1,1,1,1,1,1"/>"#;
    let set = format!(
        r#"<tile id="1" probability="0.5"/><wangsets><wangset name="rock">{colors}{tiles}</wangset></wangsets>"#
    );
    assert_eq!(terrains(&set), [("moss".into(), 1, 0b111, 0.5), ("rock".into(), 1, 0b1_0000, 0.5)]);
}

#[test]
fn old_terrains_are_corners() {
    let bottom = [("moss".into(), 2, 0b10_1000, 1.0)];
    assert_eq!(
        terrains(r#"<terraintypes><terrain name="moss"/></terraintypes><tile id="2" terrain=",,0,0"/>"#),
        bottom
    );
    let set = r#"<wangset><wangcornercolor name="moss"/><wangtile tileid="2" wangid="0x00101000"/></wangset>"#;
    assert_eq!(terrains(&format!("<wangsets>{set}</wangsets>")), bottom);
}

#[test]
fn a_cell_has_the_labels_of_its_tile_and_every_tile_is_listed() {
    let shapes =
        r#"<objectgroup><object type="ledge" width="16" height="4"/><object width="4" height="4"/></objectgroup>"#;
    let tile =
        format!(r#"<tile id="1" type="rock">{shapes}<animation><frame tileid="3" duration="80"/></animation></tile>"#);
    let source =
        described(&tile, r#"<layer name="a" width="2" height="1"><data encoding="csv">0,2147483659</data></layer>"#);
    let set = &source.tilesets[0];
    assert_eq!((set.tiles.len(), set.columns, set.tiles[&1].animation[0].number), (4, 2, 3));

    let cell = &source.maps[0].pieces[0];
    let labels = &source.labels[cell.labels];
    let mut expected = set.tiles[&cell.tile.unwrap().number].labels.clone().on_layer_of(labels);
    expected.numbers.push("11".into());
    assert_eq!((labels, labels.numbers[0].as_str(), labels.hints[0].as_str()), (&expected, "cave#1", "cave"));

    let [named, plain] = cell.contours.as_deref().unwrap() else { panic!("the tile has two shapes") };
    let shape = &source.labels[named.labels.unwrap()];
    assert_eq!((shape.kind, shape.class.as_deref(), plain.labels), (LabelKind::Shape, Some("ledge"), None));
}

#[test]
fn layers_have_ids_and_what_their_groups_give() {
    let inner = r#"<objectgroup id="7" parallaxy="0.5" opacity="0.5"/><objectgroup name="a"/><objectgroup name="a"/>"#;
    let source = described("", &format!(r#"<group visible="0" parallaxx="0.25" parallaxy="0.5">{inner}</group>"#));
    let layers = &source.maps[0].layers;
    assert_eq!(layers.iter().map(|layer| layer.id.as_str()).collect::<Vec<_>>(), ["7", "a", "a 2"]);
    assert_eq!((layers[0].is_hidden, layers[0].opacity, layers[0].parallax), (true, 0.5, Place::new(0.25, 0.25)));
}

#[test]
fn properties_tie_an_object_to_others_and_to_a_map() {
    let object =
        |id: u32, properties: &str| format!(r#"<object id="{id}"><properties>{properties}</properties></object>"#);
    let objects = [
        object(4, r#"<property name="route" type="object" value="6"/><property name="key" type="object" value="0"/>"#),
        object(5, r#"<property name="nextLevel" value="cave"/>"#),
        object(0, r#"<property name="music" value="cave"/><property name="art" value="sheet.json"/>"#),
    ];
    let source = described("", &format!(r#"<objectgroup id="3">{}</objectgroup>"#, objects.concat()));
    let [lift, door, plain] = &source.maps[0].pieces[..] else { panic!("the map has three objects") };
    assert_eq!([lift, plain].map(|piece| piece.id.as_deref()), [Some("4"), Some("3/2")]);
    assert_eq!(lift.ties.as_ref().unwrap().pieces, ["6".into()]);
    assert!(door.ties.as_ref().unwrap().map.as_ref().unwrap().ends_with("outside/cave.tmx"));
    assert!(plain.ties.is_none());
}

#[test]
fn a_long_name_is_cut_short_before_many_parts_copy_it() {
    let long = "a".repeat(1000);
    let set =
        format!(r#"<wangset><wangcolor name="{long}"/><wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/></wangset>"#);
    let source = described(&format!("<wangsets>{set}</wangsets>"), &format!(r#"<objectgroup name="{long}"/>"#));
    assert_eq!(source.tilesets[0].terrains[0].name, long[..255]);
    assert_eq!(source.maps[0].layers[0].id, long[..255]);
}

#[test]
fn a_tile_has_no_animation_that_the_game_does_not_play_there() {
    let mut sprite = Sprite::defaults();
    sprite.animations.insert("first".into(), Animation::of(vec![0, 1]));
    sprite.animations.insert("last".into(), Animation::of(vec![0, 9]));
    assert_eq!(animations_by_frame(&sprite, 10)[&0].frames, [0, 9]);
    assert!(animations_by_frame(&sprite, 2).is_empty());
}
