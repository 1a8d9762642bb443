//! A player made to a map's scale.

use std::sync::Arc;

use image::RgbaImage;

use super::actors::fitted_death_box;
use crate::analysis::{coverage, fit};
use crate::geometry::{Axis, Side, Size};
use crate::model::field::quantity::SPEED;
use crate::model::{BoxKind, Decimal, Hitbox, Image, Movement, Role, Sprite, Swim};

/// The height of a jump at scale 1.
const JUMP_HEIGHT: f64 = 68.0;

/// A ring that clears three and a half cells, or nearly twice its own height if that is more. It `explores` if its level
/// may have ladders and water.
pub fn player(size: Size, cell: Size, art: Option<RgbaImage>, explores: bool) -> Sprite {
    let mut sprite =
        Sprite { role: Some(Role::Player), sheet: art.map(|pixels| Arc::new(Image::new(pixels))), ..Sprite::new(size) };
    let drawn = coverage::art_bounds(&sprite, 0);
    // As narrow as the art is on its narrower side, so that an outstretched sword does not keep it from a wall.
    let centred = drawn
        .and_then(|drawn| drawn.intersection(drawn.mirrored(Axis::X, size)))
        .filter(|body| body.w >= 4 && body.h >= 6);
    // A bare marker is often a whole cell wide, and must still go down a ladder's shaft.
    let spare = if explores && size.w >= cell.w { size.w / 8 } else { 0 };
    let body = centred.unwrap_or(sprite.frame().grown_by(-spare, 0)).with_edge(Side::Bottom, size.h);
    let death = fitted_death_box(&sprite, Role::Player);

    sprite.boxes = fit::ring(body, (body.h / 6).max(2));
    sprite.boxes.push(death.unwrap_or(Hitbox::new(BoxKind::Death, body.grown_by(-body.w / 4, -body.h / 6))));
    sprite.boxes.push(Hitbox::new(BoxKind::Bonus, sprite.frame().grown((size.w / 8).max(1))));

    let scale = (3.5 * f64::from(cell.h)).max(1.8 * f64::from(size.h)) / JUMP_HEIGHT;
    let scaled = |speed: f64| Decimal::new(SPEED.nearest((speed * scale * 100.0).round() / 100.0));
    let [run, accel, gravity, jump, max_fall] = [2.5, 0.4, 0.5, 8.0, 10.0].map(scaled);
    sprite.movement = Movement { run, accel, gravity, jump, max_fall, ..Movement::forgiving() };
    if explores {
        let [run, gravity, jump, max_fall] = [1.5, 0.125, 3.0, 2.0].map(scaled);
        sprite.movement.climb = Some(scaled(1.5));
        sprite.movement.swim = Some(Swim { run, gravity, jump, max_fall });
    }
    sprite
}
