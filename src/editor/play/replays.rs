//! Replays in the editor: watching them, saving attempts as them, and mending those that an edit has broken.

use std::path::{Path, PathBuf};

use crate::analysis::explain::{self, Remedy};
use crate::analysis::solver::{Answer, Verdict};
use crate::editor::{Editor, Tab};
use crate::files::{self, Error, names};
use crate::game::{Attempt, Fate, Origin, Stage};
use crate::model::{Document, Replay, Sprite};
use crate::tasks::{deaths, runs, solve};

/// What to do about a replay that no longer ends as it expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    /// Expect what it does now.
    Accept,
    SolveAgain,
    RecordAgain,
}

impl Editor {
    fn read_replay(&self, file: &Path) -> Result<std::sync::Arc<Replay>, Error> {
        self.workspace.shelf().replay(file)
    }

    /// The level of this project that a replay is of: the one that it points to, or else one of the same name.
    pub(in crate::editor) fn level_for_replay(&self, file: &Path) -> Result<PathBuf, Error> {
        let (written, levels) = (self.read_replay(file)?.level.clone(), self.workspace.levels());
        let (named, name) = (files::resolve(file, &written), deaths::level_name(&written));
        let level = levels
            .iter()
            .find(|level| **level == named)
            .or_else(|| levels.iter().find(|level| files::stem(level) == name));
        level.cloned().ok_or_else(|| Error::new(file, format!("its level {written:?} is not in this project")))
    }

    /// Shows a replay's level, and returns the replay.
    fn turn_to_replay(&mut self, file: &Path) -> Option<std::sync::Arc<Replay>> {
        let mut open = || {
            let level = self.level_for_replay(file)?;
            self.workspace.load(&level, Some(crate::model::DocumentKind::Level))?;
            self.show_level(&level);
            self.read_replay(file)
        };
        open().inspect_err(|error: &Error| self.notices.error(error.to_string())).ok()
    }

    pub(in crate::editor) fn watch_replay(&mut self, file: &Path) {
        let Some(replay) = self.turn_to_replay(file) else { return };
        let attempt = Attempt::of(&replay, self.session.stage());
        let at = replay.end.map_or(self.level().start().at, |end| end.at);
        let recorded = replay.expect.map(|outcome| Fate { outcome, tick: attempt.inputs.ticks(), at });
        self.session.watch(attempt, files::stem(file).to_string(), recorded);
    }

    /// Pauses a replay on the first tick where it goes otherwise than it does with the files as they were saved.
    pub(in crate::editor) fn show_difference(&mut self, file: &Path) {
        self.watch_replay(file);
        let saved =
            self.level_file.as_ref().and_then(|level| self.workspace.doc(level)?.saved.content.as_ref()?.level());
        let before = Stage::new(saved.unwrap_or(self.level()), &self.workspace.saved_sprites());
        let run = self.session.run();
        let tick = runs::first_difference(run.attempt(), &before, run.stage());
        self.session.seek(tick.unwrap_or(run.fate().tick.min(run.attempt().inputs.ticks())));
        self.bring_player_into_view();
    }

    pub(in crate::editor) fn watch_solution(&mut self) {
        match self.background.answer().cloned() {
            Some(Answer { verdict: Verdict::Beatable(inputs), .. }) => {
                let recorded =
                    Fate { outcome: crate::model::Outcome::Won, tick: inputs.ticks(), at: self.level().start().at };
                self.session.watch(
                    Attempt { origin: Origin::Start, inputs },
                    "The solver's run".into(),
                    Some(recorded),
                );
                self.preferences.layout.tab = Tab::Timeline;
            }
            Some(answer) => {
                answer.stuck.iter().for_each(|stuck| self.bring_into_view(stuck.frame.grown(96)));
                self.notices.info(format!("{}: {}.", crate::editor::capitalised(answer.verdict.name()), answer.reason));
            }
            None => {}
        }
    }

    /// The run on the timeline as far as it goes: past a death with *Keep going*, and with any ticks it coasted.
    pub fn attempt_shown(&self) -> Attempt {
        let run = self.session.run();
        run.attempt_until(run.ticks())
    }

