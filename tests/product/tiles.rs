//! Tile layers: how they are stored, played and drawn.

use boxwright::{Buttons, Outcome};
use serde_json::json;

use crate::sandbox::{Sandbox, items};
use crate::world::on_floor;

/// Frames of 16 px: 0 is a Solid, 1 a slope, 2 spikes, 3 a block that breaks, 4 an exit, and 5 is art alone.
fn with_layers(layers: &str) -> Sandbox {
    let sandbox = on_floor("", &format!("tiles: [{layers}]"));
    let cell = "x: 0, y: 0, w: 16, h: 16";
    let tileset = format!(
        r#"Sprite(version: 2, role: Tile, image: "set.png", size: (16, 16),
        platforms: [({cell}, kind: Solid, frames: [0]), ({cell}, kind: Solid, slope: BottomRight, frames: [1]),
            ({cell}, kind: Solid, breaks: true, frames: [3])],
        zones: [(kind: Hazard, x: 0, y: 13, w: 16, h: 3, frames: [2]), (kind: Exit, {cell}, frames: [4])],
        animations: {{"blink": (frames: [5, 0], ticks: 10)}})"#
    );
    // All is drawn but the top right quarter of frame 1, and frame 5.
    let row =
        |y| (0..96).map(|x| if x >= 80 || (y < 8 && (24..32).contains(&x)) { '.' } else { '#' }).collect::<String>();
    let rows: Vec<_> = (0..16).map(row).collect();
    sandbox
        .write("sprites/set.ron", tileset)
        .draw("sprites/set.png", &rows.iter().map(String::as_str).collect::<Vec<_>>());
    sandbox
}

