//! A rough reading of a trace's motion, for the fit to start from.

use super::settings::Setting;
use super::stretches::Drill;
use super::units::{GROUND, STILL};
use crate::model::{Buttons, Movement};

/// Speeds are read over this many ticks, since places may be rounded.
const WINDOW: usize = 8;

/// One time off the ground.
struct Flight {
    height: f64,
    ticks_up: f64,
    ticks_down: f64,
    presses: usize,
}

/// Every setting that refines another is there, to be dropped later if it makes no difference.
pub(super) fn first(drill: &Drill, own: Movement) -> Movement {
    let mut movement = Movement {
        brake: own.brake.or(Some(own.accel)),
        air_accel: own.air_accel.or(Some(own.accel)),
        fall_gravity: own.fall_gravity.or(Some(own.gravity)),
        ..own
    };
    let windows = drill.stretches.iter().flat_map(|stretch| drill.places[stretch.ticks.clone()].windows(WINDOW + 1));
    let mut speeds: Vec<_> = windows.map(|run| (run[WINDOW].x - run[0].x).abs() / WINDOW as f64).collect();
    speeds.retain(|&speed| speed > STILL);
    speeds.sort_by(f64::total_cmp);
    // Not the very fastest, which may be a dash.
    if let Some(&speed) = speeds.get(speeds.len() * 3 / 4) {
        movement = Setting::Run.set(movement, speed);
    }
    let fullest =
        flights(drill).into_iter().max_by(|a, b| b.presses.cmp(&a.presses).then(a.height.total_cmp(&b.height)));
    if let Some(Flight { height, ticks_up, ticks_down, .. }) = fullest {
        movement = Setting::Jump.set(movement, 2.0 * height / ticks_up);
        movement = Setting::Gravity.set(movement, 2.0 * height / ticks_up.powi(2));
        movement = Setting::FallGravity.set(movement, 2.0 * height / ticks_down.powi(2));
        movement = Setting::MaxFall.set(movement, 2.0 * height / ticks_down);
    }
    movement
}

fn flights(drill: &Drill) -> Vec<Flight> {
    let mut flights = Vec::new();
    for stretch in &drill.stretches {
        let height = |tick: usize| stretch.ground - drill.places[tick].y;
        let on_ground: Vec<_> = stretch.ticks.clone().filter(|&tick| height(tick) <= GROUND).collect();
        for &[off, on] in on_ground.array_windows().filter(|[off, on]| on - off > 3) {
            let top = (off..on).map(height).fold(0.0, f64::max);
            let at_top: Vec<_> = (off..on).filter(|&tick| height(tick) > top - STILL).collect();
            let apex = at_top.iter().sum::<usize>() as f64 / at_top.len() as f64;
            let is_press = |[was, is]: &&[Buttons; 2]| is.has(Buttons::JUMP) && !was.has(Buttons::JUMP);
            // A press in the second half may be for the next jump.
            let presses = 1 + drill.held[off + 1..off.midpoint(on) + 1].array_windows().filter(is_press).count();
            flights.push(Flight {
                height: top,
                ticks_up: apex - off as f64 + 0.5,
                ticks_down: on as f64 - apex,
                presses,
            });
        }
    }
    flights
}
