//! A proof that a goal is out of reach, by a flood that can only overestimate where the player goes.
//!
//! The flood runs over a grid of places for the frame's corner. From every cell in which the player might get help
//! from anything, it spreads as far as any flight could carry, round only those cells that lie wholly in a Solid.
//! Help is also a wall, a ladder, water or a virus, to a player that can use it. Harm, the view and timing are ignored,
//! since they only ever take places away.
//!
//! Whatever is ignored is named, so that a new rule does not compile until it is bounded here or ends the proof.

use rustc_hash::FxHashMap;

use crate::game::{Feel, Reach, Stage};
use crate::geometry::{Axis, Direction, Point, Rect, Side};
use crate::model::{
    Body, Camera, Crumble, Decimal, Layer, Movement, PlatformKind, Settings, Sprite, Thing, Traits, ZoneKind,
};

const MOST_CELLS: i64 = 1_500_000;
/// The most cells that are painted or visited before the proof is given up.
const BUDGET: i64 = 12_000_000;

/// The player cannot be anywhere in the cell.
const WALL: u8 = 1;
/// The player might stand, ride, be pushed or slide round an upper corner here.
const GROUND: u8 = 2;
/// A rising player might slide round a lower corner here.
const CORNER: u8 = 4;
const GOAL: u8 = 8;
/// A flight from here is queued or done.
const LAUNCHED: u8 = 16;

pub fn is_beyond_reach(stage: &Stage, stop: &dyn Fn() -> bool) -> bool {
    Flood::new(stage).and_then(|mut flood| flood.reaches_goal(stop)) == Some(false)
}

struct Flood {
    reach: Reach,
    /// The places that the grid covers.
    area: Rect,
    cell: i32,
    columns: i32,
    flags: Vec<u8>,
    /// For each cell, the number of the last flight that visited it.
    visits: Vec<u32>,
    start: Point,
    work: i64,
}

