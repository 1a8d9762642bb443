//! Looks at the linked sources in the background, and merges whatever has changed in them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::editor::documents::Documents;
use crate::editor::pending::{Clock, Pending};
use crate::files::{Error, Fingerprint, Layout};
use crate::model::link::Clash;
use crate::model::{Document, Keep};
use crate::tasks::{Loader, Progress, links};

/// How the last look at a link's source went.
#[derive(Clone, Default)]
pub struct LinkState {
    pub error: Option<Error>,
    pub notes: Vec<String>,
    /// The source's files, as they then were.
    seen: BTreeMap<PathBuf, Option<Fingerprint>>,
}

#[derive(Default)]
pub struct Follower {
    /// By the links' files.
    pub(super) states: BTreeMap<PathBuf, LinkState>,
    /// What the designer has decided, until a round has carried it out.
    pub(super) settled: Vec<Settlement>,
    pub(super) round: Pending<Round>,
}

#[derive(Clone)]
pub(super) struct Settlement {
    pub link: PathBuf,
    pub clash: Clash,
    pub keep: Keep,
}

/// One look at all the sources.
pub(super) struct Round {
    pub states: BTreeMap<PathBuf, LinkState>,
    pub changes: BTreeMap<PathBuf, Option<Document>>,
    /// The names of the sources that changed something.
    pub sources: Vec<String>,
    /// The revision of each open file when it began.
    began_with: BTreeMap<PathBuf, u64>,
}

impl Follower {
    pub fn state(&self, link: &Path) -> Option<&LinkState> {
        self.states.get(link)
    }

    /// Those in which a source may change.
    pub(super) fn folders(&self) -> BTreeSet<PathBuf> {
        let files = self.states.values().flat_map(|state| state.seen.keys());
        files.filter_map(|file| Some(file.parent()?.into())).collect()
    }

    pub(super) fn update(&mut self, documents: &Documents, clock: &Clock) {
        self.round.collect();
        if !self.round.is_due(clock) {
            return;
        }
        if documents.links().next().is_none() {
            *self = Self::default();
            return;
        }
        let state = |file: &Path| self.states.get(file).cloned().unwrap_or_default();
        let mut round = Round {
            states: documents.links().map(|(file, _)| (file.into(), state(file))).collect(),
            changes: BTreeMap::new(),
            sources: Vec::new(),
            began_with: documents.files().map(|(file, open)| (file.clone(), open.now.number)).collect(),
        };
        let sources: Vec<_> = documents.links().map(|(file, link)| (file.to_path_buf(), link.source.clone())).collect();
        let settled = self.settled.clone();
        let loader = documents.loader();
        let project = documents.layout.clone();
        self.round.start(clock, move |progress| {
            for (link, source) in &sources {
                let keep =
                    |clash: &Clash| settled.iter().find(|it| it.link == *link && it.clash == *clash).map(|it| it.keep);
                round.follow(link, source, &keep, &loader, &project, progress);
            }
            round
        });
    }
}

impl Round {
    fn follow(
        &mut self,
        link: &Path,
        source: &Path,
        keep: &dyn Fn(&Clash) -> Option<Keep>,
        loader: &Loader,
        project: &Layout,
        progress: &Progress,
    ) {
        let state = self.states.entry(link.into()).or_default();
        let looked_at = |file: &Path| (file.to_path_buf(), Fingerprint::of_file(file));
        // Before they are read, so that a save in between is seen next time.
        let now: BTreeMap<_, _> = state.seen.keys().map(PathBuf::as_path).chain([source]).map(looked_at).collect();
        if now == state.seen {
            return;
        }
        state.seen = now;
        let result = links::sync(link, project, &loader.after(self.changes.clone()), keep, progress);
        state.error = result.as_ref().err().cloned();
        let read =
            result.as_ref().map_or_else(|error| BTreeSet::from([error.file().into()]), |synced| synced.read.clone());
        for file in read {
            state.seen.entry(file).or_insert_with_key(|file| Fingerprint::of_file(file));
        }
        let Ok(links::Synced { imported, .. }) = result else { return };
        if imported.files.changes().next().is_some() {
            self.sources.push(source.file_name().unwrap_or_default().to_string_lossy().into());
        }
        self.changes.extend(imported.files.changes());
        state.notes = imported.warnings;
    }

    /// Whether something that it would change has been edited since it began.
    pub fn is_stale(&self, documents: &Documents) -> bool {
        self.changes.keys().any(|file| match (self.began_with.get(file), documents.file(file)) {
            (Some(&then), Some(open)) => open.now.number != then,
            (_, open) => open.is_some_and(|open| open.is_unsaved()),
        })
    }
}
