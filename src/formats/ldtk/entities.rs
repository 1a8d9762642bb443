//! Entities: their rectangles, their art, and what their fields point to.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Value;

use super::definitions::{EntityDefinition, RenderMode};
use super::fitting::Fit;
use super::level::Reader;
use super::placement::{OpenLayer, place, times};
use super::schema::{Entity, props};
use crate::formats::{Art, LabelKind, Labels, Map, Piece, Ties};
use crate::geometry::{Place, Size};

impl Reader<'_> {
    pub fn add_entities(&mut self, map: &mut Map, layer: &OpenLayer, layer_id: &str) -> Result<(), String> {
        let mut counts = BTreeMap::new();
        for entity in &layer.instance.entity_instances {
            // Before LDtk 1.0 an entity had no id. Its turn among those of its kind stays the same when it is moved.
            let turn = counts.entry(&entity.name).or_insert(0);
            *turn += 1;
            let id = entity.iid.clone().unwrap_or_else(|| format!("{layer_id}-{}-{turn}", entity.name));
            let piece = Piece { id: Some(id.into()), ..self.entity(map, layer, entity) };
            self.source.add_piece(map, piece).map_err(|why| format!("entity {}: {why}", entity.name))?;
        }
        Ok(())
    }

    fn entity(&mut self, map: &Map, layer: &OpenLayer, entity: &Entity) -> Piece {
        let undefined = EntityDefinition::default();
        let definition = entity.def_uid.and_then(|uid| self.entities.get(&uid).copied()).unwrap_or(&undefined);
        // Before LDtk 0.8 only the definition had a size and a pivot.
        let sides = [entity.width.or(definition.width), entity.height.or(definition.height)];
        let size = place(sides.map(|side| side.unwrap_or(layer.instance.cell.into())));
        let pivot = place(entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]));
        let quad = layer.placement.quad(place(entity.px) - times(pivot, size), size);

        let props = props(&entity.field_instances);
        let labels = self.source.label(Labels {
            class: Some(entity.name.clone()),
            hints: entity.tags.as_ref().unwrap_or(&definition.tags).clone(),
            ..Labels::new(LabelKind::Object, [layer.instance.name.clone()]).with_properties(&props)
        });
        if entity.tile.is_none() && definition.render_mode.as_deref() == Some("Ellipse") {
            self.source.notes.add(format!("The ellipse of \"{}\" became the rectangle round it", entity.name));
        }
        let whole = size.round();
        Piece {
            art: self.entity_art(entity, definition, Size::new(whole.x, whole.y), pivot),
            opacity: definition.tile_opacity.filter(|_| entity.tile.is_some()).unwrap_or(1.0).clamp(0.0, 1.0),
            props: Some(props.into()),
            ties: ties(entity, layer).map(Arc::new),
            ..map.piece(labels, quad, false)
        }
    }

    fn entity_art(&mut self, entity: &Entity, definition: &EntityDefinition, size: Size, pivot: Place) -> Option<Art> {
        let tile = entity.tile.as_ref()?;
        let rect = tile.rect()?;
        let art = self.tilesets.picture(tile.tileset_uid?, self.source)?.part(rect);
        let mode = definition.tile_render_mode.unwrap_or_default();
        let notes = &mut self.source.notes;
        let name = &entity.name;
        match mode {
            RenderMode::FullSizeUncropped if rect.w > size.w || rect.h > size.h => {
                notes.add(format!("The art of \"{name}\" reaches past its rectangle, and was cut to that"));
            }
            RenderMode::Unknown => {
                notes.add(format!("The tileRenderMode of \"{name}\" is not known: FitInside serves"))
            }
            _ => {}
        }
        let borders = definition.nine_slice_borders[..].try_into().unwrap_or_default();
        self.fitter.fitted(&art, size, Fit { mode, pivot, borders }, notes)
    }
}

/// Its points and its references to other entities, in the order of its fields.
fn ties(entity: &Entity, layer: &OpenLayer) -> Option<Ties> {
    let values = entity.field_instances.iter().flat_map(|field| match &field.value {
        Value::Array(values) => &values[..],
        value => std::slice::from_ref(value),
    });
    let middle = |point: &Value| {
        let cell = place([point["cx"].as_f64()?, point["cy"].as_f64()?]);
        Some(layer.placement.place((cell + Place::new(0.5, 0.5)) * f64::from(layer.instance.cell)))
    };
    let ties = Ties {
        route: values.clone().filter_map(middle).collect(),
        pieces: values.filter_map(|value| value["entityIid"].as_str()).map(Arc::from).collect(),
        map: None,
    };
    (!ties.route.is_empty() || !ties.pieces.is_empty()).then_some(ties)
}
