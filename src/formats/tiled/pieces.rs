//! A map's layers, as pieces.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::cells::{self, Gid};
use super::load::load;
use super::native;
use super::schema::{LayerKind, Object, Template, TileChunk, TiledLayer, TiledMap};
use super::tiles::{self, OpenTileset, ResolvedTile};
use crate::files::{self, Error};
use crate::formats::neutral::LabelKind;
use crate::formats::pictures::Pictures;
use crate::formats::{Art, Labels, Map, Piece, Quad, Source};
use crate::geometry::{Axis, Point, Rect, Size};
use crate::model::{Props, limits};
use crate::picture::Place;

/// The most copies of an image layer that repeats.
const MOST_REPEATS: usize = 1000;

pub fn read_map(path: &Path, mut map: TiledMap, source: &mut Source) -> Result<(), Error> {
    if let Some(other) = map.orientation.as_deref().filter(|&orientation| orientation != "orthogonal") {
        return Err(Error::new(path, format!("this map is {other}; only orthogonal maps can be imported")));
    }
    let side = |cells: u32, cell: u32| {
        i32::try_from(cells.checked_mul(cell)?).ok().filter(|side| limits::LENGTH.contains(side))
    };
    let size = |columns, rows| {
        let too_large =
            format!("{columns}×{rows} cells of {}×{} px is no size for a level", map.tilewidth, map.tileheight);
        let sides = side(columns, map.tilewidth).zip(side(rows, map.tileheight));
        sides.map(|(w, h)| Size::new(w, h)).ok_or_else(|| Error::new(path, too_large))
    };
    // An infinite map's declared size is not its extent.
    let declared = if map.infinite { None } else { Some(size(map.width, map.height)?) };
    let mut neutral = Map::new(&source.name, declared, size(1, 1)?);
    neutral.sky = tiles::color(map.backgroundcolor.as_deref());
    neutral.props = std::mem::take(&mut map.properties.0);
    neutral.parallax_origin = Some(Place::new(map.parallaxoriginx, map.parallaxoriginy));

    let sets =
        map.tilesets.into_iter().map(|tileset| OpenTileset::open(path, tileset)).collect::<Result<Vec<_>, _>>()?;
    let mut reader = MapReader {
        path,
        source,
        map: neutral,
        sets,
        looks: BTreeMap::new(),
        templates: BTreeMap::new(),
        pictures: Pictures::default(),
    };
    let root =
        Inherited { names: Vec::new(), props: Props::new(), offset: Place::default(), opacity: 1.0, parallax: 1.0 };
    map.layers.into_iter().try_for_each(|layer| reader.layer(layer, &root))?;
    let MapReader { map, sets, source, .. } = reader;
    if native::is_exported(&map) {
        return native::restore(path, map, &sets, source);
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
        let mut labels = Labels { layers: self.names.clone(), kind, ..Labels::with_properties(own) };
        labels.properties.extend(Labels::with_properties(&self.props).properties);
        labels
    }
}

struct MapReader<'a> {
    path: &'a Path,
    source: &'a mut Source,
    map: Map,
    sets: Vec<OpenTileset>,
    looks: BTreeMap<u32, Option<Rc<ResolvedTile>>>,
    templates: BTreeMap<PathBuf, (Object, Option<Rc<ResolvedTile>>)>,
    pictures: Pictures,
}

