//! The result of a task that runs elsewhere: wait for it, await it or cancel it.
//!
//! ```
//! use tine::executor::ThreadPoolExecutor;
//!
//! let pool = ThreadPoolExecutor::single();
//! let answer = pool.submit(|| 6 * 7)?;
//! assert_eq!(answer.join()?, 42);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A task is one allocation, which holds its closure and later its result. Whoever queues it makes
// an `Unqueued`, keeps its `Ticket` and gives out its `Handle`. A worker, a canceller and a joiner
// may race for the task: one wins a `Claimed`, and must run or discard it. A run leaves an
// `Unpublished`, so that the runner can put its books in order before the handle sees the result.

mod cancel;
mod cell;
mod claimed;
mod completions;
mod current;
mod error;
mod handle;
mod identity;
#[cfg(all(test, tine_loom))]
mod models;
mod owner;
mod state;
mod stop;
mod task_ref;
mod unqueued;
pub(crate) mod wait;

pub use cancel::CancelToken;
pub use completions::Completions;
pub use error::{Cancelled, DiscardReason, JoinError, Outcome, Panic};
pub use handle::Handle;
pub use identity::Identity;

pub(crate) use cell::{Body, Step};
pub(crate) use claimed::{Claimed, Ran, Ticket, Unpublished, run_untracked};
pub(crate) use error::message_of;
pub(crate) use owner::{Help, Owner};
pub(crate) use stop::StopFlag;
pub(crate) use task_ref::TaskRef;
pub(crate) use unqueued::Unqueued;