    /// Saves an attempt into `levels/replays/`, under the next free name, or over the replay being recorded again.
    pub(in crate::editor) fn save_attempt(&mut self, attempt: &Attempt) {
        let Some(level) = self.level_file.clone() else { return };
        let path = |name: &str| self.workspace.layout.replays().join(format!("{name}.ron"));
        let is_taken = |name: &str| path(name).exists() || self.workspace.doc(&path(name)).is_some();
        let file = self.recording_again.clone().unwrap_or_else(|| path(&names::unique(&files::stem(&level), is_taken)));
        self.recording_again = None;
        self.put_replay(
            "Save a replay",
            &file,
            attempt.to_replay(self.session.stage(), files::relative(&file, &level)),
        );
    }

    /// It keeps the comments of any replay that it replaces.
    fn put_replay(&mut self, step: &str, file: &Path, mut replay: Replay) {
        replay.comments = self.read_replay(file).map(|old| old.comments.clone()).unwrap_or_default();
        if self.put_and_save(step, file, Document::from(replay)) {
            let has_edits = self.workspace.unsaved().any(|(_, doc)| doc.kind != crate::model::DocumentKind::Replay);
            let caveat = if has_edits { " The edits that it was played with are not saved yet." } else { "" };
            self.notices.info(format!("Saved the run as {}.{caveat}", files::stem(file)));
        }
    }

    pub(in crate::editor) fn repair(&mut self, file: &Path, repair: Repair) {
        let (Some(replay), Some(level)) = (self.turn_to_replay(file), self.level_file.clone()) else { return };
        let stage = self.session.stage().clone();
        match repair {
            // Left unsaved, since it holds only with the edits that broke the old one.
            Repair::Accept => self.replace_replay(
                "Accept a run",
                file,
                Attempt::of(&replay, &stage).to_replay(&stage, replay.level.clone()),
            ),
            Repair::SolveAgain => {
                let file = file.to_path_buf();
                self.background.chore.start(&self.waker, move |progress| {
                    let answer = solve::solve(&stage, None, None, progress);
                    let Verdict::Beatable(inputs) = answer.verdict else {
                        return Err(format!("No run was found: {}.", answer.reason));
                    };
                    Ok(crate::editor::Done::Solved(solve::as_replay(&stage, inputs, &level, &file).into(), file))
                });
            }
            Repair::RecordAgain => {
                self.recording_again = Some(file.into());
                self.session.play_from(replay.start.map_or(Origin::Start, Origin::At));
                self.notices
                    .info(format!("Recording {} again. A win replaces it, and so does Save run.", files::stem(file)));
            }
        }
    }

    pub(in crate::editor) fn replace_replay(&mut self, step: &str, file: &Path, replay: Replay) {
        if let Ok(Document::Replay(old)) = self.workspace.load(file, None) {
            self.commit();
            self.history.put(
                &mut self.workspace,
                step,
                file,
                Some(Replay { comments: old.comments.clone(), ..replay }.into()),
            );
            self.commit();
        }
    }

    /// The unsaved work in a few words, if it is a change to one sprite alone: "Death box +2 px".
    pub fn describe_tuning(&self) -> Option<String> {
        let mut unsaved = self.workspace.unsaved().filter(|(_, doc)| doc.kind != crate::model::DocumentKind::Replay);
        let (_, doc) = unsaved.next().filter(|_| unsaved.next().is_none())?;
        crate::analysis::vary::describe_change(
            doc.saved.content.as_ref()?.sprite()?,
            doc.now.content.as_ref()?.sprite()?,
        )
    }

    pub(in crate::editor) fn apply_remedy(&mut self, remedy: &Remedy) {
        match remedy {
            Remedy::Shrink { sprite, boxes, side, pixels } => {
                let shrink = |old: &mut Sprite| {
                    *old = explain::shrunk(old, boxes, *side, *pixels).unwrap_or_else(|| old.clone())
                };
                self.edit_sprite("Shrink a Death box", sprite, shrink);
                self.workbench.show(sprite.clone());
            }
            Remedy::Move { virus, way, pixels } => self
                .edit_level("Move a virus", |level| level.change([*virus], |thing| thing.at += way.step() * *pixels)),
        }
    }
}
