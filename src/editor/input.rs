//! The pointer and the keyboard, as the editor knows them.

use std::fmt;

use crate::picture::Pos;

/// A part of the window that the editor draws, and that takes the pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Pane {
    #[default]
    Level,
    Sprite,
    Lab,
    World,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// Ctrl, or Cmd on a Mac.
    pub command: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pointer {
    Move(Pos, Modifiers),
    Press(Pos, Modifiers),
    Release,
    /// The other button, before a menu opens.
    Context(Pos),
    Leave,
}

/// What the pointer would do where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Plain,
    Crosshair,
    Move,
    ResizeAcross,
    ResizeDown,
    /// By the top-left or the bottom-right corner.
    ResizeFalling,
    ResizeRising,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Key {
    /// A capital letter, a digit or a sign.
    Char(char),
    F(u8),
    Space,
    Delete,
    Backspace,
    Escape,
    Home,
    End,
    Left,
    Right,
    Up,
    Down,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(',') => f.write_str("Comma"),
            Self::Char('.') => f.write_str("Period"),
            Self::Char(c) => write!(f, "{c}"),
            Self::F(number) => write!(f, "F{number}"),
            Self::Escape => f.write_str("Esc"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// A shortcut. Its key goes by what the keyboard's layout types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chord {
    /// Ctrl, or Cmd on a Mac.
    pub command: bool,
    pub shift: bool,
    pub key: Key,
}

impl Chord {
    /// Shift is ignored with a digit or a sign, since some layouts need it to type one.
    pub fn new(command: bool, shift: bool, key: Key) -> Self {
        Self { command, shift: shift && !matches!(key, Key::Char(sign) if !sign.is_alphabetic()), key }
    }

    /// Whether it is left to the game while that is being played.
    pub fn is_plain(self) -> bool {
        !self.command && !matches!(self.key, Key::F(_) | Key::Escape | Key::Char('.' | ','))
    }

    /// How a keyboard with this name for the command key spells it.
    pub fn spelled(self, command: &str) -> String {
        let command = if self.command { format!("{command}+") } else { String::new() };
        format!("{command}{}{}", if self.shift { "Shift+" } else { "" }, self.key)
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }))
    }
}

/// For the keys page: what keys do with the pointer.
pub const POINTER_KEYS: [(&str, &str); 10] = [
    ("Pan", "Space+drag, wheel"),
    ("Zoom", "Ctrl+wheel, pinch"),
    ("Add to the selection", "Shift+click"),
    ("Go through a stack", "Alt+click"),
    ("Invert snapping", "Ctrl+drag"),
    ("Resize a box evenly", "Alt+drag"),
    ("Erase cells", "Shift+drag"),
    ("Pick cells", "Right-click, Alt+drag"),
    ("Nudge a pixel", "Arrows"),
    ("Nudge a grid cell", "Shift+arrows"),
];
