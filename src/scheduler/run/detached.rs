//! Work that no lane waits for: detached spawns and broadcasts.

use super::here::Here;
use super::state::Pool;
use crate::scheduler::queue::{Detached, pop};
use crate::scheduler::unit::{Job, Order};

impl Pool {
    /// Queues a job that nobody waits for.
    pub(crate) fn spawn(&self, order: Order, job: Job) {
        self.spawn_tagged(order, job, None);
    }

    /// Like `spawn`. [`Here::take_back`] knows the job by its `tag`.
    pub(crate) fn spawn_tagged(&self, order: Order, job: Job, tag: Option<usize>) {
        Here::within(self, |here| match (here, order) {
            (None, _) => {
                self.injector.push_detached(job);
                self.announce_arrival(false);
            }
            (Some(here), Order::Lifo) => here.push_detached(Detached { job, tag }),
            (Some(here), Order::Fifo) => {
                let queue = here.stack.detached_fifo.clone();
                queue.push(job);
                let oldest = move || pop(|| queue.steal()).expect("each was pushed").run();
                here.push_detached(Detached {
                    job: Job::new(oldest),
                    tag: None,
                });
            }
        });
    }
}

#[cfg(feature = "broadcast")]
impl Pool {
    /// Has the holder of seat `index` run a job that nobody waits for.
    pub(crate) fn spawn_at(&self, index: usize, job: Job) {
        self.mail(index, crate::scheduler::unit::Work::Detached(job));
    }

    pub(super) fn mail(&self, index: usize, work: crate::scheduler::unit::Work) {
        use crate::sync::atomic::Ordering::{Relaxed, SeqCst};
        let seat = &self.seats()[index];
        self.unread_mail.fetch_add(1, Relaxed);
        seat.mail.push(work);
        // Pairs with the fence of a thread that is about to sleep.
        crate::sync::atomic::fence(SeqCst);
        self.summon(seat);
    }
}

impl Here<'_> {
    fn push_detached(&self, spawn: Detached) {
        let local = self.local();
        local.detached.push(spawn);
        local.is_detached_newest.set(true);
        (self.pool).announce(self.stack, None, || local.detached.len() > 1);
    }

    /// The job with this tag, if it is still this thread's newest detached spawn.
    pub(crate) fn take_back(&self, tag: usize) -> Option<Job> {
        let newest = self.local().detached.pop()?;
        if newest.tag == Some(tag) {
            return Some(newest.job);
        }
        self.push_detached(newest);
        None
    }
}
