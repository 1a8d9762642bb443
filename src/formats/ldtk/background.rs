//! A level's background picture.

use super::definitions::RenderMode;
use super::fitting::Fit;
use super::level::Reader;
use super::placement::{place, times};
use super::schema::{BackgroundMode, LdtkLevel, SavedBackground};
use crate::files;
use crate::formats::{Art, LabelKind, Labels, Map, MapLayer, Piece, Quad};
use crate::geometry::{Axis, Place, Point, Rect, Size};
use crate::model::limits;

const NAME: &str = "background";
/// A small picture that repeats is first repeated to this size, so that it takes few pieces.
const BLOCK: i32 = 512;
const MOST_BLOCKS: i64 = 10_000;

/// A part of the picture, and where in the level it is.
struct Shown {
    art: Art,
    quad: Quad,
}

impl Reader<'_> {
    pub fn add_background(&mut self, map: &mut Map, level: &LdtkLevel) -> Result<(), String> {
        let Some(written) = &level.bg_rel_path else { return Ok(()) };
        let Some(picture) = self.source.picture(&files::resolve(self.project_path, written), None) else {
            return Ok(());
        };
        let size = Size::new(level.px_wid, level.px_hei);
        let pivot = place([level.bg_pivot_x, level.bg_pivot_y].map(|share| share.unwrap_or(0.5).clamp(0.0, 1.0)));
        // The mode is better than the saved place, which is stale once the picture has been resized.
        let once = match (level.bg_pos, &level.saved_background) {
            (None | Some(BackgroundMode::Unknown), Some(saved)) => as_saved(&picture, saved),
            (mode, _) => by_mode(&picture, mode.unwrap_or(BackgroundMode::Unscaled), size.into(), pivot),
        };
        let repeats = level.bg_pos == Some(BackgroundMode::Repeat);
        let parts = if repeats { self.repeated(&once.art, size, pivot) } else { vec![once] };

        map.begin_layer(MapLayer::new(NAME, NAME));
        let labels = self.source.label(Labels::new(LabelKind::Decoration, [NAME.into()]));
        for (number, Shown { art, quad }) in parts.into_iter().enumerate() {
            let id = Some(format!("{NAME}-{number}").into());
            let piece = Piece { id, art: Some(art), ..map.piece(labels, quad, false) };
            self.source.add_piece(map, piece)?;
        }
        Ok(())
    }

    /// Copies of `tile` over the whole level, one of which shares the pivot with it.
    fn repeated(&mut self, tile: &Art, level: Size, pivot: Place) -> Vec<Shown> {
        let own = tile.source.size();
        let [w, h] = [own.w, own.h].map(|side| side * (BLOCK / side).max(1));
        let spare = times(pivot, Place::from(level) - Place::from(own)).round();
        let first = Point::new(-(-spare.x).rem_euclid(own.w), -(-spare.y).rem_euclid(own.h));
        let blocks = Rect::new(0, 0, (level.w - first.x + w - 1) / w, (level.h - first.y + h - 1) / h);
        if blocks.area() > MOST_BLOCKS {
            self.source.notes.add("A background that repeats was left out, since its level is too large");
            return Vec::new();
        }
        let fit = Fit { mode: RenderMode::Repeat, ..Fit::default() };
        let Some(block) = self.fitter.fitted(tile, Size::new(w, h), fit, &mut self.source.notes) else {
            return Vec::new();
        };
        let shown = |at: Point| {
            let whole = Rect::at(first + Point::new(at.x * w, at.y * h), Size::new(w, h));
            let inside = whole.intersection(Rect::at(Point::ZERO, level))?;
            Some(Shown { art: block.part(inside + (block.source.corner() - whole.corner())), quad: inside.into() })
        };
        blocks.pixels().filter_map(shown).collect()
    }
}

fn by_mode(picture: &Art, mode: BackgroundMode, level: Place, pivot: Place) -> Shown {
    let own = Place::from(picture.source.size());
    let ratio = Place::new(level.x / own.x, level.y / own.y);
    let scale = place(match mode {
        BackgroundMode::Contain => [ratio.x.min(ratio.y); 2],
        BackgroundMode::Cover => [ratio.x.max(ratio.y); 2],
        BackgroundMode::CoverDirty => [ratio.x, ratio.y],
        BackgroundMode::Unscaled | BackgroundMode::Repeat | BackgroundMode::Unknown => [1.0; 2],
    });
    let kept = place(Axis::BOTH.map(|axis| own.on(axis).min(level.on(axis) / scale.on(axis))));
    let size = times(kept, scale);
    let corner = times(pivot, level - size);
    let quad = Quad::upright(Place::new(corner.x.trunc(), corner.y.trunc()), size);
    Shown { art: cropped(picture, times(pivot, own - kept), kept), quad }
}

fn as_saved(picture: &Art, saved: &SavedBackground) -> Shown {
    let [x, y, w, h] = saved.crop_rect.map(|pixels| pixels.clamp(0.0, limits::IMAGE_SIDE.into()));
    let kept = Place::new(w, h);
    let quad = Quad::upright(place(saved.top_left_px), times(kept, place(saved.scale)));
    Shown { art: cropped(picture, Place::new(x, y), kept), quad }
}

fn cropped(picture: &Art, corner: Place, size: Place) -> Art {
    let size = size.round();
    picture.part(Rect::at(corner.floor(), Size::new(size.x.max(1), size.y.max(1))))
}
