//! One tick of a run, with enough of the recent past to draw it.

use super::{Contact, Event, Events, Game, Interval, Part, Stage, State, SurfaceFinder};
use crate::geometry::{Direction, Edges, Point, Side, Sweep};
use crate::model::{BoxKind, Buttons, Layer};

/// No picture could show more contacts than this.
const MOST_SEEN: usize = 48;

#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub state: State,
    /// Where the player was a tick ago.
    pub was: Point,
    pub view_was: i32,
    pub buttons: Buttons,
    pub events: Events,
    /// This tick's contacts, and those that ended a short while ago.
    pub recent: Vec<Seen>,
    pub passing: Option<Passing>,
}

/// A contact over the ticks that it has lasted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    /// As it was on the last of them.
    pub contact: Contact,
    pub first: u32,
    pub last: u32,
}

/// A player going through a Solid for want of a box.
#[derive(Clone, Debug, PartialEq)]
pub struct Passing {
    pub lacks: BoxKind,
    /// The last tick on which it was inside.
    pub last: u32,
}

impl Moment {
    /// For how many ticks a contact is remembered after it ends: long enough to read its label.
    pub const LINGER: u32 = 50;

    /// A player that is put somewhere, with what it touches there.
    pub fn still(stage: &Stage, state: State) -> Self {
        let seen = |contact| Seen { contact, first: state.tick, last: state.tick };
        let recent = stage.touching(&state).into_iter().take(MOST_SEEN).map(seen).collect();
        let was = state.player.at;
        Self { was, view_was: state.view, state, buttons: Buttons::NONE, events: Events::EMPTY, recent, passing: None }
    }

    /// Plays one tick of `game`, which must be in this moment's state.
    pub fn advance(&mut self, game: &mut Game, buttons: Buttons) {
        self.advance_all_but_state(game, buttons);
        self.state.clone_from(&game.state);
    }

    /// For playing many ticks at once, with the state copied only after the last.
    pub(super) fn advance_all_but_state(&mut self, game: &mut Game, buttons: Buttons) {
        self.view_was = game.state.view;
        game.tick(buttons);
        self.was = game.moved_from;
        self.buttons = buttons;
        self.events = game.events;

        let tick = game.state.tick;
        self.recent.retain(|seen| tick - seen.last < Self::LINGER);
        for &contact in game.contacts() {
            let room = self.recent.len() < MOST_SEEN * if contact.part == Part::Death { 2 } else { 1 };
            match self.recent.iter_mut().find(|seen| seen.contact.key() == contact.key()) {
                Some(seen) if seen.last + 1 >= tick => *seen = Seen { contact, last: tick, ..*seen },
                Some(seen) => *seen = Seen { contact, first: tick, last: tick },
                None if room => self.recent.push(Seen { contact, first: tick, last: tick }),
                None => {}
            }
        }
        if !game.stage.rig.is_ring {
            self.watch_solids(&game.stage, &game.state, &mut game.round_player.surfaces);
        }
    }

    pub fn contacts(&self) -> impl Iterator<Item = &Contact> {
        self.recent.iter().filter(|seen| seen.last == self.state.tick).map(|seen| &seen.contact)
    }

    /// The contact that killed the player on this tick.
    pub fn fatal(&self) -> Option<&Contact> {
        self.harmful().filter(|_| self.events.has(Event::Death))
    }

    /// The contact that killed the player on this tick, or cost it health.
    pub fn harmful(&self) -> Option<&Contact> {
        let is_harmed = self.events.has(Event::Death) || self.events.has(Event::Hurt);
        let hits = self.contacts().filter(|contact| is_harmed && contact.part == Part::Death);
        hits.min_by_key(|contact| (contact.layer != Layer::Zone, contact.time))
    }

    fn watch_solids(&mut self, stage: &Stage, state: &State, surfaces: &mut SurfaceFinder) {
        // Only what is above the Feet counts: art may hang below them into the floor.
        let frame = stage.player.frame();
        let body = stage.rig.feet().map_or(frame, |feet| frame.with_edge(Side::Bottom, feet.y.max(1)));
        let own = Sweep { from: body + self.was, by: state.player.at - self.was };
        let tick = state.tick;
        self.passing.take_if(|passing| tick - passing.last >= Self::LINGER);
        for solid in
            surfaces.near(stage, &state.things, own.bounds(), Interval::at(tick)).filter(|surface| surface.is_solid())
        {
            let Some(side) = own.side_of(solid.sweep, Edges::Strict) else { continue };
            let lacked = Direction::of(side.axis(), -side.outward()).filter(|&way| stage.rig.facing(way).is_none());
            match (&mut self.passing, lacked) {
                (Some(passing), _) if own.from.overlaps(solid.sweep.from) && passing.last + 1 >= tick => {
                    passing.last = tick;
                }
                (_, Some(way)) => self.passing = Some(Passing { lacks: Part::facing(way).kind(), last: tick }),
                _ => {}
            }
        }
    }
}
