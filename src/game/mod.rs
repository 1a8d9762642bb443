//! The game: one tick, and runs of ticks that can be wound back.
//!
//! Nothing here uses floating point, a clock or the order of a hash, so the same files and inputs give the same run
//! on every machine.

mod attempt;
mod contact;
mod course;
mod drawing;
mod event;
mod figure;
mod jump;
mod meet;
mod moment;
mod mover;
mod nearby;
mod paths;
mod pose;
mod poses;
mod resume;
mod rig;
mod run;
mod shots;
mod stage;
mod stance;
mod state;
mod steer;
mod strike;
mod surface;
mod terrain;
mod thing_states;
mod tick;
mod tiles;
mod touch;
mod travel;
mod zones;

pub(crate) use attempt::{Attempt, Origin};
pub use contact::{Contact, Part};
pub(crate) use course::{Course, Waypoint};
pub use drawing::Tile;
pub(crate) use event::{Event, Events};
pub(crate) use figure::{Figure, Purpose, first_contact};
pub(crate) use moment::{Moment, Seen};
pub(crate) use run::{ContactSpan, Fate, Footprint, Run};
pub(crate) use stage::Stage;
pub(crate) use stance::Footing;
pub use state::{Facing, Shot, State};
pub(crate) use state::{Player, SKY};
pub(crate) use steer::DIAGONAL;
pub(crate) use surface::{Feel, Interval, Surface, SurfaceFinder};
pub(crate) use thing_states::{ThingState, ThingStates};
pub use tick::Game;
