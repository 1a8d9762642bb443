//! `import` and `sync`.

use serde_json::{Value, json};

use super::args::{ImportArgs, KeptSide, SyncArgs};
use super::output::{self, Failure, Output, YesOrNo, all_shown, with_progress};
use crate::files::{self, Error, Layout, has_extension, shown};
use crate::formats::ReadOptions;
use crate::model::link::Casting;
use crate::model::{Keep, Name, counted};
use crate::tasks::Loader;
use crate::tasks::import::{self, Choices};
use crate::tasks::links::{self, Conflict};

pub fn import(args: ImportArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let options = ReadOptions { cell: args.cell, keyed_slices: args.keyed_slices };
    let project = Layout::at(&args.into);
    let mut casting = Casting::default();
    for mapping in &args.maps {
        casting.give(&mapping.name, mapping.meaning);
        casting.unguessed.insert(mapping.meaning);
    }
    let player = args.player.as_deref().map(Name::from);
    let choices = Choices { casting, player, overwrite: args.overwrite, link: args.link };
    let written = with_progress("importing", move |progress| {
        let file = files::absolute(&args.file);
        let loader = Loader::default();
        if choices.link && has_extension(&file, "png") {
            return links::import_picture(&file, choices.overwrite, &loader, &project);
        }
        let plan = import::plan(&file, &import::read(&file, options)?, &choices, &loader, &project, progress)?;
        links::finish(plan, options, &loader)
    })??;
    written.files.save()?;
    let [levels, sprites] = [&written.levels, &written.sprites].map(|files| all_shown(files));
    out.list("note:", &written.warnings);
    out.list("wrote", levels.iter().chain(&sprites));
    let conflicts = report_conflicts(&written.conflicts, out);
    out.object(&json!({ "levels": levels, "sprites": sprites, "warnings": written.warnings, "conflicts": conflicts }));
    Ok(YesOrNo::Yes)
}

pub fn sync(args: SyncArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let project = Layout::of(&args.project);
    if !args.project.exists() || !project.exists() {
        return Err(Error::new(&args.project, "this is not a project: it has no levels or sprites folder").into());
    }
    let keep = args.keep.map(|side| if matches!(side, KeptSide::Mine) { Keep::Mine } else { Keep::Theirs });
    let results = with_progress("syncing", move |progress| links::sync_all(&project, keep, args.check, progress))?;
    let count = results.len();
    let mut changed = Vec::new();
    let mut warnings = Vec::new();
    let mut conflicts = Vec::new();
    let mut failures = Vec::<Failure>::new();
    for result in results {
        match result {
            Err(error) => failures.push(format!("{error}\nNothing that is linked to it was changed.").into()),
            Ok(synced) => {
                let before = changed.len();
                changed.extend(synced.files.changes().map(|(file, _)| shown(&file)));
                warnings.extend(synced.warnings.into_iter().filter(|_| changed.len() > before));
                conflicts.extend(synced.conflicts);
            }
        }
    }
    changed.sort_unstable();
    changed.dedup();
    out.list("note:", &warnings);
    out.list(if args.check { "would change" } else { "changed" }, &changed);
    let conflicts = report_conflicts(&conflicts, out);
    output::fail_if_any(failures)?;
    if changed.is_empty() && conflicts.is_empty() {
        out.line(format_args!("{}, up to date", counted(count, "link")));
    }
    out.object(&json!({ "changed": changed, "conflicts": conflicts, "warnings": warnings }));
    Ok((conflicts.is_empty() && (changed.is_empty() || !args.check)).into())
}

fn report_conflicts(conflicts: &[Conflict], out: &mut Output) -> Vec<Value> {
    for Conflict { file, clash } in conflicts {
        out.line(format_args!("conflict: {}: {}", shown(file), clash.message));
    }
    if !conflicts.is_empty() {
        out.line("The project's versions were kept. Settle them in the editor, or with `sync --keep mine|theirs`.");
    }
    conflicts.iter().map(|Conflict { file, clash }| json!({ "file": shown(file), "message": clash.message })).collect()
}
