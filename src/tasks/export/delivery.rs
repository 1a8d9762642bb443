//! Puts an export in its folder. It replaces or removes only files that are still as it last wrote them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::files::{self, Error, Fingerprint};
use crate::formats::engines::Parcel;

/// Lists what was last written, in the export's folder.
const RECEIPT: &str = ".boxwright-export.json";

type Receipt = BTreeMap<String, Fingerprint>;

#[derive(Default)]
pub struct Delivery {
    /// All that is now as the export has it.
    pub files: Vec<PathBuf>,
    /// Somebody else made or changed these, so they were left as they are.
    pub kept: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    pub notes: Vec<String>,
}

pub fn deliver(parcel: Parcel, folder: &Path) -> Result<Delivery, Error> {
    if folder.is_file() {
        return Err(Error::new(folder, "this is a file, and the export is a folder"));
    }
    let receipt_file = folder.join(RECEIPT);
    let before = read_receipt(&receipt_file)?;
    let mut receipt = before.clone();
    let mut delivery = Delivery { notes: parcel.notes, ..Delivery::default() };
    // First, since a name that has only changed its letter case is one file on some systems.
    for (name, &written) in before.iter().filter(|(name, _)| !parcel.files.contains_key(*name)) {
        let file = files::in_folder(folder, name);
        receipt.remove(name);
        if fingerprint(&file) != Some(written) {
            continue;
        }
        if std::fs::remove_file(&file).is_ok() {
            delivery.removed.push(file);
        }
    }
    let result = parcel.files.into_iter().try_for_each(|(name, bytes)| {
        let file = files::in_folder(folder, &name);
        let wanted = Fingerprint::of(&bytes);
        let found = fingerprint(&file);
        let is_ours = file.symlink_metadata().is_err() || (found.is_some() && found.as_ref() == before.get(&name));
        match found {
            Some(same) if same == wanted => {}
            _ if is_ours => files::save(&file, &bytes)?,
            _ => {
                delivery.kept.push(file);
                return Ok(());
            }
        }
        receipt.insert(name, wanted);
        delivery.files.push(file);
        Ok(())
    });
    // Even after a failure, so that what was written can be replaced next time.
    if receipt != before {
        files::save(&receipt_file, format!("{:#}\n", serde_json::json!(receipt)).as_bytes())?;
    }
    result.map(|()| delivery)
}

/// An export may be larger than any file that Boxwright reads.
fn fingerprint(file: &Path) -> Option<Fingerprint> {
    file.is_file().then(|| std::fs::read(file).ok())?.map(|bytes| Fingerprint::of(&bytes))
}

fn read_receipt(file: &Path) -> Result<Receipt, Error> {
    if !file.exists() {
        return Ok(Receipt::new());
    }
    let damaged = |error: serde_json::Error| {
        Error::new(file, "this list of what was exported is damaged; delete the export, or use another folder")
            .at(error.line() as u32)
    };
    let mut receipt: Receipt = serde_json::from_str(&files::text::read_text(file)?).map_err(damaged)?;
    receipt.retain(|name, _| files::stays_inside(name));
    Ok(receipt)
}
