//! Standard output for people or for programs, and progress on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::files;
use crate::tasks::{Failed, Job, Progress, Waker};

/// What a job that was done came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum YesOrNo {
    Yes,
    No,
}

impl From<bool> for YesOrNo {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Why a job could not be done.
pub struct Failure(String);

impl From<String> for Failure {
    fn from(why: String) -> Self {
        Self(why)
    }
}

impl From<files::Error> for Failure {
    fn from(error: files::Error) -> Self {
        Self(error.to_string())
    }
}

pub fn complain(failure: &Failure) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "error: {}", failure.0);
}

/// Complains of all but the last, which is left for the caller to fail with.
pub fn fail_if_any(mut failures: Vec<Failure>) -> Result<(), Failure> {
    let last = failures.pop();
    failures.iter().for_each(complain);
    last.map_or(Ok(()), Err)
}

pub fn all_shown(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|file| files::shown(file)).collect()
}

pub struct Output {
    pub is_json: bool,
    stdout: BufWriter<Stdout>,
    result: io::Result<()>,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, stdout: BufWriter::new(io::stdout()), result: Ok(()) }
    }

    /// A line for people.
    pub fn line(&mut self, text: impl Display) {
        if !self.is_json {
            self.raw(format_args!("{text}\n"));
        }
    }

    /// A line for each, after the same words.
    pub fn list(&mut self, lead: &str, items: impl IntoIterator<Item = impl Display>) {
        for item in items {
            self.line(format_args!("{lead} {item}"));
        }
    }

    /// The one object for programs.
    pub fn object(&mut self, object: &Value) {
        if self.is_json {
            self.raw(format_args!("{object}\n"));
        }
    }

    pub fn raw(&mut self, text: impl Display) {
        if self.result.is_ok() {
            self.result = write!(self.stdout, "{text}");
        }
    }

    /// A reader that has seen enough and closed the pipe, as `head` does, is no failure.
    pub fn finish(&mut self) -> Result<(), Failure> {
        match std::mem::replace(&mut self.result, Ok(())).and_then(|()| self.stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(format!("could not print: {error}").into()),
            _ => Ok(()),
        }
    }
}

/// Does some work, with a bar on a terminal once it has taken a while.
pub fn with_progress<T: Send + 'static>(
    doing: &'static str,
    work: impl FnOnce(&Progress) -> T + Send + 'static,
) -> Result<T, Failure> {
    let job = Job::start(&(Arc::new(|| {}) as Waker), work);
    let mut bar = None::<ProgressBar>;
    loop {
        if let Some(result) = job.wait(Duration::from_millis(250)) {
            bar.inspect(ProgressBar::finish_and_clear);
            return result.map_err(|Failed| format!("{doing} stopped before it was done").into());
        }
        let [done, total] = job.progress().count();
        let template = if total > 1 { "{msg} {bar:30} {pos}/{len} {elapsed}" } else { "{msg} {spinner} {elapsed}" };
        let bar = bar.get_or_insert_with(|| ProgressBar::new(0).with_message(doing));
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        bar.tick();
    }
}
