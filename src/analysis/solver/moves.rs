//! What a search may do from a state.

use std::ops::Range;

use crate::game::{Event, Facing, Footing, Game, Player, Stage};
use crate::model::{Button, Buttons, Layer, Movement, Named, PlatformKind, ZoneKind};

/// A leap that has not landed by now is taken up again from the air.
const LONGEST_LEAP: u32 = 150;
pub const LONGEST_WAIT: u32 = 1800;
const ALL: Range<u32> = 0..LONGEST_LEAP;
const WAYS: [Buttons; 2] = [Buttons::RIGHT, Buttons::LEFT];

/// Buttons over some ticks.
#[derive(Clone, Debug)]
pub struct Move {
    /// Each set of buttons, with the ticks of the move on which it is held.
    presses: Vec<(Buttons, Range<u32>)>,
    pub ticks: u32,
    pub kind: MoveKind,
    pub precondition: Precondition,
    is_seldom_needed: bool,
}

/// Where a move is worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precondition {
    Nothing,
    Ground,
    Air,
    Wall,
    Ladder,
    Water,
    Charge,
}

impl Precondition {
    pub fn is_met(self, player: &Player, footing: Footing) -> bool {
        match self {
            Self::Nothing => true,
            Self::Ground => player.grounded || player.climbing,
            Self::Air => !player.grounded,
            Self::Wall => footing.at_wall && !player.grounded,
            Self::Ladder => footing.at_ladder,
            Self::Water => footing.in_water,
            Self::Charge => player.dashing.is_none() && (!player.dash_spent || player.grounded || player.climbing),
        }
    }
}

/// A leap that lands with Jump still held goes on a tick or two, so that the next can press it afresh.
pub fn has_landed(game: &Game, held: Buttons) -> bool {
    let player = &game.state.player;
    (player.grounded || player.climbing) && player.dashing.is_none() && !held.has(Buttons::JUMP)
}

/// The places of `moves` in their list, with those that go against `heading` after the rest.
pub fn in_order(moves: &[Move], heading: Facing) -> Vec<u16> {
    let back = if heading == Facing::Left { Buttons::RIGHT } else { Buttons::LEFT };
    let goes_back = |made: &Move| made.presses.iter().any(|(buttons, ticks)| buttons.has(back) && ticks.len() > 1);
    let mut order: Vec<_> = (0..moves.len() as u16).collect();
    order.sort_by_key(|&at| {
        let made = &moves[usize::from(at)];
        (made.kind != MoveKind::Stroll).then(|| (goes_back(made), made.is_seldom_needed))
    });
    // A wait is long, so a step and a plain jump come before it.
    if moves[0].kind == MoveKind::Wait {
        let waited =
            order.iter().position(|&at| moves[usize::from(at)].presses.iter().any(|(held, _)| held.has(Buttons::JUMP)));
        order[..=waited.unwrap_or(0)].rotate_left(1);
    }
    order
}

/// Whether another move may begin after `done` ticks of a leap that goes on.
pub fn is_opening(game: &Game, done: u32) -> bool {
    let player = &game.state.player;
    let Footing { at_wall, at_ladder, in_water } = game.footing;
    let may_dash = game.stage.player.movement.dash.is_some() && !player.dash_spent && !player.is_rising();
    let is_due = |ticks: u32| done.is_multiple_of(ticks);
    game.events.has(Event::Stomp)
        || game.events.has(Event::Spring)
        || ((at_wall || at_ladder) && is_due(4))
        || ((may_dash || in_water) && is_due(8))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Lasts its ticks.
    Hold,
    /// Buttons at random.
    Stroll,
    /// Standing for up to a lap of whatever moves nearby. It is cheap, since a ferry may be long in coming.
    Wait,
    /// Ends on landing.
    Leap,
}

impl Move {
    fn hold(kind: MoveKind, buttons: Buttons, ticks: u32) -> Self {
        let precondition = if kind == MoveKind::Wait { Precondition::Ground } else { Precondition::Nothing };
        Self { presses: vec![(buttons, 0..ticks)], ticks, kind, precondition, is_seldom_needed: false }
    }

    fn walk(buttons: Buttons, ticks: u32) -> Self {
        Self::hold(MoveKind::Hold, buttons, ticks).only(Precondition::Ground)
    }

    fn only(self, precondition: Precondition) -> Self {
        Self { precondition, ..self }
    }

    fn seldom(self) -> Self {
        Self { is_seldom_needed: true, ..self }
    }

