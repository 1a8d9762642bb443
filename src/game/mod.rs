//! The game: one tick, and runs of ticks that can be wound back.
//!
//! Nothing here uses floating point, a clock or the order of a hash, so the same files and inputs give the same run
//! on every machine.

mod attempt;
mod contact;
mod control;
mod event;
mod meet;
mod moment;
mod mover;
mod nearby;
mod paths;
mod reach;
mod resume;
mod rig;
mod run;
mod shots;
mod stage;
mod state;
mod surface;
mod terrain;
mod thing_states;
mod tick;
mod touch;

pub(crate) use attempt::{Attempt, Origin};
pub use contact::{Contact, Part};
pub(crate) use event::{Event, Events};
pub(crate) use meet::{Figure, Purpose};
pub(crate) use moment::{Moment, Seen};
pub(crate) use reach::Reach;
pub(crate) use run::{ContactSpan, Fate, Footprint, Run};
pub(crate) use stage::Stage;
pub use state::{Facing, Shot, State};
pub(crate) use state::{Player, SKY};
pub(crate) use surface::{Interval, Surface, SurfaceFinder};
pub(crate) use thing_states::{ThingState, ThingStates};
pub use tick::Game;
