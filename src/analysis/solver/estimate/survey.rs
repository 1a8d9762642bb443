//! What each thing of a level means for the places of the player's frame.
//!
//! Walls and harm count only where they are certain, and help wherever it may be had. Every field of a thing is named,
//! so that a new one does not compile until it is dealt with here.

use std::collections::BTreeSet;

use super::powers::Powers;
use crate::game::{Figure, Purpose, Stage};
use crate::geometry::{Axis, Direction, Index, Point, Rect, Side, Subpixels};
use crate::model::{Body, Crumble, PlatformKind, Thing, ThingId, Traits, ZoneKind};

/// A level with more than this many shapes gets no estimate.
const MOST_SHAPES: usize = 400_000;
const SHAPES_BETWEEN_STOPS: usize = 1024;

/// What lies over some places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// The player cannot be here.
    Wall,
    /// It cannot go down from here.
    Floor,
    /// A tick that ends here kills.
    Death,
    /// A fall may end here.
    Ground,
    /// Feet here may be put on the top at this row.
    Step(i32),
    Help(Help),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Help {
    /// Slows a fall.
    Hold,
    /// Gives this upward speed.
    Kick(Subpixels),
    /// The same, and all the air jumps and the dash.
    Launch(Subpixels),
}

/// What may happen on a tick that passes over some places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Goal,
    Exit(ThingId),
    Checkpoint(ThingId),
    Pickup(ThingId),
    /// A door that is shut is touched.
    Knock(ThingId),
    Loss,
    Stomp,
    /// A platform moves the player, or is too changeable to be followed. All these places are then reached.
    /// Only the guide is told where it is stood on, and what jump that gives.
    Jostle {
        footing: Rect,
        up: Subpixels,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub places: Rect,
    pub happening: Happening,
}

impl Mark {
    pub fn is_jostle(&self) -> bool {
        matches!(self.happening, Happening::Jostle { .. })
    }
}

pub struct Survey<'a> {
    stage: &'a Stage,
    powers: &'a Powers,
    has_slopes: bool,
    pub features: Vec<(Rect, Feature)>,
    pub marks: Vec<Mark>,
    /// For each Solid that comes back, the places that it would lift the player from.
    lifts: Vec<Rect>,
    /// The places that any Solid may be over.
    solids: Vec<Rect>,
}

/// The places at which `own` shares a pixel with `rect`.
fn overlapping(rect: Rect, own: Rect) -> Rect {
    let touching = rect.origins_touching(own);
    Rect::new(touching.x + 1, touching.y + 1, touching.w - 1, touching.h - 1)
}

fn touching(rect: Rect, own: Rect) -> Rect {
    overlapping(rect, own).grown(1)
}

/// The places at which `own` is stopped by `rect` from going `way`.
fn against(rect: Rect, own: Rect, way: Direction) -> Rect {
    let inside = overlapping(rect, own);
    let side = way.meets();
    inside.face(side).with_edge(side, inside.edge(side) + side.outward())
}

/// All that `part` of a thing covers as the thing goes along its path.
fn along_path(thing: &Thing, part: Rect) -> Vec<Rect> {
    thing.path().map_or(vec![part], |path| path.leg_bounds().map(|leg| leg.dilated(part)).collect())
}

impl<'a> Survey<'a> {
    /// The level without the platforms that are `gone`, which are in order. Doors with one of the locks in `opened` may be open.
    pub fn new(
        stage: &'a Stage,
        powers: &'a Powers,
        gone: &[ThingId],
        opened: &BTreeSet<String>,
        stop: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let has_slopes = stage.has(|thing| thing.traits().slope.is_some());
        let mut survey =
            Self { stage, powers, has_slopes, features: vec![], marks: vec![], lifts: vec![], solids: vec![] };
        let mut blocks = Vec::new();
        for (count, (id, thing)) in stage.all(|_| true).enumerate() {
            if count.max(survey.features.len() / 8).max(survey.marks.len()) > MOST_SHAPES
                || (count % SHAPES_BETWEEN_STOPS == 0 && count > 0 && stop())
            {
                return None;
            }
            let is_plain = thing.is_solid() && thing.path().is_none() && *thing.traits() == Traits::default();
            match gone.binary_search(&id) {
                Ok(_) => {}
                Err(_) if is_plain => blocks.extend(thing.rect()),
                Err(_) => survey.add(id, &thing, opened)?,
            }
        }
        for block in joined(blocks) {
            survey.add_top(block, true, powers.jump);
            survey.add_wall(block);
        }
        survey.add_lifts()?;
        survey.widen_marks()?;
        Some(survey)
    }

