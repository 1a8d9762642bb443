//! `report`, and `replay` of a play-tester's file.

use std::path::Path;

use serde_json::{Value, json};

use super::args;
use super::output::{Failure, Output, YesOrNo, with_progress};
use crate::analysis::attempts::{Judged, Losses, Pin, Summary};
use crate::files::{self, Error, Layout, shown};
use crate::game::Attempt;
use crate::model::Named;
use crate::picture::Overlays;
use crate::tasks::playtests::{self, Evidence, LevelReport};
use crate::tasks::render::{self, RenderOptions, Subject};
use crate::tasks::{Loader, Progress};

pub fn report(args: args::ReportArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let first = files::absolute(&args.paths[0]);
    let project = args.project.map_or_else(|| playtests::project_of(&first), |folder| Layout::at(&folder));
    if !project.levels().is_dir() {
        return Err(
            Error::new(&project.root, "this is not a project; name the one that was played with --project").into()
        );
    }
    let (reports, errors) = with_progress("reading", move |progress| {
        playtests::report(&Loader::default(), &project, &Evidence::read(&args.paths), &|| progress.is_cancelled())
    })?;
    if let Some(error) = errors.first().filter(|_| reports.is_empty()) {
        return Err(error.clone().into());
    }
    let mut levels = Vec::new();
    for report in reports {
        print(&report, out);
        let mut fields = level_object(&report);
        if let Some(file) = args.heat.as_ref().map(|folder| folder.join(format!("{}.png", report.name))) {
            let options = RenderOptions { scale: None, overlays: Overlays::NONE };
            render::render(Subject::Playtests(report.stage, report.summary), &file, options, &Progress::default())?;
            out.line(format_args!("  wrote {}", shown(&file)));
            fields["heat"] = shown(&file).into();
        }
        levels.push(fields);
    }
    out.list("error:", &errors);
    out.object(&json!({ "levels": levels, "errors": Vec::from_iter(errors.iter().map(Error::to_string)) }));
    Ok(errors.is_empty().into())
}

fn print(LevelReport { name, summary, .. }: &LevelReport, out: &mut Output) {
    out.line(format_args!("{name}: {}", summary.describe()));
    if summary.outdated() > 0 {
        out.line(format_args!(
            "  {} of them played on an earlier version of the level or its sprites",
            summary.outdated()
        ));
    }
    for group in &summary.losses {
        let phantoms = Some(group.count(|attempt| attempt.is_phantom)).filter(|&count| count > 0);
        let remarks = phantoms.map(|count| format!("{count} phantom")).into_iter().chain(group.describe_cure());
        let remarks: String = remarks.map(|remark| format!("; {remark}")).collect();
        let count = group.attempts.len();
        let place = group.place;
        out.line(format_args!("  {count:>4} lost near {}, {} to {}{remarks}", place.x, place.y, group.cause()));
    }
    for Pin { place, attempt, .. } in &summary.gave_up {
        out.line(format_args!("  gave up at {}, {} ({})", place.x, place.y, shown(&attempt.tried.file)));
    }
    for Pin { place, text, attempt, .. } in &summary.notes {
        out.line(format_args!("  {text:?} at {}, {} ({})", place.x, place.y, shown(&attempt.tried.file)));
    }
}

fn level_object(LevelReport { name, summary, .. }: &LevelReport) -> Value {
    let Summary { attempts, testers, losses, notes, gave_up, .. } = summary;
    let loss = |group: &Losses| {
        json!({
            "x": group.place.x, "y": group.place.y, "count": group.attempts.len(),
            "outcome": group.outcome.name().to_lowercase(), "cause": group.cause(),
            "phantom": group.count(|attempt| attempt.is_phantom), "cured": group.count(|attempt| attempt.is_cured),
        })
    };
    let pin = |Pin { attempt: Judged { tried, .. }, tick, place, text }: &Pin| {
        json!({
            "x": place.x, "y": place.y, "tick": tick, "text": text, "file": shown(&tried.file), "attempt": tried.number,
        })
    };
    json!({
        "level": &**name, "attempts": attempts.len(), "wins": summary.wins().count(), "testers": testers,
        "seconds": summary.seconds(), "best": summary.best_seconds(), "outdated": summary.outdated(),
        "losses": Vec::from_iter(losses.iter().map(loss)),
        "gave_up": Vec::from_iter(gave_up.iter().map(pin)), "notes": Vec::from_iter(notes.iter().map(pin)),
    })
}

/// Plays each attempt, and says whether all end on the tick and the pixel that they did.
pub fn replay(file: &Path, out: &mut Output) -> Result<YesOrNo, Failure> {
    let loader = Loader::default();
    let project = playtests::project_of(file);
    let levels = loader.level_files(&project);
    let evidence = Evidence::read(&[file.into()]);
    if let Some(error) = evidence.errors.first() {
        return Err(error.clone().into());
    }
    let mut rows = Vec::new();
    for tried in &evidence.attempts {
        let level = playtests::level_of(&levels, file, &tried.replay)?;
        let stage = loader.stage(&level)?;
        let attempt = Attempt::of(&tried.replay, &stage);
        let again = attempt.to_replay(&stage, String::new());
        let holds = tried.recorded().is_none() || (again.expect, again.end) == (tried.replay.expect, tried.replay.end);
        let Some((outcome, end)) = again.expect.map(|outcome| outcome.name().to_lowercase()).zip(again.end) else {
            continue;
        };
        let name = project.level_name(&level);
        let caveat = if holds { "" } else { ", which is not how it was recorded" };
        out.line(format_args!("{name}: {outcome} on tick {} at {}, {}{caveat}", end.tick, end.x, end.y));
        rows.push(
            json!({ "level": &*name, "outcome": outcome, "ticks": end.tick, "x": end.x, "y": end.y, "holds": holds }),
        );
    }
    let holds = rows.iter().all(|row| row["holds"] == true);
    out.object(&json!({ "attempts": rows, "holds": holds }));
    Ok(holds.into())
}
