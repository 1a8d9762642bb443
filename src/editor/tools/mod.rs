//! The canvas's tools. Each is a [`gesture::Behavior`] in a file of its own, and a line of [`Tool`].

mod bounds;
mod draw;
mod fixture;
mod gesture;
mod handles;
mod level_view;
mod ruler;
mod select;
mod snap;
mod span;
mod stamp;
mod templates;
pub mod tiles;
mod toolbox;

pub use fixture::Fixture;
pub use gesture::Aftermath;
pub use level_view::LevelView;
pub use stamp::stood_at;
pub use toolbox::{Tool, Toolbox};
