//! Building a level.

use eframe::egui::{Event, Key, Modifiers, OutputCommand};
use egui_kittest::kittest::Queryable;

use super::driver::{Driver, LEVEL, LEVEL_FILE};
use crate::editor::Tool;
use crate::files::{Layout, Starter, new_project};
use crate::geometry::{Point, Rect, Size};
use crate::model::Layer;

fn selected(app: &Driver) -> Rect {
    let editor = app.editor();
    editor.selection.bounds(editor.level(), editor.documents().sprites()).unwrap()
}

#[test]
fn a_platform_is_drawn_on_the_grid_and_adds_one_line_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut app = Driver::with(LEVEL, scale);
        app.key(Key::R).click([400, 100]).drag([97, 201], [159, 215]);
        assert!(app.shows("Save all"), "unsaved work is marked");
        app.ctrl(Key::S);
        let line = "        (x: 96, y: 200, w: 64, h: 16, kind: Solid),\n";
        assert_eq!(app.read(LEVEL_FILE), LEVEL.replace("// left\n", &format!("// left\n{line}")));
    }
}

#[test]
fn a_virus_from_the_palette_stands_on_its_feet_and_a_drag_lays_a_row() {
    let mut app = Driver::new();
    app.press("snowman").click([420, 290]);
    let (placed, feet) = (app.rects(Layer::Virus)[1], app.hitbox("snowman", crate::model::BoxKind::Feet));
    assert_eq!(placed.y + feet.bottom(), 304);
    app.key(Key::C).drag([100, 100], [300, 100]);
    let row = app.rects(Layer::Pickup);
    assert!(row.len() > 4 && row.iter().all(|rect| rect.y == row[0].y), "{row:?}");
    assert!(app.ctrl(Key::Z).rects(Layer::Pickup).is_empty());
}

#[test]
fn zoomed_out_a_row_is_level_and_the_goal_stands_on_the_platform_under_it() {
    let mut app = Driver::new();
    app.key(Key::R).drag([96, 264], [160, 280]).ctrl(Key::Minus).ctrl(Key::Minus).ctrl(Key::Minus);
    let row = app.key(Key::C).drag([100, 240], [300, 240]).rects(Layer::Pickup);
    assert!(row.len() > 4 && row.iter().all(|rect| rect.y == row[0].y), "{row:?}");
    assert_eq!(app.key(Key::G).click([500, 283]).rects(Layer::Goal)[0].bottom(), 304);
}

#[test]
fn a_level_that_is_all_in_sight_stays_so() {
    let mut app = Driver::new();
    let view = app.press("1-first-sector").key(Key::F).editor().canvas.view.centre;
    let (from, to) = (app.pos([3000, 100]), app.pos([3519, 140]));
    app.key(Key::R).pull(from, to).frames(20).button(to, false, Modifiers::NONE).key(Key::Period).key(Key::F8);
    let moved = app.editor().canvas.view.centre - view;
    assert!(moved.x.abs() < 1.0 && moved.y.abs() < 1.0, "{moved:?}");
}

#[test]
fn a_thing_is_moved_resized_nudged_and_typed_and_each_is_one_step() {
    let mut app = Driver::new();
    app.key(Key::R).drag([96, 200], [160, 232]).key(Key::S);
    assert_eq!(selected(app.drag([120, 216], [152, 120])), Rect::new(128, 104, 64, 32));
    assert_eq!(selected(app.drag([192, 136], [240, 152])), Rect::new(128, 104, 112, 48));
    assert_eq!(
        selected(app.key(Key::ArrowLeft).chord(Modifiers::SHIFT, Key::ArrowDown)).corner(),
        Point::new(127, 112)
    );
    assert_eq!(selected(app.press("w").enter("33")).w, 33);
    assert_eq!(app.editor().documents().history.done(), 6);
}

#[test]
fn escape_cancels_a_drag() {
    let mut app = Driver::new();
    let (from, to) = (app.pos([100, 312]), app.pos([100, 150]));
    assert_ne!(app.pull(from, to).rects(Layer::Platform)[0].y, 304);
    app.key(Key::Escape).button(to, false, Modifiers::NONE);
    assert_eq!((app.rects(Layer::Platform)[0].y, app.editor().documents().history.len()), (304, 0));
}

