//! Changes to the sprite in the workbench.

use super::frames;
use super::state::Workbench;
use crate::analysis::feel::{self, Preset};
use crate::analysis::fit;
use crate::analysis::trace::matching;
use crate::editor::documents::Documents;
use crate::editor::notices::{Notice, Result};
use crate::editor::preferences::Preferences;
use crate::files::art;
use crate::geometry::{Axis, Point, Rect};
use crate::model::{BoxKind, FieldEdit, Hitbox, Movement, Name, Named, Pose, Role, Sprite, Sprites, capitalised};

/// Those that name no box are of the selected one.
#[derive(Clone, Debug, PartialEq)]
pub enum SpriteEdit {
    Field(FieldEdit),
    /// In pixels and seconds.
    Jump {
        height: f64,
        to_apex: f64,
    },
    Run {
        top_speed: f64,
        to_top_speed: f64,
    },
    Preset(Preset),
    /// The movement that matches a trace, and its worst miss.
    Matched(Box<Movement>, f64),
    AddBox(BoxKind),
    /// Takes another sprite's boxes: all of them, or those of one kind.
    CopyBoxes(Name, Option<BoxKind>),
    FitBoxes,
    RemoveBox,
    DuplicateBox,
    Rect(Rect),
    Nudge(Point),
    /// Moves the right and bottom edges.
    Stretch(Point),
    /// Adds pixels on every side.
    Grow(i32),
    /// The frames that have the box. None means all.
    Frames(Vec<u32>),
    /// Splits off a copy for the frame that is shown, and leaves the box on its other frames.
    ThisFrame,
    /// Takes that back.
    AllFrames,
    RenameBox(String),
}

impl Workbench {
    pub(super) fn step_name(&self, edit: &SpriteEdit) -> String {
        let kind = self.selected_box().map_or("", |hitbox| hitbox.kind.name());
        let the_box = if self.is_on_tileset() { "a shape".into() } else { format!("the {kind} box") };
        match edit {
            SpriteEdit::Field(edit) => edit.describe(),
            SpriteEdit::Jump { .. } => "Shape the jump".into(),
            SpriteEdit::Run { .. } => "Shape the run".into(),
            SpriteEdit::Preset(preset) => format!("Make it feel {}", preset.name().to_lowercase()),
            SpriteEdit::Matched(..) => "Match the movement to a trace".into(),
            SpriteEdit::AddBox(kind) => format!("Add a {kind} box"),
            SpriteEdit::CopyBoxes(from, _) => format!("Copy boxes from {from}"),
            SpriteEdit::FitBoxes => "Fit boxes".into(),
            SpriteEdit::RemoveBox => format!("Remove {the_box}"),
            SpriteEdit::DuplicateBox => format!("Duplicate {the_box}"),
            SpriteEdit::Frames(_) | SpriteEdit::ThisFrame | SpriteEdit::AllFrames => {
                format!("Set the frames of {the_box}")
            }
            SpriteEdit::RenameBox(_) => "Rename a box".into(),
            SpriteEdit::Rect(_) | SpriteEdit::Nudge(_) | SpriteEdit::Stretch(_) | SpriteEdit::Grow(_) => {
                format!("Change {the_box}")
            }
        }
    }

    /// The step stays open, so that a drag, a slider or a held key makes only one.
    pub fn edit(&mut self, edit: SpriteEdit, preferences: &Preferences, documents: &mut Documents) -> Result {
        let Some(name) = self.sprite.clone() else { return Ok(()) };
        let sprites = documents.sprites().clone();
        let adds_attack = edit == SpriteEdit::AddBox(BoxKind::Attack);
        self.selected = documents.extend(&self.step_name(&edit)).change_sprite(&name, |sprite| {
            let grid = (sprite.size, sprite.margin, sprite.spacing);
            let is_of_shape = sprite.is_tileset() && !matches!(edit, SpriteEdit::Field(_));
            let selected = if is_of_shape {
                self.apply_to_shape(edit, sprite)
            } else {
                self.apply(edit, sprite, &sprites, preferences.symmetric_sides)?
            };
            if (sprite.size, sprite.margin, sprite.spacing) != grid {
                check_frames(sprite).map_err(|why| Notice::info(format!("{}.", capitalised(&why))))?;
            }
            Ok(selected)
        })?;
        self.proposal = None;
        if adds_attack {
            self.show_attack(documents);
        }
        Ok(())
    }

