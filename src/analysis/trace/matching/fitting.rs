//! Moves settings until the misses along one axis are least.
//!
//! The game's speeds and places come in steps, so slopes are taken over wide differences, and the end is by trial.

use super::settings::Setting;
use super::trial::Trial;
use crate::geometry::Axis;
use crate::model::Movement;

/// A miss of more pixels than this counts by its size and not its square, so that a stray part cannot take over.
const STRAY: f64 = 2.0;
const ROUNDS: usize = 2;
/// Gravities to start again from, as shares of the best so far.
const HOPS: [f64; 6] = [1.015, 1.03, 1.05, 0.985, 0.97, 0.95];
const MOST_STEPS: usize = 8;
/// The share of a value by which it is moved, to find its slope.
const PROBE: f64 = 0.02;
/// A movement whose cost is within this share of another's, or this much for each row, is as good.
const AS_GOOD: [f64; 2] = [0.05, 0.002];

struct Fit<'a> {
    trial: &'a Trial<'a>,
    axis: Axis,
    best: Movement,
    misses: Vec<f64>,
    cost: f64,
}

pub(super) fn fit(trial: &Trial, axis: Axis, settings: &[Setting], start: Movement) -> Movement {
    let mut fit = Fit::new(trial, axis, start);
    let smooth: Vec<_> = settings.iter().copied().filter(|setting| !setting.is_whole()).collect();
    for round in 0..ROUNDS {
        // Until the rest is near, a low top speed would make up for any fall that is too quick.
        for &setting in settings.iter().filter(|&&setting| round > 0 || setting != Setting::MaxFall) {
            for value in setting.spread(fit.value(setting)) {
                fit.offer(setting.set(fit.best, value));
            }
        }
        fit.descend(&smooth);
    }
    if axis == Axis::Y {
        fit.hop(&smooth);
    }
    fit.best
}

/// Tries the values next to each of `start`'s.
pub(super) fn polish(trial: &Trial, axis: Axis, settings: &[Setting], start: Movement) -> Movement {
    let mut fit = Fit::new(trial, axis, start);
    for grains in [4.0, 1.0, 1.0] {
        for &setting in settings {
            for way in [1.0, -1.0] {
                fit.walk(setting, way * grains * setting.grain());
            }
        }
    }
    fit.best
}

/// Puts back as in `own` the settings that the trace does not show, and returns them. It drops needless refinements.
pub(super) fn settle(
    trial: &Trial,
    axis: Axis,
    settings: &[Setting],
    movement: &mut Movement,
    own: &Movement,
) -> Vec<Setting> {
    let mut fit = Fit::new(trial, axis, *movement);
    let bound = fit.cost + (fit.cost * AS_GOOD[0]).max(fit.misses.len() as f64 * AS_GOOD[1]);
    let unshown: Vec<_> = settings.iter().copied().filter(|&setting| !fit.shows(setting, bound)).collect();
    for &setting in settings {
        let as_it_was = setting.get(own).map(|value| setting.set(fit.best, value));
        let plainer = if unshown.contains(&setting) {
            as_it_was.or(setting.left_out(fit.best))
        } else {
            setting.left_out(fit.best)
        };
        if let Some(plainer) = plainer.filter(|plainer| cost(&trial.misses(plainer, axis)) <= bound) {
            fit.best = plainer;
        }
    }
    *movement = fit.best;
    unshown
}

fn cost(misses: &[f64]) -> f64 {
    misses.iter().map(|miss| miss.abs()).map(|miss| miss.min(STRAY) * (2.0 * miss - miss.min(STRAY))).sum()
}

impl<'a> Fit<'a> {
    fn new(trial: &'a Trial, axis: Axis, best: Movement) -> Self {
        let misses = trial.misses(&best, axis);
        Self { trial, axis, best, cost: cost(&misses), misses }
    }

    fn value(&self, setting: Setting) -> f64 {
        setting.get(&self.best).unwrap_or_default()
    }

    /// Takes `movement` if it is better, and says whether it was.
    fn offer(&mut self, movement: Movement) -> bool {
        let other = Self::new(self.trial, self.axis, movement);
        let is_better = other.cost < self.cost;
        if is_better {
            *self = other;
        }
        is_better
    }

