//! The editor with no window: open documents, undo, selection, tools, the running game and the command table.
//!
//! A window reads an [`Editor`], and changes it only by [`Editor::apply`] and [`Editor::update`].

mod actions;
mod arrange;
mod background;
mod canvas;
mod chores;
mod command;
mod dialog;
mod importing;
mod keys;
mod lab;
mod notices;
mod overlays;
mod pending;
mod perform;
mod play;
mod preferences;
mod project;
mod things;
mod tools;
mod workbench;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::actions::{Action, Menu, Switch, TABLE};
pub use self::arrange::Align;
pub use self::background::Background;
use self::canvas::Canvas;
use self::chores::Done;
pub use self::command::{Command, Cursor, Effect, Modifiers, Pointer, Surface};
pub use self::dialog::{Dialog, Pick, Reply};
pub use self::importing::{ImportDraft, Planned, SpriteDraft};
pub use self::keys::{Chord, GAME_KEYS, Key, POINTER_KEYS};
pub use self::lab::{Lab, Party};
use self::notices::Notices;
pub use self::play::{Breakpoint, Focus, Insight, Mode, Repair, SPEEDS, Session, Target, Tester};
pub use self::preferences::{Browser, Preferences, Tab, WindowLayout};
use self::project::{Autosave, History, Leaving, Reloader, Workspace};
pub use self::project::{Keep, Naming};
pub use self::things::ThingEdit;
pub use self::tools::{Hand, Tool};
pub use self::workbench::{SpriteEdit, Workbench, describe_job};
use crate::files::preferences::Home;
use crate::files::{self, Error, Layout, built_in};
use crate::game::Stage;
use crate::geometry::{Point, Size};
use crate::model::{Document, IdSet, Level, Name, Role, Settings, Sprite, limits};
use crate::tasks::Waker;

/// Seconds from a change of settings to their save.
const SETTINGS_DELAY: f64 = 0.5;

pub struct Editor {
    pub workspace: Workspace,
    pub history: History,
    /// The level on the canvas. A project may have none.
    pub level_file: Option<PathBuf>,
    pub selection: IdSet,
    pub hand: Hand,
    pub canvas: Canvas,
    pub workbench: Workbench,
    pub lab: Lab,
    /// Which of the two the arrow keys and Delete act on.
    pub focus: Surface,
    pub session: Session,
    pub insight: Insight,
    pub background: Background,
    pub dialog: Option<Dialog>,
    pub notices: Notices,
    pub preferences: Preferences,
    /// The replay that the next saved run replaces.
    pub recording_again: Option<PathBuf>,
    roles: BTreeMap<Name, Role>,
    leaving: Option<Leaving>,
    reloader: Reloader,
    autosave: Autosave,
    effects: Vec<Effect>,
    home: Home,
    stored_preferences: Preferences,
    settings_due: Option<f64>,
    /// The workspace's generation that everything else has caught up with, and whether a gesture was then open.
    synced: u64,
    was_in_gesture: bool,
    waker: Waker,
    /// In seconds, by the window's clock.
    now: f64,
    no_level: Level,
}

impl Editor {
    /// Opens `path`, or else the project that the current folder is in, or else a starter project.
    pub fn new(path: Option<&Path>, home: Home, waker: Waker) -> Result<Self, Error> {
        let path = path.map(files::absolute);
        if let Some(path) = &path {
            path.metadata().map_err(|error| Error::io(path, "open", &error))?;
        }
        let (mut notices, autosave) = (Notices::default(), Autosave::new(&home.recovery));
        let stored = home
            .load_settings::<Preferences>()
            .inspect_err(|error| notices.error(format!("The settings were reset. {error}")));
        let preferences = stored.ok().flatten().unwrap_or_default().mended();

        let is_own = |path: &&PathBuf| path.is_dir() || files::has_extension(path, "ron");
        let here = || Some(Layout::of(Path::new("."))).filter(|here| here.levels().is_dir());
        let layout = match path.as_ref().filter(is_own).map(|path| project::project_of(path)).or_else(here) {
            Some(layout) => layout,
            None => starter(&autosave, &home)?,
        };
        let no_level = Level::new(Settings::new(Size::new(640, 360)), "".into(), Point::new(-limits::PIXELS, 0));
        let workspace = Workspace::open(layout);
        let mut editor = Self {
            session: Session::new(Stage::new(&no_level, workspace.sprites()), preferences.keep_going),
            reloader: Reloader::new(&waker),
            stored_preferences: preferences.clone(),
            history: History::default(),
            level_file: None,
            selection: IdSet::default(),
            hand: Hand::default(),
            canvas: Canvas::default(),
            workbench: Workbench::default(),
            lab: Lab::default(),
            focus: Surface::Level,
            insight: Insight::default(),
            background: Background::default(),
            dialog: None,
            recording_again: None,
            roles: BTreeMap::new(),
            leaving: None,
            effects: Vec::new(),
            settings_due: None,
            synced: 0,
            was_in_gesture: false,
            now: 0.0,
            workspace,
            notices,
            preferences,
            autosave,
            home,
            waker,
            no_level,
        };
        editor.show_first(path.as_ref().filter(is_own).map(PathBuf::as_path));
        path.iter().filter(|path| !is_own(path)).for_each(|foreign| editor.open(foreign));
        if let Some(why) = editor.reloader.trouble() {
            editor.notices.error(format!("Changes on disk will not be noticed until a save: {why}"));
        }
        editor.offer_recovery();
        editor.sync();
        Ok(editor)
    }

