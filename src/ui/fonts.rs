//! Takes a font from the system for any letter on the screen that ours lack.

use std::collections::BTreeSet;

use ab_glyph::{Font, FontRef};
use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{self, FontData, FontFamily, FontId, Shape};

use crate::tasks::in_background;

#[derive(Default)]
pub struct SystemFonts {
    /// The letters outside ASCII that have been seen.
    seen: BTreeSet<char>,
    unchecked: Vec<char>,
}

impl egui::Plugin for SystemFonts {
    fn debug_name(&self) -> &'static str {
        "system fonts"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let texts = output
            .shapes
            .iter()
            .filter_map(|clipped| if let Shape::Text(text) = &clipped.shape { Some(text.galley.text()) } else { None });
        let letters = texts
            .filter(|text| !text.is_ascii())
            .flat_map(str::chars)
            .filter(|letter| letter.is_alphabetic() && !letter.is_ascii());
        for letter in letters {
            let is_new = self.seen.insert(letter);
            if is_new {
                self.unchecked.push(letter);
            }
        }
    }

    fn on_begin_pass(&mut self, ui: &mut egui::Ui) {
        let mut lacking = std::mem::take(&mut self.unchecked);
        lacking.retain(|&letter| !ui.fonts_mut(|fonts| fonts.has_glyph(&FontId::default(), letter)));
        if !lacking.is_empty() {
            let ctx = ui.ctx().clone();
            in_background(move || add_fonts_for(lacking, &ctx));
        }
    }
}

fn add_fonts_for(mut lacking: Vec<char>, ctx: &egui::Context) {
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        (
            face.style != fontdb::Style::Normal,
            face.weight.0.abs_diff(400),
            !face.post_script_name.contains("Sans"),
            face.post_script_name.len(),
        )
    });
    for face in faces {
        let taken = system.with_face_data(face.id, |bytes, index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            let count = lacking.len();
            lacking.retain(|&letter| font.glyph_id(letter).0 == 0);
            (lacking.len() < count).then(|| FontData { index, ..FontData::from_owned(bytes.into()) })
        });
        if let Some(data) = taken.flatten() {
            let families = [FontFamily::Proportional, FontFamily::Monospace]
                .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            ctx.add_font(FontInsert::new(&face.post_script_name, data, families.into()));
            ctx.request_repaint();
        }
    }
}
