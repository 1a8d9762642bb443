//! Aseprite's blend modes, by their numbers in its files. They round as Aseprite does, so its pixels come out alike.

use std::array;

const NORMAL: u16 = 0;
pub const LAST_MODE: u16 = 18;

/// The product of two shares of 255.
pub fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    ((product >> 8) + product) >> 8
}

pub fn blend(under: [u8; 4], over: [u8; 4], opacity: i32, mode: u16) -> [u8; 4] {
    let alpha = times(over[3].into(), opacity);
    if under[3] == 0 {
        return [over[0], over[1], over[2], alpha as u8];
    }
    let [under @ .., under_alpha] = under.map(i32::from);
    let [over @ .., _] = over.map(i32::from);
    let total_alpha = alpha + under_alpha - times(under_alpha, alpha);
    let painted = |color: [i32; 3]| array::from_fn(|c| under[c] + (color[c] - under[c]) * alpha / total_alpha);
    let mut color: [i32; 3] = painted(over);
    if mode != NORMAL {
        // The mode counts only as far as what lies under is opaque.
        let mixed = painted(mix(under, over, mode));
        for share in [under_alpha, times(under_alpha, alpha)] {
            color = array::from_fn(|c| color[c] + times(mixed[c] - color[c], share));
        }
    }
    [color[0], color[1], color[2], total_alpha].map(|channel| channel as u8)
}

/// What a mode makes of two opaque colours.
fn mix(under: [i32; 3], over: [i32; 3], mode: u16) -> [i32; 3] {
    let [back, front] = [under, over].map(|color| color.map(|channel| f64::from(channel) / 255.0));
    let mixed = match mode {
        12 => with_luminosity(with_saturation(front, back), back), // Hue
        13 => with_luminosity(with_saturation(back, front), back), // Saturation
        14 => with_luminosity(front, back),                        // Color
        15 => with_luminosity(back, front),                        // Luminosity
        _ => return array::from_fn(|c| mix_channel(under[c], over[c], mode)),
    };
    mixed.map(|channel| (channel * 255.0) as i32)
}

fn mix_channel(under: i32, over: i32, mode: u16) -> i32 {
    let screen = |a, b| a + b - times(a, b);
    let hard_light = |a, b| if b < 128 { times(a, 2 * b) } else { screen(a, 2 * b - 255) };
    let divided = |a: i32, b: i32| if a >= b { 255 * a.signum() } else { (a * 255 + b / 2) / b };
    match mode {
        1 => times(under, over),                     // Multiply
        2 => screen(under, over),                    // Screen
        3 => hard_light(over, under),                // Overlay
        4 => under.min(over),                        // Darken
        5 => under.max(over),                        // Lighten
        6 => divided(under, 255 - over),             // Color Dodge
        7 => 255 - divided(255 - under, over),       // Color Burn
        8 => hard_light(under, over),                // Hard Light
        9 => soft_light(under, over),                // Soft Light
        10 => (under - over).abs(),                  // Difference
        11 => under + over - 2 * times(under, over), // Exclusion
        16 => (under + over).min(255),               // Addition
        17 => (under - over).max(0),                 // Subtract
        _ => divided(under, over),                   // Divide
    }
}

fn soft_light(under: i32, over: i32) -> i32 {
    let [back, front] = [under, over].map(|channel| f64::from(channel) / 255.0);
    let lightest = if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let reach = if front <= 0.5 { back * (1.0 - back) } else { lightest - back };
    ((back + (2.0 * front - 1.0) * reach) * 255.0).round() as i32
}

fn least([r, g, b]: [f64; 3]) -> f64 {
    r.min(g).min(b)
}

fn most([r, g, b]: [f64; 3]) -> f64 {
    r.max(g).max(b)
}

fn with_saturation(color: [f64; 3], of: [f64; 3]) -> [f64; 3] {
    let range = (most(color) - least(color)).max(f64::EPSILON);
    color.map(|channel| (channel - least(color)) * (most(of) - least(of)) / range)
}

/// A colour that this takes out of range is drawn towards grey until it fits.
fn with_luminosity(color: [f64; 3], of: [f64; 3]) -> [f64; 3] {
    let luminosity = |[r, g, b]: [f64; 3]| 0.3 * r + 0.59 * g + 0.11 * b;
    let grey = luminosity(of);
    let moved = color.map(|channel| channel + (grey - luminosity(color)));
    if least(moved) < 0.0 {
        moved.map(|channel| grey + (channel - grey) * grey / (grey - least(moved)))
    } else if most(moved) > 1.0 {
        moved.map(|channel| grey + (channel - grey) * (1.0 - grey) / (most(moved) - grey))
    } else {
        moved
    }
}