    /// The level on the canvas, or a blank that stands in for none.
    pub fn level(&self) -> &Level {
        self.level_file.as_ref().and_then(|file| self.workspace.content(file)?.level()).unwrap_or(&self.no_level)
    }

    pub fn role(&self, sprite: &Name) -> Role {
        self.roles.get(sprite).copied().unwrap_or(Role::Scenery)
    }

    pub fn sprites_for(&self, role: Role) -> impl Iterator<Item = &Name> {
        self.roles.iter().filter(move |(_, own)| **own == role).map(|(name, _)| name)
    }

    /// What the window must do, that the editor cannot.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Lets time pass until `now`. Returns when it next needs to, if it does with no input.
    pub fn update(&mut self, now: f64) -> Option<f64> {
        let (seconds, was_moving) = (now - std::mem::replace(&mut self.now, now), self.canvas.is_animating);
        // After a rest, the time that has passed was not the game's.
        let seconds = if was_moving { seconds.max(0.0) } else { 0.0 };
        self.watch_files();
        self.finish_chores();
        self.update_import();
        self.scroll_at_edge(seconds);
        self.sync();
        self.advance_game(seconds);
        self.workbench.advance(seconds);
        self.update_background();
        self.keep_recovery_copy();
        self.store_preferences();

        let session = &self.session;
        self.canvas.is_animating = session.is_moving()
            || session.is_in_grace()
            || !session.run().is_caught_up()
            || self.workbench.animation.is_some()
            || self.edge_push().is_some();
        let import = if let Some(Dialog::Import(draft)) = &self.dialog { draft.due() } else { None };
        let due = [
            self.notices.age(now),
            self.reloader.due(),
            self.autosave.due(),
            self.background.due(now),
            self.settings_due,
            import,
        ];
        due.into_iter().flatten().chain(self.canvas.is_animating.then_some(now)).reduce(f64::min)
    }

    /// Whether any work in the background is under way or waiting to start.
    pub fn is_busy(&self) -> bool {
        let is_importing = matches!(&self.dialog, Some(Dialog::Import(draft)) if draft.is_busy());
        self.background.is_busy() || self.reloader.is_busy() || self.autosave.is_busy() || is_importing
    }

    fn advance_game(&mut self, seconds: f64) {
        if self.dialog.as_ref().is_some_and(Dialog::is_modal) && self.session.is_moving() {
            self.session.pause();
        }
        let was_moving = self.session.is_moving();
        if let Some(span) = self.session.advance(seconds) {
            let contact = crate::picture::describe_contact(self.session.stage(), span.key());
            self.notices.info(format!("Paused on a breakpoint of the Contacts tab: {contact}."));
        }
        if was_moving || self.session.is_moving() {
            self.follow_player(seconds);
        }
        let has_won =
            self.session.mode() == Mode::Live && self.session.run().fate().outcome == crate::model::Outcome::Won;
        if has_won && self.recording_again.is_some() {
            self.save_attempt(&self.attempt_shown());
        }
        let preferences = &self.preferences;
        self.insight.update(&self.session, preferences.trail && (preferences.near_misses || preferences.big_box));
    }

    /// Brings the game, the selection and the background work up to date with the documents.
    fn sync(&mut self) {
        if self.synced != self.workspace.generation {
            self.ensure_a_level();
            self.synced = self.workspace.generation;
            let (level, sprites) = (self.level().clone(), self.workspace.sprites().clone());
            if !self.session.stage().is_of(&level, &sprites) {
                self.session.restage(Stage::new(&level, &sprites), !self.was_in_gesture);
                self.background.level_changed(self.now);
            }
            self.background.project_changed(self.now);
            if self.selection.iter().any(|id| level.thing(id).is_none()) {
                self.selection = self.selection.iter().filter(|&id| level.thing(id).is_some()).collect();
            }
            self.roles = sprites
                .iter()
                .map(|(name, _)| (name.clone(), sprites.role(name, self.workspace.open_levels())))
                .collect();
            self.fill_hand();
            self.was_in_gesture = true;
        }
        self.was_in_gesture &= self.history.is_in_gesture();
        self.sync_workbench();
    }

