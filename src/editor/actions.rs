//! The command table. It feeds the menus, the palette, the tooltips, the keys and the keys page.

use std::sync::LazyLock;

use strum::{IntoStaticStr, VariantArray};

use super::canvas::Zoom;
use super::input::{Chord, Key};
use super::play::Transport;
use super::project::Pick;
use super::things::Align;
use super::tools::tiles::TileMode;
use super::tools::{Fixture, Tool};
use crate::geometry::{Axis, Direction, Side};
use crate::model::tiles::Turn;
use crate::model::{DocumentKind, Layer, Named};
use crate::picture::Overlay;

/// A command that needs nothing more said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    NewLevel,
    GenerateLevel,
    NewSprite,
    NewProject,
    /// Asks for a file or a folder, and then does this with it.
    Pick(Pick),
    Save,
    ExportProject,
    ExportAgain,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Cancel,
    Flip(Axis),
    Align(Align),
    Distribute(Axis),
    Nudge(Direction),
    NudgeCell(Direction),
    Zoom(Zoom),
    Fit,
    Switch(Switch),
    Overlay(Overlay),
    Hide(Layer),
    Lock(Layer),
    Play(Transport),
    SaveReplay,
    WatchSolution,
    Tool(Tool),
    Fixture(Fixture),
    TileMode(TileMode),
    TurnStamp(Turn),
    BringToFront,
    SendToBack,
    Patrol,
    FitBoxes,
    Duel,
    Controls,
    Lab,
    Sweep,
    MatchGame,
    Palette,
    Keys,
}

/// Something that is on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Boxes,
    Labels,
    Grid,
    SnapToGrid,
    SnapToNeighbours,
    Inset,
    Minimap,
    Trail,
    NearMisses,
    TightJumps,
    Difficulty,
    JumpArcs,
    BigBox,
    Deaths,
    Reach,
    KeepGoing,
    Loop,
    Workbench,
    Phantoms,
    OnionSkin,
    Mirrored,
    SymmetricSides,
    InCells,
    RandomTiles,
    DimLayers,
    World,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Menu {
    File,
    Edit,
    View,
    Play,
    Tools,
    Help,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub action: Action,
    pub name: String,
    pub keys: Vec<Chord>,
    pub menu: Menu,
    /// Commands of one section stand together. A section with a name is a submenu.
    pub section: usize,
    pub submenu: Option<&'static str>,
}

#[derive(Default)]
struct Table {
    specs: Vec<Spec>,
    sections: usize,
}

impl Table {
    fn section<N: Into<String>>(
        &mut self,
        menu: Menu,
        submenu: Option<&'static str>,
        rows: impl IntoIterator<Item = (Action, N, Vec<Chord>)>,
    ) {
        self.sections += 1;
        let section = self.sections;
        self.specs.extend(rows.into_iter().map(|(action, name, keys)| Spec {
            action,
            name: name.into(),
            keys,
            menu,
            section,
            submenu,
        }));
    }
}

pub static TABLE: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    let mut table = Table::default();
    for fill in [file, edit, view, play, tools] {
        fill(&mut table);
    }
    table.specs
});

fn plain(key: Key) -> Chord {
    Chord::new(false, false, key)
}

fn shift(key: Key) -> Chord {
    Chord::new(false, true, key)
}

fn ctrl(letter: char) -> Chord {
    Chord::new(true, false, Key::Char(letter))
}

fn ctrl_shift(letter: char) -> Chord {
    Chord::new(true, true, Key::Char(letter))
}

