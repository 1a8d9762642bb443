//! Moves the player through the terrain, a pixel at a time.

use std::ops::RangeInclusive;

use super::rig::TerrainBox;
use super::terrain::{Obstacle, Terrain};
use super::{Contact, SKY, Stage};
use crate::geometry::{Axis, Direction, Fraction, Point, Rect, Sweep};

/// The furthest that one look ahead goes, in pixels.
const MOST_OPEN: i32 = 16;

pub struct Mover<'a> {
    pub stage: &'a Stage,
    pub terrain: &'a mut Terrain,
    contacts: &'a mut Vec<Contact>,
    /// Where the frame was when the tick began.
    pub from: Point,
    pub at: Point,
    pub rising: bool,
    pub climbing: bool,
    /// Where the level's edges, or the view's, let the frame's left edge be.
    pub room: RangeInclusive<i32>,
}

impl<'a> Mover<'a> {
    #[inline]
    pub fn new(stage: &'a Stage, terrain: &'a mut Terrain, contacts: &'a mut Vec<Contact>, at: Point) -> Self {
        let room = 0..=stage.level.settings().size.w - stage.player.size.w;
        let mut mover = Self { stage, terrain, contacts, from: at, at, rising: false, climbing: false, room };
        mover.go_to(at);
        mover
    }

    #[inline]
    pub fn go_to(&mut self, at: Point) {
        self.at = at;
        self.terrain.cover(self.stage, self.stage.rig.surroundings + at);
        self.terrain.focus_on(self.stage.rig.body + at);
    }

    pub fn feet(&self) -> Option<Rect> {
        self.stage.rig.feet().map(|feet| feet + self.at)
    }

    /// Goes up to `pixels` in one direction, and says whether it got all the way.
    pub fn travel(&mut self, way: Direction, pixels: i32) -> bool {
        if pixels <= 0 {
            return true;
        }
        let open = self.open_way(way, pixels);
        self.go_to(self.at + way.step() * open);
        for _ in open..pixels {
            if self.climbing && way == Direction::Up && self.is_at_ladder_top() {
                return false;
            }
            let has_moved = self.step(way);
            if !has_moved {
                return false;
            }
        }
        true
    }

    /// How many of `pixels` the player can go with no box coming to anything, and so with no rule to apply.
    fn open_way(&mut self, way: Direction, pixels: i32) -> i32 {
        let rig = &self.stage.rig;
        let swept = |rect: Rect| Sweep { from: rect + self.at, by: way.step() * pixels.min(MOST_OPEN) }.bounds();
        let passed = swept(rig.body);
        self.terrain.cover(self.stage, swept(rig.surroundings));
        let follows_ground = way.axis() == Axis::X && self.terrain.has_slopes();
        if self.climbing || follows_ground || !self.has_room(way, pixels) {
            return 0;
        }
        let faces = self.terrain.touching(passed).filter_map(|platform| match platform.is_solid() {
            true => Some(platform.rect),
            false => (way != Direction::Up).then_some(Rect { h: 1, ..platform.rect }),
        });
        let gaps = faces.filter(|face| face.overlaps(passed)).map(|face| face.gap_on(way.axis(), rig.body + self.at));
        gaps.fold(pixels.min(MOST_OPEN), i32::min).max(0)
    }

    /// Goes one pixel, and says whether it could.
    pub fn step(&mut self, way: Direction) -> bool {
        let Some(offset) = self.try_step(way) else { return false };
        let is_walking = way.axis() == Axis::X && !self.climbing;
        let was_standing = is_walking && self.terrain.has_slopes() && self.is_grounded();
        let was_on_slope = was_standing && self.stands_on(|top| top.surface.is_slope);
        self.go_to(self.at + offset);
        if is_walking {
            self.step_onto_ledge();
        }
        if was_standing && !self.is_grounded() {
            self.step_down(was_on_slope);
        }
        true
    }

