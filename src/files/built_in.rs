//! The shipped project, built into the program.

use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{Bundle, Layout};

static SHIPPED: Dir = include_dir!("$OUT_DIR/shipped");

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
