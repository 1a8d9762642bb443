//! One map as a level.

use std::collections::BTreeMap;
use std::sync::Arc;

use image::RgbaImage;

use super::platforms::Platforms;
use super::{Plan, scenery, spots, stand_in};
use crate::analysis::fit;
use crate::formats::{Contour, Decision, Foreign, Map, Meaning, Piece};
use crate::geometry::{Point, Rect, Size};
use crate::model::limits::{self, PIXELS, THINGS};
use crate::model::{BoxKind, Hitbox, Image, Layer, Level, Name, Named, PlatformKind, Role, Settings, Sprite, Thing};
use crate::picture::Place;

/// The most different viruses and pickups, and the most pixels of their art.
const MOST_KINDS: usize = 2000;
const MOST_ART: i64 = 64_000_000;

const LONGEST_PREFIX: usize = 14;
const UNSEEN: &str = "unseen";

/// What makes two viruses or pickups one sprite.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SpriteIdentity {
    layer: Layer,
    title: String,
    frame: Rect,
    boxes: Vec<Rect>,
    art: Option<ArtIdentity>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ArtIdentity {
    image_address: usize,
    source: Rect,
    /// Which way its top and left edges run.
    edges: [Point; 2],
}

pub struct Importer<'a> {
    source: &'a Foreign,
    decisions: &'a [Decision],
    player: Option<Name>,
    plan: &'a mut Plan,
    kinds: BTreeMap<SpriteIdentity, Name>,
    art_pixels: i64,
    scenery_pixels: i64,
}

impl<'a> Importer<'a> {
    pub fn new(source: &'a Foreign, decisions: &'a [Decision], player: Option<Name>, plan: &'a mut Plan) -> Self {
        Self { source, decisions, player, plan, kinds: BTreeMap::new(), art_pixels: 0, scenery_pixels: 0 }
    }

    fn pieces(&self, map: &'a Map, meaning: Meaning) -> impl Iterator<Item = &'a Piece> + use<'a> {
        let decisions = self.decisions;
        map.pieces.iter().filter(move |piece| decisions[piece.labels].meaning == meaning)
    }

    pub fn add(&mut self, map: &'a Map) -> Result<(), String> {
        let extent = self.extent(map);
        let player = self.player(map);
        let sprite = self.plan.sprites.or_placeholder(&player).clone();
        let view_height = (9 * sprite.size.h.min(1080) / 90 * 90).clamp(Settings::DEFAULT_VIEW.h, 1080);
        let settings = Settings {
            name: map.name.clone(),
            view: Size::new(view_height * 16 / 9, view_height),
            sky: map.sky,
            props: map.props.clone(),
            ..Settings::new(extent.size())
        };

        let is_painted = |piece: &&Piece| {
            let meaning = &self.decisions[piece.labels].meaning;
            piece.art.is_some()
                && piece.opacity * map.layers[piece.layer].opacity > 0.0
                && !map.layers[piece.layer].is_hidden
                && matches!(meaning, Meaning::Scenery | Meaning::Solid | Meaning::OneWay | Meaning::Goal)
        };
        let painted: Vec<_> = map.pieces.iter().filter(is_painted).collect();
        let mut things = scenery::paint(map, &painted, extent, settings.view, &mut self.scenery_pixels, self.plan);
        // A lone backdrop does not show where the ground is.
        let tile = if !things.is_empty() && painted.len() > 1 { Some(self.unseen_tile()) } else { None };

        let mut platforms = Platforms::new(sprite.soles().h);
        for (meaning, kind) in [(Meaning::Solid, PlatformKind::Solid), (Meaning::OneWay, PlatformKind::OneWay)] {
            for piece in self.pieces(map, meaning) {
                platforms.add(piece, kind, self.decisions[piece.labels].is_guess, &mut self.plan.notes)?;
            }
        }
        things.extend(platforms.into_things(tile.as_ref()));
        for (meaning, layer) in [(Meaning::Virus, Layer::Virus), (Meaning::Pickup, Layer::Pickup)] {
            for piece in self.pieces(map, meaning) {
                things.push(self.place(map, piece, layer)?);
            }
        }
        things.extend(self.goal(map, tile));
        let start = self.start(map, &player, sprite.size);
        let has_start = start.is_some();
        things.extend(start);
        for thing in &mut things {
            thing.at += -extent.corner();
        }
        if things.len() > THINGS || !things.iter().all(Thing::is_within_limits) {
            return Err(format!("it comes to more than {THINGS} things, or to one past {PIXELS} px"));
        }
        let mut level = Level::new(settings, player, Point::ZERO);
        level.add(things);
        spots::complete(&mut level, &self.plan.sprites, has_start, &mut self.plan.notes);
        self.plan.add_level(&map.name, level);
        Ok(())
    }

