//! Changes to the sprite in the workbench.

use crate::analysis::{fit, jump};
use crate::editor::{Editor, Surface};
use crate::geometry::{Axis, Point, Rect, Size};
use crate::model::{Animation, BoxKind, Hitbox, MovementField, Name, Named, Role, Sprite, Weapon};

/// Those that name no box are of the selected one.
#[derive(Clone, Debug, PartialEq)]
pub enum SpriteEdit {
    AddBox(BoxKind),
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
    RenameBox(String),
    /// Takes another sprite's boxes: all of them, or those of one kind.
    CopyBoxes(Name, Option<BoxKind>),
    Movement(MovementField, f64),
    /// Sets jump and gravity, so that a running jump peaks this far along and this high.
    Peak(f64, f64),
    Animation(String, Option<Animation>),
    Role(Role),
    FrameSize(Size),
    Weapon(Option<Weapon>),
    Armored(bool),
    Shield(u32),
    Prop(String, Option<String>),
}

impl SpriteEdit {
    fn step_name(&self, kind: Option<&BoxKind>) -> String {
        let the_box = format!("the {} box", kind.map_or("", BoxKind::name));
        match self {
            Self::AddBox(kind) => format!("Add a {kind} box"),
            Self::RemoveBox => format!("Remove {the_box}"),
            Self::DuplicateBox => format!("Duplicate {the_box}"),
            Self::Rect(_) | Self::Nudge(_) | Self::Stretch(_) | Self::Grow(_) => format!("Change {the_box}"),
            Self::Frames(_) => format!("Set the frames of {the_box}"),
            Self::RenameBox(_) => "Rename a box".into(),
            Self::CopyBoxes(from, _) => format!("Copy boxes from {from}"),
            Self::Movement(field, _) => format!("Set {}", field.name()),
            Self::Peak(..) => "Shape the jump".into(),
            Self::Animation(name, _) => format!("Change the animation {name}"),
            Self::Role(_) => "Set the role".into(),
            Self::FrameSize(_) => "Set the frame size".into(),
            Self::Weapon(_) => "Change the shot".into(),
            Self::Armored(_) => "Set armored".into(),
            Self::Shield(_) => "Set the shield".into(),
            Self::Prop(name, _) => format!("Set the prop {name}"),
        }
    }
}

/// Where a new box of this kind is likely to be wanted.
fn likely_rect(sprite: &Sprite, kind: &BoxKind) -> Rect {
    let (frame, feet) = (sprite.frame(), sprite.first(&BoxKind::Feet));
    // Round the Feet that it has, so that the four terrain boxes close a ring.
    let body =
        feet.filter(|feet| feet.bottom() > 2 * feet.h).map_or(frame, |feet| Rect { y: 0, h: feet.bottom(), ..feet });
    let in_ring = fit::ring(body, feet.map_or((frame.h / 8).max(1), |feet| feet.h))
        .into_iter()
        .find(|hitbox| hitbox.kind == *kind);
    let other = if *kind == BoxKind::Bonus { frame.grown(4) } else { frame.grown_by(-frame.w / 4, -frame.h / 4) };
    in_ring.map_or(other, |hitbox| hitbox.rect)
}

