//! The open documents. Sprites and their art are read at once, and levels when they are first wanted.
//!
//! An image is a document like any other, so undo, saves and recovery treat it alike. A sprite's own document has no
//! art: the two are joined here.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::history::{History, Revision};
use crate::analysis::vary;
use crate::files::ron::Outline;
use crate::files::{self, Disk, Error, Fingerprint, Layout, LineEnd, Loaded, Source, SpriteFolder, art};
use crate::geometry::Point;
use crate::model::{Document, DocumentKind, Image, Level, Link, Name, Role, Settings, Sprite, Sprites, limits};
use crate::tasks::{Entry, FileCache, Loader};

#[derive(Clone, Debug)]
pub struct OpenFile {
    pub kind: DocumentKind,
    pub now: Revision,
    pub saved: Revision,
    /// Of the file as it was read or saved; `None` if there was none.
    pub fingerprint: Option<Fingerprint>,
    pub(super) line_end: LineEnd,
    /// Whether it must be saved even with no edits, since its file should be there and is not.
    pub(super) is_missing: bool,
}

impl OpenFile {
    fn new(kind: DocumentKind) -> Self {
        let none = Revision::default();
        Self { kind, now: none.clone(), saved: none, fingerprint: None, line_end: LineEnd::Lf, is_missing: false }
    }

    pub(super) fn is_edited(&self) -> bool {
        self.now.number != self.saved.number && (self.now.content.is_some() || self.saved.content.is_some())
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_edited() || (self.is_missing && self.now.content.is_some())
    }
}

/// The image that a sprite names.
pub(super) struct NamedImage {
    pub file: PathBuf,
    problem: Option<Error>,
}

pub struct Documents {
    pub layout: Layout,
    pub history: History,
    /// Files that could not be read.
    pub broken: BTreeMap<PathBuf, Error>,
    /// Rises with every change to a document or a file, and from one project to the next.
    pub generation: u64,
    /// Rises whenever another level is shown.
    pub level_visit: u64,
    pub(super) files: BTreeMap<PathBuf, OpenFile>,
    /// By the file of each sprite that has any.
    pub(super) art: BTreeMap<PathBuf, NamedImage>,
    /// Whether its sprites are the built-in ones, and have no files yet.
    pub(super) has_built_in_sprites: bool,
    pub(super) levels_on_disk: Vec<PathBuf>,
    pub(super) cache: FileCache,
    pub(super) level_file: Option<PathBuf>,
    levels: Vec<PathBuf>,
    sprites: Sprites,
    roles: BTreeMap<Name, Role>,
    last_number: u64,
    /// Stands in for the level of a project that has none.
    no_level: Level,
}

impl Documents {
    pub fn open(layout: Layout) -> Self {
        let folder = SpriteFolder::of(Arc::new(Disk), &layout);
        let mut documents = Self {
            levels_on_disk: layout.level_files(&Disk),
            layout,
            history: History::default(),
            broken: BTreeMap::new(),
            generation: 1,
            level_visit: 1,
            files: BTreeMap::new(),
            art: BTreeMap::new(),
            has_built_in_sprites: folder.is_built_in,
            cache: FileCache::default(),
            level_file: None,
            levels: Vec::new(),
            sprites: Sprites::default(),
            roles: BTreeMap::new(),
            last_number: 0,
            no_level: Level::new(Settings::defaults(), Name::empty(), Point::new(-limits::PIXELS, 0)),
        };
        for file in folder.files.values() {
            // One that cannot be read is listed as broken.
            let _ = documents.read(file, Some(DocumentKind::Sprite));
        }
        for file in documents.layout.link_files() {
            let _ = documents.read(&file, Some(DocumentKind::Link));
        }
        documents.refresh();
        documents
    }

    /// Gives way to another project's documents.
    pub fn replace_with(&mut self, other: Self) {
        *self = Self { generation: self.generation + other.generation, ..other };
    }

    /// Reads a document, unless it is open already.
    pub fn load(&mut self, file: &Path, kind: Option<DocumentKind>) -> Result<Document, Error> {
        if !self.files.contains_key(file) {
            self.read(file, kind)?;
            self.refresh();
        }
        self.content(file).cloned().ok_or_else(|| Error::new(file, "it has been deleted; undo brings it back"))
    }

    fn read(&mut self, file: &Path, kind: Option<DocumentKind>) -> Result<(), Error> {
        let is_built_in = self.has_built_in_sprites && file.starts_with(self.layout.sprites());
        let source: &dyn Source = if is_built_in { &files::built_in::bundle(&self.layout) } else { &Disk };
        match files::read(source, file, kind) {
            Ok(loaded) => self.take_in(file, loaded),
            Err(error) => {
                self.broken.insert(file.into(), error.clone());
                return Err(error);
            }
        }
        if let Some(open) = self.files.get_mut(file).filter(|_| is_built_in) {
            open.fingerprint = None;
        }
        Ok(())
    }

