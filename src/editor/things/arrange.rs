//! Lines the selected things up, and spaces them evenly.

use crate::editor::documents::Documents;
use crate::editor::notices::Result;
use crate::editor::selection::Selection;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{Thing, ThingId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Edge(Side),
    Middle(Axis),
}

fn frames(selection: &Selection, documents: &Documents) -> Vec<(ThingId, Rect)> {
    selection.of(documents.level()).map(|(id, thing)| (id, documents.sprites().frame_of(thing))).collect()
}

fn move_each(step: &str, moves: &[(ThingId, Point)], documents: &mut Documents) -> Result {
    let ids = moves.iter().map(|&(id, _)| id);
    let mut offsets = moves.iter().map(|&(_, by)| by);
    let shift = |thing: &mut Thing| thing.at += offsets.next().unwrap_or_default();
    documents.step(step, |edit| edit.change_level(|level| level.change(ids, shift)))
}

pub fn align(how: Align, selection: &Selection, documents: &mut Documents) -> Result {
    let all = selection.bounds(documents.level(), documents.sprites()).unwrap_or_default();
    let offset = |frame: Rect| match how {
        Align::Edge(side) => side.axis().offset(all.edge(side) - frame.edge(side)),
        Align::Middle(axis) => axis.offset((all.centre() - frame.centre()).on(axis)),
    };
    let moves: Vec<_> = frames(selection, documents).into_iter().map(|(id, frame)| (id, offset(frame))).collect();
    move_each("Align", &moves, documents)
}

/// Makes the gaps equal. The first and the last stay where they are.
pub fn distribute(axis: Axis, selection: &Selection, documents: &mut Documents) -> Result {
    let mut frames = frames(selection, documents);
    frames.sort_by_key(|(_, frame)| frame.centre().on(axis));
    let [(_, first), .., (_, last)] = frames[..] else { return Ok(()) };
    let length = |frame: Rect| i128::from(frame.size().on(axis));
    let taken: i128 = frames.iter().map(|&(_, frame)| length(frame)).sum();
    let spare = i128::from(last.end(axis) - first.start(axis)) - taken;
    let gaps = frames.len() as i128 - 1;
    let mut filled = i128::from(first.start(axis));
    let mut moves = Vec::new();
    for (count, (id, frame)) in (0..).zip(frames) {
        let shift = filled + spare * count / gaps - i128::from(frame.start(axis));
        moves.push((id, axis.offset(shift.clamp(-(1 << 29), 1 << 29) as i32)));
        filled += length(frame);
    }
    move_each("Distribute", &moves, documents)
}
