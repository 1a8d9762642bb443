//! Step 1: platforms move along their paths, and carry, catch and push the player.

use super::mover::Mover;
use super::terrain::Obstacle;
use crate::geometry::{Axis, Direction, Point};

/// The player was pushed with no room to go.
pub struct Crushed;

/// Moves the platforms a pixel at a time, so that none passes through the player however fast it is.
pub fn move_platforms(mover: &mut Mover) -> Result<(), Crushed> {
    let is_near = mover.terrain.any_moves_in(mover.stage.rig.surroundings + mover.at);
    let result = if is_near { move_with_player(mover) } else { Ok(()) };
    mover.terrain.finish();
    result
}

fn move_with_player(mover: &mut Mover) -> Result<(), Crushed> {
    let mut ride = ridden(mover);
    for axis in Axis::BOTH {
        mover.terrain.rewind(axis);
        // A wall may have scraped the player off on the way across.
        ride = ride.filter(|&by| mover.stands_on(|platform| platform.travel() == by));
        let mut pushed = None;
        while mover.terrain.advance() {
            carry(mover, ride, axis);
            catch(mover);
            pushed = push(mover, axis)?.or(pushed);
        }
        if let Some(way) = pushed {
            mover.press(way.opposite());
        }
    }
    Ok(())
}

/// The move of the platform that a grounded player rides: the one rising most, then moving least, then leftmost.
///
/// A ride is known by its move, so that platforms which abut and move together act as one.
fn ridden(mover: &Mover) -> Option<Point> {
    let rank = |platform: &Obstacle| {
        let by = platform.travel();
        (by.y, by.x.abs(), platform.rect.x, by.x)
    };
    let mut best = None;
    mover.for_each_blocker(Direction::Down, |_, platform| {
        if best.is_none_or(|best| rank(platform) < rank(&best)) {
            best = Some(*platform);
        }
    });
    best.filter(|_| mover.is_grounded()).map(|platform| platform.travel())
}

fn carry(mover: &mut Mover, ride: Option<Point>, axis: Axis) {
    let ride = mover.terrain.obstacles().find(|platform| Some(platform.travel()) == ride);
    // Going up is left to `catch`, which does it for every rising top.
    let way = ride.and_then(|ride| Direction::of(axis, ride.stepped.on(axis))).filter(|&way| way != Direction::Up);
    if let Some(way) = way {
        mover.step(way);
    }
}

/// A top that has just risen into the Feet lifts them. If the player has no room to rise, a OneWay passes on through.
fn catch(mover: &mut Mover) {
    let Some(feet) = mover.feet() else { return };
    let rose_into =
        |top: &Obstacle| top.stepped == Point::new(0, -1) && top.rect.y == feet.bottom() - 1 && !mover.passes(top);
    if mover.terrain.tops(feet).any(rose_into) {
        mover.step(Direction::Up);
    }
}

/// A Solid that has just moved into a ring pushes it. Returns which way.
fn push(mover: &mut Mover, axis: Axis) -> Result<Option<Direction>, Crushed> {
    if !mover.is_in_solid() {
        return Ok(None);
    }
    // With Solids coming from both sides, either way fails; the least is taken so that their order cannot matter.
    let pushes = mover.overlaps(mover.at).map(|(_, solid)| solid.stepped.on(axis));
    let way = pushes.min().and_then(|push| Direction::of(axis, push)).ok_or(Crushed)?;
    if mover.step(way) {
        return Ok(Some(way));
    }
    mover.press(way);
    mover.press(way.opposite());
    Err(Crushed)
}
