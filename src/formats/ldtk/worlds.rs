//! Where each level lies among its neighbours.

use super::schema::{LdtkLevel, LdtkProject, WorldLayout};
use crate::formats::{Notes, WorldPlace, shortened_name};
use crate::geometry::Point;
use crate::model::limits;

/// No two depths of one world are this far apart, so no two worlds share a plane.
const PLANES_IN_A_WORLD: i64 = 1 << 32;

pub struct ListedLevel<'a> {
    pub name: String,
    pub world: Option<WorldPlace>,
    pub level: &'a LdtkLevel,
}

/// Every level of every world, in the file's order.
pub fn list<'a>(project: &'a LdtkProject, notes: &mut Notes) -> Vec<ListedLevel<'a>> {
    let own = (None, project.world_layout, &project.levels);
    let worlds = project.worlds.iter().map(|world| (Some(&world.identifier), world.world_layout, &world.levels));
    let with_levels = [own].into_iter().chain(worlds).filter(|(.., levels)| !levels.is_empty());
    let mut listed = Vec::new();
    for (number, (world_name, layout, levels)) in (0..).zip(with_levels) {
        for (level, at) in levels.iter().zip(corners(levels, layout.unwrap_or(WorldLayout::Placed))) {
            let name = match world_name.filter(|_| project.worlds.len() > 1) {
                Some(world) => format!("{}-{}", shortened_name(world), level.identifier),
                None => level.identifier.clone(),
            };
            let near = at.filter(|at| limits::COORDINATE.contains(&at.x) && limits::COORDINATE.contains(&at.y));
            if near != at {
                notes.add(format!("A level lies past {} px in its world, so it has no neighbours", limits::PIXELS));
            }
            let plane = number * PLANES_IN_A_WORLD + i64::from(level.world_depth);
            listed.push(ListedLevel { name, world: near.map(|at| WorldPlace { at, plane }), level });
        }
    }
    listed
}

/// A linear layout saves no places, so its levels are laid end to end.
fn corners(levels: &[LdtkLevel], layout: WorldLayout) -> Vec<Option<Point>> {
    let mut corners = Vec::new();
    let mut end = Point::ZERO;
    for level in levels {
        corners.push(match layout {
            WorldLayout::LinearHorizontal => Some(Point::new(end.x, 0)),
            WorldLayout::LinearVertical => Some(Point::new(0, end.y)),
            WorldLayout::Placed => level.world_x.zip(level.world_y).map(|(x, y)| Point::new(x, y)),
        });
        end = Point::new(end.x.saturating_add(level.px_wid), end.y.saturating_add(level.px_hei));
    }
    corners
}
