//! The commands that write files from files: `new`, `fmt`, `render`, `export` and `schema`.

use std::path::Path;

use serde_json::json;

use super::args;
use super::output::{self, Failure, Output, YesOrNo, all_shown, with_progress};
use crate::files::{self, Error, Layout, shown};
use crate::formats::json_schema;
use crate::model::counted;
use crate::picture::Overlays;
use crate::tasks::export::{self, Delivery, Target};
use crate::tasks::render::{self, Subject};
use crate::tasks::{Loader, check, share, tidy};

pub fn new(args: &args::NewArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let starter = if args.empty { files::Starter::Empty } else { files::Starter::Games };
    let written = files::new_project(&Layout::at(&args.dir), starter)?;
    out.line(format_args!("made a project of {} in {}", counted(written.len(), "file"), shown(&args.dir)));
    out.object(&json!({ "files": all_shown(&written) }));
    Ok(YesOrNo::Yes)
}

/// One bad file does not stop the others.
pub fn fmt(args: &args::FmtArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let mut changed = Vec::new();
    let mut failures = Vec::<Failure>::new();
    for path in &args.files {
        let inside = match check::files_at(&Loader::default(), path) {
            Ok(inside) => inside,
            Err(error) => {
                failures.push(error.into());
                continue;
            }
        };
        for file in inside {
            match tidy::tidy(&file, args.check) {
                Ok(false) => {}
                Ok(true) => changed.push(shown(&file)),
                Err(error) => failures.push(error.into()),
            }
        }
    }
    out.list(if args.check { "would change" } else { "saved" }, &changed);
    output::fail_if_any(failures)?;
    out.object(&json!({ "changed": changed }));
    Ok((!args.check || changed.is_empty()).into())
}

pub fn render(args: args::RenderArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let subject = Subject::load(&Loader::default(), &files::absolute(&args.file))?;
    let options = render::RenderOptions {
        scale: args.scale,
        overlays: if args.plain { Overlays::NONE } else { Overlays::default() },
    };
    let file = args.out.clone();
    let rendered = with_progress("rendering", move |progress| render::render(subject, &file, options, progress))??;
    let file = shown(&args.out);
    let size = rendered.size;
    out.line(format_args!("wrote {file}: {}×{} px, {}", size.w, size.h, counted(rendered.frames, "frame")));
    out.list("note:", &rendered.notes);
    out.object(
        &json!({ "file": file, "width": size.w, "height": size.h, "frames": rendered.frames, "notes": rendered.notes }),
    );
    Ok(YesOrNo::Yes)
}

pub fn export(args: &args::ExportArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let [from, to] = [&args.file, &args.out].map(|path| files::absolute(path));
    if let Some(target) = args.target {
        return export_project(&from, target, &to, out);
    }
    let written = export::export(&Loader::default(), &from, &to)?;
    out.list("wrote", all_shown(&written));
    out.object(&json!({ "files": all_shown(&written) }));
    Ok(YesOrNo::Yes)
}

/// Of the project that is at `from`, or that holds it.
fn export_project(from: &Path, target: Target, to: &Path, out: &mut Output) -> Result<YesOrNo, Failure> {
    if !from.exists() {
        return Err(Error::new(from, "there is no such project").into());
    }
    let project = Layout::of(from);
    let Delivery { files, kept, removed, notes } =
        export::export_project(&Loader::default(), &project, &share::title_of(&project), target, to)?;
    out.line(format_args!("exported {} as {}", counted(files.len(), "file"), shown(to)));
    for file in &kept {
        out.line(format_args!("kept {}, which is not as an export left it; delete it to have it written", shown(file)));
    }
    out.list("removed", all_shown(&removed));
    out.list("note:", &notes);
    out.object(&json!({ "files": all_shown(&files), "kept": all_shown(&kept), "removed": all_shown(&removed), "notes": notes }));
    Ok(YesOrNo::Yes)
}

pub fn schema(out: &mut Output) -> Result<YesOrNo, Failure> {
    out.raw(json_schema::write());
    Ok(YesOrNo::Yes)
}
