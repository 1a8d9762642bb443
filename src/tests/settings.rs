//! The settings that a release stored open whole.

use crate::editor::Preferences;
use crate::files::preferences::Home;
use crate::model::Layer;
use crate::picture::Overlay;

#[test]
fn settings_of_format_1_lose_nothing() {
    let (stored, folder) = (include_str!("../../tests/format-1/settings.ron"), tempfile::tempdir().unwrap());
    let home = Home::inside(folder.path());
    std::fs::write(&home.settings, stored).unwrap();
    let read: Preferences = home.load_settings().unwrap().unwrap();
    // These are stored as bits, whose order must stay.
    assert!(read.hidden.has(Layer::Scenery) && read.locked.has(Layer::Goal) && !read.overlays.shows(Overlay::Bonus));

    home.save_settings(&read).unwrap();
    let saved = std::fs::read_to_string(&home.settings).unwrap();
    assert!(stored.lines().all(|line| saved.lines().any(|again| again == line)), "{saved}");
}
