//! Where each family of parts lies in a file's maps.

use std::collections::BTreeMap;

use super::{Decision, Family};
use crate::formats::{Foreign, LabelKind, MapLayer, Piece};
use crate::geometry::{Index, Point, Rect, Size};

/// The most pieces of a family that are looked at for one question.
const SAMPLE: usize = 2000;

/// One piece, in the map with this place in the file's list.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub map: usize,
    pub rect: Rect,
    pub piece: &'a Piece,
}

pub struct Group<'a> {
    pub family: Family,
    /// As it stands: by name at first.
    pub decision: Decision,
    pub spots: Vec<Spot<'a>>,
    pub is_hidden: bool,
    pub has_parallax: bool,
}

impl<'a> Group<'a> {
    /// With no pieces yet. Its first will be on `layer`.
    fn new(family: Family, decision: Decision, layer: &MapLayer) -> Self {
        let has_parallax = [layer.parallax.x, layer.parallax.y] != [1.0; 2];
        Self { family, decision, spots: Vec::new(), is_hidden: layer.is_hidden, has_parallax }
    }

    pub fn is_tiles(&self) -> bool {
        matches!(self.family.kind, LabelKind::Tile | LabelKind::ShapedTile)
    }

    pub fn has_art(&self) -> bool {
        self.spots.iter().any(|spot| spot.piece.art.is_some() || (spot.piece.tile.is_some() && !spot.piece.is_cell))
    }

    pub fn sample(&self) -> impl Iterator<Item = Spot<'a>> {
        self.spots.iter().copied().step_by(self.spots.len().div_ceil(SAMPLE).max(1))
    }

    /// The share of its pieces of which `holds` is true.
    pub fn share(&self, holds: impl Fn(Spot) -> bool) -> f64 {
        self.sample().filter(|&spot| holds(spot)).count() as f64 / self.sample().count().max(1) as f64
    }

    /// The share that it covers of the maps that it is in.
    pub fn fill(&self, source: &Foreign) -> f64 {
        let in_maps = self.spots.chunk_by(|a, b| a.map == b.map);
        let whole = |spots: &[Spot]| {
            source.maps[spots[0].map].size.map_or(i64::MAX >> 24, |size| Rect::at(Point::ZERO, size).area())
        };
        let covered: f64 = self.spots.iter().map(|spot| spot.rect.area() as f64).sum();
        covered / in_maps.map(|spots| whole(spots) as f64).sum::<f64>().max(1.0)
    }
}

/// From the back to the front. `decisions` has one for each of the source's labels.
pub fn groups<'a>(source: &'a Foreign, decisions: &[Decision]) -> Vec<Group<'a>> {
    let mut groups = Vec::<Group>::new();
    let mut by_family = BTreeMap::new();
    let mut by_labels = vec![None; decisions.len()];
    for (number, map) in source.maps.iter().enumerate() {
        for piece in &map.pieces {
            let at = match by_labels[piece.labels] {
                Some(known) => known,
                None => {
                    let decision = &decisions[piece.labels];
                    let family = Family::of(&source.labels[piece.labels], decision);
                    let key = (family.clone(), decision.meaning, decision.is_guess());
                    let at = *by_family.entry(key).or_insert(groups.len());
                    if at == groups.len() {
                        groups.push(Group::new(family, decision.clone(), &map.layers[piece.layer]));
                    }
                    by_labels[piece.labels] = Some(at);
                    at
                }
            };
            groups[at].spots.push(Spot { map: number, rect: piece.bounds(), piece });
        }
    }
    groups
}

/// What some groups cover, in each map.
pub struct Cover(BTreeMap<usize, Index<()>>);

impl Cover {
    pub fn of<'a>(groups: impl IntoIterator<Item = &'a Group<'a>>) -> Self {
        let mut rects = BTreeMap::<_, Vec<_>>::new();
        for spot in groups.into_iter().flat_map(|group| &group.spots) {
            let size = Size::new(spot.rect.w.max(1), spot.rect.h.max(1));
            rects.entry(spot.map).or_default().push((Rect::at(spot.rect.corner(), size), ()));
        }
        Self(rects.into_iter().map(|(map, rects)| (map, Index::new(rects))).collect())
    }

    fn over(&self, map: usize, area: Rect) -> Vec<Rect> {
        let mut found = Vec::new();
        if let Some(index) = self.0.get(&map) {
            index.visit_with_bounds(area, |(), bounds| found.extend(bounds.overlaps(area).then_some(bounds)));
        }
        found
    }

    pub fn meets(&self, map: usize, area: Rect) -> bool {
        !self.over(map, area).is_empty()
    }

    /// Whether a thing is inside it.
    pub fn holds(&self, spot: Spot, cell: Size) -> bool {
        self.meets(spot.map, Rect::at(middle(spot, cell), Size::UNIT))
    }

    /// How far a thing would fall onto it, up to `most`. `None` if there is nothing under it, or if it is inside.
    pub fn drop(&self, spot: Spot, cell: Size, most: i32) -> Option<i32> {
        let middle = middle(spot, cell);
        let shaft = Rect::from_edges(middle.x, middle.y, middle.x + 1, spot.rect.bottom() + most + 1);
        let top = self.over(spot.map, shaft).iter().map(|rect| rect.y).min()?;
        (top > middle.y).then(|| (top - spot.rect.bottom()).max(0))
    }
}

/// A point marks where a thing's feet are.
pub fn middle(spot: Spot, cell: Size) -> Point {
    if spot.rect.h == 0 { spot.rect.centre() - Point::new(0, (cell.h / 2).max(1)) } else { spot.rect.centre() }
}
