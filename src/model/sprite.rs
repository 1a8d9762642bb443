//! A sprite: frames of art, boxes, and what it does in the game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use strum::{IntoStaticStr, VariantArray};

use super::field::quantity::{DURATION, FRAME, GAP, HEALTH, LENGTH, PACE, TICKS};
use super::field::{choices, record};
use super::tiles::{TerrainTile, TileShapes};
use super::{BoxKind, Decimal, FileComments, Flip, Hitbox, Image, Movement, Name, Named, Props, Role, Version, limits};
use crate::geometry::{Axis, Point, Rect, Size};

/// The animations that the game asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants", serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Pose {
    /// At rest. Everything but the player always shows this.
    #[default]
    Idle,
    /// Moving along the ground.
    Run,
    /// Rising.
    Jump,
    /// In the air and not rising.
    Fall,
    /// Making an attack. It plays once.
    Attack,
    /// Dashing.
    Dash,
    /// Holding a ladder.
    Climb,
    /// In water, and off the ground.
    Swim,
    /// Sliding down a wall.
    Slide,
    /// Holding Down on the ground.
    Crouch,
}

impl Pose {
    pub(crate) fn since(self) -> Version {
        if matches!(self, Self::Idle | Self::Run | Self::Jump | Self::Fall) { Version::FIRST } else { Version::SECOND }
    }
}

choices!(Role);

record! {
    /// Frames that are shown in turn, over and over.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Animation as "Animation" {
        /// The frames; at least one.
        #[field(required, count(1..=usize::MAX))]
        pub frames: Vec<u32> as FRAME = vec![0],
        /// How long each is shown.
        #[field(written)]
        pub ticks: u32 as DURATION = 6,
    }
}

impl Animation {
    pub(crate) fn of(frames: Vec<u32>) -> Self {
        Self { frames, ..Self::defaults() }
    }

    /// The frame that it shows after `ticks`.
    pub fn frame(&self, ticks: u32) -> u32 {
        let step = ticks / self.ticks.max(1);
        step.checked_rem(self.frames.len() as u32).map_or(0, |at| self.frames[at as usize])
    }

    /// After how many ticks it repeats.
    pub(crate) fn period(&self) -> u64 {
        (self.frames.len() as u64 * u64::from(self.ticks)).max(1)
    }
}

record! {
    /// What a player fires.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Weapon as "Shot" {
        /// The sprite of a shot.
        #[field(required)]
        pub sprite: Name = Name::empty(),
        /// How fast it flies.
        #[field(written)]
        pub speed: Decimal as PACE = Decimal::new(6.0),
        /// The least time from one shot to the next.
        #[field(written)]
        pub cooldown: u32 as TICKS = 15,
    }
}

record! {
    /// A sprite.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Sprite as "Sprite" {
        /// What it is for, if its file says.
        pub role: Option<Role> = None,
        /// The file of its art, relative to its own.
        pub image: Option<String> = None,
        /// The size of one frame.
        #[field(required, shown_as("frame"))]
        pub size: Size as LENGTH = Size::new(16, 16),
        /// The pixels round the edge of its sheet.
        #[field(since(Version::SECOND), of(Role::Tile))]
        pub(crate) margin: i32 as GAP = 0,
        /// The pixels between its frames.
        #[field(since(Version::SECOND), of(Role::Tile))]
        pub(crate) spacing: i32 as GAP = 0,
        /// How many hits it takes, as a player or a virus.
        #[field(since(Version::SECOND), offered(3_u32))]
        pub health: u32 as HEALTH = 1,
        /// How long it is spared after a hit that leaves it some health.
        #[field(since(Version::SECOND), usually_to(180.0))]
        pub mercy: u32 as TICKS = 60,
        /// Its boxes.
        #[field(block, count(0..=limits::BOXES))]
        pub boxes: Vec<Hitbox> = Vec::new(),
        /// What its frames do in a tile layer.
        pub(crate) shapes: TileShapes as flat = TileShapes::default(),
        /// The frames that the editor's brush fits together.
        #[field(block, since(Version::SECOND), count(0..=limits::FRAMES as usize))]
        pub(crate) terrains: Vec<TerrainTile> = Vec::new(),
        /// How it moves as a player.
        #[field(block)]
        pub movement: Movement = Movement::default(),
        /// Its animations, by name.
        #[field(block)]
        pub animations: BTreeMap<String, Animation> = BTreeMap::new(),
        /// What it fires as a player.
        #[field(of(Role::Player), offered(Weapon::defaults()))]
        pub shot: Option<Weapon> = None,
        /// Whether, as a virus, it is proof against shots, attacks and stomps.
        #[field(of(Role::Virus))]
        pub armored: bool = false,
        /// How long, as a pickup, it shields the player.
        #[field(of(Role::Pickup))]
        pub shield: u32 as TICKS = 0,
        /// The designer's own values.
        pub props: Props = Props::new(),
    }
    unsaved {
        /// Its art, decoded: a grid of frames, row by row.
        pub sheet: Option<Arc<Image>>,
        pub(crate) comments: FileComments,
    }
}

