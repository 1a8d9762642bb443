//! The parser's errors, in a designer's words.

use std::path::Path;

use ron::error::{Error, Position, Span, SpannedError};

use crate::files::{self, fields::short};

pub fn explain(path: &Path, error: &SpannedError, text: &str) -> files::Error {
    let Span { start, end } = error.span;
    let after = &text[offset(text, end)..];
    let at = |position: Position, message: String| files::Error::new(path, message).at(position.line as u32);
    let expected = |what: &str| match quote(after) {
        _ if text.trim().is_empty() => at(end, "the file is empty".into()),
        None => at(end, format!("the file ends where {what} should be: it may have been cut short")),
        Some(found) => at(end, format!("expected {what}, found `{found}`{}", hint(after))),
    };
    match &error.code {
        Error::Message(message) => at(start, message.clone()),
        Error::NoSuchStructField { expected, found, .. } => {
            at(end, format!("unknown field `{}`; the fields here are {}", short(found), expected.join(", ")))
        }
        Error::MissingStructField { field, .. } => at(end, format!("the field `{field}` is missing")),
        Error::DuplicateStructField { field, .. } => at(end, format!("the field `{field}` is given twice")),
        Error::ExpectedDifferentStructName { expected, found } => {
            at(end, format!("expected `{expected}(` or just `(`, found `{}`", short(found)))
        }
        Error::ExpectedComma if !after.trim().is_empty() => expected("a comma").at(start.line as u32),
        Error::ExpectedComma => expected("a comma or a closing bracket"),
        Error::ExpectedFloat | Error::ExpectedInteger | Error::UnexpectedChar(_) => expected("a number"),
        Error::InvalidValueForType { expected, .. } => {
            // The parser has read the value by now.
            let found = text[..offset(text, end)].rsplit([':', ',', '\n']).next().unwrap_or_default();
            at(start, format!("expected {expected}, found `{}`", short(found.trim())))
        }
        Error::ExpectedString => expected("text in double quotes"),
        Error::ExpectedStringEnd => at(start, "this text has no closing quote".into()),
        Error::ExpectedBoolean => expected("true or false"),
        Error::ExpectedIdentifier => expected("a name without quotes"),
        Error::SuggestRawIdentifier(found) => at(end, format!("expected a name, found `{}`", short(found))),
        Error::ExpectedArray => expected("a list in [ ]"),
        Error::ExpectedArrayEnd => expected("`]`"),
        Error::ExpectedMap => expected("entries in { }"),
        Error::ExpectedMapColon => expected("a colon"),
        Error::ExpectedMapEnd => expected("`}`"),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => expected("values in ( )"),
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => expected("`)`"),
        Error::TrailingCharacters => expected("nothing after the last `)`"),
        Error::Eof => expected("more"),
        Error::InvalidEscape(_) => at(end, "a backslash in text must be doubled; in a path, use `/`".into()),
        other => at(end, other.to_string()),
    }
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    text[line..].char_indices().nth(position.col.saturating_sub(1)).map_or(text.len(), |(column, _)| line + column)
}

fn quote(after: &str) -> Option<String> {
    let line = after.trim_start_matches([' ', '\t', '\n']).lines().next()?;
    let value = line.split(',').next().filter(|value| !value.is_empty()).unwrap_or(line);
    Some(short(value.trim_end()))
}

/// Word processors and web pages put in characters that look right and are not.
fn hint(after: &str) -> &'static str {
    match after.trim_start_matches([' ', '\t', '\n']).chars().next() {
        Some('“' | '”' | '„' | '‘' | '’' | '\'') => "; use straight double quotes",
        Some('−' | '–' | '—') => "; use the plain minus sign `-`",
        Some('\u{a0}' | '\u{202f}' | '\u{200b}' | '\u{feff}') => ", which starts with an invisible or no-break space",
        Some('0'..='9') => "; a number has no spaces, and a point before its fraction",
        _ => "",
    }
}