    fn leap(presses: &[(Buttons, Range<u32>)]) -> Self {
        Self {
            presses: presses.to_vec(),
            ticks: LONGEST_LEAP,
            kind: MoveKind::Leap,
            precondition: Precondition::Nothing,
            is_seldom_needed: false,
        }
    }

    pub fn buttons(&self, tick: u32) -> Buttons {
        let held = self.presses.iter().filter(|(_, ticks)| ticks.contains(&tick));
        held.fold(Buttons::NONE, |all, (buttons, _)| all | *buttons)
    }
}

fn has_targets(stage: &Stage) -> bool {
    stage.level.count(Layer::Virus) > 0 || stage.has(|thing| thing.traits().breaks)
}

fn can_shoot(stage: &Stage) -> bool {
    stage.player.shot.is_some() && has_targets(stage)
}

/// Whole jumps from ground to ground, as a person would make them.
pub fn leaps(stage: &Stage) -> Vec<Move> {
    let movement = &stage.player.movement;
    let rise = (movement.jump.fixed().0 / movement.gravity.fixed().0.max(1)).clamp(2, 60) as u32;
    let full = (Buttons::JUMP, 0..rise);
    let hop = (Buttons::JUMP, 0..rise.div_ceil(4));

    let mut moves = vec![Move::hold(MoveKind::Wait, Buttons::NONE, LONGEST_WAIT)];
    if movement.climb.is_some() {
        moves.extend(
            [Buttons::UP, Buttons::DOWN].map(|way| Move::hold(MoveKind::Hold, way, 12).only(Precondition::Ladder)),
        );
    }
    for way in WAYS {
        moves.extend([Move::walk(way, 4), Move::leap(&[(way, ALL)]).only(Precondition::Air)]);
        let steering = [ALL, 0..rise * 5 / 4, 0..rise / 2, rise * 2 / 3..LONGEST_LEAP];
        moves.extend(steering.map(|ticks| Move::leap(&[full.clone(), (way, ticks)])));
        moves.push(Move::walk(way, 1).seldom());
        if movement.jump_cut.get() < 1.0 {
            moves.push(Move::leap(&[hop.clone(), (way, ALL)]));
        }
        for spacing in [rise + 1, 2 * rise].into_iter().filter(|_| movement.air_jumps > 0) {
            let jumps = (0..=movement.air_jumps.min(8)).map(|n| (Buttons::JUMP, n * spacing..n * spacing + rise));
            moves.push(Move::leap(&jumps.chain([(way, ALL)]).collect::<Vec<_>>()));
        }
        if can_shoot(stage) {
            moves.push(Move::walk(way | Buttons::FIRE, 20));
            moves.push(Move::leap(&[full.clone(), (way | Buttons::FIRE, ALL)]));
        }
    }
    if can_shoot(stage) {
        moves.push(Move::walk(Buttons::FIRE, 30));
    }
    for way in WAYS {
        moves.extend(with_abilities(stage, way, rise));
    }
    moves.extend([Move::leap(&[]), Move::leap(&[full]), Move::leap(&[(Buttons::DOWN | Buttons::JUMP, 0..2)])]);
    moves.push(Move::walk(Buttons::NONE, 12).seldom());
    moves
}

/// Buttons at random, the same every time. They find what no tidy jump does.
pub fn strolls(stage: &Stage) -> Vec<Move> {
    let choices: Vec<_> = every_choice(stage).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut stroll = || {
        let mut made = Move { presses: Vec::new(), ..Move::hold(MoveKind::Stroll, Buttons::NONE, 48) };
        let mut tick = 0;
        while tick < made.ticks {
            let [one, other] = [0; 2].map(|_| choices[rng.usize(..choices.len())]);
            let plain = one.with(Buttons::DOWN | Buttons::DASH | Buttons::UP, false);
            let end = tick + rng.u32(1..24);
            made.presses.push((if rng.u8(..3) == 0 { other } else { plain }, tick..end));
            tick = end;
        }
        made
    };
    (0..251).map(|_| stroll()).collect()
}

