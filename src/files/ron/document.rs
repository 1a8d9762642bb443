//! Whole documents to and from RON, with their comments.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::explain::explain;
use super::{Outline, carried, plain, writer};
use crate::files::{Error, fields, text, wrong_kind};
use crate::model::field::{Entries, Schema};
use crate::model::tiles::TileLayer;
use crate::model::{
    Document, DocumentKind, FileComments, Layer, Level, Named, Record, Sprite, Thing, Value, Version, limits,
    version_field,
};

/// What is on the clipboard: the lists of a level, and perhaps its goal.
static THINGS: LazyLock<Schema> = LazyLock::new(|| {
    let things = Level::fields_of_contents().into_iter().filter(|field| field.name != Layer::Start.field());
    Schema::new("Things", "", [version_field().written()].into_iter().chain(things).collect())
});

/// Parses a document. If `wanted` is given, any other kind is an error.
pub fn parse(path: &Path, text: &str, wanted: Option<DocumentKind>) -> Result<(Document, Outline), Error> {
    let mut outline = scan(path, text)?;
    let is_among_sprites = path.parent().is_some_and(|folder| folder.ends_with("sprites"));
    let by_folder = if is_among_sprites { DocumentKind::Sprite } else { DocumentKind::Level };
    let kind = kind_of(&outline).or(wanted).unwrap_or(by_folder);
    let blank = match Document::blank(kind) {
        Some(blank) if wanted.is_none_or(|wanted| wanted == kind) => blank,
        _ => return Err(wrong_kind(path, kind, wanted.unwrap_or(by_folder))),
    };
    let entries = read_entries(path, text, blank.schema())?;
    Ok((finish(path, blank, entries, &mut outline)?, outline))
}

/// Fills a blank document from the fields that were read, and refuses what no single field could.
pub fn finish(
    path: &Path,
    mut blank: Document,
    mut entries: Entries,
    outline: &mut Outline,
) -> Result<Document, Error> {
    if blank.kind() == DocumentKind::Level {
        give_things_comments(&mut entries, outline);
    }
    blank.update(&mut entries);
    let blocks: Vec<_> = blank.schema().fields.iter().filter(|field| field.is_block).map(|field| field.name).collect();
    let mut comments = outline.take_rest(&blocks);
    match &mut blank {
        Document::Level(level) => {
            check_count(path, level.listed(), None)?;
            carried::give_to_layers(level.tiles_mut(), &mut comments);
            level.settings_mut().comments = comments;
        }
        Document::Sprite(sprite) => {
            finish_sprite(Arc::make_mut(sprite), comments);
            if let Some((at, why)) = sprite.misplaced_box() {
                return Err(Error::new(path, why).at(outline.item_line("boxes", at)));
            }
        }
        Document::Replay(replay) => {
            if replay.inputs.ticks() > limits::TICKS {
                let why = format!("the replay is longer than the limit of 10 hours, which is {} ticks", limits::TICKS);
                return Err(Error::new(path, why).at(outline.line("inputs")));
            }
            Arc::make_mut(replay).comments = comments;
        }
        Document::Image(_) | Document::Link(_) => {}
    }
    Ok(blank)
}

/// A document in standard form.
pub fn write(document: &Document) -> String {
    let comments = match document {
        Document::Level(level) => {
            level.settings().comments.clone().into_iter().chain(carried::of_layers(level.tiles())).collect()
        }
        Document::Sprite(sprite) => carried::of_sprite(sprite),
        Document::Replay(replay) => replay.comments.clone(),
        #[cfg(feature = "cli")]
        Document::Link(link) => return write_link(link),
        _ => FileComments::new(),
    };
    writer::write(document.schema(), &document.entries_but_lists(), document.level(), &comments)
}

#[cfg(feature = "cli")]
fn write_link(link: &crate::model::Link) -> String {
    const HEAD: &str =
        "// Kept by Boxwright. `made` is what the source last gave, by which edits on each side are told apart.";
    let layout = ron::ser::PrettyConfig::new().new_line("\n").escape_strings(false).depth_limit(3);
    format!("{HEAD}\n{}\n", options().to_string_pretty(link, layout).unwrap_or_default())
}

/// A part of a level, as the clipboard has it.
#[derive(Default)]
pub struct Clipping {
    pub things: Vec<Thing>,
    pub tiles: Vec<TileLayer>,
}

