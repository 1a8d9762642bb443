//! Dragging rooms and doors.

use super::joining;
use super::state::{Room, World, WorldDrag};
use crate::editor::documents::Documents;
use crate::editor::input::{Cursor, Pointer};
use crate::editor::notices::Result;
use crate::editor::things::cells;
use crate::geometry::{Axis, Point, Rect, Size};
use crate::picture::{Place, Pos};

/// On the screen: how near a door must be pressed, how near an edge draws a room to it, and how far a drag must go.
const REACH: f32 = 7.0;
const PULL: f32 = 10.0;
const SLOP: f32 = 3.0;
/// Rooms move by this, unless their edges meet.
const GRID: Size = Size::new(16, 16);

impl World {
    pub(super) fn door_pos(&self, room: &Room, door: usize) -> Pos {
        self.view.pos(Place::centre_of(room.doors[door].rect + room.rect.corner()))
    }

    fn room_at(&self, pos: Pos) -> Option<usize> {
        self.rooms.iter().rposition(|room| self.view.area_of(room.rect).grown(2.0).contains(pos))
    }

    /// What a press would take.
    fn grip_at(&self, from: Pos) -> Option<WorldDrag> {
        let doors =
            self.rooms.iter().enumerate().flat_map(|(at, room)| (0..room.doors.len()).map(move |door| (at, door)));
        let mut near = doors.filter(|&(room, door)| (self.door_pos(&self.rooms[room], door) - from).length() <= REACH);
        let door = near.next().map(|(room, door)| WorldDrag { room, door: Some(door), from });
        door.or_else(|| Some(WorldDrag { room: self.room_at(from)?, door: None, from }))
    }

    pub fn cursor(&self) -> Cursor {
        match self.drag.or_else(|| self.grip_at(self.pointer?)) {
            Some(WorldDrag { door: Some(_), .. }) => Cursor::Crosshair,
            Some(_) => Cursor::Move,
            None => Cursor::Plain,
        }
    }

    /// The drag and the pointer, once that has really moved.
    pub(super) fn begun(&self) -> Option<(WorldDrag, Pos)> {
        self.drag.zip(self.pointer).filter(|(drag, pos)| (*pos - drag.from).length() > SLOP)
    }

    /// Where the room that is being dragged would be put.
    pub(super) fn dragged_rect(&self) -> Option<(usize, Rect)> {
        let (drag, pos) = self.begun().filter(|(drag, _)| drag.door.is_none())?;
        let loose = self.rooms[drag.room].rect + self.view.distance(pos - drag.from).round();
        let pull = self.view.pixels(PULL);
        let others =
            self.rooms.iter().enumerate().filter(|&(at, room)| at != drag.room && room.rect.touches(loose.grown(pull)));
        let [x, y] = Axis::BOTH.map(|axis| {
            let edges = others.clone().flat_map(|(_, room)| [room.rect.start(axis), room.rect.end(axis)]);
            let shifts = edges.flat_map(|edge| [edge - loose.start(axis), edge - loose.end(axis)]);
            let nearest = shifts.filter(|shift| shift.abs() <= pull).min_by_key(|shift| shift.abs());
            nearest.map_or(cells::in_whole_cells(loose.corner(), GRID).on(axis), |shift| loose.start(axis) + shift)
        });
        Some((drag.room, Rect::at(Point::new(x, y), loose.size())))
    }

    /// Returns what there is to tell.
    pub fn point(&mut self, pointer: Pointer, documents: &mut Documents) -> Result<Option<String>> {
        match pointer {
            Pointer::Press(pos, _) => self.drag = self.grip_at(pos),
            Pointer::Move(pos, _) => self.pointer = Some(pos),
            Pointer::Context(_) => self.drag = None,
            Pointer::Leave => self.pointer = None,
            Pointer::Release => {
                let news = self.let_go(documents);
                self.drag = None;
                return news;
            }
        }
        Ok(None)
    }

    fn let_go(&mut self, documents: &mut Documents) -> Result<Option<String>> {
        if let Some((room, rect)) = self.dragged_rect() {
            // The view holds still, so that the room stays where it was dropped.
            self.is_aimed = true;
            return joining::arrange(&self.rooms, room, rect, documents);
        }
        match (self.drag, self.begun()) {
            (Some(WorldDrag { room, door: Some(door), .. }), Some((_, pos))) => {
                let Some(to) = self.room_at(pos).map(|to| &self.rooms[to]) else { return Ok(None) };
                joining::lead(&self.rooms[room], door, to, self.view.place(pos).round() - to.rect.corner(), documents)?;
            }
            (Some(drag), _) => documents.show_level(&self.rooms[drag.room].file),
            (None, _) => {}
        }
        Ok(None)
    }

    /// Gives up any drag, and says whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.drag.take().is_some()
    }
}
