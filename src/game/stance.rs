//! How the player stands once the platforms have moved. Steps 2 to 4 go by it.

use super::mover::Mover;
use super::nearby::Nearby;
use super::surface::Feel;
use crate::geometry::{Direction, Rect};
use crate::model::{Swim, ZoneKind};

#[derive(Clone, Copy)]
pub struct Stance<'a> {
    pub grounded: bool,
    /// Of the ground, which in the air is plain.
    pub feel: Feel,
    /// How it swims, if it is in water and can.
    pub swim: Option<&'a Swim>,
}

impl<'a> Stance<'a> {
    #[inline]
    pub fn of(mover: &Mover<'a>, zones: &mut Nearby) -> Self {
        let grounded = mover.is_grounded();
        let mut feel = Feel::PLAIN;
        if grounded && mover.terrain.has_feel() {
            mover.for_each_blocker(Direction::Down, |_, top| feel = feel.with(top.surface.feel));
        }
        let swim = mover.stage.player.movement.swim.as_ref().filter(|_| is_in_water(mover, zones));
        Self { grounded, feel, swim }
    }
}

fn is_in_water(mover: &Mover, zones: &mut Nearby) -> bool {
    let centre = mover.stage.player.frame().centre() + mover.at;
    let mut waters = zones.find(mover.stage, Rect::point(centre)).filter(|(_, zone)| zone.is_zone(&ZoneKind::Water));
    waters.any(|(_, water)| water.rect().is_some_and(|rect| rect.contains(centre)))
}

/// What besides the ground the player can use, where a tick has left it. No rule reads this: it tells the solver and
/// the jump arcs what is worth trying.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    pub at_wall: bool,
    pub at_ladder: bool,
    pub in_water: bool,
}

impl Footing {
    pub(super) fn of(mover: &Mover, stance: &Stance) -> Self {
        let movement = &mover.stage.player.movement;
        Self {
            at_wall: movement.wall_jump.is_some()
                && (mover.is_against(Direction::Left) || mover.is_against(Direction::Right)),
            at_ladder: movement.climb.is_some() && mover.is_at_ladder(),
            in_water: stance.swim.is_some(),
        }
    }
}
