//! Copies the shipped project to where the program builds it in from.
//!
//! The copy is taken whenever the code changes, and not when a level does. So playing with the shipped levels in a
//! checkout causes no rebuild.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=build.rs");
    let copy = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("shipped");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    for entry in ["levels", "sprites"].into_iter().flat_map(walkdir::WalkDir::new) {
        let path = entry?.into_path();
        if path.is_dir() {
            fs::create_dir_all(copy.join(&path))?;
        } else {
            // A file newer than the build's start would make Cargo build again.
            let modified = path.metadata()?.modified()?;
            fs::write(copy.join(&path), fs::read(&path)?)?;
            fs::File::options().write(true).open(copy.join(&path))?.set_modified(modified)?;
        }
    }
    Ok(())
}
