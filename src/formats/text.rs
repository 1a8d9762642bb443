//! Text maps: one character a cell.

use std::path::Path;

use super::neutral::LabelKind;
use super::{Foreign, Labels, Map, MapLayer, Quad};
use crate::files::Error;
use crate::geometry::{Place, Size};
use crate::model::limits;

pub fn read(path: &Path, text: &str, cell: i32, source: &mut Foreign) -> Result<(), Error> {
    // Blank lines are rows of sky, except at the end.
    let rows = text.trim_end().lines().map(str::trim_end);
    let columns = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
    let mut map =
        Map::new(&source.name, Some(grid_size(path, columns, rows.clone().count(), cell)?), Size::new(cell, cell));
    map.begin_layer(MapLayer::new("", ""));
    for (y, row) in (0_u32..).zip(rows) {
        let on_line = |message: String| Error::new(path, message).at(y + 1);
        for (x, c) in (0_u32..).zip(row.chars()) {
            match c {
                '\t' => return Err(on_line("a tab could stand for any number of cells: use spaces or dots".into())),
                _ if c.is_control() => return Err(on_line("this is not a text map".into())),
                _ if c == '.' || c.is_whitespace() => continue,
                _ => {}
            }
            let labels = source.label(Labels { name: Some(c.into()), ..Labels::new(LabelKind::Character, []) });
            let quad = Quad::upright(Place::new(x.into(), y.into()) * f64::from(cell), map.cell.into());
            let piece = map.piece(labels, quad, true);
            source.add_piece(&mut map, piece).map_err(on_line)?;
        }
    }
    source.maps.push(map);
    Ok(())
}

/// The pixels of so many cells, if a level can be that large.
pub fn grid_size(path: &Path, columns: usize, rows: usize, cell: i32) -> Result<Size, Error> {
    let side = |cells: usize| i32::try_from(cells).ok()?.checked_mul(cell).filter(|side| *side <= limits::PIXELS);
    let size = side(columns).zip(side(rows)).map(|(w, h)| Size::new(w, h));
    size.ok_or_else(|| Error::new(path, format!("{columns}×{rows} cells is past the limit of {} px", limits::PIXELS)))
}
