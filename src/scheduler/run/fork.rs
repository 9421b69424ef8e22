//! Running one closure while another is on offer.

use super::here::Here;
use crate::scheduler::unit::{Fork, Node};
use crate::unwind::{Payload, catch, discard};
use std::panic::resume_unwind;

type Outcome = Result<(), Payload>;

impl Here<'_> {
    /// Runs `own` while other threads may take `offered`, and catches the panics of both.
    ///
    /// The second outcome is `None` if nobody took `offered`, which then has not run.
    #[inline]
    pub(crate) fn fork(
        &self,
        own: impl FnOnce(),
        offered: &mut (dyn FnMut() + Send),
    ) -> (Outcome, Option<Outcome>) {
        self.fork_then(|_| own(), offered, None)
    }

    /// Like `fork`, but it passes the first panic on, and says whether `offered` was taken.
    ///
    /// `own` may ask that sooner, to finish something before this thread waits. A waiter in a fixed
    /// pool then runs any work of `family`, if there is one.
    #[inline]
    pub(crate) fn offer(
        &self,
        own: impl FnOnce(&mut dyn FnMut() -> bool),
        offered: &mut (dyn FnMut() + Send),
        family: Option<&Family>,
    ) -> bool {
        let (first, second) = self.fork_then(own, offered, family);
        let was_taken = second.is_some();
        resume_first_panic(first, second.unwrap_or(Ok(())));
        was_taken
    }

    #[inline]
    fn fork_then(
        &self,
        own: impl FnOnce(&mut dyn FnMut() -> bool),
        offered: &mut (dyn FnMut() + Send),
        family: Option<&Family>,
    ) -> (Outcome, Option<Outcome>) {
        // SAFETY: we take the fork back or wait for it. Its thief unpins it if it can.
        let fork = Fork::new(
            unsafe { self.new_node(None, true) },
            self.forking(),
            offered,
        );
        let forks = &self.deques().forks;
        if forks.is_empty() {
            self.lane.start_epoch(false);
        }
        // SAFETY: nothing unwinds between here and the end: all user code runs under `catch`.
        forks.push(unsafe { fork.lend() });
        let was_detached_newest = self.local().is_detached_newest.replace(false);
        (self.pool).announce(self.stack, self.root, || forks.len() > 1);
        self.reconsider_plain();
        let mut taken = None;
        let mut was_taken = || *taken.get_or_insert_with(|| !self.take_back_fork(&fork));
        let own = catch(|| own(&mut was_taken));
        (self.local().is_detached_newest).update(|is_newest| is_newest | was_detached_newest);
        if !was_taken() {
            return (own, None);
        }
        self.wait_for(&fork.node, family.map_or(&fork.node, |family| &family.0));
        (own, Some(fork.node.outcome()))
    }

    #[inline]
    fn take_back_fork(&self, fork: &Fork<'_>) -> bool {
        let Some(newest) = self.deques().forks.pop() else {
            return false;
        };
        let is_ours = newest.is_of(fork);
        if !is_ours {
            // Thieves take the oldest first, but a yield takes the newest.
            self.deques().forks.push(newest);
            self.pool.announce(self.stack, self.root, || false);
        }
        is_ours
    }

    /// Runs `work`, whose forks hold no locks, so that a thread waiting for one may run any other.
    pub(crate) fn in_family(&self, work: &mut dyn FnMut(&Here<'_>, Option<&Family>)) {
        // In an open pool the waiter's seat passes to another thread instead.
        if self.pool.is_open {
            return work(self, None);
        }
        // SAFETY: every fork under it is done when `work` returns.
        let family = Family(unsafe { self.new_node(None, true) });
        let mut outcome = Ok(());
        let run = |here: &Here<'_>| outcome = catch(|| work(here, Some(&family)));
        // SAFETY: its first share is never released, and nothing spawns under it.
        unsafe { self.in_new_lane(Some(&family.0), false, run) };
        resume_first_panic(outcome, Ok(()));
    }
}

/// The common ancestor of some forks.
pub(crate) struct Family(Node);

#[inline]
pub(crate) fn resume_first_panic(first: Outcome, second: Outcome) {
    if let Err(payload) = first {
        discard(second);
        resume_unwind(payload);
    }
    if let Err(payload) = second {
        resume_unwind(payload);
    }
}
