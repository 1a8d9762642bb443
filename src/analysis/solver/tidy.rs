//! Takes the needless presses out of a winning run.

use crate::game::{Game, Origin, Stage};
use crate::model::{Buttons, Inputs, Outcome};

/// The most ticks that are played in trying changes.
const BUDGET: usize = 150_000;

/// A run that wins with no more changes of buttons than `inputs`, and no later.
pub fn tidy(stage: &Stage, inputs: &Inputs, stop: &dyn Fn() -> bool) -> Inputs {
    let mut best: Vec<_> = inputs.each_tick().collect();
    let mut game = Game::on(stage.clone(), &Origin::Start);
    let (mut before, mut done, mut spent) = (game.state.clone(), 0, 0);
    while done < best.len() && spent < BUDGET && !stop() {
        let end = best[done..].iter().position(|&buttons| buttons != best[done]).map_or(best.len(), |held| done + held);
        // Holding what a neighbour holds saves a change.
        let neighbours = [done.checked_sub(1), Some(end)].map(|at| best.get(at?).copied());
        for buttons in neighbours
            .into_iter()
            .flatten()
            .chain(best[done].has(Buttons::FIRE).then(|| best[done].with(Buttons::FIRE, false)))
        {
            game.restore(&before);
            let outcome = game.play(std::iter::repeat_n(buttons, end - done).chain(best[end..].iter().copied()));
            spent += game.state.tick as usize - done;
            if outcome == Outcome::Won {
                best[done..end].fill(buttons);
                best.truncate(game.state.tick as usize);
                break;
            }
        }
        let end = end.min(best.len());
        game.restore(&before);
        game.play(best[done..end].iter().copied());
        (before, done) = (game.state.clone(), end);
    }
    best.into_iter().collect()
}
