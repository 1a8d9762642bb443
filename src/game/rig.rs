//! A player's terrain boxes.

use super::Part;
use crate::geometry::{Direction, Rect};
use crate::model::Sprite;

const WAYS: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

#[derive(Clone, Debug)]
pub struct Rig {
    left: Option<Rect>,
    right: Option<Rect>,
    head: Option<Rect>,
    feet: Option<Rect>,
    pub is_ring: bool,
    /// All the boxes together.
    pub body: Rect,
    /// The space that a ring encloses.
    pub hole: Option<Rect>,
    /// Everything that one pixel of movement can touch, with its slide or its step onto a ledge.
    pub surroundings: Rect,
}

impl Rig {
    pub fn new(sprite: &Sprite) -> Self {
        let boxes = WAYS.map(|way| sprite.first(&Part::facing(way).kind()));
        let is_ring = sprite.is_ring();
        let body = Rect::around(boxes.into_iter().flatten()).unwrap_or_default();
        let [left, right, head, feet] = boxes;
        let between = || Some(Rect::from_edges(left?.right(), head?.bottom(), right?.x, feet?.y));
        let hole = between().filter(|hole| is_ring && hole.w > 0 && hole.h > 0);
        let mut rig = Self { left, right, head, feet, is_ring, body, hole, surroundings: body };
        // A ladder is found by the frame.
        let reaching = if sprite.movement.climb.is_some() { body.union(sprite.frame()) } else { body };
        rig.surroundings = reaching.grown(rig.thickest() + 2);
        rig
    }

    /// The box that stops the player going `way`.
    pub fn facing(&self, way: Direction) -> Option<Rect> {
        match way {
            Direction::Left => self.left,
            Direction::Right => self.right,
            Direction::Up => self.head,
            Direction::Down => self.feet,
        }
    }

    pub fn feet(&self) -> Option<Rect> {
        self.feet
    }

    pub fn boxes(&self) -> impl Iterator<Item = TerrainBox> {
        WAYS.into_iter().filter_map(|job| Some(TerrainBox { job, rect: self.facing(job)? }))
    }

    pub fn thickest(&self) -> i32 {
        self.boxes().map(TerrainBox::thickness).max().unwrap_or(0)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TerrainBox {
    pub job: Direction,
    pub rect: Rect,
}

impl TerrainBox {
    pub fn part(self) -> Part {
        Part::facing(self.job)
    }

    /// How far it may slide the player round a corner.
    pub fn thickness(self) -> i32 {
        self.rect.size().on(self.job.axis())
    }
}