    fn add(&mut self, id: ThingId, thing: &Thing, opened: &BTreeSet<String>) -> Option<()> {
        let stage = self.stage;
        let rect = stage.sprites.frame_of(thing);
        let frame = stage.player.frame();
        let extent = || stage.sprites.of(thing).extent_either_way() + thing.at;
        match &thing.body {
            Body::Platform { kind, size: _, tile: _ } => self.add_platform(id, thing, *kind, opened)?,
            Body::Goal { size: _, tile: _, needs: _ } => self.mark(touching(rect, frame), Happening::Goal),
            Body::Zone { kind, size: _, tile: _ } => match kind {
                ZoneKind::Exit => self.mark(touching(rect, frame), Happening::Exit(id)),
                ZoneKind::Checkpoint => self.mark(touching(rect, frame), Happening::Checkpoint(id)),
                ZoneKind::Hazard => {
                    self.add_death(rect);
                    self.mark(touching(rect, stage.player_extent()), Happening::Loss);
                }
                ZoneKind::Ladder => self.add_ladder(rect),
                ZoneKind::Water => {
                    let stroke = self.powers.water.map(|up| Feature::Help(Help::Launch(up)));
                    self.features.extend(stroke.map(|help| (rect + -frame.centre(), help)));
                }
                ZoneKind::Custom(_) => {}
            },
            Body::Virus { sprite: _, flip: _ } => self.add_virus(thing, extent()),
            Body::Pickup { sprite: _, flip: _, key: _ } => {
                for covered in along_path(thing, extent()) {
                    self.mark(touching(covered, stage.player_extent()), Happening::Pickup(id));
                }
            }
            Body::Start { sprite: _ } | Body::Scenery { .. } => {}
        }
        Some(())
    }

    fn mark(&mut self, places: Rect, happening: Happening) {
        self.marks.push(Mark { places, happening });
    }

    fn add_death(&mut self, rect: Rect) {
        self.features.extend(self.powers.core.map(|core| (overlapping(rect, core), Feature::Death)));
    }

    fn add_virus(&mut self, virus: &Thing, extent: Rect) {
        let stage = self.stage;
        let sprite = stage.sprites.of(virus);
        let stays = virus.path().is_none() && !sprite.has_boxes_by_frame() && (sprite.armored || !self.powers.strikes);
        if stays && self.powers.is_frail {
            for harm in Figure::thing(stage, virus, 0).sweeps(Purpose::Harming) {
                self.add_death(harm.from);
            }
        }
        for covered in along_path(virus, extent) {
            self.mark(touching(covered, stage.player_extent()), Happening::Loss);
            if let Some(feet) = stage.rig.feet().filter(|_| self.powers.stomp.is_some() && !sprite.armored) {
                self.mark(touching(covered, feet), Happening::Stomp);
            }
        }
    }

    fn add_ladder(&mut self, rect: Rect) {
        let Some(up) = self.powers.ladder else { return };
        let player = &self.stage.player;
        let top = (rect.y - player.soles().bottom()).min(rect.bottom() - 1);
        let places = rect.with_edge(Side::Top, top) + Point::new(-player.size.w / 2, 0);
        self.features.push((places, Feature::Help(Help::Launch(up))));
        self.add_top(rect, false, self.powers.jump);
    }

    fn add_platform(
        &mut self,
        id: ThingId,
        thing: &Thing,
        kind: PlatformKind,
        opened: &BTreeSet<String>,
    ) -> Option<()> {
        let rig = &self.stage.rig;
        let rect = thing.rect()?;
        let is_solid = match kind {
            PlatformKind::Solid => true,
            PlatformKind::OneWay => false,
        };
        // Belts are in the powers, and ice can only slow the player.
        let Traits { slope, crumble, breaks, lock, spring, belt: _, grip: _ } = thing.traits();
        let is_open = lock.as_ref().is_some_and(|lock| opened.contains(lock));
        if lock.is_some() && !is_open {
            self.mark(touching(rect, rig.body), Happening::Knock(id));
        }
        if is_solid && rig.is_ring && crumble.is_some_and(|Crumble { back, after: _ }| back.is_some()) {
            self.lifts.extend(along_path(thing, rect).into_iter().map(|covered| overlapping(covered, rig.body)));
        }
        let up = spring.map_or(self.powers.jump, |spring| spring.fixed().max(self.powers.jump));
        let may_go = crumble.is_some() || *breaks || is_open;
        if thing.path().is_some() || (may_go && is_solid) {
            self.add_changeable(thing, rect, is_solid, up);
            return Some(());
        }
        let parts = match slope {
            Some(_) if rect.w as usize > MOST_SHAPES / 8 => return None,
            Some(corner) => joined(corner.columns(rect, rect).collect()),
            None => vec![rect],
        };
        for part in parts {
            self.add_top(part, is_solid, up);
            if is_solid {
                self.add_wall(part);
            }
        }
        Some(())
    }

