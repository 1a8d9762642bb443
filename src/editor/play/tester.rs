//! A play-test on the desktop: its levels come from disk, and its attempts go there.

use std::path::{Path, PathBuf};

use super::controls::Controls;
use crate::editor::bindings::Bindings;
use crate::files::{self, Disk, Error, Layout, names};
use crate::game::Stage;
use crate::geometry::Size;
use crate::model::Named;
use crate::playtest::{Legend, Levels, Playtest, Recording};
use crate::tasks::Loader;

pub struct Tester {
    pub game: Playtest<Controls>,
    /// The folder to keep attempts in.
    record: Option<PathBuf>,
}

impl Tester {
    /// `path` is a level, or a project to play from its first.
    pub fn new(path: &Path, record: Option<PathBuf>, bindings: Bindings) -> Result<Self, Error> {
        let path = files::absolute(path);
        let first = || OnDisk.files_beside(&path).into_iter().next();
        let level =
            if path.is_dir() { first().ok_or_else(|| Error::new(&path, "there are no levels here"))? } else { path };
        let mut game = Playtest::new(Box::new(OnDisk), level, Controls::default())?;
        game.legend = legend(&bindings, record.as_deref());
        game.input.bindings = bindings;
        if let Some(folder) = &record {
            std::fs::create_dir_all(folder).map_err(|error| Error::io(folder, "make", &error))?;
        }
        Ok(Self { game, record })
    }

    pub fn view_size(&self) -> Size {
        self.game.view_size()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.game.advance(seconds);
        self.save_recordings();
    }

    /// Keeps the attempt that is under way, as the window closes.
    pub fn keep_attempt(&mut self) {
        self.game.keep_attempt();
        self.save_recordings();
    }

    fn save_recordings(&mut self) {
        while let Some(recording) = self.game.take_recording() {
            if let Some(folder) = &self.record {
                self.game.trouble = save(&recording, folder).err();
            }
        }
    }
}

fn save(recording: &Recording, folder: &Path) -> Result<(), Error> {
    let level = &recording.room.file;
    let path = |name: &str| folder.join(format!("{name}.ron"));
    let replay = recording.to_replay(files::relative(&path("attempt"), level));
    let outcome = replay.expect.unwrap_or_default().name().to_lowercase();
    let name = names::unique(&format!("{}-{outcome}", files::stem(level)), |name| path(name).exists());
    files::save_document(&path(&name), &replay.into())
}

fn legend(bindings: &Bindings, record: Option<&Path>) -> Legend {
    let kept = record.map(|folder| format!("Each attempt is kept in {}", files::shown(folder)));
    Legend {
        remarks: ["Esc pauses, B shows the boxes".into()].into_iter().chain(kept).collect(),
        paused: Some("Esc goes on, R restarts, B shows the boxes".into()),
        ..bindings.legend()
    }
}

/// Reads a level afresh each time that it is entered.
struct OnDisk;

impl Levels for OnDisk {
    fn stage(&self, file: &Path) -> Result<Stage, Error> {
        Loader::default().stage(file)
    }

    fn files_beside(&self, file: &Path) -> Vec<PathBuf> {
        Layout::of(file).level_files(&Disk)
    }
}
