//! A value that is worked out in the background, a little after it goes out of date.

use std::time::Duration;

use crate::tasks::{Failed, Job, Progress, Waker, give_way};

/// The window's time, and how to wake the window.
#[derive(Clone)]
pub struct Clock {
    /// In seconds.
    pub now: f64,
    pub waker: Waker,
}

pub struct Pending<T> {
    /// When to start.
    due: Option<f64>,
    job: Option<Job<T>>,
    /// How the last job ended.
    result: Option<Result<T, Failed>>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { due: None, job: None, result: None }
    }
}

impl<T: Send + 'static> Pending<T> {
    /// Cancels any work, and starts again at `due`. The old value stays to be looked at meanwhile.
    pub fn invalidate(&mut self, due: f64) {
        self.due = Some(due);
        self.job = None;
    }

    pub fn start(&mut self, clock: &Clock, work: impl FnOnce(&Progress) -> T + Send + 'static) {
        self.due = None;
        self.job = Some(Job::start(&clock.waker, |progress| {
            give_way();
            work(progress)
        }));
    }

    /// Takes the result of work that has ended, and says whether there was one. A failure takes the old value away.
    pub fn collect(&mut self) -> bool {
        self.collect_within(Duration::ZERO)
    }

    /// Waits for work that has begun, and drops any that has not.
    pub fn finish(&mut self) {
        self.due = None;
        self.collect_within(Duration::from_secs(30));
    }

    fn collect_within(&mut self, patience: Duration) -> bool {
        let Some(result) = self.job.as_ref().and_then(|job| job.wait(patience)) else { return false };
        self.job = None;
        self.result = Some(result);
        true
    }

    pub fn is_due(&self, clock: &Clock) -> bool {
        self.due.is_some_and(|due| due <= clock.now)
    }

    pub fn value(&self) -> Option<&T> {
        self.result.as_ref()?.as_ref().ok()
    }

    /// The value, unless a newer one is on its way.
    pub fn fresh(&self) -> Option<&T> {
        self.value().filter(|_| !self.is_busy())
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.result, Some(Err(Failed))) && !self.is_busy()
    }

    pub fn take(&mut self) -> Option<Result<T, Failed>> {
        self.result.take()
    }

    /// Whether no work has been done, and none is planned.
    pub fn is_unasked(&self) -> bool {
        self.result.is_none() && !self.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.due.is_some() || self.job.is_some()
    }

    pub fn due(&self) -> Option<f64> {
        self.due
    }

    /// From 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|job| job.progress().count()).map(|[done, total]| done as f32 / total.max(1) as f32)
    }

    /// When a bar of its progress should next be drawn.
    pub fn redraw_due(&self, clock: &Clock) -> Option<f64> {
        self.job.is_some().then_some(clock.now + 0.1)
    }
}

pub fn earliest<const N: usize>(times: [Option<f64>; N]) -> Option<f64> {
    times.into_iter().flatten().reduce(f64::min)
}
