//! Reads RON that is spelled as the writer spells it, several times as fast as the `ron` crate can.
//!
//! It gives up at anything else, whether that is wrong or only unusual, and says nothing of why. The `ron` crate then
//! reads the file, and so it alone decides what RON is and what is wrong with a file.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use crate::files::fields;
use crate::model::field::{Entries, Schema};

/// A whole number of so many digits is exact as an `f64`.
const MOST_DIGITS: usize = 15;

pub fn read(text: &str, schema: &'static Schema) -> Option<Entries> {
    let mut source = Plain { text, at: 0 };
    let entries = fields::read(&mut source, schema, &[]).ok()?;
    (source.peek().is_none() && source.at == text.len()).then_some(entries)
}

#[derive(Debug)]
struct NotPlain;

impl fmt::Display for NotPlain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("not in standard form")
    }
}

impl std::error::Error for NotPlain {}

impl de::Error for NotPlain {
    fn custom<T>(_: T) -> Self {
        Self
    }
}

type Result<T> = std::result::Result<T, NotPlain>;

struct Plain<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Plain<'a> {
    fn byte(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    /// Passes over spaces and `//` comments, and gives the first byte of the next token.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match self.byte()? {
                b' ' | b'\n' | b'\t' => self.at += 1,
                b'/' => self.at += self.comment_length()?,
                byte => return Some(byte),
            }
        }
    }

    #[cold]
    fn comment_length(&self) -> Option<usize> {
        Some(self.text[self.at..].strip_prefix("//")?.find('\n')? + 2)
    }

    fn take(&mut self, wanted: u8) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, wanted: u8) -> Result<()> {
        if self.take(wanted) { Ok(()) } else { Err(NotPlain) }
    }

    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        while self.byte().is_some_and(&is_wanted) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    /// It is empty if no name comes next.
    fn name(&mut self) -> &'a str {
        let begins = self.peek().is_some_and(|byte| byte.is_ascii_alphabetic());
        self.take_while(|byte| begins && (byte.is_ascii_alphanumeric() || byte == b'_'))
    }

    fn number(&mut self) -> Result<f64> {
        let sign = if self.take(b'-') { -1.0 } else { 1.0 };
        let start = self.at;
        let whole = self.take_while(|byte| byte.is_ascii_digit());
        if whole.is_empty() || whole.len() > MOST_DIGITS {
            return Err(NotPlain);
        }
        if self.byte() != Some(b'.') {
            return Ok(sign * whole.bytes().fold(0, |sum, digit| 10 * sum + i64::from(digit - b'0')) as f64);
        }
        self.at += 1;
        self.take_while(|byte| byte.is_ascii_digit());
        self.text[start..self.at].parse().map(|size: f64| sign * size).map_err(|_| NotPlain)
    }

    /// With nothing escaped.
    fn quoted(&mut self) -> Result<&'a str> {
        self.expect(b'"')?;
        let rest = &self.text[self.at..];
        let text = &rest[..memchr::memchr2(b'"', b'\\', rest.as_bytes()).ok_or(NotPlain)?];
        self.at += text.len() + 1;
        if rest[text.len()..].starts_with('"') { Ok(text) } else { Err(NotPlain) }
    }

    fn between<T>(&mut self, [open, close]: [u8; 2], read: impl FnOnce(Items<'_, 'a>) -> Result<T>) -> Result<T> {
        self.expect(open)?;
        let value = read(Items { source: self, close })?;
        self.expect(close)?;
        Ok(value)
    }
}

impl<'a> Deserializer<'a> for &mut Plain<'a> {
    type Error = NotPlain;

    /// Only a number is read with no word of what it is.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.number()?)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.name().parse().map_err(|_| NotPlain)?)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.quoted()?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.name())
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let start = self.at;
        match self.name() {
            "None" => visitor.visit_none(),
            "Some" => self.between(*b"()", |items| visitor.visit_some(items.source)),
            _ => {
                self.at = start;
                visitor.visit_some(self)
            }
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.between(*b"[]", |items| visitor.visit_seq(items))
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.between(*b"()", |items| visitor.visit_seq(items))
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.between(*b"{}", |items| visitor.visit_map(items))
    }

    fn deserialize_struct<V: Visitor<'a>>(self, name: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        let given = self.name();
        if !given.is_empty() && given != name {
            return Err(NotPlain);
        }
        self.between(*b"()", |items| visitor.visit_map(items))
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self)
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char bytes byte_buf unit unit_struct newtype_struct tuple_struct ignored_any
    }
}

/// What is between two brackets.
struct Items<'s, 'a> {
    source: &'s mut Plain<'a>,
    close: u8,
}

impl<'a> Items<'_, 'a> {
    fn has_more(&mut self) -> bool {
        self.source.peek() != Some(self.close)
    }

    /// Reads a value and its comma, which the last may lack.
    #[inline]
    fn value<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        let value = seed.deserialize(&mut *self.source)?;
        if self.has_more() {
            self.source.expect(b',')?;
        }
        Ok(value)
    }
}

impl<'a> SeqAccess<'a> for Items<'_, 'a> {
    type Error = NotPlain;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.has_more().then(|| self.value(seed)).transpose()
    }
}

impl<'a> MapAccess<'a> for Items<'_, 'a> {
    type Error = NotPlain;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.has_more().then(|| seed.deserialize(&mut *self.source)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        self.source.expect(b':')?;
        self.value(seed)
    }
}

impl<'a> EnumAccess<'a> for &mut Plain<'a> {
    type Error = NotPlain;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<(S::Value, Self)> {
        Ok((seed.deserialize(&mut *self)?, self))
    }
}

impl<'a> VariantAccess<'a> for &mut Plain<'a> {
    type Error = NotPlain;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value> {
        self.between(*b"()", |items| seed.deserialize(items.source))
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, _: V) -> Result<V::Value> {
        Err(NotPlain)
    }

    fn struct_variant<V: Visitor<'a>>(self, _: &[&str], _: V) -> Result<V::Value> {
        Err(NotPlain)
    }
}
