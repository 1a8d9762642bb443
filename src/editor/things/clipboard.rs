//! Copies of things and cells. On the clipboard they are the text that a level's file has for them.

use super::cells;
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::selection::Selection;
use crate::files::Error;
use crate::files::ron::{self, Clipping};
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::TileLayer;
use crate::model::{Level, Thing, ThingId};

/// What a paste has put in the level.
pub struct Pasted {
    pub things: Vec<ThingId>,
    pub cells: Option<Rect>,
}

/// In the level's order, so that their copies are drawn in it too.
fn selected<'a>(selection: &Selection, level: &'a Level) -> Vec<&'a Thing> {
    let mut ids: Vec<_> = selection.things.iter().collect();
    level.sort(&mut ids);
    ids.into_iter().filter_map(|id| level.thing(id)).collect()
}

fn selected_cells(selection: &Selection, documents: &Documents) -> Vec<TileLayer> {
    selection.cells.map(|area| cells::copy(documents.level(), documents.sprites(), area)).unwrap_or_default()
}

pub fn copy(selection: &Selection, documents: &Documents) -> String {
    ron::write_clipping(selected(selection, documents.level()), &selected_cells(selection, documents))
}

/// It lands round `middle`, on the `grid` as it was.
pub fn paste(text: &str, middle: Point, grid: i32, documents: &mut Documents) -> Result<Pasted> {
    let refused = |error: Error| Notice::info(format!("The clipboard holds nothing to paste: {}.", error.message()));
    add("Paste", ron::parse_clipping(text).map_err(refused)?, documents, |all| {
        let by = middle - all.centre();
        Point::new(by.x / grid * grid, by.y / grid * grid)
    })
}

/// A copy lands beside its original or, if it would then not be in sight, above. The start and the goal have none,
/// since a level has one of each.
pub fn duplicate(selection: &Selection, sight: Rect, grid: i32, documents: &mut Documents) -> Result<Pasted> {
    let things = selected(selection, documents.level()).into_iter().filter(|thing| thing.layer().is_list());
    let clipping = Clipping { things: things.cloned().collect(), tiles: selected_cells(selection, documents) };
    let past = |length: i32| if selection.cells.is_some() { length } else { grid * (length / grid + 1) };
    add("Duplicate", clipping, documents, |all| {
        let all = selection.cells.unwrap_or(all);
        let is_wide = all.w > sight.w / 2 && all.h < all.w;
        if is_wide { Point::new(0, -past(all.h)) } else { Point::new(past(all.w), 0) }
    })
}

/// `offset` is told what the clipping covers.
fn add(
    step: &str,
    Clipping { mut things, tiles }: Clipping,
    documents: &mut Documents,
    offset: impl Fn(Rect) -> Point,
) -> Result<Pasted> {
    let sprites = documents.sprites().clone();
    let area = cells::covered_by(&tiles, &sprites);
    let all = Rect::around(things.iter().map(|thing| sprites.frame_of(thing)).chain(area)).unwrap_or_default();
    let by = cells::in_whole_cells(offset(all), tiles.first().map_or(Size::UNIT, |layer| sprites.cell_size(layer)));
    for thing in &mut things {
        thing.at += by;
        thing.set_source(None);
    }
    let put = |level: &mut Level| {
        cells::paste(level, &sprites, &tiles, by);
        Pasted { things: level.insert(things), cells: area.map(|area| area + by) }
    };
    documents.step(step, |edit| edit.change_level(put))
}
