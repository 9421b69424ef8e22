//! The units of work, and what a thread waits for.

mod fork;
mod job;
mod latch;
mod node;
mod parcel;
mod plain;

pub(super) use fork::{Fork, ForkRef};
pub(crate) use job::Job;
pub(super) use latch::{Sleep, Sleeper, Wakeup};
pub(crate) use node::Order;
pub(super) use node::{Ancestry, Node, Share};
pub(super) use plain::{PlainFlag, allow_plain_if, end_plain};
pub(crate) use plain::{are_loops_plain, is_plain};

/// Something that a thread has taken, and must run.
pub(super) enum Work {
    Fork(ForkRef),
    /// The first job of an outside caller's node.
    Call(Share, Job),
    /// A job of the share's node.
    Spawn(Share, Job),
    /// A job that nobody waits for.
    Detached(Job),
}
