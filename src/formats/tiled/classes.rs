//! The classes of a Tiled project, whose members are the defaults of properties.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use roxmltree::Node;
use serde::Deserialize;

use super::load::{self, load};
use super::properties::{Members, Value};
use super::xml_in::{FromXml, Parsed, all, text};
use crate::files::{self, Error, has_extension};
use crate::formats::{Foreign, parse_json};

/// Classes can hold each other, and each use copies their members, so a small project could fill any memory.
const MOST_DEPTH: usize = 64;
const MOST_BYTES: usize = 256 << 20;

/// What has a class. A project says which of these each class is for.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Usage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Class>,
    /// Where the classes of objects were before Tiled 1.9.
    object_types_file: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Class {
    name: String,
    #[serde(alias = "properties")]
    members: Members,
    use_as: Vec<String>,
}

impl Class {
    /// Old projects do not say which classes are for properties, since all were.
    fn suits(&self, usage: Usage) -> bool {
        matches!(usage, Usage::Property) || self.use_as.iter().any(|one| one == <&str>::from(usage))
    }
}

#[derive(Deserialize)]
struct ObjectTypes(Vec<Class>);

impl FromXml for ObjectTypes {
    const ROOTS: &[&str] = &["objecttypes"];

    fn from_xml(node: Node) -> Parsed<Self> {
        let member = |node: Node| {
            let [name, kind, default] = ["name", "type", "default"].map(|name| text(node, name).unwrap_or_default());
            Ok((name, Value::plain(&kind, &default)))
        };
        let class = |node: Node| {
            let members = Members(all(node, "property", member)?.into_iter().collect());
            Ok(Class { name: text(node, "name").unwrap_or_default(), members, use_as: Vec::new() })
        };
        all(node, "objecttype", class).map(Self)
    }
}

#[derive(Default)]
pub struct Classes {
    /// Classes for different things may share a name.
    by_name: BTreeMap<String, Vec<Class>>,
    spent: Cell<usize>,
}

/// The project files in the folder of `file`, or else in the nearest above it that has any, by name.
pub fn projects_of(file: &Path) -> Vec<PathBuf> {
    let projects_in = |folder: &Path| {
        let entries = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        let mut projects: Vec<_> =
            entries.filter(|path| has_extension(path, "tiled-project") && path.is_file()).collect();
        projects.sort();
        (!projects.is_empty()).then_some(projects)
    };
    files::absolute(file).ancestors().skip(1).find_map(projects_in).unwrap_or_default()
}

impl Classes {
    /// Reads `project`, which the file `from` belongs to.
    pub fn read(from: &Path, project: &Path, source: &mut Foreign) -> Result<Self, Error> {
        let text = load::text(from, project, "project", source)?;
        let Project { property_types: mut classes, object_types_file } = parse_json(project, &text)?;
        if !object_types_file.is_empty() {
            classes.extend(object_types(project, &object_types_file, source)?);
        }
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for class in classes.into_iter().filter(|class| !class.name.is_empty()) {
            by_name.entry(class.name.clone()).or_default().push(class);
        }
        Ok(Self { by_name, spent: Cell::new(0) })
    }

    /// `own`, with the defaults of `class` and of the classes of its values.
    pub fn fill(&self, class: Option<&str>, usages: &[Usage], own: &Members) -> Result<Members, String> {
        self.fill_at(class.unwrap_or_default(), usages, own, 0)
    }

    fn fill_at(&self, class: &str, usages: &[Usage], own: &Members, depth: usize) -> Result<Members, String> {
        if depth > MOST_DEPTH {
            return Err(format!("the class \"{class}\" holds itself, or classes nest more than {MOST_DEPTH} deep"));
        }
        let mut named = self.by_name.get(class).into_iter().flatten();
        let known = named.find(|class| usages.iter().any(|&usage| class.suits(usage)));
        let defaults = known.map(|class| class.members.clone()).unwrap_or_default();
        self.spend(defaults.bytes())?;
        let mut members = own.over(defaults);
        for value in members.0.values_mut() {
            self.fill_value(value, depth)?;
        }
        Ok(members)
    }

    fn fill_value(&self, value: &mut Value, depth: usize) -> Result<(), String> {
        match value {
            Value::Class { name, members } => *members = self.fill_at(name, &[Usage::Property], members, depth + 1)?,
            Value::List(items) => items.iter_mut().try_for_each(|item| self.fill_value(item, depth + 1))?,
            Value::Text(_) | Value::Object(_) => {}
        }
        Ok(())
    }

    fn spend(&self, bytes: usize) -> Result<(), String> {
        self.spent.set(self.spent.get() + bytes);
        if self.spent.get() > MOST_BYTES {
            return Err(format!("the defaults of classes come to more than {} MiB, the limit", MOST_BYTES >> 20));
        }
        Ok(())
    }
}

/// Tiled opens a project whose object types are gone, and they often lie outside what is shared of a game.
fn object_types(project: &Path, written: &str, source: &mut Foreign) -> Result<Vec<Class>, Error> {
    let file = files::resolve(project, written);
    if !file.is_file() {
        source.notes.add(format!("The object types in {} are missing, so they give no defaults", files::shown(&file)));
        source.files.insert(file);
        return Ok(Vec::new());
    }
    let ObjectTypes(classes) = load(project, &file, "object types", source)?;
    let use_as = [Usage::Object, Usage::Tile].map(|usage| <&str>::from(usage).to_string());
    Ok(classes.into_iter().map(|class| Class { use_as: use_as.to_vec(), ..class }).collect())
}
