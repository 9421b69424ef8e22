//! tine under the name `rayon`, with exactly the items of rayon 1.12 and one more method,
//! [`ThreadPoolBuilder::caller_runs`].
//!
//! Pools are fixed by default: only their workers run closures. For what tine adds, depend on `tine`
//! too. The two share their traits and the global pool.

pub mod iter;

pub use rayon_core::{
    BroadcastContext, FnContext, Scope, ScopeFifo, ThreadBuilder, ThreadPool, ThreadPoolBuildError,
    ThreadPoolBuilder, Yield, broadcast, current_num_threads, current_thread_index, in_place_scope,
    in_place_scope_fifo, join, join_context, max_num_threads, scope, scope_fifo, spawn,
    spawn_broadcast, spawn_fifo, yield_local, yield_now,
};
pub use tine::{
    array, collections, option, range, range_inclusive, result, slice, str, string, vec,
};

/// The traits that parallel iterators need in scope.
pub mod prelude {
    pub use crate::iter::{
        FromParallelIterator, IndexedParallelIterator, IntoParallelIterator,
        IntoParallelRefIterator, IntoParallelRefMutIterator, ParallelBridge, ParallelDrainFull,
        ParallelDrainRange, ParallelExtend, ParallelIterator,
    };
    pub use crate::slice::{ParallelSlice, ParallelSliceMut};
    pub use crate::str::ParallelString;
}
