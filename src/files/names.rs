//! Names that are safe as file names on Windows, macOS and Linux alike.

use std::collections::BTreeMap;

const FORBIDDEN: &str = "<>:\"/\\|?*";
/// Leaves room for an extension and a temporary file's suffix in the 255 bytes that file systems allow.
const MOST_BYTES: usize = 200;

/// Says why `name` cannot name a level or a sprite.
pub fn check(name: &str) -> Result<(), String> {
    if let Some(bad) = name.chars().find(|&c| is_forbidden(c)) {
        return Err(format!("A file name cannot hold {} on every system.", bad.escape_default()));
    }
    let faults = [
        (name.trim().is_empty(), "A name cannot be empty.".into()),
        (name.starts_with('.'), "A name that starts with a dot is hidden on macOS and Linux.".into()),
        (name.ends_with(['.', ' ']), "Windows drops a dot or a space at the end of a name.".into()),
        (name.starts_with(' '), "A space at the start of a name is too easily lost.".into()),
        (is_reserved(name), format!("Windows keeps the name {name} for a device.")),
        (name.len() > MOST_BYTES, format!("A name can be at most {MOST_BYTES} bytes long.")),
    ];
    faults.into_iter().find(|(applies, _)| *applies).map_or(Ok(()), |(_, why)| Err(why))
}

/// The nearest name to `text` that passes [`check`].
pub fn make_safe(text: &str, fallback: &str) -> String {
    let replaced: String = text.chars().map(|c| if is_forbidden(c) { '-' } else { c }).collect();
    let short = &replaced[..replaced.floor_char_boundary(MOST_BYTES / 2)];
    match short.trim_matches(|c: char| c == '.' || c == '-' || c.is_whitespace()) {
        "" => fallback.into(),
        name if is_reserved(name) => format!("{fallback}-{name}"),
        name => name.into(),
    }
}

/// `name`, or else the first of `name-2`, `name-3` and so on that is not taken.
pub fn unique(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2_u64..).map(|number| format!("{name}-{number}"));
    std::iter::once(name.to_string()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

/// Names that fold alike are one file where letter case is ignored.
pub fn folded(name: &str) -> String {
    name.to_lowercase()
}

/// Gives out safe names, no two of which fold alike.
#[derive(Clone, Debug, Default)]
pub struct UniqueNames {
    /// Each name that was given, folded, with the last number that was put after it.
    given: BTreeMap<String, u64>,
}

impl UniqueNames {
    /// `wanted` made safe, with a number after it if it has been given already.
    pub fn give(&mut self, wanted: &str, fallback: &str) -> String {
        let safe = if check(wanted).is_ok() { wanted.into() } else { make_safe(wanted, fallback) };
        let mut name = safe.clone();
        while self.given.contains_key(&folded(&name)) {
            let number = self.given.entry(folded(&safe)).or_default();
            *number += 1;
            name = format!("{safe}-{number}");
        }
        self.given.insert(folded(&name), 1);
        name
    }
}

fn is_forbidden(c: char) -> bool {
    c.is_control() || FORBIDDEN.contains(c)
}

fn is_reserved(name: &str) -> bool {
    let first = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let number = first.strip_prefix("COM").or_else(|| first.strip_prefix("LPT"));
    let is_port = number.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number));
    is_port || ["CON", "PRN", "AUX", "NUL"].contains(&first.as_str())
}