    fn extent(&mut self, map: &Map) -> Rect {
        if let Some(size) = map.size {
            return Rect::at(Point::ZERO, size);
        }
        let covered = Rect::around(map.pieces.iter().map(Piece::bounds)).unwrap_or_default();
        let extent = covered.union(Rect::at(covered.corner(), map.cell));
        let Rect { x, y, w, h } = extent;
        self.plan.notes.add(format!("The map is infinite: its {w}×{h} px from {x}, {y} were moved to the origin"));
        extent
    }

    /// The chosen player, or else one stand-in for all the file's levels.
    fn player(&mut self, map: &'a Map) -> Name {
        if let Some(player) = &self.player {
            return player.clone();
        }
        let marker = self.source.maps.iter().find_map(|map| self.pieces(map, Meaning::Start).next());
        let fits = |rect: Rect| [rect.w, rect.h].iter().all(|side| (4..=1024).contains(side));
        let marker = marker.filter(|piece| !piece.is_cell && fits(piece.bounds()));
        // A little under a cell, so that it fits through a gap of one.
        let by_cell = Size::new((map.cell.w * 3 / 4).clamp(4, 1024), (map.cell.h * 15 / 16).clamp(6, 1024));
        let size = marker.map_or(by_cell, |piece| piece.bounds().size());
        let sprite = stand_in::player(size, map.cell, marker.and_then(picture));
        self.plan.notes.add(format!("The player is a stand-in of {}×{} px, made to the map's scale", size.w, size.h));
        let name = self.plan.add_sprite(&self.sprite_name("player"), sprite);
        self.player = Some(name.clone());
        name
    }

    /// A long file name is cut to its start and a checksum, since side labels show it.
    fn sprite_name(&self, word: &str) -> String {
        let name = self.source.name.to_lowercase();
        if name.chars().count() <= LONGEST_PREFIX {
            return format!("{name}-{word}");
        }
        format!("{name:.7}{:03x}-{word}", crc32fast::hash(name.as_bytes()) % 4096)
    }

    /// A clear tile for platforms, so that they do not cover the map's own art.
    fn unseen_tile(&mut self) -> Name {
        if self.plan.sprites.get(UNSEEN).is_some() {
            return UNSEEN.into();
        }
        let sheet = Some(Arc::new(Image::new(RgbaImage::new(256, 256))));
        self.plan.add_sprite(UNSEEN, Sprite { role: Some(Role::Tile), sheet, ..Sprite::new(Size::new(256, 256)) })
    }

    /// A piece's rectangle. A point stands for a cell whose bottom centre it is.
    fn footprint(&mut self, map: &Map, piece: &Piece) -> Rect {
        let rect = piece.bounds();
        if !piece.shapes().iter().all(Contour::is_on_whole_pixels) {
            self.plan.notes.add("A place or a size was rounded to whole pixels");
        }
        if rect.w > 0 || rect.h > 0 {
            return Rect { w: rect.w.max(1), h: rect.h.max(1), ..rect };
        }
        Rect::at(rect.corner() - map.cell.bottom_centre(), map.cell)
    }

    fn place(&mut self, map: &Map, piece: &Piece, layer: Layer) -> Result<Thing, String> {
        let rect = self.footprint(map, piece);
        let title = self.decisions[piece.labels].title.clone();
        if piece.bounds().size() == Size::new(0, 0) {
            self.plan.notes.add(format!("A point of \"{title}\" became a {} the size of a cell", layer.name()));
        }
        let shapes = if piece.art.is_some() && piece.contours.is_some() { piece.shapes() } else { Vec::new() };
        let boxes = shapes.iter().map(|shape| shape.bounds() + -rect.corner()).filter(|own| own.area() > 0);
        let boxes = boxes.take(limits::BOXES).collect();
        let art = piece.art.as_ref().map(|art| ArtIdentity {
            image_address: Arc::as_ptr(&art.image).addr(),
            source: art.source,
            edges: [piece.quad.across.round(), piece.quad.down.round()],
        });
        let identity = SpriteIdentity { layer, title, frame: Rect::at(Point::ZERO, rect.size()), boxes, art };
        let name = self.sprite_for(piece, identity)?;
        Ok(with_props(Thing::placed(layer, name, rect.corner()), piece))
    }

