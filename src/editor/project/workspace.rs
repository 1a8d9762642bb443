//! A project's documents as the editor holds them. Sprites are read at once, and levels when they are first wanted.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::files::{self, Error, Layout, SpriteFolder, ron::Outline};
use crate::model::{Document, DocumentKind, Level, Name, Sprites};
use crate::tasks::survey::{self, OnDisk, Opened};
use crate::tasks::{Entry, FileCache, Shelf};

/// Names one state of a document. Undo goes back to an old one, and so can make a document clean again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// A document at one time. It has no content before it is made, and after it is deleted.
#[derive(Clone, Debug, Default)]
pub struct Version {
    pub content: Option<Document>,
    pub revision: Revision,
}

#[derive(Clone, Debug)]
pub struct Doc {
    pub kind: DocumentKind,
    pub now: Version,
    /// What its file holds.
    pub saved: Version,
    pub disk: OnDisk,
    pub bad_art: Option<Error>,
}

impl Doc {
    pub fn is_unsaved(&self) -> bool {
        self.now.revision != self.saved.revision && (self.now.content.is_some() || self.saved.content.is_some())
    }
}

pub struct Workspace {
    pub layout: Layout,
    /// Whether its sprites are the built-in ones, and have no files yet.
    pub has_built_in_sprites: bool,
    pub(super) docs: BTreeMap<PathBuf, Doc>,
    /// Files that could not be read.
    pub broken: BTreeMap<PathBuf, Error>,
    pub(super) levels_on_disk: Vec<PathBuf>,
    pub(super) cache: FileCache,
    levels: Vec<PathBuf>,
    sprites: Sprites,
    last_revision: u64,
    /// Rises with every change to a document or a file.
    pub generation: u64,
}

impl Workspace {
    pub fn open(layout: Layout) -> Self {
        let folder = SpriteFolder::of(&layout);
        let mut workspace = Self {
            has_built_in_sprites: folder.is_built_in,
            docs: BTreeMap::new(),
            broken: BTreeMap::new(),
            levels_on_disk: layout.level_files(),
            cache: FileCache::default(),
            levels: Vec::new(),
            sprites: Sprites::default(),
            last_revision: 0,
            generation: 0,
            layout,
        };
        for file in &folder.files {
            match survey::open(file, Some(DocumentKind::Sprite), &folder) {
                Ok(opened) => workspace.take_in(file, opened),
                Err(error) => drop(workspace.broken.insert(file.clone(), error)),
            }
        }
        workspace.refresh();
        workspace
    }

    /// Reads a document, unless it is open already.
    pub fn load(&mut self, file: &Path, kind: Option<DocumentKind>) -> Result<Document, Error> {
        if !self.docs.contains_key(file) {
            let opened = survey::open(file, kind, &SpriteFolder::PLAIN);
            let opened = opened.inspect_err(|error| drop(self.broken.insert(file.into(), error.clone())))?;
            self.take_in(file, opened);
            self.refresh();
        }
        self.content(file).cloned().ok_or_else(|| Error::new(file, "it has been deleted; undo brings it back"))
    }

    pub(super) fn take_in(&mut self, file: &Path, Opened { document, disk, bad_art }: Opened) {
        let (kind, now) = (document.kind(), self.version_of(Some(document)));
        self.docs.insert(file.into(), Doc { kind, saved: now.clone(), now, disk, bad_art });
        self.broken.remove(file);
    }

    pub(super) fn version_of(&mut self, content: Option<Document>) -> Version {
        self.last_revision += 1;
        Version { content, revision: Revision(self.last_revision) }
    }

    pub(super) fn version(&self, file: &Path) -> Version {
        self.docs.get(file).map(|doc| doc.now.clone()).unwrap_or_default()
    }

