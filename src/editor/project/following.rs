//! Follows linked sources. Whatever has changed in them is merged in the background, and then made as one step.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::state::{OpenProject, Request};
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::pending::{Clock, Pending};
use crate::files::{Error, Fingerprint, Layout};
use crate::formats;
use crate::model::link::Clash;
use crate::model::{Document, Keep};
use crate::tasks::{Loader, Progress, links};

#[derive(Clone, Debug)]
pub enum LinkEdit {
    /// Looks at every source again, changed or not.
    SyncNow,
    Settle(PathBuf, Clash, Keep),
    /// Opens the import dialog on the source of this link.
    ChooseMeanings(PathBuf),
    Unlink(PathBuf),
}

/// How the last look at a link's source went.
#[derive(Clone, Default)]
pub struct LinkState {
    pub error: Option<Error>,
    pub notes: Vec<String>,
    /// The source's files, as they then were.
    seen: BTreeMap<PathBuf, Option<Fingerprint>>,
}

#[derive(Default)]
pub struct Follower {
    /// By the links' files.
    states: BTreeMap<PathBuf, LinkState>,
    /// What the designer has decided, until a round has carried it out.
    settled: Vec<(PathBuf, Clash, Keep)>,
    pub(super) round: Pending<Round>,
}

pub(super) struct Round {
    states: BTreeMap<PathBuf, LinkState>,
    changes: BTreeMap<PathBuf, Option<Document>>,
    /// The names of the sources that changed something.
    sources: Vec<String>,
    /// The revision of each open file when it began.
    began_with: BTreeMap<PathBuf, u64>,
}

impl Follower {
    pub fn state(&self, link: &Path) -> Option<&LinkState> {
        self.states.get(link)
    }

    /// Those in which a source may change.
    pub(super) fn folders(&self) -> BTreeSet<PathBuf> {
        let files = self.states.values().flat_map(|state| state.seen.keys());
        files.filter_map(|file| Some(file.parent()?.into())).collect()
    }

    pub(super) fn update(&mut self, documents: &Documents, clock: &Clock) {
        self.round.collect();
        if !self.round.is_due(clock) {
            return;
        }
        if documents.links().next().is_none() {
            *self = Self::default();
            return;
        }
        let state = |file: &Path| self.states.get(file).cloned().unwrap_or_default();
        let mut round = Round {
            states: documents.links().map(|(file, _)| (file.into(), state(file))).collect(),
            changes: BTreeMap::new(),
            sources: Vec::new(),
            began_with: documents.files().map(|(file, open)| (file.clone(), open.now.number)).collect(),
        };
        let sources: Vec<_> = documents.links().map(|(file, link)| (file.to_path_buf(), link.source.clone())).collect();
        let settled = self.settled.clone();
        let loader = documents.loader();
        let project = documents.layout.clone();
        self.round.start(clock, move |progress| {
            for (link, source) in &sources {
                let keep = |clash: &Clash| {
                    settled.iter().find(|(file, own, _)| file == link && own == clash).map(|(.., keep)| *keep)
                };
                round.follow(link, source, &keep, &loader, &project, progress);
            }
            round
        });
    }
}

impl Round {
    fn follow(
        &mut self,
        link: &Path,
        source: &Path,
        keep: &dyn Fn(&Clash) -> Option<Keep>,
        loader: &Loader,
        project: &Layout,
        progress: &Progress,
    ) {
        let state = self.states.entry(link.into()).or_default();
        let looked_at = |file: &Path| (file.to_path_buf(), Fingerprint::of_file(file));
        // Before they are read, so that a save in between is seen next time.
        let now: BTreeMap<_, _> = state.seen.keys().map(PathBuf::as_path).chain([source]).map(looked_at).collect();
        if now == state.seen {
            return;
        }
        state.seen = now;
        let result = links::sync(link, project, &loader.after(self.changes.clone()), keep, progress);
        state.error = result.as_ref().err().cloned();
        let read =
            result.as_ref().map_or_else(|error| BTreeSet::from([error.file().into()]), |synced| synced.read.clone());
        for file in read {
            state.seen.entry(file).or_insert_with_key(|file| Fingerprint::of_file(file));
        }
        let Ok(links::Synced { imported, .. }) = result else { return };
        if imported.files.changes().next().is_some() {
            self.sources.push(source.file_name().unwrap_or_default().to_string_lossy().into());
        }
        self.changes.extend(imported.files.changes());
        state.notes = imported.warnings;
    }

