//! The family tree of running work.

use super::latch::{Latch, Wakeup};
use crate::sync::atomic::Ordering::{AcqRel, Relaxed};
use crate::sync::atomic::{AtomicBool, AtomicUsize};
use crate::sync::{Context, repeatable_address};
use crate::unwind::{Payload, catch, discard};
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicPtr;

/// The order in which a thread runs its own spawns.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Lifo,
    Fifo,
}

/// A Bloom filter of a node and its ancestors, which rules most strangers out without a lock.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ancestry(pub(crate) usize);

impl Ancestry {
    pub(crate) fn may_be_within(self, ancestor: Ancestry) -> bool {
        self.0 & ancestor.0 == ancestor.0
    }

    /// Roughly how many nodes it has.
    pub(crate) fn depth(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// Something that a thread can wait for: a recorded fork, a scope, a queued call or a subtask.
///
/// Spawning and popping its jobs counts nothing. The latch has a share for each lane that is working
/// through them, and for each batch that waits anywhere else. Nothing finishes before its
/// descendants, so a live node's ancestors are alive too.
pub(crate) struct Node {
    pub(crate) latch: Latch,
    parent: *const Node,
    inherited: Ancestry,
    pub(crate) context: Context,
    /// A leaked box, or null. Relaxed: the waiter reads it after the latch.
    first_panic: AtomicPtr<Payload>,
    /// How many lanes have this root. Zero if they are not counted, and otherwise one too many.
    runners: AtomicUsize,
    /// Whether a caller is spinning for it, and will wake a worker if it is late. Relaxed: the
    /// caller fences after clearing it.
    is_watched: AtomicBool,
    /// If it is a scope, which takes spawns from any lane, their order.
    pub(crate) scope: Option<Order>,
    /// Whether its waiter is outside the pool, and so cannot run jobs that others have left.
    pub(crate) is_unattended: bool,
}

// SAFETY: `parent` is only read, and points to a node, whose mutable parts are atomic.
unsafe impl Send for Node {}
// SAFETY: as above.
unsafe impl Sync for Node {}

impl Node {
    /// # Safety
    /// `parent` and the current context must stay alive for as long as work runs under the node.
    #[inline]
    pub(crate) unsafe fn new(
        (parent, inherited): (Option<&Node>, Ancestry),
        scope: Option<Order>,
        is_pinned: bool,
    ) -> Node {
        Node {
            latch: Latch::new(is_pinned),
            parent: parent.map_or(ptr::null(), ptr::from_ref),
            inherited,
            context: Context::current(),
            first_panic: AtomicPtr::new(ptr::null_mut()),
            is_watched: AtomicBool::new(false),
            runners: AtomicUsize::new(0),
            scope,
            is_unattended: false,
        }
    }

    /// A node whose waiter is outside the pool.
    ///
    /// # Safety
    /// As for [`Node::new`].
    pub(crate) unsafe fn unattended(scope: Option<Order>) -> Node {
        Node {
            is_unattended: true,
            // SAFETY: the caller's promise.
            ..unsafe { Node::new((None, Ancestry::default()), scope, false) }
        }
    }

    pub(crate) fn ancestry(&self) -> Ancestry {
        let hash = (repeatable_address(self) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58;
        Ancestry(self.inherited.0 | 1 << (hash as u32 % usize::BITS))
    }

    pub(crate) fn is_fifo(&self) -> bool {
        self.scope == Some(Order::Fifo)
    }

    pub(crate) fn parent(&self) -> Option<&Node> {
        // SAFETY: the contract of `new`.
        unsafe { self.parent.as_ref() }
    }

    fn lineage(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Whether this is `ancestor`, or work that it is waiting for.
    pub(crate) fn is_within(&self, ancestor: &Node) -> bool {
        self.lineage().any(|node| ptr::eq(node, ancestor))
    }

    /// Wakes the nearest sleeping waiter that may run work under this node.
    #[cold]
    pub(crate) fn nudge_nearest_waiter(&self) {
        self.lineage().any(|node| node.latch.nudge());
    }

    /// The share that the node was made with.
    ///
    /// # Safety
    /// Called once, and the node stays in place until it is done.
    pub(crate) unsafe fn first_share(&self) -> Share {
        Share(self.into())
    }

    /// # Safety
    /// Another share is held for the length of this call.
    pub(crate) unsafe fn share(&self, pins: bool) -> Share {
        self.latch.add_share(pins);
        Share(self.into())
    }

    pub(crate) fn is_watched(&self) -> bool {
        self.is_unattended && self.is_watched.load(Relaxed)
    }

    pub(crate) fn set_watched(&self, is_watched: bool) {
        self.is_watched.store(is_watched, Relaxed);
    }

    /// For a call, before it is queued. It counts the thread that will take it.
    pub(crate) fn count_runners(&self) {
        self.runners.store(2, Relaxed);
    }

    /// Says whether they are counted.
    pub(crate) fn add_runner(&self) -> bool {
        let is_counted = self.is_unattended && self.runners.load(Relaxed) > 0;
        is_counted && self.runners.fetch_add(1, Relaxed) > 0
    }

    /// Says whether it was the last.
    pub(crate) fn remove_runner(&self) -> bool {
        // AcqRel: pairs with the other runners', so the last sees the jobs that they have left.
        self.runners.fetch_sub(1, AcqRel) == 2
    }

    /// Whether jobs that one runner leaves will be run, though all other threads block.
    pub(crate) fn has_other_runner(&self) -> bool {
        !self.is_unattended || self.runners.load(Relaxed) > 2
    }

    /// Runs some of the node's work, and keeps its panic if that is the first.
    #[inline]
    pub(crate) fn attempt(&self, work: impl FnOnce()) {
        if let Err(payload) = catch(work) {
            self.keep_panic(payload);
        }
    }

    #[cold]
    fn keep_panic(&self, payload: Payload) {
        let payload = Box::into_raw(Box::new(payload));
        let kept = (self.first_panic).compare_exchange(ptr::null_mut(), payload, Relaxed, Relaxed);
        if kept.is_err() {
            // SAFETY: it is still ours.
            discard(unsafe { Box::from_raw(payload) });
        }
    }

    /// For the waiter, once the node is done.
    #[inline]
    pub(crate) fn outcome(&self) -> Result<(), Payload> {
        assert!(self.latch.is_done());
        if self.first_panic.load(Relaxed).is_null() {
            return Ok(());
        }
        let payload = NonNull::new(self.first_panic.swap(ptr::null_mut(), Relaxed));
        // SAFETY: the swap took the box out, and the latch has published its contents.
        let payload = payload.map(|payload| unsafe { Box::from_raw(payload.as_ptr()) });
        payload.map_or(Ok(()), |payload| Err(*payload))
    }
}

/// Keeps a node from finishing until it is released.
#[must_use]
pub(crate) struct Share(NonNull<Node>);

// SAFETY: it stands for a `&Node`, and `Node` is `Sync`.
unsafe impl Send for Share {}

impl Share {
    pub(crate) fn node(&self) -> &Node {
        // SAFETY: the node waits for this share.
        unsafe { self.0.as_ref() }
    }

    pub(crate) fn another(&self) -> Share {
        // SAFETY: we hold this one.
        unsafe { self.node().share(true) }
    }

    pub(crate) fn release(self, has_seat_to_give: bool) -> Option<Wakeup> {
        // SAFETY: we have a share.
        unsafe { Latch::release(&raw const (*self.0.as_ptr()).latch, has_seat_to_give) }
    }

    /// For a share that has pinned the latch, or whose holder is the waiter.
    pub(crate) fn release_keeping_seat(self) {
        if let Some(wakeup) = self.release(false) {
            wakeup.send(None);
        }
    }
}
