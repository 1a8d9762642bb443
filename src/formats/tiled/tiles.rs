//! Tilesets: each tile's art and shapes, and sprites from the tiles that have boxes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::load::load;
use super::schema::{Object, Tile, Tileset, Vertex};
use crate::files::{self, Error};
use crate::formats::neutral::{Frame, LabelKind, Slice, Tag};
use crate::formats::pictures::Pictures;
use crate::formats::{Art, Contour, Labels, Notes, Quad, Sheet, Source};
use crate::geometry::{Point, Rect, Size};
use crate::model::{Color, Named, Pose, Props, limits};
use crate::picture::Place;

const ELLIPSE_POINTS: u32 = 16;

/// A tileset, with the file that its paths start from.
pub struct OpenTileset {
    pub first: u32,
    pub file: PathBuf,
    pub tileset: Tileset,
    by_id: BTreeMap<u32, usize>,
}

/// All that one tile brings to a cell or an object.
#[derive(Clone)]
pub struct ResolvedTile {
    pub size: Size,
    pub offset: Place,
    /// Where an object of this tile has its origin, as shares of its size.
    pub anchor: Place,
    pub fills_cell: bool,
    pub art: Option<Art>,
    pub contours: Option<Arc<[Contour]>>,
    pub class: Option<String>,
    pub props: Props,
}

/// Reads `#RRGGBB` or `#AARRGGBB`.
pub fn color(text: Option<&str>) -> Option<Color> {
    Color::parse(text.and_then(|text| text.get(text.len().checked_sub(6)?..))?)
}

impl OpenTileset {
    /// Follows a reference to a separate file, if `tileset` is one.
    pub fn open(from: &Path, tileset: Tileset) -> Result<Self, Error> {
        let (first, file) = (tileset.firstgid, tileset.source.as_ref().map(|source| files::resolve(from, source)));
        let tileset = file.as_ref().map_or(Ok(tileset), |file| load(from, file, "tileset"))?;
        let by_id = tileset.tiles.iter().enumerate().map(|(at, tile)| (tile.id, at)).collect();
        Ok(Self { first, file: file.unwrap_or_else(|| from.into()), tileset, by_id })
    }

    pub fn tile(&self, id: u32) -> Option<&Tile> {
        self.by_id.get(&id).map(|&at| &self.tileset.tiles[at])
    }

    pub fn look(&self, id: u32, pictures: &mut Pictures, notes: &mut Notes) -> ResolvedTile {
        let (set, tile) = (&self.tileset, self.tile(id));
        if tile.is_some_and(|tile| !tile.animation.is_empty()) {
            notes.add("Animated tiles stand still; import their tileset to make animated sprites of them");
        }
        let side = |pixels: u32| pixels.clamp(1, limits::IMAGE_SIDE) as i32;
        let mut picture = |written: &str| {
            pictures.get(&files::resolve(&self.file, written), color(set.transparentcolor.as_deref()), notes)
        };
        let (mut size, mut art) = (Size::new(side(set.tilewidth), side(set.tileheight)), None);
        if let Some((tile, written)) = tile.and_then(|tile| Some((tile, tile.image.as_ref()?))) {
            art = picture(written).map(Art::whole);
            if let Some(art) = art.as_mut().filter(|_| tile.width > 0 && tile.height > 0) {
                art.source = Rect::new(tile.x.into(), tile.y.into(), tile.width.into(), tile.height.into());
            }
            let declared = (tile.imagewidth > 0).then(|| Size::new(side(tile.imagewidth), side(tile.imageheight)));
            size = art.as_ref().map(|art| art.source.size()).or(declared).unwrap_or(size);
        } else if let Some(image) = set.image.as_deref().and_then(picture) {
            let (margin, spacing) = (i64::from(set.margin), i64::from(set.spacing));
            let [across, down] = [size.w, size.h].map(|side| i64::from(side) + spacing);
            let columns = if set.columns > 0 {
                set.columns.into()
            } else {
                ((i64::from(image.width()) - margin + spacing) / across).max(1)
            };
            let start = |count: i64, step: i64| (margin + count * step).min(limits::PIXELS.into()) as i32;
            let corner = Point::new(start(i64::from(id) % columns, across), start(i64::from(id) / columns, down));
            art = Some(Art { image, source: Rect::at(corner, size) });
        }

        let unit = Quad::upright(Place::default(), size.into());
        let in_units = |shape: &Object| {
            let contour = contour(shape)?;
            Some(Contour { points: contour.points.iter().map(|&point| unit.share_of(point)).collect(), ..contour })
        };
        let contours: Arc<[_]> = tile.map_or(&[][..], Tile::shapes).iter().filter_map(in_units).collect();
        let alignment = set.objectalignment.as_deref().filter(|&name| name != "unspecified").unwrap_or("bottomleft");
        let share = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let props = set.tileproperties.get(&id).into_iter().chain(tile.map(|tile| &tile.properties));
        ResolvedTile {
            size,
            offset: set.tileoffset.into(),
            anchor: Place::new(share("left", "right"), share("top", "bottom")),
            fills_cell: set.tilerendersize.as_deref() == Some("grid"),
            art,
            contours: (!contours.is_empty()).then_some(contours),
            class: tile.and_then(Tile::class).map(str::to_string),
            props: props.flat_map(|properties| properties.0.clone()).collect(),
        }
    }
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
    (points.len() > 1)
        .then(|| Contour { points: points.into_iter().map(|point| placed.at(point)).collect(), is_closed })
}

