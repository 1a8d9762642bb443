//! The estimate's space in coarse squares, with how far a flight from each goes. It guides searches, and proves nothing.

use std::collections::BTreeMap;

use super::estimate::{Estimator, Happening, Help, Powers, Space};
use crate::geometry::{Direction, Point, Rect, Side, Size, Subpixels};
use crate::model::{Decimal, Layer};

const LEAST_SIDE: i32 = 8;
const MOST_SQUARES: i64 = 12_000;
/// A fall of more squares than this is taken to go no further across.
const DEEPEST: i32 = 128;
const MOST_FLIGHTS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Going {
    /// The player cannot be anywhere in the square, or cannot be alive anywhere in it.
    #[default]
    Walled,
    Deadly,
    Clear,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Square {
    pub going: Going,
    /// The best flight that may begin here, by its place in the chart's list. The first is a mere fall.
    pub flight: u8,
    /// Whether that is a jump off a wall that the player cannot come back to higher up, with no other wall to go to.
    pub is_lone_wall: bool,
}

/// How far a flight gets, in squares.
#[derive(Clone, Debug)]
pub struct Flight {
    pub height: i32,
    /// For each row from its top down.
    across: Vec<i32>,
}

impl Flight {
    fn new(estimator: &Estimator, help: Help, side: i32) -> Self {
        let Powers { across, jump, air_jumps, coyote, dash, .. } = estimator.powers;
        let (up, dash, air_jumps) = match help {
            Help::Launch(up) => (up, dash, air_jumps),
            Help::Kick(up) => (up, None, 0),
            Help::Hold => (Subpixels::ZERO, None, 0),
        };
        let Some(phases) = &estimator.phases else { return Self { height: DEEPEST, across: vec![1 << 20] } };
        let heights: Vec<_> = phases.heights(up).take_while(|&height| height > -DEEPEST * side).take(4000).collect();
        let hop: Vec<_> = phases.heights(jump).take_while(|&height| height > 0).collect();
        let dashed = dash.map_or(0, |dash| i64::from(dash.speed.fixed().0) * i64::from(dash.ticks) / 256);
        let hopped = i64::from(air_jumps) * i64::from(hop.iter().copied().fold(0, i32::max));
        let feet = estimator.stage.rig.feet().map_or(0, |feet| feet.h);
        let added = hopped + i64::from(feet) + if dash.is_some_and(|dash| dash.aim) { dashed } else { 0 };
        let side = i64::from(side);
        let height =
            ((i64::from(heights.iter().copied().fold(0, i32::max)) + added + side / 2) / side).min(1 << 12) as i32;
        let far = |rise: i32| {
            let ticks = heights.iter().rposition(|&height| i64::from(height) + added + side >= i64::from(rise) * side);
            let ticks = ticks.unwrap_or(0) + coyote as usize / 2 + air_jumps as usize * hop.len() / 2;
            ((ticks as i64 * i64::from(across.0) / 256 + dashed) / side).min(1 << 20) as i32 + 1
        };
        Self { height, across: (-DEEPEST..=height).rev().map(far).collect() }
    }

    /// How far across it gets while it is this far above its beginning.
    pub fn across(&self, rise: i32) -> i32 {
        self.across[((self.height - rise).max(0) as usize).min(self.across.len() - 1)]
    }
}

pub struct Chart {
    corner: Point,
    side: i32,
    pub size: Size,
    pub squares: Vec<Square>,
    pub flights: Vec<Flight>,
    /// The one that a plain jump makes.
    pub jump: Flight,
    /// About how quickly the player gets on: across, up and down.
    speeds: [Subpixels; 3],
}

impl Chart {
    /// With no `space`, all of the level is open air that can be crossed any way.
    pub fn new(estimator: &Estimator, space: Option<&Space>) -> Self {
        let Estimator { stage, powers, .. } = estimator;
        let level = stage.level.bounds();
        let things = stage.covered_by(Layer::Platform).into_iter().chain(stage.level.goal());
        let highest = things.map(|rect| rect.y).fold(stage.level.start().at.y, i32::min).max(-level.h);
        let area = level.with_edge(Side::Top, highest.min(level.h) - stage.player.size.h - 4 * LEAST_SIDE);
        let long_side = area.w.max(area.h) / (MOST_SQUARES as i32 / 4);
        let side = ((area.area() / MOST_SQUARES).isqrt() as i32).max(long_side).max(LEAST_SIDE);
        let size = Size::new(area.w / side + 1, area.h / side + 1);
        let mut chart = Self {
            corner: area.corner(),
            side,
            size,
            squares: vec![Square::default(); (size.w * size.h) as usize],
            flights: vec![Flight::new(estimator, Help::Launch(Subpixels::ZERO), side)],
            jump: Flight::new(estimator, Help::Launch(powers.jump), side),
            speeds: [pace(estimator), Subpixels(powers.jump.0 / 4), Subpixels(powers.max_fall.0 / 2)],
        };
        match space {
            Some(space) => chart.paint_space(estimator, space),
            None => {
                chart.flights.push(chart.jump.clone());
                chart.squares.fill(Square { going: Going::Clear, flight: 1, is_lone_wall: false });
            }
        }
        chart
    }

    fn paint_space(&mut self, estimator: &Estimator, space: &Space) {
        let powers = &estimator.powers;
        let mut helps = BTreeMap::<_, Vec<_>>::new();
        for (band, rows) in space.bands(self.corner.y..space.bottom) {
            let places = |first: i32, last: i32| Rect::from_edges(first, rows.start, last + 1, rows.end);
            for (stretches, going) in [(&band.free, Going::Deadly), (&band.safe, Going::Clear)] {
                for stretch in stretches.iter() {
                    self.paint(places(stretch.first, stretch.last), |square| square.going = square.going.max(going));
                }
            }
            for (help, stretches) in band.helps.iter().filter(|(help, _)| *help != Help::Hold) {
                helps
                    .entry(*help)
                    .or_default()
                    .extend(stretches.iter().map(|stretch| places(stretch.first, stretch.last)));
            }
        }
        for mark in &space.marks {
            let (up, places) = match (mark.happening, powers.stomp) {
                (Happening::Jostle { footing, up }, _) => (up, footing),
                (Happening::Stomp, Some(up)) => (up, mark.places),
                _ => continue,
            };
            helps.entry(Help::Launch(up)).or_default().push(places);
        }
        // The better come later, and paint over the rest.
        for (help, all) in helps {
            if self.flights.len() < MOST_FLIGHTS {
                self.flights.push(Flight::new(estimator, help, self.side));
            }
            let flight = self.flights.len() as u8 - 1;
            let is_lone_wall = matches!(help, Help::Kick(_)) && !climbs_one_wall(estimator);
            for places in all {
                self.paint(places, |square| *square = Square { flight, is_lone_wall, ..*square });
            }
            if is_lone_wall {
                self.find_shafts(self.flights[usize::from(flight)].across(1));
            }
        }
    }

    /// Walls that face each other within so many squares are not alone.
    fn find_shafts(&mut self, widest: i32) {
        for row in self.squares.chunks_mut(self.size.w as usize) {
            for open in row.split_mut(|square| square.going == Going::Walled) {
                let walls: Vec<_> = (0..open.len()).filter(|&at| open[at].is_lone_wall).collect();
                for &at in walls.array_windows().filter(|[left, right]| right - left <= widest as usize).flatten() {
                    open[at].is_lone_wall = false;
                }
            }
        }
    }

    fn paint(&mut self, places: Rect, change: impl Fn(&mut Square)) {
        let squares = self.squares_of(places);
        for row in squares.y..squares.bottom() {
            let first = self.slot(Point::new(squares.x, row));
            self.squares[first..][..squares.w as usize].iter_mut().for_each(&change);
        }
    }

    pub fn square_of(&self, place: Point) -> Point {
        let offset = place - self.corner;
        let along = |pixels: i32, squares: i32| pixels.div_euclid(self.side).clamp(0, squares - 1);
        Point::new(along(offset.x, self.size.w), along(offset.y, self.size.h))
    }

    pub fn squares_of(&self, places: Rect) -> Rect {
        let last = self.square_of(Point::new(places.right() - 1, places.bottom() - 1));
        Rect::spanning(self.square_of(places.corner()), last + Point::new(1, 1))
    }

    pub fn places_of(&self, square: Point) -> Rect {
        Rect::at(self.corner + square * self.side, Size::new(self.side, self.side))
    }

    pub fn slot(&self, square: Point) -> usize {
        (square.y * self.size.w + square.x) as usize
    }

    /// About how long it takes to cross a square, in 1/256 of a tick.
    pub fn time(&self, way: Direction) -> i64 {
        let [across, up, down] = self.speeds;
        let speed = match way {
            Direction::Left | Direction::Right => across,
            Direction::Up => up,
            Direction::Down => down,
        };
        i64::from(self.side) * 256 * 256 / i64::from(speed.0.max(64))
    }
}

/// How quickly a player gets along the level: no quicker than a view that scrolls.
pub fn pace(estimator: &Estimator) -> Subpixels {
    let run = estimator.stage.player.movement.run.fixed();
    estimator.stage.scroll().filter(|speed| speed.0 > 0).unwrap_or(run).max(Subpixels(64))
}

/// Whether a player that jumps off a wall can steer back to it higher up.
fn climbs_one_wall(estimator: &Estimator) -> bool {
    let movement = &estimator.stage.player.movement;
    let Some((kick, phases)) = movement.wall_jump.zip(estimator.phases.as_ref()) else { return true };
    let [across, run, accel] =
        [kick.across, movement.run, movement.air_accel.unwrap_or(movement.accel)].map(Decimal::get);
    let out = across * (f64::from(kick.ticks) + across / accel / 2.0);
    let ticks = f64::from(kick.ticks) + across / accel + out / run + run / accel / 2.0;
    phases.heights(kick.up.fixed()).take_while(|&height| height > 0).count() as f64 > ticks
}
