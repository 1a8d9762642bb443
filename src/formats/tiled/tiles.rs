//! One tileset: each tile's art, shapes and names, and where it is drawn.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::cells::Gid;
use super::images::{Picture, PictureReader, color};
use super::outline::contour;
use super::properties::Members;
use super::schema::{Object, Tile, Tileset};
use super::{native, terrains};
use crate::files;
use crate::formats::{
    Art, Contour, Foreign, LabelKind, Labels, Map, Notes, Piece, Quad, SourceTile, TileId, TimedTile,
};
use crate::geometry::{Place, Rect, Size};
use crate::model::{Props, limits};

/// All that one tile brings to a cell or an object.
pub struct ResolvedTile {
    pub id: TileId,
    pub described: SourceTile,
    /// Without the defaults of its class, since an object of it may have another.
    pub custom: Members,
    props: Option<Arc<Props>>,
    tileset: Rc<Tileset>,
}

impl ResolvedTile {
    pub fn piece(&self, map: &Map, labels: usize, quad: Quad, is_cell: bool) -> Piece {
        Piece {
            art: self.described.art.clone(),
            contours: self.described.contours.clone(),
            props: self.props.clone(),
            tile: Some(self.id),
            ..map.piece(labels, quad, is_cell)
        }
    }

    /// The room that it takes on a tile layer.
    pub fn room(&self, cell: Size) -> Place {
        if self.tileset.tilerendersize.as_deref() == Some("grid") { cell } else { self.described.size }.into()
    }

    /// Where an object of it has its origin, as shares of its size.
    pub fn anchor(&self) -> Place {
        let named = self.tileset.objectalignment.as_deref().filter(|&name| name != "unspecified");
        let alignment = named.unwrap_or("bottomleft");
        let share = |low, high| match alignment {
            _ if alignment.contains(low) => 0.0,
            _ if alignment.contains(high) => 1.0,
            _ => 0.5,
        };
        Place::new(share("left", "right"), share("top", "bottom"))
    }

    /// Where it is drawn in `room`, whose bottom-left corner is at `foot`. Its offset is scaled, and never flipped.
    pub fn quad(&self, foot: Place, room: Place, gid: Gid) -> Quad {
        let own = Place::from(self.described.size);
        let keeps_shape = self.tileset.fillmode.as_deref() == Some("preserve-aspect-fit");
        let size = if keeps_shape { own * (room.x / own.x).min(room.y / own.y) } else { room };
        let offset = self.tileset.tileoffset;
        let offset = Place::new(offset.x * size.x / own.x, offset.y * size.y / own.y);
        let [room, size] =
            [room, size].map(|both| if gid.has(Gid::DIAGONAL) { Place::new(both.y, both.x) } else { both });
        let corner = foot - Place::new(0.0, room.y) + (room - size) * 0.5 + offset;
        gid.flip(Quad::upright(corner, size))
    }
}

/// A tileset's one picture, and how it is cut.
struct Cut {
    art: Option<Art>,
    columns: u32,
    count: u32,
}

/// A tileset that every map of an import shares. A picture is read when a tile first needs it.
pub struct TileStore {
    pub file: PathBuf,
    pub tileset: Rc<Tileset>,
    set: usize,
    reader: PictureReader,
    cut: OnceCell<Option<Cut>>,
    own_pictures: BTreeMap<u32, Option<Art>>,
    used: BTreeMap<u32, Rc<ResolvedTile>>,
}

impl TileStore {
    pub fn new(file: PathBuf, tileset: Tileset, set: usize, reader: PictureReader) -> Self {
        let tileset = Rc::new(tileset);
        Self { file, tileset, set, reader, cut: OnceCell::new(), own_pictures: BTreeMap::new(), used: BTreeMap::new() }
    }