/// A sprite for each tile that has boxes. An animated tile brings its frames, each with its own boxes.
pub fn read_sprites(path: &Path, tileset: Tileset, source: &mut Source) -> Result<(), Error> {
    let (set, mut pictures) = (OpenTileset::open(path, tileset)?, Pictures::default());
    let frames_of = |tile: &Tile| -> Vec<_> {
        let animated = tile.animation.iter().take(limits::FRAMES as usize).map(|frame| (frame.tileid, frame.duration));
        animated.chain(tile.animation.is_empty().then_some((tile.id, 100))).collect()
    };
    let animated = set.tileset.tiles.iter().flat_map(|tile| tile.animation.iter().map(|frame| frame.tileid));
    let in_animations: std::collections::BTreeSet<_> = animated.collect();
    for tile in set.tileset.tiles.iter().filter(|tile| !tile.animation.is_empty() || !in_animations.contains(&tile.id))
    {
        let image = tile.image.as_deref().map(|image| files::stem(Path::new(image)).to_string());
        let name = tile.class().map(str::to_string).or(image).unwrap_or_else(|| format!("{}-{}", source.name, tile.id));
        let mut sheet = Sheet::new(&name, Size::new(1, 1));
        let shapes_of =
            |id| set.tile(id).map(Tile::shapes).filter(|shapes| !shapes.is_empty()).unwrap_or(tile.shapes());
        if frames_of(tile).iter().all(|&(id, _)| shapes_of(id).is_empty()) {
            continue;
        }
        for (number, (id, milliseconds)) in (0..).zip(frames_of(tile)) {
            let look = set.look(id, &mut pictures, &mut source.notes);
            sheet.size = Size::new(sheet.size.w.max(look.size.w), sheet.size.h.max(look.size.h));
            let quad = Quad::upright(Place::default(), look.size.into());
            sheet.frames.push(Frame { art: look.art, quad, milliseconds });
            for (shape, contour) in
                shapes_of(id).iter().filter_map(|shape| Some((shape, contour(shape)?))).take(limits::BOXES)
            {
                if shape.polygon.is_some()
                    || shape.polyline.is_some()
                    || shape.ellipse
                    || shape.rotation.is_some_and(|turn| turn != 0.0)
                {
                    source.notes.add("A shape that is no upright rectangle became the box round it");
                }
                let (name, class) =
                    (shape.name.clone().filter(|name| !name.is_empty()), shape.class().map(str::to_string));
                let layers = vec!["collision".into()];
                let labels = source.label(Labels {
                    name,
                    class,
                    layers,
                    kind: LabelKind::Slice,
                    ..Labels::with_properties(&shape.properties.0)
                });
                sheet.slices.push(Slice { labels, rect: contour.bounds(), frames: number..number + 1 });
            }
        }
        if sheet.frames.len() > 1 {
            sheet.tags.push(Tag { name: Pose::Idle.name().into(), frames: (0..sheet.frames.len() as u32).collect() });
        }
        source.sheets.push(sheet);
    }
    if source.sheets.is_empty() { Err(Error::new(path, "no tile of this tileset has collision boxes")) } else { Ok(()) }
}
