//! Saves a file again in standard form.

use std::path::Path;

use crate::files::{self, Disk, Error, Fingerprint};

/// Returns whether the file was not in standard form. With `dry_run` it is left as it is.
pub fn tidy(path: &Path, dry_run: bool) -> Result<bool, Error> {
    let loaded = files::read(&Disk, path, None)?;
    let bytes = files::encode(path, &loaded.content, loaded.line_end)?;
    let differs = Fingerprint::of(&bytes) != loaded.fingerprint;
    if differs && !dry_run {
        // Freeing a large level takes about as long as the wait for the disk.
        let (saved, ()) = rayon::join(|| files::save(path, &bytes), || drop(loaded));
        saved?;
    }
    Ok(differs)
}
