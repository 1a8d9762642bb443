//! All that a window can ask of the editor.

use std::ops::Range;
use std::path::PathBuf;

use super::{
    Action, Breakpoint, Editor, Focus, Hand, Naming, Party, Repair, Reply, SpriteEdit, ThingEdit, Tool, WindowLayout,
};
use crate::analysis::explain::Remedy;
use crate::analysis::fit;
use crate::analysis::problems::Spot;
use crate::analysis::vary::Variation;
use crate::model::{Buttons, Name, Role, Settings, ThingId};
use crate::picture::{Area, Pos};

/// A part of the window that the editor draws, and that takes the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    Level,
    Sprite,
    Lab,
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

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    CopyText(String),
    /// The window answers with [`Command::Paste`].
    AskForClipboard,
    Quit,
}

#[derive(Clone, Debug)]
pub enum Command {
    Act(Action),
    /// No button or key is down and no text is being typed, so whatever gesture was under way has ended.
    Settle,
    Reply(Reply),
    Dismiss(String),

    /// Where a surface lies, and the display's pixels for each of its units.
    Place(Surface, Area, f32),
    Pointer(Surface, Pointer),
    Pan(Surface, Pos),
    Zoom(Surface, Pos, f64),
    /// Puts the middle of the canvas on the place at this spot of a minimap that fills the area.
    Jump(Area, Pos),
    Layout(WindowLayout),
    GridSize(i32),

    Open(PathBuf),
    AskName(Naming),
    AskToDelete(PathBuf),
    /// Undoes or redoes until this many steps are done.
    GoToStep(usize),
    ShowProblem(PathBuf, Spot),

    /// With `true` it joins or leaves the selection, instead of replacing it.
    Select(ThingId, bool),
    Things(ThingEdit),
    /// The name of the step, and the new settings.
    Settings(&'static str, Box<Settings>),
    Paste(String),
    Hand(Hand),
    /// Shows a sprite, and puts it in hand if it can be placed.
    PickSprite(Name),
    PlayAs(Name),

    Sprite(SpriteEdit),
    SelectBox(Option<usize>),
    ShowFrame(u32),
    PlayAnimation(Option<String>),
    FitOptions(fit::Options),
    /// Accepts or drops the fitted boxes.
    SettleFit(bool),
    LabSprite(Party, Option<Name>),

    Buttons(Buttons),
    Seek(u32),
    Speed(f64),
    LoopRange(Option<Range<u32>>),
    Breakpoints(Vec<Breakpoint>),
    Explain(Focus),
    Remedy(Remedy),
    /// An earlier attempt, by its number.
    Revisit(u32),
    SaveEarlier(u32),
    ShowDifference(PathBuf),
    Repair(PathBuf, Repair),
    Sweep(Variation),
    CancelChore,
}

impl Command {
    /// Whether it may be one of many in a gesture. Any other is a step of its own.
    fn is_continuous(&self) -> bool {
        match self {
            Self::Act(action) => !matches!(
                action,
                Action::Cut
                    | Action::Duplicate
                    | Action::Delete
                    | Action::Flip(_)
                    | Action::Align(_)
                    | Action::Distribute(_)
            ),
            Self::Paste(_)
            | Self::PlayAs(_)
            | Self::SettleFit(_)
            | Self::Remedy(_)
            | Self::Open(_)
            | Self::Select(..) => false,
            _ => true,
        }
    }
}

impl Editor {
    pub fn apply(&mut self, command: Command) {
        let is_step = !command.is_continuous();
        let edits_too = matches!(
            command,
            Command::Things(_) | Command::Settings(..) | Command::Sprite(_) | Command::Reply(_) | Command::GoToStep(_)
        ) || matches!(
            command,
            Command::Act(Action::Nudge(_) | Action::NudgeCell(_) | Action::Save | Action::SaveRun | Action::Quit)
        );
        if is_step || edits_too {
            self.end_drag();
        }
        if is_step {
            self.commit();
        }
        self.dispatch(command);
        if is_step {
            self.commit();
        }
        self.sync();
    }

