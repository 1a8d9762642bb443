//! The parts of the editor, and how they keep up with the documents and with time.

use std::path::{Path, PathBuf};

use crate::editor::answers::Answers;
use crate::editor::canvas::Canvas;
use crate::editor::command::Effect;
use crate::editor::documents::Documents;
use crate::editor::duel::DuelBench;
use crate::editor::lab::Lab;
use crate::editor::notices::{Notice, Notices, Result};
use crate::editor::overlays::CanvasPicture;
use crate::editor::pending::{Clock, earliest};
use crate::editor::play::{Insight, Mode, Session};
use crate::editor::preferences::{PreferenceFile, Preferences, Tab};
use crate::editor::project::{Dialog, OpenProject, Request};
use crate::editor::replays::Replays;
use crate::editor::selection::Selection;
use crate::editor::tools::{LevelView, Tool, Toolbox};
use crate::editor::traces::OpenTrace;
use crate::editor::workbench::Workbench;
use crate::editor::world::World;
use crate::files::Error;
use crate::files::preferences::Home;
use crate::game::{Origin, Stage};
use crate::model::{DocumentKind, Level, Outcome};
use crate::picture::{Shape, describe_contact};
use crate::playtest;
use crate::tasks::Waker;

pub struct Editor {
    pub project: OpenProject,
    pub selection: Selection,
    pub canvas: Canvas,
    pub tools: Toolbox,
    pub workbench: Workbench,
    pub duel: DuelBench,
    pub lab: Lab,
    pub world: World,
    pub session: Session,
    pub insight: Insight,
    pub answers: Answers,
    pub trace: Option<OpenTrace>,
    pub notices: Notices,
    pub preferences: Preferences,
    pub(super) preference_file: PreferenceFile,
    pub(super) effects: Vec<Effect>,
    /// The generation of the documents, and the visit to a level, that the parts have caught up with.
    generation: u64,
    level_visit: u64,
    /// Whether the last update asked for the next frame at once.
    is_animating: bool,
}

impl Editor {
    /// Opens `path`, or else the project that the current folder is in, or else a starter project.
    pub fn new(path: Option<&Path>, home: Home, waker: Waker) -> std::result::Result<Self, Error> {
        let project = OpenProject::new(path, &home.recovery, Clock { now: 0.0, waker })?;
        let mut preference_file = PreferenceFile::new(home);
        let stored = preference_file.load();
        let mut editor = Self {
            session: Session::new(Stage::new(project.documents.level(), project.documents.sprites()), false),
            project,
            selection: Selection::default(),
            canvas: Canvas::default(),
            tools: Toolbox::default(),
            workbench: Workbench::default(),
            duel: DuelBench::default(),
            lab: Lab::default(),
            world: World::default(),
            insight: Insight::default(),
            answers: Answers::default(),
            trace: None,
            notices: Notices::default(),
            preferences: stored.clone().unwrap_or_default(),
            preference_file,
            effects: Vec::new(),
            generation: 0,
            level_visit: 0,
            is_animating: false,
        };
        editor.report(stored.map(|_| ()));
        editor.sync();
        Ok(editor)
    }

    pub fn documents(&self) -> &Documents {
        &self.project.documents
    }

    /// The level on the canvas, or a blank that stands in for none.
    pub fn level(&self) -> &Level {
        self.project.documents.level()
    }

