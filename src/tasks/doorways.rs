//! How a project's levels lead to each other, and which of them no player can get to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use super::Loader;
use crate::analysis::problems::{Code, Problem, Spot};
use crate::analysis::solver;
use crate::files::{self, Layout};
use crate::game::Origin;
use crate::geometry::Point;
use crate::model::ThingId;

/// An exit that leads to a level.
pub struct Doorway {
    pub from: PathBuf,
    exit: ThingId,
    to: PathBuf,
    pub at: Option<Point>,
}

pub struct Doorways {
    /// In the project's order.
    levels: Vec<PathBuf>,
    all: Vec<Doorway>,
    /// Places in `all`, by the level that each is in, and by the one that it leads to.
    out_of: BTreeMap<PathBuf, Vec<usize>>,
    into: BTreeMap<PathBuf, Vec<usize>>,
}

impl Doorways {
    pub fn of(loader: &Loader, project: &Layout) -> Self {
        let levels = loader.level_files(project);
        let mut all = Vec::new();
        for (from, stage) in levels.iter().filter_map(|file| Some((file, loader.stage(file).ok()?))) {
            for (exit, zone) in stage.exits() {
                let to = zone.destination().to.as_ref().map(|to| files::resolve(from, to));
                all.extend(to.map(|to| Doorway { from: from.clone(), exit, to, at: zone.destination().at }));
            }
        }
        let places_by = |level_of: fn(&Doorway) -> &PathBuf| {
            let mut places = BTreeMap::<_, Vec<_>>::new();
            for (at, doorway) in all.iter().enumerate() {
                places.entry(level_of(doorway).clone()).or_default().push(at);
            }
            places
        };
        Self { levels, out_of: places_by(|doorway| &doorway.from), into: places_by(|doorway| &doorway.to), all }
    }

    pub fn leading_to(&self, level: &Path) -> impl Iterator<Item = &Doorway> {
        self.into.get(level).into_iter().flatten().map(|&at| &self.all[at])
    }

    fn leading_from(&self, level: &Path) -> impl Iterator<Item = &Doorway> {
        self.out_of.get(level).into_iter().flatten().map(|&at| &self.all[at])
    }

    /// The levels that exits lead to from `first` by any chain, whether or not they can be got to.
    fn led_to<'a>(&'a self, first: &'a Path, both_ways: bool) -> BTreeSet<&'a Path> {
        let mut found = BTreeSet::new();
        let mut waiting = vec![first];
        while let Some(room) = waiting.pop() {
            let is_new = found.insert(room);
            if is_new {
                waiting.extend(self.leading_from(room).map(|doorway| &*doorway.to));
                waiting.extend(self.leading_to(room).filter(|_| both_ways).map(|doorway| &*doorway.from));
            }
        }
        found
    }

    /// The first of `rooms` that leads to the most.
    fn beginning<'a>(&'a self, rooms: impl Iterator<Item = &'a PathBuf>) -> Option<&'a Path> {
        let mut best = None;
        let mut most = 0;
        // One that an earlier room leads to cannot lead to more than that does.
        let mut beaten = BTreeSet::new();
        for room in rooms.map(PathBuf::as_path) {
            if beaten.contains(room) {
                continue;
            }
            let led_to = self.led_to(room, false);
            if led_to.len() > most {
                best = Some(room);
                most = led_to.len();
            }
            beaten.extend(led_to);
        }
        best
    }

    /// Levels that are joined by exits are a world, which begins in the first of those that lead to the most. These are
    /// the rooms of each world that are proved to be out of reach from there.
    pub fn unreachable(&self, loader: &Loader, stop: &dyn Fn() -> bool) -> BTreeMap<PathBuf, Problem> {
        let mut found = BTreeMap::new();
        let mut done = BTreeSet::new();
        for Doorway { from, .. } in &self.all {
            if done.contains(&**from) {
                continue;
            }
            let world = self.led_to(from, true);
            let rooms = self.levels.iter().filter(|level| world.contains(level.as_path()));
            let first = self.beginning(rooms.clone()).unwrap_or(from);
            let reached = self.reached_from(first, loader, stop);
            for room in rooms.filter(|room| !reached.contains(room.as_path())) {
                let why = match self.leading_to(room).find(|doorway| reached.contains(&*doorway.from)) {
                    Some(doorway) => format!("the exit to it in {} is out of reach", files::stem(&doorway.from)),
                    None => "no room that can be reached has an exit to it".into(),
                };
                let message = format!("this level cannot be reached from {}: {why}", files::stem(first));
                found.insert(room.clone(), Problem::new(Code::UnreachableLevel, Spot::Whole, message));
            }
            done.extend(world);
        }
        found
    }

    /// An exit counts unless it is proved to be out of reach.
    fn reached_from<'a>(&'a self, first: &'a Path, loader: &Loader, stop: &dyn Fn() -> bool) -> BTreeSet<&'a Path> {
        let mut entered = BTreeSet::new();
        let mut waiting = VecDeque::from([(first, None)]);
        while let Some((room, at)) = waiting.pop_front() {
            let is_new = entered.insert((room, at));
            if !is_new {
                continue;
            }
            let origin = at.map_or(Origin::Start, Origin::At);
            let open = loader.stage(room).ok().and_then(|stage| solver::reachable_exits(&stage, &origin, stop));
            let is_open = |doorway: &&Doorway| open.as_ref().is_none_or(|open| open.contains(&doorway.exit));
            waiting.extend(self.leading_from(room).filter(is_open).map(|doorway| (&*doorway.to, doorway.at)));
        }
        entered.into_iter().map(|(room, _)| room).collect()
    }
}
