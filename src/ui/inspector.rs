//! The fields of the selected things or, with none, of the level.

use eframe::egui::{self, Ui};
use egui_phosphor::regular as icons;
use itertools::Itertools;

use super::form::{Form, SpriteChoice};
use super::widgets::{
    add_menu, check, heading, icon_button, named, note, number, pick, point_field, remember, row, tighten,
};
use super::{PanelContext, browser};
use crate::editor::{Action, Align, Command, Editor, ThingEdit};
use crate::files;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::field::{Field, Kind};
use crate::model::{FieldEdit, FieldPath, IdSet, Layer, Role, Thing, Value, ZoneKind, limits};

/// Points past this are only dragged on the canvas.
const MOST_POINTS: usize = 32;

/// Worked out again only when the selection or the level changes, since there may be very many things.
#[derive(Clone, Default)]
struct Summary {
    things: IdSet,
    generation: u64,
    bounds: Rect,
    /// If they are all of one.
    layer: Option<Layer>,
    form: Form,
}

impl Summary {
    fn update(&mut self, editor: &Editor) {
        let documents = editor.documents();
        let is_same_selection = self.things == editor.selection.things;
        if is_same_selection && self.generation == documents.generation {
            return;
        }
        self.things = editor.selection.things.clone();
        self.bounds = editor.selection.bounds(documents.level(), documents.sprites()).unwrap_or_default();
        // A drag of several changes only their places.
        if is_same_selection && editor.tools.is_dragging() && self.things.len() > 1 {
            return;
        }
        self.generation = documents.generation;
        self.form = Form::default();
        // Of a crowd, most are copies of the last few, and add nothing that the form shows.
        let mut unlike = Vec::<&Thing>::new();
        editor.selection.of(documents.level()).for_each(|(_, thing)| {
            if !unlike.iter().rev().take(8).any(|other| thing.is_copy_of(other)) {
                unlike.push(thing);
            }
        });
        self.layer = unlike.iter().map(|thing| thing.layer()).all_equal_value().ok();
        unlike.into_iter().for_each(|thing| self.form.add(thing));
    }
}

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    ui.take_available_space();
    let things = &cx.editor.selection.things;
    if things.is_empty() {
        return level_settings(ui, cx);
    }
    remember(ui, "summary", |ui, summary: &mut Summary| {
        summary.update(cx.editor);
        let title = match (things.len(), summary.layer) {
            (1, _) => cx.editor.selection.single(cx.editor.level()).map_or("", |(_, thing)| thing.noun()).into(),
            (count, layer) => format!("{count} {}", layer.map_or("things", Layer::field)),
        };
        heading(ui, &title, |ui| {
            cx.icon(ui, Action::Delete, icons::TRASH);
            cx.icon(ui, Action::Duplicate, icons::COPY);
            more_settings(ui, cx, &summary.form);
        });
        // Text that is being typed for one selection must not be given to the next.
        let id = (things.iter().next(), things.len());
        egui::ScrollArea::vertical()
            .id_salt(id)
            .auto_shrink(false)
            .show(ui, |ui| ui.push_id(id, |ui| fields(ui, cx, summary)));
    });
}

fn edit_things(edit: FieldEdit) -> Command {
    Command::Things(ThingEdit::Field(edit))
}

/// Whether a field means anything for these things.
fn applies(field: &Field, editor: &Editor) -> bool {
    !matches!(field.name, "to" | "at") || are_exits(editor)
}

fn are_exits(editor: &Editor) -> bool {
    editor.selection.of(editor.level()).take(1000).all(|(_, thing)| thing.is_zone(&ZoneKind::Exit))
}

fn more_settings(ui: &mut Ui, cx: &mut PanelContext, form: &Form) {
    let editor = cx.editor;
    let sprites = SpriteChoice { documents: editor.documents(), role: Role::Tile };
    if form.has_offers(|field| applies(field, editor)) {
        let edit = add_menu(ui, "Add a setting", |ui| form.offers(ui, sprites, |field| applies(field, editor)));
        cx.send_any(edit.flatten().map(edit_things));
    }
}

/// The level that the selected exits lead to.
fn destination(ui: &mut Ui, cx: &mut PanelContext, form: &Form) {
    let documents = cx.editor.documents();
    let Some((file, field)) = documents.level_file().zip(form.value("to")) else { return };
    let nowhere = "nowhere: it only wins";
    let shown = match field {
        Some(Value::Text(to)) => to,
        Some(_) => nowhere,
        None => "–",
    };
    let levels = documents.levels().iter().map(|level| files::relative(file, level));
    let options =
        || [(Value::None, nowhere.into())].into_iter().chain(levels.map(|to| (Value::Text(to.as_str().into()), to)));
    let chosen = row(ui, "Leads to", |ui| pick(ui, "Leads to", shown, 180.0, options));
    cx.send_any(chosen.map(|to| edit_things(FieldEdit::set(FieldPath::to("to"), to))));
}

fn level_settings(ui: &mut Ui, cx: &mut PanelContext) {
    let documents = cx.editor.documents();
    let Some(file) = documents.level_file() else { return note(ui, "No level is open.") };
    heading(ui, "Level", |ui| {
        named(ui.menu_button(icons::DOTS_THREE, |ui| browser::file_menu(ui, cx, file)).response, "The level's file");
    });
    let form = Form::of(documents.level().settings());
    egui::ScrollArea::vertical().id_salt(file).auto_shrink(false).show(ui, |ui| {
        let edit = ui.push_id(file, |ui| {
            form.show(ui, SpriteChoice { documents, role: Role::Scenery }, |field| field.name != "world")
        });
        cx.send_any(edit.inner.map(Command::Settings));
    });
}

