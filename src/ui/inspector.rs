//! The fields of the selected things.

use eframe::egui::{self, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{check, choice, heading, icon_button, number, pick, props, remember, row};
use super::{Desk, level_settings};
use crate::editor::{Action, Align, Command, Editor, ThingEdit};
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{Body, IdSet, Layer, Name, PlatformKind, Props, Thing, limits};

/// Points past this are only dragged on the canvas.
const MOST_POINTS: usize = 32;

/// A value that the selected things which have one may share.
#[derive(Clone, Debug, Default, PartialEq)]
enum Shared<T> {
    #[default]
    Absent,
    Same(T),
    Mixed,
}

impl<T: PartialEq + Clone> Shared<T> {
    fn add(&mut self, value: Option<&T>) {
        match (&*self, value) {
            (Self::Absent, Some(value)) => *self = Self::Same(value.clone()),
            (Self::Same(old), Some(value)) if old != value => *self = Self::Mixed,
            _ => {}
        }
    }

    /// `None` if there is no field to show, and `Some(None)` if they differ.
    fn field(&self) -> Option<Option<T>> {
        match self {
            Self::Absent => None,
            Self::Same(value) => Some(Some(value.clone())),
            Self::Mixed => Some(None),
        }
    }
}

/// Worked out again only when the selection or the level changes, since there may be very many things.
#[derive(Clone, Default)]
struct Summary {
    of: Option<(IdSet, u64)>,
    bounds: Rect,
    layer: Shared<Layer>,
    size: [Shared<i32>; 2],
    kind: Shared<PlatformKind>,
    sprite: Shared<Option<Name>>,
    flips: [Shared<bool>; 2],
    parallax: Shared<f64>,
    repeat: Shared<bool>,
    moves: Shared<bool>,
    speed: Shared<f64>,
    wait: Shared<u32>,
    phase: Shared<u32>,
    loops: Shared<bool>,
    /// Those that they all have alike.
    props: Option<Props>,
}

impl Summary {
    fn update(&mut self, editor: &Editor) {
        let of = Some((editor.selection.clone(), editor.workspace.generation));
        if self.of != of {
            *self = Self { of, bounds: editor.selection_bounds().unwrap_or_default(), ..Self::default() };
            editor.selected().for_each(|(_, thing)| self.add(thing));
        }
    }

    fn add(&mut self, thing: &Thing) {
        let (layer, path) = (thing.layer(), thing.path());
        self.layer.add(Some(&layer));
        self.kind.add(thing.platform_kind().as_ref());
        self.sprite.add(Some(&thing.sprite().cloned()));
        for axis in Axis::BOTH {
            self.size[axis as usize].add(thing.rect().map(|rect| rect.size().on(axis)).as_ref());
            self.flips[axis as usize]
                .add((thing.rect().is_none() && layer.is_list()).then_some(&thing.flip().on(axis)));
        }
        if let Body::Scenery { parallax, repeat, .. } = &thing.body {
            self.parallax.add(Some(&parallax.get()));
            self.repeat.add(Some(repeat));
        }
        self.moves.add(layer.can_move().then_some(&path.is_some()));
        self.speed.add(path.map(|path| path.speed.get()).as_ref());
        self.wait.add(path.map(|path| &path.wait));
        self.phase.add(path.map(|path| &path.phase));
        self.loops.add(path.map(|path| path.loops()).as_ref());
        self.props
            .get_or_insert_with(|| thing.props().clone())
            .retain(|name, value| thing.props().get(name) == Some(value));
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.take_available_space();
    let selection = &desk.editor.selection;
    if selection.is_empty() {
        return level_settings::show(ui, desk);
    }
    remember(ui, "summary", |ui, summary: &mut Summary| {
        summary.update(desk.editor);
        let title = match (selection.len(), &summary.layer) {
            (1, Shared::Same(layer)) => layer.noun().into(),
            (count, Shared::Same(layer)) => format!("{count} {}", layer.field()),
            (count, _) => format!("{count} things"),
        };
        heading(ui, &title, |ui| {
            desk.icon(ui, Action::Delete, icons::TRASH);
            desk.icon(ui, Action::Duplicate, icons::COPY);
        });
        // Text that is being typed for one selection must not be given to the next.
        egui::ScrollArea::vertical().id_salt((selection.iter().next(), selection.len())).auto_shrink(false).show(
            ui,
            |ui| {
                let edits =
                    ui.push_id((selection.iter().next(), selection.len()), |ui| fields(ui, desk, summary)).inner;
                edits.into_iter().for_each(|edit| desk.send(Command::Things(edit)));
            },
        );
    });
}

fn fields(ui: &mut Ui, desk: &mut Desk, summary: &Summary) -> Vec<ThingEdit> {
    let mut edits = Vec::new();
    ui.horizontal(|ui| {
        for (axis, name) in Axis::BOTH.into_iter().zip(["x", "y"]) {
            edits.extend(
                number(ui, name, name, Some(summary.bounds.start(axis)), limits::COORDINATE)
                    .map(|at| ThingEdit::Place(axis, at)),
            );
        }
        for (axis, name) in Axis::BOTH.into_iter().zip(["w", "h"]) {
            let length =
                summary.size[axis as usize].field().and_then(|value| number(ui, name, name, value, limits::LENGTH));
            edits.extend(length.map(|length| ThingEdit::Length(axis, length)));
        }
    });
    if desk.editor.selection.len() > 1 {
        arrange(ui, desk);
    }
    if let Some(kind) = summary.kind.field() {
        edits.extend(row(ui, "Kind", |ui| choice(ui, kind)).map(ThingEdit::Kind));
    }
    if let Shared::Same(layer) = summary.layer {
        edits.extend(sprite_field(ui, desk.editor, layer, &summary.sprite));
    }
    if summary.flips[0] != Shared::Absent {
        row(ui, "Flip", |ui| {
            for (axis, name) in Axis::BOTH.into_iter().zip(["Across", "Upside down"]) {
                edits.extend(
                    check(ui, name, summary.flips[axis as usize].field().flatten()).map(|_| ThingEdit::Flip(axis)),
                );
            }
        });
    }
    if let Some((parallax, repeat)) = summary.parallax.field().zip(summary.repeat.field()) {
        row(ui, "Parallax", |ui| {
            edits.extend(number(ui, "Parallax", "", parallax, 0.0..=limits::PARALLAX).map(ThingEdit::Parallax));
            edits.extend(check(ui, "Repeats", repeat).map(ThingEdit::Repeat));
        });
    }
    path_fields(ui, desk.editor, summary, &mut edits);
    edits.extend(
        summary.props.as_ref().and_then(|all| props(ui, all)).map(|(name, value)| ThingEdit::Prop(name, value)),
    );
    edits
}

fn arrange(ui: &mut Ui, desk: &mut Desk) {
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
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 4.0);
        buttons.into_iter().for_each(|(action, icon)| drop(desk.icon(ui, action, icon)));
    });
}

