//! Another tool's tilesets as ours.
//!
//! There a layer says what its tiles do, and here a tileset does. So one that is used in several ways becomes several.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::platforms::Cutter;
use super::{Plan, cast, naming, sheet};
use crate::analysis::coverage;
use crate::files;
use crate::formats::{
    Contour, Decision, Foreign, Frame, LabelKind, Labels, Meanings, Quad, Sheet, SourceTile, SourceTileset,
};
use crate::geometry::{Point, Rect, Size};
use crate::model::tiles::{TerrainTile, TileShapes};
use crate::model::{Image, Meaning, Name, Named, Role, Sprite, limits};

/// The tiles of one size in one of the source's tilesets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SheetId {
    pub set: usize,
    pub size: [i32; 2],
}

struct TileSheet {
    /// By the tiles' numbers.
    frames: BTreeMap<u32, u32>,
    /// With no shapes.
    sprite: Sprite,
    variants: Vec<(TileShapes, Name)>,
    /// The variant for each layer that has been seen.
    uses: BTreeMap<Labels, Name>,
}

pub struct Tilesets<'a> {
    source: &'a Foreign,
    meanings: &'a Meanings,
    /// `None` for tiles that no sheet can hold.
    sheets: BTreeMap<SheetId, Option<TileSheet>>,
}

impl<'a> Tilesets<'a> {
    pub fn new(source: &'a Foreign, meanings: &'a Meanings) -> Self {
        Self { source, meanings, sheets: BTreeMap::new() }
    }

    pub fn frame(&mut self, id: SheetId, number: u32, plan: &mut Plan) -> Option<u32> {
        let set = &self.source.tilesets[id.set];
        self.sheets.entry(id).or_insert_with(|| pack(set, id.size, plan)).as_ref()?.frames.get(&number).copied()
    }

    /// What a layer's id has for it.
    pub fn name(&self, id: SheetId) -> String {
        let set = &self.source.tilesets[id.set];
        if set.columns > 0 { set.name.clone() } else { format!("{} {}x{}", set.name, id.size[0], id.size[1]) }
    }

    /// The tileset for a layer that is art alone.
    pub fn any(&mut self, id: SheetId, plan: &mut Plan) -> Option<Name> {
        let known = self.sheets.get(&id)?.as_ref()?.variants.first().map(|(_, name)| name.clone());
        known.or_else(|| self.variant(id, TileShapes::default(), Meaning::Scenery, plan))
    }

    /// The tileset whose frames do what they do on one layer. `used` has the labels of that layer's tiles, by number.
    pub fn playing(
        &mut self,
        id: SheetId,
        used: &BTreeMap<u32, usize>,
        cutter: Cutter,
        plan: &mut Plan,
    ) -> Result<Option<Name>, String> {
        let (Some(Some(sheet)), Some(&sample)) = (self.sheets.get(&id), used.values().next()) else { return Ok(None) };
        let layer = Labels::new(LabelKind::Tile, []).on_layer_of(&self.source.labels[sample]);
        // A meaning that is given by the map's own number for a tile is known only of the tiles that it uses.
        let is_by_number =
            |&labels: &usize| self.source.labels[labels].numbers.contains(&self.meanings.decisions[labels].title);
        if let Some(name) = sheet.uses.get(&layer).filter(|_| !used.values().any(is_by_number)) {
            return Ok(Some(name.clone()));
        }
        let mut shapes = TileShapes::default();
        for (number, &frame) in &sheet.frames {
            let tile = &self.source.tilesets[id.set].tiles[number];
            let of_unused = || self.meanings.of(&tile.labels.clone().on_layer_of(&layer));
            let decision = used.get(number).map_or_else(of_unused, |&labels| self.meanings.decisions[labels].clone());
            let mut notes = Default::default();
            let notes = if used.contains_key(number) { &mut plan.notes } else { &mut notes };
            for (contour, meaning) in self.outlines(tile, &decision, &sheet.sprite, frame) {
                for slab in cutter.cut(&contour, meaning, decision.is_guess(), notes)? {
                    shapes.give(frame, cutter.thing(slab));
                }
            }
            if shapes.0.len() > limits::SHAPES / 2 {
                return Err(format!("a tileset has more than {} different shapes", limits::SHAPES / 2));
            }
        }
        let name = self.variant(id, shapes, self.meanings.of(&layer).meaning, plan);
        if let (Some(Some(sheet)), Some(name)) = (self.sheets.get_mut(&id), &name) {
            sheet.uses.insert(layer, name.clone());
        }
        Ok(name)
    }

