//! New levels from a seed, sized to the player's real jump and proved beatable.

mod trials;

use std::ops::RangeInclusive;

use fastrand::Rng;
use strum::{IntoStaticStr, VariantArray};

use self::trials::Trial;
use super::jump::{Curve, JumpStyle};
use super::solver::{self, Effort, Question, Verdict};
use crate::game::{Game, Origin, Stage};
use crate::geometry::{Edges, Point, Rect, Size};
use crate::model::{
    BoxKind, Buttons, Camera, Color, Decimal, Inputs, Layer, Level, Name, Outcome, PlatformKind, Settings, Sprite,
    Sprites, Thing, limits,
};

pub const LENGTHS: RangeInclusive<i32> = 500..=100_000;
pub const DIFFICULTIES: RangeInclusive<u8> = 1..=5;
const LEAST_PLATFORMS: usize = 8;
const TRIES: u32 = 24;

/// Which shipped game a level is modelled on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Style {
    /// One-way platforms in the air, under a scrolling view.
    Cycle,
    /// Solid ground, spikes and presents, under a view that follows.
    Winter,
}

/// The built-in sprites that a style is made of.
pub struct Kit {
    pub player: &'static str,
    tile: &'static str,
    goal: &'static str,
    virus: &'static str,
    /// A virus that is not armored.
    prey: &'static str,
    pickup: &'static str,
    backdrop: &'static str,
    sky: Color,
}

impl Style {
    pub fn suiting(player: &Sprite) -> Self {
        if player.is_ring() { Self::Winter } else { Self::Cycle }
    }

    pub fn kit(self) -> Kit {
        let ([player, tile, goal, virus, pickup, backdrop], sky) = match self {
            Self::Cycle => (["cycle", "girder", "finish", "virus", "bit", "skyline"], 0x14122B),
            Self::Winter => (["walker", "snow", "finish", "spikes", "present", "mountains"], 0x1F244B),
        };
        Kit { player, tile, goal, virus, prey: "virus", pickup, backdrop, sky: Color::hex(sky) }
    }
}

impl Kit {
    /// All but the player.
    pub fn scenery_and_things(&self, can_stomp: bool) -> Vec<Name> {
        let always = [self.tile, self.goal, self.virus, self.pickup, self.backdrop];
        always.into_iter().chain(can_stomp.then_some(self.prey)).map(Name::from).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub seed: u64,
    pub player: Name,
    pub style: Style,
    /// In pixels. A level may come out longer, to hold enough platforms.
    pub length: i32,
    pub difficulty: u8,
}

/// A level with the inputs that win it.
pub struct Generated {
    pub level: Level,
    pub solution: Inputs,
}

pub fn generate(recipe: &Recipe, sprites: &Sprites, stop: &dyn Fn() -> bool) -> Result<Generated, String> {
    let player = sprites.or_placeholder(&recipe.player);
    let curve = Curve::new(&player.movement, JumpStyle::Running);
    let lands_further_on = curve.landing(0).is_some_and(|tick| curve.points[tick].x > 0);
    if !player.has(&BoxKind::Feet) || !lands_further_on {
        return Err(format!("\"{}\" needs a Feet box, and a jump that carries it along and comes down", recipe.player));
    }
    let mut rng = Rng::with_seed(recipe.seed);
    let trials = &Trial::all_for(player);
    for attempt in (0..TRIES).take_while(|_| !stop()) {
        // Each failure makes the next try a little kinder.
        let hardness = (0.35 + 0.11 * f64::from(recipe.difficulty)) * (1.0 - f64::from(attempt) / f64::from(2 * TRIES));
        let level = LevelBuilder {
            recipe,
            sprites,
            player,
            curve: &curve,
            trials,
            rng: &mut rng,
            hardness,
            things: Vec::new(),
        }
        .build();
        if !level.things().all(|(_, thing)| thing.is_within_limits()) || !limits::LENGTH.contains(&level.bounds().w) {
            break;
        }
        let stage = Stage::new(&level, sprites);
        let holding_right = std::iter::repeat_n(Buttons::RIGHT, 4 * level.bounds().w.min(*LENGTHS.end()) as usize);
        if level.count(Layer::Virus) > 0
            && Game::on(stage.clone(), &Origin::Start).play(holding_right) != Outcome::Won
            && let Verdict::Beatable(solution) =
                solver::solve(&stage, &Question { effort: Effort::Quick, ..Question::default() }, stop).verdict
        {
            return Ok(Generated { level, solution });
        }
    }
    Err(format!("no level was found that \"{}\" can beat; try another seed or a lower difficulty", recipe.player))
}

struct LevelBuilder<'a> {
    recipe: &'a Recipe,
    sprites: &'a Sprites,
    player: &'a Sprite,
    curve: &'a Curve,
    trials: &'a [Trial],
    rng: &'a mut Rng,
    /// The share of the longest possible jump that gaps come up to.
    hardness: f64,
    things: Vec<Thing>,
}

