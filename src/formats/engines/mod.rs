//! A whole project, as the files that some engine or loader wants.

pub mod fields;
pub mod godot;
pub mod json;

use std::collections::BTreeMap;
use std::path::Path;

use image::RgbaImage;

use crate::analysis::tiles::merging::merged;
use crate::files;
use crate::game::Stage;
use crate::model::Thing;

/// What an export holds.
#[derive(Default)]
pub struct Parcel {
    /// By their paths inside the export, with forward slashes.
    pub files: BTreeMap<String, Vec<u8>>,
    /// What the designer should know of it.
    pub notes: Vec<String>,
}

impl Parcel {
    pub fn put(&mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), contents.into());
    }

    pub fn put_picture(&mut self, path: &str, pixels: &RgbaImage) -> Result<(), String> {
        let bytes = files::art::encode(Path::new(path), pixels).map_err(|error| error.to_string())?;
        self.put(path, bytes);
        Ok(())
    }
}

/// Every platform and zone that never moves, the cells' too, in few rectangles.
pub fn collision(stage: &Stage) -> Vec<Thing> {
    let is_fixed =
        |thing: &Thing| thing.path().is_none() && (thing.platform_kind().is_some() || thing.zone_kind().is_some());
    merged(stage.all(is_fixed).map(|(_, shape)| shape.into_owned()))
}

/// Says which level could not be exported.
pub fn in_level(name: &str) -> impl Fn(String) -> String {
    move |why| format!("the level {name:?}: {why}")
}
