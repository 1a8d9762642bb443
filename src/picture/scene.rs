//! A level at one moment of a game, and its art.

use super::art::{color_of, draw_frame, draw_missing, draw_thing};
use super::terrain::{self, Pen};
use super::tiles::LayerPicture;
use super::{Area, DensityMap, Overlays, Place, Sketch, View, palette};
use crate::game::{Figure, Moment, Stage};
use crate::geometry::{Axis, Rect, Side};
use crate::model::tiles::TileLayer;
use crate::model::{Body, Color, Condition, EnumSet, Layer, Thing, ThingId, ZoneKind};

/// About what a thing takes, with its overlays. A layer with too many things in view for that is drawn as a density map.
const SHAPES_PER_THING: usize = 25;
const MOST_REPEATS: usize = 256;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub stage: &'a Stage,
    pub moment: &'a Moment,
    /// How far to draw things from the tick before toward this one, from 0 to 1.
    pub blend: f64,
    pub overlays: Overlays,
    pub hidden: EnumSet<Layer>,
    /// The tile layer that is being painted, if the others are dimmed.
    pub spotlight: Option<usize>,
}

impl<'a> Scene<'a> {
    pub fn new(stage: &'a Stage, moment: &'a Moment, overlays: Overlays) -> Self {
        Self { stage, moment, blend: 1.0, overlays, hidden: EnumSet::EMPTY, spotlight: None }
    }

    pub fn tick(&self) -> u32 {
        self.moment.state.tick
    }

    pub fn player_place(&self) -> Place {
        Place::between(self.moment.was, self.moment.state.player.at, self.blend)
    }

    pub fn player_centre(&self) -> Place {
        self.player_place() + Place::from(self.stage.player.size) * 0.5
    }

    /// Where a thing's corner is drawn. Scenery with parallax shifts with the middle of `view`.
    pub fn place_of(&self, thing: &Thing, view: &View) -> Place {
        let on_path = Place::between(thing.place(self.tick().saturating_sub(1)), thing.place(self.tick()), self.blend);
        on_path + self.shift(thing.passes_at(), view)
    }

    /// How far parallax moves what passes at these rates.
    pub fn shift(&self, [across, down]: [f64; 2], view: &View) -> Place {
        let corner = view.centre - Place::from(self.stage.level.settings().view) * 0.5;
        let [x, y] = Axis::BOTH.map(|axis| corner.on(axis).clamp(0.0, self.stage.last_view(axis).into()));
        Place::new(x * (1.0 - across), y * (1.0 - down))
    }

    /// The picture of `layer`, which need not be in the level. `number` is its place there if it is.
    pub fn layer_picture<'b>(&'b self, layer: &'b TileLayer, number: Option<usize>, view: &View) -> LayerPicture<'b> {
        let tileset = self.stage.sprites.or_placeholder(&layer.tileset);
        LayerPicture {
            layer,
            tileset,
            shift: self.shift(layer.passes_at(), view),
            tick: self.tick(),
            gone: number.map(|number| self.moment.state.things.cells_gone(number)).unwrap_or_default(),
        }
    }

