//! A bound on how far a player can get through the air. It may overestimate, and never underestimates.

use super::{Feel, Stage};
use crate::geometry::Subpixels;
use crate::model::{Dash, Decimal, Movement, Swim, WallJump};

/// A flight longer than this has no useful bound.
const MOST_TICKS: usize = 100_000;

/// Where a player can be after leaving the ground, if no platform helps it.
#[derive(Clone, Debug)]
pub struct Reach {
    /// For each tick in the air, the greatest height in 1/256 px that it can have on that tick or any later one.
    heights: Vec<i64>,
    /// The top speed across, with any scrolling.
    speed: i64,
    /// Pixels that remainders can add.
    slack: i32,
    /// For how many ticks it can still be rising.
    rising: usize,
    late_jumps: bool,
    /// Whether a flight can begin afresh at the side of a Solid.
    pub is_helped_on_walls: bool,
}

impl Reach {
    /// The bound for falls of up to `depth` pixels; `None` for a player that can stay up, or nearly so.
    ///
    /// A flight begins afresh on any help: ground, a wall, a ladder, water or a stomp. `ground` is the most that the level's
    /// springs and belts give.
    pub fn new(stage: &Stage, ground: Feel, depth: i32) -> Option<Self> {
        // Every field is named, so that a new one does not compile until it is bounded here or ends the proof.
        // Those that are passed over can only shorten a flight.
        let Movement {
            run,
            gravity,
            jump,
            max_fall,
            coyote,
            air_jumps,
            wall_jump,
            dash,
            stomp,
            climb,
            crouch,
            swim,
            fall_gravity,
            wall_slide,
            accel: _,
            brake: _,
            air_accel: _,
            buffer: _,
            jump_cut: _,
        } = stage.player.movement;
        let off_wall = wall_jump.map(|WallJump { across, up, ticks: _ }| [across, up]);
        let in_water = swim.map(|Swim { run, jump, gravity: _, max_fall: _ }| [run, jump]);
        let most = |speeds: &[Option<Decimal>]| {
            speeds.iter().flatten().map(|speed| i64::from(speed.fixed().0)).max().unwrap_or(0)
        };
        let run =
            most(&[Some(run), crouch, climb, off_wall.map(|[across, _]| across), in_water.map(|[across, _]| across)]);
        let jump = most(&[Some(jump), stomp, climb, off_wall.map(|[_, up]| up), in_water.map(|[_, up]| up)]);
        let jump = jump.max(ground.spring.unwrap_or_default().0.into());
        let max_fall = most(&[Some(max_fall)]);
        let is_helped_on_walls = wall_slide.is_some() || wall_jump.is_some();
        // A dash counts as one more jump, with hovering for as long as it lasts and its whole length as slack.
        let (dash_ticks, dash_length) = match dash {
            Some(Dash { speed, ticks, cooldown: _, aim: _ }) => {
                (ticks, speed.fixed().ceil().checked_mul(ticks.try_into().ok()?)?)
            }
            None => (0, 0),
        };
        let jumps = air_jumps as usize + 1 + usize::from(dash.is_some());
        let slack =
            (2 + 2 * jumps as i32 + ground.belt.ceil()).checked_add(dash_length).filter(|&slack| slack < 1 << 20)?;
        let floor = -i64::from(depth + slack) * i64::from(Subpixels::PER_PIXEL);

        // Each jump loses speed as it goes, so ticks are best shared evenly between the jumps. Coyote time is
        // counted as hovering.
        let mut heights = vec![0; ((coyote + dash_ticks) as usize).min(MOST_TICKS) + 2];
        let mut height = 0;
        let mut speed = jump;
        let mut rising = heights.len();
        while height >= floor {
            if heights.len() > MOST_TICKS {
                return None;
            }
            for _ in 0..jumps {
                height += speed;
                heights.push(height);
            }
            if speed > 0 {
                rising = heights.len();
            }
            speed = match fall_gravity {
                // A jump that is stopped at its peak falls from no speed at all.
                Some(_) if speed > 0 => (speed - most(&[Some(gravity)])).max(0),
                _ => (speed - most(&[fall_gravity.or(Some(gravity))])).max(-max_fall),
            };
        }
        for tick in (1..heights.len()).rev() {
            heights[tick - 1] = heights[tick - 1].max(heights[tick]);
        }
        let speed = run + i64::from(stage.scroll().unwrap_or_default().0);
        // An air jump can be saved for any depth.
        let rising = if jumps > 1 { heights.len() } else { rising };
        Some(Self { heights, speed, slack, rising, late_jumps: jumps > 1 || coyote > 0, is_helped_on_walls })
    }

    /// How high above its take-off it can get.
    pub fn height(&self) -> i32 {
        (self.heights[0] / i64::from(Subpixels::PER_PIXEL)).min(i64::from(i32::MAX / 8)) as i32 + self.slack
    }

    /// How far across it can be while it is `rise` pixels above its take-off, or below it if that is negative.
    pub fn across(&self, rise: i32) -> Option<i32> {
        let needed = i64::from(rise - self.slack) * i64::from(Subpixels::PER_PIXEL);
        let ticks = self.heights.partition_point(|&height| height >= needed);
        // A tick goes across before it goes down, so one more tick's travel comes at the old height.
        (ticks > 0).then(|| self.travel(ticks + 1))
    }

    /// Whether it can still be rising when it is this far across, and at most this high.
    pub fn may_rise_at(&self, across: i32, rise: i32) -> bool {
        // A jump in coyote time, or in the air, can start from below the take-off.
        across <= self.travel(self.rising + 1) && (self.late_jumps || rise >= -self.slack)
    }

    fn travel(&self, ticks: usize) -> i32 {
        (ticks as i64 * self.speed / i64::from(Subpixels::PER_PIXEL)) as i32 + self.slack
    }
}
