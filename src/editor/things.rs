//! Edits to the selected things, and the clipboard.

use super::{Editor, Effect, Surface, Tool};
use crate::files::ron;
use crate::geometry::{Axis, Point, Rect};
use crate::model::{Body, Decimal, Layer, Name, Path, PlatformKind, Role, Thing, ThingId};

/// How far off a new point of a path is put.
const NEW_LEG: Point = Point::new(64, 0);

/// A change to every selected thing that it suits.
#[derive(Clone, Debug, PartialEq)]
pub enum ThingEdit {
    Nudge(Point),
    /// Moves them together, so that the first edge along this axis is here.
    Place(Axis, i32),
    Length(Axis, i32),
    Kind(PlatformKind),
    Sprite(Option<Name>),
    Flip(Axis),
    Parallax(f64),
    Repeat(bool),
    Moves(bool),
    Speed(f64),
    Wait(u32),
    Phase(u32),
    Loops(bool),
    AddPoint,
    /// One point of a path, by its place in the list: set to a place in the level, or removed.
    Point(usize, Option<Point>),
    Prop(String, Option<String>),
}

impl ThingEdit {
    fn step_name(&self) -> String {
        let axis_word = |axis: &Axis, words: [&str; 2]| words[*axis as usize].to_string();
        match self {
            Self::Nudge(_) => "Nudge".into(),
            Self::Place(axis, _) => axis_word(axis, ["Set x", "Set y"]),
            Self::Length(axis, _) => axis_word(axis, ["Set the width", "Set the height"]),
            Self::Kind(_) => "Set the kind".into(),
            Self::Sprite(_) => "Set the sprite".into(),
            Self::Flip(_) => "Flip".into(),
            Self::Parallax(_) => "Set the parallax".into(),
            Self::Repeat(_) => "Set repeating".into(),
            Self::Moves(moves) => if *moves { "Add a path" } else { "Remove a path" }.into(),
            Self::Speed(_) => "Set a path's speed".into(),
            Self::Wait(_) => "Set a path's wait".into(),
            Self::Phase(_) => "Set a path's phase".into(),
            Self::Loops(_) => "Set a path's loop".into(),
            Self::AddPoint => "Add a point".into(),
            Self::Point(at, to) => format!("{} point {}", if to.is_some() { "Move" } else { "Remove" }, at + 1),
            Self::Prop(name, _) => format!("Set the prop {name}"),
        }
    }

    pub(super) fn apply(&self, thing: &mut Thing) {
        match (self, &mut thing.body) {
            (Self::Nudge(by), _) => thing.at += *by,
            (Self::Length(axis, length), Body::Platform { size, .. } | Body::Goal { size, .. }) => {
                *(if *axis == Axis::X { &mut size.w } else { &mut size.h }) = *length;
            }
            (Self::Kind(new), Body::Platform { kind, .. }) => *kind = *new,
            (Self::Sprite(name), _) => thing.set_sprite(name.clone()),
            (Self::Flip(axis), _) => thing.set_flip(thing.flip().toggled(*axis)),
            (Self::Parallax(new), Body::Scenery { parallax, .. }) => *parallax = Decimal::new(*new),
            (Self::Repeat(new), Body::Scenery { repeat, .. }) => *repeat = *new,
            (Self::Moves(moves), _) => {
                let path = thing.path().cloned().unwrap_or_else(|| Path::new([NEW_LEG], Decimal::new(1.0), false));
                thing.set_path(moves.then_some(path));
            }
            (Self::Prop(name, value), _) => {
                let mut props = thing.props().clone();
                props.remove(name);
                props.extend(value.clone().map(|value| (name.clone(), value)));
                thing.set_props(props);
            }
            _ => thing.set_path(thing.path().and_then(|path| self.apply_to_path(path.clone(), thing.at))),
        }
    }

    /// A path that loses its last point is no path.
    fn apply_to_path(&self, mut path: Path, home: Point) -> Option<Path> {
        let (mut points, mut loops): (Vec<_>, _) = (path.points().collect(), path.loops());
        match *self {
            Self::Speed(speed) => path.speed = Decimal::new(speed),
            Self::Wait(ticks) => path.wait = ticks,
            Self::Phase(ticks) => path.phase = ticks,
            Self::Loops(new) => loops = new,
            Self::AddPoint => points.push(points[points.len() - 1] + NEW_LEG),
            Self::Point(at, to) if at < points.len() => drop(points.splice(at..=at, to.map(|to| to - home))),
            _ => {}
        }
        (!points.is_empty()).then(|| path.rerouted(points, loops))
    }
}

impl Editor {
    pub fn selected(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        let level = self.level();
        self.selection.iter().filter_map(|id| Some((id, level.thing(id)?)))
    }

    /// What the selected things cover at their own places.
    pub fn selection_bounds(&self) -> Option<Rect> {
        Rect::around(self.selected().map(|(_, thing)| self.workspace.sprites().frame_of(thing)))
    }

    /// Whether things of this layer can be picked.
    pub(super) fn can_touch(&self, layer: Layer) -> bool {
        !self.preferences.hidden.has(layer) && !self.preferences.locked.has(layer)
    }

