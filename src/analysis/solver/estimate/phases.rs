//! What a player can be doing between two ticks, and what each such phase lets it do on the next.
//!
//! Most phases say "it goes up no faster than this". It may steer freely, and may pass to a slower phase at any time,
//! which covers a cut jump, a ceiling and a stronger gravity.

use std::ops::RangeInclusive;

use super::powers::Powers;
use crate::game::DIAGONAL;
use crate::geometry::Subpixels;
use crate::model::Dash;

/// A player that needs more than these stays up for too long to be bounded.
const MOST_PHASES: usize = 20_000;
const PIXEL: i32 = Subpixels::PER_PIXEL;
/// A whole remainder is 1, and each speed has a phase for these, in this order. See [`Speed`].
const CREDITS: [i32; 3] = [1, 0, -1];

/// A phase's place in the list. Ticks lead only to later phases, or from a fall to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PhaseId(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Phase {
    pub across: Subpixels,
    /// How far down a tick may go, and the phase that follows.
    pub moves: Vec<(i32, PhaseId)>,
    /// The phases that it may pass to with no tick.
    pub becomes: Vec<PhaseId>,
    /// One that can do all that this can.
    pub lesser_than: Option<PhaseId>,
    /// Whether its move is only the first part of a tick, so that nothing kills at its end.
    pub is_prelude: bool,
    /// Set for the fall that every phase ends in, which is where help is looked for.
    pub last_of: Option<Reserve>,
}

/// What can still be used in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reserve {
    jumps: u32,
    has_dash: bool,
}

/// One speed of a flight that is never cut, and the remainder that such a flight then has. In the phase with a given
/// credit, the real remainder upward is at most this one and the credit. So height is exact to a pixel however long the
/// flight, where rounding each tick up would add one every other tick.
#[derive(Clone, Copy, Debug)]
struct Speed {
    up: i32,
    remainder: i32,
}

impl Speed {
    /// The whole pixels that it rises, or less than 0.
    fn rise(self) -> i32 {
        (self.up + self.remainder).div_euclid(PIXEL)
    }
}

#[derive(Clone, Debug)]
pub struct Phases {
    pub all: Vec<Phase>,
    powers: Powers,
    /// From the quickest rise down to the last speed before a steady fall.
    speeds: Vec<Speed>,
    /// The pixels of a tick of steady fall, at the least.
    steady: i32,
}

impl Phases {
    /// The list begins with these, and then has coyote time, a launch for each speed, and a block for each reserve.
    pub const CARRIED: PhaseId = PhaseId(0);

    pub fn new(powers: &Powers) -> Option<Self> {
        let steady = powers.max_fall.0 / PIXEL;
        let gravity = Some(powers.gravity.0).filter(|&gravity| gravity > 0)?;
        let above_jump = ((powers.top_jump - powers.jump).0 + gravity - 1) / gravity;
        let mut speed = Speed { up: powers.jump.0 + above_jump * gravity, remainder: 0 };
        let mut speeds = Vec::new();
        while speed.up > -steady * PIXEL && speeds.len() < MOST_PHASES {
            speeds.push(speed);
            // A rise that is stopped dead falls from no speed at all.
            let falling = speed.up.min(0) - powers.fall_gravity.0;
            let up = if speed.up > 0 { (speed.up - gravity).max(falling) } else { falling };
            speed = Speed { up, remainder: (speed.up + speed.remainder).rem_euclid(PIXEL) };
        }
        let mut phases = Self { all: Vec::new(), powers: powers.clone(), speeds, steady };
        let count = phases.block(Reserve { jumps: 0, has_dash: false }) + phases.block_size();
        (count < MOST_PHASES).then(|| {
            phases.fill();
            phases
        })
    }

    pub fn full(&self) -> Reserve {
        Reserve { jumps: self.powers.air_jumps, has_dash: self.powers.dash.is_some() }
    }

    /// On something that gives this upward speed, and fills the reserve.
    pub fn launch(&self, up: Subpixels) -> PhaseId {
        PhaseId(1 + self.slowest_at(up.0))
    }

    /// Rising no faster than `up`.
    pub fn flight(&self, up: Subpixels, reserve: Reserve) -> PhaseId {
        self.at_speed(self.slowest_at(up.0), 1, reserve)
    }

