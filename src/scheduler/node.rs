//! The family tree of running work.

use super::latch::Latch;
use std::{iter, ptr};

/// Something that a thread can wait for: a recorded fork, a group or a subtask.
///
/// Nothing finishes before its descendants, so a live node's ancestors are alive too.
pub(super) struct Node {
    parent: *const Node,
    /// Set when the work is done. The waiter sleeps on it.
    pub(super) latch: Latch,
    /// False if the waiter has no seat, so that waking it for new work would be useless.
    waiter_helps: bool,
}

// SAFETY: `parent` is only read, and points to a node, whose mutable part is atomic.
unsafe impl Send for Node {}
// SAFETY: as above.
unsafe impl Sync for Node {}

impl Node {
    /// # Safety
    /// `parent` must stay alive for as long as work runs under the new node.
    #[inline]
    pub(super) unsafe fn under(parent: Option<&Node>) -> Node {
        Node {
            parent: parent.map_or(ptr::null(), ptr::from_ref),
            latch: Latch::new(),
            waiter_helps: true,
        }
    }

    /// A node under `parent` that the same thread waits for.
    ///
    /// # Safety
    /// As for [`Node::under`].
    pub(super) unsafe fn beside_waiter_of(parent: &Node) -> Node {
        Node {
            parent,
            latch: Latch::new(),
            waiter_helps: parent.waiter_helps,
        }
    }

    /// A node whose waiter is outside the pool.
    pub(super) fn outside() -> Node {
        Node {
            parent: ptr::null(),
            latch: Latch::new(),
            waiter_helps: false,
        }
    }

    fn lineage(&self) -> impl Iterator<Item = &Node> {
        // SAFETY: the contract of `under`.
        iter::successors(Some(self), |node| unsafe { node.parent.as_ref() })
    }

    /// Whether this is `ancestor`, or work that it is waiting for.
    pub(super) fn is_within(&self, ancestor: &Node) -> bool {
        self.lineage().any(|node| ptr::eq(node, ancestor))
    }

    /// Wakes every sleeping thread that may run work pushed under this node.
    #[cold]
    pub(super) fn rouse_waiters(&self) {
        for node in self.lineage().filter(|node| node.waiter_helps) {
            node.latch.nudge();
        }
    }
}
