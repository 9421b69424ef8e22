//! The queue and the threads behind both executors.
//!
//! **Two locks.** Submitters append to the `Intake` and workers take from the `Outlet`. When the
//! outlet runs dry, a worker swaps the two buffers. So in a stream of tasks the two sides meet once
//! a batch, and each task costs one lock on either side, held for a few instructions.
//!
//! **Two fast paths.** A submitter with `credit` knows that the rules would say "queue it", and
//! needs only the intake. A worker that is not told to `detour` needs only the outlet.
//!
//! **One slow path.** Everything else is an `update`: take both locks, change the `Books`, then
//! `settle` them. That recomputes `credit` and `detour`, and lists whom to wake once the locks are
//! released. User code, a `Drop` or a waker included, never runs under either lock.
//!
//! **Idle workers** are searching (awake, about to look at the books) or asleep. While there is
//! work for an idle worker, at least one is searching. Each idle worker is one more unit of room:
//! the oldest waiting tasks count as handed to those workers, and no longer as queued.

mod admit;
mod books;
mod crew;
#[cfg(all(test, tine_loom))]
mod models;
mod queue;
mod room;
mod run;
mod schedule;
mod shutdown;
mod start;
mod state;
mod timers;
mod worker;

pub(super) use admit::Entry;
pub(super) use room::Place;
pub(super) use state::Engine;
