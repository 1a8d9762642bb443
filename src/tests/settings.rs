//! The settings that a release stored open whole.

use std::path::Path;
use std::sync::Arc;

use crate::editor::{Action, Command, Editor};
use crate::files::preferences::Home;
use crate::model::Layer;
use crate::picture::Overlay;

fn open(home: &Path) -> Editor {
    Editor::new(None, Home::inside(home), Arc::new(|| {})).unwrap()
}

/// Changes one setting, so that all are saved.
fn hide_viruses_and_quit(editor: &mut Editor) {
    for action in [Action::Hide(Layer::Virus), Action::Quit] {
        editor.apply(Command::Act(action));
    }
}

#[test]
fn settings_of_format_1_lose_nothing() {
    let stored = include_str!("../../tests/format-1/settings.ron");
    let folder = tempfile::tempdir().unwrap();
    let file = Home::inside(folder.path()).settings;
    std::fs::write(&file, stored).unwrap();
    let mut editor = open(folder.path());
    let read = editor.preferences.clone();
    assert_eq!([read.hidden, read.locked].map(|set| Vec::from_iter(set.iter())), [[Layer::Scenery], [Layer::Goal]]);
    assert_eq!(Vec::from_iter(read.overlays.switched_off.iter()), [Overlay::Bonus]);

    hide_viruses_and_quit(&mut editor);
    let saved = std::fs::read_to_string(&file).unwrap();
    let is_converted =
        |line: &&str| ["version", "hidden", "locked", "off"].iter().any(|name| line.trim().starts_with(name));
    let kept = |line: &str| saved.lines().any(|again| again == line);
    assert!(stored.lines().filter(|line| !is_converted(line)).all(kept), "{saved}");
    assert!(saved.contains("\"virus\"") && open(folder.path()).preferences == editor.preferences, "{saved}");
}

#[test]
fn settings_of_format_2_lose_nothing() {
    let stored = include_str!("../../tests/format-2/settings.ron");
    let folder = tempfile::tempdir().unwrap();
    let file = Home::inside(folder.path()).settings;
    std::fs::write(&file, stored).unwrap();
    hide_viruses_and_quit(&mut open(folder.path()));

    // Settings that are added later may come between the stored lines.
    let saved = std::fs::read_to_string(&file).unwrap();
    let mut rest = saved.lines();
    for line in stored.lines() {
        assert!(rest.any(|again| again == line), "`{line}` is not in its place in {saved}");
    }
    assert!(saved.contains("\"virus\""), "{saved}");
}
