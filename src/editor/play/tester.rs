//! The game alone, as a play-tester is handed it.

use std::path::{Path, PathBuf};

use super::Pad;
use super::clock::Clock;
use super::pad::GRACE;
use crate::files::{self, Error, Layout, names, ron};
use crate::game::{Attempt, Run};
use crate::model::{Buttons, Named, Outcome};
use crate::picture::camera::Camera;
use crate::picture::{Area, Overlays, Place, Pos, Scene, Shape, Sketch, View, hud, palette};
use crate::tasks::Shelf;

/// For how many ticks of a level its name and the keys stay.
const INTRO_TICKS: u32 = 60;

pub struct Tester {
    level: PathBuf,
    /// The levels that follow, in order.
    next: Vec<PathBuf>,
    record: Option<PathBuf>,
    run: Run,
    clock: Clock,
    pub pad: Pad,
    pub is_paused: bool,
    /// A new level waits for the first button, so that nobody dies while reading its name.
    is_waiting: bool,
    pub shows_overlays: bool,
    camera: Camera,
    view: Option<View>,
    rested: f64,
    is_recorded: bool,
    pub trouble: Option<Error>,
}

impl Tester {
    /// `path` is a level, or a project to play from its first.
    pub fn new(path: &Path, record: Option<PathBuf>) -> Result<Self, Error> {
        let path = files::absolute(path);
        let mut next = Layout::of(&path).level_files();
        let level = if path.is_dir() {
            next.first().ok_or_else(|| Error::new(&path, "there are no levels here"))?.clone()
        } else {
            path
        };
        next.drain(..next.iter().position(|file| *file == level).map_or(next.len(), |at| at + 1));
        let run = Run::new(Shelf::default().stage(&level)?, Attempt::default(), false, false);
        if let Some(folder) = &record {
            std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make", &error))?;
        }
        let (clock, pad, camera) = Default::default();
        Ok(Self {
            level,
            next,
            record,
            run,
            clock,
            pad,
            is_paused: false,
            is_waiting: true,
            shows_overlays: false,
            camera,
            view: None,
            rested: 0.0,
            is_recorded: false,
            trouble: None,
        })
    }

    pub fn title(&self) -> String {
        Some(self.run.stage().level.settings().name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| files::stem(&self.level).to_string())
    }

    pub fn view_size(&self) -> crate::geometry::Size {
        self.run.stage().level.settings().view
    }

    pub fn is_moving(&self) -> bool {
        !self.is_paused && !self.is_waiting && (!self.run.head().state.is_over() || self.rested < GRACE)
    }

    /// Keeps the attempt as a replay, if that was asked for.
    pub fn keep_attempt(&mut self) {
        let Some(folder) = self.record.as_ref().filter(|_| self.run.ticks() > 0 && !self.is_recorded) else { return };
        let path = |name: &str| folder.join(format!("{name}.ron"));
        let outcome = self.run.fate().outcome.name().to_lowercase();
        let file = path(&names::unique(&format!("{}-{outcome}", files::stem(&self.level)), |name| path(name).exists()));
        let replay = self.run.attempt().to_replay(self.run.stage(), files::relative(&file, &self.level));
        (self.trouble, self.is_recorded) = (files::create(&file, ron::write(&replay.into()).as_bytes()).err(), true);
    }

    pub fn restart(&mut self) {
        self.keep_attempt();
        self.run = Run::new(self.run.stage().clone(), Attempt::default(), false, false);
        (self.view, self.rested, self.is_recorded, self.is_paused) = (None, 0.0, false, false);
        self.pad.start_over();
    }

