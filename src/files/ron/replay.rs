//! A replay's file.

use serde::de::VariantAccess;
use serde::{Deserialize, Serialize, Serializer};

use super::values::{Position, Ticks, Variant, Version, Word};
use super::writer::{Ron, Writer, joined};
use super::{Invalid, Outline};
use crate::geometry::{Point, Subpixels};
use crate::model::{Buttons, End, Hold, Inputs, Named, Outcome, Replay, Resume, limits};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
pub struct ReplayFile {
    version: Version,
    level: String,
    inputs: Option<Vec<(Ticks, Vec<Word<Buttons>>)>>,
    expect: Option<Word<Outcome>>,
    start: Option<(Position, Position)>,
    resume: Option<Box<Resume>>,
    end: Option<EndRow>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "End", deny_unknown_fields)]
struct EndRow {
    tick: Ticks,
    x: Position,
    y: Position,
}

/// One button.
impl Variant for Buttons {
    fn choices() -> String {
        joined(Self::NAMED.map(|(_, name)| name))
    }

    fn read<'de, A: VariantAccess<'de>>(word: &str, rest: A) -> Option<Result<Self, A::Error>> {
        let (button, _) = Self::NAMED.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(word))?;
        Some(rest.unit_variant().map(|()| button))
    }

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&joined(self.names()))
    }
}

impl ReplayFile {
    pub fn into_replay(self, outline: &mut Outline) -> Result<Replay, Invalid> {
        let held = |buttons: Vec<Word<Buttons>>| buttons.iter().fold(Buttons::NONE, |all, button| all | button.0);
        let rows = self.inputs.into_iter().flatten();
        let inputs = Inputs::from_holds(rows.map(|(ticks, buttons)| Hold { ticks: ticks.0, buttons: held(buttons) }));
        if inputs.ticks() > limits::TICKS {
            let message = format!("the replay is longer than the limit of 10 hours, which is {} ticks", limits::TICKS);
            return Err(Invalid { line: outline.line("inputs"), message });
        }
        if self.resume.as_deref().is_some_and(|resume| !is_possible(resume)) {
            return Err(Invalid { line: outline.line("resume"), message: "no game can be in this state".into() });
        }
        Ok(Replay {
            level: self.level,
            inputs,
            expect: self.expect.map(|outcome| outcome.0),
            start: self.start.map(|(x, y)| Point::new(x.0, y.0)),
            resume: self.resume,
            end: self.end.map(|end| End { tick: end.tick.0, at: Point::new(end.x.0, end.y.0) }),
            comments: outline.take_rest(&["inputs"]),
        })
    }

    pub fn filled(replay: &Replay) -> Self {
        let each =
            |held: Buttons| Buttons::NAMED.into_iter().filter(move |&(one, _)| held.has(one)).map(|(one, _)| Word(one));
        Self {
            version: Version,
            level: replay.level.clone(),
            inputs: Some(replay.inputs.holds().map(|hold| (Ticks(hold.ticks), each(hold.buttons).collect())).collect()),
            expect: replay.expect.map(Word),
            start: replay.start.map(|at| (Position(at.x), Position(at.y))),
            resume: replay.resume.clone(),
            end: replay.end.map(|End { tick, at }| EndRow { tick: Ticks(tick), x: Position(at.x), y: Position(at.y) }),
        }
    }
}

/// Whether every value is small enough for a tick to add to it.
fn is_possible(resume: &Resume) -> bool {
    let at_most = |most: i32, values: &[i32]| values.iter().all(|value| value.unsigned_abs() <= most.unsigned_abs());
    let (far, remainder) = (11 * limits::PIXELS, Subpixels::PER_PIXEL - 1);
    at_most(Subpixels::nearest(limits::SPEED).0, &[resume.speed.0, resume.speed.1])
        && at_most(remainder, &[resume.remainder.0, resume.remainder.1, resume.view_remainder])
        && at_most(far, &[resume.dropping.map_or(0, |dropping| dropping.top)])
        && resume.shots.len() <= limits::SHOTS
        && resume.shots.iter().all(|s| at_most(far, &[s.x, s.y, s.flown]) && at_most(remainder, &[s.remainder]))
        && resume.tick <= u32::MAX / 2
        && resume.grazes <= 1 << 48
}

pub fn write(replay: &Replay) -> String {
    let mut writer = Writer::new("Replay", &replay.comments);
    writer.field("level", Ron(replay.level.as_str()));
    writer.optional("expect", replay.expect.map(Outcome::name));
    writer.optional("start", replay.start.map(Ron));
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    writer
        .optional("resume", replay.resume.as_ref().and_then(|state| ron::ser::to_string_pretty(state, one_line).ok()));
    writer.optional("end", replay.end.map(|End { tick, at }| format!("(tick: {tick}, x: {}, y: {})", at.x, at.y)));
    writer.block("inputs", ['[', ']'], |writer| {
        for (position, hold) in replay.inputs.holds().enumerate() {
            let code = format!("({}, [{}]),", hold.ticks, joined(hold.buttons.names()));
            writer.line(writer.member_comments("inputs", position), code);
        }
    });
    writer.finish()
}
