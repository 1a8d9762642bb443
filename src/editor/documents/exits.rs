//! The exits by which other levels lead to one.

use std::path::Path;

use super::transaction::Transaction;
use crate::editor::notices::Result;
use crate::files;
use crate::geometry::Point;
use crate::model::{Destination, Layer, Level, Thing, ThingId};

/// The exits of `level`, which is in the file `from`, that lead to the file `to`.
pub fn exits_to(level: &Level, from: &Path, to: &Path) -> Vec<ThingId> {
    let leads_there =
        |exit: &Thing| exit.destination().to.as_ref().is_some_and(|written| files::resolve(from, written) == to);
    level.layer(Layer::Zone).filter(|(_, exit)| leads_there(exit)).map(|(id, _)| id).collect()
}

impl Transaction<'_> {
    /// Moves the places at which exits arrive in the level on the canvas, whose ground has moved.
    pub fn move_arrivals(&mut self, moved: impl Fn(Point) -> Point) -> Result {
        let here = self.level_file()?;
        let loader = self.documents().loader();
        let leads_here = |file: &Path| loader.level(file).is_ok_and(|level| !exits_to(&level, file, &here).is_empty());
        let rooms: Vec<_> = self.documents().levels().iter().filter(|file| leads_here(file)).cloned().collect();
        let follow = |exit: &mut Thing| {
            let Destination { to, at } = exit.destination().clone();
            exit.set_destination(Destination { to, at: at.map(&moved) });
        };
        for room in rooms {
            self.open(&room)?;
            self.change_level_in(&room, |level| level.change(exits_to(level, &room, &here), follow))?;
        }
        Ok(())
    }
}