    /// A tile that a map uses.
    pub fn resolve(&mut self, number: u32, source: &mut Foreign) -> Rc<ResolvedTile> {
        if let Some(known) = self.used.get(&number) {
            return known.clone();
        }
        let tileset = self.tileset.clone();
        let unlisted = Tile::default();
        let tile = tileset.tile(number).unwrap_or(&unlisted);
        let described = self.describe(number, source);
        // So that a frame whose picture is lost is noted.
        for frame in &tile.animation {
            self.art(frame.tileid, source);
        }
        note_shapes(&tileset, tile, &mut source.notes);
        source.tilesets[self.set].tiles.insert(number, described.clone());
        let props = Some(&tile.properties).filter(|props| !props.is_empty()).cloned().map(Arc::new);
        let custom = tile.custom.clone();
        let id = TileId { set: self.set, number };
        let resolved = Rc::new(ResolvedTile { id, described, custom, props, tileset: self.tileset.clone() });
        self.used.insert(number, resolved.clone());
        resolved
    }

    /// Describes its terrains, and the tiles that no map uses while there is `room` for more. Says if all had room.
    pub fn list_unused(&mut self, room: &mut usize, source: &mut Foreign) -> bool {
        let (columns, count) = self.cut(source).map_or((0, 0), |cut| (cut.columns, cut.count));
        let tileset = self.tileset.clone();
        let alone = tileset.tiles.iter().filter(|tile| tile.id >= count && own_picture(tile).is_some());
        let mut numbers = (0..count).chain(alone.map(|tile| tile.id));
        for number in numbers.by_ref().take((*room).min(limits::FRAMES as usize)) {
            *room -= 1;
            if !self.used.contains_key(&number) {
                let described = self.describe(number, source);
                source.tilesets[self.set].tiles.insert(number, described);
            }
        }
        let listed = &mut source.tilesets[self.set];
        let known: BTreeSet<_> = listed.tiles.keys().copied().collect();
        for tile in listed.tiles.values_mut() {
            tile.animation.retain(|frame| known.contains(&frame.number));
        }
        listed.columns = columns;
        listed.terrains = terrains::terrains(&tileset);
        listed.terrains.retain(|tile| known.contains(&tile.frame));
        numbers.next().is_none()
    }

    fn describe(&mut self, number: u32, source: &mut Foreign) -> SourceTile {
        let tileset = self.tileset.clone();
        let unlisted = Tile::default();
        let tile = tileset.tile(number).unwrap_or(&unlisted);
        let still = self.art(number, source);
        let size = self.size(number, still.as_ref());
        let first = tile.animation.first().filter(|first| first.tileid != number);
        let (art, still) = match first.and_then(|first| self.art(first.tileid, source)) {
            Some(first) => (Some(first), still),
            None => (still, None),
        };
        let contours: Arc<[_]> = tile.shapes().iter().filter_map(|shape| in_tile(shape, size, source)).collect();
        let kind = if contours.is_empty() { LabelKind::Tile } else { LabelKind::ShapedTile };
        let image = tile.image.iter().map(|written| files::stem_of_written(written).to_string());
        let labels = Labels {
            numbers: vec![format!("{}#{number}", tileset.name)],
            class: tile.class(),
            hints: image.chain([tileset.name.clone()]).filter(|hint| !hint.is_empty()).collect(),
            ..Labels::new(kind, []).with_properties(&native::own_props(&tile.properties))
        };
        let timed = tile.animation.iter().map(|frame| TimedTile { number: frame.tileid, milliseconds: frame.duration });
        let animation = timed.take(limits::FRAMES as usize).collect();
        SourceTile { labels, size, art, still, contours: (!contours.is_empty()).then_some(contours), animation }
    }

    /// Of a tile whose art is `art`.
    pub fn size(&self, number: u32, art: Option<&Art>) -> Size {
        match (art, self.tileset.tile(number).filter(|tile| own_picture(tile).is_some())) {
            (Some(art), _) => art.source.size(),
            (None, Some(tile)) if tile.width > 0 && tile.height > 0 => clamped(tile.width.into(), tile.height.into()),
            (None, Some(tile)) if tile.imagewidth > 0 => clamped(tile.imagewidth, tile.imageheight),
            (None, _) => clamped(self.tileset.tilewidth, self.tileset.tileheight),
        }
    }

