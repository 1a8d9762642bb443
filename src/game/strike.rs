//! The start of step 5: the player strikes viruses, by an attack or a stomp. Platforms give way at its end.

use std::iter::once;

use super::figure::first_contact;
use super::meet::Surroundings;
use super::thing_states::Timer;
use super::{Contact, Event, Events, Figure, Interval, Part, Purpose, Stage, State, ThingState, steer};
use crate::geometry::{Edges, Side};
use crate::model::{Condition, Layer, ThingId};

/// Takes one health from a virus that is neither armored nor spared.
pub fn strike(stage: &Stage, state: &mut State, id: ThingId, events: &mut Events) {
    let Some(sprite) = stage.level.thing(id).map(|virus| stage.sprites.of(virus)) else { return };
    let things = &mut state.things;
    if sprite.armored || things.is(id, Condition::Spared) {
        return;
    }
    let hits = things.wounds(id) + 1;
    if hits >= sprite.health {
        things.set(id, ThingState::Destroyed);
    } else {
        things.set(id, ThingState::Wounded(hits));
        things.start_timer(Timer { thing: id, condition: Condition::Spared, ticks: sprite.mercy });
    }
    events.insert(Event::Strike);
}

/// An Attack box strikes the viruses that it meets, and has a contact with the platforms that it breaks.
pub fn attack(
    stage: &Stage,
    state: &mut State,
    player: Figure,
    around: &mut Surroundings,
    contacts: &mut Vec<Contact>,
    events: &mut Events,
) {
    let Some(area) = player.area_swept(Purpose::Attacking) else { return };
    for (id, virus) in around.viruses.find(stage, area) {
        let virus = Figure::thing(stage, virus, state.tick);
        let contact =
            player.meet(Part::Attack, virus, Purpose::Struck, (id, Layer::Virus), stage.level.settings().edges);
        if let Some(contact) = contact.filter(|_| !state.is_gone(id)) {
            contacts.push(contact);
            strike(stage, state, id, events);
        }
    }
    for surface in around.surfaces.near(stage, &state.things, area, Interval::ending_on(state.tick)) {
        let breaks = stage.unturned_traits(surface.thing).is_some_and(|traits| traits.breaks);
        let is_met = contacts.last().is_some_and(|last| (last.part, last.thing) == (Part::Attack, surface.thing));
        if breaks && !is_met {
            contacts.extend(first_contact(
                Part::Attack,
                player.sweeps(Purpose::Attacking),
                (surface.thing, surface.layer),
                once(surface.sweep),
                Edges::Strict,
            ));
        }
    }
}

/// For a player that is falling: Feet that come onto the top of a virus strike it, and bounce.
pub fn stomp(
    stage: &Stage,
    state: &mut State,
    player: Figure,
    around: &mut Surroundings,
    contacts: &mut Vec<Contact>,
    events: &mut Events,
) {
    let Some((bounce, feet)) = stage.player.movement.stomp.zip(player.feet()) else { return };
    for (id, virus) in around.viruses.find(stage, feet.bounds()) {
        let figure = Figure::thing(stage, virus, state.tick);
        let contact = first_contact(
            Part::Feet,
            once(feet),
            (id, Layer::Virus),
            figure.sweeps(Purpose::Struck),
            stage.level.settings().edges,
        );
        if let Some(contact) =
            contact.filter(|contact| contact.side == Side::Top && !figure.sprite.armored && !state.is_gone(id))
        {
            contacts.push(contact);
            strike(stage, state, id, events);
            events.insert(Event::Stomp);
        }
    }
    if events.has(Event::Stomp) {
        let player = &mut state.player;
        if player.dashing.is_some() {
            steer::end_dash(player, &stage.player.movement);
        }
        player.throw(bounce.fixed());
        player.climbing = false;
        player.grounded &= !player.is_rising();
    }
}

/// Breaks the platforms that were struck on this tick, and starts those that are stood on crumbling.
pub fn wear_platforms(stage: &Stage, state: &mut State, contacts: &[Contact], events: &mut Events) {
    for contact in contacts.iter().filter(|contact| contact.layer == Layer::Platform) {
        let Some(traits) = stage.unturned_traits(contact.thing) else { continue };
        if traits.breaks && matches!(contact.part, Part::Head | Part::Shot | Part::Attack) {
            state.things.set(contact.thing, ThingState::Broken);
            events.insert(Event::Break);
        }
        if let Some(crumble) = traits.crumble.filter(|_| contact.part == Part::Feet && state.player.grounded) {
            state.things.start_timer(Timer {
                thing: contact.thing,
                condition: Condition::Crumbling,
                ticks: crumble.after,
            });
        }
    }
}
