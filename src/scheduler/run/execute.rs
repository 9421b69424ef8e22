//! Running work that a thread has taken, and giving some of it back.

use super::here::Here;
use crate::scheduler::policy::{MOST_POSTED, TURN};
use crate::scheduler::queue::pop;
use crate::scheduler::unit::{Job, Node, Share, Work};
use crate::sync::Stamp;
use crate::sync::atomic::Ordering::Relaxed;

/// What the thread that runs some work has beneath it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Nothing: it is a worker that was idle.
    Idle,
    /// Nothing, but it has no seat to hand over.
    Substitute,
    /// A wait that it can go on with after it has handed its seat over.
    Movable,
    /// Something that needs its seat.
    Pinned,
}

impl Here<'_> {
    /// Whether a share that this thread takes in this role must pin its latch.
    pub(super) fn pins(&self, role: Role) -> bool {
        self.pool.is_open && matches!(role, Role::Pinned | Role::Substitute)
    }

    /// Runs `work`, and the spawns that came with it. The caller must release the share.
    pub(super) fn execute(&self, work: Work, role: Role) -> Option<Share> {
        let local = self.local();
        let had_read_index = local.has_read_index.get();
        let share = match work {
            Work::Fork(fork) => Some(fork.open(|node, work, is_amid_quick_work| {
                if self.pool.is_open && !self.pins(role) {
                    node.latch.unpin();
                }
                let first = |here: &Here<'_>| {
                    if is_amid_quick_work {
                        here.assume_quick();
                    }
                    work();
                };
                // SAFETY: the fork's share is released after this closure.
                unsafe { self.work_for(node, role, first) };
            })),
            Work::Call(share, job) => Some(self.run_spawns(share, job, role, true)),
            Work::Spawn(share, job) => {
                let is_counted = share.node().add_runner();
                Some(self.run_spawns(share, job, role, is_counted))
            }
            Work::Detached(job) => {
                let run = |here: &Here<'_>| here.pool.run_detached(|| job.run());
                // SAFETY: there is no root.
                unsafe { self.in_new_lane(None, false, run) };
                None
            }
        };
        local.has_read_index.set(had_read_index);
        share
    }

    /// Runs work in the role that suits any thread.
    pub(super) fn execute_pinned(&self, work: Work) {
        if let Some(share) = self.execute(work, Role::Pinned) {
            share.release_keeping_seat();
        }
    }

    fn run_spawns(&self, share: Share, mut job: Job, role: Role, is_counted: bool) -> Share {
        let node = share.node();
        loop {
            let first = |here: &Here<'_>| {
                if !here.deques().spawns.is_empty() {
                    here.lane.start_epoch(true);
                    here.pool.announce(here.stack, here.root, || false);
                }
                job.run();
            };
            // SAFETY: we hold a share.
            unsafe { self.work_for(node, role, first) };
            // Nobody else is bound to come for posted jobs, so the last to leave stays for them.
            let is_last = is_counted && node.latch.is_shared() && node.remove_runner();
            let is_last = is_last && node.latch.is_pinned();
            match is_last.then(|| self.take_posted_to(node)).flatten() {
                Some((extra, next)) => {
                    extra.release_keeping_seat();
                    node.add_runner();
                    job = next;
                }
                None => return share,
            }
        }
    }

    fn take_posted_to(&self, node: &Node) -> Option<(Share, Job)> {
        let (spawns, is_it) = (&self.next_deques().spawns, |it: &Node| {
            std::ptr::eq(it, node)
        });
        let mut stacks = self.pool.work.all();
        stacks.find_map(|stack| stack.outbox.take(&is_it, MOST_POSTED, spawns))
    }

    /// Runs `first` in a new lane, and then the jobs that the lane has.
    ///
    /// # Safety
    /// The caller holds a share of `node`.
    #[inline]
    pub(super) unsafe fn work_for(&self, node: &Node, role: Role, first: impl FnOnce(&Here<'_>)) {
        let run = |here: &Here<'_>| {
            node.attempt(|| first(here));
            here.drain(node);
        };
        // SAFETY: the caller's promise.
        unsafe {
            self.in_new_lane(
                Some(node),
                matches!(role, Role::Idle | Role::Substitute),
                run,
            )
        };
    }

    fn drain(&self, root: &Node) {
        while let Some(job) = self.next_spawn(root) {
            if self.should_give_back() {
                return self.give_back(root, job);
            }
            root.attempt(|| job.run());
        }
    }

    #[inline]
    pub(super) fn next_spawn(&self, root: &Node) -> Option<Job> {
        match root.is_fifo() {
            true => pop(|| self.lane.spawns.steal()),
            false => self.deques().spawns.pop(),
        }
    }

    /// Whether this thread should leave the rest of the lane's work to others, because outside work
    /// is waiting for a seat, its own outbox is filling up, or the quota has fallen.
    #[inline]
    pub(crate) fn should_give_back(&self) -> bool {
        self.is_outermost
            && (self.pool.injector.has_work()
                || self.local().posted.get() > MOST_POSTED
                || self.is_over_quota())
            && self.is_turn_over()
    }

    #[cold]
    fn is_turn_over(&self) -> bool {
        let is_wanted = || {
            let since = self.wanted_since.get().unwrap_or_else(Stamp::now);
            self.wanted_since.set(Some(since));
            since.elapsed() > TURN
        };
        self.root.is_some_and(Node::has_other_runner)
            && (self.local().posted.get() > MOST_POSTED
                || self.is_over_quota()
                || (self.pool.counts.get().searchers() == 0 && is_wanted()))
    }

    #[cold]
    fn give_back(&self, root: &Node, next: Job) {
        let rest = std::iter::from_fn(|| self.next_spawn(root));
        // SAFETY: the lane has a share of its root.
        (std::iter::once(next).chain(rest)).for_each(|job| unsafe { self.post(root, job) });
    }

    /// # Safety
    /// A share of `node` is held for the length of this call.
    pub(super) unsafe fn post(&self, node: &Node, job: Job) {
        self.local().posted.update(|count| count.saturating_add(1));
        // SAFETY: the caller's promise.
        if unsafe { self.stack.outbox.post(node, job) } {
            self.pool.announce(self.stack, Some(node), || false);
        }
    }

    pub(super) fn next_mail(&self) -> Option<Work> {
        let seat = self.seat();
        let mail = seat.has_mail().then(|| pop(|| seat.mail.steal()))??;
        self.pool.unread_mail.fetch_sub(1, Relaxed);
        Some(mail)
    }

    /// Runs this seat's oldest broadcast, and says whether there was one.
    pub(super) fn run_mail(&self) -> bool {
        let mail = self.next_mail();
        mail.map(|mail| self.execute_pinned(mail)).is_some()
    }
}
