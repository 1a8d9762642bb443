//! The shipped project is built into the program, and `include_dir!` does not tell Cargo which files it read.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=sprites");
}
