//! One value of a sprite, varied over a range.

use std::fmt;
use std::str::FromStr;

use crate::geometry::Rect;
use crate::model::{BoxKind, MovementField, Name, Named, Sprite, limits};

const MOST_VALUES: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxField {
    /// Pixels added on each side.
    Grow,
    X,
    Y,
    W,
    H,
}

impl Named for BoxField {
    const ALL: &'static [Self] = &[Self::Grow, Self::X, Self::Y, Self::W, Self::H];

    fn name(self) -> &'static str {
        ["grow", "x", "y", "w", "h"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Knob {
    /// Every box of this kind.
    Box(BoxKind, BoxField),
    Movement(MovementField),
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(kind, field) => write!(f, "{}.{}", kind.name().to_lowercase(), field.name()),
            Self::Movement(field) => write!(f, "movement.{}", field.name()),
        }
    }
}

impl Knob {
    pub fn is_whole(&self) -> bool {
        !matches!(self, Self::Movement(field) if !field.is_whole())
    }

    /// Its value in `sprite` as it is.
    pub fn get(&self, sprite: &Sprite) -> Option<f64> {
        let (rect, field) = match self {
            Self::Movement(field) => return Some(field.get(&sprite.movement)),
            Self::Box(kind, field) => (sprite.first(kind)?, *field),
        };
        Some([0, rect.x, rect.y, rect.w, rect.h][field as usize].into())
    }

    /// `sprite` with this value changed. A box that would shrink to nothing keeps a pixel.
    pub fn set(&self, sprite: &Sprite, value: f64) -> Sprite {
        let (mut sprite, pixels) = (sprite.clone(), value as i32);
        match self {
            Self::Movement(field) => field.set(&mut sprite.movement, value),
            Self::Box(kind, field) => {
                for rect in sprite.boxes.iter_mut().filter(|hitbox| hitbox.kind == *kind).map(|hitbox| &mut hitbox.rect)
                {
                    *rect = match field {
                        BoxField::Grow => rect.grown_evenly(pixels),
                        BoxField::X => Rect { x: pixels, ..*rect },
                        BoxField::Y => Rect { y: pixels, ..*rect },
                        BoxField::W => Rect { w: pixels, ..*rect },
                        BoxField::H => Rect { h: pixels, ..*rect },
                    };
                }
            }
        }
        sprite
    }

    pub fn range(&self) -> std::ops::RangeInclusive<f64> {
        let most = f64::from(limits::PIXELS);
        match self {
            Self::Movement(field) => field.range(),
            Self::Box(_, BoxField::W | BoxField::H) => 1.0..=most,
            Self::Box(..) => -most..=most,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub sprite: Name,
    pub knob: Knob,
    pub from: f64,
    pub to: f64,
    /// With none, the step is the last decimal place that the two ends need.
    pub step: Option<f64>,
}

impl Variation {
    /// Each value in turn, with both ends.
    pub fn values(&self) -> Result<Vec<f64>, String> {
        let (range, knob) = (self.knob.range(), &self.knob);
        if let Some(bad) = [self.from, self.to].into_iter().find(|end| !range.contains(end)) {
            return Err(format!("{bad} is out of range: {knob} is from {} to {}", range.start(), range.end()));
        }
        let is_multiple = |value: f64, step: f64| (value / step - (value / step).round()).abs() < 1e-6;
        let fits_ends = |&step: &f64| is_multiple(self.from, step) && is_multiple(self.to, step);
        let step = self.step.unwrap_or_else(|| [1.0, 0.1, 0.01].into_iter().find(fits_ends).unwrap_or(0.001));
        if !(step > 0.0 && step.is_finite()) {
            return Err(format!("the step must be above 0, not {step}"));
        }
        if let Some(bad) = [self.from, self.to, step].into_iter().find(|value| knob.is_whole() && value.fract() != 0.0)
        {
            return Err(format!("{bad} is not a whole number, which {knob} must be"));
        }
        let steps = ((self.to - self.from).abs() / step - 1e-6).ceil().max(0.0);
        if steps >= MOST_VALUES {
            return Err(format!("that is {} values; the limit is {MOST_VALUES}", steps + 1.0));
        }
        let nth = |n: u32| ((self.from + f64::from(n) * step.copysign(self.to - self.from)) * 1e6).round() / 1e6 + 0.0;
        Ok((0..steps as u32).map(nth).chain([self.to]).collect())
    }
}

impl FromStr for Variation {
    type Err = String;

    /// Reads `SPRITE.BOX.FIELD=A..B` or `SPRITE.movement.FIELD=A..B`. A sprite's name may hold dots.
    fn from_str(text: &str) -> Result<Self, String> {
        let parts = || {
            let (target, range) = text.rsplit_once('=')?;
            let (rest, field) = target.trim().rsplit_once('.')?;
            Some((rest.rsplit_once('.')?, field, range.split_once("..")?))
        };
        let ((sprite, part), field, (from, to)) = parts().ok_or("write it like cycle.death.grow=-2..4")?;
        let knob = if part.eq_ignore_ascii_case("movement") {
            Knob::Movement(one_of(field)?)
        } else {
            let unknown = || format!("`{part}` is not one of feet, head, left, right, death, bonus, movement");
            Knob::Box(BoxKind::named(part).ok_or_else(unknown)?, one_of(field)?)
        };
        let number = |end: &str| end.trim().parse().map_err(|_| format!("`{end}` is not a number"));
        Ok(Self { sprite: sprite.into(), knob, from: number(from)?, to: number(to)?, step: None })
    }
}

fn one_of<T: Named>(word: &str) -> Result<T, String> {
    T::named(word).ok_or_else(|| format!("`{word}` is not one of {}", T::choices()))
}

/// The one box or movement value in which two sprites differ, in a few words.
pub fn describe_change(old: &Sprite, new: &Sprite) -> Option<String> {
    let boxes = old.boxes.iter().zip(&new.boxes).filter(|(old, new)| old != new).map(|(old, new)| {
        let (wider, taller) = (new.rect.w - old.rect.w, new.rect.h - old.rect.h);
        let how = match (wider, taller) {
            _ if wider != 0 && new.rect == old.rect.grown(wider / 2) => format!("{:+} px", wider / 2),
            (0, 0) => "moved".into(),
            (_, 0) => format!("{wider:+} px across"),
            (0, _) => format!("{taller:+} px down"),
            _ => format!("{wider:+} by {taller:+} px"),
        };
        format!("{} box {how}", new.kind)
    });
    let changed = MovementField::ALL.iter().filter(|field| field.get(&old.movement) != field.get(&new.movement));
    let mut all = boxes.chain(changed.map(|field| format!("{} at {}", field.name(), field.get(&new.movement))));
    all.next().filter(|_| all.next().is_none() && old.boxes.len() == new.boxes.len())
}
