//! Meanings from what the map shows, where names say too little or too much.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::survey::{self, Cover, Group, Spot};
use super::words::{self, Sense};
use super::{Basis, Family, by_name, evidence};
use crate::formats::{Foreign, LabelKind};
use crate::geometry::{Point, Rect, Side, Size};
use crate::model::Meaning;
use crate::model::link::Casting;

/// A layer that covers more of its map than this is a sky, or has one in it.
const FULL: f64 = 0.9;
/// How many cells the start may be above its ground.
const START_DROP: i32 = 12;
/// How many cells a creature or a pickup may have on a side.
const SMALL: i32 = 3;

#[derive(Default)]
pub struct Findings {
    pub shown: BTreeMap<Family, Meaning>,
    pub sky: Vec<String>,
}

struct Finder<'a> {
    source: &'a Foreign,
    casting: &'a Casting,
    groups: Vec<Group<'a>>,
    found: Findings,
}

pub fn find(source: &Foreign, casting: &Casting) -> Findings {
    let decisions: Vec<_> = source.labels.iter().map(|labels| by_name::decide(labels, casting)).collect();
    let mut finder = Finder { source, casting, groups: survey::groups(source, &decisions), found: Findings::default() };
    finder.choose_start_and_goal();
    finder.trust_marked_tiles();
    finder.find_ground();
    finder.drop_look_alikes();
    finder.find_ledges();
    finder.find_sky();
    finder.find_things();
    finder.found
}

impl<'a> Finder<'a> {
    fn all(&self, is_wanted: impl Fn(&Group) -> bool) -> Vec<usize> {
        self.groups.iter().positions(is_wanted).collect()
    }

    fn cover(&self, groups: &[usize]) -> Cover {
        Cover::of(groups.iter().map(|&at| &self.groups[at]))
    }

    fn cell(&self, spot: Spot) -> Size {
        self.source.maps[spot.map].cell
    }

