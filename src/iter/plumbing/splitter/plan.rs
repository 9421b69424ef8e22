//! What the threads of one loop share.

use crate::pool::{self, Here};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A block is at most this share of what one thread would get, so that a cluster of slow items
/// falls in several blocks.
const BLOCKS_PER_THREAD: usize = 8;

/// A power of two, between 1/16 and 1/8 of a thread's share.
#[inline]
pub(super) fn longest_block(len: usize, threads: usize) -> usize {
    let shift = (BLOCKS_PER_THREAD * threads).next_power_of_two().ilog2();
    1 << (len >> shift).max(1).ilog2()
}

/// Aligned, as every thread reads it after each block while the owner writes to the stack around it.
#[repr(align(128))]
pub(super) struct Plan {
    pub(super) min: usize,
    pub(super) longest_block: usize,
    /// How many pieces of stealable work a thread should have out.
    pub(super) reserve: usize,
    pub(super) is_alone: bool,
    /// Relaxed: whoever merges a piece that saw it has synchronised with that piece.
    stopped: AtomicBool,
}

impl Plan {
    #[inline]
    pub(super) fn new(len: usize, min: usize, here: &Here<'_>) -> Plan {
        Plan {
            min,
            longest_block: longest_block(len, here.pool.size()),
            reserve: here.pool.reserve(),
            is_alone: here.pool.size() == 1,
            stopped: AtomicBool::new(false),
        }
    }

    /// Whether some part of the loop has panicked.
    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// After a panic, results are partial, and user code should not see them.
    #[inline]
    pub(super) fn unless_stopped<R>(&self, merge: impl FnOnce() -> Option<R>) -> Option<R> {
        if self.is_stopped() { None } else { merge() }
    }

    /// [`pool::offer`], with a panic on either side stopping the loop.
    #[inline(never)]
    pub(super) fn offer(
        &self,
        here: &Here<'_>,
        own: &mut dyn FnMut(),
        offered: &mut (dyn FnMut(&Here<'_>) + Send),
    ) -> bool {
        pool::offer(here, || raise_on_panic(&self.stopped, own), &mut |here| {
            raise_on_panic(&self.stopped, || offered(here))
        })
    }
}

/// Runs `work`, and raises `flag` if it panics.
#[inline]
pub(super) fn raise_on_panic(flag: &AtomicBool, work: impl FnOnce()) {
    struct Raise<'a>(&'a AtomicBool);
    impl Drop for Raise<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }
    let raise = Raise(flag);
    work();
    std::mem::forget(raise);
}
