//! Looks at the project's files whenever something has happened in their folders.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::editor::documents::{Change, Documents, Survey};
use crate::editor::notices::Notice;
use crate::editor::pending::{Clock, Pending};
use crate::files::watch::Watch;

/// Seconds for a burst of writes to end in.
const SETTLING: f64 = 0.15;

pub struct DiskWatch {
    watch: Result<Watch, String>,
    /// The folders of linked sources.
    also: BTreeSet<PathBuf>,
    pub survey: Pending<Survey>,
}

impl DiskWatch {
    pub fn new(clock: &Clock) -> Self {
        let waker = clock.waker.clone();
        Self { watch: Watch::new(move || waker()), also: BTreeSet::new(), survey: Pending::default() }
    }

    pub fn trouble(&self) -> Option<Notice> {
        let why = self.watch.as_ref().err()?;
        Some(Notice::error(format!("Changes on disk will not be noticed until a save: {why}")))
    }

    /// Drops what an earlier look found.
    pub fn look_again(&mut self, now: f64) {
        self.survey = Pending::default();
        self.survey.invalidate(now + SETTLING);
    }

    pub fn cover_also(&mut self, folders: BTreeSet<PathBuf>, now: f64) {
        if folders != self.also {
            self.also = folders;
            self.look_again(now);
        }
    }

    pub fn update(&mut self, documents: &Documents, clock: &Clock) {
        let has_news = self.watch.as_ref().is_ok_and(Watch::take_news);
        if has_news {
            self.look_again(clock.now);
        }
        if self.survey.is_due(clock) {
            let survey = documents.survey();
            self.survey.start(clock, |_| survey());
        }
        self.survey.collect();
    }

    /// Gives the documents what has been found.
    pub fn take_up(&mut self, documents: &mut Documents, clock: &Clock) -> Vec<Change> {
        let survey = match self.survey.take() {
            None => return Vec::new(),
            Some(Ok(survey)) => survey,
            Some(Err(_)) => return vec![Change::News(Notice::error("The changes on disk could not be looked at."))],
        };
        let has_new_folders = self.watch.as_mut().is_ok_and(|watch| watch.cover(&(&survey.folders | &self.also)));
        if has_new_folders {
            self.look_again(clock.now);
        }
        documents.take_up(survey)
    }
}
