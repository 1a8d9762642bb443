//! What the benchmarks and the fuzzers need of the inside. This is no part of the public API.

use std::path::Path;
use std::sync::Arc;

use eframe::egui;

use crate::analysis::fit;
use crate::analysis::solver::{self, Effort, Verdict};
use crate::editor::Editor;
use crate::files::preferences::Home;
use crate::files::{Layout, Loaded, ron};
use crate::game::{Attempt, Origin, Run, Stage};
use crate::tasks::{Progress, import};
use crate::ui::App;
use crate::{Inputs, Level, Point, Role, Sprite, Sprites};

/// The whole editor at 1280×720 with no screen. Each frame is laid out and tessellated, and then dropped.
pub struct Window {
    app: App,
    context: egui::Context,
    seconds: f64,
}

impl Window {
    /// Opens `path`, keeping settings and recovery copies in `home`.
    pub fn open(path: &Path, home: &Path) -> Result<Self, crate::Error> {
        let (editor, context) =
            (Editor::new(Some(path), Home::inside(home), Arc::new(|| {}))?, egui::Context::default());
        Ok(Self { app: App::new(&context, editor), context, seconds: 0.0 })
    }

    /// Runs one frame of 1/60 s, and returns how many vertices it came to.
    pub fn frame(&mut self, events: Vec<egui::Event>) -> usize {
        self.seconds += 1.0 / 60.0;
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0)));
        let input = egui::RawInput { screen_rect, time: Some(self.seconds), events, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.app.frame(ui));
        output.textures_delta.clear();
        let vertices = |primitive: &egui::ClippedPrimitive| match &primitive.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.vertices.len(),
            egui::epaint::Primitive::Callback(_) => 0,
        };
        self.context.tessellate(output.shapes, output.pixels_per_point).iter().map(vertices).sum()
    }

    /// Where a point of the level is in the window.
    pub fn pos(&self, point: Point) -> egui::Pos2 {
        let pos = self.app.editor().canvas.view.pos(point);
        egui::pos2(pos.x, pos.y)
    }

    /// Whether work goes on in the background.
    pub fn is_busy(&self) -> bool {
        self.app.editor().is_busy()
    }

    /// How many things are selected, how many steps can be undone, and how many ticks have been played.
    pub fn counts(&self) -> [usize; 3] {
        let editor = self.app.editor();
        [editor.selection.len(), editor.history.counts()[0], editor.session.moment().state.tick() as usize]
    }
}

/// A run that has been played, and can be sought in.
pub struct Timeline(Run);

impl Timeline {
    /// Plays `inputs` from the start, as the editor does after an edit, with *Keep going* on.
    pub fn play(level: &Level, sprites: &Sprites, inputs: &Inputs) -> Self {
        let mut run = Run::new(
            Stage::new(level, sprites),
            Attempt { origin: Origin::Start, inputs: inputs.clone() },
            true,
            false,
        );
        run.catch_up(u32::MAX);
        Self(run)
    }

    /// How many ticks it has.
    pub fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    /// Where the player is on `tick`.
    pub fn seek(&self, tick: u32) -> Point {
        self.0.seek(tick).state.position()
    }
}

/// A winning run, if the solver finds one.
pub fn solve(level: &Level, sprites: &Sprites) -> Option<Inputs> {
    match solver::solve(&Stage::new(level, sprites), None, Effort::Full, &|| false).verdict {
        Verdict::Beatable(inputs) => Some(inputs),
        _ => None,
    }
}

/// How many boxes are fitted to a player's art.
pub fn fit(sprite: &Sprite) -> usize {
    fit::propose(sprite, Role::Player, fit::Options::default()).map_or(0, |boxes| boxes.len())
}

/// A level, sprite or replay in standard form, if `bytes` are one.
pub fn tidy(bytes: &[u8]) -> Option<String> {
    Loaded::parse(Path::new("file.ron"), bytes.into(), None).ok().map(|loaded| ron::write(&loaded.content))
}

/// Things on the clipboard in standard form, if `text` holds some.
pub fn tidy_clipboard(text: &str) -> Option<String> {
    ron::parse_things(text).ok().map(|things| ron::write_things(&things.iter().collect::<Vec<_>>()))
}

/// The levels and sprites that importing `bytes` as the file `path` would write.
pub fn import(path: &Path, bytes: &[u8]) -> Option<Vec<String>> {
    let source = crate::formats::read(path, bytes.into(), Default::default()).ok()?;
    let plan = import::plan(
        path,
        &source,
        &Default::default(),
        &Layout::at(&path.with_file_name("none")),
        &Progress::default(),
    )
    .ok()?;
    let sprites =
        plan.made.iter().map(|name| crate::model::Document::Sprite(plan.sprites.or_placeholder(name).clone()));
    Some(
        plan.levels
            .iter()
            .map(|(_, level)| level.clone().into())
            .chain(sprites)
            .map(|document| ron::write(&document))
            .collect(),
    )
}

/// The values that `--vary` would take.
pub fn vary(text: &str) -> Option<Vec<f64>> {
    text.parse::<crate::analysis::vary::Variation>().ok()?.values().ok()
}
