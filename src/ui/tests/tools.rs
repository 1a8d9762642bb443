//! One use of each tool, with a stroke that may fall anywhere, and how to tell that it did its work.

use eframe::egui::{Event, Key, Pos2, Rect, Vec2};
use egui_kittest::kittest::Queryable;
use proptest::prelude::*;

use super::driver::{Driver, LEVEL_FILE};
use super::tiles::level;
use crate::analysis::tiles::shapes::Mark;
use crate::editor::{Action, Fixture, Material, TileMode, Tool};
use crate::model::Named;

const OTHER_ROOM: &str = "levels/1-other.ron";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Tool(Tool),
    Fixture(Fixture),
    Terrain(TileMode),
    Stamp(TileMode),
    /// A button over the list of layers, and the step that it makes.
    Layers(&'static str, &'static str),
    /// A brush over a tileset's sheet, and how its step begins.
    Brush(&'static str, &'static str),
    MoveRoom,
    LeadDoor,
    DopeSheet,
    Duel,
}

/// Its ends are shares of the way across and down whatever it is drawn on.
#[derive(Clone, Copy, Debug)]
pub struct Stroke([Vec2; 2]);

/// It is long enough to be a drag, and goes any way.
pub fn stroke() -> impl Strategy<Value = Stroke> {
    let ends = || (0.1..0.4_f32, 0.6..0.9_f32).prop_map(|(low, high)| vec![low, high]).prop_shuffle();
    (ends(), ends()).prop_map(|(x, y)| Stroke([0, 1].map(|end| Vec2::new(x[end], y[end]))))
}

impl Stroke {
    fn over(self, rect: Rect) -> [Pos2; 2] {
        self.0.map(|share| rect.lerp_inside(share))
    }
}

/// Two small rooms, and all the shipped sprites.
pub fn rooms() -> Driver {
    let folder = crate::tests::copy_of_games();
    let project = folder.path().join("project");
    let floor = Vec::from_iter([""; 10].into_iter().chain(["20*33"; 2]));
    std::fs::remove_dir_all(project.join("levels")).unwrap();
    std::fs::create_dir(project.join("levels")).unwrap();
    for file in [LEVEL_FILE, OTHER_ROOM] {
        std::fs::write(project.join(file), level(&floor, "goal: (x: 300, y: 128, w: 8, h: 32),")).unwrap();
    }
    Driver::open(folder.into(), 1.0)
}

impl Use {
    pub fn all() -> Vec<Self> {
        let mut all = vec![
            Self::Layers("Add a layer", "Add a layer"),
            Self::Layers("Remove the layer", "Remove a layer"),
            Self::Layers("Move the layer back", "Move a layer"),
            Self::Brush("Terrain", "Make a terrain"),
            Self::Brush("Joins by hand", "Mark a terrain's frame"),
            Self::Brush("Animate", "Animate frames"),
            Self::MoveRoom,
            Self::LeadDoor,
            Self::DopeSheet,
            Self::Duel,
        ];
        all.extend(Tool::ALL.iter().filter(|&&tool| tool != Tool::Tile).copied().map(Self::Tool));
        all.extend(Fixture::ALL.iter().copied().map(Self::Fixture));
        all.extend(TileMode::ALL.iter().flat_map(|&mode| [Self::Terrain(mode), Self::Stamp(mode)]));
        all.extend(Mark::ALL.iter().map(|mark| Self::Brush(mark.name(), "Mark frames as")));
        all
    }

    /// Says whether it did its work. It may not, after other input has deleted, hidden or locked what it needs.
    pub fn perform(self, app: &mut Driver, stroke: Stroke) -> bool {
        self.try_to(app, stroke).unwrap_or(false)
    }

