//! What the workbench shows.

use std::sync::Arc;

use super::brush::SheetBrush;
use crate::analysis::coverage::{self, FrameCoverage};
use crate::analysis::fit;
use crate::analysis::problems::{self, Problem};
use crate::analysis::tiles::shapes;
use crate::editor::documents::{Documents, StepId};
use crate::editor::grip::Grip;
use crate::editor::notices::{Notice, Result};
use crate::geometry::Rect;
use crate::model::tiles::TileShapes;
use crate::model::{BoxKind, Flip, Hitbox, Name, Role, Sprite, ZoneKind, limits};
use crate::picture::sprite::Portrait;
use crate::picture::{Area, Place, Pos, View};

const MARGIN: f32 = 12.0;

pub struct Workbench {
    pub sprite: Option<Name>,
    pub frame: u32,
    /// A box, by its place in the sprite's list.
    pub selected: Option<usize>,
    /// The animation that is playing.
    pub animation: Option<String>,
    /// The animation whose frames the dope sheet has as its columns. With none, it has all the frames.
    pub sheet: Option<String>,
    /// Whether it has the whole window.
    pub is_expanded: bool,
    pub is_mirrored: bool,
    /// Fitted boxes that wait to be accepted.
    pub proposal: Option<Vec<Hitbox>>,
    /// The same for a tileset, with the shapes that it has.
    pub fitted_shapes: Option<TileShapes>,
    pub fit_options: fit::FitOptions,
    pub brush: SheetBrush,
    /// The terrain that is being marked.
    pub terrain: Option<String>,
    pub evidence: Evidence,
    pub view: View,
    /// Until the designer moves the view, it fits itself to the sprite.
    pub is_aimed: bool,
    /// As of the last [`Self::follow`].
    shown: Option<Shown>,
    seconds: f64,
    pub(super) pointer: Option<Pos>,
    pub(super) drag: Option<BoxDrag>,
}

struct Shown {
    /// As the project has it, and as the workbench edits it.
    source: Arc<Sprite>,
    sprite: Arc<Sprite>,
    role: Role,
}

/// What is measured of the sprite that is shown.
#[derive(Default)]
pub struct Evidence {
    pub frames: Vec<FrameCoverage>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy)]
pub struct BoxDrag {
    pub step: StepId,
    /// With none, the whole box moves.
    pub grip: Option<Grip>,
    /// The box as it was drawn when the drag began.
    pub before: Rect,
    pub from: Place,
}

impl Default for Workbench {
    fn default() -> Self {
        Self {
            sprite: None,
            frame: 0,
            selected: None,
            animation: None,
            sheet: None,
            is_expanded: false,
            is_mirrored: false,
            proposal: None,
            fitted_shapes: None,
            brush: SheetBrush::default(),
            terrain: None,
            fit_options: fit::FitOptions::default(),
            evidence: Evidence::default(),
            view: View::new(Area::at(Pos::default(), Pos::new(280.0, 200.0)), Place::default(), 1.0),
            is_aimed: false,
            shown: None,
            seconds: 0.0,
            pointer: None,
            drag: None,
        }
    }
}

impl Workbench {
    pub fn show(&mut self, name: Name) {
        if self.sprite.as_ref() != Some(&name) {
            *self = Self { sprite: Some(name), is_expanded: self.is_expanded, view: self.view, ..Self::default() };
        }
    }

