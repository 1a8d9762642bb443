//! Draws the canvas: the scene, the debugger's marks, and the editor's own.

use super::{Editor, Insight, Mode, Tool};
use crate::analysis::jump::{self, Style};
use crate::files;
use crate::game::{Facing, Moment, Origin};
use crate::geometry::{Axis, Point, Rect, Side};
use crate::model::{Layer, Named, ThingId};
use crate::picture::{
    Area, Blots, Label, Place, Pos, Scene, Shape, Sketch, View, draw_meeting, draw_thing, hud, palette, trail,
};

/// Lines of the grid are at least this far apart on the screen.
const LEAST_GRID: f64 = 7.0;
const INSET: Pos = Pos::new(148.0, 116.0);
/// With more things selected than this, they are tinted and not outlined.
const MOST_OUTLINED: usize = 600;

impl Editor {
    pub fn draw_level(&self) -> Vec<Shape> {
        let (mut sketch, scene, session) = (Sketch::new(self.canvas.view), self.scene(), &self.session);
        let area = sketch.view.area;
        if self.level_file.is_none() {
            sketch.fill(area, palette::VOID);
            sketch.caption(
                area.centre(),
                "This project has no level yet. Make one with File > New level.",
                14.0,
                palette::FAINT,
            );
            return sketch.finish();
        }
        let (is_live, is_corner) = (session.mode() == Mode::Live && session.is_moving(), self.workbench.is_expanded);
        scene.draw_art(&mut sketch);
        self.draw_grid(&mut sketch);
        self.draw_frames(&mut sketch, &scene);
        if let Some(reachable) = self.background.reachable.value().and_then(Option::as_ref) {
            trail::draw_reachable(&mut sketch, session.stage(), reachable);
        }
        scene.draw_overlays(&mut sketch);
        self.draw_start(&mut sketch, &scene);
        if !is_live && self.preferences.trail && session.run().ticks() > 0 {
            self.draw_run(&mut sketch);
        }
        if !is_corner {
            self.draw_advice(&mut sketch);
        }
        self.draw_selection(&mut sketch, &scene);
        self.draw_tool(&mut sketch);

        if session.is_moving() {
            hud::draw_sparks(&scene, &mut sketch);
        }
        if session.run().ticks() > 0 || session.mode() != Mode::Paused {
            hud::draw_score(&scene, &mut sketch, area, 12.0);
        }
        if session.mode() == Mode::Live && !is_live && !is_corner {
            hud::draw_banner(&scene, &mut sketch, area, "Space to try again, Esc to look into it");
        }
        // Zoomed in this far, the canvas shows as much.
        let is_small = f64::from(session.stage().player.extent().h) * sketch.view.zoom < f64::from(INSET.y) - 12.0;
        if self.preferences.inset
            && is_small
            && area.contains(sketch.view.pos(scene.player_centre()))
            && !is_corner
            && area.size().x > 3.0 * INSET.x
            && area.size().y > 2.0 * INSET.y
        {
            let corner = |x: f32| Area::at(Pos::new(x, area.min.y + 8.0), INSET);
            let right = corner(area.max.x - INSET.x - 8.0);
            // It gives way to the player, and to the pointer so that nothing is edited unseen.
            let is_in_the_way = [Some(sketch.view.pos(scene.player_centre())), self.canvas.pointer]
                .into_iter()
                .flatten()
                .any(|pos| right.grown(24.0).contains(pos));
            scene.draw_inset(
                &mut sketch,
                if is_in_the_way { Area::at(area.min + Pos::new(8.0, 36.0), INSET) } else { right },
            );
        }
        sketch.finish()
    }

    fn draw_grid(&self, sketch: &mut Sketch) {
        let (view, mut step) = (sketch.view, self.preferences.grid_size);
        let Some(seen) = view.visible().intersection(self.level().bounds()).filter(|_| self.preferences.grid) else {
            return;
        };
        while f64::from(step) * view.zoom < LEAST_GRID {
            step *= 2;
        }
        for side in [Side::Left, Side::Top] {
            for line in seen.start(side.axis()) / step..=seen.end(side.axis()) / step {
                let area = view.area_of(seen.with_edge(side, line * step)).strip(side, 1.0);
                sketch.fill(area, palette::TEXT.faded(if line % 4 == 0 { 0.13 } else { 0.05 }));
            }
        }
    }

