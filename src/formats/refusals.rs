//! Files that are known by their names to be no map, and would otherwise be read as a text map.

use std::path::Path;

use crate::files::{self, Error};

const A_MAP: &str = "import a map from Tiled or LDtk, a CSV grid or a text map";

/// Extensions, what such a file is, and what to do instead.
const KNOWN: [(&str, &str, &str); 20] = [
    ("ron", "already Boxwright's own", "open it"),
    ("tx tj", "a Tiled object template", "import a map that uses it"),
    ("tiled-project", "a Tiled project", "import one of its maps, or its .world"),
    ("tiled-session", "a Tiled session", "import one of its project's maps, or its .world"),
    ("backup bak orig", "a backup", "import the file that it is a copy of"),
    ("png", "a picture", "drop it on the editor to make a sprite"),
    (
        "jpg jpeg gif bmp webp tga tif tiff svg ico avif qoi dds",
        "a picture",
        "save it as PNG, and drop that on the editor",
    ),
    (
        "psd psb kra xcf ora pxo pyxel piskel clip",
        "a paint program's file",
        "export a PNG, and drop that on the editor",
    ),
    ("wav ogg mp3 flac opus aif aiff m4a mid midi xm", "a sound", A_MAP),
    ("mp4 webm mkv mov avi", "a video", A_MAP),
    ("ttf otf woff woff2 fnt", "a font", A_MAP),
    ("zip 7z rar tar gz tgz bz2 xz zst love jar unitypackage", "an archive", "unpack it, and import the map inside"),
    (
        "tscn scn tres escn godot gd import",
        "part of a Godot project",
        "import the Tiled or LDtk map that it was made from",
    ),
    ("unity prefab asset meta", "part of a Unity project", "import the Tiled or LDtk map that it was made from"),
    ("yy yyp gmx", "part of a GameMaker project", "import the Tiled or LDtk map that it was made from"),
    ("ogmo oep oel", "from Ogmo Editor, which is not read", "import a layer as a CSV grid"),
    ("lua js", "a script", "if Tiled exported it, import the .tmx or .tmj that it came from"),
    ("py ts rs c h cpp hpp cs java kt hx go rb swift sh bat glsl css", "source code", A_MAP),
    ("md html htm pdf rtf doc docx odt toml yaml yml ini cfg lock", "a document or a file of settings", A_MAP),
    ("xls xlsx ods numbers", "a spreadsheet", "save it as CSV, and import that"),
];

/// `extension` is in lower case.
pub fn check(path: &Path, extension: &str) -> Result<(), Error> {
    if matches!(extension, "ldtk" | "ldtkl") && is_ldtk_backup(path) {
        let why =
            "this is a backup of an LDtk project, whose paths lead nowhere: restore it in LDtk, or import the project";
        return Err(Error::new(path, why));
    }
    match KNOWN.iter().find(|(extensions, ..)| extensions.split(' ').any(|known| known == extension)) {
        Some((_, what, instead)) => Err(Error::new(path, format!("this is {what}: {instead}"))),
        None => Ok(()),
    }
}

/// LDtk keeps each backup in a dated folder inside `backups`. It once named them `NAME.backup.ldtk`.
fn is_ldtk_backup(path: &Path) -> bool {
    let is_dated = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        name.replace(|c: char| c.is_ascii_digit(), "0").contains("_0000-00-00_00-00-00")
    };
    let is_in_backups = |folder: &Path| folder.parent().is_some_and(|parent| parent.ends_with("backups"));
    files::stem(path).ends_with(".backup")
        || files::absolute(path).ancestors().skip(1).take(2).any(|folder| is_dated(folder) && is_in_backups(folder))
}
