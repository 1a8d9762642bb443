//! Each reader, with what must hold of whatever it accepts. These panic where that does not hold.

use std::path::Path;
use std::sync::Arc;

use crate::analysis::problems;
use crate::analysis::vary::Variation;
use crate::files::{self, Layout, Loaded};
use crate::game::{Attempt, Run, Stage};
use crate::model::Document;
use crate::picture::{Area, Overlays, Pos, Scene, Sketch, View};
use crate::tasks::{Loader, Progress, import, links, traces};
use crate::{Buttons, Project, Role, Sprite};

/// A level, sprite or replay saves in a form that reads back the same, and plays in place of `project`'s first.
pub fn ron(bytes: &[u8], project: &Project) {
    let Ok(Loaded { content, .. }) = Loaded::parse(Path::new("file.ron"), bytes.into(), None) else { return };
    assert_reads_back(&content);
    let level = &project.levels[0].1;
    let mut sprites = project.sprites.clone();
    let moves = [Buttons::RIGHT | Buttons::JUMP | Buttons::FIRE, Buttons::LEFT, Buttons::DOWN | Buttons::JUMP];
    let busy = Attempt { inputs: moves.iter().flat_map(|&held| [held; 10]).collect(), ..Attempt::default() };
    match content {
        Document::Level(level) => play(Stage::new(&level, &sprites), busy),
        Document::Sprite(sprite) => {
            problems::in_sprite(&sprite, Role::Player);
            for name in level.sprites() {
                sprites.insert(name.clone(), Arc::clone(&sprite));
            }
            play(Stage::new(level, &sprites), busy);
        }
        Document::Replay(replay) => {
            let stage = Stage::new(level, &sprites);
            play(stage.clone(), Attempt::of(&replay, &stage));
        }
        Document::Image(_) | Document::Link(_) => {}
    }
}

fn play(stage: Stage, attempt: Attempt) {
    problems::in_level(&stage);
    let mut run = Run::new(stage, attempt, true, false);
    run.catch_up(30);
    let view = View::new(Area::at(Pos::default(), Pos::new(320.0, 180.0)), run.head().state.position().into(), 1.0);
    Scene::new(run.stage(), run.head(), Overlays::default()).draw(&mut Sketch::new(view));
}

fn assert_reads_back(document: &Document) {
    let text = files::ron::write(document);
    let again = Loaded::parse(Path::new("file.ron"), text.clone().into(), None);
    assert_eq!(again.map(|file| files::ron::write(&file.content)).as_ref(), Ok(&text));
}

/// Each attempt in a play-tester's file saves in a form that reads back the same.
pub fn playtest(text: &str) {
    for replay in files::playtest::parse(Path::new("file.playtest"), text).into_iter().flatten() {
        assert_reads_back(&Document::Replay(replay));
    }
}

/// A trace can be held against `project`'s first level, and matched.
pub fn trace(text: &str, project: &Project) {
    let path = Path::new("trace.csv");
    // A longer one only takes longer.
    let Some(trace) = crate::formats::trace::read(path, text).ok().filter(|trace| trace.last().tick() < 300) else {
        return;
    };
    let stage = Stage::new(&project.levels[0].1, &project.sprites);
    let inquest = traces::examine(&trace, Default::default(), &stage);
    assert!(inquest.faults.iter().all(|fault| fault.tick <= trace.last().tick()));
    play(stage.clone(), inquest.theirs);
    if let Ok(found) = traces::match_movement(path, &trace, Default::default(), &stage.player) {
        assert_reads_back(&Sprite { movement: found.movement, ..Sprite::clone(&stage.player) }.into());
    }
}

/// Things on the clipboard are copied again in a form that reads back the same.
pub fn clipboard(text: &str) {
    let tidy =
        |text| files::ron::parse_clipping(text).ok().map(|all| files::ron::write_clipping(&all.things, &all.tiles));
    if let Some(once) = tidy(text) {
        assert_eq!(tidy(&once).as_ref(), Some(&once));
    }
}

/// All that importing `bytes` as the file `path` would write can be read. Nothing is written.
pub fn import(path: &Path, bytes: &[u8]) {
    let Ok(source) = crate::formats::read(path, bytes.into(), Default::default()) else { return };
    let nowhere = Layout::at(&path.with_file_name("nowhere"));
    for link in [false, true] {
        let choices = import::Choices { link, ..Default::default() };
        let loader = Loader::default();
        let plan = import::plan(path, &source, &choices, &loader, &nowhere, &Progress::default());
        let Ok(imported) = plan.and_then(|plan| links::finish(plan, Default::default(), &loader)) else { continue };
        for (file, document) in imported.files.documents.iter().filter(|(_, document)| document.image().is_none()) {
            assert_eq!(files::names::check(&files::stem(file)), Ok(()));
            if document.link().is_none() {
                assert_reads_back(document);
            }
        }
    }
}

/// The values of a `--vary` are numbers, and there is at least one.
pub fn vary(text: &str) {
    if let Ok(Ok(values)) = text.parse::<Variation>().map(|variation| variation.values()) {
        assert!(!values.is_empty() && values.iter().all(|value| value.is_finite()));
    }
}
