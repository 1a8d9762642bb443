//! Things as nodes: platforms are bodies, zones are areas, and the rest are their sprites' scenes.

use super::sprites::{PER_SECOND, corners, set_area};
use super::text::{Literal, NodePath, Scene, level_path, quoted};
use crate::formats::engines::fields;
use crate::game::Stage;
use crate::geometry::{Axis, Place, Point, Rect, Size};
use crate::model::{Body, Layer, Name, Named, Path, Project, Sprite, Thing, ZoneKind, capitalised, limits};
use crate::picture::plain_color;

pub struct Placer<'a> {
    pub scene: Scene,
    pub root: NodePath,
    pub project: &'a Project,
    /// Of the level.
    pub name: &'a Name,
    pub stage: &'a Stage,
}

impl Placer<'_> {
    /// Under a node called `title`, if there are any.
    pub fn add_all(&mut self, title: &str, things: Vec<&Thing>) {
        if things.is_empty() {
            return;
        }
        let parent = self.scene.node(&self.root, title, "Node2D", None);
        for (number, thing) in (1..).zip(things) {
            let name = format!("{}{number}", capitalised(thing.layer().name()));
            let node = match thing.rect() {
                Some(rect) => {
                    let node = self.add_shape(&parent, &name, thing, rect);
                    self.add_art(&node, thing, rect.size());
                    node
                }
                None => self.add_sprite(&parent, &name, thing),
            };
            if let Some(path) = thing.path() {
                self.add_route(&node, path);
            }
        }
    }

    /// Their art is in the tile map layers.
    pub fn add_shapes_of_cells(&mut self, shapes: &[Thing]) {
        if shapes.is_empty() {
            return;
        }
        let parent = self.scene.node(&self.root, "Cells", "Node2D", None);
        for (number, shape) in (1..).zip(shapes) {
            let name = format!("{}{number}", capitalised(shape.layer().name()));
            self.add_shape(&parent, &name, shape, shape.rect().unwrap_or_default());
        }
    }

    pub fn add_parallax(&mut self, parent: &NodePath, name: &str, [across, down]: [f64; 2]) -> NodePath {
        let node = self.scene.node(parent, name.trim(), "Parallax2D", None);
        self.scene.set("scroll_scale", Place::new(across, down).literal());
        node
    }

    fn add_shape(&mut self, parent: &NodePath, name: &str, thing: &Thing, rect: Rect) -> NodePath {
        let node = if thing.layer() == Layer::Platform {
            self.begin_body(parent, name, thing)
        } else {
            self.begin_area(parent, name, thing)
        };
        let scene = &mut self.scene;
        scene.set("position", thing.at.literal());
        scene.set_metadata(fields::of_thing(thing), thing.props());
        let own = Rect::at(Point::ZERO, rect.size());
        match thing.traits().slope {
            Some(corner) => {
                scene.node(&node, "Shape", "CollisionPolygon2D", None);
                scene.set("polygon", corner.triangle(own).literal());
            }
            None => scene.rectangle(&node, "Shape", own),
        }
        // A player that is no ring meets only tops.
        if thing.layer() == Layer::Platform && !(thing.is_solid() && self.stage.rig.is_ring) {
            scene.set("one_way_collision", true);
        }
        node
    }

    fn begin_body(&mut self, parent: &NodePath, name: &str, platform: &Thing) -> NodePath {
        let class = if platform.path().is_some() { "AnimatableBody2D" } else { "StaticBody2D" };
        let node = self.scene.node(parent, name, class, Some(if platform.is_solid() { "solid" } else { "oneway" }));
        let belt = platform.traits().belt.get();
        if belt != 0.0 {
            self.scene.set("constant_linear_velocity", Place::new(belt * PER_SECOND, 0.0).literal());
        }
        node
    }

    fn begin_area(&mut self, parent: &NodePath, name: &str, thing: &Thing) -> NodePath {
        let group = match thing.zone_kind() {
            None => "goal".into(),
            Some(ZoneKind::Custom(_)) => "custom".into(),
            Some(kind) => kind.name().to_lowercase(),
        };
        let node = self.scene.node(parent, name, "Area2D", Some(&group));
        set_area(&mut self.scene);
        if let Some(kind) = thing.zone_kind() {
            self.scene.set("metadata/kind", quoted(kind.name()));
        }
        if let Some((beyond, _)) = self.project.level_beyond(self.name, thing.destination()) {
            self.scene.set("metadata/scene", level_path(beyond));
        }
        node
    }

    fn add_art(&mut self, node: &NodePath, thing: &Thing, size: Size) {
        let own = Rect::at(Point::ZERO, size);
        let tile = self.stage.sprites.of(thing);
        match (thing.sprite().zip(tile.grid()), thing.traits().slope) {
            (Some((name, grid)), None) => self.add_patches(node, name, tile, grid, size),
            (None, _) if matches!(thing.zone_kind(), Some(ZoneKind::Custom(_))) => {}
            (_, slope) => {
                let outline = slope.map_or(corners(own).to_vec(), |corner| corner.triangle(own).to_vec());
                self.scene.node(node, "Art", "Polygon2D", None);
                self.scene
                    .set("color", tile.sheet.as_ref().map_or(plain_color(thing), |sheet| sheet.average()).literal());
                self.scene.set("polygon", outline.literal());
            }
        }
    }

    /// A sheet's first and last columns are a platform's ends, and its first row is the top.
    fn add_patches(&mut self, node: &NodePath, name: &Name, tile: &Sprite, grid: Size, size: Size) {
        const TILED: u8 = 1;
        let end = if grid.w >= 3 { tile.size.w.min(size.w / 2) } else { 0 };
        let top = if grid.h >= 2 { tile.size.h.min(size.h) } else { 0 };
        let bottom = if grid.h >= 3 { tile.size.h.min(size.h - top) } else { 0 };
        let scene = &mut self.scene;
        scene.node(node, "Art", "NinePatchRect", None);
        scene.set("offset_right", format_args!("{}.0", size.w));
        scene.set("offset_bottom", format_args!("{}.0", size.h));
        scene.set_file("texture", "Texture2D", &format!("art/{name}.png"));
        for (side, margin) in [("left", end), ("top", top), ("right", end), ("bottom", bottom)] {
            scene.set(&format!("patch_margin_{side}"), margin);
        }
        scene.set("axis_stretch_horizontal", TILED);
        scene.set("axis_stretch_vertical", TILED);
    }

    fn add_sprite(&mut self, parent: &NodePath, name: &str, thing: &Thing) -> NodePath {
        let mut at = thing.at;
        let parent =
            if thing.is_backdrop() { self.add_parallax(parent, name, thing.passes_at()) } else { parent.clone() };
        let scene = &mut self.scene;
        if matches!(thing.body, Body::Scenery { repeat: true, .. }) {
            let width = self.stage.sprites.frame_of(thing).w;
            at.x = at.x.rem_euclid(width);
            scene.set("repeat_size", Point::new(width, 0).literal());
            scene.set("repeat_times", 2 * (self.stage.level.settings().view.w / width + 2));
        }
        let sprite = thing.sprite().map_or("", |name| name);
        let node = scene.instance(&parent, name, &format!("sprites/{sprite}.tscn"), Some(thing.layer().name()));
        scene.set("position", at.literal());
        for (axis, property) in [(Axis::X, "flip_h"), (Axis::Y, "flip_v")] {
            if thing.flip().on(axis) {
                scene.set(property, true);
            }
        }
        if let Some(frame) = thing.fixed_frame() {
            scene.set("frame", frame);
            scene.set("animates", false);
        }
        scene.set_metadata(fields::of_thing(thing), thing.props());
        node
    }

    fn add_route(&mut self, node: &NodePath, path: &Path) {
        let scene = &mut self.scene;
        scene.node(node, "Route", "Node", None);
        scene.set("process_physics_priority", -1);
        scene.set_script("route");
        scene.set("points", Vec::from_iter(path.points()).literal());
        scene.set("speed", format_args!("{:?}", path.speed.fixed().pixels() * PER_SECOND));
        scene.set("wait", format_args!("{:?}", limits::seconds(path.wait)));
        scene.set("time", format_args!("{:?}", limits::seconds(path.phase)));
        scene.set("loops", path.loops());
        scene.set("turns", path.turns);
    }
}
