//! A value that is worked out in the background, a little after it goes out of date.

use std::time::Duration;

use crate::tasks::{Job, Progress, Waker};

pub struct Pending<T> {
    /// When to start.
    due: Option<f64>,
    job: Option<Job<T>>,
    value: Option<T>,
}

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self { due: None, job: None, value: None }
    }
}

impl<T: Send + 'static> Pending<T> {
    /// Cancels any work, and starts again at `due`. The old value stays to be looked at meanwhile.
    pub fn invalidate(&mut self, due: f64) {
        (self.due, self.job) = (Some(due), None);
    }

    pub fn start(&mut self, waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) {
        (self.due, self.job) = (None, Some(Job::start(waker, work)));
    }

    /// Starts the work that `prepare` gives, if it is due. Says whether a new value has just come.
    pub fn poll<W>(&mut self, now: f64, waker: &Waker, prepare: impl FnOnce() -> W) -> bool
    where
        W: FnOnce(&Progress) -> T + Send + 'static,
    {
        if self.due.is_some_and(|due| due <= now) {
            self.start(waker, prepare());
        }
        self.collect()
    }

    /// Says whether a new value has just come.
    pub fn collect(&mut self) -> bool {
        let new = self.job.as_mut().and_then(Job::poll);
        self.job.take_if(|job| job.has_ended());
        new.map(|value| self.value = Some(value)).is_some()
    }

    /// Waits for work that has begun, and drops any that has not.
    pub fn finish(&mut self) {
        self.due = None;
        self.value = self.job.take().and_then(|mut job| job.wait(Duration::from_secs(30)));
    }

    pub fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// The value, unless a newer one is on its way.
    pub fn fresh(&self) -> Option<&T> {
        self.value().filter(|_| !self.is_busy())
    }

    pub fn take(&mut self) -> Option<T> {
        self.value.take()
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
}
