//! What the tile tool has in hand, and where it paints.

use strum::{IntoStaticStr, VariantArray};

use crate::analysis::tiles::terrains::{Lack, Terrains, Variants};
use crate::editor::documents::Documents;
use crate::files::names;
use crate::geometry::{Point, Rect, Side};
use crate::model::tiles::{Block, Cell, Cells, TileLayer, Turn};
use crate::model::{Level, Name, Role, Sprite};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum TileMode {
    #[default]
    Brush,
    Rectangle,
    Line,
    Fill,
    Eraser,
    Picker,
    #[strum(serialize = "Select cells")]
    Select,
}

/// What a stroke paints with.
#[derive(Clone, Debug, PartialEq)]
pub enum Material {
    /// Its first cell is at the origin.
    Stamp(Block),
    Terrain(String),
}

impl Material {
    pub fn stamp(block: Block) -> Self {
        Self::Stamp(block.moved_to(Point::ZERO))
    }
}

#[derive(Clone, Debug)]
pub enum KitChange {
    Take(Material),
    /// Paints on this layer, with its tileset.
    Layer(usize),
    Tileset(Name),
}

#[derive(Clone, Debug)]
pub struct Kit {
    pub mode: TileMode,
    pub material: Material,
    /// Whether each cell is one of the stamp's, at random.
    pub is_random: bool,
    pub dims_others: bool,
    /// `None` while the project has none.
    pub tileset: Option<Name>,
    /// With none, the first stroke makes one.
    pub layer: Option<usize>,
    /// Whether the designer has chosen a tileset that the level has no layer of.
    wants_new_layer: bool,
}

impl Default for Kit {
    fn default() -> Self {
        let material = Material::Stamp(Block::from_fn(Rect::new(0, 0, 1, 1), |_| Cell::of(0)));
        Self {
            mode: TileMode::default(),
            material,
            is_random: false,
            dims_others: false,
            tileset: None,
            layer: None,
            wants_new_layer: false,
        }
    }
}

impl Kit {
    pub fn change(&mut self, change: KitChange, documents: &Documents) {
        let layers = documents.level().tiles();
        match change {
            KitChange::Take(material) => {
                self.material = material;
                if matches!(self.mode, TileMode::Eraser | TileMode::Picker | TileMode::Select) {
                    self.mode = TileMode::Brush;
                }
            }
            KitChange::Layer(at) => {
                self.layer = Some(at);
                self.wants_new_layer = false;
            }
            KitChange::Tileset(name) => {
                let is_its = |at: &usize| layers.get(*at).is_some_and(|layer| layer.tileset == name);
                self.layer = self.layer.filter(is_its).or((0..layers.len()).rfind(is_its));
                self.wants_new_layer = self.layer.is_none();
                self.take_tileset(Some(name), documents);
            }
        }
        self.follow(documents);
    }

    pub fn turn(&mut self, turn: Turn) {
        if let Material::Stamp(stamp) = &mut self.material {
            *stamp = stamp.turned(turn);
        }
    }

    /// Turns to the layer of a level that has just been opened which has the most cells.
    pub fn suit(&mut self, level: &Level) {
        self.layer = (0..level.tiles().len()).max_by_key(|&at| level.tiles()[at].rows.count());
        self.wants_new_layer = false;
    }

    /// Catches up with any edit.
    pub fn follow(&mut self, documents: &Documents) {
        let layers = documents.level().tiles();
        let sprites = documents.sprites();
        let own = self.tileset.as_ref().filter(|name| sprites.get(name).is_some());
        let of_own = layers.iter().rposition(|layer| Some(&layer.tileset) == own);
        self.wants_new_layer &= own.is_some() && of_own.is_none();
        let last = layers.len().checked_sub(1).filter(|_| !self.wants_new_layer);
        self.layer = self.layer.filter(|&at| at < layers.len()).or(of_own).or(last);
        let first = || documents.sprites_for(Role::Tile).find(|name| sprites.or_placeholder(name).is_tileset());
        let tileset = self.layer.map(|at| &layers[at].tileset).or(own).or_else(first).cloned();
        self.take_tileset(tileset, documents);
    }

