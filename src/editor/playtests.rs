//! The play-testers' attempts that have been brought in, and what they say of the open level after each edit.

use std::path::PathBuf;

use super::documents::Documents;
use super::notices::Notice;
use super::pending::{Clock, Pending};
use crate::analysis::attempts::Summary;
use crate::game::Stage;
use crate::model::counted;
use crate::tasks::playtests::{self, Evidence, Sorted};

#[derive(Default)]
pub struct Playtests {
    evidence: Evidence,
    pub sorted: Sorted,
    /// The levels that `sorted` was made for.
    levels: Vec<PathBuf>,
    reading: Pending<Vec<Evidence>>,
    waiting: Vec<PathBuf>,
    /// With the level that it is of.
    summary: Pending<(PathBuf, Summary)>,
    is_stale: bool,
}

impl Playtests {
    pub fn is_empty(&self) -> bool {
        self.evidence.attempts.is_empty() && self.evidence.errors.is_empty()
    }

    pub(super) fn add(&mut self, paths: Vec<PathBuf>) {
        self.waiting.extend(paths);
    }

    /// Call after any change to the project, or of the level that is shown.
    pub(super) fn follow(&mut self) {
        self.is_stale = true;
    }

    /// It may be an edit behind.
    pub fn summary(&self, documents: &Documents) -> Option<&Summary> {
        self.summary.value().filter(|(file, _)| Some(&**file) == documents.level_file()).map(|(_, summary)| summary)
    }

    /// Starts what is due and takes what has come. Returns the news, once files have been read.
    pub(super) fn update(&mut self, documents: &Documents, stage: &Stage, clock: &Clock) -> Option<Notice> {
        self.reading.collect();
        let read = self.reading.take().map(|read| self.take_in(read.unwrap_or_default()));
        if !self.reading.is_busy() && !self.waiting.is_empty() {
            let paths = std::mem::take(&mut self.waiting);
            self.reading.start(clock, move |_| paths.chunks(1).map(Evidence::read).collect());
        }
        if read.is_some() || (self.is_stale && self.levels != documents.levels()) {
            self.levels = documents.levels().to_vec();
            self.sorted = self.evidence.by_level(&self.levels);
        }
        // Work is not cancelled by the next edit, so that the counts keep up with a drag.
        self.summary.collect();
        if self.is_stale && !self.summary.is_busy() {
            self.is_stale = false;
            match self.sorted.levels.iter().find(|level| Some(&*level.file) == documents.level_file()).cloned() {
                Some(level) => {
                    let stage = stage.clone();
                    self.summary.start(clock, move |progress| {
                        (level.file, playtests::summarise(&stage, &level.attempts, &|| progress.is_cancelled()))
                    });
                }
                None => self.summary = Pending::default(),
            }
        }
        read
    }

    fn take_in(&mut self, all: Vec<Evidence>) -> Notice {
        let count = counted(all.iter().map(|evidence| evidence.attempts.len()).sum(), "attempt");
        let notice = match all.iter().find_map(|evidence| evidence.errors.first()) {
            Some(error) => Notice::error(format!("Read {count}, but not all: {error}")),
            None => Notice::info(format!("Read {count}.")),
        };
        all.into_iter().for_each(|evidence| self.evidence.add(evidence));
        self.is_stale = true;
        notice
    }

    pub(super) fn is_busy(&self) -> bool {
        self.reading.is_busy() || self.summary.is_busy() || !self.waiting.is_empty()
    }

    /// Whether [`Self::update`] has something to start.
    pub(super) fn has_work(&self) -> bool {
        (!self.waiting.is_empty() && !self.reading.is_busy()) || (self.is_stale && !self.summary.is_busy())
    }
}
