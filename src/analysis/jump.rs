//! Jumps as the real tick makes them: in the open, and from places in a level.

use strum::{IntoStaticStr, VariantArray};

use crate::game::{Contact, Facing, Game, Origin, Part, Stage, State};
use crate::geometry::{Point, Rect, Size};
use crate::model::{
    BoxKind, Buttons, Hitbox, Layer, Level, Movement, Named, Outcome, Settings, Sprite, Sprites, ThingId, limits,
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
    /// At top speed, with a dash at the peak.
    Dashing,
    /// At top speed, with a jump off each wall that it comes to.
    #[strum(serialize = "off walls")]
    OffWalls,
}

impl JumpStyle {
    pub fn all_of(movement: &Movement) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|style| match style {
            Self::Dashing => movement.dash.is_some(),
            Self::OffWalls => movement.wall_jump.is_some(),
            Self::Running | Self::Standing | Self::Tapped => true,
        })
    }
}

/// One jump in a level.
#[derive(Clone, Debug, PartialEq)]
pub struct JumpArc {
    pub style: JumpStyle,
    /// The frame's corner on each tick.
    pub points: Vec<Point>,
    pub lands_on: Vec<ThingId>,
}

/// The jump from `at`, which need not be on the ground. Viruses do not end it, and nor does a spring.
pub fn arc(stage: &Stage, at: Point, tick: u32, facing: Facing, style: JumpStyle) -> JumpArc {
    let mut state = State { tick, ..State::starting(stage, at) };
    let run = stage.player.movement.run.fixed();
    state.player.facing = facing;
    state.player.coyote = 1;
    if style != JumpStyle::Standing {
        state.player.across.speed = run * facing.sign();
    }
    let mut game = Game::on(stage.clone(), &Origin::Midway(state.into()));
    game.keeps_going = true;
    let mut points = vec![at];
    for tick in 0..MOST_TICKS {
        let player = game.state.player;
        let way = if player.facing == Facing::Left { Buttons::LEFT } else { Buttons::RIGHT };
        let lets_go = match style {
            JumpStyle::Tapped => tick >= TAP_TICKS,
            JumpStyle::OffWalls => game.footing.at_wall && player.jump_held && player.unsteered == 0,
            _ => false,
        };
        let dashes = style == JumpStyle::Dashing && tick > 0 && !player.is_rising();
        let outcome = game.tick(way.with(Buttons::JUMP, !lets_go).with(Buttons::DASH, dashes));
        points.push(game.state.player.at);
        let is_sprung =
            |contact: &Contact| stage.thing(contact.thing).is_some_and(|ground| ground.traits().spring.is_some());
        let has_landed = game.state.player.grounded && !game.contacts().iter().any(is_sprung);
        if outcome != Outcome::Running || has_landed {
            break;
        }
    }
    let lands_on = game
        .contacts()
        .iter()
        .filter(|contact| contact.part == Part::Feet && contact.layer != Layer::Virus)
        .map(|contact| contact.thing);
    JumpArc { style, points, lands_on: lands_on.collect() }
}

/// The arcs off both ends of `platform`, each from the last pixel that holds the Feet.
pub fn arcs_off(stage: &Stage, platform: Rect, tick: u32) -> Vec<JumpArc> {
    let feet = stage.player.soles();
    let mut arcs = Vec::new();
    let ends = [(platform.right() - 1 - feet.x, Facing::Right), (platform.x + 1 - feet.right(), Facing::Left)];
    for (x, facing) in ends {
        let at = Point::new(x, platform.y - feet.bottom());
        arcs.extend(JumpStyle::all_of(&stage.player.movement).map(|style| arc(stage, at, tick, facing, style)));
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
