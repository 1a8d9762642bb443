//! What the game says to its player: the score line, sparks, and how it ended.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::terrain::key_color;
use super::{Area, Place, Pos, Scene, Shape, Sketch, palette};
use crate::game::{Contact, Moment, Part, Seen, State, ThingState};
use crate::model::{Color, Layer, Outcome, limits};

pub fn outcome_color(outcome: Outcome) -> Color {
    match outcome {
        Outcome::Won => palette::GOOD,
        Outcome::Running => palette::FAINT,
        _ => palette::BAD,
    }
}

/// The score line, in the top-left corner of `area`.
pub fn draw_score(scene: &Scene, sketch: &mut Sketch, area: Area, size: f32) {
    let state = &scene.moment.state;
    let total = scene.stage.level.count(Layer::Pickup);
    let most_health = scene.stage.player.health;
    let needs = scene.stage.level.needs();
    let needs = if state.pickups < needs { format!(", {needs} needed") } else { String::new() };
    let collected = state.things.all_that_are(ThingState::Collected);
    let keys: BTreeSet<_> = collected.filter_map(|pickup| scene.stage.level.thing(pickup)?.key()).collect();
    let parts = [
        Some((format!("Score {}", state.score()), palette::TEXT)),
        (most_health > 1).then(|| (format!("♥ {} of {most_health}", state.health(scene.stage)), palette::BAD)),
        (total > 0).then(|| (format!("◆ {} of {total}{needs}", state.pickups), palette::WARNING)),
        keys.first().map(|first| (format!("Key: {}", keys.iter().join(", ")), key_color(first))),
        Some((format!("{:.1} s", limits::seconds(state.tick)), palette::FAINT)),
        (state.player.shield > 0)
            .then(|| (format!("Shield {:.1}", limits::seconds(state.player.shield)), palette::ACCENT)),
    ];
    let mut at = area.min + Pos::new(size, 0.8 * size);
    let gap = 1.2 * size;
    let width: f32 = parts.iter().flatten().map(|(text, _)| Shape::text_size(text, size).x + gap).sum();
    let plate = Area::at(at, Pos::new(width - gap, Shape::text_size("", size).y)).grown(size / 3.0);
    sketch.fill(plate, palette::INK.faded(0.92));
    sketch.keep_clear(plate);
    for (text, color) in parts.into_iter().flatten() {
        sketch.text(at, &text, size, color);
        at.x += Shape::text_size(&text, size).x + gap;
    }
}

/// Sparks and points where the player grazed, collected or hit something.
pub fn draw_sparks(scene: &Scene, sketch: &mut Sketch) {
    let mut shown: Vec<&Seen> = Vec::new();
    let mut awards = Vec::new();
    let sparks = |contact: &Contact| match contact.part {
        Part::Bonus | Part::Shot | Part::Attack => true,
        Part::Feet => contact.layer == Layer::Virus,
        Part::Head => scene.moment.state.is_gone(contact.thing),
        _ => false,
    };
    for seen in scene.moment.recent.iter().filter(|seen| sparks(&seen.contact)) {
        let contact = &seen.contact;
        let age = (scene.tick() - seen.last) as f32 + scene.blend as f32;
        let struck = if contact.part == Part::Shot { contact.own.at(contact.time) } else { contact.other.to() };
        let centre = sketch.view.pos(Place::centre_of(struck));
        let is_graze = (contact.part, contact.layer) == (Part::Bonus, Layer::Virus);
        let color = if contact.part == Part::Bonus { palette::BONUS } else { palette::TEXT };
        // A graze keeps throwing sparks for as long as it lasts.
        let burst = if is_graze && seen.last == scene.tick() { (scene.tick() % 8) as f32 } else { age };
        draw_burst(sketch, centre, burst, seen.first + scene.tick() / 8 * u32::from(is_graze), color);

        // A graze that goes round a virus changes side, and is still one graze to the player.
        let same = |other: &&Seen| (other.contact.part, other.contact.thing) == (contact.part, contact.thing);
        let all = scene.moment.recent.iter().filter(same);
        if contact.part == Part::Bonus && all.clone().all(|other| other.last <= seen.last) && !shown.iter().any(same) {
            let ticks: u64 = all.map(|other| u64::from(other.last - other.first + 1)).sum();
            let points = if is_graze { ticks * State::GRAZE_POINTS } else { State::PICKUP_POINTS };
            let top = sketch.view.area_of(contact.other.to()).min.y;
            let fade = (2.0 - 2.0 * age / Moment::LINGER as f32).clamp(0.0, 1.0);
            awards.push(Award { at: Pos::new(centre.x, top - 30.0 - 0.6 * age), points, fade });
            shown.push(seen);
        }
    }
    draw_awards(sketch, awards);
}

