//! Hands and eyes for the editor's window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::editor::{Editor, Tester};
use crate::files::preferences::Home;
use crate::geometry::{Point, Rect};
use crate::model::{BoxKind, Layer, Outcome};
use crate::picture::{Place, Shape};
use crate::tasks::gamepad::{PadId, Signal};
use crate::ui::paint::to_egui;
use crate::ui::{App, TesterApp};

/// The walker's Feet are on the left ground at the start, and holding Right runs it into the spikes.
pub const LEVEL: &str = r#"Level(
    version: 1,
    size: (640, 360),
    player: (sprite: "walker", x: 40, y: 276),
    goal: (x: 560, y: 240, w: 16, h: 64),
    platforms: [
        (x: 0, y: 304, w: 320, h: 16, kind: Solid), // left
        (x: 320, y: 304, w: 320, h: 16, kind: Solid), // right
    ],
    viruses: [
        (sprite: "spikes", x: 200, y: 270),
    ],
)
"#;
pub const LEVEL_FILE: &str = "levels/0-test.ron";

/// The play-tester's window, at three ticks a frame.
pub fn tester_window(tester: Tester) -> Harness<'static, Option<TesterApp>> {
    let mut tester = Some(tester);
    let frame = move |ui: &mut egui::Ui, app: &mut Option<TesterApp>| match app {
        Some(app) => app.frame(ui),
        None => *app = tester.take().map(|tester| TesterApp::new(ui.ctx(), tester, Default::default())),
    };
    Harness::builder().with_step_dt(0.05).build_ui_state(frame, None)
}

/// The fields are in the order that they must be dropped in.
pub struct Driver {
    pub window: Harness<'static, Option<App>>,
    pub folder: Arc<tempfile::TempDir>,
}

impl Driver {
    pub fn new() -> Self {
        Self::with(LEVEL, 1.0)
    }

    pub fn with(level: &str, scale: f32) -> Self {
        let folder = crate::tests::copy_of_games();
        std::fs::write(folder.path().join("project").join(LEVEL_FILE), level).unwrap();
        Self::open(folder.into(), scale)
    }

    /// An editor on the project that is already in `folder`.
    pub fn open(folder: Arc<tempfile::TempDir>, scale: f32) -> Self {
        let project = folder.path().join("project");
        Self::open_at(folder, &project, scale)
    }

