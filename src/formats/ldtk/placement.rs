//! From a layer's own pixels to its level's: offsets and parallax.
//!
//! With the middle of the view at `c`, LDtk moves a layer by `c × factor` if it is scaled, and else by
//! `(c - the level's middle) × factor`. A map has one origin for all its layers, so a layer that is measured from the
//! other is moved to make up for it.

use super::definitions::LayerDefinition;
use super::schema::LayerInstance;
use crate::formats::Quad;
use crate::geometry::Place;

/// LDtk draws no layer smaller than this.
const LEAST_SCALE: f64 = 0.01;

#[derive(Clone, Copy, Default)]
pub struct Parallax {
    factor: Place,
    is_scaled: bool,
}

impl Parallax {
    pub fn of(definition: &LayerDefinition) -> Self {
        let factor =
            Place::new(definition.parallax_factor_x.clamp(-1.0, 1.0), definition.parallax_factor_y.clamp(-1.0, 1.0));
        Self { factor, is_scaled: definition.parallax_scaling != Some(false) }
    }

    pub fn is_none(self) -> bool {
        self.factor == Place::default()
    }

    /// 1 with the level, 0 not at all.
    pub fn speed(self) -> Place {
        Place::new(1.0, 1.0) - self.factor
    }

    fn origin(self, level: Place) -> Place {
        if self.is_scaled { Place::default() } else { level * 0.5 }
    }
}

/// The origin of a level's unscaled layers if it has any, since those can then stay on the grid.
pub fn common_origin(mut layers: impl Iterator<Item = Parallax>, level: Place) -> Place {
    layers.find(|layer| !layer.is_none() && !layer.is_scaled).map_or(Place::default(), |layer| layer.origin(level))
}

#[derive(Clone, Copy)]
pub struct Placement {
    scale: f64,
    shift: Place,
}

impl Placement {
    pub fn new(layer: &LayerInstance, parallax: Parallax, level: Place, origin: Place) -> Self {
        // The factor across scales both axes.
        let scale = if parallax.is_scaled { parallax.speed().x.max(LEAST_SCALE) } else { 1.0 };
        let offset = Place::new(layer.offset_x, layer.offset_y) * scale;
        Self { scale, shift: offset + times(origin - parallax.origin(level), parallax.factor) }
    }

    pub fn place(self, place: Place) -> Place {
        place * self.scale + self.shift
    }

    pub fn quad(self, corner: Place, size: Place) -> Quad {
        Quad::upright(self.place(corner), size * self.scale)
    }
}

/// A layer of the level that is being read, and where it lies.
pub struct OpenLayer<'a> {
    pub instance: &'a LayerInstance,
    pub definition: Option<&'a LayerDefinition>,
    pub placement: Placement,
}

pub fn place([x, y]: [f64; 2]) -> Place {
    Place::new(x, y)
}

/// Axis by axis.
pub fn times(a: Place, b: Place) -> Place {
    Place::new(a.x * b.x, a.y * b.y)
}