    /// What is not always there, or not always in one place, is no wall and may help wherever it touches the player.
    fn add_changeable(&mut self, thing: &Thing, rect: Rect, is_solid: bool, up: Subpixels) {
        let rig = &self.stage.rig;
        let feet = rig.feet().unwrap_or_default();
        let part = if is_solid || thing.traits().slope.is_some() { rect } else { rect.face(Side::Top) };
        for covered in along_path(thing, part) {
            let own = if is_solid { rig.body } else { feet };
            // A step down from a slope ends on a top that is this far below the Feet.
            let places = touching(covered, own).grown_by(0, if self.has_slopes { feet.h } else { 0 });
            let swept = covered.with_edge(Side::Bottom, covered.bottom() - part.h);
            let footing = if thing.traits().slope.is_some() { covered } else { swept };
            let footing = against(footing, feet, Direction::Down).union(against(
                footing.face(Side::Bottom),
                feet,
                Direction::Down,
            ));
            self.mark(places, Happening::Jostle { footing, up });
            if is_solid && rig.is_ring {
                self.solids.push(overlapping(covered, own));
            }
            if is_solid && rig.is_ring && thing.path().is_some() {
                self.mark(places, Happening::Loss);
            }
        }
    }

    fn add_top(&mut self, rect: Rect, is_solid: bool, up: Subpixels) {
        let rig = &self.stage.rig;
        // Any box of a ring can rest on a Solid, where there is no room to slide off.
        for own in rig.boxes().filter(|own| own.job == Direction::Down || (is_solid && rig.is_ring)) {
            let standing = against(rect, own.rect, Direction::Down);
            self.features.extend([Feature::Ground, Feature::Help(Help::Launch(up))].map(|what| (standing, what)));
        }
        let Some(feet) = rig.feet() else { return };
        let standing = against(rect, feet, Direction::Down);
        let above = if self.has_slopes { feet.h } else { 0 };
        let near = Rect { y: standing.y - above, h: above + 1 + feet.h, ..standing };
        self.features.push((near, Feature::Step(standing.y)));
        if is_solid {
            self.features.push((standing, Feature::Floor));
        }
    }

    fn add_wall(&mut self, rect: Rect) {
        let rig = &self.stage.rig;
        if rig.is_ring {
            let parts = rig.boxes().map(|own| own.rect).chain(rig.hole);
            self.features.extend(parts.map(|own| (overlapping(rect, own), Feature::Wall)));
            self.solids.push(overlapping(rect, rig.body));
        }
        let helps = [self.powers.wall_jump.map(Help::Kick), self.powers.slides_on_walls.then_some(Help::Hold)];
        for own in rig.boxes().filter(|own| own.job.axis() == Axis::X) {
            let beside = against(rect, own.rect, own.job);
            self.features.extend(helps.iter().flatten().map(|&help| (beside, Feature::Help(help))));
        }
    }

    /// A Solid that comes back lifts the player out of itself, and on through whatever is then in the way.
    fn add_lifts(&mut self) -> Option<()> {
        if self.lifts.len() * self.solids.len() > 100 * MOST_SHAPES {
            return None;
        }
        self.solids.sort_unstable_by_key(|solid| -solid.bottom());
        for mut places in std::mem::take(&mut self.lifts) {
            places = places.with_edge(Side::Top, places.y - 1);
            for solid in &self.solids {
                if solid.overlaps(places) && solid.y <= places.y {
                    places = places.with_edge(Side::Top, solid.y - 1);
                }
            }
            self.mark(places, Happening::Jostle { footing: places.face(Side::Top), up: Subpixels::ZERO });
        }
        Some(())
    }

    /// The game tests a tick along one straight line, from before any platform has moved the player.
    fn widen_marks(&mut self) -> Option<()> {
        let Powers { belt, carry, .. } = *self.powers;
        let carried = carry.checked_mul(2 + 2 * self.stage.rig.thickest()).filter(|&far| far < 1 << 20)?;
        let jostles = self.marks.iter().filter(|mark| mark.is_jostle() && carry > 0);
        let moving = Index::new(jostles.map(|mark| (mark.places, ())));
        for mark in &mut self.marks {
            let is_near = moving.count(mark.places.grown(carried + self.powers.stride()), 1) > 0;
            if !mark.is_jostle() {
                mark.places = mark.places.grown_by(belt.ceil(), 0).grown(if is_near { carried } else { 0 });
            }
        }
        Some(())
    }
}

/// Rectangles that abut in a row, as one.
fn joined(mut rects: Vec<Rect>) -> Vec<Rect> {
    rects.sort_unstable_by_key(|rect| (rect.y, rect.h, rect.x));
    rects.dedup_by(|next, kept| {
        let joins = (next.y, next.h) == (kept.y, kept.h) && next.x <= kept.right();
        if joins {
            *kept = kept.union(*next);
        }
        joins
    });
    rects
}
