//! The sources that need no collection.

pub(super) mod bridge;
mod either;
mod frontier;
pub(super) mod repeat;
pub(crate) mod single;
pub(super) mod split;
pub(super) mod tree;
pub(super) mod tuple;
mod visit;
mod walk;
