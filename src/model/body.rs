//! The values that only one sort of thing has.

use strum::{IntoStaticStr, VariantArray};

use super::field::quantity::{FRAME, PARALLAX, PICKUPS};
use super::field::{choices, record};
use super::{Decimal, FIRST_KEY, Layer, Name, Version, ZoneKind};
use crate::geometry::{Axis, Rect, Size};

/// Declares a variant for each [`Layer`], with fields as [`record!`] has them.
macro_rules! bodies {
    ($(
        $(#[doc = $help:literal])+
        $layer:ident as $file_name:literal {$(
            $(#[doc = $doc:literal])+
            $(#[field($($option:tt)*)])?
            $name:ident: $type:ty $(as $limits:ident)? = $default:expr,
        )*}
    )+) => {
        /// What a thing is, with the values that only its sort has.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Body {
            $($(#[doc = $help])+ #[non_exhaustive] $layer { $($(#[doc = $doc])+ $name: $type,)* },)+
        }

        impl Body {
            pub(crate) fn defaults(layer: Layer) -> Self {
                match layer {
                    $(Layer::$layer => Self::$layer { $($name: $default,)* },)+
                }
            }

            pub(super) fn layer(&self) -> Layer {
                match self {
                    $(Self::$layer { .. } => Layer::$layer,)+
                }
            }
        }

        record! {
            impl Body {$(
                $(#[doc = $help])+
                Self::$layer as $file_name {
                    $($(#[doc = $doc])+ $(#[field($($option)*)])? $name: $type $(as $limits)? = $default,)*
                }
            )+}
        }
    };
}

bodies! {
    /// Where the player begins.
    Start as "Player" {
        /// The player's sprite.
        #[field(required)]
        sprite: Name = Name::empty(),
    }
    /// The place to reach.
    Goal as "Goal" {
        /// Its extent.
        size: Size as flat = Size::UNIT,
        /// The sprite that it is filled with.
        tile: Option<Name> = None,
        /// How many pickups must be collected before it counts.
        #[field(since(Version::SECOND), offered(1_u32))]
        needs: u32 as PICKUPS = 0,
    }
    /// Ground, a wall or a ceiling.
    Platform as "Platform" {
        /// Its extent.
        size: Size as flat = Size::UNIT,
        /// Which faces stop the player.
        kind: PlatformKind = PlatformKind::OneWay,
        /// The sprite that it is filled with.
        tile: Option<Name> = None,
    }
    /// Something that kills.
    Virus as "Placed" {
        /// Its art and boxes.
        #[field(required)]
        sprite: Name = Name::empty(),
        /// How it is mirrored.
        flip: Flip = Flip::None,
    }
    /// Something to collect.
    Pickup as "Placed" {
        /// Its art and boxes.
        #[field(required)]
        sprite: Name = Name::empty(),
        /// How it is mirrored.
        flip: Flip = Flip::None,
        /// Makes it a key, which opens the platforms that have this lock.
        #[field(since(Version::SECOND), offered(String::from(FIRST_KEY)))]
        key: Option<String> = None,
    }
    /// A picture that never collides.
    Scenery as "Scenery" {
        /// Its art.
        #[field(required)]
        sprite: Name = Name::empty(),
        /// How it is mirrored.
        flip: Flip = Flip::None,
        /// How fast it passes: 1 with the level, 0 not at all.
        parallax: Decimal as PARALLAX = Decimal::new(1.0),
        /// The same up and down, if that differs.
        #[field(since(Version::SECOND), offered(Decimal::new(1.0)))]
        parallax_y: Option<Decimal> as PARALLAX = None,
        /// Whether it repeats from the level's left edge to its right.
        repeat: bool = false,
        /// The one frame of its sheet that it shows.
        #[field(since(Version::SECOND), offered(0_u32))]
        frame: Option<u32> as FRAME = None,
        /// Whether it is drawn over the player.
        #[field(since(Version::SECOND))]
        front: bool = false,
    }
    /// An area that does not block the player.
    Zone as "Zone" {
        /// What it does.
        #[field(required)]
        kind: ZoneKind = ZoneKind::Ladder,
        /// Its extent.
        size: Size as flat = Size::UNIT,
        /// The sprite that it is filled with.
        tile: Option<Name> = None,
    }
}

/// Which faces of a platform stop the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants")]
#[non_exhaustive]
pub enum PlatformKind {
    /// Only its top.
    #[default]
    OneWay,
    /// All four.
    Solid,
}

/// How a placed sprite is mirrored, boxes and all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants")]
pub enum Flip {
    /// As drawn.
    #[default]
    None,
    /// Left for right.
    X,
    /// Upside down.
    Y,
    /// Both ways.
    Both,
}

choices!(PlatformKind, Flip);

impl Flip {
    pub(crate) fn new(x: bool, y: bool) -> Self {
        match (x, y) {
            (false, false) => Self::None,
            (true, false) => Self::X,
            (false, true) => Self::Y,
            (true, true) => Self::Both,
        }
    }

    pub(crate) fn on(self, axis: Axis) -> bool {
        matches!((self, axis), (Self::Both, _) | (Self::X, Axis::X) | (Self::Y, Axis::Y))
    }

    pub(crate) fn toggled(self, axis: Axis) -> Self {
        Self::new(self.on(Axis::X) != (axis == Axis::X), self.on(Axis::Y) != (axis == Axis::Y))
    }

    /// Where `rect` lies in a `frame` that is mirrored this way.
    pub(crate) fn apply(self, rect: Rect, frame: Size) -> Rect {
        Axis::BOTH.into_iter().filter(|&axis| self.on(axis)).fold(rect, |rect, axis| rect.mirrored(axis, frame))
    }
}
