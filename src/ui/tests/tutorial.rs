//! The tutorial, followed word for word.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Event, Key, Modifiers, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, tester_window};
use super::reader::{Page, Reader};
use crate::cli::args::{Args, Verb};
use crate::editor::{Action, Mode, Tester, Tool};
use crate::files::{self, Layout, Starter};
use crate::geometry::{Point, Rect};
use crate::model::{BoxKind, Layer, Outcome};

#[test]
fn the_tutorial_works_word_for_word() {
    let mut page = Page::read("guides/tutorial.md");
    let folder = Arc::new(tempfile::tempdir().unwrap());

    page.says("cargo install --locked --path .");
    let Some(Verb::New(new)) = page.command("boxwright new my-game").command else { panic!() };
    let project = folder.path().join(new.dir);
    files::new_project(&Layout::at(&project), Starter::Games).unwrap();
    let args = page.says("cd my-game").command("boxwright");
    let open = |args: Args| Driver::open_at(folder.clone(), &project.join(args.path.unwrap_or_default()), 1.0);

    let mut reader = Reader { page: &mut page, app: open(args) };
    undo_a_mistake(&mut reader);
    build_the_level(&mut reader);
    play_the_level(&mut reader);
    spoil_the_death_box(&mut reader);
    cure_the_death_box(&mut reader);
    quit(reader);

    ride_into_the_virus(&mut page, &project);
    let args = page.command("boxwright attempts/11-my-level-died.ron");
    let mut reader = Reader { page: &mut page, app: open(args) };
    cure_the_testers_death(&mut reader);
    find_help(&mut reader);
    page.ends();
}

fn tick(app: &Driver) -> u32 {
    app.editor().session.moment().state.tick
}

fn undo_a_mistake(reader: &mut Reader) {
    let platforms = reader.app.rects(Layer::Platform);
    assert_ne!(reader.app.click([60, 310]).key(Key::Delete).rects(Layer::Platform), platforms);
    assert_eq!(reader.press("Ctrl+Z").app.rects(Layer::Platform), platforms);
}

fn build_the_level(reader: &mut Reader) {
    reader.press("Ctrl+N").type_in("11-my-level").press("Enter");
    assert_eq!(reader.app.rects(Layer::Platform).len(), 1);
    assert_eq!(&**reader.app.editor().level().player(), "cycle");

    reader.click_named("Size", "Size w").type_in("640").press("Enter").press("F");
    assert_eq!(reader.app.editor().level().settings().size.w, 640);

    reader.press("R").app.drag([544, 272], [640, 288]);
    reader.press("G").app.click([600, 272]);
    reader.sees("Impossible");

    reader.press("R").app.drag([400, 288], [464, 304]);
    reader.sees("Beatable");

    reader.click("Moves").press("S").app.drag([496, 296], [496, 272]);
    let far_end = reader.app.editor().level().things().find_map(|(_, thing)| thing.path()?.points().last());
    assert_eq!(far_end, Some(Point::new(64, -24)));

    reader.press("V").app.click([220, 298]);
    reader.press("C").app.drag([380, 200], [470, 200]);
    assert_eq!(reader.app.rects(Layer::Virus).len(), 1);
    assert!(reader.app.rects(Layer::Pickup).len() > 2);
    assert_eq!(reader.press("S").app.editor().tools.tool, Tool::Select);
}

fn play_the_level(reader: &mut Reader) {
    let start = reader.press("F5").app.player_at();
    let ahead = reader.hold("Right", 20).app.frames(20).player_at();
    let back = reader.hold("Left", 20).app.player_at();
    assert!(ahead.x > start.x && back.x < ahead.x);
    assert!(reader.hold("Space", 10).app.player_at().y < start.y);
    reader.app.frames(60);
    assert_eq!(reader.press("Esc").app.editor().session.mode(), Mode::Paused);
    reader.sees_on_canvas("Feet box on platform's top");

    reader.app.until_shown("Beatable").window.get_by_label_contains("Beatable in").click();
    assert_eq!(reader.app.frames(3).editor().session.mode(), Mode::Watching);
    assert_eq!(reader.app.ending(), Outcome::Won);
    assert_ne!(reader.app.frames(60).player_at(), start);
    assert_eq!(reader.press("F8").app.player_at(), start);
    assert!(!reader.press("Ctrl+S").app.editor().documents().has_unsaved());
}

