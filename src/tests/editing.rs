//! Whatever is done can be undone and redone, and whatever the editor shows is what a save writes.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{copy_of_games, holds_for};
use crate::editor::{
    Action, Command, Dialog, Editor, Effect, Menu, Modifiers, Naming, Pane, Pointer, Reply, SpriteEdit, TABLE,
    ThingEdit,
};
use crate::files::preferences::Home;
use crate::files::ron;
use crate::geometry::{Point, Rect};
use crate::model::{BoxKind, FieldEdit, FieldPath, Layer, Level, Named, Sprites, Value};
use crate::picture::{Area, Pos};
use crate::tasks::import::Choices;

const CANVAS: Pos = Pos::new(600.0, 400.0);

/// Something that a designer does in one go.
#[derive(Clone, Debug)]
enum Deed {
    Commands(Vec<Command>),
    Rename(Index, u8),
    Duplicate(Index, u8),
    Delete(Index),
    Open(Index),
    /// A Tiled map, over any earlier import of it, with its art this many times as large.
    Import(u32),
    NewSprite(u32),
    SaveAndReopen,
}

prop_compose! {
    fn pos()(x in 0.0..CANVAS.x, y in 0.0..CANVAS.y) -> Pos { Pos::new(x, y) }
}

prop_compose! {
    /// One that is left open meets whatever comes next.
    fn drag(pane: Pane)(from in pos(), through in vec(pos(), 0..3), held in 0..8, is_released in prop::bool::weighted(0.8)) -> Deed {
        let keys = Modifiers { shift: held == 5, command: held == 6, alt: held == 7 };
        let moves = through.into_iter().map(|to| Pointer::Move(to, keys));
        let all = [Pointer::Press(from, keys)].into_iter().chain(moves).chain(is_released.then_some(Pointer::Release));
        Deed::Commands(all.map(|pointer| Command::Pointer(pane, pointer)).collect())
    }
}

fn deed() -> impl Strategy<Value = Deed> {
    let one_of = |commands: Vec<Command>| select(commands).prop_map(|command| Deed::Commands(vec![command]));
    let set = |name, number| FieldEdit::set(FieldPath::to(name), Value::Number(number));
    let actions = TABLE.iter().filter(|spec| matches!(spec.menu, Menu::Edit | Menu::Tools | Menu::Play));
    let edits = vec![
        Command::Settle,
        Command::Things(ThingEdit::Moves(true)),
        Command::Things(ThingEdit::AddPoint),
        Command::Things(ThingEdit::Point(0, None)),
        Command::Things(ThingEdit::Field(set("w", 33.0))),
        Command::Things(ThingEdit::Field(set("speed", 2.5).within("path"))),
        Command::Things(ThingEdit::Field(FieldEdit::entry(
            FieldPath::to("props"),
            "note".into(),
            Value::Text("\"a\"\n".into()),
        ))),
        Command::Sprite(SpriteEdit::AddBox(BoxKind::Death)),
        Command::Sprite(SpriteEdit::Nudge(Point::new(1, 0))),
        Command::Sprite(SpriteEdit::Field(set("jump", 7.3).within("movement"))),
    ];
    prop_oneof![
        12 => drag(Pane::Level),
        3 => drag(Pane::Sprite),
        10 => one_of(actions.map(|spec| Command::Act(spec.action)).collect()),
        8 => one_of(edits),
        5 => one_of(vec![Command::Act(Action::Undo), Command::Act(Action::Undo), Command::Act(Action::Redo)]),
        1 => Just(Deed::Commands(vec![Command::Act(Action::SelectAll), Command::Act(Action::Copy)])),
        1 => (any::<Index>(), 0..9_u8).prop_map(|(file, name)| Deed::Rename(file, name)),
        1 => (any::<Index>(), 0..9_u8).prop_map(|(file, name)| Deed::Duplicate(file, name)),
        1 => any::<Index>().prop_map(Deed::Delete),
        2 => any::<Index>().prop_map(Deed::Open),
        3 => (1..4_u32).prop_map(Deed::Import),
        1 => (1..4_u32).prop_map(Deed::NewSprite),
        2 => Just(Deed::SaveAndReopen),
    ]
}

