//! A whole project, as the files that some engine or loader wants.

pub mod fields;
pub mod godot;
pub mod json;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use image::RgbaImage;

use crate::analysis::tiles::merging::merged;
use crate::files;
use crate::game::Stage;
use crate::model::Thing;

/// Of the cells of one level: before they are merged, and after.
const MOST_SHAPES: usize = 25_000_000;
const MOST_MERGED: usize = 500_000;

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
pub fn collision(stage: &Stage) -> Result<Vec<Thing>, String> {
    let is_fixed =
        |thing: &Thing| thing.path().is_none() && (thing.platform_kind().is_some() || thing.zone_kind().is_some());
    merged_within_limits(stage.all(is_fixed).map(|(_, shape)| shape.into_owned()), stage.level.listed())
}

/// All but `things` of the shapes are those of cells, of which a few lines of a level can ask for any number.
fn merged_within_limits(mut shapes: impl Iterator<Item = Thing>, things: usize) -> Result<Vec<Thing>, String> {
    let few: Vec<_> = merged(shapes.by_ref().take(things + MOST_SHAPES)).take(things + MOST_MERGED + 1).collect();
    if shapes.next().is_some() {
        return Err(format!("its cells have more than {MOST_SHAPES} platforms and zones, which is the limit"));
    }
    if few.len() > things + MOST_MERGED {
        return Err(format!("its cells merge into more than {MOST_MERGED} platforms and zones, which is the limit"));
    }
    Ok(few)
}

/// Says which sprite could not be exported.
pub fn in_sprite(name: &str, why: impl Display) -> String {
    format!("the sprite \"{name}\": {why}")
}

/// Says which level could not be exported.
pub fn in_level(name: &str) -> impl Fn(String) -> String {
    move |why| format!("the level {name:?}: {why}")
}
