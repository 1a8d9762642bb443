//! What a search may do from a state.

use std::ops::Range;

use crate::game::Stage;
use crate::model::{Button, Buttons, Layer, Movement, Named};

/// A leap that has not landed by now is taken up again from the air.
const LONGEST_LEAP: u32 = 150;
pub const LONGEST_WAIT: u32 = 1800;
const WAYS: [Buttons; 2] = [Buttons::RIGHT, Buttons::LEFT];

/// Buttons over some ticks.
#[derive(Clone, Debug)]
pub struct Move {
    /// Each set of buttons, with the ticks of the move on which it is held.
    presses: Vec<(Buttons, Range<u32>)>,
    pub ticks: u32,
    pub kind: MoveKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Lasts its ticks.
    Hold,
    /// The same, from the ground only.
    Walk,
    /// Standing for up to a lap of whatever moves nearby. It is cheap, since a ferry may be long in coming.
    Wait,
    /// Ends on landing.
    Leap,
}

impl Move {
    fn hold(kind: MoveKind, buttons: Buttons, ticks: u32) -> Self {
        Self { presses: vec![(buttons, 0..ticks)], ticks, kind }
    }

    fn leap(presses: &[(Buttons, Range<u32>)]) -> Self {
        Self { presses: presses.to_vec(), ticks: LONGEST_LEAP, kind: MoveKind::Leap }
    }

    pub fn buttons(&self, tick: u32) -> Buttons {
        let held = self.presses.iter().filter(|(_, ticks)| ticks.contains(&tick));
        held.fold(Buttons::NONE, |all, (buttons, _)| all | *buttons)
    }
}

fn can_shoot(stage: &Stage) -> bool {
    stage.player.shot.is_some() && stage.level.count(Layer::Virus) > 0
}

/// Whole jumps from ground to ground, as a person would make them.
pub fn leaps(stage: &Stage) -> Vec<Move> {
    const ALL: Range<u32> = 0..LONGEST_LEAP;
    let movement = &stage.player.movement;
    let rise = (movement.jump.fixed().0 / movement.gravity.fixed().0.max(1)).clamp(2, 60) as u32;
    let full = (Buttons::JUMP, 0..rise);
    let hop = (Buttons::JUMP, 0..rise.div_ceil(4));

    let mut moves = vec![
        Move::hold(MoveKind::Wait, Buttons::NONE, LONGEST_WAIT),
        Move::leap(&[]),
        Move::leap(std::slice::from_ref(&full)),
    ];
    moves.push(Move::leap(&[(Buttons::DOWN | Buttons::JUMP, 0..2)]));
    for way in WAYS {
        moves.extend([Move::hold(MoveKind::Walk, way, 4), Move::leap(&[(way, ALL)])]);
        let steering = [ALL, 0..rise / 2, 0..rise * 5 / 4, rise * 2 / 3..LONGEST_LEAP];
        moves.extend(steering.map(|ticks| Move::leap(&[full.clone(), (way, ticks)])));
        if movement.jump_cut.get() < 1.0 {
            moves.push(Move::leap(&[hop.clone(), (way, ALL)]));
        }
        for spacing in [rise + 1, 2 * rise].into_iter().filter(|_| movement.air_jumps > 0) {
            let jumps = (0..=movement.air_jumps.min(8)).map(|n| (Buttons::JUMP, n * spacing..n * spacing + rise));
            moves.push(Move::leap(&jumps.chain([(way, ALL)]).collect::<Vec<_>>()));
        }
        if can_shoot(stage) {
            moves.push(Move::hold(MoveKind::Walk, way | Buttons::FIRE, 20));
            moves.push(Move::leap(&[full.clone(), (way | Buttons::FIRE, ALL)]));
        }
    }
    if can_shoot(stage) {
        moves.push(Move::hold(MoveKind::Walk, Buttons::FIRE, 30));
    }
    moves
}

pub fn short_holds(stage: &Stage) -> Vec<Move> {
    every_choice(stage).map(|buttons| Move::hold(MoveKind::Hold, buttons, 3)).collect()
}

/// All that a tick can tell apart, so a search with these misses nothing.
pub fn single_ticks(stage: &Stage) -> Vec<Move> {
    every_choice(stage).map(|buttons| Move::hold(MoveKind::Hold, buttons, 1)).collect()
}

/// Every set of buttons that a tick can tell from the others.
///
/// An exact search is a proof only if none is missing, so a new button or setting does not compile until it is named here.
fn every_choice(stage: &Stage) -> impl Iterator<Item = Buttons> {
    let Movement { buffer, run: _, accel: _, gravity: _, jump: _, max_fall: _, coyote: _, jump_cut: _, air_jumps: _ } =
        stage.player.movement;
    let has_one_ways = stage.level.layer(Layer::Platform).any(|(_, platform)| !platform.is_solid());
    let can_shoot = can_shoot(stage);
    let matters = move |button, held: Buttons| match button {
        // Left with Right is the same as neither.
        Button::Left => !held.has(Buttons::RIGHT),
        Button::Right | Button::Jump => true,
        // Down counts with Jump, or alone when a buffered press is waiting.
        Button::Down => has_one_ways && (held.has(Buttons::JUMP) || buffer > 0),
        Button::Fire => can_shoot,
    };
    let mut choices = vec![Buttons::NONE];
    for button in Button::ALL {
        choices = choices.iter().flat_map(|&held| [held | button.alone(), held]).collect();
    }
    choices.retain(|&held| held.each().all(|button| matters(button, held)));
    // Of two moves that end alike a search keeps the first, which should be the plainer, and the one that goes right.
    choices.sort_by_key(|held| (!held.has(Buttons::RIGHT), !held.has(Buttons::LEFT), held.each().count()));
    choices.into_iter()
}