impl Editor {
    pub(in crate::editor) fn edit_shown_sprite(&mut self, edit: SpriteEdit) {
        let (Some(name), Some(shown)) = (self.workbench.sprite.clone(), self.sprite()) else { return };
        let mut selected = self.workbench.selected;
        let step = edit.step_name(selected.and_then(|at| Some(&shown.boxes.get(at)?.kind)));
        let (sprites, symmetric, mirrored) =
            (self.workspace.sprites().clone(), self.preferences.symmetric_sides, self.workbench.is_mirrored);
        if let SpriteEdit::FrameSize(size) = edit {
            let fits = shown.sheet.as_ref().map_or(Ok(()), |sheet| crate::files::art::check_grid(sheet.size(), size));
            let resized = Sprite { size, ..shown.clone() };
            let keeps_frames = || {
                (resized.named_frames().all(|frame| frame < resized.frame_count()))
                    .then_some(())
                    .ok_or("its animations and boxes name frames that it would not have".to_string())
            };
            if let Err(why) = fits.and_then(|()| keeps_frames()) {
                return self.notices.info(format!("{}.", crate::editor::capitalised(&why)));
            }
        }
        if matches!(edit, SpriteEdit::AddBox(_)) {
            self.focus = Surface::Sprite;
        }
        self.edit_sprite(&step, &name, |sprite| match edit {
            SpriteEdit::AddBox(kind) => {
                selected = Some(sprite.boxes.len());
                sprite.boxes.push(Hitbox::new(kind.clone(), likely_rect(sprite, &kind)));
            }
            SpriteEdit::CopyBoxes(from, kind) => {
                let (is_wanted, count) =
                    (|hitbox: &Hitbox| kind.as_ref().is_none_or(|kind| hitbox.kind == *kind), sprite.frame_count());
                sprite.boxes.retain(|hitbox| !is_wanted(hitbox));
                sprite
                    .boxes
                    .extend(sprites.or_placeholder(&from).boxes.iter().filter(|hitbox| is_wanted(hitbox)).cloned());
                sprite.boxes.iter_mut().for_each(|hitbox| hitbox.frames.retain(|&frame| frame < count));
                selected = None;
            }
            SpriteEdit::Movement(field, value) => field.set(&mut sprite.movement, value),
            SpriteEdit::Peak(across, height) => jump::aim_peak(&mut sprite.movement, across, height),
            SpriteEdit::Animation(name, Some(animation)) => drop(sprite.animations.insert(name, animation)),
            SpriteEdit::Animation(name, None) => drop(sprite.animations.remove(&name)),
            SpriteEdit::Role(role) => sprite.role = Some(role),
            SpriteEdit::FrameSize(size) => sprite.size = size,
            SpriteEdit::Weapon(weapon) => sprite.shot = weapon,
            SpriteEdit::Armored(armored) => sprite.armored = armored,
            SpriteEdit::Shield(ticks) => sprite.shield = ticks,
            SpriteEdit::Prop(name, Some(value)) => drop(sprite.props.insert(name, value)),
            SpriteEdit::Prop(name, None) => drop(sprite.props.remove(&name)),
            edit => {
                selected = selected
                    .filter(|&at| at < sprite.boxes.len())
                    .and_then(|at| edit_box(sprite, at, edit, symmetric, mirrored))
            }
        });
        self.workbench.selected = selected;
    }
}

/// Returns the box that is selected afterward.
fn edit_box(sprite: &mut Sprite, at: usize, edit: SpriteEdit, symmetric: bool, mirrored: bool) -> Option<usize> {
    let (count, hitbox) = (sprite.frame_count(), &mut sprite.boxes[at]);
    let (before, sign) = (hitbox.rect, if mirrored && !hitbox.kind.is_terrain() { -1 } else { 1 });
    match edit {
        SpriteEdit::RemoveBox => {
            sprite.boxes.remove(at);
            return None;
        }
        SpriteEdit::DuplicateBox if !hitbox.kind.is_terrain() => {
            let copy =
                Hitbox { frames: hitbox.frames.clone(), ..Hitbox::new(hitbox.kind.clone(), before + Point::new(2, 2)) };
            sprite.boxes.push(copy);
            return Some(sprite.boxes.len() - 1);
        }
        SpriteEdit::Rect(rect) => hitbox.rect = rect,
        SpriteEdit::Nudge(by) => hitbox.rect = before + Point::new(sign * by.x, by.y),
        SpriteEdit::Stretch(by) => {
            hitbox.rect = Rect { w: (before.w + by.x).max(1), h: (before.h + by.y).max(1), ..before }
        }
        SpriteEdit::Grow(pixels) => hitbox.rect = before.grown_evenly(pixels),
        SpriteEdit::Frames(mut frames) if !hitbox.kind.is_terrain() => {
            frames.sort_unstable();
            frames.dedup();
            hitbox.frames = if frames.len() as u32 == count && count > 1 { Vec::new() } else { frames };
        }
        SpriteEdit::RenameBox(name) if matches!(hitbox.kind, BoxKind::Custom(_)) => {
            hitbox.kind = BoxKind::Custom(name.as_str().into())
        }
        _ => {}
    }
    let (rect, twin) = (
        hitbox.rect,
        [(BoxKind::Left, BoxKind::Right), (BoxKind::Right, BoxKind::Left)]
            .into_iter()
            .find(|(own, _)| *own == hitbox.kind),
    );
    if let Some((_, twin)) = twin.filter(|_| symmetric && rect != before) {
        let mirror = rect.mirrored(Axis::X, sprite.size);
        sprite.boxes.iter_mut().filter(|other| other.kind == twin).for_each(|other| other.rect = mirror);
    }
    Some(at)
}
