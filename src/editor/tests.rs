//! The editor by its commands alone, with no window.

use std::fs;
use std::sync::Arc;

use super::actions::Action;
use super::command::Command;
use super::play::Transport;
use super::project::{Pick, Reply};
use super::wiring::Editor;
use crate::files::preferences::Home;
use crate::game::{Attempt, Fate};
use crate::geometry::Point;
use crate::model::Outcome;
use crate::tests::copy_of_games;

fn open(folder: &tempfile::TempDir) -> Editor {
    Editor::new(Some(&folder.path().join("project")), Home::inside(folder.path()), Arc::new(|| {})).unwrap()
}

#[test]
fn a_level_saved_into_another_folder_keeps_where_its_exits_lead() {
    let folder = copy_of_games();
    let mut editor = open(&folder);
    let levels = editor.documents().layout.levels();
    let new = levels.join("woods").join("copy.ron");
    fs::create_dir(levels.join("woods")).unwrap();
    editor.apply(Command::Open(levels.join("8-beetle-wood.ron")));
    editor.apply(Command::Act(Action::Pick(Pick::SaveLevelAs)));
    editor.apply(Command::Reply(Reply::Path(new.clone())));
    assert!(fs::read_to_string(new).unwrap().contains(r#"to: "../9-bell-tower.ron""#));
}

#[test]
fn what_is_watched_after_a_very_short_attempt_is_not_taken_for_the_designers_own() {
    let folder = copy_of_games();
    let mut editor = open(&folder);
    editor.apply(Command::Act(Action::Play(Transport::StepForward)));
    let fate = Fate { outcome: Outcome::Died, tick: 100, at: Point::ZERO };
    editor.session.watch(Attempt::default(), "A replay".into(), Some(fate));
    assert_eq!(editor.session.losses().count(), 0);
    editor.apply(Command::Act(Action::Play(Transport::Stop)));
    assert_eq!(editor.session.earlier().count(), 0);
}
