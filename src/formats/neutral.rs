//! What any outside file holds, before anything has been given a role.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;

use crate::geometry::{Point, Rect, Size};
use crate::model::{Color, Level, Name, Props, Sprite, limits};
use crate::picture::Place;

/// The most tiles and objects that one file may hold.
const MOST_PIECES: usize = 2_000_000;

#[derive(Debug, Default)]
pub struct Foreign {
    pub name: String,
    pub maps: Vec<Map>,
    pub sheets: Vec<Sheet>,
    /// Levels and sprites that were Boxwright's own before they were exported, and need no roles.
    pub levels: Vec<(String, Level)>,
    pub sprites: Vec<(Name, Sprite)>,
    /// Each different way in which pieces and slices are named.
    pub labels: Vec<Labels>,
    pub notes: Notes,
    known_labels: BTreeMap<Labels, usize>,
    pieces: usize,
}

impl Foreign {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The place of `labels` in [`Self::labels`].
    pub fn label(&mut self, labels: Labels) -> usize {
        if let Some(&known) = self.known_labels.get(&labels) {
            return known;
        }
        self.known_labels.insert(labels.clone(), self.labels.len());
        self.labels.push(labels);
        self.labels.len() - 1
    }

    /// Refuses a piece that is one too many for the file, or that lies where no level can.
    pub fn add_piece(&mut self, map: &mut Map, piece: Piece) -> Result<(), String> {
        self.pieces += 1;
        if self.pieces > MOST_PIECES {
            return Err(format!("there are more than {MOST_PIECES} tiles and objects, which is the limit"));
        }
        // Half the limit, so that it still holds once an infinite map has been moved to the origin.
        let most = f64::from(limits::PIXELS / 2);
        let shares = piece.contours.iter().flat_map(|all| all.iter()).flat_map(|contour| &contour.points);
        for Place { x, y } in piece.quad.corners().into_iter().chain(shares.map(|&share| piece.quad.at(share))) {
            if !(x.abs() <= most && y.abs() <= most) {
                return Err(format!("something lies at {x}, {y}; the limit for an import is {most} px"));
            }
        }
        map.pieces.push(piece);
        Ok(())
    }
}

/// What was guessed, rounded, changed or left out. A note that comes up again is counted.
#[derive(Clone, Debug, Default)]
pub struct Notes(BTreeMap<String, Tally>);

#[derive(Clone, Copy, Debug)]
struct Tally {
    first: usize,
    count: usize,
}

impl Notes {
    pub fn add(&mut self, note: impl Into<String>) {
        let first = self.0.len();
        self.0.entry(note.into()).or_insert(Tally { first, count: 0 }).count += 1;
    }

    pub fn lines(&self) -> Vec<String> {
        let mut notes: Vec<_> = self.0.iter().collect();
        notes.sort_by_key(|(_, tally)| tally.first);
        let line = |(note, tally): (&String, &Tally)| {
            if tally.count > 1 { format!("{note} (×{})", tally.count) } else { note.clone() }
        };
        notes.into_iter().map(line).collect()
    }
}

/// The names by which a piece or a slice can be given a role.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labels {
    /// Each as `name:value`.
    pub properties: Vec<String>,
    /// An object's, slice's or IntGrid value's name, or a character.
    pub name: Option<String>,
    /// A class or an entity, or an IntGrid value's number.
    pub class: Option<String>,
    /// Its layer, and then the groups round that.
    pub layers: Vec<String>,
    pub kind: LabelKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    #[default]
    Object,
    Tile,
    /// A tile that has collision shapes of its own, or a cell of an IntGrid.
    ShapedTile,
    /// Art that follows from something else, and is never guessed to have a role.
    Decoration,
    Character,
    Slice,
}

impl Labels {
    pub fn new(kind: LabelKind, layers: impl IntoIterator<Item = String>) -> Self {
        Self { kind, layers: layers.into_iter().collect(), ..Self::default() }
    }

    pub fn with_properties(mut self, props: &Props) -> Self {
        self.properties.extend(props.iter().map(|(name, value)| format!("{name}:{value}")));
        self
    }

