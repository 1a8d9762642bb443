//! The smallest changes that make a level beatable. Each has been won before it is offered.

use super::known::Known;
use super::obstacle::{Obstacle, ObstacleKind, Stuck};
use super::verdict::{Effort, Question, solve};
use crate::analysis::bisect::least_between;
use crate::game::Stage;
use crate::geometry::{Point, Rect, Side, Size};
use crate::model::tiles::{Cell, CellId};
use crate::model::{Decimal, Layer, Level, Movement, Sprite, ThingId, limits};

/// A speed is raised by tenths, to at most twice what it was.
const TENTHS: f64 = 10.0;
/// A platform is moved down, and not cut down, if less than this would be left of it.
const LEAST_LEFT: i32 = 8;

#[derive(Clone, Debug)]
pub enum Change {
    Level(Level),
    Player(Box<Sprite>),
}

#[derive(Clone, Debug)]
pub struct Remedy {
    /// "this ledge 6 px lower", or "jump 7.9".
    pub label: String,
    pub change: Change,
}

/// One way to change things, by an amount from 1 up to `most`.
struct Dial<'a> {
    most: i32,
    turn: Box<dyn Fn(i32) -> Remedy + 'a>,
}

pub fn remedies(stage: &Stage, stuck: &Stuck, stop: &dyn Fn() -> bool) -> Vec<Remedy> {
    let obstacle = stuck.obstacle.as_ref();
    let mut dials = obstacle.map(|obstacle| level_dials(stage, obstacle)).unwrap_or_default();
    if obstacle.is_none_or(|obstacle| !matches!(obstacle.kind, ObstacleKind::Wall | ObstacleKind::Door)) {
        dials.push(speed_dial(stage, "jump", |movement| &mut movement.jump));
        if obstacle.is_some_and(|obstacle| obstacle.across() > 0) {
            dials.push(speed_dial(stage, "run", |movement| &mut movement.run));
        }
    }
    dials.iter().filter_map(|dial| least_that_wins(stage, dial, stop)).collect()
}

/// Tries amounts that grow, since too much of a change may spoil what comes after, and then halves the last step.
fn least_that_wins(stage: &Stage, dial: &Dial, stop: &dyn Fn() -> bool) -> Option<Remedy> {
    let mut known = None;
    let mut wins = |amount: i32| {
        let mut sprites = stage.sprites.clone();
        let changed = match (dial.turn)(amount).change {
            Change::Level(level) => Stage::new(&level, &sprites),
            Change::Player(sprite) => {
                sprites.insert(stage.level.player().clone(), *sprite);
                Stage::new(&stage.level, &sprites)
            }
        };
        let question = Question { known: known.as_ref(), effort: Effort::Quick, ..Question::default() };
        let won = solve(&changed, &question, stop).verdict.inputs().map(|inputs| Known::new(&changed, inputs));
        let has_won = won.is_some();
        known = won.or(known.take());
        has_won
    };
    let mut lost = 0;
    let won = loop {
        let amount = (4 * lost).max(4).min(dial.most);
        if amount <= lost || stop() {
            return None;
        } else if wins(amount) {
            break amount;
        }
        lost = amount;
    };
    Some((dial.turn)(least_between(wins, lost, won)))
}

fn speed_dial<'a>(stage: &'a Stage, name: &'a str, speed: fn(&mut Movement) -> &mut Decimal) -> Dial<'a> {
    let tenths = (speed(&mut stage.player.movement.clone()).get() * TENTHS).floor();
    let turn = move |amount: i32| {
        let mut sprite = Sprite::clone(&stage.player);
        let value = (tenths + f64::from(amount)) / TENTHS;
        *speed(&mut sprite.movement) = Decimal::new(value);
        Remedy { label: format!("{name} {value}"), change: Change::Player(sprite.into()) }
    };
    Dial { most: tenths.min(limits::SPEED * TENTHS - tenths) as i32, turn: Box::new(turn) }
}

/// `change` says what it did.
fn level_dial<'a>(stage: &'a Stage, most: i32, change: impl Fn(&mut Level, i32) -> String + 'a) -> Dial<'a> {
    let turn = move |amount| {
        let mut level = stage.level.clone();
        Remedy { label: change(&mut level, amount), change: Change::Level(level) }
    };
    Dial { most, turn: Box::new(turn) }
}

