//! One value of a sprite, varied over a range.

use std::fmt;
use std::str::FromStr;

use strum::{IntoStaticStr, VariantArray};

use crate::model::field::Quantity;
use crate::model::field::quantity::{COORDINATE, LENGTH};
use crate::model::{BoxKind, FieldPath, Hitbox, Movement, Name, Named, Record, Sprite, Value};

const MOST_VALUES: f64 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BoxField {
    /// Pixels added on each side.
    Grow,
    X,
    Y,
    W,
    H,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Knob {
    /// Every box of this kind.
    Box(BoxKind, BoxField),
    /// A number of [`Movement`].
    Movement(FieldPath, Quantity),
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Box(kind, field) => write!(f, "{}.{}", kind.name().to_lowercase(), field.name()),
            Self::Movement(path, _) => write!(f, "movement.{path}"),
        }
    }
}

impl Knob {
    pub fn of_movement() -> impl Iterator<Item = Self> {
        let numbers = Movement::default().schema().numbers().into_iter();
        numbers.filter_map(|(path, field)| Some(Self::Movement(path, field.kind.quantity()?)))
    }

    pub fn quantity(&self) -> Quantity {
        match self {
            Self::Movement(_, quantity) => *quantity,
            Self::Box(_, BoxField::W | BoxField::H) => LENGTH,
            Self::Box(..) => COORDINATE,
        }
    }

    /// Its value in `sprite` as it is.
    pub fn get(&self, sprite: &Sprite) -> Option<f64> {
        match self {
            Self::Movement(path, _) => sprite.movement.field(path)?.number(),
            Self::Box(kind, BoxField::Grow) => sprite.has(kind).then_some(0.0),
            Self::Box(kind, field) => sprite.first(kind)?.field(&FieldPath::to(field.name()))?.number(),
        }
    }

    /// `sprite` with this value changed. A box that would shrink to nothing keeps a pixel.
    pub fn set(&self, sprite: &Sprite, value: f64) -> Sprite {
        let mut sprite = sprite.clone();
        match self {
            Self::Movement(path, _) => sprite.movement.set_field(path, Value::Number(value)),
            Self::Box(kind, field) => {
                for Hitbox { rect, .. } in sprite.boxes.iter_mut().filter(|hitbox| hitbox.kind == *kind) {
                    match field {
                        BoxField::Grow => *rect = rect.grown_evenly(value as i32),
                        _ => rect.set_field(&FieldPath::to(field.name()), Value::Number(value)),
                    }
                }
            }
        }
        sprite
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
        let knob = &self.knob;
        let range = knob.quantity().range();
        if let Some(bad) = [self.from, self.to].into_iter().find(|end| !range.contains(end)) {
            return Err(format!("{bad} is out of range: {knob} is from {} to {}", range.start(), range.end()));
        }
        let is_multiple = |value: f64, step: f64| (value / step - (value / step).round()).abs() < 1e-6;
        let fits_ends = |&step: &f64| is_multiple(self.from, step) && is_multiple(self.to, step);
        let step = self.step.unwrap_or_else(|| [1.0, 0.1, 0.01].into_iter().find(fits_ends).unwrap_or(0.001));
        if !(step > 0.0 && step.is_finite()) {
            return Err(format!("the step must be above 0, not {step}"));
        }
        if let Some(bad) =
            [self.from, self.to, step].into_iter().find(|value| knob.quantity().is_whole && value.fract() != 0.0)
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
        let malformed = "write it like cycle.death.grow=-2..4";
        let (target, range) = text.rsplit_once('=').ok_or(malformed)?;
        let (from, to) = range.split_once("..").ok_or(malformed)?;
        let target = target.trim();
        let (sprite, knob) = match target.to_ascii_lowercase().rfind(".movement.") {
            Some(at) => (&target[..at], movement_knob(&target[at + 1..])?),
            None => {
                let (rest, field) = target.rsplit_once('.').ok_or(malformed)?;
                let (sprite, kind) = rest.rsplit_once('.').ok_or(malformed)?;
                (sprite, box_knob(kind, field)?)
            }
        };
        let number = |end: &str| end.trim().parse().map_err(|_| format!("`{end}` is not a number"));
        Ok(Self { sprite: sprite.into(), knob, from: number(from)?, to: number(to)?, step: None })
    }
}

fn movement_knob(name: &str) -> Result<Knob, String> {
    let all: Vec<_> = Knob::of_movement().map(|knob| knob.to_string()).collect();
    let knob = Knob::of_movement().find(|knob| knob.to_string().eq_ignore_ascii_case(name));
    knob.ok_or_else(|| format!("`{name}` is not one of {}", all.join(", ")))
}

fn box_knob(kind: &str, field: &str) -> Result<Knob, String> {
    let kinds = BoxKind::BUILT_IN.map(|kind| kind.name().to_lowercase()).join(", ");
    let kind = BoxKind::named(kind).ok_or_else(|| format!("`{kind}` is not one of {kinds}, movement"))?;
    let field = BoxField::named(field).ok_or_else(|| format!("`{field}` is not one of {}", BoxField::choices()))?;
    Ok(Knob::Box(kind, field))
}

/// The one box or movement value in which two sprites differ, in a few words.
pub fn describe_change(old: &Sprite, new: &Sprite) -> Option<String> {
    let boxes = old.boxes.iter().zip(&new.boxes).filter(|(old, new)| old != new).map(|(old, new)| {
        let wider = new.rect.w - old.rect.w;
        let taller = new.rect.h - old.rect.h;
        let how = match (wider, taller) {
            _ if wider != 0 && new.rect == old.rect.grown(wider / 2) => format!("{:+} px", wider / 2),
            (0, 0) => "moved".into(),
            (_, 0) => format!("{wider:+} px across"),
            (0, _) => format!("{taller:+} px down"),
            _ => format!("{wider:+} by {taller:+} px"),
        };
        format!("{} box {how}", new.kind)
    });
    let settings = Knob::of_movement().filter(|knob| knob.get(old) != knob.get(new)).filter_map(|knob| {
        let Knob::Movement(path, _) = &knob else { return None };
        Some(format!("{path} at {}", knob.get(new)?))
    });
    let [only] = boxes.chain(settings).collect::<Vec<_>>().try_into().ok()?;
    (old.boxes.len() == new.boxes.len()).then_some(only)
}