    /// Another tileset, or a terrain that is gone, leaves the first terrain in hand, or else the first frame.
    fn take_tileset(&mut self, name: Option<Name>, documents: &Documents) {
        let terrains =
            name.as_ref().map(|name| documents.sprites().or_placeholder(name).terrain_names()).unwrap_or_default();
        if name != self.tileset
            || matches!(&self.material, Material::Terrain(held) if !terrains.contains(&held.as_str()))
        {
            self.material = terrains.first().map_or(Self::default().material, |&first| Material::Terrain(first.into()));
        }
        self.tileset = name;
    }

    /// The layer that it paints on, which may not be in the level yet.
    pub fn target(&self, level: &Level) -> Option<TileLayer> {
        let known = self.layer.and_then(|at| level.tiles().get(at)).cloned();
        known.or_else(|| Some(new_layer(level, self.tileset.clone()?)))
    }
}

pub(super) fn new_layer(level: &Level, tileset: Name) -> TileLayer {
    let wanted = if level.tiles().is_empty() { "ground" } else { "layer" };
    TileLayer::new(&names::unique(wanted, |name| level.tiles().iter().any(|layer| layer.name == name)), tileset)
}

/// What is in hand, made ready for a stroke.
pub struct Paint {
    material: Material,
    pub terrains: Terrains,
    /// With these, the stamp is a bag to draw from.
    variants: Option<Variants>,
    pub erases: bool,
}

impl Paint {
    pub fn new(kit: &Kit, tileset: &Sprite, erases: bool) -> Self {
        let weight = |cell: Cell| {
            let mut weights =
                tileset.terrains.iter().filter(|tile| Some(tile.frame) == cell.frame()).map(|tile| tile.weight.get());
            weights.find(|&weight| weight > 0.0).unwrap_or(1.0)
        };
        let variants = match &kit.material {
            Material::Stamp(stamp) if kit.is_random => {
                Some(stamp.iter().map(|(_, cell)| (cell, weight(cell))).collect())
            }
            _ => None,
        };
        Self { material: kit.material.clone(), terrains: Terrains::of(tileset), variants, erases }
    }

    /// The cells that one touch at `at` covers.
    pub fn footprint(&self, at: Point) -> Rect {
        match &self.material {
            Material::Stamp(stamp) if self.variants.is_none() && !self.erases => {
                stamp.area + (at - Point::new((stamp.area.w - 1) / 2, (stamp.area.h - 1) / 2))
            }
            _ => Rect::new(at.x, at.y, 1, 1),
        }
    }

    /// A cell round `areas` for which the terrain in hand has no frame. Only their edges can have one.
    pub fn lack(&self, cells: &Cells, areas: &[Rect], room: Rect) -> Option<Lack> {
        let edges = areas.iter().rev().take(1000).flat_map(|area| Side::ALL.map(|side| area.face(side).grown(1)));
        let mut edges = edges.filter(|_| matches!(self.material, Material::Terrain(_)));
        edges.find_map(|edge| self.terrains.mend(&mut cells.clone(), edge, room))
    }

    /// A stamp repeats from `anchor`. Nothing is painted outside `room`.
    pub fn apply(&self, cells: &mut Cells, areas: &[Rect], anchor: Point, room: Rect) {
        let areas: Vec<_> = areas.iter().filter_map(|area| area.intersection(room)).collect();
        let stamp = match &self.material {
            Material::Terrain(name) => return self.terrains.paint(name, cells, &areas, room, self.erases),
            Material::Stamp(stamp) => stamp,
        };
        let is_joined = !self.erases && stamp.iter().any(|(_, cell)| self.terrains.is_fixed(cell));
        for &area in &areas {
            let old = cells.read(area);
            let new = |at: Point| {
                self.variants.as_ref().map_or_else(|| stamp.repeated(at - anchor), |variants| variants.pick(at))
            };
            // Where a stamp has no cell, what is there stays.
            let painted = |at| Some(new(at)).filter(|cell| !cell.is_empty()).unwrap_or_else(|| old.get(at));
            cells.write(&if self.erases { Block::empty(area) } else { Block::from_fn(area, painted) });
            if is_joined {
                self.terrains.mend_border(cells, area, room);
            }
        }
    }
}
