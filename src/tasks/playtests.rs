//! Reads what play-testers have sent back, and finds the levels that it is of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Loader;
use crate::analysis::attempts::{Summary, Tried};
use crate::files::{self, Disk, Error, Layout, Source, playtest};
use crate::game::Stage;
use crate::model::{Document, Name, Replay};

/// How far down in a folder attempts are looked for.
const DEPTH: usize = 4;
/// Two testers may well begin with the same attempt or two, by holding Right.
const LEAST_ALIKE: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub attempts: Vec<Arc<Tried>>,
    pub errors: Vec<Error>,
}

#[derive(Clone, Debug, Default)]
pub struct Sorted {
    /// Those that have any attempts, in the project's order.
    pub levels: Vec<LevelAttempts>,
    /// With one for each level that the project lacks.
    pub errors: Vec<Error>,
}

#[derive(Clone, Debug)]
pub struct LevelAttempts {
    pub file: PathBuf,
    pub attempts: Vec<Arc<Tried>>,
}

impl Evidence {
    /// Each path is a file of attempts, a replay, or a folder of those.
    pub fn read(paths: &[PathBuf]) -> Self {
        let mut evidence = Self::default();
        let mut done = BTreeSet::new();
        for path in paths.iter().map(|path| files::absolute(path)) {
            if !path.is_dir() {
                evidence.read_file(&path, true, &mut done);
                continue;
            }
            let counts = |file: &PathBuf| playtest::is_playtest(file) || files::has_extension(file, "ron");
            let mut has_any = false;
            for file in files::in_natural_order(Disk.files(&path, DEPTH).into_iter().filter(counts)) {
                evidence.read_file(&file, false, &mut done);
                has_any |= done.contains(&file);
            }
            if !has_any {
                evidence.errors.push(Error::new(&path, "there are no attempts in this folder"));
            }
        }
        Self { attempts: without_repeats(&evidence.attempts), ..evidence }
    }

    /// A level or a sprite is an error only if it was asked for by name. `done` has each file that gave anything.
    fn read_file(&mut self, file: &Path, is_named: bool, done: &mut BTreeSet<PathBuf>) {
        if done.contains(file) {
            return;
        }
        let found = if playtest::is_playtest(file) {
            files::text::read_text(file).map_or_else(|error| vec![Err(error)], |text| playtest::parse(file, &text))
        } else {
            match files::read(&Disk, file, None).map(|loaded| loaded.content) {
                Ok(Document::Level(_) | Document::Sprite(_)) if !is_named => Vec::new(),
                read => vec![read.and_then(|document| document.as_replay(file).cloned())],
            }
        };
        if !found.is_empty() {
            done.insert(file.into());
        }
        for (number, attempt) in (1..).zip(found) {
            let number = playtest::is_playtest(file).then_some(number);
            match attempt {
                Ok(replay) => self.attempts.push(Tried::new(file.into(), number, replay).into()),
                Err(error) => self.errors.push(error),
            }
        }
    }

    /// Takes the attempts of more files, in place of any that came from those files before.
    pub fn add(&mut self, new: Self) {
        let files: BTreeSet<_> =
            new.attempts.iter().map(|tried| &*tried.file).chain(new.errors.iter().map(Error::file)).collect();
        self.attempts.retain(|old| !files.contains(&*old.file));
        self.errors.retain(|old| !files.contains(old.file()));
        self.errors.extend(new.errors.iter().cloned());
        self.attempts = without_repeats(&[&self.attempts[..], &new.attempts].concat());
    }

    pub fn by_level(&self, levels: &[PathBuf]) -> Sorted {
        let mut found = BTreeMap::<_, Vec<_>>::new();
        let mut named = BTreeMap::new();
        for tried in &self.attempts {
            let find = || level_of(levels, &tried.file, &tried.replay);
            if let Ok(level) = named.entry((&tried.file, &tried.replay.level)).or_insert_with(find) {
                found.entry(level.clone()).or_default().push(tried.clone());
            }
        }
        let strays = named.into_values().filter_map(Result::err);
        let in_order = levels
            .iter()
            .filter_map(|level| Some(LevelAttempts { file: level.clone(), attempts: found.remove(level)? }));
        Sorted { levels: in_order.collect(), errors: self.errors.iter().cloned().chain(strays).collect() }
    }
}

