//! Collects, text and std's collections, each compared with its sequential counterpart.

mod collects;
mod drains;
mod drops;
#[path = "../support/heap.rs"]
mod heap;
mod liars;
mod memory;
mod rogues;
#[path = "../support/mod.rs"]
mod shared;
mod sources;
mod support;
mod text;
