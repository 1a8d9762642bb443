//! The commands that write files from files: `new`, `fmt`, `render`, `import` and `export`.

use std::path::PathBuf;

use serde_json::json;

use super::args;
use super::output::{self, Failure, Output, YesOrNo, counted, with_progress};
use crate::files::{self, Layout, built_in, shown};
use crate::formats::ReadOptions;
use crate::model::Name;
use crate::picture::Overlays;
use crate::tasks::render::{self, Subject};
use crate::tasks::{Shelf, check, export, import, tidy};

fn all_shown(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| shown(file)).collect()
}

pub fn new(args: &args::New, out: &mut Output) -> Result<YesOrNo, Failure> {
    let written = built_in::write_project(&Layout::at(&args.dir))?;
    out.line(format_args!("made a project of {} in {}", counted(written.len(), "file"), shown(&args.dir)));
    out.object(&json!({ "files": all_shown(&written) }));
    Ok(YesOrNo::Yes)
}

/// One bad file does not stop the others.
pub fn fmt(args: &args::Fmt, out: &mut Output) -> Result<YesOrNo, Failure> {
    let (mut changed, mut failures) = (Vec::new(), Vec::<Failure>::new());
    let inside = |path: &PathBuf| check::files_at(&Shelf::default(), path).map_err(|error| failures.push(error.into()));
    for file in args.files.iter().flat_map(inside).flatten().collect::<Vec<_>>() {
        match tidy::tidy(&file, args.check) {
            Ok(false) => {}
            Ok(true) => changed.push(shown(&file)),
            Err(error) => failures.push(error.into()),
        }
    }
    changed
        .iter()
        .for_each(|file| out.line(format_args!("{} {file}", if args.check { "would change" } else { "saved" })));
    if let Some(last) = failures.pop() {
        failures.iter().for_each(output::complain);
        return Err(last);
    }
    out.object(&json!({ "changed": changed }));
    Ok((!args.check || changed.is_empty()).into())
}

pub fn render(args: args::Render, out: &mut Output) -> Result<YesOrNo, Failure> {
    let subject = Subject::load(&Shelf::default(), &files::absolute(&args.file))?;
    let options =
        render::Options { scale: args.scale, overlays: if args.plain { Overlays::NONE } else { Overlays::default() } };
    let file = args.out.clone();
    let rendered = with_progress("rendering", move |progress| render::render(subject, &file, options, progress))??;
    let (file, size) = (shown(&args.out), rendered.size);
    out.line(format_args!("wrote {file}: {}×{} px, {}", size.w, size.h, counted(rendered.frames, "frame")));
    rendered.notes.iter().for_each(|note| out.line(format_args!("note: {note}")));
    out.object(
        &json!({ "file": file, "width": size.w, "height": size.h, "frames": rendered.frames, "notes": rendered.notes }),
    );
    Ok(YesOrNo::Yes)
}

pub fn import(args: args::Import, out: &mut Output) -> Result<YesOrNo, Failure> {
    let reading = ReadOptions { cell: args.cell, keyed_slices: args.keyed_slices };
    let (project, player) = (Layout::at(&args.into), args.player.as_deref().map(Name::from));
    let choices = import::Choices { mappings: args.maps, player, overwrite: args.overwrite, ..Default::default() };
    let written = with_progress("importing", move |progress| {
        let file = files::absolute(&args.file);
        import::plan(&file, &import::read(&file, reading)?, &choices, &project, progress)?.write()
    })??;
    written.warnings.iter().for_each(|warning| out.line(format_args!("note: {warning}")));
    written.levels.iter().chain(&written.sprites).for_each(|file| out.line(format_args!("wrote {}", shown(file))));
    let [levels, sprites] = [&written.levels, &written.sprites].map(|files| all_shown(files));
    out.object(&json!({ "levels": levels, "sprites": sprites, "warnings": written.warnings }));
    Ok(YesOrNo::Yes)
}

pub fn export(args: &args::Export, out: &mut Output) -> Result<YesOrNo, Failure> {
    let written = export::export(&Shelf::default(), &files::absolute(&args.file), &files::absolute(&args.out))?;
    written.iter().for_each(|file| out.line(format_args!("wrote {}", shown(file))));
    out.object(&json!({ "files": all_shown(&written) }));
    Ok(YesOrNo::Yes)
}
