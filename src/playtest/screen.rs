//! What the tester sees: the level through the camera, the score, and what to press.

use super::{Input, Playtest};
use crate::geometry::Size;
use crate::model::{Button, Color, Outcome};
use crate::picture::{Area, Overlays, Place, Pos, Scene, Shape, Sketch, View, hud, palette};

/// For how many ticks of a level its name and the keys stay.
const INTRO_TICKS: u32 = 60;

impl<I: Input> Playtest<I> {
    pub fn view_size(&self) -> Size {
        self.stage().level.settings().view
    }

    /// Draws the view in the middle of `window`, scaled by whole pixels of the display. `seconds` have passed since
    /// the last picture.
    pub fn draw(&mut self, window: Area, density: f32, seconds: f64) -> Vec<Shape> {
        let is_running = self.outcome() == Outcome::Running;
        let mut view = fitted(self.view_size(), window, density);
        let mut viewpoint = self.viewpoint;
        let overlays = if self.shows_overlays { Overlays::default() } else { Overlays::NONE };
        let blend = if is_running { self.ticker.blend() } else { 1.0 };
        let scene = Scene { blend, ..Scene::new(self.stage(), &self.live.moment, overlays) };
        viewpoint.aim(&scene, &mut view, (is_running && !self.is_paused).then_some(seconds));

        let mut sketch = Sketch::new(view);
        scene.draw(&mut sketch);
        hud::draw_sparks(&scene, &mut sketch);
        hud::draw_score(&scene, &mut sketch, view.area, if view.zoom >= 2.0 { 18.0 } else { 13.0 });
        match self.hint() {
            Some(hint) => hud::draw_banner(&scene, &mut sketch, view.area, &hint),
            None if scene.tick() < INTRO_TICKS && !self.is_paused => self.draw_intro(&mut sketch, scene.tick()),
            None => {}
        }
        if let Some(error) = &self.trouble {
            draw_line(&mut sketch, view.area.max.y - 16.0, &error.to_string(), 12.0, palette::BAD);
        }
        self.viewpoint = viewpoint;
        sketch.finish()
    }

    /// What to press, if the game has stopped.
    fn hint(&self) -> Option<String> {
        let jump = self.legend.key(Button::Jump);
        match self.outcome() {
            Outcome::Running => self.legend.paused.clone().filter(|_| self.is_paused),
            Outcome::Won if self.next.is_empty() => Some(format!("That was the last level. {jump} plays it again")),
            Outcome::Won => Some(format!("{jump} for the next level")),
            _ => Some(format!("{jump} to try again")),
        }
    }

    fn draw_intro(&self, sketch: &mut Sketch, tick: u32) {
        let area = sketch.view.area;
        let fade = ((INTRO_TICKS - tick) as f32 / 30.0).min(1.0);
        let mut y = area.min.y + (0.2 * area.size().y).max(60.0);
        draw_line(sketch, y, &self.title(), 24.0, palette::TEXT.faded(fade));
        y += 14.0;
        for line in self.legend.lines(&self.stage().player) {
            y += 22.0;
            draw_line(sketch, y, &line, 13.0, palette::FAINT.faded(fade));
        }
        if self.is_waiting {
            draw_line(sketch, y + 32.0, "Move or jump to start", 16.0, palette::ACCENT);
        }
    }
}

/// A caption in the middle of the view, made smaller if it would not fit.
fn draw_line(sketch: &mut Sketch, y: f32, text: &str, size: f32, color: Color) {
    let area = sketch.view.area;
    let share = 0.94 * area.size().x / Shape::text_size(text, size).x;
    sketch.caption(Pos::new(area.centre().x, y), text, size * share.min(1.0), color);
}

/// The largest view of `size` in the middle of `window` whose pixels are whole ones of the display.
fn fitted(size: Size, window: Area, density: f32) -> View {
    let size = Place::from(size);
    let fits = (f64::from(window.size().x) / size.x).min(f64::from(window.size().y) / size.y) * f64::from(density);
    // A hair more, so that a window which was made to fit is not rounded down.
    let whole = (fits + 1e-4).floor();
    let zoom = if whole >= 1.0 { whole } else { fits.max(1e-6) } / f64::from(density);
    let size = Pos::new((size.x * zoom) as f32, (size.y * zoom) as f32);
    let corner = (window.centre() - size * 0.5) * density;
    let area = Area::at(Pos::new(corner.x.round(), corner.y.round()) * (1.0 / density), size);
    View { area, centre: Place::default(), zoom, density }
}