    /// The level's bounds, and what the game's view holds.
    fn draw_frames(&self, sketch: &mut Sketch, scene: &Scene) {
        let (bounds, size) = (sketch.view.area_of(self.level().bounds()), self.level().settings().view);
        sketch.outline(bounds.grown(1.0), 1.0, palette::FAINT.faded(0.8));
        let mut game =
            View::new(Area::at(Pos::default(), Pos::new(size.w as f32, size.h as f32)), Place::default(), 1.0);
        crate::picture::camera::Camera::default().snap(scene, &mut game);
        let area = sketch.view.area_at(Rect::at(Point::ZERO, size), game.centre - Place::from(size) * 0.5);
        sketch.dashed_outline(area, 1.0, palette::TEXT.faded(0.35));
        let has_room = area.size().x > 120.0 && sketch.view.area.grown(4.0).contains(area.max);
        if has_room && !self.session.is_moving() && !self.workbench.is_expanded {
            sketch.text(area.max - Pos::new(72.0, 22.0), "game view", 11.0, palette::TEXT.faded(0.45));
        }
    }

    /// The level's start, once the player has left it.
    fn draw_start(&self, sketch: &mut Sketch, scene: &Scene) {
        let (stage, start) = (scene.stage, self.level().start());
        if (scene.tick() == 0 && scene.moment.state.player.at == start.at) || self.preferences.hidden.has(Layer::Start)
        {
            return;
        }
        if self.selection.contains(ThingId::START) {
            Scene::new(stage, &Moment::still(stage, Origin::Start.state(stage)), scene.overlays).draw_probe(sketch);
        } else {
            draw_thing(sketch, &stage.sprites, start, start.at.into(), 0, 0.3);
        }
    }

    fn draw_run(&self, sketch: &mut Sketch) {
        let (session, insight, preferences) = (&self.session, &self.insight, &self.preferences);
        let (run, stage, ticks) = (session.run(), session.stage(), Insight::trail_ticks(session));
        if let Some(old) = &session.old {
            trail::draw_old(sketch, stage, &old.trail, old.fate, ticks.start..ticks.end.max(ticks.start + 7200));
        }
        trail::draw(sketch, run, ticks);
        // The scene itself draws the meeting that ended the game.
        let is_here = |tick| tick == session.playhead() && !session.moment().state.is_over();
        if let Some(explanation) = insight.explanation.as_ref().filter(|explanation| is_here(explanation.tick)) {
            draw_meeting(sketch, &explanation.contact);
        }
        insight.missed_landing.iter().for_each(|missed| trail::draw_missed_landing(sketch, missed));
        if preferences.big_box {
            trail::draw_big_box(sketch, &insight.findings);
        }
        if preferences.near_misses {
            trail::draw_near_misses(sketch, &insight.findings);
        }
        self.background.leeway.fresh().into_iter().for_each(|jumps| trail::draw_leeway(sketch, stage, jumps));
    }

    /// What holds for the level whatever run is on the timeline.
    fn draw_advice(&self, sketch: &mut Sketch) {
        let (stage, state) = (self.session.stage(), &self.session.moment().state);
        if self.preferences.big_box {
            sketch.outline(sketch.view.area_at(stage.player.frame(), self.scene().player_place()), 2.0, palette::GUIDE);
        }
        if self.preferences.deaths {
            trail::draw_deaths(sketch, self.deaths());
        }
        if self.session.is_moving() {
            return;
        }
        if let Some(stuck) = self.background.answer().and_then(|answer| answer.stuck.as_ref()) {
            trail::draw_stuck(sketch, stage, stuck);
        }
        let platform = self
            .selection
            .single()
            .and_then(|id| self.level().thing(id))
            .filter(|thing| thing.layer() == Layer::Platform);
        let arcs = match (platform, self.canvas.hovered_place()) {
            _ if !self.preferences.jump_arcs => return,
            (Some(platform), _) => jump::arcs_off(stage, stage.frame_of(platform, state.tick), state.tick),
            (None, Some(place)) => {
                let at = self.stood_at(stage.level.player(), place, false);
                [Facing::Right, Facing::Left]
                    .into_iter()
                    .flat_map(|facing| Style::ALL.map(|style| jump::arc(stage, at, state.tick, facing, style)))
                    .collect()
            }
            (None, None) => return,
        };
        trail::draw_arcs(sketch, stage, &arcs, state.tick);
    }

