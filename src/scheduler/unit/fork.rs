//! A recorded fork: work on its owner's stack that a thief may take.

use super::node::{Node, Share};
use super::plain::PlainFlag;
use crate::sync::trace::Trace;
use std::cell::UnsafeCell;
use std::ptr::{self, NonNull};

pub(crate) struct Fork<'a> {
    /// Its first share goes with the [`ForkRef`].
    pub(crate) node: Node,
    owner: PlainFlag,
    is_amid_quick_work: bool,
    trace: Trace,
    work: UnsafeCell<&'a mut (dyn FnMut() + Send)>,
}

impl<'a> Fork<'a> {
    #[inline]
    pub(crate) fn new(
        node: Node,
        is_amid_quick_work: bool,
        work: &'a mut (dyn FnMut() + Send),
    ) -> Self {
        Fork {
            node,
            owner: PlainFlag::of_this_thread(),
            is_amid_quick_work,
            trace: Trace::current(),
            work: UnsafeCell::new(work),
        }
    }

    /// # Safety
    /// Called once. This thread keeps the fork in place until it has the `ForkRef` back, or the node
    /// is done.
    #[inline]
    pub(crate) unsafe fn lend(&self) -> ForkRef {
        ForkRef(NonNull::from(self).cast())
    }
}

/// A deque's entry for a fork.
pub(crate) struct ForkRef(NonNull<Fork<'static>>);

// SAFETY: the work is `Send`, and there is one `ForkRef` for each fork.
unsafe impl Send for ForkRef {}

impl ForkRef {
    #[inline]
    pub(crate) fn is_of(&self, fork: &Fork<'_>) -> bool {
        ptr::addr_eq(self.0.as_ptr(), fork)
    }

    pub(crate) fn node(&self) -> &Node {
        // SAFETY: the owner waits for the share that we stand for.
        &unsafe { self.0.as_ref() }.node
    }

    /// Lends `run` the node, the work, and whether that was forked amid quick work.
    pub(crate) fn open(self, run: impl FnOnce(&Node, &mut dyn FnMut(), bool)) -> Share {
        // SAFETY: the owner waits for the share, which is released only after this call.
        let fork = unsafe { self.0.as_ref() };
        // SAFETY: so its thread is running.
        unsafe { fork.owner.clear() };
        // SAFETY: we hold the only `ForkRef`.
        let work = unsafe { &mut **fork.work.get() };
        run(
            &fork.node,
            &mut || fork.trace.enter(&mut *work),
            fork.is_amid_quick_work,
        );
        // SAFETY: as above.
        unsafe { fork.node.first_share() }
    }
}
