//! The names by which a part of a file can be given a meaning.

use crate::model::Props;

const MOST_NAME_BYTES: usize = 255;

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Labels {
    /// Of a tile: `tileset#7`, by the number that its tileset has for it, and then the number that the map has.
    pub numbers: Vec<String>,
    /// Its own, with those of its tile, template or class.
    pub properties: Vec<Property>,
    /// An object's, shape's, slice's or IntGrid value's name, or a character.
    pub name: Option<String>,
    /// A class or an entity, or an IntGrid value's number.
    pub class: Option<String>,
    pub layer_properties: Vec<Property>,
    /// Its layer's name and class, and then the groups round that.
    pub layers: Vec<String>,
    /// Names that only suggest what it is, best first: its tags, or its template's, picture's or tileset's.
    pub hints: Vec<String>,
    pub kind: LabelKind,
}

/// As `name:value`, which is how a meaning is given to it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Property {
    text: String,
    colon: usize,
}

impl Property {
    pub fn new(name: &str, value: &str) -> Self {
        Self { text: format!("{name}:{value}"), colon: name.len() }
    }

    pub fn each_of(props: &Props) -> Vec<Self> {
        props.iter().map(|(name, value)| Self::new(name, value)).collect()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn name(&self) -> &str {
        &self.text[..self.colon]
    }

    pub fn value(&self) -> &str {
        &self.text[self.colon + 1..]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum LabelKind {
    #[default]
    Object,
    Tile,
    /// A tile that has collision shapes of its own, or a cell of an IntGrid.
    ShapedTile,
    /// One collision shape of a tile.
    Shape,
    /// Art that follows from something else, and is never guessed to have a meaning.
    Decoration,
    Character,
    Slice,
}

impl Labels {
    pub fn new(kind: LabelKind, layers: impl IntoIterator<Item = String>) -> Self {
        Self { kind, layers: layers.into_iter().collect(), ..Self::default() }
    }

    pub fn with_properties(mut self, props: &Props) -> Self {
        self.properties.extend(Property::each_of(props));
        self
    }

    /// The same part, on the layer that `other` is on.
    pub fn on_layer_of(self, other: &Self) -> Self {
        Self { layer_properties: other.layer_properties.clone(), layers: other.layers.clone(), ..self }
    }

    /// The names that are its own, from the one that wins to the one that loses.
    pub fn own(&self) -> impl Iterator<Item = &str> {
        let properties = self.properties.iter().map(Property::text);
        let names = self.name.iter().chain(&self.class).map(String::as_str);
        self.numbers.iter().map(String::as_str).chain(properties).chain(names)
    }

    /// Those that it has from its layer.
    pub fn shared(&self) -> impl Iterator<Item = &str> {
        self.layer_properties.iter().map(Property::text).chain(self.layers.iter().map(String::as_str))
    }

    pub fn in_order(&self) -> impl Iterator<Item = &str> {
        self.own().chain(self.shared())
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        self.in_order().chain(self.hints.iter().map(String::as_str)).map(bytes_of_text).sum()
    }
}

/// Roughly the memory that a copy takes.
pub fn bytes_of_props(props: &Props) -> usize {
    props.iter().map(|(name, value)| bytes_of_text(name) + bytes_of_text(value)).sum()
}

fn bytes_of_text(text: &str) -> usize {
    size_of::<String>() + text.len()
}

/// The start of a name that many parts get a copy of, and that is not worth refusing a file for.
pub fn shortened_name(name: &str) -> &str {
    &name[..name.floor_char_boundary(MOST_NAME_BYTES)]
}

/// For a name that every tile of a tileset may get a copy of.
pub fn check_shared_name(name: &str) -> Result<(), String> {
    if name.len() > MOST_NAME_BYTES {
        return Err(format!("the name \"{name:.20}…\" is past the limit of {MOST_NAME_BYTES} bytes"));
    }
    Ok(())
}
