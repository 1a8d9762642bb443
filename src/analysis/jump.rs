//! Jumps as the real tick makes them: in the open, and from places in a level.

use strum::{IntoStaticStr, VariantArray};

use crate::game::{Facing, Game, Origin, Part, Stage, State};
use crate::geometry::{Point, Rect, Size};
use crate::model::field::quantity::SPEED;
use crate::model::{
    BoxKind, Buttons, Decimal, Hitbox, Level, Movement, Named, Outcome, Settings, Sprite, Sprites, ThingId, limits,
};

const MOST_TICKS: usize = 10 * limits::TICKS_PER_SECOND as usize;
/// About the shortest press that a thumb makes.
const TAP_TICKS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum JumpStyle {
    /// At top speed, with Jump held.
    Running,
    /// From rest, with Jump held.
    Standing,
    /// At top speed, with Jump let go at once.
    Tapped,
}

/// One jump in a level.
#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    pub style: JumpStyle,
    /// The frame's corner on each tick.
    pub points: Vec<Point>,
    pub lands_on: Vec<ThingId>,
}

/// The jump from `at`, which need not be on the ground. Viruses do not end it.
pub fn arc(stage: &Stage, at: Point, tick: u32, facing: Facing, style: JumpStyle) -> JumpArc {
    let mut state = State { tick, ..State::starting(stage, at) };
    let run = stage.player.movement.run.fixed();
    let (way, speed) = if facing == Facing::Left { (Buttons::LEFT, -run) } else { (Buttons::RIGHT, run) };
    state.player.coyote = 1;
    if style != JumpStyle::Standing {
        state.player.across.speed = speed;
    }
    let mut game = Game::on(stage.clone(), &Origin::Midway(state.into()));
    game.keeps_going = true;
    let mut points = vec![at];
    for tick in 0..MOST_TICKS {
        let outcome = game.tick(way.with(Buttons::JUMP, style != JumpStyle::Tapped || tick < TAP_TICKS));
        points.push(game.state.player.at);
        if outcome != Outcome::Running || game.state.player.grounded {
            break;
        }
    }
    let lands_on = game.contacts().iter().filter(|contact| contact.part == Part::Feet).map(|contact| contact.thing);
    JumpArc { style, points, lands_on: lands_on.collect() }
}

/// The arcs off both ends of `platform`, each from the last pixel that holds the Feet.
pub fn arcs_off(stage: &Stage, platform: Rect, tick: u32) -> Vec<JumpArc> {
    let feet = stage.player.soles();
    let mut arcs = Vec::new();
    let ends = [(platform.right() - 1 - feet.x, Facing::Right), (platform.x + 1 - feet.right(), Facing::Left)];
    for (x, facing) in ends {
        let at = Point::new(x, platform.y - feet.bottom());
        arcs.extend(JumpStyle::ALL.iter().map(|&style| arc(stage, at, tick, facing, style)));
    }
    arcs
}

/// A jump in the open, as offsets from where it began. It goes on below that, until it is out of ticks or far down.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub points: Vec<Point>,
}

impl Curve {
    pub fn new(movement: &Movement, style: JumpStyle) -> Self {
        let mut sprite = Sprite { movement: *movement, ..Sprite::new(Size::new(1, 1)) };
        sprite.boxes.push(Hitbox::new(BoxKind::Feet, sprite.frame()));
        let mut sprites = Sprites::default();
        sprites.insert("jumper".into(), sprite);
        let open_air = Level::new(Settings::new(Size::new(limits::PIXELS, 1000)), "jumper".into(), Point::ZERO);
        Self { points: arc(&Stage::new(&open_air, &sprites), Point::ZERO, 0, Facing::Right, style).points }
    }

    /// The middle of the ticks spent at the top.
    pub fn peak(&self) -> Point {
        let top = self.points.iter().map(|point| point.y).min().unwrap_or(0);
        let at_top: Vec<_> = self.points.iter().filter(|point| point.y == top).collect();
        Point::new(at_top[at_top.len() / 2].x, top)
    }

    pub fn height(&self) -> i32 {
        -self.peak().y
    }

    /// The tick on which it comes down to `rise` pixels above its start, if it gets that high and does come down.
    pub fn landing(&self, rise: i32) -> Option<usize> {
        let above = self.points.iter().rposition(|point| -point.y > rise)?;
        (above + 1 < self.points.len()).then_some(above + 1)
    }
}

/// Sets `jump` and `gravity` so that a running jump peaks `height` pixels up and `across` pixels along.
pub fn aim_peak(movement: &mut Movement, across: f64, height: f64) {
    // With n rising ticks at speeds j, j - g, … g, the height is j(n + 1)/2 and j = ng.
    let ticks = (across / movement.run.get().max(0.1)).clamp(2.0, 240.0);
    let jump = 2.0 * height.max(1.0) / (ticks + 1.0);
    movement.jump = Decimal::new(SPEED.nearest((jump * 100.0).round() / 100.0));
    movement.gravity = Decimal::new(SPEED.nearest((jump / ticks * 1000.0).round().max(4.0) / 1000.0));
}