    fn try_to(self, app: &mut Driver, stroke: Stroke) -> Option<bool> {
        app.return_to_the_room()?;
        match self {
            Self::Tool(tool) => use_tool(app, tool, stroke),
            Self::Fixture(fixture) => {
                let step = app.take(Action::Fixture(fixture))?.step_of(|app| app.draw(stroke))?;
                let drawn = app.editor().tools.templates.fixture(fixture.layer());
                Some(step.starts_with("Draw") && drawn == Some(fixture))
            }
            Self::Terrain(mode) => {
                app.take(Action::Tool(Tool::Tile))?.activate("Terrain stone")?;
                use_tile_mode(app, mode, stroke)
            }
            Self::Stamp(mode) => {
                let frames = app.take(Action::Tool(Tool::Tile))?.block_of("Palette", stroke)?;
                let kit = &app.drag_between(frames).editor().tools.templates.tiles;
                let is_stamp = matches!(kit.material, Material::Stamp(_));
                Some(use_tile_mode(app, mode, stroke)? && is_stamp)
            }
            Self::Layers(button, step) => {
                app.take(Action::Tool(Tool::Tile))?.activate("Add a layer")?;
                Some(app.step_of(|app| app.activate(button))? == step)
            }
            Self::Brush(brush, step) => {
                app.take(Action::Tool(Tool::Tile))?.key(Key::F2).activate(brush)?;
                let [from, to] = app.block_of("Sheet", stroke)?;
                // Joins are clicked.
                let to = if brush == "Joins by hand" { from } else { to };
                Some(app.step_of(|app| Some(app.drag_between([from, to])))?.starts_with(step))
            }
            Self::MoveRoom => {
                let from = app.key(Key::F4).place_in_world(OTHER_ROOM, [160, 20])?;
                let [_, to] = stroke.over(app.rect_of("World canvas")?);
                Some(app.step_of(|app| Some(app.drag_between([from, to])))? == "Arrange the world")
            }
            Self::LeadDoor => {
                app.take(Action::Fixture(Fixture::Exit))?.draw(stroke)?;
                let door = app.editor().selection.single(app.editor().level())?.1.rect()?.centre();
                let from = app.key(Key::F4).place_in_world(LEVEL_FILE, [door.x, door.y])?;
                let to = app.place_in_world(OTHER_ROOM, [160, 100])?;
                Some(app.step_of(|app| Some(app.drag_between([from, to])))? == "Join a door")
            }
            Self::DopeSheet => {
                let row =
                    app.activate("knight")?.key(Key::F2).activate("Dope sheet")?.rect_of("Frames of the Bonus box")?;
                let ends = stroke.over(row.with_min_x(row.left() + 70.0));
                Some(app.step_of(|app| Some(app.drag_between(ends)))?.starts_with("Set the frames"))
            }
            Self::Duel => {
                app.activate("knight")?.key(Key::F3).until(|app| !app.editor().duel.map.is_busy());
                let spot = |app: &Driver| app.editor().duel.playback.as_ref().map(|playback| playback.spot);
                let before = spot(app);
                let map = app.rect_of("Duel map")?;
                Some(spot(app.drag_between(stroke.over(map))) != before)
            }
        }
    }
}

fn use_tool(app: &mut Driver, tool: Tool, stroke: Stroke) -> Option<bool> {
    if tool == Tool::Select {
        app.take(Action::Tool(Tool::Platform))?.draw(stroke)?;
        let middle = app.editor().selection.single(app.editor().level())?.1.rect()?.centre();
        let ends = [app.pos([middle.x, middle.y]), app.pos([middle.x + 24, middle.y + 24])];
        return Some(app.take(Action::Tool(tool))?.step_of(|app| Some(app.drag_between(ends)))? == "Move");
    }
    app.take(Action::Tool(tool))?;
    if tool == Tool::Scenery {
        app.activate("wick")?;
    }
    let step = app.step_of(|app| app.draw(stroke));
    let editor = app.editor();
    let placed = editor.selection.of(editor.level()).next().map(|(_, thing)| thing.layer());
    Some(match tool {
        Tool::Ruler => app.shows("px across"),
        Tool::Span => step?.ends_with("a span"),
        _ => step.is_some() && placed == tool.layer(),
    })
}

