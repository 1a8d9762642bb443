//! Which keys work the game's buttons.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::input::{Chord, Key};
use crate::model::{Button, Named};
use crate::playtest::Legend;

/// The keys of each button that has been rebound, by its name. They go by their place on the keyboard, not by their letter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<String, Vec<Key>>);

fn usual(button: Button) -> &'static [Key] {
    match button {
        Button::Left => &[Key::Left, Key::Char('A')],
        Button::Right => &[Key::Right, Key::Char('D')],
        Button::Up => &[Key::Up, Key::Char('W')],
        Button::Down => &[Key::Down, Key::Char('S')],
        Button::Jump => &[Key::Space],
        Button::Fire => &[Key::Char('X')],
        Button::Dash => &[Key::Char('C')],
    }
}

impl Bindings {
    /// The one to mention comes first.
    pub fn keys(&self, button: Button) -> &[Key] {
        self.0.get(button.name()).map_or(usual(button), Vec::as_slice)
    }

    pub fn button(&self, key: Key) -> Option<Button> {
        Button::ALL.iter().copied().find(|&button| self.keys(button).contains(&key))
    }

    /// Gives `key` to one button alone, or to none. The keys that pause and step stay the editor's.
    pub fn bind(&mut self, key: Key, to: Option<Button>) {
        if !Chord::new(false, false, key).is_plain() {
            return;
        }
        for &button in Button::ALL {
            let others = self.keys(button).iter().copied().filter(|&other| other != key);
            let keys: Vec<_> = (to == Some(button)).then_some(key).into_iter().chain(others).collect();
            if keys == usual(button) {
                self.0.remove(button.name());
            } else {
                self.0.insert(button.name().into(), keys);
            }
        }
    }

    /// What to press for a button, in a word.
    pub fn spelled(&self, button: Button) -> String {
        self.keys(button).first().map_or("(no key)".into(), Key::to_string)
    }

    /// For the keys page: what to do, and what to press.
    pub fn table(&self) -> Vec<(&'static str, String)> {
        let spelled = |button| self.keys(button).iter().map(Key::to_string).collect::<Vec<_>>().join(", ");
        let buttons = Button::ALL.iter().map(|&button| (button.name(), spelled(button)));
        let more =
            [("Jump, if Up has no other use", "Up"), ("Drop through", "Down + Jump"), ("Go on after the end", "Jump")];
        buttons.chain(more.map(|(deed, buttons)| (deed, buttons.into()))).collect()
    }

    pub fn legend(&self) -> Legend {
        Legend { keys: Button::ALL.iter().map(|&button| self.spelled(button)).collect(), ..Legend::default() }
    }
}
