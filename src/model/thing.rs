//! One thing in a level.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::name::named;
use super::{Comments, Decimal, Name, Path, limits};
use crate::geometry::{Axis, Point, Rect, Size};

/// The designer's own text values. Boxwright carries them and gives them no meaning.
pub type Props = BTreeMap<String, String>;

/// Names a thing for as long as its level is in memory. Ids are not saved; their order is the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ThingId(u32);

impl ThingId {
    pub(crate) const START: Self = Self(0);
    pub(crate) const GOAL: Self = Self(1);

    pub(super) fn at(slot: usize) -> Self {
        Self(slot as u32)
    }

    pub(super) fn slot(self) -> usize {
        self.0 as usize
    }
}

/// What sort of thing something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// A picture that never collides.
    Scenery,
    /// Ground, a wall or a ceiling.
    Platform,
    /// The place to reach.
    Goal,
    /// Something to collect.
    Pickup,
    /// Something that kills.
    Virus,
    /// Where the player begins.
    Start,
}

// From the back to the front.
named!(Layer: Scenery, Platform, Goal, Pickup, Virus, Start);

impl Layer {
    pub(crate) const COUNT: usize = 6;

    pub(crate) fn noun(self) -> &'static str {
        ["scenery", "platform", "goal", "pickup", "virus", "start"][self as usize]
    }

    /// The field of a level's file that holds it.
    pub(crate) fn field(self) -> &'static str {
        ["scenery", "platforms", "goal", "pickups", "viruses", "player"][self as usize]
    }

    /// Whether a level has a list of these, and not at most one.
    pub(crate) fn is_list(self) -> bool {
        !matches!(self, Self::Start | Self::Goal)
    }

    pub(crate) fn can_move(self) -> bool {
        matches!(self, Self::Platform | Self::Virus | Self::Pickup)
    }
}

/// Which faces of a platform stop the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlatformKind {
    /// Only its top.
    #[default]
    OneWay,
    /// All four.
    Solid,
}

named!(PlatformKind: OneWay, Solid);

/// How a placed sprite is mirrored, boxes and all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

named!(Flip: None, X, Y, Both);

impl Flip {
    pub(crate) fn new(x: bool, y: bool) -> Self {
        [[Self::None, Self::Y], [Self::X, Self::Both]][usize::from(x)][usize::from(y)]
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

/// What a thing is, with the values that only its sort has.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Body {
    /// Where the player begins.
    #[non_exhaustive]
    Start {
        /// The player's sprite.
        sprite: Name,
    },
    /// The place to reach.
    #[non_exhaustive]
    Goal {
        /// Its extent.
        size: Size,
        /// The sprite that it is filled with.
        tile: Option<Name>,
    },
    /// Ground, a wall or a ceiling.
    #[non_exhaustive]
    Platform {
        /// Its extent.
        size: Size,
        /// Which faces stop the player.
        kind: PlatformKind,
        /// The sprite that it is filled with.
        tile: Option<Name>,
    },
    /// Something that kills.
    #[non_exhaustive]
    Virus {
        /// Its art and boxes.
        sprite: Name,
        /// How it is mirrored.
        flip: Flip,
    },
    /// Something to collect.
    #[non_exhaustive]
    Pickup {
        /// Its art and boxes.
        sprite: Name,
        /// How it is mirrored.
        flip: Flip,
    },
    /// A picture that never collides.
    #[non_exhaustive]
    Scenery {
        /// Its art.
        sprite: Name,
        /// How it is mirrored.
        flip: Flip,
        /// How fast it passes: 1 with the level, 0 not at all.
        parallax: Decimal,
        /// Whether it repeats from the level's left edge to its right.
        repeat: bool,
    },
}

/// A platform, virus, pickup or piece of scenery, or the start or the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    /// Its top-left corner, before any path moves it.
    pub at: Point,
    /// What it is.
    pub body: Body,
    /// Kept apart because most things have none of it.
    extras: Option<Arc<Extras>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Extras {
    path: Option<Path>,
    props: Props,
    comments: Comments,
}

static NO_PROPS: Props = Props::new();

impl Thing {
    pub(crate) fn new(at: Point, body: Body) -> Self {
        Self { at, body, extras: None }
    }

    pub(crate) fn platform(rect: Rect, kind: PlatformKind, tile: Option<Name>) -> Self {
        Self::new(rect.corner(), Body::Platform { size: rect.size(), kind, tile })
    }

    pub(crate) fn goal(rect: Rect, tile: Option<Name>) -> Self {
        Self::new(rect.corner(), Body::Goal { size: rect.size(), tile })
    }

    /// A sprite placed as `layer`, which is scenery unless it is the start, a virus or a pickup.
    pub(crate) fn placed(layer: Layer, sprite: Name, at: Point) -> Self {
        let flip = Flip::None;
        let body = match layer {
            Layer::Start => Body::Start { sprite },
            Layer::Virus => Body::Virus { sprite, flip },
            Layer::Pickup => Body::Pickup { sprite, flip },
            _ => Body::Scenery { sprite, flip, parallax: Decimal::new(1.0), repeat: false },
        };
        Self::new(at, body)
    }

