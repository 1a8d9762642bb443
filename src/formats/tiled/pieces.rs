//! A map's layers, as pieces.

use std::collections::BTreeMap;
use std::mem;
use std::path::Path;
use std::rc::Rc;

use super::backdrops::Backdrop;
use super::cells::{self, FilledCell, Gid, RenderOrder};
use super::classes::Usage;
use super::images::{Picture, color};
use super::layers::{self, Inherited};
use super::library::{Library, OpenTemplate};
use super::native::{self, PackedLayer};
use super::open::OpenTileset;
use super::schema::{LayerKind, TiledLayer, TiledMap};
use super::ties::TieFinder;
use super::tiles::ResolvedTile;
use super::unique::UniqueNames;
use crate::files::{self, Error};
use crate::formats::{Map, MapLayer, Piece, TileId, bytes_of_props, shortened_name};
use crate::geometry::{Place, Size};
use crate::model::{Color, limits};

/// `None` for a map that Boxwright exported, which is restored as the level that it was.
pub fn read_map(path: &Path, mut written: TiledMap, library: &mut Library) -> Result<Option<Map>, Error> {
    let mut map = empty_map(path, &written).map_err(|why| Error::new(path, why))?;
    library.use_project_of(path)?;
    let custom = library.classes.fill(written.class.as_deref(), &[Usage::Map], &written.custom);
    map.props = custom.map_err(|why| Error::new(path, why))?.to_props();

    written.tilesets.sort_by_key(|tileset| tileset.firstgid);
    let tilesets = written.tilesets.into_iter().map(|tileset| library.open(path, tileset)).collect::<Result<_, _>>()?;
    let mut reader = MapReader {
        path,
        library,
        map,
        templates: BTreeMap::new(),
        ties: TieFinder::default(),
        object_ids: UniqueNames::default(),
        layer_ids: UniqueNames::default(),
        order: RenderOrder::named(written.renderorder.as_deref()),
        tilesets,
        repeating: Vec::new(),
        packed: Vec::new(),
    };
    for layer in written.layers {
        reader.add_layer(layer, &Inherited::root())?;
    }
    reader.add_repeating()?;

    let MapReader { map, tilesets, packed, .. } = reader;
    if native::is_exported(&map) {
        for sheet in tilesets.iter().filter(|open| open.tileset.image.is_some()) {
            library.list_tiles_of(sheet.set);
        }
        return native::restore(path, map, packed, &tilesets, library.source).map(|()| None);
    }
    Ok(Some(map))
}

fn empty_map(path: &Path, map: &TiledMap) -> Result<Map, String> {
    if let Some(other) = map.orientation.as_deref().filter(|&orientation| orientation != "orthogonal") {
        return Err(format!("this map is {other}; only orthogonal maps can be imported"));
    }
    let side = |cells: u32, cell: u32| {
        i32::try_from(cells.checked_mul(cell)?).ok().filter(|side| limits::LENGTH.contains(side))
    };
    let TiledMap { tilewidth, tileheight, parallaxoriginx: x, parallaxoriginy: y, .. } = *map;
    let size = |columns, rows| match side(columns, tilewidth).zip(side(rows, tileheight)) {
        Some((w, h)) => Ok(Size::new(w, h)),
        None => Err(format!("{columns}×{rows} cells of {tilewidth}×{tileheight} px is no size for a level")),
    };
    // An infinite map's declared size is not its extent.
    let declared = if map.infinite { None } else { Some(size(map.width, map.height)?) };
    if ![x, y].iter().all(|at| at.abs() <= limits::PIXELS.into()) {
        return Err(format!("its parallax origin lies at {x}, {y}; the limit is {} px", limits::PIXELS));
    }
    Ok(Map {
        file: Some(files::absolute(path)),
        sky: color(map.backgroundcolor.as_deref()).filter(|sky| sky.a > 0).map(|sky| Color { a: u8::MAX, ..sky }),
        parallax_origin: Place::new(x, y),
        ..Map::new(&files::stem(path), declared, size(1, 1)?)
    })
}

pub struct MapReader<'a, 'source> {
    pub path: &'a Path,
    pub library: &'a mut Library<'source>,
    pub map: Map,
    /// By how the map names them.
    pub templates: BTreeMap<String, Rc<OpenTemplate>>,
    pub ties: TieFinder,
    pub object_ids: UniqueNames,
    layer_ids: UniqueNames,
    order: RenderOrder,
    /// In the order of their first ids.
    tilesets: Vec<OpenTileset>,
    /// They wait until it is known how far an infinite map reaches.
    repeating: Vec<Backdrop>,
    /// The tile layers of a map that Boxwright exported.
    packed: Vec<PackedLayer>,
}

