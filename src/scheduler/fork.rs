//! A recorded fork: work on the owner's stack that a thief may take.

use super::here::Here;
use super::lane::Root;
use super::latch::Latch;
use super::node::Node;
use super::tempo::PlainFlag;
use crate::unwind::{Payload, catch};
use std::cell::UnsafeCell;
use std::ptr::NonNull;

type Outcome = Result<(), Payload>;

struct Frame<'a> {
    node: Node,
    owner: PlainFlag,
    amid_quick_work: bool,
    /// The thief's, from its steal until it sets the latch.
    work: UnsafeCell<&'a mut (dyn FnMut(&Here<'_>) + Send)>,
    outcome: UnsafeCell<Outcome>,
}

/// A deque's entry for a frame. The owner does not return before it is popped or has been run.
pub(super) struct ForkRef(NonNull<Frame<'static>>);

// SAFETY: the work is `Send`, and there is one `ForkRef` for each frame.
unsafe impl Send for ForkRef {}

impl ForkRef {
    /// Runs the stolen work and releases its owner.
    pub(super) fn run(self, here: &Here<'_>) {
        // SAFETY: the owner waits for the latch, and `frame` is not used once that is set.
        let frame = unsafe { self.0.as_ref() };
        // SAFETY: the owner is waiting, so its thread is running.
        unsafe { frame.owner.clear() };
        // SAFETY: we hold the only `ForkRef`.
        let work = unsafe { &mut *frame.work.get() };
        let outcome = here.in_new_lane(Root::Node(&frame.node), |here| {
            if frame.amid_quick_work {
                here.assume_quick();
            }
            catch(|| work(here))
        });
        // SAFETY: as for `work`.
        unsafe { *frame.outcome.get() = outcome };
        // SAFETY: alive until set.
        unsafe { Latch::set(&frame.node.latch) };
    }
}

impl Here<'_> {
    /// Runs `own` while other threads may take `offered`, and catches the panics of both.
    ///
    /// The second outcome is `None` if nobody took `offered`, which then has not run.
    #[inline]
    pub(crate) fn fork(
        &self,
        own: impl FnOnce(),
        offered: &mut (dyn FnMut(&Here<'_>) + Send),
    ) -> (Outcome, Option<Outcome>) {
        self.forking();
        let frame = Frame {
            // SAFETY: the lane's root outlives this call, which outlives the work.
            node: unsafe { Node::under(self.root.node()) },
            owner: PlainFlag::of_this_thread(),
            amid_quick_work: self.is_quick(),
            work: UnsafeCell::new(offered),
            outcome: UnsafeCell::new(Ok(())),
        };
        let forks = &self.deques().forks;
        if forks.is_empty() {
            self.lane.start_epoch();
        }
        // Nothing unwinds between here and the end: all user code runs under `catch`.
        forks.push(ForkRef(NonNull::from(&frame).cast()));
        self.pool.announce(self.root.node());
        self.reconsider_plain();
        let own = catch(own);
        // Later forks are gone and thieves take the oldest first, so any entry left is ours.
        if forks.pop().is_some() {
            return (own, None);
        }
        self.wait_for(&frame.node);
        (own, Some(frame.outcome.into_inner()))
    }
}
