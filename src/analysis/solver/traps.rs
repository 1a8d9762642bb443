//! Places from which there is no going on. An attempt that was played gets to each, and the estimate proves the rest.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::estimate::{Estimator, Prospect, gone_for_good};
use super::known::Known;
use super::search::{Aim, Arrival, Search};
use super::strategies::LEAPS;
use super::verdict::{Answer, Question, Verdict, solve};
use crate::analysis::problems::{self, Code, Problem, Spot, Witness};
use crate::game::{Attempt, Event, Game, Origin, Stage, State};
use crate::geometry::Rect;
use crate::model::{Layer, Thing, ThingId, ZoneKind};

/// How many ticks are played in looking round a level.
const EXPLORING: usize = 400_000;
/// How many ledges, and how many restarts at checkpoints, are looked into.
const MOST_LEDGES: usize = 500;
const MOST_RESTARTS: usize = 64;
/// With how many sorts of progress one place is looked into.
const MOST_VISITS: usize = 4;

/// What a player has done that bears on where it can go: the platforms that are gone, and the pickups that count.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Progress {
    gone: Vec<ThingId>,
    pickups: u32,
}

impl Progress {
    fn of(stage: &Stage, state: &State) -> Self {
        let needed = stage.level.needs();
        Self { gone: gone_for_good(state), pickups: state.pickups.min(needed) }
    }
}

/// A state, and the way to it.
struct Visit {
    state: State,
    arrival: Arrival,
}

/// The first visit to each place that may be a trap.
#[derive(Default)]
struct Visits {
    ledges: Vec<(Rect, Visit)>,
    stood: FxHashMap<Rect, Vec<Progress>>,
    checkpoints: BTreeMap<(ThingId, Progress), Visit>,
    doors: BTreeMap<ThingId, Visit>,
}

impl Visits {
    fn note_ledge(&mut self, estimator: &Estimator, visit: Visit) {
        let Some(ledge) = estimator.space(Vec::new()).and_then(|space| space.ledge_at(visit.state.player.at)) else {
            return;
        };
        let progress = Progress::of(estimator.stage, &visit.state);
        let before = self.stood.entry(ledge).or_default();
        if before.len() < MOST_VISITS && !before.contains(&progress) {
            before.push(progress);
            self.ledges.push((ledge, visit));
        }
    }

    fn note(&mut self, estimator: &Estimator, game: &Game, arrival: Arrival) {
        let Game { stage, state, events, .. } = game;
        let visit = || Visit { state: state.clone(), arrival };
        if events.has(Event::Landing) && !state.is_over() && self.ledges.len() < MOST_LEDGES {
            self.note_ledge(estimator, visit());
        }
        if events.has(Event::Checkpoint)
            && let Some((zone, restart)) = state.checkpoint().zip(state.respawned(stage))
        {
            self.checkpoints.entry((zone, Progress::of(stage, &restart))).or_insert_with(visit);
        }
        for contact in game.contacts().iter().filter(|contact| contact.layer == Layer::Platform) {
            if stage.level.thing(contact.thing).is_some_and(|platform| platform.traits().lock.is_some()) {
                self.doors.entry(contact.thing).or_insert_with(visit);
            }
        }
    }
}

struct Finder<'a> {
    estimator: &'a Estimator<'a>,
    origin: &'a Origin,
    search: &'a Search<'a>,
    stop: &'a dyn Fn() -> bool,
}

/// The traps that a player may meet who begins at `origin`, given the solver's `answer` from there.
pub fn traps(stage: &Stage, origin: &Origin, answer: &Answer, stop: &dyn Fn() -> bool) -> Vec<Problem> {
    if answer.verdict == Verdict::Impossible && !has_doors(stage) {
        return Vec::new();
    }
    let estimator = Estimator::new(stage, stop);
    // The win leads the search to the level's far end.
    let known = answer.verdict.inputs().filter(|_| *origin == Origin::Start).map(|inputs| Known::new(stage, inputs));
    let mut search = Search::new(stage, origin, &LEAPS, Aim::Everywhere).knowing(known.as_ref());
    let mut visits = Visits::default();
    search.run(EXPLORING, stop, &mut |game, arrival| visits.note(&estimator, game, arrival));
    let finder = Finder { estimator: &estimator, origin, search: &search, stop };
    let mut found = finder.keys_behind_doors(&visits);
    // Where there is no win at all, every place is a trap.
    if answer.verdict != Verdict::Impossible {
        found.extend(finder.checkpoints(&visits));
        found.extend(finder.dead_ends(&visits));
    }
    found
}

fn has_doors(stage: &Stage) -> bool {
    stage.has(|thing| thing.traits().lock.is_some())
}

/// The exits that a player who begins at `origin` may get to. `None` if any may be.
pub fn reachable_exits(stage: &Stage, origin: &Origin, stop: &dyn Fn() -> bool) -> Option<BTreeSet<ThingId>> {
    let count = stage.exits().count();
    let has_all = |prospect: &Prospect| prospect.exits.len() == count;
    Some(Estimator::new(stage, stop).prospect(&origin.state(stage), &has_all)?.exits)
}

