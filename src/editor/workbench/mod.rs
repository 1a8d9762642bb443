//! The sprite editor: one sprite enlarged, with boxes to drag and evidence to tune them by.

mod edits;
mod pointer;

use std::sync::Arc;

pub use self::edits::SpriteEdit;
use self::pointer::BoxDrag;
use super::Editor;
use super::tools::Grip;
use crate::analysis::coverage::{self, FrameCoverage};
use crate::analysis::fit;
use crate::analysis::problems::{self, Problem};
use crate::model::{BoxKind, Flip, Hitbox, Name, Role, Sprite, limits};
use crate::picture::sprite::Portrait;
use crate::picture::{Area, Label, Place, Pos, Shape, Sketch, View, palette};

const MARGIN: f32 = 12.0;

pub struct Workbench {
    pub sprite: Option<Name>,
    pub frame: u32,
    /// A box, by its place in the sprite's list.
    pub selected: Option<usize>,
    /// The animation that is playing.
    pub animation: Option<String>,
    /// Whether it has the whole window.
    pub is_expanded: bool,
    pub is_mirrored: bool,
    /// Fitted boxes that wait to be accepted.
    pub proposal: Option<Vec<Hitbox>>,
    pub fit_options: fit::Options,
    pub evidence: Evidence,
    pub view: View,
    /// Until the designer moves the view, it fits itself to the sprite.
    is_aimed: bool,
    seconds: f64,
    pointer: Option<Pos>,
    drag: Option<BoxDrag>,
}

/// What is measured of the sprite that is shown.
#[derive(Default)]
pub struct Evidence {
    pub frames: Vec<FrameCoverage>,
    pub problems: Vec<Problem>,
    of: Option<(Arc<Sprite>, Role)>,
}

impl Default for Workbench {
    fn default() -> Self {
        Self {
            sprite: None,
            frame: 0,
            selected: None,
            animation: None,
            is_expanded: false,
            is_mirrored: false,
            proposal: None,
            fit_options: fit::Options::default(),
            evidence: Evidence::default(),
            view: View::new(Area::at(Pos::default(), Pos::new(280.0, 200.0)), Place::default(), 1.0),
            is_aimed: false,
            seconds: 0.0,
            pointer: None,
            drag: None,
        }
    }
}

impl Workbench {
    pub(super) fn show(&mut self, name: Name) {
        if self.sprite.as_ref() != Some(&name) {
            *self = Self { sprite: Some(name), is_expanded: self.is_expanded, view: self.view, ..Self::default() };
        }
    }

    pub(super) fn place(&mut self, area: Area, density: f32) {
        (self.view.area, self.view.density) = (area, density);
    }

    pub(super) fn fit_view(&mut self) {
        self.is_aimed = false;
    }

    pub(super) fn change_view(&mut self, change: impl FnOnce(&mut View)) {
        change(&mut self.view);
        self.is_aimed = true;
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        self.seconds += seconds;
        let playing = self
            .evidence
            .of
            .as_ref()
            .zip(self.animation.as_ref())
            .and_then(|((sprite, _), name)| sprite.animations.get(name));
        match playing {
            Some(animation) => {
                self.frame = animation.frame((self.seconds * f64::from(limits::TICKS_PER_SECOND)) as u32)
            }
            None => self.animation = None,
        }
    }
}

/// What a box of this kind does on a sprite with this role.
pub fn describe_job(kind: &BoxKind, role: Role) -> &'static str {
    match (kind, role) {
        (BoxKind::Custom(_), _) => "Has no rule. It is drawn and exported, for your own game.",
        (BoxKind::Feet, Role::Player) => "Stands on platforms. A ledge within its height is stepped onto.",
        (BoxKind::Head, Role::Player) => "Stops a jump at a Solid's ceiling.",
        (BoxKind::Left | BoxKind::Right, Role::Player) => "Stops at a Solid's wall, and slides down it.",
        (BoxKind::Death, Role::Player) => "A virus here loses the game. Keep it inside the art.",
        (BoxKind::Bonus, Role::Player) => "Collects pickups. A virus here, but not in Death, earns graze points.",
        (BoxKind::Death, Role::Virus) => "Kills when it meets the player's Death box. Shots hit it.",
        (BoxKind::Bonus, Role::Virus) => "Where it is grazed. With none, its Death boxes are.",
        (BoxKind::Bonus, Role::Pickup) => "Where it is collected. With none, its frame is.",
        (BoxKind::Death, Role::Shot) => "What it hits with. With none, its frame does.",
        (BoxKind::Feet, Role::Virus | Role::Pickup | Role::Scenery) => "What the editor stands it on.",
        _ => "Has no rule on this sort of sprite.",
    }
}

impl Editor {
    /// The sprite in the workbench.
    pub fn sprite(&self) -> Option<&Sprite> {
        self.workspace.sprites().get(self.workbench.sprite.as_ref()?)
    }

