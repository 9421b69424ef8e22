//! The work-stealing pool: [`join`], scopes, detached spawns, fork/join tasks and [`ThreadPool`].
//!
//! The free functions use the pool that the current thread is working for, or else the global pool.
//! That one starts on first use. Its size comes from [`ThreadPoolBuilder::build_global`], or
//! `TINE_NUM_THREADS`, or `RAYON_NUM_THREADS`, or the number of CPUs, in that order.
//!
//! Everything here is also exported at the crate root.

mod blocking;
#[cfg(feature = "broadcast")]
mod broadcast;
mod builder;
mod crew;
mod current;
mod error;
mod fork;
mod global;
mod home;
mod join;
#[doc(hidden)]
pub mod join_many;
mod per_thread;
mod recursive;
mod relay;
mod roll;
mod scope;
mod scoped;
mod settings;
mod shared;
mod spares;
mod spawn;
mod stats;
mod submit;
mod thread_builder;
mod thread_pool;

pub use blocking::{blocking, set_max_active};
#[cfg(feature = "broadcast")]
pub use broadcast::{BroadcastContext, broadcast, spawn_broadcast};
pub use builder::ThreadPoolBuilder;
pub use current::{
    Yield, current_num_threads, current_thread_has_pending_tasks, current_thread_index,
    yield_local, yield_now,
};
pub use error::ThreadPoolBuildError;
pub use fork::{Fork, ForkScope, fork_scope};
pub use join::{FnContext, join, join_context};
pub use per_thread::PerThread;
pub use recursive::{RecursiveTask, Subtasks};
pub use scope::{Scope, ScopeFifo, in_place_scope, in_place_scope_fifo, scope, scope_fifo};
pub use settings::max_num_threads;
pub use spawn::{spawn, spawn_fifo};
pub use stats::{PoolStats, stats};
pub use submit::submit;
pub use thread_builder::ThreadBuilder;
pub use thread_pool::ThreadPool;

// What the loop drivers build on.
pub(crate) use global::{global_pool, with_pool, with_seat};
pub(crate) use relay::{Relay, relay};