    /// From the one that wins to the one that loses.
    pub fn in_order(&self) -> impl Iterator<Item = &str> {
        self.properties.iter().chain(&self.name).chain(&self.class).chain(&self.layers).map(String::as_str)
    }
}

#[derive(Debug)]
pub struct Map {
    pub name: String,
    /// `None` for an infinite map, whose size is whatever its pieces cover.
    pub size: Option<Size>,
    pub cell: Size,
    pub sky: Option<Color>,
    pub props: Props,
    /// Where the middle of the view is when layers with parallax lie at their own places.
    pub parallax_origin: Option<Place>,
    /// From the back to the front.
    pub pieces: Vec<Piece>,
}

impl Map {
    pub fn new(name: &str, size: Option<Size>, cell: Size) -> Self {
        let name = name.into();
        Self { name, size, cell, sky: None, props: Props::new(), parallax_origin: None, pieces: Vec::new() }
    }
}

/// A tile, a cell or an object.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Its place in [`Foreign::labels`].
    pub labels: usize,
    pub quad: Quad,
    /// Its shape, with `quad` as the unit square. With none it fills the quad.
    pub contours: Option<Arc<[Contour]>>,
    pub art: Option<Art>,
    /// 0 on a hidden layer.
    pub opacity: f32,
    pub parallax: f32,
    pub props: Option<Arc<Props>>,
    /// Cells merge with their neighbours; objects stay as they are.
    pub is_cell: bool,
}

impl Piece {
    pub fn new(labels: usize, quad: Quad, is_cell: bool) -> Self {
        Self { labels, quad, contours: None, art: None, opacity: 1.0, parallax: 1.0, props: None, is_cell }
    }

    /// Its contours in the map.
    pub fn shapes(&self) -> Vec<Contour> {
        match &self.contours {
            Some(contours) => contours.iter().map(|contour| contour.map(|share| self.quad.at(share))).collect(),
            None => vec![Contour { points: self.quad.corners().into(), is_closed: true }],
        }
    }

    /// What it covers, in whole pixels: its art if it has any, and else its shape.
    pub fn bounds(&self) -> Rect {
        if self.art.is_some() || self.is_cell {
            return self.quad.bounds();
        }
        bounds(self.shapes().into_iter().flat_map(|contour| contour.points))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Contour {
    pub points: Vec<Place>,
    /// A polygon, and not a line.
    pub is_closed: bool,
}

impl Contour {
    pub fn map(&self, change: impl Fn(Place) -> Place) -> Self {
        Self { points: self.points.iter().copied().map(change).collect(), is_closed: self.is_closed }
    }

    pub fn is_on_whole_pixels(&self) -> bool {
        self.points.iter().all(|&point| Place::from(point.round()) == point)
    }

    pub fn bounds(&self) -> Rect {
        bounds(self.points.iter().copied())
    }
}

/// The size is rounded apart from the corner, so that copies of one object all come out alike.
fn bounds(points: impl Iterator<Item = Place> + Clone) -> Rect {
    let least = points.clone().reduce(|a, b| Place::new(a.x.min(b.x), a.y.min(b.y))).unwrap_or_default();
    let most = points.reduce(|a, b| Place::new(a.x.max(b.x), a.y.max(b.y))).unwrap_or_default();
    let size = (most - least).round();
    Rect::at(least.round(), Size::new(size.x, size.y))
}

/// Where a rectangle lies once it is moved, scaled, flipped and turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// Where its top-left corner went.
    pub origin: Place,
    pub across: Place,
    pub down: Place,
}

impl Quad {
    pub fn upright(origin: Place, size: Place) -> Self {
        Self { origin, across: Place::new(size.x, 0.0), down: Place::new(0.0, size.y) }
    }

    /// The point at these shares of its width and height.
    pub fn at(self, share: Place) -> Place {
        self.origin + self.across * share.x + self.down * share.y
    }

    /// The inverse of [`Self::at`].
    pub fn share_of(self, point: Place) -> Place {
        let cross = |a: Place, b: Place| a.x * b.y - a.y * b.x;
        let offset = point - self.origin;
        Place::new(cross(offset, self.down), cross(self.across, offset)) * (1.0 / cross(self.across, self.down))
    }

