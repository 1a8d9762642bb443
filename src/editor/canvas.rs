//! The view on the level: where it looks, and how it moves.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::tools::Drag;
use super::{Editor, Modifiers, Surface};
use crate::geometry::Rect;
use crate::picture::camera::Camera;
use crate::picture::{Area, Place, Pos, Scene, View};

/// How near the edge a drag scrolls the view, and how fast it does at the edge itself, on the screen.
const EDGE: f32 = 20.0;
const EDGE_SPEED: f32 = 500.0;
const MARGIN: f32 = 14.0;
const ZOOM_STEPS: [f64; 15] =
    [0.015_625, 0.031_25, 0.0625, 0.125, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 8.0, 16.0, 32.0];

pub struct Canvas {
    pub view: View,
    /// Whether the designer has moved the view. Until then it fits itself to the canvas.
    is_aimed: bool,
    /// How each level was last looked at.
    views: BTreeMap<PathBuf, View>,
    /// The level's own view, while the workbench has the window and the game runs in a corner.
    full_view: Option<View>,
    camera: Camera,
    pub(super) pointer: Option<Pos>,
    /// Where it was last, which a menu that has taken it away still means.
    pub(super) last_pointer: Option<Pos>,
    pub(super) modifiers: Modifiers,
    pub(super) drag: Option<Drag>,
    /// Whether the last update asked for the next frame at once.
    pub(super) is_animating: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            view: View::new(Area::at(Pos::default(), Pos::new(800.0, 450.0)), Place::default(), 1.0),
            is_aimed: false,
            views: BTreeMap::new(),
            full_view: None,
            camera: Camera::default(),
            pointer: None,
            last_pointer: None,
            modifiers: Modifiers::default(),
            drag: None,
            is_animating: false,
        }
    }
}

impl Canvas {
    /// The place under the pointer, or else in the middle.
    pub fn pointer_place(&self) -> Place {
        self.view
            .place(self.last_pointer.filter(|&pos| self.view.area.contains(pos)).unwrap_or(self.view.area.centre()))
    }

    pub fn hovered_place(&self) -> Option<Place> {
        self.pointer.map(|pos| self.view.place(pos))
    }

    pub(super) fn turn_to(&mut self, from: Option<&Path>, to: &Path) {
        if let Some(from) = from.filter(|_| self.is_aimed) {
            self.views.insert(from.into(), self.full_view.unwrap_or(self.view));
        }
        let known = self.views.remove(to).filter(|_| self.full_view.is_none());
        (self.is_aimed, self.drag) = (known.is_some(), None);
        if let Some(View { centre, zoom, .. }) = known {
            (self.view.centre, self.view.zoom) = (centre, zoom);
        }
    }

    pub(super) fn forget_views(&mut self) {
        (self.views, self.is_aimed, self.drag) = (BTreeMap::new(), false, None);
    }
}

