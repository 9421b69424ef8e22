//! Parallel iterators: [`tine::iter`], less what rayon lacks.

pub use tine::iter::{
    Chain, Chunks, Cloned, Copied, Either, Empty, Enumerate, ExponentialBlocks, Filter, FilterMap,
    FlatMap, FlatMapIter, Flatten, FlattenIter, Fold, FoldChunks, FoldChunksWith, FoldWith,
    FromParallelIterator, IndexedParallelIterator, Inspect, Interleave, InterleaveShortest,
    Intersperse, IntoParallelIterator, IntoParallelRefIterator, IntoParallelRefMutIterator,
    IterBridge, Map, MapInit, MapWith, MaxLen, MinLen, MultiZip, Once, PanicFuse, ParallelBridge,
    ParallelDrainFull, ParallelDrainRange, ParallelExtend, ParallelIterator, Positions, Repeat,
    RepeatN, Rev, Skip, SkipAny, SkipAnyWhile, Split, StepBy, Take, TakeAny, TakeAnyWhile, TryFold,
    TryFoldWith, UniformBlocks, Update, WalkTree, WalkTreePostfix, WalkTreePrefix, WhileSome, Zip,
    ZipEq, empty, once, plumbing, repeat, repeat_n, split, walk_tree, walk_tree_postfix,
    walk_tree_prefix,
};

/// The old name of [`repeat_n`].
///
/// ```
/// # #![allow(deprecated)]
/// use rayon::prelude::*;
///
/// assert_eq!(rayon::iter::repeatn('-', 3).collect::<String>(), "---");
/// ```
#[deprecated(note = "renamed to `repeat_n`")]
pub fn repeatn<T: Clone + Send>(element: T, n: usize) -> RepeatN<T> {
    repeat_n(element, n)
}
