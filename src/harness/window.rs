//! The editor's window with no screen, for the benchmarks.

use std::path::Path;
use std::sync::Arc;

use eframe::egui;

use crate::Point;
use crate::editor::Editor;
use crate::files::preferences::Home;
use crate::ui::App;

/// The whole editor at 1280×720 with no screen. Each frame is laid out and tessellated, and then dropped.
pub struct Window {
    app: App,
    context: egui::Context,
    seconds: f64,
}

impl Window {
    /// Opens `path`, keeping settings and recovery copies in `home`.
    pub fn open(path: &Path, home: &Path) -> Result<Self, crate::Error> {
        let editor = Editor::new(Some(path), Home::inside(home), Arc::new(|| {}))?;
        let context = egui::Context::default();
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

    /// How many cells the level has that are not empty.
    pub fn cells(&self) -> usize {
        self.app.editor().level().tiles().iter().map(|layer| layer.rows.count()).sum()
    }

    /// How many things are selected, how many steps can be undone, and how many ticks have been played.
    pub fn counts(&self) -> [usize; 3] {
        let editor = self.app.editor();
        [
            editor.selection.things.len(),
            editor.documents().history.done(),
            editor.session.moment().state.tick() as usize,
        ]
    }
}