#[test]
fn an_edge_snaps_to_a_neighbours_that_is_off_the_grid() {
    let mut app = Driver::new();
    app.key(Key::R).drag([96, 96], [160, 112]).key(Key::ArrowRight).key(Key::ArrowRight).key(Key::ArrowRight);
    assert_eq!(selected(app.drag([165, 128], [240, 144])).x, 163);
}

#[test]
fn a_marquee_shift_and_alt_choose_what_is_selected() {
    let mut app = Driver::new();
    assert_eq!(app.drag([180, 200], [400, 340]).editor().selection.things.len(), 3);
    assert_eq!(app.click_with(Modifiers::SHIFT, [100, 312]).editor().selection.things.len(), 2);
    app.command("align tops");
    assert_eq!(app.rects(Layer::Platform)[1].y, 270);

    app.key(Key::R).drag([184, 256], [232, 296]).key(Key::S);
    let picks =
        [(); 3].map(|()| app.click_with(Modifiers::ALT, [208, 282]).editor().selection.things.single().unwrap());
    assert!(picks[0] != picks[1] && picks[0] == picks[2]);
}

#[test]
fn a_locked_kind_cannot_be_selected() {
    let mut app = Driver::new();
    app.command("lock platforms").ctrl(Key::A).key(Key::Delete);
    assert_eq!([Layer::Platform, Layer::Virus].map(|layer| app.rects(layer).len()), [2, 0]);
}

#[test]
fn a_thing_takes_its_comment_over_the_clipboard_into_another_level() {
    let mut app = Driver::new();
    app.click([100, 312]).send(Event::Cut);
    let [OutputCommand::CopyText(text)] = &app.window.output().platform_output.commands.clone()[..] else { panic!() };
    app.press("4-collision-room");
    let pointer = app.pos([320, 100]);
    app.send(Event::PointerMoved(pointer)).send(Event::Paste(text.clone())).ctrl(Key::S);
    assert!(selected(&app).contains(Point::new(320, 100)));
    assert!(app.read("levels/4-collision-room.ron").contains("// left") && !app.read(LEVEL_FILE).contains("// left"));

    let before = app.rects(Layer::Platform);
    assert_eq!(app.send(Event::Paste("some (prose".into())).rects(Layer::Platform), before);
}

#[test]
fn a_duplicate_lands_beside_its_original() {
    let mut app = Driver::new();
    let viruses = app.click([208, 282]).ctrl(Key::D).rects(Layer::Virus);
    assert!(!viruses[0].overlaps(viruses[1]) && viruses[0].gap(viruses[1]) <= 16, "{viruses:?}");
}

#[test]
fn a_span_moves_what_follows_and_stretches_what_it_cuts() {
    let mut app = Driver::new();
    app.key(Key::I).drag([120, 100], [184, 100]);
    assert_eq!(app.rects(Layer::Platform), [Rect::new(0, 304, 384, 16), Rect::new(384, 304, 320, 16)]);
    assert_eq!((app.rects(Layer::Virus)[0].x, app.editor().level().settings().size), (264, Size::new(704, 360)));
}

#[test]
fn a_path_is_added_in_the_inspector_and_its_point_dragged() {
    let mut app = Driver::new();
    app.click([208, 282]).press("Moves").drag([272, 278], [272, 118]).ctrl(Key::S);
    assert!(app.read(LEVEL_FILE).contains("path: (to: [(264, 11"), "{}", app.read(LEVEL_FILE));
}

#[test]
fn undo_takes_back_only_the_last_edit_and_shows_it_in_its_own_level() {
    let mut app = Driver::new();
    app.press("Death box").press("Grow by a pixel all round").drag([400, 312], [400, 200]);
    app.key(Key::F5).frames(10).key(Key::Escape).press("5-snowfield").ctrl(Key::Z);
    assert_eq!(app.editor().documents().level_file(), Some(&*app.path(LEVEL_FILE)));
    assert_eq!((app.rects(Layer::Platform)[1].y, app.hitbox("walker", crate::model::BoxKind::Death).w), (304, 10));
}

#[test]
fn renaming_updates_all_that_refers_and_a_bad_name_is_refused() {
    let mut app = Driver::new();
    app.choose("snowball", "Rename…").enter("CON");
    assert!(app.shows("Windows"));
    app.press("Name").enter("ball").choose("5-snowfield", "Rename…").enter("5-field").ctrl(Key::S);
    assert!(app.read("sprites/walker.ron").contains("\"ball\"") && !app.path("sprites/snowball.ron").exists());
    assert!(app.read("levels/replays/5-snowfield.ron").contains("../5-field.ron"));
    assert!(app.choose("spikes", "Delete…").shows("0-test.ron"));
}

