//! The codes that `check` and `trace` report. A new code does not compile until it is explained here.

use super::{Parts, code, table};
use crate::analysis::problems::{Code, Problem, Severity, Spot};
use crate::analysis::trace::FaultKind;
use crate::model::Named;

pub fn parts() -> Parts {
    let findings = FaultKind::ALL.iter().map(|&kind| [code(kind.name()), finding(kind).into()]);
    Parts::from([
        ("errors".into(), problems(Severity::Error)),
        ("warnings".into(), problems(Severity::Warning)),
        ("findings".into(), table(["Code", "Cause"], findings)),
    ])
}

fn problems(severity: Severity) -> String {
    let codes = Code::ALL.iter().filter(|&&each| Problem::new(each, Spot::Whole, "").severity == severity);
    let rows = codes.map(|&each| {
        let needs_solver = each.caption().is_some();
        [code(each.name()) + if needs_solver { "†" } else { "" }, cause(each).into()]
    });
    table(["Code", "Cause"], rows)
}

fn cause(code: Code) -> &'static str {
    match code {
        Code::Unreadable => "A file, a sprite's image or a replay's level cannot be loaded, or an image does not fit",
        Code::MissingSprite => "A level, or a sprite's `shot`, names a sprite that has no file",
        Code::MissingFrame => "A cell or a piece of scenery shows a frame that its sheet does not have",
        Code::StartInSolid => "One of the player's terrain boxes overlaps a Solid at the start",
        Code::StartOnVirus => "The player's Death box meets a virus at the start",
        Code::ReplayChanged => "A replay no longer ends as its `expect` says",
        Code::Unbeatable => "There is no win from the start, or from where another level's exit puts the player",
        Code::MissingKey => "No pickup has the `key` for a platform's `lock`",
        Code::TooFewPickups => "The goal `needs` more pickups than the level has",
        Code::BrokenExit => "An exit's `to` is not a level",
        Code::CheckpointTrap => "There is no win after a restart at a checkpoint",
        Code::Undecided => "The solver found neither a win nor a proof",
        Code::DeadEnd => "The player can get to a place where it can neither win nor lose",
        Code::KeyBehindDoor => "A door's key cannot be reached until that door is open",
        Code::UnreachableLevel => "No exit that the player can reach leads to this room",
        Code::NoGoal => "A level has neither a goal nor an exit",
        Code::NoFeet => "A player has no Feet box, so it falls through everything",
        Code::OutsideLevel => "A thing lies wholly outside the level, along all of its path",
        Code::Duplicate => "A thing lies exactly on top of an identical one",
        Code::Phantom => "Over 25% of the Death area is blank in some frame. Shrink the box, or fit one to each frame",
        Code::OpenRing => "A sprite has all four terrain boxes, but Left or Right does not touch both Head and Feet",
        Code::DeathOutsideBonus => "A Death box sticks out of the Bonus boxes, so a hit can come with no graze first",
        Code::OffCentre => "A terrain box of a player with art is over 1 px from its mirror image. Centre it",
        Code::FrameWithoutDeath => "A player or a virus has a Death box in only some of the frames that it shows",
    }
}

fn finding(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::PassedThrough => {
            "A step crosses a Solid whether it goes straight, across first or down first. Or the Feet fall through a \
             top, other than a OneWay's with Down held"
        }
        FaultKind::InsideSolid => {
            "A ring's box is over 1 px into a Solid, or the Feet stop that far below a top. A moving platform adds its \
             speed to that allowance, and a slope half the player's width"
        }
        FaultKind::MissedHit => {
            "Death boxes overlap and the hit would be fatal, but the trace goes on for over 3 ticks"
        }
        FaultKind::UnfairDeath => "The player died, but no Death boxes met in the last 3 ticks",
    }
}
