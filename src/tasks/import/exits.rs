//! The ways from one imported level into another.

use std::path::PathBuf;

use super::Plan;
use super::cast::Part;
use crate::analysis::rooms;
use crate::files;
use crate::formats::{Basis, Foreign, Map};
use crate::game::Stage;
use crate::geometry::{Point, Rect};
use crate::model::{Destination, Layer, Meaning, Thing, ZoneKind};

#[derive(Clone, Debug)]
pub enum Target {
    /// One of the source's maps, by its place in the list, and the door there.
    Map(usize, Option<Rect>),
    /// A level that another link has made.
    Level(PathBuf),
}

/// An exit that is in its level already, but leads nowhere yet.
pub struct Lead {
    pub from: usize,
    pub source: String,
    pub to: Target,
}

/// Where a part leads, if it is a door or a goal that names another map or something in one.
pub fn target(part: Part, map: &Map, source: &Foreign, plan: &mut Plan) -> Option<Target> {
    let may_lead = matches!(part.meaning, Meaning::Goal | Meaning::Door) || part.decision.basis == Basis::Nothing;
    let ties = part.piece.ties.as_deref().filter(|_| may_lead && plan.is_linked())?;
    if let Some(file) = &ties.map {
        let in_source = source.maps.iter().position(|other| other.file.as_ref() == Some(file));
        let target =
            in_source.map(|at| Target::Map(at, None)).or_else(|| plan.links.level_from(file).map(Target::Level));
        if target.is_none() {
            plan.notes.add(format!(
                "\"{}\" leads to {}, once that is linked too",
                part.decision.title,
                files::shown(file)
            ));
        }
        return target;
    }
    // A map with a file of its own has ids of its own.
    let others = source.maps.iter().enumerate().filter(|(_, other)| other.file.is_none() && !std::ptr::eq(*other, map));
    let mut objects = others.flat_map(|(at, other)| other.pieces.iter().map(move |piece| (at, piece)));
    let is_named = |id: &_| ties.pieces.contains(id);
    let (at, door) = objects.find(|(_, piece)| !ties.pieces.is_empty() && piece.id.as_ref().is_some_and(is_named))?;
    Some(Target::Map(at, Some(door.bounds())))
}

/// Gives doors their destinations, and joins the edges that levels share. The plan has a level for each of `maps`.
/// Returns a place where the player comes into each, if there is one.
pub fn join(plan: &mut Plan, maps: &[Map], leads: Vec<Lead>) -> Vec<Option<Point>> {
    let stages: Vec<_> = plan.levels.iter().map(|new| Stage::new(&new.level, &plan.sprites)).collect();
    let mut arrivals = vec![None; stages.len()];
    for Lead { from, source, to } in leads {
        let (file, at) = match to {
            Target::Level(file) => (file, None),
            Target::Map(to, door) => {
                let Some(there) = plan.levels.get(to) else { continue };
                let foot = |door: Rect| door.corner() + door.size().bottom_centre() - there.corner;
                let at = door.map(|door| rooms::standing_place(&stages[to], foot(door)));
                arrivals[to] = arrivals[to].or(at);
                (there.file.clone(), at)
            }
        };
        let here = &mut plan.levels[from];
        let destination = Destination { to: Some(files::relative(&here.file, &file)), at };
        let door = here.level.layer(Layer::Zone).find(|(_, zone)| zone.source() == Some(&source)).map(|(id, _)| id);
        here.level.change(door, |exit| exit.set_destination(destination.clone()));
    }

    let placed = maps.iter().zip(&plan.levels).enumerate();
    let placed: Vec<_> = placed
        .filter_map(|(at, (map, new))| Some((at, map.world?.plane, new.level.bounds() + map.world?.at + new.corner)))
        .collect();
    for &(from, plane, rect) in &placed {
        for &(to, _, other) in placed.iter().filter(|(_, own, _)| *own == plane) {
            let Some(side) = rooms::butting_side(rect, other) else { continue };
            let crossings = rooms::crossings(&stages[from], &stages[to], other.corner() - rect.corner(), side);
            for (number, crossing) in (1..).zip(crossings) {
                let file = files::relative(&plan.levels[from].file, &plan.levels[to].file);
                let mut exit = Thing::zone(crossing.exit, ZoneKind::Exit);
                exit.set_destination(Destination { to: Some(file), at: Some(crossing.arrival) });
                exit.set_source(Some(format!("to {} #{number}", maps[to].id)));
                plan.levels[from].level.add([exit]);
                arrivals[to] = arrivals[to].or(Some(crossing.arrival));
            }
        }
    }
    arrivals
}
