//! Data parallelism with rayon's API, and a thread pool executor for tasks that block.
//!
//! ```
//! use tine::prelude::*;
//!
//! let total: u64 = (0..200_000_u64).into_par_iter().sum();
//! assert_eq!(total, 19_999_900_000);
//! ```
//!
//! # Loops
//!
//! The [`prelude`] brings all of these methods into scope.
//!
//! | to | see |
//! |---|---|
//! | map, filter, search, reduce or collect | [`ParallelIterator`](iter::ParallelIterator) |
//! | zip, enumerate or chunk | [`IndexedParallelIterator`](iter::IndexedParallelIterator) |
//! | split or sort a slice | [`ParallelSlice`](slice::ParallelSlice), [`ParallelSliceMut`](slice::ParallelSliceMut) |
//! | split text | [`ParallelString`](str::ParallelString) |
//! | start from a sequential iterator | [`par_map_ordered`](iter::ParallelMapOrdered), or [`par_bridge`](iter::ParallelBridge) in any order |
//! | write the results out in order | [`for_each_ordered`](iter::ForEachOrdered) |
//! | total or group pairs by key | [`reduce_by_key`, `group_by_key`](iter::ByKey) |
//! | run two nested loops as one | [`cartesian_product`](iter::CartesianProduct) |
//! | get running totals | [`prefix_scan`](iter::PrefixScan) |
//! | get the same float sum on every run | [`reproducible`](iter::ReproducibleReduction) |
//! | fix the pieces, or limit the threads | [`with_threshold`](iter::WithThreshold), [`with_max_threads`](iter::WithMaxThreads) |
//! | keep a value for each thread | [`PerThread`] |
//! | write a source or a consumer | [`iter::plumbing`] |
//!
//! # Fork and join
//!
//! These are in [`pool`], and also at the crate root.
//!
//! | to | see |
//! |---|---|
//! | run two closures | [`join`](fn@join), or [`join!`] for up to twelve |
//! | run any number that borrow | [`scope`], or [`fork_scope`] for their results |
//! | write a recursion as a type | [`RecursiveTask`] |
//! | start work and carry on | [`spawn`], or [`submit`] for a handle |
//! | choose the threads | [`ThreadPoolBuilder`], [`ThreadPool`], [`set_max_active`] |
//!
//! # Tasks that block
//!
//! | to | see |
//! |---|---|
//! | block inside a loop or a join | [`blocking`](fn@blocking) |
//! | queue jobs, with limits and back-pressure | [`ThreadPoolExecutor`](executor::ThreadPoolExecutor) |
//! | run a job later, or repeatedly | [`ScheduledExecutor`](executor::ScheduledExecutor) |
//! | name a job, and log it | [`Identity`](task::Identity) |
//! | join, await or cancel a job | [`Handle`](task::Handle), [`CancelToken`](task::CancelToken) |
//!
//! # Cargo features
//!
//! `broadcast` adds the function of that name and its relatives. It also changes the default of
//! [`caller_runs`](ThreadPoolBuilder::caller_runs) to `false`, which makes small calls slower.
//!
//! `tracing` makes the caller's span current in the work that other threads run for it, and gives
//! each stolen piece a span named `stolen`.
//!
//! `web_spin_lock` lets a browser's main thread call a pool of web workers. That thread may not
//! block, so it spins while it waits. The feature does nothing on other targets than wasm.

// The simulator has stand-ins only for what the pool uses, and some that it does not.
#![cfg_attr(tine_sim, allow(dead_code, unused_imports))]

#[cfg(not(tine_sim))]
pub mod executor;
pub mod iter;
#[cfg(doctest)]
mod must_not_compile;
mod platform;
pub mod pool;
pub mod prelude;
mod scheduler;
#[cfg(all(test, any(tine_sim, tine_calibrate)))]
mod simulation;
mod sources;
mod sync;
pub mod task;
mod types;
mod unwind;

pub use pool::*;
pub use sources::*;
