//! Where recorded attempts were lost.

use std::path::PathBuf;

use super::Loader;
use crate::files;
use crate::geometry::Point;
use crate::model::Name;

/// Where an attempt ended when it was recorded, whatever it would do today.
#[derive(Clone, Debug, PartialEq)]
pub struct Death {
    /// The name of its level's file. A play-tester's paths are not the designer's, so that is all that can be matched.
    pub level: Name,
    pub at: Point,
}

pub fn deaths(loader: &Loader, replays: &[PathBuf]) -> Vec<Death> {
    let death = |file: &PathBuf| {
        let replay =
            loader.replay(file).ok().filter(|replay| replay.expect.is_some_and(|outcome| outcome.is_loss()))?;
        Some(Death { level: files::stem_of_written(&replay.level), at: replay.end?.at() })
    };
    replays.iter().filter_map(death).collect()
}
