//! File > Share for play-testing.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use eframe::egui::Key;
use flate2::read::ZlibDecoder;

use super::driver::Driver;
use crate::model::Layer;
use crate::playtest::unpack;

#[test]
fn the_shared_page_has_the_edits_that_are_not_yet_saved() {
    let mut app = Driver::new();
    app.click([100, 310]).key(Key::Delete);
    app.command("Share for play-testing").frames(5).press("Save").until_shown("Send it to your testers");

    let page = app.read("project.html");
    let carried = page.split("<script id=\"project\" type=\"text/plain\">").nth(1).unwrap().split('<').next().unwrap();
    let mut packed = Vec::new();
    ZlibDecoder::new(&STANDARD.decode(carried).unwrap()[..]).read_to_end(&mut packed).unwrap();
    let project = unpack(&packed).unwrap();
    let (name, level) = project.levels().next().unwrap();
    assert_eq!((&**name, level.count(Layer::Platform)), ("0-test", 1));
}
