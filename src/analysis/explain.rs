//! Why a contact happened, and the smallest change that would have avoided it.

use super::bisect::least_that;
use super::stomp::{self, StompMiss};
use crate::game::{Contact, Event, Figure, Part, Purpose, Run, Stage};
use crate::geometry::{Axis, Direction, Fraction, Point, Rect, Side, Sweep};
use crate::model::{BoxKind, Condition, Hitbox, Layer, Name, Named, Outcome, Sprite, Thing, ThingId, possessive};

/// How far a pass is followed before and after the hit.
const PASS_TICKS: [u32; 2] = [60, 90];
/// No move of a virus by more than this is suggested.
const MOST_MOVE: i32 = 96;
/// The most pixel pairs that are compared before the question of touching is given up.
const MOST_PIXELS: i64 = 20_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    /// Of the attempt.
    pub tick: u32,
    pub contact: Contact,
    /// What of the thing was met: one of its boxes, or else its frame or its own rectangle.
    pub met: Option<BoxKind>,
    pub is_fatal: bool,
    /// The health that was left, if the contact cost some and was not fatal.
    pub health_left: Option<u32>,
    pub missed_stomp: Option<StompMiss>,
    /// Whether the two sprites' opaque pixels touched on this tick, if both are sprites.
    pub art_touched: Option<bool>,
    /// The smallest first. Only a Death contact has any.
    pub remedies: Vec<Remedy>,
}

/// A change after which the same inputs pass this virus unharmed.
#[derive(Clone, Debug, PartialEq)]
pub enum Remedy {
    /// The sides are the sprite's own, as it is drawn facing right.
    Shrink {
        sprite: Name,
        kind: BoxKind,
        boxes: Vec<usize>,
        side: Side,
        pixels: i32,
    },
    Move {
        virus: ThingId,
        layer: Layer,
        way: Direction,
        pixels: i32,
    },
}

impl Remedy {
    pub fn pixels(&self) -> i32 {
        let (Self::Shrink { pixels, .. } | Self::Move { pixels, .. }) = self;
        *pixels
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Shrink { sprite, kind, side, pixels, .. } => {
                let at = if side.axis() == Axis::X { "on" } else { "at" };
                format!("{} {kind} box {pixels} px shorter {at} the {side}", possessive(sprite))
            }
            Self::Move { layer, way, pixels, .. } => {
                let way = match way {
                    Direction::Left => "to the left",
                    Direction::Right => "to the right",
                    Direction::Up => "higher",
                    Direction::Down => "lower",
                };
                format!("The {} {pixels} px {way}", layer.name())
            }
        }
    }
}

/// `sprite` with some of its boxes shorter on one side; `None` if nothing would be left of one.
pub fn shrunk(sprite: &Sprite, boxes: &[usize], side: Side, pixels: i32) -> Option<Sprite> {
    let mut sprite = sprite.clone();
    for &at in boxes {
        let rect = &mut sprite.boxes.get_mut(at)?.rect;
        *rect = Some(rect.with_edge(side, rect.edge(side) - pixels * side.outward())).filter(|r| r.w > 0 && r.h > 0)?;
    }
    Some(sprite)
}

/// Explains the contact of `part` with `thing` on `tick`, if there is one.
pub fn explain(run: &Run, tick: u32, part: Part, thing: ThingId) -> Option<Explanation> {
    let stage = run.stage();
    let mut explanation = None;
    let other = &*stage.thing(thing)?;
    // A hazard hurts as a bare frame of its size would.
    let hazard = other.rect().map(|rect| Sprite::new(rect.size()));
    run.revisit(tick..tick + 1, |_, game| {
        let Some(&contact) = game.contacts().iter().find(|c| (c.part, c.thing) == (part, thing)) else { return };
        let figure = Figure::thing(stage, other, game.state.tick);
        let purpose = match (part, contact.layer) {
            (_, Layer::Platform | Layer::Zone) => None,
            (Part::Bonus, Layer::Virus) => Some(Purpose::Grazed),
            (Part::Bonus, _) => Some(Purpose::Collected),
            (Part::Death, _) => Some(Purpose::Harming),
            _ => Some(Purpose::Struck),
        };
        let is_weapon =
            purpose == Some(Purpose::Harming) && !figure.sweeps(Purpose::Struck).any(|body| body == contact.other);
        let is_hit = part == Part::Death;
        explanation = Some(Explanation {
            tick,
            contact,
            met: if is_weapon {
                Some(BoxKind::Attack)
            } else {
                purpose.and_then(|purpose| purpose.kind(figure.sprite)).cloned()
            },
            is_fatal: is_hit && game.events.has(Event::Death),
            health_left: (is_hit && game.events.has(Event::Hurt)).then(|| game.health()),
            missed_stomp: is_hit.then(|| stomp::missed_stomp(run, tick, &contact)).flatten(),
            art_touched: purpose.filter(|_| part != Part::Shot).and_then(|_| art_touches(game.figure(), figure)),
            remedies: if is_hit {
                Pass::new(run, tick, (thing, other), hazard.as_ref()).remedies()
            } else {
                Vec::new()
            },
        });
    });
    explanation
}

