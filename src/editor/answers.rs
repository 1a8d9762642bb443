//! What is worked out on other threads after each edit. The next edit cancels it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::documents::Documents;
use super::notices::{Notice, Result};
use super::pending::{Clock, Pending, earliest};
use super::play::Session;
use super::preferences::Preferences;
use crate::analysis::leeway::{self, Leeway};
use crate::analysis::solver::{self, Answer, Reachable, Verdict};
use crate::analysis::vary::Variation;
use crate::files::{self, Disk, Error};
use crate::game::{Run, Stage};
use crate::model::{Inputs, Name, Sprite};
use crate::tasks::check::{self, Finding, Report};
use crate::tasks::deaths::{self, Death};
use crate::tasks::sweep::{self, SweepResult};
use crate::tasks::{runs, solve};

/// Seconds after an edit in which another may come, before work starts.
const PAUSE: f64 = 0.08;

#[derive(Default)]
pub struct Answers {
    pub solver: Pending<Answer>,
    pub report: Pending<Report>,
    pub reachable: Pending<Option<Reachable>>,
    pub leeway: Pending<Vec<Leeway>>,
    pub deaths: Pending<Vec<Death>>,
    pub sweep: Pending<std::result::Result<SweepResult, Error>>,
    /// The replays that the fitted boxes on offer would break.
    pub at_risk: Pending<Vec<PathBuf>>,
    proposed: Option<(Name, Sprite)>,
    /// Where play-testers' replays are.
    pub tester_folder: Option<PathBuf>,
    /// The last run that won this level. It is tried first.
    solution: Option<Inputs>,
    /// What the solver's answer is of, and the generation of the session that the leeway is of.
    stage: Option<Stage>,
    run: Option<u64>,
}

impl Answers {
    pub(super) fn enter_level(&mut self) {
        self.solver = Pending::default();
        self.reachable = Pending::default();
        self.solution = None;
        self.stage = None;
    }

    /// Call after any change to the project.
    pub(super) fn follow(&mut self, documents: &Documents, stage: &Stage, clock: &Clock) {
        self.report.invalidate(clock.now + 2.0 * PAUSE);
        self.deaths.invalidate(clock.now + 2.0 * PAUSE);
        if documents.level_file().is_none() {
            self.enter_level();
        } else if !self.stage.as_ref().is_some_and(|old| old.is_of(&stage.level, &stage.sprites)) {
            self.stage = Some(stage.clone());
            self.solver.invalidate(clock.now + PAUSE);
            self.reachable.invalidate(clock.now + 2.0 * PAUSE);
        }
    }

    /// Call when one of the overlays that are worked out here may have been switched on.
    pub(super) fn overlays_changed(&mut self, clock: &Clock) {
        self.reachable.invalidate(clock.now);
        self.deaths.invalidate(clock.now);
    }

    pub(super) fn start_sweep(&mut self, variation: Variation, documents: &Documents, clock: &Clock) {
        let loader = documents.loader();
        let project = documents.layout.clone();
        self.sweep.start(clock, move |progress| sweep::sweep(&loader, &project, variation, progress));
    }

    /// `proposed` is a sprite as it would be with its fitted boxes.
    pub(super) fn follow_proposal(&mut self, proposed: Option<(Name, Sprite)>, documents: &Documents, clock: &Clock) {
        if proposed == self.proposed {
            return;
        }
        self.proposed = proposed.clone();
        self.at_risk = Pending::default();
        if let Some((name, sprite)) = proposed {
            let loader = documents.loader();
            let project = documents.layout.clone();
            self.at_risk.start(clock, move |_| runs::broken_by(&loader, &project, &name, sprite));
        }
    }

    /// Starts what is due, and takes what has come.
    pub(super) fn update(
        &mut self,
        documents: &Documents,
        session: &Session,
        shown: &Preferences,
        clock: &Clock,
    ) -> Result {
        if !shown.reach {
            self.reachable = Pending::default();
        }
        if !shown.deaths {
            self.deaths = Pending::default();
        }
        let run = Some(session.generation)
            .filter(|_| shown.tight_jumps && !session.is_playing() && session.run().ticks() > 0);
        if run.is_none() {
            self.leeway = Pending::default();
        } else if run != self.run {
            self.leeway.invalidate(clock.now + PAUSE);
        }
        self.run = run;
        self.start_on_level(session, clock);
        self.start_on_project(documents, clock);
        self.collect()
    }

