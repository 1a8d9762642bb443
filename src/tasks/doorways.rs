//! How a project's levels lead to each other, and which of them no player can get to.

use std::collections::{BTreeMap, BTreeSet};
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
        Self { levels, all }
    }

    pub fn leading_to(&self, level: &Path) -> impl Iterator<Item = &Doorway> {
        self.all.iter().filter(move |doorway| doorway.to == level)
    }

    /// The levels that exits lead to from `first` by any chain, whether or not they can be got to.
    fn led_to<'a>(&'a self, first: &'a Path, both_ways: bool) -> BTreeSet<&'a Path> {
        let mut found = BTreeSet::from([first]);
        let mut count = 0;
        while std::mem::replace(&mut count, found.len()) < found.len() {
            for Doorway { from, to, .. } in &self.all {
                if found.contains(&**from) || (both_ways && found.contains(&**to)) {
                    found.extend([&**from, &**to]);
                }
            }
        }
        found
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
            let first = rooms.clone().rev().max_by_key(|room| self.led_to(room, false).len()).unwrap_or(from);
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
        let mut entered = vec![(first, None)];
        let mut done = 0;
        while let Some(&(room, at)) = entered.get(done) {
            done += 1;
            let origin = at.map_or(Origin::Start, Origin::At);
            let open = loader.stage(room).ok().and_then(|stage| solver::reachable_exits(&stage, &origin, stop));
            let is_open = |exit| open.as_ref().is_none_or(|open| open.contains(exit));
            for doorway in self.all.iter().filter(|doorway| doorway.from == room && is_open(&doorway.exit)) {
                if !entered.contains(&(&doorway.to, doorway.at)) {
                    entered.push((&doorway.to, doorway.at));
                }
            }
        }
        entered.into_iter().map(|(room, _)| room).collect()
    }
}