fn sprite_field(ui: &mut Ui, editor: &Editor, layer: Layer, sprite: &Shared<Option<Name>>) -> Option<ThingEdit> {
    let is_tile = matches!(layer, Layer::Platform | Layer::Goal);
    let shown = match sprite {
        Shared::Same(Some(name)) if editor.workspace.sprites().get(name).is_none() => format!("{name} (missing)"),
        Shared::Same(name) => name.as_deref().unwrap_or("no tile").into(),
        _ => "–".into(),
    };
    let options = || {
        is_tile
            .then(|| (None, "no tile".into()))
            .into_iter()
            .chain(editor.sprites_suiting(layer).map(|name| (Some(name.clone()), name.to_string())))
    };
    let name = if is_tile { "Tile" } else { "Sprite" };
    row(ui, name, |ui| pick(ui, name, &shown, 150.0, options)).map(ThingEdit::Sprite)
}

fn path_fields(ui: &mut Ui, editor: &Editor, summary: &Summary, edits: &mut Vec<ThingEdit>) {
    let Some(moves) = summary.moves.field() else { return };
    row(ui, "Path", |ui| {
        edits.extend(check(ui, "Moves", moves).map(ThingEdit::Moves));
        edits.extend(summary.loops.field().and_then(|loops| check(ui, "Loops", loops)).map(ThingEdit::Loops));
        if moves == Some(true) && icon_button(ui, icons::PLUS, "Add a point").clicked() {
            edits.push(ThingEdit::AddPoint);
        }
    });
    let Some(((speed, wait), phase)) = summary.speed.field().zip(summary.wait.field()).zip(summary.phase.field())
    else {
        return;
    };
    ui.horizontal(|ui| {
        edits.extend(number(ui, "Speed", "speed", speed, limits::LEAST_SPEED..=limits::SPEED).map(ThingEdit::Speed));
        edits.extend(number(ui, "Wait", "wait", wait, 0..=limits::TICKS).map(ThingEdit::Wait));
        edits.extend(number(ui, "Phase", "phase", phase, 0..=limits::TICKS).map(ThingEdit::Phase));
    });
    let Some(thing) = editor.selection.single().and_then(|id| editor.level().thing(id)) else { return };
    for (at, point) in thing
        .path()
        .into_iter()
        .flat_map(|path| path.points())
        .map(|offset| thing.at + offset)
        .enumerate()
        .take(MOST_POINTS)
    {
        let name = format!("Point {}", at + 1);
        row(ui, &name, |ui| {
            let [x, y] = [("x", point.x), ("y", point.y)]
                .map(|(axis, value)| number(ui, &format!("{name} {axis}"), axis, Some(value), limits::COORDINATE));
            if x.or(y).is_some() {
                edits.push(ThingEdit::Point(at, Some(Point::new(x.unwrap_or(point.x), y.unwrap_or(point.y)))));
            }
            if icon_button(ui, icons::X, &format!("Remove point {}", at + 1)).clicked() {
                edits.push(ThingEdit::Point(at, None));
            }
        });
    }
}
