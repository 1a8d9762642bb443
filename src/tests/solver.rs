//! The solver after an edit.

use std::cell::Cell;

use crate::analysis::solver::{self, Known, Question};
use crate::game::{Attempt, Origin, Stage};
use crate::geometry::Point;
use crate::model::{Layer, Outcome, Project, Thing};

#[test]
fn a_run_that_an_edit_has_spoilt_still_shortens_the_search() {
    let project = Project::load(env!("CARGO_MANIFEST_DIR")).unwrap();
    let stage = Stage::new(project.level("9-bell-tower").unwrap(), project.sprites());
    let won = solver::solve(&stage, &Question::default(), &|| false).verdict.inputs().cloned().unwrap();
    let known = Known::new(&stage, &won);
    let mut run = Attempt { origin: Origin::Start, inputs: won };
    let mut level = stage.level.clone();
    let exit = run.play(&stage).state.position();
    level.add([Thing::placed(Layer::Virus, "spikes".into(), Point::new(exit.x + 24, 144))]);
    let edited = Stage::new(&level, project.sprites());
    assert_ne!(run.play(&edited).state.outcome, Outcome::Won);

    let [afresh, again] = [None, Some(&known)].map(|known| {
        let asked = Cell::new(0);
        let count_and_go_on = || {
            asked.update(|count| count + 1);
            false
        };
        let answer = solver::solve(&edited, &Question { known, ..Question::default() }, &count_and_go_on);
        run.inputs = answer.verdict.inputs().cloned().unwrap();
        assert_eq!(run.play(&edited).state.outcome, Outcome::Won);
        asked.get()
    });
    assert!(again < afresh, "{again} against {afresh}");
}
