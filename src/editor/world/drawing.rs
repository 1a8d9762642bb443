//! Draws the world view.

use std::path::Path;
use std::sync::Arc;

use super::state::{Room, World};
use crate::analysis::rooms::butting_side;
use crate::files;
use crate::game::{Moment, Origin, Stage};
use crate::geometry::{Point, Rect, Size};
use crate::model::{Color, Flip, Image};
use crate::picture::{Area, Overlays, Place, Pos, Scene, Shape, Sketch, View, palette, raster, verdict};
use crate::tasks::check::Finding;

/// Of a room's picture.
const MOST_PIXELS: f64 = 160_000.0;
const MOST_SIDE: f64 = 2048.0;
const NAME_SIZE: f32 = 11.0;

/// The whole level as it begins, made small.
fn picture_of(stage: &Stage) -> Arc<Image> {
    let bounds = stage.level.bounds();
    let zoom = (MOST_PIXELS / bounds.area() as f64).sqrt().min(MOST_SIDE / f64::from(bounds.w.max(bounds.h))).min(1.0);
    let [w, h] = [bounds.w, bounds.h].map(|side| ((f64::from(side) * zoom) as i32).max(1));
    let mut sketch =
        Sketch::new(View::new(Area::at(Pos::default(), Pos::new(w as f32, h as f32)), Place::centre_of(bounds), zoom));
    Scene::new(stage, &Moment::still(stage, Origin::Start.state(stage)), Overlays::NONE).draw_art(&mut sketch);
    Arc::new(Image::new(raster::paint(&sketch.finish(), Size::new(w, h)).unwrap_or_default()))
}

impl World {
    /// Paints one room that is in sight and needs it, and says whether there was one.
    pub fn paint_a_room(&mut self) -> bool {
        let sight = self.view.visible();
        let is_stale = |room: &&mut Room| self.is_open && room.rect.touches(sight) && !room.has_fresh_picture();
        let Some(room) = self.rooms.iter_mut().find(is_stale) else { return false };
        room.picture = Some((room.stage.clone(), picture_of(&room.stage)));
        true
    }

    /// `shown` is the level on the canvas, and `findings` are what solving the levels has found.
    pub fn draw(&self, shown: Option<&Path>, findings: &[Finding]) -> Vec<Shape> {
        let mut sketch = Sketch::new(self.view);
        sketch.fill(self.view.area, palette::VOID);
        let dragged = self.dragged_rect();
        for (at, room) in self.rooms.iter().enumerate() {
            let opacity = if dragged.is_some_and(|(own, _)| own == at) { 0.25 } else { 1.0 };
            let edge = if Some(&*room.file) == shown { palette::ACCENT } else { palette::FAINT.faded(0.5) };
            draw_room(&mut sketch, room, room.rect, opacity, edge);
        }
        for room in &self.rooms {
            self.draw_name(&mut sketch, room);
        }
        for room in &self.rooms {
            self.draw_doors(&mut sketch, room);
        }
        for (room, problem) in findings.iter().filter_map(|found| Some((self.room(&found.file)?, &found.problem))) {
            let place = problem.witness.as_ref().map_or(room.rect, |witness| witness.place + room.rect.corner());
            verdict::draw_trap(&mut sketch, problem, place);
        }
        if let Some((at, rect)) = dragged {
            draw_room(&mut sketch, &self.rooms[at], rect, 0.85, palette::ACCENT);
            for (_, other) in self
                .rooms
                .iter()
                .enumerate()
                .filter(|&(other, room)| other != at && butting_side(rect, room.rect).is_some())
            {
                let seam = rect.grown(1).intersection(other.rect).unwrap_or_default();
                sketch.fill(self.view.area_of(seam).grown(2.0), palette::GOOD);
            }
        }
        if let Some((drag, pos)) = self.begun()
            && let Some(door) = drag.door
        {
            sketch.arrow(self.door_pos(&self.rooms[drag.room], door), pos, palette::ACCENT);
        }
        sketch.finish()
    }

    /// Above the room if no other is there, and else in its corner, cut to its width.
    fn draw_name(&self, sketch: &mut Sketch, room: &Room) {
        let Some(area) =
            self.view.area_of(room.rect).intersection(sketch.clip).filter(|area| area.size().x >= 2.0 * NAME_SIZE)
        else {
            return;
        };
        let name = files::stem(&room.file);
        let size = Shape::text_size(&name, NAME_SIZE);
        let above = Area::at(area.min - Pos::new(0.0, size.y + 2.0), size);
        // With a little more, so that it keeps off the name of the next room along.
        let wanted = Area { max: above.max + Pos::new(4.0, size.y), ..above };
        let is_taken =
            |other: &Room| other.file != room.file && self.view.area_of(other.rect).intersection(wanted).is_some();
        if sketch.clip.contains(above.min) && !self.rooms.iter().any(is_taken) {
            return sketch.text(above.min, &name, NAME_SIZE, palette::TEXT);
        }
        let most = ((area.size().x - 6.0) / Shape::text_size("n", NAME_SIZE).x) as usize;
        let short = if name.chars().count() > most {
            name.chars().take(most - 1).chain(['…']).collect()
        } else {
            name.to_string()
        };
        sketch.caption(
            area.min + Shape::text_size(&short, NAME_SIZE) * 0.5 + Pos::new(3.0, 3.0),
            &short,
            NAME_SIZE,
            palette::TEXT,
        );
    }

    fn draw_doors(&self, sketch: &mut Sketch, room: &Room) {
        for (at, door) in room.doors.iter().enumerate() {
            let from = self.door_pos(room, at);
            let to = door.to.as_ref().and_then(|to| self.room(to));
            if let Some(to) = to {
                let frame = Rect::at(door.at.unwrap_or(to.stage.level.start().at), to.stage.player.size);
                let tip = self.view.pos(Place::centre_of(frame + to.rect.corner()));
                sketch.line(from, tip, 4.0, palette::INK.faded(0.7));
                sketch.arrow(from, tip, palette::GOOD);
            }
            let unjoined = if door.to.is_some() { palette::BAD } else { palette::WARNING };
            sketch.dot(from, 7.0, if to.is_some() { palette::GOOD } else { unjoined });
        }
    }
}

fn draw_room(sketch: &mut Sketch, room: &Room, rect: Rect, opacity: f32, edge: Color) {
    let area = sketch.view.area_of(rect);
    sketch.fill(area, palette::SKY.faded(opacity));
    if let Some((_, picture)) = &room.picture {
        sketch.image(picture, Rect::at(Point::ZERO, picture.size()), Flip::None, area, opacity);
    }
    sketch.outline(area.grown(1.0), 1.0, edge);
}
