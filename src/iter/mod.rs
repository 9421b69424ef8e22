//! Parallel iterators: the traits, and the types that their methods return.
//!
//! With the [`prelude`](crate::prelude) in scope, change `iter()` to `par_iter()`, `iter_mut()` to
//! `par_iter_mut()` or `into_iter()` to `into_par_iter()`. [`ParallelIterator`] and
//! [`IndexedParallelIterator`] list what can follow. [`plumbing`] is for writing your own.
//!
//! ```
//! use tine::prelude::*;
//!
//! let readings = vec![3.0, -1.0, 4.0];
//! let energy: f64 = readings.par_iter().map(|reading| reading * reading).sum();
//! assert_eq!(energy, 26.0);
//! ```

mod adaptors;
mod batch;
pub(crate) mod borrowed;
pub(crate) mod call;
pub(crate) mod collect;
mod convert;
mod drive;
mod ext;
mod extremes;
mod fallible;
mod float;
pub(crate) mod generators;
mod halt;
mod indexed;
mod ordered;
mod parallel;
pub mod plumbing;
mod rank;
pub(crate) mod repeated;
mod search;
pub(crate) mod sink;
pub(crate) mod source;
mod total;

pub use adaptors::blocks::{ExponentialBlocks, UniformBlocks};
pub use adaptors::chain::Chain;
pub use adaptors::enumerate::Enumerate;
pub(crate) use adaptors::enumerate::Indices;
pub use adaptors::filter::{
    Filter, FilterMap, Positions, SkipAny, SkipAnyWhile, TakeAny, TakeAnyWhile, WhileSome,
};
pub use adaptors::flat_iter::{FlatMapIter, FlattenIter};
pub use adaptors::flat_map::{FlatMap, Flatten};
pub use adaptors::fold::{Fold, FoldWith, TryFold, TryFoldWith};
pub use adaptors::groups::{Chunks, FoldChunks, FoldChunksWith};
pub use adaptors::interleave::{Interleave, InterleaveShortest};
pub use adaptors::intersperse::Intersperse;
pub use adaptors::limits::{MaxLen, MinLen};
pub use adaptors::map::{Cloned, Copied, Inspect, Map, MapInit, MapWith, Update};
pub use adaptors::panic_fuse::PanicFuse;
pub use adaptors::rev::Rev;
pub use adaptors::step_by::StepBy;
pub use adaptors::window::{Skip, Take};
pub use adaptors::zip::{Zip, ZipEq};
pub use convert::{
    FromParallelIterator, IntoParallelIterator, IntoParallelRefIterator,
    IntoParallelRefMutIterator, ParallelDrainFull, ParallelDrainRange, ParallelExtend,
};
pub use either::Either;
pub use ext::*;
pub use generators::bridge::{IterBridge, ParallelBridge};
pub use generators::repeat::{Repeat, RepeatN, repeat, repeat_n};
pub use generators::single::{Empty, Once, empty, once};
pub use generators::split::{Split, split};
pub use generators::tree::{
    WalkTree, WalkTreePostfix, WalkTreePrefix, walk_tree, walk_tree_postfix, walk_tree_prefix,
};
pub use generators::tuple::MultiZip;
pub use indexed::IndexedParallelIterator;
pub use parallel::ParallelIterator;

/// Programs match on this message.
#[track_caller]
#[inline]
pub(crate) fn check_chunk_size(chunk_size: usize) {
    assert!(chunk_size != 0, "chunk_size must not be zero");
}
