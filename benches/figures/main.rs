//! The figures of `docs/performance.md`. `cargo bench -- WORD` runs only the groups whose name holds the word.
//! It exits with 1 if any group misses a target on each of its tries.

mod commands;
mod game;
mod growth;
mod projects;
mod puzzles;
mod solver;
mod tiles;
mod window;

use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// Another program on the machine can only add time, so a group that misses is tried again.
const TRIES: usize = 3;

static MISSES: AtomicUsize = AtomicUsize::new(0);

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let groups: [(&str, fn()); 10] = [
        ("frames", window::frames),
        ("opening", window::opening),
        ("editing", window::editing),
        ("ticks", game::ticks),
        ("timeline", game::timeline),
        ("solver", solver::all),
        ("fit", game::fit),
        ("tiles", tiles::all),
        ("saving", commands::saving),
        ("growth", growth::all),
    ];
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|word| name.contains(word));
    let mut missed = Vec::new();
    for (name, run) in groups.into_iter().filter(|(name, _)| is_wanted(name)) {
        if !meets_its_targets(name, run) {
            missed.push(name);
        }
    }
    if missed.is_empty() {
        return ExitCode::SUCCESS;
    }
    println!("\nthese miss a target: {}", missed.join(", "));
    ExitCode::FAILURE
}

fn meets_its_targets(name: &str, run: fn()) -> bool {
    for count in 1..=TRIES {
        println!("\n{name}, try {count}");
        run();
        if MISSES.swap(0, Relaxed) == 0 {
            return true;
        }
    }
    false
}

/// Prints a figure beside the most that it may be.
fn report(what: &str, figure: f64, unit: &str, most: f64) {
    let is_met = figure <= most;
    MISSES.fetch_add(usize::from(!is_met), Relaxed);
    println!("  {what:<64} {figure:>9.2} {unit:<4} {} {most}", if is_met { "within" } else { "MISSES" });
}

/// Prints a figure that has no target.
fn show(what: &str, figure: f64, unit: &str) {
    println!("  {what:<64} {figure:>9.2} {unit}");
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    let result = std::hint::black_box(work());
    let taken = began.elapsed();
    drop(result);
    taken.as_secs_f64() * 1000.0
}

/// The value that this share of `samples` is at or under.
fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

fn median_of<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    percentile(&(0..runs).map(|_| milliseconds(&mut work)).collect::<Vec<_>>(), 0.5)
}
