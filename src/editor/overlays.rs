//! Draws the canvas: the scene, the debugger's marks, and the editor's own.

use super::answers::Answers;
use super::documents::Documents;
use super::play::{Insight, Mode, Session};
use super::preferences::Tab;
use super::selection::Selection;
use super::tools::{LevelView, Toolbox, stood_at};
use crate::analysis::jump::{self, JumpStyle};
use crate::analysis::trace::Inquest;
use crate::files;
use crate::game::{Facing, Moment, Origin};
use crate::geometry::{Point, Rect, Side};
use crate::model::{Button, Layer, ThingId};
use crate::picture::camera::FollowCamera;
use crate::picture::{
    Area, DensityMap, Place, Pos, Scene, Shape, Sketch, View, attempts, draw_meeting, draw_thing, hud, inquest,
    palette, trail, verdict,
};

/// Lines of the grid are at least this far apart on the screen.
const LEAST_GRID: f64 = 7.0;
const INSET: Pos = Pos::new(148.0, 116.0);
/// With more things selected than this, they are tinted and not outlined.
const MOST_OUTLINED: usize = 600;

pub struct CanvasPicture<'a> {
    pub level: LevelView<'a>,
    pub documents: &'a Documents,
    pub session: &'a Session,
    pub insight: &'a Insight,
    pub answers: &'a Answers,
    /// Of the trace that is on the timeline.
    pub inquest: Option<&'a Inquest>,
    pub selection: &'a Selection,
    pub tools: &'a Toolbox,
}

