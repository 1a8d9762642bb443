//! What an object in Tiled shows of a thing.

use crate::formats::{Contour, Notes};
use crate::geometry::{Point, Rect};
use crate::model::{Body, Corner, Layer, Name, Named, PlatformKind, Thing, Traits, ZoneKind};

#[derive(Clone, PartialEq)]
pub enum Class {
    Platform(PlatformKind),
    Zone(ZoneKind),
    /// With no word of its kind.
    Any(Layer),
}

impl Class {
    pub fn of(thing: &Thing) -> Self {
        match (thing.platform_kind(), thing.zone_kind()) {
            (Some(kind), _) => Self::Platform(kind),
            (_, Some(ZoneKind::Custom(_)) | None) => Self::Any(thing.layer()),
            (_, Some(kind)) => Self::Zone(kind.clone()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Platform(kind) => kind.name().to_lowercase(),
            Self::Zone(kind) => kind.name().to_lowercase(),
            Self::Any(layer) => layer.name().into(),
        }
    }

    pub fn named(word: &str) -> Option<Self> {
        let zone = || ZoneKind::BUILT_IN.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(word));
        let platform = PlatformKind::named(word).map(Self::Platform);
        platform.or_else(|| zone().map(Self::Zone)).or_else(|| Layer::named(word).map(Self::Any))
    }

    /// A zone of no kind is the designer's own, under its object's name if that is new.
    pub fn with_name(self, name: Option<&str>, carried: Option<&Thing>) -> Self {
        let old = carried.and_then(Thing::zone_kind).map(|kind| super::legible(kind.name()));
        match name.filter(|&name| self == Self::Any(Layer::Zone) && Some(name) != old.as_deref()) {
            Some(name) => Self::Zone(ZoneKind::Custom(name.into())),
            None => self,
        }
    }

    pub fn layer(&self) -> Layer {
        match self {
            Self::Platform(_) => Layer::Platform,
            Self::Zone(_) => Layer::Zone,
            Self::Any(layer) => *layer,
        }
    }
}

/// What is `None` is as the carried thing has it, but for `slope`, which only a triangle has.
pub struct Shown {
    pub class: Class,
    pub rect: Rect,
    pub slope: Option<Corner>,
    pub sprite: Option<Name>,
    pub frame: Option<u32>,
    pub is_in_front: Option<bool>,
}

impl Shown {
    pub fn new(class: Class, rect: Rect) -> Self {
        Self { class, rect, slope: None, sprite: None, frame: None, is_in_front: None }
    }

    /// The nearest to `contour` that a thing of this class can be, with a note if that is not the same.
    pub fn in_shape(class: Class, contour: &Contour, notes: &mut Notes) -> Self {
        let rect = contour.bounds();
        let mut points: Vec<_> = contour.points.iter().map(|point| point.round()).collect();
        points.dedup();
        if points.first() == points.last() {
            points.pop();
        }
        // Its place and its size are rounded apart, so the far corners may be a pixel from those of `rect`.
        let hull = Rect::around(points.iter().copied().map(Rect::point)).unwrap_or(rect);
        let is = |corners: &[Point]| {
            contour.is_closed && points.len() == corners.len() && corners.iter().all(|corner| points.contains(corner))
        };
        let corners = Corner::ALL.iter().copied();
        let is_square_on = points.windows(2).all(|side| side[0].x == side[1].x || side[0].y == side[1].y);
        let is_rectangle = is_square_on && is(&Vec::from_iter(corners.clone().map(|corner| corner.triangle(hull)[0])));
        let slope = corners.filter(|_| class.layer() == Layer::Platform).find(|&corner| is(&corner.triangle(hull)));
        if slope.is_none() && !is_rectangle {
            let what = class.name();
            notes.add(format!("A shape of the class \"{what}\" is no upright rectangle, and became the box round it"));
        } else if !contour.is_on_whole_pixels() {
            notes.add("Fractions of a pixel were rounded");
        }
        Self { slope, ..Self::new(class, rect) }
    }

    /// The thing, with all else from `carried` if that is of the same sort. `None` if it needs a sprite and has none.
    pub fn over(self, carried: Option<Thing>) -> Option<Thing> {
        let layer = self.class.layer();
        let carried = carried.filter(|thing| thing.layer() == layer);
        let mut thing = match (carried, layer) {
            (Some(thing), _) => thing,
            (None, Layer::Zone) => Thing::zone(self.rect, ZoneKind::Custom("area".into())),
            (None, _) if layer.has_size() => Thing::sized(layer, self.rect, None),
            (None, _) => Thing::placed(layer, self.sprite.clone()?, Point::ZERO),
        };
        thing.set_rect(self.rect);
        thing.set_traits(Traits { slope: self.slope, ..thing.traits().clone() });
        if self.sprite.is_some() && self.sprite.as_ref() != thing.sprite() {
            thing.set_sprite(self.sprite);
            thing.fix_frame(None);
        }
        thing.fix_frame(self.frame.or(thing.fixed_frame()));
        match (&mut thing.body, self.class) {
            (Body::Platform { kind, .. }, Class::Platform(shown)) => *kind = shown,
            (Body::Zone { kind, .. }, Class::Zone(shown)) => *kind = shown,
            (Body::Scenery { front, .. }, _) => *front = self.is_in_front.unwrap_or(*front),
            _ => {}
        }
        Some(thing)
    }
}
