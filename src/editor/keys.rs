//! Shortcuts, as the command table holds them.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// A capital letter, a digit or a sign, as the keyboard's layout types it.
    Char(char),
    F(u8),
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
        let key = match self.key {
            Key::Char(',') => "Comma".into(),
            Key::Char('.') => "Period".into(),
            Key::Char(c) => c.into(),
            Key::F(number) => format!("F{number}"),
            Key::Escape => "Esc".into(),
            named => format!("{named:?}"),
        };
        [self.command.then_some(command), self.shift.then_some("Shift"), Some(&key)]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("+")
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }))
    }
}

/// For the keys page: what the game's own keys do. They go by their place on the keyboard, not by their letter.
pub const GAME_KEYS: [(&str, &str); 5] = [
    ("Run", "Left, Right, A, D"),
    ("Jump", "Space, Up, W"),
    ("Drop through", "Down + Jump"),
    ("Fire", "X"),
    ("Restart after the end", "Jump"),
];

/// For the keys page: what keys do with the pointer.
pub const POINTER_KEYS: [(&str, &str); 8] = [
    ("Pan", "Space+drag, wheel"),
    ("Zoom", "Ctrl+wheel, pinch"),
    ("Add to the selection", "Shift+click"),
    ("Go through a stack", "Alt+click"),
    ("Invert snapping", "Ctrl+drag"),
    ("Resize a box evenly", "Alt+drag"),
    ("Nudge a pixel", "Arrows"),
    ("Nudge a grid cell", "Shift+arrows"),
];
