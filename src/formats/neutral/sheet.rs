//! What becomes one sprite.

use super::{Art, Quad};
use crate::geometry::{Rect, Size};

/// Frames of art with their timing and slices.
#[derive(Debug)]
pub struct Sheet {
    pub name: String,
    pub size: Size,
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Debug)]
pub struct Frame {
    pub art: Option<Art>,
    /// Where in the frame the art goes; a trimmed frame's is smaller than the whole.
    pub quad: Quad,
    pub milliseconds: u32,
}

/// A named series of frames, in the order that they are played.
#[derive(Debug)]
pub struct Tag {
    pub name: String,
    pub frames: Vec<u32>,
}

#[derive(Debug)]
pub struct Slice {
    pub labels: usize,
    pub rect: Rect,
    pub frames: std::ops::Range<u32>,
}

impl Sheet {
    pub fn new(name: &str, size: Size) -> Self {
        Self { name: name.into(), size, frames: Vec::new(), tags: Vec::new(), slices: Vec::new() }
    }
}