    /// Turns to the frame and the animation of the Attack box that is selected.
    fn show_attack(&mut self, documents: &Documents) {
        self.follow(documents);
        self.frame = self.selected_box().and_then(|hitbox| hitbox.frames.first().copied()).unwrap_or(self.frame);
        self.sheet = Some(Pose::Attack.name().into());
    }

    /// Returns the box that is selected afterward.
    fn apply(
        &self,
        edit: SpriteEdit,
        sprite: &mut Sprite,
        sprites: &Sprites,
        is_symmetric: bool,
    ) -> Result<Option<usize>> {
        let mut selected = self.selected.filter(|&at| at < sprite.boxes.len());
        match (edit, selected) {
            (SpriteEdit::Field(edit), _) => edit.apply(sprite),
            (SpriteEdit::Jump { height, to_apex }, _) => feel::set_jump(&mut sprite.movement, height, to_apex),
            (SpriteEdit::Run { top_speed, to_top_speed }, _) => {
                feel::set_run(&mut sprite.movement, top_speed, to_top_speed)
            }
            (SpriteEdit::Preset(preset), _) => preset.apply(&mut sprite.movement),
            (SpriteEdit::Matched(movement, worst), _) => matching::set_matched(sprite, *movement, worst),
            (SpriteEdit::ThisFrame, Some(at)) => selected = Some(frames::make_exception(sprite, at, self.frame)),
            (SpriteEdit::AllFrames, Some(at)) => selected = Some(frames::give_to_all(sprite, at)),
            (SpriteEdit::AddBox(BoxKind::Attack), _) => {
                selected = Some(sprite.boxes.len());
                let is_player = self.portrait().is_some_and(|portrait| portrait.role == Role::Player);
                frames::add_attack(sprite, self.frame, is_player);
            }
            (SpriteEdit::AddBox(kind), _) => {
                selected = Some(sprite.boxes.len());
                sprite.boxes.push(Hitbox::new(kind.clone(), likely_rect(sprite, &kind)));
            }
            (SpriteEdit::CopyBoxes(from, kind), _) => {
                selected = None;
                copy_boxes(sprite, sprites.or_placeholder(&from), kind.as_ref());
            }
            (SpriteEdit::FitBoxes, _) => {
                selected = None;
                sprite.boxes = self.fitted()?;
            }
            (SpriteEdit::RemoveBox, Some(at)) => {
                selected = None;
                sprite.boxes.remove(at);
            }
            (SpriteEdit::DuplicateBox, Some(at)) if !sprite.boxes[at].kind.is_terrain() => {
                let Hitbox { kind, rect, frames, .. } = sprite.boxes[at].clone();
                selected = Some(sprite.boxes.len());
                sprite.boxes.push(Hitbox { frames, ..Hitbox::new(kind, rect + Point::new(2, 2)) });
            }
            (edit, Some(at)) => {
                let before = sprite.boxes[at].rect;
                let frame_count = sprite.frame_count();
                self.change_box(edit, &mut sprite.boxes[at], frame_count);
                if is_symmetric && sprite.boxes[at].rect != before {
                    mirror_side(sprite, at);
                }
            }
            (_, None) => {}
        }
        Ok(selected)
    }