fn use_tile_mode(app: &mut Driver, mode: TileMode, stroke: Stroke) -> Option<bool> {
    // The cells are first cleared or painted, so that there is something to change or to take.
    let paints = !matches!(mode, TileMode::Eraser | TileMode::Picker | TileMode::Select);
    app.take(Action::TileMode(if paints { TileMode::Eraser } else { TileMode::Rectangle }))?.draw(stroke)?;
    let step = app.take(Action::TileMode(mode))?.step_of(|app| app.draw(stroke));
    Some(match mode {
        TileMode::Eraser => step? == "Erase cells",
        // What has been picked goes to the brush.
        TileMode::Picker => app.editor().tools.templates.tiles.mode == TileMode::Brush,
        TileMode::Select => app.editor().selection.cells.is_some(),
        TileMode::Brush | TileMode::Rectangle | TileMode::Line | TileMode::Fill => step? == "Paint cells",
    })
}

impl Driver {
    /// Backs out of any dialog, game or view, and shows the whole of the first room.
    fn return_to_the_room(&mut self) -> Option<&mut Self> {
        let is_back = |app: &Self| {
            let editor = app.editor();
            let is_elsewhere = editor.workbench.is_expanded || editor.world.is_open || editor.session.is_moving();
            editor.project.dialog.is_none() && !is_elsewhere
        };
        self.send(Event::PointerGone).key(Key::Escape);
        for _ in 0..5 {
            if is_back(self) {
                return self
                    .activate("Project")?
                    .activate("0-test")?
                    .take(Action::Tool(Tool::Select))?
                    .take(Action::Fit);
            }
            self.key(Key::Escape);
        }
        None
    }

    /// By its button if that is in the window, and else by the palette.
    fn take(&mut self, action: Action) -> Option<&mut Self> {
        let name = &action.spec().name;
        if self.rect_of(name).is_some() { self.activate(name) } else { Some(self.command(name)) }
    }

    /// As a screen reader does, for which a control need not be scrolled to.
    fn activate(&mut self, name: &str) -> Option<&mut Self> {
        self.window.query_all_by_label(name).next()?.click_accesskit();
        Some(self.frames(2))
    }

    fn rect_of(&self, name: &str) -> Option<Rect> {
        Some(self.window.query_all_by_label(name).last()?.rect())
    }

    fn place_in_world(&self, file: &str, pixel: [i32; 2]) -> Option<Pos2> {
        self.editor().world.rect_of(&self.path(file)).map(|_| self.world_pos(file, pixel))
    }

    /// Opposite corners of three by three frames of the shipped tileset, among its terrains.
    fn block_of(&self, sheet: &str, Stroke([share, _]): Stroke) -> Option<[Pos2; 2]> {
        self.rect_of(sheet)
            .filter(|_| self.editor().workbench.portrait().is_some_and(|it| it.sprite.frame_count() == 240))?;
        let first = 12 * (8.0 * share.y) as u32 + (10.0 * share.x) as u32;
        Some([first, first + 26].map(|frame| self.frame_pos(sheet, frame)))
    }

    fn draw(&mut self, stroke: Stroke) -> Option<&mut Self> {
        let size = self.editor().level().bounds().size();
        let level = Rect::from_min_max(self.pos([0, 0]), self.pos([size.w, size.h]));
        Some(self.drag_between(stroke.over(level)))
    }

    /// The name of the step that a gesture makes, if it makes one.
    fn step_of(&mut self, gesture: impl FnOnce(&mut Self) -> Option<&mut Self>) -> Option<String> {
        let before = self.editor().documents().history.done();
        let history = &gesture(self)?.editor().documents().history;
        history.name(before).filter(|_| history.done() > before).map(String::from)
    }
}
