//! What a layer has of its own, and from the groups round it.

use super::classes::{Classes, Usage};
use super::images::color;
use super::native;
use super::schema::{LayerKind, TiledLayer};
use crate::formats::{LabelKind, Labels, MapLayer, Notes, Property};
use crate::geometry::{Place, Size};
use crate::model::Color;

pub struct Inherited {
    /// Its id is yet to be given.
    pub layer: MapLayer,
    /// Of a part of it that has no names of its own.
    pub labels: Labels,
    pub offset: Place,
}

impl Inherited {
    /// What a layer in no group starts from.
    pub fn root() -> Self {
        Self { layer: MapLayer::new("", ""), labels: Labels::new(LabelKind::Decoration, []), offset: Place::default() }
    }

    /// That of `inner`, which lies in this group.
    pub fn of_inner(&self, inner: &TiledLayer, cell: Size, classes: &Classes) -> Result<Self, String> {
        let outer = &self.layer;
        let parallax = Place::new(
            outer.parallax.x * inner.parallaxx.unwrap_or(1.0),
            outer.parallax.y * inner.parallaxy.unwrap_or(1.0),
        );
        if !(parallax.x.is_finite() && parallax.y.is_finite()) {
            return Err(format!("its parallax is {}, {}, which is no factor", parallax.x, parallax.y));
        }
        let tints = outer.tint.into_iter().chain(color(inner.tintcolor.as_deref()));
        let mut props = outer.props.clone();
        props.extend(classes.fill(inner.class.as_deref(), &[Usage::Layer], &inner.custom)?.to_props());
        let class = inner.class.clone().filter(|class| !class.is_empty());
        let names = [inner.name.clone()].into_iter().chain(class).chain(self.labels.layers.clone());
        let layer_properties = Property::each_of(&native::own_props(&props));
        let labels = Labels { layer_properties, ..Labels::new(LabelKind::Decoration, names) };
        let layer = MapLayer {
            is_hidden: outer.is_hidden || inner.visible == Some(false),
            opacity: outer.opacity * opacity(inner.opacity),
            tint: tints.reduce(Color::tinted).filter(|&tint| tint != Color::WHITE),
            parallax,
            props,
            ..MapLayer::new("", &inner.name)
        };
        Ok(Self { layer, labels, offset: self.offset + offset(inner, cell) })
    }
}

/// Of a layer or an object.
pub fn opacity(written: Option<f32>) -> f32 {
    written.filter(|opacity| !opacity.is_nan()).map_or(1.0, |opacity| opacity.clamp(0.0, 1.0))
}

fn offset(layer: &TiledLayer, cell: Size) -> Place {
    let offset = Place::new(layer.offsetx.unwrap_or(0.0), layer.offsety.unwrap_or(0.0));
    match layer.kind {
        LayerKind::TileLayer => offset + Place::new(layer.x * f64::from(cell.w), layer.y * f64::from(cell.h)),
        LayerKind::ImageLayer if layer.offsetx.is_none() && layer.offsety.is_none() => Place::new(layer.x, layer.y),
        _ => offset,
    }
}

/// Names what Tiled shows of a layer and an import does not.
pub fn note_losses(layer: &TiledLayer, notes: &mut Notes) {
    let name = &layer.name;
    if let Some(mode) = layer.mode.as_deref().filter(|&mode| mode != "normal") {
        notes.add(format!("The blend mode of \"{name}\", {mode}, was left out"));
    }
    if let Some(tint) = layer.tintcolor.as_deref().filter(|&tint| color(Some(tint)).is_none()) {
        notes.add(format!("The tint of \"{name}\" was left out: `{tint:.32}` is not #RRGGBB or #AARRGGBB"));
    }
}