    /// Only the history calls this, so that every change can be undone.
    pub(super) fn set_version(&mut self, file: &Path, now: Version) {
        let is_level_edit = self.content(file).is_some() && matches!(now.content, Some(Document::Level(_)));
        match (self.docs.get_mut(file), &now.content) {
            (Some(doc), _) => doc.now = now,
            (None, Some(content)) => {
                let doc = Doc {
                    kind: content.kind(),
                    now,
                    saved: Version::default(),
                    disk: OnDisk::default(),
                    bad_art: None,
                };
                self.docs.insert(file.into(), doc);
            }
            (None, None) => {}
        }
        if is_level_edit { self.generation += 1 } else { self.refresh() }
    }

    /// Brings the lists that follow from the documents up to date.
    pub(super) fn refresh(&mut self) {
        self.generation += 1;
        self.sprites = self.sprites_in(|doc| &doc.now);
        let open = self.docs.iter().filter(|(_, doc)| doc.kind == DocumentKind::Level && doc.now.content.is_some());
        let unopened = self.levels_on_disk.iter().filter(|file| !self.docs.contains_key(*file));
        let all: BTreeSet<_> = open.map(|(file, _)| file).chain(unopened).collect();
        if all.len() != self.levels.len() || !self.levels.iter().all(|file| all.contains(file)) {
            self.levels = files::in_natural_order(all.into_iter().cloned());
        }
    }

    fn sprites_in(&self, version: impl Fn(&Doc) -> &Version) -> Sprites {
        let mut sprites = Sprites::default();
        for (file, doc) in &self.docs {
            if let Some(Document::Sprite(sprite)) = &version(doc).content {
                sprites.insert(files::stem(file), sprite.clone());
            }
        }
        sprites
    }

    pub fn sprites(&self) -> &Sprites {
        &self.sprites
    }

    /// The sprites as their files have them.
    pub fn saved_sprites(&self) -> Sprites {
        self.sprites_in(|doc| &doc.saved)
    }

    /// The levels' files, in the order that they are played.
    pub fn levels(&self) -> &[PathBuf] {
        &self.levels
    }

    pub fn doc(&self, file: &Path) -> Option<&Doc> {
        self.docs.get(file)
    }

    pub fn docs(&self) -> impl Iterator<Item = (&PathBuf, &Doc)> {
        self.docs.iter()
    }

    pub fn content(&self, file: &Path) -> Option<&Document> {
        self.docs.get(file)?.now.content.as_ref()
    }

    pub fn open_levels(&self) -> impl Iterator<Item = Level> {
        self.docs.values().filter_map(|doc| doc.now.content.as_ref()?.level().cloned())
    }

    /// The file that holds a sprite, or that would.
    pub fn sprite_file(&self, name: &Name) -> PathBuf {
        let usual = self.layout.sprite(name);
        let is_it = |(file, doc): &(&PathBuf, &Doc)| doc.kind == DocumentKind::Sprite && files::stem(file) == *name;
        if self.docs.contains_key(&usual) {
            usual
        } else {
            self.docs.iter().find(is_it).map_or(usual, |(file, _)| file.clone())
        }
    }

    pub fn unsaved(&self) -> impl Iterator<Item = (&PathBuf, &Doc)> {
        self.docs.iter().filter(|(_, doc)| doc.is_unsaved())
    }

    pub fn is_unsaved(&self, file: &Path) -> bool {
        self.docs.get(file).is_some_and(Doc::is_unsaved)
    }

    /// A snapshot for a task: the open documents as they are now, and the rest as they are on disk.
    pub fn shelf(&self) -> Shelf {
        let draft = |(file, doc): (&PathBuf, &Doc)| {
            // Art that does not fit may have been made to since.
            let bad_art = doc.bad_art.clone().filter(|_| !doc.is_unsaved());
            (
                file.clone(),
                doc.now.content.clone().map(|document| Entry { document, outline: Outline::default(), bad_art }),
            )
        };
        Shelf::with_drafts(self.cache.clone(), self.docs.iter().map(draft))
    }
}
