//! Step 5: the player's boxes, swept between two ticks, meet viruses, pickups and the goal.

use super::nearby::Nearby;
use super::{Contact, Event, Events, Part, Shot, Stage, State, SurfaceFinder, ThingState};
use crate::geometry::{Edges, Fraction, Hit, Point, Rect, Side, Sweep};
use crate::model::{BoxKind, Flip, Layer, Pose, Sprite, Thing, ThingId};

/// What a sprite's boxes are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The player's Death boxes.
    Dying,
    /// The player's Bonus boxes.
    Reaching,
    /// What a virus or a shot hits with.
    Harming,
    /// Where a virus is grazed.
    Grazed,
    /// Where a pickup is taken.
    Collected,
}

impl Purpose {
    /// The kind of `sprite`'s boxes that serves; `None` if its frame does.
    pub fn kind(self, sprite: &Sprite) -> Option<BoxKind> {
        let if_any = |kind: BoxKind| sprite.has(&kind).then_some(kind);
        match self {
            Self::Dying => Some(BoxKind::Death),
            Self::Reaching => Some(BoxKind::Bonus),
            Self::Harming => if_any(BoxKind::Death),
            Self::Grazed => if_any(BoxKind::Bonus).or_else(|| if_any(BoxKind::Death)),
            Self::Collected => if_any(BoxKind::Bonus),
        }
    }
}

/// A sprite as one tick shows it, on its way from the tick before.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub sprite: &'a Sprite,
    pub frame: u32,
    pub flip: Flip,
    pub from: Point,
    pub to: Point,
}

impl<'a> Figure<'a> {
    pub fn player(stage: &'a Stage, state: &State, from: Point) -> Self {
        let flip = state.player.facing.flip();
        Self { sprite: &stage.player, frame: state.frame(stage), flip, from, to: state.player.at }
    }

    pub fn thing(stage: &'a Stage, thing: &Thing, tick: u32) -> Self {
        let sprite = stage.sprites.of(thing);
        let [from, to] = [tick.saturating_sub(1), tick].map(|tick| thing.place(tick));
        Self { sprite, frame: sprite.frame_in(Pose::Idle, tick), flip: thing.flip(), from, to }
    }

    pub fn shot(sprite: &'a Sprite, shot: &Shot, tick: u32) -> Self {
        Self { sprite, frame: sprite.frame_in(Pose::Idle, tick), flip: shot.facing.flip(), from: shot.at, to: shot.at }
    }

    /// The sweep of a rectangle given as the sprite's file gives its boxes.
    pub fn sweep(self, rect: Rect) -> Sweep {
        Sweep { from: self.flip.apply(rect, self.sprite.size) + self.from, by: self.to - self.from }
    }

    pub fn sweeps(self, purpose: Purpose) -> impl Iterator<Item = Sweep> + Clone {
        let kind = purpose.kind(self.sprite);
        let frame = kind.is_none().then(|| self.sprite.frame());
        let boxes = self.sprite.boxes.iter().filter(move |b| Some(&b.kind) == kind.as_ref() && b.is_in(self.frame));
        boxes.map(|hitbox| hitbox.rect).chain(frame).map(move |rect| self.sweep(rect))
    }

    /// Whether the level's `pixel` is art, with the figure's corner at `corner`.
    pub fn is_opaque(self, corner: Point, pixel: Point) -> bool {
        let own = self.flip.apply(Rect::new(pixel.x - corner.x, pixel.y - corner.y, 1, 1), self.sprite.size);
        self.sprite.is_opaque(self.frame, own.corner())
    }
}

/// The first meeting of any of `own` with any of `others`, as a contact of `part` with `thing`.
pub fn first_contact(
    part: Part,
    own: impl Iterator<Item = Sweep>,
    (thing, layer): (ThingId, Layer),
    others: impl Iterator<Item = Sweep> + Clone,
    edges: Edges,
) -> Option<Contact> {
    let all_others = Rect::around(others.clone().map(Sweep::bounds))?;
    let mut first = None::<Contact>;
    for own in own.filter(|own| own.bounds().touches(all_others)) {
        for other in others.clone() {
            let Some(Hit { time, side }) = own.hit(other, edges) else { continue };
            if first.is_none_or(|first| (time, side) < (first.time, first.side)) {
                first = Some(Contact { part, thing, layer, side, own, other, time });
            }
            // Nothing comes before this, so sprites of very many boxes need not try every pair.
            if (time, side) == (Fraction::ZERO, Side::Top) {
                return first;
            }
        }
    }
    first
}

/// What was last found round the player, or round its shots.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub surfaces: SurfaceFinder,
    pub viruses: Nearby,
    pickups: Nearby,
}

impl Default for Surroundings {
    fn default() -> Self {
        Self { surfaces: Default::default(), viruses: Nearby::new(Layer::Virus), pickups: Nearby::new(Layer::Pickup) }
    }
}

/// Adds the contacts of the player's Death and Bonus boxes with the viruses and pickups that are not gone.
pub fn find_contacts(stage: &Stage, state: &State, player: Figure, around: &mut Surroundings, out: &mut Vec<Contact>) {
    let area = Sweep { from: stage.player_extent() + player.from, by: player.to - player.from }.bounds();
    let mut meet = |part, own, id, thing: &Thing, theirs| {
        let others = Figure::thing(stage, thing, state.tick).sweeps(theirs);
        out.extend(first_contact(part, player.sweeps(own), (id, thing.layer()), others, stage.level.settings().edges));
    };
    for (id, virus) in around.viruses.find(stage, area).filter(|&(id, _)| !state.is_gone(id)) {
        meet(Part::Death, Purpose::Dying, id, virus, Purpose::Harming);
        meet(Part::Bonus, Purpose::Reaching, id, virus, Purpose::Grazed);
    }
    for (id, pickup) in around.pickups.find(stage, area).filter(|&(id, _)| !state.is_gone(id)) {
        meet(Part::Bonus, Purpose::Reaching, id, pickup, Purpose::Collected);
    }
}

/// A virus that meets a Death box kills a player with no shield.
pub fn take_hits(state: &mut State, contacts: &[Contact], events: &mut Events) {
    if state.player.shield == 0 && contacts.iter().any(|contact| contact.part == Part::Death) {
        events.insert(Event::Death);
    }
    state.player.shield = state.player.shield.saturating_sub(1);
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
            state.things.set(contact.thing, ThingState::Collected);
            state.pickups += 1;
            state.player.shield = state.player.shield.max(stage.sprites.of(pickup).shield);
            events.insert(Event::Pickup);
        }
    }
}

pub fn reaches_goal(stage: &Stage, player: Figure) -> bool {
    let frame = player.sweep(player.sprite.frame());
    stage.level.goal().is_some_and(|goal| frame.hit(Sweep::still(goal), stage.level.settings().edges).is_some())
}
