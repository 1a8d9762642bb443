//! A level that an import would make. It can be zoomed, and a click on a tile gives that tile a meaning.

use eframe::egui::{self, Popup, RichText, Sense, SetOpenCommand, Ui};

use crate::editor::Planned;
use crate::game::{Moment, Origin, Stage};
use crate::model::{Meaning, Named};
use crate::picture::{Overlays, Pos, Scene, Sketch, View};
use crate::tasks::import::Choices;
use crate::ui::paint::to_pos;
use crate::ui::widgets::{fitted_view, named, note, remember};
use crate::ui::{PanelContext, theme};

#[derive(Clone, Default)]
struct Preview {
    /// Until it is zoomed or dragged, it shows the whole level.
    view: Option<View>,
    /// The tile that was last clicked.
    picked: Option<(String, Meaning)>,
}

/// Shows the plan's level `at` in `rect`.
pub fn show(ui: &mut Ui, cx: &mut PanelContext, rect: egui::Rect, planned: &Planned, at: usize, choices: &mut Choices) {
    let level = &planned.plan.levels[at].level;
    let response = named(ui.interact(rect, ui.id().with("preview"), Sense::click_and_drag()), "Preview");
    remember(ui, "preview", |ui, preview: &mut Preview| {
        let whole = fitted_view(ui, rect, level.bounds());
        let mut view = preview.view.map_or(whole, |own| View { area: whole.area, ..own });
        let pointer = response.hover_pos().map(to_pos);
        let wheel = ui.input(|input| input.smooth_scroll_delta.y);
        if let Some(pointer) = pointer.filter(|_| wheel != 0.0 || response.dragged()) {
            view.zoom_at(pointer, view.zoom * f64::from(wheel / 200.0).exp());
            view.pan(Pos::new(response.drag_delta().x, response.drag_delta().y));
            preview.view = Some(view);
        }

        let stage = Stage::new(level, &planned.plan.sprites);
        let moment = Moment::still(&stage, Origin::Start.state(&stage));
        let mut sketch = Sketch::new(view);
        Scene::new(&stage, &moment, Overlays::BOXES).draw(&mut sketch);
        cx.textures.paint(&ui.painter_at(rect), &sketch.finish());

        let tile = pointer.and_then(|pointer| planned.tile_at(at, view.place(pointer).floor()));
        if response.clicked() {
            preview.picked = tile.map(|(name, meaning)| (name.into(), meaning));
        }
        match tile {
            Some((name, meaning)) => note(ui, format!("{name} is {}. Click to change that.", meaning.name())),
            None => note(ui, "Scroll to zoom. Click a tile to give it a meaning."),
        }
        if let Some((name, present)) = &preview.picked {
            let opens = response.clicked().then_some(SetOpenCommand::Bool(true));
            Popup::menu(&response).open_memory(opens).at_pointer_fixed().show(|ui| menu(ui, name, *present, choices));
        }
    });
}

/// Those that a slice, or any other part, can be given.
pub fn meanings(is_slice: bool) -> impl Iterator<Item = Meaning> {
    Meaning::ALL.iter().copied().filter(move |meaning| meaning.suits(is_slice))
}

fn menu(ui: &mut Ui, tile: &str, present: Meaning, choices: &mut Choices) {
    ui.label(RichText::new(tile).color(theme::FAINT));
    for meaning in meanings(false) {
        if ui.selectable_label(meaning == present, meaning.name()).clicked() {
            choices.casting.give(tile, meaning);
        }
    }
}
