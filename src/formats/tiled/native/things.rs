//! The objects of an exported map, as things again.

use itertools::Itertools;

use super::sprites::Sheets;
use super::{Class, EXTRAS, NAME, ObjectLayer, Shown, add_own_props};
use crate::files::{Error, ron};
use crate::formats::{Foreign, Labels, Map, Notes, Piece};
use crate::model::{Layer, Name, Named, Thing};

/// What is on a later layer of the map is drawn over the player.
pub fn player_layer(map: &Map, source: &Foreign) -> Option<usize> {
    let is_start =
        |piece: &&Piece| class_of(map, piece, &source.labels[piece.labels]) == Some(Class::Any(Layer::Start));
    map.pieces.iter().rfind(is_start).map(|piece| piece.layer)
}

pub fn restore(
    map: &Map,
    start: &Thing,
    sheets: &Sheets,
    player_layer: Option<usize>,
    source: &mut Foreign,
) -> Result<Vec<Thing>, Error> {
    let reader = Reader { map, start, sheets, player_layer };
    let mut things = Vec::new();
    for piece in in_level_order(map) {
        things.extend(reader.thing(piece, &source.labels[piece.labels], &mut source.notes)?);
    }
    for layer in [Layer::Start, Layer::Goal] {
        if things.iter().filter(|thing| thing.layer() == layer).count() > 1 {
            source.notes.add(format!("A level has one {}, so only the last was kept", layer.name()));
        }
    }
    Ok(things)
}

/// Each layer's pieces in turn, but for the layers of scenery, which are shuffled together again by their ids.
fn in_level_order(map: &Map) -> impl Iterator<Item = &Piece> {
    let is_scenery =
        |layer: &&[Piece]| object_layer_of(map, &layer[0]).is_some_and(|which| which.holds() == Layer::Scenery);
    let (scenery, others): (Vec<_>, Vec<_>) = map.pieces.chunk_by(|a, b| a.layer == b.layer).partition(is_scenery);
    let number = |piece: &Piece| piece.id.as_ref().and_then(|id| id.parse::<u32>().ok());
    scenery.into_iter().kmerge_by(move |a, b| number(a) < number(b)).chain(others.into_iter().flatten())
}

fn object_layer_of(map: &Map, piece: &Piece) -> Option<ObjectLayer> {
    ObjectLayer::named(&map.layers.get(piece.layer)?.name)
}

/// An object that was added in Tiled with no class is of the layer that it is on.
fn class_of(map: &Map, piece: &Piece, labels: &Labels) -> Option<Class> {
    labels.class.as_deref().and_then(Class::named).or_else(|| Some(Class::Any(object_layer_of(map, piece)?.holds())))
}

struct Reader<'a> {
    map: &'a Map,
    start: &'a Thing,
    sheets: &'a Sheets,
    player_layer: Option<usize>,
}

impl Reader<'_> {
    fn thing(&self, piece: &Piece, labels: &Labels, notes: &mut Notes) -> Result<Option<Thing>, Error> {
        let props = piece.props.as_deref().cloned().unwrap_or_default();
        let frame = piece.tile.and_then(|tile| self.sheets.frame_of(tile));
        let Some(class) = class_of(self.map, piece, labels).or(frame.map(|_| Class::Any(Layer::Scenery))) else {
            notes.add("Something with no class of Boxwright's was left out");
            return Ok(None);
        };
        let clipping = props.get(EXTRAS).map(|text| ron::parse_clipping(text)).transpose()?;
        let carried = match class.layer() {
            Layer::Start => Some(self.start.clone()),
            _ => clipping.and_then(|mut clipping| clipping.things.pop()),
        };

        let mut shown = outline(class.with_name(labels.name.as_deref(), carried.as_ref()), piece, notes);
        let what = shown.class.name();
        shown.sprite = props.get(NAME).map(|name| Name::from(name.as_str()));
        shown.is_in_front = self.player_layer.map(|player| piece.layer > player);
        match frame {
            Some((sprite, frame)) if shown.class.layer() == Layer::Scenery => {
                shown.sprite = Some(sprite.clone());
                shown.frame = Some(frame);
            }
            Some(_) => notes.add(format!("Only scenery can show one tile of a sheet, so a \"{what}\" lost its art")),
            None => {}
        }
        let rect = shown.rect;
        let Some(mut thing) = shown.over(carried).filter(Thing::is_within_limits) else {
            notes.add(format!("A \"{what}\" with no sprite or no size was left out"));
            return Ok(None);
        };
        add_own_props(&mut thing, &props);

        let flip = piece.quad.flip();
        thing.set_flip(flip);
        if thing.flip() != flip {
            notes.add(format!("A \"{what}\" cannot be flipped, and is as it was drawn"));
        }
        let size = thing.sprite().filter(|_| thing.rect().is_none()).and_then(|name| self.sheets.size_of(name));
        if size.is_some_and(|size| size != rect.size()) && piece.quad.is_upright() {
            notes.add(format!("A \"{what}\" cannot be resized, and has its sprite's size"));
        }
        if piece.opacity == 0.0 || self.map.layers.get(piece.layer).is_some_and(|layer| layer.is_hidden) {
            notes.add(format!("A \"{what}\" that is hidden in Tiled is in the level, and shows"));
        }
        Ok(Some(thing))
    }
}

/// A tile's collision shapes are its tileset's, and no part of an object that shows it.
fn outline(class: Class, piece: &Piece, notes: &mut Notes) -> Shown {
    let is_picture = piece.tile.is_some() || piece.art.is_some();
    if let Some(contour) = piece.shapes().first().filter(|_| !is_picture && piece.contours.is_some()) {
        return Shown::in_shape(class, contour, notes);
    }
    if !piece.quad.is_upright() {
        let what = class.name();
        notes.add(format!("A \"{what}\" cannot be turned, and stands upright in the box round it"));
    } else if piece.quad.corners().iter().any(|corner| corner.x.fract() != 0.0 || corner.y.fract() != 0.0) {
        notes.add("Fractions of a pixel were rounded");
    }
    Shown::new(class, piece.quad.bounds())
}