    fn start_on_level(&mut self, session: &Session, clock: &Clock) {
        if self.solver.is_due(clock) {
            let stage = session.stage().clone();
            let known = self.solution.clone();
            self.solver.start(clock, move |progress| solve::solve(&stage, known.as_ref(), None, progress));
        }
        if self.reachable.is_due(clock) {
            let stage = session.stage().clone();
            self.reachable.start(clock, move |progress| solver::reachable(&stage, &|| progress.is_cancelled()));
        }
        if self.leeway.is_due(clock) {
            let stage = session.stage().clone();
            let attempt = session.attempt_shown();
            self.leeway.start(clock, |progress| leeway::measure(&Run::of(stage, attempt), &|| progress.is_cancelled()));
        }
    }

    fn start_on_project(&mut self, documents: &Documents, clock: &Clock) {
        if self.report.is_due(clock) {
            let loader = documents.loader();
            let project = documents.layout.clone();
            self.report.start(clock, move |progress| {
                check::check(
                    &loader,
                    &check::project_files(&loader, &project),
                    check::CheckOptions::default(),
                    progress,
                )
            });
        }
        if self.deaths.is_due(clock) {
            let loader = documents.loader();
            let project = documents.layout.clone();
            let folder = self.tester_folder.clone();
            self.deaths.start(clock, move |_| {
                let testers = folder.iter().flat_map(|folder| files::ron_files(&Disk, folder, 3));
                let all: BTreeSet<_> = loader.replay_files(&project).into_iter().chain(testers).collect();
                deaths::deaths(&loader, &Vec::from_iter(all))
            });
        }
    }

    fn collect(&mut self) -> Result {
        let failures = [
            has_just_failed(&mut self.solver),
            has_just_failed(&mut self.report),
            has_just_failed(&mut self.reachable),
            has_just_failed(&mut self.leeway),
            has_just_failed(&mut self.deaths),
            has_just_failed(&mut self.sweep),
            has_just_failed(&mut self.at_risk),
        ];
        if let Some(Answer { verdict: Verdict::Beatable(inputs), .. }) = self.solver.fresh() {
            self.solution = Some(inputs.clone());
        }
        if failures.contains(&true) {
            return Err(Notice::error("A check in the background failed, and has no answer. Your work is safe."));
        }
        Ok(())
    }

    pub(super) fn due(&self, clock: &Clock) -> Option<f64> {
        let Self { solver, report, reachable, leeway, deaths, sweep, .. } = self;
        earliest([solver.due(), report.due(), reachable.due(), leeway.due(), deaths.due(), sweep.redraw_due(clock)])
    }

    pub(super) fn is_busy(&self) -> bool {
        let Self { solver, report, reachable, leeway, deaths, sweep, .. } = self;
        solver.is_busy()
            || report.is_busy()
            || reachable.is_busy()
            || leeway.is_busy()
            || deaths.is_busy()
            || sweep.is_busy()
            || self.at_risk.is_busy()
    }

    /// What `check --solve` would say, with the solver's word on the open level alone.
    pub fn problems(&self, documents: &Documents) -> Vec<Finding> {
        let level = documents.level_file();
        let unsolved = self
            .solver
            .fresh()
            .filter(|_| Stage::new(documents.level(), documents.sprites()).has_end())
            .and_then(check::unsolved);
        let unsolved = level.zip(unsolved).map(|(file, problem)| Finding { file: file.into(), line: None, problem });
        let listed = self.report.value().into_iter().flat_map(|report| report.findings.iter().cloned());
        let mut all: Vec<_> = unsolved.into_iter().chain(listed).collect();
        all.sort_by_key(|finding| (finding.problem.code.severity(), Some(&*finding.file) != level));
        all
    }
}

fn has_just_failed<T: Send + 'static>(pending: &mut Pending<T>) -> bool {
    let has_ended = pending.collect();
    has_ended && pending.has_failed()
}
