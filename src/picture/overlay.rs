//! What can be drawn over the art. None of this is known to the game, so it cannot change a run.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::boxes::{Emphasis, draw_box, draw_platform};
use super::{Area, Sketch, palette};
use crate::game::Stage;
use crate::geometry::Side;
use crate::model::{BoxKind, EnumSet, Name};

/// One switch of the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
pub enum Overlay {
    Feet,
    Death,
    Bonus,
    Attack,
    Head,
    Sides,
    Custom,
    Platforms,
    Zones,
    Paths,
}

impl Overlay {
    pub fn of(kind: &BoxKind) -> Self {
        match kind {
            BoxKind::Feet => Self::Feet,
            BoxKind::Head => Self::Head,
            BoxKind::Left | BoxKind::Right => Self::Sides,
            BoxKind::Death => Self::Death,
            BoxKind::Bonus => Self::Bonus,
            BoxKind::Attack => Self::Attack,
            BoxKind::Custom(_) => Self::Custom,
        }
    }

    /// Whether a level has any use for it. The legend lists the rarer ones only then.
    pub fn is_used_on(self, stage: &Stage) -> bool {
        let has_box = || {
            stage.level.sprites().any(|name| {
                stage.sprites.or_placeholder(name).boxes.iter().any(|hitbox| Self::of(&hitbox.kind) == self)
            })
        };
        match self {
            Self::Attack | Self::Custom => has_box(),
            Self::Zones => stage.may_have_zones(),
            _ => true,
        }
    }

    /// A sample of it, for the legend.
    pub fn draw_sample(self, sketch: &mut Sketch, area: Area) {
        let kind = match self {
            Self::Feet => BoxKind::Feet,
            Self::Death => BoxKind::Death,
            Self::Bonus => BoxKind::Bonus,
            Self::Attack => BoxKind::Attack,
            Self::Zones => return sketch.dashed_outline(area, 1.0, palette::GOOD),
            Self::Head => BoxKind::Head,
            Self::Sides => BoxKind::Right,
            Self::Custom => BoxKind::Custom(Name::empty()),
            Self::Platforms => return draw_platform(sketch, area, true),
            Self::Paths => return sketch.arrow(area.middle_of(Side::Left), area.middle_of(Side::Right), palette::PATH),
        };
        draw_box(sketch, &kind, area, Emphasis::Plain);
    }
}

/// Which overlays are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Overlays {
    pub boxes: bool,
    pub labels: bool,
    pub switched_off: EnumSet<Overlay>,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { labels: true, ..Self::BOXES }
    }
}

impl Overlays {
    pub const NONE: Self = Self { boxes: false, labels: false, switched_off: EnumSet::EMPTY };
    pub const BOXES: Self = Self { boxes: true, ..Self::NONE };

    pub fn shows(self, overlay: Overlay) -> bool {
        self.boxes && !self.switched_off.has(overlay)
    }

    /// Whether the switch for `kind` is on, even if boxes are off as a whole.
    pub(super) fn wants(self, kind: &BoxKind) -> bool {
        !self.switched_off.has(Overlay::of(kind))
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.switched_off.set(overlay, self.shows(overlay));
        self.boxes = true;
    }
}
