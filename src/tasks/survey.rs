//! Compares a project's files on disk with what the editor last knew of them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::files::{self, Error, Fingerprint, Layout, LineEnd, Loaded, SpriteFolder};
use crate::model::{Document, DocumentKind};

/// What is known of a file as it lies on disk.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OnDisk {
    /// `None` if it is not there.
    pub fingerprint: Option<Fingerprint>,
    pub line_end: LineEnd,
    pub art: Option<ArtStamp>,
}

/// A sprite's image. These are large, so they are told apart by their time and length.
#[derive(Clone, Debug, PartialEq)]
pub struct ArtStamp {
    pub file: PathBuf,
    state: Option<(SystemTime, u64)>,
}

impl ArtStamp {
    pub fn of(file: PathBuf) -> Self {
        Self {
            state: file.metadata().ok().and_then(|metadata| Some((metadata.modified().ok()?, metadata.len()))),
            file,
        }
    }

    pub fn of_sprite(sprite_file: &Path, document: &Document) -> Option<Self> {
        Some(Self::of(files::resolve(sprite_file, document.sprite()?.image.as_ref()?)))
    }
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub document: Document,
    pub disk: OnDisk,
    pub bad_art: Option<Error>,
}

/// Reads a document. A sprite comes with its art.
pub fn open(path: &Path, kind: Option<DocumentKind>, folder: &SpriteFolder) -> Result<Opened, Error> {
    with_art(Loaded::parse(path, folder.bytes(path)?, kind)?, folder)
}

pub fn with_art(loaded: Loaded, folder: &SpriteFolder) -> Result<Opened, Error> {
    // Taken before the image is read, so that a change in between is seen next time.
    let art = ArtStamp::of_sprite(&loaded.path, &loaded.content);
    let disk = OnDisk {
        fingerprint: Some(loaded.fingerprint).filter(|_| !folder.is_built_in),
        line_end: loaded.line_end,
        art,
    };
    if let Some(level) = loaded.content.level() {
        // Builds the index here, which may be off the window's thread.
        level.sprites().count();
    }
    if loaded.content.kind() != DocumentKind::Sprite {
        return Ok(Opened { document: loaded.content, disk, bad_art: None });
    }
    folder.with_art(loaded).map(|opened| Opened {
        document: Document::Sprite(opened.file.content),
        disk,
        bad_art: opened.bad_art,
    })
}

pub enum Change {
    Rewritten(Opened),
    /// The file is there and cannot be read. It may be half written.
    Broken(Error),
    Gone,
}

pub struct Survey {
    pub levels: Vec<PathBuf>,
    /// Each with what was known when the survey began.
    pub changes: Vec<(PathBuf, OnDisk, Change)>,
    /// The folders in which a change would matter.
    pub folders: BTreeSet<PathBuf>,
}

/// `known` holds the open documents. Sprites that are not among them are new.
pub fn survey(project: &Layout, mut known: BTreeMap<PathBuf, (DocumentKind, OnDisk)>) -> Survey {
    for file in project.sprite_files() {
        known.entry(file).or_insert((DocumentKind::Sprite, OnDisk::default()));
    }
    let levels = project.level_files();
    let images = known.values().filter_map(|(_, disk)| Some(&disk.art.as_ref()?.file));
    let targets = known.keys().chain(images).flat_map(|file| [Some(file.clone()), file.canonicalize().ok()]).flatten();
    let mut folders: BTreeSet<_> =
        targets.chain(levels.iter().cloned()).filter_map(|file| Some(file.parent()?.into())).collect();
    folders.extend([project.root.clone(), project.levels(), project.sprites(), project.replays()]);

    let compare = |(file, (kind, disk)): (PathBuf, (DocumentKind, OnDisk))| {
        let art_is_same = disk.art.as_ref().is_none_or(|art| *art == ArtStamp::of(art.file.clone()));
        let change = match file.exists() {
            false => disk.fingerprint.map(|_| Change::Gone)?,
            true if disk.fingerprint.is_some() && Fingerprint::of_file(&file) == disk.fingerprint && art_is_same => {
                return None;
            }
            true => open(&file, Some(kind), &SpriteFolder::PLAIN).map_or_else(Change::Broken, Change::Rewritten),
        };
        Some((file, disk, change))
    };
    Survey { levels, changes: known.into_iter().filter_map(compare).collect(), folders }
}
