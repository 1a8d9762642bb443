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
            if event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                return;
            }
            let had_news = flag.swap(true, Relaxed);
            if !had_news {
                wake();
            }
        };
        let watcher = notify::recommended_watcher(on_event).map_err(|error| error.to_string())?;
        Ok(Self { watcher, folders: BTreeSet::new(), has_news })
    }

    /// Watches just these folders, and says whether any is new, so that a change in it may have been missed.
    ///
    /// Folders are watched, not files, since a safe save replaces the file. For a folder that is not there, the nearest
    /// one above it is watched, which sees it being made.
    pub fn cover(&mut self, wanted: &BTreeSet<PathBuf>) -> bool {
        let there = wanted.iter().filter_map(|folder| folder.ancestors().find(|above| above.is_dir()));
        let folders: BTreeSet<_> = there.map(Path::to_path_buf).collect();
        for old in self.folders.difference(&folders) {
            // One that is gone is no longer watched anyway.
            let _ = self.watcher.unwatch(old);
        }
        // Each afresh, since it may be a new folder of the old name. One that fails is tried again on the next call.
        for folder in &folders {
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        let has_new = !folders.is_subset(&self.folders);
        self.folders = folders;
        has_new
    }

    pub fn take_news(&self) -> bool {
        self.has_news.swap(false, Relaxed)
    }
}
