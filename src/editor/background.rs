//! What is worked out on other threads after each edit. The next edit cancels it.

use std::path::PathBuf;

use super::pending::Pending;
use super::{Done, Editor, Mode};
use crate::analysis::leeway::{self, Leeway};
use crate::analysis::solver::{self, Answer, Reachable, Verdict};
use crate::files::{self, Error};
use crate::game::Run;
use crate::model::Inputs;
use crate::tasks::check::{self, Finding, Report};
use crate::tasks::deaths::{self, Death};
use crate::tasks::sweep::Sweep;
use crate::tasks::{Progress, solve};

/// Seconds after an edit in which another may come, before work starts.
const PAUSE: f64 = 0.08;
/// How often a bar of progress is drawn.
const PROGRESS_INTERVAL: f64 = 0.1;

#[derive(Default)]
pub struct Background {
    solver: Pending<Answer>,
    /// The last run that won this level. It is tried first.
    solution: Option<Inputs>,
    pub report: Pending<Report>,
    pub reachable: Pending<Option<Reachable>>,
    pub leeway: Pending<Vec<Leeway>>,
    /// The session's generation that the leeway is of.
    leeway_of: Option<u64>,
    pub deaths: Pending<Vec<Death>>,
    pub tester_folder: Option<PathBuf>,
    pub sweep: Pending<Result<Sweep, Error>>,
    /// Something that the designer asked for and may wait on.
    pub(super) chore: Pending<Result<Done, String>>,
}

impl Background {
    /// The solver's answer for the level as it is now.
    pub fn answer(&self) -> Option<&Answer> {
        self.solver.fresh()
    }

    pub fn chore_progress(&self) -> Option<f32> {
        self.chore.progress()
    }

    pub(super) fn enter_level(&mut self, now: f64) {
        (self.solver, self.solution, self.reachable, self.leeway) = Default::default();
        self.level_changed(now);
    }

    pub(super) fn level_changed(&mut self, now: f64) {
        self.solver.invalidate(now + PAUSE);
        self.reachable.invalidate(now + 2.0 * PAUSE);
    }

    pub(super) fn project_changed(&mut self, now: f64) {
        self.report.invalidate(now + 2.0 * PAUSE);
        self.deaths.invalidate(now + 2.0 * PAUSE);
    }

    pub(super) fn overlays_changed(&mut self, now: f64) {
        self.reachable.invalidate(now);
        self.deaths.invalidate(now);
        self.leeway_of = None;
    }

    pub(super) fn due(&self, now: f64) -> Option<f64> {
        let shows_progress = (self.chore.is_busy() || self.sweep.is_busy()).then_some(now + PROGRESS_INTERVAL);
        let due = [
            self.solver.due(),
            self.report.due(),
            self.reachable.due(),
            self.leeway.due(),
            self.deaths.due(),
            shows_progress,
        ];
        due.into_iter().flatten().reduce(f64::min)
    }

    pub(super) fn is_busy(&self) -> bool {
        let busy = [self.solver.is_busy(), self.report.is_busy(), self.reachable.is_busy(), self.leeway.is_busy()];
        busy.contains(&true) || self.deaths.is_busy() || self.sweep.is_busy() || self.chore.is_busy()
    }
}

impl Editor {
    pub(super) fn update_background(&mut self) {
        let (background, session, workspace, preferences) =
            (&mut self.background, &self.session, &self.workspace, &self.preferences);
        let (now, waker, stage) = (self.now, &self.waker, session.stage());
        let is_live = session.mode() == Mode::Live && session.is_moving();
        if self.level_file.is_none() {
            background.solver = Pending::default();
        }
        if !preferences.reach {
            background.reachable = Pending::default();
        }
        if !preferences.deaths {
            background.deaths = Pending::default();
        }
        if is_live || !preferences.tight_jumps || session.run().ticks() == 0 {
            (background.leeway, background.leeway_of) = Default::default();
        } else if background.leeway_of.replace(session.generation) != Some(session.generation) {
            background.leeway.invalidate(now + PAUSE);
        }

        let has_answer = background.solver.poll(now, waker, || {
            let (stage, known) = (stage.clone(), background.solution.clone());
            move |progress: &Progress| solve::solve(&stage, known.as_ref(), None, progress)
        });
        if let Some(Answer { verdict: Verdict::Beatable(inputs), .. }) =
            background.solver.value().filter(|_| has_answer)
        {
            background.solution = Some(inputs.clone());
        }
        background.report.poll(now, waker, || {
            let (shelf, project) = (workspace.shelf(), workspace.layout.clone());
            move |progress: &Progress| {
                check::check(&shelf, &check::project_files(&shelf, &project), check::Options::default(), progress)
            }
        });
        background.reachable.poll(now, waker, || {
            let stage = stage.clone();
            move |progress: &Progress| solver::reachable(&stage, &|| progress.is_cancelled())
        });
        background.leeway.poll(now, waker, || {
            let (stage, attempt) = (stage.clone(), session.run().attempt_until(session.run().ticks()));
            move |progress: &Progress| leeway::measure(&Run::of(stage, attempt), &|| progress.is_cancelled())
        });
        background.deaths.poll(now, waker, || {
            let (shelf, project, folder) =
                (workspace.shelf(), workspace.layout.clone(), background.tester_folder.clone());
            move |_: &Progress| {
                let testers = folder.map(|folder| files::ron_files(&folder, 3)).unwrap_or_default();
                let all: std::collections::BTreeSet<_> =
                    shelf.replay_files(&project).into_iter().chain(testers).collect();
                deaths::deaths(&shelf, &all.into_iter().collect::<Vec<_>>())
            }
        });
        background.sweep.collect();
    }

    /// What `check --solve` would say, with the solver's word on the open level alone.
    pub fn problems(&self) -> Vec<Finding> {
        let unsolved = self.background.answer().filter(|_| self.level().goal().is_some()).and_then(check::unsolved);
        let unsolved =
            self.level_file.clone().zip(unsolved).map(|(file, problem)| Finding { file, line: None, problem });
        let listed = self.background.report.value().into_iter().flat_map(|report| report.findings.iter().cloned());
        let mut all: Vec<_> = unsolved.into_iter().chain(listed).collect();
        all.sort_by_key(|finding| (finding.problem.code.severity(), Some(&finding.file) != self.level_file.as_ref()));
        all
    }
}
