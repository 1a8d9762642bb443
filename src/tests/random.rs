//! Random levels, sprites and inputs.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use crate::game::{Game, Stage};
use crate::geometry::{Edges, Point, Rect, Size};
use crate::model::tiles::{Cell, TileLayer, Turn};
use crate::model::{
    Animation, BoxKind, Buttons, Camera, Corner, Crumble, Decimal, FIRST_KEY, FieldPath, Flip, Hitbox, Inputs, Layer,
    Level, Movement, Named, Path, PlatformKind, Record, Role, Settings, Sprite, Sprites, Thing, Traits, Value, Weapon,
    ZoneKind,
};

pub const SIZE: Size = Size::new(400, 300);

#[derive(Clone, Debug)]
pub struct World {
    pub settings: Settings,
    pub start: Point,
    pub things: Vec<Thing>,
    pub player: Sprite,
    pub inputs: Inputs,
    pub tiles: Vec<TileLayer>,
    pub tileset: Sprite,
}

impl World {
    pub fn stage(&self) -> Stage {
        let mut level = Level::new(self.settings.clone(), "player".into(), self.start);
        level.add(self.things.iter().cloned());
        *level.tiles_mut() = self.tiles.clone();
        let mut sprites = Sprites::default();
        sprites.insert("tileset".into(), self.tileset.clone());
        sprites.insert("player".into(), self.player.clone());
        sprites.insert("virus".into(), Sprite::new(Size::new(8, 8)));
        let boxes = vec![
            Hitbox::new(BoxKind::Death, Rect::new(0, 0, 16, 16)),
            Hitbox::new(BoxKind::Attack, Rect::new(16, 8, 8, 2)),
        ];
        sprites.insert("tough".into(), Sprite { health: 2, mercy: 10, boxes, ..Sprite::new(Size::new(16, 16)) });
        sprites.insert("pickup".into(), Sprite { shield: 40, ..Sprite::new(Size::new(12, 12)) });
        sprites.insert("shot".into(), Sprite::new(Size::new(4, 4)));
        Stage::new(&level, &sprites)
    }

    /// What `look` sees after each tick, until the inputs or the game end.
    pub fn watch<T>(&self, look: impl Fn(&Game) -> T) -> Vec<T> {
        let mut game = Game::on(self.stage(), &Default::default());
        let mut seen = Vec::new();
        for buttons in self.inputs.each_tick() {
            if game.state.is_over() {
                break;
            }
            game.tick(buttons);
            seen.push(look(&game));
        }
        seen
    }
}

prop_compose! {
    /// A crowded level with a whole floor, a part of one or none, any of the mechanics, and a symmetric player.
    pub fn world()(
        floor in prop_oneof![2 => Just(Some(0..SIZE.w)), 1 => option::of((0..200, 201..SIZE.w).prop_map(|(from, to)| from..to))],
        mut things in vec(thing(), 0..16),
        scroll in option::weighted(0.17, 0.2..3.0),
        edges in select(Edges::ALL),
        start in point(0..360, 0..240),
        player in player(),
        inputs in inputs(25),
    ) -> World {
        things.extend(floor.map(|x| Thing::platform(Rect::new(x.start, 280, x.end - x.start, 20), PlatformKind::Solid, None)));
        let camera = scroll.map_or(Camera::Follow, |speed| Camera::Scroll(Decimal::new(speed)));
        let settings = Settings { camera, edges, view: Size::new(200, 150), ..Settings::new(SIZE) };
        World { settings, start, things, player, inputs, tiles: Vec::new(), tileset: Sprite::new(Size::UNIT) }
    }
}

prop_compose! {
    /// The same with a tile layer, whose shapes are of every sort and may stick out of their cells.
    pub fn tiled_world()(
        world in world(),
        shapes in vec((thing(), point(-4..12, -4..12), 1..20, 1..20, 0..4_u32), 1..8),
        size in (8..24, 8..24),
        origin in point(-20..60, 100..200),
        cells in vec((point(0..30, 0..12), 0..4_u32, any::<bool>(), select(Flip::ALL)), 0..80),
    ) -> World {
        let mut tileset = Sprite::new(Size::new(size.0, size.1));
        for (mut thing, at, w, h, frame) in shapes.into_iter().filter(|(thing, ..)| thing.rect().is_some()) {
            thing.set_path(None);
            thing.set_rect(Rect::at(at, Size::new(w, h)));
            tileset.shapes.give(frame, thing);
        }
        let mut layer = TileLayer::new("", "tileset".into());
        layer.shift(origin);
        for (at, frame, is_diagonal, flip) in cells {
            layer.rows.set(at, Cell::new(frame, Turn { is_diagonal, flip }));
        }
        World { tiles: vec![layer], tileset, ..world }
    }
}

pub fn point(x: std::ops::Range<i32>, y: std::ops::Range<i32>) -> impl Strategy<Value = Point> {
    (x, y).prop_map(|(x, y)| Point::new(x, y))
}

prop_compose! {
    fn thing()(
        sort in 0..11, at in point(0..380, 60..280), w in 1..120, h in 1..60, path in option::weighted(0.33, path()),
        traits in option::of(traits()), zone in select(ZoneKind::BUILT_IN.to_vec()), is_special: bool,
    ) -> Thing {
        let rect = Rect::at(at, Size::new(w, h));
        let mut thing = match sort {
            0..4 => Thing::platform(rect, PlatformKind::Solid, None),
            4 | 5 => Thing::platform(rect, PlatformKind::OneWay, None),
            6 => Thing::placed(Layer::Pickup, "pickup".into(), at),
            7 => Thing::placed(Layer::Virus, if is_special { "tough" } else { "virus" }.into(), at),
            8 => Thing::zone(Rect { h: 3 * h, ..rect }, if is_special { ZoneKind::Ladder } else { ZoneKind::Water }),
            _ => Thing::zone(rect, zone),
        };
        if is_special && thing.layer() == Layer::Pickup {
            thing.set_field(&FieldPath::to("key"), Value::Text(FIRST_KEY.into()));
        }
        thing.set_traits(traits.unwrap_or_default());
        thing.set_path(path);
        thing
    }
}

