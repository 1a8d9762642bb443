//! Writes a level, a sprite or a replay for another program.

use std::path::{Path, PathBuf};

use super::Loader;
use crate::files::{self, Error, has_extension};
use crate::formats::json;
use crate::formats::tiled::{self, Export, Syntax};

pub const EXTENSIONS: [&str; 3] = ["json", "tmx", "tmj"];

/// Exports `file` in the format that the extension of `out` names. Returns the files written, `out` first.
pub fn export(loader: &Loader, file: &Path, out: &Path) -> Result<Vec<PathBuf>, Error> {
    if has_extension(out, "json") {
        let entry = loader.entry(file)?;
        entry.require_frames()?;
        let text = json::write(&entry.document).map_err(|error| Error::new(out, error.to_string()))?;
        return files::save(out, text.as_bytes()).map(|()| vec![out.into()]);
    }
    let syntax = if has_extension(out, "tmx") {
        Syntax::Xml
    } else if has_extension(out, "tmj") {
        Syntax::Json
    } else {
        return Err(Error::new(out, "an export is a .json, a .tmx or a .tmj"));
    };
    let folder = format!("{}-art", files::stem(out));
    let Export { map, pictures } =
        tiled::export(&loader.stage(file)?, syntax, &folder).map_err(|why| Error::new(file, why))?;
    let mut written = vec![out.to_path_buf()];
    for (name, pixels) in pictures {
        let path = out.with_file_name(name);
        files::save(&path, &files::art::encode(&path, &pixels)?)?;
        written.push(path);
    }
    files::save(out, &map).map(|()| written)
}
