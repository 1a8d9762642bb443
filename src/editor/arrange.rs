//! Lines the selected things up, and spaces them evenly.

use super::Editor;
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::ThingId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Edge(Side),
    Middle(Axis),
}

impl Editor {
    fn selected_frames(&self) -> Vec<(ThingId, Rect)> {
        self.selected().map(|(id, thing)| (id, self.workspace.sprites().frame_of(thing))).collect()
    }

    fn move_each(&mut self, step: &str, moves: Vec<(ThingId, Point)>) {
        let mut offsets = moves.iter().map(|&(_, by)| by);
        self.edit_level(step, |level| {
            level.change(moves.iter().map(|&(id, _)| id), |thing| thing.at += offsets.next().unwrap_or_default())
        });
    }

    pub(super) fn align(&mut self, how: Align) {
        let Some(all) = self.selection_bounds() else { return };
        let offset = |frame: Rect| match how {
            Align::Edge(side) => side.axis().offset(all.edge(side) - frame.edge(side)),
            Align::Middle(axis) => axis.offset((all.centre() - frame.centre()).on(axis)),
        };
        self.move_each("Align", self.selected_frames().into_iter().map(|(id, frame)| (id, offset(frame))).collect());
    }

    /// Makes the gaps equal. The first and the last stay where they are.
    pub(super) fn distribute(&mut self, axis: Axis) {
        let mut frames = self.selected_frames();
        frames.sort_by_key(|(_, frame)| frame.centre().on(axis));
        let [(_, first), .., (_, last)] = frames[..] else { return };
        let length = |frame: Rect| i64::from(frame.size().on(axis));
        let spare =
            i64::from(last.end(axis) - first.start(axis)) - frames.iter().map(|&(_, frame)| length(frame)).sum::<i64>();
        let (gaps, mut filled) = (frames.len() as i64 - 1, i64::from(first.start(axis)));
        let place = |(count, (id, frame)): (i64, (ThingId, Rect))| {
            let start = filled + (i128::from(spare) * i128::from(count) / i128::from(gaps)) as i64;
            filled += length(frame);
            (id, axis.offset((start - i64::from(frame.start(axis))).clamp(-(1 << 29), 1 << 29) as i32))
        };
        self.move_each("Distribute", (0..).zip(frames).map(place).collect());
    }
}
