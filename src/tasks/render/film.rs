//! An attempt as an animated GIF.

use std::borrow::Cow;

use color_quant::NeuQuant;
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::canvas::{RenderOptions, Rendered};
use crate::game::Run;
use crate::model::limits;
use crate::picture::camera::FollowCamera;
use crate::picture::{Place, Scene, Sketch, hud, raster};
use crate::tasks::Progress;

/// 30 frames a second: players of GIFs slow down anything much quicker.
const TICKS_PER_FRAME: u32 = 2;
const MOST_FRAMES: u32 = 900;
const MOST_SIDE: f64 = 1920.0;
/// In hundredths of a second.
const LAST_FRAME_TIME: u16 = 200;
/// How many frames the colours are learnt from.
const SAMPLES: u32 = 6;

pub fn film(
    run: &Run,
    options: RenderOptions,
    rendered: &mut Rendered,
    progress: &Progress,
) -> Result<Vec<u8>, String> {
    let step = TICKS_PER_FRAME.max(run.ticks().div_ceil(MOST_FRAMES));
    if step > TICKS_PER_FRAME {
        rendered
            .notes
            .push(format!("too long, so it plays at {:.1}× speed", f64::from(step) / f64::from(TICKS_PER_FRAME)));
    }
    let size = Place::from(run.stage().level.settings().view);
    let zoom = rendered.zoom_within(size, options.scale.unwrap_or(1.0), MOST_SIDE);
    let mut view = rendered.blank(size, Place::default(), zoom).view;
    let size = rendered.size;
    let mut camera = FollowCamera::default();
    let mut draw = |tick: u32, is_cut: bool| {
        let moment = run.seek(tick);
        let scene = Scene::new(run.stage(), &moment, options.overlays);
        if is_cut {
            camera.snap(&scene, &mut view)
        } else {
            camera.follow(&scene, &mut view, limits::seconds(step))
        }
        let mut sketch = Sketch::new(view);
        scene.draw(&mut sketch);
        hud::draw_sparks(&scene, &mut sketch);
        hud::draw_score(&scene, &mut sketch, view.area, 12.0);
        if moment.state.is_over() {
            hud::draw_banner(&scene, &mut sketch, view.area, "");
        }
        raster::paint(&sketch.finish(), size).ok_or("there is nothing to draw")
    };

    // One palette for all the frames, so that colours do not flicker.
    let samples =
        (0..=SAMPLES).map(|sample| draw(run.ticks() * sample / SAMPLES, true)).collect::<Result<Vec<_>, _>>()?;
    let mut palette = Palette::learn(&samples);
    let ticks: Vec<_> = (0..run.ticks()).step_by(step as usize).chain([run.ticks()]).collect();
    rendered.frames = ticks.len();
    progress.add_work(ticks.len());

    let width = size.w as u16;
    let height = size.h as u16;
    let failed = |error: gif::EncodingError| error.to_string();
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.colors).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    for (count, &tick) in ticks.iter().enumerate().take_while(|_| !progress.is_cancelled()) {
        // Three frames take a tenth of a second.
        let delay = if tick == run.ticks() { LAST_FRAME_TIME } else { [3, 3, 4][count % 3] };
        let buffer = Cow::Owned(palette.indices(&draw(tick, count == 0)?));
        encoder.write_frame(&gif::Frame { width, height, delay, buffer, ..gif::Frame::default() }).map_err(failed)?;
        progress.step();
    }
    encoder.into_inner().map_err(failed)
}

struct Palette {
    /// Three bytes for each of 256.
    colors: Vec<u8>,
    nearest: FxHashMap<[u8; 4], u8>,
}

impl Palette {
    /// The commonest colours exactly, since pixel art has few; the rest are learnt from whatever is left.
    fn learn(samples: &[RgbaImage]) -> Self {
        const EXACT: usize = 128;
        let mut counts = FxHashMap::<[u8; 4], usize>::default();
        for pixel in samples.iter().flat_map(RgbaImage::pixels) {
            *counts.entry(pixel.0).or_default() += 1;
        }
        let mut common: Vec<_> = counts.into_iter().collect();
        common.sort_unstable_by_key(|&(color, count)| (std::cmp::Reverse(count), color));
        let rare: Vec<u8> = common.iter().skip(EXACT).flat_map(|(color, _)| *color).collect();
        let mut colors: Vec<u8> = common.iter().take(EXACT).flat_map(|([r, g, b, _], _)| [*r, *g, *b]).collect();
        if !rare.is_empty() {
            colors.extend(NeuQuant::new(1, 256 - EXACT, &rare).color_map_rgb());
        }
        Self { colors, nearest: FxHashMap::default() }
    }

    fn indices(&mut self, frame: &RgbaImage) -> Vec<u8> {
        let (colors, _) = self.colors.as_chunks::<3>();
        let search = |pixel: &[u8; 4]| {
            let distance =
                |color: &[u8; 3]| color.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
            (0..=u8::MAX).zip(colors).min_by_key(|(_, color)| distance(color)).map_or(0, |(index, _)| index)
        };
        frame.pixels().map(|pixel| *self.nearest.entry(pixel.0).or_insert_with_key(search)).collect()
    }
}
