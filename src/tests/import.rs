//! What an import makes of odd objects.

use std::fs;

use crate::files::Layout;
use crate::tasks::import::{self, Choices};
use crate::tasks::{Loader, Progress, links};

/// A sprite of no width cannot be saved as a picture, or read back as a file.
#[test]
fn art_that_rounds_to_no_width_becomes_no_sprite() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbaImage::from_pixel(16, 16, [9, 9, 9, 255].into()).save(folder.path().join("art.png")).unwrap();
    let map = folder.path().join("map.tmx");
    let text = r#"<map orientation="orthogonal" width="20" height="10" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="art" tilewidth="16" tileheight="16" tilecount="1" columns="1"><image source="art.png"/></tileset>
<objectgroup name="ground"><object id="1" x="0" y="144" width="320" height="16"/>
<object id="2" type="solid" gid="1" x="32" y="64" width="0.2" height="16"/></objectgroup></map>"#;
    fs::write(&map, text).unwrap();
    let source = import::read(&map, Default::default()).unwrap();
    let project = Layout::at(&folder.path().join("project"));
    for link in [false, true] {
        let loader = Loader::default();
        let choices = Choices { link, ..Choices::default() };
        let plan = import::plan(&map, &source, &choices, &loader, &project, &Progress::default()).unwrap();
        let imported = links::finish(plan, Default::default(), &loader).unwrap();
        assert_eq!(imported.sprites, [project.sprite("player")], "linked: {link}");
    }
}
