//! Writes a whole project as one web page, for play-testers.

use std::path::Path;

use flate2::Compression;
use itertools::Itertools;

use super::Loader;
use crate::files::{self, Error, Layout};
use crate::formats::encodings::{deflated_as_text, escaped};
use crate::model::{Project, Sprites};
use crate::playtest;

pub const EXTENSIONS: [&str; 2] = ["html", "htm"];
/// In bytes, decoded: one sheet of the largest size.
const MOST_ART: usize = 256 << 20;

/// The `engine` crate as WebAssembly. `engine/build` makes it.
pub const MODULE: &[u8] = include_bytes!("../../web/engine.wasm");
pub const HOST: &str = include_str!("../../web/host.js");
const PAGE: &str = include_str!("../../web/page.html");
const STYLE: &str = include_str!("../../web/page.css");
/// Each imports only from those before it.
const SCRIPTS: [&str; 15] = [
    HOST,
    include_str!("../../web/dom.js"),
    include_str!("../../web/engine.js"),
    include_str!("../../web/images.js"),
    include_str!("../../web/painter.js"),
    include_str!("../../web/screen.js"),
    include_str!("../../web/sounds.js"),
    include_str!("../../web/storage.js"),
    include_str!("../../web/journal.js"),
    include_str!("../../web/keyboard.js"),
    include_str!("../../web/gamepad.js"),
    include_str!("../../web/touch.js"),
    include_str!("../../web/menus.js"),
    include_str!("../../web/game.js"),
    include_str!("../../web/main.js"),
];

/// Writes the page of `project` to `out`. Every level must be sound.
pub fn share(loader: &Loader, project: &Layout, title: &str, out: &Path) -> Result<(), Error> {
    if !EXTENSIONS.iter().any(|extension| files::has_extension(out, extension)) {
        return Err(Error::new(out, "a page for the web is a .html"));
    }
    let page = page(&gather(loader, project)?, title).map_err(|why| Error::new(&project.root, why))?;
    files::save(out, page.as_bytes())
}

fn page(project: &Project, title: &str) -> Result<String, String> {
    // The title comes last, so that nothing in it is taken for a slot.
    Ok(PAGE
        .replace("/* {{style}} */", STYLE)
        .replace("// {{script}}", &SCRIPTS.iter().flat_map(|script| as_one_module(script)).join("\n"))
        .replace("{{module}}", &carried(MODULE)?)
        .replace("{{project}}", &carried(&packed(project)?)?)
        .replace("{{title}}", &escaped(title)))
}

/// A project has no name but its folder's.
pub fn title_of(project: &Layout) -> String {
    project.root.file_name().map_or("Boxwright".into(), |name| name.to_string_lossy().into())
}

/// The levels, and just the sprites that they need.
pub fn gather(loader: &Loader, layout: &Layout) -> Result<Project, Error> {
    let mut project = Project { levels: Vec::new(), sprites: Sprites::default() };
    for file in files::in_natural_order(loader.level_files(layout).into_iter()) {
        let stage = loader.stage(&file)?;
        for name in stage.sprites.needed_by(&stage.level) {
            project.sprites.insert(name.clone(), stage.sprites.or_placeholder(name).clone());
        }
        project.levels.push((layout.level_name(&file), stage.level.clone()));
    }
    if project.levels.is_empty() { Err(Error::new(&layout.root, "there are no levels here")) } else { Ok(project) }
}

/// The lines of a script, less its imports, which the scripts before it in the page have declared.
fn as_one_module(script: &str) -> impl Iterator<Item = &str> {
    script.lines().filter(|line| !line.starts_with("import "))
}

/// The project as one block of bytes, which a browser must hold whole.
pub fn packed(project: &Project) -> Result<Vec<u8>, String> {
    let art = project.sprites().iter().filter_map(|(name, sprite)| Some((sprite.sheet.as_ref()?.rgba().len(), name)));
    let art: Vec<_> = art.collect();
    let total: usize = art.iter().map(|(bytes, _)| bytes).sum();
    match art.iter().max() {
        Some((_, largest)) if total > MOST_ART => Err(format!(
            "its art is {} MiB once decoded, and the limit for a browser is {} MiB; the largest is \"{largest}\"",
            total.div_ceil(1 << 20),
            MOST_ART >> 20
        )),
        _ => Ok(playtest::pack(project)),
    }
}

/// As the scripts expect to find it.
pub fn carried(bytes: &[u8]) -> Result<String, String> {
    deflated_as_text(bytes, Compression::default()).map_err(|error| error.to_string())
}
