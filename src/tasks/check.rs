//! Finds the problems in files and projects, and runs their replays.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::{Either, Itertools};
use rayon::prelude::*;

use super::doorways::Doorways;
use super::runs::{Ending, Recording};
use super::{Entry, Loader, Progress, solve};
use crate::analysis::problems::{self, Code, Problem, Severity, Spot};
use crate::files::{self, Disk, Error, Layout};
use crate::game::Stage;
use crate::model::{Document, Level, Sprite, ThingId};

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
        self.findings.iter().filter(|finding| finding.problem.severity == severity).count()
    }

    fn fault(&mut self, code: Code, error: &Error) {
        let problem = Problem::new(code, Spot::Whole, error.message());
        self.findings.push(Finding { file: error.file().into(), line: error.line(), problem });
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct CheckOptions {
    /// Whether to prove each level beatable, and how long one may take.
    pub solve: bool,
    pub time_limit: Option<Duration>,
    /// Whether a level that is undecided is an error.
    pub is_strict: bool,
    /// Whether to use every core. The editor does not, so that the window keeps one.
    pub parallel: bool,
}

/// The file `path`, or the files of the project or folder that it is.
pub fn files_at(loader: &Loader, path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.metadata().map_err(|error| Error::io(path, "read", &error))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let project = Layout::at(path);
    let inside =
        if project.exists() { project_files(loader, &project) } else { files::ron_files(&Disk, path, usize::MAX) };
    if inside.is_empty() { Err(Error::new(path, "there are no levels or sprites here")) } else { Ok(inside) }
}

/// The files that `paths` stand for. A level brings its sprites and its replays with it.
pub fn files_of(loader: &Loader, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut all = Vec::new();
    let mut levels = BTreeSet::new();
    for path in paths.iter().map(|path| files::absolute(path)) {
        all.extend(files_at(loader, &path)?);
        if !path.is_dir() {
            levels.insert(path);
        }
    }
    // Parsed ahead, on every core.
    levels = levels.into_par_iter().filter(|file| loader.level(file).is_ok()).collect();
    for project in levels.iter().map(|file| Layout::of(file)).collect::<BTreeSet<_>>() {
        let set = loader.sprites(&project);
        for level in levels.iter().filter(|file| Layout::of(file) == project).filter_map(|file| loader.level(file).ok())
        {
            let own = set.sprites.needed_by(&level).filter(|_| !set.folder.is_built_in);
            all.extend(own.filter_map(|name| Some(set.folder.file(name)?.to_path_buf())));
        }
        let is_theirs = |replay: &PathBuf| loader.level_of(replay).is_ok_and(|level| levels.contains(&level));
        all.extend(loader.replay_files(&project).into_iter().filter(is_theirs));
    }
    Ok(all.into_iter().unique().collect())
}

pub fn project_files(loader: &Loader, project: &Layout) -> Vec<PathBuf> {
    let set = loader.sprites(project);
    let sprites = files::in_natural_order(set.folder.files.values().filter(|_| !set.folder.is_built_in).cloned());
    [loader.level_files(project), sprites, loader.replay_files(project)].concat()
}

/// The report lists problems in the order of `files`, however the work was shared out.
pub fn check(loader: &Loader, files: &[PathBuf], options: CheckOptions, progress: &Progress) -> Report {
    progress.add_work(files.len());
    let projects: BTreeSet<_> = files.iter().filter(|_| options.solve).map(|file| Layout::of(file)).collect();
    let survey = |project: Layout| {
        let doorways = Doorways::of(loader, &project);
        let unreachable = doorways.unreachable(loader, &solve::deadline(options.time_limit, progress));
        (project, Rooms { doorways, unreachable })
    };
    let rooms: BTreeMap<_, _> = projects.into_iter().map(survey).collect();
    let check_one = |file: &PathBuf| {
        let rooms = options.solve.then(|| rooms.get(&Layout::of(file))).flatten();
        let mut checker = Checker { loader, file, options, rooms, progress, report: Report::default() };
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
    let mut faults = BTreeSet::new();
    for part in parts {
        for finding in part.findings {
            // Each replay of a broken level finds the level's fault again.
            let may_repeat = matches!(finding.problem.code, Code::Unreadable | Code::MissingSprite);
            let is_new = faults.insert((finding.file.clone(), finding.line, finding.problem.message.clone()));
            if is_new || !may_repeat {
                report.findings.push(finding);
            }
        }
        report.runs.extend(part.runs);
    }
    report
}

/// What solving a level needs to know of the rest of its project.
struct Rooms {
    doorways: Doorways,
    unreachable: BTreeMap<PathBuf, Problem>,
}

struct Checker<'a> {
    loader: &'a Loader,
    file: &'a Path,
    options: CheckOptions,
    /// With none, nothing is solved.
    rooms: Option<&'a Rooms>,
    progress: &'a Progress,
    report: Report,
}

impl Checker<'_> {
    fn check(&mut self) {
        match self.loader.entry(self.file) {
            Err(error) => self.report.fault(Code::Unreadable, &error),
            Ok(entry) => match &entry.document {
                Document::Level(level) => self.check_level(level, &entry),
                Document::Sprite(sprite) => self.check_sprite(sprite, &entry),
                Document::Replay(_) => self.check_replay(&entry),
                Document::Image(_) | Document::Link(_) => {}
            },
        }
    }

    fn add(&mut self, line: Option<u32>, problem: Problem) {
        self.report.findings.push(Finding { file: self.file.into(), line, problem });
    }

    fn check_level(&mut self, level: &Level, entry: &Entry) {
        let set = self.loader.sprites(&Layout::of(self.file));
        let positions = std::cell::LazyCell::new(|| level.positions());
        let line_of = |spot| match spot {
            Spot::Thing(id) => entry.outline.thing_line(level, id, positions.of(id)),
            _ => entry.outline.line("version").map(|_| 1),
        };
        let missing = set.folder.lacking(level);
        let mut found: Vec<_> =
            missing.map(|(id, why)| Problem::new(Code::MissingSprite, Spot::Thing(id), why)).collect();
        let stage = Stage::new(level, &set.sprites);
        found.extend(self.broken_exits(&stage));
        found.extend(problems::in_level(&stage));
        found.extend(self.rooms.map(|rooms| self.solve(rooms)).unwrap_or_default());
        for problem in found {
            self.add(line_of(problem.spot), problem);
        }
    }

    /// The cells of one layer that lead to one level count as one exit.
    fn broken_exits(&self, stage: &Stage) -> Vec<Problem> {
        let owner = |id: ThingId| id.cell().map_or(Either::Left(id), |cell| Either::Right(cell.layer));
        let mut found = Vec::new();
        for (id, exit) in stage.exits().unique_by(|(id, exit)| (owner(*id), exit.destination().to.clone())) {
            let Some(to) = &exit.destination().to else { continue };
            if let Err(error) = self.loader.level(&files::resolve(self.file, to)) {
                let message = format!("{} leads to {error}", problems::describe(&exit));
                found.push(Problem::new(Code::BrokenExit, Spot::Thing(id), message));
            }
        }
        found
    }

    fn solve(&self, Rooms { doorways, unreachable }: &Rooms) -> Vec<Problem> {
        let mut found = Vec::from_iter(unreachable.get(self.file).cloned());
        if let Some(stage) = self.loader.stage(self.file).ok().filter(Stage::has_end) {
            let stop = solve::deadline(self.options.time_limit, self.progress);
            let answer = solve::solve(&stage, None, &stop);
            found.extend(solve::unsolved(&answer));
            found.extend(solve::traps(&stage, self.file, &answer, doorways, &stop));
        }
        for problem in found.iter_mut().filter(|problem| self.options.is_strict && problem.code == Code::Undecided) {
            problem.severity = Severity::Error;
        }
        found
    }

    fn check_sprite(&mut self, sprite: &Sprite, entry: &Entry) {
        let project = Layout::of(self.file);
        if let Some(error) = &entry.bad_art {
            self.report.fault(Code::Unreadable, error);
        }
        if let Err(error) = self.loader.sprites(&project).folder.require_shot(sprite, self.file, &entry.outline) {
            self.report.fault(Code::MissingSprite, &error);
        }
        for problem in problems::in_sprite(sprite, self.loader.role_of(self.file, sprite)) {
            let line = match problem.spot {
                Spot::Box(position) => entry.outline.item_line("boxes", position),
                _ => entry.outline.line("boxes").or(entry.outline.line("size")),
            };
            self.add(line, problem);
        }
    }

    fn check_replay(&mut self, entry: &Entry) {
        let recording = match Recording::load(self.loader, self.file) {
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
