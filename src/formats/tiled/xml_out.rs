//! Writes a map of object layers as TMX.

use std::fmt::Display;

use super::schema::{Object, Properties, Tile, TiledMap, Tileset, property_type};

/// An element whose children are already written. Its values are escaped, so that no text can become markup.
struct Element {
    name: &'static str,
    attributes: String,
    children: String,
}

impl Element {
    fn new(name: &'static str) -> Self {
        Self { name, attributes: String::new(), children: String::new() }
    }

    fn with(mut self, name: &str, value: impl Display) -> Self {
        self.attributes += &format!(" {name}=\"");
        for c in value.to_string().chars() {
            match c {
                '<' => self.attributes += "&lt;",
                '>' => self.attributes += "&gt;",
                '&' => self.attributes += "&amp;",
                '"' => self.attributes += "&quot;",
                '\'' => self.attributes += "&apos;",
                // A reader would turn these into spaces.
                '\t' | '\n' | '\r' => self.attributes += &format!("&#{};", u32::from(c)),
                _ => self.attributes.push(c),
            }
        }
        self.attributes.push('"');
        self
    }

    fn with_some(self, name: &str, value: Option<impl Display>) -> Self {
        let Some(value) = value else { return self };
        self.with(name, value)
    }

    fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for child in children {
            for line in child.text().split_inclusive('\n') {
                self.children.extend([" ", line]);
            }
        }
        self
    }

    fn text(self) -> String {
        let Self { name, attributes, children } = self;
        // These two keep their end tags, so that exporting a level again changes no line of its map.
        if children.is_empty() && !matches!(name, "tileset" | "objectgroup") {
            return format!("<{name}{attributes}/>\n");
        }
        format!("<{name}{attributes}>\n{children}</{name}>\n")
    }
}

pub fn write(map: &TiledMap, next_object: u32) -> Vec<u8> {
    let layers = map.layers.iter().map(|layer| {
        let group = Element::new("objectgroup").with("name", &layer.name).with("draworder", "index");
        group.holding(layer.objects.iter().map(object))
    });
    let root = Element::new("map")
        .with("version", "1.8")
        .with_some("orientation", map.orientation.as_ref())
        .with("renderorder", "right-down")
        .with("width", map.width)
        .with("height", map.height)
        .with("tilewidth", map.tilewidth)
        .with("tileheight", map.tileheight)
        .with_some("backgroundcolor", map.backgroundcolor.as_ref())
        .with("nextobjectid", next_object)
        .holding(properties(&map.properties))
        .holding(map.tilesets.iter().map(tileset))
        .holding(layers);
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", root.text()).into()
}

fn tileset(tileset: &Tileset) -> Element {
    Element::new("tileset")
        .with("firstgid", tileset.firstgid)
        .with("name", &tileset.name)
        .with("tilewidth", tileset.tilewidth)
        .with("tileheight", tileset.tileheight)
        .with("tilecount", tileset.tilecount)
        .with("columns", 0)
        .holding(tileset.tiles.iter().map(tile))
}

fn tile(tile: &Tile) -> Element {
    let image = Element::new("image").with("width", tile.imagewidth).with("height", tile.imageheight);
    let image = image.with_some("source", tile.image.as_ref());
    Element::new("tile").with("id", tile.id).holding(properties(&tile.properties)).holding([image])
}

fn object(object: &Object) -> Element {
    Element::new("object")
        .with("id", object.id)
        .with_some("name", object.name.as_ref())
        // Tiled 1.8 drops `class`, and every version reads `type`.
        .with_some("type", object.kind.as_ref())
        .with_some("gid", object.gid)
        .with("x", object.x)
        .with("y", object.y)
        .with_some("width", object.width)
        .with_some("height", object.height)
        .holding(properties(&object.properties))
}

fn properties(Properties(props): &Properties) -> Option<Element> {
    let rows = props.iter().map(|(name, value)| {
        let kind = Some(property_type(name)).filter(|&kind| kind != "string");
        Element::new("property").with("name", name).with_some("type", kind).with("value", value)
    });
    (!props.is_empty()).then(|| Element::new("properties").holding(rows))
}
