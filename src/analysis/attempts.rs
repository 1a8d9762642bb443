//! What play-testers' attempts say of one level: how they ended, where, and whether they still would.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{explain, problems};
use crate::game::{Attempt, Fate, Figure, Game, Part, Stage};
use crate::geometry::{Point, Rect};
use crate::model::{Layer, Outcome, Replay, counted, limits};

/// The side of the heat map's squares.
pub const SQUARE: i32 = 16;
/// Losses that no one thing caused are one group if they are as near as this.
const NEAR: i32 = 56;
/// A loss is cured if the player is still alive this many ticks after it, with the last buttons held.
const AFTERMATH: usize = 40;

/// One attempt, as it came from a play-tester.
#[derive(Debug)]
pub struct Tried {
    pub file: PathBuf,
    /// Its place in a file of several, from 1.
    pub number: Option<usize>,
    pub replay: Arc<Replay>,
    /// Kept from the first time that it played as it was recorded, so that an edit which cures it does not hide why.
    seen: OnceLock<Arc<Seen>>,
}

#[derive(Debug)]
struct Seen {
    fate: Fate,
    cause: Option<Cause>,
    /// For how many ticks the player's middle was in each square.
    squares: BTreeMap<Point, u32>,
    /// Where it was at each of its notes.
    noted_at: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq)]
struct Cause {
    what: String,
    /// Whether it is one thing, which is the same cause wherever it has moved to.
    is_one_thing: bool,
    is_phantom: bool,
}

impl Tried {
    pub fn new(file: PathBuf, number: Option<usize>, replay: Arc<Replay>) -> Self {
        Self { file, number, replay, seen: OnceLock::new() }
    }

    pub fn title(&self) -> String {
        let name = self.file.file_stem().unwrap_or_default().to_string_lossy();
        self.number.map_or(name.to_string(), |number| format!("{name}, attempt {number}"))
    }

    /// A file of attempts is one tester's, and so is a folder of single ones.
    fn tester(&self) -> &Path {
        self.file.parent().filter(|_| self.number.is_none()).unwrap_or(&self.file)
    }

    /// How it ended when it was recorded, if it says.
    pub fn recorded(&self) -> Option<Fate> {
        let end = self.replay.end?;
        Some(Fate { outcome: self.replay.expect?, tick: end.tick, at: end.at() })
    }

    /// Plays it on the level as it is now. Returns what is known of it, and whether the player would now lose.
    fn play(&self, stage: &Stage) -> (Arc<Seen>, bool) {
        let Attempt { origin, inputs } = Attempt::of(&self.replay, stage);
        let mut game = Game::on(stage.clone(), &origin);
        let first = game.state.tick;
        let mut trail = vec![game.state.player.at];
        for buttons in inputs.each_tick() {
            if game.state.is_over() {
                break;
            }
            game.tick(buttons);
            trail.push(game.state.player.at);
        }
        let notes = self.replay.notes.iter();
        let place_on = |tick: u32| trail[(tick as usize).min(trail.len() - 1)];
        let now = Fate { outcome: game.state.outcome, tick: game.state.tick - first, at: game.state.player.at };
        let seen = match (self.seen.get(), self.recorded().filter(|&recorded| recorded != now)) {
            (Some(seen), _) => seen.clone(),
            (None, None) => {
                let noted_at = notes.map(|note| place_on(note.tick)).collect();
                let seen = Seen { fate: now, cause: cause(&game), squares: squares(stage, &trail[1..]), noted_at };
                self.seen.get_or_init(|| seen.into()).clone()
            }
            // It has never been seen as it was played, so only its end is known.
            (None, Some(fate)) => {
                let noted_at = notes.map(|note| if note.tick >= fate.tick { fate.at } else { place_on(note.tick) });
                Arc::new(Seen { fate, cause: None, squares: BTreeMap::new(), noted_at: noted_at.collect() })
            }
        };
        (seen, game.play(std::iter::repeat_n(inputs.last(), AFTERMATH)).is_loss())
    }
}

