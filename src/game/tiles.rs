//! The shapes of tile layers' cells, read from the grid as they are wanted.

use std::sync::Arc;

use crate::geometry::{Point, Rect};
use crate::model::tiles::{Cell, CellId, TileLayer, Turn};
use crate::model::{Flip, Layer, Level, Sprite, Sprites, Thing, ThingId, limits};

/// The layers that have any part in the rules. Making it costs their tilesets, and not their cells.
#[derive(Clone, Debug, Default)]
pub struct Tiles(Arc<[Ground]>);

#[derive(Debug)]
struct Ground {
    /// Its place in the level's list.
    number: usize,
    layer: TileLayer,
    tileset: Arc<Sprite>,
    /// The places of shapes in the tileset's list: those that name each frame, and those that all frames have.
    by_frame: Vec<Vec<usize>>,
    common: Vec<usize>,
    /// What a cell's shapes may cover, however it is turned.
    extent: Rect,
    has_zones: bool,
}

impl Ground {
    fn new(number: usize, layer: &TileLayer, tileset: &Arc<Sprite>) -> Option<Self> {
        let shapes = &tileset.shapes.0;
        let all = Rect::around(shapes.iter().filter_map(|shape| shape.thing.rect())).filter(|_| layer.plays())?;
        let either_way = all.union(Turn::DIAGONAL.apply(all, tileset.size));
        let extent = either_way.union(Flip::Both.apply(either_way, tileset.size));
        let mut by_frame = Vec::new();
        for (at, shape) in shapes.iter().enumerate() {
            for &frame in &shape.frames {
                by_frame.resize(by_frame.len().max(frame as usize + 1), Vec::new());
                by_frame[frame as usize].push(at);
            }
        }
        let common = (0..shapes.len()).filter(|&at| shapes[at].frames.is_empty()).collect();
        let has_zones = shapes.iter().any(|shape| shape.thing.layer() == Layer::Zone);
        Some(Self { number, layer: layer.clone(), tileset: tileset.clone(), by_frame, common, extent, has_zones })
    }

    fn shapes_of(&self, cell: Cell) -> impl Iterator<Item = usize> {
        let own = cell.frame().and_then(|frame| self.by_frame.get(frame as usize));
        self.common.iter().chain(own.into_iter().flatten()).copied()
    }

    fn blueprint(&self, shape: usize) -> &Thing {
        &self.tileset.shapes.0[shape].thing
    }

    /// `None` if it is further out than a thing can be.
    fn place(&self, at: Point, cell: Cell, shape: usize) -> Option<(ThingId, Thing)> {
        let size = self.tileset.size;
        let corner = self.layer.pixels_of(Rect::point(at), size).corner();
        let id = CellId { layer: self.number, shape, at }.into();
        let is_on_map = corner.x.max(corner.y) <= limits::PIXELS;
        is_on_map.then(|| (id, self.tileset.shapes.0[shape].placed(cell.turn(), corner, size)))
    }
}

impl Tiles {
    pub fn new(level: &Level, sprites: &Sprites) -> Self {
        let layers = level.tiles().iter().enumerate();
        Self(layers.filter_map(|(at, layer)| Ground::new(at, layer, sprites.or_placeholder(&layer.tileset))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn may_have_zones(&self) -> bool {
        self.0.iter().any(|ground| ground.has_zones)
    }

    pub fn get(&self, CellId { layer, shape, at }: CellId) -> Option<Thing> {
        let ground = self.0.iter().find(|ground| ground.number == layer)?;
        let cell = Some(ground.layer.rows.get(at)).filter(|cell| !cell.is_empty())?;
        ground.shapes_of(cell).find(|&own| own == shape)?;
        Some(ground.place(at, cell, shape)?.1)
    }

    /// As its tileset has it, before it is placed or turned.
    pub fn blueprint(&self, CellId { layer, shape, .. }: CellId) -> Option<&Thing> {
        let ground = self.0.iter().find(|ground| ground.number == layer)?;
        ground.tileset.shapes.0.get(shape).map(|shape| &shape.thing)
    }

    /// Calls `visit` for each platform, or each zone, that touches `area`.
    pub fn visit(&self, layer: Layer, area: Rect, mut visit: impl FnMut(ThingId, Thing)) {
        for ground in
            self.0.iter().filter(|ground| layer == Layer::Platform || (layer == Layer::Zone && ground.has_zones))
        {
            let corners = area.origins_touching(ground.extent);
            let cells =
                ground.layer.cells_under(Rect { w: corners.w + 1, h: corners.h + 1, ..corners }, ground.tileset.size);
            ground.layer.rows.visit(cells, |at, cell| {
                let shapes = ground.shapes_of(cell).filter(|&shape| ground.blueprint(shape).layer() == layer);
                for (id, thing) in shapes.filter_map(|shape| ground.place(at, cell, shape)) {
                    if thing.rect().is_some_and(|rect| rect.touches(area)) {
                        visit(id, thing);
                    }
                }
            });
        }
    }

    /// Each shape in the level that is `wanted` as its tileset has it.
    pub fn all(&self, wanted: impl Fn(&Thing) -> bool) -> impl Iterator<Item = (ThingId, Thing)> {
        self.0.iter().flat_map(move |ground| {
            let is_wanted: Arc<[bool]> = ground.tileset.shapes.0.iter().map(|shape| wanted(&shape.thing)).collect();
            let has_wanted = {
                let is_wanted = is_wanted.clone();
                move |frame| ground.shapes_of(Cell::of(frame)).any(|shape| is_wanted[shape])
            };
            let cells = is_wanted.contains(&true).then(|| ground.layer.rows.showing(has_wanted)).into_iter().flatten();
            let shapes = cells.flat_map(|(at, cell)| ground.shapes_of(cell).map(move |shape| (at, cell, shape)));
            shapes
                .filter(move |&(.., shape)| is_wanted[shape])
                .filter_map(|(at, cell, shape)| ground.place(at, cell, shape))
        })
    }

    /// All that the shapes may cover.
    pub fn bounds(&self) -> Option<Rect> {
        let of_layer = |ground: &Ground| {
            Some(ground.layer.pixels_of(ground.layer.rows.bounds()?, ground.tileset.size).dilated(ground.extent))
        };
        Rect::around(self.0.iter().filter_map(of_layer))
    }
}