    /// A tile's own art, whatever its animation shows: from its own picture, or else from the sheet.
    pub fn art(&mut self, number: u32, source: &mut Foreign) -> Option<Art> {
        let set = &self.tileset;
        if let Some((tile, picture)) = set.tile(number).and_then(|tile| Some((tile, own_picture(tile)?))) {
            let read = || self.reader.read(&self.file, picture, color(set.transparentcolor.as_deref()), source);
            let whole = self.own_pictures.entry(number).or_insert_with(read).clone()?;
            let part = Rect::new(tile.x.into(), tile.y.into(), tile.width.into(), tile.height.into());
            return Some(if part.area() > 0 { whole.part(part) } else { whole });
        }
        let Some(cut) = self.cut(source).filter(|cut| cut.art.is_none() || number < cut.count) else {
            source.notes.add(format!("A tile that \"{}\" no longer has is left without art", set.name));
            return None;
        };
        let sheet = cut.art.as_ref()?;
        let size = clamped(set.tilewidth, set.tileheight);
        let start = |before: u32, side: i32| i32::from(set.margin) + before as i32 * (side + i32::from(set.spacing));
        let x = start(number % cut.columns, size.w);
        let y = start(number / cut.columns, size.h);
        Some(sheet.part(Rect::new(x, y, size.w, size.h)))
    }

    fn cut(&self, source: &mut Foreign) -> Option<&Cut> {
        self.cut.get_or_init(|| self.read_sheet(source)).as_ref()
    }

    /// Tiled cuts the picture as it is now, whatever the file says of its columns.
    fn read_sheet(&self, source: &mut Foreign) -> Option<Cut> {
        let set = &self.tileset;
        let picture = Picture::of(set.image.as_deref(), set.embedded.as_deref())?;
        let Some(art) = self.reader.read(&self.file, picture, color(set.transparentcolor.as_deref()), source) else {
            return Some(Cut { art: None, columns: set.columns.max(1), count: set.tilecount });
        };
        let size = clamped(set.tilewidth, set.tileheight);
        let spacing = i32::from(set.spacing);
        let fitting = |all: i32, side: i32| ((all - i32::from(set.margin) + spacing) / (side + spacing)).max(0) as u32;
        let columns = fitting(art.source.w, size.w);
        if set.columns > 0 && set.columns != columns {
            let Tileset { name, columns: saved, .. } = &**set;
            source.notes.add(format!("\"{name}\" was saved with {saved} columns, and its picture now has {columns}"));
        }
        Some(Cut { columns: columns.max(1), count: columns * fitting(art.source.h, size.h), art: Some(art) })
    }
}

fn own_picture(tile: &Tile) -> Option<Picture<'_>> {
    Picture::of(tile.image.as_deref(), tile.embedded.as_deref())
}

fn clamped(w: u32, h: u32) -> Size {
    Size::new(w.clamp(1, limits::IMAGE_SIDE) as i32, h.clamp(1, limits::IMAGE_SIDE) as i32)
}

/// A collision shape, with its tile as the unit square.
fn in_tile(shape: &Object, size: Size, source: &mut Foreign) -> Option<Contour> {
    let whole = Quad::upright(Place::default(), size.into());
    let contour = contour(shape)?.map(|point| whole.share_of(point));
    let unnamed = Labels::new(LabelKind::Shape, []);
    let labels = Labels { name: shape.name(), class: shape.class(), ..unnamed.clone() };
    let labels = labels.with_properties(&shape.custom.to_props());
    Some(Contour { labels: (labels != unnamed).then(|| source.label(labels)), ..contour })
}

fn note_shapes(tileset: &Tileset, tile: &Tile, notes: &mut Notes) {
    let name = &tileset.name;
    if tile.shapes().iter().any(|shape| shape.visible == Some(false)) {
        notes.add(format!("A hidden collision shape in \"{name}\" counts like any other"));
    }
    if !tile.shapes().is_empty() && tileset.grid.orientation.as_deref() == Some("isometric") {
        notes.add(format!("A collision shape on the isometric grid of \"{name}\" was read as if on a square one"));
    }
}
