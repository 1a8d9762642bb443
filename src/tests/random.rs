//! Random levels, sprites and inputs.

use fastrand::Rng;

use crate::game::{Game, Stage};
use crate::geometry::{Edges, Point, Rect, Size};
use crate::model::{
    BoxKind, Buttons, Camera, Decimal, Hitbox, Inputs, Layer, Level, MovementField, Path, PlatformKind, Role, Settings,
    Sprite, Sprites, Thing, Weapon,
};

pub const SIZE: Size = Size::new(400, 300);

#[derive(Clone)]
pub struct World {
    pub settings: Settings,
    pub start: Point,
    pub things: Vec<Thing>,
    pub player: Sprite,
    pub inputs: Inputs,
}

impl World {
    /// A crowded level with a floor, and a symmetric player that is a ring in three of four.
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut things = vec![Thing::platform(Rect::new(0, 280, SIZE.w, 20), PlatformKind::Solid, None)];
        things.extend((0..rng.usize(3..16)).map(|_| thing(rng)));
        let camera =
            if rng.u8(..6) == 0 { Camera::Scroll(Decimal::new(between(rng, 0.2, 3.0))) } else { Camera::Follow };
        let edges = if rng.bool() { Edges::Strict } else { Edges::Inclusive };
        let settings = Settings { camera, edges, view: Size::new(200, 150), ..Settings::new(SIZE) };
        let start = Point::new(rng.i32(0..360), rng.i32(0..240));
        Self { settings, start, things, player: player(rng), inputs: inputs(rng, 300) }
    }

    pub fn stage(&self) -> Stage {
        let mut level = Level::new(self.settings.clone(), "player".into(), self.start);
        level.add(self.things.iter().cloned());
        let mut sprites = Sprites::default();
        sprites.insert("player".into(), self.player.clone());
        sprites.insert("virus".into(), Sprite::new(Size::new(8, 8)));
        sprites.insert("pickup".into(), Sprite { shield: 40, ..Sprite::new(Size::new(12, 12)) });
        sprites.insert("shot".into(), Sprite::new(Size::new(4, 4)));
        Stage::new(&level, &sprites)
    }

    /// What `look` sees after each tick, until the inputs or the game end.
    pub fn watch<T>(&self, look: impl Fn(&Game) -> T) -> Vec<T> {
        let mut game = Game::on(self.stage(), &Default::default());
        let tick = |buttons| {
            (!game.state.is_over()).then(|| {
                game.tick(buttons);
                look(&game)
            })
        };
        self.inputs.each_tick().map_while(tick).collect()
    }
}

fn between(rng: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * rng.f64_inclusive()
}

fn thing(rng: &mut Rng) -> Thing {
    let at = Point::new(rng.i32(0..380), rng.i32(60..280));
    let rect = Rect::at(at, Size::new(rng.i32(1..120), rng.i32(1..60)));
    let mut thing = match rng.u8(..8) {
        0 => Thing::placed(Layer::Virus, "virus".into(), at),
        1 => Thing::placed(Layer::Pickup, "pickup".into(), at),
        2 | 3 => Thing::platform(rect, PlatformKind::OneWay, None),
        _ => Thing::platform(rect, PlatformKind::Solid, None),
    };
    if rng.u8(..3) == 0 {
        let points: Vec<_> = (0..rng.u8(1..4)).map(|_| Point::new(rng.i32(-100..100), rng.i32(-100..100))).collect();
        let most = if rng.u8(..8) == 0 { 40.0 } else { 3.0 };
        let mut path = Path::new(points, Decimal::new(between(rng, 0.2, most)), rng.bool());
        (path.wait, path.phase) = (rng.u32(..20), rng.u32(..100));
        thing.set_path(Some(path));
    }
    thing
}

fn player(rng: &mut Rng) -> Sprite {
    let (w, h) = (rng.i32(12..32), rng.i32(14..40));
    let (side, feet, head) = (rng.i32(1..5), rng.i32(1..6), rng.i32(1..6));
    let (feet_inset, head_inset) = (rng.i32(0..=side), rng.i32(0..=side));
    let boxes = [
        (BoxKind::Feet, Rect::new(feet_inset, h - feet, w - 2 * feet_inset, feet)),
        (BoxKind::Death, Rect::new(4, 4, w - 8, h - 8)),
        (BoxKind::Bonus, Rect::new(-3, -3, w + 6, h + 6)),
        (BoxKind::Head, Rect::new(head_inset, 0, w - 2 * head_inset, head)),
        (BoxKind::Left, Rect::new(0, head, side, h - head - feet)),
        (BoxKind::Right, Rect::new(w - side, head, side, h - head - feet)),
    ];
    let count = if rng.u8(..4) == 0 { 3 } else { 6 };
    let mut sprite = Sprite { role: Some(Role::Player), ..Sprite::new(Size::new(w, h)) };
    sprite.boxes = boxes.into_iter().take(count).map(|(kind, rect)| Hitbox::new(kind, rect)).collect();
    sprite.shot = rng.bool().then(|| Weapon::new("shot".into()));
    let pace = if rng.u8(..8) == 0 { 6.0 } else { 1.0 };
    for (field, least, most) in [
        (MovementField::Run, 0.5, 5.0 * pace),
        (MovementField::Accel, 0.1, 2.0 * pace),
        (MovementField::Gravity, 0.2, 1.0 * pace),
        (MovementField::Jump, 3.0, 10.0 * pace),
        (MovementField::MaxFall, 2.0, 12.0 * pace),
        (MovementField::Coyote, 0.0, 8.0),
        (MovementField::Buffer, 0.0, 8.0),
        (MovementField::JumpCut, 0.2, 1.0),
        (MovementField::AirJumps, 0.0, 1.0),
    ] {
        field.set(&mut sprite.movement, between(rng, least, most));
    }
    sprite
}

pub fn inputs(rng: &mut Rng, ticks: usize) -> Inputs {
    let hold = || {
        let way = [Buttons::LEFT, Buttons::RIGHT, Buttons::RIGHT, Buttons::NONE][rng.usize(..4)];
        let held = way.with(Buttons::JUMP, rng.bool()).with(Buttons::DOWN, rng.u8(..6) == 0);
        std::iter::repeat_n(held.with(Buttons::FIRE, rng.u8(..4) == 0), rng.usize(1..25))
    };
    std::iter::repeat_with(hold).flatten().take(ticks).collect()
}
