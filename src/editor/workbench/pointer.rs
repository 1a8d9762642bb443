//! Picking, moving and resizing boxes with the pointer.

use super::edits::SpriteEdit;
use super::state::{BoxDrag, Workbench};
use crate::editor::documents::Documents;
use crate::editor::grip::Grip;
use crate::editor::input::{Cursor, Modifiers, Pointer};
use crate::editor::notices::Result;
use crate::editor::preferences::Preferences;
use crate::geometry::Rect;
use crate::model::Hitbox;
use crate::picture::Pos;

/// A box under the pointer.
struct BoxUnder {
    at: usize,
    /// As it is drawn.
    rect: Rect,
    grip: Option<Grip>,
}

impl Workbench {
    /// The selected box's handles come first, and then the smallest box under the pointer, or its edge.
    fn box_at(&self, pos: Pos) -> Option<BoxUnder> {
        let portrait = self.portrait().filter(|_| self.proposal.is_none())?;
        let boxes = &portrait.sprite.boxes;
        let hit = |at: usize| {
            let rect = portrait.rect_of(boxes.get(at)?);
            Some(BoxUnder { at, rect, grip: Grip::at(self.view.area_of(rect), pos) })
        };
        let is_shown = |&at: &usize| boxes[at].is_in(self.frame) || !portrait.sprite.is_tileset();
        let under = (0..boxes.len())
            .filter(is_shown)
            .filter_map(hit)
            .filter(|hit| self.view.area_of(hit.rect).grown(2.0).contains(pos));
        let smallest = under.min_by_key(|hit| (!boxes[hit.at].is_in(self.frame), hit.rect.area()));
        self.selected.and_then(hit).filter(|hit| hit.grip.is_some()).or(smallest)
    }

    pub fn cursor(&self) -> Cursor {
        let grip = self.drag.map(|drag| drag.grip).or_else(|| Some(self.box_at(self.pointer?)?.grip));
        grip.map_or(Cursor::Plain, |grip| grip.map_or(Cursor::Move, Grip::cursor))
    }

    pub fn point(&mut self, pointer: Pointer, preferences: &Preferences, documents: &mut Documents) -> Result {
        match pointer {
            Pointer::Context(pos) => self.selected = self.box_at(pos).map(|hit| hit.at),
            Pointer::Press(pos, _) => {
                let hit = self.box_at(pos);
                self.selected = hit.as_ref().map(|hit| hit.at);
                if let Some(BoxUnder { rect, grip, .. }) = hit {
                    let step = documents.begin(&self.step_name(&SpriteEdit::Rect(rect)));
                    self.drag = Some(BoxDrag { step, grip, before: rect, from: self.view.place(pos) });
                }
            }
            Pointer::Move(pos, modifiers) => {
                self.pointer = Some(pos);
                if let Some(rect) = self.dragged_to(pos, modifiers) {
                    self.edit(SpriteEdit::Rect(rect), preferences, documents)?;
                }
            }
            Pointer::Release if self.drag.is_some() => documents.commit(),
            Pointer::Release => {}
            Pointer::Leave => self.pointer = None,
        }
        Ok(())
    }

    /// With Alt, the opposite edge moves as much the other way.
    fn dragged_to(&self, pos: Pos, modifiers: Modifiers) -> Option<Rect> {
        let BoxDrag { grip, before, from, .. } = self.drag?;
        let by = (self.view.place(pos) - from).round();
        let growth = |now: i32, before: i32| (now - before).max((1 - before) / 2);
        let drawn = match grip.map(|grip| grip.pull(before, by)) {
            None => before + by,
            Some(pulled) if modifiers.alt => before.grown_by(growth(pulled.w, before.w), growth(pulled.h, before.h)),
            Some(pulled) => pulled,
        };
        // Mirroring twice gives the rectangle as the file has it.
        Some(self.portrait()?.rect_of(&Hitbox { rect: drawn, ..self.selected_box()?.clone() }))
    }
}
