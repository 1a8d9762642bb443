//! Reads traces, and holds them against a level or a player.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::analysis::trace::matching::{self, Match};
use crate::analysis::trace::{Axes, Inquest, Trace};
use crate::files::{self, Error};
use crate::formats::trace;
use crate::game::Stage;
use crate::model::Sprite;

/// How many bytes of a file are looked at to tell whether it is a trace.
const BEGINNING: u64 = 1 << 18;

pub fn is_trace(file: &Path) -> bool {
    trace::is_trace(file, || beginning(file).unwrap_or_default())
}

fn beginning(file: &Path) -> Option<String> {
    // Opening a pipe would wait for ever.
    let open = file.is_file().then(|| File::open(file))?.ok()?;
    let mut bytes = Vec::new();
    open.take(BEGINNING).read_to_end(&mut bytes).ok()?;
    if bytes.len() as u64 == BEGINNING {
        // Beside a line's end and at an even length, so as to cut no character of UTF-8 or UTF-16 in two.
        bytes.truncate(bytes.iter().rposition(|&byte| byte == b'\n')?.next_multiple_of(2));
    }
    Some(files::text::decode(file, bytes).ok()?.0)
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
