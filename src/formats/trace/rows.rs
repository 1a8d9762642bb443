//! Texts become rows.

use std::path::Path;

use itertools::Itertools;

use super::columns::{Column, Record, Records};
use super::numbers::Marks;
use crate::analysis::trace::{Row, Trace};
use crate::files::Error;
use crate::game::Facing;
use crate::geometry::Place;
use crate::model::field::quantity::FRAME;
use crate::model::{Button, Buttons, Named, Outcome, counted, limits};

/// No game logs as seldom as this many seconds, so `t` must be in something else.
const LONGEST_STEP: f64 = 2.0;

pub fn read(path: &Path, records: Records) -> Result<Trace, Error> {
    let first = records.all.first().ok_or_else(|| Error::new(path, "the trace has no rows"))?;
    // Seconds come first, since a game's own ticks may be of any length.
    let clock = if first.get(Column::T).is_some() || !first.has(Column::Tick) { Column::T } else { Column::Tick };
    let reader = Reader { marks: Marks::of(&records), clock };
    let mut rows = Vec::<Row>::new();
    for record in &records.all {
        let row = reader.row(record, &rows).map_err(|why| Error::new(path, why).at(record.line))?;
        rows.push(row);
        if row.outcome != Outcome::Running {
            break;
        }
    }
    let start = rows[0].time;
    rows.iter_mut().for_each(|row| row.time -= start);
    let shortest = rows.array_windows().map(|[row, next]| next.time - row.time).fold(f64::INFINITY, f64::min);
    let seconds = shortest / f64::from(limits::TICKS_PER_SECOND);
    if clock == Column::T && rows.len() > 2 && seconds >= LONGEST_STEP {
        let why = format!("`t` is in seconds, but these rows are {seconds:.1} or more apart; are they milliseconds?");
        return Err(Error::new(path, why).at(rows[1].line));
    }
    let has_buttons = records.all.iter().any(|record| record.has(Column::Buttons));
    Ok(Trace { notes: notes(&records, rows.len()), rows, has_buttons })
}

fn notes(Records { all, unused, passed_over, .. }: &Records, used: usize) -> Vec<String> {
    let titles = unused.iter().map(|title| format!("`{title:.40}`")).join(", ");
    let notes = [
        (!unused.is_empty()).then(|| format!("no use was made of {titles}")),
        passed_over
            .first()
            .map(|line| format!("passed over {} with no row, from line {line}", counted(passed_over.len(), "line"))),
        all.get(used).map(|next| {
            format!("left out {} after the end, from line {}", counted(all.len() - used, "row"), next.line)
        }),
    ];
    notes.into_iter().flatten().collect()
}

struct Reader {
    marks: Marks,
    clock: Column,
}

impl Reader {
    /// Its time is not yet from the start.
    fn row(&self, record: &Record, earlier: &[Row]) -> Result<Row, String> {
        if record.get(Column::X).and_then(Column::called).is_some() {
            return Err("the header comes again, so a second attempt may begin here; keep one attempt in a file".into());
        }
        let number = |column: Column| {
            let text = record.get(column).ok_or_else(|| format!("there is no `{}`", column.name()))?;
            self.marks.read(text).map_err(|why| format!("{}: {why}", column.name()))
        };
        let coordinate = |column: Column| match number(column)? {
            value if value.abs() <= limits::PIXELS.into() => Ok(value),
            value => Err(format!("{}: {value:e} is further out than the limit of {}", column.name(), limits::PIXELS)),
        };
        let time = number(self.clock)? * if self.clock == Column::T { limits::TICKS_PER_SECOND.into() } else { 1.0 };
        if let Some(last) = earlier.last().filter(|last| time < last.time) {
            return Err(format!(
                "`{}` is earlier than on line {}; keep one attempt in a file",
                self.clock.name(),
                last.line
            ));
        }
        if !time.is_finite() || earlier.first().is_some_and(|first| time - first.time > limits::TICKS.into()) {
            return Err("this is more than ten hours from the start, which is the limit".into());
        }
        let frame = record.get(Column::Frame).map(|_| number(Column::Frame)).transpose()?;
        frame.map_or(Ok(()), |frame| FRAME.check(frame)).map_err(|why| format!("frame: {why}"))?;
        Ok(Row {
            line: record.line,
            time,
            at: Place::new(coordinate(Column::X)?, coordinate(Column::Y)?),
            buttons: buttons(record.get(Column::Buttons).unwrap_or_default())?,
            frame: frame.map(|frame| frame as u32),
            facing: record.get(Column::Facing).map(|text| self.facing(text)).transpose()?.flatten(),
            outcome: record.get(Column::Event).map_or(Ok(Outcome::Running), outcome)?,
        })
    }

    fn facing(&self, text: &str) -> Result<Option<Facing>, String> {
        let sign = match Button::named(text) {
            Some(way @ (Button::Left | Button::Right)) => Ok(way.alone().way().x.into()),
            _ => self.marks.read(text).map_err(|_| format!("facing: `{text:.40}` is not left, right, -1 or 1")),
        };
        sign.map(|sign| Facing::of(i32::from(sign > 0.0) - i32::from(sign < 0.0)))
    }
}

fn buttons(text: &str) -> Result<Buttons, String> {
    let mut names = text.split(|c: char| c.is_whitespace() || "+,|".contains(c)).filter(|name| !name.is_empty());
    names.try_fold(Buttons::NONE, |held, name| {
        let unknown = || format!("`{name:.40}` is no button; they are {}", Button::choices());
        Ok(held | Button::named(name).ok_or_else(unknown)?.alone())
    })
}

fn outcome(text: &str) -> Result<Outcome, String> {
    Outcome::named(text).ok_or_else(|| format!("`{text:.40}` is no event; they are died, fell, crushed and won"))
}
