//! Taking up and putting down the cells of an area, in all of a level's layers together.

use crate::analysis::tiles::terrains::Terrains;
use crate::geometry::{Axis, Point, Rect, Side, Size};
use crate::model::tiles::{Cells, TileLayer};
use crate::model::{IdSet, Level, Sprite, Sprites};

/// One layer, with what it takes to edit it.
pub struct Editable<'a> {
    pub layer: &'a mut TileLayer,
    tileset: &'a Sprite,
    /// The level's own columns and rows.
    room: Rect,
}

pub fn can_edit(layer: &TileLayer) -> bool {
    !layer.locked && !layer.hidden && !layer.is_backdrop()
}

fn each<'a>(level: &'a mut Level, sprites: &'a Sprites) -> impl Iterator<Item = Editable<'a>> {
    let bounds = level.bounds();
    level.tiles_mut().iter_mut().map(move |layer| {
        let tileset = &**sprites.or_placeholder(&layer.tileset);
        Editable { room: layer.cells_under(bounds, tileset.size), layer, tileset }
    })
}

/// The corner between cells that is nearest to a pixel.
fn nearest_corner(layer: &TileLayer, pixel: Point, size: Size) -> Point {
    layer.cell_at(pixel + Point::new(size.w / 2, size.h / 2), size)
}

/// The columns and rows that lie mostly in `area`.
fn cells_in(layer: &TileLayer, area: Rect, size: Size) -> Rect {
    let [from, to] =
        [area.corner(), Point::new(area.right(), area.bottom())].map(|pixel| nearest_corner(layer, pixel, size));
    Rect::spanning(from, to)
}

/// A layer of its own for the cells that `layer` has in `area`.
fn part_of(layer: &TileLayer, area: Rect, size: Size) -> TileLayer {
    let cells = cells_in(layer, area, size);
    let Point { x, y } = layer.pixels_of(cells, size).corner();
    let rows = layer.rows.cut_out(cells, -cells.corner());
    TileLayer { x, y, rows, comments: Default::default(), row_comments: Default::default(), ..layer.clone() }
}

impl Editable<'_> {
    fn mend_round(&mut self, cells: Rect) {
        Terrains::of(self.tileset).mend_border(&mut self.layer.rows, cells, self.room);
    }

    fn clear(&mut self, area: Rect) {
        let cells = cells_in(self.layer, area, self.tileset.size);
        self.layer.rows.clear(cells);
        self.mend_round(cells);
    }

    fn put(&mut self, part: &TileLayer, by: Point) {
        let Some(filled) = part.rows.bounds() else { return };
        let corner = nearest_corner(self.layer, part.origin() + by, self.tileset.size);
        self.layer.rows.overlay(&part.rows, filled, corner);
        self.mend_round(filled + corner);
    }

    /// Terrain that crosses the cut is stretched over the new cells.
    fn splice(&mut self, axis: Axis, from: i32, length: i32) {
        let Some(all) = self.layer.rows.bounds() else { return };
        let [cut, end] =
            [from, from + length].map(|at| nearest_corner(self.layer, axis.offset(at), self.tileset.size).on(axis));
        let [near, far] = if axis == Axis::X { [Side::Left, Side::Right] } else { [Side::Top, Side::Bottom] };
        let between = |from: i32, to: i32| all.with_edge(near, from).with_edge(far, to);
        let old = std::mem::take(&mut self.layer.rows);
        let rows = &mut self.layer.rows;
        rows.overlay(&old, between(all.start(axis), cut.min(end)), Point::ZERO);
        rows.overlay(&old, between(cut, all.end(axis)), axis.offset(end - cut));

        let terrains = Terrains::of(self.tileset);
        let mut crossing = Cells::default();
        old.visit(between(cut - 1, cut), |at, cell| {
            if terrains.are_alike(cell, old.get(at + axis.offset(1))) {
                crossing.set(at, cell);
            }
        });
        for step in (1..=end - cut).take_while(|_| crossing.count() > 0) {
            rows.overlay(&crossing, between(cut - 1, cut), axis.offset(step));
        }
        terrains.mend(rows, between(cut.min(end) - 1, end + 1), self.room);
    }
}

/// For the clipboard. Layers that have no cell there are left out.
pub fn copy(level: &Level, sprites: &Sprites, area: Rect) -> Vec<TileLayer> {
    let parts = level
        .tiles()
        .iter()
        .filter(|layer| can_edit(layer))
        .map(|layer| part_of(layer, area, sprites.cell_size(layer)));
    parts.filter(|part| part.rows.count() > 0).collect()
}

/// What copied layers cover.
pub fn covered_by(parts: &[TileLayer], sprites: &Sprites) -> Option<Rect> {
    let covered =
        |part: &TileLayer| Some(part.pixels_of(part.rows.bounds()?.union(Rect::default()), sprites.cell_size(part)));
    Rect::around(parts.iter().filter_map(covered))
}

pub fn clear(level: &mut Level, sprites: &Sprites, area: Rect) {
    for mut editable in each(level, sprites).filter(|editable| can_edit(editable.layer)) {
        editable.clear(area);
    }
}

/// Each goes into the layer of its name and tileset, which is made if there is none.
pub fn paste(level: &mut Level, sprites: &Sprites, parts: &[TileLayer], by: Point) {
    for part in parts {
        let suits = |layer: &TileLayer| can_edit(layer) && layer.name == part.name && layer.tileset == part.tileset;
        if !level.tiles().iter().any(suits) {
            let blank = TileLayer { x: 0, y: 0, rows: Cells::default(), ..part.clone() };
            level.tiles_mut().push(blank);
        }
        if let Some(mut editable) = each(level, sprites).find(|editable| suits(editable.layer)) {
            editable.put(part, by);
        }
    }
}

/// Moves the cells of `area`, and `things` with them.
pub fn shift(level: &mut Level, sprites: &Sprites, area: Rect, things: &IdSet, by: Point) {
    level.change(things.iter(), |thing| thing.at += by);
    for mut editable in each(level, sprites).filter(|editable| can_edit(editable.layer) && by != Point::ZERO) {
        let part = part_of(editable.layer, area, editable.tileset.size);
        editable.clear(area);
        editable.put(&part, by);
    }
}

/// Inserts the columns or rows of `length` pixels at `from`, or removes so many before it if that is negative.
pub fn splice(level: &mut Level, sprites: &Sprites, axis: Axis, from: i32, length: i32) {
    for mut editable in each(level, sprites).filter(|editable| !editable.layer.is_backdrop()) {
        editable.splice(axis, from, length);
    }
}

/// A cell of the level's first layer that plays, by which moves of cells go.
pub fn first_cell(level: &Level, sprites: &Sprites) -> Option<Rect> {
    let layer =
        level.tiles().iter().find(|layer| layer.plays()).or(level.tiles().iter().find(|layer| !layer.is_backdrop()))?;
    Some(Rect::at(layer.origin(), sprites.cell_size(layer)))
}

/// The nearest offset that is a whole number of cells.
pub fn in_whole_cells(offset: Point, size: Size) -> Point {
    let [x, y] = Axis::BOTH.map(|axis| (offset.on(axis) + size.on(axis) / 2).div_euclid(size.on(axis)) * size.on(axis));
    Point::new(x, y)
}
