//! A map's layers, as pieces.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::cells::{self, Gid};
use super::load::load;
use super::native;
use super::schema::{LayerKind, Object, Template, TileChunk, TiledLayer, TiledMap};
use super::tiles::{self, OpenTileset, ResolvedTile};
use crate::files::{self, Error};
use crate::formats::neutral::LabelKind;
use crate::formats::{Foreign, Labels, Map, MapLayer, Piece, Quad};
use crate::geometry::{Axis, Rect, Size};
use crate::model::{Props, limits};
use crate::picture::Place;

/// The most copies of an image layer that repeats.
const MOST_REPEATS: usize = 1000;

pub fn read_map(path: &Path, map: TiledMap, source: &mut Foreign) -> Result<(), Error> {
    if let Some(other) = map.orientation.as_deref().filter(|&orientation| orientation != "orthogonal") {
        return Err(Error::new(path, format!("this map is {other}; only orthogonal maps can be imported")));
    }
    let side = |cells: u32, cell: u32| {
        i32::try_from(cells.checked_mul(cell)?).ok().filter(|side| limits::LENGTH.contains(side))
    };
    let TiledMap { tilewidth, tileheight, .. } = map;
    let size = |columns, rows| match side(columns, tilewidth).zip(side(rows, tileheight)) {
        Some((w, h)) => Ok(Size::new(w, h)),
        None => Err(Error::new(
            path,
            format!("{columns}×{rows} cells of {tilewidth}×{tileheight} px is no size for a level"),
        )),
    };
    // An infinite map's declared size is not its extent.
    let declared = if map.infinite { None } else { Some(size(map.width, map.height)?) };
    let mut neutral = Map::new(&source.name, declared, size(1, 1)?);
    neutral.sky = tiles::color(map.backgroundcolor.as_deref());
    neutral.props = map.properties.0;
    neutral.parallax_origin = Place::new(map.parallaxoriginx, map.parallaxoriginy);

    let mut tilesets = Vec::new();
    for tileset in map.tilesets {
        tilesets.push(OpenTileset::open(path, tileset)?);
    }
    tilesets.sort_by_key(|set| set.first_gid);
    let mut reader =
        MapReader { path, source, map: neutral, tilesets, tiles: BTreeMap::new(), templates: BTreeMap::new() };
    let root =
        Inherited { names: Vec::new(), props: Props::new(), offset: Place::default(), opacity: 1.0, parallax: 1.0 };
    for layer in map.layers {
        reader.add_layer(layer, &root)?;
    }
    let MapReader { map, tilesets, source, .. } = reader;
    if native::is_exported(&map) {
        return native::restore(path, map, &tilesets, source);
    }
    source.maps.push(map);
    Ok(())
}

/// What a layer has from the groups round it.
struct Inherited {
    names: Vec<String>,
    props: Props,
    offset: Place,
    opacity: f32,
    parallax: f32,
}

impl Inherited {
    fn labels(&self, own: &Props, kind: LabelKind) -> Labels {
        Labels::new(kind, self.names.clone()).with_properties(own).with_properties(&self.props)
    }
}

#[derive(Clone)]
struct ResolvedTemplate {
    object: Object,
    /// From the template's own tileset, and not the map's.
    tile: Option<Rc<ResolvedTile>>,
}

struct MapReader<'a> {
    path: &'a Path,
    source: &'a mut Foreign,
    map: Map,
    /// In the order of their first ids.
    tilesets: Vec<OpenTileset>,
    tiles: BTreeMap<u32, Rc<ResolvedTile>>,
    templates: BTreeMap<PathBuf, ResolvedTemplate>,
}