    pub fn portrait(&self) -> Option<Portrait<'_>> {
        let (role, flip) = (self.role(self.workbench.sprite.as_ref()?), Flip::new(self.workbench.is_mirrored, false));
        Some(Portrait { sprite: self.sprite()?, role, frame: self.workbench.frame, flip })
    }

    pub(super) fn sync_workbench(&mut self) {
        if self.sprite().is_none() {
            let sprites = self.workspace.sprites();
            let fallback = Some(self.level().player())
                .filter(|name| sprites.get(name).is_some())
                .or(sprites.iter().next().map(|(name, _)| name));
            let Some(name) = fallback.cloned() else { return self.workbench.sprite = None };
            self.workbench.show(name);
        }
        let Some(name) = self.workbench.sprite.clone() else { return };
        let (sprite, role) = (self.workspace.sprites().or_placeholder(&name).clone(), self.role(&name));
        let bench = &mut self.workbench;
        bench.selected.take_if(|at| *at >= sprite.boxes.len());
        if !bench.is_aimed && bench.drag.is_none() {
            let proposed = bench.proposal.iter().flatten().map(|hitbox| hitbox.rect);
            let extent = proposed.fold(sprite.extent(), crate::geometry::Rect::union);
            bench.view.fit(
                Flip::new(bench.is_mirrored, false).apply(extent, sprite.size),
                if bench.is_expanded { 4.0 * MARGIN } else { MARGIN },
                1.0,
            );
        }
        if !bench.evidence.of.as_ref().is_some_and(|(old, old_role)| Arc::ptr_eq(old, &sprite) && *old_role == role) {
            bench.frame = bench.frame.min(sprite.frame_count() - 1);
            let frames = coverage::measure(&sprite, role);
            bench.evidence = Evidence {
                problems: problems::in_measured_sprite(&sprite, role, &frames),
                frames,
                of: Some((sprite, role)),
            };
        }
    }

    pub(super) fn propose_boxes(&mut self) {
        let Some(Portrait { sprite, role, .. }) = self.portrait() else { return };
        self.workbench.proposal = fit::propose(sprite, role, self.workbench.fit_options);
        if self.workbench.proposal.is_none() {
            self.notices.info("The sprite has no opaque pixel to fit boxes to.");
        }
    }

    pub(super) fn settle_fit(&mut self, accepts: bool) {
        // Made afresh, in case the sprite has changed under the proposal.
        if accepts && self.workbench.proposal.is_some() {
            self.propose_boxes();
        }
        if let Some((boxes, name)) =
            self.workbench.proposal.take().zip(self.workbench.sprite.clone()).filter(|_| accepts)
        {
            self.edit_sprite("Fit boxes", &name, |sprite| sprite.boxes = boxes);
            self.workbench.selected = None;
        }
    }

    pub fn draw_sprite(&self) -> Vec<Shape> {
        let (bench, mut sketch) = (&self.workbench, Sketch::new(self.workbench.view));
        let Some(portrait) = self.portrait() else { return Vec::new() };
        let (sprite, count) = (portrait.sprite, portrait.sprite.frame_count());
        portrait.draw_ground(&mut sketch);
        if self.preferences.onion_skin && count > 1 {
            [count - 1, 1].into_iter().for_each(|step| {
                Portrait { frame: (bench.frame + step) % count, ..portrait }.draw_art(&mut sketch, 0.25)
            });
        }
        portrait.draw_art(&mut sketch, 1.0);
        portrait.draw_pixel_grid(&mut sketch);
        if let Some(boxes) = &bench.proposal {
            let outline = |hitbox: &Hitbox| bench.view.area_of(portrait.rect_of(hitbox));
            sprite.boxes.iter().for_each(|old| sketch.dashed_outline(outline(old), 1.0, palette::FAINT.faded(0.6)));
            portrait.draw_boxes(&mut sketch, boxes);
            sketch.caption(sketch.view.area.min + Pos::new(42.0, 14.0), "proposed", 12.0, palette::ACCENT);
            return sketch.finish();
        }
        if self.preferences.phantoms {
            portrait.draw_phantoms(&mut sketch);
        }
        portrait.draw_boxes(&mut sketch, &sprite.boxes);
        if let Some(hitbox) = bench.selected.and_then(|at| sprite.boxes.get(at)) {
            let area = sketch.view.area_of(portrait.rect_of(hitbox));
            Grip::draw_all(&mut sketch, area, palette::of(&hitbox.kind));
            if bench.drag.is_some() && !bench.is_expanded {
                let text = format!("{} × {}", hitbox.rect.w, hitbox.rect.h);
                sketch.label(Label::new(
                    area.middle_of(crate::geometry::Side::Top),
                    crate::geometry::Side::Top,
                    text,
                    palette::of(&hitbox.kind),
                ));
            }
        }
        if bench.is_expanded {
            portrait.label_boxes(&mut sketch);
        }
        sketch.finish()
    }
}
