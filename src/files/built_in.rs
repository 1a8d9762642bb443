//! The shipped project, built into the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Bundle, Layout, stem};

static SHIPPED: Dir = include_dir!("$OUT_DIR/shipped");

/// What a new project holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    /// One player, one tileset and one small level.
    Empty,
    Games,
}

impl Starter {
    pub fn bundle(self, project: &Layout) -> Bundle {
        let mut files = bundle(project);
        if self == Self::Empty {
            files.0.retain(|file, _| ["hopper", "wick"].contains(&&*stem(file)));
            files.0.insert(project.level("1-start"), include_bytes!("first-level.ron").as_slice().into());
        }
        files
    }
}

/// The shipped files, named as if they were `project`'s.
pub fn bundle(project: &Layout) -> Bundle {
    let mut bundle = Bundle::default();
    add_files(&SHIPPED, &project.root, &mut bundle);
    bundle
}

fn add_files(folder: &'static Dir, root: &Path, bundle: &mut Bundle) {
    bundle.0.extend(folder.files().map(|file| (root.join(file.path()), file.contents().into())));
    for inner in folder.dirs() {
        add_files(inner, root, bundle);
    }
}
