//! A small level to play in, with round numbers.
//!
//! The player is 16 by 16. It runs 2 px a tick at once, and a jump lifts it 39 px. Its frame starts at 100, 184, which
//! stands it on [`FLOOR`].

use boxwright::{Buttons, Game, Outcome, Part, Point, Project, Side};

use crate::sandbox::Sandbox;

pub const FLOOR: &str = "(x: 0, y: 200, w: 1000, h: 20, kind: Solid)";
pub const FEET: &str = "(kind: Feet, x: 0, y: 12, w: 16, h: 4)";
pub const REST_OF_RING: &str = "(kind: Head, x: 4, y: 0, w: 8, h: 4), (kind: Left, x: 0, y: 4, w: 4, h: 8), \
                                (kind: Right, x: 12, y: 4, w: 4, h: 8),";

/// A project with the sprites `hero`, `bug`, `rock`, `coin`, `star` and `dart`, and `levels/level.ron` with `fields`.
pub fn project(fields: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let hero = format!(
        "Sprite(version: 1, size: (16, 16), boxes: [{FEET}, {REST_OF_RING} (kind: Death, x: 4, y: 4, w: 8, h: 8), \
         (kind: Bonus, x: -4, y: -4, w: 24, h: 24)], movement: (run: 2, accel: 2, jump: 6), \
         shot: (sprite: \"dart\", speed: 5, cooldown: 10))"
    );
    let block = |more| format!("Sprite(version: 1, size: (10, 10), {more})");
    let level = format!("Level(version: 1, size: (1000, 300), player: (sprite: \"hero\", x: 100, y: 184),\n{fields})");
    sandbox
        .write("sprites/hero.ron", hero)
        .write("sprites/bug.ron", block("boxes: [(kind: Death, x: 0, y: 0, w: 10, h: 10)]"))
        .write("sprites/rock.ron", block("armored: true"))
        .write("sprites/coin.ron", block("role: Pickup"))
        .write("sprites/star.ron", block("shield: 60"))
        .write("sprites/dart.ron", "Sprite(version: 1, size: (2, 2))")
        .write("levels/level.ron", level);
    sandbox
}

/// The same, with [`FLOOR`] and then `platforms`.
pub fn on_floor(platforms: &str, fields: &str) -> Sandbox {
    project(&format!("platforms: [{FLOOR}, {platforms}], {fields}"))
}

impl Sandbox {
    /// Changes the hero's file.
    pub fn hero(self, old: &str, new: &str) -> Self {
        self.replace("sprites/hero.ron", old, new);
        self
    }

    /// Adds to the hero's movement.
    pub fn moving(self, fields: &str) -> Self {
        self.hero("jump: 6", &format!("jump: 6, {fields}"))
    }

    pub fn play(&self) -> Play {
        let project = Project::load(self.path("")).unwrap();
        Play(Game::new(project.level("level").unwrap(), project.sprites()))
    }
}

pub struct Play(pub Game);

impl Play {
    pub fn hold(&mut self, ticks: u32, buttons: Buttons) -> &mut Self {
        for _ in 0..ticks {
            self.0.tick(buttons);
        }
        self
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        self.hold(ticks, Buttons::NONE)
    }

    /// The least y of the next `ticks`.
    pub fn peak(&mut self, ticks: u32, buttons: Buttons) -> i32 {
        (0..ticks).map(|_| self.hold(1, buttons).at().y).min().unwrap()
    }

    pub fn at(&self) -> Point {
        self.0.state().position()
    }

    pub fn xy(&self) -> [i32; 2] {
        [self.at().x, self.at().y]
    }

    pub fn end(&self) -> (Outcome, u32) {
        (self.0.state().outcome(), self.0.state().tick())
    }

    /// The side that `part` met on the last tick.
    pub fn side(&self, part: Part) -> Option<Side> {
        self.0.contacts().iter().find(|contact| contact.part == part).map(|contact| contact.side)
    }
}