impl Flood {
    fn new(stage: &Stage) -> Option<Self> {
        let level = &stage.level;
        let Settings { size, view, camera, edges: _, name: _, sky: _, world: _, props: _, comments: _ } =
            level.settings();
        let scroll = match camera {
            Camera::Follow => None,
            Camera::Scroll(speed) => Some(speed.fixed()),
        };
        // Its boxes are in the rig, and what it strikes or breaks is no wall here.
        let Sprite {
            movement,
            size: frame,
            boxes: _,
            shapes: _,
            terrains: _,
            margin: _,
            spacing: _,
            shot: _,
            shield: _,
            health: _,
            mercy: _,
            armored: _,
            animations: _,
            role: _,
            image: _,
            sheet: _,
            props: _,
            comments: _,
        } = &*stage.player;
        let Movement {
            run,
            jump,
            max_fall,
            wall_slide,
            wall_jump,
            dash,
            stomp,
            climb,
            crouch,
            swim,
            accel: _,
            brake: _,
            air_accel: _,
            gravity: _,
            fall_gravity: _,
            coyote: _,
            buffer: _,
            jump_cut: _,
            air_jumps: _,
        } = *movement;
        let ground = stage
            .all(|thing| Feel::of(thing.traits()) != Feel::PLAIN)
            .map(|(_, platform)| Feel::of(platform.traits()))
            .fold(Feel::PLAIN, Feel::with);
        let start = stage.freed(level.start().at);
        let helps = [
            (Layer::Platform, true),
            (Layer::Zone, climb.is_some() || swim.is_some()),
            (Layer::Virus, stomp.is_some()),
        ];
        let own = stage.rig.body.union(stage.player.frame());
        let tops = helps
            .iter()
            .filter(|(_, helps)| *helps)
            .filter_map(|&(layer, _)| Some(stage.covered_by(layer)?.y - own.bottom() - 2));
        let highest = tops.fold(start.y, i32::min);

        // The last tick of a fall ends below the level, and may touch the goal or land on the way.
        let fastest =
            level.layer(Layer::Platform).filter_map(|(_, thing)| Some(thing.path()?.speed.fixed().ceil())).max();
        let top =
            |speeds: &[Option<Decimal>]| speeds.iter().flatten().map(|speed| speed.fixed()).max().unwrap_or_default();
        let either_way = top(&[dash.map(|dash| dash.speed), climb]);
        let down = top(&[Some(max_fall), wall_slide, swim.map(|swim| swim.max_fall)]);
        let up = top(&[Some(jump), stomp, wall_jump.map(|wall_jump| wall_jump.up), swim.map(|swim| swim.jump)]);
        let across = top(&[Some(run), crouch, wall_jump.map(|wall_jump| wall_jump.across), swim.map(|swim| swim.run)]);
        let carried = 2 * fastest.unwrap_or(0) + 2;
        let vertical = down.max(up).max(either_way).max(ground.spring.unwrap_or_default()).ceil() + carried;
        let horizontal = (across.max(either_way) + scroll.unwrap_or_default()).ceil() + ground.belt.ceil() + carried;
        let has_slopes = stage.has(|thing| thing.traits().slope.is_some());
        let slide = if stage.rig.is_ring || has_slopes { stage.rig.thickest() } else { 0 };
        let lowest = size.h.max(start.y).checked_add(horizontal.checked_mul(slide)?)?.checked_add(vertical)?;

        let depth = lowest.checked_sub(highest).filter(|&depth| depth < 1 << 24)?;
        let rise = Reach::new(stage, ground, 0)?.height();
        let reach = Reach::new(stage, ground, depth + rise)?;
        // A scrolling view drags in a player that starts outside it, which no flight accounts for.
        let room = 0..=(size.w - frame.w).max(0);
        let in_view = stage.view_for(start.x)..=stage.view_for(start.x) + view.w - frame.w;
        if !room.contains(&start.x) || (scroll.is_some() && !in_view.contains(&start.x)) {
            return None;
        }
        let area = Rect::from_edges(0, highest - rise - vertical, room.end() + 1, lowest + 1);
        let cell = ((area.area() / MOST_CELLS).isqrt() as i32 + 1).max(4);
        let [columns, rows] = [area.w, area.h].map(|side| side / cell + 1);
        let count =
            usize::try_from(i64::from(columns) * i64::from(rows)).ok().filter(|&n| n <= 4 * MOST_CELLS as usize)?;
        let mut flood =
            Self { reach, area, cell, columns, flags: vec![0; count], visits: vec![0; count], start, work: 0 };

        // The goal is tested along a straight line, which strays from the real path by at most a tick's move across.
        let stray = horizontal.saturating_add(vertical.saturating_mul(slide)).min(area.w);

        // Help that is taken at the end of a tick may have been met anywhere on its way.
        let near = |rect: Rect| {
            rect.origins_touching(own)
                .grown_by(stray, vertical.saturating_add(horizontal.saturating_mul(slide)).min(area.h))
        };
        for (_, thing) in stage.all(|_| true) {
            let thing = &*thing;
            let rect = stage.sprites.frame_of(thing);
            let as_goal = rect.origins_touching(stage.player.frame()).grown_by(stray, 0);
            match &thing.body {
                Body::Platform { kind, size: _, tile: _ } => flood.paint_platform(stage, thing, *kind)?,
                Body::Goal { size: _, tile: _, needs: _ } => flood.paint(as_goal, GOAL)?,
                Body::Zone { kind, size: _, tile: _ } => match kind {
                    ZoneKind::Exit => flood.paint(as_goal, GOAL)?,
                    ZoneKind::Ladder if climb.is_some() => flood.paint(near(rect), GROUND)?,
                    ZoneKind::Water if swim.is_some() => flood.paint(near(rect), GROUND)?,
                    ZoneKind::Ladder
                    | ZoneKind::Water
                    | ZoneKind::Hazard
                    | ZoneKind::Checkpoint
                    | ZoneKind::Custom(_) => {}
                },
                Body::Virus { sprite: _, flip: _ } if stomp.is_some() && !stage.sprites.of(thing).armored => {
                    for covered in along_path(thing, stage.sprites.of(thing).extent_either_way() + thing.at) {
                        flood.paint(near(covered), GROUND)?;
                    }
                }
                Body::Virus { sprite: _, flip: _ } | Body::Pickup { sprite: _, flip: _, key: _ } => {}
                Body::Start { sprite: _ } | Body::Scenery { .. } => {}
            }
        }
        Some(flood)
    }

