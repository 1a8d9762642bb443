//! Questions about a player that is put somewhere, with no tick played.

use super::mover::Mover;
use super::terrain::Terrain;
use super::{Contact, Figure, Stage, State, meet};
use crate::geometry::{Fraction, Point, Sweep};
use crate::model::Layer;

impl Stage {
    /// What the player's boxes touch as it stands in `state`, with the sides that the centre test gives.
    pub fn touching(&self, state: &State) -> Vec<Contact> {
        let (at, mut contacts) = (state.player.at, Vec::new());
        for (thing, platform) in self.near(Layer::Platform, self.rig.body + at) {
            let other = self.frame_of(platform, state.tick);
            for own in self.rig.boxes().filter(|own| platform.is_solid() || own.part() == super::Part::Feet) {
                let rect = own.rect + at;
                let counts = rect.overlaps(other) || (rect + own.job.step()).overlaps(other);
                let Some(side) = rect.side_of(other).filter(|_| counts) else { continue };
                let (own, other, part) = (Sweep::still(rect), Sweep::still(other), own.part());
                contacts.push(Contact { part, thing, layer: Layer::Platform, side, own, other, time: Fraction::ONE });
            }
        }
        let player = Figure::player(self, state, at);
        meet::find_contacts(self, state, player, &mut meet::surroundings(), &mut Vec::new(), &mut contacts);
        contacts
    }

    /// Where a player that starts at `at` is before it first moves: higher up, if it is a ring inside a Solid.
    pub fn freed(&self, at: Point) -> Point {
        let (mut terrain, mut contacts) = (Terrain::new(), Vec::new());
        let mut mover = Mover::new(self, &mut terrain, &mut contacts, at);
        mover.rise_out_of_solids();
        mover.at
    }
}
