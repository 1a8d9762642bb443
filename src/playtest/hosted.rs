//! A play-test of a project in memory, in numbers, text and bytes: what the `engine` crate hands to the web page.

use std::path::Path;

use itertools::Itertools;

use super::input::Presses;
use super::levels::imagined_file;
use super::paint_list::Gallery;
use super::{Legend, Playtest, legend};
use crate::files::{Error, ron};
use crate::geometry::Size;
use crate::model::{Buttons, Named, Outcome, Project};
use crate::picture::{Area, Pos};

/// A play-test whose host is not written in Rust.
pub struct Hosted {
    project: Project,
    playtest: Playtest<Presses>,
    gallery: Gallery,
    /// The seconds that have passed since the last picture.
    undrawn: f64,
}

impl Hosted {
    /// Waits at the start of the first level.
    ///
    /// # Errors
    ///
    /// If there are no levels.
    pub fn new(project: &Project) -> Result<Self, Error> {
        let (first, _) =
            project.levels().next().ok_or_else(|| Error::new(Path::new("the project"), "it has no levels"))?;
        let playtest = Playtest::new(Box::new(project.clone()), imagined_file(first), Presses::default())?;
        Ok(Self { project: project.clone(), playtest, gallery: Gallery::default(), undrawn: 0.0 })
    }

    /// Waits at the start of the level at this place in the project, if there is one.
    pub fn open(&mut self, place: usize) {
        if let Some((name, _)) = self.project.levels.get(place) {
            self.playtest.trouble = self.playtest.open(imagined_file(name)).err();
        }
    }

    /// The place in the project of the level that is being played.
    pub fn level(&self) -> usize {
        self.project.place_of(self.playtest.file()).unwrap_or_default()
    }

    /// How the attempt on the screen stands.
    pub fn outcome(&self) -> Outcome {
        self.playtest.outcome()
    }

    /// How much of the level is seen at once.
    pub fn view_size(&self) -> Size {
        self.playtest.view_size()
    }

    /// The buttons that this level's player has a use for.
    pub fn buttons_used(&self) -> Buttons {
        legend::used_by(&self.playtest.stage().player)
    }

    /// Names the keys, a line for each button, and gives lines to show as a level begins.
    pub fn set_legend(&mut self, keys: &str, remarks: &str) {
        let lines = |text: &str| text.lines().map(String::from).collect();
        self.playtest.legend = Legend { keys: lines(keys), remarks: lines(remarks), paused: None };
    }

    /// Call each time that the buttons change.
    pub fn hold(&mut self, buttons: Buttons) {
        self.playtest.input.hold(buttons);
    }

    /// Stops time, or lets it go on.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.playtest.is_paused = is_paused;
    }

    /// Shows or hides the boxes and the side labels.
    pub fn show_boxes(&mut self, shows: bool) {
        self.playtest.shows_overlays = shows;
    }

    /// Begins the level again.
    pub fn restart(&mut self) {
        self.playtest.restart();
    }

    /// Lets `seconds` pass. Returns a word for each thing that happened, such as `jump pickup won`.
    pub fn advance(&mut self, seconds: f64) -> String {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.undrawn += seconds;
        let happenings = self.playtest.advance(seconds);
        let ending = happenings.ending.map(Named::name);
        happenings.events.iter().map(Named::name).chain(ending).join(" ").to_ascii_lowercase()
    }

    /// The shapes for a screen of `width` by `height` units, each of `density` pixels. None if it has no size.
    pub fn draw(&mut self, width: f32, height: f32, density: f32) -> Vec<u8> {
        if ![width, height, density].iter().all(|side| (1e-3..1e5).contains(side)) {
            return Vec::new();
        }
        let window = Area::at(Pos::default(), Pos::new(width, height));
        let seconds = std::mem::take(&mut self.undrawn);
        self.gallery.flatten(self.playtest.draw(window, density, seconds))
    }

    /// An image that the last shapes named.
    pub fn image(&self, number: u32) -> Option<Vec<u8>> {
        self.gallery.image(number)
    }

    /// Marks this moment with a few words.
    pub fn note(&mut self, text: &str) {
        self.playtest.note(text);
    }

    /// Offers the attempt as far as it has got to [`Self::take_attempt`].
    pub fn keep_attempt(&mut self) {
        self.playtest.keep_attempt();
    }

    /// The next attempt to store: its number, and its text as a replay in `levels/replays/`.
    pub fn take_attempt(&mut self) -> Option<(u32, String)> {
        let recording = self.playtest.take_recording()?;
        let (name, _) = self.project.levels.get(self.project.place_of(&recording.room.file)?)?;
        Some((recording.number, ron::write(&recording.to_replay(format!("../{name}.ron")).into())))
    }
}