    /// Whether something that it would change has been edited since it began.
    fn is_stale(&self, documents: &Documents) -> bool {
        self.changes.keys().any(|file| match (self.began_with.get(file), documents.file(file)) {
            (Some(&then), Some(open)) => open.now.number != then,
            (_, open) => open.is_some_and(|open| open.is_unsaved()),
        })
    }
}

impl OpenProject {
    pub fn edit_link(&mut self, edit: LinkEdit) -> Result {
        match edit {
            LinkEdit::SyncNow => self.follower.states.clear(),
            LinkEdit::Settle(link, clash, keep) => {
                self.follower.states.remove(&link);
                self.follower.settled.push((link, clash, keep));
            }
            LinkEdit::ChooseMeanings(link) => {
                if let Document::Link(link) = self.documents.load(&link, None)? {
                    self.offer_import(link.source.clone());
                }
            }
            LinkEdit::Unlink(link) => self.documents.replace_all("Unlink", [(link, None)]),
        }
        self.follower.round.invalidate(self.clock.now);
        Ok(())
    }

    pub(super) fn finish_round(&mut self) -> Result {
        // One that a newer is on its way to replace was made without what has happened since.
        let is_replaced = self.follower.round.is_busy();
        let Some(round) = self.follower.round.take().filter(|_| !is_replaced) else { return Ok(()) };
        let round = round.map_err(|_| Notice::error("Following a linked file failed, and nothing was changed."))?;
        if round.is_stale(&self.documents) {
            self.follower.round.invalidate(self.clock.now);
            return Ok(());
        }
        let Round { states, changes, sources, .. } = round;
        self.tell_of_troubles(&states);
        self.follower.states = states;
        self.watch.cover_also(self.follower.folders(), self.clock.now);
        let is_settling = !std::mem::take(&mut self.follower.settled).is_empty();
        if changes.is_empty() {
            return Ok(());
        }

        let files: Vec<_> = changes.keys().cloned().collect();
        let is_all_saved = !self.documents.has_unsaved();
        let names = sources.join(", ");
        self.documents
            .replace_all(&if is_settling { "Settle a conflict".into() } else { format!("Follow {names}") }, changes);
        let conflicts: usize = self.documents.links().map(|(_, link)| link.conflicts.len()).sum();
        match conflicts {
            _ if is_settling => {}
            0 => self.tell(Notice::info(format!("Followed {names}."))),
            _ => {
                self.tell(Notice::info(format!(
                    "Followed {names}. What was changed here too stays, and is listed in Links."
                )));
                self.requests.push(Request::ShowLinks);
            }
        }
        // Saving is the designer's choice once there are edits of their own.
        if is_all_saved && !self.is_asking() { self.save_now(files) } else { Ok(()) }
    }

    fn tell_of_troubles(&mut self, states: &BTreeMap<PathBuf, LinkState>) {
        let text = |error: &Error| format!("{error}\nNothing that is linked to it was changed.");
        for (link, state) in states {
            let before = self.follower.states.get(link).cloned();
            let was_wrong = before.as_ref().and_then(|before| before.error.as_ref());
            if was_wrong != state.error.as_ref() {
                self.requests.extend(was_wrong.map(|error| Request::Dismiss(text(error))));
                self.requests.extend(state.error.as_ref().map(|error| Request::Tell(Notice::error(text(error)))));
            }
            let is_new_doubt = |note: &&String| {
                note.ends_with(formats::DOUBT) && before.as_ref().is_some_and(|before| !before.notes.contains(note))
            };
            if let Some(doubt) = state.notes.iter().find(is_new_doubt) {
                self.tell(Notice::error(format!("{doubt}.")));
            }
        }
    }
}
