//! Each reader, with what must hold of whatever it accepts. These panic where that does not hold.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::analysis::problems;
use crate::analysis::vary::Variation;
use crate::files::{self, Error, Layout, Loaded};
use crate::formats::{self, Foreign};
use crate::game::{Attempt, Run, Stage};
use crate::model::{Document, Keep, Link};
use crate::picture::{Area, Overlays, Pos, Scene, Sketch, View};
use crate::playtest::{self, Hosted};
use crate::tasks::import::Imported;
use crate::tasks::{Loader, Progress, import, links, traces};
use crate::{Buttons, Level, Project, Role, Sprite};

/// A level, sprite or replay saves in a form that reads back the same, and plays in place of one of `project`'s.
pub fn ron(bytes: &[u8], project: &Project) {
    let Ok(Loaded { content, .. }) = Loaded::parse(Path::new("file.ron"), bytes.into(), None) else { return };
    assert_reads_back(&content);
    let level = richest_level(project);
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

fn richest_level(project: &Project) -> &Level {
    let levels = project.levels().map(|(_, level)| level);
    levels.max_by_key(|level| level.sprites().count()).expect("the project has a level")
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
pub fn playtest(bytes: &[u8]) {
    let path = Path::new("file.playtest");
    let Ok((text, _)) = files::text::decode(path, bytes.into()) else { return };
    for replay in files::playtest::parse(path, &text).into_iter().flatten() {
        assert_reads_back(&Document::Replay(replay));
    }
}

/// What the web page is given of `project`.
pub fn packed(project: &Project) -> Vec<u8> {
    playtest::pack(project)
}

/// A pack packs again in a form that reads back the same, and each of its levels plays and draws.
pub fn pack(bytes: &[u8]) {
    let Ok(project) = playtest::unpack(bytes) else { return };
    let once = playtest::pack(&project);
    assert!(playtest::unpack(&once).is_ok_and(|again| playtest::pack(&again) == once));
    let Ok(mut game) = Hosted::new(&project) else { return };
    for place in 0..project.levels.len() {
        game.open(place);
        game.hold(Buttons::RIGHT | Buttons::JUMP);
        game.advance(0.1);
        game.draw(320.0, 180.0, 1.0);
    }
}

/// A trace can be held against a level of `project`, and matched.
pub fn trace(bytes: &[u8], project: &Project) {
    let path = Path::new("trace.csv");
    let Ok((text, _)) = files::text::decode(path, bytes.into()) else { return };
    // A longer one only takes longer.
    let Some(trace) = formats::trace::read(path, &text).ok().filter(|trace| trace.last().tick() < 300) else {
        return;
    };
    let stage = Stage::new(richest_level(project), &project.sprites);
    let inquest = traces::examine(&trace, Default::default(), &stage);
    assert!(inquest.faults.iter().all(|fault| fault.tick <= trace.last().tick()));
    play(stage.clone(), inquest.theirs);
    if let Ok(found) = traces::match_movement(path, &trace, Default::default(), &stage.player) {
        assert_reads_back(&Sprite { movement: found.movement, ..Sprite::clone(&stage.player) }.into());
    }
}

/// Things and cells on the clipboard are copied again in a form that reads back the same.
pub fn clipboard(text: &str) {
    let tidy =
        |text| files::ron::parse_clipping(text).ok().map(|all| files::ron::write_clipping(&all.things, &all.tiles));
    if let Some(once) = tidy(text) {
        assert_eq!(tidy(&once).as_ref(), Some(&once));
    }
}

/// All that importing `bytes` as the file `path` would write can be read. Nothing is written.
pub fn import(path: &Path, bytes: &[u8]) {
    let path = &files::absolute(path);
    let Ok(source) = formats::read(path, bytes.into(), Default::default()) else { return };
    let nowhere = Layout::at(&path.with_file_name("nowhere"));
    for link in [false, true] {
        if let Ok(imported) = imported(path, &source, link, &nowhere) {
            assert_readable(&imported);
        }
    }
}

fn imported(path: &Path, source: &Foreign, link: bool, project: &Layout) -> Result<Imported, Error> {
    let choices = import::Choices { link, ..Default::default() };
    let loader = Loader::default();
    let plan = import::plan(path, source, &choices, &loader, project, &Progress::default())?;
    links::finish(plan, Default::default(), &loader)
}

fn assert_readable(imported: &Imported) {
    for (file, document) in imported.files.documents.iter().filter(|(_, document)| document.image().is_none()) {
        assert_eq!(files::names::check(&files::stem(file)), Ok(()));
        match document.link() {
            Some(link) => assert_link_reads_back(file, link),
            None => assert_reads_back(document),
        }
    }
}

fn assert_link_reads_back(file: &Path, link: &Link) {
    assert_eq!(files::link::parse(file, &files::link::write_at(file, link)).as_ref(), Ok(link));
}

/// A project, in memory only, that has just been linked to a source.
pub struct Linked {
    project: Layout,
    loader: Loader,
    file: PathBuf,
    link: Arc<Link>,
}

impl Linked {
    /// `source` must import.
    pub fn to(source: &Path) -> Self {
        let source = files::absolute(source);
        let project = Layout::at(&source.with_file_name("nowhere"));
        let foreign = import::read(&source, Default::default()).expect("it can be read");
        let imported = imported(&source, &foreign, true, &project).expect("it imports");
        let mut documents = imported.files.documents.iter();
        let found = documents.find_map(|(file, document)| Some((file.clone(), document.link()?.clone())));
        let (file, link) = found.expect("it is linked");
        Self { project, loader: Loader::default().after(imported.files.changes()), file, link }
    }

    /// Its link's file.
    pub fn text(&self) -> String {
        files::link::write_at(&self.file, &self.link)
    }

    /// With `bytes` as its link's file, all that a sync would write can be read, however conflicts are settled.
    pub fn sync(&self, bytes: &[u8]) {
        let Ok(Loaded { content, .. }) = Loaded::parse(&self.file, bytes.into(), None) else { return };
        let link = Link::clone(content.link().expect("its name makes it a link"));
        let link = Link { source: self.link.source.clone(), ..link };
        assert_link_reads_back(&self.file, &link);
        let loader = self.loader.after([(self.file.clone(), Some(link.into()))]);
        for keep in [None, Some(Keep::Mine), Some(Keep::Theirs)] {
            if let Ok(synced) = links::sync(&self.file, &self.project, &loader, &|_| keep, &Progress::default()) {
                assert_readable(&synced.imported);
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
