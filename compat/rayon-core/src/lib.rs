//! tine's pool under the name `rayon_core`, with exactly the items of rayon-core 1.13 and one more
//! method, [`ThreadPoolBuilder::caller_runs`].
//!
//! Pools are fixed by default: only their workers run closures.

mod builder;
mod configuration;
mod thread_pool;

pub use builder::ThreadPoolBuilder;
#[allow(deprecated)]
pub use configuration::{Configuration, initialize};
pub use thread_pool::ThreadPool;
// Not from the root, where `join` is a macro too.
pub use tine::pool::{
    BroadcastContext, FnContext, Scope, ScopeFifo, ThreadBuilder, ThreadPoolBuildError, Yield,
    broadcast, current_num_threads, current_thread_has_pending_tasks, current_thread_index,
    in_place_scope, in_place_scope_fifo, join, join_context, max_num_threads, scope, scope_fifo,
    spawn, spawn_broadcast, spawn_fifo, yield_local, yield_now,
};