    pub fn corners(self) -> [Place; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| self.at(Place::new(x, y)))
    }

    pub fn bounds(self) -> Rect {
        bounds(self.corners().into_iter())
    }

    /// The same area, with what it holds mirrored: about the diagonal first, as Tiled does.
    pub fn flipped(mut self, horizontally: bool, vertically: bool, diagonally: bool) -> Self {
        if horizontally {
            self.origin = self.origin + self.across;
            self.across = self.across * -1.0;
        }
        if vertically {
            self.origin = self.origin + self.down;
            self.down = self.down * -1.0;
        }
        if diagonally { Self { across: self.down, down: self.across, ..self } } else { self }
    }

    /// Turned clockwise about `pivot`.
    pub fn turned(self, pivot: Place, degrees: f64) -> Self {
        // Rounded, so that a quarter turn is exact.
        let (sin, cos) = degrees.to_radians().sin_cos();
        let [sin, cos] = [sin, cos].map(|value| (value * 1e12).round() / 1e12);
        let turn = |p: Place| Place::new(p.x * cos - p.y * sin, p.x * sin + p.y * cos);
        Self { origin: pivot + turn(self.origin - pivot), across: turn(self.across), down: turn(self.down) }
    }

    pub fn moved(self, by: Place) -> Self {
        Self { origin: self.origin + by, ..self }
    }
}

impl From<Rect> for Quad {
    fn from(rect: Rect) -> Self {
        Self::upright(rect.corner().into(), rect.size().into())
    }
}

/// Part of a picture.
#[derive(Clone, Debug)]
pub struct Art {
    pub image: Arc<RgbaImage>,
    pub source: Rect,
}

impl Art {
    pub fn whole(image: Arc<RgbaImage>) -> Self {
        Self { source: Rect::new(0, 0, image.width() as i32, image.height() as i32), image }
    }

    /// Paints it over `quad` on a canvas whose top-left corner is at `corner`.
    pub fn paint(&self, quad: Quad, opacity: f32, canvas: &mut RgbaImage, corner: Point) {
        let whole = Rect::at(corner, Size::new(canvas.width() as i32, canvas.height() as i32));
        for pixel in quad.bounds().grown(1).intersection(whole).into_iter().flat_map(Rect::pixels) {
            let share = quad.share_of(Place::from(pixel) + Place::new(0.5, 0.5));
            if !((0.0..1.0).contains(&share.x) && (0.0..1.0).contains(&share.y)) {
                continue;
            }
            let texel = self.source.corner()
                + Place::new(share.x * f64::from(self.source.w), share.y * f64::from(self.source.h)).floor();
            if let Some(&(mut color)) = self.image.get_pixel_checked(texel.x as u32, texel.y as u32) {
                color[3] = (f32::from(color[3]) * opacity) as u8;
                let under = canvas.get_pixel_mut((pixel.x - corner.x) as u32, (pixel.y - corner.y) as u32);
                if color[3] == u8::MAX || under[3] == 0 { *under = color } else { image::Pixel::blend(under, &color) }
            }
        }
    }
}

/// Frames of art with their timing and slices: what becomes one sprite.
#[derive(Debug)]
pub struct Sheet {
    pub name: String,
    pub size: Size,
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Debug)]
pub struct Frame {
    pub art: Option<Art>,
    /// Where in the frame the art goes; a trimmed frame's is smaller than the whole.
    pub quad: Quad,
    pub milliseconds: u32,
}

/// A named run of frames, in the order that they are played.
#[derive(Debug)]
pub struct Tag {
    pub name: String,
    pub frames: Vec<u32>,
}

#[derive(Debug)]
pub struct Slice {
    pub labels: usize,
    pub rect: Rect,
    pub frames: std::ops::Range<u32>,
}

impl Sheet {
    pub fn new(name: &str, size: Size) -> Self {
        Self { name: name.into(), size, frames: Vec::new(), tags: Vec::new(), slices: Vec::new() }
    }
}