    /// A level that cannot be read is passed over, and named.
    fn go_on(&mut self) {
        self.restart();
        self.is_waiting = true;
        while !self.next.is_empty() {
            let file = self.next.remove(0);
            match Shelf::default().stage(&file) {
                Ok(stage) => return (self.level, self.run) = (file, Run::new(stage, Attempt::default(), false, false)),
                Err(error) => self.trouble = Some(error),
            }
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        let outcome = self.run.head().state.outcome;
        self.is_waiting &= self.pad.is_idle();
        if outcome != Outcome::Running {
            self.keep_attempt();
            self.rested += seconds;
            if self.pad.take_press(Buttons::JUMP) && self.rested >= GRACE {
                if outcome == Outcome::Won { self.go_on() } else { self.restart() }
            }
        } else if self.is_moving() {
            for _ in 0..self.clock.advance(seconds, 1.0) {
                self.run.record(self.pad.next_tick());
            }
        }
    }

    /// Draws the view in the middle of `window`, scaled by whole pixels of the display.
    pub fn draw(&mut self, window: Area, density: f32, seconds: f64) -> Vec<Shape> {
        let size = Place::from(self.view_size());
        let fits = (f64::from(window.size().x) / size.x).min(f64::from(window.size().y) / size.y) * f64::from(density);
        let zoom = if fits >= 1.0 { fits.floor() } else { fits.max(1e-6) } / f64::from(density);
        let size = Pos::new((size.x * zoom) as f32, (size.y * zoom) as f32);
        let corner = (window.centre() - size * 0.5) * density;
        let area = Area::at(Pos::new(corner.x.round(), corner.y.round()) * (1.0 / density), size);

        let (moment, overlays) =
            (self.run.head(), if self.shows_overlays { Overlays::default() } else { Overlays::NONE });
        let is_running = !self.is_paused && !moment.state.is_over();
        let scene = Scene {
            blend: if is_running { self.clock.blend() } else { 1.0 },
            ..Scene::new(self.run.stage(), moment, overlays)
        };
        let mut view = View { area, centre: self.view.map(|view| view.centre).unwrap_or_default(), zoom, density };
        match self.view {
            None => self.camera.snap(&scene, &mut view),
            Some(_) if is_running => self.camera.follow(&scene, &mut view, seconds),
            Some(_) => {}
        }
        self.view = Some(view);

        let mut sketch = Sketch::new(view);
        scene.draw(&mut sketch);
        hud::draw_sparks(&scene, &mut sketch);
        hud::draw_score(&scene, &mut sketch, area, if zoom >= 2.0 { 18.0 } else { 13.0 });
        match moment.state.outcome {
            Outcome::Running if self.is_paused => {
                hud::draw_banner(&scene, &mut sketch, area, "Esc goes on, R restarts, B shows the boxes")
            }
            Outcome::Running if moment.state.tick < INTRO_TICKS => self.draw_intro(&mut sketch),
            Outcome::Running => {}
            Outcome::Won if self.next.is_empty() => {
                hud::draw_banner(&scene, &mut sketch, area, "That was the last level. Space plays it again")
            }
            Outcome::Won => hud::draw_banner(&scene, &mut sketch, area, "Space for the next level"),
            _ => hud::draw_banner(&scene, &mut sketch, area, "Space to try again"),
        }
        if let Some(error) = &self.trouble {
            sketch.caption(Pos::new(area.centre().x, area.max.y - 16.0), &error.to_string(), 12.0, palette::BAD);
        }
        sketch.finish()
    }

    fn draw_intro(&self, sketch: &mut Sketch) {
        let (area, fade) = (sketch.view.area, ((INTRO_TICKS - self.run.ticks()) as f32 / 30.0).min(1.0));
        let fire = if self.run.stage().player.shot.is_some() { "X fires, " } else { "" };
        let at = |down: f32| Pos::new(area.centre().x, area.min.y + 0.2 * area.size().y + down);
        sketch.caption(at(0.0), &self.title(), 24.0, palette::TEXT.faded(fade));
        sketch.caption(
            at(36.0),
            &format!("Arrows move, Space jumps, {fire}Esc pauses, B shows the boxes"),
            13.0,
            palette::FAINT.faded(fade),
        );
        if let Some(folder) = &self.record {
            let text = format!("Each attempt is kept in {}", files::shown(folder));
            sketch.caption(at(60.0), &text, 13.0, palette::FAINT.faded(fade));
        }
        if self.is_waiting {
            sketch.caption(at(96.0), "Move or jump to start", 16.0, palette::ACCENT);
        }
    }
}
