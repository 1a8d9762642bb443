//! Each map as a level.

use std::sync::Arc;

use image::RgbaImage;

use super::actors::{self, Actors};
use super::cast::{self, Part};
use super::exits::{self, Lead};
use super::layers::{Laid, Layering};
use super::platforms::Cutter;
use super::routes::Routes;
use super::things::ThingMaker;
use super::tilesets::Tilesets;
use super::{Plan, scenery, spots, stand_in};
use crate::formats::{Foreign, Map, Meanings, Piece};
use crate::geometry::{Point, Rect, Size};
use crate::model::limits::PIXELS;
use crate::model::{Color, Image, Layer, Level, MadeUp, Meaning, Name, Role, Settings, Sprite, Thing, ZoneKind};

const UNSEEN: &str = "unseen";

pub struct Importer<'a> {
    source: &'a Foreign,
    meanings: &'a Meanings,
    plan: &'a mut Plan,
    player: Option<Name>,
    actors: Actors,
    tilesets: Tilesets<'a>,
    unseen: Option<Name>,
    scenery_pixels: i64,
    leads: Vec<Lead>,
    /// For each level, whether its map has a start.
    starts: Vec<bool>,
}

impl<'a> Importer<'a> {
    pub fn new(source: &'a Foreign, meanings: &'a Meanings, plan: &'a mut Plan) -> Self {
        Self {
            source,
            meanings,
            player: plan.choices.player.clone(),
            plan,
            actors: Actors::default(),
            tilesets: Tilesets::new(source, meanings),
            unseen: None,
            scenery_pixels: 0,
            leads: Vec::new(),
            starts: Vec::new(),
        }
    }

    pub fn add(&mut self, map: &'a Map) -> Result<(), String> {
        let extent = self.extent(map);
        let player = self.player(map);
        let sprite = self.plan.sprites.or_placeholder(&player).clone();
        let settings = self.settings(map, extent, &sprite);
        let cutter = Cutter::new(&sprite, self.plan.is_linked());
        let laid = self.lay(map, cutter, settings.view, extent.corner())?;
        let decisions = &self.meanings.decisions;
        let splits: Vec<_> = map.pieces.iter().map(|piece| cast::split(piece, decisions)).collect();
        let parts = cast::parts(map, &splits, &laid.pieces, decisions, self.plan.is_linked());

        // A lone backdrop does not show where the ground is.
        let has_art =
            laid.layers.iter().any(|layer| !layer.hidden) || parts.iter().filter(|part| is_art(part, map)).count() > 1;
        let needs_cover =
            |part: &Part| part.meaning.is_terrain() || matches!(part.meaning, Meaning::Goal | Meaning::Checkpoint);
        let unseen = (has_art && parts.iter().any(needs_cover)).then(|| self.unseen_tile());
        let mut maker = ThingMaker {
            source: self.source,
            map,
            routes: Routes::new(map, &parts),
            plan: self.plan,
            actors: &mut self.actors,
            cutter,
            unseen,
            things: Vec::new(),
            ids: Default::default(),
        };
        let rest = add_exits(&mut maker, &parts, &mut self.leads)?;
        add_art(&mut maker, &parts, extent, settings.view, &mut self.scenery_pixels)?;
        add_rules(&mut maker, &rest)?;
        self.starts.push(add_start(&mut maker, &rest, &player, sprite.size)?);

        let mut things = maker.into_things();
        for thing in &mut things {
            thing.at += -extent.corner();
        }
        if !things.iter().all(Thing::is_within_limits) {
            return Err(format!("something in it reaches past {PIXELS} px, which is the limit"));
        }
        let mut level = Level::new(settings, player, Point::ZERO);
        level.add(things);
        *level.tiles_mut() = laid.layers;
        self.plan.add_level(&map.id, &map.name, extent.corner(), level);
        Ok(())
    }

    /// Joins the levels, and then makes up what each still lacks.
    pub fn finish(self) {
        let Self { source, plan, leads, starts, .. } = self;
        let arrivals = if plan.is_linked() { exits::join(plan, &source.maps, leads) } else { Vec::new() };
        let first = plan.levels.len() - starts.len();
        for (at, &has_start) in starts.iter().enumerate() {
            let arrival = arrivals.get(at).copied().flatten();
            spots::complete(plan, first + at, has_start, arrival);
        }
    }

