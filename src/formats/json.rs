//! Boxwright's own JSON: the fields of the RON files, with the defaults filled in.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;

use super::{Foreign, parse_json};
use crate::files::ron::{self, Outline};
use crate::files::{self, Error, Layout, fields};
use crate::model::field::{Choice, Entries, Kind, Schema};
use crate::model::{Document, Hitbox, Image, Level, Name, Record, Settings, Sprite, Value};

/// An export spells out the boxes of each frame.
const MOST_BOXES: usize = 500_000;

pub fn write(document: &Document) -> serde_json::Result<String> {
    let text = match document.sprite() {
        Some(sprite) => {
            check_box_count(sprite).map_err(serde::ser::Error::custom)?;
            let mut object = of_record(document);
            object["frames"] = frames(sprite);
            serde_json::to_string_pretty(&object)
        }
        None => serde_json::to_string_pretty(&Filled(document.schema(), &document.entries())),
    };
    Ok(text? + "\n")
}

pub fn of_record(record: &impl Record) -> serde_json::Value {
    json!(Filled(record.schema(), &record.entries()))
}

pub(super) fn check_box_count(sprite: &Sprite) -> Result<(), String> {
    let count = sprite.frame_count() as usize;
    let frames_of = |hitbox: &Hitbox| if hitbox.frames.is_empty() { count } else { hitbox.frames.len() };
    if sprite.boxes.iter().map(frames_of).sum::<usize>() > MOST_BOXES {
        return Err(format!("its frames have more than {MOST_BOXES} boxes between them, which is the limit"));
    }
    Ok(())
}

/// For each frame, where it is in the sheet and the boxes that it has.
fn frames(sprite: &Sprite) -> serde_json::Value {
    let without_frames = |hitbox: &Hitbox| {
        let mut object = of_record(&Hitbox::new(hitbox.kind.clone(), hitbox.rect));
        if let Some(fields) = object.as_object_mut() {
            fields.shift_remove("frames");
        }
        object
    };
    let frame = |number: u32| {
        let boxes: Vec<_> = sprite.boxes.iter().filter(|hitbox| hitbox.is_in(number)).map(without_frames).collect();
        json!({ "source": sprite.source(number).as_ref().map(of_record), "boxes": boxes })
    };
    (0..sprite.frame_count()).map(frame).collect()
}

/// A record with all its fields.
pub(super) struct Filled<'a>(pub &'a Schema, pub &'a Entries);

impl Serialize for Filled<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.fields.iter().map(|field| (field.name, Json(&field.kind, self.1.or_default(field)))))
    }
}

struct Json<'a>(&'a Kind, &'a Value);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match (self.0.without_option(), self.1) {
            (_, Value::Flag(flag)) => out.serialize_bool(*flag),
            (Kind::Number(quantity), Value::Number(number)) if !quantity.is_whole => out.serialize_f64(*number),
            (_, Value::Number(number)) => out.serialize_i64(*number as i64),
            (_, Value::Text(text)) => out.serialize_str(text),
            (_, Value::Color(color)) => out.collect_str(color),
            (_, Value::Word(name, None)) => out.serialize_str(name),
            (Kind::Choice(choices), Value::Word(name, Some(held))) => {
                let field = Choice::find(choices, name).and_then(|choice| choice.holds.as_ref());
                out.collect_map(field.map(|field| (name, Json(&field.kind, held))))
            }
            (Kind::Tuple(kinds), Value::List(items)) => {
                out.collect_seq(kinds.iter().zip(items).map(|(kind, item)| Json(kind, item)))
            }
            (Kind::List { item: kind, .. }, Value::List(items)) => {
                out.collect_seq(items.iter().map(|item| Json(kind, item)))
            }
            (Kind::Map(kind), Value::Map(items)) => out.collect_map(items.iter().map(|(key, v)| (key, Json(kind, v)))),
            (Kind::Record(schema), Value::Record(entries)) => Filled(schema, entries).serialize(out),
            (_, Value::Thing(thing)) => Filled(thing.schema(), &thing.entries()).serialize(out),
            (_, Value::Cells(cells)) => out.collect_seq(cells.rows()),
            _ => out.serialize_none(),
        }
    }
}

struct LevelFields(Entries);
struct SpriteFields(Entries);

fn blank_level() -> Document {
    Level::blank(Settings::defaults()).into()
}

/// Its `cells` and `collision` follow from the rest.
impl<'de> Deserialize<'de> for LevelFields {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        fields::read(source, blank_level().schema(), &["cells", "collision"]).map(Self)
    }
}

/// Its `frames` follow from the rest, so there is nothing in them to keep.
impl<'de> Deserialize<'de> for SpriteFields {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        fields::read(source, Document::from(Sprite::defaults()).schema(), &["frames"]).map(Self)
    }
}

/// A level, with each of its sprites that was exported under its own name: beside it, or in `sprites/`.
pub(super) fn read_level(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    let LevelFields(entries) = parse_json(path, text)?;
    let level = ron::finish(path, blank_level(), entries, &mut Outline::default())?.as_level(path)?.clone();
    let mut wanted: Vec<Name> = level.sprites().cloned().collect();
    let mut seen = BTreeSet::new();
    while let Some(name) = wanted.pop() {
        let beside = path.with_file_name(format!("{name}.json"));
        let file = if beside.is_file() { beside } else { Layout::of(path).sprites().join(format!("{name}.json")) };
        let is_new = seen.insert(name.clone());
        if is_new && files::names::check(&name).is_ok() && file.is_file() && file != path {
            read_sprite(&file, &files::text::read_text(&file)?, source)?;
            wanted.extend(source.sprites.last().and_then(|(_, sprite)| Some(sprite.shot.as_ref()?.sprite.clone())));
        }
    }
    source.levels.push((source.name.clone(), level));
    Ok(())
}

pub(super) fn read_sprite(path: &Path, text: &str, source: &mut Foreign) -> Result<(), Error> {
    let SpriteFields(entries) = parse_json(path, text)?;
    let document = ron::finish(path, Sprite::defaults().into(), entries, &mut Outline::default())?;
    let mut sprite = Sprite::clone(document.as_sprite(path)?);
    if let Some(image) = sprite.image.take() {
        // An export copies no art, so it may still be in the project that the export came from.
        let places = [files::resolve(path, &image), files::resolve(&Layout::of(path).sprite("any"), &image)];
        match places.iter().find(|place| place.is_file()) {
            Some(place) => sprite.sheet = Some(Arc::new(Image::new(files::art::read(place)?))),
            None => source.notes.add(format!("Art was left out: {image} is not beside {}", files::shown(path))),
        }
    }
    source.sprites.push((files::stem(path), sprite));
    Ok(())
}
