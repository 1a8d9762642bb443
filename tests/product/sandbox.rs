//! A folder of its own for a test, and the program run inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::{Rgba, RgbaImage};
use serde_json::Value;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of one of the projects in `tests/`.
    pub fn copy_of(project: &str) -> Self {
        let sandbox = Self::new();
        sandbox.copy(&Path::new(ROOT).join("tests").join(project), "");
        sandbox
    }

    /// With a copy of the shipped project.
    pub fn with_games() -> Self {
        let sandbox = Self::new();
        for folder in ["levels/", "sprites/"] {
            sandbox.copy(&Path::new(ROOT).join(folder), folder);
        }
        sandbox
    }

    fn copy(&self, from: &Path, to: &str) {
        for file in files_in(from) {
            self.write(&format!("{to}{file}"), fs::read(from.join(&file)).unwrap());
        }
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
        self
    }

    /// A picture in which `#` is opaque and anything else is blank.
    pub fn draw(&self, file: &str, rows: &[&str]) -> &Self {
        let pixel =
            |x: u32, y: u32| Rgba([200, 40, 40, if rows[y as usize].as_bytes()[x as usize] == b'#' { 255 } else { 0 }]);
        self.write(file, "");
        RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, pixel).save(self.path(file)).unwrap();
        self
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no `{old}`");
        self.write(file, text.replacen(old, new, 1));
    }

    pub fn files(&self) -> Vec<String> {
        files_in(self.0.path())
    }

    /// Runs the program, with no display.
    pub fn run(&self, arguments: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boxwright"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(name);
        }
        let output = command.args(arguments.split_whitespace()).current_dir(self.0.path()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// What a command prints with `--json`. It must exit with `code`.
    #[track_caller]
    pub fn json(&self, arguments: &str, code: i32) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        assert_eq!(ran.code, Some(code), "{arguments}: {ran:?}");
        serde_json::from_str(&ran.out).unwrap()
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Value {
        self.json(arguments, 0)
    }

    /// The command must fail to do its job, say all of `words`, and make no file.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let (before, ran) = (self.files(), self.run(arguments));
        assert_eq!(ran.code, Some(2), "{arguments}: {ran:?}");
        assert!(words.iter().all(|word| ran.err.contains(word)), "{arguments}: no {words:?} in: {}", ran.err);
        assert_eq!(self.files(), before);
    }

    /// A level, sprite or replay with its defaults filled in.
    #[track_caller]
    pub fn fields(&self, file: &str) -> Value {
        self.ok(&format!("export {file} --out fields.json"));
        let fields = serde_json::from_str(&self.read("fields.json")).unwrap();
        fs::remove_file(self.path("fields.json")).unwrap();
        fields
    }
}

/// Every file in `folder`, relative to it and in order.
pub fn files_in(folder: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let inside =
        |entry: walkdir::DirEntry| entry.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    entries.filter(|entry| entry.file_type().is_file()).map(inside).collect()
}

/// A path as this system prints it.
pub fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// The `x`, `y`, `w` and `h` of each object in a list, sorted.
pub fn rects(list: &Value) -> Vec<[i64; 4]> {
    let rect = |object: &Value| ["x", "y", "w", "h"].map(|field| object[field].as_i64().unwrap());
    let mut rects: Vec<_> = items(list).iter().map(rect).collect();
    rects.sort_unstable();
    rects
}