impl MapReader<'_, '_> {
    pub fn in_layer(&self, name: &str, why: &str) -> Error {
        Error::new(self.path, format!("layer \"{name}\": {why}"))
    }

    fn add_layer(&mut self, layer: TiledLayer, outer: &Inherited) -> Result<(), Error> {
        let own = outer.of_inner(&layer, self.map.cell, &self.library.classes);
        let own = own.map_err(|why| self.in_layer(&layer.name, &why))?;
        let counted = self.library.source.count_text(own.labels.bytes() + bytes_of_props(&own.layer.props));
        counted.map_err(|why| self.in_layer(&layer.name, &why))?;
        layers::note_losses(&layer, &mut self.library.source.notes);
        if layer.kind != LayerKind::Group {
            let wanted = if layer.id > 0 { layer.id.to_string() } else { shortened_name(&layer.name).into() };
            let id = self.layer_ids.give(&wanted);
            self.map.begin_layer(MapLayer { id, ..own.layer.clone() });
        }
        let added = match layer.kind {
            LayerKind::Group => return layer.layers.into_iter().try_for_each(|inner| self.add_layer(inner, &own)),
            LayerKind::ObjectGroup => return self.add_objects(layer, &own),
            LayerKind::ImageLayer => self.add_image(&layer, &own),
            LayerKind::TileLayer => self.add_cells(layer, &own),
        };
        added.map_err(|why| self.in_layer(&own.layer.name, &why))
    }

    pub fn add(&mut self, mut piece: Piece, layer: &Inherited) -> Result<(), String> {
        piece.quad = piece.quad.moved(layer.offset);
        self.library.source.add_piece(&mut self.map, piece)
    }

    pub fn tile(&mut self, gid: Gid) -> Option<Rc<ResolvedTile>> {
        let id = gid.id();
        let open = self.tilesets[..self.tilesets.partition_point(|open| open.first_gid <= id)].last()?;
        Some(self.library.tile(TileId { set: open.set, number: id - open.first_gid }))
    }

    /// The map's number for a tile, if it has that tileset.
    pub fn gid_of(&self, tile: TileId) -> Option<u32> {
        self.tilesets.iter().find(|open| open.set == tile.set)?.first_gid.checked_add(tile.number)
    }

    fn add_cells(&mut self, layer: TiledLayer, own: &Inherited) -> Result<(), String> {
        if native::is_exported(&self.map) {
            self.packed.push(PackedLayer { layer: self.map.layers.len() - 1, offset: own.offset, written: layer });
            return Ok(());
        }
        let cell = Place::from(self.map.cell);
        let mut labels_by_id = BTreeMap::new();
        for FilledCell { column, row, gid } in cells::filled(layer, self.order, &mut self.library.cells)? {
            let tile = self.tile(gid).ok_or_else(|| format!("tile {} is in no tileset", gid.id()))?;
            let labels = *labels_by_id.entry(gid.id()).or_insert_with(|| {
                let mut labels = tile.described.labels.clone().on_layer_of(&own.labels);
                labels.numbers.push(gid.id().to_string());
                self.library.source.label(labels)
            });
            // A tile that is larger than the grid grows up and to the right.
            let foot = Place::new(column as f64 * cell.x, (row + 1) as f64 * cell.y);
            let quad = tile.quad(foot, tile.room(self.map.cell), gid);
            self.add(tile.piece(&self.map, labels, quad, true), own)?;
        }
        Ok(())
    }

    fn add_image(&mut self, layer: &TiledLayer, own: &Inherited) -> Result<(), String> {
        let Library { pictures, source, .. } = &mut *self.library;
        let Some(picture) = Picture::of(layer.image.as_deref(), layer.embedded.as_deref()) else { return Ok(()) };
        let clear = color(layer.transparentcolor.as_deref());
        let Some(art) = pictures.read(self.path, picture, clear, source) else { return Ok(()) };
        let backdrop = Backdrop {
            layer: self.map.layers.len() - 1,
            labels: source.label(own.labels.clone()),
            art,
            offset: own.offset,
            repeats_across: layer.repeatx,
            repeats_down: layer.repeaty,
        };
        if layer.repeatx || layer.repeaty {
            self.repeating.push(backdrop);
            return Ok(());
        }
        backdrop.add(None, &mut self.map, source)
    }

    fn add_repeating(&mut self) -> Result<(), Error> {
        if self.repeating.is_empty() {
            return Ok(());
        }
        let extent = self.map.extent();
        for backdrop in mem::take(&mut self.repeating) {
            let added = backdrop.add(extent, &mut self.map, self.library.source);
            added.map_err(|why| self.in_layer(&self.map.layers[backdrop.layer].name, &why))?;
        }
        self.map.pieces.sort_by_key(|piece| piece.layer);
        Ok(())
    }
}
