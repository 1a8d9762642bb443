//! A project loads from memory as it does from disk.

use std::sync::Arc;

use crate::files::{Layout, built_in, ron};
use crate::model::{Document, Project};

#[test]
fn a_bundle_holds_the_same_project_as_a_folder() {
    let folder = super::copy_of_games();
    let nowhere = Layout::at(&folder.path().join("nowhere"));
    let in_memory = Project::load_from(Arc::new(built_in::bundle(&nowhere)), &nowhere).unwrap();
    let on_disk = Project::load(folder.path().join("project")).unwrap();
    let levels = |project: &Project| {
        Vec::from_iter(project.levels().map(|(_, level)| ron::write(&Document::Level(level.clone()))))
    };
    assert!(!levels(&on_disk).is_empty() && levels(&in_memory) == levels(&on_disk));
    assert!(in_memory.sprites().iter().eq(on_disk.sprites().iter()));
}
