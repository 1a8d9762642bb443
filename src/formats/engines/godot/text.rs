//! Godot's text files for scenes and resources. The designer's text gets in only through [`quoted`].

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use itertools::Itertools;

use crate::formats::engines::fields::Field;
use crate::geometry::{Place, Point, Rect, Size};
use crate::model::{Color, Props};

/// Godot reads JSON's escapes, but no string of its own can hold a NUL.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text.replace('\0', "\u{fffd}")).to_string()
}

/// `text` as the name of a node or an animation, which cannot hold most marks.
pub fn as_name(text: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric() && !"-_ ".contains(c), "_")
}

/// The path of a level's scene, quoted.
pub fn level_path(level: &str) -> String {
    quoted(&format!("res://levels/{level}.tscn"))
}

pub trait Literal {
    fn literal(self) -> String;
}

impl Literal for Place {
    fn literal(self) -> String {
        format!("Vector2({}, {})", self.x, self.y)
    }
}

impl Literal for Point {
    fn literal(self) -> String {
        Place::from(self).literal()
    }
}

impl Literal for Size {
    fn literal(self) -> String {
        Place::from(self).literal()
    }
}

impl Literal for Color {
    fn literal(self) -> String {
        let channels = [self.r, self.g, self.b, self.a].map(|channel| format!("{:.4}", f32::from(channel) / 255.0));
        format!("Color({})", channels.join(", "))
    }
}

impl Literal for &[Point] {
    fn literal(self) -> String {
        format!("PackedVector2Array({})", self.iter().flat_map(|point| [point.x, point.y]).join(", "))
    }
}

/// A node's path from the root of its scene.
#[derive(Clone)]
pub struct NodePath(String);

#[derive(Default)]
pub struct Scene {
    /// The type and the id of each file that it names.
    outside: BTreeMap<String, (&'static str, usize)>,
    /// The id of each resource that it holds, by its type and text.
    inside: BTreeMap<(&'static str, String), usize>,
    nodes: String,
}

impl Scene {
    /// Names a file of the project, and gives the value that stands for it.
    pub fn file(&mut self, class: &'static str, path: &str) -> String {
        let next = self.outside.len() + 1;
        format!("ExtResource(\"{}\")", self.outside.entry(format!("res://{path}")).or_insert((class, next)).1)
    }

    /// Holds a resource with these lines, and gives the value that stands for it.
    pub fn resource(&mut self, class: &'static str, lines: String) -> String {
        let next = self.inside.len() + 1;
        format!("SubResource(\"{}\")", self.inside.entry((class, lines)).or_insert(next))
    }

    pub fn root(&mut self, name: &str, class: &str) -> NodePath {
        self.line(format_args!("\n[node name={} type=\"{class}\"]", quoted(&as_name(name))));
        NodePath(".".into())
    }

    /// Begins a node. What is [`Self::set`] next is its own.
    pub fn node(&mut self, parent: &NodePath, name: &str, class: &str, group: Option<&str>) -> NodePath {
        self.begin(parent, name, format!("type=\"{class}\""), group)
    }

    /// Begins a node that is another scene.
    pub fn instance(&mut self, parent: &NodePath, name: &str, path: &str, group: Option<&str>) -> NodePath {
        let scene = self.file("PackedScene", path);
        self.begin(parent, name, format!("instance={scene}"), group)
    }

    fn begin(&mut self, NodePath(parent): &NodePath, name: &str, what: String, group: Option<&str>) -> NodePath {
        let name = as_name(name);
        let groups = group.map(|group| format!(" groups=[{}]", quoted(group))).unwrap_or_default();
        self.line(format_args!("\n[node name={} parent={}{groups} {what}]", quoted(&name), quoted(parent)));
        NodePath(if parent == "." { name } else { format!("{parent}/{name}") })
    }

    pub fn set(&mut self, property: &str, value: impl Display) {
        self.line(format_args!("{property} = {value}"));
    }

    pub fn set_file(&mut self, property: &str, class: &'static str, path: &str) {
        let file = self.file(class, path);
        self.set(property, file);
    }

    pub fn set_script(&mut self, name: &str) {
        self.set_file("script", "Script", &format!("scripts/{name}.gd"));
    }

    pub fn set_metadata(&mut self, fields: Vec<Field>, props: &Props) {
        for Field { name, value } in fields {
            self.set(&format!("metadata/{name}"), value.as_str().map_or_else(|| value.to_string(), quoted));
        }
        if !props.is_empty() {
            let pairs = props.iter().map(|(name, text)| format!("{}: {}", quoted(name), quoted(text))).join(", ");
            self.set("metadata/props", format_args!("{{{pairs}}}"));
        }
    }

    /// Adds a collision shape.
    pub fn rectangle(&mut self, parent: &NodePath, name: &str, rect: Rect) {
        let shape = self.resource("RectangleShape2D", format!("size = {}\n", rect.size().literal()));
        self.node(parent, name, "CollisionShape2D", None);
        self.set("position", Place::centre_of(rect).literal());
        self.set("shape", shape);
    }

    fn line(&mut self, text: impl Display) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.nodes, "{text}");
    }

    pub fn finish(self) -> String {
        self.under("[gd_scene format=4]")
    }

    /// As a file of one resource, whose properties are those that were set.
    pub fn finish_as(mut self, class: &str) -> String {
        self.nodes.insert_str(0, "\n[resource]\n");
        self.under(&format!("[gd_resource type=\"{class}\" format=4]"))
    }

    fn under(self, heading: &str) -> String {
        let outside = self.outside.iter().map(|(path, (class, id))| {
            format!("\n[ext_resource type=\"{class}\" path={} id=\"{id}\"]\n", quoted(path))
        });
        // In the order that they were made, since one may hold another.
        let inside = self.inside.iter().sorted_by_key(|&(_, id)| id);
        let inside =
            inside.map(|((class, lines), id)| format!("\n[sub_resource type=\"{class}\" id=\"{id}\"]\n{lines}"));
        format!("{heading}\n{}{}", outside.chain(inside).join(""), self.nodes)
    }
}