fn level_dials<'a>(stage: &'a Stage, obstacle: &'a Obstacle) -> Vec<Dial<'a>> {
    let Obstacle { kind, area, things, .. } = obstacle;
    let Some(&nearest) = things.first() else { return Vec::new() };
    let step = nearest.cell().map_or(Size::UNIT, |cell| cell_size(stage, cell.layer));
    let noun = obstacle.noun();
    let back = (obstacle.from.x - obstacle.to.x).signum();
    let lowering = move |level: &mut Level, steps| {
        lower(stage, level, *area, steps * step.h);
        format!("this ledge {} px lower", steps * step.h)
    };
    let bridging = move |level: &mut Level, steps| {
        extend(level, nearest, back, steps);
        format!("this gap {} px narrower", steps * step.w)
    };
    let moving = |way: Point, word: &'static str| {
        move |level: &mut Level, pixels| {
            level.change([nearest], |thing| thing.at += way * pixels);
            format!("the {noun} {pixels} px {word}")
        }
    };
    let taking_out = move |level: &mut Level, _: i32| {
        remove(level, things);
        format!("this {} taken out", if *kind == ObstacleKind::Hazards { "hazard" } else { noun })
    };
    let trimming = move |level: &mut Level, pixels| {
        if pixels == area.w {
            return taking_out(level, pixels);
        }
        extend(level, nearest, back, -pixels);
        format!("this hazard {pixels} px narrower")
    };
    let thinning = move |level: &mut Level, count: i32| {
        remove(level, &things[..count as usize]);
        format!("{count} fewer of these {noun}")
    };
    let is_one_zone = things.len() == 1 && stage.level.thing(nearest).is_some_and(|thing| thing.rect().is_some());
    match kind {
        ObstacleKind::Ledge => vec![
            level_dial(stage, obstacle.rise() / step.h, lowering),
            level_dial(stage, obstacle.across() / step.w, bridging),
        ],
        ObstacleKind::Target if nearest.cell().is_some() => Vec::new(),
        ObstacleKind::Target => vec![
            level_dial(stage, obstacle.rise(), moving(Point::new(0, 1), "lower")),
            level_dial(stage, obstacle.across(), moving(Point::new(back, 0), "nearer")),
        ],
        ObstacleKind::Hazards if is_one_zone => vec![level_dial(stage, area.w, trimming)],
        ObstacleKind::Hazards => vec![level_dial(stage, things.len() as i32, thinning)],
        ObstacleKind::Wall | ObstacleKind::Door => vec![level_dial(stage, 1, taking_out)],
    }
}

fn cell_size(stage: &Stage, layer: usize) -> Size {
    stage.sprites.cell_size(&stage.level.tiles()[layer])
}

fn remove(level: &mut Level, things: &[ThingId]) {
    for cell in things.iter().filter_map(|thing| thing.cell()) {
        level.tiles_mut()[cell.layer].rows.set(cell.at, Cell::EMPTY);
    }
    level.remove(things.iter().copied().filter(|thing| thing.cell().is_none()));
}

/// Moves the edge of a thing that faces `way` out by some pixels, or repeats a cell that many times.
fn extend(level: &mut Level, thing: ThingId, way: i32, steps: i32) {
    let Some(CellId { layer, at, .. }) = thing.cell() else {
        let side = if way < 0 { Side::Left } else { Side::Right };
        return level.change([thing], |thing| {
            if let Some(rect) = thing.rect() {
                thing.set_rect(rect.with_edge(side, rect.edge(side) + way * steps));
            }
        });
    };
    let rows = &mut level.tiles_mut()[layer].rows;
    // The end of the ledge stays its end, and what is behind it fills in.
    let end = rows.get(at);
    let inner = Some(rows.get(at - Point::new(way, 0))).filter(|cell| !cell.is_empty()).unwrap_or(end);
    for step in 0..=steps {
        rows.set(at + Point::new(way * step, 0), if step == steps { end } else { inner });
    }
}

/// Brings the ground whose top is `top` down.
fn lower(stage: &Stage, level: &mut Level, top: Rect, pixels: i32) {
    let cut = Rect { h: pixels, ..top };
    let mut near = stage.all_near(Layer::Platform, cut);
    near.retain(|(_, thing)| thing.rect().is_some_and(|rect| rect.overlaps(cut) && rect.y >= cut.y));
    // From the bottom up, so that the top's own cells come to lie on the new top.
    near.sort_by_key(|(_, thing)| -thing.at.y);
    for (id, thing) in near {
        let Some(rect) = thing.rect() else { continue };
        if let Some(CellId { layer, at, .. }) = id.cell() {
            let rows = &mut level.tiles_mut()[layer].rows;
            let height = cell_size(stage, layer).h;
            rows.set(at, Cell::EMPTY);
            if rect.y == cut.y {
                rows.set(at + Point::new(0, pixels / height), stage.level.tiles()[layer].rows.get(at));
            }
        } else if rect.bottom() - cut.bottom() >= LEAST_LEFT {
            level.change([id], |thing| thing.set_rect(rect.with_edge(Side::Top, cut.bottom())));
        } else if rect.y == cut.y {
            level.change([id], |thing| thing.at.y = cut.bottom());
        } else {
            level.remove([id]);
        }
    }
}
