//! How a level that was exported to Tiled comes back whole.
//!
//! What Tiled can edit is taken from the map: places, sizes, flips, classes, tiles and properties. The rest travels as
//! RON in properties of Boxwright's own.

use std::path::Path;
use std::sync::Arc;

pub use super::schema::SHEET;
use super::tiles::OpenTileset;
use crate::files::{self, Error, ron};
use crate::formats::{Foreign, Map, Piece};
use crate::geometry::{Rect, Size};
use crate::model::{Document, DocumentKind, Flip, Image, Layer, Name, Named, PlatformKind, Props, Thing};

/// On the map, its level with no things. On an object, its thing, if that has more to it than Tiled shows.
pub const EXTRAS: &str = "boxwright";
/// On a tile: the name of the sprite that it shows, and that sprite.
pub const NAME: &str = "boxwright:name";
pub const SPRITE: &str = "boxwright:sprite";
/// The side of the exported map's cells.
pub const CELL: i32 = 16;

/// Whether a designer's value survives as a Tiled property. Those that do not travel in the RON.
pub fn is_plain((name, value): (&String, &String)) -> bool {
    let is_xml = |text: &str| {
        text.chars().all(|c| matches!(c, '\n' | '\t') || !(c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')))
    };
    !name.is_empty()
        && !name.starts_with(EXTRAS)
        && is_xml(name)
        && is_xml(value)
        && (value.is_empty() || !value.trim().is_empty())
}

pub fn own_props(props: &Props) -> Props {
    props
        .iter()
        .filter(|(name, _)| !name.starts_with(EXTRAS))
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect()
}

pub fn class_of(thing: &Thing) -> String {
    thing.platform_kind().map_or(thing.layer().name().into(), |kind| kind.name().to_lowercase())
}

/// The thing that an object is, if it has no more to it than Tiled shows. `None` if it needs a sprite and has none.
pub fn as_shown(layer: Layer, rect: Rect, sprite: Option<Name>, kind: Option<PlatformKind>) -> Option<Thing> {
    let mut thing =
        if layer.has_size() { Thing::sized(layer, rect, sprite) } else { Thing::placed(layer, sprite?, rect.corner()) };
    thing.set_platform_kind(kind.unwrap_or_default());
    Some(thing)
}

pub fn is_exported(map: &Map) -> bool {
    map.props.contains_key(EXTRAS)
}

pub fn restore(path: &Path, map: Map, sets: &[OpenTileset], source: &mut Foreign) -> Result<(), Error> {
    let in_property =
        |error: Error| Error::new(path, format!("the property \"{EXTRAS}\" is damaged: {}", error.message()));
    let parse =
        |text: &str, kind| ron::parse(path, text, Some(kind)).map(|(document, _)| document).map_err(in_property);
    let Document::Level(mut level) = parse(&map.props[EXTRAS], DocumentKind::Level)? else { return Ok(()) };

    let settings = level.settings_mut();
    let in_cells = |size: Size| [size.w, size.h].map(|side| (side + CELL - 1) / CELL);
    settings.size = map.size.filter(|&size| in_cells(size) != in_cells(settings.size)).unwrap_or(settings.size);
    settings.sky = map.sky;
    settings.props.extend(own_props(&map.props));

    let mut things = Vec::new();
    for piece in &map.pieces {
        let labels = &source.labels[piece.labels];
        match restore_thing(piece, labels.class.as_deref(), labels.layers.first(), level.start())
            .map_err(in_property)?
        {
            Some(thing) => things.push(thing),
            None => source.notes.add("Something with no class of Boxwright's, or no sprite, was left out"),
        }
    }
    level.add(things);
    source.levels.push((map.name, level));

    for (set, tile) in sets.iter().flat_map(|set| set.tileset.tiles.iter().map(move |tile| (set, &tile.properties.0))) {
        let Some((name, text)) = tile.get(NAME).zip(tile.get(SPRITE)) else { continue };
        let Document::Sprite(sprite) = parse(text, DocumentKind::Sprite)? else { continue };
        let mut sprite = Arc::unwrap_or_clone(sprite);
        if let Some(sheet) = tile.get(SHEET) {
            sprite.sheet = Some(Arc::new(Image::new(files::art::read(&files::resolve(&set.file, sheet))?)));
        }
        source.sprites.push((name.as_str().into(), sprite));
    }
    Ok(())
}

/// An object that was added in Tiled with no class is of the layer that it is on.
fn restore_thing(
    piece: &Piece,
    class: Option<&str>,
    on: Option<&String>,
    start: &Thing,
) -> Result<Option<Thing>, Error> {
    let props = piece.props.as_deref().cloned().unwrap_or_default();
    let kind = class.and_then(PlatformKind::named);
    let rect = piece.bounds();
    let by_field = || Layer::ALL.iter().copied().find(|layer| on.is_some_and(|name| name == layer.field()));
    let Some(layer) = kind.map(|_| Layer::Platform).or_else(|| Layer::named(class?)).or_else(by_field) else {
        return Ok(None);
    };

    let carried = props
        .get(EXTRAS)
        .map(|text| ron::parse_clipping(text))
        .transpose()?
        .and_then(|mut clipping| clipping.things.pop());
    let carried =
        if layer == Layer::Start { Some(start.clone()) } else { carried.filter(|thing| thing.layer() == layer) };
    let sprite = props.get(NAME).map(|name| Name::from(name.as_str())).or_else(|| carried.as_ref()?.sprite().cloned());
    let Some(mut thing) = carried.or_else(|| as_shown(layer, rect, sprite.clone(), kind)) else { return Ok(None) };
    thing.set_rect(rect);
    thing.set_sprite(sprite);
    thing.set_flip(Flip::new(piece.quad.across.x < 0.0, piece.quad.down.y < 0.0));
    thing.set_props(thing.props().clone().into_iter().chain(own_props(&props)).collect());
    if let Some(kind) = kind {
        thing.set_platform_kind(kind);
    }
    Ok(thing.is_within_limits().then_some(thing))
}