impl CanvasPicture<'_> {
    pub fn draw(&self) -> Vec<Shape> {
        let LevelView { scene, canvas, preferences, .. } = &self.level;
        let session = self.session;
        let mut sketch = Sketch::new(canvas.view);
        let area = canvas.view.area;
        if self.documents.level_file().is_none() {
            sketch.fill(area, palette::VOID);
            let text = "This project has no level yet. Make one with File > New level.";
            sketch.caption(area.centre(), text, 14.0, palette::FAINT);
            return sketch.finish();
        }
        scene.draw_art(&mut sketch);
        self.draw_grid(&mut sketch);
        self.draw_frames(&mut sketch, scene);
        if let Some(Some(reachable)) = self.answers.reachable.value() {
            trail::draw_reachable(&mut sketch, session.stage(), reachable);
        }
        scene.draw_overlays(&mut sketch);
        self.draw_start(&mut sketch, scene);
        if !session.is_playing() && preferences.trail && session.run().ticks() > 0 {
            self.draw_run(&mut sketch);
        }
        if let Some(inquest) = self.inquest {
            inquest::draw(&mut sketch, session.stage(), inquest, session.moment(), Insight::trail_ticks(session));
        }
        if !canvas.is_corner() {
            self.draw_advice(&mut sketch);
        }
        self.draw_selection(&mut sketch, scene);
        self.tools.draw(&self.level, self.selection, &mut sketch);

        if session.is_moving() {
            hud::draw_sparks(scene, &mut sketch);
        }
        if session.run().ticks() > 0 || session.mode() != Mode::Paused {
            hud::draw_score(scene, &mut sketch, area, 12.0);
        }
        if session.mode() == Mode::Live && !session.is_playing() && !canvas.is_corner() {
            let hint = format!("{} to try again, Esc to look into it", preferences.bindings.spelled(Button::Jump));
            hud::draw_banner(scene, &mut sketch, area, &hint);
        }
        if preferences.inset && !canvas.is_corner() {
            self.draw_inset(&mut sketch, scene);
        }
        sketch.finish()
    }

    /// The player magnified, unless the canvas already shows as much.
    fn draw_inset(&self, sketch: &mut Sketch, scene: &Scene) {
        let area = sketch.view.area;
        let player = sketch.view.pos(scene.player_centre());
        let is_small = f64::from(scene.stage.player.extent().h) * sketch.view.zoom < f64::from(INSET.y) - 12.0;
        let has_room = area.size().x > 3.0 * INSET.x && area.size().y > 2.0 * INSET.y;
        if is_small && has_room && area.contains(player) {
            let left = Area::at(area.min + Pos::new(8.0, 36.0), INSET);
            let right = Area::at(Pos::new(area.max.x - INSET.x - 8.0, area.min.y + 8.0), INSET);
            // It gives way to the player, and to the pointer so that nothing is edited unseen.
            let is_in_the_way =
                self.level.canvas.pointer.into_iter().chain([player]).any(|pos| right.grown(24.0).contains(pos));
            scene.draw_inset(sketch, if is_in_the_way { left } else { right });
        }
    }

    fn draw_grid(&self, sketch: &mut Sketch) {
        let view = sketch.view;
        let mut step = self.level.preferences.grid_size;
        let Some(seen) = view.visible().intersection(self.level.get().bounds()).filter(|_| self.level.preferences.grid)
        else {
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
        let bounds = sketch.view.area_of(self.level.get().bounds());
        let size = self.level.get().settings().view;
        sketch.outline(bounds.grown(1.0), 1.0, palette::FAINT.faded(0.8));
        let mut game =
            View::new(Area::at(Pos::default(), Pos::new(size.w as f32, size.h as f32)), Place::default(), 1.0);
        FollowCamera::default().snap(scene, &mut game);
        let area = sketch.view.area_at(Rect::at(Point::ZERO, size), game.centre - Place::from(size) * 0.5);
        sketch.dashed_outline(area, 1.0, palette::TEXT.faded(0.35));
        let has_room = area.size().x > 120.0 && sketch.view.area.grown(4.0).contains(area.max);
        if has_room && !self.session.is_moving() && !self.level.canvas.is_corner() {
            sketch.text(area.max - Pos::new(72.0, 22.0), "game view", 11.0, palette::TEXT.faded(0.45));
        }
    }

    /// The level's start, once the player has left it.
    fn draw_start(&self, sketch: &mut Sketch, scene: &Scene) {
        let stage = scene.stage;
        let start = stage.level.start();
        if (scene.tick() == 0 && scene.moment.state.player.at == start.at)
            || self.level.preferences.hidden.has(Layer::Start)
        {
            return;
        }
        if self.selection.things.contains(ThingId::START) {
            Scene::new(stage, &Moment::still(stage, Origin::Start.state(stage)), scene.overlays).draw_probe(sketch);
        } else {
            draw_thing(sketch, &stage.sprites, start, start.at.into(), 0, 0.3);
        }
    }

    fn draw_run(&self, sketch: &mut Sketch) {
        let Self { session, insight, level: LevelView { preferences, .. }, .. } = self;
        let stage = session.stage();
        let ticks = Insight::trail_ticks(session);
        if let Some(old) = &session.old {
            trail::draw_old(sketch, stage, &old.trail, old.fate, ticks.start..ticks.end.max(ticks.start + 7200));
        }
        trail::draw(sketch, session.run(), ticks);
        // The scene itself draws the meeting that ended the game.
        let is_here = |tick| tick == session.playhead() && !session.moment().state.is_over();
        if let Some(explanation) = insight.explanation.as_ref().filter(|explanation| is_here(explanation.tick)) {
            draw_meeting(sketch, &explanation.contact);
        }
        if let Some(missed) = &insight.missed_landing {
            trail::draw_missed_landing(sketch, missed);
        }
        if preferences.big_box {
            trail::draw_big_box(sketch, &insight.findings);
        }
        if preferences.near_misses {
            trail::draw_near_misses(sketch, &insight.findings);
        }
        if let Some(jumps) = self.answers.leeway.fresh() {
            trail::draw_leeway(sketch, stage, jumps);
        }
    }

    /// What holds for the level whatever attempt is on the timeline.
    fn draw_advice(&self, sketch: &mut Sketch) {
        let stage = self.session.stage();
        let state = &self.session.moment().state;
        if self.level.preferences.big_box {
            sketch.outline(
                sketch.view.area_at(stage.player.frame(), self.level.scene.player_place()),
                2.0,
                palette::GUIDE,
            );
        }
        let is_on_testers = self.level.preferences.layout.tab == Tab::Testers;
        if let Some(summary) = self.answers.playtests.summary(self.documents).filter(|_| !self.session.is_playing()) {
            attempts::draw(sketch, summary, is_on_testers);
        }
        if self.level.preferences.deaths {
            trail::draw_deaths(sketch, self.deaths());
        }
        if self.session.is_moving() {
            return;
        }
        if let Some(stuck) = self.answers.solver.fresh().and_then(|answer| answer.stuck.as_ref()) {
            verdict::draw_stuck(sketch, stage, stuck);
        }
        for trap in self.answers.advice.traps.fresh().into_iter().flatten() {
            trap.witness.iter().for_each(|witness| verdict::draw_trap(sketch, trap, witness.place));
        }
        self.draw_difficulty(sketch, false);
        let platform = self
            .selection
            .single(self.level.get())
            .map(|(_, thing)| thing)
            .filter(|thing| thing.layer() == Layer::Platform);
        let arcs = match (platform, self.level.canvas.hovered_place()) {
            _ if !self.level.preferences.jump_arcs => return,
            (Some(platform), _) => jump::arcs_off(stage, stage.frame_of(platform, state.tick), state.tick),
            (None, Some(place)) => {
                let at = stood_at(&self.level, stage.level.start(), place).at;
                [Facing::Right, Facing::Left]
                    .into_iter()
                    .flat_map(|facing| {
                        JumpStyle::all_of(&stage.player.movement)
                            .map(move |style| jump::arc(stage, at, state.tick, facing, style))
                    })
                    .collect()
            }
            (None, None) => return,
        };
        trail::draw_arcs(sketch, stage, &arcs, state.tick);
    }

    fn draw_difficulty(&self, sketch: &mut Sketch, is_small: bool) {
        if let Some(route) = self.answers.advice.route.fresh().filter(|_| self.level.preferences.difficulty) {
            verdict::draw_difficulty(sketch, self.session.stage(), route, is_small);
        }
    }

    /// The middle of the player wherever an attempt was lost. A fall is at the level's lower edge.
    fn deaths(&self) -> impl Iterator<Item = Place> {
        let level = self.documents.level_file().map(files::stem);
        let frame = self.session.stage().player.frame();
        let all = self.answers.deaths.value().into_iter().flatten();
        let recorded = all.filter(move |death| Some(&death.level) == level.as_ref()).map(|death| death.at);
        let lowest = self.level.get().bounds().h - frame.h;
        let places = recorded.chain(self.session.losses().map(|loss| loss.at));
        places.map(move |at| Place::centre_of(frame + Point::new(at.x, at.y.min(lowest))))
    }

    fn draw_selection(&self, sketch: &mut Sketch, scene: &Scene) {
        let view = sketch.view;
        let visible = view.visible();
        let sprites = self.level.sprites();
        if let Some(area) = self.selection.cells.map(|cells| view.area_of(cells)) {
            sketch.fill(area, palette::ACCENT.faded(0.15));
            sketch.dashed_outline(area, 1.0, palette::TEXT);
        }
        if self.selection.things.len() > MOST_OUTLINED {
            let mut density = DensityMap::new(sketch, palette::ACCENT.faded(0.7), self.level.get().listed());
            let frames = sprites.frames_of(self.selection.of(self.level.get()).map(|(_, thing)| thing));
            frames.filter(|frame| frame.touches(visible)).for_each(|frame| density.add(sketch, frame));
            return density.finish(sketch);
        }
        for (_, thing) in self
            .selection
            .of(self.level.get())
            .filter(|(_, thing)| thing.is_backdrop() || sprites.frame_of(thing).touches(visible))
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
    }

    pub fn draw_minimap(&self, area: Area) -> Vec<Shape> {
        let mut sketch = Sketch::new(self.level.canvas.minimap_view(area, self.level.get().bounds()));
        let scene = self.level.scene;
        sketch.fill(area, palette::VOID);
        sketch.fill(sketch.view.area_of(self.level.get().bounds()), palette::SKY);
        scene.draw_ground_from_afar(&mut sketch);
        for layer in Layer::BACK_TO_FRONT.into_iter().filter(|layer| !matches!(layer, Layer::Scenery | Layer::Start)) {
            scene.draw_density(&mut sketch, layer);
        }
        if self.level.preferences.deaths {
            for place in self.deaths() {
                sketch.cross(sketch.view.pos(place), 2.5, palette::BAD);
            }
        }
        self.draw_difficulty(&mut sketch, true);
        sketch.dot(sketch.view.pos(scene.player_centre()), 3.0, palette::ACCENT);
        let seen = sketch.view.area_of(self.level.canvas.view.visible());
        let seen = Area { min: area.nearest(seen.min), max: area.nearest(seen.max) };
        sketch.outline(
            Area::around(seen.centre(), Pos::new(seen.size().x.max(3.0), seen.size().y.max(3.0))),
            1.0,
            palette::TEXT,
        );
        sketch.finish()
    }
}
