//! `collide` and `replay`.

use serde_json::{Value, json};

use super::args;
use super::output::{Failure, Output, YesOrNo};
use crate::files;
use crate::game::{Contact, Game};
use crate::geometry::Side;
use crate::model::{Named, Positions, ThingId, limits};
use crate::picture::describe_contact;
use crate::tasks::Loader;
use crate::tasks::runs::Recording;

pub fn collide(args: &args::CollideArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let mover = args.mover;
    let obstacle = args.obstacle;
    let touching = mover.touches(obstacle);
    let overlapping = mover.overlaps(obstacle);
    let side = mover.side_of(obstacle).map_or("none", Side::name);
    out.line(format_args!("touching: {touching}\noverlapping: {overlapping}\nside: {side}"));
    out.object(&json!({ "touching": touching, "overlapping": overlapping, "side": side }));
    Ok(YesOrNo::Yes)
}

pub fn replay(args: &args::ReplayArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    if files::playtest::is_playtest(&args.file) {
        if args.trace {
            return Err(files::Error::new(&args.file, "--trace needs a single replay, and this holds many").into());
        }
        return super::report::replay(&files::absolute(&args.file), out);
    }
    let recording = Recording::load(&Loader::default(), &files::absolute(&args.file))?;
    let ending = recording.play();
    let outcome = ending.outcome.name().to_lowercase();
    let at = ending.at;
    let position = |zone| index_of(zone, &recording.stage.level.positions());
    let summary = json!({
        "outcome": outcome, "ticks": ending.ticks, "x": at.x, "y": at.y,
        "grazes": ending.grazes, "pickups": ending.pickups, "holds": ending.holds(),
        "health": ending.health, "destroyed": ending.destroyed,
        "checkpoint": ending.checkpoint.map(position), "exit": ending.exit.map(position),
    });
    if args.trace {
        trace(&recording, &summary, out);
    } else {
        out.object(&summary);
    }
    let ticks = ending.ticks;
    let seconds = limits::seconds(ending.ticks);
    let grazes = ending.grazes;
    let pickups = ending.pickups;
    out.line(format_args!(
        "{outcome} on tick {ticks} ({seconds:.1} s) at {}, {}; grazes {grazes}, pickups {pickups}",
        at.x, at.y
    ));
    if let Some(complaint) = ending.complaint() {
        out.line(complaint);
    }
    Ok(ending.holds().into())
}

/// Prints each tick as it is played, since ten hours of them would not fit in memory.
fn trace(recording: &Recording, summary: &Value, out: &mut Output) {
    let positions = recording.stage.level.positions();
    let mut tick = 0;
    if out.is_json {
        out.raw(format_args!("{},\"trace\":[", summary.to_string().trim_end_matches('}')));
    }
    recording.play_on(&recording.stage, |game| {
        tick += 1;
        if out.is_json {
            out.raw(format_args!("{}{}", if tick == 1 { "" } else { "," }, tick_object(game, tick, &positions)));
        } else {
            let describe = |c: &Contact| {
                format!("  {} (#{})", describe_contact(&game.stage, c.key()), index_of(c.thing, &positions))
            };
            let at = game.state.player.at;
            let contacts = game.contacts().iter().map(describe).collect::<String>();
            out.line(format_args!("{tick:>6} {:>7} {:>7}{contacts}", at.x, at.y));
        }
    });
    if out.is_json {
        out.raw("]}\n");
    }
}

/// A thing's place in its list, or that of a cell's layer.
fn index_of(id: ThingId, positions: &Positions) -> usize {
    id.cell().map_or(positions.of(id), |cell| cell.layer)
}

fn tick_object(game: &Game, tick: u32, positions: &Positions) -> Value {
    let contact = |contact: &Contact| {
        let part = contact.part.name().to_lowercase();
        let with = if contact.thing.cell().is_some() { "tile" } else { contact.layer.name() };
        let index = index_of(contact.thing, positions);
        let mut object = json!({ "box": part, "with": with, "index": index, "side": contact.side.name() });
        if let Some(cell) = contact.thing.cell() {
            object["cell"] = json!([cell.at.x, cell.at.y]);
        }
        object
    };
    let player = &game.state.player;
    let contacts = game.contacts().iter().map(contact).collect::<Vec<_>>();
    json!({ "tick": tick, "x": player.at.x, "y": player.at.y, "grounded": player.grounded, "contacts": contacts })
}