    pub fn open_at(folder: Arc<tempfile::TempDir>, project: &Path, scale: f32) -> Self {
        let mut editor = Some(Editor::new(Some(project), Home::inside(folder.path()), Arc::new(|| {})).unwrap());
        let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
            Some(app) => app.frame(ui),
            // Its fonts are there from the next frame on.
            None => *app = editor.take().map(|editor| App::new(ui.ctx(), editor)),
        };
        let builder =
            Harness::builder().with_size([1280.0, 720.0]).with_pixels_per_point(scale).with_step_dt(1.0 / 60.0);
        let mut driver = Self { window: builder.build_ui_state(frame, None), folder };
        driver.frames(3);
        driver
    }

    pub fn editor(&self) -> &Editor {
        self.window.state().as_ref().unwrap().editor()
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        self.window.state_mut().as_mut().unwrap().editor_mut()
    }

    /// Where the player is at the playhead.
    pub fn player_at(&self) -> Point {
        self.editor().session.moment().state.position()
    }

    /// How the whole attempt ends.
    pub fn ending(&self) -> Outcome {
        self.editor().session.run().fate().outcome
    }

    pub fn frames(&mut self, count: usize) -> &mut Self {
        self.window.run_steps(count);
        self
    }

    /// Runs frames until something has come of the work in the background.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..20_000 {
            if is_done(self) {
                return self.frames(2);
            }
            std::thread::sleep(Duration::from_millis(2));
            self.frames(1);
        }
        panic!("it never happened");
    }

    /// Runs frames until no work is left in the background.
    #[track_caller]
    pub fn settled(&mut self) -> &mut Self {
        self.until(|app| !app.editor().is_busy())
    }

    pub fn shows(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn until_shown(&mut self, text: &str) -> &mut Self {
        self.until(|driver| driver.shows(text))
    }

    /// Whether the canvas has this among its words.
    pub fn draws(&self, words: &str) -> bool {
        let text = |shape| if let Shape::Text { text, .. } = shape { Some(text) } else { None };
        self.editor().canvas_picture().draw().into_iter().filter_map(text).collect::<String>().contains(words)
    }

    /// Clicks the control that a screen reader would call `name`.
    #[track_caller]
    pub fn press(&mut self, name: &str) -> &mut Self {
        self.window.get_all_by_label(name).last().unwrap().scroll_to_me();
        self.frames(20).window.get_all_by_label(name).last().unwrap().click();
        self.frames(3)
    }

    #[track_caller]
    pub fn choose(&mut self, name: &str, item: &str) -> &mut Self {
        self.window.get_by_label(name).scroll_to_me();
        self.frames(20).window.get_by_label(name).click_secondary();
        self.frames(3).press(item)
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn ctrl(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::COMMAND, key)
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.window.key_press_modifiers(modifiers, key);
        self.frames(3)
    }

    pub fn hold(&mut self, key: Key, frames: usize) -> &mut Self {
        self.window.key_down(key);
        self.frames(frames).window.key_up(key);
        self.frames(1)
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.window.event(event);
        self.frames(1)
    }

    /// Has a gamepad signal something, and runs no frame.
    pub fn pad(&mut self, signal: Signal) -> &mut Self {
        self.window.state().as_ref().unwrap().gamepads().fake(PadId(0), signal);
        self
    }

    /// Types over what the field in focus holds, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.ctrl(Key::A).send(Event::Text(text.into())).key(Key::Enter)
    }

    /// Does a command by its name in the palette.
    pub fn command(&mut self, name: &str) -> &mut Self {
        self.ctrl(Key::K).enter(name)
    }

    pub fn drop_file(&mut self, file: &Path) -> &mut Self {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }
            fn bytes(&self) -> Result<Vec<u8>, String> {
                std::fs::read(&self.0).map_err(|error| error.to_string())
            }
        }
        self.window.input_mut().dropped_files.push(Arc::new(Dropped(file.into())));
        self.frames(3)
    }

    /// Where the middle of a pixel of the level is in the window.
    pub fn pos(&self, [x, y]: [i32; 2]) -> Pos2 {
        to_egui(self.editor().canvas.view.pos(Place::new(f64::from(x) + 0.25, f64::from(y) + 0.25)))
    }

    /// The middle of a frame, in the sheet of the workbench's sprite that is called `sheet`.
    pub fn frame_pos(&self, sheet: &str, frame: u32) -> Pos2 {
        let rect = self.window.get_by_label(sheet).rect();
        let sprite = self.editor().workbench.portrait().unwrap().sprite;
        let middle = sprite.source(frame).unwrap().centre();
        rect.min
            + egui::vec2(middle.x as f32, middle.y as f32) * rect.width()
                / sprite.sheet.as_ref().unwrap().size().w as f32
    }

    /// What Copy puts on the clipboard.
    pub fn copy(&mut self) -> String {
        self.send(Event::Copy);
        let mut commands = self.window.output().platform_output.commands.iter();
        commands
            .find_map(
                |command| if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None },
            )
            .unwrap()
    }

    pub fn sprite_pos(&self, point: Point) -> Pos2 {
        to_egui(self.editor().workbench.view.pos(point))
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool, modifiers: Modifiers) -> &mut Self {
        self.send(Event::PointerMoved(pos));
        self.window.event_modifiers(
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers },
            modifiers,
        );
        self.frames(1)
    }

    pub fn click_with(&mut self, modifiers: Modifiers, at: [i32; 2]) -> &mut Self {
        let pos = self.pos(at);
        self.button(pos, true, modifiers).button(pos, false, modifiers).frames(1)
    }

    pub fn click(&mut self, at: [i32; 2]) -> &mut Self {
        self.click_with(Modifiers::NONE, at)
    }

    /// Drags, and does not let go.
    pub fn pull(&mut self, from: Pos2, to: Pos2) -> &mut Self {
        self.button(from, true, Modifiers::NONE)
            .send(Event::PointerMoved(from.lerp(to, 0.5)))
            .send(Event::PointerMoved(to))
    }

    pub fn drag_between(&mut self, [from, to]: [Pos2; 2]) -> &mut Self {
        self.pull(from, to).button(to, false, Modifiers::NONE).frames(1)
    }

    pub fn drag(&mut self, from: [i32; 2], to: [i32; 2]) -> &mut Self {
        self.drag_between([self.pos(from), self.pos(to)])
    }

    pub fn rects(&self, layer: Layer) -> Vec<Rect> {
        let editor = self.editor();
        editor.level().layer(layer).map(|(_, thing)| editor.documents().sprites().frame_of(thing)).collect()
    }

    pub fn hitbox(&self, sprite: &str, kind: BoxKind) -> Rect {
        self.editor().documents().sprites().get(sprite).unwrap().first(&kind).unwrap()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join("project").join(file)
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn write(&mut self, file: &str, text: &str) -> &mut Self {
        std::fs::write(self.path(file), text).unwrap();
        self
    }
}