    pub fn level_view(&self) -> LevelView<'_> {
        LevelView::new(&self.session, &self.canvas, &self.preferences)
    }

    pub fn canvas_picture(&self) -> CanvasPicture<'_> {
        let Self { project, session, insight, answers, selection, tools, .. } = self;
        let kit = &tools.templates.tiles;
        let mut level = self.level_view();
        level.scene.spotlight = kit.layer.filter(|_| kit.dims_others && tools.tool == Tool::Tile);
        let inquest = self.trace.as_ref().filter(|trace| trace.is_on_timeline(session)).and_then(OpenTrace::inquest);
        CanvasPicture { level, documents: &project.documents, session, insight, answers, inquest, selection, tools }
    }

    pub fn world_picture(&self) -> Vec<Shape> {
        let findings = self.answers.advice.world.fresh().map_or(&[][..], Vec::as_slice);
        self.world.draw(self.documents().level_file(), findings)
    }

    pub(super) fn replays(&mut self) -> Replays<'_> {
        Replays { project: &mut self.project, session: &mut self.session }
    }

    /// What the window must do, that the editor cannot.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(super) fn report(&mut self, result: Result) {
        if let Err(notice) = result {
            self.notices.add(notice);
        }
    }

    /// Whether any work in the background is under way or waiting to start.
    pub fn is_busy(&self) -> bool {
        self.project.is_busy()
            || self.answers.is_busy()
            || self.trace.as_ref().is_some_and(OpenTrace::is_busy)
            || self.duel.map.is_busy()
    }

    /// Lets time pass until `now`. Returns when it next needs to, if it does with no input.
    pub fn update(&mut self, now: f64) -> Option<f64> {
        // After a rest, the time that has passed was not the game's.
        let seconds = if self.is_animating { (now - self.project.clock.now).max(0.0) } else { 0.0 };
        self.project.clock.now = now;
        self.project.update();
        let is_scrolling = self.scroll_at_edge(seconds);
        self.sync();
        self.advance_game(seconds);
        self.workbench.advance(seconds);
        self.duel.update(&self.project.documents, &self.workbench, &self.project.clock, seconds);
        self.follow_playtests();
        self.follow_trace();
        self.answers.follow_proposal(self.workbench.proposed(), &self.project.documents, &self.project.clock);
        let answered = self.answers.update(
            &self.project.documents,
            &self.session,
            &self.preferences,
            self.world.is_open,
            &self.project.clock,
        );
        self.report(answered);
        let stored = self.preference_file.update(&self.preferences, now);
        self.report(stored);

        let has_painted = self.world.paint_a_room();
        self.is_animating = has_painted
            || self.session.is_animating()
            || self.workbench.animation.is_some()
            || self.duel.is_playing()
            || is_scrolling;
        let notices = self.notices.age(now);
        let answers = self.answers.due(&self.project.clock);
        let trace = self.trace.as_ref().and_then(OpenTrace::due);
        earliest([
            notices,
            answers,
            trace,
            self.project.due(),
            self.preference_file.due(),
            self.is_animating.then_some(now),
        ])
    }

    fn scroll_at_edge(&mut self, seconds: f64) -> bool {
        if !self.tools.is_dragging() {
            return false;
        }
        let is_scrolling = self.canvas.scroll_at_edge(self.level().bounds(), seconds);
        let dragged = self.continue_drag();
        self.report(dragged);
        is_scrolling
    }

    pub(super) fn continue_drag(&mut self) -> Result {
        let level = LevelView::new(&self.session, &self.canvas, &self.preferences);
        self.tools.continue_drag(&level, &mut self.selection, &mut self.project.documents)
    }

    fn advance_game(&mut self, seconds: f64) {
        if self.project.is_asking() && self.session.is_moving() {
            self.session.pause();
        }
        let wants_restart = self.session.take_restart_press();
        if wants_restart || self.session.is_at_exit() {
            match self.way_on() {
                Some((file, origin)) => self.walk_into(&file, origin),
                None if wants_restart => self.session.try_again(),
                None => {}
            }
        }
        let was_moving = self.session.is_moving();
        if let Some(span) = self.session.advance(seconds) {
            let contact = describe_contact(self.session.stage(), span.key());
            self.notices.add(Notice::info(format!("Paused on a breakpoint of the Contacts tab: {contact}.")));
        }
        // After a restart or a seek, the scrolling view is not where the camera last saw it.
        if self.tools.is_pressed() || seconds == 0.0 || self.session.playhead() <= 1 {
            self.canvas.stop_following();
        }
        if was_moving && !self.tools.is_pressed() {
            self.canvas.follow_player(&self.session.scene(self.preferences.overlays), seconds);
        }
        let has_won = self.session.mode() == Mode::Live && self.session.run().fate().outcome == Outcome::Won;
        if has_won && self.session.recording_again.is_some() {
            let attempt = self.session.attempt_shown();
            let saved = self.replays().save(&attempt);
            self.report(saved);
            self.sync();
        }
        let shown = &self.preferences;
        self.insight.update(&self.session, shown.trail && (shown.near_misses || shown.big_box));
    }

    fn way_on(&self) -> Option<(PathBuf, Origin)> {
        playtest::way_on(self.session.stage(), &self.session.moment().state, self.documents().level_file()?)
    }

    fn walk_into(&mut self, level: &Path, origin: Origin) {
        if let Err(error) = self.project.documents.load(level, Some(DocumentKind::Level)) {
            self.session.pause();
            return self.notices.add(error.into());
        }
        self.project.documents.show_level(level);
        self.sync();
        self.session.play_from(origin);
    }

    /// Brings every part up to date with the documents, and does what the project has asked for.
    pub(super) fn sync(&mut self) {
        loop {
            let requests = self.project.take_requests();
            if requests.iter().any(|request| matches!(request, Request::StartOver)) {
                self.start_over();
            }
            self.follow_documents();
            if requests.is_empty() {
                break;
            }
            for request in requests {
                let served = self.serve(request);
                self.report(served);
            }
        }
    }

    fn start_over(&mut self) {
        self.session = Session::new(self.session.stage().clone(), self.preferences.keep_going);
        self.answers = Answers::default();
        self.trace = None;
        self.insight = Insight::default();
        self.tools = Toolbox::default();
        self.world = World::default();
        self.canvas.forget_levels();
        self.level_visit = 0;
    }

    fn follow_documents(&mut self) {
        for error in self.project.documents.show_some_level() {
            self.notices.add(error.into());
        }
        self.world.follow(&mut self.project.documents);
        let documents = &self.project.documents;
        let level = documents.level();
        self.session.follow(documents);
        if self.session.controls.bindings != self.preferences.bindings {
            self.session.controls.bindings = self.preferences.bindings.clone();
        }
        if self.level_visit != documents.level_visit {
            self.level_visit = documents.level_visit;
            self.selection.things = Default::default();
            self.selection.cells = None;
            self.canvas.turn_to(documents.level_name(), &self.session.scene(self.preferences.overlays));
            self.tools.enter_level(level);
            self.workbench.show(level.player().clone());
            self.answers.enter_level();
        }
        if self.generation != documents.generation {
            self.generation = documents.generation;
            self.selection.retain(level, |_| true);
            self.tools.templates.refill(documents);
            self.answers.follow(documents, self.session.stage(), &self.project.clock);
        }
        if self.selection.is_new {
            self.selection.is_new = false;
            // Nothing is placed or picked unseen.
            for (_, thing) in self.selection.of(level) {
                self.preferences.hidden.set(thing.layer(), false);
            }
            let placed = self.selection.single(level).filter(|(_, thing)| thing.rect().is_none());
            if let Some(sprite) = placed.and_then(|(_, thing)| thing.sprite()) {
                self.workbench.show(sprite.clone());
            }
        }
        self.tools.follow(documents);
        if let Some(sheet) = self.tools.sheet().filter(|_| !self.workbench.is_expanded) {
            self.workbench.show(sheet.clone());
        }
        self.workbench.follow(documents);
    }

    /// Attempts that have just been read are shown, in a level that has some.
    fn follow_playtests(&mut self) {
        let playtests = &mut self.answers.playtests;
        let Some(news) = playtests.update(&self.project.documents, self.session.stage(), &self.project.clock) else {
            return;
        };
        self.notices.add(news);
        let levels = &playtests.sorted.levels;
        let is_shown = levels.iter().any(|level| Some(&*level.file) == self.project.documents.level_file());
        if let Some(file) = levels.first().filter(|_| !is_shown).map(|level| level.file.clone()) {
            let shown = self.project.show_document(&file);
            self.report(shown);
            self.sync();
        }
        // One attempt that was opened by itself is being watched.
        if self.session.mode() != Mode::Watching {
            self.preferences.layout.tab = Tab::Testers;
        }
    }

    fn follow_trace(&mut self) {
        let Some(trace) = &mut self.trace else { return };
        let sprites = self.project.documents.sprites();
        let is_matching = matches!(self.project.dialog, Some(Dialog::Match));
        let player = self.workbench.sprite.as_ref().filter(|_| is_matching).map(|name| sprites.or_placeholder(name));
        let has_changed = trace.update(&mut self.session, self.preferences.trace_axes, player, &self.project.clock);
        if has_changed && self.session.playhead() == self.session.run().ticks() {
            self.bring_player_into_view();
        }
    }
}
