//! Pictures of levels, sprites and attempts, made with no display.

mod canvas;
mod film;

use std::path::Path;
use std::sync::Arc;

use image::RgbaImage;

pub use self::canvas::{RenderOptions, Rendered};
use super::runs::Recording;
use super::{Loader, Progress};
use crate::analysis::attempts::Summary;
use crate::analysis::findings::Findings;
use crate::analysis::landing;
use crate::files::{self, Error};
use crate::game::{Attempt, Moment, Origin, Run, Stage};
use crate::geometry::{Rect, Size};
use crate::model::{Document, Flip, Outcome, Role, Sprite, limits};
use crate::picture::sprite::Portrait;
use crate::picture::{Area, Place, Pos, Scene, Sketch, View, attempts, palette, raster, trail};

/// Round a sprite's frames, for the labels.
const SPRITE_MARGIN: f32 = 110.0;
const MOST_FRAMES: usize = 64;

pub enum Subject {
    Level(Stage),
    Sprite(Arc<Sprite>, Role),
    Run(Stage, Attempt),
    Playtests(Stage, Summary),
}

impl Subject {
    pub fn load(loader: &Loader, file: &Path) -> Result<Self, Error> {
        let entry = loader.entry(file)?;
        match &entry.document {
            Document::Level(_) => loader.stage(file).map(Self::Level),
            Document::Sprite(sprite) => {
                entry.require_art()?;
                Ok(Self::Sprite(sprite.clone(), loader.role_of(file, sprite)))
            }
            _ => Recording::load(loader, file).map(|run| Self::Run(run.stage.clone(), run.attempt())),
        }
    }
}

/// Writes a PNG or, for an attempt, a GIF, as the extension of `out` says.
pub fn render(subject: Subject, out: &Path, options: RenderOptions, progress: &Progress) -> Result<Rendered, Error> {
    let mut rendered = Rendered { size: Size::new(0, 0), frames: 1, notes: Vec::new() };
    let bytes = match subject {
        Subject::Run(stage, attempt) if files::has_extension(out, "gif") => {
            film::film(&Run::of(stage, attempt), options, &mut rendered, progress)
                .map_err(|why| Error::new(out, why))?
        }
        subject if files::has_extension(out, "png") => {
            let pixels =
                still(subject, options, &mut rendered).ok_or_else(|| Error::new(out, "there is nothing to draw"))?;
            files::art::encode(out, &pixels)?
        }
        _ => return Err(Error::new(out, "a picture is a .png or, for a replay, a .gif")),
    };
    if progress.is_cancelled() {
        return Err(Error::new(out, "cancelled"));
    }
    files::save(out, &bytes)?;
    Ok(rendered)
}

fn still(subject: Subject, options: RenderOptions, rendered: &mut Rendered) -> Option<RgbaImage> {
    let sketch = match subject {
        Subject::Sprite(sprite, role) => sheet(&sprite, role, options, rendered),
        Subject::Level(stage) => level_at_start(&stage, options, rendered),
        Subject::Playtests(stage, summary) => {
            let mut sketch = level_at_start(&stage, options, rendered);
            attempts::draw(&mut sketch, &summary, true);
            sketch
        }
        Subject::Run(stage, attempt) => {
            let run = Run::of(stage, attempt);
            let stage = run.stage();
            let ticks = 0..run.ticks() + 1;
            let covered = stage.level.bounds().union(run.head().state.player_rect(stage).grown(8));
            let mut sketch = whole_level(stage, covered, options, rendered);
            Scene::new(stage, run.head(), options.overlays).draw(&mut sketch);
            trail::draw(&mut sketch, &run, ticks.clone());
            if options.overlays.labels {
                let fell = Some(run.ticks()).filter(|_| run.fate().outcome == Outcome::Fell);
                if let Some(missed) = fell.and_then(|tick| landing::missed_landing(&run, tick)) {
                    trail::draw_missed_landing(&mut sketch, &missed);
                }
                trail::draw_near_misses(&mut sketch, &Findings::of(&run, ticks));
            }
            sketch
        }
    };
    raster::paint(&sketch.finish(), rendered.size)
}

fn whole_level(stage: &Stage, rect: Rect, options: RenderOptions, rendered: &mut Rendered) -> Sketch {
    let is_small = stage.level.bounds().w.max(stage.level.bounds().h) <= 1000;
    let wanted = options.scale.unwrap_or(if is_small { 2.0 } else { 1.0 });
    let zoom = rendered.zoom_within(rect.size().into(), wanted, limits::IMAGE_SIDE.into());
    rendered.blank(rect.size().into(), Place::centre_of(rect), zoom)
}

fn level_at_start(stage: &Stage, options: RenderOptions, rendered: &mut Rendered) -> Sketch {
    let mut sketch = whole_level(stage, stage.level.bounds(), options, rendered);
    Scene::new(stage, &Moment::still(stage, Origin::Start.state(stage)), options.overlays).draw(&mut sketch);
    sketch
}

/// A sprite's frames in a grid, with the boxes of the first named.
fn sheet(sprite: &Sprite, role: Role, options: RenderOptions, rendered: &mut Rendered) -> Sketch {
    let frames = (sprite.frame_count() as usize).min(MOST_FRAMES);
    if frames < sprite.frame_count() as usize {
        rendered.notes.push(format!("only the first {MOST_FRAMES} frames are drawn"));
    }
    let extent = sprite.extent();
    let columns = (frames as f64).sqrt().ceil() as usize;
    let rows = frames.div_ceil(columns);
    let own = Place::from(extent.size());
    let wanted = options.scale.unwrap_or_else(|| (320.0 / own.x.max(own.y)).floor().clamp(1.0, 16.0));
    let room = f64::from(limits::IMAGE_SIDE) / 2.0;
    let zoom = rendered.zoom_within(Place::new(own.x * columns as f64, own.y * rows as f64), wanted, room);
    let cell = Pos::new((own.x * zoom) as f32 + 2.0 * SPRITE_MARGIN, (own.y * zoom) as f32 + SPRITE_MARGIN);
    let whole = Place::new(f64::from(cell.x) * columns as f64, f64::from(cell.y) * rows as f64);
    let mut page = rendered.blank(whole, Place::default(), 1.0);
    page.fill(page.clip, palette::VOID);
    for frame in 0..frames {
        let area = Area::at(Pos::new((frame % columns) as f32 * cell.x, (frame / columns) as f32 * cell.y), cell);
        let mut sketch = Sketch::new(View::new(area, Place::centre_of(extent), zoom));
        let portrait = Portrait { sprite, role, frame: frame as u32, flip: Flip::None };
        portrait.draw_ground(&mut sketch);
        portrait.draw_art(&mut sketch, 1.0);
        sketch.text(area.min + Pos::new(8.0, 6.0), &format!("frame {frame}"), 12.0, palette::FAINT);
        if options.overlays.boxes {
            portrait.draw_phantoms(&mut sketch);
            portrait.draw_boxes(&mut sketch, &sprite.boxes);
        }
        if options.overlays.labels {
            portrait.label_boxes(&mut sketch);
        }
        page.inset(sketch);
    }
    page
}
