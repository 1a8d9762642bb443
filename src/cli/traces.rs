//! `trace` and `match`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::args;
use super::output::{Failure, Output, YesOrNo};
use super::sprites::list_broken;
use crate::analysis::trace::Fault;
use crate::analysis::trace::matching::{self, Match, Setting};
use crate::files::{self, Disk, Error, Layout, shown};
use crate::formats::json::of_record;
use crate::model::{DocumentKind, Named, Sprite, counted};
use crate::tasks::{Loader, traces};

pub fn trace(args: &args::TraceArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let stage = Loader::default().stage(&files::absolute(&args.level))?;
    let trace = traces::read(&args.trace)?;
    let inquest = traces::examine(&trace, args.axes.get(), &stage);
    for Fault { kind, tick, line, message, .. } in &inquest.faults {
        out.line(format_args!("{}:{line}: {} on tick {tick}: {message}", shown(&args.trace), kind.name()));
    }
    let ticks = trace.last().tick();
    out.line(format_args!("{} in {}", counted(inquest.faults.len(), "finding"), counted(ticks as usize, "tick")));
    out.line(inquest.describe_parting());
    out.list("note:", &trace.notes);
    let finding = |Fault { kind, tick, line, place, message }: &Fault| {
        json!({
            "code": kind.name(), "tick": tick, "line": line, "x": place.x, "y": place.y, "message": message,
        })
    };
    let findings: Vec<_> = inquest.faults.iter().map(finding).collect();
    out.object(&json!({ "departs": inquest.departs(), "findings": findings, "ticks": ticks, "notes": trace.notes }));
    Ok(inquest.faults.is_empty().into())
}

pub fn match_movement(args: &args::MatchArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let file = sprite_file(&args.player, &args.trace)?;
    let loaded = files::read(&Disk, &file, Some(DocumentKind::Sprite))?;
    let mut player = Sprite::clone(loaded.content.as_sprite(&file)?);
    let trace = &traces::read(&args.trace)?;
    let Match { movement, worst, drift, unshown, notes, .. } =
        traces::match_movement(&args.trace, trace, args.axes.get(), &player)?;

    out.line(format_args!("the worst miss is {worst} px"));
    for setting in Setting::ALL.iter().filter(|setting| !unshown.contains(setting)) {
        let was = setting.get(&player.movement).map_or(String::new(), |was| format!("  (was {was})"));
        if let Some(value) = setting.get(&movement) {
            out.line(format_args!("  {:<13}{value:>7}{was}", setting.name()));
        }
    }
    unshown.iter().for_each(|setting| out.line(format_args!("not shown: {}: {}", setting.name(), setting.advice())));
    let notes = [&trace.notes[..], &notes].concat();
    out.list("note:", &notes);

    matching::set_matched(&mut player, movement, worst);
    let broken = list_broken(&Loader::default(), &file, &player, args.write, out);
    if args.write {
        files::save(&file, &files::encode(&file, &player.into(), loaded.line_end)?)?;
        out.line(format_args!("wrote {}", shown(&file)));
    }
    let unshown: Vec<_> =
        unshown.iter().map(|setting| json!({ "setting": setting.name(), "play": setting.advice() })).collect();
    out.object(&json!({
        "movement": of_record(&movement), "worst": worst, "drift": drift, "unshown": unshown, "notes": notes, "breaks": broken,
    }));
    Ok(YesOrNo::Yes)
}

/// `player` is a file, or a name in the project here or in the one that holds the trace.
fn sprite_file(player: &Path, trace: &Path) -> Result<PathBuf, Error> {
    let named = [Path::new("."), trace].map(|inside| Layout::of(inside).sprite(&player.to_string_lossy()));
    let mut candidates = [files::absolute(player)].into_iter().chain(named);
    candidates
        .find(|file| file.is_file())
        .ok_or_else(|| Error::new(player, "there is no such file, and no sprite of that name here"))
}
