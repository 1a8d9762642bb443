//! Short messages to the designer.

use crate::files;

/// For how many seconds plain news stays. An error stays until it is dismissed.
const SECONDS: f64 = 4.0;
const MOST: usize = 4;

/// Whatever the editor cannot do, it fails with one of these.
#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    until: Option<f64>,
}

pub type Result<T = ()> = std::result::Result<T, Notice>;

impl Notice {
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_error: false, until: None }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self { is_error: true, ..Self::info(text) }
    }
}

impl From<files::Error> for Notice {
    fn from(error: files::Error) -> Self {
        Self::error(error.to_string())
    }
}

#[derive(Debug, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    /// News takes the place of older news.
    pub fn add(&mut self, new: Notice) {
        self.0.retain(|old| old.text != new.text && (old.is_error || new.is_error));
        self.0.push(new);
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    pub fn all(&self) -> &[Notice] {
        &self.0
    }

    pub fn dismiss(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != text);
    }

    /// Drops what has been shown long enough, and says when the next will have been.
    pub fn age(&mut self, now: f64) -> Option<f64> {
        for news in self.0.iter_mut().filter(|notice| !notice.is_error) {
            news.until.get_or_insert(now + SECONDS);
        }
        self.0.retain(|notice| notice.until.is_none_or(|until| until > now));
        self.0.iter().filter_map(|notice| notice.until).reduce(f64::min)
    }
}
