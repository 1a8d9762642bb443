//! Custom properties, with as much of their types as an import needs.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use crate::model::Props;

/// The properties of one thing, or the members of a class.
#[derive(Clone, Default, PartialEq)]
pub struct Members(pub BTreeMap<String, Value>);

#[derive(Clone, PartialEq)]
pub enum Value {
    Text(String),
    /// An object's id, or 0 for none.
    Object(u32),
    /// A file holds only the members that differ from the class's.
    Class {
        name: String,
        members: Members,
    },
    List(Vec<Value>),
}

impl Value {
    /// One that is no class or list, of the type that Tiled calls `kind`.
    pub fn plain(kind: &str, text: &str) -> Self {
        match text.parse() {
            Ok(id) if kind == "object" => Self::Object(id),
            _ => Self::Text(text.into()),
        }
    }

    /// From a property or an item of a list, which has its type beside its value.
    fn from_row(row: &Json) -> Self {
        let [kind, class] = ["type", "propertytype"].map(|field| row[field].as_str().unwrap_or_default());
        // A project spells it with a capital.
        Self::from_json(kind, row["propertyType"].as_str().unwrap_or(class), &row["value"])
    }

    fn from_json(kind: &str, class: &str, json: &Json) -> Self {
        let item = |item: &Json| match item.get("value") {
            Some(_) => Self::from_row(item),
            None => Self::from_json("", "", item),
        };
        match json {
            Json::Object(_) => Self::Class { name: class.into(), members: Members::from_json(json) },
            Json::Array(items) => Self::List(items.iter().map(item).collect()),
            Json::String(text) => Self::plain(kind, text),
            Json::Null => Self::plain(kind, ""),
            other => Self::plain(kind, &other.to_string()),
        }
    }

    /// JSON gives no types to the members of a class, so they take those of the values that they replace.
    fn over(&self, under: Option<Self>) -> Self {
        match (self, under) {
            (Self::Class { name, members }, Some(Self::Class { name: known, members: under }))
                if name.is_empty() || *name == known =>
            {
                Self::Class { name: known, members: members.over(under) }
            }
            (Self::Text(text), Some(Self::Object(_))) => Self::plain("object", text),
            _ => self.clone(),
        }
    }

    fn bytes(&self) -> usize {
        let held = match self {
            Self::Text(text) => text.len(),
            Self::Object(_) => 0,
            Self::Class { name, members } => name.len() + members.bytes(),
            Self::List(items) => items.iter().map(Self::bytes).sum(),
        };
        size_of::<Self>() + held
    }

    fn visit<'a>(&'a self, name: &'a str, visit: &mut impl FnMut(&'a str, &'a Self)) {
        match self {
            Self::Class { members, .. } => members.0.iter().for_each(|(name, value)| value.visit(name, visit)),
            Self::List(items) => items.iter().for_each(|item| item.visit(name, visit)),
            plain => visit(name, plain),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Object(id) => write!(f, "{id}"),
            Self::Class { members, .. } => {
                write!(f, "{{{}}}", members.0.iter().map(|(name, value)| format!("{name}: {value}")).join(", "))
            }
            Self::List(items) => write!(f, "[{}]", items.iter().join(", ")),
        }
    }
}

impl Members {
    /// They are a list of rows or, in a class's value and before Tiled 1.2, a dictionary.
    fn from_json(json: &Json) -> Self {
        let entries = json.as_object().into_iter().flatten();
        let entries = entries.map(|(name, value)| (name.clone(), Value::from_json("", "", value)));
        let rows = json.as_array().into_iter().flatten();
        let rows = rows.map(|row| (row["name"].as_str().unwrap_or_default().into(), Value::from_row(row)));
        Self(entries.chain(rows).collect())
    }

    /// These, and those of `under` that they do not replace.
    pub fn over(&self, mut under: Self) -> Self {
        for (name, value) in &self.0 {
            let replaced = under.0.remove(name);
            under.0.insert(name.clone(), value.over(replaced));
        }
        under
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(name, value)| size_of::<String>() + name.len() + value.bytes()).sum()
    }

    /// Every value that is no class or list, at any depth, with the nearest name.
    pub fn leaves(&self) -> Vec<(&str, &Value)> {
        let mut leaves = Vec::new();
        for (name, value) in &self.0 {
            value.visit(name, &mut |name, leaf| leaves.push((name, leaf)));
        }
        leaves
    }

    /// Every value as text. A class's members are named `outer.inner`, and a list has commas between its items.
    pub fn to_props(&self) -> Props {
        let mut props = Props::new();
        for (name, value) in &self.0 {
            match value {
                Value::Class { members, .. } if !members.0.is_empty() => {
                    props.extend(members.to_props().into_iter().map(|(inner, text)| (format!("{name}.{inner}"), text)));
                }
                Value::Class { .. } => props.extend([(name.clone(), String::new())]),
                Value::List(items) => props.extend([(name.clone(), items.iter().join(", "))]),
                plain => props.extend([(name.clone(), plain.to_string())]),
            }
        }
        props
    }
}

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::from_json(&Json::deserialize(deserializer)?))
    }
}
