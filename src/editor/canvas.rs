//! The view on the level: where it looks, and how it moves.

use std::collections::BTreeMap;

use super::input::Modifiers;
use crate::geometry::{Point, Rect, Size};
use crate::model::Name;
use crate::picture::camera::FollowCamera;
use crate::picture::{Area, Place, Pos, Scene, View};

/// How near the edge a drag scrolls the view, and how fast it does at the edge itself, on the screen.
const EDGE: f32 = 20.0;
const EDGE_SPEED: f32 = 500.0;
const MARGIN: f32 = 14.0;
const ZOOM_STEPS: [f64; 15] =
    [0.015_625, 0.031_25, 0.0625, 0.125, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 8.0, 16.0, 32.0];

pub struct Canvas {
    pub view: View,
    pub(super) pointer: Option<Pos>,
    pub(super) modifiers: Modifiers,
    /// Where the pointer was last, which a menu that has taken it away still means.
    last_pointer: Option<Pos>,
    /// Whether the designer has moved the view. Until then it fits itself to the canvas.
    is_aimed: bool,
    level: Option<Name>,
    /// How each other level was last looked at.
    views: BTreeMap<Name, View>,
    /// The level's own view, while the workbench has the window and the game runs in a corner.
    full_view: Option<View>,
    camera: FollowCamera,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            view: View::new(Area::at(Pos::default(), Pos::new(800.0, 450.0)), Place::default(), 1.0),
            pointer: None,
            modifiers: Modifiers::default(),
            last_pointer: None,
            is_aimed: false,
            level: None,
            views: BTreeMap::new(),
            full_view: None,
            camera: FollowCamera::default(),
        }
    }
}

impl Canvas {
    pub(super) fn hover(&mut self, pos: Pos, modifiers: Modifiers) {
        self.pointer = Some(pos);
        self.last_pointer = Some(pos);
        self.modifiers = modifiers;
    }

    /// The pixel under the pointer, or else in the middle.
    pub fn aimed_pixel(&self) -> Point {
        let pointer = self.last_pointer.filter(|&pos| self.view.area.contains(pos));
        self.view.place(pointer.unwrap_or(self.view.area.centre())).round()
    }

    /// Whether it is in a corner, while the workbench has the window.
    pub fn is_corner(&self) -> bool {
        self.full_view.is_some()
    }

    pub fn hovered_place(&self) -> Option<Place> {
        self.pointer.map(|pos| self.view.place(pos))
    }

    pub(super) fn turn_to(&mut self, level: Option<Name>, scene: &Scene) {
        if let Some(old) = self.level.take().filter(|_| self.is_aimed) {
            self.views.insert(old, self.full_view.unwrap_or(self.view));
        }
        let known = level.as_ref().and_then(|name| self.views.get(name)).filter(|_| self.full_view.is_none()).copied();
        self.level = level;
        self.is_aimed = known.is_some();
        if let Some(View { centre, zoom, .. }) = known {
            self.view = View { centre, zoom, ..self.view };
        }
        self.place_first_view(scene);
    }

    pub(super) fn forget_levels(&mut self) {
        self.views.clear();
        self.level = None;
    }

    /// `is_corner` while the workbench has the window.
    pub(super) fn place(&mut self, area: Area, density: f32, is_corner: bool, scene: &Scene) {
        if is_corner {
            self.full_view.get_or_insert(self.view);
        } else if let Some(full) = self.full_view.take() {
            self.view = full;
        }
        if self.view.area != area || self.view.density != density {
            self.view = View { area, density, ..self.view };
            self.place_first_view(scene);
        }
    }

