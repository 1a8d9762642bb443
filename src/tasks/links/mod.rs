//! Keeps levels and sprites in step with the files of other tools, and the edits of both sides.
//!
//! A link holds what its source last gave. A sync imports the source afresh, and merges three ways.

mod following;
mod levels;
mod merge;
mod picture;
mod sprites;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use self::following::Following;
pub use self::picture::{import_picture, link_picture};
pub use super::import::Conflict;
use super::import::{self, Choices, Imported, Links, Plan};
use super::{Loader, Progress};
use crate::files::{self, Error, Layout, has_extension};
use crate::formats::ReadOptions;
use crate::model::link::Clash;
use crate::model::{Keep, Link};

pub struct Synced {
    pub imported: Imported,
    /// All the source's files.
    pub read: BTreeSet<PathBuf>,
}

/// What a planned import comes to, linked or not. Nothing is written yet.
pub fn finish(plan: Plan, options: ReadOptions, loader: &Loader) -> Result<Imported, Error> {
    if !plan.is_linked() {
        return plan.into_files(loader);
    }
    plan.refuse_clashes(loader)?;
    let mut following = Following::new(&plan.links, &plan.source, loader, &|_| None);
    following.link.casting = plan.choices.casting.clone();
    following.link.options = options;
    following.link.player = plan.choices.player.as_ref().map(ToString::to_string);
    following.link.lost_art = plan.lost_art.iter().map(|lost| files::relative(&plan.source, lost.file())).collect();
    following.take_plan(&plan)?;
    Ok(following.finish(plan.notes.lines()))
}

/// Brings what one link has made up to date. `settle` says which side to keep of each standing clash, if either.
pub fn sync(
    file: &Path,
    project: &Layout,
    loader: &Loader,
    settle: &dyn Fn(&Clash) -> Option<Keep>,
    progress: &Progress,
) -> Result<Synced, Error> {
    let entry = loader.entry(file)?;
    let link: &Link = entry.document.link().ok_or_else(|| Error::new(file, "this is no link"))?;
    let mut read = BTreeSet::from([link.source.clone()]);
    if has_extension(&link.source, "png") {
        let mut following = Following::new(&Links::of(loader, project), &link.source, loader, settle);
        picture::follow(&mut following)?;
        return Ok(Synced { imported: following.finish(Vec::new()), read });
    }
    let source = import::read(&link.source, link.options)?;
    // A picture that is being saved cannot be read either.
    let is_newly_lost = |lost: &&Error| !link.lost_art.contains(&files::relative(&link.source, lost.file()));
    if let Some(lost) = source.lost_art.iter().find(is_newly_lost) {
        return Err(lost.clone());
    }
    let plan =
        import::plan(&link.source, &source, &Choices { link: true, ..Choices::default() }, loader, project, progress)?;
    if !plan.is_linked() {
        return Err(Error::new(&link.source, "this is now an export of Boxwright's, which cannot be linked"));
    }
    plan.refuse_clashes(loader)?;
    let mut following = Following::new(&plan.links, &link.source, loader, settle);
    following.take_plan(&plan)?;
    read.extend(source.files);
    Ok(Synced { imported: following.finish(plan.notes.lines()), read })
}

/// Syncs and, unless it `is_trial`, saves each link of a project. One broken source does not stop the others.
pub fn sync_all(
    project: &Layout,
    keep: Option<Keep>,
    is_trial: bool,
    progress: &Progress,
) -> Vec<Result<Imported, Error>> {
    let mut loader = Loader::default();
    let mut sync_one = |file: PathBuf| {
        let mut synced = sync(&file, project, &loader, &|_| None, progress)?.imported;
        // A conflict is settled once it stands, so a new one takes a second pass.
        if keep.is_some() && !synced.conflicts.is_empty() {
            let settled = sync(&file, project, &loader.after(synced.files.changes()), &|_| keep, progress)?.imported;
            synced.files.documents.extend(settled.files.documents);
            synced.files.deleted.extend(settled.files.deleted);
            synced.conflicts = settled.conflicts;
        }
        if !is_trial {
            synced.files.clone().save()?;
        }
        loader = loader.after(synced.files.changes());
        Ok(synced)
    };
    project.link_files().into_iter().map(&mut sync_one).collect()
}