    fn dispatch(&mut self, command: Command) {
        match command {
            Command::Act(action) => self.perform(action),
            Command::Settle if self.is_dragging() => {}
            Command::Settle => self.commit(),
            Command::Reply(reply) => self.reply(reply),
            Command::Dismiss(text) => self.notices.dismiss(&text),

            Command::Place(Surface::Level, area, density) => self.place_canvas(area, density),
            Command::Place(Surface::Sprite, area, density) => self.workbench.place(area, density),
            Command::Place(Surface::Lab, area, density) => self.lab.place(area, density),
            Command::Pointer(Surface::Level, pointer) => self.point_at_level(pointer),
            Command::Pointer(Surface::Sprite, pointer) => self.point_at_sprite(pointer),
            Command::Pointer(Surface::Lab, pointer) => self.lab.point(pointer),
            Command::Pan(surface, by) => self.change_view(surface, |view| view.pan(by)),
            Command::Zoom(surface, at, times) => self.change_view(surface, |view| view.zoom_at(at, view.zoom * times)),
            Command::Jump(area, spot) => self.canvas.view.centre = self.minimap_view(area).place(spot),
            Command::Layout(layout) => self.preferences.layout = layout,
            Command::GridSize(size) => {
                self.preferences = super::Preferences { grid_size: size, ..self.preferences.clone() }.mended()
            }

            Command::Open(path) => self.open(&path),
            Command::AskName(naming) => self.ask_name(naming),
            Command::AskToDelete(file) => self.ask_to_delete(&file),
            Command::GoToStep(count) => {
                self.commit();
                self.travel_history(count as isize - self.history.counts()[0] as isize);
            }
            Command::ShowProblem(file, spot) => self.show_problem(&file, spot),

            Command::Select(id, toggles) => self.select_from_list(id, toggles),
            Command::Things(edit) => self.edit_selection(edit),
            Command::Settings(step, settings) => self.edit_level(step, |level| {
                if *level.settings() != *settings {
                    *level.settings_mut() = *settings;
                }
            }),
            Command::Paste(text) => self.paste(&text),
            Command::Hand(hand) => self.hand = hand,
            Command::PickSprite(name) => self.pick_sprite(name),
            Command::PlayAs(name) => self.play_as(&name),

            Command::Sprite(edit) => self.edit_shown_sprite(edit),
            Command::SelectBox(at) => (self.workbench.selected, self.focus) = (at, Surface::Sprite),
            Command::ShowFrame(frame) => (self.workbench.frame, self.workbench.animation) = (frame, None),
            Command::PlayAnimation(name) => self.workbench.animation = name,
            Command::FitOptions(options) => {
                self.workbench.fit_options = options;
                self.propose_boxes();
            }
            Command::SettleFit(accepts) => self.settle_fit(accepts),
            Command::LabSprite(party, name) => self.lab.cast(party, name, self.workspace.sprites()),

            Command::Buttons(held) => self.session.pad.hold(held),
            Command::Seek(tick) => self.seek(tick),
            Command::Speed(speed) => self.session.speed = speed,
            Command::LoopRange(range) => self.session.range = range.filter(|range| !range.is_empty()),
            Command::Breakpoints(breakpoints) => self.session.breakpoints = breakpoints,
            Command::Explain(focus) => {
                self.seek(focus.tick);
                self.insight.focus = Some(focus);
            }
            Command::Remedy(remedy) => self.apply_remedy(&remedy),
            Command::Revisit(number) => {
                if let Some(earlier) = self.session.earlier_attempt(number) {
                    self.session.watch(earlier.attempt, format!("Attempt {number}"), Some(earlier.fate));
                }
            }
            Command::SaveEarlier(number) => {
                if let Some(earlier) = self.session.earlier_attempt(number) {
                    self.save_attempt(&earlier.attempt);
                }
            }
            Command::ShowDifference(file) => self.show_difference(&file),
            Command::Repair(file, repair) => self.repair(&file, repair),
            Command::Sweep(variation) => self.begin_sweep(variation),
            Command::CancelChore => self.background.chore = Default::default(),
        }
    }

    fn seek(&mut self, tick: u32) {
        self.session.seek(tick);
        self.bring_player_into_view();
    }

    fn pick_sprite(&mut self, name: Name) {
        let (tool, slot) = match self.role(&name) {
            Role::Virus => (Tool::Virus, &mut self.hand.virus),
            Role::Pickup => (Tool::Pickup, &mut self.hand.pickup),
            Role::Scenery => (Tool::Scenery, &mut self.hand.scenery),
            Role::Tile => (Tool::Platform, &mut self.hand.tile),
            _ => return self.workbench.show(name),
        };
        *slot = Some(name.clone());
        self.take_tool(tool);
        self.workbench.show(name);
    }

    fn show_problem(&mut self, file: &std::path::Path, spot: Spot) {
        if self.workspace.shelf().replay(file).is_ok() {
            return self.show_difference(file);
        }
        self.show_document(file);
        self.sync();
        match spot {
            Spot::Thing(id) if self.level_file.as_deref() == Some(file) => self.select_from_list(id, false),
            Spot::Box(at) => (self.workbench.selected, self.focus) = (Some(at), Surface::Sprite),
            _ => {}
        }
    }
}
