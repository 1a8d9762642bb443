//! How hard a run's jumps are: how many ticks earlier or later each could be pressed and still come off.

use crate::game::{Event, Game, Part, Run};
use crate::geometry::Point;
use crate::model::{Buttons, Outcome, ThingId};

/// The furthest that a press is moved: half a second.
pub const MOST_TICKS: u32 = 30;
/// How long a moved jump may take to land after the real one did.
const PATIENCE: u32 = 2 * MOST_TICKS;
const MOST_JUMPS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leeway {
    pub tick: u32,
    pub at: Point,
    pub earlier: u32,
    pub later: u32,
}

impl Leeway {
    /// On how many ticks the press works.
    pub fn window(self) -> u32 {
        self.earlier + 1 + self.later
    }
}

/// A jump that came off.
struct Jump<'a> {
    run: &'a Run,
    /// The first tick with Jump held, and the first after it without.
    press: u32,
    release: u32,
    /// When it landed or won.
    done: u32,
    landing: Option<Landing>,
}

struct Landing {
    y: i32,
    platform: ThingId,
}

/// The leeway of each jump that landed or won. `stop` is asked between jumps.
pub fn measure(run: &Run, stop: &dyn Fn() -> bool) -> Vec<Leeway> {
    let jumps = run.marks().iter().filter(|mark| mark.event == Event::Jump).take(MOST_JUMPS).take_while(|_| !stop());
    let measure_one = |tick: u32| {
        let jump = Jump::at(run, tick)?;
        let room = |sign: i32| (1..=MOST_TICKS as i32).take_while(|ticks| jump.comes_off(sign * ticks)).count() as u32;
        Some(Leeway { tick, at: run.trail()[tick as usize - 1].at, earlier: room(-1), later: room(1) })
    };
    jumps.filter_map(|mark| measure_one(mark.tick)).collect()
}

impl<'a> Jump<'a> {
    fn at(run: &'a Run, tick: u32) -> Option<Self> {
        let held = |tick: u32| tick > 0 && run.buttons_after(tick - 1).has(Buttons::JUMP);
        // A buffered jump leaves the ground some ticks after its press.
        let press = (1..=tick).rev().find(|&tick| held(tick) && !held(tick - 1))?;
        let release = (press..=run.ticks()).find(|&tick| !held(tick)).unwrap_or(run.ticks() + PATIENCE);
        let fate = run.fate();
        let landed = (tick..=run.ticks()).find(|&tick| run.trail()[tick as usize].grounded);
        let done = landed.or((fate.outcome == Outcome::Won).then_some(fate.tick))?;
        let mut landing = None;
        run.revisit(done..done + 1, |_, game| landing = Landing::of(game));
        (!fate.outcome.is_loss() || done < fate.tick).then_some(Self { run, press, release, done, landing })
    }

    /// Whether, with the press moved by `shift` ticks, the player lands alive where it did, or wins.
    fn comes_off(&self, shift: i32) -> bool {
        let Some(press) = self.press.checked_add_signed(shift).filter(|&press| press > 0) else { return false };
        let first = press.min(self.press);
        let moved = press..self.release.saturating_add_signed(shift);
        let mut game = self.run.game_at(&self.run.seek(first - 1));
        game.keeps_going = false;
        let mut jumped = false;
        let mut landed = false;
        for tick in first..self.done + PATIENCE {
            let buttons = self.run.buttons_after(tick - 1);
            // Later presses stay only while the real jump was in the air, where they are part of it.
            let other_press =
                buttons.has(Buttons::JUMP) && (tick < self.press || (self.release..self.done).contains(&tick));
            match game.tick(buttons.with(Buttons::JUMP, moved.contains(&tick) || other_press)) {
                Outcome::Running => jumped |= game.events.has(Event::Jump) && tick >= press,
                outcome => return outcome == Outcome::Won,
            }
            if jumped && !landed && game.state.player.grounded {
                let same = |(a, b): (&Landing, Landing)| a.platform == b.platform || a.y == b.y;
                if !self.landing.as_ref().zip(Landing::of(&game)).is_some_and(same) {
                    return false;
                }
                landed = true;
            }
            // A jump that lands early must also get past whatever the real one flew over.
            if landed && tick >= self.done {
                return game.state.player.grounded;
            }
        }
        false
    }
}

impl Landing {
    fn of(game: &Game) -> Option<Self> {
        let contact = game.contacts().iter().find(|contact| contact.part == Part::Feet)?;
        Some(Self { y: game.state.player.at.y, platform: contact.thing })
    }
}
