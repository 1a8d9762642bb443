//! Reads TSX, and the tilesets inside a TMX.

use roxmltree::Node;

use super::schema::{AnimationFrame, Grid, Tile, Tileset, Vertex};
use super::wang::{WangColor, WangSet, WangTile};
use super::xml_in::{
    Fault, FromXml, Parsed, all, child, embedded, flag, layers, number, of_image, optional, parsed, properties, text,
};

/// Reads each `name` inside the child `list`.
fn listed<T>(node: Node, list: &str, name: &str, read: impl Fn(Node) -> Parsed<T>) -> Parsed<Vec<T>> {
    child(node, list).map_or(Ok(Vec::new()), |list| all(list, name, read))
}

fn tile(node: Node) -> Parsed<Tile> {
    let side = |name| child(node, "image").map_or(Ok(0), |image| number(image, name));
    let frame =
        |node: Node| Ok(AnimationFrame { tileid: number(node, "tileid")?, duration: number(node, "duration")? });
    let corner = |written: &str| if written.trim().is_empty() { Ok(-1) } else { parsed(node, "terrain", written) };
    let corners = node.attribute("terrain").into_iter().flat_map(|all| all.split(','));
    Ok(Tile {
        id: number(node, "id")?,
        kind: text(node, "type"),
        class: text(node, "class"),
        image: of_image(node, "source"),
        embedded: embedded(node),
        imagewidth: side("width")?,
        imageheight: side("height")?,
        x: number(node, "x")?,
        y: number(node, "y")?,
        width: number(node, "width")?,
        height: number(node, "height")?,
        properties: Default::default(),
        custom: properties(node),
        probability: optional(node, "probability")?,
        terrain: corners.map(corner).collect::<Parsed<_>>()?,
        objectgroup: layers(node)?.pop().map(Box::new),
        animation: listed(node, "animation", "frame", frame)?,
    })
}

impl FromXml for Tileset {
    const ROOTS: &[&str] = &["tileset"];

    fn from_xml(node: Node) -> Parsed<Self> {
        let shift = |name| child(node, "tileoffset").map_or(Ok(0.0), |offset| number(offset, name));
        Ok(Self {
            custom: properties(node),
            firstgid: number(node, "firstgid")?,
            source: text(node, "source"),
            name: text(node, "name").unwrap_or_default(),
            tilewidth: number(node, "tilewidth")?,
            tileheight: number(node, "tileheight")?,
            tilecount: number(node, "tilecount")?,
            columns: number(node, "columns")?,
            margin: number(node, "margin")?,
            spacing: number(node, "spacing")?,
            image: of_image(node, "source"),
            embedded: embedded(node),
            transparentcolor: of_image(node, "trans"),
            tileoffset: Vertex { x: shift("x")?, y: shift("y")? },
            objectalignment: text(node, "objectalignment"),
            tilerendersize: text(node, "tilerendersize"),
            fillmode: text(node, "fillmode"),
            grid: Grid { orientation: child(node, "grid").and_then(|grid| text(grid, "orientation")) },
            wangsets: listed(node, "wangsets", "wangset", wang_set)?,
            terrains: listed(node, "terraintypes", "terrain", wang_color)?,
            tiles: all(node, "tile", tile)?,
            tileproperties: Default::default(),
        })
    }
}

fn wang_set(node: Node) -> Parsed<WangSet> {
    Ok(WangSet {
        name: text(node, "name").unwrap_or_default(),
        kind: text(node, "type"),
        colors: all(node, "wangcolor", wang_color)?,
        edgecolors: all(node, "wangedgecolor", wang_color)?,
        cornercolors: all(node, "wangcornercolor", wang_color)?,
        wangtiles: all(node, "wangtile", wang_tile)?,
    })
}

fn wang_color(node: Node) -> Parsed<WangColor> {
    Ok(WangColor { name: text(node, "name").unwrap_or_default() })
}

fn wang_tile(node: Node) -> Parsed<WangTile> {
    let written = node.attribute("wangid").unwrap_or("0");
    let wangid = if written.contains(',') {
        written.split(',').map(|color| parsed::<u8>(node, "wangid", color)).collect::<Parsed<_>>()?
    } else {
        // Before Tiled 1.5 each place was a hexadecimal digit, from the lowest.
        let digits = u32::from_str_radix(written.trim_start_matches("0x"), 16)
            .map_err(|_| Fault::new(node, format!("wangid: `{written:.32}` is not a list of eight colours")))?;
        (0..8).map(|place| (digits >> (4 * place) & 0xF) as u8).collect()
    };
    let [hflip, vflip, dflip] = ["hflip", "vflip", "dflip"].map(|name| flag(node, name).unwrap_or(false));
    Ok(WangTile { tileid: number(node, "tileid")?, wangid, hflip, vflip, dflip })
}