fn fields(ui: &mut Ui, cx: &mut PanelContext, Summary { bounds, layer, form, .. }: &Summary) {
    let editor = cx.editor;
    let sprites = SpriteChoice { documents: editor.documents(), role: layer.map_or(Role::Scenery, Layer::role) };
    ui.horizontal(|ui| {
        for (axis, name) in Axis::BOTH.into_iter().zip(["x", "y"]) {
            let to = number(ui, name, name, Some(bounds.start(axis)), limits::COORDINATE);
            cx.send_any(to.map(|to| Command::Things(ThingEdit::Nudge(axis.offset(to - bounds.start(axis))))));
        }
        cx.send_any(form.show_inline(ui, "", sprites, |field| matches!(field.name, "w" | "h")).map(edit_things));
    });
    if editor.selection.things.len() > 1 {
        arrange(ui, cx);
    }
    let is_plain = |field: &Field| {
        let is_sprite = matches!(field.kind.without_option(), Kind::Sprite);
        let is_shared = layer.is_some() || !(is_sprite || field.name == "kind");
        !matches!(field.name, "x" | "y" | "w" | "h" | "to" | "path" | "props") && is_shared && applies(field, editor)
    };
    cx.send_any(form.show(ui, sprites, is_plain).map(|edit| match (layer, edit.value()) {
        (Some(Layer::Start), Value::Text(player)) => Command::PlayAs(player.clone()),
        _ => edit_things(edit),
    }));
    if are_exits(editor) {
        destination(ui, cx, form);
    }
    path(ui, cx, form, *layer, sprites);
    cx.send_any(form.show(ui, sprites, |field| field.name == "props").map(edit_things));
}

fn arrange(ui: &mut Ui, cx: &mut PanelContext) {
    let buttons = [
        (Action::Align(Align::Edge(Side::Left)), icons::ALIGN_LEFT_SIMPLE),
        (Action::Align(Align::Middle(Axis::X)), icons::ALIGN_CENTER_HORIZONTAL_SIMPLE),
        (Action::Align(Align::Edge(Side::Right)), icons::ALIGN_RIGHT_SIMPLE),
        (Action::Align(Align::Edge(Side::Top)), icons::ALIGN_TOP_SIMPLE),
        (Action::Align(Align::Middle(Axis::Y)), icons::ALIGN_CENTER_VERTICAL_SIMPLE),
        (Action::Align(Align::Edge(Side::Bottom)), icons::ALIGN_BOTTOM_SIMPLE),
        (Action::Distribute(Axis::X), icons::COLUMNS),
        (Action::Distribute(Axis::Y), icons::ROWS),
    ];
    row(ui, "Arrange", |ui| {
        tighten(ui, 0.0, 4.0);
        for (action, icon) in buttons {
            cx.icon(ui, action, icon);
        }
    });
}

/// A new path starts from each thing's own place, so it is more than a field's default.
fn path(ui: &mut Ui, cx: &mut PanelContext, form: &Form, layer: Option<Layer>, sprites: SpriteChoice) {
    let Some((moves, timing)) = form.record("path") else { return };
    let is_flag = |field: &Field| matches!(field.kind, Kind::Flag);
    let has_use = |field: &Field| field.name != "turns" || layer != Some(Layer::Platform);
    let of_path = |edit: FieldEdit| edit_things(edit.within("path"));
    row(ui, "Path", |ui| {
        tighten(ui, 4.0, 4.0);
        cx.send_any(check(ui, "Moves", "Moves", moves).map(|moves| Command::Things(ThingEdit::Moves(moves))));
        cx.send_any(timing.show_inline(ui, "Path", sprites, |field| is_flag(field) && has_use(field)).map(of_path));
        if moves == Some(true) {
            if icon_button(ui, icons::PLUS, "Add a point").clicked() {
                cx.send(Command::Things(ThingEdit::AddPoint));
            }
        } else if layer == Some(Layer::Virus)
            && named(ui.button("Patrol"), "Patrol")
                .on_hover_text("Walks the ground that it stands on, and turns round at the ends.")
                .clicked()
        {
            cx.act(Action::Patrol);
        }
    });
    if moves != Some(false) {
        ui.horizontal(|ui| cx.send_any(timing.show_inline(ui, "Path", sprites, |field| !is_flag(field)).map(of_path)));
    }
    let Some((_, thing)) = cx.editor.selection.single(cx.editor.level()) else { return };
    let points = thing.path().into_iter().flat_map(|path| path.points()).map(|offset| thing.at + offset);
    for (at, point) in points.enumerate().take(MOST_POINTS) {
        let edit = row(ui, &format!("Point {}", at + 1), |ui| point_fields(ui, at, point));
        cx.send_any(edit.map(Command::Things));
    }
}

fn point_fields(ui: &mut Ui, at: usize, point: Point) -> Option<ThingEdit> {
    let moved = point_field(ui, &format!("Point {}", at + 1), point);
    let is_removed = icon_button(ui, icons::X, &format!("Remove point {}", at + 1)).clicked();
    (is_removed || moved.is_some()).then_some(ThingEdit::Point(at, moved))
}