    /// Shows the game's view round the player, as large as it fits, unless the designer has aimed it elsewhere.
    fn place_first_view(&mut self, scene: &Scene) {
        let is_corner = self.is_corner();
        if self.is_aimed && !is_corner {
            return;
        }
        let settings = scene.stage.level.settings();
        let size = Size::new(settings.view.w.min(settings.size.w), settings.view.h.min(settings.size.h));
        let whole = Rect::at(Point::ZERO, size);
        // A corner has room for only the middle of it.
        let shown = if is_corner { whole.grown_by(-size.w * 9 / 32, -size.h * 9 / 32) } else { whole };
        self.view.fit(shown, 6.0, 0.5);
        self.camera.snap(scene, &mut self.view);
        // At the level's left edge, just enough room is left to show that it is one.
        let half = self.view.extent().x / 2.0;
        if self.view.centre.x <= half + 0.5 {
            self.view.centre.x = (half - f64::from(MARGIN) / self.view.zoom).min(f64::from(settings.size.w) / 2.0);
        }
    }

    /// The view, for the designer to move.
    pub(super) fn aim(&mut self) -> &mut View {
        self.is_aimed |= self.full_view.is_none();
        &mut self.view
    }

    pub(super) fn fit(&mut self, level: Rect) {
        self.aim().fit(level, MARGIN, 0.125);
    }

    /// Moves the view only if `rect` is not already in sight.
    pub(super) fn bring_into_view(&mut self, rect: Rect, level: Rect) {
        let view = self.view;
        if view.area_of(rect).grown(1.0).intersection(view.area.grown(-2.0 * EDGE)).is_none() {
            self.aim().centre =
                view.centre_within(Place::centre_of(rect), level.union(rect).grown(view.pixels(MARGIN)));
        }
    }

    pub(super) fn bring_player_into_view(&mut self, scene: &Scene) {
        let frame = scene.moment.state.player_rect(scene.stage);
        let level = scene.stage.level.bounds();
        // One that has fallen is looked for where it left the level.
        self.bring_into_view(Rect { y: frame.y.min(level.h - frame.h), ..frame }, level);
    }

    pub(super) fn follow_player(&mut self, scene: &Scene, seconds: f64) {
        let mut camera = self.camera;
        camera.follow(scene, self.aim(), seconds);
        self.camera = camera;
    }

    /// Call when the player has jumped to another tick, or something else moves the view.
    pub(super) fn stop_following(&mut self) {
        self.camera.rest();
    }

    /// Scrolls for a drag that pushes on the canvas's edges, and says whether it does. Where the level ends in sight,
    /// the drag must go past the edge to push.
    pub(super) fn scroll_at_edge(&mut self, level: Rect, seconds: f64) -> bool {
        let Some(pointer) = self.pointer else { return false };
        let [area, level] = [self.view.area, self.view.area_of(level)];
        let inset = |is_in_sight: bool| if is_in_sight { 0.0 } else { EDGE };
        let calm = Area {
            min: area.min + Pos::new(inset(level.min.x >= area.min.x), inset(level.min.y >= area.min.y)),
            max: area.max - Pos::new(inset(level.max.x <= area.max.x), inset(level.max.y <= area.max.y)),
        };
        if calm.contains(pointer) {
            return false;
        }
        let past = pointer - calm.nearest(pointer);
        let [x, y] = [past.x, past.y].map(|past| (past / EDGE).clamp(-3.0, 3.0));
        self.aim().pan(Pos::new(x, y) * (-EDGE_SPEED * seconds.min(0.1) as f32));
        true
    }

    pub(super) fn minimap_view(&self, area: Area, level: Rect) -> View {
        let mut view = View { area, ..self.view };
        view.fit(level, 1.0, 0.125);
        view
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    ActualSize,
}

impl Zoom {
    /// Keeps what is under `pointer`, or else in the middle, where it is.
    pub(super) fn apply(self, view: &mut View, pointer: Option<Pos>) {
        let now = view.zoom;
        let zoom = match self {
            Self::In => ZOOM_STEPS.into_iter().find(|&step| step > now * 1.01 && step < now * 2.1).unwrap_or(now * 2.0),
            Self::Out => ZOOM_STEPS.into_iter().rfind(|&step| step < now / 1.01).unwrap_or(now / 2.0),
            Self::ActualSize => 1.0,
        };
        view.zoom_at(pointer.unwrap_or(view.area.centre()), zoom);
    }
}
