//! Whatever one `.ron` file holds.

use std::sync::Arc;

use super::name::named;
use super::{Level, Replay, Sprite};

/// A level, a sprite or a replay. Cheap to clone.
#[derive(Clone, Debug)]
pub enum Document {
    Level(Level),
    Sprite(Arc<Sprite>),
    Replay(Arc<Replay>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentKind {
    Level,
    Sprite,
    Replay,
}

named!(DocumentKind: Level, Sprite, Replay);

impl DocumentKind {
    pub fn noun(self) -> &'static str {
        ["level", "sprite", "replay"][self as usize]
    }
}

impl Document {
    pub fn kind(&self) -> DocumentKind {
        match self {
            Self::Level(_) => DocumentKind::Level,
            Self::Sprite(_) => DocumentKind::Sprite,
            Self::Replay(_) => DocumentKind::Replay,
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
