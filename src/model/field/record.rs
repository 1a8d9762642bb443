//! Structs whose fields are described where they are declared.

use super::quantity::{COORDINATE, LENGTH};
use super::{Entries, FieldPath, Schema, Value};
use crate::geometry::{Point, Rect, Size};

pub trait Record {
    fn schema(&self) -> &'static Schema;

    /// Adds the fields that are not at their defaults.
    fn put(&self, entries: &mut Entries);

    /// Takes the entries that are its own, and sets those fields.
    fn update(&mut self, entries: &mut Entries);

    fn entries(&self) -> Entries {
        let mut entries = Entries::roomy();
        self.put(&mut entries);
        entries
    }

    /// `None` if it has no such field, or if a record on the way there is absent.
    fn field(&self, path: &FieldPath) -> Option<Value> {
        self.entries().at(self.schema(), &path.0).cloned()
    }

    /// Sets a field that [`Self::field`] finds. A number is brought into its range.
    fn set_field(&mut self, path: &FieldPath, value: Value) {
        if let Some(mut change) = self.entries().changed(self.schema(), &path.0, value) {
            self.update(&mut change);
        }
    }
}

/// Declares a struct that a file holds, and gives it `defaults()`, [`Record`] and [`Data`](super::Data).
///
/// A field is `name: Type as QUANTITY = default`. Its doc comment is its help, and `#[field(…)]` calls the options of
/// [`Field`](super::Field). With `as flat`, the fields of a record are written as if they were its owner's. What comes
/// after `unsaved` is no part of the file.
macro_rules! record {
    (
        $(#[doc = $help:literal])+
        #[derive($($derive:ident),*)]
        $(#[$marker:ident])?
        pub struct $type:ident as $file_name:literal {$(
            $(#[doc = $doc:literal])+
            $(#[field($($option:tt)*)])?
            $vis:vis $name:ident: $field_type:ty $(as $limits:ident)? = $default:expr,
        )*}
        $(unsaved {$($(#[doc = $extra_doc:literal])* $extra_vis:vis $extra:ident: $extra_type:ty,)*})?
    ) => {
        $(#[doc = $help])+
        #[derive($($derive),*)]
        $(#[$marker])?
        pub struct $type {
            $($(#[doc = $doc])+ $vis $name: $field_type,)*
            $($($(#[doc = $extra_doc])* $extra_vis $extra: $extra_type,)*)?
        }

        impl $type {
            pub(crate) fn defaults() -> Self {
                Self { $($name: $default,)* $($($extra: Default::default(),)*)? }
            }
        }

        impl $crate::model::field::Data for $type {
            type Limits = ();

            fn kind((): ()) -> $crate::model::field::Kind {
                $crate::model::field::Kind::Record($crate::model::Record::schema(&Self::defaults()))
            }

            fn to_value(&self) -> $crate::model::Value {
                $crate::model::Value::Record($crate::model::Record::entries(self))
            }

            fn from_value(value: $crate::model::Value) -> Option<Self> {
                let $crate::model::Value::Record(mut entries) = value else { return None };
                let mut record = Self::defaults();
                $crate::model::Record::update(&mut record, &mut entries);
                Some(record)
            }
        }

        record! {
            impl $type {
                $(#[doc = $help])+
                Self as $file_name {
                    $($(#[doc = $doc])+ $(#[field($($option)*)])? $name: $field_type $(as $limits)? = $default,)*
                }
            }
        }
    };

    // Each variant of an enum has a schema of its own.
    (
        impl $type:ident {$(
            $(#[doc = $help:literal])+
            $($variant:ident)::+ as $file_name:literal {$(
                $(#[doc = $doc:literal])+
                $(#[field($($option:ident $(($($argument:expr),*))?),*)])?
                $name:ident: $field_type:ty $(as $limits:ident)? = $default:expr,
            )*}
        )+}
    ) => {
        impl $crate::model::Record for $type {
            fn schema(&self) -> &'static $crate::model::field::Schema {
                use $crate::model::field::Schema;
                match self {$(
                    $($variant)::+ { .. } => {
                        static SCHEMA: std::sync::LazyLock<Schema> = std::sync::LazyLock::new(|| {
                            let fields = [$($crate::model::field::member!(
                                declare [$($limits)?] $name: $field_type = $default, concat!($($doc),+),
                                $($(.$option($($($argument),*)?))*)?
                            )),*];
                            Schema::new($file_name, concat!($($help),+), fields.concat())
                        });
                        &SCHEMA
                    }
                )+}
            }

            fn put(&self, entries: &mut $crate::model::field::Entries) {
                match self {$(
                    $($variant)::+ { $($name,)* .. } => {
                        $($crate::model::field::member!(put [$($limits)?] $name: $field_type = $default, entries);)*
                    }
                )+}
            }

            fn update(&mut self, entries: &mut $crate::model::field::Entries) {
                match self {$(
                    $($variant)::+ { $($name,)* .. } => {
                        $($crate::model::field::member!(update [$($limits)?] $name, entries);)*
                    }
                )+}
            }
        }
    };
}
pub(crate) use record;

/// The part of [`record!`] that differs between a flat member and a plain one.
macro_rules! member {
    (declare [flat] $name:ident: $type:ty = $default:expr, $help:expr,) => {
        $crate::model::Record::schema(&$default).fields.clone()
    };
    (declare [$($limits:ident)?] $name:ident: $type:ty = $default:expr, $help:expr, $($options:tt)*) => {{
        use $crate::model::field::{Data, Field};
        let kind = <$type>::kind({ $($limits)? });
        vec![Field::new(stringify!($name), $help, kind, <$type>::to_value(&$default)) $($options)*]
    }};
    (put [flat] $name:ident: $type:ty = $default:expr, $entries:ident) => {
        $crate::model::Record::put($name, $entries)
    };
    (put [$($limits:ident)?] $name:ident: $type:ty = $default:expr, $entries:ident) => {
        if <$type as PartialEq>::ne($name, &$default) {
            $entries.push(stringify!($name), $crate::model::field::Data::to_value($name));
        }
    };
    (update [flat] $name:ident, $entries:ident) => {
        $crate::model::Record::update($name, $entries)
    };
    (update [$($limits:ident)?] $name:ident, $entries:ident) => {
        if let Some(value) = $entries.take(stringify!($name)).and_then($crate::model::field::Data::from_value) {
            *$name = value;
        }
    };
}
pub(crate) use member;

record! {
    impl Point {
        /// A place.
        Self as "Point" {
            /// The left edge.
            #[field(required)]
            x: i32 as COORDINATE = 0,
            /// The top edge, with y growing downward.
            #[field(required)]
            y: i32 as COORDINATE = 0,
        }
    }
}

record! {
    impl Size {
        /// An extent.
        Self as "Size" {
            /// The width.
            #[field(required)]
            w: i32 as LENGTH = 1,
            /// The height.
            #[field(required)]
            h: i32 as LENGTH = 1,
        }
    }
}

impl Record for Rect {
    fn schema(&self) -> &'static Schema {
        static SCHEMA: std::sync::LazyLock<Schema> = std::sync::LazyLock::new(|| {
            let parts = [Point::ZERO.schema(), Size::UNIT.schema()];
            Schema::new("Rect", "A rectangle.", parts.map(|part| part.fields.clone()).concat())
        });
        &SCHEMA
    }

    fn put(&self, entries: &mut Entries) {
        self.corner().put(entries);
        self.size().put(entries);
    }

    fn update(&mut self, entries: &mut Entries) {
        let mut corner = self.corner();
        let mut size = self.size();
        corner.update(entries);
        size.update(entries);
        *self = Self::at(corner, size);
    }
}