    /// Not rising, and held up for a tick.
    pub fn hold(&self, reserve: Reserve) -> PhaseId {
        PhaseId(self.block(reserve))
    }

    /// About to fall, from no speed.
    pub fn rest(&self, reserve: Reserve) -> PhaseId {
        self.at_speed(self.speeds.partition_point(|speed| speed.up > 0), 1, reserve)
    }

    /// For each tick of the best single flight that begins at `up`, how high it is. It goes on falling for ever.
    pub fn heights(&self, up: Subpixels) -> impl Iterator<Item = i32> {
        let rises = self.speeds.iter().skip(self.slowest_at(up.0)).map(|speed| speed.rise());
        rises.chain(std::iter::repeat(-self.steady.max(1))).scan(0, |height, rise| {
            *height += rise;
            Some(*height)
        })
    }

    fn slowest_at(&self, up: i32) -> usize {
        self.speeds.partition_point(|speed| speed.up >= up).saturating_sub(1)
    }

    fn first_of_coyote(&self) -> usize {
        2 + self.speeds.len()
    }

    /// A dash that is longer than coyote time may still end within it, if it began far enough back on the ground.
    /// [`Powers`] allows for a shorter one.
    fn long_dash(&self) -> Option<Dash> {
        self.powers.dash.filter(|dash| dash.ticks > self.powers.coyote)
    }

    /// The ticks of coyote time, and the same again for a long dash.
    fn coyote_size(&self) -> usize {
        self.powers.coyote as usize * (1 + usize::from(self.long_dash().is_some()))
    }

    /// A hold, the speeds, two of falling, and the ticks of three kinds of dash.
    fn block_size(&self) -> usize {
        1 + CREDITS.len() * self.speeds.len() + 2 + 3 * self.powers.dash.map_or(0, |dash| dash.ticks as usize)
    }

    fn block(&self, reserve: Reserve) -> usize {
        let full = self.full();
        let dashed = usize::from(full.has_dash != reserve.has_dash);
        let before = (full.jumps - reserve.jumps) as usize * (1 + usize::from(full.has_dash)) + dashed;
        self.first_of_coyote() + self.coyote_size() + before * self.block_size()
    }

    /// Past the last speed it is the first tick of the steady fall.
    fn at_speed(&self, speed: usize, credit: i32, reserve: Reserve) -> PhaseId {
        let within = if speed < self.speeds.len() { (1 - credit.min(1)) as usize } else { 0 };
        PhaseId(self.block(reserve) + 1 + CREDITS.len() * speed + within)
    }

    fn fill(&mut self) {
        let Powers { belt, carry, top_jump, .. } = self.powers;
        let carried = (-carry..=carry).map(|down| (down, self.launch(top_jump))).collect();
        self.all.push(Phase { across: Subpixels(carry * PIXEL), moves: carried, is_prelude: true, ..Phase::default() });
        for speed in 0..=self.speeds.len() {
            let starts = [0, self.powers.coyote as usize].into_iter().filter(|&start| start < self.coyote_size());
            let coyote = starts.map(|start| PhaseId(self.first_of_coyote() + start));
            let next = [self.at_speed(speed, 1, self.full()), self.hold(self.full())].into_iter().chain(coyote);
            let moves = next.map(|phase| (0, phase)).collect();
            self.all.push(Phase { across: belt, moves, is_prelude: true, ..Phase::default() });
        }
        self.fill_coyote(None);
        if let Some(dash) = self.long_dash() {
            self.fill_coyote(Some(dash));
        }
        for jumps in (0..=self.powers.air_jumps).rev() {
            for has_dash in [true, false].into_iter().skip(usize::from(self.powers.dash.is_none())) {
                self.fill_block(Reserve { jumps, has_dash });
            }
        }
    }

    /// With a `dash`, that may carry the player on any of these ticks, and is spent for the jump.
    fn fill_coyote(&mut self, dash: Option<Dash>) {
        let Powers { coyote, fastest_fall, fall_gravity, gravity, jump, leaves_ground_at_rest, .. } = self.powers;
        let full = self.full();
        let jumping = self.flight(jump, Reserve { has_dash: full.has_dash && dash.is_none(), ..full });
        let dashed = dash.map_or(Subpixels::ZERO, |dash| self.across_in_dash(dash.speed.fixed()));
        let across = self.powers.across.max(dashed);
        let upright = dash.filter(|dash| dash.aim).map_or(0, |dash| dash.speed.fixed().ceil());
        for tick in 1..=coyote as i32 {
            let from_rest = (gravity.max(fall_gravity) * tick.min(4096)).ceil().min(fastest_fall);
            let next = if tick < coyote as i32 { PhaseId(self.all.len() + 1) } else { jumping };
            let fall = if leaves_ground_at_rest { from_rest } else { fastest_fall };
            self.all.push(Phase { across, becomes: vec![jumping], ..self.steered(-upright..=fall.max(upright), next) });
        }
    }

