//! The settings that come back on the next start.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::picture::{Layers, Overlays};

/// A field that is missing takes its default and one that is unknown is passed over, so fields can be added freely.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub version: u32,
    pub overlays: Overlays,
    pub hidden: Layers,
    pub locked: Layers,
    pub grid_size: i32,
    pub grid: bool,
    pub snap_to_grid: bool,
    pub snap_to_neighbours: bool,
    pub inset: bool,
    pub minimap: bool,
    pub trail: bool,
    pub near_misses: bool,
    pub tight_jumps: bool,
    pub jump_arcs: bool,
    pub big_box: bool,
    pub deaths: bool,
    pub reach: bool,
    pub keep_going: bool,
    pub phantoms: bool,
    pub onion_skin: bool,
    pub symmetric_sides: bool,
    pub layout: WindowLayout,
    pub recent: Vec<PathBuf>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            version: 1,
            overlays: Overlays::default(),
            hidden: Layers::default(),
            locked: Layers::default(),
            grid_size: 8,
            grid: false,
            snap_to_grid: true,
            snap_to_neighbours: true,
            inset: true,
            minimap: true,
            trail: true,
            near_misses: true,
            tight_jumps: true,
            jump_arcs: false,
            big_box: false,
            deaths: false,
            reach: false,
            keep_going: false,
            phantoms: true,
            onion_skin: false,
            symmetric_sides: true,
            layout: WindowLayout::default(),
            recent: Vec::new(),
        }
    }
}

impl Preferences {
    pub const GRID_SIZES: std::ops::RangeInclusive<i32> = 1..=1024;

    /// The same, with whatever was mistyped into the file brought into range.
    pub fn mended(self) -> Self {
        Self { grid_size: self.grid_size.clamp(*Self::GRID_SIZES.start(), *Self::GRID_SIZES.end()), ..self }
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
    Runs,
    Problems,
}
