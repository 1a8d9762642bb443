//! Struck edges and side labels.

use super::boxes::{Emphasis, draw_box};
use super::{Area, Label, Place, Pos, Scene, Sketch, palette};
use crate::game::{Contact, Moment, Part, Seen, Stage};
use crate::geometry::{Axis, Rect, Side};
use crate::model::{BoxKind, Layer, Named, ThingId, possessive};

/// A contact that has lasted this many ticks is resting, and dims.
const RESTING_TICKS: u32 = 40;
const FADE_TICKS: u32 = 12;
/// How far along a long edge the highlight goes past the box that struck it.
const EDGE_SPREAD: i32 = 24;

/// A contact in words, up to its side: "Right box on wall's ".
fn before_side(stage: &Stage, part: Part, thing: ThingId, side: Side) -> String {
    let thing = stage.thing(thing);
    let obstacle = match thing.as_deref() {
        Some(other) if other.rect().is_some() && other.noun() != Layer::Platform.name() => other.noun(),
        Some(platform) if platform.layer() == Layer::Platform => match side {
            Side::Left | Side::Right if platform.is_solid() => "wall",
            Side::Bottom if platform.is_solid() => "ceiling",
            _ => "platform",
        },
        other => other.and_then(|other| other.sprite()).map_or("thing", |name| name),
    };
    let own = if part == Part::Shot { "Shot".into() } else { format!("{} box", part.name()) };
    format!("{own} on {} ", possessive(obstacle))
}

pub fn describe_contact(stage: &Stage, (part, thing, side): (Part, ThingId, Side)) -> String {
    before_side(stage, part, thing, side) + side.name()
}

pub(super) fn draw(scene: &Scene, sketch: &mut Sketch) {
    let moment = scene.moment;
    let overlays = scene.overlays;
    if let Some(fatal) = moment.fatal().filter(|_| moment.state.is_over()) {
        draw_meeting(sketch, fatal);
    }
    if let Some(passing) = moment.passing.as_ref().filter(|_| overlays.labels) {
        let anchor = sketch.view.pos(scene.player_centre());
        let text = format!("No {} box, so it passes through this Solid", passing.lacks);
        sketch.label(Label::new(anchor, Side::Top, text, palette::WARNING).faded(fading(scene.tick() - passing.last)));
    }
    let mut seen: Vec<_> = moment.recent.iter().filter(|seen| overlays.wants(&seen.contact.part.kind())).collect();
    seen.sort_by_key(|seen| (seen.contact.part != Part::Death, std::cmp::Reverse(seen.last), seen.first));
    // At a death, only what killed is named.
    let mut labelled = Vec::new();
    let is_fatal = moment.fatal().is_some();
    for seen in seen.into_iter().filter(|_| overlays.boxes || overlays.labels) {
        let contact = &seen.contact;
        let opacity = opacity(scene, seen);
        let color = palette::of(&contact.part.kind());
        let edge = struck_edge(scene, sketch, seen);
        sketch.fill(edge.grown(2.5), palette::INK.faded(0.7 * opacity));
        sketch.fill(edge.grown(1.5), color.faded(opacity));

        if contact.layer == Layer::Virus {
            sketch.keep_clear(sketch.view.area_of(contact.other.to()));
        }
        // Feet that cross from tile to tile would leave a row of labels that all say the same.
        let lead = before_side(scene.stage, contact.part, contact.thing, contact.side);
        let is_wanted = overlays.labels && (!is_fatal || contact.part == Part::Death);
        if is_wanted && !labelled.contains(&(lead.clone(), contact.side)) {
            labelled.push((lead.clone(), contact.side));
            let toward = contact.side.opposite();
            sketch.label(Label::new(edge.centre(), toward, contact.side.name(), color).after(lead).faded(opacity));
        }
    }
}

fn fading(ticks_ago: u32) -> f32 {
    (Moment::LINGER.saturating_sub(ticks_ago) as f32 / FADE_TICKS as f32).min(1.0)
}

fn opacity(scene: &Scene, seen: &Seen) -> f32 {
    let is_resting = seen.last - seen.first >= RESTING_TICKS && seen.contact.part != Part::Death;
    fading(scene.tick() - seen.last) * if is_resting { 0.62 } else { 1.0 }
}

/// The obstacle's side near the box that struck it, wherever the obstacle is now.
fn struck_edge(scene: &Scene, sketch: &Sketch, seen: &Seen) -> Area {
    let Contact { own, other, side, thing, .. } = seen.contact;
    let face = other.to().face(side);
    let along = side.axis().other();
    let [start, end] = [own.to().start(along) - EDGE_SPREAD, own.to().end(along) + EDGE_SPREAD];
    let [start, end] = [start, end].map(|limit| limit.clamp(face.start(along), face.end(along)) - face.start(along));
    let near = Rect::spanning(face.corner() + along.offset(start), face.corner() + along.offset(end));

    let thing = scene.stage.level.thing(thing).filter(|_| !scene.moment.state.is_gone(thing));
    let moved = thing.map(|thing| scene.place_of(thing, &sketch.view) - thing.place(seen.last).into());
    sketch.view.area_at(near, moved.unwrap_or_default())
}

/// The two boxes of a contact exactly as they were tested: where each began the tick, and where it ended.
pub fn draw_meeting(sketch: &mut Sketch, contact: &Contact) {
    let own = contact.part.kind();
    let other = match (contact.layer, contact.part) {
        (Layer::Platform, _) => BoxKind::Custom("".into()),
        (Layer::Virus, Part::Feet | Part::Attack) => BoxKind::Death,
        _ => own.clone(),
    };
    for (kind, sweep) in [(&other, contact.other), (&own, contact.own)] {
        let [from, to] = [sweep.from, sweep.to()].map(|rect| sketch.view.area_of(rect));
        if Axis::BOTH.iter().any(|&axis| sweep.by.on(axis) != 0) {
            sketch.dashed_outline(from, 1.0, palette::TEXT.faded(0.7));
            let corners =
                |area: Area| [area.min, area.max, Pos::new(area.min.x, area.max.y), Pos::new(area.max.x, area.min.y)];
            for (from, to) in corners(from).into_iter().zip(corners(to)) {
                sketch.line(from, to, 1.0, palette::TEXT.faded(0.5));
            }
        }
        if contact.layer != Layer::Platform || *kind == own {
            draw_box(sketch, kind, to, Emphasis::Lit);
            sketch.keep_clear(to);
        }
    }
    let [from, to] = [contact.own.from, contact.own.to()].map(|rect| sketch.view.pos(Place::centre_of(rect)));
    sketch.arrow(from, to, palette::TEXT);
}
