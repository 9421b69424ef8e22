//! Taking the work that a search has found.

use super::execute::Role;
use super::here::Here;
use super::search::{Lead, Search};
use crate::scheduler::queue::{Lane, pop};
use crate::scheduler::unit::{Node, Share, Work};
use crate::sync::atomic::{Ordering::SeqCst, fence};
use crate::sync::{Stamp, hint, trace};

impl Here<'_> {
    /// Any further spawns that it takes lie in the next lane, so the work must be run at once.
    /// `role` is asked only with the work in hand.
    pub(super) fn steal(
        &self,
        lead: Lead<'_>,
        search: &Search<'_>,
        role: &dyn Fn() -> Role,
    ) -> Option<Work> {
        let extra = search.thief.batch - 1;
        let work = match lead {
            Lead::Lane(lane, _) => self.steal_from_lane(lane, search, role),
            Lead::Detached(stack) => stack.steal_detached(),
            Lead::Outbox(stack) => {
                let wanted = |node: &Node| search.admits(Some(node));
                let taken = stack
                    .outbox
                    .take(&wanted, extra, &self.next_deques().spawns);
                taken.map(|(share, job)| {
                    self.pass_news_on(Some(share.node()), || stack.outbox.depth().is_some());
                    Work::Spawn(share, job)
                })
            }
        };
        match work {
            Some(_) => self.stack.steals.bump(),
            // The search may have read a stale length, and will try again.
            None => hint::spin_loop(),
        }
        work
    }

    fn steal_from_lane(
        &self,
        victim: &Lane,
        search: &Search<'_>,
        role: &dyn Fn() -> Role,
    ) -> Option<Work> {
        let steal_fork = || pop(|| victim.forks.steal()).map(Work::Fork);
        // Only a scope has many.
        let batch = |root: &Node| root.scope.map_or(1, |_| search.thief.batch);
        let work = if search.is_idle() && victim.spawns.is_empty() {
            steal_fork()
        } else {
            // The visit keeps the root, and so the ancestry of everything in the lane, as it is.
            victim.visit(|root| {
                let spawns = || self.steal_spawns(victim, root?, batch(root?), role);
                search.admits(root).then(|| spawns().or_else(steal_fork))?
            })
        }?;
        let root = match &work {
            Work::Fork(fork) => fork.node().parent(),
            Work::Spawn(share, _) => Some(share.node()),
            Work::Call(..) | Work::Detached(_) => None,
        };
        self.pass_news_on(root, || victim.has_work());
        Some(work)
    }

    fn steal_spawns(
        &self,
        victim: &Lane,
        root: &Node,
        batch: usize,
        role: &dyn Fn() -> Role,
    ) -> Option<Work> {
        let first = pop(|| victim.spawns.steal())?;
        // SAFETY: the victim holds a share until our visit is over.
        let share = unsafe { root.share(self.pins(role())) };
        // A batch would let younger tasks overtake it.
        if batch > 1 && !root.is_fifo() {
            let ours = &self.next_deques().spawns;
            let _ = victim.spawns.steal_batch_with_limit(ours, batch - 1);
        }
        Some(Work::Spawn(share, first))
    }

    /// A queue announces only its first job, so each thief tells a waiter about the next.
    fn pass_news_on(&self, root: Option<&Node>, is_more: impl FnOnce() -> bool) {
        // Pairs with the fence in `Pool::announce`.
        fence(SeqCst);
        if self.pool.counts.waiters() > 0 && is_more() {
            self.pool.nudge_waiter(root);
        }
    }

    /// Runs stolen work, and adjusts the next steals to how long it took.
    pub(super) fn run_stolen(
        &self,
        work: Work,
        search: &mut Search<'_>,
        role: Role,
    ) -> Option<Share> {
        let scope = match &work {
            Work::Spawn(share, _) => share.node().scope,
            _ => None,
        };
        let start = Stamp::now();
        let share = trace::stolen(|| self.execute(work, role));
        search.thief.learn(start.elapsed(), scope);
        search.quiet_for = Default::default();
        share
    }
}
