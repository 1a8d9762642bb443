//! Small Tiled maps, drawn in text.

use serde_json::Value;

use crate::sandbox::{Sandbox, items};

/// A map of 16 px cells, with a tileset `blocks` of four tiles. The second is a slope, and the third looks like spikes.
#[derive(Clone, Default)]
pub struct Map {
    layers: String,
    tiles: String,
    size: [usize; 2],
}

impl Map {
    /// Each digit is a tile, from 1.
    pub fn cells(mut self, name: &str, rows: &[&str]) -> Self {
        self.size = [rows[0].len(), rows.len()];
        let cells: Vec<_> = rows.concat().chars().map(|cell| cell.to_digit(10).unwrap_or(0).to_string()).collect();
        let [w, h] = self.size;
        let id = self.layers.matches("name=").count() + 1;
        self.layers += &format!(
            r#"<layer id="{id}" name="{name}" width="{w}" height="{h}"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        );
        self
    }

    pub fn objects(mut self, name: &str, objects: &[String]) -> Self {
        self.layers += &format!(r#"<objectgroup name="{name}">{}</objectgroup>"#, objects.concat());
        self
    }

    /// Gives the tile with this digit properties such as `collides=true`.
    pub fn tile(mut self, digit: u32, properties: &[&str]) -> Self {
        self.tiles += &format!(r#"<tile id="{}">{}</tile>"#, digit - 1, self::properties(properties));
        self
    }

    pub fn tileset_has(mut self, xml: &str) -> Self {
        self.tiles += xml;
        self
    }

    pub fn save(&self, sandbox: &Sandbox, file: &str) {
        let Self { layers, tiles, size: [w, h] } = self;
        if !sandbox.path("art/blocks.png").exists() {
            let row = |y: usize| {
                let is_art = |x: usize| match x / 16 {
                    1 => x % 16 + y >= 15,
                    2 => y >= 8 + 2 * (x % 8).abs_diff(4),
                    _ => true,
                };
                String::from_iter((0..64).map(|x| if is_art(x) { '#' } else { '.' }))
            };
            let rows: Vec<_> = (0..16).map(row).collect();
            sandbox.draw("art/blocks.png", &Vec::from_iter(rows.iter().map(String::as_str)));
        }
        let text = format!(
            r#"<map orientation="orthogonal" width="{w}" height="{h}" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="blocks" tilewidth="16" tileheight="16" tilecount="4" columns="4">
            <image source="blocks.png" width="64" height="16"/>{tiles}</tileset>{layers}</map>"#
        );
        sandbox.write(&format!("art/{file}"), text);
    }
}

pub const SLOPE: &str = r#"<tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>"#;

pub fn object(id: u32, class: &str, [x, y, w, h]: [i32; 4]) -> String {
    object_with(id, class, [x, y, w, h], "")
}

pub fn object_with(id: u32, class: &str, [x, y, w, h]: [i32; 4], inside: &str) -> String {
    format!(r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{w}" height="{h}">{inside}</object>"#)
}

pub fn properties(all: &[&str]) -> String {
    let one =
        |text: &&str| text.split_once('=').map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#));
    format!("<properties>{}</properties>", String::from_iter(all.iter().filter_map(one)))
}

/// One field of each item of a list.
pub fn each(list: &Value, field: &str) -> Value {
    items(list).iter().map(|item| item[field].clone()).collect()
}
