//! `fit`, and the art that sprites are measured against.

use image::{DynamicImage, GrayAlphaImage, LumaA};
use serde_json::Value;

use crate::sandbox::{Sandbox, items, rects};

/// Two frames of 8 by 8, with a Death box as large as the frame.
fn blob(role: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    #[rustfmt::skip]
    sandbox.draw("sprites/blob.png", &[
        "................",
        "..####..........",
        "..####....####..",
        "..####....####..",
        "..####....####..",
        "..####....####..",
        "..#..#....#..#..",
        "..#..#....#..#..",
    ]);
    let boxes = "[(kind: Death, x: 0, y: 0, w: 8, h: 8), (kind: Custom(\"hand\"), x: 1, y: 1, w: 1, h: 1)]";
    let text = format!("// Mine.\nSprite(version: 1, role: {role}, image: \"blob.png\", size: (8, 8), boxes: {boxes})");
    sandbox.write("sprites/blob.ron", text);
    sandbox
}

fn of_kind(boxes: &Value, kind: &str) -> Vec<[i64; 4]> {
    rects(&items(boxes).iter().filter(|hitbox| hitbox["kind"] == kind).cloned().collect())
}

#[test]
fn fit_measures_the_worst_frame_and_proposes_boxes_inside_the_art() {
    let sandbox = blob("Player");
    let report = sandbox.ok("fit sprites/blob.ron");
    assert_eq!(report["phantom"], 1.0 - 20.0 / 64.0);
    assert_eq!(of_kind(&report["boxes"], "Death"), [[2, 2, 4, 4]]);
    let ([x, y, w, h], bonus) = (of_kind(&report["boxes"], "Feet")[0], of_kind(&report["boxes"], "Bonus")[0]);
    assert_eq!((x, w, y + h), (2, 4, 8));
    assert!(bonus[0] < 2 && bonus[1] < 1 && bonus[0] + bonus[2] > 6 && bonus[1] + bonus[3] > 8, "{bonus:?}");
    assert_eq!(
        of_kind(&sandbox.ok("fit sprites/blob.ron --per-frame")["boxes"], "Death"),
        [[2, 1, 4, 5], [2, 2, 4, 4]]
    );
}

#[test]
fn written_boxes_clear_the_warnings_and_keep_the_designers_own() {
    let sandbox = blob("Player");
    assert!(sandbox.run("check sprites/blob.ron").out.contains("warning[phantom]"));
    sandbox.ok("fit sprites/blob.ron --ring --write");
    assert_eq!(items(&sandbox.ok("check sprites/blob.ron")["problems"]).len(), 0);
    let text = sandbox.read("sprites/blob.ron");
    assert!(["// Mine.", "Custom(\"hand\")", "Head"].iter().all(|kept| text.contains(kept)), "{text}");
}

#[test]
fn grey_and_16_bit_art_reads_alike() {
    let sandbox = blob("Virus");
    let (report, file) = (sandbox.ok("fit sprites/blob.ron"), sandbox.path("sprites/blob.png"));
    let art = image::open(&file).unwrap();
    for other in [DynamicImage::from(art.to_luma_alpha8()), art.to_rgba16().into()] {
        other.save(&file).unwrap();
        assert_eq!(sandbox.ok("fit sprites/blob.ron"), report);
    }
}

#[test]
fn bad_art_is_refused_by_name() {
    let sandbox = blob("Virus");
    let refuses = |words| sandbox.refuses("fit sprites/blob.ron", &["blob.png", words]);
    for (width, height, words) in [(17, 8, "17"), (8200, 8, "8192"), (8, 8, "no opaque pixel")] {
        GrayAlphaImage::from_pixel(width, height, LumaA([0, 0])).save(sandbox.path("sprites/blob.png")).unwrap();
        refuses(words);
    }
    sandbox.write("sprites/blob.png", "no picture");
    refuses("blob.ron:2");
}

#[test]
fn a_frame_beyond_the_sheet_is_an_error_with_its_line() {
    let sandbox = blob("Virus");
    sandbox.replace("sprites/blob.ron", "size:", "\nanimations: {\"idle\": (frames: [0, 2])},\nsize:");
    sandbox.refuses("fit sprites/blob.ron", &["blob.ron:3", "frame 2"]);
}

#[test]
fn a_sheet_of_too_many_frames_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("sprites/dust.ron", r#"Sprite(version: 1, image: "dust.png", size: (1, 1))"#);
    let draw = |rows| GrayAlphaImage::new(256, rows).save(sandbox.path("sprites/dust.png")).unwrap();
    draw(256);
    sandbox.ok("check sprites/dust.ron");
    draw(257);
    assert!(sandbox.json("check sprites/dust.ron", 1).to_string().contains("65792 frames"));
    sandbox.refuses("export sprites/dust.ron --out dust.json", &["65792 frames"]);
}
