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

/// The work panicked, or no thread could be had for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failed;

/// Work that is under way. Dropping it cancels it, without waiting.
pub struct Job<T> {
    progress: Arc<Progress>,
    result: mpsc::Receiver<T>,
}

/// Wakes whoever waits for a job, however the job ends.
struct WakeOnDrop(Waker);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0();
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(waker: &Waker, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let job = Self { progress: Arc::default(), result };
        let progress = job.progress.clone();
        let wake = WakeOnDrop(waker.clone());
        let run = move || {
            // Declared in this order so that the sender has gone by the time of waking.
            let _wake = wake;
            let sender = sender;
            // A job that was cancelled has nobody to send to.
            let _ = sender.send(work(&progress));
        };
        // If no thread can be had the sender is dropped, and the job has failed.
        let _ = std::thread::Builder::new().name("boxwright job".into()).spawn(run);
        job
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// How it ended, if it does within `patience`. Ask no more after that.
    pub fn wait(&self, patience: Duration) -> Option<Result<T, Failed>> {
        match self.result.recv_timeout(patience) {
            Ok(result) => Some(Ok(result)),
            Err(mpsc::RecvTimeoutError::Disconnected) => Some(Err(Failed)),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Relaxed);
    }
}

/// For work that has no result to wait for.
#[cfg(feature = "window")]
pub fn in_background(work: impl FnOnce() + Send + 'static) {
    rayon::spawn(work);
}

/// Makes this thread give way to the window's, which would otherwise miss frames on a machine with few cores.
#[cfg(feature = "window")]
pub fn give_way() {
    // Where that is refused, the work is done all the same.
    let _ = thread_priority::ThreadPriority::Min.set_for_current();
}