pub fn parse_clipping(text: &str) -> Result<Clipping, Error> {
    let path = Path::new("the clipboard");
    let (text, _) = text::decode(path, text.into())?;
    let mut outline = scan(path, &text)?;
    let mut entries = read_entries(path, &text, &THINGS)?;
    give_things_comments(&mut entries, &mut outline);
    let tiles = Level::take_tiles(&mut entries);
    Ok(Clipping { things: Level::take_things(&mut entries).collect(), tiles })
}

/// A start is left out, since a level has just one.
pub fn write_clipping<'a>(things: impl IntoIterator<Item = &'a Thing>, tiles: &[TileLayer]) -> String {
    let mut entries = Entries::default();
    Level::put_things(things, &mut entries);
    Level::put_tiles(tiles, &mut entries);
    Version::holding(&THINGS, &entries).put(&mut entries);
    writer::write(&THINGS, &entries, None, &FileComments::new())
}

/// Reads RON that is no document, such as the settings.
pub fn deserialize<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    options().from_str(text).map_err(|error| explain(path, &error, text))
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn read_entries(path: &Path, text: &str, schema: &'static Schema) -> Result<Entries, Error> {
    plain::read(text, schema).map_or_else(|| read_any(path, text, schema), Ok)
}

/// However it is spelled.
pub fn read_any(path: &Path, text: &str, schema: &'static Schema) -> Result<Entries, Error> {
    let explained = |error| explain(path, &error, text);
    let mut source = ron::Deserializer::from_str_with_options(text, &options()).map_err(explained)?;
    let entries = fields::read(&mut source, schema, &[]).map_err(|error| explained(source.span_error(error)))?;
    source.end().map_err(|error| explained(source.span_error(error)))?;
    Ok(entries)
}

/// Outlines `text`, and refuses what is better named than by the parse error that it would cause.
fn scan(path: &Path, text: &str) -> Result<Outline, Error> {
    let outline = Outline::scan(path, text)?;
    let counts = Layer::ALL.iter().filter(|layer| layer.is_list()).map(|layer| outline.entry_count(layer.field()));
    let longest = Layer::ALL.iter().max_by_key(|layer| outline.entry_count(layer.field()));
    check_count(path, counts.sum(), longest.and_then(|layer| outline.line(layer.field())))?;
    if let Some(version) = outline.version {
        Version::check(version).map_err(|why| Error::new(path, why).at(outline.line("version")))?;
    }
    Ok(outline)
}

fn check_count(path: &Path, count: usize, line: Option<u32>) -> Result<(), Error> {
    if count > limits::THINGS {
        return Err(Error::new(path, format!("the level has {count} things; the limit is {}", limits::THINGS)).at(line));
    }
    Ok(())
}

fn kind_of(outline: &Outline) -> Option<DocumentKind> {
    let telltales = [
        (DocumentKind::Level, &["player", "camera"][..]),
        (DocumentKind::Sprite, &["boxes", "image", "movement", "role"]),
        (DocumentKind::Replay, &["inputs", "level", "expect"]),
        (DocumentKind::Level, &["platforms"]),
    ];
    let by_fields = || telltales.iter().find(|(_, fields)| fields.iter().any(|field| outline.line(field).is_some()));
    DocumentKind::named(&outline.name).or_else(|| Some(by_fields()?.0))
}

/// A thing carries its comments, so that they follow it through undo and paste.
fn give_things_comments(entries: &mut Entries, outline: &mut Outline) {
    for field in Layer::ALL.iter().map(|layer| layer.field()) {
        match entries.get_mut(field) {
            Some(Value::Thing(thing)) => thing.set_comments(outline.take_line(field)),
            Some(Value::List(list)) => {
                for (at, comments) in outline.take_items(field) {
                    if let Some(Value::Thing(thing)) = list.get_mut(at) {
                        thing.set_comments(comments);
                    }
                }
            }
            _ => {}
        }
    }
}

fn finish_sprite(sprite: &mut Sprite, comments: FileComments) {
    carried::give_to_sprite(sprite, comments);
    for hitbox in &mut sprite.boxes {
        hitbox.frames.sort_unstable();
        hitbox.frames.dedup();
    }
}