#[rustfmt::skip]
fn file(table: &mut Table) {
    use Action::*;
    use self::Pick::*;
    table.section(Menu::File, None, [
        (NewLevel, "New level…", vec![ctrl('N')]),
        (GenerateLevel, "New level from seed…", vec![]),
        (Pick(Picture), "New sprite from a PNG…", vec![]),
        (NewSprite, "New sprite with no art…", vec![]),
        (Action::NewProject, "New project…", vec![]),
    ]);
    table.section(Menu::File, None, [
        (Pick(Open), "Open…", vec![ctrl('O')]),
        (Pick(OpenProject), "Open a project…", vec![]),
    ]);
    table.section(Menu::File, None, [
        (Save, "Save all", vec![ctrl('S')]),
        (Pick(SaveLevelAs), "Save level as…", vec![ctrl_shift('S')]),
        (Pick(SaveProjectAs), "Save project as…", vec![]),
    ]);
    table.section(Menu::File, None, [(Pick(Import), "Import…", vec![ctrl('I')])]);
    table.section(Menu::File, Some("Export"), [
        (ExportProject, "Export the project for an engine…", vec![ctrl_shift('E')]),
        (ExportAgain, "Export the project again", vec![ctrl('E')]),
        (Pick(Export(DocumentKind::Level)), "Export level as JSON or for Tiled…", vec![]),
        (Pick(Export(DocumentKind::Sprite)), "Export sprite as JSON…", vec![]),
        (Pick(Render(DocumentKind::Level)), "Picture of the level…", vec![]),
        (Pick(Render(DocumentKind::Sprite)), "Picture of the sprite…", vec![]),
        (Pick(Render(DocumentKind::Replay)), "Picture or GIF of the attempt…", vec![]),
    ]);
    table.section(Menu::File, None, [
        (Pick(Share), "Share for play-testing…", vec![]),
        (Pick(Playtest), "Open a play-tester's file…", vec![]),
        (Pick(Attempts), "Open a folder of attempts…", vec![]),
    ]);
    table.section(Menu::File, None, [(Quit, "Quit", vec![ctrl('Q')])]);
}

#[rustfmt::skip]
fn edit(table: &mut Table) {
    use Action::*;
    table.section(Menu::Edit, None, [(Undo, "Undo", vec![ctrl('Z')]), (Redo, "Redo", vec![ctrl_shift('Z'), ctrl('Y')])]);
    table.section(Menu::Edit, None, [
        (Cut, "Cut", vec![ctrl('X')]),
        (Copy, "Copy", vec![ctrl('C')]),
        (Paste, "Paste", vec![ctrl('V')]),
        (Duplicate, "Duplicate", vec![ctrl('D')]),
        (Delete, "Delete", vec![plain(Key::Delete), plain(Key::Backspace)]),
    ]);
    table.section(Menu::Edit, None, [
        (SelectAll, "Select all", vec![ctrl('A')]),
        (Cancel, "Cancel, pause or deselect", vec![plain(Key::Escape)]),
    ]);
    table.section(Menu::Edit, None, [
        (Flip(Axis::X), "Flip across", vec![shift(Key::Char('H'))]),
        (Flip(Axis::Y), "Flip upside down", vec![shift(Key::Char('V'))]),
        (Patrol, "Patrol the ground", vec![]),
    ]);
    table.section(Menu::Edit, Some("Arrange"), [
        (Align(self::Align::Edge(Side::Left)), "Align left edges", vec![]),
        (Align(self::Align::Middle(Axis::X)), "Align middles across", vec![]),
        (Align(self::Align::Edge(Side::Right)), "Align right edges", vec![]),
        (Align(self::Align::Edge(Side::Top)), "Align tops", vec![]),
        (Align(self::Align::Middle(Axis::Y)), "Align middles down", vec![]),
        (Align(self::Align::Edge(Side::Bottom)), "Align bottoms", vec![]),
        (Distribute(Axis::X), "Distribute across", vec![]),
        (Distribute(Axis::Y), "Distribute down", vec![]),
        (BringToFront, "Bring to front", vec![]),
        (SendToBack, "Send to back", vec![]),
    ]);
    let arrows = [
        (Direction::Left, Key::Left, "left"),
        (Direction::Right, Key::Right, "right"),
        (Direction::Up, Key::Up, "up"),
        (Direction::Down, Key::Down, "down"),
    ];
    let pixel = arrows.map(|(way, key, word)| (Nudge(way), format!("Nudge {word}"), vec![plain(key)]));
    let cell = arrows.map(|(way, key, word)| (NudgeCell(way), format!("Nudge {word} a grid cell"), vec![shift(key)]));
    table.section(Menu::Edit, Some("Nudge"), pixel.into_iter().chain(cell));
    table.section(Menu::Edit, None, [
        (Switch(self::Switch::SnapToGrid), "Snap to the grid", vec![]),
        (Switch(self::Switch::SnapToNeighbours), "Snap to neighbours", vec![]),
    ]);
}

