//! Fields as typed properties, beside the designer's own texts.

use serde_json::Value;

use crate::formats::engines::fields::Field;
use crate::formats::tiled::export::tree::{Properties, Property};
use crate::formats::tiled::native::legible;
use crate::model::Props;

/// pytmx refuses a whole map if a property has one of these names.
const RESERVED: &str = "allow_duplicate_names apply_transformations as_points background_color closed color columns \
    custom_property_filename custom_types data draworder filename firstgid from_xml_string gid gidmap height \
    hexsidelength id image image_loader imagemap images invert_y layernames layers load_all_tiles map_gid map_gid2 \
    margin maxgid name nextobjectid objectgroups objects objects_by_id objects_by_name offset offsetx offsety opacity \
    optional_gids orientation parallaxx parallaxy parent parse_json parse_xml points properties reload_images \
    renderorder rotation set_tile_properties source spacing staggeraxis staggerindex template tile_properties \
    tilecount tiledgidmap tiledversion tileheight tiles tilesets tilewidth trans type version visible visible_layers \
    visible_object_groups visible_tile_layers width x y";

/// A prop whose name is taken, by a field or by a loader, has `prop_` put before it.
pub fn properties(fields: Vec<Field>, props: &Props) -> Properties {
    let mut all = Properties(fields.into_iter().map(|Field { name, value }| (name, of_value(value))).collect());
    for (name, text) in props {
        let mut name = legible(name);
        while is_reserved(&name) || all.0.contains_key(&name) {
            name.insert_str(0, "prop_");
        }
        all.0.insert(name, of_value(text.as_str().into()));
    }
    all
}

fn is_reserved(name: &str) -> bool {
    let is_method = ["_", "get_", "add_", "register_", "iter_"].iter().any(|start| name.starts_with(start));
    name.is_empty() || is_method || RESERVED.split_whitespace().any(|word| word == name)
}

pub fn of_value(value: Value) -> Property {
    let kind = match &value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "int",
        _ => "string",
    };
    Property { kind, value }
}
