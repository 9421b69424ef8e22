//! What the threads of one loop share.

use crate::iter::halt::Halt;
use crate::pool::{self, Grain, Here};

/// A power of two, between 1/32 and 1/16 of a thread's share, so that a cluster of slow items falls
/// in several blocks. Two threads make do with twice that, which halves the cost of a small call.
#[inline]
pub(super) fn longest_block(len: usize, threads: usize) -> usize {
    let blocks_per_thread = if threads <= 2 { 8 } else { 16 };
    let shift = (blocks_per_thread * threads).next_power_of_two().ilog2();
    1 << (len >> shift).max(1).ilog2()
}

/// A part of a loop, behind a pointer, so that the code around it is compiled once for all loops.
/// Unlike `dyn FnMut`, it has no second entry point that would hold another copy of the body.
pub(super) trait Step {
    fn run(&mut self, here: &Here<'_>, plan: &Plan);
}

impl<F: FnMut(&Here<'_>, &Plan)> Step for F {
    #[inline]
    fn run(&mut self, here: &Here<'_>, plan: &Plan) {
        self(here, plan);
    }
}

/// Runs a loop of `len` items on a seat.
pub(super) fn run_loop(len: usize, min: usize, root: &mut (dyn Step + Send)) {
    pool::with_seat(move |here, _| {
        root.run(here, &Plan::new(len, min, here));
        here.finished(Grain::Loop);
    });
}

/// Aligned, as every thread reads it after each block while the owner writes to the stack around it.
#[repr(align(128))]
pub(super) struct Plan {
    pub(super) min: usize,
    pub(super) longest_block: usize,
    /// How many pieces of stealable work a thread should have out.
    pub(super) reserve: usize,
    pub(super) is_alone: bool,
    /// Whoever merges a piece that saw it set has synchronised with that piece, so sees it too.
    stopped: Halt,
}

impl Plan {
    #[inline]
    fn new(len: usize, min: usize, here: &Here<'_>) -> Plan {
        Plan {
            min,
            longest_block: longest_block(len, here.pool.size()),
            reserve: here.pool.reserve(),
            is_alone: here.pool.size() == 1,
            stopped: Halt::default(),
        }
    }

    /// Whether some part of the loop has panicked.
    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.is_set()
    }

    /// Runs `own` and then `later`, unless another thread takes that first, or the loop has stopped.
    #[inline(never)]
    pub(super) fn run_both(
        &self,
        here: &Here<'_>,
        own: &mut dyn Step,
        later: Option<&mut (dyn Step + Send)>,
    ) {
        match later {
            _ if self.is_stopped() => {}
            None => own.run(here, self),
            Some(later) => {
                if !self.offer(here, own, later) {
                    later.run(here, self);
                }
            }
        }
    }

    /// [`pool::offer`], with a panic on either side stopping the loop.
    #[inline(never)]
    pub(super) fn offer(
        &self,
        here: &Here<'_>,
        own: &mut dyn Step,
        offered: &mut (dyn Step + Send),
    ) -> bool {
        let run =
            |step: &mut dyn Step, here: &Here<'_>| self.stopped.on_panic(|| step.run(here, self));
        pool::offer(here, || run(own, here), &mut |here| run(offered, here))
    }
}

/// The result of a loop that has returned, and so was not stopped by a panic.
#[inline]
pub(super) fn finished<R>(result: Option<R>) -> R {
    #[cold]
    fn missing() -> ! {
        unreachable!("only a panic stops a loop")
    }
    result.unwrap_or_else(|| missing())
}
