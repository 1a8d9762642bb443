//! A level as the fields of its file.

use std::sync::LazyLock;

use super::field::{Data, Entries, Field, Kind, Schema};
use super::tiles::TileLayer;
use super::{Layer, Level, Named, PerLayer, Record, Settings, Thing, Value, Version, limits};

/// A level's file has its settings, and then a field for each layer.
impl Record for Level {
    fn schema(&self) -> &'static Schema {
        static SCHEMA: LazyLock<Schema> = LazyLock::new(|| {
            let fields = [Settings::defaults().schema().fields.clone(), Level::fields_of_contents()];
            Schema::new("Level", "A level.", fields.concat())
        });
        &SCHEMA
    }

    fn put(&self, entries: &mut Entries) {
        self.put_with(self.things().map(|(_, thing)| thing), entries);
    }

    fn update(&mut self, entries: &mut Entries) {
        self.settings_mut().update(entries);
        self.add(Self::take_things(entries));
        self.tiles_mut().extend(Self::take_tiles(entries));
    }
}

/// The fields that hold things and tiles. The clipboard has them too.
impl Level {
    pub(crate) const TILES: &str = "tiles";

    pub(crate) fn fields_of_contents() -> Vec<Field> {
        let field = |layer: Layer| {
            let help = Thing::blank(layer).schema().help;
            let one = Kind::Thing(layer);
            match layer {
                Layer::Start => Field::new(layer.field(), help, one, Value::None).required(),
                Layer::Goal => Field::new(layer.field(), help, Kind::Optional(one.into()), Value::None),
                _ => {
                    let list = Field::new(layer.field(), "", Kind::list(one), Value::List(Vec::new()));
                    list.block().since(layer.since()).count(0..=limits::THINGS)
                }
            }
        };
        let tiles = Field::new(
            Self::TILES,
            "Its tile layers, from the back.",
            Vec::<TileLayer>::kind(()),
            Value::List(Vec::new()),
        );
        layers_in_file_order()
            .map(field)
            .chain([tiles.block().since(Version::SECOND).count(0..=limits::TILE_LAYERS)])
            .collect()
    }

    /// Adds its settings and tiles, with only these of its things.
    pub(super) fn put_with<'a>(&self, things: impl IntoIterator<Item = &'a Thing>, entries: &mut Entries) {
        self.settings().put(entries);
        Self::put_things(things, entries);
        Self::put_tiles(self.tiles(), entries);
    }

    pub(crate) fn put_tiles(layers: &[TileLayer], entries: &mut Entries) {
        if !layers.is_empty() {
            entries.push(Self::TILES, Value::List(layers.iter().map(Data::to_value).collect()));
        }
    }

    pub(crate) fn take_tiles(entries: &mut Entries) -> Vec<TileLayer> {
        entries.take(Self::TILES).and_then(Vec::from_value).unwrap_or_default()
    }

    pub(crate) fn put_things<'a>(things: impl IntoIterator<Item = &'a Thing>, entries: &mut Entries) {
        let mut lists = PerLayer::<Vec<Value>>::default();
        for thing in things {
            lists[thing.layer()].push(Value::Thing(thing.clone().into()));
        }
        for &layer in Layer::ALL {
            let mut list = std::mem::take(&mut lists[layer]);
            if !list.is_empty() {
                entries.push(layer.field(), if layer.is_list() { Value::List(list) } else { list.remove(0) });
            }
        }
    }

    pub(crate) fn take_things(entries: &mut Entries) -> impl Iterator<Item = Thing> {
        let fields = layers_in_file_order().filter_map(|layer| entries.take(layer.field()));
        let values = fields.flat_map(|field| if let Value::List(list) = field { list } else { vec![field] });
        values.filter_map(|value| if let Value::Thing(thing) = value { Some(*thing) } else { None })
    }
}

fn layers_in_file_order() -> impl Iterator<Item = Layer> {
    let mut layers = Layer::ALL.to_vec();
    layers.sort_by_key(|layer| layer.place_in_file());
    layers.into_iter()
}
