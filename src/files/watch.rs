//! Notices that something in some folders has changed.
//!
//! It does not say what. Systems report a save in many ways, and may drop events, so the files themselves are compared.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

pub struct Watch {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    has_news: Arc<AtomicBool>,
}

impl Watch {
    pub fn new(wake: impl Fn() + Send + 'static) -> Result<Self, String> {
        let has_news = Arc::<AtomicBool>::default();
        let flag = has_news.clone();
        let on_event = move |event: notify::Result<notify::Event>| {
            // Looking at the files is itself an access.
            if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) && !flag.swap(true, Relaxed) {
                wake();
            }
        };
        let watcher = notify::recommended_watcher(on_event).map_err(|error| error.to_string())?;
        Ok(Self { watcher, folders: BTreeSet::new(), has_news })
    }

    /// Watches just these folders. Folders are watched, not files, since a safe save replaces the file.
    pub fn cover(&mut self, folders: BTreeSet<PathBuf>) {
        // A folder that is gone, or was never there, is tried again on the next call.
        for old in self.folders.difference(&folders) {
            let _ = self.watcher.unwatch(old);
        }
        let watch = |folder: &PathBuf| self.watcher.watch(Path::new(folder), RecursiveMode::NonRecursive).is_ok();
        self.folders = folders.into_iter().filter(watch).collect();
    }

    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Relaxed)
    }
}
