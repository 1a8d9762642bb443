//! A sprite: frames of art, boxes, and what it does in the game.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::name::named;
use super::{BoxKind, Decimal, FileComments, Hitbox, Image, Layer, Movement, Name, Named, Props, limits};
use crate::geometry::{Point, Rect, Size};

/// What a sprite is for. It sorts the editor's palettes and has no rule of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Is played.
    Player,
    /// Kills.
    Virus,
    /// Is collected.
    Pickup,
    /// Is fired.
    Shot,
    /// Fills a platform or the goal.
    Tile,
    /// Is only looked at.
    Scenery,
}

named!(Role: Player, Virus, Pickup, Shot, Tile, Scenery);

impl Role {
    /// The role of the sprites that `layer` uses.
    pub(crate) fn of(layer: Layer) -> Self {
        match layer {
            Layer::Start => Self::Player,
            Layer::Virus => Self::Virus,
            Layer::Pickup => Self::Pickup,
            Layer::Platform | Layer::Goal => Self::Tile,
            Layer::Scenery => Self::Scenery,
        }
    }
}

/// The animations that the game asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
}

impl Named for Pose {
    const ALL: &'static [Self] = &[Self::Idle, Self::Run, Self::Jump, Self::Fall];

    fn name(self) -> &'static str {
        ["idle", "run", "jump", "fall"][self as usize]
    }
}

/// Frames that are shown in turn, over and over.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// The frames; at least one.
    pub frames: Vec<u32>,
    /// For how many ticks each is shown; at least one.
    pub ticks: u32,
}

impl Animation {
    pub(crate) const DEFAULT_TICKS: u32 = 6;

    /// The frame that it shows after `ticks`.
    pub fn frame(&self, ticks: u32) -> u32 {
        let step = (ticks / self.ticks.max(1)) as usize;
        step.checked_rem(self.frames.len()).map_or(0, |at| self.frames[at])
    }

    /// After how many ticks it repeats.
    pub(crate) fn period(&self) -> u64 {
        (self.frames.len() as u64 * u64::from(self.ticks)).max(1)
    }
}

/// What a player fires.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    /// The sprite of a shot.
    pub sprite: Name,
    /// Pixels a tick.
    pub speed: Decimal,
    /// The least number of ticks from one shot to the next.
    pub cooldown: u32,
}

impl Weapon {
    pub(crate) fn new(sprite: Name) -> Self {
        Self { sprite, speed: Decimal::new(6.0), cooldown: 15 }
    }
}

/// A sprite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// What it is for, if its file says.
    pub role: Option<Role>,
    /// The file of its art, relative to its own.
    pub image: Option<String>,
    /// That art, decoded: a grid of frames, row by row.
    pub sheet: Option<Arc<Image>>,
    /// The size of one frame.
    pub size: Size,
    /// Its boxes.
    pub boxes: Vec<Hitbox>,
    /// How it moves as a player.
    pub movement: Movement,
    /// Its animations, by name.
    pub animations: BTreeMap<String, Animation>,
    /// What it fires as a player.
    pub shot: Option<Weapon>,
    /// Whether, as a virus, it stops shots unharmed.
    pub armored: bool,
    /// For how many ticks, as a pickup, it shields the player.
    pub shield: u32,
    /// The designer's own values.
    pub props: Props,
    pub(crate) comments: FileComments,
}

impl Sprite {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            role: None,
            image: None,
            sheet: None,
            size,
            boxes: Vec::new(),
            movement: Movement::default(),
            animations: BTreeMap::new(),
            shot: None,
            armored: false,
            shield: 0,
            props: Props::new(),
            comments: FileComments::new(),
        }
    }

    pub(crate) fn frame(&self) -> Rect {
        Rect::at(Point::ZERO, self.size)
    }

    /// The columns and rows of its sheet.
    pub(crate) fn grid(&self) -> Option<Size> {
        let sheet = self.sheet.as_ref()?.size();
        Some(Size::new(sheet.w / self.size.w, sheet.h / self.size.h)).filter(|grid| grid.w > 0 && grid.h > 0)
    }

    /// How many frames it has: those of its sheet or, with no art, as many as it names.
    pub fn frame_count(&self) -> u32 {
        let named = || self.named_frames().max().map_or(1, |last| last + 1);
        self.grid().map_or_else(named, |grid| (grid.w as u32 * grid.h as u32).min(limits::FRAMES))
    }

    pub(crate) fn named_frames(&self) -> impl Iterator<Item = u32> {
        let of_animations = self.animations.values().flat_map(|animation| &animation.frames);
        self.boxes.iter().flat_map(|hitbox| &hitbox.frames).chain(of_animations).copied()
    }

    /// Where `frame` lies in the sheet.
    pub fn source(&self, frame: u32) -> Option<Rect> {
        let (grid, frame) = (self.grid()?, i32::try_from(frame).ok()?);
        let (column, row) = (frame % grid.w, frame / grid.w);
        (row < grid.h).then(|| self.frame() + Point::new(column * self.size.w, row * self.size.h))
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

    /// Its first box of this kind, in whichever frame.
    pub(crate) fn first(&self, kind: &BoxKind) -> Option<Rect> {
        self.boxes.iter().find(|hitbox| hitbox.kind == *kind).map(|hitbox| hitbox.rect)
    }

    pub(crate) fn has(&self, kind: &BoxKind) -> bool {
        self.first(kind).is_some()
    }

    /// Whether it has all four terrain boxes, with each side box touching Head and Feet.
    pub(crate) fn is_ring(&self) -> bool {
        let [Some(feet), Some(head), Some(left), Some(right)] = BoxKind::TERRAIN.map(|kind| self.first(&kind)) else {
            return false;
        };
        [left, right].iter().all(|side| side.touches(head) && side.touches(feet))
    }

    /// The frame and all its boxes together.
    pub(crate) fn extent(&self) -> Rect {
        self.boxes.iter().fold(self.frame(), |extent, hitbox| extent.union(hitbox.rect))
    }

    /// What it is stood on: its Feet, or else its frame.
    pub(crate) fn soles(&self) -> Rect {
        self.first(&BoxKind::Feet).unwrap_or(self.frame())
    }

    /// Whether a file could hold it.
    pub(crate) fn is_within_limits(&self) -> bool {
        let mut rects = self.boxes.iter().map(|hitbox| hitbox.rect).chain([self.frame()]);
        let count = |kind| {
            self.boxes.iter().filter(|hitbox| hitbox.kind == kind).map(|hitbox| 1 + hitbox.frames.len()).sum::<usize>()
        };
        rects.all(limits::holds)
            && self.boxes.len() <= limits::BOXES
            && BoxKind::TERRAIN.into_iter().all(|kind| count(kind) <= 1)
            && self.named_frames().all(|frame| frame < limits::FRAMES)
            && self.animations.values().all(|animation| !animation.frames.is_empty() && animation.ticks > 0)
    }

    /// Whether the game could tell its frames apart by their boxes.
    pub(crate) fn has_boxes_by_frame(&self) -> bool {
        self.boxes.iter().any(|hitbox| !hitbox.frames.is_empty())
    }
}
