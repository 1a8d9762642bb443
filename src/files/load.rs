//! Reading documents, with the sprites and art that they need.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ron::{self, Outline};
use super::{Error, Fingerprint, Layout, LineEnd, art, built_in, names, resolve, stem, text};
use crate::model::{Document, DocumentKind, Level, Project, Replay, Sprite, Sprites, Thing, ThingId};

/// A file that was read.
#[derive(Debug)]
pub struct Loaded<T = Document> {
    pub path: PathBuf,
    pub content: T,
    pub outline: Outline,
    pub line_end: LineEnd,
    pub fingerprint: Fingerprint,
}

/// Reads a level, a sprite or a replay, whichever the file holds. A sprite comes without its art.
pub fn read(path: &Path) -> Result<Loaded, Error> {
    Loaded::parse(path, text::read_bytes(path)?, None)
}

pub fn read_as(path: &Path, kind: DocumentKind) -> Result<Loaded, Error> {
    Loaded::parse(path, text::read_bytes(path)?, Some(kind))
}

impl Loaded {
    pub fn parse(path: &Path, bytes: Vec<u8>, kind: Option<DocumentKind>) -> Result<Self, Error> {
        let fingerprint = Fingerprint::of(&bytes);
        let (text, line_end) = text::decode(path, bytes)?;
        let (content, outline) = ron::parse(path, &text, kind)?;
        Ok(Self { path: path.into(), content, outline, line_end, fingerprint })
    }

    fn narrow<T: Clone>(self, pick: impl Fn(&Document) -> Option<&T>) -> Result<Loaded<T>, Error> {
        let Self { path, content, outline, line_end, fingerprint } = self;
        let content = pick(&content).cloned().ok_or_else(|| Error::new(&path, "this is another kind of file"))?;
        Ok(Loaded { path, content, outline, line_end, fingerprint })
    }
}

impl Loaded<Arc<Sprite>> {
    fn attach_art(&mut self, read: impl Fn(&Path) -> Result<image::RgbaImage, Error>) -> Result<(), Error> {
        let Some(image) = &self.content.image else { return Ok(()) };
        let in_context = |error| Error::new(&self.path, format!("its image {error}")).at(self.outline.line("image"));
        let pixels = read(&resolve(&self.path, image)).map_err(in_context)?;
        art::attach(Arc::make_mut(&mut self.content), pixels, &self.path, &self.outline)
    }
}

/// Where a project's sprites come from: its `sprites/` or, if it has none, the built-in ones.
#[derive(Clone, Debug)]
pub struct SpriteFolder {
    pub files: Vec<PathBuf>,
    pub is_built_in: bool,
}

/// A sprite that can be used, though perhaps without its art.
pub struct OpenedSprite {
    pub file: Loaded<Arc<Sprite>>,
    pub bad_art: Option<Error>,
}

impl SpriteFolder {
    /// For reading a file from disk, wherever it is.
    pub const PLAIN: Self = Self { files: Vec::new(), is_built_in: false };

    pub fn of(project: &Layout) -> Self {
        if project.has_sprites() {
            Self { files: project.sprite_files(), is_built_in: false }
        } else {
            Self::built_in(project)
        }
    }

    /// The built-in sprites, named as if they were in `project`.
    pub fn built_in(project: &Layout) -> Self {
        Self { files: built_in::sprite_paths(&project.sprites()), is_built_in: true }
    }

    pub fn file(&self, name: &str) -> Option<&Path> {
        self.files.iter().map(PathBuf::as_path).find(|file| *stem(file) == *name)
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>, Error> {
        match built_in::sprite_file(path).filter(|_| self.is_built_in) {
            Some(bytes) => Ok(bytes.to_vec()),
            None => text::read_bytes(path),
        }
    }

    pub fn open(&self, path: &Path) -> Result<OpenedSprite, Error> {
        self.with_art(Loaded::parse(path, self.bytes(path)?, Some(DocumentKind::Sprite))?)
    }

    pub fn with_art(&self, sprite: Loaded) -> Result<OpenedSprite, Error> {
        let mut file = sprite.narrow(Document::sprite)?;
        let bad_art = file.attach_art(|image| art::decode(image, &self.bytes(image)?)).err();
        Ok(OpenedSprite { file, bad_art })
    }

    /// For each sprite that `level` names and that has no file: the first thing to name it, and what to say.
    pub fn lacking(&self, level: &Level) -> Vec<(ThingId, String)> {
        let mut lacking: BTreeSet<_> = level.sprites().filter(|name| self.file(name).is_none()).cloned().collect();
        let count = lacking.len();
        let first_use =
            |(id, thing): (_, &Thing)| Some((id, self.missing(thing.sprite().filter(|name| lacking.remove(*name))?)));
        level.things().filter_map(first_use).take(count).collect()
    }

    /// The first of [`Self::lacking`], as an error in the level's file.
    pub fn missing_from(&self, level: &Level, file: &Path, outline: &Outline) -> Option<Error> {
        let (id, why) = self.lacking(level).into_iter().next()?;
        Some(Error::new(file, why).at(outline.thing_line(level.thing(id)?.layer(), level.positions().of(id))))
    }

    pub fn missing_shot(&self, sprite: &Sprite, file: &Path, outline: &Outline) -> Option<Error> {
        let weapon = sprite.shot.as_ref().filter(|weapon| self.file(&weapon.sprite).is_none())?;
        Some(Error::new(file, self.missing(&weapon.sprite)).at(outline.line("shot")))
    }

    /// What to say of a sprite that has no file.
    fn missing(&self, name: &str) -> String {
        let meant =
            name.rsplit_once('.').filter(|(_, end)| ["ron", "png"].contains(end)).map_or(name, |(stem, _)| stem);
        let similar = self.files.iter().map(|file| stem(file)).find(|own| names::clash(own, meant.trim()));
        let place =
            if self.is_built_in { "among the built-in ones, and no sprites folder" } else { "in the sprites folder" };
        let hint = similar.map(|own| format!("; there is one named \"{own}\"")).unwrap_or_default();
        format!("there is no sprite {name:?} {place}{hint}")
    }
}

impl Project {
    /// Loads the project in `folder`: every level in `levels/` and every sprite in `sprites/`, with its art.
    ///
    /// # Errors
    ///
    /// At the first file that cannot be read, or that names a sprite which is not there.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let layout = Layout::at(folder.as_ref());
        if !layout.levels().is_dir() {
            return Err(Error::new(&layout.root, "this is not a project: it has no levels folder"));
        }
        let (folder, mut sprites) = (SpriteFolder::of(&Layout::of(&layout.levels())), Sprites::default());
        for path in &folder.files {
            let OpenedSprite { file, bad_art } = folder.open(path)?;
            bad_art.or_else(|| folder.missing_shot(&file.content, path, &file.outline)).map_or(Ok(()), Err)?;
            sprites.insert(stem(path), file.content);
        }
        let load = |path: PathBuf| {
            let file = read_as(&path, DocumentKind::Level)?.narrow(Document::level)?;
            folder.missing_from(&file.content, &path, &file.outline).map_or(Ok(()), Err)?;
            Ok((layout.level_name(&path), file.content))
        };
        let levels = layout.level_files().into_iter().map(load).collect::<Result<_, Error>>()?;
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
        Ok(Arc::unwrap_or_clone(read_as(file.as_ref(), DocumentKind::Replay)?.narrow(Document::replay)?.content))
    }
}
