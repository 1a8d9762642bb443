//! What the frames of a tileset do: platforms and zones, in a frame's own pixels.

use std::sync::LazyLock;

use super::Turn;
use crate::geometry::{Axis, Point, Size};
use crate::model::field::quantity::FRAME;
use crate::model::field::{Data, Entries, Field, Kind, Schema};
use crate::model::{Layer, PerLayer, Record, Thing, Traits, Value, Version, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct TileShape {
    /// A platform or a zone.
    pub thing: Thing,
    /// The frames that have it, in rising order. Empty means all.
    pub frames: Vec<u32>,
}

impl TileShape {
    pub fn is_in(&self, frame: u32) -> bool {
        self.frames.is_empty() || self.frames.binary_search(&frame).is_ok()
    }

    /// As it is in a cell of this size, whose corner is at `corner`.
    pub fn placed(&self, turn: Turn, corner: Point, size: Size) -> Thing {
        let mut thing = self.thing.clone();
        thing.set_rect(turn.apply(thing.rect().unwrap_or_default(), size) + corner);
        if turn != Turn::default() {
            let slope = thing.traits().slope.map(|corner| if turn.is_diagonal { corner.transposed() } else { corner });
            let mirrors = Axis::BOTH.into_iter().filter(|&axis| turn.flip.on(axis));
            thing.set_traits(
                mirrors.fold(Traits { slope, ..thing.traits().clone() }, |traits, axis| traits.mirrored(axis)),
            );
        }
        thing
    }
}

/// A shape's line is a thing's, with its frames, and with no path or tile.
impl Record for TileShape {
    fn schema(&self) -> &'static Schema {
        static SCHEMAS: LazyLock<PerLayer<Schema>> = LazyLock::new(|| {
            PerLayer::new(|layer| {
                let own = Thing::blank(layer)
                    .schema()
                    .fields
                    .iter()
                    .filter(|field| !matches!(field.name, "path" | "tile" | "source"));
                let frames = Field::new(
                    "frames",
                    "The frames that have it. Empty means all.",
                    Vec::<u32>::kind(FRAME),
                    Value::List(Vec::new()),
                );
                let name = if layer == Layer::Zone { "TileZone" } else { "TilePlatform" };
                Schema::new(name, "What some frames of a tileset do.", own.cloned().chain([frames]).collect())
            })
        });
        &SCHEMAS[self.thing.layer()]
    }

    fn put(&self, entries: &mut Entries) {
        self.thing.put(entries);
        if !self.frames.is_empty() {
            entries.push("frames", self.frames.to_value());
        }
    }

    fn update(&mut self, entries: &mut Entries) {
        if let Some(frames) = entries.take("frames").and_then(Vec::from_value) {
            self.frames = frames;
            self.frames.sort_unstable();
            self.frames.dedup();
        }
        self.thing.update(entries);
    }
}

/// The platforms come first, and then the zones, as they do in the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileShapes(pub Vec<TileShape>);

impl TileShapes {
    pub const LAYERS: [Layer; 2] = [Layer::Platform, Layer::Zone];

    /// With its place in the list.
    pub fn of_frame(&self, frame: u32) -> impl Iterator<Item = (usize, &TileShape)> {
        self.0.iter().enumerate().filter(move |(_, shape)| shape.is_in(frame))
    }

    /// The field of the file that has the shape `at`, and its place there.
    pub fn place_in_file(&self, at: usize) -> (&'static str, usize) {
        let layer = self.0[at].thing.layer();
        (layer.field(), at - self.0.partition_point(|shape| shape.thing.layer() < layer))
    }

    /// Gives `frame` this shape too. Frames that have the same shape share one line.
    pub fn give(&mut self, frame: u32, thing: Thing) {
        match self.0.iter_mut().find(|shape| shape.thing.plays_as(&thing)) {
            Some(same) if same.is_in(frame) => {}
            Some(same) => same.frames.insert(same.frames.partition_point(|&other| other < frame), frame),
            None => {
                let at = self.0.partition_point(|shape| shape.thing.layer() <= thing.layer());
                self.0.insert(at, TileShape { thing, frames: vec![frame] });
            }
        }
    }

    /// Takes every shape from the frames that `loses` picks, of `count`.
    pub fn take_from(&mut self, count: u32, loses: impl Fn(u32) -> bool) {
        self.0.retain_mut(|shape| {
            if shape.frames.is_empty() {
                shape.frames = (0..count).collect();
            }
            shape.frames.retain(|&frame| !loses(frame));
            !shape.frames.is_empty()
        });
    }
}

fn blank(layer: Layer) -> TileShape {
    TileShape { thing: Thing::blank(layer), frames: Vec::new() }
}

impl Record for TileShapes {
    fn schema(&self) -> &'static Schema {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
            let field = |layer: Layer| {
                let kind = Kind::list(Kind::Record(blank(layer).schema()));
                let field =
                    Field::new(layer.field(), "What its frames do in a tile layer.", kind, Value::List(Vec::new()));
                field.block().since(Version::SECOND).count(0..=limits::SHAPES / 2)
            };
            Schema::new("Shapes", "", TileShapes::LAYERS.map(field).into())
        });
        &SCHEMA
    }

    fn put(&self, entries: &mut Entries) {
        for list in self.0.chunk_by(|a, b| a.thing.layer() == b.thing.layer()) {
            let items = list.iter().map(|shape| Value::Record(shape.entries()));
            entries.push(list[0].thing.layer().field(), Value::List(items.collect()));
        }
    }

    fn update(&mut self, entries: &mut Entries) {
        for layer in Self::LAYERS {
            let Some(Value::List(items)) = entries.take(layer.field()) else { continue };
            self.0.retain(|shape| shape.thing.layer() != layer);
            for item in items {
                let Value::Record(mut entries) = item else { continue };
                let mut shape = blank(layer);
                shape.update(&mut entries);
                self.0.push(shape);
            }
        }
        self.0.sort_by_key(|shape| shape.thing.layer());
    }
}
