//! The platforms and zones that can be drawn ready-made.

use strum::{IntoStaticStr, VariantArray};

use crate::geometry::{Point, Rect, Size};
use crate::model::{Corner, Decimal, FieldPath, Layer, PlatformKind, Record, Thing, Traits, ZoneKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Fixture {
    Platform,
    Slope,
    Spring,
    Belt,
    Ice,
    #[strum(serialize = "Crumbling block")]
    Crumbling,
    #[strum(serialize = "Breakable block")]
    Breakable,
    Door,
    Ladder,
    Water,
    Hazard,
    Checkpoint,
    Exit,
    #[strum(serialize = "Area of your own")]
    Area,
}

enum Recipe {
    Plain,
    /// A platform with this field of its [`Traits`] as a menu offers it.
    With(&'static str),
    Zone(ZoneKind),
}

impl Fixture {
    /// What it is, and its size when it is placed by a click.
    fn spec(self) -> (Recipe, [i32; 2]) {
        match self {
            Self::Platform => (Recipe::Plain, [8, 8]),
            Self::Slope => (Recipe::With("slope"), [32, 32]),
            Self::Spring => (Recipe::With("spring"), [16, 8]),
            Self::Belt => (Recipe::With("belt"), [64, 16]),
            Self::Ice => (Recipe::With("grip"), [64, 16]),
            Self::Crumbling => (Recipe::With("crumble"), [32, 8]),
            Self::Breakable => (Recipe::With("breaks"), [16, 16]),
            Self::Door => (Recipe::With("lock"), [16, 48]),
            Self::Ladder => (Recipe::Zone(ZoneKind::Ladder), [16, 64]),
            Self::Water => (Recipe::Zone(ZoneKind::Water), [64, 48]),
            Self::Hazard => (Recipe::Zone(ZoneKind::Hazard), [16, 8]),
            Self::Checkpoint => (Recipe::Zone(ZoneKind::Checkpoint), [16, 32]),
            Self::Exit => (Recipe::Zone(ZoneKind::Exit), [24, 40]),
            Self::Area => (Recipe::Zone(ZoneKind::Custom("area".into())), [32, 32]),
        }
    }

    pub fn layer(self) -> Layer {
        if matches!(self.spec().0, Recipe::Zone(_)) { Layer::Zone } else { Layer::Platform }
    }

    pub fn size(self) -> Size {
        let [w, h] = self.spec().1;
        Size::new(w, h)
    }

    /// Whether it is of the kind and the tile that the toolbar shows. The others have looks of their own.
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Platform | Self::Slope)
    }

    /// One at the origin. `ground` is the plain platform that the tool would draw.
    pub(super) fn make(self, ground: &Thing) -> Thing {
        let rect = Rect::at(Point::ZERO, self.size());
        let kind =
            if matches!(self, Self::Spring | Self::Crumbling) { PlatformKind::OneWay } else { PlatformKind::Solid };
        let mut platform = if self.is_ground() { ground.clone() } else { Thing::platform(rect, kind, None) };
        platform.set_rect(rect);
        match self.spec().0 {
            Recipe::Plain => {}
            Recipe::Zone(kind) => return Thing::zone(rect, kind),
            Recipe::With(name) => {
                if let Some(offer) = platform.schema().field(name).and_then(|field| field.offer.clone()) {
                    platform.set_field(&FieldPath::to(name), offer);
                }
            }
        }
        platform
    }
}

/// Makes a slope's long side, and a belt, run the way of the stroke that draws them.
pub fn follow_stroke(thing: &mut Thing, by: Point, hangs: bool) {
    let traits = thing.traits().clone();
    let corner = match ((by.x < 0) != (by.y < 0), hangs) {
        (true, false) => Corner::BottomRight,
        (false, false) => Corner::BottomLeft,
        (true, true) => Corner::TopLeft,
        (false, true) => Corner::TopRight,
    };
    let belt = Decimal::new(traits.belt.get().copysign(by.x.into()));
    thing.set_traits(Traits { slope: traits.slope.and(Some(corner)), belt, ..traits });
}
