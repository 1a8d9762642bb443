//! Follows linked sources: what a round has merged is made as one step, and the designer is told.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::follower::{LinkState, Round, Settlement};
use super::state::{OpenProject, Request};
use crate::editor::notices::{Notice, Result};
use crate::files::Error;
use crate::formats;
use crate::model::link::Clash;
use crate::model::{Document, Keep};

#[derive(Clone, Debug)]
pub enum LinkEdit {
    /// Looks at every source again, changed or not.
    SyncNow,
    Settle(PathBuf, Clash, Keep),
    /// Opens the import dialog on the source of this link.
    ChooseMeanings(PathBuf),
    Unlink(PathBuf),
}

impl OpenProject {
    pub fn edit_link(&mut self, edit: LinkEdit) -> Result {
        match edit {
            LinkEdit::SyncNow => self.follower.states.clear(),
            LinkEdit::Settle(link, clash, keep) => {
                self.follower.states.remove(&link);
                self.follower.settled.push(Settlement { link, clash, keep });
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
        let is_settling = !self.follower.settled.is_empty();
        self.follower.settled.clear();
        if changes.is_empty() {
            return Ok(());
        }

        let files: Vec<_> = changes.keys().cloned().collect();
        let is_all_saved = !self.documents.has_unsaved();
        let names = sources.join(", ");
        let step = if is_settling { "Settle a conflict".into() } else { format!("Follow {names}") };
        self.documents.replace_all(&step, changes);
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
