//! Writes a level, a sprite or a replay, or a whole project, for another program.

mod delivery;
mod module;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

pub use self::delivery::Delivery;
use super::{Loader, share};
use crate::files::{self, Error, Layout, has_extension};
use crate::formats::tiled::{self, Export, Syntax};
use crate::formats::{engines, json};
use crate::model::Project;

pub const EXTENSIONS: [&str; 3] = ["json", "tmx", "tmj"];

/// What a whole project can be exported for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, IntoStaticStr, Serialize, Deserialize)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    Json,
    Tiled,
    Godot,
    Js,
    /// One page that plays it in a browser. The others are folders.
    Web,
}

/// `title` is what players see the project called.
pub fn export_project(
    loader: &Loader,
    layout: &Layout,
    title: &str,
    target: Target,
    out: &Path,
) -> Result<Delivery, Error> {
    let whole = || whole_project(loader, layout);
    let parcel = match target {
        Target::Json => engines::json::export(&whole()?),
        Target::Tiled => tiled::loadable::export(&whole()?),
        Target::Godot => engines::godot::export(&whole()?, title),
        Target::Js => module::export(&whole()?),
        Target::Web => {
            share::share(loader, layout, title, out)?;
            return Ok(Delivery { files: vec![out.into()], ..Delivery::default() });
        }
    };
    if out == layout.root || out.starts_with(layout.levels()) || out.starts_with(layout.sprites()) {
        return Err(Error::new(
            out,
            "an export needs a folder of its own, apart from the project's levels and sprites",
        ));
    }
    delivery::deliver(parcel.map_err(|why| Error::new(&layout.root, why))?, out)
}

/// With the sprites that no level uses, since the designer's game may. All must be sound.
fn whole_project(loader: &Loader, layout: &Layout) -> Result<Project, Error> {
    let mut project = share::gather(loader, layout)?;
    let set = loader.sprites(layout);
    for file in set.folder.files.values().filter(|_| layout.has_sprites()) {
        let entry = loader.entry(file)?;
        entry.require_art()?;
        project.sprites.insert(files::stem(file), entry.document.as_sprite(file)?.clone());
    }
    Ok(project)
}

/// Exports `file` in the format that the extension of `out` names. Returns the files written, `out` first.
pub fn export(loader: &Loader, file: &Path, out: &Path) -> Result<Vec<PathBuf>, Error> {
    if file.is_dir() {
        return Err(Error::new(
            file,
            "this is a folder, not a file; say what a whole project is for, as in `--for godot` or `--for web`",
        ));
    }
    if has_extension(out, "json") {
        let entry = loader.entry(file)?;
        if entry.document.link().is_some() {
            return Err(Error::new(file, "this is a link, and only levels, sprites and replays are exported"));
        }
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
