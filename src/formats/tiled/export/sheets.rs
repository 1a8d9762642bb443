//! A tileset for each sprite whose frames are placed one by one: in tile layers, or as scenery.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};

use super::folder::Folder;
use super::outline::outline;
use super::tree::{Sheet, Terrain, Tile, Tileset, TimedTile};
use crate::files::ron;
use crate::formats::tiled::native;
use crate::game::Stage;
use crate::geometry::Size;
use crate::model::{Color, Layer, Name, Props, Sprite, limits};
use crate::picture::palette;

const TERRAIN_COLORS: [Color; 4] = [palette::GOOD, palette::WARNING, palette::ACCENT, palette::BAD];

pub struct Sheets {
    pub tilesets: Vec<Tileset>,
    first_gids: BTreeMap<Name, u32>,
    pub next_gid: u32,
}

impl Sheets {
    pub fn of(stage: &Stage, folder: &mut Folder) -> Result<Self, String> {
        let mut sheets = Self { tilesets: Vec::new(), first_gids: BTreeMap::new(), next_gid: 1 };
        for (name, count) in frame_counts(stage) {
            let sprite = stage.sprites.or_placeholder(name);
            let tileset = tileset(name, sprite, count, sheets.next_gid, folder);
            let tileset = tileset.map_err(|why| format!("the tileset \"{name}\": {why}"))?;
            sheets.first_gids.insert(name.clone(), sheets.next_gid);
            sheets.next_gid += count.max(tileset.tile_count);
            sheets.tilesets.push(tileset);
        }
        Ok(sheets)
    }

    pub fn first_gid(&self, sprite: &Name) -> Option<u32> {
        self.first_gids.get(sprite).copied()
    }
}

/// How many gids each sprite needs. A cell whose frame is past its sheet must not show the next tileset's.
fn frame_counts(stage: &Stage) -> BTreeMap<&Name, u32> {
    let of_layers = stage.level.tiles().iter().map(|layer| {
        let last = layer.rows.iter().filter_map(|(_, cell)| cell.frame()).max();
        (&layer.tileset, last.unwrap_or(0))
    });
    let of_scenery = stage.level.layer(Layer::Scenery).filter_map(|(_, thing)| {
        let frame = thing.fixed_frame()?;
        stage.sprites.of(thing).source(frame).and(Some((thing.sprite()?, frame)))
    });
    let mut counts = BTreeMap::new();
    for (name, frame) in of_layers.chain(of_scenery) {
        let count = counts.entry(name).or_insert_with(|| stage.sprites.or_placeholder(name).frame_count());
        *count = (frame + 1).max(*count);
    }
    counts
}

pub fn tileset(
    name: &Name,
    sprite: &Sprite,
    count: u32,
    first_gid: u32,
    folder: &mut Folder,
) -> Result<Tileset, String> {
    let file = format!("{name}-sheet");
    let (sheet, tile_count) = if let Some((image, grid)) = sprite.sheet.as_ref().zip(sprite.grid()) {
        let picture = folder.add(&file, image.to_pixels());
        (Sheet { picture, columns: grid.w, margin: sprite.margin, spacing: sprite.spacing }, sprite.frame_count())
    } else {
        let picture = folder.add(&file, blank_sheet(sprite.size, count)?);
        let columns = picture.size.w / sprite.size.w;
        let rows = picture.size.h / sprite.size.h;
        (Sheet { picture, columns, margin: 0, spacing: 0 }, (columns * rows) as u32)
    };
    let text = ron::write(&sprite.clone().into());
    Ok(Tileset {
        first_gid,
        file: None,
        name: name.to_string(),
        tile_size: sprite.size,
        tile_count,
        sheet: Some(sheet),
        props: Props::from([(native::NAME.into(), name.to_string()), (native::SPRITE.into(), text)]).into(),
        tiles: tiles(sprite, tile_count)?,
        terrains: terrains(sprite, tile_count),
    })
}

/// One column of plain frames, or more if they need it, for a tileset with no art.
fn blank_sheet(frame: Size, count: u32) -> Result<RgbaImage, String> {
    let most_rows = (limits::IMAGE_SIDE / frame.h as u32).max(1);
    let columns = count.div_ceil(most_rows);
    let width = columns.saturating_mul(frame.w as u32);
    let height = count.div_ceil(columns) * frame.h as u32;
    if width.max(height) > limits::IMAGE_SIDE {
        return Err(format!("it has no image, and its frames would not fit one of {} px a side", limits::IMAGE_SIDE));
    }
    let Color { r, g, b, a } = palette::FAINT.faded(0.5);
    Ok(RgbaImage::from_pixel(width, height, Rgba([r, g, b, a])))
}

/// Those that have more to them than art.
fn tiles(sprite: &Sprite, count: u32) -> Result<Vec<Tile>, String> {
    let mut tiles = BTreeMap::<u32, Tile>::new();
    for (frame, shapes) in native::shapes_by_frame(sprite, count)? {
        tiles.entry(frame).or_default().shapes = (1..).zip(shapes).map(|(id, shape)| outline(id, shape)).collect();
    }
    for (frame, animation) in native::animations_by_frame(sprite, count) {
        let milliseconds = native::milliseconds(animation.ticks);
        let frames = animation.frames.iter().map(|&id| TimedTile { id, milliseconds });
        tiles.entry(frame).or_default().animation = frames.collect();
    }
    for tile in sprite.terrains.iter().filter(|tile| tile.frame < count && tile.weight.get() != 1.0) {
        tiles.entry(tile.frame).or_default().probability = Some(tile.weight.get());
    }
    Ok(tiles.into_iter().map(|(id, tile)| Tile { id, ..tile }).collect())
}

fn terrains(sprite: &Sprite, count: u32) -> Vec<Terrain> {
    let mut tiles = BTreeMap::<&str, Vec<_>>::new();
    for tile in sprite.terrains.iter().filter(|tile| tile.frame < count) {
        tiles.entry(&tile.name).or_default().push((tile.frame, tile.joins));
    }
    let names = sprite.terrain_names().into_iter().zip(TERRAIN_COLORS.into_iter().cycle());
    names.filter_map(|(name, color)| Some(Terrain { name: name.into(), color, tiles: tiles.remove(name)? })).collect()
}
