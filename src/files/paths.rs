//! Paths, as files name them and as people read them.

use std::path::{Component, Path, PathBuf};

use crate::model::Name;

/// Sorts so that `level 2` comes before `Level 10`.
pub fn in_natural_order(files: impl Iterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut keyed: Vec<_> = files.map(|file| (order_key(&file), file)).collect();
    keyed.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    keyed.into_iter().map(|(_, file)| file).collect()
}

fn order_key(file: &Path) -> String {
    file.with_extension("").to_string_lossy().to_lowercase()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub fn stem(path: &Path) -> Name {
    path.file_stem().unwrap_or_default().to_string_lossy().as_ref().into()
}

/// Of a path as a file has it, with either slash.
pub fn stem_of_written(written: &str) -> Name {
    stem(Path::new(&written.replace('\\', "/")))
}

/// Whether a path from some folder names a file inside it.
pub fn stays_inside(written: &str) -> bool {
    !written.is_empty() && Path::new(written).components().all(|part| matches!(part, Component::Normal(_)))
}

/// An absolute path with no `.` or `..`. Links are left as they are, so a linked level belongs where the link is.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).as_deref().unwrap_or(path).components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => {
                plain.pop();
            }
            part => plain.push(part),
        }
    }
    plain
}

/// The file that `from` names as `written`. Either slash will do, and so will another letter case, as on Windows.
pub fn resolve(from: &Path, written: &str) -> PathBuf {
    let path = absolute(&from.parent().unwrap_or(from).join(written.replace('\\', "/")));
    let in_other_case = || {
        let mut siblings = path.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
        siblings.find(|sibling| sibling.as_os_str().eq_ignore_ascii_case(&path))
    };
    if path.exists() { path } else { in_other_case().unwrap_or(path) }
}

/// The file `slashed` in `folder`, with the system's own separators.
pub fn in_folder(folder: &Path, slashed: &str) -> PathBuf {
    slashed.split('/').fold(folder.into(), |path: PathBuf, part| path.join(part))
}

/// How the file `from` should name `to`.
pub fn relative(from: &Path, to: &Path) -> String {
    let [from, to] = [from, to].map(absolute);
    slashed(&pathdiff::diff_paths(&to, from.parent().unwrap_or(&from)).unwrap_or(to))
}

/// A path for a message: from the current folder, if it lies there.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().ok().filter(|here| here.parent().is_some());
    let short = here.and_then(|here| path.strip_prefix(here).ok()).filter(|short| !short.as_os_str().is_empty());
    short.unwrap_or(path).display().to_string()
}

pub(super) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
