//! Keys, as commands of the table and as the game's controls.

use eframe::egui::{self, Event, Key as Pressed};

use crate::editor::{Action, Bindings, Chord, Command, Editor, Key, Mode, Transport};

pub fn key_of(pressed: Pressed) -> Option<Key> {
    Some(match pressed {
        Pressed::Space => Key::Space,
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
    })
}

/// The keys that went down for the game. Each stays the game's until it comes up, even if the game stops first.
#[derive(Default)]
pub struct GameKeys(Vec<HeldKey>);

#[derive(Clone, Copy)]
struct HeldKey {
    /// The game goes by a key's place, so that WASD is the same shape on any layout.
    place: Key,
    typed: Pressed,
}

impl GameKeys {
    /// Takes the game's events out of this frame's input, and tells `set` of each key that goes down or up. With
    /// no `wanted` bindings, it takes no new press.
    pub fn take(&mut self, ctx: &egui::Context, wanted: Option<&Bindings>, mut set: impl FnMut(Key, bool)) {
        let mut others = Vec::new();
        let mut last_was_taken = false;
        for event in ctx.input_mut(|input| std::mem::take(&mut input.events)) {
            let is_taken = match &event {
                Event::WindowFocused(false) => {
                    for held in self.0.drain(..) {
                        set(held.place, false);
                    }
                    false
                }
                &Event::Key { key, physical_key, pressed, modifiers, .. } => {
                    let held = key_of(physical_key.unwrap_or(key)).map(|place| HeldKey { place, typed: key });
                    match held {
                        Some(held) => self.change(
                            held,
                            pressed,
                            !modifiers.command && wanted.is_some_and(|bindings| bindings.button(held.place).is_some()),
                            &mut set,
                        ),
                        None => false,
                    }
                }
                // What a key types comes straight after it. With Ctrl, these three come in its place.
                Event::Text(_) => last_was_taken,
                Event::Cut => self.types(Pressed::X),
                Event::Copy => self.types(Pressed::C),
                Event::Paste(_) => self.types(Pressed::V),
                _ => false,
            };
            last_was_taken = is_taken;
            if !is_taken {
                others.push(event);
            }
        }
        ctx.input_mut(|input| input.events = others);
    }

    fn types(&self, letter: Pressed) -> bool {
        self.0.iter().any(|held| held.typed == letter)
    }

    /// Says whether the key is the game's.
    fn change(&mut self, key: HeldKey, is_down: bool, is_wanted: bool, set: &mut impl FnMut(Key, bool)) -> bool {
        let was_held = self.0.iter().any(|held| held.place == key.place);
        let is_new = is_down && !was_held && is_wanted;
        if is_new {
            self.0.push(key);
            set(key.place, true);
        } else if was_held && !is_down {
            self.0.retain(|held| held.place != key.place);
            set(key.place, false);
        }
        was_held || is_new
    }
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
    game_keys.take(
        ctx,
        (is_live && owner == KeyOwner::Editor).then_some(&editor.preferences.bindings),
        |key, is_down| commands.push(Command::GameKey(key, is_down)),
    );
    if owner == KeyOwner::Other {
        return;
    }
    let is_free = |chord: &Chord| {
        let works_a_control = matches!(chord.key, Key::Left | Key::Right | Key::Up | Key::Down | Key::Escape);
        let is_taken = (is_live && chord.is_plain()) || (owner == KeyOwner::Control && works_a_control);
        !is_taken
    };
    for event in ctx.input(|input| input.events.clone()) {
        let command = match event {
            Event::Copy => Some(Command::Act(Action::Copy)),
            Event::Cut => Some(Command::Act(Action::Cut)),
            Event::Paste(text) => Some(Command::Paste(text)),
            // egui gives the letter that the layout types or, where that is not Latin, the one that a US keyboard has there.
            Event::Key { key, pressed: true, repeat, modifiers, .. } if !modifiers.alt => {
                let chord = key_of(key).map(|key| Chord::new(modifiers.command, modifiers.shift, key)).filter(is_free);
                chord.and_then(Action::for_chord).filter(|action| !repeat || action.repeats()).map(Command::Act)
            }
            _ => None,
        };
        if let Some(Command::Act(Action::Play(
            Transport::PlayPause | Transport::Restart | Transport::PlayFromPointer,
        ))) = command
        {
            // Or a control that has the focus would keep the game's keys.
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        commands.extend(command);
    }
}