    /// The middle of the player wherever a run was lost. A fall is at the level's lower edge.
    fn deaths(&self) -> impl Iterator<Item = Place> {
        let (level, frame) = (self.level_file.as_deref().map(files::stem), self.session.stage().player.frame());
        let all = self.background.deaths.value().into_iter().flatten();
        let recorded = all.filter(move |death| Some(&death.level) == level.as_ref()).map(|death| death.at);
        let lowest = self.level().bounds().h - frame.h;
        let places = recorded.chain(self.session.losses().map(|loss| loss.at));
        places.map(move |at| Place::centre_of(frame + Point::new(at.x, at.y.min(lowest))))
    }

    fn draw_selection(&self, sketch: &mut Sketch, scene: &Scene) {
        let (view, sprites, visible) = (sketch.view, self.workspace.sprites(), sketch.view.visible());
        if self.selection.len() > MOST_OUTLINED {
            let mut blots = Blots::new(sketch, palette::ACCENT.faded(0.7));
            let frames = self.selected().map(|(_, thing)| sprites.frame_of(thing));
            frames.filter(|frame| frame.touches(visible)).for_each(|frame| blots.add(sketch, frame));
            return blots.finish(sketch);
        }
        for (_, thing) in
            self.selected().filter(|(_, thing)| thing.is_backdrop() || sprites.frame_of(thing).touches(visible))
        {
            let frame = sprites.frame_of(thing);
            if thing.path().is_some() && thing.place(scene.tick()) != thing.at {
                // The handles stay at its own place, wherever it has got to.
                draw_thing(sketch, sprites, thing, thing.at.into(), 0, 0.35);
            }
            let at = if thing.layer() == Layer::Scenery { scene.place_of(thing, &view) } else { thing.at.into() };
            let area = view.area_at(Rect::at(Point::ZERO, frame.size()), at).grown(2.0);
            sketch.outline(area.grown(1.0), 1.0, palette::INK);
            sketch.outline(area, 1.0, palette::ACCENT);
        }
        if self.hand.tool == Tool::Select {
            self.draw_handles(sketch);
        }
    }

    pub fn draw_minimap(&self, area: Area) -> Vec<Shape> {
        let (mut sketch, scene) = (Sketch::new(self.minimap_view(area)), self.scene());
        sketch.fill(area, palette::VOID);
        sketch.fill(sketch.view.area_of(self.level().bounds()), palette::SKY);
        for &layer in Layer::ALL.iter().filter(|&&layer| !matches!(layer, Layer::Scenery | Layer::Start)) {
            scene.draw_blots(&mut sketch, layer);
        }
        if self.preferences.deaths {
            self.deaths().for_each(|place| sketch.cross(sketch.view.pos(place), 2.5, palette::BAD));
        }
        sketch.dot(sketch.view.pos(scene.player_centre()), 3.0, palette::ACCENT);
        let seen = sketch.view.area_of(self.canvas.view.visible());
        let seen = Area { min: area.nearest(seen.min), max: area.nearest(seen.max) };
        sketch.outline(
            Area::around(seen.centre(), Pos::new(seen.size().x.max(3.0), seen.size().y.max(3.0))),
            1.0,
            palette::TEXT,
        );
        sketch.finish()
    }
}

/// A line between two points of the level, labelled with its length along `axis`.
pub(super) fn draw_measure(sketch: &mut Sketch, from: Point, axis: Axis, length: i32) {
    let [start, end] = [from, from + axis.offset(length)].map(|point| sketch.view.pos(point));
    sketch.line(start, end, 1.0, palette::GUIDE);
    [start, end].into_iter().for_each(|end| sketch.dot(end, 3.0, palette::GUIDE));
    let [start, end] = [start, end].map(|end| sketch.view.area.grown(-4.0).nearest(end));
    let toward = if axis == Axis::X { Side::Top } else { Side::Right };
    sketch.label(Label::new((start + end) * 0.5, toward, length.abs().to_string(), palette::GUIDE));
}
