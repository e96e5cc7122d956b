//! What Cargo must be told about building this crate.

fn main() {
    // `include_dir!` notices edited assets but not new ones.
    println!("cargo::rerun-if-changed=assets");
    // The limits on how deeply rules nest assume a desktop's stack, and WebAssembly's is 1 MiB.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|it| it == "wasm") {
        println!("cargo::rustc-link-arg-bins=-zstack-size={}", 8 << 20);
    }
}