#[test]
fn shortcuts_go_by_letter_and_never_fire_in_a_text_field() {
    let mut app = Driver::new();
    app.press("Title").key(Key::R);
    assert_eq!(app.editor().tools.tool, Tool::Select);
    app.click([400, 100]).key(Key::R).drag([96, 96], [160, 112]);
    // On AZERTY, Z is where a US keyboard has W.
    let modifiers = Modifiers::COMMAND;
    app.send(Event::Key { key: Key::Z, physical_key: Some(Key::W), pressed: true, repeat: false, modifiers });
    assert_eq!(app.rects(Layer::Platform).len(), 2);
}

#[test]
fn a_new_level_is_made_blank_or_from_a_seed() {
    let mut app = Driver::new();
    app.ctrl(Key::N).enter("blank").until_shown("No goal yet");
    app.command("new level from seed").press("Generate").until_shown("Beatable in");
    assert!(app.rects(Layer::Platform).len() >= 8);
    assert_eq!(app.editor().documents().levels().len(), 13);
}

#[test]
fn a_dropped_map_is_imported_with_the_roles_that_were_chosen() {
    let mut app = Driver::new();
    app.drop_file(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/outside/cave.tmx").as_ref())
        .until_shown("Meaning of coin");
    app.press("Meaning of coin").press("virus").settled().press("Import");
    app.until(|app| app.editor().documents().level_file() == Some(&*app.path("levels/cave.ron")));
    assert_eq!([Layer::Virus, Layer::Pickup].map(|layer| app.rects(layer).len()), [1, 0]);
}

#[test]
fn a_tool_is_put_down_on_turning_to_another_level_a_replay_or_the_player() {
    let mut app = Driver::new();
    app.press("Replays").until_shown("10 of 10 replays hold");
    for turn in ["1-first-sector", "Replay 1-first-sector", "cycle"] {
        let pickups = app.key(Key::C).press(turn).key(Key::F8).rects(Layer::Pickup);
        assert_eq!(app.drag([200, 60], [260, 60]).rects(Layer::Pickup), pickups, "{turn}");
    }
    let viruses = app.key(Key::F2).press("spikes").key(Key::F2).rects(Layer::Virus);
    assert_eq!(app.click([200, 60]).rects(Layer::Virus), viruses);
    assert_eq!(app.key(Key::F2).key(Key::V).click([200, 60]).rects(Layer::Virus).len(), viruses.len() + 1);
}

#[test]
fn the_sprite_that_a_tool_places_is_scrolled_to_and_the_grid_stays_within_reach() {
    let mut app = Driver::new();
    app.press("1-first-sector").key(Key::R);
    assert!(app.window.get_by_label("girder").rect().bottom() < 700.0);
    assert!(app.press("Grid and snapping").press("Grid").editor().preferences.grid);
}

#[test]
fn a_tool_with_no_sprite_to_place_offers_to_make_one() {
    let folder = tempfile::tempdir().unwrap();
    new_project(&Layout::at(&folder.path().join("project")), Starter::Empty).unwrap();
    let mut app = Driver::open(folder.into(), 1.0);
    assert!(app.key(Key::C).click([200, 100]).editor().notices.all()[0].text.contains("no sprite to place"));
    app.press("New sprite with no art…").enter("coin").click([200, 100]);
    assert_eq!(app.rects(Layer::Pickup).len(), 1);

    app.key(Key::V).drop_file(concat!(env!("CARGO_MANIFEST_DIR"), "/sprites/spikes.png").as_ref());
    app.until_shown("Make the sprite").press("Make the sprite").click([260, 100]);
    assert_eq!((app.rects(Layer::Virus).len(), &**app.editor().level().player()), (1, "hopper"));
}

#[test]
fn the_list_of_things_follows_into_another_project() {
    let other = crate::tests::copy_of_games();
    let project = other.path().join("project");
    let level = LEVEL.replace("viruses: [", r#"viruses: [(sprite: "spikes", x: 100, y: 50),"#);
    std::fs::write(project.join(LEVEL_FILE), level).unwrap();
    let mut app = Driver::new();
    assert!(app.press("Things").shows("at 200, 270"));
    app.drop_file(&project);
    assert!(app.shows("at 100, 50") && app.shows("at 200, 270"));
}