    /// Opens a file that was not open. That is no edit, and cannot be undone.
    pub(super) fn take_in(&mut self, file: &Path, loaded: Loaded) {
        let revision = self.revision_of(Some(loaded.content));
        self.set_revision(file, revision);
        self.mark_saved(file, Some(loaded.fingerprint), Some(loaded.line_end));
    }

    /// Notes that the document as it is now is what its file holds.
    pub(super) fn mark_saved(&mut self, file: &Path, fingerprint: Option<Fingerprint>, line_end: Option<LineEnd>) {
        self.broken.remove(file);
        if let Some(open) = self.files.get_mut(file) {
            open.saved = open.now.clone();
            open.fingerprint = fingerprint;
            open.line_end = line_end.unwrap_or(open.line_end);
            open.is_missing = false;
        }
    }

    pub(super) fn next_number(&mut self) -> u64 {
        self.last_number += 1;
        self.last_number
    }

    pub(super) fn revision_of(&mut self, content: Option<Document>) -> Revision {
        Revision { content, number: self.next_number() }
    }

    pub(super) fn revision(&self, file: &Path) -> Revision {
        self.files.get(file).map(|open| open.now.clone()).unwrap_or_default()
    }

    /// Call [`Self::refresh`] afterward.
    pub(super) fn set_revision(&mut self, file: &Path, now: Revision) {
        let kind = now.content.as_ref().map(Document::kind).or(self.files.get(file).map(|open| open.kind));
        let Some(kind) = kind else { return };
        self.files.entry(file.into()).or_insert(OpenFile::new(kind)).now = now;
        match kind {
            DocumentKind::Sprite => self.join_art(file),
            DocumentKind::Image => {
                for sprite in self.users_of_image(file) {
                    self.join_art(&sprite);
                }
            }
            DocumentKind::Level | DocumentKind::Replay | DocumentKind::Link => {}
        }
    }

    pub fn users_of_image(&self, image: &Path) -> Vec<PathBuf> {
        self.art.iter().filter(|(_, art)| art.file.as_os_str() == image).map(|(sprite, _)| sprite.clone()).collect()
    }

    pub(super) fn join_art(&mut self, file: &Path) {
        self.art.remove(file);
        let Some(mut sprite) = self.content(file).and_then(Document::sprite).cloned() else {
            return self.sprites.remove(&files::stem(file));
        };
        if let Some(image) = sprite.image.as_ref().map(|image| files::resolve(file, image)) {
            let sheet = self.image(&image);
            let problem = art::attach(Arc::make_mut(&mut sprite), sheet, file, &Outline::default()).err();
            self.art.insert(file.into(), NamedImage { file: image, problem });
        }
        self.sprites.insert(files::stem(file), sprite);
    }

    fn image(&mut self, file: &Path) -> Result<Arc<Image>, Error> {
        if !self.files.contains_key(file) {
            if let Some(error) = self.broken.get(file) {
                return Err(error.clone());
            }
            self.read(file, Some(DocumentKind::Image))?;
        }
        let image = self.content(file).and_then(Document::image);
        image.map(|found| found.image.clone()).ok_or_else(|| Error::new(file, "it has been deleted"))
    }

    /// Brings what follows from the documents up to date.
    pub(super) fn refresh(&mut self) {
        self.generation += 1;
        self.roles = self.sprites.roles(self.open_levels());
        let open = self.files.iter().filter(|(_, open)| matches!(open.now.content, Some(Document::Level(_))));
        let unopened = self.levels_on_disk.iter().filter(|file| !self.files.contains_key(*file));
        let all: BTreeSet<_> = open.map(|(file, _)| file.as_os_str()).chain(unopened.map(|f| f.as_os_str())).collect();
        if all.len() != self.levels.len() || !self.levels.iter().all(|file| all.contains(file.as_os_str())) {
            self.levels = files::in_natural_order(all.into_iter().map(PathBuf::from));
        }
    }

    /// Puts an open level on the canvas.
    pub fn show_level(&mut self, file: &Path) {
        if self.level_file() != Some(file) && self.content(file).and_then(Document::level).is_some() {
            self.commit();
            self.level_file = Some(file.into());
            self.level_visit += 1;
            self.generation += 1;
        }
    }

