//! What is wrong with a file.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::model::{DocumentKind, Named};

/// A file that could not be read or written: its name, the place in it, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: PathBuf,
    line: Option<u32>,
    message: String,
}

impl Error {
    pub(crate) fn new(file: &Path, message: impl Into<String>) -> Self {
        Self { file: file.into(), line: None, message: message.into() }
    }

    pub(crate) fn at(self, line: impl Into<Option<u32>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// `doing` completes "could not".
    pub(crate) fn io(file: &Path, doing: &str, error: &io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::new(file, format!("could not {doing} it: {cause}"))
    }

    /// The file.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, from 1, if the fault is on one.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }
}

pub fn wrong_kind(file: &Path, found: DocumentKind, wanted: DocumentKind) -> Error {
    Error::new(file, format!("this is a {}, not a {}", found.name(), wanted.name()))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", super::shown(&self.file))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Error {}
