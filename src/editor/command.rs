//! All that a window can ask of the editor.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::actions::Action;
use super::duel::DuelChoices;
use super::input::{Key, Pane, Pointer};
use super::lab::Which;
use super::play::{Breakpoint, Earlier, Focus};
use super::preferences::WindowLayout;
use super::project::{LinkEdit, Naming, Reply};
use super::replays::Repair;
use super::things::ThingEdit;
use super::tools::tiles::{KitChange, LayerEdit};
use super::workbench::{SheetBrush, SpriteEdit, TilesetEdit};
use crate::analysis::attempts::Tried;
use crate::analysis::duel::DuelSpot;
use crate::analysis::explain::Remedy;
use crate::analysis::fit;
use crate::analysis::problems::Problem;
use crate::analysis::solver;
use crate::analysis::trace::Axes;
use crate::analysis::vary::Variation;
use crate::files::has_extension;
use crate::files::playtest::is_playtest;
use crate::model::{Button, Buttons, FieldEdit, Name, ThingId};
use crate::picture::{Area, Pos};

/// What the window must do for the editor.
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
    /// No button or key is down and no text is being typed, so the open step is committed.
    Settle,
    Reply(Reply),
    Dismiss(String),

    /// Where a pane lies, and the display's pixels for each of its units.
    Place(Pane, Area, f32),
    Pointer(Pane, Pointer),
    Pan(Pane, Pos),
    Zoom(Pane, Pos, f64),
    /// Puts the middle of the canvas on the place at this spot of a minimap that fills the area.
    Jump(Area, Pos),
    Layout(WindowLayout),
    GridSize(i32),

    Open(PathBuf),
    AskName(Naming),
    AskToDelete(PathBuf),
    /// Undoes or redoes until this many steps are done.
    GoToStep(usize),
    ShowProblem(PathBuf, Box<Problem>),
    /// Makes one of the changes on offer that make the level beatable.
    MakeBeatable(Box<solver::Remedy>),
    CancelJob,
    Link(LinkEdit),
    /// Accepts what an import made up for the level.
    ConfirmMadeUp,

    Select(ThingId),
    ToggleSelected(ThingId),
    Things(ThingEdit),
    Settings(FieldEdit),
    Paste(String),
    /// Changes what the tool in use places.
    Template(FieldEdit),
    Kit(KitChange),
    Layers(LayerEdit),
    /// Puts one frame of a sheet in the level, at this spot of the canvas.
    PlaceProp(Name, u32, Pos),
    /// Shows a sprite, and takes the tool that places it.
    PickSprite(Name),
    PlayAs(Name),

    Sprite(SpriteEdit),
    Tileset(TilesetEdit),
    SheetBrush(SheetBrush),
    /// With none, the next frame that is marked begins a new one.
    ChooseTerrain(Option<String>),
    SelectBox(Option<usize>),
    ShowFrame(u32),
    PlayAnimation(Option<String>),
    ProposeBoxes(fit::FitOptions),
    DropProposal,
    /// Shows an animation in the dope sheet, or all the frames.
    ShowAnimation(Option<String>),
    DuelChoices(DuelChoices),
    PlayDuel(DuelSpot),
    LabSprite(Which, Option<Name>),

    /// One of the game's keys goes down, or up.
    GameKey(Key, bool),
    /// All that the gamepads hold from now on.
    GamePad(Buttons),
    /// Gives a key to a button, or to none.
    Bind(Key, Option<Button>),
    ResetBindings,
    Seek(u32),
    Speed(f64),
    LoopRange(Option<Range<u32>>),
    Breakpoints(Vec<Breakpoint>),
    Explain(Focus),
    Remedy(Remedy),
    Revisit(Earlier),
    SaveEarlier(Earlier),
    ShowDifference(PathBuf),
    Repair(PathBuf, Repair),
    Sweep(Variation),
    /// Files and folders of play-testers' attempts.
    AddAttempts(Vec<PathBuf>),
    /// Watches one as it comes to this tick.
    WatchAttempt(Arc<Tried>, u32),
    ForgetAttempts,
    /// Puts the open trace on the timeline, at this tick.
    ShowTrace(u32),
    TraceAxes(Axes),
    CloseTrace,
}

impl Command {
    /// Several files are play-testers' attempts if they can be. Of any others the first is opened.
    pub fn for_dropped(paths: Vec<PathBuf>) -> Option<Self> {
        let may_be_attempts = |path: &PathBuf| is_playtest(path) || has_extension(path, "ron") || path.is_dir();
        let are_attempts = paths.len() > 1 && paths.iter().all(may_be_attempts);
        if are_attempts { Some(Self::AddAttempts(paths)) } else { paths.into_iter().next().map(Self::Open) }
    }
}
