//! The settings that come back on the next start.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

use super::bindings::Bindings;
use super::notices::{Notice, Result};
use crate::analysis::trace::Axes;
use crate::files::preferences::Home;
use crate::model::{EnumSet, Layer, Named};
use crate::picture::{Overlay, Overlays};
use crate::tasks::export::Target;

/// Seconds from a change of settings to their save.
const DELAY: f64 = 0.5;
const MOST_RECENT: usize = 8;

/// A field that is missing takes its default and one that is unknown is passed over, so fields can be added freely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub version: u32,
    pub overlays: Overlays,
    #[serde(rename = "hidden_layers")]
    pub hidden: EnumSet<Layer>,
    #[serde(rename = "locked_layers")]
    pub locked: EnumSet<Layer>,
    pub grid_size: i32,
    pub grid: bool,
    pub snap_to_grid: bool,
    pub snap_to_neighbours: bool,
    pub inset: bool,
    pub minimap: bool,
    pub trail: bool,
    pub near_misses: bool,
    pub tight_jumps: bool,
    pub difficulty: bool,
    pub jump_arcs: bool,
    pub big_box: bool,
    pub deaths: bool,
    pub reach: bool,
    pub keep_going: bool,
    pub phantoms: bool,
    pub onion_skin: bool,
    pub symmetric_sides: bool,
    /// Whether movement is given in cells of the grid, and not in pixels.
    pub in_cells: bool,
    pub bindings: Bindings,
    pub layout: WindowLayout,
    pub recent: Vec<PathBuf>,
    #[serde(serialize_with = "storable_exports")]
    pub exports: Exports,
    pub trace_axes: Axes,
}

/// How each project was last exported, by its folder.
pub type Exports = BTreeMap<PathBuf, ExportChoices>;

/// A path that is not Unicode cannot be stored.
fn storable_exports<S: Serializer>(exports: &Exports, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer
        .collect_map(exports.iter().filter(|(root, choices)| root.to_str().and(choices.folder.to_str()).is_some()))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExportChoices {
    pub target: Target,
    pub folder: PathBuf,
    pub on_save: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: 2,
            overlays: Overlays::default(),
            hidden: EnumSet::EMPTY,
            locked: EnumSet::EMPTY,
            grid_size: 8,
            grid: false,
            snap_to_grid: true,
            snap_to_neighbours: true,
            inset: true,
            minimap: true,
            trail: true,
            near_misses: true,
            tight_jumps: true,
            difficulty: true,
            jump_arcs: false,
            big_box: false,
            deaths: false,
            reach: false,
            keep_going: false,
            phantoms: true,
            onion_skin: false,
            symmetric_sides: true,
            in_cells: false,
            bindings: Bindings::default(),
            layout: WindowLayout::default(),
            recent: Vec::new(),
            exports: Exports::new(),
            trace_axes: Axes::default(),
        }
    }
}

impl Preferences {
    pub const GRID_SIZES: std::ops::RangeInclusive<i32> = 1..=1024;

    pub fn set_grid_size(&mut self, size: i32) {
        self.grid_size = size.clamp(*Self::GRID_SIZES.start(), *Self::GRID_SIZES.end());
    }

    /// The step that things are placed by.
    pub fn snap_step(&self) -> i32 {
        if self.snap_to_grid { self.grid_size } else { 1 }
    }

    /// Whether things of this layer can be picked.
    pub fn can_touch(&self, layer: Layer) -> bool {
        !self.hidden.has(layer) && !self.locked.has(layer)
    }

    pub fn remember_project(&mut self, root: &Path) {
        // A path that is not Unicode could not be stored.
        if root.to_str().is_some() {
            self.recent.retain(|other| other != root);
            self.recent.insert(0, root.into());
            self.recent.truncate(MOST_RECENT);
        }
    }
}

/// What version 1 stored as bits, where later ones have names.
#[derive(Default, Deserialize)]
#[serde(default)]
struct FirstVersion {
    overlays: FirstOverlays,
    hidden: Bits,
    locked: Bits,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct FirstOverlays {
    off: u32,
}

#[derive(Default, Deserialize)]
struct Bits(u32);

impl FirstVersion {
    fn upgrade(self, preferences: &mut Preferences) {
        fn named<T: Named>(bits: u32, names: &str) -> EnumSet<T> {
            (0..)
                .zip(names.split(' '))
                .filter(|(at, _)| bits >> at & 1 == 1)
                .filter_map(|(_, name)| T::named(name))
                .collect()
        }
        const LAYERS: &str = "scenery platform goal pickup virus start";
        preferences.version = Preferences::default().version;
        preferences.hidden = named(self.hidden.0, LAYERS);
        preferences.locked = named(self.locked.0, LAYERS);
        preferences.overlays.switched_off =
            named::<Overlay>(self.overlays.off, "Feet Death Bonus Head Sides Custom Platforms Paths");
    }
}

/// Keeps the settings' file up to date.
pub struct PreferenceFile {
    home: Home,
    stored: Preferences,
    due: Option<f64>,
}

impl PreferenceFile {
    pub fn new(home: Home) -> Self {
        Self { home, stored: Preferences::default(), due: None }
    }

    pub fn load(&mut self) -> Result<Preferences> {
        let reset = |error| Notice::error(format!("The settings were reset. {error}"));
        let mut preferences: Preferences = self.home.load_settings().map_err(reset)?.unwrap_or_default();
        if preferences.version == 1 {
            self.home.load_settings::<FirstVersion>().map_err(reset)?.unwrap_or_default().upgrade(&mut preferences);
        }
        preferences.set_grid_size(preferences.grid_size);
        self.stored = preferences.clone();
        Ok(preferences)
    }

    pub fn due(&self) -> Option<f64> {
        self.due
    }

    /// Saves a change once it is a little old.
    pub fn update(&mut self, preferences: &Preferences, now: f64) -> Result {
        self.due = (*preferences != self.stored).then(|| self.due.unwrap_or(now + DELAY));
        if self.due.is_some_and(|due| due <= now) { self.save(preferences) } else { Ok(()) }
    }

    pub fn save(&mut self, preferences: &Preferences) -> Result {
        self.due = None;
        if *preferences == self.stored {
            return Ok(());
        }
        self.stored = preferences.clone();
        let forgotten = |error| Notice::info(format!("The settings will not be remembered. {error}"));
        self.home.save_settings(preferences).map_err(forgotten)
    }
}

/// Sizes are in points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowLayout {
    pub width: u16,
    pub height: u16,
    pub maximized: bool,
    pub left: u16,
    pub right: u16,
    pub bottom: u16,
    pub browser: Browser,
    pub tab: Tab,
}

impl Default for WindowLayout {
    fn default() -> Self {
        Self {
            width: 1280,
            height: 720,
            maximized: false,
            left: 200,
            right: 300,
            bottom: 176,
            browser: Browser::Project,
            tab: Tab::Timeline,
        }
    }
}

/// What the left panel lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Browser {
    Project,
    Things,
    History,
}

/// What the lower panel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Timeline,
    Contacts,
    #[serde(rename = "Runs")]
    Replays,
    Problems,
    Links,
    Testers,
    Trace,
}
