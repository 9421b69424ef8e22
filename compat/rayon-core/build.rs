//! Cargo wants a build script for a package with a `links` key.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}
