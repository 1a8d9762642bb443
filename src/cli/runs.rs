//! `collide` and `replay`.

use serde_json::{Value, json};

use super::args;
use super::output::{Failure, Output, YesOrNo};
use crate::files;
use crate::game::{Contact, Game};
use crate::geometry::Side;
use crate::model::{Named, Positions, limits};
use crate::picture::describe_contact;
use crate::tasks::Loader;
use crate::tasks::runs::Recording;

pub fn collide(args: &args::CollideArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let (mover, obstacle) = (args.mover, args.obstacle);
    let (touching, overlapping) = (mover.touches(obstacle), mover.overlaps(obstacle));
    let side = mover.side_of(obstacle).map_or("none", Side::name);
    out.line(format_args!("touching: {touching}\noverlapping: {overlapping}\nside: {side}"));
    out.object(&json!({ "touching": touching, "overlapping": overlapping, "side": side }));
    Ok(YesOrNo::Yes)
}

pub fn replay(args: &args::ReplayArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let recording = Recording::load(&Loader::default(), &files::absolute(&args.file))?;
    let ending = recording.play();
    let (outcome, at) = (ending.outcome.name().to_lowercase(), ending.at);
    let summary = json!({
        "outcome": outcome, "ticks": ending.ticks, "x": at.x, "y": at.y,
        "grazes": ending.grazes, "pickups": ending.pickups, "holds": ending.holds(),
    });
    if args.trace {
        trace(&recording, &summary, out);
    } else {
        out.object(&summary);
    }
    let (ticks, seconds, grazes, pickups) =
        (ending.ticks, limits::seconds(ending.ticks), ending.grazes, ending.pickups);
    out.line(format_args!(
        "{outcome} on tick {ticks} ({seconds:.1} s) at {}, {}; grazes {grazes}, pickups {pickups}",
        at.x, at.y
    ));
    ending.complaint().into_iter().for_each(|complaint| out.line(complaint));
    Ok(ending.holds().into())
}

/// Prints each tick as it is played, since ten hours of them would not fit in memory.
fn trace(recording: &Recording, summary: &Value, out: &mut Output) {
    let (positions, mut tick) = (recording.stage.level.positions(), 0);
    if out.is_json {
        out.raw(format_args!("{},\"trace\":[", summary.to_string().trim_end_matches('}')));
    }
    recording.play_on(&recording.stage, |game| {
        tick += 1;
        if out.is_json {
            out.raw(format_args!("{}{}", if tick == 1 { "" } else { "," }, tick_object(game, tick, &positions)));
        } else {
            let describe =
                |c: &Contact| format!("  {} (#{})", describe_contact(&game.stage, c.key()), positions.of(c.thing));
            let (at, contacts) = (game.state.player.at, game.contacts().iter().map(describe).collect::<String>());
            out.line(format_args!("{tick:>6} {:>7} {:>7}{contacts}", at.x, at.y));
        }
    });
    if out.is_json {
        out.raw("]}\n");
    }
}

fn tick_object(game: &Game, tick: u32, positions: &Positions) -> Value {
    let contact = |contact: &Contact| {
        let (part, index) = (contact.part.name().to_lowercase(), positions.of(contact.thing));
        json!({ "box": part, "with": contact.layer.name(), "index": index, "side": contact.side.name() })
    };
    let (player, contacts) = (&game.state.player, game.contacts().iter().map(contact).collect::<Vec<_>>());
    json!({ "tick": tick, "x": player.at.x, "y": player.at.y, "grounded": player.grounded, "contacts": contacts })
}
