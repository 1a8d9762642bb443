//! All that is in view, from the back, as the header's `bw_piece`s. It asks only what any Rust game could.

use boxwright::{
    Body, Corner, Facing, Flip, Game, Layer, Level, Name, PlatformKind, Point, Pose, Project, Rect, Size, Sprite,
    Thing, ThingId, ZoneKind,
};

/// In the header's order, after which come cells and shots.
const SORTS: [Layer; 7] =
    [Layer::Scenery, Layer::Zone, Layer::Platform, Layer::Goal, Layer::Pickup, Layer::Virus, Layer::Start];
const CELL: i32 = 7;
const SHOT: i32 = 8;
const ZONES: [ZoneKind; 5] =
    [ZoneKind::Ladder, ZoneKind::Water, ZoneKind::Hazard, ZoneKind::Checkpoint, ZoneKind::Exit];
const SLOPES: [Corner; 4] = [Corner::BottomRight, Corner::BottomLeft, Corner::TopRight, Corner::TopLeft];
const DIAGONAL: i32 = 4;

/// Each thing's place in its list, in order of their ids.
pub struct Places(Vec<(ThingId, i32)>);

impl Places {
    pub fn of(level: &Level) -> Self {
        let mut counts = [0; SORTS.len() + 1];
        let mut places = Vec::new();
        for (id, thing) in level.things() {
            let count = &mut counts[code(&SORTS, &thing.layer()) as usize];
            places.push((id, *count));
            *count += 1;
        }
        Self(places)
    }

    /// `None` for the shape of a cell.
    fn get(&self, id: ThingId) -> Option<i32> {
        Some(self.0[self.0.binary_search_by_key(&id, |&(id, _)| id).ok()?].1)
    }
}

#[derive(Clone, Copy, Default)]
struct Piece<'a> {
    sort: i32,
    index: i32,
    kind: i32,
    slope: i32,
    rect: Rect,
    sprite: Option<&'a Name>,
    frame: u32,
    flips: i32,
}

pub struct Pieces<'a> {
    game: &'a Game,
    project: &'a Project,
    /// In the order of their names.
    sprites: Vec<(&'a Name, &'a Sprite)>,
    places: &'a Places,
    view: Rect,
    numbers: Vec<i32>,
}

impl<'a> Pieces<'a> {
    pub fn seen(game: &'a Game, project: &'a Project, places: &'a Places, view: Rect) -> Vec<i32> {
        let is_in_front = |thing: &Thing| matches!(thing.body, Body::Scenery { front: true, .. });
        let is_behind = |thing: &Thing| game.is_in_background(thing) && !is_in_front(thing);
        let sprites = project.sprites().iter().collect();
        let mut pieces = Self { game, project, sprites, places, view, numbers: Vec::new() };
        pieces.add_things(Layer::Scenery, &is_behind);
        pieces.add_cells(false);
        for layer in SORTS.into_iter().filter(|&layer| layer != Layer::Start) {
            pieces.add_things(layer, &|thing| !is_behind(thing) && !is_in_front(thing));
        }
        pieces.add_player();
        pieces.add_things(Layer::Scenery, &is_in_front);
        pieces.add_cells(true);
        pieces.numbers
    }

    fn add(&mut self, Piece { sort, index, kind, slope, rect, sprite, frame, flips }: Piece) {
        let place = sprite.and_then(|name| self.sprites.binary_search_by_key(&name, |&(own, _)| own).ok());
        let number = place.map_or(-1, |place| place as i32);
        let source = place.and_then(|place| self.sprites[place].1.source(frame)).unwrap_or(Rect::new(-1, -1, 0, 0));
        self.numbers.extend([sort, index, kind, slope, rect.x, rect.y, rect.w, rect.h]);
        self.numbers.extend([number, frame as i32, flips, source.x, source.y]);
    }

    /// How far parallax moves what passes at these rates.
    fn shift(&self, [across, down]: [f64; 2]) -> Point {
        Point::new((f64::from(self.view.x) * (1.0 - across)) as i32, (f64::from(self.view.y) * (1.0 - down)) as i32)
    }