fn squares(stage: &Stage, trail: &[Point]) -> BTreeMap<Point, u32> {
    let mut squares = BTreeMap::new();
    for middle in trail.iter().map(|&at| stage.player.frame().centre() + at) {
        *squares.entry(Point::new(middle.x.div_euclid(SQUARE), middle.y.div_euclid(SQUARE))).or_default() += 1;
    }
    squares
}

/// The player's frame at `at`, or as near as the level's bottom allows.
fn frame_inside(stage: &Stage, at: Point) -> Rect {
    let frame = stage.player.frame();
    frame + Point::new(at.x, at.y.min(stage.level.bounds().h - frame.h))
}

/// Of a game that has just been lost.
fn cause(game: &Game) -> Option<Cause> {
    let plain = |what: &str| Some(Cause { what: what.into(), is_one_thing: false, is_phantom: false });
    let hits = game.contacts().iter().filter(|contact| contact.part == Part::Death);
    match (game.state.outcome, hits.min_by_key(|contact| (contact.layer != Layer::Zone, contact.time))) {
        (Outcome::Fell, _) => plain("a fall"),
        (Outcome::Crushed, _) => plain("being crushed"),
        (Outcome::Died, Some(hit)) if hit.thing.cell().is_some() => plain("a hazard"),
        (Outcome::Died, Some(hit)) => {
            let thing = game.stage.thing(hit.thing)?;
            let virus = (hit.layer == Layer::Virus).then(|| Figure::thing(&game.stage, &thing, game.state.tick));
            let is_phantom = virus.and_then(|virus| explain::art_touches(game.figure(), virus)) == Some(false);
            Some(Cause { what: problems::describe(&thing), is_one_thing: true, is_phantom })
        }
        _ => None,
    }
}

/// An attempt, with what it comes to.
#[derive(Clone, Debug)]
pub struct Judged {
    pub tried: Arc<Tried>,
    /// As it was played.
    pub fate: Fate,
    /// Whether the level or a sprite of it has changed since.
    pub is_outdated: bool,
    /// Whether it was lost with the art apart.
    pub is_phantom: bool,
    /// Whether it was lost, and now would not be.
    pub is_cured: bool,
}

/// Losses that have one cause.
#[derive(Clone, Debug)]
pub struct Losses {
    pub outcome: Outcome,
    /// `None` if none of them has been seen to play as it was recorded.
    cause: Option<Cause>,
    pub attempts: Vec<Judged>,
    /// The player's frame at the middle one of them, kept inside the level.
    pub place: Rect,
}

impl Losses {
    /// The largest group first.
    fn grouped(stage: &Stage, mut lost: Vec<(Judged, Option<Cause>)>) -> Vec<Self> {
        let place_of = |attempt: &Judged| frame_inside(stage, attempt.fate.at);
        // Those with a known cause found the groups.
        lost.sort_by_key(|(_, cause)| cause.is_none());
        let mut groups = Vec::<Self>::new();
        for (attempt, cause) in lost {
            let place = place_of(&attempt);
            match groups.iter_mut().find(|group| group.takes(&attempt, cause.as_ref(), place)) {
                Some(group) => group.attempts.push(attempt),
                None => groups.push(Self { outcome: attempt.fate.outcome, cause, attempts: vec![attempt], place }),
            }
        }
        for group in &mut groups {
            let mut places: Vec<_> = group.attempts.iter().map(place_of).collect();
            places.sort_unstable();
            group.place = places[places.len() / 2];
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.attempts.len()));
        groups
    }

    pub fn cause(&self) -> &str {
        self.cause.as_ref().map_or("something that has since changed", |cause| &cause.what)
    }

    pub fn count(&self, counts: impl Fn(&Judged) -> bool) -> usize {
        self.attempts.iter().filter(|attempt| counts(attempt)).count()
    }

    /// "9 of these 14 deaths would now miss", if any would.
    pub fn describe_cure(&self) -> Option<String> {
        let [one, many, verb] = match self.outcome {
            Outcome::Died => ["death", "deaths", "miss"],
            Outcome::Fell => ["fall", "falls", "land"],
            _ => ["loss", "losses", "be spared"],
        };
        match (self.count(|attempt| attempt.is_cured), self.attempts.len()) {
            (0, _) => None,
            (_, 1) => Some(format!("this {one} would now {verb}")),
            (cured, all) => Some(format!("{cured} of these {all} {many} would now {verb}")),
        }
    }

    fn takes(&self, attempt: &Judged, cause: Option<&Cause>, place: Rect) -> bool {
        let is_near = self.outcome == attempt.fate.outcome && self.place.gap(place) <= NEAR;
        match (&self.cause, cause) {
            (Some(own), Some(other)) => own.what == other.what && (own.is_one_thing || is_near),
            _ => is_near,
        }
    }
}

