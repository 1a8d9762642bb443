//! Plays a trace's buttons on level ground with some movement, by the real tick.

use super::stretches::{Drill, Stretch};
use super::units::seconds;
use crate::analysis::trace::log::place_in;
use crate::game::{Game, Origin, Player, Stage};
use crate::geometry::{Axis, Place, Point, Rect, Size};
use crate::model::{BoxKind, Buttons, Level, Movement, Name, PlatformKind, Settings, Sprite, Sprites, Thing, limits};

/// Where the player's frame is as it stands in the middle of the ground.
const HOME: Point = Point::new(limits::PIXELS / 2, limits::PIXELS / 2);

/// One row of the trace.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub seconds: f64,
    pub theirs: Place,
    pub ours: Place,
}

pub(super) struct Trial<'a> {
    drill: &'a Drill<'a>,
    stretches: Vec<Stretch>,
    level: Level,
    player: Sprite,
    /// Whether places are in whole pixels, as the game shows them. With their remainders they change more smoothly.
    pub is_whole: bool,
}

impl<'a> Trial<'a> {
    pub fn new(drill: &'a Drill, stretches: Vec<Stretch>, player: &Sprite) -> Self {
        let mut level =
            Level::new(Settings::new(Size::new(limits::PIXELS, limits::PIXELS)), Name::from("player"), HOME);
        let ground = Rect::new(0, HOME.y + player.soles().bottom(), limits::PIXELS, 64);
        level.add([Thing::platform(ground, PlatformKind::Solid, None)]);
        // Only Feet meet level ground, and a tick is quicker with no other box.
        let feet = player.boxes.iter().filter(|hitbox| hitbox.kind == BoxKind::Feet).cloned().collect();
        Self { drill, stretches, level, player: Sprite { boxes: feet, ..Sprite::new(player.size) }, is_whole: true }
    }

    /// Each row of each stretch, beside where `movement` has the player then.
    pub fn compare(&self, movement: &Movement) -> Vec<Vec<Comparison>> {
        let mut sprites = Sprites::default();
        sprites.insert(self.level.player().clone(), Sprite { movement: *movement, ..self.player.clone() });
        let stage = Stage::new(&self.level, &sprites);
        self.stretches.iter().map(|stretch| self.play(&stage, stretch)).collect()
    }

    /// By how much each row is missed along `axis`.
    pub fn misses(&self, movement: &Movement, axis: Axis) -> Vec<f64> {
        self.compare(movement).iter().flatten().map(|row| row.ours.on(axis) - row.theirs.on(axis)).collect()
    }

    fn play(&self, stage: &Stage, stretch: &Stretch) -> Vec<Comparison> {
        let start = *stretch.ticks.start();
        let first = self.drill.places[start];
        let drop = ((stretch.ground - first.y).round() as i32).min(HOME.y);
        let mut game = Game::on(stage.clone(), &Origin::At(HOME - Point::new(0, drop)));
        game.state.player.jump_held = self.drill.held[start].has(Buttons::JUMP);
        let place = |player: &Player| {
            let remainder = Place::new(player.across.remainder.pixels(), player.down.remainder.pixels());
            if self.is_whole { player.at.into() } else { remainder + player.at.into() }
        };
        let mut places = vec![place(&game.state.player)];
        for tick in stretch.ticks.clone().skip(1) {
            game.tick(self.drill.held[tick]);
            places.push(place(&game.state.player));
        }
        let offset = Place::new(first.x, stretch.ground) - HOME.into();
        let compared = self.drill.rows_in(stretch).iter().map(|row| Comparison {
            seconds: seconds(row.time),
            theirs: row.at,
            ours: place_in(&places, row.time - start as f64) + offset,
        });
        compared.collect()
    }
}
