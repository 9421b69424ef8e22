//! Entering a pool from outside: on a borrowed seat if possible, else through the queue.
//!
//! A queued call is a job of a node that the caller waits for. So it can spawn more jobs of that
//! node, and no thread of the pool need wait for them.

use super::here::Here;
use super::state::Pool;
use super::wait::LAST_WAIT;
use crate::scheduler::policy::CALLER_SPIN;
use crate::scheduler::unit::{Job, Node, Work};
use crate::sync::{Stamp, spin};
use std::cell::Cell;
use std::panic::resume_unwind;

impl Pool {
    /// Runs `work` on one of this pool's seats, for a thread that holds none of them.
    #[inline]
    pub(crate) fn call(&self, work: &mut (dyn FnMut(&Here<'_>) + Send)) {
        match self.borrow_seat() {
            Some(guest) => guest.work(work),
            None => self.queue_and_wait(work),
        }
    }

    /// Has the pool run `first` while any of its threads may take `second`.
    pub(crate) fn queue_both(
        &self,
        first: &mut (dyn FnMut() + Send),
        second: &mut (dyn FnMut() + Send),
    ) {
        let mut second = Some(second);
        self.queue_and_wait(&mut |here| {
            // SAFETY: it is a job of the call's node, which this function waits for.
            (second.take().into_iter())
                .for_each(|it| here.push_spawn(unsafe { Job::borrowing(it) }, false));
            first();
        });
    }

    /// Has the pool run `work`, and waits for it and its [siblings](Here::spawn_sibling).
    #[inline(never)]
    pub(crate) fn queue_and_wait(&self, work: &mut (dyn FnMut(&Here<'_>) + Send)) {
        // SAFETY: we wait for the node, in the present context.
        let node = unsafe { Node::unattended(None) };
        // SAFETY: as above.
        unsafe { self.run_queued(&node, Job::borrowing(|| Here::in_job(work))) };
        node.outcome()
            .unwrap_or_else(|payload| resume_unwind(payload));
    }

    /// Queues `job` with the first share of `node`, and waits for the node.
    ///
    /// # Safety
    /// The node is new and unattended.
    pub(super) unsafe fn run_queued(&self, node: &Node, job: Job) {
        let is_watched = LAST_WAIT.with(Cell::get) < CALLER_SPIN;
        // While we watch, the forks of a short call wake no second worker.
        node.set_watched(is_watched);
        node.count_runners();
        // SAFETY: we wait for the node, and so for the call.
        let mut call = Some(Work::Call(unsafe { node.first_share() }, job));
        // SAFETY: as above.
        unsafe { self.injector.lend_call(&raw mut call) };
        let is_done = || node.latch.is_done();
        // In a stream of such calls a worker is searching, and we need not even look.
        if is_watched && !self.is_crowded() && spin(CALLER_SPIN / 4, is_done) {
            return;
        }
        self.announce_arrival(true);
        let start = Stamp::now();
        if is_watched {
            if self.spin_politely(CALLER_SPIN, is_done) {
                return;
            }
            node.set_watched(false);
            self.pass_search_on(1);
        }
        self.wait_outside(node, start);
    }
}

impl Here<'_> {
    /// Pushes a job that whoever waits for this lane's work will wait for too. Thieves do not
    /// delay if it `is_proven`, by an earlier steal, to be worth having.
    ///
    /// # Safety
    /// This is the closure of a stolen fork, of a queued call, or of a sibling of those, and what
    /// `work` borrows outlives that fork or call.
    #[inline]
    pub(crate) unsafe fn spawn_sibling(&self, is_proven: bool, work: impl FnOnce() + Send) {
        // SAFETY: the caller's promise.
        self.push_spawn(unsafe { Job::borrowing(work) }, is_proven);
    }
}