struct Designer {
    editor: Editor,
    folder: tempfile::TempDir,
    now: f64,
}

impl Designer {
    fn new() -> Self {
        let folder = copy_of_games();
        let editor =
            Editor::new(Some(&folder.path().join("project")), Home::inside(folder.path()), Arc::new(|| {})).unwrap();
        let mut designer = Self { editor, folder, now: 0.0 };
        designer
            .apply([Pane::Level, Pane::Sprite].map(|pane| Command::Place(pane, Area::at(Pos::default(), CANVAS), 1.0)));
        designer
    }

    fn apply(&mut self, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            self.editor.apply(command);
        }
        if let Some(Effect::CopyText(text)) = self.editor.take_effects().pop() {
            self.editor.apply(Command::Paste(text));
        }
    }

    /// Until the import's plan or the job is done. The clock barely moves, so that nothing else starts.
    fn wait(&mut self) {
        loop {
            self.editor.apply(Command::Settle);
            self.now += 1e-9;
            self.editor.update(self.now);
            let project = &self.editor.project;
            if !project.job.is_busy() && !matches!(&project.dialog, Some(Dialog::Import(draft)) if draft.plan.is_busy())
            {
                return;
            }
            std::thread::yield_now();
        }
    }

    fn file(&self, index: Index) -> PathBuf {
        let documents = self.editor.documents();
        let open = documents.files().map(|(file, _)| file).filter(|file| crate::files::has_extension(file, "ron"));
        index.get(&Vec::from_iter(open.chain(documents.levels()))).to_path_buf()
    }

    fn draw_art(&self, scale: u32) -> PathBuf {
        let file = self.folder.path().join("art.png");
        image::RgbaImage::from_pixel(16 * scale, 16 * scale, [60 * scale as u8, 0, 0, 255].into()).save(&file).unwrap();
        file
    }

    fn import(&mut self, scale: u32) {
        self.draw_art(scale);
        let side = 16 * scale;
        let map = self.folder.path().join("map.tmx");
        let text = format!(
            r#"<map orientation="orthogonal" width="2" height="1" tilewidth="{side}" tileheight="{side}">
<tileset firstgid="1" name="art" tilewidth="{side}" tileheight="{side}" tilecount="1" columns="1"><image source="art.png"/></tileset>
<layer name="ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#
        );
        std::fs::write(&map, text).unwrap();
        let overwrite = Reply::Import(Choices { overwrite: true, ..Choices::default() }, Default::default());
        self.apply([Command::Open(map), Command::Reply(overwrite)]);
        self.wait();
        let steps = self.editor.documents().history.done();
        self.apply([Command::Reply(Reply::Yes)]);
        self.wait();
        assert_eq!(self.editor.level().bounds().h, side as i32);
        // A sprite that is linked to the same art may have followed it by now.
        let history = &self.editor.documents().history;
        let names = (steps..history.done()).filter_map(|step| history.name(step));
        let own = Vec::from_iter(names.filter(|&name| name != "Follow art.png"));
        assert!(matches!(own[..], [] | ["Import"]), "an import is one step, but was {own:?}");
    }

    fn act(&mut self, deed: Deed) {
        let named = |number| Command::Reply(Reply::Name(format!("n{number}")));
        match deed {
            Deed::Commands(commands) => self.apply(commands),
            Deed::Rename(file, name) => self.apply([Command::AskName(Naming::Rename(self.file(file))), named(name)]),
            Deed::Duplicate(file, name) => {
                self.apply([Command::AskName(Naming::Duplicate(self.file(file))), named(name)])
            }
            Deed::Delete(file) => self.apply([Command::AskToDelete(self.file(file)), Command::Reply(Reply::Yes)]),
            Deed::Open(file) => self.apply([Command::Open(self.file(file))]),
            Deed::Import(scale) => self.import(scale),
            Deed::NewSprite(scale) => {
                self.apply([Command::Reply(Reply::Cancel), Command::Open(self.draw_art(scale))]);
                self.wait();
                self.apply([Command::Reply(Reply::Yes)]);
            }
            Deed::SaveAndReopen => {
                self.save();
            }
        }
    }

    /// Saves, checks that the project reopens as the editor shows it, and returns its files.
    fn save(&mut self) -> BTreeMap<PathBuf, Vec<u8>> {
        self.apply([Command::Reply(Reply::Cancel), Command::Act(Action::Save)]);
        let documents = self.editor.documents();
        assert!(self.editor.project.dialog.is_none() && !documents.has_unsaved());
        let reopened = crate::editor::Documents::open(documents.layout.clone());
        assert_eq!(reopened.levels(), documents.levels());
        assert_eq!(reopened.troubles(), []);
        assert!(described(reopened.sprites()) == described(documents.sprites()));
        for (file, open) in documents.files().filter(|(file, _)| crate::files::has_extension(file, "ron")) {
            let read = crate::files::read(&crate::files::Disk, file, None).ok();
            assert_eq!(read.map(|read| ron::write(&read.content)), open.now.content.as_ref().map(ron::write));
        }
        contents(&documents.layout.root)
    }
}