/// The moves toward `way` that only some players have. A jump of theirs rises for `rise` ticks.
fn with_abilities(stage: &Stage, way: Buttons, rise: u32) -> Vec<Move> {
    let movement = &stage.player.movement;
    let back = if way == Buttons::LEFT { Buttons::RIGHT } else { Buttons::LEFT };
    // A leap may be taken up with Jump held, so these let go of it for a tick.
    let jump = (Buttons::JUMP, 1..rise + 1);
    let mut moves = Vec::new();
    if movement.wall_jump.is_some() {
        moves.push(Move::leap(&[jump.clone(), (back, 0..1), (way, 1..LONGEST_LEAP)]).only(Precondition::Wall));
        moves.push(Move::leap(&[jump.clone(), (way, ALL)]).only(Precondition::Wall));
    }
    if let Some(dash) = movement.dash {
        let aims: &[_] = if dash.aim { &[way, way | Buttons::UP, Buttons::UP] } else { &[way] };
        moves.extend(
            aims.iter().map(|&aim| {
                Move::leap(&[(aim | Buttons::DASH, 0..1), (way, 1..LONGEST_LEAP)]).only(Precondition::Charge)
            }),
        );
    }
    if movement.swim.is_some() {
        let strokes =
            |pause: u32| Vec::from_iter((0..6).map(|count| (Buttons::JUMP, 1 + count * pause..(count + 1) * pause)));
        moves.push(Move::leap(&[strokes(6), vec![(way, ALL)]].concat()).only(Precondition::Water));
        moves.push(Move::leap(&[jump, (way, ALL)]).only(Precondition::Water));
    }
    if movement.crouch.is_some() {
        moves.push(Move::walk(way | Buttons::DOWN, 12));
    }
    if let Some(attack) = stage.player.attack().filter(|_| has_targets(stage)) {
        let ticks = attack.period().min(LONGEST_LEAP.into()) as u32 + 1;
        for steps in [1, ticks] {
            moves.push(Move { presses: vec![(Buttons::FIRE, 0..1), (way, 0..steps)], ..Move::walk(way, ticks) });
        }
        moves.push(Move::leap(&[(Buttons::JUMP, 0..rise), (way, ALL), (Buttons::FIRE, rise..rise + 1)]));
    }
    moves
}

/// These prove nothing, so they leave out what is seldom of use.
pub fn short_holds(stage: &Stage) -> Vec<Move> {
    let is_plain = |held: &Buttons| {
        !held.has(Buttons::UP | Buttons::DOWN)
            && !held.has(Buttons::DASH | Buttons::JUMP)
            && !held.has(Buttons::DASH | Buttons::FIRE)
    };
    let precondition = |held: Buttons| match held {
        _ if held.has(Buttons::DASH) => Precondition::Charge,
        _ if held.has(Buttons::UP) => Precondition::Ladder,
        _ => Precondition::Nothing,
    };
    every_choice(stage)
        .filter(is_plain)
        .map(|held| Move::hold(MoveKind::Hold, held, 3).only(precondition(held)))
        .collect()
}

/// All that a tick can tell apart, so a search with these misses nothing.
pub fn single_ticks(stage: &Stage) -> Vec<Move> {
    every_choice(stage).map(|buttons| Move::hold(MoveKind::Hold, buttons, 1)).collect()
}

/// Every set of buttons that a tick can tell from the others.
///
/// An exact search is a proof only if none is missing, so a new button or ability does not compile until it is
/// named here.
fn every_choice(stage: &Stage) -> impl Iterator<Item = Buttons> {
    let Movement {
        buffer,
        climb,
        dash,
        crouch,
        wall_slide: _,
        wall_jump: _,
        stomp: _,
        swim: _,
        run: _,
        accel: _,
        brake: _,
        air_accel: _,
        gravity: _,
        fall_gravity: _,
        jump: _,
        max_fall: _,
        coyote: _,
        jump_cut: _,
        air_jumps: _,
    } = stage.player.movement;
    let has_one_ways = stage.has(|thing| thing.platform_kind() == Some(PlatformKind::OneWay));
    let can_climb = climb.is_some() && stage.has(|thing| thing.is_zone(&ZoneKind::Ladder));
    // An attack may change the Death boxes, even with nothing to strike.
    let can_fire = can_shoot(stage) || stage.player.attack().is_some();
    let is_aimed = move |held: Buttons| dash.is_some_and(|dash| dash.aim) && held.has(Buttons::DASH);
    let matters = move |button, held: Buttons| match button {
        // Left with Right is the same as neither.
        Button::Left => !held.has(Buttons::RIGHT),
        Button::Right | Button::Jump => true,
        Button::Up => can_climb || is_aimed(held),
        Button::Down if can_climb || is_aimed(held) || crouch.is_some() => true,
        // Else Down counts with Jump, or alone when a buffered press is waiting.
        Button::Down => has_one_ways && (held.has(Buttons::JUMP) || buffer > 0),
        Button::Fire => can_fire,
        Button::Dash => dash.is_some(),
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