/// Points that float up from where they were won.
struct Award {
    at: Pos,
    points: u64,
    fade: f32,
}

/// Those that would cover each other are added up, at the freshest.
fn draw_awards(sketch: &mut Sketch, mut awards: Vec<Award>) {
    const SIZE: f32 = 13.0;
    let room = Shape::text_size("+1000 ", SIZE) + Pos::new(0.0, SIZE / 2.0);
    while let Some(freshest) = awards.iter().position_max_by(|a, b| a.fade.total_cmp(&b.fade)) {
        let Award { at, points, fade } = awards.swap_remove(freshest);
        let is_near = |other: &mut Award| (other.at.x - at.x).abs() < room.x && (other.at.y - at.y).abs() < room.y;
        let nearby: u64 = awards.extract_if(.., is_near).map(|other| other.points).sum();
        let plate = sketch.caption(at, &format!("+{}", points + nearby), SIZE, palette::BONUS.faded(fade));
        sketch.keep_clear(plate);
    }
}

fn draw_burst(sketch: &mut Sketch, centre: Pos, age: f32, seed: u32, color: Color) {
    const TICKS: f32 = 14.0;
    let scale = (sketch.view.zoom as f32).clamp(0.5, 4.0);
    for spark in (0..8).filter(|_| age < TICKS) {
        let (sin, cos) = ((spark as f32 + (seed % 7) as f32 * 0.37) * std::f32::consts::FRAC_PI_4).sin_cos();
        let at = |distance: f32| centre + Pos::new(cos, sin) * (distance * scale);
        sketch.line(at(7.0 + 1.3 * age), at(11.0 + 1.2 * age), 2.0, color.faded(1.0 - age / TICKS));
    }
}

pub fn ending(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "You win!",
        Outcome::Died => "Hit!",
        Outcome::Fell => "You fell",
        Outcome::Crushed => "Crushed",
        Outcome::Running => "Paused",
    }
}

/// A title and a hint across `area`, in whichever half the player is not.
pub fn draw_banner(scene: &Scene, sketch: &mut Sketch, area: Area, hint: &str) {
    let outcome = scene.moment.state.outcome;
    let is_player_high = sketch.view.pos(scene.player_centre()).y < area.min.y + 0.45 * area.size().y;
    let centre = Pos::new(area.centre().x, area.min.y + area.size().y * if is_player_high { 0.74 } else { 0.26 });
    let title = ending(outcome);
    let color = if outcome == Outcome::Running { palette::TEXT } else { outcome_color(outcome) };
    let [big, small] = [(title, 26.0), (hint, 13.0)].map(|(text, size)| Shape::text_size(text, size));
    let plate = Area::around(centre, Pos::new(big.x.max(small.x) + 40.0, if hint.is_empty() { 50.0 } else { 72.0 }));
    sketch.fill(plate, palette::INK.faded(0.88));
    sketch.outline(plate, 1.0, color);
    sketch.text(Pos::new(centre.x - big.x / 2.0, plate.min.y + 10.0), title, 26.0, color);
    sketch.text(Pos::new(centre.x - small.x / 2.0, plate.min.y + 46.0), hint, 13.0, palette::TEXT);
    sketch.keep_clear(plate);
}