impl LevelBuilder<'_> {
    fn build(mut self) -> Level {
        let kit = self.recipe.style.kit();
        let jump_height = self.curve.height();
        let height = Settings::DEFAULT_VIEW.h.max(2 * (jump_height + self.player.size.h) + 96);
        let tops = height - 48 - jump_height.min(height / 3)..=height - 48;
        let stride = self.flight(0).max(2 * self.player.size.w);

        let mut ground = Rect::new(0, *tops.end(), snap(stride * 2 + 64, 16), 16);
        let start = Point::new(32, ground.y - self.player.soles().bottom());
        let mut count = 1;
        self.platform(ground, height);
        let mut trials = self.trials.iter().copied().cycle();
        while ground.right() < self.recipe.length || count < LEAST_PLATFORMS.max(2 * self.trials.len() + 1) {
            if count % 2 == 0
                && let Some(trial) = trials.next()
            {
                ground = self.trial(trial, ground, height);
            }
            let step = snap(self.between(-0.6, 0.6 * self.hardness, jump_height), 8);
            let top = (ground.y - step).clamp(*tops.start(), *tops.end());
            let gap = self.between(0.6 * self.hardness, self.hardness, self.flight(ground.y - top));
            // The Feet must not be able to bridge it.
            let gap = snap(gap, 8).max(self.player.soles().w + 2);
            let guarded = count % 3 == 2 || self.rng.f64() < self.hardness - 0.4;
            let width =
                if guarded { self.between(2.0, 2.8, stride) } else { self.between(0.9, 2.0 - self.hardness, stride) };
            let next = Rect::new(ground.right() + gap, top, snap(width, 16).max(32), 16);
            self.platform(next, height);
            if guarded {
                self.stand(Layer::Virus, kit.virus, Point::new(next.centre().x, top));
            }
            let over = if guarded { next.centre().x } else { ground.right() + gap / 2 };
            self.stand(Layer::Pickup, kit.pickup, Point::new(over, top.min(ground.y) - jump_height * 3 / 4));
            ground = next;
            count += 1;
        }
        let last = Rect::new(ground.right(), ground.y, 160, 16);
        self.platform(last, height);
        self.things.push(Thing::goal(Rect::new(last.right() - 64, last.y - 96, 16, 96), Some(kit.goal.into())));

        let at = Point::new(0, height - self.sprites.or_placeholder(kit.backdrop).size.h);
        self.things.push(Thing::backdrop(kit.backdrop.into(), at, 0.25, true));

        let mut settings = Settings::new(Size::new(last.right(), height));
        settings.name = format!("Seed {}", self.recipe.seed);
        settings.sky = Some(kit.sky);
        match self.recipe.style {
            // A trial takes its time.
            Style::Cycle if !self.trials.is_empty() => {}
            Style::Cycle => settings.camera = Camera::Scroll(Decimal::new(self.scroll())),
            Style::Winter => settings.edges = Edges::Strict,
        }
        let mut level = Level::new(settings, self.recipe.player.clone(), start);
        level.add(self.things);
        level
    }

    /// Half the player's own speed, so that it can always hold back.
    fn scroll(&self) -> f64 {
        if self.recipe.style == Style::Cycle && self.trials.is_empty() {
            (self.player.movement.run.get() * 2.0).round() / 4.0
        } else {
            0.0
        }
    }

    /// How far a running jump carries before it lands `rise` pixels higher.
    fn flight(&self, rise: i32) -> i32 {
        self.curve
            .landing(rise)
            .map_or(0, |tick| self.curve.points[tick].x + (tick as f64 * self.scroll() / 2.0) as i32)
    }

    fn between(&mut self, least: f64, most: f64, of: i32) -> i32 {
        ((least + self.rng.f64() * (most - least)) * f64::from(of)) as i32
    }

    fn platform(&mut self, top: Rect, level_height: i32) {
        let (rect, kind) = match self.recipe.style {
            Style::Cycle => (top, PlatformKind::OneWay),
            Style::Winter => (Rect { h: level_height - top.y, ..top }, PlatformKind::Solid),
        };
        self.things.push(Thing::platform(rect, kind, Some(self.recipe.style.kit().tile.into())));
    }

    /// Places a sprite with the middle of its soles on `spot`.
    fn stand(&mut self, layer: Layer, name: &str, spot: Point) {
        let soles = self.sprites.or_placeholder(name).soles();
        self.things.push(Thing::placed(layer, name.into(), spot - soles.corner() - soles.size().bottom_centre()));
    }
}

fn snap(pixels: i32, grid: i32) -> i32 {
    pixels / grid * grid
}
