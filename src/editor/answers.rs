//! What is worked out on other threads after each edit. The next edit cancels it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use super::advice::Advice;
use super::documents::Documents;
use super::notices::{Notice, Result};
use super::pending::{Clock, Pending, earliest};
use super::play::Session;
use super::playtests::Playtests;
use super::preferences::Preferences;
use crate::analysis::leeway::{self, Leeway};
use crate::analysis::solver::{self, Answer, Known, Reachable};
use crate::analysis::vary::Variation;
use crate::files::Error;
use crate::game::{Run, Stage};
use crate::model::{Name, Sprite};
use crate::tasks::check::{self, Finding, Report};
use crate::tasks::deaths::{self, Death};
use crate::tasks::sweep::{self, SweepResult};
use crate::tasks::{runs, solve};

/// Seconds after an edit in which another may come, before work starts.
const PAUSE: f64 = 0.08;
/// The same for the badge, which is wanted soonest. It outlasts a frame, so that a drag starts no work.
const BADGE_PAUSE: f64 = 0.025;
/// The solver takes about this long to survey each thing, and cannot be stopped meanwhile. So it waits that much longer.
const BADGE_PAUSE_PER_THING: f64 = 1e-6;

#[derive(Default)]
pub struct Answers {
    pub solver: Pending<Answer>,
    pub advice: Advice,
    pub report: Pending<Report>,
    pub reachable: Pending<Option<Reachable>>,
    pub leeway: Pending<Vec<Leeway>>,
    pub deaths: Pending<Vec<Death>>,
    pub sweep: Pending<std::result::Result<SweepResult, Error>>,
    /// The replays that the fitted boxes on offer would break.
    pub at_risk: Pending<Vec<PathBuf>>,
    proposed: Option<(Name, Sprite)>,
    pub playtests: Playtests,
    /// The last run that won this level. It is followed as far as it still holds.
    solution: Arc<Mutex<Option<Arc<Known>>>>,
    /// What the solver's answer is of, and the generation of the session that the leeway is of.
    stage: Option<Stage>,
    run: Option<u64>,
}

impl Answers {
    pub(super) fn enter_level(&mut self) {
        self.solver = Pending::default();
        self.reachable = Pending::default();
        self.playtests.follow();
        self.advice.withdraw();
        self.solution = Arc::default();
        self.stage = None;
    }

    /// Call after any change to the project.
    pub(super) fn follow(&mut self, documents: &Documents, stage: &Stage, clock: &Clock) {
        self.report.invalidate(clock.now + 2.0 * PAUSE);
        self.deaths.invalidate(clock.now + 2.0 * PAUSE);
        self.playtests.follow();
        self.advice.world.invalidate(clock.now + 4.0 * PAUSE);
        if documents.level_file().is_none() {
            self.enter_level();
        } else if !self.stage.as_ref().is_some_and(|old| old.is_of(&stage.level, &stage.sprites)) {
            self.stage = Some(stage.clone());
            self.solver.invalidate(clock.now + BADGE_PAUSE + BADGE_PAUSE_PER_THING * stage.level.listed() as f64);
            self.advice.withdraw();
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
        shows_world: bool,
        clock: &Clock,
    ) -> Result {
        if !shown.reach {
            self.reachable = Pending::default();
        }
        if !shown.deaths {
            self.deaths = Pending::default();
        }
        let is_own_run = session.run().ticks() > 0 && session.run().origin().course().is_none();
        let run = Some(session.generation).filter(|_| shown.tight_jumps && !session.is_playing() && is_own_run);
        if run.is_none() {
            self.leeway = Pending::default();
        } else if run != self.run {
            self.leeway.invalidate(clock.now + PAUSE);
        }
        self.run = run;
        self.start_on_level(session, clock);
        self.start_on_project(documents, clock);
        let collected = self.collect(clock);
        if let Some(answer) = self.solver.fresh() {
            self.advice.start_on_level(documents, session.stage(), answer, clock);
        }
        self.advice.start_on_world(documents, shows_world, clock);
        collected
    }

    fn start_on_level(&mut self, session: &Session, clock: &Clock) {
        if self.solver.is_due(clock) {
            let stage = session.stage().clone();
            let solution = self.solution.clone();
            self.solver.start(clock, move |progress| {
                let known = solution.lock().ok().and_then(|known| known.clone());
                let answer = solve::solve(&stage, known.as_deref(), &|| progress.is_cancelled());
                let won = answer.verdict.inputs().map(|inputs| Arc::new(Known::new(&stage, inputs)));
                if let Ok(mut solution) = solution.lock() {
                    *solution = won.or(known);
                }
                answer
            });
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
            self.deaths.start(clock, move |_| deaths::deaths(&loader, &loader.replay_files(&project)));
        }
    }

    fn collect(&mut self, clock: &Clock) -> Result {
        let was_solving = self.solver.is_busy();
        let failures = [
            has_just_failed(&mut self.solver),
            has_just_failed(&mut self.advice.route),
            has_just_failed(&mut self.advice.remedies),
            has_just_failed(&mut self.advice.traps),
            has_just_failed(&mut self.advice.world),
            has_just_failed(&mut self.report),
            has_just_failed(&mut self.reachable),
            has_just_failed(&mut self.leeway),
            has_just_failed(&mut self.deaths),
            has_just_failed(&mut self.sweep),
            has_just_failed(&mut self.at_risk),
        ];
        if let Some(answer) = self.solver.fresh().filter(|_| was_solving) {
            self.advice.follow_answer(answer, clock.now + PAUSE);
        }
        if failures.contains(&true) {
            return Err(Notice::error("A check in the background failed, and has no answer. Your work is safe."));
        }
        Ok(())
    }

    pub(super) fn due(&self, clock: &Clock) -> Option<f64> {
        let Self { solver, report, reachable, leeway, deaths, sweep, .. } = self;
        earliest([
            solver.due(),
            self.advice.due(),
            self.playtests.has_work().then_some(clock.now),
            report.due(),
            reachable.due(),
            leeway.due(),
            deaths.due(),
            sweep.redraw_due(clock),
        ])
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
            || self.advice.is_busy()
            || self.playtests.is_busy()
    }

    /// What `check --solve` would say, with the solver's word on other levels only once the world view has asked.
    pub fn problems(&self, documents: &Documents) -> Vec<Finding> {
        let level = documents.level_file();
        let unsolved = self
            .solver
            .fresh()
            .filter(|_| Stage::new(documents.level(), documents.sprites()).has_end())
            .and_then(solve::unsolved);
        let own = unsolved.into_iter().chain(self.advice.traps.fresh().into_iter().flatten().cloned());
        let own = own.filter_map(|problem| Some(Finding { file: level?.into(), line: None, problem }));
        let listed = self.report.value().into_iter().flat_map(|report| &report.findings);
        let mut all: Vec<_> = own.chain(self.advice.world_findings(documents).chain(listed).cloned()).collect();
        all.sort_by_key(|finding| (finding.problem.severity, Some(&*finding.file) != level));
        all
    }
}

fn has_just_failed<T: Send + 'static>(pending: &mut Pending<T>) -> bool {
    let has_ended = pending.collect();
    has_ended && pending.has_failed()
}