    /// The tile layers that are not hidden, each with its place in the list.
    fn shown_layers(&self) -> impl Iterator<Item = (usize, &'a TileLayer)> + use<'a> {
        self.stage.level.tiles().iter().enumerate().filter(|(_, layer)| !layer.hidden)
    }

    /// Those that have a part in the rules, hidden or not.
    pub(super) fn playing_layers(&self) -> impl Iterator<Item = (usize, &'a TileLayer)> + use<'a> {
        self.stage.level.tiles().iter().enumerate().filter(|(_, layer)| layer.plays())
    }

    /// For a minimap.
    pub fn draw_ground_from_afar(&self, sketch: &mut Sketch) {
        for (at, layer) in self.playing_layers() {
            self.layer_picture(layer, Some(at), &sketch.view).draw_from_afar(sketch, Color::WHITE);
        }
    }

    pub fn draw(&self, sketch: &mut Sketch) {
        self.draw_art(sketch);
        self.draw_overlays(sketch);
    }

    pub fn draw_art(&self, sketch: &mut Sketch) {
        let level = &self.stage.level;
        let whole = sketch.clip;
        let bounds = sketch.view.area_of(level.bounds());
        sketch.fill(whole, palette::VOID);
        sketch.fill(bounds, level.settings().sky.unwrap_or(palette::SKY));
        let has_tiles = !level.tiles().is_empty();
        let is_prop = |thing: &Thing| has_tiles && !self.stage.is_in_background(thing);
        self.draw_things(sketch, Layer::Scenery, |thing| !thing.is_in_front() && !is_prop(thing));
        self.draw_tile_layers(sketch, false);
        if has_tiles {
            self.draw_scenery(sketch, |thing| !thing.is_in_front() && is_prop(thing));
        }
        for layer in Layer::BACK_TO_FRONT.into_iter().filter(|layer| !matches!(layer, Layer::Scenery | Layer::Start)) {
            self.draw_things(sketch, layer, |_| true);
        }
        if !self.hidden.has(Layer::Start) {
            self.draw_player(sketch);
        }
        self.draw_scenery(sketch, Thing::is_in_front);
        self.draw_tile_layers(sketch, true);
    }

    fn draw_things(&self, sketch: &mut Sketch, layer: Layer, wanted: impl Fn(&Thing) -> bool) {
        let Some(things) = self.in_view(sketch, layer) else { return self.draw_density(sketch, layer) };
        for (id, thing) in things.filter(|(_, thing)| wanted(thing)) {
            self.draw_everywhere(sketch, id, thing);
        }
    }

    /// Unless it is a crowd, which is drawn all at once at the back.
    fn draw_scenery(&self, sketch: &mut Sketch, wanted: impl Fn(&Thing) -> bool) {
        for (id, thing) in self.in_view(sketch, Layer::Scenery).into_iter().flatten().filter(|(_, own)| wanted(own)) {
            self.draw_everywhere(sketch, id, thing);
        }
    }

    fn draw_everywhere(&self, sketch: &mut Sketch, id: ThingId, thing: &Thing) {
        let whole = sketch.clip;
        if thing.is_backdrop() {
            sketch.clip = sketch.view.area_of(self.stage.level.bounds()).intersection(whole).unwrap_or_default();
        }
        for at in self.places_of(thing, &sketch.view) {
            self.draw_as_it_is(sketch, id, thing, at);
        }
        sketch.clip = whole;
    }

    fn draw_tile_layers(&self, sketch: &mut Sketch, front: bool) {
        for (at, layer) in self.shown_layers().filter(|(_, layer)| layer.front == front) {
            let opacity = if self.spotlight.is_none_or(|lit| lit == at) { 1.0 } else { 0.3 };
            self.layer_picture(layer, Some(at), &sketch.view).draw(sketch, opacity);
        }
    }

    /// A block that is crumbling shakes, a virus that is spared flickers, and the last checkpoint is lit.
    fn draw_as_it_is(&self, sketch: &mut Sketch, id: ThingId, thing: &Thing, at: Place) {
        if let Some(rect) = thing.rect().filter(|_| thing.is_zone(&ZoneKind::Hazard) && thing.sprite().is_none()) {
            return terrain::draw_spikes(&mut Pen::new(sketch, rect, at, 1.0), self.open_side(rect));
        }
        let state = &self.moment.state;
        let is_odd = self.tick() / 3 % 2 == 1;
        let shake =
            if is_odd && state.things.is(id, Condition::Crumbling) { Place::new(1.0, 0.0) } else { Place::default() };
        let opacity = if is_odd && state.things.is(id, Condition::Spared) { 0.3 } else { 1.0 };
        draw_thing(sketch, &self.stage.sprites, thing, at + shake, self.tick(), opacity);
        if let Some(rect) = thing.rect().filter(|_| state.checkpoint() == Some(id) && thing.sprite().is_none()) {
            terrain::draw_flag(&mut Pen::new(sketch, rect, at, 1.0), palette::ACCENT);
        }
    }

    /// The side of a hazard that faces away from the Solid that it is fixed to.
    fn open_side(&self, hazard: Rect) -> Side {
        let solids =
            self.stage.all_near(Layer::Platform, hazard).into_iter().filter(|(_, platform)| platform.is_solid());
        let solids: Vec<_> = solids.filter_map(|(_, solid)| solid.rect()).collect();
        let held = |side: Side| {
            let along = side.axis().other();
            let abutting = solids.iter().filter(|solid| solid.edge(side) == hazard.edge(side.opposite()));
            abutting.map(|solid| -solid.gap_on(along, hazard)).filter(|&shared| shared > 0).sum::<i32>()
        };
        // Of equals the last is taken, so spikes point up unless they have a reason not to.
        [Side::Left, Side::Right, Side::Bottom, Side::Top]
            .into_iter()
            .max_by_key(|&side| held(side))
            .unwrap_or(Side::Top)
    }

    /// Every place in `view` at which `thing` is drawn: just one, unless it repeats.
    pub fn places_of(&self, thing: &Thing, view: &View) -> impl Iterator<Item = Place> + use<> {
        let at = self.place_of(thing, view);
        let width = f64::from(self.stage.sprites.frame_of(thing).w);
        let seen = view.visible().intersection(self.stage.level.bounds()).unwrap_or_default();
        let [first, last] = [seen.x, seen.right()].map(|x| ((f64::from(x) - at.x) / width).floor() as i64);
        let counts = if matches!(thing.body, Body::Scenery { repeat: true, .. }) { first..=last } else { 0..=0 };
        let too_many = counts.end() - counts.start() > MOST_REPEATS as i64;
        counts.take_while(move |_| !too_many).map(move |count| at + Place::new(count as f64 * width, 0.0))
    }

    /// The things of `layer` that are in view and not gone, from the back; `None` if they are a crowd. A virus is still
    /// seen on the tick that destroys it.
    pub(super) fn in_view(
        &self,
        sketch: &Sketch,
        layer: Layer,
    ) -> Option<impl Iterator<Item = (ThingId, &'a Thing)> + use<'a>> {
        let stage = self.stage;
        let moment = self.moment;
        let is_struck = move |id| layer == Layer::Virus && moment.contacts().any(|contact| contact.thing == id);
        let area = sketch.view.visible();
        let crowd = sketch.budget / SHAPES_PER_THING;
        let is_hidden = self.hidden.has(layer);
        let is_crowd = !is_hidden && stage.level.index(layer).count(stage.search_area(layer, area), crowd) == crowd;
        let near = || (!is_hidden).then(|| stage.near(layer, area)).into_iter().flatten();
        (!is_crowd).then(|| near().filter(move |&(id, _)| !moment.state.is_gone(id) || is_struck(id)))
    }

    /// A layer's things as a density map, however many they are. One that moves is drawn over its whole path.
    pub fn draw_density(&self, sketch: &mut Sketch, layer: Layer) {
        let stage = self.stage;
        let mut density = DensityMap::new(sketch, color_of(layer), stage.level.listed());
        // The index holds only a sprite's corner, and looking each one up would take most of the time.
        let sizes = stage.level.sprites_in(layer).map(|name| stage.sprites.or_placeholder(name).frame());
        let typical = sizes.min_by_key(|frame| frame.area()).filter(|_| !layer.has_size());
        let area = stage.search_area(layer, sketch.view.visible());
        let grain = density.grain();
        stage.level.index(layer).visit_coarsely(area, grain, |bounds, id| {
            let covered = bounds.dilated(typical.unwrap_or_default());
            match id {
                None => density.add_group(covered),
                Some(id) if bounds != Rect::EVERYWHERE && !self.moment.state.is_gone(id) => {
                    density.add(sketch, covered)
                }
                Some(_) => {}
            }
        });
        density.finish(sketch);
    }

    pub(super) fn shots(&self) -> impl Iterator<Item = (Figure<'a>, Place)> {
        let stage = self.stage;
        let moment = self.moment;
        let speed = stage.player.shot.as_ref().map_or(0.0, |weapon| weapon.speed.get());
        moment.state.shots().filter_map(move |shot| {
            let moved =
                speed * f64::from(shot.facing.direction().step().x) + f64::from(moment.state.view - moment.view_was);
            let at = Place::from(shot.at) - Place::new(moved * (1.0 - self.blend), 0.0);
            Some((Figure::shot(stage.shot.as_ref()?, shot, self.tick()), at))
        })
    }

    fn draw_player(&self, sketch: &mut Sketch) {
        for (shot, at) in self.shots() {
            draw_frame(sketch, shot.sprite, shot.frame, shot.flip, at, palette::TEXT);
        }
        let player = Figure::player(self.stage, &self.moment.state, self.moment.was);
        let at = self.player_place();
        let area = sketch.view.area_at(player.sprite.frame(), at);
        sketch.keep_clear(area.grown(4.0));
        if self.stage.sprites.get(self.stage.level.player()).is_none() {
            return draw_missing(sketch, area);
        }
        let shield = self.moment.state.player.shield;
        // It flickers for its last second.
        if shield > 60 || shield / 5 % 2 == 1 {
            sketch.fill(area.grown(3.0), palette::ACCENT.faded(0.2));
            sketch.outline(area.grown(4.0), 2.0, palette::ACCENT.faded(0.8));
        }
        let opacity = if self.moment.state.player.mercy / 3 % 2 == 1 { 0.35 } else { 1.0 };
        draw_frame(sketch, player.sprite, player.frame, player.flip, at, color_of(Layer::Start).faded(opacity));
    }

    /// A magnified view of the player in `area`, since at 1× the overlays bury it.
    pub fn draw_inset(&self, sketch: &mut Sketch, area: Area) {
        let mut view = View { area, ..sketch.view };
        view.fit(self.stage.player.extent(), 6.0, 1.0);
        view.centre = self.player_place() + Place::centre_of(self.stage.player.extent());
        let mut inset = Sketch::new(view);
        let mut hidden = self.hidden;
        hidden.set(Layer::Scenery, true);
        Self { overlays: Overlays { labels: false, ..self.overlays }, hidden, ..*self }.draw(&mut inset);
        inset.outline(area, 1.0, palette::FAINT.faded(0.7));
        sketch.inset(inset);
    }
}
