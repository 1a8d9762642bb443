//! One tick, in the order that it happens.

use super::mover::Mover;
use super::terrain::Terrain;
use super::{Contact, Figure, Origin, Stage, State, control, meet, paths, shots};
use crate::geometry::Point;
use crate::model::{Buttons, Level, Outcome, Replay, Sprites, ThingId};

/// A level being played.
///
/// A sprite that the level names and `sprites` lacks plays as a bare 16 by 16 frame.
#[derive(Clone, Debug)]
pub struct Game {
    pub(crate) stage: Stage,
    pub(crate) state: State,
    /// Whether the game goes on after a virus has struck.
    pub(crate) keeps_going: bool,
    pub(crate) last: LastTick,
    contacts: Vec<Contact>,
    terrain: Terrain,
    around: meet::Surroundings,
    ids: Vec<ThingId>,
}

/// What happened on the last tick, besides its contacts.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastTick {
    /// Where the player's sweep began.
    pub from: Point,
    pub jumped: bool,
    pub struck: bool,
}

impl Game {
    /// A game at the level's start.
    pub fn new(level: &Level, sprites: &Sprites) -> Self {
        Self::on(Stage::new(level, sprites), &Origin::Start)
    }

    /// A game at the point where `replay` begins, ready for its [`inputs`](Replay::inputs).
    pub fn for_replay(level: &Level, sprites: &Sprites, replay: &Replay) -> Self {
        let stage = Stage::new(level, sprites);
        let origin = Origin::of(replay, &stage);
        Self::on(stage, &origin)
    }

    pub(crate) fn on(stage: Stage, origin: &Origin) -> Self {
        let state = origin.state(&stage);
        let last = LastTick { from: state.player.at, ..LastTick::default() };
        let (contacts, ids) = (Vec::with_capacity(32), Vec::with_capacity(64));
        let (terrain, around) = (Terrain::new(), meet::surroundings());
        Self { stage, state, keeps_going: false, last, contacts, terrain, around, ids }
    }

    /// The game as it stands.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes back, or on, to a state that this game had.
    pub fn restore(&mut self, state: &State) {
        self.state.clone_from(state);
        self.last = LastTick { from: state.player.at, ..LastTick::default() };
        self.contacts.clear();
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
        let Self { stage, state, contacts, terrain, around, ids, .. } = self;
        if state.is_over() {
            return state.outcome;
        }
        contacts.clear();
        let before = state.tick;
        state.tick = before.saturating_add(1);
        terrain.begin([before, state.tick], state.player.dropping);
        let mut mover = Mover::new(stage, terrain, contacts, state.player.at);
        mover.rising = state.player.is_rising();
        mover.rise_out_of_solids();

        // 1. Paths
        let mut crushed = paths::move_platforms(&mut mover).is_err();
        // 2. Run
        control::run(&mut state.player, &stage.player.movement, buttons);
        let scrolled = control::scroll(state, stage);
        // 3. Jump
        let jumped = !crushed && control::jump(state, &mut mover, buttons);
        // 4. Move
        crushed = crushed || control::travel(state, &mut mover, scrolled).is_err();
        mover.merge_contacts();
        let from = mover.from;
        state.player.at = mover.at;
        state.player.grounded &= !crushed;
        control::animate(state, stage);
        shots::fire(stage, state, buttons);
        shots::fly(stage, state, scrolled, ids, contacts);
        // 5. Meet
        let player = Figure::player(stage, state, from);
        meet::find_contacts(stage, state, player, around, ids, contacts);
        let struck = meet::is_struck(state, contacts);
        meet::collect(stage, state, !struck && !crushed, contacts);

        state.outcome = match () {
            () if struck && !self.keeps_going => Outcome::Died,
            () if crushed => Outcome::Crushed,
            () if meet::reaches_goal(stage, player) => Outcome::Won,
            () if state.player.at.y >= stage.level.settings().size.h => Outcome::Fell,
            () => Outcome::Running,
        };
        if stage.scroll().is_none() {
            // Kept near the player, so that switching the camera to Scroll in mid-game moves nobody.
            state.view = stage.view_for(state.player.at.x);
        }
        self.last = LastTick { from, jumped, struck };
        state.outcome
    }

    /// Plays until `inputs` or the game end.
    pub(crate) fn play(&mut self, inputs: impl IntoIterator<Item = Buttons>) -> Outcome {
        inputs.into_iter().map(|buttons| self.tick(buttons)).find(|&end| end != Outcome::Running);
        self.state.outcome
    }

    /// The player as the last tick swept it.
    pub(crate) fn figure(&self) -> Figure<'_> {
        Figure::player(&self.stage, &self.state, self.last.from)
    }
}