#[rustfmt::skip]
fn view(table: &mut Table) {
    use Switch::*;
    let switch = Action::Switch;
    table.section(Menu::View, None, [
        (Action::Zoom(Zoom::In), "Zoom in", vec![ctrl('+'), ctrl('=')]),
        (Action::Zoom(Zoom::Out), "Zoom out", vec![ctrl('-')]),
        (Action::Zoom(Zoom::ActualSize), "Zoom to 100%", vec![ctrl('0')]),
        (Action::Fit, "Fit the level", vec![plain(Key::Char('F'))]),
        (switch(World), "World", vec![plain(Key::F(4))]),
    ]);
    table.section(Menu::View, None, [
        (switch(Boxes), "Boxes", vec![ctrl('B')]),
        (switch(Labels), "Side labels", vec![ctrl('L')]),
        (switch(Grid), "Grid", vec![ctrl('G')]),
        (switch(Inset), "Magnified player", vec![]),
        (switch(Minimap), "Minimap", vec![]),
    ]);
    let overlay = |&overlay: &Overlay| (Action::Overlay(overlay), format!("Overlay: {}", overlay.name()), vec![]);
    table.section(Menu::View, Some("Overlays"), Overlay::ALL.iter().map(overlay));
    let layers = |verb: &'static str, action: fn(Layer) -> Action| Layer::ALL.iter().map(move |&layer| {
        (action(layer), format!("{verb} {}", if layer.is_list() { layer.field() } else { layer.name() }), vec![])
    });
    table.section(Menu::View, Some("Hide"), layers("Hide", Action::Hide));
    table.section(Menu::View, Some("Lock"), layers("Lock", Action::Lock));
    table.section(Menu::View, None, [
        (switch(Trail), "Trail", vec![ctrl('T')]),
        (switch(NearMisses), "Near misses", vec![]),
        (switch(TightJumps), "Tightest jumps", vec![]),
        (switch(Difficulty), "Difficulty along the level", vec![]),
        (switch(BigBox), "Compare with one big box", vec![]),
        (switch(JumpArcs), "Jump arcs", vec![ctrl('J')]),
        (switch(Reach), "Where the player can get to", vec![]),
        (switch(Deaths), "Deaths on the map", vec![]),
    ]);
}

#[rustfmt::skip]
fn play(table: &mut Table) {
    use Action::*;
    use Transport::*;
    table.section(Menu::Play, None, [
        (Play(PlayPause), "Play or pause", vec![plain(Key::F(5))]),
        (Play(Restart), "Restart", vec![shift(Key::F(5))]),
        (Play(PlayFromPointer), "Play from the pointer", vec![plain(Key::F(6))]),
        (Play(Watch), "Watch the attempt", vec![plain(Key::F(7))]),
        (Play(Stop), "Clear the attempt", vec![plain(Key::F(8))]),
    ]);
    table.section(Menu::Play, None, [
        (Play(StepBack), "Step back", vec![plain(Key::Char(','))]),
        (Play(StepForward), "Step forward", vec![plain(Key::Char('.'))]),
        (Play(ToStart), "To the attempt's start", vec![plain(Key::Home)]),
        (Play(ToEnd), "To the attempt's end", vec![plain(Key::End)]),
        (Play(Slower), "Slower", vec![plain(Key::F(9))]),
        (Play(Faster), "Faster", vec![plain(Key::F(10))]),
    ]);
    table.section(Menu::Play, None, [
        (Switch(self::Switch::Loop), "Loop", vec![]),
        (Switch(self::Switch::KeepGoing), "Keep going", vec![]),
    ]);
    table.section(Menu::Play, None, [
        (SaveReplay, "Save replay", vec![ctrl('R')]),
        (WatchSolution, "Watch the solver's attempt", vec![]),
        (Pick(self::Pick::Trace), "Open a trace from your game…", vec![]),
        (Controls, "Rebind the game's controls…", vec![]),
    ]);
}

