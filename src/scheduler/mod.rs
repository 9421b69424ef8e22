//! The work-stealing scheduler. Almost nothing here is generic.
//!
//! A [`Pool`] has one *seat* for each of its threads, and only a thread that holds a seat runs the
//! pool's work. Worker `i` takes seat `i` when it has found something to do. An outside caller
//! borrows any free seat and starts its work at once (`call`).
//!
//! A seat owns a stack of *lanes*. A lane holds the deques of one job: the second arms of its joins
//! (`fork`) and the spawns of its scope (`group`). Whatever a thread steals or takes from a queue
//! runs in a fresh lane, whose root is a *node* that points to the node it was forked under.
//!
//! An idle worker steals from any lane (`search`, `steal`). A thread that waits for a node steals
//! only from lanes whose chain of parents meets that node (`wait`). So a waiter never runs
//! unrelated work on top of the locks that it holds.
//!
//! Threads with nothing to do park; `idle` has the protocol that wakes them. While forks are both
//! plentiful and short, `tempo` lets joins and small loops skip the scheduler altogether.

mod adopt;
mod backlog;
mod call;
mod fork;
mod group;
mod here;
mod idle;
mod job;
mod lane;
mod latch;
#[cfg(all(test, tine_loom))]
mod models;
mod node;
mod parcel;
mod queues;
mod search;
mod seat;
mod state;
mod steal;
mod subtask;
mod tempo;
mod tuning;
mod wait;
mod worker;

pub(crate) use adopt::leave_adopted_seat;
pub(crate) use backlog::Backlog;
pub(crate) use group::{Group, Order};
pub(crate) use here::Here;
pub(crate) use job::Job;
pub(crate) use search::spin;
pub(crate) use state::{PanicHandler, Pool};
pub(crate) use steal::is_yielding;
pub(crate) use subtask::Completion;
pub(crate) use tempo::{Grain, is_plain};
pub(crate) use tuning::LONE_SEAT_POLL;