    /// Falls back to the first level that can be read, if none is shown. Returns why the others could not be.
    pub fn show_some_level(&mut self) -> Vec<Error> {
        let mut errors = Vec::new();
        if self.level_file().is_some() {
            return errors;
        }
        let was_shown = self.level_file.take().is_some();
        self.level_visit += u64::from(was_shown);
        let unbroken: Vec<_> = self.levels.iter().filter(|file| !self.broken.contains_key(*file)).cloned().collect();
        for file in unbroken {
            match self.load(&file, Some(DocumentKind::Level)) {
                Ok(_) => {
                    self.show_level(&file);
                    break;
                }
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    /// Of the level on the canvas. A project may have none.
    pub fn level_file(&self) -> Option<&Path> {
        self.level_file.as_deref().filter(|file| self.content(file).is_some())
    }

    pub fn level_name(&self) -> Option<Name> {
        self.level_file().map(|file| self.layout.level_name(file))
    }

    /// The level on the canvas, or a blank that stands in for none.
    pub fn level(&self) -> &Level {
        self.level_file.as_ref().and_then(|file| self.content(file)?.level()).unwrap_or(&self.no_level)
    }

    /// The levels' files, in the order that they are played.
    pub fn levels(&self) -> &[PathBuf] {
        &self.levels
    }

    pub fn open_levels(&self) -> impl Iterator<Item = Level> {
        self.files.values().filter_map(|open| open.now.content.as_ref()?.level().cloned())
    }

    /// By their files.
    pub fn links(&self) -> impl Iterator<Item = (&Path, &Link)> {
        self.files.iter().filter_map(|(file, open)| Some((file.as_path(), &**open.now.content.as_ref()?.link()?)))
    }

    /// With their art.
    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }

    pub fn role(&self, sprite: &Name) -> Role {
        self.roles.get(sprite).copied().unwrap_or(Role::Scenery)
    }

    pub fn sprites_for(&self, role: Role) -> impl Iterator<Item = &Name> {
        self.roles.iter().filter(move |(_, own)| **own == role).map(|(name, _)| name)
    }

    /// All the sprites, with those of `role` first.
    pub fn sprites_suiting(&self, role: Role) -> impl Iterator<Item = &Name> {
        self.sprites_for(role).chain(self.roles.iter().filter(move |(_, own)| **own != role).map(|(name, _)| name))
    }

    /// The unsaved work in a few words, if it is a change to one sprite alone: "Death box +2 px".
    pub fn describe_tuning(&self) -> Option<String> {
        let edited: Vec<_> = self.unsaved().filter(|(_, open)| open.kind != DocumentKind::Replay).take(2).collect();
        let [(_, open)] = edited[..] else { return None };
        vary::describe_change(open.saved.content.as_ref()?.sprite()?, open.now.content.as_ref()?.sprite()?)
    }

    /// The sprites as their files have them, with no art.
    pub fn saved_sprites(&self) -> Sprites {
        let mut sprites = Sprites::default();
        for (file, open) in &self.files {
            if let Some(Document::Sprite(sprite)) = &open.saved.content {
                sprites.insert(files::stem(file), sprite.clone());
            }
        }
        sprites
    }

    /// The file that holds a sprite, or that would.
    pub fn sprite_file(&self, name: &Name) -> PathBuf {
        let usual = self.layout.sprite(name);
        if self.files.contains_key(&usual) {
            return usual;
        }
        let mut sprites = self.files.iter().filter(|(_, open)| open.kind == DocumentKind::Sprite).map(|(file, _)| file);
        sprites.find(|file| files::stem(file) == *name).cloned().unwrap_or(usual)
    }

    /// Why the sprite in this file has no art, or art that does not fit.
    pub fn bad_art(&self, sprite: &Path) -> Option<&Error> {
        self.art.get(sprite)?.problem.as_ref()
    }

    pub fn broken_sprites(&self) -> impl Iterator<Item = &Error> {
        let folder = self.layout.sprites();
        self.broken
            .values()
            .filter(move |error| error.file().starts_with(&folder) && files::has_extension(error.file(), "ron"))
    }

    /// All that could not be read.
    pub fn troubles(&self) -> Vec<Error> {
        let broken = self
            .broken
            .values()
            .filter(|error| files::has_extension(error.file(), "ron") || files::link::is_link(error.file()));
        broken.chain(self.art.values().filter_map(|art| art.problem.as_ref())).cloned().collect()
    }

    pub fn file(&self, file: &Path) -> Option<&OpenFile> {
        self.files.get(file)
    }

    pub fn files(&self) -> impl Iterator<Item = (&PathBuf, &OpenFile)> {
        self.files.iter()
    }

    pub fn content(&self, file: &Path) -> Option<&Document> {
        self.files.get(file)?.now.content.as_ref()
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&PathBuf, &OpenFile)> {
        self.files.iter().filter(|(_, open)| open.is_unsaved())
    }

    pub fn has_unsaved(&self) -> bool {
        self.unsaved().next().is_some()
    }

    pub fn is_unsaved(&self, file: &Path) -> bool {
        self.files.get(file).is_some_and(OpenFile::is_unsaved)
    }

    /// A snapshot for a task: the open documents as they are now, and the rest as they are on disk.
    pub fn loader(&self) -> Loader {
        let entry = |file: &Path| {
            let document = match self.content(file)? {
                Document::Sprite(_) => Document::Sprite(self.sprites.or_placeholder(&files::stem(file)).clone()),
                other => other.clone(),
            };
            Some(Entry { document, outline: Outline::default(), bad_art: self.bad_art(file).cloned() })
        };
        Loader::with_drafts(self.cache.clone(), self.files.keys().map(|file| (file.clone(), entry(file))))
    }
}

/// A sprite as its own document holds it.
pub(super) fn without_art(sprite: &Sprite) -> Document {
    Sprite { sheet: None, ..sprite.clone() }.into()
}
