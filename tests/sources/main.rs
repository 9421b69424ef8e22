//! Slices, drains, the small sources, tree walks and `par_bridge`, compared with std.

mod bad_input;
mod bridge;
mod owned;
#[path = "../support/mod.rs"]
mod shared;
mod slices;
mod small;
mod support;
mod trees;
