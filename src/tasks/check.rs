//! Finds the problems in files and projects, and runs their replays.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;

use super::runs::{Ending, Recording};
use super::{Entry, Progress, Shelf, solve};
use crate::analysis::problems::{self, Code, Problem, Severity, Spot};
use crate::analysis::solver::Verdict;
use crate::files::{self, Error, Layout};
use crate::game::Stage;
use crate::model::{Document, Level, Sprite};

/// A problem, and where it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub file: PathBuf,
    pub line: Option<u32>,
    pub problem: Problem,
}

#[derive(Clone, Debug)]
pub struct RunResult {
    pub file: PathBuf,
    pub ending: Ending,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub files: usize,
    pub findings: Vec<Finding>,
    pub runs: Vec<RunResult>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.problem.code.severity() == severity).count()
    }

    fn fault(&mut self, code: Code, error: &Error) {
        let problem = Problem::new(code, Spot::Whole, error.message());
        self.findings.push(Finding { file: error.file().into(), line: error.line(), problem });
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether to prove each level beatable, and how long one may take.
    pub solve: bool,
    pub time_limit: Option<Duration>,
    /// Whether to use every core. The editor does not, so that the window keeps one.
    pub parallel: bool,
}

/// The file `path`, or the files of the project or folder that it is.
pub fn files_at(shelf: &Shelf, path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.metadata().map_err(|error| Error::io(path, "read", &error))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let project = Layout::at(path);
    let inside = if project.exists() { project_files(shelf, &project) } else { files::ron_files(path, usize::MAX) };
    if inside.is_empty() { Err(Error::new(path, "there are no levels or sprites here")) } else { Ok(inside) }
}

/// The files that `paths` stand for. A level brings its sprites and its replays with it.
pub fn files_of(shelf: &Shelf, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let (mut all, mut levels) = (Vec::new(), BTreeSet::new());
    for path in paths.iter().map(|path| files::absolute(path)) {
        all.extend(files_at(shelf, &path)?);
        levels.extend((!path.is_dir()).then_some(path));
    }
    // Parsed ahead, on every core.
    levels = levels.into_par_iter().filter(|file| shelf.level(file).is_ok()).collect();
    for project in levels.iter().map(|file| Layout::of(file)).collect::<BTreeSet<_>>() {
        let set = shelf.sprites(&project);
        for level in levels.iter().filter(|file| Layout::of(file) == project).filter_map(|file| shelf.level(file).ok())
        {
            let own = set.sprites.needed_by(&level).filter(|_| !set.folder.is_built_in);
            all.extend(own.filter_map(|name| Some(set.folder.file(name)?.to_path_buf())));
        }
        let is_theirs = |replay: &PathBuf| shelf.level_of(replay).is_ok_and(|level| levels.contains(&level));
        all.extend(shelf.replay_files(&project).into_iter().filter(is_theirs));
    }
    let mut seen = BTreeSet::new();
    all.retain(|file| seen.insert(file.clone()));
    Ok(all)
}

pub fn project_files(shelf: &Shelf, project: &Layout) -> Vec<PathBuf> {
    let set = shelf.sprites(project);
    let sprites = if set.folder.is_built_in { Vec::new() } else { set.folder.files.clone() };
    [shelf.level_files(project), sprites, shelf.replay_files(project)].concat()
}

/// The report lists problems in the order of `files`, however the work was shared out.
pub fn check(shelf: &Shelf, files: &[PathBuf], options: Options, progress: &Progress) -> Report {
    progress.add_work(files.len());
    let check_one = |file: &PathBuf| {
        let mut checker = Checker { shelf, file, options, progress, report: Report::default() };
        if !progress.is_cancelled() {
            checker.check();
        }
        progress.step();
        checker.report
    };
    let parts: Vec<_> = if options.parallel {
        files.par_iter().map(check_one).collect()
    } else {
        files.iter().map(check_one).collect()
    };
    let mut report = Report { files: files.len(), ..Report::default() };
    let mut unreadable = BTreeSet::new();
    for part in parts {
        // Each replay of a broken level finds the level's fault again.
        let is_repeat = |f: &Finding| matches!(f.problem.code, Code::Unreadable | Code::MissingSprite);
        let is_new =
            |f: &Finding| !is_repeat(f) || unreadable.insert((f.file.clone(), f.line, f.problem.message.clone()));
        report.findings.extend(part.findings.into_iter().filter(is_new));
        report.runs.extend(part.runs);
    }
    report
}