/// A moment of an attempt that is worth a look.
#[derive(Clone, Debug)]
pub struct Pin {
    pub attempt: Judged,
    pub tick: u32,
    pub place: Rect,
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub attempts: Vec<Judged>,
    pub testers: usize,
    /// The worst first.
    pub losses: Vec<Losses>,
    pub notes: Vec<Pin>,
    /// The end of the last attempt of each tester who never won.
    pub gave_up: Vec<Pin>,
    pub heat: BTreeMap<Point, u32>,
}

impl Summary {
    /// `all` are in the order that they were played. `edition` is the level's as it is now.
    pub fn of(stage: &Stage, edition: &str, all: &[Arc<Tried>], stop: &dyn Fn() -> bool) -> Self {
        let mut summary = Self::default();
        let mut lost = Vec::new();
        for tried in all.iter().take_while(|_| !stop()) {
            let (seen, loses_now) = tried.play(stage);
            let attempt = Judged {
                tried: tried.clone(),
                fate: seen.fate,
                is_outdated: tried.replay.played_on.as_ref().is_some_and(|played_on| played_on != edition),
                is_phantom: seen.cause.as_ref().is_some_and(|cause| cause.is_phantom),
                is_cured: seen.fate.outcome.is_loss() && !loses_now,
            };
            for (&square, ticks) in &seen.squares {
                *summary.heat.entry(square).or_default() += ticks;
            }
            for (note, &at) in tried.replay.notes.iter().zip(&seen.noted_at) {
                let tick = note.tick.min(seen.fate.tick);
                summary.notes.push(Pin {
                    attempt: attempt.clone(),
                    tick,
                    place: frame_inside(stage, at),
                    text: note.text.clone(),
                });
            }
            if seen.fate.outcome.is_loss() {
                lost.push((attempt.clone(), seen.cause.clone()));
            }
            summary.attempts.push(attempt);
        }

        let last: BTreeMap<_, _> = summary.attempts.iter().map(|attempt| (attempt.tried.tester(), attempt)).collect();
        let winners: BTreeSet<_> = summary.wins().map(|attempt| attempt.tried.tester()).collect();
        let pin = |attempt: &Judged| Pin {
            attempt: attempt.clone(),
            tick: attempt.fate.tick,
            place: frame_inside(stage, attempt.fate.at),
            text: "gave up".into(),
        };
        let gave_up =
            last.iter().filter(|(tester, _)| !winners.contains(*tester)).map(|(_, attempt)| pin(attempt)).collect();
        Self { testers: last.len(), losses: Losses::grouped(stage, lost), gave_up, ..summary }
    }

    pub fn wins(&self) -> impl Iterator<Item = &Judged> {
        self.attempts.iter().filter(|attempt| attempt.fate.outcome == Outcome::Won)
    }

    /// Of all the attempts together.
    pub fn seconds(&self) -> f64 {
        self.attempts.iter().map(|attempt| limits::seconds(attempt.fate.tick)).sum()
    }

    pub fn best_seconds(&self) -> Option<f64> {
        self.wins().map(|attempt| attempt.fate.tick).min().map(limits::seconds)
    }

    pub fn outdated(&self) -> usize {
        self.attempts.iter().filter(|attempt| attempt.is_outdated).count()
    }

    /// "14 attempts by 3 testers, 2 won (best 9.1 s), 96 s played".
    pub fn describe(&self) -> String {
        let best = self.best_seconds().map(|best| format!(" (best {best:.1} s)")).unwrap_or_default();
        let [attempts, testers] = [counted(self.attempts.len(), "attempt"), counted(self.testers, "tester")];
        format!("{attempts} by {testers}, {} won{best}, {:.0} s played", self.wins().count(), self.seconds())
    }
}
