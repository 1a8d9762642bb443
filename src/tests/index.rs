//! The spatial index.

use proptest::collection::vec;
use proptest::prelude::*;

use super::holds_for;
use crate::geometry::{Index, Rect};

fn rect(most: i32) -> impl Strategy<Value = Rect> {
    (-900..900, -900..900, 0..most, 0..most).prop_map(|(x, y, w, h)| Rect::new(x, y, w, h))
}

#[test]
fn it_finds_what_a_full_scan_finds_and_leaves_snapshots_alone() {
    let area = prop_oneof![20 => rect(900), 1 => Just(Rect::EVERYWHERE)];
    let added = prop_oneof![9 => vec(rect(60), 0..80), 1 => vec(rect(60), 300)];
    holds_for(10, (vec(rect(60), 0..700), vec((area, added), 0..60)), |(first, rounds)| {
        let mut items: Vec<_> = first.into_iter().zip(0..).collect();
        let mut index = Index::new(items.clone());
        let mut snapshots = Vec::new();
        for (round, (area, added)) in (1..).zip(rounds) {
            snapshots.push((index.clone(), items.clone(), area));
            let picks = |id| area == Rect::EVERYWHERE || id % 3 == round % 3;
            let moved = |id: i32, old: Rect| (id % 2 == 0 && round % 4 > 0).then(|| Rect::new(id % 900, old.y, 9, 9));
            index.revise(area, picks, moved);
            let revise = |&(bounds, id): &(Rect, i32)| {
                Some((if bounds.touches(area) && picks(id) { moved(id, bounds)? } else { bounds }, id))
            };
            items = items.iter().filter_map(revise).collect();
            let added: Vec<_> = added.into_iter().zip(1000 * round..).collect();
            index.extend(added.clone());
            items.extend(added);
        }
        for (index, items, area) in snapshots {
            let mut found = Vec::new();
            index.visit(area, |id| found.push(id));
            found.sort_unstable();
            let scanned: Vec<_> = items.iter().filter(|(bounds, _)| bounds.touches(area)).map(|&(_, id)| id).collect();
            assert_eq!(found, scanned);
            assert_eq!(index.count(area, 20), scanned.len().min(20));
        }
    });
}