impl Sprite {
    pub(crate) fn new(size: Size) -> Self {
        Self { size, ..Self::defaults() }
    }

    pub(crate) fn frame(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    /// The columns and rows of its sheet.
    pub(crate) fn grid(&self) -> Option<Size> {
        let sheet = self.sheet.as_ref()?.size();
        let count = |axis| (sheet.on(axis) - self.margin + self.spacing) / (self.size.on(axis) + self.spacing);
        Some(Size::new(count(Axis::X), count(Axis::Y))).filter(|grid| grid.w > 0 && grid.h > 0)
    }

    /// How many frames it has: those of its sheet or, with no art, as many as it names.
    pub fn frame_count(&self) -> u32 {
        let named = || self.named_frames().max().map_or(1, |last| last + 1);
        self.grid().map_or_else(named, |grid| (grid.w as u32 * grid.h as u32).min(limits::FRAMES))
    }

    pub(crate) fn named_frames(&self) -> impl Iterator<Item = u32> {
        let of_animations = self.animations.values().flat_map(|animation| &animation.frames);
        let of_shapes = self.shapes.0.iter().flat_map(|shape| &shape.frames);
        let of_terrains = self.terrains.iter().map(|tile| &tile.frame);
        self.boxes
            .iter()
            .flat_map(|hitbox| &hitbox.frames)
            .chain(of_animations)
            .chain(of_shapes)
            .chain(of_terrains)
            .copied()
    }

    /// Whether it is for painting with, and not for filling a platform, which takes at most three columns and rows.
    pub(crate) fn is_tileset(&self) -> bool {
        !self.shapes.0.is_empty()
            || !self.terrains.is_empty()
            || (self.role == Some(Role::Tile) && self.frame_count() > 9)
    }

    /// The names of its terrains, in the order of the file.
    pub(crate) fn terrain_names(&self) -> Vec<&str> {
        let mut seen = BTreeSet::new();
        self.terrains.iter().map(|tile| tile.name.as_str()).filter(|&name| seen.insert(name)).collect()
    }

    /// Where `frame` lies in the sheet.
    pub fn source(&self, frame: u32) -> Option<Rect> {
        let grid = self.grid()?;
        let frame = i32::try_from(frame).ok()?;
        let column = frame % grid.w;
        let row = frame / grid.w;
        let start = |count: i32, side: i32| self.margin + count * (side + self.spacing);
        (row < grid.h).then(|| self.frame() + Point::new(start(column, self.size.w), start(row, self.size.h)))
    }

    /// Whether a pixel of `frame` is art. With no sheet the whole frame is.
    pub(crate) fn is_opaque(&self, frame: u32, pixel: Point) -> bool {
        let art = self.sheet.as_ref().zip(self.source(frame));
        self.frame().contains(pixel) && art.is_none_or(|(sheet, source)| sheet.is_opaque(source.corner() + pixel))
    }

    /// The animation for `pose`, or else the one for [`Pose::Idle`].
    pub(crate) fn animation(&self, pose: Pose) -> Option<&Animation> {
        self.animations.get(pose.name()).or_else(|| self.animations.get(Pose::Idle.name()))
    }

    /// The frame that it shows after `ticks` in `pose`.
    pub fn frame_in(&self, pose: Pose, ticks: u32) -> u32 {
        self.animation(pose).map_or(0, |animation| animation.frame(ticks))
    }

    /// Those that play in a tile layer, each by its first frame: it plays in the cells that have that.
    pub(crate) fn tile_animations(&self) -> BTreeMap<u32, &Animation> {
        self.animations.values().map(|animation| (animation.frame(0), animation)).collect()
    }

    /// Its first box of this kind, in whichever frame.
    pub(crate) fn first(&self, kind: &BoxKind) -> Option<Rect> {
        self.boxes.iter().find(|hitbox| hitbox.kind == *kind).map(|hitbox| hitbox.rect)
    }

    pub(crate) fn has(&self, kind: &BoxKind) -> bool {
        self.first(kind).is_some()
    }

    /// What a press of Fire plays, if it has an Attack box to strike with.
    pub(crate) fn attack(&self) -> Option<&Animation> {
        self.has(&BoxKind::Attack).then(|| self.animations.get(Pose::Attack.name()))?
    }

    /// Whether, as a player, it has the move that `pose` is of.
    pub(crate) fn can_show(&self, pose: Pose) -> bool {
        let movement = &self.movement;
        match pose {
            Pose::Idle | Pose::Run | Pose::Jump | Pose::Fall => true,
            Pose::Attack => self.attack().is_some(),
            Pose::Dash => movement.dash.is_some(),
            Pose::Climb => movement.climb.is_some(),
            Pose::Swim => movement.swim.is_some(),
            Pose::Slide => movement.wall_slide.is_some(),
            Pose::Crouch => movement.crouch.is_some(),
        }
    }

    /// A box as the editor names it: "Death", or "Death 2" if there are several.
    pub(crate) fn box_name(&self, at: usize) -> String {
        let kind = &self.boxes[at].kind;
        let count = |boxes: &[Hitbox]| boxes.iter().filter(|other| other.kind == *kind).count();
        if count(&self.boxes) == 1 { kind.to_string() } else { format!("{kind} {}", count(&self.boxes[..=at])) }
    }

    /// Whether it has all four terrain boxes, with each side box touching Head and Feet.
    pub(crate) fn is_ring(&self) -> bool {
        let [Some(feet), Some(head), Some(left), Some(right)] = BoxKind::TERRAIN.map(|kind| self.first(&kind)) else {
            return false;
        };
        [left, right].iter().all(|side| side.touches(head) && side.touches(feet))
    }

    /// What its boxes suggest that it is for.
    pub(crate) fn likely_role(&self) -> Role {
        match [BoxKind::Feet, BoxKind::Death, BoxKind::Bonus].map(|kind| self.has(&kind)) {
            [true, true, true] | [true, false, false] => Role::Player,
            _ if self.is_ring() || self.attack().is_some() => Role::Player,
            _ if self.is_tileset() => Role::Tile,
            [_, true, _] => Role::Virus,
            [_, false, true] => Role::Pickup,
            [false, false, false] => Role::Scenery,
        }
    }

    /// The frame and all its boxes together.
    pub(crate) fn extent(&self) -> Rect {
        self.boxes.iter().fold(self.frame(), |extent, hitbox| extent.union(hitbox.rect))
    }

    /// The same, however it is mirrored.
    pub(crate) fn extent_either_way(&self) -> Rect {
        self.extent().union(Flip::Both.apply(self.extent(), self.size))
    }

    /// What it is stood on: its Feet, or else its frame.
    pub(crate) fn soles(&self) -> Rect {
        self.first(&BoxKind::Feet).unwrap_or(self.frame())
    }

    /// The first box that breaks the rules of terrain boxes, by its place in the list, and why.
    pub(crate) fn misplaced_box(&self) -> Option<(usize, String)> {
        let mut seen = Vec::new();
        for (at, Hitbox { kind, frames, .. }) in self.boxes.iter().enumerate().filter(|(_, b)| b.kind.is_terrain()) {
            if seen.contains(&kind) {
                return Some((at, format!("a second {kind} box: a sprite has at most one")));
            }
            if !frames.is_empty() {
                return Some((at, format!("a {kind} box is the same in every frame, so it cannot have `frames`")));
            }
            seen.push(kind);
        }
        None
    }

    /// Whether a file could hold it.
    pub(crate) fn is_within_limits(&self) -> bool {
        let of_shapes = self.shapes.0.iter().filter_map(|shape| shape.thing.rect());
        let mut rects = self.boxes.iter().map(|hitbox| hitbox.rect).chain(of_shapes).chain([self.frame()]);
        let count_in = |layer| self.shapes.0.iter().filter(|shape| shape.thing.layer() == layer).count();
        rects.all(limits::holds)
            && TileShapes::LAYERS.into_iter().all(|layer| count_in(layer) <= limits::SHAPES / 2)
            && self.terrains.len() <= limits::FRAMES as usize
            && self.boxes.len() <= limits::BOXES
            && self.misplaced_box().is_none()
            && self.named_frames().all(|frame| frame < limits::FRAMES)
            && self.animations.values().all(|animation| !animation.frames.is_empty() && animation.ticks > 0)
    }

    /// Whether the game could tell its frames apart by their boxes.
    pub(crate) fn has_boxes_by_frame(&self) -> bool {
        self.boxes.iter().any(|hitbox| !hitbox.frames.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Layer, Thing};

    /// With one limit for both lists, a tileset that loads could not be edited.
    #[test]
    fn platforms_and_zones_each_have_their_own_limit() {
        let shape = |layer, x| Thing::sized(layer, Rect::new(x, 0, 1, 1), None);
        let most = limits::SHAPES as i32 / 2;
        let mut tileset = Sprite::new(Size::new(16, 16));
        for x in 0..most {
            tileset.shapes.give(0, shape(Layer::Platform, x));
        }
        tileset.shapes.give(0, shape(Layer::Zone, 0));
        assert!(tileset.is_within_limits());
        tileset.shapes.give(0, shape(Layer::Platform, most));
        assert!(!tileset.is_within_limits());
    }
}