    /// Keeps Feet that have just left a top on the next one down, if it is within their height and either is a slope's.
    fn step_down(&mut self, was_on_slope: bool) {
        let Some(feet) = self.feet() else { return };
        let tops = self.terrain.tops(Rect { y: feet.bottom(), ..feet });
        let below = tops.map(|top| (top.rect.y - feet.bottom(), !top.surface.is_slope));
        let Some((drop, is_flat)) = below.filter(|(drop, _)| (1..=feet.h).contains(drop)).min() else { return };
        if (was_on_slope || !is_flat) && self.is_clear(Direction::Down, drop) {
            self.go_to(self.at + Direction::Down.step() * drop);
        }
    }

    /// Whether the box whose job is `way` is against a Solid.
    pub fn is_against(&self, way: Direction) -> bool {
        self.is_stopped(way, self.at)
    }

    pub fn is_at_ladder(&self) -> bool {
        self.is_ladder_at(self.at)
    }

    pub fn is_at_ladder_top(&self) -> bool {
        self.is_at_ladder() && !self.is_ladder_at(self.at + Direction::Up.step())
    }

    fn is_ladder_at(&self, at: Point) -> bool {
        let soles = at.y + self.stage.player.soles().bottom();
        self.ladders_in_line().any(|ladder| ladder.y <= soles && at.y < ladder.bottom())
    }

    /// Those whose columns hold the frame's middle.
    fn ladders_in_line(&self) -> impl Iterator<Item = Rect> {
        let middle = self.at.x + self.stage.player.size.w / 2;
        self.terrain.ladders().filter(move |ladder| (ladder.x..ladder.right()).contains(&middle))
    }

    /// Whether the player goes down through this top: by a drop, or by a ladder that covers it.
    pub fn passes(&self, platform: &Obstacle) -> bool {
        let covers = |ladder: Rect| (ladder.y..ladder.bottom()).contains(&platform.rect.y);
        platform.is_ignored || (self.climbing && !platform.is_solid() && self.ladders_in_line().any(covers))
    }

    pub fn is_blocked(&self, way: Direction) -> bool {
        self.try_step(way).is_none()
    }

    pub fn is_grounded(&self) -> bool {
        !self.rising && self.is_blocked(Direction::Down)
    }

    /// Where one pixel's move would lead, with any slide round a corner.
    fn try_step(&self, way: Direction) -> Option<Point> {
        if !self.has_room(way, 1) || self.is_against(way) {
            return None;
        }
        if !self.is_near_solid(self.at + way.step()) {
            return Some(way.step());
        }
        let thickness = self.overlaps(self.at + way.step()).map(|(own, _)| own.thickness()).min();
        let Some(most) = thickness else { return Some(way.step()) };
        let sideways = [-1, 1].into_iter().filter_map(|sign| Direction::of(way.axis().other(), sign));
        let slides = sideways.filter_map(|side| Some((self.slide(way, side, most)?, side)));
        // Of equal slides the first wins: up, or left.
        slides.min_by_key(|&(pixels, _)| pixels).map(|(pixels, side)| side.step() * pixels + way.step())
    }

    fn has_room(&self, way: Direction, pixels: i32) -> bool {
        match way {
            Direction::Left => self.at.x - pixels >= *self.room.start(),
            Direction::Right => self.at.x + pixels <= *self.room.end(),
            Direction::Up => self.at.y - pixels >= SKY,
            Direction::Down => true,
        }
    }

    #[inline(always)]
    fn is_stopped(&self, way: Direction, at: Point) -> bool {
        self.stage.rig.facing(way).is_some_and(|own| self.stoppers(own + at, way).next().is_some())
    }

    /// The platforms that stop `own`, which is the box whose job is `way`.
    fn stoppers(&self, own: Rect, way: Direction) -> impl Iterator<Item = &Obstacle> {
        self.terrain.touching(own).filter(move |platform| self.stops(platform, own, way))
    }