    /// A tile's own shapes. Failing those, a hazard is as large as its art, and all else fills its cell.
    fn outlines(&self, tile: &SourceTile, decision: &Decision, sprite: &Sprite, frame: u32) -> Vec<(Contour, Meaning)> {
        let whole = Quad::from(sprite.frame());
        let mut outlines = match &tile.contours {
            Some(shapes) => {
                let meaning = |shape| cast::of_shape(shape, decision.meaning, &self.meanings.decisions);
                shapes.iter().map(|shape| (shape.map(|share| whole.at(share)), meaning(shape))).collect()
            }
            None => {
                let drawn = || coverage::art_bounds(sprite, frame);
                let fitted = if decision.meaning == Meaning::Hazard { drawn().map(Quad::from) } else { None };
                vec![(Contour::polygon(fitted.unwrap_or(whole).corners().into()), decision.meaning)]
            }
        };
        outlines.retain(|(_, meaning)| meaning.is_terrain());
        outlines
    }

    fn variant(&mut self, id: SheetId, shapes: TileShapes, of_layer: Meaning, plan: &mut Plan) -> Option<Name> {
        let set = &self.source.tilesets[id.set];
        let known_by = self.name(id);
        let sheet = self.sheets.get_mut(&id)?.as_mut()?;
        if let Some((_, name)) = sheet.variants.iter().find(|(known, _)| *known == shapes) {
            return Some(name.clone());
        }
        let word = naming::word(&set.name).unwrap_or("tiles".into());
        let wanted = if sheet.variants.is_empty() { word } else { format!("{word}-{}", of_layer.name()) };
        let file = set.file.as_deref().map(files::stem).unwrap_or(Name::empty());
        let sprite = Sprite { shapes: shapes.clone(), ..sheet.sprite.clone() };
        let name = plan.add_sprite(&format!("tileset {known_by} {file} {}", of_layer.name()), &wanted, sprite);
        sheet.variants.push((shapes, name.clone()));
        Some(name)
    }
}

/// The tiles of one size as a sheet, with their terrains and animations.
fn pack(set: &SourceTileset, [w, h]: [i32; 2], plan: &mut Plan) -> Option<TileSheet> {
    let size = Size::new(w, h);
    let tiles: Vec<_> = set.tiles.iter().filter(|(_, tile)| tile.size == size).collect();
    let frames: BTreeMap<_, _> = tiles.iter().map(|(number, _)| **number).zip(0..).collect();
    let quad = Quad::from(Rect::at(Point::ZERO, size));
    let mut sheet = Sheet::new(&set.name, size);
    sheet.frames.extend(tiles.iter().map(|(_, tile)| Frame { art: tile.art.clone(), quad, milliseconds: 0 }));
    let mut in_animations = frames.clone();
    for (number, art) in tiles.iter().filter_map(|&(&number, tile)| Some((number, tile.still.clone()?))) {
        in_animations.insert(number, sheet.frames.len() as u32);
        sheet.frames.push(Frame { art: Some(art), quad, milliseconds: 0 });
    }
    let columns = if set.columns > 0 { set.columns as usize } else { tiles.len().isqrt().max(8) };
    let mut sprite = Sprite { role: Some(Role::Tile), ..Sprite::new(size) };
    if tiles.iter().any(|(_, tile)| tile.art.is_some()) {
        sprite.sheet = Some(Arc::new(Image::new(sheet::grid(&sheet, columns).ok()?)));
    }

    for &(&number, tile) in tiles.iter().filter(|(_, tile)| tile.animation.len() > 1) {
        let shown =
            tile.animation.iter().filter_map(|timed| Some((*in_animations.get(&timed.number)?, timed.milliseconds)));
        // An animation plays in the cells that have its first frame, and the tile's own frame has that art.
        let timed: Vec<_> =
            [(frames[&number], tile.animation[0].milliseconds)].into_iter().chain(shown.skip(1)).collect();
        sprite.animations.insert(format!("tile-{number}"), sheet::animation(&timed, &mut plan.notes));
    }
    let terrain = |tile: &TerrainTile| Some(TerrainTile { frame: *frames.get(&tile.frame)?, ..tile.clone() });
    sprite.terrains = set.terrains.iter().filter_map(terrain).take(limits::FRAMES as usize).collect();
    Some(TileSheet { frames, sprite, variants: Vec::new(), uses: BTreeMap::new() })
}
