//! The cells that a line or a fill covers, as rectangles.

use super::merging::join;
use crate::geometry::{Axis, Point, Rect, Size};
use crate::model::tiles::{Cell, Cells};

/// Each cell from one to the other, with both.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let by = to - from;
    let steps = i64::from(by.x.abs().max(by.y.abs()));
    let share = move |whole: i32, step: i64| (2 * i64::from(whole) * step + steps).div_euclid(2 * steps.max(1)) as i32;
    (0..=steps).map(move |step| from + Point::new(share(by.x, step), share(by.y, step)))
}

/// The cells of `room` that are joined to `from` by the sides of cells that are `alike`.
pub fn flood(cells: &Cells, from: Point, room: Rect, is_alike: impl Fn(Cell) -> bool) -> Vec<Rect> {
    let read_row = |y: i32| -> Vec<bool> {
        let row = cells.read(Rect { y: room.y + y, h: 1, ..room });
        row.run(row.area.corner(), room.w).iter().map(|&cell| is_alike(cell)).collect()
    };
    // Whether each cell is alike and not yet taken. A row is read when the flood reaches it.
    let mut open = vec![None; room.h as usize];
    let mut runs = Vec::new();
    let mut seeds = Vec::from_iter(room.contains(from).then(|| from - room.corner()));
    while let Some(Point { x, y }) = seeds.pop() {
        let row = open[y as usize].get_or_insert_with(|| read_row(y));
        if !row[x as usize] {
            continue;
        }
        let left = row[..x as usize].iter().rposition(|&is_open| !is_open).map_or(0, |wall| wall + 1);
        let length = row[left..].iter().take_while(|&&is_open| is_open).count();
        row[left..left + length].fill(false);
        runs.push(Rect::at(room.corner() + Point::new(left as i32, y), Size::new(length as i32, 1)));
        for next in [y - 1, y + 1].into_iter().filter(|next| (0..room.h).contains(next)) {
            let beside = &open[next as usize].get_or_insert_with(|| read_row(next))[left..][..length];
            let starts = (0..length).filter(|&at| beside[at] && (at == 0 || !beside[at - 1]));
            seeds.extend(starts.map(|at| Point::new((left + at) as i32, next)));
        }
    }
    join(&mut runs, Axis::Y);
    runs
}
