//! New levels from a seed, sized to the player's real jump and proved beatable.

mod builder;
mod recipe;
mod trials;

use fastrand::Rng;

use self::builder::LevelBuilder;
pub use self::recipe::{DIFFICULTIES, LENGTHS, Recipe, Style};
use self::trials::Trial;
use super::jump::{Curve, JumpStyle};
use super::solver::{self, Effort, Question, Verdict};
use crate::game::{Game, Origin, Stage};
use crate::model::{BoxKind, Buttons, Inputs, Layer, Level, Outcome, Sprites, limits};

const TRIES: u32 = 24;

/// A level with the inputs that win it.
pub struct Generated {
    pub level: Level,
    pub solution: Inputs,
}

pub fn generate(recipe: &Recipe, sprites: &Sprites, stop: &dyn Fn() -> bool) -> Result<Generated, String> {
    let player = sprites.or_placeholder(&recipe.player);
    let curve = Curve::new(&player.movement, JumpStyle::Running);
    let lands_further_on = curve.landing(0).is_some_and(|tick| curve.points[tick].x > 0);
    if !player.has(&BoxKind::Feet) || !lands_further_on {
        return Err(format!("\"{}\" needs a Feet box, and a jump that carries it along and comes down", recipe.player));
    }
    let mut rng = Rng::with_seed(recipe.seed);
    let trials = &Trial::all_for(player);
    for attempt in (0..TRIES).take_while(|_| !stop()) {
        // Each failure makes the next try a little kinder.
        let hardness = (0.35 + 0.11 * f64::from(recipe.difficulty)) * (1.0 - f64::from(attempt) / f64::from(2 * TRIES));
        let level = LevelBuilder {
            recipe,
            sprites,
            player,
            curve: &curve,
            trials,
            rng: &mut rng,
            hardness,
            things: Vec::new(),
        }
        .build();
        if !level.things().all(|(_, thing)| thing.is_within_limits()) || !limits::LENGTH.contains(&level.bounds().w) {
            break;
        }
        let stage = Stage::new(&level, sprites);
        let holding_right = std::iter::repeat_n(Buttons::RIGHT, 4 * level.bounds().w.min(*LENGTHS.end()) as usize);
        if level.count(Layer::Virus) > 0
            && Game::on(stage.clone(), &Origin::Start).play(holding_right) != Outcome::Won
            && let Verdict::Beatable(solution) =
                solver::solve(&stage, &Question { effort: Effort::Quick, ..Question::default() }, stop).verdict
        {
            return Ok(Generated { level, solution });
        }
    }
    Err(format!("no level was found that \"{}\" can beat; try another seed or a lower difficulty", recipe.player))
}
