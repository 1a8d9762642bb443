//! Whatever is done can be undone, and then redone.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use fastrand::Rng;

use super::{copy_of_games, seeds};
use crate::editor::{
    Action, Command, Editor, Effect, Menu, Modifiers, Naming, Pointer, Reply, SpriteEdit, Surface, TABLE, ThingEdit,
};
use crate::files::preferences::Home;
use crate::geometry::{Axis, Point, Rect};
use crate::model::{BoxKind, Level, MovementField};
use crate::picture::{Area, Pos};

const CANVAS: Pos = Pos::new(600.0, 400.0);

/// Saves, and reads the project's files.
fn saved(editor: &mut Editor) -> BTreeMap<PathBuf, String> {
    [Command::Reply(Reply::Cancel), Command::Act(Action::Save)].into_iter().for_each(|command| editor.apply(command));
    assert!(editor.dialog.is_none() && editor.workspace.unsaved().next().is_none());
    let files = crate::files::ron_files(&editor.workspace.layout.root, usize::MAX);
    files.into_iter().map(|file| (file.clone(), std::fs::read_to_string(file).unwrap())).collect()
}

/// Each thing is found where it is, and once.
fn assert_index_is_true(level: &Level) {
    for (id, thing) in level.things().filter(|(_, thing)| thing.path().is_none()) {
        let mut count = 0;
        level.index(thing.layer()).visit(Rect::spanning(thing.at, thing.at), |found| count += u32::from(found == id));
        assert_eq!(count, 1, "{thing:?}");
    }
}

fn drag(rng: &mut Rng, surface: Surface) -> Vec<Command> {
    let keys = Modifiers { shift: rng.u8(..5) == 0, command: rng.u8(..5) == 0, alt: rng.u8(..5) == 0 };
    let [a, b, c] = [(); 3].map(|()| Pos::new(rng.f32() * CANVAS.x, rng.f32() * CANVAS.y));
    let moves = [b, c].into_iter().take(rng.usize(..3)).map(|to| Pointer::Move(to, keys));
    // A drag that is left open meets whatever comes next.
    let release = (rng.u8(..5) > 0).then_some(Pointer::Release);
    [Pointer::Press(a, keys)]
        .into_iter()
        .chain(moves)
        .chain(release)
        .map(|pointer| Command::Pointer(surface, pointer))
        .collect()
}

fn gesture(rng: &mut Rng, editor: &Editor) -> Vec<Command> {
    let edits = TABLE.iter().filter(|spec| matches!(spec.menu, Menu::Edit | Menu::Tools | Menu::Run));
    let actions: Vec<_> = edits.map(|spec| spec.action).collect();
    let files: Vec<_> = editor.workspace.docs().map(|(file, _)| file).chain(editor.workspace.levels()).collect();
    let (file, name) =
        (files[rng.usize(..files.len())].clone(), Command::Reply(Reply::Name(format!("n{}", rng.u8(..9)))));
    let things = [
        ThingEdit::Moves(rng.bool()),
        ThingEdit::AddPoint,
        ThingEdit::Length(Axis::X, rng.i32(1..99)),
        ThingEdit::Point(0, None),
        ThingEdit::Prop("note".into(), Some("\"a\"\n".into())),
    ];
    let sprite = [
        SpriteEdit::AddBox(BoxKind::Death),
        SpriteEdit::Nudge(Point::new(1, 0)),
        SpriteEdit::Grow(-1),
        SpriteEdit::Movement(MovementField::Jump, rng.f64() * 10.0),
    ];
    match rng.u8(..22) {
        0..6 => drag(rng, Surface::Level),
        6..8 => drag(rng, Surface::Sprite),
        8..14 => vec![Command::Act(actions[rng.usize(..actions.len())])],
        14 | 15 => vec![Command::Things(things[rng.usize(..things.len())].clone())],
        16 => vec![Command::Sprite(sprite[rng.usize(..sprite.len())].clone())],
        17 => vec![Command::Act(Action::SelectAll), Command::Act(Action::Copy)],
        18 => vec![Command::AskName(if rng.bool() { Naming::Rename(file) } else { Naming::Duplicate(file) }), name],
        19 => vec![Command::AskToDelete(file), Command::Reply(Reply::Yes)],
        20 => vec![Command::Open(file)],
        _ => vec![Command::Settle],
    }
}

#[test]
fn any_sequence_undone_saves_as_before_and_redone_as_after() {
    let mut steps = 0;
    for seed in seeds(30) {
        let (folder, rng) = (copy_of_games(), &mut Rng::with_seed(seed));
        let project = folder.path().join("project");
        let mut editor = Editor::new(Some(&project), Home::inside(folder.path()), Arc::new(|| {})).unwrap();
        for surface in [Surface::Level, Surface::Sprite] {
            editor.apply(Command::Place(surface, Area::at(Pos::default(), CANVAS), 1.0));
        }
        let before = saved(&mut editor);
        for _ in 0..120 {
            gesture(rng, &editor).into_iter().for_each(|command| editor.apply(command));
            if let Some(Effect::CopyText(text)) = editor.take_effects().pop() {
                editor.apply(Command::Paste(text));
            }
        }
        assert_index_is_true(editor.level());
        let (after, [done, _]) = (saved(&mut editor), editor.history.counts());
        editor.apply(Command::GoToStep(0));
        assert!(saved(&mut editor) == before, "seed {seed}, undone");
        editor.apply(Command::GoToStep(done));
        assert!(saved(&mut editor) == after, "seed {seed}, redone");
        steps += done;
    }
    assert!(steps > 500, "{steps}");
}
