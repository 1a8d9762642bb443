//! Questions about a player that is put somewhere, with no tick played.

use super::mover::Mover;
use super::terrain::Terrain;
use super::{Contact, Figure, Interval, Part, Stage, State, ThingStates, meet};
use crate::geometry::{Fraction, Point, Sweep};

impl Stage {
    /// What the player's boxes touch as it stands in `state`, with the sides that the centre test gives.
    pub fn touching(&self, state: &State) -> Vec<Contact> {
        let at = state.player.at;
        let mut around = meet::Surroundings::default();
        let mut contacts = Vec::new();
        for surface in around.surfaces.near(self, &state.things, self.rig.body + at, Interval::at(state.tick)) {
            let other = surface.sweep;
            for own in self.rig.boxes().filter(|own| surface.is_solid() || own.part() == Part::Feet) {
                let rect = own.rect + at;
                let is_met = contacts
                    .iter()
                    .rev()
                    .take_while(|old: &&Contact| old.thing == surface.thing)
                    .any(|old| old.part == own.part());
                let counts = !is_met && (rect.overlaps(other.from) || (rect + own.job.step()).overlaps(other.from));
                contacts.extend(rect.side_of(other.from).filter(|_| counts).map(|side| Contact {
                    part: own.part(),
                    thing: surface.thing,
                    layer: surface.layer,
                    side,
                    own: Sweep::still(rect),
                    other,
                    time: Fraction::ONE,
                }));
            }
        }
        meet::find_contacts(self, state, Figure::player(self, state, at), &mut around, &mut contacts);
        contacts
    }

    /// Where a player that starts at `at` is before it first moves: higher up, if it is a ring inside a Solid.
    pub fn freed(&self, at: Point) -> Point {
        self.freed_among(at, &ThingStates::default())
    }

    /// The same, once some things may have gone.
    pub fn freed_among(&self, at: Point, things: &ThingStates) -> Point {
        self.ask_mover(at, things, |mover| {
            mover.rise_out_of_solids();
            mover.at
        })
    }

    /// Whether a player that starts at `at` must rise. Unlike finding how far, it costs no more deep in the ground.
    pub fn is_buried(&self, at: Point) -> bool {
        self.ask_mover(at, &ThingStates::default(), |mover| mover.burial().is_some())
    }

    fn ask_mover<Answer>(&self, at: Point, things: &ThingStates, ask: impl FnOnce(&mut Mover) -> Answer) -> Answer {
        let mut terrain = Terrain::default();
        terrain.begin(self, Interval::default(), things, None);
        ask(&mut Mover::new(self, &mut terrain, &mut Vec::new(), at))
    }
}