    /// A single sprite that is selected is also shown in the workbench.
    pub(super) fn select(&mut self, ids: impl IntoIterator<Item = ThingId>) {
        (self.selection, self.focus) = (ids.into_iter().collect(), Surface::Level);
        let single = self.selection.single().and_then(|id| self.level().thing(id));
        if let Some(name) = single.filter(|thing| thing.rect().is_none()).and_then(Thing::sprite).cloned() {
            self.workbench.show(name);
        }
    }

    pub(super) fn select_from_list(&mut self, id: ThingId, toggles: bool) {
        if self.level().thing(id).is_none() {
            return;
        }
        self.take_tool(Tool::Select);
        if toggles {
            self.selection.toggle(id);
        } else {
            self.select([id]);
            self.bring_selection_into_view();
        }
    }

    pub(super) fn select_all(&mut self) {
        let all = self.level().things().filter(|(_, thing)| self.can_touch(thing.layer()) && !thing.is_backdrop());
        let all: Vec<_> = all.map(|(id, _)| id).collect();
        self.take_tool(Tool::Select);
        self.select(all);
    }

    pub(super) fn edit_selection(&mut self, edit: ThingEdit) {
        let (name, selection) = (edit.step_name(), self.selection.clone());
        let edit = match (edit, selection.single()) {
            (ThingEdit::Sprite(Some(player)), Some(ThingId::START)) => return self.play_as(&player),
            (ThingEdit::Place(axis, to), _) => {
                ThingEdit::Nudge(axis.offset(to - self.selection_bounds().map_or(to, |all| all.start(axis))))
            }
            (edit, _) => edit,
        };
        self.edit_level(&name, |level| level.change(selection.iter(), |thing| edit.apply(thing)));
    }

    /// The new player's soles go where the old one's were.
    pub(super) fn play_as(&mut self, player: &Name) {
        let sprites = self.workspace.sprites();
        let [old, new] = [self.level().player(), player]
            .map(|name| sprites.or_placeholder(name).soles())
            .map(|soles| soles.corner() + soles.size().bottom_centre());
        self.edit_level("Set the player", |level| {
            level.change([ThingId::START], |start| {
                start.at += old - new;
                start.set_sprite(Some(player.clone()));
            });
        });
        self.workbench.show(player.clone());
    }

    pub(super) fn delete_selection(&mut self, step: &str) {
        let doomed = std::mem::take(&mut self.selection);
        self.edit_level(step, |level| level.remove(doomed.iter()));
    }

    pub(super) fn copy(&mut self) {
        let text = ron::write_things(&self.selected().map(|(_, thing)| thing).collect::<Vec<_>>());
        self.effects.push(Effect::CopyText(text));
    }

    /// The things land round the pointer, on the grid as they were.
    pub(super) fn paste(&mut self, text: &str) {
        let things = match ron::parse_things(text) {
            Ok(things) => things,
            Err(error) => {
                return self.notices.info(format!("The clipboard holds nothing to paste: {}.", error.message()));
            }
        };
        let Some(all) = Rect::around(things.iter().map(|thing| self.workspace.sprites().frame_of(thing))) else {
            return;
        };
        let by = self.canvas.pointer_place().round() - all.centre();
        let grid = if self.preferences.snap_to_grid { self.preferences.grid_size } else { 1 };
        self.add_copies("Paste", things, Point::new(by.x / grid * grid, by.y / grid * grid));
    }

    /// A copy lands beside its original. The start and the goal have none, since a level has one of each.
    pub(super) fn duplicate(&mut self) {
        let things: Vec<_> =
            self.selected().map(|(_, thing)| thing.clone()).filter(|thing| thing.layer().is_list()).collect();
        let Some(all) = Rect::around(things.iter().map(|thing| self.workspace.sprites().frame_of(thing))) else {
            return;
        };
        let grid = self.preferences.grid_size;
        let past = |length: i32| grid * (length / grid + 1);
        // Beside a wide one, the copy would be out of sight.
        let is_wide = all.w > self.canvas.view.visible().w / 2 && all.h < all.w;
        self.add_copies(
            "Duplicate",
            things,
            if is_wide { Point::new(0, -past(all.h)) } else { Point::new(past(all.w), 0) },
        );
        self.bring_selection_into_view();
    }

    fn add_copies(&mut self, step: &str, mut things: Vec<Thing>, by: Point) {
        things.iter_mut().for_each(|thing| thing.at += by);
        let mut added = Vec::new();
        self.edit_level(step, |level| added = level.add(things));
        self.take_tool(Tool::Select);
        added.retain(|&id| self.level().thing(id).is_some());
        self.select(added);
    }

    /// The sprites that can take the place of `thing`'s, those made for it first.
    pub fn sprites_suiting(&self, layer: Layer) -> impl Iterator<Item = &Name> {
        let role = Role::of(layer);
        self.sprites_for(role).chain(self.roles.iter().filter(move |(_, own)| **own != role).map(|(name, _)| name))
    }
}
