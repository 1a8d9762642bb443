//! The pictures that go beside a map.

use image::RgbaImage;

use super::tree::Picture;
use crate::files::names::{self, UniqueNames};
use crate::geometry::Size;

pub struct Folder {
    name: String,
    names: UniqueNames,
    /// By their paths from the map.
    pub pictures: Vec<(String, RgbaImage)>,
}

impl Folder {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), names: UniqueNames::default(), pictures: Vec::new() }
    }

    pub fn add(&mut self, name: &str, pixels: RgbaImage) -> Picture {
        let file = self.names.give(&names::make_safe(name, "sprite"), "sprite");
        let path = format!("{}/{file}.png", self.name);
        let size = Size::new(pixels.width() as i32, pixels.height() as i32);
        self.pictures.push((path.clone(), pixels));
        Picture { path, size }
    }
}