impl MapReader<'_> {
    fn layer(&mut self, mut layer: TiledLayer, outer: &Inherited) -> Result<(), Error> {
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
        let path = self.path;
        let in_layer = |why: String| Error::new(path, format!("layer \"{}\": {why}", own.names[0]));
        match layer.kind {
            LayerKind::Group => layer.layers.into_iter().try_for_each(|inner| self.layer(inner, &own)),
            LayerKind::ImageLayer => self.image(&layer, &own).map_err(in_layer),
            LayerKind::TileLayer => {
                let whole =
                    layer.data.map(|data| TileChunk { x: 0, y: 0, width: layer.width, height: layer.height, data });
                let (mut chunks, mut known) = (layer.chunks.into_iter().chain(whole), BTreeMap::new());
                chunks
                    .try_for_each(|chunk| self.chunk(chunk, layer.compression.as_deref(), &own, &mut known))
                    .map_err(in_layer)
            }
            LayerKind::ObjectGroup => {
                if layer.draworder.as_deref() != Some("index")
                    && layer.objects.iter().any(|object| object.gid.is_some())
                {
                    layer.objects.sort_by(|a, b| a.y.total_cmp(&b.y));
                }
                for object in layer.objects {
                    let (id, piece) = (object.id, self.object(object, &own)?);
                    self.add(piece, &own).map_err(|why| in_layer(format!("object {id}: {why}")))?;
                }
                Ok(())
            }
        }
    }

    fn add(&mut self, piece: Piece, layer: &Inherited) -> Result<(), String> {
        let (quad, opacity) = (piece.quad.moved(layer.offset), piece.opacity * layer.opacity);
        self.map.pieces.push(self.source.admit(Piece { quad, opacity, parallax: layer.parallax, ..piece })?);
        Ok(())
    }

    fn look(&mut self, gid: Gid) -> Option<Rc<ResolvedTile>> {
        let find = || {
            let set = self.sets.iter().filter(|set| set.first <= gid.id()).max_by_key(|set| set.first)?;
            Some(Rc::new(set.look(gid.id() - set.first, &mut self.pictures, &mut self.source.notes)))
        };
        self.looks.entry(gid.id()).or_insert_with(find).clone()
    }

    fn image(&mut self, layer: &TiledLayer, own: &Inherited) -> Result<(), String> {
        let Some(written) = layer.image.as_deref().filter(|image| !image.is_empty()) else { return Ok(()) };
        let (file, clear) = (files::resolve(self.path, written), tiles::color(layer.transparentcolor.as_deref()));
        let Some(art) = self.pictures.get(&file, clear, &mut self.source.notes).map(Art::whole) else { return Ok(()) };
        let (labels, size) = (self.source.label(own.labels(&Props::new(), LabelKind::Decoration)), art.source.size());
        let copies =
            |axis, repeats: bool| self.map.size.filter(|_| repeats).map_or(1, |map| map.on(axis) / size.on(axis) + 1);
        let grid = Rect::new(0, 0, copies(Axis::X, layer.repeatx), copies(Axis::Y, layer.repeaty));
        if grid.area() > MOST_REPEATS as i64 {
            self.source.notes.add(format!("An image layer is repeated only {MOST_REPEATS} times"));
        }
        grid.pixels().take(MOST_REPEATS).try_for_each(|copy| {
            let quad = Quad::upright(Point::new(copy.x * size.w, copy.y * size.h).into(), size.into());
            self.add(Piece { art: Some(art.clone()), ..Piece::new(labels, quad, false) }, own)
        })
    }

    /// `known` holds the piece that each id makes in this layer, but for its place.
    fn chunk(
        &mut self,
        chunk: TileChunk,
        compression: Option<&str>,
        layer: &Inherited,
        known: &mut BTreeMap<u32, Piece>,
    ) -> Result<(), String> {
        let ids = cells::decode(chunk.data, compression, [chunk.width, chunk.height])?;
        let cell = Place::from(self.map.cell);
        for (at, gid) in (0..).zip(ids.into_iter().map(Gid)).filter(|(_, gid)| gid.id() != 0) {
            let look = self.look(gid).ok_or_else(|| format!("tile {} is in no tileset", gid.id()))?;
            let own = if look.fills_cell { cell } else { look.size.into() };
            let size = if gid.has(Gid::DIAGONAL) && !look.fills_cell { Place::new(own.y, own.x) } else { own };
            let [column, row] = [(chunk.x, at % chunk.width), (chunk.y, at / chunk.width)]
                .map(|(start, more)| f64::from(start) + f64::from(more));
            // A tile that is larger than the grid grows up and to the right.
            let corner = Place::new(column * cell.x, (row + 1.0) * cell.y - size.y) + look.offset;
            let quad = Quad::upright(corner, size).flipped(
                gid.has(Gid::HORIZONTAL),
                gid.has(Gid::VERTICAL),
                gid.has(Gid::DIAGONAL),
            );
            let piece = known.entry(gid.id()).or_insert_with(|| {
                let kind = if look.contours.is_some() { LabelKind::ShapedTile } else { LabelKind::Tile };
                let labels = self.source.label(Labels { class: look.class.clone(), ..layer.labels(&look.props, kind) });
                dressed(Piece::new(labels, quad, true), &look, look.props.clone())
            });
            self.add(Piece { quad, ..piece.clone() }, layer)?;
        }
        Ok(())
    }

    /// A template's object, with its tile from the template's own tileset.
    fn template(&mut self, written: &str) -> Result<(Object, Option<Rc<ResolvedTile>>), Error> {
        let file = files::resolve(self.path, written);
        if let Some(known) = self.templates.get(&file) {
            return Ok(known.clone());
        }
        let Template { tileset, object } = load(self.path, &file, "template")?;
        let set = tileset.map(|tileset| OpenTileset::open(&file, tileset)).transpose()?;
        let look = |(set, gid): (OpenTileset, u32)| {
            set.look(Gid(gid).id().saturating_sub(set.first), &mut self.pictures, &mut self.source.notes)
        };
        let look = set.zip(object.gid).map(look).map(Rc::new);
        Ok(self.templates.entry(file).or_insert((object, look)).clone())
    }

    fn object(&mut self, mut object: Object, layer: &Inherited) -> Result<Piece, Error> {
        let (mut gid, mut look) = (object.gid, object.gid.and_then(|gid| self.look(Gid(gid))));
        if let Some(written) = object.template.take() {
            let (template, template_look) = self.template(&written)?;
            (gid, look) = (gid.or(template.gid), look.or(template_look));
            object = object.over(template);
        }
        let mut props = look.as_ref().map(|look| look.props.clone()).unwrap_or_default();
        props.extend(std::mem::take(&mut object.properties.0));
        let class = object.class().map(str::to_string).or_else(|| look.as_ref()?.class.clone());
        let name = object.name.clone().filter(|name| !name.is_empty());
        let labels =
            self.source.label(Labels { name, class, ..layer.labels(&native::own_props(&props), LabelKind::Object) });

        let (origin, opacity) = (Place::new(object.x, object.y), if object.visible == Some(false) { 0.0 } else { 1.0 });
        let Some((look, gid)) = look.zip(gid.map(Gid)) else {
            let contours = tiles::contour(&object).map(|contour| Arc::from([contour]));
            // A point has no size; a contour is already in the layer's pixels.
            let [corner, size] =
                if contours.is_some() { [Place::default(), Place::new(1.0, 1.0)] } else { [origin, Place::default()] };
            let props = (!props.is_empty()).then(|| props.into());
            return Ok(Piece { contours, props, opacity, ..Piece::new(labels, Quad::upright(corner, size), false) });
        };
        let side = |given: Option<f64>, own: i32| given.filter(|&side| side > 0.0).unwrap_or(own.into());
        let size = Place::new(side(object.width, look.size.w), side(object.height, look.size.h));
        let corner = origin - Place::new(look.anchor.x * size.x, look.anchor.y * size.y) + look.offset;
        let flipped = Quad::upright(corner, size).flipped(gid.has(Gid::HORIZONTAL), gid.has(Gid::VERTICAL), false);
        let piece =
            Piece { opacity, ..Piece::new(labels, flipped.turned(origin, object.rotation.unwrap_or(0.0)), false) };
        Ok(dressed(piece, &look, props))
    }
}

fn dressed(piece: Piece, look: &ResolvedTile, props: Props) -> Piece {
    Piece {
        art: look.art.clone(),
        contours: look.contours.clone(),
        props: (!props.is_empty()).then(|| props.into()),
        ..piece
    }
}
