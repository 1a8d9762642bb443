//! What follows from the solver's answer: the kindest route or the changes that would give one, and then the traps.

use super::documents::Documents;
use super::pending::{Clock, Pending, earliest};
use crate::analysis::problems::{Code, Problem};
use crate::analysis::solver::{self, Answer, Remedy, Route};
use crate::game::Stage;
use crate::tasks::check::{self, CheckOptions, Finding};
use crate::tasks::doorways::Doorways;
use crate::tasks::solve;

#[derive(Default)]
pub struct Advice {
    pub route: Pending<Route>,
    pub remedies: Pending<Vec<Remedy>>,
    pub traps: Pending<Vec<Problem>>,
    /// What solving every level finds. It is worked out only while the world view is open.
    pub world: Pending<Vec<Finding>>,
}

impl Advice {
    /// The level has changed, and its answer is not yet known.
    pub(super) fn withdraw(&mut self) {
        *self = Self { world: std::mem::take(&mut self.world), ..Self::default() };
    }

    /// Work begins at `due`, so that a drag that goes on starts none.
    pub(super) fn follow_answer(&mut self, answer: &Answer, due: f64) {
        if answer.verdict.inputs().is_some() {
            self.route.invalidate(due);
        } else if answer.stuck.is_some() {
            self.remedies.invalidate(due);
        }
        self.traps.invalidate(due);
    }

    /// One job at a time, so that the window keeps a core.
    pub(super) fn start_on_level(&mut self, documents: &Documents, stage: &Stage, answer: &Answer, clock: &Clock) {
        let stage = stage.clone();
        if let Some(won) = answer.verdict.inputs().filter(|_| self.route.is_due(clock)).cloned() {
            self.route.start(clock, move |progress| solver::most_forgiving(&stage, &won, &|| progress.is_cancelled()));
        } else if let Some(stuck) = answer.stuck.clone().filter(|_| self.remedies.is_due(clock)) {
            self.remedies.start(clock, move |progress| solver::remedies(&stage, &stuck, &|| progress.is_cancelled()));
        } else if let Some(file) =
            documents.level_file().filter(|_| self.traps.is_due(clock) && !self.is_on_first_job())
        {
            let loader = documents.loader();
            let project = documents.layout.clone();
            let file = file.to_path_buf();
            let answer = answer.clone();
            self.traps.start(clock, move |progress| {
                let find = || {
                    solve::traps(&stage, &file, &answer, &Doorways::of(&loader, &project), &|| progress.is_cancelled())
                };
                stage.has_end().then(find).unwrap_or_default()
            });
        }
    }

    fn is_on_first_job(&self) -> bool {
        self.route.is_busy() || self.remedies.is_busy()
    }

    pub(super) fn start_on_world(&mut self, documents: &Documents, is_shown: bool, clock: &Clock) {
        if !is_shown && self.world.is_busy() {
            self.world = Pending::default();
        } else if is_shown && (self.world.is_due(clock) || self.world.is_unasked()) {
            let loader = documents.loader();
            let project = documents.layout.clone();
            self.world.start(clock, move |progress| {
                let options = CheckOptions { solve: true, ..CheckOptions::default() };
                let mut found = check::check(&loader, &loader.level_files(&project), options, progress).findings;
                found.retain(|finding| finding.problem.code.caption().is_some());
                found
            });
        }
    }

    /// Those that stand for the world's levels, but for what the open level has fresher answers to.
    pub(super) fn world_findings(&self, documents: &Documents) -> impl Iterator<Item = &Finding> {
        let is_elsewhere = |finding: &&Finding| Some(&*finding.file) != documents.level_file();
        let all = self.world.fresh().into_iter().flatten();
        all.filter(move |finding| is_elsewhere(finding) || finding.problem.code == Code::UnreachableLevel)
    }

    pub(super) fn due(&self) -> Option<f64> {
        let traps = self.traps.due().filter(|_| !self.is_on_first_job());
        earliest([self.route.due(), self.remedies.due(), traps, self.world.due()])
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_on_first_job() || self.traps.is_busy() || self.world.is_busy()
    }
}
