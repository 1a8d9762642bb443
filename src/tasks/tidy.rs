//! Saves a file again in standard form.

use std::path::Path;

use crate::files::{self, Error, Fingerprint};

/// Returns whether the file was not in standard form. With `dry_run` it is left as it is.
pub fn tidy(path: &Path, dry_run: bool) -> Result<bool, Error> {
    let files::Loaded { content, line_end, fingerprint, .. } = files::read(path)?;
    let text = line_end.apply(files::ron::write(&content));
    let differs = Fingerprint::of(text.as_bytes()) != fingerprint;
    if differs && !dry_run {
        files::save_text(path, &text)?;
    }
    Ok(differs)
}