    fn extent(&mut self, map: &Map) -> Rect {
        let covered = map.extent().unwrap_or_default();
        if map.size.is_some() {
            return covered;
        }
        let extent = covered.union(Rect::at(covered.corner(), map.cell));
        let Rect { x, y, w, h } = extent;
        self.plan.notes.add(format!("The map is infinite: its {w}×{h} px from {x}, {y} were moved to the origin"));
        extent
    }

    fn settings(&self, map: &Map, extent: Rect, player: &Sprite) -> Settings {
        let view_height = (9 * player.size.h.min(1080) / 90 * 90).clamp(Settings::DEFAULT_VIEW.h, 1080);
        // The world view has one plane.
        let plane = self.source.maps.iter().find_map(|map| map.world).map(|world| world.plane);
        let world = map.world.filter(|world| self.plan.is_linked() && Some(world.plane) == plane);
        let is_on_map = |at: &Point| at.x.abs().max(at.y.abs()) <= PIXELS;
        let mut settings = Settings {
            name: map.name.clone(),
            view: Size::new(view_height * 16 / 9, view_height),
            sky: map.sky,
            world: world.map(|world| world.at).filter(is_on_map).map(|at| at + extent.corner()).filter(is_on_map),
            props: map.props.clone(),
            ..Settings::new(extent.size())
        };
        settings.set_made_up(|part| part == MadeUp::Player && self.plan.choices.player.is_none());
        settings
    }

    fn lay(&mut self, map: &Map, cutter: Cutter, view: Size, corner: Point) -> Result<Laid, String> {
        if !self.plan.is_linked() {
            return Ok(Laid { layers: Vec::new(), pieces: vec![false; map.pieces.len()] });
        }
        let Self { source, meanings, tilesets, .. } = self;
        Layering { source, decisions: &meanings.decisions, tilesets, cutter, view, corner }.lay(map, self.plan)
    }

    /// The chosen player, or else one stand-in for all the file's levels.
    fn player(&mut self, map: &Map) -> Name {
        if let Some(player) = &self.player {
            return player.clone();
        }
        let is_start = |piece: &&Piece| self.meanings.decisions[piece.labels].meaning == Meaning::Start;
        let marker = self.source.maps.iter().find_map(|map| map.pieces.iter().find(is_start));
        // A marker may be a whole area to start in.
        let fits = |piece: &&Piece| {
            let most = if piece.art.is_some() { 1024 } else { (3 * map.cell.w.max(map.cell.h)).clamp(64, 1024) };
            [piece.bounds().w, piece.bounds().h].iter().all(|side| (4..=most).contains(side))
        };
        let marker = marker.filter(|piece| !piece.is_cell).filter(fits);
        // A little under a cell, so that it fits through a gap of one.
        let by_cell = Size::new((map.cell.w * 3 / 4).clamp(4, 1024), (map.cell.h * 15 / 16).clamp(6, 1024));
        let size = marker.map_or(by_cell, |piece| piece.bounds().size());
        let art = marker.and_then(|piece| actors::picture(piece, Color::WHITE));
        let sprite = stand_in::player(size, map.cell, art, self.plan.is_linked());
        self.plan.notes.add(format!("The player is a stand-in of {}×{} px, made to the map's scale", size.w, size.h));
        let name = self.plan.add_fitted_sprite(&format!("player {}x{}", map.cell.w, map.cell.h), "player", sprite);
        self.player.insert(name).clone()
    }

    /// A clear tile for platforms, so that they do not cover the map's own art.
    fn unseen_tile(&mut self) -> Name {
        let clear = || Some(Arc::new(Image::new(RgbaImage::new(256, 256))));
        let sprite = || Sprite { role: Some(Role::Tile), sheet: clear(), ..Sprite::new(Size::new(256, 256)) };
        self.unseen.get_or_insert_with(|| self.plan.add_sprite(UNSEEN, UNSEEN, sprite())).clone()
    }
}

/// Whether its art is drawn for it, and not by a sprite with boxes.
fn is_art(part: &Part, map: &Map) -> bool {
    use Meaning::{Door, Hazard, Ignore, Key, Pickup, Route, Start, Virus};
    part.is_shown(map) && !matches!(part.meaning, Hazard | Virus | Pickup | Key | Start | Door | Route | Ignore)
}