    /// A jump turns on a whole tick, which parts the settings that fit it into valleys that no slope leads out of.
    fn hop(&mut self, settings: &[Setting]) {
        let from = self.best;
        let times =
            |movement, setting: Setting, by: f64| setting.set(movement, by * setting.get(&from).unwrap_or_default());
        for share in HOPS {
            // As high a jump, with a fall that makes up its time.
            let changes =
                [(Setting::Gravity, share), (Setting::Jump, share.sqrt()), (Setting::FallGravity, share.recip())];
            let start = changes.into_iter().fold(from, |movement, (setting, by)| times(movement, setting, by));
            let mut other = Self::new(self.trial, self.axis, start);
            other.descend(settings);
            if other.cost < self.cost {
                *self = other;
            }
        }
    }

    /// Gauss-Newton steps, each shortened until it helps.
    fn descend(&mut self, settings: &[Setting]) {
        for _ in 0..MOST_STEPS {
            let slopes: Vec<_> = settings.iter().map(|&setting| self.slopes(setting)).collect();
            let step = least_squares(&slopes, &self.misses);
            let from = self.best;
            let before = self.cost;
            for share in [1.0, 0.5, 0.2] {
                let moved = settings.iter().zip(&step).fold(from, |movement, (&setting, by)| {
                    let value = setting.get(&from).unwrap_or_default();
                    let most = (0.5 * value).max(0.05);
                    setting.set(movement, value + share * by.clamp(-most, most))
                });
                if self.offer(moved) {
                    break;
                }
            }
            if self.cost >= 0.97 * before {
                break;
            }
        }
    }

    /// How each miss changes with `setting`. It is probed downward, where a top speed still shows.
    fn slopes(&self, setting: Setting) -> Vec<f64> {
        let value = self.value(setting);
        let by = (PROBE * value).max(4.0 * setting.grain());
        let probed = setting.set(self.best, if value > by { value - by } else { value + by });
        let change = setting.get(&probed).unwrap_or_default() - value;
        let misses = self.trial.misses(&probed, self.axis);
        misses.iter().zip(&self.misses).map(|(after, before)| (after - before) / change).collect()
    }

    fn walk(&mut self, setting: Setting, by: f64) {
        for _ in 0..MOST_STEPS {
            let has_helped = self.offer(setting.set(self.best, self.value(setting) + by));
            if !has_helped {
                break;
            }
        }
    }

    /// Whether another value would be plainly worse. A limit that was never reached rules out only lower ones.
    fn shows(&self, setting: Setting, bound: f64) -> bool {
        let value = self.value(setting);
        let others = match setting {
            Setting::MaxFall => vec![2.0 * value],
            Setting::AirJumps => vec![value + 1.0],
            Setting::Buffer => vec![value + 6.0],
            Setting::JumpCut => vec![(value + 0.5) % 1.0],
            _ => vec![0.1 * value, 2.0 * value],
        };
        others.into_iter().any(|other| cost(&self.trial.misses(&setting.set(self.best, other), self.axis)) > bound)
    }
}

/// The changes, one for each list of `slopes`, that best cancel `misses`.
fn least_squares(slopes: &[Vec<f64>], misses: &[f64]) -> Vec<f64> {
    const SWEEPS: usize = 2000;
    const DAMPING: f64 = 1.0001;
    let weights: Vec<_> = misses.iter().map(|miss| STRAY / miss.abs().max(STRAY)).collect();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).zip(&weights).map(|((a, b), weight)| a * b * weight).sum::<f64>();
    let normal: Vec<Vec<_>> = slopes.iter().map(|a| slopes.iter().map(|b| dot(a, b)).collect()).collect();
    let pulls: Vec<_> = slopes.iter().map(|slope| -dot(slope, misses)).collect();
    // Gauss-Seidel, which leaves a setting with no slope where it is.
    let mut changes = vec![0.0; slopes.len()];
    for own in (0..slopes.len()).filter(|&own| normal[own][own] > 0.0).cycle().take(SWEEPS) {
        changes[own] = 0.0;
        let met: f64 = normal[own].iter().zip(&changes).map(|(entry, change)| entry * change).sum();
        changes[own] = (pulls[own] - met) / (normal[own][own] * DAMPING);
    }
    changes
}
