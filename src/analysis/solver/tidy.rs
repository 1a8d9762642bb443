//! Takes the needless presses out of a win.

use crate::game::{Game, Origin, Stage, State};
use crate::model::{Buttons, Inputs, Outcome};

/// The most ticks that are played in trying changes.
const BUDGET: usize = 10_000;

/// Inputs that win with no more changes of buttons than `inputs`, and no later.
pub fn tidy(stage: &Stage, origin: &Origin, inputs: &Inputs, stop: &dyn Fn() -> bool) -> Inputs {
    let mut tidier = Tidier { game: Game::on(stage.clone(), origin), played: 0, stop };
    let start = tidier.game.state.clone();
    let mut best = inputs.clone();
    // One change can make way for another before it.
    loop {
        let simpler = tidier.simplify(start.clone(), &best);
        if simpler.holds().count() >= best.holds().count() {
            return simpler;
        }
        best = simpler;
    }
}

struct Tidier<'a> {
    game: Game,
    played: usize,
    stop: &'a dyn Fn() -> bool,
}

impl Tidier<'_> {
    /// Goes through the holds once.
    fn simplify(&mut self, mut before: State, inputs: &Inputs) -> Inputs {
        let mut best: Vec<_> = inputs.each_tick().collect();
        let mut done = 0;
        while done < best.len() && self.played < BUDGET && !(self.stop)() {
            let held = best[done];
            let mut end = done + best[done..].iter().take_while(|&&buttons| buttons == held).count();
            // Leaving the hold out saves a change, and so does holding what a neighbour holds.
            let neighbours = [done.checked_sub(1), Some(end)].into_iter().filter_map(|at| best.get(at?).copied());
            let others = neighbours
                .chain([held.with(Buttons::FIRE | Buttons::DASH | Buttons::UP, false)])
                .take_while(|&buttons| buttons != held);
            let changes: Vec<_> =
                [Vec::new()].into_iter().chain(others.map(|buttons| vec![buttons; end - done])).collect();
            for instead in changes {
                let outcome = self.play(&before, instead.iter().chain(&best[end..]));
                self.played += self.game.state.tick as usize - done;
                if outcome == Outcome::Won {
                    best.splice(done..end, instead.iter().copied());
                    best.truncate(self.game.state.tick as usize);
                    end = (done + instead.len()).min(best.len());
                    break;
                }
            }
            self.play(&before, &best[done..end]);
            before = self.game.state.clone();
            done = end;
        }
        best.into_iter().collect()
    }

    fn play<'b>(&mut self, from: &State, inputs: impl IntoIterator<Item = &'b Buttons>) -> Outcome {
        self.game.restore(from);
        self.game.play(inputs.into_iter().copied().take_while(|_| !(self.stop)()))
    }
}
