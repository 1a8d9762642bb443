//! Work on another thread, with progress and cancelling.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

/// Called from another thread when there is something new to show.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Shared between some work and whoever waits for it.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn add_work(&self, steps: usize) {
        self.total.fetch_add(steps, Relaxed);
    }

    pub fn step(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// The steps done, and the steps known of so far.
    pub fn count(&self) -> [usize; 2] {
        [&self.done, &self.total].map(|count| count.load(Relaxed))
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// Work that is under way. Dropping it cancels it, without waiting.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: mpsc::Receiver<T>,
    has_ended: bool,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (progress, (sender, result)) = (Arc::<Progress>::default(), mpsc::channel());
        let (shared, waker) = (progress.clone(), waker.clone());
        // If no thread can be had the sender is dropped, and the job ends with no result.
        let _ = std::thread::Builder::new().name("boxwright job".into()).spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                waker();
            }
        });
        Self { progress, result, has_ended: false }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Whether the result was taken, or will never come.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The result, once, if it comes within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        let result = self.result.recv_timeout(patience);
        self.has_ended |= !matches!(result, Err(mpsc::RecvTimeoutError::Timeout));
        result.ok()
    }

    pub fn poll(&mut self) -> Option<T> {
        self.wait(Duration::ZERO)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Relaxed);
    }
}
