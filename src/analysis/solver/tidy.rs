//! Takes the needless presses out of a winning run.

use crate::game::{Game, Origin, Stage};
use crate::model::{Buttons, Inputs, Outcome};

/// The most ticks that are played in trying changes.
const BUDGET: usize = 150_000;

/// A run that wins with no more changes of buttons than `inputs`, and no later.
pub fn tidy(stage: &Stage, inputs: &Inputs, stop: &dyn Fn() -> bool) -> Inputs {
    let (mut best, mut spent) = (inputs.clone(), 0);
    // One change can make way for another before it.
    loop {
        let simpler = simplify(stage, &best, &mut spent, stop);
        let has_fewer = simpler.holds().count() < best.holds().count();
        best = simpler;
        if !has_fewer {
            return best;
        }
    }
}

/// Goes through the holds once. `spent` counts the ticks that are played.
fn simplify(stage: &Stage, inputs: &Inputs, spent: &mut usize, stop: &dyn Fn() -> bool) -> Inputs {
    let mut best: Vec<_> = inputs.each_tick().collect();
    let mut game = Game::on(stage.clone(), &Origin::Start);
    let (mut before, mut done) = (game.state.clone(), 0);
    while done < best.len() && *spent < BUDGET && !stop() {
        let held = best[done];
        let ticks = best[done..].iter().take_while(|&&buttons| buttons == held).count();
        // Leaving the hold out saves a change, and so does holding what a neighbour holds.
        let neighbours = [done.checked_sub(1), Some(done + ticks)].into_iter().filter_map(|at| best.get(at?).copied());
        let others = neighbours.chain([held.with(Buttons::FIRE, false)]).take_while(|&buttons| buttons != held);
        let mut wins = |instead: &std::iter::RepeatN<Buttons>| {
            game.restore(&before);
            let outcome = game.play(instead.clone().chain(best[done + ticks..].iter().copied()));
            *spent += game.state.tick as usize - done;
            outcome == Outcome::Won
        };
        let mut changes = [(held, 0)].into_iter().chain(others.map(|buttons| (buttons, ticks)));
        let change = changes.find_map(|(buttons, ticks)| Some(std::iter::repeat_n(buttons, ticks)).filter(&mut wins));
        let kept = change.as_ref().map_or(ticks, ExactSizeIterator::len);
        if let Some(instead) = change {
            best.splice(done..done + ticks, instead);
            best.truncate(game.state.tick as usize);
        }
        let end = (done + kept).min(best.len());
        game.restore(&before);
        game.play(best[done..end].iter().copied());
        (before, done) = (game.state.clone(), end);
    }
    best.into_iter().collect()
}
