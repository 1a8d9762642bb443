//! A level as a scene, with its parts in the order that they are drawn.

use super::sprites::{PER_SECOND, corners};
use super::text::{Literal, Scene, level_path};
use super::things::Placer;
use super::tiles;
use crate::formats::engines::{fields, merged_within_limits};
use crate::game::Stage;
use crate::model::{Layer, Level, Name, Project, Thing, capitalised};
use crate::picture::palette;

/// `next` is the level that its goal leads to.
pub fn scene(project: &Project, name: &Name, level: &Level, next: &Name) -> Result<String, String> {
    let stage = Stage::new(level, project.sprites());
    let settings = level.settings();
    let mut scene = Scene::default();
    let root = scene.root(name, "Node2D");
    scene.set("process_physics_priority", 1);
    scene.set_script("level");
    scene.set("size", settings.size.literal());
    scene.set("view", settings.view.literal());
    scene.set("scroll", format_args!("{:?}", stage.scroll().map_or(0.0, |speed| speed.pixels()) * PER_SECOND));
    scene.set("next_level", level_path(next));
    scene.set_metadata(fields::of(settings, |field| field == "name"), &settings.props);
    scene.node(&root, "Sky", "Polygon2D", None);
    scene.set("color", settings.sky.unwrap_or(palette::SKY).literal());
    scene.set("polygon", corners(level.bounds()).literal());

    let mut placer = Placer { scene, root, project, name, stage: &stage };
    let scenery = |wanted: &dyn Fn(&Thing) -> bool| {
        Vec::from_iter(level.layer(Layer::Scenery).map(|(_, thing)| thing).filter(|thing| wanted(thing)))
    };
    placer.add_all("Background", scenery(&|thing| !thing.is_in_front() && stage.is_in_background(thing)));
    add_tile_layers(&mut placer, false)?;
    placer.add_all("Scenery", scenery(&|thing| !thing.is_in_front() && !stage.is_in_background(thing)));
    placer.add_shapes_of_cells(&merged_within_limits(stage.tiles.all(|_| true).map(|(_, shape)| shape), 0)?);
    for layer in [Layer::Zone, Layer::Platform, Layer::Goal, Layer::Pickup, Layer::Virus] {
        placer.add_all(&capitalised(layer.field()), level.layer(layer).map(|(_, thing)| thing).collect());
    }
    placer.scene.instance(&placer.root, "Player", &format!("players/{}.tscn", level.player()), None);
    placer.scene.set("position", stage.freed(level.start().at).literal());
    placer.scene.set_metadata(Vec::new(), level.start().props());
    placer.add_all("Foreground", scenery(&Thing::is_in_front));
    add_tile_layers(&mut placer, true)?;

    let Placer { mut scene, root, .. } = placer;
    scene.node(&root, "Camera", "Camera2D", None);
    scene.set("anchor_mode", 0);
    scene.set("process_callback", 0);
    Ok(scene.finish())
}

fn add_tile_layers(placer: &mut Placer, front: bool) -> Result<(), String> {
    let stage = placer.stage;
    for (number, layer) in (1..).zip(stage.level.tiles()).filter(|(_, layer)| layer.front == front) {
        let name = format!("Tiles{number} {}", layer.name);
        let root = placer.root.clone();
        let parent = if layer.is_backdrop() { placer.add_parallax(&root, &name, layer.passes_at()) } else { root };
        tiles::add_layer(&mut placer.scene, &parent, name.trim(), layer, stage.sprites.or_placeholder(&layer.tileset))?;
    }
    Ok(())
}