/// Returns the parts that are no exits.
fn add_exits<'a>(maker: &mut ThingMaker, parts: &[Part<'a>], leads: &mut Vec<Lead>) -> Result<Vec<Part<'a>>, String> {
    let mut rest = Vec::new();
    for &part in parts {
        let Some(to) = exits::target(part, maker.map, maker.source, maker.plan) else {
            rest.push(part);
            continue;
        };
        add_exit(maker, part)?;
        let source = maker.things.last().and_then(Thing::source).unwrap_or_default().into();
        leads.push(Lead { from: maker.plan.levels.len(), source, to });
    }
    Ok(rest)
}

fn add_exit(maker: &mut ThingMaker, part: Part) -> Result<(), String> {
    let rect = maker.footprint(part.piece);
    let mut exit = Thing::zone(rect, ZoneKind::Exit);
    exit.set_sprite(maker.tile(part, rect)?);
    maker.add(exit, part.piece)
}

/// A linked level's objects stay apart. All else is painted into pictures.
fn add_art(maker: &mut ThingMaker, parts: &[Part], extent: Rect, view: Size, spent: &mut i64) -> Result<(), String> {
    let art = parts.iter().filter(|part| is_art(part, maker.map) && !maker.wears_its_art(**part));
    let (props, painted): (Vec<&Part>, Vec<_>) = art.partition(|part| maker.plan.is_linked() && !part.piece.is_cell);
    let painted: Vec<_> = painted.into_iter().map(|part| part.piece).collect();
    let tile = |piece: &&Piece| maker.source.tilesets[piece.tile?.set].tiles.get(&piece.tile?.number);
    if painted.iter().filter_map(tile).any(|tile| !tile.animation.is_empty()) {
        maker.plan.notes.add("Animated tiles stand still where they are painted into pictures");
    }
    for (number, picture) in (1..).zip(scenery::paint(maker.map, &painted, extent, view, spent, maker.plan)) {
        maker.add_known_by(picture, Some(format!("picture {number}")))?;
    }
    props.into_iter().try_for_each(|&part| maker.add_prop(part, view, extent.corner()))
}

fn add_rules(maker: &mut ThingMaker, parts: &[Part]) -> Result<(), String> {
    // A hazard with art of its own is a sprite, whose box can be tuned against that art.
    let is_virus =
        |part: &Part| part.meaning == Meaning::Virus || (part.meaning == Meaning::Hazard && part.is_shown(maker.map));
    let (viruses, rest): (Vec<Part>, Vec<Part>) = parts.iter().copied().partition(is_virus);
    let having = |meanings: &'static [Meaning]| rest.iter().copied().filter(|part| meanings.contains(&part.meaning));
    let terrain = rest.iter().copied().filter(|part| part.meaning.is_terrain() || part.meaning == Meaning::Checkpoint);
    maker.add_terrain(&Vec::from_iter(terrain))?;
    viruses.into_iter().try_for_each(|part| maker.add_actor(part, Layer::Virus))?;
    having(&[Meaning::Pickup, Meaning::Key]).try_for_each(|part| maker.add_actor(part, Layer::Pickup))?;
    maker.add_doors(having(&[Meaning::Door]))?;
    add_goal(maker, having(&[Meaning::Goal]))
}

/// Cells that touch, such as a flag and its pole, are one goal. In a linked level any other is an exit, which wins too.
fn add_goal<'a>(maker: &mut ThingMaker, mut parts: impl Iterator<Item = Part<'a>>) -> Result<(), String> {
    let Some(first) = parts.next() else { return Ok(()) };
    let mut rect = maker.footprint(first.piece);
    for part in parts {
        match part.piece.bounds() {
            other if part.piece.is_cell && other.touches(rect) => rect = rect.union(other),
            _ if maker.plan.is_linked() => add_exit(maker, part)?,
            _ => maker.plan.notes.add("A level has one goal, so another was left out"),
        }
    }
    let goal = Thing::goal(rect, maker.tile(first, rect)?);
    maker.add(goal, first.piece)
}

/// Says whether the map has one.
fn add_start(maker: &mut ThingMaker, parts: &[Part], player: &Name, size: Size) -> Result<bool, String> {
    let mut markers = parts.iter().filter(|part| part.meaning == Meaning::Start);
    let Some(marker) = markers.next() else { return Ok(false) };
    for _ in markers {
        maker.plan.notes.add("A level has one start, so another was left out");
    }
    let rect = maker.footprint(marker.piece);
    let at = rect.corner() + rect.size().bottom_centre() - size.bottom_centre();
    maker.add(Thing::placed(Layer::Start, player.clone(), at), marker.piece)?;
    Ok(true)
}
