//! Boxwright's own JSON: the fields of the RON files, with the defaults filled in.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Source, parse_json};
use crate::files::ron::{LevelFile, Outline, ReplayFile, SpriteFile};
use crate::files::{self, Error, Layout};
use crate::model::{Document, Image, Name, Sprite};

pub fn write(document: &Document) -> serde_json::Result<String> {
    let text = match document {
        Document::Level(level) => serde_json::to_string_pretty(&LevelFile::filled(level)),
        Document::Replay(replay) => serde_json::to_string_pretty(&ReplayFile::filled(replay)),
        Document::Sprite(sprite) => serde_json::to_string_pretty(&with_frames(sprite)),
    };
    Ok(text? + "\n")
}

/// Adds `frames`: for each frame, where it is in the sheet and the boxes that it has.
fn with_frames(sprite: &Sprite) -> Value {
    let mut object = json!(SpriteFile::filled(sprite));
    let frame = |number: u32| {
        let present = sprite.boxes.iter().enumerate().filter(|(_, hitbox)| hitbox.is_in(number));
        let boxes = present.map(|(at, hitbox)| {
            let rect = hitbox.rect;
            json!({ "kind": object["boxes"][at]["kind"], "x": rect.x, "y": rect.y, "w": rect.w, "h": rect.h })
        });
        let source = sprite.source(number).map(|rect| json!({ "x": rect.x, "y": rect.y, "w": rect.w, "h": rect.h }));
        json!({ "source": source, "boxes": boxes.collect::<Vec<_>>() })
    };
    object["frames"] = (0..sprite.frame_count()).map(frame).collect();
    object
}

/// A level, with each of its sprites that was exported beside it under its own name.
pub(super) fn read_level(path: &Path, text: &str, source: &mut Source) -> Result<(), Error> {
    let level =
        parse_json::<LevelFile>(path, text)?.into_level(&mut Outline::default()).map_err(|why| why.in_file(path))?;
    let (mut wanted, mut seen): (Vec<Name>, _) = (level.sprites().cloned().collect(), BTreeSet::new());
    while let Some(name) = wanted.pop() {
        let file = path.with_file_name(format!("{name}.json"));
        if files::names::check(&name).is_ok() && seen.insert(name) && file.is_file() && file != path {
            read_sprite(&file, &files::text::read_text(&file)?, source)?;
            wanted.extend(source.sprites.last().and_then(|(_, sprite)| Some(sprite.shot.as_ref()?.sprite.clone())));
        }
    }
    source.levels.push((source.name.clone(), level));
    Ok(())
}

pub(super) fn read_sprite(path: &Path, text: &str, source: &mut Source) -> Result<(), Error> {
    let mut sprite =
        parse_json::<SpriteFile>(path, text)?.into_sprite(&mut Outline::default()).map_err(|why| why.in_file(path))?;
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
