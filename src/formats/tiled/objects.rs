//! The objects of a layer, as pieces.

use std::rc::Rc;
use std::sync::Arc;

use super::cells::Gid;
use super::classes::Usage;
use super::layers::{self, Inherited};
use super::library::OpenTemplate;
use super::native;
use super::outline::contour;
use super::pieces::MapReader;
use super::schema::{Object, TiledLayer};
use super::tiles::ResolvedTile;
use crate::files::{self, Error};
use crate::formats::{LabelKind, Labels, Piece, Quad};
use crate::geometry::{Place, Rect};
use crate::model::Props;

struct Instance {
    /// Its place in its layer.
    place: usize,
    object: Object,
    template: Option<Rc<OpenTemplate>>,
    tile: Option<Rc<ResolvedTile>>,
}

impl MapReader<'_, '_> {
    pub fn add_objects(&mut self, layer: TiledLayer, own: &Inherited) -> Result<(), Error> {
        let mut instances = Vec::new();
        for (place, object) in layer.objects.into_iter().enumerate() {
            instances.push(self.instance(place, object)?);
        }
        if layer.draworder.as_deref() != Some("index") && instances.iter().any(|one| one.tile.is_some()) {
            instances.sort_by(|a, b| a.object.y.total_cmp(&b.object.y));
        }
        for mut instance in instances {
            // One at a time, so that each copy of a large template counts against the limits before the next is made.
            if let Some(template) = &instance.template {
                instance.object = instance.object.over(&template.written.object);
            }
            let in_object = |why| format!("object {}: {why}", instance.object.id);
            self.add_object(&instance, own).map_err(|why| self.in_layer(&layer.name, &in_object(why)))?;
        }
        Ok(())
    }

    fn instance(&mut self, place: usize, object: Object) -> Result<Instance, Error> {
        let tile = object.gid.map(Gid).filter(|gid| gid.id() != 0).and_then(|gid| self.tile(gid));
        let Some(written) = object.template.as_deref().filter(|written| !written.is_empty()) else {
            return Ok(Instance { place, object, template: None, tile });
        };
        let template = self.template(written)?;
        let tile = tile.or_else(|| template.tile.clone());
        Ok(Instance { place, object, template: Some(template), tile })
    }

    fn template(&mut self, name: &str) -> Result<Rc<OpenTemplate>, Error> {
        if let Some(known) = self.templates.get(name) {
            return Ok(known.clone());
        }
        let template = Rc::new(self.library.open_template(self.path, name)?);
        self.templates.insert(name.into(), template.clone());
        Ok(template)
    }

    fn add_object(&mut self, instance: &Instance, layer: &Inherited) -> Result<(), String> {
        let Instance { place, object, template, tile } = instance;
        if object.text.is_some() {
            self.library.source.notes.add(format!("Text on \"{}\" was left out", layer.layer.name));
            return Ok(());
        }
        if let Some(gid) = object.gid.map(Gid).filter(|gid| gid.id() != 0 && tile.is_none()) {
            self.library.source.notes.add(format!("An object's tile, {}, is in no tileset", gid.id()));
        }
        let class = object.class().or_else(|| tile.as_ref()?.described.labels.class.clone());
        let usages: &[_] = if tile.is_some() { &[Usage::Object, Usage::Tile] } else { &[Usage::Object] };
        let written = object.custom.over(tile.as_ref().map(|tile| tile.custom.clone()).unwrap_or_default());
        let custom = self.library.classes.fill(class.as_deref(), usages, &written)?;
        let props = custom.to_props();
        let labels = Labels { class, ..self.labels(instance, &props) }.on_layer_of(&layer.labels);
        let labels = self.library.source.label(labels);

        let from: Vec<_> = [self.path].into_iter().chain(template.as_ref().map(|open| open.file.as_path())).collect();
        let id = match object.id {
            0 => format!("{}/{place}", self.map.layers.last().map_or("", |layer| &layer.id)),
            id => id.to_string(),
        };
        let piece = Piece {
            id: Some(self.object_ids.give(&id).into()),
            opacity: if object.visible == Some(false) { 0.0 } else { layers::opacity(object.opacity) },
            props: (!props.is_empty()).then(|| props.into()),
            ties: self.ties.find(&custom, &from, self.library.source).map(Arc::new),
            ..self.shaped(instance, labels)
        };
        self.add(piece, layer)
    }

    fn labels(&self, Instance { object, template, tile, .. }: &Instance, props: &Props) -> Labels {
        let mut labels = Labels::new(LabelKind::Object, []).with_properties(&native::own_props(props));
        labels.name = object.name();
        // A line is as often the route of what it is named for as the thing itself.
        if object.polyline.is_none() {
            labels.hints.extend(template.iter().map(|open| files::stem(&open.file).to_string()));
        }
        if let Some(tile) = tile {
            labels.numbers.clone_from(&tile.described.labels.numbers);
            labels.numbers.extend(self.gid_of(tile.id).map(|gid| gid.to_string()));
            labels.hints.extend(tile.described.labels.hints.clone());
        }
        labels
    }

    /// A piece that lies where the object does in its layer.
    fn shaped(&self, Instance { object, tile, .. }: &Instance, labels: usize) -> Piece {
        let origin = Place::new(object.x, object.y);
        if let Some((tile, gid)) = tile.as_ref().zip(object.gid) {
            let side = |given: Option<f64>, own: i32| given.filter(|&side| side > 0.0).unwrap_or(own.into());
            let own = tile.described.size;
            let room = Place::new(side(object.width, own.w), side(object.height, own.h));
            let anchor = tile.anchor();
            let foot = origin + Place::new(-anchor.x * room.x, (1.0 - anchor.y) * room.y);
            let quad = tile.quad(foot, room, Gid(gid)).turned(origin, object.rotation.unwrap_or(0.0));
            tile.piece(&self.map, labels, quad, false)
        } else if let Some(contour) = contour(object) {
            // It is already in the layer's pixels, so the quad changes nothing.
            Piece { contours: Some([contour].into()), ..self.map.piece(labels, Rect::new(0, 0, 1, 1).into(), false) }
        } else {
            self.map.piece(labels, Quad::upright(origin, Place::default()), false)
        }
    }
}
