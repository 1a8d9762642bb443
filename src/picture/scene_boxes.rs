//! The overlays of a scene: boxes, the edges of platforms, paths, and the lines from keys to doors.

use super::art::{color_of, draw_frame, draw_thing};
use super::boxes::{Emphasis, draw_box, draw_platform, draw_slope};
use super::{Overlay, Place, Scene, Sketch, contacts, palette, terrain};
use crate::game::{Figure, Part, Purpose};
use crate::geometry::{Point, Rect};
use crate::model::{BoxKind, Layer, Thing, ThingId};

const MOST_KEY_LINES: usize = 8;

impl Scene<'_> {
    pub fn draw_overlays(&self, sketch: &mut Sketch) {
        if self.overlays.boxes {
            for (at, layer) in self.playing_layers() {
                self.layer_picture(layer, Some(at), &sketch.view).draw_shapes(sketch, self.overlays);
            }
            for layer in [Layer::Zone, Layer::Platform, Layer::Goal, Layer::Pickup, Layer::Virus] {
                for (id, thing) in self.in_view(sketch, layer).into_iter().flatten() {
                    self.draw_boxes_of(sketch, id, thing);
                }
            }
            for (shot, at) in self.shots() {
                self.draw_boxes(sketch, shot, at, Some(Purpose::Struck), |_, _| false);
            }
            if !self.hidden.has(Layer::Start) {
                self.draw_player_boxes(sketch);
            }
        }
        contacts::draw(self, sketch);
    }

    fn draw_boxes_of(&self, sketch: &mut Sketch, id: ThingId, thing: &Thing) {
        let at = self.place_of(thing, &sketch.view);
        if self.overlays.shows(Overlay::Paths) {
            self.draw_path(sketch, thing);
            self.draw_key_lines(sketch, id, thing);
        }
        let Some(rect) = thing.rect() else {
            let purpose = if thing.layer() == Layer::Virus { Purpose::Harming } else { Purpose::Collected };
            let is_lit = |_: &BoxKind, rect| {
                self.moment.contacts().any(|contact| contact.thing == id && contact.other.to() == rect)
            };
            return self.draw_boxes(sketch, Figure::thing(self.stage, thing, self.tick()), at, Some(purpose), is_lit);
        };
        let area = sketch.view.area_at(Rect::at(Point::ZERO, rect.size()), at);
        if thing.layer() == Layer::Goal {
            sketch.outline(area, 1.0, palette::GOOD);
        } else if thing.layer() == Layer::Zone {
            if self.overlays.shows(Overlay::Zones) {
                terrain::draw_zone_overlay(sketch, area, thing);
            }
        } else if self.overlays.shows(Overlay::Platforms) && area.size().x.max(area.size().y) >= 4.0 {
            match thing.traits().slope {
                Some(corner) => draw_slope(sketch, area, corner, thing.is_solid()),
                None => draw_platform(sketch, area, thing.is_solid()),
            }
        }
    }

    /// From a door to each of its keys, or from a key to each of its doors.
    fn draw_key_lines(&self, sketch: &mut Sketch, id: ThingId, thing: &Thing) {
        let Some(key) = thing.key().or(thing.traits().lock.as_deref()) else { return };
        let stage = self.stage;
        let is_door = thing.key().is_none();
        let others = if is_door { stage.keys(key) } else { stage.doors(key) };
        let middle = |id| Some(Place::centre_of(stage.frame_of(stage.level.thing(id)?, self.tick())));
        let Some(own) = middle(id).map(|own| sketch.view.pos(own)) else { return };
        for other in others
            .iter()
            .take(MOST_KEY_LINES)
            .filter(|&&other| !self.moment.state.is_gone(other))
            .filter_map(|&other| middle(other))
        {
            // With both in sight, the door draws it.
            let other = sketch.view.pos(other);
            if is_door || !sketch.view.area.contains(other) {
                sketch.dashed_line(own, other, 1.0, terrain::key_color(key).faded(0.8));
            }
        }
    }

    /// The boxes that `figure` has on this tick. With a `purpose`, it is no player: its Feet have no rule, and its
    /// frame is drawn if that is what gets tested.
    fn draw_boxes(
        &self,
        sketch: &mut Sketch,
        figure: Figure,
        at: Place,
        purpose: Option<Purpose>,
        is_lit: impl Fn(&BoxKind, Rect) -> bool,
    ) {
        let sprite = figure.sprite;
        let stand_in =
            if matches!(purpose, Some(Purpose::Harming | Purpose::Struck)) { BoxKind::Death } else { BoxKind::Bonus };
        let frame = purpose.filter(|purpose| purpose.kind(sprite).is_none()).map(|_| (&stand_in, sprite.frame()));
        let present =
            sprite.boxes.iter().filter(|b| b.is_in(figure.frame) && (purpose.is_none() || !b.kind.is_terrain()));
        for (kind, rect) in present.map(|hitbox| (&hitbox.kind, hitbox.rect)).chain(frame) {
            let rect = if kind.is_terrain() { rect } else { figure.flip.apply(rect, sprite.size) };
            if self.overlays.shows(Overlay::of(kind)) {
                let emphasis = if is_lit(kind, rect + figure.to) { Emphasis::Lit } else { Emphasis::Plain };
                draw_box(sketch, kind, sketch.view.area_at(rect, at), emphasis);
            }
        }
    }

    /// The route through the thing's middle, with a ghost of it at the far end.
    fn draw_path(&self, sketch: &mut Sketch, thing: &Thing) {
        let Some(path) = thing.path().filter(|_| sketch.room() > 0) else { return };
        let middle = Place::centre_of(self.stage.sprites.frame_of(thing));
        if let Some(far) = path.points().last() {
            draw_thing(sketch, &self.stage.sprites, thing, (thing.at + far).into(), 0, 0.3);
        }
        for leg in path.legs() {
            let [from, to] = leg.map(|offset| sketch.view.pos(middle + offset.into()));
            sketch.dashed_line(from, to, 1.5, palette::PATH);
            for end in [from, to] {
                sketch.dot(end, 4.0, palette::PATH);
            }
        }
    }

    /// Only the player, faintly, with its boxes and what they touch: for trying it out somewhere.
    pub fn draw_probe(&self, sketch: &mut Sketch) {
        let player = Figure::player(self.stage, &self.moment.state, self.moment.was);
        let at = self.player_place();
        draw_frame(sketch, player.sprite, player.frame, player.flip, at, color_of(Layer::Start).faded(0.6));
        sketch.keep_clear(sketch.view.area_at(player.sprite.frame(), at).grown(4.0));
        self.draw_player_boxes(sketch);
        contacts::draw(self, sketch);
    }

    fn draw_player_boxes(&self, sketch: &mut Sketch) {
        let player = Figure::player(self.stage, &self.moment.state, self.moment.was);
        let is_lit = |kind: &BoxKind, rect: Rect| {
            let mut own = self.moment.contacts().filter(|contact| contact.part != Part::Shot);
            own.any(|contact| contact.part.kind() == *kind && (kind.is_terrain() || contact.own.to() == rect))
        };
        self.draw_boxes(sketch, player, self.player_place(), None, is_lit);
    }
}