    fn starts(&self) -> Vec<Spot<'a>> {
        let markers = self.groups.iter().filter(|group| group.decision.meaning == Meaning::Start);
        markers.flat_map(|group| group.spots.iter().copied()).unique_by(|spot| spot.map).collect()
    }

    /// Only a guess is changed, and only to a meaning that may be guessed.
    fn set(&mut self, groups: Vec<usize>, meaning: Meaning) {
        for at in groups.into_iter().filter(|_| by_name::may_guess(meaning, self.casting)) {
            let group = &mut self.groups[at];
            if group.decision.is_guess() {
                group.decision.meaning = meaning;
                group.decision.basis = Basis::Place;
                self.found.shown.insert(group.family.clone(), meaning);
            }
        }
    }

    /// The player's own marker beats a mere spawn, and that beats what only shares a layer of spawns.
    fn choose_start_and_goal(&mut self) {
        let weakness = |group: &Group| {
            (group.decision.is_guess(), group.decision.basis != Basis::Own, group.decision.sense != Some(Sense::Player))
        };
        let is_start = |group: &Group| group.decision.meaning == Meaning::Start;
        let best = self.groups.iter().filter(|group| is_start(group)).map(weakness).min();
        let others = self.all(|group| is_start(group) && Some(weakness(group)) != best);
        self.set(others.clone(), Meaning::Scenery);
        for at in others {
            self.groups[at].decision.basis = Basis::Nothing;
        }
        // With no other way to win, the one door of a map is its way out.
        let doors = self.all(|group| group.decision.meaning == Meaning::Door);
        let objects = doors.iter().flat_map(|&at| &self.groups[at].spots).filter(|spot| !spot.piece.is_cell);
        if objects.map(|spot| spot.map).all_unique()
            && self.all(|group| group.decision.meaning == Meaning::Goal).is_empty()
        {
            self.set(doors, Meaning::Goal);
        }
    }

    /// Where properties mark what is solid, what only shares a layer called "ground" with those is not.
    fn trust_marked_tiles(&mut self) {
        let is_marked =
            |group: &&Group| group.decision.basis == Basis::Own && group.decision.sense == Some(Sense::Collision);
        let is_by_property = |group: &&Group| {
            let labels = &self.source.labels[group.spots[0].piece.labels];
            labels.properties.iter().any(|property| property.text() == group.decision.title)
        };
        let layers: Vec<_> =
            self.groups.iter().filter(is_marked).filter(is_by_property).map(|group| &group.family.layers).collect();
        let rest = self.all(|group| is_ground_by_layer(group) && layers.contains(&&group.family.layers));
        self.set(rest, Meaning::Scenery);
    }

    /// With no name to go by, the ground is the tiles that have shapes, or else what things stand on.
    fn find_ground(&mut self) {
        let ground = self.all(|group| group.decision.meaning.is_ground());
        let cover = self.cover(&ground);
        let starts = self.starts();
        let carries = |cover: &Cover, start: Spot| cover.drop(start, self.cell(start), START_DROP * self.cell(start).h);
        let has_solids = ground.iter().any(|&at| self.groups[at].decision.meaning == Meaning::Solid);
        let is_carried =
            starts.iter().any(|&start| carries(&cover, start).is_some() || cover.holds(start, self.cell(start)));
        if is_carried || (has_solids && starts.is_empty()) {
            return;
        }
        let shaped = self.all(|group| is_open(group) && group.family.kind == LabelKind::ShapedTile);
        let shapes = self.cover(&shaped);
        if !has_solids && !shaped.is_empty() && starts.iter().all(|&start| carries(&shapes, start).is_some()) {
            return self.set(shaped, Meaning::Solid);
        }

        let things = self.groups.iter().filter(|group| group.family.kind == LabelKind::Object && !is_open(group));
        let things: Vec<_> = things.flat_map(Group::sample).take(2000).collect();
        let merit = |candidate: &Vec<usize>| {
            let cover = self.cover(candidate);
            let groups = || candidate.iter().map(|&at| &self.groups[at]);
            let is_sky = groups().map(|group| group.fill(self.source)).sum::<f64>() > FULL;
            let drop = starts.iter().filter_map(|&start| Some(carries(&cover, start)? / self.cell(start).h)).min();
            let stands = |&&thing: &&Spot| cover.drop(thing, self.cell(thing), self.cell(thing).h / 2).is_some();
            let is_unseen = groups().all(|group| group.is_hidden || !group.has_art());
            let size: usize = groups().map(|group| group.spots.len()).sum();
            (drop.is_some(), !is_sky, is_unseen, Reverse(drop), things.iter().filter(stands).count(), size)
        };
        let best = self.candidates().into_iter().map(|candidate| (merit(&candidate), candidate)).max();
        if let Some((_, best)) = best.filter(|((carries_start, ..), _)| *carries_start || !has_solids) {
            self.set(best, Meaning::Solid);
        }
    }

    /// Each tile layer that no name speaks for, and each such family of bare shapes as wide as a floor.
    fn candidates(&self) -> Vec<Vec<usize>> {
        let tiles = self.all(|group| is_open(group) && group.is_tiles());
        let layers = tiles.into_iter().into_group_map_by(|&at| &self.groups[at].family.layers);
        let is_floor = |spot: &Spot| spot.rect.w > SMALL * self.cell(*spot).w;
        let shapes = self.all(|group| {
            is_open(group)
                && group.family.kind == LabelKind::Object
                && !group.has_art()
                && group.spots.len() > 1
                && group.spots.iter().any(is_floor)
        });
        layers.into_values().chain(shapes.into_iter().map(|at| vec![at])).collect()
    }

    /// Beside shapes or a layer that are there only to collide, a layer that paints the same ground is art.
    fn drop_look_alikes(&mut self) {
        let is_painted =
            |group: &Group| is_ground_by_layer(group) && group.is_tiles() && group.has_art() && !group.is_hidden;
        let colliders = self.cover(&self.all(|group| {
            group.decision.meaning.is_ground() && (is_collision_layer(group) || group.is_hidden || !group.has_art())
        }));
        let look_alikes = self.all(|group| {
            is_painted(group) && {
                let own = Cover::of([group]);
                let is_top = |spot: Spot| !own.meets(spot.map, Rect { y: spot.rect.y - 1, h: 1, ..spot.rect });
                let is_covered =
                    |spot: Spot| colliders.meets(spot.map, spot.rect.with_edge(Side::Top, spot.rect.y - 1));
                3.0 * group.share(|spot| is_top(spot) && is_covered(spot)) > group.share(is_top)
                    || group.share(is_covered) > 0.5
            }
        });
        self.set(look_alikes, Meaning::Scenery);
    }

    /// Thin platforms that are kept out of a layer of colliding tiles are kept apart because they are one-way.
    fn find_ledges(&mut self) {
        if !self.groups.iter().any(|group| is_collision_layer(group) && group.is_tiles()) {
            return;
        }
        let ledges = self.all(|group| {
            is_ground_by_layer(group) && group.is_tiles() && words::is_platform(&group.decision.title) && {
                let own = Cover::of([group]);
                group.share(|spot| own.meets(spot.map, Rect { y: spot.rect.bottom(), h: 1, ..spot.rect })) == 0.0
            }
        });
        self.set(ledges, Meaning::OneWay);
    }

    /// In a solid layer that fills its map, the tile that the start is in, or else the commonest at the top, is sky.
    fn find_sky(&mut self) {
        let starts = self.starts();
        for at in self.all(|group| group.decision.meaning == Meaning::Solid && group.decision.is_guess()) {
            let group = &self.groups[at];
            if !group.is_tiles() || group.decision.basis == Basis::Own || group.fill(self.source) <= FULL {
                continue;
            }
            let holds = |spot: &&Spot, start: &Spot| {
                spot.map == start.map && spot.rect.contains(survey::middle(*start, self.cell(*start)))
            };
            let number = |spot: &Spot| self.source.labels[spot.piece.labels].numbers.first();
            let at_start = group.spots.iter().filter(|spot| starts.iter().any(|start| holds(spot, start)));
            let at_top = group.spots.iter().filter(|spot| starts.is_empty() && spot.rect.y <= 2 * spot.rect.h);
            let counts = at_start.chain(at_top).filter_map(number).counts();
            let sky = counts.into_iter().map(|(number, count)| (count, number)).max().map(|(_, number)| number);
            self.found.sky.extend(sky.filter(|&sky| group.share(|spot| number(&spot) == Some(sky)) < 1.0).cloned());
        }
    }

    /// Small things of one name are creatures if they stand on the ground, and else pickups.
    fn find_things(&mut self) {
        let ground = self.cover(&self.all(|group| group.decision.meaning.is_ground()));
        let is_small = |spot: Spot| {
            let room = Rect::at(Point::ZERO, self.cell(spot));
            spot.rect.w <= SMALL * room.w && spot.rect.h <= SMALL * room.h && !ground.holds(spot, self.cell(spot))
        };
        let things = self.all(|group| {
            let labels = &self.source.labels[group.spots[0].piece.labels];
            let is_named = labels.name.is_some() || labels.class.is_some();
            let is_art = evidence::shared(labels).is_some_and(|clue| clue.sense == Sense::Front);
            is_open(group)
                && labels.kind == LabelKind::Object
                && is_named
                && !is_art
                && group.spots.len() > 1
                && group.share(is_small) == 1.0
        });
        let stands = |spot: Spot| {
            let cell = self.cell(spot);
            let is_tiny = spot.rect.h > 0 && 4 * spot.rect.w.max(spot.rect.h) < 3 * cell.h;
            !is_tiny && ground.drop(spot, cell, cell.h / 4).is_some()
        };
        let (creatures, pickups) = things.into_iter().partition(|&at| self.groups[at].share(stands) >= 0.75);
        self.set(creatures, Meaning::Virus);
        self.set(pickups, Meaning::Pickup);
    }
}

/// Whether nothing speaks for it yet, and it lies where the player does.
fn is_open(group: &Group) -> bool {
    group.decision.basis == Basis::Nothing && !group.has_parallax && group.family.kind != LabelKind::Decoration
}

fn is_collision_layer(group: &Group) -> bool {
    group.decision.basis == Basis::Layer && group.decision.sense == Some(Sense::Collision)
}

fn is_ground_by_layer(group: &Group) -> bool {
    group.decision.basis == Basis::Layer && group.decision.sense == Some(Sense::Ground)
}
