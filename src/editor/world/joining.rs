//! Makes and removes the exits that join rooms.

use super::state::{Door, Room};
use crate::analysis::rooms::{self, Crossing, EDGE_EXIT, butting_side};
use crate::editor::documents::{Documents, Transaction};
use crate::editor::notices::{Notice, Result};
use crate::files;
use crate::geometry::{Point, Rect, Side};
use crate::model::{Destination, Thing, ZoneKind, limits};

fn destination(from: &Room, to: &Room, at: Point) -> Destination {
    Destination { to: Some(files::relative(&from.file, &to.file)), at: Some(at) }
}

/// Has a door lead to the ground nearest to a place in a room.
pub fn lead(from: &Room, door: usize, to: &Room, place: Point, documents: &mut Documents) -> Result {
    let destination = destination(from, to, rooms::standing_place(&to.stage, place));
    let lead = |exit: &mut Thing| exit.set_destination(destination.clone());
    documents
        .step("Join a door", |edit| edit.change_level_in(&from.file, |level| level.change([from.doors[door].id], lead)))
}

/// Whether it is one of those that join two edges.
fn is_on_edge(door: &Door, room: &Room) -> bool {
    let bounds = room.stage.level.bounds();
    Side::ALL
        .into_iter()
        .any(|side| door.rect.edge(side) == bounds.edge(side) && door.rect.size().on(side.axis()) == EDGE_EXIT)
}

/// Moves a room, parts it from those that it butted, and joins it to those that it now does. Returns what to tell.
pub fn arrange(rooms: &[Room], moved: usize, rect: Rect, documents: &mut Documents) -> Result<Option<String>> {
    if !limits::holds(rect) {
        return Err(Notice::info(format!("Places must stay within {} px.", limits::PIXELS)));
    }
    let room = &rooms[moved];
    documents.step("Arrange the world", |edit| {
        let mut news = Vec::new();
        place(room, rect, edit)?;
        for other in rooms.iter().filter(|other| other.file != room.file) {
            if butting_side(room.rect, other.rect).is_some() {
                part(room, other, edit)?;
                part(other, room, edit)?;
            }
            let Some(side) = butting_side(rect, other.rect) else { continue };
            let offset = other.rect.corner() - rect.corner();
            place(other, other.rect, edit)?;
            let ways = join(room, other, offset, side, edit)? + join(other, room, -offset, side.opposite(), edit)?;
            let name = files::stem(&other.file);
            news.push(if ways > 0 {
                format!("Joined to {name}.")
            } else {
                format!("Not joined to {name}: no opening meets another.")
            });
        }
        Ok((!news.is_empty()).then(|| news.join(" ")))
    })
}

fn place(room: &Room, rect: Rect, edit: &mut Transaction) -> Result {
    edit.change_level_in(&room.file, |level| level.settings_mut().world = Some(rect.corner()))
}

fn part(from: &Room, to: &Room, edit: &mut Transaction) -> Result {
    let joins = from.doors.iter().filter(|door| door.to.as_ref() == Some(&to.file) && is_on_edge(door, from));
    edit.change_level_in(&from.file, |level| level.remove(joins.map(|door| door.id)))
}

/// Returns how many exits it made.
fn join(from: &Room, to: &Room, offset: Point, side: Side, edit: &mut Transaction) -> Result<usize> {
    let exit = |Crossing { exit, arrival }| {
        let mut zone = Thing::zone(exit, ZoneKind::Exit);
        zone.set_destination(destination(from, to, arrival));
        zone
    };
    let exits: Vec<_> = rooms::crossings(&from.stage, &to.stage, offset, side).into_iter().map(exit).collect();
    edit.change_level_in(&from.file, |level| level.insert(exits).len())
}
