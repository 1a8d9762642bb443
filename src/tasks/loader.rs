//! The files that a task reads: each from disk at most once, unless the editor holds a version of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::files::ron::Outline;
use crate::files::{self, Disk, Error, Layout, Source, SpriteFolder, art};
use crate::game::Stage;
use crate::model::{Document, Image, Level, Name, Replay, Role, Sprite, Sprites};

/// A document, with the lines of its file if it came from one.
#[derive(Debug)]
pub struct Entry {
    pub document: Document,
    pub outline: Outline,
    pub bad_art: Option<Error>,
}

impl Entry {
    pub fn require_art(&self) -> Result<(), Error> {
        self.bad_art.clone().map_or(Ok(()), Err)
    }

    /// A sprite whose image is missing still has the frames that it names. One whose image does not fit has no sure ones.
    pub fn require_frames(&self) -> Result<(), Error> {
        let has_sheet = self.document.sprite().is_some_and(|sprite| sprite.sheet.is_some());
        if has_sheet { self.require_art() } else { Ok(()) }
    }
}

/// Values that are made once each, by whichever thread first asks.
#[derive(Debug)]
struct Memo<K, T>(Mutex<BTreeMap<K, Arc<OnceLock<T>>>>);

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
pub struct FileCache {
    entries: Arc<Memo<PathBuf, Result<Arc<Entry>, Error>>>,
    sheets: Arc<Memo<PathBuf, Result<Arc<Image>, Error>>>,
}

/// A project's sprites, less those that cannot be read.
#[derive(Debug)]
pub struct SpriteSet {
    pub folder: SpriteFolder,
    pub sprites: Sprites,
}

/// All paths are absolute.
#[derive(Debug, Default)]
pub struct Loader {
    cache: FileCache,
    /// `None` is a file that the editor has deleted.
    drafts: BTreeMap<PathBuf, Option<Arc<Entry>>>,
    sets: Memo<Layout, Arc<SpriteSet>>,
    roles: Memo<Layout, Arc<BTreeMap<Name, Role>>>,
}

impl Loader {
    pub fn with_drafts(cache: FileCache, drafts: impl IntoIterator<Item = (PathBuf, Option<Entry>)>) -> Self {
        let drafts = drafts.into_iter().map(|(path, entry)| (path, entry.map(Arc::new))).collect();
        Self { cache, drafts, ..Self::default() }
    }

    /// As it will be once `changes` are made. A sprite among them has its art.
    pub fn after(&self, changes: impl IntoIterator<Item = (PathBuf, Option<Document>)>) -> Self {
        let entry = |document| Arc::new(Entry { document, outline: Outline::default(), bad_art: None });
        let mut drafts = self.drafts.clone();
        drafts.extend(changes.into_iter().map(|(file, document)| (file, document.map(entry))));
        Self { cache: self.cache.clone(), drafts, ..Self::default() }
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
        self.listed(project.level_files(&Disk), |_, document| document.level().is_some())
    }

    pub fn replay_files(&self, project: &Layout) -> Vec<PathBuf> {
        let on_disk = files::ron_files(&Disk, &project.replays(), usize::MAX);
        self.listed(on_disk, |path, document| document.replay().is_some() && path.starts_with(project.replays()))
    }

    pub fn link_files(&self, project: &Layout) -> Vec<PathBuf> {
        self.listed(project.link_files(), |_, document| document.link().is_some())
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.drafts.get(path).map_or_else(|| path.symlink_metadata().is_ok(), Option::is_some)
    }

    /// A level, a replay, or a sprite with its art.
    pub fn entry(&self, path: &Path) -> Result<Arc<Entry>, Error> {
        self.entry_from(&Disk, path)
    }

    fn entry_from(&self, source: &dyn Source, path: &Path) -> Result<Arc<Entry>, Error> {
        if let Some(draft) = self.drafts.get(path) {
            return draft.clone().ok_or_else(|| Error::new(path, "this file has been deleted"));
        }
        self.cache.entries.get(&path.to_path_buf(), || {
            let mut loaded = files::read(source, path, None)?;
            let sheet_in = |image| self.cache.sheets.get(&image, || art::read_sheet(source, &image));
            let bad_art = loaded.attach_art(path, sheet_in).err();
            Ok(Arc::new(Entry { document: loaded.content, outline: loaded.outline, bad_art }))
        })
    }

    pub fn level(&self, path: &Path) -> Result<Level, Error> {
        self.entry(path)?.document.as_level(path).cloned()
    }

    pub fn replay(&self, path: &Path) -> Result<Arc<Replay>, Error> {
        self.entry(path)?.document.as_replay(path).cloned()
    }

    pub fn image_bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let draft = self.drafts.get(path).and_then(|draft| draft.as_ref()?.document.image());
        draft.map_or_else(|| Disk.read(path), |image| Ok(image.bytes.to_vec()))
    }

    pub fn sprites(&self, project: &Layout) -> Arc<SpriteSet> {
        self.sets.get(project, || {
            let mut folder = SpriteFolder::of(Arc::new(Disk), project);
            let files = self.listed(folder.files.into_values().collect(), |_, document| document.sprite().is_some());
            folder.files = files.into_iter().map(|file| (files::stem(&file), file)).collect();
            let mut sprites = Sprites::default();
            for (name, file) in &folder.files {
                let entry = self.entry_from(&*folder.source, file).ok();
                if let Some(sprite) = entry.as_ref().and_then(|entry| entry.document.sprite()) {
                    sprites.insert(name.clone(), sprite.clone());
                }
            }
            Arc::new(SpriteSet { folder, sprites })
        })
    }

    /// What the sprite in `file` is for, as far as it and its project's levels tell.
    pub fn role_of(&self, file: &Path, sprite: &Sprite) -> Role {
        sprite.role.unwrap_or_else(|| {
            let project = Layout::of(file);
            let roles = self.roles.get(&project, || {
                let levels = self.level_files(&project).into_iter().filter_map(|file| self.level(&file).ok());
                self.sprites(&project).sprites.roles(levels).into()
            });
            roles.get(&files::stem(file)).copied().unwrap_or_else(|| sprite.likely_role())
        })
    }

    /// A level ready to play. Every sprite that it needs must be there, and sound.
    pub fn stage(&self, path: &Path) -> Result<Stage, Error> {
        let entry = self.entry(path)?;
        let level = entry.document.as_level(path)?;
        let set = self.sprites(&Layout::of(path));
        set.folder.require_sprites(level, path, &entry.outline)?;
        for file in set.sprites.needed_by(level).filter_map(|name| set.folder.file(name)) {
            let entry = self.entry(file)?;
            entry.require_art()?;
            set.folder.require_shot(entry.document.as_sprite(file)?, file, &entry.outline)?;
        }
        Ok(Stage::new(level, &set.sprites))
    }

    /// The file of a replay's level, which must be there.
    pub fn level_of(&self, replay: &Path) -> Result<PathBuf, Error> {
        let entry = self.entry(replay)?;
        let written = &entry.document.as_replay(replay)?.level;
        let level = files::resolve(replay, written);
        if !self.exists(&level) || level.is_dir() {
            return Err(
                Error::new(replay, format!("its level {written:?} is not there")).at(entry.outline.line("level"))
            );
        }
        Ok(level)
    }
}
