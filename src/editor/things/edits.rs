//! Changes that a key or the inspector makes to the selected things.

use std::ops::Range;

use super::cells;
use crate::analysis::patrol;
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::selection::Selection;
use crate::game::Stage;
use crate::geometry::{Axis, Point};
use crate::model::{FieldEdit, Layer, Level, Name, Path, Thing, ThingId};

/// A change to every selected thing that it suits.
#[derive(Clone, Debug, PartialEq)]
pub enum ThingEdit {
    Field(FieldEdit),
    Nudge(Point),
    Flip(Axis),
    Moves(bool),
    AddPoint,
    /// One point of a path, by its place in the list: set to a place in the level, or removed.
    Point(usize, Option<Point>),
}

impl ThingEdit {
    /// The step stays open, so that a slider or a held key makes only one.
    pub fn apply(&self, selection: &Selection, documents: &mut Documents) -> Result {
        let ids = selection.things.iter();
        documents.extend(&self.step_name()).change_level(|level| level.change(ids, |thing| self.apply_to(thing)))
    }

    fn step_name(&self) -> String {
        match self {
            Self::Field(edit) => edit.describe(),
            Self::Nudge(_) => "Nudge".into(),
            Self::Flip(_) => "Flip".into(),
            Self::Moves(true) => "Add a path".into(),
            Self::Moves(false) => "Remove a path".into(),
            Self::AddPoint => "Add a point".into(),
            Self::Point(at, Some(_)) => format!("Move point {}", at + 1),
            Self::Point(at, None) => format!("Remove point {}", at + 1),
        }
    }

    pub fn apply_to(&self, thing: &mut Thing) {
        match *self {
            Self::Field(ref edit) => edit.apply(thing),
            Self::Nudge(by) => thing.at += by,
            Self::Flip(axis) => {
                thing.set_flip(thing.flip().toggled(axis));
                thing.set_traits(thing.traits().mirrored(axis));
            }
            Self::Moves(true) => thing.set_path(thing.path().cloned().or(Some(Path::defaults()))),
            Self::Moves(false) => thing.set_path(None),
            Self::AddPoint => {
                let last = thing.path().and_then(|path| path.points().enumerate().last());
                if let Some((at, point)) = last {
                    splice_path(thing, at + 1..at + 1, Some(point + Path::NEW_LEG));
                }
            }
            Self::Point(at, to) => splice_path(thing, at..at + 1, to.map(|to| to - thing.at)),
        }
    }
}

/// Puts `offset` in place of the `old` points of a thing's path. A path that loses its last point is no path.
pub fn splice_path(thing: &mut Thing, old: Range<usize>, offset: Option<Point>) {
    let Some(path) = thing.path().filter(|path| old.end <= path.points().len()) else { return };
    let mut points: Vec<_> = path.points().collect();
    points.splice(old, offset);
    thing.set_path((!points.is_empty()).then(|| path.rerouted(points)));
}

pub fn delete(step: &str, selection: &Selection, documents: &mut Documents) -> Result {
    let sprites = documents.sprites().clone();
    let delete = |level: &mut Level| {
        level.remove(selection.things.iter());
        if let Some(area) = selection.cells {
            cells::clear(level, &sprites, area);
        }
    };
    documents.step(step, |edit| edit.change_level(delete))
}

/// Moves the selected cells by one, with the things on them.
pub fn nudge_cells(way: Point, selection: &mut Selection, documents: &mut Documents) -> Result {
    let sprites = documents.sprites().clone();
    let Some((area, cell)) = selection.cells.zip(cells::first_cell(documents.level(), &sprites)) else { return Ok(()) };
    let by = Point::new(way.x * cell.w, way.y * cell.h);
    documents.extend("Nudge").change_level(|level| cells::shift(level, &sprites, area, &selection.things, by))?;
    selection.cells = Some(area + by);
    Ok(())
}

/// Puts the selected scenery in front of the rest, or behind it.
pub fn restack(to_front: bool, selection: &mut Selection, documents: &mut Documents) -> Result {
    // What is added again comes last in the list.
    let goes_last = |id| selection.things.contains(id) == to_front;
    if documents.level().layer(Layer::Scenery).map(|(id, _)| goes_last(id)).is_sorted() {
        return Ok(());
    }
    let restack = |level: &mut Level| {
        let (ids, things): (Vec<_>, Vec<_>) =
            level.layer(Layer::Scenery).filter(|&(id, _)| goes_last(id)).map(|(id, thing)| (id, thing.clone())).unzip();
        level.remove(ids);
        level.insert(things)
    };
    let added =
        documents.step(if to_front { "Bring to front" } else { "Send to back" }, |edit| edit.change_level(restack))?;
    selection.things.extend(added.into_iter().filter(|_| to_front));
    Ok(())
}

/// Adds one frame of a sheet as scenery, with its corner at `at`.
pub fn place_prop(sprite: Name, frame: u32, at: Point, documents: &mut Documents) -> Result<Vec<ThingId>> {
    let mut prop = Thing::placed(Layer::Scenery, sprite, at);
    prop.fix_frame(Some(frame));
    documents.step("Place scenery", |edit| edit.change_level(|level| level.insert(vec![prop])))
}

/// The new player's soles go where the old one's were.
pub fn play_as(player: &Name, documents: &mut Documents) -> Result {
    let [old, new] = [documents.level().player(), player].map(|name| {
        let soles = documents.sprites().or_placeholder(name).soles();
        soles.corner() + soles.size().bottom_centre()
    });
    let recast = |start: &mut Thing| {
        start.at += old - new;
        start.set_sprite(Some(player.clone()));
    };
    documents.step("Set the player", |edit| edit.change_level(|level| level.change([ThingId::START], recast)))
}

/// Sets each selected virus walking the ground that it stands on.
pub fn patrol(selection: &Selection, stage: &Stage, documents: &mut Documents) -> Result {
    let viruses = selection.of(&stage.level).filter(|(_, thing)| thing.layer() == Layer::Virus);
    let patrols: Vec<_> = viruses.filter_map(|(id, virus)| Some((id, patrol::patrolling(stage, virus)?))).collect();
    if patrols.is_empty() {
        return Err(Notice::info("There is no level ground under it to patrol."));
    }
    documents.step("Patrol", |edit| {
        edit.change_level(|level| {
            for (id, patrolling) in patrols {
                level.change([id], |virus| *virus = patrolling.clone());
            }
        })
    })
}