impl Editor {
    pub fn scene(&self) -> Scene<'_> {
        let (session, preferences) = (&self.session, &self.preferences);
        let mut overlays = preferences.overlays;
        // In a corner there is no room for labels.
        overlays.labels &= !self.workbench.is_expanded;
        Scene {
            blend: session.blend(),
            hidden: preferences.hidden,
            ..Scene::new(session.stage(), session.moment(), overlays)
        }
    }

    pub(super) fn place_canvas(&mut self, area: Area, density: f32) {
        let canvas = &mut self.canvas;
        if self.workbench.is_expanded != canvas.full_view.is_some() {
            match canvas.full_view.take() {
                Some(full) => canvas.view = full,
                None => canvas.full_view = Some(canvas.view),
            }
        }
        if (canvas.view.area, canvas.view.density) != (area, density) {
            (canvas.view.area, canvas.view.density) = (area, density);
            self.place_first_view();
        }
    }

    /// Shows the game's view round the player, as large as it fits, unless the designer has aimed it elsewhere.
    pub(super) fn place_first_view(&mut self) {
        let (canvas, settings) = (&mut self.canvas, self.session.stage().level.settings());
        if canvas.is_aimed && canvas.full_view.is_none() {
            return;
        }
        let size =
            crate::geometry::Size::new(settings.view.w.min(settings.size.w), settings.view.h.min(settings.size.h));
        // A corner has room for only the middle of it.
        let shown = Rect::at(Default::default(), size);
        canvas.view.fit(
            if canvas.full_view.is_some() { shown.grown_by(-size.w * 9 / 32, -size.h * 9 / 32) } else { shown },
            6.0,
            0.5,
        );
        canvas.camera.snap(
            &Scene::new(self.session.stage(), self.session.moment(), self.preferences.overlays),
            &mut canvas.view,
        );
        // At the level's left edge, just enough room is left to show that it is one.
        let half = canvas.view.extent().x / 2.0;
        if canvas.view.centre.x <= half + 0.5 {
            canvas.view.centre.x = (half - f64::from(MARGIN) / canvas.view.zoom).min(f64::from(settings.size.w) / 2.0);
        }
    }

    pub(super) fn change_view(&mut self, surface: Surface, change: impl FnOnce(&mut View)) {
        match surface {
            Surface::Level => {
                change(&mut self.canvas.view);
                self.canvas.is_aimed |= self.canvas.full_view.is_none();
                self.continue_drag();
            }
            Surface::Sprite => self.workbench.change_view(change),
            Surface::Lab => {}
        }
    }

    pub(super) fn zoom_to(&mut self, zoom: f64) {
        let pointer = self.canvas.pointer.filter(|_| self.focus == Surface::Level);
        self.change_view(self.focus, |view| view.zoom_at(pointer.unwrap_or(view.area.centre()), zoom));
    }

    pub(super) fn zoom_by_steps(&mut self, sign: i32) {
        let zoom = if self.focus == Surface::Sprite { self.workbench.view.zoom } else { self.canvas.view.zoom };
        let next = match sign {
            1 => ZOOM_STEPS.into_iter().find(|&step| step > zoom * 1.01 && step < zoom * 2.1),
            _ => ZOOM_STEPS.into_iter().rfind(|&step| step < zoom / 1.01),
        };
        self.zoom_to(next.unwrap_or(zoom * 2_f64.powi(sign)));
    }

    pub(super) fn fit_level(&mut self) {
        let bounds = self.level().bounds();
        self.change_view(Surface::Level, |view| view.fit(bounds, MARGIN, 0.125));
    }

    /// Moves the view only if `rect` is not already in sight.
    pub(super) fn bring_into_view(&mut self, rect: Rect) {
        let view = self.canvas.view;
        if view.area_of(rect).grown(1.0).intersection(view.area.grown(-2.0 * EDGE)).is_none() {
            let bounds = self.level().bounds().union(rect).grown(view.pixels(MARGIN));
            self.change_view(Surface::Level, |view| view.centre = view.centre_within(Place::centre_of(rect), bounds));
        }
    }

    pub(super) fn bring_selection_into_view(&mut self) {
        let is_placed = self.selected().any(|(_, thing)| !thing.is_backdrop());
        self.selection_bounds().filter(|_| is_placed).into_iter().for_each(|bounds| self.bring_into_view(bounds));
    }

    pub(super) fn bring_player_into_view(&mut self) {
        let (frame, bounds) = (self.session.moment().state.player_rect(self.session.stage()), self.level().bounds());
        // One that has fallen is looked for where it left the level.
        self.bring_into_view(Rect { y: frame.y.min(bounds.h - frame.h), ..frame });
    }

    /// The canvas follows a game that is running, and holds still during a drag.
    pub(super) fn follow_player(&mut self, seconds: f64) {
        let (session, canvas) = (&self.session, &mut self.canvas);
        if canvas.drag.is_some() {
            return canvas.camera.rest();
        }
        let scene = Scene {
            blend: session.blend(),
            ..Scene::new(session.stage(), session.moment(), self.preferences.overlays)
        };
        // After a restart or a seek, the scrolling view is not where the camera last saw it.
        if seconds == 0.0 || session.playhead() <= 1 {
            canvas.camera.rest();
        }
        canvas.camera.follow(&scene, &mut canvas.view, seconds);
        canvas.is_aimed |= canvas.full_view.is_none();
    }

    /// How hard a drag pushes on the canvas's edges. Where the level ends in sight, it must go past the edge to push.
    pub(super) fn edge_push(&self) -> Option<Pos> {
        let pointer = self.canvas.pointer.filter(|_| self.canvas.drag.as_ref().is_some_and(|drag| drag.has_begun()))?;
        let (area, level) = (self.canvas.view.area, self.canvas.view.area_of(self.level().bounds()));
        let inset = |is_in_sight: bool| if is_in_sight { 0.0 } else { EDGE };
        let calm = Area {
            min: area.min + Pos::new(inset(level.min.x >= area.min.x), inset(level.min.y >= area.min.y)),
            max: area.max - Pos::new(inset(level.max.x <= area.max.x), inset(level.max.y <= area.max.y)),
        };
        let past = pointer - calm.nearest(pointer);
        let push = |past: f32| (past / EDGE).clamp(-3.0, 3.0);
        (past != Pos::default()).then(|| Pos::new(push(past.x), push(past.y)))
    }

    pub(super) fn scroll_at_edge(&mut self, seconds: f64) {
        if let Some(push) = self.edge_push() {
            self.change_view(Surface::Level, |view| view.pan(push * (-EDGE_SPEED * seconds.min(0.1) as f32)));
        }
    }

    pub(super) fn minimap_view(&self, area: Area) -> View {
        let mut view = View { area, ..self.canvas.view };
        view.fit(self.level().bounds(), 1.0, 0.125);
        view
    }
}
