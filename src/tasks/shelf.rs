//! The files that a task reads: each from disk at most once, unless the editor holds a version of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::files::ron::Outline;
use crate::files::{self, Error, Layout, Loaded, SpriteFolder};
use crate::game::Stage;
use crate::model::{Document, DocumentKind, Level, Replay, Role, Sprite, Sprites};

/// A document, with the lines of its file if it came from one.
#[derive(Debug)]
pub struct Entry {
    pub document: Document,
    pub outline: Outline,
    pub bad_art: Option<Error>,
}

type Slot<T> = Arc<OnceLock<T>>;

/// Values that are made once each, by whichever thread first asks.
#[derive(Debug)]
struct Memo<K, T>(Mutex<BTreeMap<K, Slot<T>>>);

impl<K, T> Default for Memo<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Ord + Clone, T: Clone> Memo<K, T> {
    fn get(&self, key: &K, make: impl FnOnce() -> T) -> T {
        let slot = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key.clone()).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

/// What has been read from disk. Clones share it; start a new one when files change.
#[derive(Clone, Debug, Default)]
pub struct FileCache(Arc<Memo<PathBuf, Result<Arc<Entry>, Error>>>);

/// A project's sprites, less those that cannot be read.
#[derive(Debug)]
pub struct SpriteSet {
    pub folder: SpriteFolder,
    pub sprites: Sprites,
}

/// All paths are absolute.
#[derive(Debug, Default)]
pub struct Shelf {
    cache: FileCache,
    /// `None` is a file that the editor has deleted.
    drafts: BTreeMap<PathBuf, Option<Arc<Entry>>>,
    sets: Memo<Layout, Arc<SpriteSet>>,
}

impl Shelf {
    pub fn with_drafts(cache: FileCache, drafts: impl IntoIterator<Item = (PathBuf, Option<Entry>)>) -> Self {
        let drafts = drafts.into_iter().map(|(path, entry)| (path, entry.map(Arc::new))).collect();
        Self { cache, drafts, sets: Memo::default() }
    }

    /// `on_disk`, less what the editor has deleted, and with what it has added that `belongs`.
    fn listed(&self, mut on_disk: Vec<PathBuf>, belongs: impl Fn(&Path, &Document) -> bool) -> Vec<PathBuf> {
        on_disk.retain(|path| !matches!(self.drafts.get(path), Some(None)));
        let known: BTreeSet<_> = on_disk.iter().cloned().collect();
        let added = self.drafts.iter().filter(|(path, draft)| {
            draft.as_ref().is_some_and(|entry| !known.contains(*path) && belongs(path, &entry.document))
        });
        on_disk.extend(added.map(|(path, _)| path.clone()));
        on_disk
    }

    pub fn level_files(&self, project: &Layout) -> Vec<PathBuf> {
        self.listed(project.level_files(), |_, document| document.level().is_some())
    }

    pub fn replay_files(&self, project: &Layout) -> Vec<PathBuf> {
        self.listed(project.replay_files(), |path, document| {
            document.replay().is_some() && path.starts_with(&project.root)
        })
    }

    /// Any document. A sprite comes with its art.
    pub fn entry(&self, path: &Path) -> Result<Arc<Entry>, Error> {
        self.entry_from(path, &SpriteFolder::PLAIN)
    }

    fn entry_from(&self, path: &Path, folder: &SpriteFolder) -> Result<Arc<Entry>, Error> {
        if let Some(draft) = self.drafts.get(path) {
            return draft.clone().ok_or_else(|| Error::new(path, "this file has been deleted"));
        }
        self.cache.0.get(&path.to_path_buf(), || {
            let loaded = Loaded::parse(path, folder.bytes(path)?, None)?;
            Ok(Arc::new(match loaded.content.kind() {
                DocumentKind::Sprite => {
                    let opened = folder.with_art(loaded)?;
                    Entry {
                        document: Document::Sprite(opened.file.content),
                        outline: opened.file.outline,
                        bad_art: opened.bad_art,
                    }
                }
                _ => Entry { document: loaded.content, outline: loaded.outline, bad_art: None },
            }))
        })
    }

    pub fn level(&self, path: &Path) -> Result<Level, Error> {
        let entry = self.entry(path)?;
        entry
            .document
            .level()
            .cloned()
            .ok_or_else(|| files::wrong_kind(path, entry.document.kind(), DocumentKind::Level))
    }

    pub fn replay(&self, path: &Path) -> Result<Arc<Replay>, Error> {
        let entry = self.entry(path)?;
        entry
            .document
            .replay()
            .cloned()
            .ok_or_else(|| files::wrong_kind(path, entry.document.kind(), DocumentKind::Replay))
    }

    pub fn sprites(&self, project: &Layout) -> Arc<SpriteSet> {
        self.sets.get(project, || {
            let (mut folder, mut sprites) = (SpriteFolder::of(project), Sprites::default());
            folder.files = self.listed(folder.files, |_, document| document.sprite().is_some());
            for file in &folder.files {
                if let Some(sprite) =
                    self.entry_from(file, &folder).ok().and_then(|entry| entry.document.sprite().cloned())
                {
                    sprites.insert(files::stem(file), sprite);
                }
            }
            Arc::new(SpriteSet { folder, sprites })
        })
    }

    /// What the sprite in `file` is for, as far as it and its project's levels tell.
    pub fn role_of(&self, file: &Path, sprite: &Sprite) -> Role {
        sprite.role.unwrap_or_else(|| {
            let (project, name) = (Layout::of(file), files::stem(file));
            let mut sprites = self.sprites(&project).sprites.clone();
            sprites.insert(name.clone(), sprite.clone());
            sprites.role(&name, self.level_files(&project).iter().filter_map(|file| self.level(file).ok()))
        })
    }

    /// A level ready to play. Every sprite that it needs must be there, and sound.
    pub fn stage(&self, path: &Path) -> Result<Stage, Error> {
        let (entry, level, set) = (self.entry(path)?, self.level(path)?, self.sprites(&Layout::of(path)));
        set.folder.missing_from(&level, path, &entry.outline).map_or(Ok(()), Err)?;
        for file in set.sprites.needed_by(&level).filter_map(|name| set.folder.file(name)) {
            let entry = self.entry(file)?;
            let wrong_kind = || files::wrong_kind(file, entry.document.kind(), DocumentKind::Sprite);
            let lost_shot =
                set.folder.missing_shot(entry.document.sprite().ok_or_else(wrong_kind)?, file, &entry.outline);
            entry.bad_art.clone().or(lost_shot).map_or(Ok(()), Err)?;
        }
        Ok(Stage::new(&level, &set.sprites))
    }

    /// The file of a replay's level, which must be there.
    pub fn level_of(&self, replay: &Path) -> Result<PathBuf, Error> {
        let (entry, written) = (self.entry(replay)?, self.replay(replay)?.level.clone());
        let level = files::resolve(replay, &written);
        let is_there = self.drafts.get(&level).map_or_else(|| level.is_file(), Option::is_some);
        let lost = || Error::new(replay, format!("its level {written:?} is not there")).at(entry.outline.line("level"));
        is_there.then_some(level).ok_or_else(lost)
    }
}
