//! The game's controls: one table from what the player presses to the buttons of each tick.

use crate::editor::input::Key;
use crate::model::{Button, Buttons, Named};

/// The keys of a button, the usual one first. They go by their place on the keyboard, not by their letter.
fn keys(button: Button) -> &'static [Key] {
    match button {
        Button::Left => &[Key::Left, Key::Char('A')],
        Button::Right => &[Key::Right, Key::Char('D')],
        Button::Down => &[Key::Down, Key::Char('S')],
        Button::Jump => &[Key::Space, Key::Up, Key::Char('W')],
        Button::Fire => &[Key::Char('X')],
    }
}

/// Merges all that is pressed. A tap that falls between two ticks still counts, and so does a quick second press.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    down: Vec<Key>,
    held: Buttons,
    /// Pressed, and not yet given to a tick.
    pressed: Buttons,
    last_tick: Buttons,
}

impl Controls {
    /// For the keys page: what to do, and what to press.
    pub fn table() -> Vec<(&'static str, String)> {
        let spelled = |button| keys(button).iter().map(Key::to_string).collect::<Vec<_>>().join(", ");
        let buttons = Button::ALL.iter().map(|&button| (button.name(), spelled(button)));
        buttons.chain([("Drop through", "Down + Jump".into()), ("Restart after the end", "Jump".into())]).collect()
    }

    pub fn uses(key: Key) -> bool {
        Button::ALL.iter().any(|&button| keys(button).contains(&key))
    }

    pub fn usual_key(button: Button) -> Key {
        keys(button)[0]
    }

    /// The controls in a few words.
    pub fn summary(can_fire: bool) -> String {
        let [left, right, jump, fire] = [Button::Left, Button::Right, Button::Jump, Button::Fire].map(Self::usual_key);
        let fires = if can_fire { format!(", {fire} fires") } else { String::new() };
        format!("{left} and {right} run, {jump} jumps{fires}")
    }

    /// Call for each change, in order.
    pub fn set(&mut self, key: Key, is_down: bool) {
        self.down.retain(|&other| other != key);
        self.down.extend(is_down.then_some(key));
        let mut held = Buttons::NONE;
        for &button in Button::ALL.iter().filter(|&&button| keys(button).iter().any(|key| self.down.contains(key))) {
            held |= button.alone();
        }
        self.pressed |= held.with(self.held, false);
        self.held = held;
    }

    /// Whether `button` has been pressed afresh. Asking uses the press up.
    pub fn take_press(&mut self, button: Buttons) -> bool {
        let was_pressed = self.pressed.has(button);
        self.pressed = self.pressed.with(button, false);
        was_pressed
    }

    pub fn is_idle(&self) -> bool {
        self.held | self.pressed == Buttons::NONE
    }

    /// For a new game: what is held now is no fresh press of Jump.
    pub fn start_over(&mut self) {
        self.down.retain(|key| !keys(Button::Jump).contains(key));
        self.held = self.held.with(Buttons::JUMP, false);
        self.pressed = Buttons::NONE;
        self.last_tick = Buttons::NONE;
    }

    pub fn next_tick(&mut self) -> Buttons {
        // The game sees a fresh press only after a tick without it, so a quick second press waits for one.
        let waits = self.pressed.has(Buttons::JUMP) && self.last_tick.has(Buttons::JUMP);
        self.last_tick = (self.held | self.pressed).with(if waits { Buttons::JUMP } else { Buttons::NONE }, false);
        self.pressed = Buttons::NONE.with(Buttons::JUMP, waits);
        self.last_tick
    }
}