#[rustfmt::skip]
fn tools(table: &mut Table) {
    use Switch::*;
    let switch = Action::Switch;
    let tool = |&tool: &Tool| (Action::Tool(tool), format!("{} tool", tool.name()), vec![plain(Key::Char(tool.key()))]);
    table.section(Menu::Tools, None, Tool::ALL.iter().map(tool));
    let fixture = |&fixture: &Fixture| (Action::Fixture(fixture), format!("Draw: {}", fixture.name()), vec![]);
    table.section(Menu::Tools, Some("Draw"), Fixture::ALL.iter().map(fixture));
    table.section(Menu::Tools, Some("Tiles"), [
        (Action::TileMode(TileMode::Brush), "Tile brush", vec![shift(Key::Char('B'))]),
        (Action::TileMode(TileMode::Rectangle), "Tile rectangle", vec![shift(Key::Char('P'))]),
        (Action::TileMode(TileMode::Line), "Tile line", vec![plain(Key::Char('L'))]),
        (Action::TileMode(TileMode::Fill), "Tile fill", vec![shift(Key::Char('F'))]),
        (Action::TileMode(TileMode::Eraser), "Tile eraser", vec![plain(Key::Char('E'))]),
        (Action::TileMode(TileMode::Picker), "Tile picker", vec![plain(Key::Char('K'))]),
        (Action::TileMode(TileMode::Select), "Select cells", vec![shift(Key::Char('R'))]),
        (Action::TurnStamp(Turn::mirror(Axis::X)), "Flip the stamp across", vec![plain(Key::Char('X'))]),
        (Action::TurnStamp(Turn::mirror(Axis::Y)), "Flip the stamp upside down", vec![plain(Key::Char('Y'))]),
        (Action::TurnStamp(Turn::ANTICLOCKWISE), "Turn the stamp", vec![shift(Key::Char('Z'))]),
        (switch(RandomTiles), "Random variants", vec![plain(Key::Char('D'))]),
        (switch(DimLayers), "Dim other layers", vec![plain(Key::Char('H'))]),
    ]);
    table.section(Menu::Tools, None, [
        (switch(Workbench), "Sprite workbench", vec![plain(Key::F(2))]),
        (Action::FitBoxes, "Fit boxes to the art", vec![]),
        (Action::Duel, "Duel", vec![plain(Key::F(3))]),
    ]);
    table.section(Menu::Tools, Some("Sprite view"), [
        (switch(Phantoms), "Phantom pixels", vec![]),
        (switch(OnionSkin), "Onion skin", vec![]),
        (switch(Mirrored), "Mirrored preview", vec![]),
        (switch(SymmetricSides), "Keep Left and Right symmetric", vec![]),
        (switch(InCells), "Movement in cells", vec![]),
    ]);
    table.section(Menu::Tools, None, [
        (Action::Lab, "Collision lab", vec![]),
        (Action::Sweep, "Sweep a value", vec![]),
        (Action::MatchGame, "Match my game…", vec![]),
    ]);
    table.section(Menu::Help, None, [
        (Action::Palette, "Command palette", vec![ctrl('K')]),
        (Action::Keys, "Keys", vec![plain(Key::F(1))]),
    ]);
}

impl Action {
    pub fn spec(self) -> &'static Spec {
        TABLE.iter().find(|spec| spec.action == self).unwrap_or(&TABLE[0])
    }

    pub fn for_chord(chord: Chord) -> Option<Self> {
        TABLE.iter().find(|spec| spec.keys.contains(&chord)).map(|spec| spec.action)
    }

    /// Whether holding its key does it over and over.
    pub fn repeats(self) -> bool {
        use Action::*;
        matches!(
            self,
            Undo | Redo | Nudge(_) | NudgeCell(_) | Zoom(_) | Play(Transport::StepForward | Transport::StepBack)
        )
    }
}
