//! One tick, in the order that it happens.

use super::meet::Surroundings;
use super::mover::Mover;
use super::stance::{Footing, Stance};
use super::terrain::Terrain;
use super::{Contact, Course, Event, Events, Figure, Interval, Origin, Stage, State};
use super::{jump, meet, paths, pose, shots, steer, strike, travel, zones};
use crate::geometry::Point;
use crate::model::{Buttons, Level, Outcome, Replay, Sprites};

/// A level being played.
///
/// A sprite that the level names and `sprites` lacks plays as a bare 16 by 16 frame.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) stage: Stage,
    pub(crate) state: State,
    /// Whether the game goes on after a virus has hit the player.
    pub(crate) keeps_going: bool,
    /// Of the last tick.
    pub(crate) events: Events,
    pub(crate) footing: Footing,
    pub(super) contacts: Vec<Contact>,
    /// Where the player's last move began.
    pub(crate) moved_from: Point,
    /// Where a restart with no checkpoint begins.
    way_in: Point,
    pub(super) course: Option<Course>,
    pub(super) terrain: Terrain,
    pub(super) round_player: Surroundings,
    /// One for each, since they are far apart.
    pub(super) round_shots: Vec<Surroundings>,
}

impl Game {
    /// A game at the level's start.
    pub fn new(level: &Level, sprites: &Sprites) -> Self {
        Self::on(Stage::new(level, sprites), &Origin::Start)
    }

    /// A game with the player's frame at `at`, as an exit may ask for.
    pub fn at(level: &Level, sprites: &Sprites, at: Point) -> Self {
        Self::on(Stage::new(level, sprites), &Origin::At(at))
    }

    /// A game at the point where `replay` begins, ready for its [`inputs`](Replay::inputs).
    pub fn for_replay(level: &Level, sprites: &Sprites, replay: &Replay) -> Self {
        let stage = Stage::new(level, sprites);
        let origin = Origin::of(replay, &stage);
        Self::on(stage, &origin)
    }

    pub(crate) fn on(stage: Stage, origin: &Origin) -> Self {
        let state = origin.state(&stage);
        Self {
            moved_from: state.player.at,
            way_in: if let Origin::At(at) = *origin { at } else { stage.level.start().at },
            stage,
            state,
            keeps_going: false,
            events: Events::EMPTY,
            footing: Footing::default(),
            contacts: Vec::new(),
            course: origin.course().cloned(),
            terrain: Terrain::default(),
            round_player: Surroundings::default(),
            round_shots: Vec::new(),
        }
    }

    /// The game as it stands.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes back, or on, to a state that this game had.
    pub fn restore(&mut self, state: &State) {
        self.state.clone_from(state);
        self.moved_from = state.player.at;
        self.events = Events::EMPTY;
        self.contacts.clear();
    }

    /// Begins again after a loss: at the last checkpoint, with what had been collected by then, or else where it came in.
    pub fn restart(&mut self) {
        let state = self.state.respawned(&self.stage).unwrap_or_else(|| State::starting(&self.stage, self.way_in));
        self.restore(&state);
    }

    /// How much health the player has left.
    pub fn health(&self) -> u32 {
        self.state.health(&self.stage)
    }

    /// The contacts of the last tick.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The frame of its sheet that the player shows.
    pub fn player_frame(&self) -> u32 {
        self.state.frame(&self.stage)
    }

    /// Plays one tick with `buttons` held, and says how the game stands. After the end it does nothing.
    pub fn tick(&mut self, buttons: Buttons) -> Outcome {
        if self.state.is_over() {
            return self.state.outcome;
        }
        self.events = Events::EMPTY;
        self.contacts.clear();
        self.state.tick = self.state.tick.saturating_add(1);
        self.state.things.count_down(&self.stage);
        if let Some(waypoint) = self.course.as_ref().and_then(|course| course.on(self.state.tick)) {
            return self.follow(waypoint, buttons);
        }
        let Self { stage, state, events, contacts, terrain, round_player: around, .. } = self;
        terrain.begin(stage, Interval::ending_on(state.tick), &state.things, state.player.dropping);
        let mut mover = Mover::new(stage, terrain, contacts, state.player.at);
        mover.rising = state.player.is_rising();
        mover.climbing = state.player.climbing;
        mover.rise_out_of_solids();

        // 1. Paths
        let mut moved = paths::move_platforms(&mut mover);
        let stance = Stance::of(&mover, &mut around.zones);

        // 2. Run
        steer::steer(&mut state.player, &mut mover, &stance, buttons, events);
        let scrolled = steer::scroll(state, stage);

        let mut is_falling = false;
        if moved.is_ok() {
            // 3. Jump
            jump::jump(state, &mut mover, &stance, buttons, events);
            // A fall that lands on this tick still counts for a stomp.
            is_falling = !stance.grounded && state.player.is_falling();

            // 4. Move
            moved = travel::travel(state, &mut mover, &stance, scrolled, events);
            is_falling |= state.player.is_falling();
        }
        let is_crushed = moved.is_err();
        mover.merge_contacts();
        self.moved_from = mover.from;
        state.player.at = mover.at;
        state.player.grounded &= !is_crushed;
        self.footing = Footing::of(&mover, &stance);
        state.told_frame = None;
        pose::animate(state, &mover, &stance, buttons, events);
        steer::count_down_dash(&mut state.player, &stage.player.movement);
        shots::fire(stage, state, buttons);
        shots::fly(stage, state, scrolled, &mut self.round_shots, contacts, events);

        // 5. Meet
        self.meet(is_falling, is_crushed);

        if self.stage.scroll().is_none() {
            // Kept near the player, so that switching the camera to Scroll in mid-game moves nobody.
            self.state.view = self.stage.view_for(self.state.player.at.x);
        }
        self.state.outcome = self.outcome(is_crushed);
        if self.state.outcome != Outcome::Won {
            self.state.exit = None;
        }
        self.state.outcome
    }

    pub(super) fn meet(&mut self, is_falling: bool, is_crushed: bool) {
        let Self { stage, state, events, contacts, round_player: around, .. } = self;
        let player = Figure::player(stage, state, self.moved_from);
        if stage.has_attack_box {
            strike::attack(stage, state, player, around, contacts, events);
        }
        if is_falling {
            strike::stomp(stage, state, player, around, contacts, events);
        }
        meet::find_contacts(stage, state, player, around, contacts);
        meet::take_hits(stage, state, contacts, events);
        meet::collect(stage, state, is_crushed, contacts, events);
        if stage.may_have_zones() {
            zones::visit(stage, state, player, &mut around.zones, events);
        }
        strike::wear_platforms(stage, state, contacts, events);
    }

    fn outcome(&self, is_crushed: bool) -> Outcome {
        if self.events.has(Event::Death) && !self.keeps_going {
            Outcome::Died
        } else if is_crushed {
            Outcome::Crushed
        } else if self.state.exit.is_some() || zones::reaches_goal(&self.stage, &self.state, self.moved_from) {
            Outcome::Won
        } else if self.state.player.at.y >= self.stage.level.settings().size.h {
            Outcome::Fell
        } else {
            Outcome::Running
        }
    }

    /// Plays until `inputs` or the game end.
    pub(crate) fn play(&mut self, inputs: impl IntoIterator<Item = Buttons>) -> Outcome {
        for buttons in inputs {
            if self.tick(buttons) != Outcome::Running {
                break;
            }
        }
        self.state.outcome
    }

    /// The player as the last tick swept it.
    pub(crate) fn figure(&self) -> Figure<'_> {
        Figure::player(&self.stage, &self.state, self.moved_from)
    }
}