/// One row, level with the player, from 160 px.
fn ahead(row: &str, more: &str) -> Sandbox {
    with_layers(&format!(r#"(tileset: "set", x: 160, y: 184, {more} rows: ["{row}"])"#))
}

#[test]
fn cells_play_as_their_shapes_flipped_with_them() {
    let after = |row| {
        let mut play = ahead(row, "").play();
        (play.hold(40, Buttons::RIGHT).xy(), play.end().0)
    };
    assert_eq!(after("0"), ([144, 184], Outcome::Running));
    assert_eq!(after("1 0 0"), ([180, 168], Outcome::Running));
    assert_eq!(after("1x"), ([144, 184], Outcome::Running));
    assert_eq!([after("2").1, after("2d").1, after("5 4").1], [Outcome::Running, Outcome::Died, Outcome::Won]);
}

#[test]
fn a_hidden_layer_plays_and_a_ghost_or_one_with_parallax_does_not() {
    let reached = |more| ahead("0", more).play().hold(40, Buttons::RIGHT).at().x;
    assert_eq!(
        ["hidden: true,", "ghost: true,", "parallax: 0.5,", "parallax_y: 0.5,"].map(reached),
        [144, 180, 180, 180]
    );
}

#[test]
fn each_cell_breaks_by_itself_and_a_contact_names_it() {
    let sandbox = ahead(". 3 3", "");
    sandbox.write("levels/run.ron", r#"Replay(version: 1, level: "level.ron", inputs: [(1, [Fire]), (60, [Right])])"#);
    let report = sandbox.ok("replay levels/run.ron --trace");
    let wall = json!({ "box": "right", "with": "tile", "index": 0, "side": "left", "cell": [2, 0] });
    assert!(items(&report["trace"][60]["contacts"]).contains(&wall), "{report}");
}

#[test]
fn the_solver_climbs_cells_and_proves_that_a_wall_of_them_is_too_high() {
    let wall = |rows: usize| {
        let text = r#""0","#.repeat(rows - 1) + r#""0 . . 4""#;
        with_layers(&format!(r#"(tileset: "set", x: 160, y: {}, rows: [{text}])"#, 200 - 16 * rows))
    };
    assert_eq!(wall(2).ok("solve levels/level.ron")["verdict"], "beatable");
    assert_eq!(wall(8).json("solve levels/level.ron", 1)["verdict"], "impossible");
}

#[test]
fn rows_are_saved_in_standard_form_with_their_comments() {
    let rows = "[\n// Sky.\n\"\",\n\" .  . . 0 0 1XD 1dx 1xd . .\", // Hill.\n\"2*0\", \"\",\n// Deep.\n\".\", \"\"]";
    let sandbox = with_layers(&format!("\n// Mine.\n(rows: {rows}, tileset: \"set\")"));
    sandbox.replace("sprites/set.ron", "zones: [", "zones: [\n// Sharp.\n");
    sandbox.ok("fmt .");
    let expected = r#"    tiles: [
        // Mine.
        (tileset: "set", rows: [
            // Sky.
            "",
            "3*. 0 0 3*1dx", // Hill.
            "0 0",
            "",
            // Deep.
            "",
        ]),
    ],
"#;
    assert!(sandbox.read("levels/level.ron").contains(expected), "{}", sandbox.read("levels/level.ron"));
    assert!(sandbox.read("sprites/set.ron").contains("// Sharp.\n        (kind: Hazard"));
    sandbox.ok("fmt --check .");
}

#[test]
fn cells_keep_their_columns_across_gaps_of_any_length() {
    let row = "7 64*. 12 65*. 345 999000*. 6789 10 . 1x 31*. 2";
    let sandbox = with_layers(&format!("(tileset: \"set\", rows: [\"{row} 99*.\", \"70*. {row}\"])"));
    sandbox.ok("fmt .");
    let saved = sandbox.read("levels/level.ron");
    assert!(saved.contains(&format!("\"{row}\",\n            \"70*. {row}\",")), "{saved}");
}

#[test]
fn a_bad_row_is_named_with_its_line_and_cause() {
    let wide = "1000000*0";
    let too_many = [wide; 17].join("\", \"");
    for (row, code, cause) in [
        ("0 6", "missing-frame", "row 1, column 1: there is no frame 6"),
        ("0 1q", "unreadable", "row 1, column 1: \"1q\" is not a cell"),
        ("1xx", "unreadable", "is not a cell"),
        ("65536", "unreadable", "under 65536"),
        ("é", "unreadable", "\"é\""),
        ("99999999999*. 0", "unreadable", "1000000 columns"),
        (&too_many, "unreadable", "a level can have"),
    ] {
        let report = with_layers(&format!("(tileset: \"set\", rows: [\n\"0\",\n\"{row}\",\n])"))
            .json("check levels/level.ron", 1);
        let problem = &report["problems"][0];
        assert!(
            problem["code"] == code && problem["line"] == 4 && problem["message"].as_str().unwrap().contains(cause),
            "{problem}"
        );
    }
    let report = with_layers("\n(tileset: \"gone\", rows: [\n\"0\"])").json("check", 1);
    assert_eq!([&report["problems"][0]["code"], &report["problems"][0]["line"]], [&json!("missing-sprite"), &json!(3)]);
}

#[test]
fn cells_are_drawn_turned_and_tinted_and_a_front_layer_covers_the_player() {
    let layers = r##"(tileset: "set", rows: ["1 1x 1d"]), (tileset: "set", x: 100, y: 184, tint: "#ff0000", front: true, ghost: true, rows: ["0"])"##;
    let sandbox = with_layers(layers);
    sandbox.ok("render levels/level.ron --out a.png --plain --scale 1");
    let picture = image::open(sandbox.path("a.png")).unwrap().into_rgba8();
    let is_art = |[x, y]: [u32; 2]| picture.get_pixel(x, y).0 == [200, 40, 40, 255];
    assert_eq!(
        [[12, 4], [20, 4], [36, 12], [4, 4], [28, 4], [44, 4]].map(is_art),
        [false, false, false, true, true, true]
    );
    assert_eq!(picture.get_pixel(108, 192).0, [200, 0, 0, 255]);
}

#[test]
fn an_animated_tile_plays_in_a_gif() {
    let sandbox = with_layers(r#"(tileset: "set", x: 300, y: 100, rows: ["5"])"#);
    sandbox.write("levels/run.ron", r#"Replay(version: 1, level: "level.ron", inputs: [(18, [])])"#);
    sandbox.ok("render levels/run.ron --out a.gif --plain --scale 1");
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(sandbox.path("a.gif")).unwrap()))
        .unwrap();
    let frames = image::AnimationDecoder::into_frames(gif).collect_frames().unwrap();
    let has_tile = |frame: &image::Frame| {
        frame.buffer().enumerate_pixels().any(|(x, _, pixel)| x == 308 && pixel.0[0] > 150 && pixel.0[1] < 80)
    };
    assert_eq!([&frames[0], &frames[frames.len() - 1]].map(has_tile), [false, true]);
}

#[test]
fn an_empty_project_has_a_player_a_tileset_and_a_level_that_can_be_won() {
    let sandbox = Sandbox::new();
    sandbox.ok("new . --empty");
    assert_eq!(
        sandbox.files(),
        ["levels/1-start.ron", "sprites/hopper.png", "sprites/hopper.ron", "sprites/wick.png", "sprites/wick.ron"]
    );
    assert_eq!(sandbox.ok("check --solve")["problems"], json!([]));
    sandbox.ok("fmt --check .");
}