    fn across_in_dash(&self, speed: Subpixels) -> Subpixels {
        speed.max(Subpixels(PIXEL)) + self.powers.belt + self.powers.scroll.unwrap_or_default()
    }

    fn steered(&self, downs: RangeInclusive<i32>, next: PhaseId) -> Phase {
        Phase { across: self.powers.across, moves: downs.map(|down| (down, next)).collect(), ..Phase::default() }
    }

    fn fill_block(&mut self, reserve: Reserve) {
        let Powers { fall_gravity, fastest_fall, jump, dash, .. } = self.powers;
        let rest = self.rest(reserve);
        self.all.push(Phase { becomes: vec![rest], ..self.steered(0..=fall_gravity.ceil() + 1, rest) });
        for speed in 0..self.speeds.len() {
            for credit in CREDITS {
                self.all.push(self.in_flight(speed, credit, reserve));
            }
        }
        // The first tick of a steady fall may still have a remainder upward.
        let steady = PhaseId(self.all.len() + 1);
        self.all.push(Phase { becomes: vec![steady], ..self.steered((self.steady - 1).max(0)..=fastest_fall, steady) });
        let jumps = reserve.jumps.checked_sub(1).map(|jumps| self.flight(jump, Reserve { jumps, ..reserve }));
        let ticks = dash.map_or(0, |dash| dash.ticks as usize);
        let kinds = dash.filter(|_| reserve.has_dash).map_or(0, |dash| if dash.aim { 3 } else { 1 });
        let becomes = (0..kinds).map(|kind| PhaseId(steady.0 + 1 + kind * ticks)).chain(jumps).collect();
        self.all.push(Phase { becomes, last_of: Some(reserve), ..self.steered(self.steady..=fastest_fall, steady) });
        if let Some(dash) = dash {
            self.fill_dashes(dash, self.rest(Reserve { has_dash: false, ..reserve }));
        }
    }

    fn in_flight(&self, at: usize, credit: i32, reserve: Reserve) -> Phase {
        let speed = self.speeds[at];
        let next = self.speeds.get(at + 1).copied().unwrap_or(Speed { up: -self.steady * PIXEL, remainder: 0 });
        // A speed as low as the next one belongs to the next phase. A move is rounded toward zero.
        let least = (next.up - PIXEL).div_euclid(PIXEL);
        let whole = (speed.up + PIXEL - 1).div_euclid(PIXEL);
        let most = if speed.up > 0 { whole } else { (whole + 1).min(0) };
        let with_credit = |rise: i32| {
            let left = credit + speed.rise() - rise;
            (left >= if rise > 0 { 0 } else { -1 }).then(|| (-rise, self.at_speed(at + 1, left, reserve)))
        };
        Phase {
            across: self.powers.across,
            moves: (least..=most).rev().filter_map(with_credit).collect(),
            becomes: vec![self.at_speed(at + 1, credit + i32::from(speed.remainder > next.remainder), reserve)],
            lesser_than: (credit < 1).then(|| self.at_speed(at, credit + 1, reserve)),
            ..Phase::default()
        }
    }

    /// Level, on a diagonal and upright. Each may end on any tick.
    fn fill_dashes(&mut self, Dash { speed, ticks, aim: _, cooldown: _ }: Dash, after: PhaseId) {
        let speed = speed.fixed();
        let diagonal = speed.scaled(DIAGONAL);
        for [across, upright] in [[speed, Subpixels::ZERO], [diagonal, diagonal], [Subpixels::ZERO, speed]] {
            for tick in 1..=ticks {
                let next = if tick < ticks { PhaseId(self.all.len() + 1) } else { after };
                let moves = self.steered(-upright.ceil()..=upright.ceil(), next);
                self.all.push(Phase { across: self.across_in_dash(across), becomes: vec![after], ..moves });
            }
        }
    }
}
