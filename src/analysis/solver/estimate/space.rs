//! The places of the player's frame, in bands of rows that are alike.

use std::collections::BTreeMap;
use std::ops::Range;

use super::spans::{Stretch, Stretches};
use super::survey::{Feature, Help, Mark, Survey};
use crate::game::Stage;
use crate::geometry::{Index, Point, Rect};

/// A level whose features cross more bands than this, all told, gets no estimate.
const MOST_ENTRIES: usize = 3_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Band {
    /// Where the player may be, and where it may be alive at the end of a tick.
    pub free: Stretches,
    pub safe: Stretches,
    /// Where it may go down from.
    pub open_below: Stretches,
    pub ground: Stretches,
    /// Where Feet may be put on a top, by the row that the player is then on.
    pub steps: Vec<(i32, Stretches)>,
    pub helps: Vec<(Help, Stretches)>,
}

impl Band {
    fn new(room: Stretch, mut features: Vec<(Feature, Stretch)>) -> Self {
        features.sort_unstable();
        let by_feature = features.chunk_by(|a, b| a.0 == b.0);
        let mut all: BTreeMap<_, Stretches> =
            by_feature.map(|alike| (alike[0].0, alike.iter().map(|&(_, stretch)| stretch).collect())).collect();
        let mut take = |feature| all.remove(&feature).unwrap_or_default();
        let free = Stretches::from_iter([room]).without(&take(Feature::Wall));
        let mut band = Self {
            safe: free.without(&take(Feature::Death)),
            open_below: free.without(&take(Feature::Floor)),
            ground: take(Feature::Ground).within(&free),
            free,
            ..Self::default()
        };
        for (feature, places) in all {
            match feature {
                Feature::Step(row) => band.steps.push((row, places.within(&band.free))),
                Feature::Help(help) => band.helps.push((help, places.within(&band.safe))),
                Feature::Wall | Feature::Floor | Feature::Death | Feature::Ground => {}
            }
        }
        band.steps.retain(|(_, places)| !places.is_empty());
        band.helps.retain(|(_, places)| !places.is_empty());
        band
    }
}

#[derive(Debug)]
pub struct Space {
    /// The first row of each band, and then the end of the last.
    edges: Vec<i32>,
    bands: Vec<Band>,
    pub marks: Vec<Mark>,
    pub index: Index<usize>,
    /// The first row at which the player has fallen out.
    pub bottom: i32,
}

impl Space {
    pub fn new(stage: &Stage, Survey { features, marks, .. }: Survey, stop: &dyn Fn() -> bool) -> Option<Self> {
        let size = stage.level.settings().size;
        let room = Some(Stretch { first: 0, last: size.w - stage.player.size.w }).filter(|room| room.last >= 0)?;
        let all = features.iter().map(|&(rect, _)| rect).chain([Rect::EVERYWHERE]);
        let mut edges: Vec<_> = all.flat_map(|rect| [rect.y, rect.bottom()]).collect();
        edges.sort_unstable();
        edges.dedup();
        let crossed =
            |rect: Rect| edges.partition_point(|&row| row < rect.y)..edges.partition_point(|&row| row < rect.bottom());
        if features.iter().map(|&(rect, _)| crossed(rect).len()).sum::<usize>() > MOST_ENTRIES || stop() {
            return None;
        }
        let mut entries = vec![Vec::new(); edges.len() - 1];
        for &(rect, feature) in features.iter().filter(|(rect, _)| rect.w > 0) {
            entries[crossed(rect)].iter_mut().for_each(|band| band.push((feature, Stretch::of(rect))));
        }
        let mut bands: Vec<_> = edges.iter().zip(entries).map(|(&top, all)| (top, Band::new(room, all))).collect();
        bands.dedup_by(|next, kept| next.1 == kept.1);
        let (mut edges, bands): (Vec<_>, _) = bands.into_iter().unzip();
        edges.push(Rect::EVERYWHERE.bottom());
        let index = Index::new(marks.iter().enumerate().map(|(at, mark)| (mark.places, at)));
        Some(Self { edges, bands, marks, index, bottom: size.h })
    }

    /// The band that `row` is in, and all its rows.
    pub fn band_at(&self, row: i32) -> (&Band, Range<i32>) {
        let at = self.edges.partition_point(|&top| top <= row).clamp(1, self.bands.len()) - 1;
        (&self.bands[at], self.edges[at]..self.edges[at + 1])
    }

    pub fn band(&self, row: i32) -> &Band {
        self.band_at(row).0
    }

    /// Each band that has any of `rows`, with those of them that it has.
    pub fn bands(&self, rows: Range<i32>) -> impl Iterator<Item = (&Band, Range<i32>)> {
        let skipped = self.edges.partition_point(|&top| top <= rows.start).saturating_sub(1);
        let all = self.bands.iter().zip(self.edges.array_windows()).skip(skipped);
        let clipped = all.map(move |(band, &[top, end])| (band, top.max(rows.start)..end.min(rows.end)));
        clipped.take_while(|(_, rows)| !rows.is_empty())
    }

    /// The safe ground that a player at `at` could walk along.
    pub fn ledge_at(&self, at: Point) -> Option<Rect> {
        let band = self.band(at.y);
        let [ground, safe] = [band.ground.at(at.x)?, band.safe.at(at.x)?];
        Some(Rect::from_edges(ground.first.max(safe.first), at.y, ground.last.min(safe.last) + 1, at.y + 1))
    }
}
