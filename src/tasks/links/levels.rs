//! The three-way merge of a level: things and layers by their sources' ids, and cells by their places.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::merge::{Merge, Three};
use crate::geometry::{Point, Rect, Size};
use crate::model::link::{Aspect, Subject};
use crate::model::tiles::{Cells, TileLayer};
use crate::model::{Comments, Level, MadeUp, Named, Settings, Sprites, Thing, ThingId};

pub fn merge(merge: &mut Merge, levels: Three<&Level>, sprites: &Sprites) -> Level {
    let mut level = levels.mine.clone();
    *level.settings_mut() = settings(merge, levels.map(Level::settings));
    things(merge, levels, &mut level);
    *level.tiles_mut() = layers(merge, levels.map(Level::tiles), sprites);
    level
}

/// What the designer has confirmed stays confirmed.
fn settings(merge: &mut Merge, all: Three<&Settings>) -> Settings {
    let [base, mine, theirs] = all.all().map(|settings| {
        let mut plain = settings.clone();
        plain.set_made_up(|_| false);
        plain
    });
    let mut merged = merge.record(Three { base: &base, mine: &mine, theirs: &theirs }, &[]);
    let made_up = all.map(Settings::made_up);
    let is_open = |part: MadeUp| made_up.mine.contains(&part) || !made_up.base.contains(&part);
    merged.set_made_up(|part| made_up.theirs.contains(&part) && is_open(part));
    merged
}

fn key(thing: &Thing) -> Option<String> {
    let layer = thing.layer().name();
    if thing.layer().is_list() { Some(format!("{layer} {}", thing.source()?)) } else { Some(layer.into()) }
}

/// Of several with one id, the later ones are the designer's copies.
fn by_key(level: &Level) -> BTreeMap<String, (ThingId, &Thing)> {
    let mut things = BTreeMap::new();
    for (id, thing) in level.things() {
        if let Some(key) = key(thing) {
            things.entry(key).or_insert((id, thing));
        }
    }
    things
}

fn things(merge: &mut Merge, levels: Three<&Level>, level: &mut Level) {
    let Three { base, mine, theirs } = levels.map(by_key);
    let gone = mine.keys().filter(|key| !theirs.contains_key(*key)).cloned();
    let mut changed = BTreeMap::new();
    let mut removed = Vec::new();
    let mut added = Vec::new();
    for key in levels.theirs.things().filter_map(|(_, thing)| key(thing)).chain(gone) {
        let each =
            Three { base: &base, mine: &mine, theirs: &theirs }.map(|all| all.get(&key).map(|&(_, thing)| thing));
        let id = mine.get(&key).map(|&(id, _)| id);
        let Some(shown) = each.mine.or(each.theirs).filter(|_| each.base != each.theirs || merge.has_standing()) else {
            continue;
        };
        let Point { x, y } = shown.at;
        let noun = shown.sprite().filter(|_| !shown.layer().has_size()).map_or(shown.noun(), |name| name);
        merge.turn_to(Subject::Thing(key), format!("The {noun} at {x}, {y}"));
        match (id, each.mine, each.theirs) {
            (Some(id), Some(mine), Some(theirs)) => {
                // What each side has added under one id shares no past.
                let blank = Thing::blank(mine.layer());
                changed.insert(id, thing(merge, Three { base: each.base.unwrap_or(&blank), mine, theirs }));
            }
            _ if merge.takes(Aspect::Presence, each) => {
                removed.extend(id);
                added.extend(each.theirs.cloned());
            }
            _ => {}
        }
    }
    let mut merged = changed.values();
    level.change(changed.keys().copied(), |thing| *thing = merged.next().unwrap_or(thing).clone());
    level.remove(removed);
    level.add(added);
}

/// Its place is one value, and its path goes with it.
fn thing(merge: &mut Merge, things: Three<&Thing>) -> Thing {
    let [base, mine, theirs] = things.all().map(|thing| {
        let mut at_origin = thing.clone();
        at_origin.at = Point::ZERO;
        at_origin
    });
    let mut merged = merge.record(Three { base: &base, mine: &mine, theirs: &theirs }, &[]);
    merged.at = if merge.field("place", things.map(|thing| thing.at)) { things.theirs.at } else { things.mine.at };
    merged
}

