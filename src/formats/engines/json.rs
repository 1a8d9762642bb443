//! Every level, sprite and image as JSON and PNG, with an index.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{Parcel, collision, in_level, in_sprite};
use crate::formats::json::{self, Filled, of_record};
use crate::game::Stage;
use crate::geometry::{Axis, Point, Rect};
use crate::model::tiles::{Cell, TileLayer};
use crate::model::{Document, Layer, Named, Project, Record, Sprite, Thing, limits};

/// Arrays spell out their empty cells, so a layer may span no more than this, and a level's layers twice that.
const MOST_SPANNED: i64 = 4 * limits::CELLS as i64;
const MOST_SPANNED_IN_ALL: i64 = 2 * MOST_SPANNED;

/// A level's own fields, and what follows from them.
#[derive(Serialize)]
struct LevelFile<'a> {
    #[serde(flatten)]
    fields: Filled<'a>,
    cells: Vec<Grid>,
    collision: Collision<'a>,
}

#[derive(Serialize)]
struct Collision<'a> {
    platforms: Shapes<'a>,
    zones: Shapes<'a>,
}

/// Those of one layer. Each is written as it is spelled out, since all together would take ten times the file's size.
struct Shapes<'a>(&'a [Thing], Layer);

impl Serialize for Shapes<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().filter(|shape| shape.layer() == self.1).map(of_record))
    }
}

/// A tile layer's cells, row by row.
#[derive(Serialize)]
struct Grid {
    /// -1 is no cell.
    frames: Rows<i32>,
    /// 1 is left for right, 2 upside down and 4 on the diagonal.
    flips: Rows<u8>,
}

struct Rows<T> {
    width: usize,
    cells: Vec<T>,
}

impl<T: Serialize> Serialize for Rows<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.cells.chunks(self.width.max(1)))
    }
}

pub fn export(project: &Project) -> Result<Parcel, String> {
    let mut parcel = Parcel::default();
    let mut levels = Vec::new();
    for (name, level) in project.levels() {
        let file = format!("levels/{name}.json");
        parcel.put(&file, level_file(&Stage::new(level, project.sprites())).map_err(in_level(name))?);
        levels.push(json!({ "name": &**name, "title": level.settings().name, "file": file }));
    }
    let roles = project.sprites().roles(project.levels().map(|(_, level)| level.clone()));
    let mut sprites = Vec::new();
    for (name, sprite) in project.sprites().iter() {
        let file = format!("sprites/{name}.json");
        let image = sprite.sheet.as_ref().map(|_| format!("sprites/{name}.png"));
        if let Some((sheet, image)) = sprite.sheet.as_ref().zip(image.as_ref()) {
            parcel.put_picture(image, &sheet.to_pixels())?;
        }
        let moved = Sprite { image: image.as_ref().map(|_| format!("{name}.png")), ..sprite.clone() };
        parcel.put(&file, json::write(&moved.into()).map_err(|error| in_sprite(name, error))?);
        sprites.push(json!({ "name": &**name, "role": roles[name].name(), "file": file, "image": image }));
    }
    let index = json!({ "ticks_per_second": limits::TICKS_PER_SECOND, "levels": levels, "sprites": sprites });
    parcel.put("index.json", format!("{index:#}\n"));
    Ok(parcel)
}

fn level_file(stage: &Stage) -> Result<Vec<u8>, String> {
    let document = Document::Level(stage.level.clone());
    let shapes = collision(stage)?;
    let file = LevelFile {
        fields: Filled(document.schema(), &document.entries()),
        cells: grids(stage.level.tiles())?,
        collision: Collision { platforms: Shapes(&shapes, Layer::Platform), zones: Shapes(&shapes, Layer::Zone) },
    };
    serde_json::to_vec(&file).map_err(|error| error.to_string())
}

fn grids(layers: &[TileLayer]) -> Result<Vec<Grid>, String> {
    let spans: Vec<_> = layers.iter().map(span).collect::<Result<_, _>>()?;
    if spans.iter().copied().map(Rect::area).sum::<i64>() > MOST_SPANNED_IN_ALL {
        return Err(format!("its layers span more than {MOST_SPANNED_IN_ALL} cells between them, which is the limit"));
    }
    Ok(layers.iter().zip(spans).map(|(layer, span)| grid(layer, span)).collect())
}

/// From its first column and row to the last that have a cell.
fn span(layer: &TileLayer) -> Result<Rect, String> {
    let span = layer.rows.bounds().map_or(Rect::default(), |filled| Rect::new(0, 0, filled.right(), filled.bottom()));
    if span.area() > MOST_SPANNED {
        return Err(format!("the layer {:?} spans more than {MOST_SPANNED} cells, which is the limit", layer.name));
    }
    Ok(span)
}

fn grid(layer: &TileLayer, span: Rect) -> Grid {
    let width = span.w as usize;
    let mut frames = vec![-1; span.area() as usize];
    let mut flips = vec![0; span.area() as usize];
    for (Point { x, y }, cell) in layer.rows.iter() {
        let at = y as usize * width + x as usize;
        frames[at] = cell.frame().map_or(-1, |frame| frame as i32);
        flips[at] = flip_bits(cell);
    }
    Grid { frames: Rows { width, cells: frames }, flips: Rows { width, cells: flips } }
}

/// Godot orders them the same way.
pub(super) fn flip_bits(cell: Cell) -> u8 {
    let turn = cell.turn();
    u8::from(turn.flip.on(Axis::X)) | u8::from(turn.flip.on(Axis::Y)) << 1 | u8::from(turn.is_diagonal) << 2
}
