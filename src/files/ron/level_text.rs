//! Writes a level, or some of its things.

use std::fmt::{self, Display};

use super::level::LISTS;
use super::writer::{Ron, Writer, joined};
use crate::geometry::{Edges, Rect};
use crate::model::{Body, Camera, FileComments, Flip, Layer, Level, Named, PlatformKind, Settings, Thing, ThingId};

pub fn write_level(level: &Level) -> String {
    let settings = level.settings();
    let mut writer = Writer::new("Level", &settings.comments);
    writer.field_unless(settings.name.is_empty(), "name", Ron(settings.name.as_str()));
    writer.field("size", Ron(settings.size));
    writer.field_unless(settings.view == Settings::DEFAULT_VIEW, "view", Ron(settings.view));
    match settings.camera {
        Camera::Follow => writer.field_unless(true, "camera", "Follow"),
        Camera::Scroll(speed) => writer.field("camera", format_args!("Scroll({})", Ron(speed))),
    }
    writer.field_unless(settings.edges == Edges::Inclusive, "edges", settings.edges.name());
    writer.optional("sky", settings.sky.map(|sky| format!("\"{sky}\"")));
    writer.field_unless(settings.props.is_empty(), "props", Ron(&settings.props));
    writer.line(level.start().comments(), format_args!("player: {},", Ron(level.start())));
    // Comments on a `goal: None` stay, even once there is a goal.
    if let Some(comments) = writer.field_comments("goal").filter(|_| level.goal().is_some()) {
        writer.above(&[&comments.above[..], &comments.beside].concat());
    }
    write_lists(&mut writer, level.thing(ThingId::GOAL), |layer| level.layer(layer).map(|(_, thing)| thing));
    writer.finish()
}

/// Things as text for the clipboard. A start is left out, since a level has just one.
pub fn write_things(things: &[&Thing]) -> String {
    let no_comments = FileComments::new();
    let mut writer = Writer::new("Things", &no_comments);
    let of = |layer: Layer| things.iter().copied().filter(move |thing| thing.layer() == layer);
    write_lists(&mut writer, of(Layer::Goal).next(), of);
    writer.finish()
}

fn write_lists<'a, I: Iterator<Item = &'a Thing>>(writer: &mut Writer, goal: Option<&Thing>, of: impl Fn(Layer) -> I) {
    match goal {
        Some(goal) => writer.line(goal.comments(), format_args!("goal: {},", Ron(goal))),
        None => writer.field_unless(true, "goal", "None"),
    }
    for layer in LISTS {
        writer.block(layer.field(), ['[', ']'], |writer| {
            of(layer).for_each(|thing| writer.line(thing.comments(), format_args!("{},", Ron(thing))));
        });
    }
}

impl Display for Ron<&Thing> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let thing = self.0;
        match &thing.body {
            Body::Goal { size, tile } | Body::Platform { size, tile, .. } => {
                write!(f, "({}", Ron(Rect::at(thing.at, *size)))?;
                if let Some(kind) = thing.platform_kind().filter(|&kind| kind != PlatformKind::default()) {
                    write!(f, ", kind: {}", kind.name())?;
                }
                if let Some(tile) = tile {
                    write!(f, ", tile: {}", Ron(&**tile))?;
                }
            }
            Body::Start { sprite }
            | Body::Virus { sprite, .. }
            | Body::Pickup { sprite, .. }
            | Body::Scenery { sprite, .. } => {
                write!(f, "(sprite: {}, x: {}, y: {}", Ron(&**sprite), thing.at.x, thing.at.y)?
            }
        }
        if thing.flip() != Flip::None {
            write!(f, ", flip: {}", thing.flip().name())?;
        }
        if let Body::Scenery { parallax, repeat, .. } = thing.body {
            unless(f, parallax.get() == 1.0, "parallax", Ron(parallax))?;
            unless(f, !repeat, "repeat", repeat)?;
        }
        if let Some(path) = thing.path() {
            let points = joined(path.points().map(|offset| Ron(thing.at + offset)));
            write!(f, ", path: (to: [{points}], speed: {}", Ron(path.speed))?;
            unless(f, path.wait == 0, "wait", path.wait)?;
            unless(f, path.phase == 0, "phase", path.phase)?;
            unless(f, !path.loops(), "loops", true)?;
            f.write_str(")")?;
        }
        unless(f, thing.props().is_empty(), "props", Ron(thing.props()))?;
        f.write_str(")")
    }
}

fn unless(f: &mut fmt::Formatter<'_>, is_default: bool, name: &str, value: impl Display) -> fmt::Result {
    if is_default { Ok(()) } else { write!(f, ", {name}: {value}") }
}