fn layers(merge: &mut Merge, all: Three<&[TileLayer]>, sprites: &Sprites) -> Vec<TileLayer> {
    let place = |layers: &[TileLayer], id: &str| layers.iter().position(|layer| layer.source.as_deref() == Some(id));
    let mut merged = all.mine.to_vec();
    let mut next = 0;
    for id in all.theirs.iter().chain(all.mine).filter_map(|layer| layer.source.as_deref()).unique() {
        let each = all.map(|layers| place(layers, id).map(|at| &layers[at]));
        let name = each.mine.or(each.theirs).map_or("", |layer| &layer.name);
        merge.turn_to(Subject::Tiles(id.into()), format!("The layer \"{name}\""));
        match (place(&merged, id), each.theirs) {
            (Some(at), Some(theirs)) => {
                let blank = TileLayer { rows: Cells::default(), comments: Comments::default(), ..theirs.clone() };
                let layers = Three { base: each.base.unwrap_or(&blank), mine: &merged[at], theirs };
                merged[at] = layer(merge, layers, sprites.cell_size(theirs));
                next = at + 1;
            }
            (Some(at), None) if merge.takes(Aspect::Presence, each) => {
                merged.remove(at);
            }
            (None, Some(theirs)) if merge.takes(Aspect::Presence, each) => {
                merged.insert(next, theirs.clone());
                next += 1;
            }
            _ => {}
        }
    }
    reorder(merge, all, &mut merged);
    merged
}

/// The source's layers take its order among the places that they have, if only it has changed that.
fn reorder(merge: &mut Merge, all: Three<&[TileLayer]>, merged: &mut [TileLayer]) {
    let has = |layers: &[TileLayer], layer: &TileLayer| layers.iter().any(|other| other.source == layer.source);
    let is_shared = |layer: &TileLayer| layer.source.is_some() && all.all().iter().all(|layers| has(layers, layer));
    let orders =
        all.map(|layers| Vec::from_iter(layers.iter().filter(|layer| is_shared(layer)).map(|layer| &layer.source)));
    merge.turn_to(Subject::Tiles(String::new()), "The list of layers".into());
    if merge.field("order", orders) {
        let places: Vec<_> = merged.iter().positions(is_shared).collect();
        let rank = |layer: &TileLayer| all.theirs.iter().position(|other| other.source == layer.source);
        let sorted = places.iter().map(|&at| merged[at].clone()).sorted_by_key(rank);
        for (at, layer) in places.iter().zip(sorted) {
            merged[*at] = layer;
        }
    }
}

fn layer(merge: &mut Merge, layers: Three<&TileLayer>, size: Size) -> TileLayer {
    if layers.base == layers.theirs && !merge.has_standing() {
        return layers.mine.clone();
    }
    let [base, mine, theirs] = layers.all().map(|layer| on_grid_of(layer, layers.mine.origin(), size));
    let layers = Three { base: &base, mine: &mine, theirs: &theirs };
    let mut merged = merge.record(layers, &["rows"]);
    let areas = [&base, &mine, &theirs].into_iter().flat_map(|layer| layer.rows.areas()).unique();
    for area in areas {
        let blocks = layers.map(|layer| layer.rows.read(area));
        if blocks.mine == blocks.theirs {
            continue;
        }
        let mut block = blocks.mine.clone();
        for at in area.pixels() {
            let cells =
                Three { base: &blocks.base, mine: &blocks.mine, theirs: &blocks.theirs }.map(|block| block.get(at));
            let Point { x, y } = mine.pixels_of(Rect::at(at, Size::UNIT), size).corner();
            if merge.takes(Aspect::Cell(x, y), cells) {
                block.run_mut(at, 1).fill(cells.theirs);
            }
        }
        merged.rows.write(&block);
    }
    merged.renumber(size);
    merged
}

/// The same layer, with its cells counted from as near to `origin` as its grid allows.
fn on_grid_of(layer: &TileLayer, origin: Point, size: Size) -> TileLayer {
    let apart = layer.origin() - origin;
    let cells = Point::new(apart.x / size.w, apart.y / size.h);
    let mut moved = layer.clone();
    if let Some(bounds) = layer.rows.bounds().filter(|_| cells != Point::ZERO) {
        moved.rows = layer.rows.cut_out(bounds, cells);
    }
    moved.shift(-Point::new(cells.x * size.w, cells.y * size.h));
    moved
}
