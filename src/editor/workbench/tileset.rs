//! Changes to a tileset: the shapes of its frames, its terrains and its animations.

use itertools::Itertools;

use super::brush::SheetBrush;
use super::state::Workbench;
use crate::analysis::tiles::layouts::{self, frame_at};
use crate::analysis::tiles::shapes::{self, Mark, Tile};
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::files::names;
use crate::geometry::{Axis, Rect};
use crate::model::tiles::{Joins, Neighbour, TerrainTile};
use crate::model::{Animation, Decimal, FieldEdit, Named, Sprite};

/// A rectangle is some columns and rows of the sheet.
#[derive(Clone, Debug, PartialEq)]
pub enum TilesetEdit {
    Mark(Mark, Rect),
    /// Makes a terrain of a block in a usual layout.
    Terrain(Rect),
    /// Switches one edge or corner of a frame in the chosen terrain or, with none, whether the frame is in it.
    Join(u32, Option<Neighbour>),
    Weight(u32, f64),
    /// Of the chosen terrain.
    Rename(String),
    RemoveTerrain,
    Animate(Rect),
    /// Of the selected shape.
    Field(FieldEdit),
    AcceptShapes,
}

impl TilesetEdit {
    fn step_name(&self) -> String {
        match self {
            Self::Mark(mark, _) => format!("Mark frames as {}", mark.name()),
            Self::Terrain(_) => "Make a terrain".into(),
            Self::Join(..) => "Mark a terrain's frame".into(),
            Self::Weight(..) => "Set a frame's weight".into(),
            Self::Rename(_) => "Rename a terrain".into(),
            Self::RemoveTerrain => "Remove a terrain".into(),
            Self::Animate(_) => "Animate frames".into(),
            Self::Field(edit) => edit.describe(),
            Self::AcceptShapes => "Fit shapes".into(),
        }
    }
}

impl Workbench {
    pub fn edit_tileset(&mut self, edit: TilesetEdit, documents: &mut Documents) -> Result {
        let Some(name) = self.sprite.clone() else { return Ok(()) };
        documents.extend(&edit.step_name()).change_sprite(&name, |tileset| self.apply_to_tileset(edit, tileset))?;
        self.fitted_shapes = None;
        Ok(())
    }

    fn apply_to_tileset(&mut self, edit: TilesetEdit, tileset: &mut Sprite) -> Result {
        let frames_of = |block: Rect| block.pixels().map(|at| frame_at(tileset, at)).collect::<Vec<_>>();
        match edit {
            TilesetEdit::Mark(mark, block) => {
                let frames = frames_of(block);
                tileset.shapes.take_from(tileset.frame_count(), |frame| frames.binary_search(&frame).is_ok());
                // A blank frame that a drag crosses is not meant.
                for &frame in &frames {
                    let tile = Tile(tileset, frame);
                    for shape in if frames.len() > 1 && tile.is_blank() { Vec::new() } else { tile.marked(mark) } {
                        tileset.shapes.give(frame, shape);
                    }
                }
                self.selected = tileset.shapes.of_frame(self.frame).next().map(|(at, _)| at);
            }
            TilesetEdit::Terrain(block) => self.terrain = Some(make_terrain(tileset, block)?),
            TilesetEdit::Join(frame, neighbour) => {
                let name = self.terrain.get_or_insert_with(|| new_terrain_name(tileset));
                join(tileset, name, frame, neighbour);
            }
            TilesetEdit::Weight(frame, weight) => {
                for tile in tileset.terrains.iter_mut().filter(|tile| tile.frame == frame) {
                    tile.weight = Decimal::new(weight);
                }
            }
            TilesetEdit::Rename(name) if tileset.terrain_names().contains(&name.as_str()) => {
                return Err(Notice::info(format!("There is already a terrain named {name}.")));
            }
            TilesetEdit::Rename(name) => {
                for tile in tileset.terrains.iter_mut().filter(|tile| Some(&tile.name) == self.terrain.as_ref()) {
                    tile.name = name.clone();
                }
                self.terrain = Some(name);
            }
            TilesetEdit::RemoveTerrain => {
                let name = self.terrain.take();
                tileset.terrains.retain(|tile| Some(&tile.name) != name.as_ref());
            }
            TilesetEdit::Animate(block) if block.area() < 2 => {
                return Err(Notice::info("Drag across the frames of the animation."));
            }
            TilesetEdit::Animate(block) => {
                let frames = frames_of(block);
                tileset.animations.retain(|_, old| old.frame(0) != frames[0]);
                let name = names::unique(&format!("tile {}", frames[0]), |name| tileset.animations.contains_key(name));
                tileset.animations.insert(name, Animation { ticks: 10, ..Animation::of(frames) });
            }
            TilesetEdit::Field(edit) => {
                if let Some(shape) = self.selected.and_then(|at| tileset.shapes.0.get_mut(at)) {
                    edit.apply(shape);
                }
            }
            TilesetEdit::AcceptShapes => {
                tileset.shapes = shapes::propose(tileset);
                // A terrain's brush would show its joins in their place.
                self.brush = SheetBrush::Look;
            }
        }
        Ok(())
    }
}

