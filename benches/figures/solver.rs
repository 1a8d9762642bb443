//! How soon the solver decides, and how often.

use std::time::{Duration, Instant};

use boxwright::{Inputs, Level, Project, harness};

use crate::{median_of, milliseconds, percentile, projects, puzzles, report, show};

const PLANTED: u64 = 400;

pub fn all() {
    shipped();
    tiles();
    impossible();
    planted();
}

fn win(project: &Project, level: &Level, before: Option<(&Level, &Inputs)>) -> Inputs {
    harness::solve(level, project.sprites(), before, &|| false).expect("it is beatable")
}

fn solve_within(project: &Project, level: &Level, limit: Duration) -> Result<Inputs, bool> {
    let began = Instant::now();
    harness::solve(level, project.sprites(), None, &|| began.elapsed() > limit)
}

/// Each level, and each again with a virus put on the winning run at nine places in turn.
fn shipped() {
    let project = Project::load(projects::shipped()).unwrap();
    let folder = projects::empty();
    let mut after_edits = Vec::new();
    for (name, level) in project.levels() {
        report(&format!("solve {name}"), median_of(5, || win(&project, level, None)), "ms", 100.0);
        let won = win(&project, level, None);
        let mut game = boxwright::Game::new(level, project.sprites());
        let mut trail: Vec<_> = won.each_tick().map(|buttons| (game.tick(buttons), game.state().clone()).1).collect();
        trail.retain(|state| state.is_grounded());
        let text = std::fs::read_to_string(projects::shipped().join(format!("levels/{name}.ron"))).unwrap();
        let player = project.sprites().get(level.start().sprite().unwrap()).unwrap().size;
        for at in (1..10).map(|tenth| trail[trail.len() * tenth / 10].position()) {
            let virus =
                format!("viruses: [(sprite: \"spikes\", x: {}, y: {}),", at.x + player.w / 2 - 8, at.y + player.h - 16);
            projects::write(&folder, "levels/edited.ron", &text.replacen("viruses: [", &virus, 1));
            let edited = Project::load(folder.path()).unwrap();
            let solve =
                || harness::solve(edited.level("edited").unwrap(), project.sprites(), Some((level, &won)), &|| false);
            after_edits.push(milliseconds(solve));
        }
    }
    show("after spikes are put on the winning run: the median of 90", percentile(&after_edits, 0.5), "ms");
    report("  nine in ten", percentile(&after_edits, 0.9), "ms", 100.0);
    show("  the slowest", percentile(&after_edits, 1.0), "ms");
}

fn tiles() {
    let folder = projects::empty();
    (0..15).for_each(|seed| _ = projects::write(&folder, &format!("levels/{seed}.ron"), &puzzles::tile_level(seed)));
    let project = Project::load(folder.path()).unwrap();
    let slowest = project.levels().map(|(_, level)| median_of(3, || win(&project, level, None))).fold(0.0, f64::max);
    report("the slowest of 15 tile levels 200 cells long", slowest, "ms", 50.0);
}

fn impossible() {
    let project = Project::load(puzzles::impossible().path()).unwrap();
    let verdicts = project.levels().map(|(_, level)| solve_within(&project, level, Duration::from_millis(200)));
    let proved: Vec<_> = verdicts.map(|verdict| verdict.expect_err("it is impossible")).collect();
    let unproved = proved.iter().filter(|&&is_proved| !is_proved).count() as f64;
    report(
        &format!("of {} impossible levels, not proved in 0.2 s", proved.len()),
        100.0 * unproved / proved.len() as f64,
        "%",
        5.0,
    );
}

fn planted() {
    let project = Project::load(puzzles::planted(PLANTED).path()).unwrap();
    let missed = project.levels().filter_map(|(_, level)| solve_within(&project, level, Duration::from_secs(3)).err());
    let undecided = missed.inspect(|is_proved| assert!(!is_proved, "it is beatable")).count();
    report(&format!("of {PLANTED} planted levels, undecided after 3 s"), undecided as f64, "", PLANTED as f64 / 200.0);
}
