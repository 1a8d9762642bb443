//! The editor with no window. A window reads an [`Editor`], and changes it only by [`Editor::apply`] and
//! [`Editor::update`].
//!
//! It is made of parts that own their state. Each imports only from those listed before it.

mod input;

mod notices;

mod pending;

mod bindings;

mod preferences;

mod documents;

mod selection;

mod grip;

mod canvas;

mod play;

mod playtests;

mod traces;

mod advice;

mod answers;

mod things;

mod tools;

mod workbench;

mod duel;

mod lab;

mod world;

mod project;

mod replays;

mod overlays;

mod actions;

mod command;

mod wiring;

#[cfg(test)]
mod tests;

pub use self::actions::{Action, Menu, Spec, Switch, TABLE};
pub use self::bindings::Bindings;
pub use self::canvas::Zoom;
pub use self::command::{Command, Effect};
pub use self::documents::Documents;
pub use self::duel::DuelChoices;
pub use self::input::{Chord, Cursor, Key, Modifiers, POINTER_KEYS, Pane, Pointer};
pub use self::lab::{Lab, Which};
pub use self::play::{Breakpoint, Focus, Mode, SPEEDS, Target, Tester, Transport};
pub use self::preferences::{Browser, ExportChoices, PreferenceFile, Preferences, Tab, WindowLayout};
pub use self::project::{Dialog, ImportDraft, LinkEdit, Naming, Pick, Planned, Reply, SpriteChoices, SpriteDraft};
pub use self::replays::Repair;
pub use self::things::{Align, ThingEdit};
pub use self::tools::tiles::{KitChange, LayerEdit, Material, TileMode};
pub use self::tools::{Fixture, Tool};
pub use self::traces::OpenTrace;
pub use self::wiring::Editor;
pub use self::workbench::{SheetBrush, SpriteEdit, TilesetEdit, describe_job};
