//! Shapes as platforms and zones. Neighbouring cells merge.

use std::sync::Arc;

use super::slopes::{self, Block};
use super::steps;
use crate::analysis::tiles::merging::{Joinable, join};
use crate::formats::{Contour, Notes};
use crate::geometry::{Axis, Rect};
use crate::model::field::quantity::SPEED;
use crate::model::{Decimal, Meaning, PlatformKind, Props, Sprite, Thing, Traits};

/// The most edges times rows that one polygon may take to cut up.
const MOST_WORK: usize = 20_000_000;
/// A spring's speed, in jumps.
const SPRING: f64 = 1.5;
/// A zone that is no rectangle is cut into this many rows.
const ZONE_ROWS: i32 = 4;

/// One platform or zone, before it is a thing.
#[derive(Clone)]
pub struct Slab {
    pub block: Block,
    pub meaning: Meaning,
    pub props: Option<Arc<Props>>,
}

/// How shapes are cut up for one player.
#[derive(Clone, Copy)]
pub struct Cutter {
    /// The highest step that its Feet climb, if there are to be no slopes.
    step: Option<i32>,
    spring: Decimal,
}

impl Cutter {
    pub fn new(player: &Sprite, has_slopes: bool) -> Self {
        let spring = Decimal::new(SPEED.nearest((player.movement.jump.get() * SPRING * 4.0).round() / 4.0));
        Self { step: (!has_slopes).then(|| player.soles().h.max(1)), spring }
    }

    pub fn cut(
        self,
        contour: &Contour,
        meaning: Meaning,
        is_guess: bool,
        notes: &mut Notes,
    ) -> Result<Vec<Slab>, String> {
        let is_sloped = steps::is_sloped(contour);
        let height = contour.bounds().h;
        let step = if meaning.is_ground() { self.step } else { Some((height / ZONE_ROWS).max(2)) };
        match step.filter(|_| is_sloped) {
            Some(_) if !meaning.is_ground() => notes.add("A zone that is no upright rectangle became several that are"),
            Some(step) => notes.add(format!("A slope became steps of at most {step} px")),
            None if !contour.is_on_whole_pixels() => notes.add("A place or a size was rounded to whole pixels"),
            None => {}
        }
        let rows = step.filter(|_| is_sloped).map_or(0, |step| (height / step) as usize);
        if contour.points.len() * (contour.points.len() + rows) > MOST_WORK {
            return Err("a shape has too many points to be cut up".into());
        }
        let blocks = match (step, contour.is_closed) {
            (None, true) if is_sloped => slopes::fill(contour),
            (None, false) => slopes::trace(contour),
            (step, true) => steps::fill(contour, step.unwrap_or(1)).into_iter().map(Block::from).collect(),
            (Some(step), false) => steps::trace(contour, step).into_iter().map(Block::from).collect(),
        };
        if blocks.is_empty() {
            notes.add("A platform with no area was left out");
        }
        // A line is usually meant as a floor to jump up through, unless it is a wall.
        let is_floor = |block: &Block| meaning == Meaning::Solid && !contour.is_closed && is_guess && block.rect.w > 1;
        if blocks.iter().any(is_floor) {
            notes.add("A line became a OneWay platform");
        }
        let slab =
            |block| Slab { meaning: if is_floor(&block) { Meaning::OneWay } else { meaning }, block, props: None };
        Ok(merge_down(blocks.into_iter().map(slab).collect()))
    }

    pub fn thing(self, Slab { block, meaning, props }: Slab) -> Thing {
        let kind = if meaning == Meaning::OneWay { PlatformKind::OneWay } else { PlatformKind::Solid };
        let mut thing =
            meaning.zone_kind().map_or(Thing::platform(block.rect, kind, None), |kind| Thing::zone(block.rect, kind));
        let spring = (meaning == Meaning::Spring).then_some(self.spring);
        thing.set_traits(Traits { slope: block.slope, spring, ..Traits::default() });
        thing.set_props(props.as_deref().cloned().unwrap_or_default());
        thing
    }
}

/// In the order of their places.
pub fn merge_cells(mut cells: Vec<Slab>) -> Vec<Slab> {
    join(&mut cells, Axis::X);
    let mut slabs = merge_down(cells);
    slabs.sort_by_key(|slab| (slab.block.rect.y, slab.block.rect.x));
    slabs
}

/// OneWays stay apart, since each one's top counts.
fn merge_down(slabs: Vec<Slab>) -> Vec<Slab> {
    let (mut apart, mut rest): (Vec<_>, Vec<_>) = slabs.into_iter().partition(|slab| slab.meaning == Meaning::OneWay);
    join(&mut rest, Axis::Y);
    apart.extend(rest);
    apart
}

impl Joinable for Slab {
    /// Whether it is a slope, and its meaning.
    type Sort = (bool, Meaning);

    fn rect(&self) -> Rect {
        self.block.rect
    }

    fn sort(&self) -> Self::Sort {
        (self.block.slope.is_some(), self.meaning)
    }

    fn take_in(&mut self, next: &Self) -> bool {
        let is_alike = self.block.slope.is_none() && self.props == next.props;
        if is_alike {
            self.block.rect = self.block.rect.union(next.block.rect);
        }
        is_alike
    }
}
