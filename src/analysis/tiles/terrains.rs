//! Painting with terrains: each cell gets the frame that joins up with its neighbours.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::geometry::{Point, Rect, Side};
use crate::model::tiles::{Block, Cell, Cells, Joins, Neighbour, Turn};
use crate::model::{Named, Sprite};

/// All the terrains of one tileset.
#[derive(Debug, Default)]
pub struct Terrains {
    all: Vec<Terrain>,
    /// By frame.
    members: Vec<Option<Member>>,
}

#[derive(Debug)]
struct Terrain {
    name: String,
    /// Those that its frames tell apart: edges, corners or both.
    told_apart: Joins,
    /// Its frames, by how they join.
    variants: Vec<(Joins, Variants)>,
    /// For each way of joining, the place there of the nearest.
    nearest: [usize; 256],
}

#[derive(Clone, Copy, Debug)]
struct Member {
    terrain: usize,
    joins: Joins,
    /// It has no weight, and so is never chosen or replaced.
    is_fixed: bool,
}

/// Cells to choose among, each with the sum of the weights up to its own.
#[derive(Clone, Debug, Default)]
pub struct Variants(Vec<(Cell, f64)>);

impl FromIterator<(Cell, f64)> for Variants {
    fn from_iter<I: IntoIterator<Item = (Cell, f64)>>(weighted: I) -> Self {
        let mut sum = 0.0;
        let summed = weighted.into_iter().map(|(cell, weight)| {
            sum += weight;
            (cell, sum)
        });
        Self(summed.collect())
    }
}

impl Variants {
    /// The choice goes by the place, so that a preview shows what a press will paint.
    pub fn pick(&self, at: Point) -> Cell {
        let [.., (last, total)] = self.0[..] else { return Cell::EMPTY };
        let luck = FxBuildHasher.hash_one(FxBuildHasher.hash_one(at) as u32) % 4096;
        self.0.iter().find(|&&(_, sum)| sum > total * luck as f64 / 4096.0).map_or(last, |&(cell, _)| cell)
    }
}

/// A cell for which a terrain had no frame, and got the nearest.
#[derive(Clone, Debug, PartialEq)]
pub struct Lack {
    terrain: String,
    joins: Joins,
}

impl Lack {
    pub fn describe(&self) -> String {
        let joins = self.joins.iter().map(Named::name).join(", ");
        let cell = if joins.is_empty() { "a cell by itself".into() } else { format!("a cell that joins only {joins}") };
        format!("{} has no frame for {cell}", self.terrain)
    }
}

impl Terrain {
    fn new(tileset: &Sprite, name: &str) -> Option<Self> {
        let painted = || tileset.terrains.iter().filter(|tile| tile.name == name && tile.weight.get() > 0.0);
        let used = Joins(painted().fold(0, |bits, tile| bits | tile.joins.0));
        let told_apart = match [Joins::EDGES, Joins::CORNERS].map(|part| used.within(part) != Joins::default()) {
            [_, false] => Joins::EDGES,
            [false, true] => Joins::CORNERS,
            [true, true] => Joins(u8::MAX),
        };
        let with = |joins| {
            painted().filter(|tile| tile.joins == joins).map(|tile| (Cell::of(tile.frame), tile.weight.get())).collect()
        };
        let variants: Vec<_> =
            painted().map(|tile| tile.joins.0).unique().map(|bits| (Joins(bits), with(Joins(bits)))).collect();
        // A wrong edge shows more than any number of wrong corners.
        let unlikeness = |wanted: Joins, own: Joins| {
            [Joins::EDGES, Joins::CORNERS].map(|part| Joins(wanted.0 ^ own.0).within(part).0.count_ones())
        };
        let nearest = |bits: usize| {
            variants.iter().position_min_by_key(|(own, _)| unlikeness(Joins(bits as u8), *own)).unwrap_or(0)
        };
        let nearest = std::array::from_fn(nearest);
        (!variants.is_empty()).then(|| Self { name: name.into(), told_apart, variants, nearest })
    }

    fn nearest(&self, joins: Joins) -> &(Joins, Variants) {
        &self.variants[self.nearest[usize::from(joins.within(self.told_apart).0)]]
    }

    /// Makes `cell` join as `wanted`, unless it does already. Returns how, if no frame does.
    fn fit(&self, cell: &mut Cell, now: Option<Joins>, wanted: Joins, at: Point) -> Option<Joins> {
        let (joins, variants) = self.nearest(wanted);
        if now != Some(*joins) {
            *cell = variants.pick(at);
        }
        let wanted = wanted.within(self.told_apart);
        (*joins != wanted).then_some(wanted)
    }
}

impl Terrains {
    pub fn of(tileset: &Sprite) -> Self {
        let all: Vec<_> = tileset.terrain_names().into_iter().filter_map(|name| Terrain::new(tileset, name)).collect();
        let mut members = vec![None; tileset.terrains.iter().map(|tile| tile.frame as usize + 1).max().unwrap_or(0)];
        for tile in tileset.terrains.iter().rev() {
            let terrain = all.iter().position(|terrain| terrain.name == tile.name);
            members[tile.frame as usize] =
                terrain.map(|terrain| Member { terrain, joins: tile.joins, is_fixed: tile.weight.get() == 0.0 });
        }
        Self { all, members }
    }

    fn member(&self, cell: Cell) -> Option<Member> {
        *self.members.get(cell.frame()? as usize)?
    }

    pub fn name_of(&self, cell: Cell) -> Option<&str> {
        self.member(cell).map(|member| self.all[member.terrain].name.as_str())
    }

    /// Whether its terrain joins up to it, and leaves it as it is.
    pub fn is_fixed(&self, cell: Cell) -> bool {
        self.member(cell).is_some_and(|member| member.is_fixed)
    }

