//! The trace that is open. It is read again as its file grows, and examined again after each edit.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::pending::{Clock, Pending};
use super::play::Session;
use crate::analysis::trace::matching::Match;
use crate::analysis::trace::{Axes, Inquest, Trace};
use crate::files::Error;
use crate::files::watch::Watch;
use crate::game::Stage;
use crate::model::Sprite;
use crate::tasks::traces;

/// Seconds between two readings of a file that keeps growing.
const PAUSE: f64 = 0.1;

pub struct OpenTrace {
    file: PathBuf,
    /// Without one, the file is read only once.
    watch: Option<Watch>,
    /// The file's length and time when it was last read.
    stamp: Option<(u64, SystemTime)>,
    pub is_growing: bool,
    reading: Pending<Result<Arc<Trace>, Error>>,
    inquest: Pending<Inquest>,
    pub matched: Pending<Result<Match, Error>>,
    /// What those two were last started for.
    examined: Option<(Subject, Stage)>,
    matched_to: Option<(Subject, Arc<Sprite>)>,
    /// Whether it has been on the timeline.
    was_shown: bool,
}

#[derive(Clone)]
struct Subject {
    trace: Arc<Trace>,
    axes: Axes,
}

impl Subject {
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.trace, &other.trace) && self.axes == other.axes
    }
}

impl OpenTrace {
    pub(super) fn new(file: PathBuf, clock: &Clock) -> Self {
        let waker = clock.waker.clone();
        let mut watch = Watch::new(move || waker()).ok();
        if let Some(watch) = &mut watch {
            watch.cover(&BTreeSet::from_iter(file.parent().map(Path::to_path_buf)));
        }
        let mut reading = Pending::default();
        reading.invalidate(clock.now);
        Self {
            file,
            watch,
            stamp: None,
            is_growing: false,
            reading,
            inquest: Pending::default(),
            matched: Pending::default(),
            examined: None,
            matched_to: None,
            was_shown: false,
        }
    }

    pub fn title(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// `None` until it has first been read.
    pub fn trace(&self) -> Option<Result<&Trace, &Error>> {
        self.reading.value().map(Result::as_deref)
    }

    /// It may be an edit behind.
    pub fn inquest(&self) -> Option<&Inquest> {
        self.inquest.value().filter(|_| self.trace().is_some_and(|trace| trace.is_ok()))
    }

    pub fn is_on_timeline(&self, session: &Session) -> bool {
        session.run().origin().course().is_some() && session.title == Some(self.title())
    }

    pub(super) fn show(&mut self, session: &mut Session) {
        if let Some(inquest) = self.inquest().filter(|inquest| inquest.theirs != *session.run().attempt()) {
            session.show_trace(inquest.theirs.clone(), self.title());
            self.was_shown = true;
        }
    }

    /// `player` is there while a match is wanted. Says whether the timeline has changed.
    pub(super) fn update(
        &mut self,
        session: &mut Session,
        axes: Axes,
        player: Option<&Arc<Sprite>>,
        clock: &Clock,
    ) -> bool {
        self.read(clock);
        let has_news = self.inquest.collect();
        self.matched.collect();
        if let Some(Ok(trace)) = self.reading.value() {
            let subject = Subject { trace: trace.clone(), axes };
            self.examine(&subject, session.stage(), clock);
            self.match_to(subject, player, clock);
        }
        let generation = session.generation;
        if has_news && (!self.was_shown || self.is_on_timeline(session)) {
            self.show(session);
        }
        session.generation != generation
    }

    fn read(&mut self, clock: &Clock) {
        self.reading.collect();
        let stamp = || self.file.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
        // Work is not cancelled by the next change, which may come sooner than any reading ends.
        if !self.reading.is_busy() {
            let has_news = self.watch.as_ref().is_some_and(Watch::take_news);
            if has_news && stamp() != self.stamp {
                self.is_growing = true;
                self.reading.invalidate(clock.now + PAUSE);
            }
        }
        if self.reading.is_due(clock) {
            self.stamp = stamp();
            let file = self.file.clone();
            let read = if self.is_growing { traces::read_so_far } else { traces::read };
            self.reading.start(clock, move |_| read(&file).map(Arc::new));
        }
    }

    fn examine(&mut self, subject: &Subject, stage: &Stage, clock: &Clock) {
        let is_fresh =
            self.examined.as_ref().is_some_and(|(old, on)| old.is(subject) && on.is_of(&stage.level, &stage.sprites));
        if !is_fresh && !self.inquest.is_busy() {
            self.examined = Some((subject.clone(), stage.clone()));
            let Subject { trace, axes } = subject.clone();
            let stage = stage.clone();
            self.inquest.start(clock, move |_| traces::examine(&trace, axes, &stage));
        }
    }

    fn match_to(&mut self, subject: Subject, player: Option<&Arc<Sprite>>, clock: &Clock) {
        let Some(player) = player.cloned() else {
            self.matched = Pending::default();
            self.matched_to = None;
            return;
        };
        let is_fresh = self.matched_to.as_ref().is_some_and(|(old, own)| old.is(&subject) && Arc::ptr_eq(own, &player));
        if !is_fresh && !self.matched.is_busy() {
            self.matched_to = Some((subject.clone(), player.clone()));
            let file = self.file.clone();
            self.matched.start(clock, move |_| traces::match_movement(&file, &subject.trace, subject.axes, &player));
        }
    }

    pub(super) fn due(&self) -> Option<f64> {
        self.reading.due()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.reading.is_busy() || self.inquest.is_busy() || self.matched.is_busy()
    }
}