fn new_terrain_name(tileset: &Sprite) -> String {
    names::unique("ground", |name| tileset.terrain_names().contains(&name))
}

/// The frames of a 3×3 box that has blank columns and rows between them, and how each joins.
fn spread_box(tileset: &Sprite, block: Rect) -> Option<Vec<(u32, Joins)>> {
    let drawn: Vec<_> = block.pixels().filter(|&at| !Tile(tileset, frame_at(tileset, at)).is_blank()).collect();
    let count = |axis| drawn.iter().map(|at| at.on(axis)).unique().count();
    if drawn.len() != 9 || Axis::BOTH.map(count) != [3, 3] {
        return None;
    }
    let packed = layouts::of_block(tileset, Rect::new(0, 0, 3, 3))?;
    Some(drawn.iter().zip(packed).map(|(&at, (_, joins))| (frame_at(tileset, at), joins)).collect())
}

/// Its frames that have no shape become Solids. Returns its name.
fn make_terrain(tileset: &mut Sprite, block: Rect) -> Result<String> {
    let no_layout =
        || Notice::info(format!("That is {}×{} frames. The layouts are {}.", block.w, block.h, layouts::SIZES));
    let frames = layouts::of_block(tileset, block).or_else(|| spread_box(tileset, block)).ok_or_else(no_layout)?;
    tileset.terrains.retain(|tile| frames.iter().all(|&(frame, _)| frame != tile.frame));
    let name = new_terrain_name(tileset);
    let is_of_corners = frames.iter().all(|(_, joins)| joins.within(Joins::EDGES) == Joins::default());
    for (frame, joins) in frames {
        tileset.terrains.push(TerrainTile { name: name.clone(), frame, joins, ..TerrainTile::defaults() });
        if tileset.shapes.of_frame(frame).next().is_none() {
            let is_partly_filled = is_of_corners && joins != Joins::CORNERS;
            let solids = if is_partly_filled {
                shapes::quarters(tileset.frame(), joins).collect()
            } else {
                Tile(tileset, frame).marked(Mark::Solid)
            };
            solids.into_iter().for_each(|solid| tileset.shapes.give(frame, solid));
        }
    }
    Ok(name)
}

fn join(tileset: &mut Sprite, name: &str, frame: u32, neighbour: Option<Neighbour>) {
    let tiles = &mut tileset.terrains;
    tiles.retain(|tile| tile.frame != frame || tile.name == name);
    match (tiles.iter().position(|tile| tile.frame == frame), neighbour) {
        (Some(at), Some(neighbour)) => tiles[at].joins = tiles[at].joins.toggled(neighbour),
        (Some(at), None) => drop(tiles.remove(at)),
        (None, _) => {
            let at = tiles.iter().rposition(|tile| tile.name == name).map_or(tiles.len(), |last| last + 1);
            tiles.insert(
                at,
                TerrainTile {
                    name: name.into(),
                    frame,
                    joins: neighbour.into_iter().collect(),
                    ..TerrainTile::defaults()
                },
            );
        }
    }
}