struct Checker<'a> {
    shelf: &'a Shelf,
    file: &'a Path,
    options: Options,
    progress: &'a Progress,
    report: Report,
}

impl Checker<'_> {
    fn check(&mut self) {
        match self.shelf.entry(self.file) {
            Err(error) => self.report.fault(Code::Unreadable, &error),
            Ok(entry) => match &entry.document {
                Document::Level(level) => self.check_level(level, &entry),
                Document::Sprite(sprite) => self.check_sprite(sprite, &entry),
                Document::Replay(_) => self.check_replay(&entry),
            },
        }
    }

    fn add(&mut self, line: Option<u32>, problem: Problem) {
        self.report.findings.push(Finding { file: self.file.into(), line, problem });
    }

    fn check_level(&mut self, level: &Level, entry: &Entry) {
        let set = self.shelf.sprites(&Layout::of(self.file));
        let positions = std::cell::LazyCell::new(|| level.positions());
        let line_of = |spot| match spot {
            Spot::Thing(id) => entry.outline.thing_line(level.thing(id)?.layer(), positions.of(id)),
            _ => entry.outline.line("version").map(|_| 1),
        };
        let missing = set.folder.lacking(level).into_iter();
        let mut found: Vec<_> =
            missing.map(|(id, why)| Problem::new(Code::MissingSprite, Spot::Thing(id), why)).collect();
        found.extend(problems::in_level(&Stage::new(level, &set.sprites)));
        if let Some(stage) = self.shelf.stage(self.file).ok().filter(|_| self.options.solve && level.goal().is_some()) {
            found.extend(unsolved(&solve::solve(&stage, None, self.options.time_limit, self.progress)));
        }
        found.into_iter().for_each(|problem| self.add(line_of(problem.spot), problem));
    }

    fn check_sprite(&mut self, sprite: &Sprite, entry: &Entry) {
        let project = Layout::of(self.file);
        if let Some(error) = &entry.bad_art {
            self.report.fault(Code::Unreadable, error);
        }
        if let Some(error) = self.shelf.sprites(&project).folder.missing_shot(sprite, self.file, &entry.outline) {
            self.report.fault(Code::MissingSprite, &error);
        }
        for problem in problems::in_sprite(sprite, self.shelf.role_of(self.file, sprite)) {
            let line = match problem.spot {
                Spot::Box(position) => entry.outline.item_line("boxes", position),
                _ => entry.outline.line("boxes").or(entry.outline.line("size")),
            };
            self.add(line, problem);
        }
    }

    fn check_replay(&mut self, entry: &Entry) {
        let recording = match Recording::load(self.shelf, self.file) {
            Ok(recording) => recording,
            Err(error) => return self.report.fault(Code::Unreadable, &error),
        };
        let ending = recording.play();
        if let Some(complaint) = ending.complaint() {
            self.add(entry.outline.line("expect"), Problem::new(Code::ReplayChanged, Spot::Whole, complaint));
        }
        self.report.runs.push(RunResult { file: recording.file, ending });
    }
}

/// The problem with a level that the solver did not beat.
pub fn unsolved(answer: &crate::analysis::solver::Answer) -> Option<Problem> {
    let code = match answer.verdict {
        Verdict::Beatable(_) => return None,
        Verdict::Impossible => Code::Unbeatable,
        Verdict::Undecided => Code::Undecided,
    };
    Some(Problem::new(code, Spot::Thing(crate::model::ThingId::GOAL), &answer.reason))
}
