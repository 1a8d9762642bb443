//! What holds of any cells, and of any terrain that is painted.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::{Rgba, RgbaImage};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::holds_for;
use super::random::point;
use crate::analysis::tiles::layouts;
use crate::analysis::tiles::terrains::Terrains;
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::{Block, Cell, Cells, Joins, Neighbour, RowReader, TerrainTile, Turn};
use crate::model::{Flip, Image, Named, Sprite};

fn turn() -> impl Strategy<Value = Turn> {
    (any::<bool>(), select(Flip::ALL)).prop_map(|(is_diagonal, flip)| Turn { is_diagonal, flip })
}

fn area(most: i32) -> impl Strategy<Value = Rect> {
    (point(0..most, 0..most), 1..most / 2, 1..most / 2).prop_map(|(at, w, h)| Rect::at(at, Size::new(w, h)))
}

/// Words with one space between them are read by a quicker way.
#[test]
fn a_long_row_reads_the_same_with_spaces_as_with_tabs() {
    let sound =
        prop::sample::select(&[".", "5", "05", "55", "5x", "5XY", "3*5", "1*5", "2*.", "65535dxy", "4000y", ""]);
    let last = prop::sample::select(&["5", "\u{0}5", "5\u{0}", "5z", "65536", "..", "é"]);
    holds_for(200, (vec(sound, 0..200), last), |(words, last)| {
        let read = |gap: &str| {
            let mut reader = RowReader::default();
            reader.add(&[&words[..], &[last], &words].concat().join(gap)).map(|()| reader.finish())
        };
        assert_eq!(read(" "), read("\t"));
    });
}

#[test]
fn cells_hold_what_was_written_and_come_back_from_their_rows() {
    holds_for(60, vec((area(90), proptest::option::of(0..300_u32), turn()), 1..8), |strokes| {
        let mut cells = Cells::default();
        let mut expected = BTreeMap::new();
        for (area, frame, turn) in strokes {
            let cell = frame.map_or(Cell::EMPTY, |frame| Cell::new(frame, turn));
            cells.write(&Block::from_fn(area, |_| cell));
            expected.extend(area.pixels().map(|at| (at, cell)));
        }
        expected.retain(|_, cell| !cell.is_empty());
        assert_eq!((cells.count(), cells.iter().collect()), (expected.len(), expected.clone()));
        assert_eq!(cells.bounds(), Rect::around(expected.keys().map(|&at| Rect::at(at, Size::UNIT))));
        let mut reader = RowReader::default();
        cells.rows().for_each(|row| reader.add(&row).unwrap());
        assert!(reader.finish() == cells);
    });
}

#[test]
fn two_turns_of_a_stamp_are_one() {
    let stamp = Block::from_fn(Rect::new(0, 0, 3, 2), |at| Cell::of((3 * at.y + at.x) as u32));
    holds_for(200, (turn(), turn()), |(first, next)| {
        assert_eq!(stamp.turned(first).turned(next), stamp.turned(first.then(next)))
    });
}

#[test]
fn in_each_whole_layout_neighbours_agree_however_a_terrain_is_painted_and_erased() {
    let sheets = [
        ([4, 4], 255, Joins::EDGES),
        ([4, 4], 0, Joins::CORNERS),
        ([12, 4], 255, Joins(255)),
        ([7, 7], 255, Joins(255)),
    ];
    for ([w, h], alpha, told_apart) in sheets {
        let sheet = Image::new(RgbaImage::from_pixel(w, h, Rgba([0, 0, 0, alpha])));
        let mut tileset = Sprite { sheet: Some(Arc::new(sheet)), ..Sprite::new(Size::UNIT) };
        let layout: BTreeMap<_, _> =
            layouts::of_block(&tileset, Rect::new(0, 0, w as i32, h as i32)).unwrap().into_iter().collect();
        tileset.terrains =
            layout.iter().map(|(&frame, &joins)| TerrainTile { frame, joins, ..TerrainTile::defaults() }).collect();
        let terrains = Terrains::of(&tileset);
        let painted = std::cell::Cell::new(0);
        holds_for(60, vec((area(10), prop::bool::weighted(0.4)), 1..20), |strokes| {
            let mut cells = Cells::default();
            for (area, erases) in strokes {
                terrains.paint("", &mut cells, &[area], Rect::new(-5, -5, 40, 40), erases);
            }
            painted.update(|count| count + cells.count());
            let joins = |at: Point| cells.get(at).frame().map(|frame| layout[&frame]);
            for (at, _) in cells.iter() {
                let goes_on = |neighbour: &Neighbour| match joins(at + neighbour.offset()) {
                    Some(theirs) if told_apart == Joins::CORNERS => {
                        theirs.has(Neighbour::ALL[(*neighbour as usize + 4) % 8])
                    }
                    theirs => theirs.is_some(),
                };
                let all: Joins = Neighbour::ALL.iter().copied().filter(goes_on).collect();
                assert_eq!(
                    joins(at),
                    Some(if told_apart == Joins::CORNERS { all } else { all.tidied() }.within(told_apart))
                );
            }
        });
        assert!(painted.get() > 60, "{painted:?}");
    }
}