    fn stops(&self, platform: &Obstacle, own: Rect, way: Direction) -> bool {
        let face = way.meets();
        let at_face = || {
            platform.rect.edge(face) == own.edge(face.opposite()) && platform.rect.overlaps_on(way.axis().other(), own)
        };
        match way {
            Direction::Down => at_face() && !self.passes(platform),
            _ if !platform.is_solid() => false,
            _ if self.stage.rig.is_ring => platform.rect.overlaps(own + way.step()),
            _ => at_face() && self.is_exposed(platform.rect, own, way),
        }
    }

    /// Whether some of the face that `own` presses on is open to the air. Only a player that is no ring can be inside
    /// one Solid and meet the next, and the seam between them must not stop it.
    fn is_exposed(&self, solid: Rect, own: Rect, way: Direction) -> bool {
        let along = way.axis().other();
        let before_face = (solid + -way.step()).intersection(own).unwrap_or(own);
        let mut reached = before_face.start(along);
        while reached < before_face.end(along) {
            let pixel = before_face.corner() + along.offset(reached - before_face.start(along));
            match self.terrain.solids_in(Rect::new(pixel.x, pixel.y, 1, 1)).next() {
                Some(cover) => reached = cover.rect.end(along),
                None => return true,
            }
        }
        false
    }

    /// Each of a ring's boxes that is inside a Solid, with the frame at `at`.
    pub fn overlaps(&self, at: Point) -> impl Iterator<Item = (TerrainBox, &Obstacle)> {
        let rig = &self.stage.rig;
        let near = self.terrain.solids_in(rig.body + at).filter(|_| rig.is_ring);
        near.flat_map(move |solid| {
            rig.boxes().filter(move |own| solid.rect.overlaps(own.rect + at)).map(move |own| (own, solid))
        })
    }

    /// Whether a Solid is within the bounds of a ring's boxes. On most ticks none is, and this is quick to say so.
    #[inline(always)]
    fn is_near_solid(&self, at: Point) -> bool {
        let rig = &self.stage.rig;
        rig.is_ring && self.terrain.solids_in(rig.body + at).next().is_some()
    }

    pub fn is_in_solid(&self) -> bool {
        self.overlaps(self.at).next().is_some()
    }

    /// Corner correction: how far toward `side` a ring must slide to go on by a pixel, if `most` is enough.
    fn slide(&self, way: Direction, side: Direction, most: i32) -> Option<i32> {
        let mut pixels = 0;
        while pixels <= most {
            let aside = self.at + side.step() * pixels;
            let ahead = aside + way.step();
            let depth = |(own, solid): (TerrainBox, &Obstacle)| depth_in(own.rect + ahead, solid.rect, side);
            match self.overlaps(ahead).map(depth).max() {
                Some(depth) => pixels += depth,
                None if self.is_stopped(way, aside) => return None,
                None => return self.is_clear(side, pixels).then_some(pixels),
            }
        }
        None
    }

    /// Whether the player could be put `pixels` further along, with nothing in between.
    fn is_clear(&self, way: Direction, pixels: i32) -> bool {
        let rig = &self.stage.rig;
        let swept = |rect: Rect| Sweep { from: rect + self.at, by: way.step() * pixels }.bounds();
        // A Solid that is pushing the player is already a pixel inside it, and is not in the way.
        let is_inside = |solid: &Obstacle| rig.boxes().any(|own| solid.rect.overlaps(own.rect + self.at));
        let in_the_way = |solid: &Obstacle| rig.boxes().any(|own| swept(own.rect).overlaps(solid.rect));
        let passed = swept(rig.body);
        let walled = rig.is_ring && self.terrain.solids_in(passed).any(|solid| in_the_way(solid) && !is_inside(solid));

        let face = way.meets();
        let met = |platform: &Obstacle| {
            let Some(own) = rig.facing(way).map(|rect| rect + self.at) else { return false };
            let gap = (own.edge(face.opposite()) - platform.rect.edge(face)) * face.outward();
            (0..pixels).contains(&gap) && self.stops(platform, own + way.step() * gap, way)
        };
        self.has_room(way, pixels) && !walled && !self.terrain.touching(passed).any(met)
    }