prop_compose! {
    fn traits()(
        slope in option::weighted(0.4, select(Corner::ALL)),
        spring in option::weighted(0.2, 1.0..16.0),
        belt in option::weighted(0.2, -4.0..4.0),
        grip in option::weighted(0.2, 0.0..1.0),
        crumble in option::weighted(0.2, (0..20_u32, option::of(1..40_u32))),
        breaks in prop::bool::weighted(0.2),
        is_door in prop::bool::weighted(0.2),
    ) -> Traits {
        Traits {
            slope,
            spring: spring.map(Decimal::new),
            belt: Decimal::new(belt.unwrap_or(0.0)),
            grip: Decimal::new(grip.unwrap_or(1.0)),
            crumble: crumble.map(|(after, back)| Crumble { after, back }),
            breaks,
            lock: is_door.then(|| FIRST_KEY.into()),
        }
    }
}

prop_compose! {
    fn path()(
        points in vec(point(-100..100, -100..100), 1..4),
        speed in prop_oneof![7 => 0.2..3.0, 1 => 3.0..40.0],
        loops: bool,
        turns: bool,
        wait in 0..20_u32,
        phase in 0..100_u32,
    ) -> Path {
        let mut path = Path::defaults().rerouted(points);
        path.set_field(&FieldPath::to("loops"), Value::Flag(loops));
        path.speed = Decimal::new(speed);
        path.turns = turns;
        path.wait = wait;
        path.phase = phase;
        path
    }
}

/// A quarter of players have no abilities, and the rest have about half.
///
/// Every number of [`Movement`] is somewhere on its slider, or now and then far past it.
fn movement() -> impl Strategy<Value = Movement> {
    let schema = Movement::default().schema();
    let numbers = schema.numbers();
    let pace = prop_oneof![7 => Just(1.0), 1 => Just(6.0)];
    let abilities = option::weighted(0.75, vec(any::<bool>(), schema.fields.len()));
    (vec(0.05..0.6, numbers.len()), pace, abilities, any::<bool>()).prop_map(move |(shares, pace, abilities, aim)| {
        let mut movement = Movement::default();
        for field in &schema.fields {
            field.offer.iter().for_each(|offer| movement.set_field(&FieldPath::to(field.name), offer.clone()));
        }
        for ((path, field), share) in numbers.iter().zip(shares) {
            movement.set_field(path, Value::Number(share * pace * field.usual_most.unwrap()));
        }
        for (at, field) in schema.fields.iter().enumerate() {
            if field.offer.is_some() && abilities.as_ref().is_none_or(|has| !has[at]) {
                movement.set_field(&FieldPath::to(field.name), field.default.clone());
            }
        }
        movement.dash.iter_mut().for_each(|dash| dash.aim = aim);
        movement
    })
}

prop_compose! {
    fn player()(
        w in 12..32, h in 14..40, side in 1..5_i32, feet in 1..6, head in 1..6, insets in [0..5, 0..5],
        is_ring in prop::bool::weighted(0.75), fires: bool, swings in prop::bool::weighted(0.3),
        health in 1..4_u32, movement in movement(),
    ) -> Sprite {
        let [feet_inset, head_inset] = insets.map(|inset| side.min(inset));
        let boxes = [
            (BoxKind::Feet, Rect::new(feet_inset, h - feet, w - 2 * feet_inset, feet)),
            (BoxKind::Death, Rect::new(4, 4, w - 8, h - 8)),
            (BoxKind::Bonus, Rect::new(-3, -3, w + 6, h + 6)),
            (BoxKind::Head, Rect::new(head_inset, 0, w - 2 * head_inset, head)),
            (BoxKind::Left, Rect::new(0, head, side, h - head - feet)),
            (BoxKind::Right, Rect::new(w - side, head, side, h - head - feet)),
        ];
        let boxes = boxes.into_iter().take(if is_ring { 6 } else { 3 }).map(|(kind, rect)| Hitbox::new(kind, rect)).collect();
        let shot = fires.then(|| Weapon { sprite: "shot".into(), ..Weapon::defaults() });
        let mut player = Sprite { role: Some(Role::Player), boxes, shot, movement, health, mercy: 20, ..Sprite::new(Size::new(w, h)) };
        if swings {
            player.boxes.push(Hitbox { frames: vec![2], ..Hitbox::new(BoxKind::Attack, Rect::new(w, 0, 20, h)) });
            player.animations.insert("attack".into(), Animation::of(vec![1, 2, 1]));
        }
        player
    }
}

prop_compose! {
    fn hold()(
        way in select(&[Buttons::NONE, Buttons::RIGHT, Buttons::RIGHT, Buttons::LEFT]),
        jumps: bool, drops in prop::bool::weighted(0.17), fires in prop::bool::weighted(0.25),
        climbs in prop::bool::weighted(0.3), dashes in prop::bool::weighted(0.25), ticks in 1..25_usize,
    ) -> Vec<Buttons> {
        let moves = way.with(Buttons::JUMP, jumps).with(Buttons::DOWN, drops).with(Buttons::UP, climbs);
        vec![moves.with(Buttons::FIRE, fires).with(Buttons::DASH, dashes); ticks]
    }
}

pub fn inputs(holds: usize) -> impl Strategy<Value = Inputs> {
    vec(hold(), 1..2 * holds).prop_map(|holds| holds.into_iter().flatten().collect())
}