impl Finder<'_> {
    fn witness(&self, visit: &Visit) -> Witness {
        let attempt = Attempt { origin: self.origin.clone(), inputs: self.search.inputs_to(visit.arrival) };
        Witness { place: visit.state.player_rect(self.estimator.stage), run: Some(attempt) }
    }

    fn dead_ends(&self, visits: &Visits) -> Vec<Problem> {
        let stage = self.estimator.stage;
        // A ledge that leads to one of these needs no more looking into: it has a way out, or is part of a known trap.
        let mut settled = FxHashSet::default();
        let mut found = Vec::new();
        // The last to be visited lie nearest to the goal, or deepest in a trap.
        for (ledge, visit) in visits.ledges.iter().rev().take_while(|_| !(self.stop)()) {
            let progress = Progress::of(stage, &visit.state);
            let is_settled = |ledge: Rect| settled.contains(&(ledge, progress.clone()));
            let footings = RefCell::new(FxHashSet::default());
            let is_open = |prospect: &Prospect| prospect.may_win() || prospect.may_lose || is_settled(prospect.footing);
            let is_enough = |prospect: &Prospect| {
                footings.borrow_mut().insert(prospect.footing);
                is_open(prospect)
            };
            if self.estimator.prospect(&visit.state, &is_enough).is_some_and(|prospect| !is_open(&prospect)) {
                let at = visit.state.player.at;
                let message =
                    format!("at {}, {} the player can neither win nor lose, and is stuck for good", at.x, at.y);
                found.push(Problem::new(Code::DeadEnd, Spot::Whole, message).shown_by(self.witness(visit)));
                let inside = footings.into_inner().into_iter().filter(|footing| footing.w > 0);
                settled.extend(inside.map(|footing| (footing, progress.clone())));
            }
            settled.insert((*ledge, progress));
        }
        // One trap is met with and without each key.
        found.sort_by_key(|problem| problem.witness.as_ref().map(|witness| (witness.place.y, witness.place.x)));
        found.dedup_by_key(|problem| {
            let at = problem.witness.as_ref()?.place.corner();
            self.estimator.space(Vec::new())?.ledge_at(at)
        });
        found
    }

    fn checkpoints(&self, visits: &Visits) -> Vec<Problem> {
        let stage = self.estimator.stage;
        let mut found = Vec::new();
        for (id, zone) in stage.all(|thing| thing.is_zone(&ZoneKind::Checkpoint)).take(MOST_RESTARTS) {
            let own =
                visits.checkpoints.iter().filter(|((visited, _), _)| *visited == id).map(|(_, visit)| Some(visit));
            let mut ways: Vec<_> = own.take(MOST_VISITS).collect();
            if ways.is_empty() {
                ways.push(None);
            }
            let judge = |visit: Option<&Visit>| {
                let restart =
                    visit.map_or_else(|| State::with_everything_at(stage, id), |visit| visit.state.respawned(stage))?;
                let place = restart.player_rect(stage);
                let question = Question { origin: Origin::Midway(restart.into()), ..Question::default() };
                let (code, what) = match solve(stage, &question, self.stop).verdict {
                    Verdict::Beatable(_) => return None,
                    Verdict::Impossible => (Code::CheckpointTrap, "there is no win"),
                    Verdict::Undecided => (Code::Undecided, "neither a win nor a proof was found"),
                };
                let message = format!("{what} after a restart at {}", problems::describe(&zone));
                let witness = Witness { place, run: visit.and_then(|visit| self.witness(visit).run) };
                Some(Problem::new(code, Spot::Thing(id), message).shown_by(witness))
            };
            found.extend(ways.into_iter().filter_map(judge).min_by_key(|problem| problem.code));
        }
        found
    }

    fn keys_behind_doors(&self, visits: &Visits) -> Vec<Problem> {
        let stage = self.estimator.stage;
        let whole = |stage: &Stage| Estimator::new(stage, self.stop).prospect(&self.origin.state(stage), &|_| false);
        let Some(prospect) = has_doors(stage).then(|| whole(stage)).flatten() else { return Vec::new() };
        let doors = prospect.shut_doors.iter().filter_map(|&id| Some((id, stage.level.thing(id)?)));
        let judge = |(id, door): (ThingId, &Thing)| {
            let lock = door.traits().lock.as_deref()?;
            let mut open = stage.level.clone();
            open.remove(stage.doors(lock).iter().copied().filter(|door| door.cell().is_none()));
            let beyond = whole(&Stage::new(&open, &stage.sprites))?;
            let key = stage.level.thing(*stage.keys(lock).iter().find(|key| beyond.pickups.contains(key))?)?;
            let message = format!(
                "{} cannot be opened: its key, at {}, {}, is behind it",
                problems::describe(door),
                key.at.x,
                key.at.y
            );
            let run = visits.doors.get(&id).and_then(|visit| self.witness(visit).run);
            Some(
                Problem::new(Code::KeyBehindDoor, Spot::Thing(id), message)
                    .shown_by(Witness { place: door.rect()?, run }),
            )
        };
        doors.unique_by(|(_, door)| &door.traits().lock).filter_map(judge).collect()
    }
}
