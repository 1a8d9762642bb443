//! The settings that a release stored open whole.

use std::sync::Arc;

use crate::editor::{Action, Command, Editor};
use crate::files::preferences::Home;
use crate::model::Layer;
use crate::picture::Overlay;

#[test]
fn settings_of_format_1_lose_nothing() {
    let stored = include_str!("../../tests/format-1/settings.ron");
    let folder = tempfile::tempdir().unwrap();
    let file = Home::inside(folder.path()).settings;
    std::fs::write(&file, stored).unwrap();
    let open = || Editor::new(None, Home::inside(folder.path()), Arc::new(|| {})).unwrap();
    let mut editor = open();
    let read = editor.preferences.clone();
    assert_eq!([read.hidden, read.locked].map(|set| Vec::from_iter(set.iter())), [[Layer::Scenery], [Layer::Goal]]);
    assert_eq!(Vec::from_iter(read.overlays.switched_off.iter()), [Overlay::Bonus]);

    for action in [Action::Hide(Layer::Virus), Action::Quit] {
        editor.apply(Command::Act(action));
    }
    let saved = std::fs::read_to_string(&file).unwrap();
    let is_converted =
        |line: &&str| ["version", "hidden", "locked", "off"].iter().any(|name| line.trim().starts_with(name));
    let kept = |line: &str| saved.lines().any(|again| again == line);
    assert!(stored.lines().filter(|line| !is_converted(line)).all(kept), "{saved}");
    assert!(saved.contains("\"virus\"") && open().preferences == editor.preferences, "{saved}");
}
