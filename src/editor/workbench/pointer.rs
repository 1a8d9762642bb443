//! Picking, moving and resizing boxes with the pointer.

use super::{SpriteEdit, Workbench};
use crate::editor::tools::Grip;
use crate::editor::{Cursor, Editor, Modifiers, Pointer, Surface};
use crate::geometry::Rect;
use crate::picture::{Place, Pos};

#[derive(Clone, Copy)]
pub struct BoxDrag {
    /// With none, the whole box moves.
    grip: Option<Grip>,
    /// The box as it was drawn when the drag began.
    before: Rect,
    from: Place,
}

impl Workbench {
    pub(in crate::editor) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Says whether there was a drag to end.
    pub(in crate::editor) fn release(&mut self) -> bool {
        self.drag.take().is_some()
    }
}

impl Editor {
    /// The selected box's handles come first, and then the smallest box under the pointer, or its edge.
    fn box_at(&self, pos: Pos) -> Option<(usize, Option<Grip>)> {
        let (portrait, bench) = (self.portrait().filter(|_| self.workbench.proposal.is_none())?, &self.workbench);
        let area = |at: usize| Some(bench.view.area_of(portrait.rect_of(portrait.sprite.boxes.get(at)?)));
        if let Some((at, grip)) = bench.selected.and_then(|at| Some((at, Grip::at(area(at)?, pos)?))) {
            return Some((at, Some(grip)));
        }
        let boxes = portrait.sprite.boxes.iter().enumerate();
        let under = boxes.filter(|&(at, _)| area(at).is_some_and(|area| area.grown(2.0).contains(pos)));
        let (at, _) = under.min_by_key(|(_, hitbox)| (!hitbox.is_in(bench.frame), hitbox.rect.area()))?;
        Some((at, Grip::at(area(at)?, pos)))
    }

    pub fn sprite_cursor(&self) -> Cursor {
        let grip = self.workbench.drag.map(|drag| drag.grip).or_else(|| Some(self.box_at(self.workbench.pointer?)?.1));
        grip.map_or(Cursor::Plain, |grip| grip.map_or(Cursor::Move, Grip::cursor))
    }

    pub(in crate::editor) fn point_at_sprite(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::Press(pos, _) | Pointer::Context(pos) => {
                self.end_drag();
                self.commit();
                let found = self.box_at(pos);
                (self.focus, self.workbench.selected) = (Surface::Sprite, found.map(|(at, _)| at));
                let drag = |(at, grip): (usize, _)| {
                    let portrait = self.portrait()?;
                    Some(BoxDrag {
                        grip,
                        before: portrait.rect_of(&portrait.sprite.boxes[at]),
                        from: self.workbench.view.place(pos),
                    })
                };
                self.workbench.drag = found.filter(|_| matches!(pointer, Pointer::Press(..))).and_then(drag);
            }
            Pointer::Move(pos, modifiers) => {
                self.workbench.pointer = Some(pos);
                self.drag_box(pos, modifiers);
            }
            Pointer::Release => self.end_drag(),
            Pointer::Leave => self.workbench.pointer = None,
        }
    }

    /// With Alt, the opposite edge moves as much the other way.
    fn drag_box(&mut self, pos: Pos, modifiers: Modifiers) {
        let Some(((BoxDrag { grip, before, from }, portrait), at)) =
            self.workbench.drag.zip(self.portrait()).zip(self.workbench.selected)
        else {
            return;
        };
        let by = (self.workbench.view.place(pos) - from).round();
        let drawn = grip.map_or(before + by, |grip| match grip.pull(before, by) {
            pulled if modifiers.alt => before
                .grown_by((pulled.w - before.w).max((1 - before.w) / 2), (pulled.h - before.h).max((1 - before.h) / 2)),
            pulled => pulled,
        });
        // Mirroring twice gives the rectangle as the file has it.
        let rect = portrait.rect_of(&crate::model::Hitbox { rect: drawn, ..portrait.sprite.boxes[at].clone() });
        self.edit_shown_sprite(SpriteEdit::Rect(rect));
    }
}