    /// Makes an edit of a box to the shape that it stands for. Returns the shape that is selected afterward.
    fn apply_to_shape(&self, edit: SpriteEdit, tileset: &mut Sprite) -> Option<usize> {
        let at = self.selected.filter(|&at| at < tileset.shapes.0.len())?;
        if edit == SpriteEdit::RemoveBox {
            let count = tileset.frame_count();
            let shape = &mut tileset.shapes.0[at];
            shape.frames = (0..count).filter(|&frame| frame != self.frame && shape.is_in(frame)).collect();
            if shape.frames.is_empty() {
                tileset.shapes.0.remove(at);
            }
            return None;
        }
        let mut hitbox = self.selected_box()?.clone();
        self.change_box(edit, &mut hitbox, 0);
        tileset.shapes.0[at].thing.set_rect(hitbox.rect);
        Some(at)
    }

    fn change_box(&self, edit: SpriteEdit, hitbox: &mut Hitbox, frame_count: u32) {
        let rect = hitbox.rect;
        let sign = if self.is_mirrored && !hitbox.kind.is_terrain() { -1 } else { 1 };
        match edit {
            SpriteEdit::Rect(rect) => hitbox.rect = rect,
            SpriteEdit::Nudge(by) => hitbox.rect = rect + Point::new(sign * by.x, by.y),
            SpriteEdit::Stretch(by) => {
                hitbox.rect = Rect { w: (rect.w + by.x).max(1), h: (rect.h + by.y).max(1), ..rect }
            }
            SpriteEdit::Grow(pixels) => hitbox.rect = rect.grown_evenly(pixels),
            SpriteEdit::Frames(frames) if !hitbox.kind.is_terrain() => {
                let is_all = frames.len() as u32 == frame_count && frame_count > 1;
                hitbox.frames = if is_all { Vec::new() } else { frames };
            }
            SpriteEdit::RenameBox(name) if matches!(hitbox.kind, BoxKind::Custom(_)) => {
                hitbox.kind = BoxKind::Custom(name.as_str().into());
            }
            _ => {}
        }
    }
}

/// Says why the sprite's art cannot be cut into frames of its size.
fn check_frames(sprite: &Sprite) -> std::result::Result<(), String> {
    art::check_grid(sprite)?;
    let count = sprite.frame_count();
    if sprite.named_frames().any(|frame| frame >= count) {
        return Err("its animations and boxes name frames that it would not have".into());
    }
    Ok(())
}

/// Where a new box of this kind is likely to be wanted.
fn likely_rect(sprite: &Sprite, kind: &BoxKind) -> Rect {
    let frame = sprite.frame();
    let feet = sprite.first(&BoxKind::Feet);
    // Round the Feet that it has, so that the four terrain boxes close a ring.
    let body =
        feet.filter(|feet| feet.bottom() > 2 * feet.h).map_or(frame, |feet| Rect { y: 0, h: feet.bottom(), ..feet });
    let ring = fit::ring(body, feet.map_or((frame.h / 8).max(1), |feet| feet.h));
    let other = if *kind == BoxKind::Bonus { frame.grown(4) } else { frame.grown_by(-frame.w / 4, -frame.h / 4) };
    ring.into_iter().find(|hitbox| hitbox.kind == *kind).map_or(other, |hitbox| hitbox.rect)
}

fn copy_boxes(sprite: &mut Sprite, from: &Sprite, kind: Option<&BoxKind>) {
    let is_wanted = |hitbox: &Hitbox| kind.is_none_or(|kind| hitbox.kind == *kind);
    let count = sprite.frame_count();
    sprite.boxes.retain(|hitbox| !is_wanted(hitbox));
    sprite.boxes.extend(from.boxes.iter().filter(|hitbox| is_wanted(hitbox)).cloned());
    for hitbox in &mut sprite.boxes {
        hitbox.frames.retain(|&frame| frame < count);
    }
}

/// If the box `at` is Left or Right, makes the other its mirror image.
fn mirror_side(sprite: &mut Sprite, at: usize) {
    let twin = match sprite.boxes[at].kind {
        BoxKind::Left => BoxKind::Right,
        BoxKind::Right => BoxKind::Left,
        _ => return,
    };
    let mirror = sprite.boxes[at].rect.mirrored(Axis::X, sprite.size);
    if let Some(other) = sprite.boxes.iter_mut().find(|other| other.kind == twin) {
        other.rect = mirror;
    }
}
