//! Data parallelism with rayon's API.

pub mod executor;
pub mod iter;
#[cfg(doctest)]
mod must_not_compile;
mod platform;
pub mod pool;
pub mod prelude;
mod scheduler;
mod sources;
mod sync;
pub mod task;
mod unwind;

pub use pool::*;
pub use sources::*;
