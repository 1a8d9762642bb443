//! `fit` and `sweep`.

use std::path::Path;

use serde_json::json;

use super::args;
use super::output::{Failure, Output, YesOrNo, all_shown, with_progress};
use crate::analysis::vary::Variation;
use crate::analysis::{coverage, fit};
use crate::files::{self, Disk, Error, Layout, shown};
use crate::formats::json::of_record;
use crate::geometry::Rect;
use crate::model::{DocumentKind, Named, Sprite};
use crate::tasks::sweep::{self, SweepRow};
use crate::tasks::{Loader, runs};

pub fn fit(args: &args::FitArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let path = files::absolute(&args.sprite);
    let line_end = files::read(&Disk, &path, Some(DocumentKind::Sprite))?.line_end;
    let loader = Loader::default();
    let entry = loader.entry(&path)?;
    entry.require_art()?;
    let sprite = entry.document.sprite().filter(|sprite| sprite.sheet.is_some());
    let sprite = sprite.ok_or_else(|| Error::new(&path, "it has no image to fit boxes to"))?;
    let role = loader.role_of(&path, sprite);
    let boxes = fit::propose(sprite, role, fit::FitOptions { per_frame: args.per_frame, ring: args.ring });
    let blank =
        || Error::new(&path, format!("its image {} has no opaque pixel", sprite.image.as_deref().unwrap_or_default()));
    let fitted = Sprite { boxes: boxes.ok_or_else(blank)?, ..Sprite::clone(sprite) };

    let frames = coverage::measure(sprite, role);
    let worst = coverage::worst(&frames);
    if let Some(worst) = worst {
        out.line(format_args!(
            "phantom: {:.1}% of the Death area is blank in the worst frame, {}",
            100.0 * worst.phantom,
            worst.frame
        ));
    }
    out.line(if args.write { "written:" } else { "proposed:" });
    for hitbox in &fitted.boxes {
        let Rect { x, y, w, h } = hitbox.rect;
        let frames = if hitbox.frames.is_empty() { String::new() } else { format!("  frames {:?}", hitbox.frames) };
        out.line(format_args!("  {:<6} x {x:>3}  y {y:>3}  w {w:>3}  h {h:>3}{frames}", hitbox.kind.name()));
    }
    let broken = list_broken(&loader, &path, &fitted, args.write, out);
    let boxes = Vec::from_iter(fitted.boxes.iter().map(of_record));
    if args.write {
        files::save(&path, &files::encode(&path, &fitted.into(), line_end)?)?;
    }
    let frames: Vec<_> =
        frames.iter().map(|f| json!({ "frame": f.frame, "phantom": f.phantom, "safe": f.safe })).collect();
    out.object(&json!({ "phantom": worst.map_or(0.0, |worst| worst.phantom), "frames": frames, "boxes": boxes, "breaks": broken }));
    Ok(YesOrNo::Yes)
}

/// Names the replays that would no longer hold with `changed` in `file`, and returns those.
pub fn list_broken(loader: &Loader, file: &Path, changed: &Sprite, writes: bool, out: &mut Output) -> Vec<String> {
    let broken = all_shown(&runs::broken_by(loader, &Layout::of(file), &files::stem(file), changed.clone()));
    out.list(if writes { "breaks" } else { "would break" }, &broken);
    broken
}

pub fn sweep(args: args::SweepArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    args.project.metadata().map_err(|error| Error::io(&args.project, "read", &error))?;
    let project = Layout::of(&args.project);
    let variation = Variation { step: args.step, ..args.vary };
    let sweep =
        with_progress("sweeping", move |progress| sweep::sweep(&Loader::default(), &project, variation, progress))??;

    out.line(format_args!("{:>10}  {:>9}  {:>8}  broken", "value", "won", "grazes"));
    for row in &sweep.rows {
        let broken = sweep.files.iter().zip(&row.endings).filter(|(_, ending)| !ending.holds());
        let broken: Vec<_> = broken.map(|(file, _)| files::stem(file).to_string()).collect();
        let won = format!("{} of {}", row.won(), row.endings.len());
        out.line(format!("{:>10}  {won:>9}  {:>8}  {}", row.value, row.grazes(), broken.join(", ")).trim_end());
    }
    out.line(sweep.summary());

    let number = |value: f64| if sweep.variation.knob.quantity().is_whole { json!(value as i64) } else { json!(value) };
    let row = |row: &SweepRow| {
        let replays = sweep.files.iter().zip(&row.endings).map(|(file, ending)| {
            let outcome = ending.outcome.name().to_lowercase();
            json!({ "file": shown(file), "outcome": outcome, "grazes": ending.grazes, "holds": ending.holds() })
        });
        json!({ "value": number(row.value), "replays": replays.collect::<Vec<_>>() })
    };
    let holds = sweep.safe_range().map(|range| json!({ "from": number(*range.start()), "to": number(*range.end()) }));
    out.object(&json!({ "rows": sweep.rows.iter().map(row).collect::<Vec<_>>(), "holds": holds }));
    Ok(YesOrNo::Yes)
}
