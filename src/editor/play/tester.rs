//! The game alone, as a play-tester is handed it.

use std::path::{Path, PathBuf};

use super::session::Session;
use crate::editor::bindings::Bindings;
use crate::files::{self, Disk, Error, Layout, names};
use crate::game::Origin;
use crate::geometry::Size;
use crate::model::{Button, Named, Outcome};
use crate::picture::camera::FollowCamera;
use crate::picture::{Area, Overlays, Place, Pos, Shape, Sketch, View, hud, palette};
use crate::tasks::Loader;

/// For how many ticks of a level its name and the keys stay.
const INTRO_TICKS: u32 = 60;

pub struct Tester {
    level: PathBuf,
    /// The levels that follow, in order.
    next: Vec<PathBuf>,
    record: Option<PathBuf>,
    pub session: Session,
    pub is_paused: bool,
    /// A new level waits for the first button, so that nobody dies while reading its name.
    is_waiting: bool,
    pub shows_overlays: bool,
    camera: FollowCamera,
    view: Option<View>,
    is_recorded: bool,
    trouble: Option<Error>,
}

impl Tester {
    /// `path` is a level, or a project to play from its first.
    pub fn new(path: &Path, record: Option<PathBuf>, bindings: Bindings) -> Result<Self, Error> {
        let path = files::absolute(path);
        let first = || Layout::of(&path).level_files(&Disk).into_iter().next();
        let level =
            if path.is_dir() { first().ok_or_else(|| Error::new(&path, "there are no levels here"))? } else { path };
        let next = levels_after(&level);
        let mut session = Session::new(Loader::default().stage(&level)?, false);
        session.controls.bindings = bindings;
        session.restart();
        if let Some(folder) = &record {
            std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make", &error))?;
        }
        Ok(Self {
            level,
            next,
            record,
            session,
            is_paused: false,
            is_waiting: true,
            shows_overlays: false,
            camera: FollowCamera::default(),
            view: None,
            is_recorded: false,
            trouble: None,
        })
    }

    pub fn title(&self) -> String {
        let name = &self.session.stage().level.settings().name;
        if name.is_empty() { files::stem(&self.level).to_string() } else { name.clone() }
    }

    pub fn view_size(&self) -> Size {
        self.session.stage().level.settings().view
    }

    pub fn is_moving(&self) -> bool {
        !self.is_paused && !self.is_waiting && self.session.is_animating()
    }

    /// Keeps the attempt as a replay, if that was asked for.
    pub fn keep_attempt(&mut self) {
        let run = self.session.run();
        let Some(folder) = self.record.as_ref().filter(|_| run.ticks() > 0 && !self.is_recorded) else { return };
        let path = |name: &str| folder.join(format!("{name}.ron"));
        let outcome = run.fate().outcome.name().to_lowercase();
        let file = path(&names::unique(&format!("{}-{outcome}", files::stem(&self.level)), |name| path(name).exists()));
        let replay = run.attempt().to_replay(run.stage(), files::relative(&file, &self.level));
        self.trouble = files::save_document(&file, &replay.into()).err();
        self.is_recorded = true;
    }

    pub fn restart(&mut self) {
        self.begin(Session::restart);
    }

    fn begin(&mut self, how: impl FnOnce(&mut Session)) {
        self.keep_attempt();
        how(&mut self.session);
        self.view = None;
        self.is_recorded = false;
        self.is_paused = false;
    }

    /// A level that cannot be read is passed over, and named.
    fn go_to_next_level(&mut self) {
        self.is_waiting = true;
        while !self.next.is_empty() {
            let file = self.next.remove(0);
            match Loader::default().stage(&file) {
                Ok(stage) => {
                    self.session.enter_level(None, stage);
                    self.level = file;
                    return;
                }
                Err(error) => self.trouble = Some(error),
            }
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.is_waiting &= self.session.controls.is_idle();
        if self.is_moving() {
            self.session.advance(seconds);
        }
        let outcome = self.session.moment().state.outcome;
        if outcome != Outcome::Running {
            self.keep_attempt();
        }
        if let Some((file, origin)) = self.session.way_on(&self.level) {
            self.go_through_exit(file, origin);
        }
        let wants_more = self.session.take_restart_press();
        if wants_more && outcome == Outcome::Won {
            self.go_to_next_level();
            self.restart();
        } else if wants_more {
            self.begin(Session::try_again);
        }
    }

    /// An exit whose level cannot be read is like a goal.
    fn go_through_exit(&mut self, file: PathBuf, origin: Origin) {
        match Loader::default().stage(&file) {
            Ok(stage) => {
                self.session.enter_level(None, stage);
                self.next = levels_after(&file);
                self.level = file;
                self.begin(|session| session.play_from(origin));
            }
            Err(error) => self.trouble = Some(error),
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

        let scene = self.session.scene(if self.shows_overlays { Overlays::default() } else { Overlays::NONE });
        let state = &scene.moment.state;
        let is_running = !self.is_paused && !state.is_over();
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
        let jump = self.session.controls.bindings.spelled(Button::Jump);
        let hint = match state.outcome {
            Outcome::Running => self.is_paused.then(|| "Esc goes on, R restarts, B shows the boxes".into()),
            Outcome::Won if self.next.is_empty() => Some(format!("That was the last level. {jump} plays it again")),
            Outcome::Won => Some(format!("{jump} for the next level")),
            _ => Some(format!("{jump} to try again")),
        };
        match hint {
            Some(hint) => hud::draw_banner(&scene, &mut sketch, area, &hint),
            None if state.tick < INTRO_TICKS => self.draw_intro(&mut sketch, state.tick),
            None => {}
        }
        if let Some(error) = &self.trouble {
            sketch.caption(Pos::new(area.centre().x, area.max.y - 16.0), &error.to_string(), 12.0, palette::BAD);
        }
        sketch.finish()
    }

    fn draw_intro(&self, sketch: &mut Sketch, tick: u32) {
        let area = sketch.view.area;
        let fade = ((INTRO_TICKS - tick) as f32 / 30.0).min(1.0);
        let keys = self.session.controls.bindings.summary(&self.session.stage().player);
        let at = |down: f32| Pos::new(area.centre().x, area.min.y + 0.2 * area.size().y + down);
        sketch.caption(at(0.0), &self.title(), 24.0, palette::TEXT.faded(fade));
        sketch.caption(at(36.0), &keys, 13.0, palette::FAINT.faded(fade));
        sketch.caption(at(58.0), "Esc pauses, B shows the boxes", 13.0, palette::FAINT.faded(fade));
        if let Some(folder) = &self.record {
            let text = format!("Each attempt is kept in {}", files::shown(folder));
            sketch.caption(at(80.0), &text, 13.0, palette::FAINT.faded(fade));
        }
        if self.is_waiting {
            sketch.caption(at(112.0), "Move or jump to start", 16.0, palette::ACCENT);
        }
    }
}

fn levels_after(level: &Path) -> Vec<PathBuf> {
    Layout::of(level).level_files(&Disk).into_iter().skip_while(|file| file != level).skip(1).collect()
}
