//! The frozen project of format 2 leaves out nothing that the format added.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, Disk, Layout};
use crate::model::field::{Choice, Entries, Kind, Schema};
use crate::model::{Document, DocumentKind, Meaning, Named, Record, Thing, Value, Version};

fn frozen(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/format-2").join(file)
}

fn attempts() -> Vec<Document> {
    let file = frozen("testers/ana.playtest");
    let attempts = files::playtest::parse(&file, &fs::read_to_string(&file).unwrap());
    attempts.into_iter().map(|attempt| Document::Replay(attempt.unwrap())).collect()
}

/// Fields, as `Level.platforms.slope`, and choices, as `Level.platforms.slope=TopLeft`.
#[derive(Default)]
struct Names(BTreeSet<String>);

impl Names {
    /// Adds what format 2 brought to a record, which itself came with `since`.
    fn describe_record(&mut self, path: &str, schema: &Schema, since: Version) {
        for field in &schema.fields {
            self.describe(&format!("{path}.{}", field.name), &field.kind, since.max(field.since));
        }
    }

    fn describe(&mut self, path: &str, kind: &Kind, since: Version) {
        self.0.extend((since == Version::SECOND).then(|| path.into()));
        match kind {
            Kind::Choice(choices) | Kind::Quoted(choices) => {
                let is_new = |choice: &&Choice| since.max(choice.since) == Version::SECOND;
                self.0.extend(choices.iter().filter(is_new).map(|choice| format!("{path}={}", choice.name)));
            }
            Kind::Optional(inner) | Kind::List { item: inner, .. } | Kind::Map(inner) => {
                self.describe(path, inner, since);
            }
            Kind::Tuple(kinds) => kinds.iter().for_each(|kind| self.describe(path, kind, since)),
            Kind::Record(schema) => self.describe_record(path, schema, since),
            Kind::Thing(layer) => self.describe_record(path, Thing::blank(*layer).schema(), since),
            Kind::Version | Kind::Flag | Kind::Number(_) | Kind::Text | Kind::Sprite | Kind::Color | Kind::Rows => {}
        }
    }

    /// Adds the fields of a record that are not at their defaults, and all its choices.
    fn use_record(&mut self, path: &str, schema: &Schema, entries: &Entries) {
        for field in &schema.fields {
            let path = format!("{path}.{}", field.name);
            self.use_value(&path, &field.kind, entries.or_default(field));
            self.0.extend(entries.get(field.name).map(|_| path));
        }
    }

    fn use_value(&mut self, path: &str, kind: &Kind, value: &Value) {
        match (kind.without_option(), value) {
            (Kind::Choice(_), Value::Word(word, _)) => self.0.extend([format!("{path}={word}")]),
            (Kind::Quoted(_), Value::Text(word)) => self.0.extend([format!("{path}={word}")]),
            (Kind::Tuple(kinds), Value::List(items)) => {
                kinds.iter().zip(items).for_each(|(kind, item)| self.use_value(path, kind, item));
            }
            (Kind::List { item: kind, .. }, Value::List(items)) => {
                items.iter().for_each(|item| self.use_value(path, kind, item));
            }
            (Kind::Map(kind), Value::Map(items)) => items.values().for_each(|item| self.use_value(path, kind, item)),
            (Kind::Record(schema), Value::Record(entries)) => self.use_record(path, schema, entries),
            (_, Value::Thing(thing)) => self.use_record(path, thing.schema(), &thing.entries()),
            _ => {}
        }
    }
}

#[test]
fn it_uses_every_field_and_choice() {
    let mut described = Names::default();
    for blank in DocumentKind::ALL.iter().filter_map(|&kind| Document::blank(kind)) {
        described.describe_record(blank.schema().name, blank.schema(), Version::FIRST);
    }
    assert!(described.0.contains("Sprite.platforms.crumble.back") && described.0.contains("Replay.inputs=Dash"));

    let layout = Layout::at(&frozen(""));
    let files = [layout.levels(), layout.sprites()].map(|folder| files::ron_files(&Disk, &folder, usize::MAX)).concat();
    let documents = files.iter().map(|file| files::read(&Disk, file, None).unwrap().content);
    let mut used = Names::default();
    for document in documents.chain(attempts()) {
        used.use_record(document.schema().name, document.schema(), &document.entries());
    }
    assert_eq!(Vec::from_iter(described.0.difference(&used.0)), [""; 0]);
}

#[test]
fn its_link_has_every_meaning_and_saves_byte_for_byte() {
    let file = frozen("links/yard.link");
    let stored = fs::read_to_string(&file).unwrap();
    let link = files::link::parse(&file, &stored).unwrap();
    assert_eq!(files::link::write_at(&file, &link), stored);
    assert_eq!(BTreeSet::from_iter(link.casting.roles.values()), BTreeSet::from_iter(Meaning::ALL));
}

#[test]
fn its_attempts_save_byte_for_byte() {
    let stored = fs::read_to_string(frozen("testers/ana.playtest")).unwrap();
    let (_heading, body) = stored.split_once('\n').unwrap();
    assert_eq!(Vec::from_iter(attempts().iter().map(files::ron::write)).join("\n"), body);
}
