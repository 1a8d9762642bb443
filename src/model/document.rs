//! Whatever one file of a project holds.

use std::sync::{Arc, LazyLock};

use strum::{IntoStaticStr, VariantArray};

use super::field::{Entries, Schema};
use super::{Image, Level, Link, Record, Replay, Settings, Sprite, ThingId, Version, version_field};

/// A level, a sprite, a replay, a sprite's art or a link. Cheap to clone.
#[derive(Clone, Debug)]
pub enum Document {
    Level(Level),
    Sprite(Arc<Sprite>),
    Replay(Arc<Replay>),
    Image(ImageFile),
    Link(Arc<Link>),
}

/// An image with the bytes of its file, which a save writes back as they were.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageFile {
    pub bytes: Arc<[u8]>,
    pub image: Arc<Image>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum DocumentKind {
    Level,
    Sprite,
    Replay,
    Image,
    Link,
}

impl Document {
    /// With every field at its default; `None` for an image or a link, which no schema describes.
    pub fn blank(kind: DocumentKind) -> Option<Self> {
        match kind {
            DocumentKind::Level => Some(Level::blank(Settings::defaults()).into()),
            DocumentKind::Sprite => Some(Sprite::defaults().into()),
            DocumentKind::Replay => Some(Replay::defaults().into()),
            DocumentKind::Image | DocumentKind::Link => None,
        }
    }

    pub fn kind(&self) -> DocumentKind {
        match self {
            Self::Level(_) => DocumentKind::Level,
            Self::Sprite(_) => DocumentKind::Sprite,
            Self::Replay(_) => DocumentKind::Replay,
            Self::Image(_) => DocumentKind::Image,
            Self::Link(_) => DocumentKind::Link,
        }
    }

    pub fn level(&self) -> Option<&Level> {
        if let Self::Level(level) = self { Some(level) } else { None }
    }

    pub fn sprite(&self) -> Option<&Arc<Sprite>> {
        if let Self::Sprite(sprite) = self { Some(sprite) } else { None }
    }

    pub fn replay(&self) -> Option<&Arc<Replay>> {
        if let Self::Replay(replay) = self { Some(replay) } else { None }
    }

    pub fn image(&self) -> Option<&ImageFile> {
        if let Self::Image(image) = self { Some(image) } else { None }
    }

    pub fn link(&self) -> Option<&Arc<Link>> {
        if let Self::Link(link) = self { Some(link) } else { None }
    }

    /// All its entries but a level's lists of things, which a writer can take from the level with no copy.
    pub fn entries_but_lists(&self) -> Entries {
        let Self::Level(level) = self else { return self.entries() };
        let mut entries = Entries::default();
        level.put_with([ThingId::START, ThingId::GOAL].into_iter().filter_map(|id| level.thing(id)), &mut entries);
        let of_things = Version::holding_things(level.things().map(|(_, thing)| thing));
        Version::holding(self.schema(), &entries).max(of_things).put(&mut entries);
        entries
    }
}

/// The fields of a file: those of what it holds, after the lowest `version` that holds them.
impl Record for Document {
    fn schema(&self) -> &'static Schema {
        static LEVEL: LazyLock<Schema> = LazyLock::new(|| versioned(Level::blank(Settings::defaults()).schema()));
        static SPRITE: LazyLock<Schema> = LazyLock::new(|| versioned(Sprite::defaults().schema()));
        static REPLAY: LazyLock<Schema> = LazyLock::new(|| versioned(Replay::defaults().schema()));
        static NONE: LazyLock<Schema> = LazyLock::new(|| Schema::new("", "", Vec::new()));
        match self {
            Self::Level(_) => &LEVEL,
            Self::Sprite(_) => &SPRITE,
            Self::Replay(_) => &REPLAY,
            Self::Image(_) | Self::Link(_) => &NONE,
        }
    }

    fn put(&self, entries: &mut Entries) {
        match self {
            Self::Level(level) => level.put(entries),
            Self::Sprite(sprite) => sprite.put(entries),
            Self::Replay(replay) => replay.put(entries),
            Self::Image(_) | Self::Link(_) => {}
        }
        Version::holding(self.schema(), entries).put(entries);
    }

    fn update(&mut self, entries: &mut Entries) {
        match self {
            Self::Level(level) => level.update(entries),
            Self::Sprite(sprite) => Arc::make_mut(sprite).update(entries),
            Self::Replay(replay) => Arc::make_mut(replay).update(entries),
            Self::Image(_) | Self::Link(_) => {}
        }
    }
}

fn versioned(content: &Schema) -> Schema {
    Schema::new(content.name, content.help, [&[version_field().required()], &content.fields[..]].concat())
}

impl From<Level> for Document {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl From<Sprite> for Document {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(Arc::new(sprite))
    }
}

impl From<Replay> for Document {
    fn from(replay: Replay) -> Self {
        Self::Replay(Arc::new(replay))
    }
}

impl From<Link> for Document {
    fn from(link: Link) -> Self {
        Self::Link(Arc::new(link))
    }
}
