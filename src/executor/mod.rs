//! Thread pools for standalone tasks that may block.
//!
//! A [`ThreadPoolExecutor`] has its own threads and one FIFO queue, apart from the work-stealing
//! pool. It follows Java's class of that name. A [`ScheduledExecutor`] runs tasks after a delay,
//! or repeatedly.
//!
//! No task vanishes: it runs, is handed back, or is dropped with a reason that reaches its
//! [`Handle`](crate::task::Handle), a counter in [`Stats`] and the discard hook.
//!
//! ```
//! use std::time::Duration;
//! use tine::executor::{Queue, Rejection, ThreadPoolExecutor};
//!
//! let pool = ThreadPoolExecutor::builder()
//!     .core_threads(2)
//!     .max_threads(8)
//!     .queue(Queue::Bounded(100))
//!     .rejection(Rejection::CallerRuns)
//!     .build()?;
//!
//! pool.execute(|| println!("no result"))?;
//! let answer = pool.submit(|| 6 * 7)?;
//! assert_eq!(answer.join()?, 42);
//!
//! pool.shutdown();
//! assert!(pool.await_termination(Duration::from_secs(60)));
//! assert_eq!(pool.stats().completed, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builder;
mod clock;
mod common;
mod engine;
mod error;
mod factory;
mod handed_back;
mod hooks;
mod invoke;
mod job;
mod launch;
mod limits;
mod named;
mod permit;
mod policy;
mod scheduled;
mod settings;
pub mod sizing;
mod stats;
mod thread_pool;

pub use builder::Builder;
pub use clock::ManualClock;
pub use error::{BuildError, RejectReason, Rejected};
pub use factory::Worker;
pub use handed_back::Task;
pub use invoke::InvokeAnyError;
pub use named::Named;
pub use permit::{Permit, Reserve};
pub use policy::{Growth, Queue, Rejection};
pub use scheduled::{MissedTicks, ScheduledBuilder, ScheduledExecutor};
pub use stats::{Stats, TaskTimes};
pub use thread_pool::ThreadPoolExecutor;

#[cfg(doctest)]
#[doc = include_str!("../../book/src/executor.md")]
mod manual {}
