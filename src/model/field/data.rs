//! The Rust types that a field may have.

use std::collections::BTreeMap;

use super::{Kind, Quantity, Value};
use crate::geometry::{Point, Size};
use crate::model::{Color, Decimal, Name};

pub trait Data: Sized {
    /// [`Quantity`] for whatever holds numbers, so that a number with no range does not compile.
    type Limits;

    fn kind(limits: Self::Limits) -> Kind;

    fn to_value(&self) -> Value;

    /// `None` if the value is of another kind.
    fn from_value(value: Value) -> Option<Self>;
}

/// Implements [`Data`] for a type that one variant of [`Value`] holds.
macro_rules! single {
    ($type:ty, $limits:ty => $kind:expr, $variant:ident, $to_value:expr, $from_value:expr) => {
        impl Data for $type {
            type Limits = $limits;

            fn kind(limits: $limits) -> Kind {
                $kind(limits)
            }

            fn to_value(&self) -> Value {
                Value::$variant($to_value(self))
            }

            fn from_value(value: Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some($from_value(inner)) } else { None }
            }
        }
    };
}

single!(bool, () => |()| Kind::Flag, Flag, bool::clone, bool::from);
single!(i32, Quantity => Kind::Number, Number, |&whole| f64::from(whole), |number| number as i32);
single!(u32, Quantity => Kind::Number, Number, |&whole| f64::from(whole), |number| number as u32);
single!(u64, Quantity => Kind::Number, Number, |&whole| whole as f64, |number| number as u64);
single!(Decimal, Quantity => Kind::Number, Number, |decimal: &Decimal| decimal.get(), Decimal::new);
single!(String, () => |()| Kind::Text, Text, |text: &String| Name::from(text.as_str()), |text: Name| text.to_string());
single!(Name, () => |()| Kind::Sprite, Text, Name::clone, Name::from);
single!(Color, () => |()| Kind::Color, Color, Color::clone, Color::from);

/// Implements [`Data`] for two numbers that are written in brackets.
macro_rules! pair {
    ($type:ident: $first:ident, $second:ident) => {
        impl Data for $type {
            type Limits = Quantity;

            fn kind(quantity: Quantity) -> Kind {
                Kind::Tuple(vec![Kind::Number(quantity); 2])
            }

            fn to_value(&self) -> Value {
                vec![self.$first, self.$second].to_value()
            }

            fn from_value(value: Value) -> Option<Self> {
                let [$first, $second] = Vec::from_value(value)?.try_into().ok()?;
                Some(Self { $first, $second })
            }
        }
    };
}

pair!(Point: x, y);
pair!(Size: w, h);

/// Implements [`Data`] for enums that are [`Named`](crate::model::Named). After `=>` comes the version of each value.
macro_rules! choices {
    ($($type:ty),+) => {$(choices!($type => |_| $crate::model::Version::FIRST);)+};
    ($type:ty => $since:expr) => {
        const _: () = {
            use $crate::model::Named;
            use $crate::model::field::{Choice, Data, Kind, Value};

            impl Data for $type {
                type Limits = ();

                fn kind((): ()) -> Kind {
                    Kind::Choice(Choice::each::<Self>($since))
                }

                fn to_value(&self) -> Value {
                    Value::word(Named::name(*self))
                }

                fn from_value(value: Value) -> Option<Self> {
                    if let Value::Word(name, _) = value { Self::named(name) } else { None }
                }
            }
        };
    };
}
pub(crate) use choices;

impl<T: Data> Data for Option<T> {
    type Limits = T::Limits;

    fn kind(limits: T::Limits) -> Kind {
        Kind::Optional(T::kind(limits).into())
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::None, T::to_value)
    }

    fn from_value(value: Value) -> Option<Self> {
        if matches!(value, Value::None) { Some(None) } else { T::from_value(value).map(Some) }
    }
}

impl<T: Data> Data for Vec<T> {
    type Limits = T::Limits;

    fn kind(limits: T::Limits) -> Kind {
        Kind::list(T::kind(limits))
    }

    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::List(items) = value else { return None };
        items.into_iter().map(T::from_value).collect()
    }
}

impl<T: Data> Data for BTreeMap<String, T> {
    type Limits = T::Limits;

    fn kind(limits: T::Limits) -> Kind {
        Kind::Map(T::kind(limits).into())
    }

    fn to_value(&self) -> Value {
        Value::Map(self.iter().map(|(key, value)| (key.clone(), value.to_value())).collect())
    }

    fn from_value(value: Value) -> Option<Self> {
        let Value::Map(entries) = value else { return None };
        entries.into_iter().map(|(key, value)| Some((key, T::from_value(value)?))).collect()
    }
}