/// A tester who saves twice sends the first attempts twice, so of two files that begin alike the longer is kept.
fn without_repeats(attempts: &[Arc<Tried>]) -> Vec<Arc<Tried>> {
    let is_same = |(one, other): (&Arc<Tried>, &Arc<Tried>)| {
        one.replay.level == other.replay.level && one.replay.inputs == other.replay.inputs
    };
    let mut files: Vec<_> = attempts.chunk_by(|a, b| a.file == b.file).collect();
    // Only files that have the same first holds need be compared.
    let mut by_opening = BTreeMap::<Vec<_>, Vec<usize>>::new();
    for new in 0..files.len() {
        let Some(first) = files[new].get(..LEAST_ALIKE) else { continue };
        let holds = first.iter().flat_map(|tried| tried.replay.inputs.holds());
        let rivals = by_opening.entry(holds.map(|hold| (hold.ticks, hold.buttons)).collect()).or_default();
        match rivals.iter_mut().find(|old| files[**old].iter().zip(files[new]).all(is_same)) {
            Some(old) if files[*old].len() > files[new].len() => files[new] = &[],
            Some(old) => {
                files[*old] = &[];
                *old = new;
            }
            None => rivals.push(new),
        }
    }
    files.concat()
}

/// The one of `levels` that the replay in `file` is of. A tester's paths are not the designer's, so failing the level
/// that it points to, it is the one whose path ends most like that.
pub fn level_of(levels: &[PathBuf], file: &Path, replay: &Replay) -> Result<PathBuf, Error> {
    let named = files::resolve(file, &replay.level);
    let written = PathBuf::from(replay.level.replace('\\', "/"));
    let likeness = |level: &&PathBuf| {
        let alike = level.iter().rev().zip(written.iter().rev()).take_while(|(own, theirs)| own == theirs).count();
        (**level == named, alike, std::cmp::Reverse(level.iter().count()))
    };
    let alike = levels.iter().rev().filter(|level| **level == named || files::stem(level) == files::stem(&written));
    let missing = || Error::new(file, format!("its level {:?} is not in this project", replay.level));
    alike.max_by_key(likeness).cloned().ok_or_else(missing)
}

/// The project that attempts in `file` are of: the one that it points into or lies in, or else the one here.
pub fn project_of(file: &Path) -> Layout {
    let replay = (file.is_file() && !playtest::is_playtest(file)).then(|| Replay::load(file).ok()).flatten();
    let level = replay.map(|replay| files::resolve(file, &replay.level)).filter(|level| level.is_file());
    let all = [level.as_deref().unwrap_or(file), Path::new(".")].map(Layout::of);
    all.iter().find(|project| level.is_some() || project.levels().is_dir()).unwrap_or(&all[0]).clone()
}

pub struct LevelReport {
    pub name: Name,
    pub stage: Stage,
    pub summary: Summary,
}

/// A level that cannot be read adds an error, and the rest are still summed up.
pub fn report(
    loader: &Loader,
    project: &Layout,
    evidence: &Evidence,
    stop: &dyn Fn() -> bool,
) -> (Vec<LevelReport>, Vec<Error>) {
    let Sorted { levels, mut errors } = evidence.by_level(&loader.level_files(project));
    let mut reports = Vec::new();
    for LevelAttempts { file, attempts } in levels {
        match loader.stage(&file) {
            Ok(stage) => {
                let summary = summarise(&stage, &attempts, stop);
                reports.push(LevelReport { name: project.level_name(&file), stage, summary });
            }
            Err(error) => errors.push(error),
        }
    }
    (reports, errors)
}

pub fn summarise(stage: &Stage, attempts: &[Arc<Tried>], stop: &dyn Fn() -> bool) -> Summary {
    Summary::of(stage, &files::edition(&stage.level, &stage.sprites), attempts, stop)
}
