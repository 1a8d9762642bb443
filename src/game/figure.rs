//! A sprite's boxes on one tick, and when two sprites' boxes first meet.

use super::{Contact, Part, Shot, Stage, State};
use crate::geometry::{Edges, Fraction, Hit, Point, Rect, Side, Sweep};
use crate::model::{BoxKind, Flip, Hitbox, Layer, Pose, Sprite, Thing, ThingId};

/// What a sprite's boxes are wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The player's Death boxes.
    Dying,
    /// The player's Bonus boxes.
    Reaching,
    /// The player's Attack boxes.
    Attacking,
    /// Where a virus is struck, and what a shot hits with.
    Struck,
    /// What a virus hurts with: the same, and its Attack boxes.
    Harming,
    /// Where a virus is grazed.
    Grazed,
    /// Where a pickup is taken.
    Collected,
}

impl Purpose {
    /// That of the boxes which make the contacts of `part` with other sprites.
    fn of(part: Part) -> Self {
        match part {
            Part::Death => Self::Dying,
            Part::Bonus => Self::Reaching,
            Part::Attack => Self::Attacking,
            Part::Shot | Part::Feet | Part::Head | Part::Left | Part::Right => Self::Struck,
        }
    }

    /// The kind of `sprite`'s boxes that serves; `None` if its frame does.
    pub fn kind(self, sprite: &Sprite) -> Option<&'static BoxKind> {
        let if_any = |kind: &'static BoxKind| sprite.has(kind).then_some(kind);
        match self {
            Self::Dying => Some(&BoxKind::Death),
            Self::Reaching => Some(&BoxKind::Bonus),
            Self::Attacking => Some(&BoxKind::Attack),
            Self::Struck | Self::Harming => if_any(&BoxKind::Death),
            Self::Grazed => if_any(&BoxKind::Bonus).or_else(|| if_any(&BoxKind::Death)),
            Self::Collected => if_any(&BoxKind::Bonus),
        }
    }
}

/// A sprite as one tick shows it, on its way from the tick before.
#[derive(Clone, Copy, Debug)]
pub struct Figure<'a> {
    pub sprite: &'a Sprite,
    pub frame: u32,
    pub flip: Flip,
    pub from: Point,
    pub to: Point,
}

impl<'a> Figure<'a> {
    pub fn player(stage: &'a Stage, state: &State, from: Point) -> Self {
        let flip = state.player.facing.flip();
        Self { sprite: &stage.player, frame: state.frame(stage), flip, from, to: state.player.at }
    }

    pub fn thing(stage: &'a Stage, thing: &Thing, tick: u32) -> Self {
        let sprite = stage.sprites.of(thing);
        let [from, to] = [tick.saturating_sub(1), tick].map(|tick| thing.place(tick));
        Self { sprite, frame: sprite.frame_in(Pose::Idle, tick), flip: thing.flip_on(tick), from, to }
    }

    #[inline]
    pub fn shot(sprite: &'a Sprite, shot: &Shot, tick: u32) -> Self {
        Self { sprite, frame: sprite.frame_in(Pose::Idle, tick), flip: shot.facing.flip(), from: shot.at, to: shot.at }
    }

    /// The sweep of a rectangle given as the sprite's file gives its boxes.
    pub fn sweep(self, rect: Rect) -> Sweep {
        Sweep { from: self.flip.apply(rect, self.sprite.size) + self.from, by: self.to - self.from }
    }

    /// All that `extent`, which does not turn with it, passes over.
    pub fn passed_by(self, extent: Rect) -> Rect {
        Sweep { from: extent + self.from, by: self.to - self.from }.bounds()
    }

    /// The sweep of its Feet, which do not turn with it.
    pub fn feet(self) -> Option<Sweep> {
        Some(Self { flip: Flip::None, ..self }.sweep(self.sprite.first(&BoxKind::Feet)?))
    }

    pub fn sweeps(self, purpose: Purpose) -> impl Iterator<Item = Sweep> + Clone {
        let kind = purpose.kind(self.sprite);
        let frame = kind.is_none().then(|| self.sprite.frame());
        let boxes = self.sprite.boxes.iter().filter(move |hitbox| self.serves(hitbox, purpose, kind));
        boxes.map(|hitbox| hitbox.rect).chain(frame).map(move |rect| self.sweep(rect))
    }

    /// All that those cover. It is quick, for ruling a meeting out.
    pub fn area_swept(self, purpose: Purpose) -> Option<Rect> {
        let kind = purpose.kind(self.sprite);
        let mut all = kind.is_none().then(|| self.sprite.frame());
        for hitbox in self.sprite.boxes.iter().filter(|hitbox| self.serves(hitbox, purpose, kind)) {
            all = Some(all.map_or(hitbox.rect, |all| all.union(hitbox.rect)));
        }
        Some(self.sweep(all?).bounds())
    }

    fn serves(self, hitbox: &Hitbox, purpose: Purpose, kind: Option<&BoxKind>) -> bool {
        let is_wanted = Some(&hitbox.kind) == kind || (purpose == Purpose::Harming && hitbox.kind == BoxKind::Attack);
        is_wanted && hitbox.is_in(self.frame)
    }

    /// The first meeting of its `part` with the boxes of `other`, which is the thing `target`.
    pub fn meet(
        self,
        part: Part,
        other: Self,
        theirs: Purpose,
        target: (ThingId, Layer),
        edges: Edges,
    ) -> Option<Contact> {
        let own = Purpose::of(part);
        other.area_swept(theirs).filter(|area| self.area_swept(own).is_some_and(|own| own.touches(*area)))?;
        first_contact(part, self.sweeps(own), target, other.sweeps(theirs), edges)
    }

    /// Whether the level's `pixel` is art, with the figure's corner at `corner`.
    pub fn is_opaque(self, corner: Point, pixel: Point) -> bool {
        let own = self.flip.apply(Rect::new(pixel.x - corner.x, pixel.y - corner.y, 1, 1), self.sprite.size);
        self.sprite.is_opaque(self.frame, own.corner())
    }
}

/// The first meeting of any of `own` with any of `others`, as a contact of `part` with `thing`.
pub fn first_contact(
    part: Part,
    own: impl Iterator<Item = Sweep>,
    (thing, layer): (ThingId, Layer),
    others: impl Iterator<Item = Sweep> + Clone,
    edges: Edges,
) -> Option<Contact> {
    let all_others = Rect::around(others.clone().map(Sweep::bounds))?;
    let mut first = None::<Contact>;
    for own in own.filter(|own| own.bounds().touches(all_others)) {
        for other in others.clone() {
            let Some(Hit { time, side }) = own.hit(other, edges) else { continue };
            if first.is_none_or(|first| (time, side) < (first.time, first.side)) {
                first = Some(Contact { part, thing, layer, side, own, other, time });
            }
            // Nothing comes before this, so sprites of very many boxes need not try every pair.
            if (time, side) == (Fraction::ZERO, Side::Top) {
                return first;
            }
        }
    }
    first
}