    fn show_level(&mut self, file: &Path) {
        if self.level_file.as_deref() == Some(file) || self.workspace.content(file).and_then(Document::level).is_none()
        {
            return;
        }
        self.canvas.turn_to(self.level_file.as_deref(), file);
        self.level_file = Some(file.into());
        self.session.enter_level(file, Stage::new(self.level(), self.workspace.sprites()));
        (self.selection, self.recording_again) = (IdSet::default(), None);
        self.hand = self.hand.suiting(self.level());
        self.workbench.show(self.level().player().clone());
        self.background.enter_level(self.now);
        self.workspace.generation += 1;
        self.place_first_view();
    }

    fn forget_project(&mut self) {
        (self.level_file, self.selection, self.recording_again) = (None, IdSet::default(), None);
        self.session = Session::new(Stage::new(&self.no_level, self.workspace.sprites()), self.preferences.keep_going);
        (self.background, self.insight, self.synced) = (Background::default(), Insight::default(), 0);
        self.canvas.forget_views();
        self.workbench.sprite = None;
    }

    fn commit(&mut self) {
        self.history.commit(&mut self.workspace);
    }

    /// Changes the level as part of the gesture `name`.
    fn edit_level(&mut self, name: &str, change: impl FnOnce(&mut Level)) {
        self.put_level(name, self.level().clone(), change);
    }

    /// The same, but starting over from the level as the gesture found it. This is how a drag edits.
    fn redraft_level(&mut self, name: &str, change: impl FnOnce(&mut Level)) {
        let before =
            self.level_file.as_ref().and_then(|file| self.history.before(&self.workspace, name, file)?.level());
        self.put_level(name, before.unwrap_or(self.level()).clone(), change);
    }

    /// Whatever an edit makes, a file must be able to hold.
    fn put_level(&mut self, name: &str, mut level: Level, change: impl FnOnce(&mut Level)) {
        let (Some(file), before) = (self.level_file.clone(), level.clone()) else { return };
        change(&mut level);
        if level.listed() > limits::THINGS {
            return self.notices.info(format!("A level can have {} things.", limits::THINGS));
        }
        let sizes =
            [level.settings().size, level.settings().view].map(|size| crate::geometry::Rect::at(Point::ZERO, size));
        if !sizes.into_iter().all(limits::holds)
            || !level.changed_since(&before).all(crate::model::Thing::is_within_limits)
        {
            return self.notices.info(format!("Places and sizes must stay within {} px.", limits::PIXELS));
        }
        if !level.is_snapshot_of(self.level()) {
            self.history.put(&mut self.workspace, name, &file, Some(level.into()));
        }
    }

    fn edit_sprite(&mut self, name: &str, sprite: &Name, change: impl FnOnce(&mut Sprite)) {
        let Some(before) = self.workspace.sprites().get(sprite) else { return };
        let mut after = before.clone();
        change(&mut after);
        if !after.is_within_limits() {
            return self.notices.info("A sprite cannot hold that.");
        }
        if after != *before {
            let file = self.workspace.sprite_file(sprite);
            self.history.put(&mut self.workspace, name, &file, Some(Document::Sprite(Arc::new(after))));
        }
    }

    fn store_preferences(&mut self) {
        if self.preferences == self.stored_preferences {
            self.settings_due = None;
        } else if *self.settings_due.get_or_insert(self.now + SETTINGS_DELAY) <= self.now {
            self.write_preferences();
        }
    }

    fn write_preferences(&mut self) {
        (self.stored_preferences, self.settings_due) = (self.preferences.clone(), None);
        if let Err(error) = self.home.save_settings(&self.preferences) {
            self.notices.info(format!("The settings will not be remembered. {error}"));
        }
    }

    /// For a proper exit. Whatever is unsaved has been given up.
    pub fn close(&mut self) {
        if self.preferences != self.stored_preferences {
            self.write_preferences();
        }
        self.autosave.close();
    }
}

/// The shipped project, written out where it can be edited like any other until it is saved for good.
fn starter(autosave: &Autosave, home: &Home) -> Result<Layout, Error> {
    let folder = autosave
        .scratch()
        .ok_or_else(|| Error::new(&home.recovery, "no folder can be written for a starter project"))?;
    let layout = Layout::at(&folder);
    built_in::write_project(&layout).map(|_| layout)
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