    pub fn portrait(&self) -> Option<Portrait<'_>> {
        let Shown { sprite, role, .. } = self.shown.as_ref()?;
        Some(Portrait { sprite, role: *role, frame: self.frame, flip: Flip::new(self.is_mirrored, false) })
    }

    /// Whether it shows the tools of a tileset.
    pub fn is_on_tileset(&self) -> bool {
        self.portrait().is_some_and(|Portrait { sprite, role, .. }| {
            sprite.is_tileset() || (role == Role::Tile && sprite.grid().is_some() && sprite.boxes.is_empty())
        })
    }

    /// Selects a box, and turns to a frame that has it.
    pub fn select(&mut self, at: Option<usize>) {
        self.selected = at;
        let elsewhere = self.selected_box().filter(|hitbox| !hitbox.is_in(self.frame));
        self.frame = elsewhere.and_then(|hitbox| hitbox.frames.first().copied()).unwrap_or(self.frame);
    }

    /// Gives the dope sheet an animation's frames, and turns to one of them.
    pub fn show_animation(&mut self, name: Option<String>) {
        let animation = self.portrait().and_then(|portrait| portrait.sprite.animations.get(name.as_ref()?));
        let elsewhere = animation.filter(|animation| !animation.frames.contains(&self.frame));
        self.frame = elsewhere.map_or(self.frame, |animation| animation.frame(0));
        self.sheet = name;
    }

    pub fn selected_box(&self) -> Option<&Hitbox> {
        self.portrait()?.sprite.boxes.get(self.selected?)
    }

    /// The view, for the designer to move.
    pub fn aim(&mut self) -> &mut View {
        self.is_aimed = true;
        &mut self.view
    }

    /// Catches up with any edit. If its sprite is gone, it turns to another.
    pub fn follow(&mut self, documents: &Documents) {
        let sprites = documents.sprites();
        let exists = |name: &&Name| sprites.get(name).is_some();
        let wanted = self.sprite.as_ref().filter(exists).or(Some(documents.level().player()).filter(exists));
        let Some(name) = wanted.or(sprites.iter().next().map(|(name, _)| name)).cloned() else {
            self.sprite = None;
            self.shown = None;
            return;
        };
        let sprite = sprites.or_placeholder(&name);
        let role = documents.role(&name);
        self.show(name);
        self.drag.take_if(|drag| documents.history.open_step() != Some(drag.step));
        if !self.shown.as_ref().is_some_and(|old| Arc::ptr_eq(&old.source, sprite) && old.role == role) {
            let frames = coverage::measure(sprite, role);
            self.evidence = Evidence { problems: problems::in_measured_sprite(sprite, role, &frames), frames };
            self.frame = self.frame.min(sprite.frame_count() - 1);
            self.terrain.take_if(|name| !sprite.terrain_names().contains(&name.as_str()));
            let edited = if sprite.is_tileset() { with_shapes_as_boxes(sprite).into() } else { sprite.clone() };
            self.shown = Some(Shown { source: sprite.clone(), sprite: edited, role });
        }
        if self.selected_box().is_none_or(|hitbox| sprite.is_tileset() && !hitbox.is_in(self.frame)) {
            self.selected = None;
        }
        if !self.is_aimed && self.drag.is_none() {
            let extent = self.proposal.iter().flatten().map(|hitbox| hitbox.rect).fold(sprite.extent(), Rect::union);
            let margin = if self.has_room_for_labels() { 4.0 * MARGIN } else { MARGIN };
            self.view.fit(Flip::new(self.is_mirrored, false).apply(extent, sprite.size), margin, 1.0);
        }
    }

    pub(super) fn has_room_for_labels(&self) -> bool {
        self.is_expanded && !self.is_on_tileset()
    }

    pub fn advance(&mut self, seconds: f64) {
        self.seconds += seconds;
        let ticks = (self.seconds * f64::from(limits::TICKS_PER_SECOND)) as u32;
        let playing = self.portrait().and_then(|portrait| portrait.sprite.animations.get(self.animation.as_ref()?));
        match playing.map(|animation| animation.frame(ticks)) {
            Some(frame) => self.frame = frame,
            None => self.animation = None,
        }
    }

    pub fn propose(&mut self, options: fit::FitOptions) -> Result {
        if let Some(portrait) = self.portrait().filter(|_| self.is_on_tileset()) {
            self.fitted_shapes = Some(shapes::propose(portrait.sprite));
            return Ok(());
        }
        self.fit_options = options;
        self.proposal = Some(self.fitted()?);
        Ok(())
    }

    pub fn drop_proposal(&mut self) {
        self.proposal = None;
        self.fitted_shapes = None;
    }

    /// The sprite as it would be with the boxes that wait to be accepted.
    pub fn proposed(&self) -> Option<(Name, Sprite)> {
        Some((self.sprite.clone()?, Sprite { boxes: self.proposal.clone()?, ..self.portrait()?.sprite.clone() }))
    }

    /// Boxes fitted to the art.
    pub(super) fn fitted(&self) -> Result<Vec<Hitbox>> {
        let boxes =
            self.portrait().and_then(|Portrait { sprite, role, .. }| fit::propose(sprite, role, self.fit_options));
        boxes.ok_or(Notice::info("The sprite has no opaque pixel to fit boxes to."))
    }
}

/// A tileset with a box in place of each shape, so that the workbench can drag and measure them as it does any sprite's.
fn with_shapes_as_boxes(tileset: &Sprite) -> Sprite {
    let boxes = tileset.shapes.0.iter().map(|shape| {
        let kind = if shape.thing.is_zone(&ZoneKind::Hazard) {
            BoxKind::Death
        } else {
            BoxKind::Custom(shape.thing.noun().into())
        };
        Hitbox { frames: shape.frames.clone(), ..Hitbox::new(kind, shape.thing.rect().unwrap_or_default()) }
    });
    Sprite { boxes: boxes.collect(), ..tileset.clone() }
}

/// What a box of this kind does on a sprite with this role.
pub fn describe_job(kind: &BoxKind, role: Role) -> &'static str {
    match (kind, role) {
        (BoxKind::Custom(_), _) => "Has no rule. It is drawn and exported, for your own game.",
        (BoxKind::Feet, Role::Player) => "Stands on platforms. A ledge within its height is stepped onto.",
        (BoxKind::Head, Role::Player) => "Stops a jump at a Solid's ceiling.",
        (BoxKind::Left | BoxKind::Right, Role::Player) => "Stops at a Solid's wall, and slides down it.",
        (BoxKind::Death, Role::Player) => "A virus here costs health, or the game. Keep it inside the art.",
        (BoxKind::Bonus, Role::Player) => "Collects pickups. A virus here, but not in Death, earns graze points.",
        (BoxKind::Attack, Role::Player) => "Strikes viruses and breaks blocks, on the frames that have it.",
        (BoxKind::Attack, Role::Virus) => "Hurts like a Death box, but cannot be struck or stomped.",
        (BoxKind::Death, Role::Virus) => "Hurts when it meets the player's Death box. It can be struck here.",
        (BoxKind::Bonus, Role::Virus) => "Where it is grazed. With none, its Death boxes are.",
        (BoxKind::Bonus, Role::Pickup) => "Where it is collected. With none, its frame is.",
        (BoxKind::Death, Role::Shot) => "What it hits with. With none, its frame does.",
        (BoxKind::Feet, Role::Virus | Role::Pickup | Role::Scenery) => "What the editor stands it on.",
        _ => "Has no rule on this sort of sprite.",
    }
}
