//! Text maps: one character a cell.

use std::collections::BTreeMap;
use std::path::Path;

use super::neutral::LabelKind;
use super::{Labels, Map, Piece, Quad, Source};
use crate::files::Error;
use crate::geometry::Size;
use crate::model::limits;
use crate::picture::Place;

pub fn read(path: &Path, text: &str, cell: i32, source: &mut Source) -> Result<(), Error> {
    // Blank lines are rows of sky, except at the end.
    let rows = text.trim_end().lines().map(str::trim_end);
    let (columns, count) = (rows.clone().map(|row| row.chars().count()).max().unwrap_or(0), rows.clone().count());
    let side = |cells: usize| i32::try_from(cells).ok()?.checked_mul(cell).filter(|side| *side <= limits::PIXELS);
    let size = match side(columns).zip(side(count)) {
        Some((w, h)) => Size::new(w, h),
        None => {
            return Err(Error::new(
                path,
                format!("{columns}×{count} cells is past the limit of {} px", limits::PIXELS),
            ));
        }
    };
    let (mut map, mut known) = (Map::new(&source.name, Some(size), Size::new(cell, cell)), BTreeMap::new());
    for (y, row) in (0_u32..).zip(rows) {
        let on_line = |message: String| Error::new(path, message).at(y + 1);
        for (x, c) in (0_u32..).zip(row.chars()) {
            match c {
                '\t' => return Err(on_line("a tab could stand for any number of cells: use spaces or dots".into())),
                _ if c.is_control() => return Err(on_line("this is not a text map".into())),
                _ if c == '.' || c.is_whitespace() => continue,
                _ => {}
            }
            let named =
                || source.label(Labels { name: Some(c.into()), kind: LabelKind::Character, ..Labels::default() });
            let labels = *known.entry(c).or_insert_with(named);
            let quad = Quad::upright(Place::new(x.into(), y.into()) * f64::from(cell), map.cell.into());
            map.pieces.push(source.admit(Piece::new(labels, quad, true)).map_err(on_line)?);
        }
    }
    source.maps.push(map);
    Ok(())
}
