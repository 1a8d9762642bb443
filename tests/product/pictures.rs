//! `render`.

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};

use crate::sandbox::{Sandbox, items};
use crate::world::on_floor;

const PLATFORM_BLUE: [u8; 3] = [0x00, 0x72, 0xB2];
const DEATH_RED: [u8; 3] = [0xD5, 0x5E, 0x00];

fn render(sandbox: &Sandbox, arguments: &str) -> RgbaImage {
    sandbox.ok(&format!("render {arguments} --out picture.png"));
    image::open(sandbox.path("picture.png")).unwrap().into_rgba8()
}

fn has(picture: &RgbaImage, color: [u8; 3]) -> bool {
    picture.pixels().any(|pixel| pixel.0[..3] == color)
}

#[test]
fn a_level_and_a_sprite_are_drawn_with_their_overlays_or_without() {
    let sandbox = Sandbox::with_games();
    let level = render(&sandbox, "levels/1-first-sector.ron");
    assert_eq!(level.dimensions(), (3520, 360));
    assert!(has(&level, PLATFORM_BLUE) && has(&level, DEATH_RED));
    assert!(!has(&render(&sandbox, "levels/1-first-sector.ron --plain"), DEATH_RED));
    assert!(has(&render(&sandbox, "sprites/cycle.ron"), DEATH_RED));
}

#[test]
fn a_replay_is_a_trail_or_a_film() {
    let sandbox = on_floor("", "");
    sandbox.write("run.ron", r#"Replay(version: 1, level: "levels/level.ron", inputs: [(30, [Right, Jump])])"#);
    assert_ne!(render(&sandbox, "run.ron"), render(&sandbox, "levels/level.ron"));

    let report = sandbox.ok("render run.ron --out film.gif");
    let film = GifDecoder::new(std::io::Cursor::new(std::fs::read(sandbox.path("film.gif")).unwrap())).unwrap();
    let frames = film.into_frames().collect_frames().unwrap();
    assert_eq!(report["frames"], frames.len());
    assert_ne!(frames[0].buffer(), frames[frames.len() - 1].buffer());
    sandbox.refuses("render levels/level.ron --out still.gif", &["still.gif"]);
}

#[test]
fn a_picture_too_large_is_scaled_down_with_a_note() {
    let sandbox = on_floor(r#"(x: 0, y: 0, w: 10000000, h: 100, tile: "coin")"#, "");
    sandbox.replace("levels/level.ron", "(1000, 300)", "(10000000, 300)");
    let report = sandbox.ok("render levels/level.ron --out wide.png");
    assert!(report["width"].as_u64().unwrap() <= 16_384);
    assert_eq!(items(&report["notes"]).len(), 1);
}
