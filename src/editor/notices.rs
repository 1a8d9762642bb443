//! Short messages to the designer.

/// For how many seconds plain news stays. An error stays until it is dismissed.
const SECONDS: f64 = 4.0;
const MOST: usize = 4;

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    until: Option<f64>,
}

#[derive(Debug, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn info(&mut self, text: impl Into<String>) {
        self.0.retain(|notice| notice.is_error);
        self.add(text.into(), false);
    }

    pub fn error(&mut self, text: impl Into<String>) {
        self.add(text.into(), true);
    }

    fn add(&mut self, text: String, is_error: bool) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, is_error, until: None });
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
        self.0.retain_mut(|notice| notice.is_error || *notice.until.get_or_insert(now + SECONDS) > now);
        self.0.iter().filter_map(|notice| notice.until).reduce(f64::min)
    }
}