    /// Whether the two show one frame, or are of one terrain.
    pub fn are_alike(&self, a: Cell, b: Cell) -> bool {
        let terrain = |cell| self.member(cell).map(|member| member.terrain);
        a.frame() == b.frame() || (terrain(a).is_some() && terrain(a) == terrain(b))
    }

    /// Paints `areas` with a terrain, or erases them, and mends what is round them. `room` is the level's cells.
    pub fn paint(&self, name: &str, cells: &mut Cells, areas: &[Rect], room: Rect, erases: bool) {
        let Some((number, terrain)) = self.all.iter().find_position(|terrain| terrain.name == name) else { return };
        if terrain.told_apart == Joins::CORNERS {
            return areas.iter().for_each(|&area| self.paint_corners(number, cells, area, room, erases));
        }
        for &area in areas {
            cells.write(&if erases { Block::empty(area) } else { self.filled(number, cells.read(area)) });
        }
        for &area in areas {
            self.mend_border(cells, area, room);
        }
    }

    /// With every cell of one terrain, and those that are not on its border joined all round.
    fn filled(&self, number: usize, mut block: Block) -> Block {
        let (joins, variants) = self.all[number].nearest(Joins(u8::MAX));
        let area = block.area;
        let inside = area.grown(-1);
        for y in area.y..area.bottom() {
            for (x, cell) in (area.x..).zip(block.run_mut(Point::new(area.x, y), area.w)) {
                let at = Point::new(x, y);
                let is_joined = |member: Member| member.joins == *joins && cell.turn() == Turn::default();
                let own = self.member(*cell).filter(|member| member.terrain == number && !member.is_fixed);
                if !own.is_some_and(|member| !inside.contains(at) || is_joined(member)) {
                    *cell = variants.pick(at);
                }
            }
        }
        block
    }

    /// A terrain of corners lies between cells, so painting a cell gives its four corners to the eight round it too.
    fn paint_corners(&self, number: usize, cells: &mut Cells, area: Rect, room: Rect, erases: bool) {
        let mut block = cells.read(area.grown(1).intersection(room).unwrap_or(area));
        for at in block.area.pixels() {
            let cell = &mut block.run_mut(at, 1)[0];
            let now = self.member(*cell).filter(|member| member.terrain == number).map(|member| member.joins);
            if now.is_none() && !cell.is_empty() && !area.contains(at) {
                continue;
            }
            let is_on_area = |corner: &Neighbour| {
                let Point { x, y } = corner.offset();
                area.touches(Rect::point(at + Point::new(x.max(0), y.max(0))))
            };
            let painted: Joins = Joins::CORNERS.iter().filter(is_on_area).collect();
            let before = now.unwrap_or_default();
            let wanted = if erases { before.within(Joins(!painted.0)) } else { Joins(before.0 | painted.0) };
            if wanted == Joins::default() {
                *cell = Cell::EMPTY;
            } else {
                self.all[number].fit(cell, now, wanted, at);
            }
        }
        cells.write(&block);
    }

    /// Gives each cell of a terrain in `area` the frame that suits its neighbours. Terrains go on past the level's edge.
    pub fn mend(&self, cells: &mut Cells, area: Rect, room: Rect) -> Option<Lack> {
        let area = area.intersection(room).filter(|_| !self.all.is_empty())?;
        let around = cells.read(area.grown(1));
        // Of a row and a cell more at each end. Past the edge, each is as the last inside it.
        let terrains_of = |y: i32| -> Vec<_> {
            let row = around.run(Point::new(area.x - 1, y.clamp(room.y, room.bottom() - 1)), area.w + 2);
            let terrain = |&cell: &Cell| self.member(cell).map_or(u32::MAX, |member| member.terrain as u32);
            let mut terrains: Vec<_> = row.iter().map(terrain).collect();
            let last = area.w as usize;
            if area.x == room.x {
                terrains[0] = terrains[1];
            }
            if area.right() == room.right() {
                terrains[last + 1] = terrains[last];
            }
            terrains
        };
        let mut block = cells.read(area);
        let mut lack = None;
        for ((above, level, below), y) in (area.y - 1..=area.bottom()).map(terrains_of).tuple_windows().zip(area.y..) {
            for (slot, cell) in block.run_mut(Point::new(area.x, y), area.w).iter_mut().enumerate() {
                let Some(member) = self.member(*cell).filter(|member| !member.is_fixed) else { continue };
                let terrain = &self.all[member.terrain];
                if terrain.told_apart == Joins::CORNERS {
                    continue;
                }
                let [left, middle, right] = [slot, slot + 1, slot + 2];
                let round = [
                    above[middle],
                    above[right],
                    level[right],
                    below[right],
                    below[middle],
                    below[left],
                    level[left],
                    above[left],
                ];
                let joins =
                    Joins(round.into_iter().rev().fold(0, |bits, other| bits << 1 | u8::from(other == level[middle])));
                let now = (cell.turn() == Default::default()).then_some(member.joins);
                if let Some(lacked) = terrain.fit(cell, now, joins.tidied(), Point::new(area.x + slot as i32, y)) {
                    lack = Some((terrain, lacked));
                }
            }
        }
        cells.write(&block);
        lack.map(|(terrain, joins)| Lack { terrain: terrain.name.clone(), joins })
    }

    /// Mends the cells on either side of the edges of `area`.
    pub fn mend_border(&self, cells: &mut Cells, area: Rect, room: Rect) {
        if area.w.min(area.h) <= 2 {
            self.mend(cells, area.grown(1), room);
            return;
        }
        for side in Side::ALL {
            self.mend(cells, area.face(side).grown(1), room);
        }
    }
}