/// Whether opaque pixels of the two overlap or lie side by side anywhere along their moves.
pub fn art_touches(a: Figure, b: Figure) -> Option<bool> {
    let [own, other] = [a, b].map(|figure| figure.sweep(figure.sprite.frame()));
    let by = own.by - other.by;
    let steps = by.x.abs().max(by.y.abs()).max(1);
    let mut compared = 0;
    for time in (0..=steps).map(|step| Fraction::new(step, steps)) {
        let own = own.at(time);
        let other = other.at(time);
        let Some(shared) = own.intersection(other.grown(1)) else { continue };
        compared += shared.area();
        if compared > MOST_PIXELS {
            return None;
        }
        let around = |pixel: Point| Rect::new(pixel.x - 1, pixel.y - 1, 3, 3).pixels();
        let mut art = shared.pixels().filter(|&pixel| a.is_opaque(own.corner(), pixel));
        if art.any(|pixel| around(pixel).any(|beside| b.is_opaque(other.corner(), beside))) {
            return Some(true);
        }
    }
    Some(false)
}

/// The player going by one virus. Death boxes never change the path, so one playing serves every change that is tried.
struct Pass<'a> {
    stage: &'a Stage,
    virus: ThingId,
    /// The player and the virus on each tick that could be fatal.
    ticks: Vec<[Figure<'a>; 2]>,
}

impl<'a> Pass<'a> {
    fn new(run: &'a Run, hit: u32, (virus, thing): (ThingId, &Thing), hazard: Option<&'a Sprite>) -> Self {
        let stage = run.stage();
        let first = hit.saturating_sub(PASS_TICKS[0]);
        let mut game = run.game_at(&run.seek(first));
        game.keeps_going = true;
        let mut ticks = Vec::new();
        for done in first..hit + PASS_TICKS[1] {
            let shielded = hazard.is_none() && game.state.player.shield > 0 && done + 1 != hit;
            let outcome = game.tick(run.buttons_after(done));
            if !shielded && !game.state.is_gone(virus) && !game.state.things.is(virus, Condition::Spared) {
                let player = Figure::player(stage, &game.state, game.moved_from);
                let other = Figure::thing(stage, thing, game.state.tick);
                ticks.push([player, Figure { sprite: hazard.unwrap_or(other.sprite), ..other }]);
            }
            if outcome != Outcome::Running {
                break;
            }
        }
        Self { stage, virus, ticks }
    }

    /// Whether the two still meet once `change` is made to each tick's figures.
    fn hits<'b>(&self, change: impl Fn([Figure<'a>; 2]) -> [Figure<'b>; 2]) -> bool {
        let edges = self.stage.level.settings().edges;
        self.ticks.iter().map(|&pair| change(pair)).any(|[player, virus]| {
            let meets = |own: Sweep| virus.sweeps(Purpose::Harming).any(|b| own.hit(b, edges).is_some());
            player.sweeps(Purpose::Dying).any(meets)
        })
    }

    fn remedies(&self) -> Vec<Remedy> {
        let virus = self
            .stage
            .level
            .thing(self.virus)
            .filter(|thing| thing.layer() == Layer::Virus)
            .and_then(|thing| thing.sprite());
        let names = [Some(self.stage.level.player()), virus].into_iter().enumerate();
        let shrinks = names.filter_map(|(figure, name)| self.least_shrink(figure, name?));
        let mut remedies: Vec<_> = shrinks.chain(self.least_move()).collect();
        remedies.sort_by_key(Remedy::pixels);
        remedies
    }

    /// `figure` is 0 for the player and 1 for the virus.
    fn least_shrink(&self, figure: usize, name: &Name) -> Option<Remedy> {
        let sprite = self.stage.sprites.get(name)?;
        let hits_as = |changed: &Sprite| {
            self.hits(|pair| {
                let mut pair: [Figure; 2] = pair;
                pair[figure].sprite = changed;
                pair
            })
        };
        let is_guilty = |&at: &usize| {
            let only = &sprite.boxes[at];
            let hurts = only.kind == BoxKind::Death || (figure == 1 && only.kind == BoxKind::Attack);
            hurts
                && hits_as(&Sprite {
                    boxes: vec![Hitbox { kind: BoxKind::Death, ..only.clone() }],
                    ..Sprite::new(sprite.size)
                })
        };
        let boxes: Vec<_> = (0..sprite.boxes.len()).filter(is_guilty).collect();
        let least = |side: Side| {
            let most = boxes.iter().map(|&at| sprite.boxes[at].rect.size().on(side.axis()) - 1).min()?;
            let misses = |pixels| shrunk(sprite, &boxes, side, pixels).is_some_and(|changed| !hits_as(&changed));
            Some((least_that(misses, most)?, side))
        };
        let (pixels, side) = Side::ALL.into_iter().filter_map(least).min()?;
        Some(Remedy::Shrink { sprite: name.clone(), kind: sprite.boxes[boxes[0]].kind.clone(), boxes, side, pixels })
    }

    fn least_move(&self) -> Option<Remedy> {
        let layer = self.stage.level.thing(self.virus)?.layer();
        let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        let moves = (1..=MOST_MOVE).flat_map(|pixels| ways.map(|way| (way, pixels)));
        let misses = |&(way, pixels): &(Direction, i32)| {
            let by = way.step() * pixels;
            !self.hits(|[player, virus]| [player, Figure { from: virus.from + by, to: virus.to + by, ..virus }])
        };
        moves.into_iter().find(misses).map(|(way, pixels)| Remedy::Move { virus: self.virus, layer, way, pixels })
    }
}
