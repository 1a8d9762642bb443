//! Guesses the buttons of a trace that has none, from its motion.

use super::units::{GROUND, STILL};
use crate::geometry::Place;
use crate::model::Buttons;

/// How far ahead a slowing player is followed.
const MOST_TICKS: usize = 64;

/// What was likely held on the way to each of `places`.
pub(super) fn guess(places: &[Place]) -> Vec<Buttons> {
    let speed = |tick: usize| places[tick.min(places.len() - 1)] - places[tick.saturating_sub(1).min(places.len() - 1)];
    // Whole pixels make a steady speed waver by one.
    let noise = if places.iter().all(|place| place.x.fract() == 0.0 && place.y.fract() == 0.0) { 1.01 } else { 0.02 };
    let mut all = Vec::new();
    let mut held = Buttons::NONE;
    for tick in 0..places.len() {
        let [was, is] = [tick.saturating_sub(1), tick].map(speed);
        let slowing = is.y - was.y;
        let is_cut = slowing > 2.0 * (speed(tick + 1).y - is.y).abs() + noise + STILL;
        let jumps = is.y < 0.0 && (slowing < -noise - GROUND || (held.has(Buttons::JUMP) && !is_cut));
        let way = if is.x == 0.0 {
            if was.x == 0.0 { 0.0 } else { speed(tick + 1).x }
        } else if is.x.abs() > was.x.abs() - noise.min(0.5) {
            is.x
        } else {
            way_after_slowing(&speed, tick, noise)
        };
        held = Buttons::NONE.with(Buttons::JUMP, jumps).with(Buttons::RIGHT, way > 0.0).with(Buttons::LEFT, way < 0.0);
        all.push(held);
    }
    all
}

/// A player that slows down is turning round if it goes straight on the other way, and has let go if it stops.
fn way_after_slowing(speed: &impl Fn(usize) -> Place, tick: usize, noise: f64) -> f64 {
    let now = speed(tick).x;
    let mut ahead = (tick..tick + MOST_TICKS).map(|later| [later, later + 1, later + 2].map(|later| speed(later).x));
    let turn = ahead.find(|next| {
        next.iter().all(|&speed| speed == 0.0) || next[0] * now < 0.0 || next[0].abs() > now.abs() + noise.min(0.5)
    });
    turn.map_or(now, |next| next[0])
}
