//! How large a picture is asked to be, and how large it comes out.

use crate::geometry::{Place, Size};
use crate::picture::{Area, Overlays, Pos, Sketch, View};

/// The most pixels in a picture, so that one never takes more than 128 MiB.
const MOST_PIXELS: f64 = 32e6;
const MOST_SHAPES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct RenderOptions {
    /// Pixels of the picture for each pixel of the level. With none, a size that suits the subject is chosen.
    pub scale: Option<f64>,
    pub overlays: Overlays,
}

#[derive(Clone, Debug)]
pub struct Rendered {
    pub size: Size,
    pub frames: usize,
    /// What had to be made smaller or shorter.
    pub notes: Vec<String>,
}

impl Rendered {
    /// The largest zoom up to `wanted` at which `size` is at most `most_side` a side and fits in memory.
    pub(super) fn zoom_within(&mut self, size: Place, wanted: f64, most_side: f64) -> f64 {
        let most = (most_side / size.x.max(size.y)).min((MOST_PIXELS / (size.x * size.y)).sqrt());
        if most < wanted {
            let scale = if most < 0.1 { format!("1/{:.0}", 1.0 / most) } else { format!("{most:.2}") };
            self.notes.push(format!("too large at {wanted}×, so scaled down to {scale}×"));
        }
        wanted.min(most)
    }

    /// Sets the picture's size to `size` at `zoom`, and gives a sketch that fills it.
    pub(super) fn blank(&mut self, size: Place, centre: Place, zoom: f64) -> Sketch {
        self.size = Size::new(((size.x * zoom).round() as i32).max(1), ((size.y * zoom).round() as i32).max(1));
        let area = Area::at(Pos::default(), Pos::new(self.size.w as f32, self.size.h as f32));
        let mut sketch = Sketch::new(View::new(area, centre, zoom));
        sketch.budget = MOST_SHAPES;
        sketch
    }
}
