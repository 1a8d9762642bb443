//! Numbers with either decimal mark.

use super::columns::{Column, Records};

/// Which marks a file is known to use for decimals. That settles a number such as `1,250`.
pub struct Marks {
    has_decimal_point: bool,
    has_decimal_comma: bool,
    /// Whether a point is in doubt if the file shows no decimal mark. A comma always is.
    doubts_point: bool,
}

impl Marks {
    pub fn of(records: &Records) -> Self {
        let texts = |columns: &'static [Column]| {
            records.all.iter().flat_map(move |record| columns.iter().filter_map(|&column| record.get(column)))
        };
        let is_decimal = |mark: char| {
            let shows = |text: &str| text.rfind(['.', ',']).is_some_and(|at| text[at..].starts_with(mark));
            // A mark between thousands would be missing from some of the places.
            texts(&[Column::X, Column::Y]).all(shows)
                || texts(&[Column::X, Column::Y, Column::T]).any(|text| shows(text) && !is_grouped(text, mark))
        };
        // Seconds are often written to three places.
        let doubts_point = records.has_semicolons && !texts(&[Column::T]).any(|text| text.contains('.'));
        Self { has_decimal_point: is_decimal('.'), has_decimal_comma: is_decimal(','), doubts_point }
    }

    /// An error says what is wrong with it.
    pub fn read(&self, text: &str) -> Result<f64, String> {
        let bare = text.replace('\u{2212}', "-").replace(['\u{a0}', '\u{202f}'], "");
        let plain = match bare.rfind(['.', ',']).map(|at| bare.split_at(at)) {
            None => bare.clone(),
            Some((whole, fraction)) => {
                let [mark, other] = if fraction.starts_with('.') { ['.', ','] } else { [',', '.'] };
                let is_decimal = !is_grouped(&bare, mark) || self.takes_as_decimal(mark, text)?;
                match is_decimal {
                    true if is_grouped(whole, other) => format!("{}.{}", whole.replace(other, ""), &fraction[1..]),
                    true => format!("{whole}.{}", &fraction[1..]),
                    false => bare.replace(mark, ""),
                }
            }
        };
        plain
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| format!("`{text:.40}` is not a number"))
    }

    fn takes_as_decimal(&self, mark: char, text: &str) -> Result<bool, String> {
        let doubt =
            |name: &str| Err(format!("the {name} in `{text:.40}` may be a decimal mark, or may part thousands"));
        match (mark, self.has_decimal_point, self.has_decimal_comma) {
            ('.', false, false) if self.doubts_point => doubt("point"),
            (',', false, false) => doubt("comma"),
            ('.', true, _) | ('.', false, false) | (',', _, true) => Ok(true),
            _ => Ok(false),
        }
    }
}

/// Whether it could be a whole number with `mark` between its thousands.
fn is_grouped(text: &str, mark: char) -> bool {
    let Some((first, rest)) = text.trim_start_matches(['-', '+', '\u{2212}']).split_once(mark) else { return false };
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && rest.split(mark).all(|part| part.len() == 3 && is_digits(part))
}
