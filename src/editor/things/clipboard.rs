//! Copies of things. On the clipboard they are the text that a level's file has for them.

use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::selection::Selection;
use crate::files::ron;
use crate::geometry::{Point, Rect};
use crate::model::{Level, Thing, ThingId};

/// In the level's order, so that their copies are drawn in it too.
fn selected<'a>(selection: &Selection, level: &'a Level) -> Vec<&'a Thing> {
    let mut ids: Vec<_> = selection.things.iter().collect();
    level.sort(&mut ids);
    ids.into_iter().filter_map(|id| level.thing(id)).collect()
}

pub fn copy(selection: &Selection, level: &Level) -> String {
    ron::write_things(selected(selection, level))
}

/// The things land round `middle`, on the `grid` as they were.
pub fn paste(text: &str, middle: Point, grid: i32, documents: &mut Documents) -> Result<Vec<ThingId>> {
    let refused =
        |error: crate::Error| Notice::info(format!("The clipboard holds nothing to paste: {}.", error.message()));
    add("Paste", ron::parse_things(text).map_err(refused)?, documents, |all| {
        let by = middle - all.centre();
        Point::new(by.x / grid * grid, by.y / grid * grid)
    })
}

/// A copy lands beside its original or, if it would then not be in sight, above. The start and the goal have none,
/// since a level has one of each.
pub fn duplicate(selection: &Selection, sight: Rect, grid: i32, documents: &mut Documents) -> Result<Vec<ThingId>> {
    let things = selected(selection, documents.level()).into_iter().filter(|thing| thing.layer().is_list());
    let past = |length: i32| grid * (length / grid + 1);
    add("Duplicate", things.cloned().collect(), documents, |all| {
        let is_wide = all.w > sight.w / 2 && all.h < all.w;
        if is_wide { Point::new(0, -past(all.h)) } else { Point::new(past(all.w), 0) }
    })
}

/// `offset` is told what the things cover.
fn add(
    step: &str,
    mut things: Vec<Thing>,
    documents: &mut Documents,
    offset: impl Fn(Rect) -> Point,
) -> Result<Vec<ThingId>> {
    let by = offset(Rect::around(things.iter().map(|thing| documents.sprites().frame_of(thing))).unwrap_or_default());
    for thing in &mut things {
        thing.at += by;
    }
    documents.step(step, |edit| edit.change_level(|level| level.insert(things)))
}