    fn sprite_for(&mut self, piece: &Piece, identity: SpriteIdentity) -> Result<Name, String> {
        if let Some(name) = self.kinds.get(&identity) {
            return Ok(name.clone());
        }
        if self.kinds.len() == MOST_KINDS {
            return Err(format!("it has more than {MOST_KINDS} different viruses and pickups"));
        }
        let sprite = self.new_sprite(piece, &identity);
        let title = identity.title.to_lowercase();
        let word = if title.chars().count() > 1 { &title } else { identity.layer.name() };
        let name = self.plan.add_sprite(&self.sprite_name(word), sprite);
        self.kinds.insert(identity, name.clone());
        Ok(name)
    }

    /// Its boxes are the tile's own shapes or, failing those, a virus's Death box is fitted to its art.
    fn new_sprite(&mut self, piece: &Piece, identity: &SpriteIdentity) -> Sprite {
        let role = identity.layer.role();
        let mut sprite = Sprite { role: Some(role), ..Sprite::new(identity.frame.size()) };
        self.art_pixels += piece.art.as_ref().map_or(0, |_| identity.frame.area());
        if self.art_pixels <= MOST_ART {
            sprite.sheet = picture(piece).map(|pixels| Arc::new(Image::new(pixels)));
        }
        if piece.art.is_some() && sprite.sheet.is_none() {
            self.plan.notes.add("Art that is too large for a sprite was left out");
        }
        let kind = if role == Role::Virus { BoxKind::Death } else { BoxKind::Bonus };
        sprite.boxes = identity.boxes.iter().map(|&rect| Hitbox::new(kind.clone(), rect)).collect();
        if sprite.boxes.is_empty() {
            let fitted = fit::propose(&sprite, role, fit::FitOptions::default()).filter(|_| role == Role::Virus);
            let death = fitted.into_iter().flatten().find(|hitbox| hitbox.kind == kind);
            sprite.boxes.push(death.unwrap_or(Hitbox::new(kind, identity.frame)));
        }
        sprite
    }

    /// Cells that touch, such as a flag and its pole, are one goal.
    fn goal(&mut self, map: &'a Map, tile: Option<Name>) -> Option<Thing> {
        let mut pieces = self.pieces(map, Meaning::Goal);
        let first = pieces.next()?;
        let mut rect = self.footprint(map, first);
        for piece in pieces {
            match piece.bounds() {
                other if piece.is_cell && other.touches(rect) => rect = rect.union(other),
                _ => self.plan.notes.add("A level has one goal, so another was left out"),
            }
        }
        Some(with_props(Thing::goal(rect, tile.filter(|_| first.art.is_some())), first))
    }

    fn start(&mut self, map: &'a Map, player: &Name, size: Size) -> Option<Thing> {
        let mut markers = self.pieces(map, Meaning::Start);
        let marker = markers.next()?;
        for _ in markers {
            self.plan.notes.add("A level has one start, so another was left out");
        }
        let rect = self.footprint(map, marker);
        let at = rect.corner() + rect.size().bottom_centre() - size.bottom_centre();
        Some(with_props(Thing::placed(Layer::Start, player.clone(), at), marker))
    }
}

fn with_props(mut thing: Thing, piece: &Piece) -> Thing {
    thing.set_props(piece.props.as_deref().cloned().unwrap_or_default());
    thing
}

/// A piece's art alone, as it is turned and stretched in the map.
fn picture(piece: &Piece) -> Option<RgbaImage> {
    let rect = piece.bounds();
    let art = piece.art.as_ref().filter(|_| rect.area() > 0 && rect.w.max(rect.h) <= limits::IMAGE_SIDE as i32)?;
    let mut canvas = RgbaImage::new(rect.w as u32, rect.h as u32);
    let least = piece.quad.corners().into_iter().reduce(|a, b| Place::new(a.x.min(b.x), a.y.min(b.y)))?;
    art.paint(piece.quad.moved(least * -1.0), crate::model::Color::WHITE, &mut canvas, Point::ZERO);
    Some(canvas)
}
