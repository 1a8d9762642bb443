//! How far a search that failed got, and what stopped it: the first thing on the guide's way on from there.

use strum::IntoStaticStr;

use super::chart::Going;
use super::estimate::Space;
use super::guide::{Fetching, Guide, Leg};
use super::search::{Nearest, Search};
use crate::game::{Interval, Stage, State, SurfaceFinder};
use crate::geometry::{Axis, Point, Rect, Side, Size};
use crate::model::{Inputs, Layer, ThingId, ZoneKind};

#[derive(Clone, Debug, PartialEq)]
pub struct Stuck {
    /// The player's frame, where it stood nearest to winning.
    pub frame: Rect,
    /// The buttons that take it there.
    pub run: Inputs,
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum ObstacleKind {
    /// The next ground is too high or too far.
    Ledge,
    /// So is the goal, an exit or a pickup that is needed.
    Target,
    Hazards,
    Wall,
    Door,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// From the last place that was reached to the first that was not.
    pub from: Point,
    pub to: Point,
    /// The ledge's top, or all of any other obstacle.
    pub area: Rect,
    /// What it is made of, the nearest first.
    pub things: Vec<ThingId>,
    noun: String,
}

impl Obstacle {
    pub fn across(&self) -> i32 {
        (self.to.x - self.from.x).abs()
    }

    pub fn rise(&self) -> i32 {
        self.from.y - self.to.y
    }

    pub fn noun(&self) -> &str {
        &self.noun
    }

    pub fn describe(&self) -> String {
        let distance = match (self.across(), self.rise()) {
            (across, 0) => format!("{across} px across"),
            (0, rise @ 1..) => format!("{rise} px up"),
            (across, rise @ 1..) => format!("{across} px across and {rise} px up"),
            (across, rise) => format!("{across} px across and {} px down", -rise),
        };
        match self.kind {
            ObstacleKind::Ledge if self.across() == 0 => format!("a ledge {distance}"),
            ObstacleKind::Ledge => format!("a gap of {distance}"),
            ObstacleKind::Target => format!("the {}, {distance}", self.noun),
            ObstacleKind::Hazards => format!("{} {} px across and {} px high", self.noun, self.area.w, self.area.h),
            ObstacleKind::Wall => "a wall with no way round".into(),
            ObstacleKind::Door => "a door that stays shut".into(),
        }
    }
}

impl Stuck {
    pub(super) fn of(guide: &Guide, search: &Search) -> Option<Self> {
        let Nearest { state, arrival, .. } = search.nearest.as_ref()?;
        let stage = guide.estimator.stage;
        let leg = guide.advise(state, Fetching::WhatSeemsNeeded).leg;
        let obstacle = leg.space.as_deref().and_then(|space| Scout { stage, state, space, leg: &leg }.look());
        Some(Self { frame: state.player_rect(stage), run: search.inputs_to(*arrival), obstacle })
    }

    pub fn describe(&self) -> String {
        let before = self.obstacle.as_ref().map(|obstacle| format!(", before {}", obstacle.describe()));
        format!("the player gets as far as {}, {}{}", self.frame.x, self.frame.y, before.unwrap_or_default())
    }
}

struct Scout<'a> {
    stage: &'a Stage,
    state: &'a State,
    space: &'a Space,
    leg: &'a Leg,
}