    fn paint_platform(&mut self, stage: &Stage, platform: &Thing, kind: PlatformKind) -> Option<()> {
        let rig = &stage.rig;
        let rect = platform.rect()?;
        let is_solid = match kind {
            PlatformKind::Solid => true,
            PlatformKind::OneWay => false,
        };
        // Springs and belts are in the reach, and ice can only shorten a flight.
        let Traits { slope, crumble, breaks, lock, spring: _, belt: _, grip: _ } = platform.traits();
        // A Solid that comes back lifts the player out of itself, through whatever is above.
        if is_solid && crumble.is_some_and(|Crumble { back, after: _ }| back.is_some()) {
            return None;
        }
        let may_go = crumble.is_some() || *breaks || lock.as_deref().is_some_and(|lock| !stage.keys(lock).is_empty());
        // Whatever is not always a whole rectangle in one place is no wall, and may help anywhere.
        if platform.path().is_some() || slope.is_some() || (may_go && is_solid) {
            let is_all_help = slope.is_some() || (is_solid && (rig.is_ring || self.reach.is_helped_on_walls));
            let part = if is_all_help { rect } else { rect.face(Side::Top) };
            let own = if is_solid { rig.body.grown(rig.thickest()) } else { rig.feet().unwrap_or_default() };
            return along_path(platform, part)
                .try_for_each(|covered| self.paint(covered.origins_touching(own).grown(1), GROUND));
        }
        if is_solid && self.reach.is_helped_on_walls {
            for own in rig.boxes().filter(|own| own.job.axis() == Axis::X) {
                self.paint(
                    rect.face(own.job.meets()).origins_touching(own.rect.face(own.job.meets().opposite())).grown(1),
                    GROUND,
                )?;
            }
        }
        if let Some(feet) = rig.feet() {
            self.paint(rect.face(Side::Top).origins_touching(feet).grown(1), GROUND)?;
        }
        if !(is_solid && rig.is_ring) {
            return Some(());
        }
        let feet = rig.feet()?;
        for own in rig.boxes() {
            let touching = rect.origins_touching(own.rect);
            self.paint_inside(touching.grown(-1), WALL)?;
            // A box over the Feet can rest on a top, or slide round its corner, only if it sticks out past them.
            let sticks_out =
                own.rect.x < feet.x || own.rect.right() > feet.right() || own.rect.bottom() > feet.bottom();
            if sticks_out || own.job == Direction::Down {
                self.paint(touching.face(Side::Top).grown_by(1, own.thickness() + 1), GROUND)?;
            }
            for side in [Side::Left, Side::Right] {
                self.paint(touching.face(Side::Bottom).face(side).grown(own.thickness() + 1), CORNER)?;
            }
        }
        Some(())
    }

    /// Flags every cell that holds a place of `places`, whose edges count.
    fn paint(&mut self, places: Rect, flag: u8) -> Option<()> {
        self.fill(self.cell_of(places.corner()), self.cell_of(Point::new(places.right(), places.bottom())), flag)
    }

    /// Flags the cells that hold only places of `places`.
    fn paint_inside(&mut self, places: Rect, flag: u8) -> Option<()> {
        let inset = Point::new(self.cell - 1, self.cell - 1);
        self.fill(
            self.cell_of(places.corner() + inset),
            self.cell_of(Point::new(places.right(), places.bottom()) - inset),
            flag,
        )
    }

