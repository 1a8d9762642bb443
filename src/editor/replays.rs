//! Replays in the editor: watching them, saving attempts as them, and repairing those that an edit has broken.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::notices::{Notice, Result};
use super::play::Session;
use super::project::{Done, OpenProject};
use crate::analysis::attempts::Tried;
use crate::analysis::solver::Verdict;
use crate::files::{self, names};
use crate::game::{Attempt, Fate, Origin, Stage};
use crate::model::{DocumentKind, Replay};
use crate::tasks::{runs, solve};

/// How long before the moment that matters an attempt is watched from.
const LEAD_IN: u32 = 120;

/// What to do about a replay that no longer ends as it expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// Expect what it does now.
    Accept,
    SolveAgain,
    RecordAgain,
}

pub struct Replays<'a> {
    pub project: &'a mut OpenProject,
    pub session: &'a mut Session,
}

impl Replays<'_> {
    /// Shows a replay's level. Returns the replay, and the level's file.
    fn turn_to(&mut self, file: &Path) -> Result<(Arc<Replay>, PathBuf)> {
        let level = self.project.level_of_replay(file)?;
        let documents = &mut self.project.documents;
        documents.load(&level, Some(DocumentKind::Level))?;
        documents.show_level(&level);
        self.session.follow(documents);
        Ok((documents.loader().replay(file)?, level))
    }

    pub fn watch(&mut self, file: &Path) -> Result {
        let (replay, _) = self.turn_to(file)?;
        self.begin(&replay, files::stem(file).to_string());
        Ok(())
    }

    /// One of the open level's, from a little before `tick`.
    pub fn watch_attempt(&mut self, tried: &Tried, tick: u32) {
        self.begin(&tried.replay, tried.title());
        self.session.seek(tick.saturating_sub(LEAD_IN));
        self.session.watch_on();
    }

    fn begin(&mut self, replay: &Replay, mut title: String) {
        let stage = self.session.stage();
        let attempt = Attempt::of(replay, stage);
        let at = replay.end.map_or(stage.level.start().at, |end| end.at());
        let recorded = replay.expect.map(|outcome| Fate { outcome, tick: attempt.inputs.ticks(), at });
        if replay.played_on.as_ref().is_some_and(|edition| *edition != files::edition(&stage.level, &stage.sprites)) {
            self.project.tell(Notice::info(format!("{title} was played before the level or its sprites changed.")));
            title += " (older version)";
        }
        self.session.watch(attempt, title, recorded);
    }

    /// Pauses a replay on the first tick where it goes otherwise than it does with the files as they were saved.
    pub fn show_difference(&mut self, file: &Path) -> Result {
        self.watch(file)?;
        let documents = &self.project.documents;
        let saved = documents.level_file().and_then(|level| documents.file(level)?.saved.content.as_ref()?.level());
        let before = Stage::new(saved.unwrap_or(documents.level()), &documents.saved_sprites());
        let run = self.session.run();
        let tick = runs::first_difference(run.attempt(), &before, run.stage());
        self.session.seek(tick.unwrap_or(run.fate().tick.min(run.attempt().inputs.ticks())));
        Ok(())
    }

    /// Saves an attempt into `levels/replays/`, under the next free name, or over the replay being recorded again.
    pub fn save(&mut self, attempt: &Attempt) -> Result {
        let documents = &self.project.documents;
        let Some(level) = documents.level_file() else { return Ok(()) };
        let path = |name: &str| documents.layout.replays().join(format!("{name}.ron"));
        let is_taken = |name: &str| path(name).exists() || documents.file(&path(name)).is_some();
        let file =
            self.session.recording_again.take().unwrap_or_else(|| path(&names::unique(&files::stem(level), is_taken)));
        let mut replay = attempt.to_replay(self.session.stage(), files::relative(&file, level));
        replay.comments = documents.loader().replay(&file).map(|old| old.comments.clone()).unwrap_or_default();
        let has_edits = documents.unsaved().any(|(_, open)| open.kind != DocumentKind::Replay);
        let is_saved = self.project.put_and_save("Save a replay", &file, replay.into())?;
        if is_saved {
            let caveat = if has_edits { " The edits that it was played with are not saved yet." } else { "" };
            self.project.tell(Notice::info(format!("Saved the replay as {}.{caveat}", files::stem(&file))));
        }
        Ok(())
    }

    /// What is accepted or solved is left unsaved, since it holds only with the edits that broke the old replay.
    pub fn repair(&mut self, file: PathBuf, repair: Repair) -> Result {
        let (old, level) = self.turn_to(&file)?;
        let stage = self.session.stage().clone();
        let comments = old.comments.clone();
        match repair {
            Repair::Accept => {
                let replay = Replay { comments, ..Attempt::of(&old, &stage).to_replay(&stage, old.level.clone()) };
                self.project.documents.replace_all("Accept a replay", [(file, Some(replay.into()))]);
            }
            Repair::SolveAgain => self.project.start_job(move |progress| {
                let answer = solve::solve(&stage, None, &|| progress.is_cancelled());
                let Verdict::Beatable(inputs) = answer.verdict else {
                    return Err(Notice::error(format!("No way to win was found: {}.", answer.reason)));
                };
                Ok(Done::Solved(Replay { comments, ..solve::as_replay(&stage, inputs, &level, &file) }.into(), file))
            }),
            Repair::RecordAgain => {
                let name = files::stem(&file);
                self.project
                    .tell(Notice::info(format!("Recording {name} again. A win replaces it, and so does Save replay.")));
                self.session.recording_again = Some(file);
                self.session.play_from(old.start.map_or(Origin::Start, Origin::At));
            }
        }
        Ok(())
    }
}
