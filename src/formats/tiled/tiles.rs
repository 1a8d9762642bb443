//! Tilesets: each tile's art and shapes, and sprites from the tiles that have boxes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::load::load;
use super::schema::{AnimationFrame, Object, Tile, Tileset, Vertex};
use crate::files::{self, Error};
use crate::formats::neutral::{Frame, LabelKind, Slice, Tag};
use crate::formats::{Art, Contour, Foreign, Labels, Map, Piece, Quad, Sheet};
use crate::geometry::{Rect, Size};
use crate::model::{Color, Named, Pose, Props, limits};
use crate::picture::Place;

const ELLIPSE_POINTS: u32 = 16;

/// A tileset, with the file that its paths start from.
pub struct OpenTileset {
    pub first_gid: u32,
    pub file: PathBuf,
    pub tileset: Tileset,
    by_id: BTreeMap<u32, usize>,
}

/// All that one tile brings to a cell or an object.
pub struct ResolvedTile {
    pub size: Size,
    pub offset: Place,
    /// Where an object of this tile has its origin, as shares of its size.
    pub anchor: Place,
    pub fills_cell: bool,
    pub art: Option<Art>,
    pub contours: Option<Arc<[Contour]>>,
    pub class: Option<String>,
    pub props: Option<Arc<Props>>,
}