    /// Ledge forgiveness: Feet that are not rising step onto the highest top within their height.
    pub fn step_onto_ledge(&mut self) {
        let Some(feet) = self.feet().filter(|_| !self.rising && !self.climbing) else { return };
        let heights = self.terrain.tops(feet).map(|platform| feet.bottom() - platform.rect.y);
        let Some(height) = heights.filter(|height| (1..=feet.h).contains(height)).max() else { return };
        let above = self.at + Direction::Up.step() * height;
        if self.is_clear(Direction::Up, height) && self.overlaps(above).next().is_none() {
            self.go_to(above);
        }
    }

    /// Lifts a ring that is inside a Solid, or round one, to the first free place.
    pub fn rise_out_of_solids(&mut self) {
        while let Some(depth) = self.burial() {
            self.go_to(self.at + Direction::Up.step() * depth);
        }
        self.from = self.at;
    }

    /// How far a ring must rise to clear the Solids that it is in now.
    pub fn burial(&self) -> Option<i32> {
        if !self.is_near_solid(self.at) {
            return None;
        }
        let inside = self.overlaps(self.at).map(|(own, solid)| (own.rect + self.at, solid));
        let hole = self.stage.rig.hole.map(|hole| hole + self.at);
        let enclosed = hole.into_iter().flat_map(|hole| self.terrain.solids_in(hole).map(move |solid| (hole, solid)));
        inside.chain(enclosed).map(|(own, solid)| depth_in(own, solid.rect, Direction::Up)).max()
    }

    /// Visits each box and platform that keep the player from going `way`.
    pub fn for_each_blocker(&self, way: Direction, mut visit: impl FnMut(TerrainBox, &Obstacle)) {
        let mut is_stopped = false;
        if let Some(rect) = self.stage.rig.facing(way) {
            for platform in self.stoppers(rect + self.at, way) {
                is_stopped = true;
                visit(TerrainBox { job: way, rect }, platform);
            }
        }
        if !is_stopped {
            self.overlaps(self.at + way.step()).for_each(|(own, solid)| visit(own, solid));
        }
    }

    /// Whether any platform that keeps the player from going down is `wanted`.
    pub fn stands_on(&self, wanted: impl Fn(&Obstacle) -> bool) -> bool {
        let mut is_found = false;
        self.for_each_blocker(Direction::Down, |_, platform| is_found |= wanted(platform));
        is_found
    }

    /// Records the contacts of a player that presses `way` and cannot go on.
    pub fn press(&mut self, way: Direction) {
        let mut contacts = std::mem::take(self.contacts);
        self.for_each_blocker(way, |own, platform| contacts.push(self.contact(own, platform, way)));
        *self.contacts = contacts;
    }

    /// Keeps one contact for each box and platform: the last.
    pub fn merge_contacts(&mut self) {
        self.contacts.reverse();
        self.contacts.sort_by_key(|contact| (contact.part, contact.thing));
        self.contacts.dedup_by_key(|contact| (contact.part, contact.thing));
    }

    fn contact(&self, own: TerrainBox, platform: &Obstacle, way: Direction) -> Contact {
        Contact {
            part: own.part(),
            thing: platform.surface.thing,
            layer: platform.surface.layer,
            side: way.meets(),
            own: Sweep { from: own.rect + self.from, by: self.at - self.from },
            other: Sweep {
                by: platform.rect.corner() - platform.surface.sweep.from.corner(),
                ..platform.surface.sweep
            },
            time: Fraction::ONE,
        }
    }
}

/// How far `own` must go `way` to be out of `solid`.
fn depth_in(own: Rect, solid: Rect, way: Direction) -> i32 {
    let behind = way.meets();
    (solid.edge(behind.opposite()) - own.edge(behind)).abs()
}