impl MapReader<'_> {
    fn add_layer(&mut self, mut layer: TiledLayer, outer: &Inherited) -> Result<(), Error> {
        let own = Inherited {
            names: [layer.name.clone()].into_iter().chain(layer.class.clone()).chain(outer.names.clone()).collect(),
            props: outer.props.clone().into_iter().chain(layer.properties.0.clone()).collect(),
            offset: outer.offset + Place::new(layer.offsetx, layer.offsety),
            opacity: outer.opacity * if layer.visible == Some(false) { 0.0 } else { layer.opacity.unwrap_or(1.0) },
            parallax: outer.parallax * layer.parallaxx.unwrap_or(1.0),
        };
        if layer.parallaxx.unwrap_or(1.0) != layer.parallaxy.unwrap_or(1.0) {
            self.source.notes.add(format!("\"{}\" has its parallax across for down as well", layer.name));
        }
        if layer.tintcolor.is_some() {
            self.source.notes.add(format!("The tint of \"{}\" was left out", layer.name));
        }
        let parallax = Place::new(own.parallax.into(), own.parallax.into());
        self.map.begin_layer(MapLayer { opacity: own.opacity, parallax, ..MapLayer::new(&layer.name, &layer.name) });
        let path = self.path;
        let in_layer = |why: String| Error::new(path, format!("layer \"{}\": {why}", own.names[0]));
        match layer.kind {
            LayerKind::Group => {
                for inner in layer.layers {
                    self.add_layer(inner, &own)?;
                }
            }
            LayerKind::ImageLayer => self.add_image(&layer, &own).map_err(in_layer)?,
            LayerKind::TileLayer => self.add_cells(layer, &own).map_err(in_layer)?,
            LayerKind::ObjectGroup => {
                let has_tiles = layer.objects.iter().any(|object| object.gid.is_some());
                if has_tiles && layer.draworder.as_deref() != Some("index") {
                    layer.objects.sort_by(|a, b| a.y.total_cmp(&b.y));
                }
                for object in layer.objects {
                    let id = object.id;
                    let piece = self.object(object, &own)?;
                    self.add(piece, &own).map_err(|why| in_layer(format!("object {id}: {why}")))?;
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, mut piece: Piece, layer: &Inherited) -> Result<(), String> {
        piece.quad = piece.quad.moved(layer.offset);
        self.source.add_piece(&mut self.map, piece)
    }

    fn tile(&mut self, gid: Gid) -> Option<Rc<ResolvedTile>> {
        let id = gid.id();
        if !self.tiles.contains_key(&id) {
            let set = self.tilesets[..self.tilesets.partition_point(|set| set.first_gid <= id)].last()?;
            let tile = set.resolve(id - set.first_gid, self.source);
            self.tiles.insert(id, tile.into());
        }
        self.tiles.get(&id).cloned()
    }

    fn add_image(&mut self, layer: &TiledLayer, own: &Inherited) -> Result<(), String> {
        let Some(written) = layer.image.as_deref().filter(|image| !image.is_empty()) else { return Ok(()) };
        let file = files::resolve(self.path, written);
        let clear = tiles::color(layer.transparentcolor.as_deref());
        let Some(art) = self.source.picture(&file, clear) else { return Ok(()) };
        let labels = self.source.label(own.labels(&Props::new(), LabelKind::Decoration));
        let size = art.source.size();
        let copies =
            |axis, repeats: bool| self.map.size.filter(|_| repeats).map_or(1, |map| map.on(axis) / size.on(axis) + 1);
        let grid = Rect::new(0, 0, copies(Axis::X, layer.repeatx), copies(Axis::Y, layer.repeaty));
        if grid.area() > MOST_REPEATS as i64 {
            self.source.notes.add(format!("An image layer is repeated only {MOST_REPEATS} times"));
        }
        for copy in grid.pixels().take(MOST_REPEATS) {
            let quad = Quad::from(Rect::new(copy.x * size.w, copy.y * size.h, size.w, size.h));
            self.add(Piece { art: Some(art.clone()), ..self.map.piece(labels, quad, false) }, own)?;
        }
        Ok(())
    }

    fn add_cells(&mut self, layer: TiledLayer, own: &Inherited) -> Result<(), String> {
        let whole = layer.data.map(|data| TileChunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
        let cell = Place::from(self.map.cell);
        let mut labels_by_id = BTreeMap::new();
        for chunk in layer.chunks.into_iter().chain(whole) {
            let ids = cells::decode(chunk.data, layer.compression.as_deref(), chunk.width, chunk.height)?;
            for (at, gid) in (0..).zip(ids.into_iter().map(Gid)).filter(|(_, gid)| gid.id() != 0) {
                let tile = self.tile(gid).ok_or_else(|| format!("tile {} is in no tileset", gid.id()))?;
                let size = match tile.size {
                    _ if tile.fills_cell => cell,
                    Size { w, h } if gid.has(Gid::DIAGONAL) => Size::new(h, w).into(),
                    size => size.into(),
                };
                let column = f64::from(chunk.x) + f64::from(at % chunk.width);
                let row = f64::from(chunk.y) + f64::from(at / chunk.width);
                // A tile that is larger than the grid grows up and to the right.
                let corner = Place::new(column * cell.x, (row + 1.0) * cell.y - size.y) + tile.offset;
                let labels = *labels_by_id.entry(gid.id()).or_insert_with(|| {
                    let kind = if tile.contours.is_some() { LabelKind::ShapedTile } else { LabelKind::Tile };
                    let props = tile.props.as_deref().cloned().unwrap_or_default();
                    self.source.label(Labels { class: tile.class.clone(), ..own.labels(&props, kind) })
                });
                self.add(tile.piece(&self.map, labels, gid.flip(Quad::upright(corner, size)), true), own)?;
            }
        }
        Ok(())
    }

    fn template(&mut self, written: &str) -> Result<ResolvedTemplate, Error> {
        let file = files::resolve(self.path, written);
        if let Some(known) = self.templates.get(&file) {
            return Ok(known.clone());
        }
        let Template { tileset, object } = load(self.path, &file, "template")?;
        let mut template = ResolvedTemplate { object, tile: None };
        let set = tileset.map(|tileset| OpenTileset::open(&file, tileset)).transpose()?;
        if let Some((set, gid)) = set.zip(template.object.gid) {
            let id = Gid(gid).id().saturating_sub(set.first_gid);
            template.tile = Some(set.resolve(id, self.source).into());
        }
        self.templates.insert(file, template.clone());
        Ok(template)
    }

    fn object(&mut self, mut object: Object, layer: &Inherited) -> Result<Piece, Error> {
        let mut tile = if let Some(gid) = object.gid { self.tile(Gid(gid)) } else { None };
        if let Some(written) = object.template.take() {
            let template = self.template(&written)?;
            tile = tile.or(template.tile);
            object = object.over(template.object);
        }
        let mut props = tile.as_ref().and_then(|tile| tile.props.as_deref()).cloned().unwrap_or_default();
        props.append(&mut object.properties.0);
        let class = object.class().or_else(|| tile.as_ref()?.class.clone());
        let of_layer = layer.labels(&native::own_props(&props), LabelKind::Object);
        let labels = self.source.label(Labels { name: object.name(), class, ..of_layer });

        let origin = Place::new(object.x, object.y);
        let piece = if let Some((tile, gid)) = tile.zip(object.gid) {
            let side = |given: Option<f64>, own: i32| given.filter(|&side| side > 0.0).unwrap_or(own.into());
            let size = Place::new(side(object.width, tile.size.w), side(object.height, tile.size.h));
            let corner = origin - Place::new(tile.anchor.x * size.x, tile.anchor.y * size.y) + tile.offset;
            let flipped = Gid(gid & !Gid::DIAGONAL).flip(Quad::upright(corner, size));
            tile.piece(&self.map, labels, flipped.turned(origin, object.rotation.unwrap_or(0.0)), false)
        } else if let Some(contour) = tiles::contour(&object) {
            // It is already in the layer's pixels, so the quad changes nothing.
            Piece { contours: Some([contour].into()), ..self.map.piece(labels, Rect::new(0, 0, 1, 1).into(), false) }
        } else {
            self.map.piece(labels, Quad::upright(origin, Place::default()), false)
        };
        let opacity = if object.visible == Some(false) { 0.0 } else { 1.0 };
        Ok(Piece { opacity, props: (!props.is_empty()).then(|| props.into()), ..piece })
    }
}
