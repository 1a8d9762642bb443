//! Links as files.

use std::path::{Path, PathBuf};

use ron::extensions::Extensions;
use serde::Deserialize;

use super::{Disk, Error, Layout, Source, has_extension, in_natural_order, relative, resolve, stays_inside};
use crate::model::link::Made;
use crate::model::{Document, Link, Sprite, Version, limits};

const HEAD: &str =
    "// Kept by Boxwright. `made` is what the source last gave, by which edits on each side are told apart.";

impl Layout {
    pub fn links(&self) -> PathBuf {
        self.root.join("links")
    }

    pub fn link_files(&self) -> Vec<PathBuf> {
        in_natural_order(Disk.files(&self.links(), 1).into_iter().filter(|file| is_link(file)))
    }
}

/// A game has no links, and its web page is much smaller without their reader and writer.
pub const ARE_USED: bool = cfg!(feature = "cli");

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
    let Head { version } = super::ron::deserialize(path, text)?;
    Version::check(version.into()).map_err(|why| Error::new(path, why))?;
    let mut link: Link = super::ron::deserialize(path, text)?;
    link.source = resolve(path, &link.source.to_string_lossy());
    check(&link).map_err(|Fault { why, written }| {
        Error::new(path, why).at((1..).zip(text.lines()).find(|(_, line)| line.contains(&written)).map(|(at, _)| at))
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
    write(&Link { source: relative(path, &link.source).into(), ..link.clone() })
}

pub fn write(link: &Link) -> String {
    let layout = ron::ser::PrettyConfig::new().new_line("\n").escape_strings(false).depth_limit(3);
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    format!("{HEAD}\n{}\n", options.to_string_pretty(link, layout).unwrap_or_default())
}

impl Made {
    /// `None` if it has no text. `link` is the file that holds it.
    pub fn document(&self, link: &Path) -> Result<Option<Document>, Error> {
        let damaged =
            |error: Error| Error::new(link, format!("its copy of {} is damaged: {}", self.file, error.message()));
        let parsed = (!self.text.is_empty()).then(|| super::ron::parse(link, &self.text, None)).transpose();
        Ok(parsed.map_err(damaged)?.map(|(document, _)| document))
    }

    pub fn has_rules_of(&self, sprite: &Sprite) -> bool {
        self.text == super::ron::write(&sprite.clone().into())
    }
}