    /// What sort of thing it is.
    pub fn layer(&self) -> Layer {
        match self.body {
            Body::Start { .. } => Layer::Start,
            Body::Goal { .. } => Layer::Goal,
            Body::Platform { .. } => Layer::Platform,
            Body::Virus { .. } => Layer::Virus,
            Body::Pickup { .. } => Layer::Pickup,
            Body::Scenery { .. } => Layer::Scenery,
        }
    }

    /// The sprite that it shows or is tiled with.
    pub fn sprite(&self) -> Option<&Name> {
        match &self.body {
            Body::Goal { tile, .. } | Body::Platform { tile, .. } => tile.as_ref(),
            Body::Start { sprite }
            | Body::Virus { sprite, .. }
            | Body::Pickup { sprite, .. }
            | Body::Scenery { sprite, .. } => Some(sprite),
        }
    }

    /// Only a tile can be taken away; the others keep their sprite when given `None`.
    pub(crate) fn set_sprite(&mut self, name: Option<Name>) {
        match &mut self.body {
            Body::Goal { tile, .. } | Body::Platform { tile, .. } => *tile = name,
            Body::Start { sprite }
            | Body::Virus { sprite, .. }
            | Body::Pickup { sprite, .. }
            | Body::Scenery { sprite, .. } => *sprite = name.unwrap_or_else(|| sprite.clone()),
        }
    }

    /// Its rectangle, if it has a size of its own and not its sprite's.
    pub(crate) fn rect(&self) -> Option<Rect> {
        match self.body {
            Body::Goal { size, .. } | Body::Platform { size, .. } => Some(Rect::at(self.at, size)),
            _ => None,
        }
    }

    pub(crate) fn set_rect(&mut self, rect: Rect) {
        self.at = rect.corner();
        if let Body::Goal { size, .. } | Body::Platform { size, .. } = &mut self.body {
            *size = rect.size();
        }
    }

    pub(crate) fn platform_kind(&self) -> Option<PlatformKind> {
        if let Body::Platform { kind, .. } = self.body { Some(kind) } else { None }
    }

    pub(crate) fn is_solid(&self) -> bool {
        self.platform_kind() == Some(PlatformKind::Solid)
    }

    pub(crate) fn flip(&self) -> Flip {
        match self.body {
            Body::Virus { flip, .. } | Body::Pickup { flip, .. } | Body::Scenery { flip, .. } => flip,
            _ => Flip::None,
        }
    }

    pub(crate) fn set_flip(&mut self, to: Flip) {
        if let Body::Virus { flip, .. } | Body::Pickup { flip, .. } | Body::Scenery { flip, .. } = &mut self.body {
            *flip = to;
        }
    }

    /// Whether it is scenery that is drawn elsewhere than at its place.
    pub(crate) fn is_backdrop(&self) -> bool {
        matches!(self.body, Body::Scenery { parallax, repeat, .. } if repeat || parallax != Decimal::new(1.0))
    }

    /// Its route, if it moves.
    pub fn path(&self) -> Option<&Path> {
        self.extras.as_ref()?.path.as_ref()
    }

    /// Its top-left corner on `tick`.
    pub fn place(&self, tick: u32) -> Point {
        self.path().map_or(self.at, |path| self.at + path.offset(tick))
    }

    /// The designer's own values.
    pub fn props(&self) -> &Props {
        self.extras.as_ref().map_or(&NO_PROPS, |extras| &extras.props)
    }

    pub(crate) fn comments(&self) -> &Comments {
        self.extras.as_ref().map_or(Comments::NONE, |extras| &extras.comments)
    }

    pub(crate) fn set_path(&mut self, path: Option<Path>) {
        if self.path() != path.as_ref() && self.layer().can_move() {
            self.change_extras(|extras| extras.path = path);
        }
    }

    pub(crate) fn set_props(&mut self, props: Props) {
        if *self.props() != props {
            self.change_extras(|extras| extras.props = props);
        }
    }

    pub(crate) fn set_comments(&mut self, comments: Comments) {
        self.change_extras(|extras| extras.comments = comments);
    }

    fn change_extras(&mut self, change: impl FnOnce(&mut Extras)) {
        change(Arc::make_mut(self.extras.get_or_insert_default()));
        self.extras.take_if(|extras| **extras == Extras::default());
    }

    /// Whether a file could hold it.
    pub(crate) fn is_within_limits(&self) -> bool {
        let on_map = |at: Point| limits::COORDINATE.contains(&at.x) && limits::COORDINATE.contains(&at.y);
        let routed = |path: &Path| {
            (1..=limits::PATH_POINTS).contains(&path.points().len()) && path.points().all(|to| on_map(self.at + to))
        };
        on_map(self.at) && self.rect().is_none_or(limits::holds) && self.path().is_none_or(routed)
    }
}