    fn fill(&mut self, first: Point, last: Point, flag: u8) -> Option<()> {
        let rows = self.flags.len() as i32 / self.columns;
        let left = first.x.max(0);
        let right = last.x.min(self.columns - 1);
        for row in (first.y.max(0)..=last.y.min(rows - 1)).filter(|_| left <= right) {
            let cells = (row * self.columns + left) as usize..=(row * self.columns + right) as usize;
            for flags in &mut self.flags[cells] {
                *flags |= flag;
            }
            self.work += i64::from(right - left) / 8 + 1;
        }
        (self.work < BUDGET).then_some(())
    }

    fn cell_of(&self, place: Point) -> Point {
        let offset = place - self.area.corner();
        Point::new(offset.x.div_euclid(self.cell), offset.y.div_euclid(self.cell))
    }

    fn slot(&self, cell: Point) -> Option<usize> {
        let slot = usize::try_from(cell.y * self.columns + cell.x).ok()?;
        ((0..self.columns).contains(&cell.x) && slot < self.flags.len()).then_some(slot)
    }

    /// `None` if it gave up.
    fn reaches_goal(&mut self, stop: &dyn Fn() -> bool) -> Option<bool> {
        let mut launches = vec![self.launch_row(self.cell_of(self.start))?];
        let mut flight = 0;
        let mut furthest = FxHashMap::default();
        while let Some(from) = launches.pop() {
            flight += 1;
            if stop() || self.work > BUDGET {
                return None;
            }
            let mut open: Vec<_> = (from.x..from.right()).map(|x| Point::new(x, from.y)).collect();
            while let Some(cell) = open.pop() {
                self.work += 1;
                let Some(slot) = self.slot(cell).filter(|&slot| self.visits[slot] != flight) else { continue };
                let flags = self.flags[slot];
                // In pixels, and each at its least for any two places in the cells.
                let across = Rect::new(cell.x, cell.y, 1, 1).gap_on(Axis::X, from).max(0) * self.cell;
                let rise = (from.y - cell.y - 1) * self.cell + 1;
                let furthest = *furthest.entry(rise).or_insert_with(|| self.reach.across(rise));
                if flags & WALL != 0 || furthest.is_none_or(|most| across > most) {
                    continue;
                }
                self.visits[slot] = flight;
                if flags & GOAL != 0 {
                    return Some(true);
                }
                let helps = flags & GROUND != 0
                    || (flags & CORNER != 0 && self.reach.may_rise_at(across, rise + 2 * self.cell));
                if helps && flags & LAUNCHED == 0 {
                    launches.push(self.launch_row(cell)?);
                }
                open.extend(
                    [Direction::Left, Direction::Right, Direction::Up, Direction::Down].map(|way| cell + way.step()),
                );
            }
        }
        Some(false)
    }

    /// `cell` with the ground on either side of it, which one flight can serve.
    fn launch_row(&mut self, cell: Point) -> Option<Rect> {
        self.slot(cell)?;
        let is_ground = |x: &i32| {
            self.slot(Point::new(*x, cell.y))
                .is_some_and(|slot| self.flags[slot] & (GROUND | WALL | LAUNCHED) == GROUND)
        };
        let left = (0..cell.x).rev().take_while(is_ground).last().unwrap_or(cell.x);
        let right = (cell.x + 1..self.columns).take_while(is_ground).last().unwrap_or(cell.x);
        self.fill(Point::new(left, cell.y), Point::new(right, cell.y), LAUNCHED)?;
        Some(Rect::new(left, cell.y, right - left + 1, 1))
    }
}

/// All that `part` of a thing covers as the thing goes along its path.
fn along_path(thing: &Thing, part: Rect) -> impl Iterator<Item = Rect> {
    let legs = thing.path().into_iter().flat_map(|path| path.leg_bounds());
    legs.map(move |leg| leg.dilated(part)).chain([part])
}
