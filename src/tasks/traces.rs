//! Reads traces, and holds them against a level or a player.

use std::path::Path;

use crate::analysis::trace::matching::{self, Match};
use crate::analysis::trace::{Axes, Inquest, Trace};
use crate::files::{self, Error};
use crate::formats::trace;
use crate::game::Stage;
use crate::model::Sprite;

pub fn is_trace(file: &Path) -> bool {
    trace::is_trace(file, || files::text::read_text(file).unwrap_or_default())
}

pub fn read(file: &Path) -> Result<Trace, Error> {
    trace::read(file, &files::text::read_text(file)?)
}

/// Of a file that is still being written, whose last line may be cut short anywhere.
pub fn read_so_far(file: &Path) -> Result<Trace, Error> {
    let text = files::text::read_text(file)?;
    trace::read(file, &text[..text.rfind('\n').unwrap_or(0)])
}

pub fn examine(trace: &Trace, axes: Axes, stage: &Stage) -> Inquest {
    Inquest::of(&trace.placed(axes, &stage.player, stage.level.bounds().h), stage)
}

/// `trace` was read from `file`.
pub fn match_movement(file: &Path, trace: &Trace, axes: Axes, player: &Sprite) -> Result<Match, Error> {
    matching::find(&trace.placed(axes, player, 0), player).map_err(|why| Error::new(file, why))
}
