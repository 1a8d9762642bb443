//! What a search may do from a state.

use std::ops::Range;

use crate::game::Stage;
use crate::model::{Buttons, Layer};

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
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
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
    fn hold(kind: Kind, buttons: Buttons, ticks: u32) -> Self {
        Self { presses: vec![(buttons, 0..ticks)], ticks, kind }
    }

    fn leap(presses: &[(Buttons, Range<u32>)]) -> Self {
        Self { presses: presses.to_vec(), ticks: LONGEST_LEAP, kind: Kind::Leap }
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
    let (full, hop) = ((Buttons::JUMP, 0..rise), (Buttons::JUMP, 0..rise.div_ceil(4)));

    let mut moves = vec![
        Move::hold(Kind::Wait, Buttons::NONE, LONGEST_WAIT),
        Move::leap(&[]),
        Move::leap(std::slice::from_ref(&full)),
    ];
    moves.push(Move::leap(&[(Buttons::DOWN | Buttons::JUMP, 0..2)]));
    for way in WAYS {
        moves.extend([Move::hold(Kind::Walk, way, 4), Move::leap(&[(way, ALL)])]);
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
            moves.push(Move::hold(Kind::Walk, way | Buttons::FIRE, 20));
            moves.push(Move::leap(&[full.clone(), (way | Buttons::FIRE, ALL)]));
        }
    }
    if can_shoot(stage) {
        moves.push(Move::hold(Kind::Walk, Buttons::FIRE, 30));
    }
    moves
}

pub fn short_holds(stage: &Stage) -> Vec<Move> {
    every_choice(stage).map(|buttons| Move::hold(Kind::Hold, buttons, 3)).collect()
}

/// All that a tick can tell apart, so a search with these misses nothing.
pub fn single_ticks(stage: &Stage) -> Vec<Move> {
    every_choice(stage).map(|buttons| Move::hold(Kind::Hold, buttons, 1)).collect()
}

/// Left with Right is the same as neither. Down counts with Jump, or alone when a buffered press is waiting.
fn every_choice(stage: &Stage) -> impl Iterator<Item = Buttons> {
    let has_one_ways = stage.level.layer(Layer::Platform).any(|(_, platform)| !platform.is_solid());
    let mut jumps = vec![Buttons::NONE, Buttons::JUMP];
    jumps.extend(has_one_ways.then_some(Buttons::DOWN | Buttons::JUMP));
    jumps.extend((has_one_ways && stage.player.movement.buffer > 0).then_some(Buttons::DOWN));
    let fires = if can_shoot(stage) { &[Buttons::NONE, Buttons::FIRE][..] } else { &[Buttons::NONE] };
    let ways = WAYS.into_iter().chain([Buttons::NONE]);
    let pairs: Vec<_> = ways.flat_map(|way| jumps.iter().map(move |&jump| way | jump)).collect();
    fires.iter().flat_map(move |&fire| pairs.clone().into_iter().map(move |pair| pair | fire))
}
