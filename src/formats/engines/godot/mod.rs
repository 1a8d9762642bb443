//! A Godot 4 project that runs. Its scripts are in `godot/`.

mod levels;
mod omissions;
mod sprites;
mod text;
mod things;
mod tiles;

use std::collections::BTreeSet;

use itertools::Itertools;

use self::text::{Literal, level_path, quoted};
use super::{Parcel, in_level};
use crate::model::{Button, Named, Project, Settings, limits};
use crate::picture::palette;

const SCRIPTS: [(&str, &str); 4] = [
    ("boxed_sprite.gd", include_str!("../../../../godot/boxed_sprite.gd")),
    ("level.gd", include_str!("../../../../godot/level.gd")),
    ("player.gd", include_str!("../../../../godot/player.gd")),
    ("route.gd", include_str!("../../../../godot/route.gd")),
];

pub fn export(project: &Project, title: &str) -> Result<Parcel, String> {
    let mut parcel = Parcel::default();
    SCRIPTS.iter().for_each(|(name, script)| parcel.put(format!("scripts/{name}"), *script));
    let all_levels = || project.levels().map(|(_, level)| level);
    let players: BTreeSet<_> = all_levels().map(|level| level.player()).collect();
    let tilesets: BTreeSet<_> = all_levels().flat_map(|level| level.tiles()).map(|layer| &layer.tileset).collect();
    for (name, sprite) in project.sprites().iter() {
        if let Some(sheet) = &sprite.sheet {
            parcel.put_picture(&format!("art/{name}.png"), &sheet.to_pixels())?;
        }
        parcel.put(format!("sprites/{name}.tscn"), sprites::scene(name, sprite));
        if players.contains(name) {
            parcel.put(format!("players/{name}.tscn"), sprites::player_scene(name, sprite));
        }
        if tilesets.contains(name) {
            parcel.put(format!("tilesets/{name}.tres"), tiles::tileset(name, sprite));
        }
    }
    for ((name, level), (next, _)) in project.levels().zip(project.levels().skip(1).chain(project.levels())) {
        parcel.put(format!("levels/{name}.tscn"), levels::scene(project, name, level, next).map_err(in_level(name))?);
    }
    if let Some((first, level)) = project.levels().next() {
        parcel.put("project.godot", settings(title, first, level.settings()));
    }
    parcel.notes.extend(omissions::note(project));
    Ok(parcel)
}

fn settings(title: &str, first_level: &str, level: &Settings) -> String {
    let actions = Button::ALL.iter().map(|&button| action(button)).join("\n");
    format!(
        r#"config_version=5

[application]

config/name={title}
run/main_scene={first_level}
run/flush_stdout_on_print=true

[display]

window/size/viewport_width={width}
window/size/viewport_height={height}
window/size/window_width_override=1280
window/size/window_height_override=720
window/stretch/mode="viewport"

[input]

{actions}

[physics]

common/physics_ticks_per_second={rate}

[rendering]

renderer/rendering_method="gl_compatibility"
textures/canvas_textures/default_texture_filter=0
environment/defaults/default_clear_color={void}
2d/snap/snap_2d_transforms_to_pixel=true
"#,
        title = quoted(title),
        first_level = level_path(first_level),
        width = level.view.w,
        height = level.view.h,
        rate = limits::TICKS_PER_SECOND,
        void = palette::VOID.literal(),
    )
}

/// The numbers are those of Godot's `Key` and `JoyButton`.
fn action(button: Button) -> String {
    const LEFT_ARROW: u32 = 4_194_319;
    let (keys, pad) = match button {
        Button::Left => (vec![LEFT_ARROW, 'A'.into()], 13),
        Button::Up => (vec![LEFT_ARROW + 1, 'W'.into()], 11),
        Button::Right => (vec![LEFT_ARROW + 2, 'D'.into()], 14),
        Button::Down => (vec![LEFT_ARROW + 3, 'S'.into()], 12),
        Button::Jump => (vec![' '.into()], 0),
        Button::Fire => (vec!['X'.into()], 2),
        Button::Dash => (vec!['C'.into()], 1),
    };
    let keys = keys.iter().map(|key| format!(r#"Object(InputEventKey,"device":-1,"physical_keycode":{key})"#));
    let events = keys.chain([format!(r#"Object(InputEventJoypadButton,"device":-1,"button_index":{pad})"#)]).join(", ");
    format!(r#"{}={{"deadzone": 0.5, "events": [{events}]}}"#, button.name().to_lowercase())
}