/// Each sprite's name, text and pixels.
fn described(sprites: &Sprites) -> Vec<impl PartialEq> {
    let describe = |(name, sprite): (&crate::Name, &crate::Sprite)| {
        (name.clone(), ron::write(&sprite.clone().into()), sprite.sheet.as_ref().map(|sheet| sheet.rgba().to_vec()))
    };
    sprites.iter().map(describe).collect()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files =
        walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path()).filter(|file| file.is_file());
    files.map(|file| (file.clone(), std::fs::read(file).unwrap())).collect()
}

/// Each thing is found where it is, and once. So is each key and door.
fn assert_index_is_true(level: &Level) {
    assert!(level.keyed().eq(level.things().filter(|(_, thing)| thing.key_or_lock().is_some())));
    for (id, thing) in level.things().filter(|(_, thing)| thing.path().is_none()) {
        let mut count = 0;
        level.index(thing.layer()).visit(Rect::point(thing.at), |found| count += u32::from(found == id));
        assert_eq!(count, 1, "{thing:?}");
    }
    let mut afresh = Level::blank(level.settings().clone());
    afresh.add(level.things().map(|(_, thing)| thing.clone()));
    let entries = |level: &Level, layer| {
        let mut all = Vec::new();
        level.index(layer).visit_with_bounds(Rect::EVERYWHERE, |_, bounds| all.push(bounds));
        all.sort();
        all
    };
    for &layer in Layer::ALL {
        assert_eq!(entries(level, layer), entries(&afresh, layer));
    }
}

#[test]
fn any_sequence_saves_as_it_shows_and_undone_saves_as_before() {
    let steps = Cell::new(0);
    holds_for(30, vec(deed(), 0..200), |deeds| {
        let mut designer = Designer::new();
        let before = designer.save();
        deeds.into_iter().for_each(|deed| designer.act(deed));
        assert_index_is_true(designer.editor.level());
        let after = designer.save();
        let done = designer.editor.documents().history.done();
        designer.apply([Command::GoToStep(0)]);
        assert!(designer.save() == before, "undone");
        designer.apply([Command::GoToStep(done)]);
        assert!(designer.save() == after, "redone");
        steps.update(|count| count + done);
    });
    assert!(steps.get() > 400, "{steps:?}");
}

#[test]
fn undoing_an_import_over_an_earlier_one_brings_its_art_back() {
    let mut designer = Designer::new();
    designer.import(1);
    let first = designer.save();
    designer.import(2);
    assert!(designer.save() != first);
    designer.apply([Command::Act(Action::Undo)]);
    assert!(designer.save() == first);
}
