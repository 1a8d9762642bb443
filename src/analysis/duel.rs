//! One move of a player against one virus, from many places and with many timings, played by the real tick.

use std::ops::Range;

use strum::{IntoStaticStr, VariantArray};

use super::coverage::death_boxes;
use crate::game::{Attempt, Event, Game, Origin, Stage, State};
use crate::geometry::{Edges, Point, Rect, Size};
use crate::model::{
    Buttons, Decimal, Flip, Inputs, Layer, Level, Name, Named, Outcome, Path, PlatformKind, Pose, Role, Settings,
    Sprite, Sprites, Thing, limits,
};

pub const COLUMNS: usize = 60;
/// A row for each tick that the move can be made on.
pub const ROWS: usize = 48;
/// The most that is played after the move.
const AFTERMATH: u32 = 120;
/// The most ground that there is on either side of the virus.
const ROOM: i32 = limits::PIXELS / 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Tactic {
    Attack,
    Stomp,
    Dash,
    Crouch,
    Run,
}

impl Tactic {
    pub fn all_of(player: &Sprite) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|tactic| match tactic {
            Self::Attack => player.attack().is_some() || player.shot.is_some(),
            Self::Stomp => player.movement.stomp.is_some(),
            Self::Dash => player.movement.dash.is_some(),
            Self::Crouch => player.movement.crouch.is_some(),
            Self::Run => true,
        })
    }

    /// What the player does at the chosen tick.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Attack => "stop and attack",
            Self::Stomp => "jump",
            Self::Dash => "dash",
            Self::Crouch => "crouch",
            Self::Run => "set off",
        }
    }

    fn buttons(self, has_begun: bool) -> Buttons {
        match (self, has_begun) {
            (Self::Run, false) => Buttons::NONE,
            (Self::Run, true) | (_, false) => Buttons::RIGHT,
            (Self::Attack, true) => Buttons::FIRE,
            (Self::Stomp, true) => Buttons::RIGHT | Buttons::JUMP,
            (Self::Dash, true) => Buttons::RIGHT | Buttons::DASH,
            (Self::Crouch, true) => Buttons::RIGHT | Buttons::DOWN,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Fortune {
    Strikes,
    /// It strikes, and is hurt too.
    Trades,
    #[strum(serialize = "is hurt")]
    Hurt,
    /// It gets by unharmed.
    Passes,
    /// Nothing comes of it.
    Misses,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub player: Name,
    pub virus: Name,
    pub tactic: Tactic,
    /// How fast the virus comes toward the player, and how far above the ground its soles are.
    pub speed: f64,
    pub lift: i32,
    pub edges: Edges,
}

/// A column and a row of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DuelSpot {
    pub column: usize,
    pub row: usize,
}

#[derive(Clone, Debug)]
pub struct Duel {
    pub of: Match,
    pub stage: Stage,
    /// The pixels from one column to the next.
    pub pitch: i32,
    /// Column by column. They are fewer than [`COLUMNS`] if the work was stopped.
    fortunes: Vec<[Fortune; ROWS]>,
}

impl Duel {
    pub fn play(of: Match, sprites: &Sprites, stop: &dyn Fn() -> bool) -> Self {
        let stage = arena(&of, sprites);
        // The furthest column is where the last row's move comes just in time.
        let closing = stage.player.movement.run.get() + of.speed;
        let pitch = ((closing * 1.4 * ROWS as f64 / COLUMNS as f64).round() as i32).max(1);
        let mut duel = Self { of, stage, pitch, fortunes: Vec::new() };
        let mut game = Game::on(duel.stage.clone(), &Origin::Start);
        for column in (0..COLUMNS).take_while(|_| !stop()) {
            let mut before = duel.start(column);
            let fortunes = std::array::from_fn(|_| {
                game.restore(&before);
                let fortune = duel.play_out(&mut game).0;
                game.restore(&before);
                game.tick(duel.of.tactic.buttons(false));
                before = game.state.clone();
                fortune
            });
            duel.fortunes.push(fortunes);
        }
        duel
    }

    pub fn fortune(&self, spot: DuelSpot) -> Option<Fortune> {
        self.fortunes.get(spot.column)?.get(spot.row).copied()
    }

    /// The pixels between the two Death boxes at the start.
    pub fn distance(&self, column: usize) -> i32 {
        (column as i32 + 1) * self.pitch
    }

    /// What the move is for: to strike or, with one that cannot, to get by.
    pub fn aim(&self) -> Fortune {
        if matches!(self.of.tactic, Tactic::Attack | Tactic::Stomp) { Fortune::Strikes } else { Fortune::Passes }
    }

    /// The most rows in a row on which the move does what it is for, from this column.
    pub fn window(&self, column: usize) -> Range<usize> {
        let mut best = 0..0;
        let mut start = 0;
        for rows in self.fortunes.get(column).into_iter().flat_map(|rows| rows.chunk_by(|a, b| a == b)) {
            if rows[0] == self.aim() && rows.len() > best.len() {
                best = start..start + rows.len();
            }
            start += rows.len();
        }
        best
    }

    /// The middle of the window that is of middling size, among those that lie wholly on the map if any do.
    pub fn typical(&self) -> Option<DuelSpot> {
        let windows =
            (0..self.fortunes.len()).map(|column| (column, self.window(column))).filter(|(_, rows)| !rows.is_empty());
        let (mut whole, cut): (Vec<_>, Vec<_>) = windows.partition(|(_, rows)| rows.start > 0 && rows.end < ROWS);
        if whole.is_empty() {
            whole = cut;
        }
        whole.sort_by_key(|(_, rows)| rows.len());
        whole
            .get(whole.len() / 2)
            .map(|(column, rows)| DuelSpot { column: *column, row: rows.start.midpoint(rows.end - 1) })
    }

    /// What is played at one spot.
    pub fn attempt(&self, spot: DuelSpot) -> Attempt {
        let origin = Origin::At(self.start(spot.column).position());
        let before = std::iter::repeat_n(self.of.tactic.buttons(false), spot.row);
        let mut game = Game::on(self.stage.clone(), &origin);
        game.play(before.clone());
        let after = std::iter::repeat_n(self.of.tactic.buttons(true), self.play_out(&mut game).1 as usize + 12);
        Attempt { origin, inputs: before.chain(after).collect::<Inputs>() }
    }

    fn start(&self, column: usize) -> State {
        State::starting(&self.stage, self.stage.level.start().at - Point::new(self.distance(column), 0))
    }

    /// Makes the move. Returns what came of it, and after how many ticks.
    fn play_out(&self, game: &mut Game) -> (Fortune, u32) {
        let player = &self.stage.player;
        let swing = player.attack().map_or(AFTERMATH, |attack| attack.period().min(AFTERMATH.into()) as u32);
        let virus = self.stage.level.layer(Layer::Virus).next().map(|(_, virus)| virus);
        let mut is_hurt = game.state.player.hits > 0 || game.state.outcome == Outcome::Died;
        let mut has_struck = false;
        let mut has_passed = false;
        let mut most = if self.of.tactic == Tactic::Attack { swing } else { AFTERMATH };
        let mut ticks = 0;
        while ticks < most && !is_hurt && !has_passed {
            game.tick(self.of.tactic.buttons(true));
            ticks += 1;
            is_hurt = game.events.has(Event::Hurt) || game.events.has(Event::Death);
            if game.events.has(Event::Strike) && !has_struck {
                has_struck = true;
                // A hit that comes straight after is a trade.
                most = ticks + 8;
            }
            let far_side = virus.map_or(0, |virus| {
                virus.place(game.state.tick).x + self.stage.sprites.of(virus).extent_either_way().right()
            });
            has_passed = game.state.position().x + player.extent().x > far_side;
        }
        let fortune = match (has_struck, is_hurt) {
            (true, false) => Fortune::Strikes,
            (true, true) => Fortune::Trades,
            (false, true) => Fortune::Hurt,
            (false, false) if has_passed => Fortune::Passes,
            (false, false) => Fortune::Misses,
        };
        (fortune, ticks)
    }
}

/// Level ground, with the virus facing left and the level's start just where the two Death boxes would touch.
fn arena(of: &Match, sprites: &Sprites) -> Stage {
    let [player, virus] = [&of.player, &of.virus].map(|name| sprites.or_placeholder(name));
    let body = |sprite: &Sprite, role| {
        Rect::around(death_boxes(sprite, role, sprite.frame_in(Pose::Idle, 0))).unwrap_or(sprite.frame())
    };
    let floor = Rect::new(0, ROOM, 2 * ROOM, 64);
    let mut thing =
        Thing::placed(Layer::Virus, of.virus.clone(), Point::new(ROOM, floor.y - of.lift - virus.soles().bottom()));
    thing.set_flip(Flip::X);
    if of.speed > 0.0 {
        let mut path = Path::defaults().rerouted([Point::new(-ROOM, 0)]);
        path.speed = Decimal::new(of.speed.max(0.002));
        thing.set_path(Some(path));
    }
    let front = ROOM + Flip::X.apply(body(virus, Role::Virus), virus.size).x;
    let start = Point::new(front - body(player, Role::Player).right(), floor.y - player.soles().bottom());
    let settings = Settings { edges: of.edges, ..Settings::new(Size::new(floor.w, floor.bottom())) };
    let mut level = Level::new(settings, of.player.clone(), start);
    level.add([Thing::platform(floor, PlatformKind::Solid, None), thing]);
    Stage::new(&level, sprites)
}