impl ResolvedTile {
    pub fn piece(&self, map: &Map, labels: usize, quad: Quad, is_cell: bool) -> Piece {
        let plain = map.piece(labels, quad, is_cell);
        Piece { art: self.art.clone(), contours: self.contours.clone(), props: self.props.clone(), ..plain }
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`.
pub fn color(text: Option<&str>) -> Option<Color> {
    Color::parse(text.and_then(|text| text.get(text.len().checked_sub(6)?..))?)
}

impl OpenTileset {
    /// Follows a reference to a separate file, if `tileset` is one.
    pub fn open(from: &Path, mut tileset: Tileset) -> Result<Self, Error> {
        let first_gid = tileset.firstgid;
        let mut file = from.to_path_buf();
        if let Some(source) = &tileset.source {
            file = files::resolve(from, source);
            tileset = load(from, &file, "tileset")?;
        }
        let by_id = tileset.tiles.iter().enumerate().map(|(at, tile)| (tile.id, at)).collect();
        Ok(Self { first_gid, file, tileset, by_id })
    }

    fn tile(&self, id: u32) -> Option<&Tile> {
        self.by_id.get(&id).map(|&at| &self.tileset.tiles[at])
    }

    pub fn resolve(&self, id: u32, source: &mut Foreign) -> ResolvedTile {
        let set = &self.tileset;
        let unlisted = Tile::default();
        let tile = self.tile(id).unwrap_or(&unlisted);
        if !tile.animation.is_empty() {
            source.notes.add("Animated tiles stand still; import their tileset to make animated sprites of them");
        }
        let art = self.art(id, tile, source);
        let size = match &art {
            Some(art) => art.source.size(),
            None if tile.image.is_some() && tile.imagewidth > 0 => clamped(tile.imagewidth, tile.imageheight),
            None => clamped(set.tilewidth, set.tileheight),
        };
        let whole = Quad::upright(Place::default(), size.into());
        let in_pixels = tile.shapes().iter().filter_map(contour);
        let contours: Arc<[_]> = in_pixels.map(|contour| contour.map(|point| whole.share_of(point))).collect();
        let alignment = set.objectalignment.as_deref().filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let share = |low, high| match alignment {
            _ if alignment.contains(low) => 0.0,
            _ if alignment.contains(high) => 1.0,
            _ => 0.5,
        };
        let mut props = set.tileproperties.get(&id).cloned().unwrap_or_default().0;
        props.extend(tile.properties.0.clone());
        ResolvedTile {
            size,
            offset: set.tileoffset.into(),
            anchor: Place::new(share("left", "right"), share("top", "bottom")),
            fills_cell: set.tilerendersize.as_deref() == Some("grid"),
            art,
            contours: (!contours.is_empty()).then_some(contours),
            class: tile.class(),
            props: (!props.is_empty()).then(|| props.into()),
        }
    }

    /// From the tile's own image, or else from the tileset's sheet.
    fn art(&self, id: u32, tile: &Tile, source: &mut Foreign) -> Option<Art> {
        let set = &self.tileset;
        let file = files::resolve(&self.file, tile.image.as_ref().or(set.image.as_ref())?);
        let image = source.picture(&file, color(set.transparentcolor.as_deref()))?;
        if tile.image.is_some() {
            let source = Rect::new(tile.x.into(), tile.y.into(), tile.width.into(), tile.height.into());
            return Some(if source.area() > 0 { image.part(source) } else { image });
        }
        let size = clamped(set.tilewidth, set.tileheight);
        let margin = i64::from(set.margin);
        let spacing = i64::from(set.spacing);
        let fitting = (i64::from(image.source.w) - margin + spacing) / (i64::from(size.w) + spacing);
        let columns = if set.columns > 0 { set.columns.into() } else { fitting.max(1) };
        let start = |count: i64, side: i32| (margin + count * (i64::from(side) + spacing)).min(limits::PIXELS.into());
        let x = start(i64::from(id) % columns, size.w);
        let y = start(i64::from(id) / columns, size.h);
        Some(image.part(Rect::new(x as i32, y as i32, size.w, size.h)))
    }
}

fn clamped(w: u32, h: u32) -> Size {
    Size::new(w.clamp(1, limits::IMAGE_SIDE) as i32, h.clamp(1, limits::IMAGE_SIDE) as i32)
}

impl From<Vertex> for Place {
    fn from(vertex: Vertex) -> Self {
        Self::new(vertex.x, vertex.y)
    }
}

/// The shape of an object that is no tile, in its layer's pixels; `None` for a point.
pub fn contour(object: &Object) -> Option<Contour> {
    let size = Place::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
    let whole = Quad::upright(Place::default(), size);
    let on_ellipse = |step: u32| {
        let (sin, cos) = (f64::from(step) * std::f64::consts::TAU / f64::from(ELLIPSE_POINTS)).sin_cos();
        whole.at(Place::new(0.5 + cos / 2.0, 0.5 + sin / 2.0))
    };
    let points: Vec<Place> = match object.polygon.as_ref().or(object.polyline.as_ref()) {
        Some(vertices) => vertices.iter().map(|&vertex| vertex.into()).collect(),
        None if size == Place::default() => return None,
        None if object.ellipse => (0..ELLIPSE_POINTS).map(on_ellipse).collect(),
        None => whole.corners().into(),
    };
    let origin = Place::new(object.x, object.y);
    let placed = Quad::upright(origin, Place::new(1.0, 1.0)).turned(origin, object.rotation.unwrap_or(0.0));
    let is_closed = object.polyline.is_none() && (object.polygon.is_some() || (size.x != 0.0 && size.y != 0.0));
    (points.len() > 1).then(|| Contour { points, is_closed, labels: None }.map(|point| placed.at(point)))
}

/// A sprite for each tile that has boxes. An animated tile brings its frames, each with its own boxes.
pub fn read_sprites(path: &Path, tileset: Tileset, source: &mut Foreign) -> Result<(), Error> {
    let set = OpenTileset::open(path, tileset)?;
    let tiles = &set.tileset.tiles;
    let in_animations: BTreeSet<_> = tiles.iter().flat_map(|tile| &tile.animation).map(|frame| frame.tileid).collect();
    for tile in tiles.iter().filter(|tile| !tile.animation.is_empty() || !in_animations.contains(&tile.id)) {
        let still = [AnimationFrame { tileid: tile.id, duration: 100 }];
        let frames = if tile.animation.is_empty() { &still[..] } else { &tile.animation };
        let frames = &frames[..frames.len().min(limits::FRAMES as usize)];
        let shapes_of = |id| set.tile(id).filter(|own| !own.shapes().is_empty()).unwrap_or(tile).shapes();
        if frames.iter().all(|frame| shapes_of(frame.tileid).is_empty()) {
            continue;
        }
        let image = tile.image.as_deref().map(|image| files::stem(Path::new(image)).to_string());
        let name = tile.class().or(image).unwrap_or_else(|| format!("{}-{}", source.name, tile.id));
        let mut sheet = Sheet::new(&name, Size::new(1, 1));
        for frame in frames {
            let ResolvedTile { size, art, .. } = set.resolve(frame.tileid, source);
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
        if is_turned || shape.ellipse || shape.polygon.is_some() || shape.polyline.is_some() {
            source.notes.add("A shape that is no upright rectangle became the box round it");
        }
        let unnamed = Labels::new(LabelKind::Slice, ["collision".into()]).with_properties(&shape.properties.0);
        let labels = source.label(Labels { name: shape.name(), class: shape.class(), ..unnamed });
        sheet.slices.push(Slice { labels, rect: contour.bounds(), frames: frame..frame + 1 });
    }
}
