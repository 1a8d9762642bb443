//! A tileset that is imported alone, as sprites.

use std::collections::BTreeSet;
use std::path::Path;

use super::library::Library;
use super::outline::contour;
use super::schema::{AnimationFrame, Object, Tileset};
use crate::files::{self, Error};
use crate::formats::neutral::{Frame, LabelKind, Slice, Tag};
use crate::formats::{Foreign, Labels, Quad, Sheet};
use crate::geometry::{Place, Size};
use crate::model::{Named, Pose, limits};

/// Each frame of an animation gets a copy of its tile's shapes, so a small file can ask for any number.
const MOST_BOXES: usize = 1_000_000;

/// A sprite for each tile that has boxes. An animated tile brings its frames, each with its own boxes.
pub fn read_sprites(path: &Path, tileset: Tileset, source: &mut Foreign) -> Result<(), Error> {
    let mut library = Library::new(source);
    library.use_project_of(path)?;
    let open = library.open(path, tileset)?;
    let mut set = library.into_store(open.set);
    // No map is painted with it.
    source.tilesets.clear();
    let tiles = &open.tileset.tiles;
    let in_animations: BTreeSet<_> = tiles.iter().flat_map(|tile| &tile.animation).map(|frame| frame.tileid).collect();
    let mut boxes = 0;
    for tile in tiles.iter().filter(|tile| !tile.animation.is_empty() || !in_animations.contains(&tile.id)) {
        let still = [AnimationFrame { tileid: tile.id, duration: 100 }];
        let frames = if tile.animation.is_empty() { &still[..] } else { &tile.animation };
        let frames = &frames[..frames.len().min(limits::FRAMES as usize)];
        let shapes_of = |id| open.tileset.tile(id).filter(|own| !own.shapes().is_empty()).unwrap_or(tile).shapes();
        let own_boxes: usize = frames.iter().map(|frame| shapes_of(frame.tileid).len().min(limits::BOXES)).sum();
        if own_boxes == 0 {
            continue;
        }
        boxes += own_boxes;
        if boxes > MOST_BOXES {
            let why = format!("its tiles' frames have more than {MOST_BOXES} boxes between them, which is the limit");
            return Err(Error::new(path, why));
        }
        let image = tile.image.as_deref().map(|image| files::stem_of_written(image).to_string());
        let name = tile.class().or(image).unwrap_or_else(|| format!("{}-{}", source.name, tile.id));
        let mut sheet = Sheet::new(&name, Size::new(1, 1));
        for frame in frames {
            let art = set.art(frame.tileid, source);
            let size = set.size(frame.tileid, art.as_ref());
            sheet.size = Size::new(sheet.size.w.max(size.w), sheet.size.h.max(size.h));
            add_slices(&mut sheet, shapes_of(frame.tileid), source);
            let quad = Quad::upright(Place::default(), size.into());
            sheet.frames.push(Frame { art, quad, milliseconds: frame.duration });
        }
        if frames.len() > 1 {
            sheet.tags.push(Tag { name: Pose::Idle.name().into(), frames: (0..frames.len() as u32).collect() });
        }
        source.sheets.push(sheet);
    }
    if source.sheets.is_empty() { Err(Error::new(path, "no tile of this tileset has collision boxes")) } else { Ok(()) }
}

/// Makes each shape a slice of the frame that the sheet gets next.
fn add_slices(sheet: &mut Sheet, shapes: &[Object], source: &mut Foreign) {
    let frame = sheet.frames.len() as u32;
    for (shape, contour) in shapes.iter().filter_map(|shape| Some((shape, contour(shape)?))).take(limits::BOXES) {
        let is_turned = shape.rotation.is_some_and(|turn| turn != 0.0);
        if is_turned || !shape.is_rectangle() {
            source.notes.add("A shape that is no upright rectangle became the box round it");
        }
        let unnamed = Labels::new(LabelKind::Slice, ["collision".into()]).with_properties(&shape.custom.to_props());
        let labels = source.label(Labels { name: shape.name(), class: shape.class(), ..unnamed });
        sheet.slices.push(Slice { labels, rect: contour.bounds(), frames: frame..frame + 1 });
    }
}
