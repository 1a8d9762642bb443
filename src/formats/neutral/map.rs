//! One map, as layers and the pieces on them.

use std::path::PathBuf;
use std::sync::Arc;

use super::shape::bounds;
use super::{Art, Contour, Quad, TileId};
use crate::geometry::{Place, Point, Rect, Size};
use crate::model::{Color, Props};

#[derive(Debug)]
pub struct Map {
    pub name: String,
    /// What its source knows it by, whatever it is renamed to. Empty if the source holds just one map.
    pub id: String,
    /// The file that holds it alone, by which another map may name it.
    pub file: Option<PathBuf>,
    /// `None` for an infinite map, whose size is whatever its pieces cover.
    pub size: Option<Size>,
    pub cell: Size,
    pub sky: Option<Color>,
    pub props: Props,
    pub world: Option<WorldPlace>,
    /// Where the middle of the view is when layers with parallax lie at their own places.
    pub parallax_origin: Place,
    /// From the back to the front, as the pieces are too.
    pub layers: Vec<MapLayer>,
    pub pieces: Vec<Piece>,
}

impl Map {
    pub fn new(name: &str, size: Option<Size>, cell: Size) -> Self {
        Self {
            name: name.into(),
            id: String::new(),
            file: None,
            size,
            cell,
            sky: None,
            props: Props::new(),
            world: None,
            parallax_origin: Place::default(),
            layers: Vec::new(),
            pieces: Vec::new(),
        }
    }

    /// Its size or, if it is infinite, what is covered by all that passes with its level.
    pub fn extent(&self) -> Option<Rect> {
        if let Some(size) = self.size {
            return Some(Rect::at(Point::ZERO, size));
        }
        let with_level = self.pieces.iter().filter(|piece| self.layers[piece.layer].parallax == Place::new(1.0, 1.0));
        Rect::around(with_level.map(Piece::bounds))
    }

    /// The pieces that are made next are on this layer.
    pub fn begin_layer(&mut self, layer: MapLayer) {
        self.layers.push(layer);
    }

    pub fn piece(&self, labels: usize, quad: Quad, is_cell: bool) -> Piece {
        Piece {
            labels,
            layer: self.layers.len().saturating_sub(1),
            id: None,
            quad,
            contours: None,
            art: None,
            opacity: 1.0,
            tile: None,
            props: None,
            ties: None,
            is_cell,
        }
    }
}

/// Where a map's own 0, 0 lies among its neighbours. Those of one plane that share an edge lead into each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldPlace {
    pub at: Point,
    pub plane: i64,
}

/// A layer, with what it has from the groups round it. Its offset is already in its pieces.
#[derive(Clone, Debug)]
pub struct MapLayer {
    /// What its source knows it by, and no other layer of the map.
    pub id: String,
    pub name: String,
    pub is_hidden: bool,
    pub opacity: f32,
    pub tint: Option<Color>,
    /// How fast it passes, across and down: 1 with the level, 0 not at all.
    pub parallax: Place,
    pub props: Props,
}

impl MapLayer {
    pub fn new(id: &str, name: &str) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            is_hidden: false,
            opacity: 1.0,
            tint: None,
            parallax: Place::new(1.0, 1.0),
            props: Props::new(),
        }
    }
}

/// A tile, a cell or an object.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Its places in [`Foreign::labels`](super::Foreign::labels) and in [`Map::layers`].
    pub labels: usize,
    pub layer: usize,
    /// What its source knows it by, wherever it is moved. A cell has none.
    pub id: Option<Arc<str>>,
    pub quad: Quad,
    /// Its shape, with `quad` as the unit square. With none it fills the quad.
    pub contours: Option<Arc<[Contour]>>,
    pub art: Option<Art>,
    /// Its own, apart from its layer's. 0 if it is hidden.
    pub opacity: f32,
    pub tile: Option<TileId>,
    pub props: Option<Arc<Props>>,
    pub ties: Option<Arc<Ties>>,
    /// Cells merge with their neighbours; objects stay as they are.
    pub is_cell: bool,
}

/// What an object's fields point to.
#[derive(Clone, Debug, Default)]
pub struct Ties {
    /// Places in the map that its middle goes through.
    pub route: Vec<Place>,
    /// The ids of other pieces: of this map, or else of another in the same source.
    pub pieces: Vec<Arc<str>>,
    /// The file of another map.
    pub map: Option<PathBuf>,
}

impl Piece {
    /// Its contours in the map.
    pub fn shapes(&self) -> Vec<Contour> {
        match &self.contours {
            Some(contours) => contours.iter().map(|contour| contour.map(|share| self.quad.at(share))).collect(),
            None => vec![Contour::polygon(self.quad.corners().into())],
        }
    }

    /// What it covers, in whole pixels: its art if it has any, and else its shape.
    pub fn bounds(&self) -> Rect {
        if self.art.is_some() || self.is_cell {
            return self.quad.bounds();
        }
        bounds(self.shapes().into_iter().flat_map(|contour| contour.points))
    }
}
