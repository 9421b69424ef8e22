//! What the threads of one loop share.

use crate::iter::halt::Halt;
use crate::pool;
use crate::scheduler::{Family, Grain, Here, Pool};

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
    Here::with(|here| match here {
        Some(here) => run_seated(here, len, min, root),
        None => run_from_outside(len, min, root),
    });
}

#[inline(always)]
fn run_seated(here: &Here<'_>, len: usize, min: usize, root: &mut dyn Step) {
    root.run(here, &Plan::new(len, min, here.pool, false));
    here.finished(Grain::Loop);
}

#[inline(never)]
fn run_from_outside(len: usize, min: usize, root: &mut (dyn Step + Send)) {
    let pool = pool::global_pool();
    match pool.borrow_seat() {
        Some(guest) => guest.work(|here| run_seated(here, len, min, root)),
        None => {
            let plan = Plan::new(len, min, pool, true);
            pool.queue_and_wait(&mut |here| root.run(here, &plan));
        }
    }
}

/// Aligned, as every thread reads it after each block while the owner writes to the stack around it.
#[repr(align(64))]
pub(super) struct Plan {
    pub(super) len: usize,
    pub(super) min: usize,
    pub(super) longest_block: usize,
    /// One only if no other thread has ever had a share of the work.
    pub(super) threads: usize,
    /// Whether the loop is a queued call, whose caller keeps the plan and waits outside the pool.
    pub(super) is_queued: bool,
    /// Whoever merges a piece that saw it set has synchronised with that piece, so sees it too.
    stopped: Halt,
}

impl Plan {
    #[inline]
    fn new(len: usize, min: usize, pool: &Pool, is_queued: bool) -> Plan {
        let threads = if pool.is_sequential() {
            1
        } else {
            pool.size().max(2)
        };
        Plan {
            len,
            min,
            longest_block: longest_block(len, threads),
            threads,
            is_queued,
            stopped: Halt::default(),
        }
    }

    /// How many items a robbed thread keeps at `position`, if the loop stops at its first hit.
    ///
    /// All threads' windows together are a thirty-second of the items before them, so little is
    /// left to run after a hit. But a window must last while every other thread takes one in turn.
    pub(super) fn window(&self, position: usize, speed: usize) -> usize {
        let lasting = speed.saturating_mul(8 * self.threads);
        (position / (32 * self.threads)).max(lasting).max(self.min)
    }

    /// Whether some part of the loop has panicked.
    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.is_set()
    }

    pub(super) fn stop(&self) {
        self.stopped.set();
    }

    #[inline]
    pub(super) fn stop_on_panic(&self, work: impl FnOnce()) {
        self.stopped.on_panic(work);
    }

    /// [`Here::offer`], with a panic on either side stopping the loop.
    #[inline(never)]
    pub(super) fn offer(
        &self,
        here: &Here<'_>,
        own: &mut dyn FnMut(&mut dyn FnMut() -> bool),
        offered: &mut (dyn FnMut() + Send),
        family: Option<&Family>,
    ) -> bool {
        let offered = &mut || self.stop_on_panic(&mut *offered);
        here.offer(|taken| self.stop_on_panic(|| own(taken)), offered, family)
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
