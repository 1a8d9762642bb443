//! Step 5: the player's boxes, swept between two ticks, meet viruses, hazards and pickups.

use std::iter::once;

use super::figure::first_contact;
use super::nearby::Nearby;
use super::{Contact, Event, Events, Figure, Part, Purpose, Stage, State, SurfaceFinder};
use crate::geometry::Sweep;
use crate::model::{Condition, Layer, ZoneKind};

/// What was last found round the player, or round its shots.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub surfaces: SurfaceFinder,
    pub viruses: Nearby,
    pub zones: Nearby,
    pickups: Nearby,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self {
            surfaces: Default::default(),
            viruses: Nearby::new(Layer::Virus),
            zones: Nearby::new(Layer::Zone),
            pickups: Nearby::new(Layer::Pickup),
        }
    }
}

/// Adds the contacts of the player's Death and Bonus boxes with hazards, and with the viruses and pickups that
/// are not gone.
pub fn find_contacts(stage: &Stage, state: &State, player: Figure, around: &mut Surroundings, out: &mut Vec<Contact>) {
    let area = player.passed_by(stage.player_extent());
    let edges = stage.level.settings().edges;
    for (id, virus) in around.viruses.find(stage, area).filter(|&(id, _)| !state.is_gone(id)) {
        let virus = Figure::thing(stage, virus, state.tick);
        if !state.things.is(id, Condition::Spared) {
            out.extend(player.meet(Part::Death, virus, Purpose::Harming, (id, Layer::Virus), edges));
        }
        out.extend(player.meet(Part::Bonus, virus, Purpose::Grazed, (id, Layer::Virus), edges));
    }
    for (id, pickup) in around.pickups.find(stage, area).filter(|&(id, _)| !state.is_gone(id)) {
        let pickup = Figure::thing(stage, pickup, state.tick);
        out.extend(player.meet(Part::Bonus, pickup, Purpose::Collected, (id, Layer::Pickup), edges));
    }
    if stage.may_have_zones() {
        for (id, hazard) in around.zones.find(stage, area).filter(|(_, zone)| zone.is_zone(&ZoneKind::Hazard)) {
            let rect = once(Sweep::still(stage.sprites.frame_of(hazard)));
            out.extend(first_contact(Part::Death, player.sweeps(Purpose::Dying), (id, Layer::Zone), rect, edges));
        }
    }
}

/// A hazard kills. A virus takes one health from a player that is not spared, and kills if that was the last.
pub fn take_hits(stage: &Stage, state: &mut State, contacts: &[Contact], events: &mut Events) {
    let player = &mut state.player;
    let meets = |layer| contacts.iter().any(|contact| contact.part == Part::Death && contact.layer == layer);
    let is_hit = meets(Layer::Virus) && !player.is_spared();
    player.shield = player.shield.saturating_sub(1);
    player.mercy = player.mercy.saturating_sub(1);
    if meets(Layer::Zone) || (is_hit && player.hits + 1 >= stage.player.health) {
        events.insert(Event::Death);
    } else if is_hit {
        player.hits += 1;
        player.mercy = stage.player.mercy;
        events.insert(Event::Hurt);
    }
}

/// Counts the grazes and takes the pickups. A player that is no longer alive grazes nothing.
pub fn collect(stage: &Stage, state: &mut State, is_crushed: bool, contacts: &mut Vec<Contact>, events: &mut Events) {
    if is_crushed || events.has(Event::Death) {
        contacts.retain(|contact| (contact.part, contact.layer) != (Part::Bonus, Layer::Virus));
    }
    for contact in contacts.iter().filter(|contact| contact.part == Part::Bonus) {
        if contact.layer == Layer::Virus {
            state.grazes += 1;
            events.insert(Event::Graze);
        } else if let Some(pickup) = stage.level.thing(contact.thing) {
            state.collect(stage, contact.thing);
            state.player.shield = state.player.shield.max(stage.sprites.of(pickup).shield);
            events.insert(Event::Pickup);
        }
    }
}
