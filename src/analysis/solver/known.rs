//! An attempt that won before an edit. Much of it may still be good.

use rustc_hash::FxHashMap;

use crate::game::{Game, Origin, Player, Stage};
use crate::geometry::{Point, Subpixels};
use crate::model::{Buttons, Inputs};

/// How far an attempt may stray from the old one, and still be worth following.
const MOST_STRAY: i32 = 24;

#[derive(Clone, Debug, Default)]
pub struct Known {
    /// The buttons of each tick, and where it ended.
    steps: Vec<(Buttons, Point)>,
    /// For the ways that it stood, how many ticks were done.
    stances: FxHashMap<(Point, Subpixels), u32>,
}

fn stance(player: &Player) -> (Point, Subpixels) {
    (Point::new(player.at.x / 4, player.at.y), player.across.speed)
}

impl Known {
    /// `stage` is the level as it was when `inputs` won.
    pub fn new(stage: &Stage, inputs: &Inputs) -> Self {
        let mut game = Game::on(stage.clone(), &Origin::Start);
        let mut known = Self::default();
        for buttons in inputs.each_tick() {
            game.tick(buttons);
            let player = &game.state.player;
            known.steps.push((buttons, player.at));
            if player.grounded {
                known.stances.insert(stance(player), game.state.tick);
            }
        }
        known
    }

    pub(super) fn buttons_after(&self, done: u32) -> impl Iterator<Item = Buttons> {
        self.steps.iter().skip(done as usize).map(|&(buttons, _)| buttons)
    }

    /// After how many ticks the old attempt stood much as `player` does.
    pub(super) fn meeting(&self, player: &Player) -> Option<u32> {
        self.stances.get(&stance(player)).copied().filter(|_| player.grounded)
    }

    pub(super) fn is_near(&self, done: u32, at: Point) -> bool {
        let off = self.steps[done as usize - 1].1 - at;
        off.x.abs().max(off.y.abs()) <= MOST_STRAY
    }
}