fn spoil_the_death_box(reader: &mut Reader) {
    reader.sees("Players").app.press("cycle");
    reader.click_named("Death", "Death box");
    for (field, value) in [("x", "0"), ("y", "0"), ("w", "48"), ("h", "32")] {
        reader.click_named(field, &format!("Box {field}")).type_in(value).app.key(Key::Enter);
    }
    assert_eq!(reader.app.hitbox("cycle", BoxKind::Death), Rect::new(0, 0, 48, 32));

    // The tab's name ends with the count of broken replays.
    reader.app.until_shown("Replays (3)");
    reader.click_named("Replays", "Replays (3)").sees("breaks 3 of 10 replays");
    reader.click_named("2-bad-blocks", "Replay 2-bad-blocks");
    reader.click("Timeline").sees("phantom hit");
    let death = tick(&reader.app);
    assert_eq!(tick(&reader.press("Comma").app), death - 1);
    assert_eq!(tick(&reader.press("Period").app), death);
}

fn cure_the_death_box(reader: &mut Reader) {
    let [corner, inward] = [Point::new(48, 32), Point::new(37, 25)].map(|point| reader.app.sprite_pos(point));
    reader.page.says("Alt");
    reader.app.button(corner, true, Modifiers::ALT).send(Event::PointerMoved(inward));
    reader.app.button(inward, false, Modifiers::ALT);
    let cured = reader.app.hitbox("cycle", BoxKind::Death);
    reader.page.says(&cured.w.to_string()).says(&cured.h.to_string());
    assert_eq!(reader.sees("wins").app.ending(), Outcome::Won);

    reader.app.settled();
    reader.click("Replays").sees("10 of 10 replays hold");
    assert!(!reader.press("Ctrl+S").app.editor().documents().has_unsaved());
}

fn quit(mut reader: Reader) {
    let key = reader.page.key("Ctrl+Q");
    let window = &mut reader.app.window;
    let modifiers = Modifiers::COMMAND;
    window.input_mut().events.push(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers });
    window.step();
    assert!(window.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close));
}

fn ride_into_the_virus(page: &mut Page, project: &Path) {
    let args = page.command("boxwright play levels/11-my-level.ron --record attempts");
    let Some(Verb::Play(play)) = args.command else { panic!() };
    let record = play.record.map(|folder| project.join(folder));
    let mut window = tester_window(Tester::new(&project.join(play.level), record, Default::default()).unwrap());
    window.key_down(page.key("Right"));
    window.run_steps(100);
    let shapes_without_boxes = window.output().shapes.len();
    window.key_press(page.key("B"));
    window.run_steps(2);
    assert!(window.output().shapes.len() > shapes_without_boxes);
}

fn cure_the_testers_death(reader: &mut Reader) {
    reader.app.until(|app| app.editor().session.mode() == Mode::Watching);
    assert_eq!(reader.press("End").app.editor().session.moment().state.outcome(), Outcome::Died);
    reader.click("Testers").sees("1 lost to the virus");
    let virus = reader.press("Home").app.rects(Layer::Virus)[0].centre();
    reader.app.drag([virus.x, virus.y], [virus.x, virus.y - 80]);
    reader.sees_on_canvas("this death would now miss");
}

fn find_help(reader: &mut Reader) {
    for action in [Action::Keys, Action::Palette] {
        reader.page.says(&action.spec().keys[0].spelled("Ctrl"));
    }
}
