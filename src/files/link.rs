//! Links as files.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::{Disk, Error, Layout, Source, has_extension, in_natural_order, relative, resolve, ron, stays_inside};
use crate::model::link::Made;
use crate::model::{Document, Link, Sprite, Version, limits};

impl Layout {
    pub fn links(&self) -> PathBuf {
        self.root.join("links")
    }

    pub fn link_files(&self) -> Vec<PathBuf> {
        in_natural_order(Disk.files(&self.links(), 1).into_iter().filter(|file| is_link(file)))
    }
}

pub fn is_link(file: &Path) -> bool {
    has_extension(file, Link::EXTENSION)
}

pub fn parse(path: &Path, text: &str) -> Result<Link, Error> {
    // Read first, since a newer file may have fields that this version would refuse.
    #[derive(Deserialize)]
    #[serde(rename = "Link")]
    struct Head {
        version: u32,
    }
    let Head { version } = ron::deserialize(path, text)?;
    Version::check(version.into()).map_err(|why| Error::new(path, why))?;
    let mut link: Link = ron::deserialize(path, text)?;
    link.source = resolve(path, &link.source.to_string_lossy());
    check(&link).map_err(|Fault { why, written }| {
        let line = text.lines().position(|line| line.contains(&written));
        Error::new(path, why).at(line.map(|from_zero| from_zero as u32 + 1))
    })?;
    Ok(link)
}

struct Fault {
    why: String,
    /// Some text of its line.
    written: String,
}

/// Refuses what no import could have written.
fn check(link: &Link) -> Result<(), Fault> {
    let cell = link.options.cell;
    if !limits::LENGTH.contains(&cell) {
        let why = format!("a cell is from 1 to {} px, and not {cell}", limits::PIXELS);
        return Err(Fault { why, written: "cell:".into() });
    }
    for Made { file, corner, .. } in &link.made {
        let fault = |why: String| Err(Fault { why, written: format!("{file:?}") });
        if !stays_inside(file) || !has_extension(Path::new(file), "ron") {
            return fault(format!("{file:?} is no level or sprite inside the project"));
        }
        if !corner.iter().flatten().all(|at| limits::COORDINATE.contains(at)) {
            return fault(format!("the corner of {file:?} is past the limit of {} px", limits::PIXELS));
        }
    }
    Ok(())
}

/// As the file `path` has it.
pub fn write_at(path: &Path, link: &Link) -> String {
    ron::write(&Link { source: relative(path, &link.source).into(), ..link.clone() }.into())
}

impl Made {
    /// `None` if it has no text. `link` is the file that holds it.
    pub fn document(&self, link: &Path) -> Result<Option<Document>, Error> {
        if self.text.is_empty() {
            return Ok(None);
        }
        let damaged =
            |error: Error| Error::new(link, format!("its copy of {} is damaged: {}", self.file, error.message()));
        let (document, _) = ron::parse(link, &self.text, None).map_err(damaged)?;
        Ok(Some(document))
    }

    pub fn has_rules_of(&self, sprite: &Sprite) -> bool {
        self.text == ron::write(&sprite.clone().into())
    }
}
