//! Writes a level, a sprite or a replay, or a whole project, for another program.

use std::path::{Path, PathBuf};

use strum::{IntoStaticStr, VariantArray};

use super::{Loader, share};
use crate::files::{self, Error, Layout, has_extension};
use crate::formats::json;
use crate::formats::tiled::{self, Export, Syntax};

pub const EXTENSIONS: [&str; 3] = ["json", "tmx", "tmj"];

/// What a whole project can be exported for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    /// One page that plays it in a browser.
    Web,
}

/// Exports the project that is at `path`, or that holds it. Returns the files written.
pub fn export_project(loader: &Loader, path: &Path, target: Target, out: &Path) -> Result<Vec<PathBuf>, Error> {
    if !loader.exists(path) {
        return Err(Error::new(path, "there is no such project"));
    }
    let project = Layout::of(path);
    match target {
        Target::Web => share::share(loader, &project, &share::title_of(&project), out).map(|()| vec![out.into()]),
    }
}

/// Exports `file` in the format that the extension of `out` names. Returns the files written, `out` first.
pub fn export(loader: &Loader, file: &Path, out: &Path) -> Result<Vec<PathBuf>, Error> {
    if file.is_dir() {
        return Err(Error::new(
            file,
            "this is a folder, not a file; say what a whole project is for, as in `--for web`",
        ));
    }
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
