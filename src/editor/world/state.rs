//! The rooms of the world view, and where they lie.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::editor::documents::Documents;
use crate::files;
use crate::game::Stage;
use crate::geometry::{Point, Rect};
use crate::model::{Document, DocumentKind, Image, Layer, ThingId, ZoneKind, limits};
use crate::picture::{Area, Place, Pos, View};

/// Between levels that have not been arranged.
const GAP: i32 = 256;
const MARGIN: f32 = 28.0;

pub struct World {
    pub is_open: bool,
    pub view: View,
    /// Until the designer moves the view, it fits itself to the rooms.
    pub is_aimed: bool,
    pub(super) rooms: Vec<Room>,
    pub(super) pointer: Option<Pos>,
    pub(super) drag: Option<WorldDrag>,
    /// Of the documents that the rooms are of.
    generation: u64,
}

pub struct Room {
    pub file: PathBuf,
    pub stage: Stage,
    /// In the world.
    pub rect: Rect,
    pub doors: Vec<Door>,
    /// With what it is a picture of, which may be an earlier state.
    pub picture: Option<(Stage, Arc<Image>)>,
}

/// An exit.
pub struct Door {
    pub id: ThingId,
    pub rect: Rect,
    pub to: Option<PathBuf>,
    pub at: Option<Point>,
}

#[derive(Clone, Copy)]
pub struct WorldDrag {
    pub room: usize,
    /// With none, the room itself is dragged.
    pub door: Option<usize>,
    pub from: Pos,
}

impl Default for World {
    fn default() -> Self {
        let view = View::new(Area::at(Pos::default(), Pos::new(800.0, 450.0)), Place::default(), 0.1);
        Self { is_open: false, view, is_aimed: false, rooms: Vec::new(), pointer: None, drag: None, generation: 0 }
    }
}

impl Room {
    fn new(file: &Path, stage: Stage, picture: Option<(Stage, Arc<Image>)>) -> Self {
        let exits = stage.level.layer(Layer::Zone).filter(|(_, zone)| zone.is_zone(&ZoneKind::Exit));
        let doors = exits.map(|(id, exit)| Door {
            id,
            rect: stage.sprites.frame_of(exit),
            to: exit.destination().to.as_ref().map(|to| files::resolve(file, to)),
            at: exit.destination().at,
        });
        Self { file: file.into(), rect: stage.level.bounds(), doors: doors.collect(), stage, picture }
    }

    pub fn has_fresh_picture(&self) -> bool {
        self.picture.as_ref().is_some_and(|(of, _)| of.is_of(&self.stage.level, &self.stage.sprites))
    }
}

impl World {
    pub fn aim(&mut self) -> &mut View {
        self.is_aimed = true;
        &mut self.view
    }

    pub(super) fn room(&self, file: &Path) -> Option<&Room> {
        self.rooms.iter().find(|room| room.file == file)
    }

    /// Where a level lies in the world.
    #[cfg(test)]
    pub fn rect_of(&self, file: &Path) -> Option<Rect> {
        self.room(file).map(|room| room.rect)
    }

    /// Catches up with any edit. It opens every level, so that it shows unsaved work and can change any.
    pub fn follow(&mut self, documents: &mut Documents) {
        if !self.is_open {
            return;
        }
        if self.generation != documents.generation {
            self.take_rooms(documents);
            self.generation = documents.generation;
            self.drag = None;
        }
        if let Some(all) =
            Rect::around(self.rooms.iter().map(|room| room.rect)).filter(|_| !self.is_aimed && self.drag.is_none())
        {
            self.view.fit(all, MARGIN, 0.125);
        }
    }

    /// A level that has never been arranged stays where it was, or else goes in rows under the rest.
    fn take_rooms(&mut self, documents: &mut Documents) {
        let mut old = std::mem::take(&mut self.rooms);
        let mut unplaced = Vec::new();
        for file in documents.levels().to_vec() {
            // One that cannot be read is marked in the list of levels.
            if documents.broken.contains_key(&file) {
                continue;
            }
            let Ok(Document::Level(level)) = documents.load(&file, Some(DocumentKind::Level)) else { continue };
            let before = old.iter_mut().find(|room| room.file == file);
            let stayed = before
                .as_ref()
                .filter(|room| room.stage.level.settings().world.is_none())
                .map(|room| room.rect.corner());
            let mut room =
                Room::new(&file, Stage::new(&level, documents.sprites()), before.and_then(|room| room.picture.take()));
            match level.settings().world.or(stayed) {
                Some(corner) => room.rect = room.rect + corner,
                None => unplaced.push(self.rooms.len()),
            }
            self.rooms.push(room);
        }
        let placed = self.rooms.iter().enumerate().filter(|(at, _)| unplaced.binary_search(at).is_err());
        let taken = Rect::around(placed.map(|(_, room)| room.rect)).unwrap_or_default();
        let area: f64 = self.rooms.iter().map(|room| room.rect.grown(GAP / 2).area() as f64).sum();
        let width = taken.w.max((2.5 * area).sqrt().min(limits::PIXELS.into()) as i32);
        let mut row = Rect::new(taken.x, taken.bottom() + GAP, 0, 0);
        for at in unplaced {
            let rect = &mut self.rooms[at].rect;
            if row.w > 0 && row.w + rect.w > width {
                row = Rect::new(row.x, (row.bottom() + GAP).min(limits::PIXELS), 0, 0);
            }
            *rect = Rect::at(Point::new(row.right(), row.y), rect.size());
            row = Rect { w: row.w + rect.w + GAP, h: row.h.max(rect.h), ..row };
        }
    }
}
