//! Lays out one level from left to right. It may or may not be beatable.

use fastrand::Rng;

use super::recipe::{Recipe, Style};
use super::trials::{Trial, head_room};
use crate::analysis::jump::{Curve, JumpStyle};
use crate::geometry::{Edges, Point, Rect, Size};
use crate::model::{
    Camera, Decimal, Layer, Level, PlatformKind, Pose, Settings, Sprite, Sprites, Thing, Traits, ZoneKind,
};

const LEAST_PLATFORMS: usize = 8;

pub struct LevelBuilder<'a> {
    pub recipe: &'a Recipe,
    pub sprites: &'a Sprites,
    pub player: &'a Sprite,
    pub curve: &'a Curve,
    pub trials: &'a [Trial],
    pub rng: &'a mut Rng,
    /// The share of the longest possible jump that gaps come up to.
    pub hardness: f64,
    pub things: Vec<Thing>,
}

impl LevelBuilder<'_> {
    pub fn build(mut self) -> Level {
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

    /// Builds a trial after `ground`, and returns the ground that it ends on.
    fn trial(&mut self, trial: Trial, ground: Rect, height: i32) -> Rect {
        let body = self.player.soles().w;
        let jump = self.flight(0);
        let wall = (self.curve.height() * (self.player.movement.air_jumps as i32 + 1) + 2 * self.player.size.h)
            .min(ground.y - 16);
        let floor = |x, w| Rect::new(x, ground.y, w, 16);
        let landing = snap(jump + 4 * body, 16);
        let start = ground.right();
        let length = match trial {
            Trial::Dash => {
                let dashing = Curve::new(&self.player.movement, JumpStyle::Dashing);
                let furthest = dashing.landing(0).map_or(jump, |tick| dashing.points[tick].x);
                snap(jump + body + (furthest - jump) / 2, 8)
            }
            Trial::Stomp => {
                let kit = self.recipe.style.kit();
                let below = self.sprites.or_placeholder(kit.prey).size.h;
                self.stand(Layer::Virus, kit.prey, Point::new(start + jump * 7 / 8, ground.y + below));
                snap(jump * 5 / 4 + body, 8)
            }
            Trial::Swim => {
                let pool = Rect::new(start, ground.y, snap(3 * jump, 16), height - ground.y);
                self.things.push(Thing::zone(pool, ZoneKind::Water));
                pool.w
            }
            Trial::WallJump | Trial::Climb | Trial::Crouch | Trial::Attack => {
                let length = snap(8 * body, 16).max(96);
                self.platform(floor(start, length), height);
                self.obstacle(trial, Rect::new(start + length - 32, ground.y - wall, 32, wall));
                length
            }
        };
        let after = floor(start + length, landing);
        self.platform(after, height);
        after
    }

    /// `wall` is too high to jump.
    fn obstacle(&mut self, trial: Trial, wall: Rect) {
        let tile = Some(self.recipe.style.kit().tile.into());
        let solid = |rect| Thing::platform(rect, PlatformKind::Solid, tile.clone());
        let doorway = Rect { y: wall.bottom() - self.player.size.h - 8, h: self.player.size.h + 8, ..wall };
        let lintel = Rect::from_edges(wall.x, wall.y.min(doorway.y - 1), wall.right(), doorway.y);
        match trial {
            Trial::Climb => {
                self.things.extend([solid(wall), Thing::zone(Rect { x: wall.x - 24, w: 24, ..wall }, ZoneKind::Ladder)])
            }
            Trial::WallJump => {
                self.things.extend([solid(wall), solid(lintel + Point::new(-32 - 3 * self.player.soles().w, 0))])
            }
            Trial::Crouch => {
                let low = head_room(self.player, Pose::Crouch) + 1;
                self.things.extend([
                    solid(lintel),
                    Thing::zone(Rect { h: (doorway.h - low).max(1), ..doorway }, ZoneKind::Hazard),
                ]);
            }
            _ => {
                let mut block = solid(doorway);
                block.set_traits(Traits { breaks: true, ..Traits::default() });
                self.things.extend([solid(lintel), block]);
            }
        }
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
