//! `include_dir!` notices edited assets but not new ones, so Cargo watches the whole folder.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
