//! What a game that is built on the crate needs: loading from memory, drawing, and going on through exits.

use boxwright::{Body, Buttons, Flip, Game, Layer, Outcome, Point, Project, Rect, ZoneKind};

const FILES: [(&str, &str); 4] = [
    ("sprites/hero.ron", "Sprite(version: 1, size: (8, 8), boxes: [(kind: Feet, x: 0, y: 6, w: 8, h: 2)])"),
    (
        "sprites/rock.ron",
        r#"Sprite(version: 2, size: (16, 16), animations: {"flow": (frames: [2, 3], ticks: 5)},
        platforms: [(x: 0, y: 0, w: 16, h: 16, frames: [0]), (x: 0, y: 0, w: 16, h: 16, crumble: (after: 2), frames: [1])],
        zones: [(kind: Exit, x: 0, y: 0, w: 16, h: 16, to: "../top.ron", at: (3, 4), frames: [2])])"#,
    ),
    (
        "levels/deep/cave.ron",
        r#"Level(version: 2, size: (64, 64), player: (sprite: "hero", x: 20, y: 8),
        tiles: [(name: "ground", tileset: "rock", y: 16, rows: ["0dx 1", "", ". 2"])])"#,
    ),
    ("levels/top.ron", r#"Level(version: 1, size: (64, 64), player: (sprite: "hero", x: 0, y: 0))"#),
];

#[test]
fn a_game_loads_from_memory_draws_cells_and_zones_and_goes_on() {
    let project = Project::from_files(FILES).unwrap();
    let mut game = Game::new(project.level("deep/cave").unwrap(), project.sprites());
    let all = Rect::new(0, 0, 64, 64);
    let seen = |game: &Game| Vec::from_iter(game.tiles(0, all).map(|tile| (tile.at.x, tile.at.y, tile.frame)));
    assert_eq!((&*game.level().tiles()[0].tileset, seen(&game)), ("rock", vec![(0, 16, 0), (16, 16, 1), (16, 48, 2)]));
    assert_eq!(game.tiles(0, all).next().map(|tile| (tile.is_diagonal, tile.flip)), Some((true, Flip::X)));
    let (_, zone) = game.things_near(Layer::Zone, all).next().unwrap();
    assert!(
        matches!(zone.body, Body::Zone { kind: ZoneKind::Exit, .. })
            && game.rect_of(&zone) == Rect::new(16, 48, 16, 16)
    );

    (0..5).for_each(|_| assert_eq!(game.tick(Buttons::NONE), Outcome::Running));
    assert_eq!(seen(&game), [(0, 16, 0), (16, 48, 3)]);
    assert_eq!(
        (0..30).map(|_| game.tick(Buttons::NONE)).max_by_key(|&outcome| outcome == Outcome::Won),
        Some(Outcome::Won)
    );
    let exit = game.thing(game.state().exit().unwrap()).unwrap();
    let (name, _) = project.level_beyond("deep/cave", exit.destination()).unwrap();
    assert_eq!((&**name, exit.destination().at), ("top", Some(Point::new(3, 4))));
}

#[test]
fn a_project_in_memory_names_what_it_lacks() {
    let error = Project::from_files(FILES[1..].iter().copied()).unwrap_err();
    assert!(error.file().ends_with("levels/deep/cave.ron") && error.message().contains("hero"), "{error}");
}

#[test]
fn sprites_that_are_cut_from_one_sheet_share_its_pixels() {
    let prop = br#"Sprite(version: 1, image: "wick.png", size: (16, 16))"#;
    let files: [(&str, &[u8]); 5] = [
        ("sprites/wick.png", include_bytes!("../../sprites/wick.png")),
        ("sprites/bush.ron", prop),
        ("sprites/sign.ron", prop),
        (FILES[0].0, FILES[0].1.as_bytes()),
        (FILES[3].0, FILES[3].1.as_bytes()),
    ];
    let project = Project::from_files(files).unwrap();
    let [bush, sign] = ["bush", "sign"].map(|name| project.sprites().get(name).unwrap().sheet.as_ref().unwrap().rgba());
    assert!(std::ptr::eq(bush, sign));
}
