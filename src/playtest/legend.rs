//! What the game tells the tester to press.

use crate::model::{Button, Buttons, Named, Sprite};

/// The host's words for its own keys.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    /// What to press for each button, in the order of [`Button`]. With none, the buttons are labelled on the screen.
    pub keys: Vec<String>,
    /// More lines to show as a level begins.
    pub remarks: Vec<String>,
    /// What to say in a pause, unless the host shows a menu.
    pub paused: Option<String>,
}

impl Legend {
    pub(super) fn key(&self, button: Button) -> &str {
        let mut keys = Button::ALL.iter().zip(&self.keys);
        keys.find(|&(&own, _)| own == button).map_or(button.name(), |(_, key)| key)
    }

    /// The controls of `player` in a few words.
    pub fn controls(&self, player: &Sprite) -> String {
        let run = format!("{} and {} run", self.key(Button::Left), self.key(Button::Right));
        deeds(player).fold(run, |line, (button, deed)| format!("{line}, {} {deed}", self.key(button)))
    }

    /// Those, and then the remarks.
    pub(super) fn lines(&self, player: &Sprite) -> Vec<String> {
        (!self.keys.is_empty()).then(|| self.controls(player)).into_iter().chain(self.remarks.iter().cloned()).collect()
    }
}

/// What `player` can do besides running.
fn deeds(player: &Sprite) -> impl Iterator<Item = (Button, &'static str)> {
    let movement = &player.movement;
    let all = [
        (true, Button::Jump, "jumps"),
        (player.attack().is_some(), Button::Fire, "attacks"),
        (player.attack().is_none() && player.shot.is_some(), Button::Fire, "fires"),
        (movement.dash.is_some(), Button::Dash, "dashes"),
        (movement.climb.is_some(), Button::Up, "climbs"),
        (movement.crouch.is_some(), Button::Down, "crouches"),
    ];
    all.into_iter().filter_map(|(can, button, deed)| can.then_some((button, deed)))
}

/// The buttons that `player` has a use for.
pub(super) fn used_by(player: &Sprite) -> Buttons {
    let ways = (Buttons::LEFT | Buttons::RIGHT | Buttons::DOWN).with(Buttons::UP, player.movement.uses_up());
    deeds(player).fold(ways, |all, (button, _)| all | button.alone())
}
