//! Shapes for a tileset's frames, from their art.

use strum::{IntoStaticStr, VariantArray};

use crate::analysis::coverage::{self, MOST_PHANTOM};
use crate::geometry::{Point, Rect, Side, Size};
use crate::model::tiles::{Joins, TileShapes};
use crate::model::{Corner, Named, PlatformKind, Sprite, Thing, Traits, ZoneKind};

/// The share of a frame in which a Solid or a slope may differ from the art, and still be proposed.
const TOLERANCE: f64 = 0.12;

/// What a frame can be painted as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Mark {
    Solid,
    OneWay,
    Slope,
    Ladder,
    Hazard,
    Water,
    #[strum(serialize = "Art only")]
    Nothing,
}

fn solid(rect: Rect, slope: Option<Corner>) -> Thing {
    let mut solid = Thing::platform(rect, PlatformKind::Solid, None);
    solid.set_traits(Traits { slope, ..Traits::default() });
    solid
}

/// The quarters of a frame that a terrain of corners fills.
pub fn quarters(frame: Rect, joins: Joins) -> impl Iterator<Item = Thing> {
    let middle = frame.centre();
    let end = move |way: Point| Point::new(frame.w * way.x.max(0), frame.h * way.y.max(0));
    let rects = joins.iter().map(move |corner| Rect::spanning(middle, end(corner.offset())));
    rects.filter(|rect| rect.area() > 0).map(|rect| solid(rect, None))
}

/// One frame of a tileset.
#[derive(Clone, Copy)]
pub struct Tile<'a>(pub &'a Sprite, pub u32);

impl Tile<'_> {
    /// The shapes of this sort that suit its art.
    pub fn marked(self, mark: Mark) -> Vec<Thing> {
        let frame = self.0.frame();
        let art = self.bounds().unwrap_or(frame);
        match mark {
            Mark::Solid => vec![solid(frame, None)],
            Mark::OneWay => vec![Thing::platform(
                Rect::new(0, art.y, frame.w, art.h.min(frame.h / 2).max(1)),
                PlatformKind::OneWay,
                None,
            )],
            Mark::Slope => slopes(frame).min_by(|a, b| self.misfit(a).total_cmp(&self.misfit(b))).unwrap_or_default(),
            Mark::Ladder => vec![Thing::zone(frame, ZoneKind::Ladder)],
            Mark::Hazard => vec![Thing::zone(self.core(art), ZoneKind::Hazard)],
            Mark::Water => vec![Thing::zone(frame, ZoneKind::Water)],
            Mark::Nothing => Vec::new(),
        }
    }

    pub fn is_blank(self) -> bool {
        self.bounds().is_none() && !self.is_see_through()
    }

    fn bounds(self) -> Option<Rect> {
        coverage::art_bounds(self.0, self.1)
    }

    /// The share of `rect` that is art.
    fn density(self, rect: Rect) -> f64 {
        rect.pixels().filter(|&pixel| self.0.is_opaque(self.1, pixel)).count() as f64 / rect.area().max(1) as f64
    }

    /// `rect` with its emptiest edges cut away, until a hit in it would be fair.
    fn core(self, mut rect: Rect) -> Rect {
        while self.density(rect) < 1.0 - MOST_PHANTOM && rect.w.min(rect.h) > 2 {
            let cuts = Side::ALL.map(|side| rect.with_edge(side, rect.edge(side) - side.outward()));
            rect = cuts.into_iter().max_by(|a, b| self.density(*a).total_cmp(&self.density(*b))).unwrap_or(rect);
        }
        rect
    }

    /// The share of the frame that is art and not in `solids`, or the other way round.
    fn misfit(self, solids: &[Thing]) -> f64 {
        let holds = |solid: &Thing, pixel: Point| {
            let rect = solid.rect().unwrap_or_default();
            let column = solid
                .traits()
                .slope
                .map_or(Some(rect), |corner| corner.columns(rect, Rect::at(pixel, Size::UNIT)).next());
            column.is_some_and(|column| column.contains(pixel))
        };
        let frame = self.0.frame();
        let is_wrong =
            |&pixel: &Point| solids.iter().any(|solid| holds(solid, pixel)) != self.0.is_opaque(self.1, pixel);
        frame.pixels().filter(is_wrong).count() as f64 / frame.area() as f64
    }

    /// How many separate stretches of art one row has.
    fn stretches(self, y: i32) -> usize {
        (0..self.0.size.w)
            .filter(|&x| self.0.is_opaque(self.1, Point::new(x, y)) && !self.0.is_opaque(self.1, Point::new(x - 1, y)))
            .count()
    }

    fn is_see_through(self) -> bool {
        let Some((sheet, source)) = self.0.sheet.as_ref().zip(self.0.source(self.1)) else { return false };
        let faint =
            source.pixels().filter(|&pixel| sheet.pixel(pixel).is_some_and(|color| (64..224).contains(&color.a)));
        2 * faint.count() as i64 > source.area()
    }

    /// What its art looks like.
    fn likely_mark(self) -> Mark {
        let frame = self.0.frame();
        let art = self.bounds().unwrap_or_default();
        let spans = |y: i32| self.density(Rect::new(0, y, frame.w, 1)) >= 0.75;
        let rails = (0..frame.w).filter(|&x| self.density(Rect::new(x, 0, 1, frame.h)) >= 0.9).collect::<Vec<_>>();
        let has_rails = rails.first().zip(rails.last()).is_some_and(|(left, right)| right - left >= frame.w / 2);
        let has_rungs = (0..frame.h).filter(|&y| self.stretches(y) == 2).count() as i32 >= frame.h / 4;
        let has_points = (art.y..art.y + art.h / 2).any(|y| self.stretches(y) >= 2);
        if self.is_see_through() {
            Mark::Water
        } else if has_rails && has_rungs && self.density(frame) < 0.8 {
            Mark::Ladder
        } else if self.density(frame) >= 1.0 - TOLERANCE {
            Mark::Solid
        } else if art.w == frame.w && self.misfit(&self.marked(Mark::Slope)) <= TOLERANCE / 2.0 {
            Mark::Slope
        } else if art.y <= 1 && 3 * art.bottom() <= 2 * frame.h && spans(art.y + 1) {
            Mark::OneWay
        } else if art.bottom() == frame.h && art.y > 1 && spans(frame.h - 1) && has_points {
            Mark::Hazard
        } else {
            Mark::Nothing
        }
    }
}

/// Across the whole frame toward each corner, and the two halves of a gentle one.
fn slopes(frame: Rect) -> impl Iterator<Item = Vec<Thing>> {
    let upper = frame.with_edge(Side::Bottom, (frame.h / 2).max(1));
    let lower = frame.with_edge(Side::Top, frame.h / 2);
    Corner::ALL.iter().flat_map(move |&corner| {
        let [thick, thin] = if corner.has(Side::Bottom) { [lower, upper] } else { [upper, lower] };
        [
            vec![solid(frame, Some(corner))],
            vec![solid(thick, Some(corner))],
            vec![solid(thin, Some(corner)), solid(thick, None)],
        ]
    })
}

/// The tileset's shapes, with some for each frame that has none and looks like something.
pub fn propose(tileset: &Sprite) -> TileShapes {
    let mut shapes = tileset.shapes.clone();
    for frame in (0..tileset.frame_count()).filter(|&frame| tileset.shapes.of_frame(frame).next().is_none()) {
        let tile = Tile(tileset, frame);
        for shape in tile.marked(tile.likely_mark()) {
            shapes.give(frame, shape);
        }
    }
    shapes
}
