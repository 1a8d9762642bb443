//! Paints the layers of an Aseprite frame into one image.

use image::RgbaImage;

use super::blend::{blend, times};
use super::cel::stored_pixel;
use super::chunks::{AseFile, AseFrame};
use crate::geometry::Rect;

/// `layers` are the file's top layers, or the members of a group.
pub fn flatten(file: &AseFile, frame: &AseFrame, layers: &[usize]) -> RgbaImage {
    let mut in_order = layers.to_vec();
    in_order.sort_by_key(|&index| {
        let z_index = frame.cels.get(&index).map_or(0, |cel| cel.z_index);
        (index as i64 + i64::from(z_index), z_index)
    });
    let mut image = RgbaImage::new(file.canvas.w as u32, file.canvas.h as u32);
    for index in in_order {
        let layer = &file.layers[index];
        if !layer.members.is_empty() {
            for (under, over) in image.pixels_mut().zip(flatten(file, frame, &layer.members).pixels()) {
                under.0 = blend(under.0, over.0, layer.opacity.into(), layer.blend_mode);
            }
        }
        let Some(cel) = frame.cels.get(&index) else { continue };
        let opacity = times(layer.opacity.into(), cel.opacity.into());
        for at in cel.rect.intersection(file.canvas).into_iter().flat_map(Rect::pixels) {
            let color = match stored_pixel(cel, at - cel.rect.corner(), file.pixel_bytes) {
                Some(&[r, g, b, a]) => [r, g, b, a],
                Some(&[grey, a]) => [grey, grey, grey, a],
                Some(&[entry]) => {
                    let [r, g, b, a] = frame.palette.get(usize::from(entry)).copied().unwrap_or_default();
                    [r, g, b, if entry == file.clear_index && !layer.is_background { 0 } else { a }]
                }
                _ => continue,
            };
            let under = image.get_pixel_mut(at.x as u32, at.y as u32);
            under.0 = blend(under.0, color, opacity, layer.blend_mode);
        }
    }
    image
}
