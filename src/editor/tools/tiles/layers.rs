//! Changes to a level's list of tile layers.

use super::kit::{Kit, KitChange, new_layer};
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::model::FieldEdit;
use crate::model::tiles::TileLayer;

/// Each names a layer by its place in the list.
#[derive(Clone, Debug, PartialEq)]
pub enum LayerEdit {
    /// In front of the one that is being painted.
    Add,
    Remove(usize),
    /// From one place to another.
    Move(usize, usize),
    Field(usize, FieldEdit),
}

impl LayerEdit {
    pub fn apply(self, kit: &mut Kit, documents: &mut Documents) -> Result {
        let count = documents.level().tiles().len();
        let chosen = match self {
            Self::Add => {
                let tileset =
                    kit.tileset.clone().ok_or(Notice::info("The project has no tileset. Drop a PNG on the window."))?;
                let layer = new_layer(documents.level(), tileset);
                let at = kit.layer.map_or(count, |at| at + 1);
                change(documents, "Add a layer", |layers| layers.insert(at, layer))?;
                at
            }
            Self::Remove(at) if at < count => {
                change(documents, "Remove a layer", |layers| drop(layers.remove(at)))?;
                at.saturating_sub(1)
            }
            Self::Move(from, to) if from.max(to) < count => {
                change(documents, "Move a layer", |layers| {
                    let layer = layers.remove(from);
                    layers.insert(to, layer);
                })?;
                to
            }
            Self::Field(at, edit) if at < count => {
                return documents
                    .extend(&format!("{} of a layer", edit.describe()))
                    .change_level(|level| edit.apply(&mut level.tiles_mut()[at]));
            }
            _ => return Ok(()),
        };
        kit.change(KitChange::Layer(chosen), documents);
        Ok(())
    }
}

fn change(documents: &mut Documents, step: &str, change: impl FnOnce(&mut Vec<TileLayer>)) -> Result {
    documents.step(step, |edit| edit.change_level(|level| change(level.tiles_mut())))
}
