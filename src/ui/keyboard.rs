//! Keys, as commands of the table and as the game's buttons.

use eframe::egui::{self, Event, Key as Pressed};

use crate::editor::{Action, Chord, Command, Editor, Key, Mode};
use crate::model::Buttons;

/// The game's keys that are down, by their place on the keyboard, so that WASD is the same shape on any layout.
#[derive(Default)]
pub struct GameKeys(Vec<Pressed>);

fn button(key: Pressed) -> Option<Buttons> {
    Some(match key {
        Pressed::ArrowLeft | Pressed::A => Buttons::LEFT,
        Pressed::ArrowRight | Pressed::D => Buttons::RIGHT,
        Pressed::ArrowDown | Pressed::S => Buttons::DOWN,
        Pressed::ArrowUp | Pressed::W | Pressed::Space => Buttons::JUMP,
        Pressed::X => Buttons::FIRE,
        _ => return None,
    })
}

impl GameKeys {
    /// The buttons that are held after `event`, if it changes them. A release counts even when presses are not wanted.
    pub fn take(&mut self, event: &Event, wants_presses: bool) -> Option<Buttons> {
        let before = self.0.len();
        match *event {
            Event::WindowFocused(false) => self.0.clear(),
            Event::Key { key, physical_key, pressed, modifiers, .. } => {
                let place = physical_key.unwrap_or(key);
                if !pressed {
                    self.0.retain(|&down| down != place);
                } else if wants_presses && !modifiers.command && button(place).is_some() && !self.0.contains(&place) {
                    self.0.push(place);
                }
            }
            _ => {}
        }
        (self.0.len() != before)
            .then(|| self.0.iter().filter_map(|&key| button(key)).fold(Buttons::NONE, |all, one| all | one))
    }
}

/// egui gives the letter that the layout types or, where that is not Latin, the one that a US keyboard has there.
fn chord(key: Pressed, modifiers: egui::Modifiers) -> Option<Chord> {
    let key = match key {
        Pressed::Delete => Key::Delete,
        Pressed::Backspace => Key::Backspace,
        Pressed::Escape => Key::Escape,
        Pressed::Home => Key::Home,
        Pressed::End => Key::End,
        Pressed::ArrowLeft => Key::Left,
        Pressed::ArrowRight => Key::Right,
        Pressed::ArrowUp => Key::Up,
        Pressed::ArrowDown => Key::Down,
        Pressed::Minus => Key::Char('-'),
        other => match other.symbol_or_name().as_bytes() {
            &[sign] => Key::Char(sign.into()),
            [b'F', ..] => Key::F(other.name()[1..].parse().ok()?),
            _ => return None,
        },
    };
    (!modifiers.alt).then(|| Chord::new(modifiers.command, modifiers.shift, key))
}

/// Who has the keys, as the last frame left it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum KeyOwner {
    #[default]
    Editor,
    /// A control that was reached with Tab. It keeps the keys that work it.
    Control,
    /// A text field, a menu or a dialog. No shortcut fires.
    Other,
}

pub fn read(
    ctx: &egui::Context,
    editor: &Editor,
    owner: KeyOwner,
    game_keys: &mut GameKeys,
    commands: &mut Vec<Command>,
) {
    let is_live = editor.session.mode() == Mode::Live;
    for event in ctx.input(|input| input.events.clone()) {
        commands.extend(game_keys.take(&event, is_live && owner == KeyOwner::Editor).map(Command::Buttons));
        let action = match event {
            _ if owner == KeyOwner::Other => None,
            Event::Copy => Some(Action::Copy),
            Event::Cut => Some(Action::Cut),
            Event::Paste(text) => {
                commands.push(Command::Paste(text));
                None
            }
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                let works_a_control =
                    |chord: &Chord| matches!(chord.key, Key::Left | Key::Right | Key::Up | Key::Down | Key::Escape);
                let is_taken = |chord: &Chord| {
                    (is_live && chord.is_plain()) || (owner == KeyOwner::Control && works_a_control(chord))
                };
                chord(key, modifiers)
                    .filter(|chord| !is_taken(chord))
                    .and_then(Action::for_chord)
                    .filter(|action| !repeat || action.repeats())
            }
            _ => None,
        };
        if matches!(action, Some(Action::PlayPause | Action::Restart | Action::PlayFromPointer)) {
            // Or Space would press the control as well as jump.
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        commands.extend(action.map(Command::Act));
    }
}