    fn frame_at(&self, sprite: &Name, at: Point) -> Rect {
        let Size { w, h } = self.project.sprites().get(sprite).map_or(Size::new(0, 0), |sprite| sprite.size);
        Rect::new(at.x, at.y, w, h)
    }

    fn add_things(&mut self, layer: Layer, wanted: &dyn Fn(&Thing) -> bool) {
        let Self { game, project, places, .. } = *self;
        let tick = game.state().tick();
        for (id, thing) in game.things_near(layer, self.view) {
            let Some(index) = places.get(id).filter(|_| wanted(&thing)) else { continue };
            let art = thing.sprite().and_then(|name| project.sprites().get(name));
            let piece = Piece {
                sort: code(&SORTS, &layer),
                index,
                kind: match &thing.body {
                    Body::Platform { kind, .. } => (*kind == PlatformKind::Solid).into(),
                    Body::Zone { kind, .. } => code(&ZONES, kind),
                    _ => 0,
                },
                slope: thing.traits().slope.map_or(0, |corner| 1 + code(&SLOPES, &corner)),
                rect: game.rect_of(&thing) + self.shift(thing.passes_at()),
                sprite: thing.sprite(),
                frame: art.map_or(0, |sprite| thing.frame_on(tick, sprite)),
                flips: flips(thing.flip_on(tick)),
            };
            let Rect { x, w, .. } = piece.rect;
            let repeats = matches!(thing.body, Body::Scenery { repeat: true, .. });
            let lefts =
                if repeats { self.view.x - (self.view.x - x).rem_euclid(w)..self.view.right() } else { x..x + 1 };
            for x in lefts.step_by(w as usize) {
                self.add(Piece { rect: Rect { x, ..piece.rect }, ..piece });
            }
        }
    }

    fn add_cells(&mut self, front: bool) {
        let game = self.game;
        for (index, layer) in (0..).zip(game.level().tiles()).filter(|(_, layer)| layer.front == front && !layer.hidden)
        {
            let shift = self.shift(layer.passes_at());
            for tile in game.tiles(index as usize, self.view + -shift) {
                let rect = self.frame_at(&layer.tileset, tile.at + shift);
                let flips = flips(tile.flip) | if tile.is_diagonal { DIAGONAL } else { 0 };
                self.add(Piece {
                    sort: CELL,
                    index,
                    rect,
                    sprite: Some(&layer.tileset),
                    frame: tile.frame,
                    flips,
                    ..Piece::default()
                });
            }
        }
    }

    /// With its shots.
    fn add_player(&mut self) {
        let Self { game, project, .. } = *self;
        let state = game.state();
        let Some(name) = game.level().start().sprite() else { return };
        self.add_facing(code(&SORTS, &Layer::Start), name, state.position(), game.player_frame(), state.facing());
        let Some(weapon) = project.sprites().get(name).and_then(|player| player.shot.as_ref()) else { return };
        let frame = project.sprites().get(&weapon.sprite).map_or(0, |shot| shot.frame_in(Pose::Idle, state.tick()));
        for shot in state.shots() {
            self.add_facing(SHOT, &weapon.sprite, shot.at, frame, shot.facing);
        }
    }

    fn add_facing(&mut self, sort: i32, sprite: &Name, at: Point, frame: u32, facing: Facing) {
        let flips = (facing == Facing::Left).into();
        self.add(Piece {
            sort,
            rect: self.frame_at(sprite, at),
            sprite: Some(sprite),
            frame,
            flips,
            ..Piece::default()
        });
    }
}

/// Its place among `all`, or else their count.
fn code<T: PartialEq>(all: &[T], value: &T) -> i32 {
    all.iter().position(|own| own == value).unwrap_or(all.len()) as i32
}

fn flips(flip: Flip) -> i32 {
    code(&[Flip::None, Flip::X, Flip::Y, Flip::Both], &flip)
}
