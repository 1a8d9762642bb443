//! The duel in the workbench: its map, worked out again as a box is dragged, and the spot that is being watched.

use super::documents::Documents;
use super::pending::{Clock, Pending};
use super::workbench::Workbench;
use crate::analysis::duel::{Duel, DuelSpot, Match, Tactic};
use crate::game::{Event, Moment, Run};
use crate::model::{Layer, Name, Role, Sprites, limits};

/// A duel is over in a moment, so it is shown at this share of its speed.
const SLOWED: f64 = 0.5;

/// What is `None` follows the workbench and the level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DuelChoices {
    pub virus: Option<Name>,
    pub tactic: Option<Tactic>,
    pub speed: Option<f64>,
    pub lift: i32,
}

#[derive(Default)]
pub struct DuelBench {
    pub is_open: bool,
    pub choices: DuelChoices,
    /// As the choices stand. It is `None` if the project has no virus.
    pub wanted: Option<Match>,
    pub map: Pending<Duel>,
    /// What the newest map is of, whether or not it has come.
    asked: Option<(Match, Sprites)>,
    pub playback: Option<Playback>,
}

pub struct Playback {
    pub spot: DuelSpot,
    pub run: Run,
    /// Whether the designer picked the spot. If not, it follows the map.
    is_picked: bool,
    ticks: f64,
}

impl Playback {
    /// It rests on the tick that decides it.
    fn end(&self) -> u32 {
        let decisive =
            self.run.marks().iter().find(|mark| matches!(mark.event, Event::Strike | Event::Hurt | Event::Death));
        decisive.map_or(self.run.ticks(), |mark| mark.tick)
    }

    pub fn moment(&self) -> Moment {
        self.run.seek(self.end().min(self.ticks as u32))
    }
}

impl DuelBench {
    pub fn is_playing(&self) -> bool {
        self.playback.as_ref().is_some_and(|playback| playback.ticks < playback.end().into())
    }

    pub(super) fn play(&mut self, spot: DuelSpot) {
        self.show(spot, true, 0.0);
    }

    fn show(&mut self, spot: DuelSpot, is_picked: bool, ticks: f64) {
        let run = self.map.value().map(|duel| Run::of(duel.stage.clone(), duel.attempt(spot)));
        self.playback = run.map(|run| Playback { spot, run, is_picked, ticks });
    }

    pub(super) fn update(&mut self, documents: &Documents, workbench: &Workbench, clock: &Clock, seconds: f64) {
        if !self.is_open || !workbench.is_expanded {
            *self = Self { is_open: self.is_open, choices: self.choices.clone(), ..Self::default() };
            return;
        }
        if let Some(playback) = &mut self.playback {
            playback.ticks += seconds * SLOWED * f64::from(limits::TICKS_PER_SECOND);
        }
        let has_come = self.map.collect();
        let picked = self.playback.as_ref().filter(|playback| playback.is_picked).map(|playback| playback.spot);
        if has_come && let Some(duel) = self.map.value() {
            let spot = picked.or(duel.typical()).unwrap_or(DuelSpot { column: 20, row: 0 });
            self.show(spot, picked.is_some(), f64::INFINITY);
        }

        self.wanted = self.match_for(documents, workbench);
        let Some(wanted) = self.wanted.clone() else { return };
        let sprites = documents.sprites().clone();
        let is_asked = self.asked.as_ref().is_some_and(|(asked, old)| *asked == wanted && old.is_snapshot_of(&sprites));
        // One that is under way is let finish, or a long drag would show none.
        if !is_asked && !self.map.is_busy() {
            self.asked = Some((wanted.clone(), sprites.clone()));
            self.map.start(clock, move |progress| Duel::play(wanted, &sprites, &|| progress.is_cancelled()));
        }
    }

    fn match_for(&self, documents: &Documents, workbench: &Workbench) -> Option<Match> {
        let level = documents.level();
        let on_bench = |role| workbench.sprite.as_ref().filter(|name| documents.role(name) == role);
        let chosen = self.choices.virus.as_ref().filter(|name| documents.sprites().get(name).is_some());
        // One that can be struck, if there is any.
        let is_armored = |name: &&Name| documents.sprites().or_placeholder(name).armored;
        let usual = || level.sprites_in(Layer::Virus).chain(documents.sprites_for(Role::Virus)).min_by_key(is_armored);
        let virus = on_bench(Role::Virus).or(chosen).or_else(usual)?.clone();
        let player = on_bench(Role::Player).unwrap_or(level.player()).clone();
        let tactics = || Tactic::all_of(documents.sprites().or_placeholder(&player));
        let tactic = tactics().find(|&tactic| Some(tactic) == self.choices.tactic).or(tactics().next())?;
        let placed = level.layer(Layer::Virus).take(1000).find(|(_, thing)| thing.sprite() == Some(&virus));
        let speed = self.choices.speed.or_else(|| Some(placed?.1.path()?.speed.get())).unwrap_or(0.0);
        Some(Match { player, virus, tactic, speed, lift: self.choices.lift, edges: level.settings().edges })
    }
}
