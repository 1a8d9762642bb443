//! Reading documents, and whole projects.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ron::{self, Outline};
use super::{
    Bundle, Disk, Error, Fingerprint, Layout, LineEnd, Source, SpriteFolder, absolute, art, resolve, text, wrong_kind,
};
use crate::model::{Destination, Document, DocumentKind, Image, Level, Name, Project, Replay, Sprite, Sprites};

/// A file that was read. A sprite comes without its art.
#[derive(Debug)]
pub struct Loaded {
    pub content: Document,
    pub outline: Outline,
    pub line_end: LineEnd,
    pub fingerprint: Fingerprint,
}

/// Reads a file of `kind` or, with none, whichever of a level, a sprite and a replay it holds.
pub fn read(source: &dyn Source, path: &Path, kind: Option<DocumentKind>) -> Result<Loaded, Error> {
    Loaded::parse(path, source.read(path)?, kind)
}

impl Loaded {
    pub fn parse(path: &Path, bytes: Vec<u8>, kind: Option<DocumentKind>) -> Result<Self, Error> {
        let fingerprint = Fingerprint::of(&bytes);
        if kind == Some(DocumentKind::Image) {
            let content = Document::Image(art::parse(path, bytes)?);
            return Ok(Self { content, outline: Outline::default(), line_end: LineEnd::Lf, fingerprint });
        }
        let (text, line_end) = text::decode(path, bytes)?;
        #[cfg(feature = "cli")]
        if super::link::is_link(path) {
            let content = super::link::parse(path, &text)?.into();
            return Ok(Self { content, outline: Outline::default(), line_end, fingerprint });
        }
        let (content, outline) = ron::parse(path, &text, kind)?;
        Ok(Self { content, outline, line_end, fingerprint })
    }

    /// Gives a sprite its art, which `sheet_in` takes from a file. If that fails the sprite can still be used.
    pub fn attach_art(
        &mut self,
        path: &Path,
        sheet_in: impl FnOnce(PathBuf) -> Result<Arc<Image>, Error>,
    ) -> Result<(), Error> {
        let Document::Sprite(sprite) = &mut self.content else { return Ok(()) };
        let Some(file) = sprite.image.as_ref().map(|image| resolve(path, image)) else { return Ok(()) };
        art::attach(Arc::make_mut(sprite), sheet_in(file), path, &self.outline)
    }
}

/// What a file that must be of one kind holds.
impl Document {
    pub(crate) fn as_level(&self, path: &Path) -> Result<&Level, Error> {
        self.level().ok_or_else(|| wrong_kind(path, self.kind(), DocumentKind::Level))
    }

    pub(crate) fn as_sprite(&self, path: &Path) -> Result<&Arc<Sprite>, Error> {
        self.sprite().ok_or_else(|| wrong_kind(path, self.kind(), DocumentKind::Sprite))
    }

    pub(crate) fn as_replay(&self, path: &Path) -> Result<&Arc<Replay>, Error> {
        self.replay().ok_or_else(|| wrong_kind(path, self.kind(), DocumentKind::Replay))
    }
}

impl Project {
    /// Loads the project in `folder`: every level in `levels/` and every sprite in `sprites/`, with its art.
    ///
    /// # Errors
    ///
    /// At the first file that cannot be read, or that names a sprite which is not there.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load_from(Arc::new(Disk), &Layout::at(folder.as_ref()))
    }

    /// Loads a project from memory. Each file comes with its path from the project's folder, such as `levels/cave.ron`.
    ///
    /// # Errors
    ///
    /// As for [`Self::load`].
    pub fn from_files<P: AsRef<Path>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (P, B)>,
    ) -> Result<Self, Error> {
        let layout = Layout::in_memory();
        let placed = files.into_iter().map(|(path, bytes)| (absolute(&layout.root.join(path)), bytes.into().into()));
        Self::load_from(Arc::new(Bundle(placed.collect())), &layout)
    }

    /// The level that an exit of the level `from` leads to, if it names one of these.
    pub fn level_beyond(&self, from: &str, exit: &Destination) -> Option<(&Name, &Level)> {
        let file = resolve(&Layout::in_memory().level(from), exit.to.as_ref()?);
        self.levels().nth(self.place_of(&file)?)
    }

    /// The place among the levels of the one in `file`, in memory. Another letter case will do, as it does on disk.
    pub(crate) fn place_of(&self, file: &Path) -> Option<usize> {
        let wanted = Layout::in_memory().level_name(file);
        let names = || self.levels().map(|(name, _)| name);
        names().position(|name| *name == wanted).or_else(|| names().position(|name| name.eq_ignore_ascii_case(&wanted)))
    }

    pub(crate) fn load_from(source: Arc<dyn Source>, layout: &Layout) -> Result<Self, Error> {
        if !source.is_folder(&layout.levels()) {
            return Err(Error::new(&layout.root, "this is not a project: it has no levels folder"));
        }
        let folder = SpriteFolder::of(source.clone(), &Layout::around(&*source, &layout.levels()));
        let mut sprites = Sprites::default();
        // Props are often cut from one large sheet, which they share.
        let mut sheets = BTreeMap::new();
        for (name, path) in &folder.files {
            let mut file = read(&*folder.source, path, Some(DocumentKind::Sprite))?;
            file.attach_art(path, |image| {
                sheets.entry(image).or_insert_with_key(|image| art::read_sheet(&*folder.source, image)).clone()
            })?;
            let sprite = file.content.as_sprite(path)?;
            folder.require_shot(sprite, path, &file.outline)?;
            sprites.insert(name.clone(), sprite.clone());
        }
        let mut levels = Vec::new();
        for path in layout.level_files(&*source) {
            let file = read(&*source, &path, Some(DocumentKind::Level))?;
            let level = file.content.as_level(&path)?;
            folder.require_sprites(level, &path, &file.outline)?;
            levels.push((layout.level_name(&path), level.clone()));
        }
        Ok(Self { levels, sprites })
    }
}

impl Replay {
    /// Loads a replay.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is no replay.
    pub fn load(file: impl AsRef<Path>) -> Result<Self, Error> {
        let file = file.as_ref();
        Ok(Self::clone(read(&Disk, file, Some(DocumentKind::Replay))?.content.as_replay(file)?))
    }
}
