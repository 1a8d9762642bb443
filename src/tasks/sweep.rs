//! Reruns every replay of a project at each value of one box or movement setting.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use rayon::prelude::*;

use super::runs::{Ending, Recording};
use super::{Loader, Progress};
use crate::analysis::vary::Variation;
use crate::files::{Error, Layout};
use crate::model::Outcome;

#[derive(Clone, Debug)]
pub struct SweepResult {
    pub variation: Variation,
    /// The value as the sprite has it.
    pub present: f64,
    pub files: Vec<PathBuf>,
    pub rows: Vec<SweepRow>,
}

#[derive(Clone, Debug)]
pub struct SweepRow {
    pub value: f64,
    /// In the order of the files.
    pub endings: Vec<Ending>,
}

impl SweepRow {
    pub fn won(&self) -> usize {
        self.endings.iter().filter(|ending| ending.outcome == Outcome::Won).count()
    }

    pub fn grazes(&self) -> u64 {
        self.endings.iter().map(|ending| ending.grazes).sum()
    }

    pub fn holds(&self) -> bool {
        self.endings.iter().all(Ending::holds)
    }
}

impl SweepResult {
    /// The unbroken range of values, nearest to the present one, in which every replay ends as expected.
    pub fn safe_range(&self) -> Option<RangeInclusive<f64>> {
        let stretches = self.rows.chunk_by(|a, b| a.holds() == b.holds()).filter(|rows| rows[0].holds());
        let ranges =
            stretches.map(|rows| [rows[0].value, rows[rows.len() - 1].value]).map(|[a, b]| a.min(b)..=a.max(b));
        let distance =
            |range: &RangeInclusive<f64>| (self.present.clamp(*range.start(), *range.end()) - self.present).abs();
        ranges.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn summary(&self) -> String {
        match self.safe_range() {
            Some(range) if range.start() == range.end() => format!("Every replay holds only at {}.", range.start()),
            Some(range) => format!("Every replay holds from {} to {}.", range.start(), range.end()),
            None => "At no value does every replay hold.".into(),
        }
    }
}

pub fn sweep(
    loader: &Loader,
    project: &Layout,
    variation: Variation,
    progress: &Progress,
) -> Result<SweepResult, Error> {
    let set = loader.sprites(project);
    let name = &variation.sprite;
    let file = set
        .folder
        .file(name)
        .ok_or_else(|| Error::new(&project.sprites(), format!("there is no sprite \"{name}\"")))?;
    loader.entry(file)?;
    let sprite = set.sprites.or_placeholder(name);
    let values = variation.values().map_err(|why| Error::new(file, why))?;
    let present =
        variation.knob.get(sprite).ok_or_else(|| Error::new(file, format!("it has no {} to vary", variation.knob)))?;

    let files = loader.replay_files(project);
    if files.is_empty() {
        return Err(Error::new(&project.replays(), "there are no replays to run"));
    }
    let recordings = files.iter().map(|file| Recording::load(loader, file)).collect::<Result<Vec<_>, _>>()?;
    progress.add_work(values.len() * recordings.len());
    let row = |&value: &f64| {
        let mut sprites = set.sprites.clone();
        sprites.insert(name.clone(), variation.knob.set(sprite, value));
        let mut endings = Vec::new();
        for recording in recordings.iter().take_while(|_| !progress.is_cancelled()) {
            endings.push(recording.play_with(&sprites));
            progress.step();
        }
        SweepRow { value, endings }
    };
    Ok(SweepResult { rows: values.par_iter().map(row).collect(), variation, present, files })
}
