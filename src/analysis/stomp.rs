//! Why a hit was not a stomp.

use std::iter::once;

use crate::game::{Contact, Figure, Part, Purpose, Run, first_contact};
use crate::geometry::{Axis, Rect, Side};
use crate::model::Layer;

/// How many ticks before a hit the Feet may have met the virus.
const LOOK_BACK: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StompMiss {
    Armored,
    /// What hit was its Attack box.
    Weapon,
    /// The Feet came in by this side, so many pixels below its top.
    Beside(Side, i32),
    NotFalling,
    /// The Death box met it while the Feet were this far off.
    FeetApart(i32),
}

impl StompMiss {
    pub fn describe(self) -> String {
        match self {
            Self::Armored => "it is armored".into(),
            Self::Weapon => "its Attack box cannot be stomped".into(),
            Self::Beside(side, pixels) => format!("Feet came in by the {side}, {pixels} px too low"),
            Self::NotFalling => "Feet met its top, but the player was not falling".into(),
            Self::FeetApart(pixels) => format!("the Death box got there first, with the Feet {pixels} px away"),
        }
    }
}

/// For the virus that `hit` the player on `tick`, if the player can stomp.
pub fn missed_stomp(run: &Run, tick: u32, hit: &Contact) -> Option<StompMiss> {
    let stage = run.stage();
    let virus =
        stage.level.thing(hit.thing).filter(|_| hit.layer == Layer::Virus && stage.player.movement.stomp.is_some())?;
    let body = |tick| Figure::thing(stage, virus, tick).sweeps(Purpose::Struck);
    if stage.sprites.of(virus).armored {
        return Some(StompMiss::Armored);
    }
    // The first tick of the last time that the Feet were on it.
    let mut entry = None::<Contact>;
    let mut miss = None;
    run.revisit(tick.saturating_sub(LOOK_BACK)..tick + 1, |_, game| {
        let Some(feet) = game.figure().feet() else { return };
        let body = body(game.state.tick);
        let met =
            first_contact(Part::Feet, once(feet), (hit.thing, hit.layer), body.clone(), stage.level.settings().edges);
        entry = met.map(|met| entry.unwrap_or(met));
        let is_weapon = !body.clone().any(|own| own == hit.other);
        miss = match entry {
            _ if is_weapon => Some(StompMiss::Weapon),
            Some(entry) if entry.side == Side::Top => Some(StompMiss::NotFalling),
            Some(Contact { side, own, other, time, .. }) => {
                Some(StompMiss::Beside(side, (own.at(time).bottom() - other.at(time).y).max(1)))
            }
            None => Rect::around(body.map(|own| own.to())).map(|body| beside_or_apart(feet.to(), body, hit.side)),
        };
    });
    miss
}

/// Feet that never met the virus were too low if they were wholly under its top.
fn beside_or_apart(feet: Rect, body: Rect, side: Side) -> StompMiss {
    if feet.y >= body.y && feet.gap_on(Axis::Y, body) > 0 {
        StompMiss::Beside(side, feet.bottom() - body.y)
    } else {
        StompMiss::FeetApart(feet.gap(body).max(1))
    }
}
