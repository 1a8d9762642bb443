//! A thing with a size of its own, as an object with no art.

use super::tree::{Form, Object};
use crate::formats::tiled::native::{self, Class};
use crate::geometry::{Point, Rect};
use crate::model::{Corner, Thing, ZoneKind};

pub fn outline(id: u32, thing: &Thing) -> Object {
    let rect = thing.rect().unwrap_or_default();
    let triangle = |corner: Corner| Form::Triangle(corner.triangle(Rect::at(Point::ZERO, rect.size())));
    Object {
        id,
        name: if let Some(ZoneKind::Custom(name)) = thing.zone_kind() { Some(native::legible(name)) } else { None },
        class: Class::of(thing).name(),
        at: thing.at,
        form: thing.traits().slope.map_or(Form::Rectangle(rect.size()), triangle),
        props: native::plain_props(thing.props()).into(),
    }
}
