//! Waiting for an event that is no job's end.

use super::here::Here;
use super::state::Pool;
use crate::scheduler::unit::{Ancestry, Node};
use crate::sync::Stamp;
use std::sync::Arc;

/// The duty to end a wait. Any thread can do that.
pub(crate) struct Signal(Arc<Node>);

/// The other side of a [`Signal`].
pub(crate) struct Awaited(Arc<Node>);

impl Signal {
    pub(crate) fn new() -> (Signal, Awaited) {
        // SAFETY: no work runs under it. It is pinned, as the raiser has no seat to give.
        let node = Arc::new(unsafe { Node::new((None, Ancestry::default()), None, true) });
        (Signal(node.clone()), Awaited(node))
    }

    pub(crate) fn raise(self) {
        // SAFETY: this is the one signal, and it keeps the node alive.
        unsafe { self.0.first_share() }.release_keeping_seat();
    }
}

impl Awaited {
    /// Returns once the signal has been raised. Meanwhile a thread of `pool` runs its broadcasts, and
    /// queued calls as the last resort, or at once if it `serves`.
    pub(crate) fn wait(self, pool: &Pool, serves: bool) {
        Here::within(pool, |here| match here {
            Some(here) if !serves => here.wait_for(&self.0, &self.0),
            _ => pool.wait_outside(&self.0, Stamp::now()),
        });
    }
}