impl Scout<'_> {
    fn look(&self) -> Option<Obstacle> {
        let at = self.state.player.at;
        let own = self.space.ledge_at(at).unwrap_or(Rect::at(at, Size::UNIT));
        let mut deadly = None::<Rect>;
        let mut last = own;
        for (square, going) in self.leg.route(at) {
            last = square;
            let is_ridden = |mark: usize| self.space.marks[mark].is_jostle();
            let mut is_by_a_ride = false;
            self.space
                .index
                .visit(square, |mark| is_by_a_ride |= is_ridden(mark) && !self.space.marks[mark].places.touches(own));
            match going {
                // What moves may or may not serve, and cannot be measured.
                _ if is_by_a_ride => return None,
                Going::Walled => return self.wall(square),
                Going::Deadly => deadly = Rect::around(deadly.into_iter().chain([square])),
                Going::Clear => {}
            }
            // A way through a pit may come up under the far side.
            let level = Point::new(square.centre().x, at.y.min(square.y));
            let is_ahead =
                |&(place, ledge): &(Point, Rect)| ledge != own && self.leg.ticks_from(place) < self.leg.ticks_from(at);
            if let Some((_, ledge)) =
                [square.centre(), level].into_iter().filter_map(|place| self.ledge_under(place)).find(is_ahead)
            {
                return self.hazards(own, ledge, deadly).or_else(|| self.ledge(own, ledge));
            }
        }
        // The chart knows no floors, which are all that stops a player that is no ring.
        let is_under_floor = last.y > at.y && self.space.band(at.y).open_below.at(last.centre().x).is_none();
        let floor = || self.wall(Rect::point(Point::new(last.centre().x, at.y + 1))).filter(|_| is_under_floor);
        self.hazards(own, last, deadly).or_else(floor).or_else(|| self.target(own, last))
    }

    /// Where a player that dropped from `place` would stand, if it lived.
    fn ledge_under(&self, place: Point) -> Option<(Point, Rect)> {
        let column =
            self.space.bands(place.y - 4..self.space.bottom).skip_while(|(band, _)| band.safe.at(place.x).is_none());
        let mut column = column.take_while(|(band, _)| band.safe.at(place.x).is_some()).peekable();
        column.peek().filter(|(_, rows)| rows.start <= place.y + 4)?;
        let (_, rows) = column.find(|(band, _)| band.ground.at(place.x).is_some())?;
        let landing = Point::new(place.x, rows.start);
        Some((landing, self.space.ledge_at(landing)?))
    }

    /// The tops under a player that stands anywhere in `places`, with their things.
    fn tops(&self, places: Rect) -> Vec<(ThingId, Rect)> {
        let soles = Rect { w: places.w - 1, h: 0, ..places }.dilated(self.stage.player.soles()).face(Side::Bottom);
        let mut finder = SurfaceFinder::default();
        let near = finder.near(self.stage, &self.state.things, soles, Interval::at(self.state.tick));
        let tops = near.map(|surface| (surface.thing, surface.sweep.from.face(Side::Top)));
        tops.filter(|(_, top)| top.y == soles.y && top.x < soles.right() && soles.x < top.right()).collect()
    }

    /// The point of the player's own ground that is nearest to `x`.
    fn brink(&self, own: Rect, x: i32) -> Point {
        let feet = self.stage.player.soles() + self.state.player.at;
        let ground = Rect::around(self.tops(own).into_iter().map(|(_, top)| top)).unwrap_or(feet);
        Point::new(x.clamp(ground.x, ground.right()), feet.bottom())
    }

    fn middle(&self) -> Point {
        self.state.player_rect(self.stage).centre()
    }

    fn ledge(&self, own: Rect, ledge: Rect) -> Option<Obstacle> {
        let mut tops = self.tops(ledge);
        tops.sort_by_key(|&(thing, top)| (top.gap(Rect::point(self.middle())), thing));
        let area = Rect::around(tops.iter().map(|&(_, top)| top))?;
        let to = Point::new(self.middle().x.clamp(area.x, area.right()), area.y);
        let from = self.brink(own, to.x);
        let things = tops.into_iter().map(|(thing, _)| thing).collect();
        let obstacle = Obstacle { kind: ObstacleKind::Ledge, from, to, area, things, noun: "ledge".into() };
        (obstacle.across() > 0 || obstacle.rise() > 0).then_some(obstacle)
    }

    fn target(&self, own: Rect, reached: Rect) -> Option<Obstacle> {
        let id = self.leg.targets.iter().min_by_key(|target| target.places.gap(reached))?.thing;
        let thing = self.stage.thing(id)?;
        let area = self.stage.sprites.frame_of(&thing);
        let x = self.middle().x.clamp(area.x, area.right());
        let from = self.brink(own, x);
        let to = Point::new(x, from.y.clamp(area.y, area.bottom()));
        let noun = if thing.key().is_some() { "key" } else { thing.noun() }.into();
        let obstacle = Obstacle { kind: ObstacleKind::Target, from, to, area, things: vec![id], noun };
        (obstacle.across() > 0 || obstacle.rise() > self.stage.player.size.h).then_some(obstacle)
    }

    /// What kills between `own` and `beyond`, if that is what ends the ground or bars the way.
    fn hazards(&self, own: Rect, beyond: Rect, deadly: Option<Rect>) -> Option<Obstacle> {
        let is_rightward = beyond.centre().x > self.state.player.at.x;
        let end = if is_rightward { own.right() } else { own.x - 1 };
        let band = self.space.band(own.y);
        let ends_in_death =
            band.ground.at(end).is_some() && band.safe.at(end).is_none() && !beyond.overlaps_on(Axis::X, own);
        let far = Point::new(if is_rightward { beyond.x } else { beyond.right() }, beyond.y);
        let between = ends_in_death.then(|| Rect::spanning(Point::new(end, own.y), far));
        let covered = Rect::around(between.into_iter().chain(deadly))?.dilated(self.stage.rig.body);
        let near = [Layer::Virus, Layer::Zone].into_iter().flat_map(|layer| self.stage.all_near(layer, covered));
        let harmful = near.filter(|(_, thing)| {
            thing.path().is_none() && thing.zone_kind().is_none_or(|kind| *kind == ZoneKind::Hazard)
        });
        let mut all: Vec<_> =
            harmful.map(|(id, thing)| (id, self.stage.sprites.frame_of(&thing), thing.layer())).collect();
        all.retain(|(_, rect, _)| rect.touches(covered));
        all.sort_by_key(|&(id, rect, _)| (rect.gap(Rect::point(self.middle())), id));
        let area = Rect::around(all.iter().map(|&(_, rect, _)| rect))?;
        let [from, to] =
            if is_rightward { [area.x, area.right()] } else { [area.right(), area.x] }.map(|x| Point::new(x, area.y));
        let noun = if all.iter().all(|&(.., layer)| layer == Layer::Virus) { "viruses" } else { "hazards" }.into();
        let things = all.into_iter().map(|(id, ..)| id).collect();
        Some(Obstacle { kind: ObstacleKind::Hazards, from, to, area, things, noun })
    }

    fn wall(&self, square: Rect) -> Option<Obstacle> {
        let body = self.stage.rig.body + square.centre();
        let mut solids = self.stage.all_near(Layer::Platform, body);
        solids.retain(|(id, thing)| {
            thing.is_solid() && !self.state.is_gone(*id) && self.stage.sprites.frame_of(thing).overlaps(body)
        });
        let is_door = solids.iter().any(|(_, solid)| solid.traits().lock.is_some());
        solids.retain(|(_, solid)| solid.traits().lock.is_some() == is_door);
        // The floor is no part of a wall that stands on it.
        let feet = (self.stage.player.soles() + self.state.player.at).bottom();
        if solids.iter().any(|(_, solid)| solid.at.y < feet) {
            solids.retain(|(_, solid)| solid.at.y < feet);
        }
        let area = Rect::around(solids.iter().filter_map(|(_, solid)| solid.rect()))?;
        let from = self.middle();
        let to = Point::new(from.x.clamp(area.x, area.right()), from.y.clamp(area.y, area.bottom()));
        let kind = if is_door { ObstacleKind::Door } else { ObstacleKind::Wall };
        let things = solids.into_iter().map(|(id, _)| id).collect();
        Some(Obstacle { kind, from, to, area, things, noun: <&str>::from(kind).into() })
    }
}
