//! The end of step 4: shots are fired, move and hit.

use super::figure::first_contact;
use super::meet::Surroundings;
use super::strike::strike;
use super::{Contact, Events, Figure, Interval, Part, Purpose, Shot, Stage, State};
use crate::geometry::{Edges, Point};
use crate::model::{Buttons, Layer};

/// A shot leaves from the middle of the frame, so that one fired against a wall starts on the near side of it.
pub fn fire(stage: &Stage, state: &mut State, buttons: Buttons) {
    let (Some(weapon), Some(sprite)) = (&stage.player.shot, &stage.shot) else { return };
    let player = &mut state.player;
    player.cooldown = player.cooldown.saturating_sub(1);
    if buttons.has(Buttons::FIRE) && player.cooldown == 0 {
        player.cooldown = weapon.cooldown;
        let frame = stage.player.size;
        let centred = sprite.frame() + Point::new((frame.w - sprite.size.w) / 2, (frame.h - sprite.size.h) / 2);
        let at = player.at + player.facing.flip().apply(centred, frame).corner();
        let free = state.shots.iter().position(Option::is_none).unwrap_or(state.shots.len() - 1);
        state.shots[..=free].rotate_right(1);
        state.shots[0] = Some(Shot { at, facing: player.facing, remainder: Default::default(), flown: 0 });
    }
}

/// Moves each shot. One that hits, or has flown a view's width, is spent.
pub fn fly(
    stage: &Stage,
    state: &mut State,
    scrolled: i32,
    around: &mut Vec<Surroundings>,
    contacts: &mut Vec<Contact>,
    events: &mut Events,
) {
    let (Some(weapon), Some(sprite)) = (&stage.player.shot, &stage.shot) else {
        state.shots.fill(None);
        return;
    };
    let Some(oldest) = state.shots.iter().rposition(Option::is_some) else { return };
    // The oldest first, since it is ahead of the others.
    for slot in (0..=oldest).rev() {
        let Some(mut shot) = state.shots[slot] else { continue };
        if around.len() <= slot {
            around.resize_with(slot + 1, Surroundings::default);
        }
        let from = shot.at;
        let pixels = shot.remainder.advance(weapon.speed.fixed());
        shot.at += shot.facing.direction().step() * pixels + Point::new(scrolled, 0);
        shot.flown += pixels;

        let first = contacts.len();
        let figure = Figure { from, ..Figure::shot(sprite, &shot, state.tick) };
        find_hits(stage, state, figure, &mut around[slot], contacts);
        // All that it reaches at the same instant are hit, so that the order of the lists cannot matter.
        let earliest = contacts[first..].iter().map(|contact| contact.time).min();
        for at in (first..contacts.len()).rev() {
            // The columns of a slope are one thing.
            let is_repeat = |other: &Contact| other.thing == contacts[at].thing;
            if Some(contacts[at].time) != earliest || contacts[at + 1..].iter().any(is_repeat) {
                contacts.remove(at);
            }
        }
        for hit in contacts[first..].iter().filter(|hit| hit.layer == Layer::Virus) {
            strike(stage, state, hit.thing, events);
        }
        state.shots[slot] = (earliest.is_none() && shot.flown < stage.level.settings().view.w).then_some(shot);
    }
}

fn find_hits(stage: &Stage, state: &State, shot: Figure, around: &mut Surroundings, contacts: &mut Vec<Contact>) {
    let area = shot.passed_by(stage.shot_extent);
    let surfaces = around.surfaces.near(stage, &state.things, area, Interval::ending_on(state.tick));
    for solid in surfaces.filter(|surface| surface.is_solid()) {
        let own = shot.sweeps(Purpose::Struck);
        let target = (solid.thing, Layer::Platform);
        // Strict whatever the level says, so that a shot can skim a floor.
        contacts.extend(first_contact(Part::Shot, own, target, std::iter::once(solid.sweep), Edges::Strict));
    }
    for (id, virus) in around.viruses.find(stage, area).filter(|&(id, _)| !state.is_gone(id)) {
        let virus = Figure::thing(stage, virus, state.tick);
        contacts.extend(shot.meet(
            Part::Shot,
            virus,
            Purpose::Struck,
            (id, Layer::Virus),
            stage.level.settings().edges,
        ));
    }
}
