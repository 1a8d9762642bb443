//! Separated values under a header.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord};

use super::columns::{Column, Record, Records};
use crate::files::Error;

const SEPARATORS: [u8; 5] = *b",;\t| ";
/// A title, or Excel's `sep=;`, may come before the header.
const MOST_LINES_BEFORE: usize = 20;

pub struct Header {
    /// From 1.
    line: u32,
    separator: u8,
    titles: Vec<String>,
}

impl Header {
    /// The first line that some separator cuts into titles among which are a place and a time.
    pub fn find(text: &str) -> Option<Self> {
        let lines = (1..).zip(text.lines()).filter(|(_, content)| !content.trim().is_empty());
        lines.take(MOST_LINES_BEFORE).find_map(|(line, content)| {
            SEPARATORS.into_iter().find_map(|separator| {
                let record = records(content.trim_start_matches(['#', ' ']), separator).next()?.ok()?;
                let titles: Vec<_> = values(&record, separator).into_iter().map(String::from).collect();
                let has = |column| titles.iter().any(|title| Column::called(title) == Some(column));
                let is_header = has(Column::X) && has(Column::Y) && (has(Column::Tick) || has(Column::T));
                is_header.then_some(Self { line, separator, titles })
            })
        })
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut format = ReaderBuilder::new();
    format.delimiter(separator).has_headers(false).flexible(true);
    format.from_reader(text.as_bytes()).into_records()
}

/// Without the blanks at the end or, where spaces part them, anywhere.
fn values(record: &StringRecord, separator: u8) -> Vec<&str> {
    let unquoted = record.iter().map(|value| value.trim().trim_matches('"'));
    let mut values: Vec<_> = unquoted.filter(|value| separator != b' ' || !value.is_empty()).collect();
    values.truncate(values.iter().rposition(|value| !value.is_empty()).map_or(0, |last| last + 1));
    values
}

pub fn read(path: &Path, text: &str) -> Result<Records, Error> {
    let Some(header) = Header::find(text) else {
        let first = (1..).zip(text.lines()).find(|(_, content)| !content.trim().is_empty()).map(|(line, _)| line);
        let why = "a trace begins with a header that names `x`, `y`, and `tick` or `t`, or has JSON on each line";
        return Err(Error::new(path, if first.is_some() { why } else { "the file is empty" }).at(first));
    };
    let columns: Vec<_> = header.titles.iter().map(|title| Column::called(title)).collect();
    let used: Vec<_> = columns.iter().enumerate().filter_map(|(at, column)| Some((at, (*column)?))).collect();
    let mut table = Records { has_semicolons: header.separator == b';', ..Records::default() };
    for title in header.titles.iter().filter(|title| !title.is_empty() && Column::called(title).is_none()) {
        table.note_unused(title);
    }
    // Where spaces part the values, they part the buttons too.
    let ends_in_buttons = header.separator == b' ' && columns.last() == Some(&Some(Column::Buttons));
    let before: usize = text.split_inclusive('\n').take(header.line as usize).map(str::len).sum();
    let body = &text[before..];
    for found in records(body, header.separator) {
        let found = found.map_err(|error| Error::new(path, error.to_string()))?;
        let line = header.line + found.position().map_or(0, |position| line_of(position, body));
        let at_line = |why: String| Error::new(path, why).at(line);
        let mut values = values(&found, header.separator);
        // A spreadsheet's `#N/A` is no comment.
        if values.is_empty() || values[0] == "#" || values[0].starts_with("# ") {
            continue;
        }
        if found.iter().any(|value| value.contains('\n')) {
            return Err(at_line("a quotation mark opens here, and is not closed on this line".into()));
        }
        let all_buttons;
        if ends_in_buttons && values.len() > columns.len() {
            all_buttons = values.split_off(columns.len() - 1).join(" ");
            values.push(&all_buttons);
        }
        if values.len() > columns.len() {
            let hint =
                if header.separator == b',' { "; if numbers have a decimal comma, part them with `;`" } else { "" };
            return Err(at_line(format!(
                "there are {} values, and the header has {}{hint}",
                values.len(),
                columns.len()
            )));
        }
        let mut record = Record::on(line);
        for &(at, column) in &used {
            record.put(column, values.get(at).unwrap_or(&"")).map_err(|why| Error::new(path, why).at(header.line))?;
        }
        table.add(record).map_err(at_line)?;
    }
    Ok(table)
}

/// The reader gives a record the place where the last one ended, before any blank lines.
fn line_of(position: &csv::Position, text: &str) -> u32 {
    let blank = text.as_bytes()[position.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count();
    position.line() as u32 + blank as u32
}
