//! A group of jobs that may borrow from the thread that waits for them: the inside of a scope.

use super::execute::Role;
use super::here::Here;
use super::state::Pool;
use super::yields::is_yielding;
use crate::scheduler::unit::{Job, Node, Order, Work};
use crate::sync::Stamp;
use std::panic::resume_unwind;
use std::ptr::{self, NonNull};

pub(crate) struct Group {
    pub(super) node: Node,
    pool: NonNull<Pool>,
}

// SAFETY: the pointer is to a `Sync` value that outlives the group, by the contract of `new`.
unsafe impl Send for Group {}
// SAFETY: as above.
unsafe impl Sync for Group {}

impl Group {
    /// # Safety
    /// The group is run once, straight away, on this thread, and gets spawns only from inside that
    /// run. It is dropped while `pool` is still borrowed.
    pub(crate) unsafe fn new(pool: &Pool, order: Order) -> Group {
        // SAFETY: the run waits for the node.
        let node = Here::within(pool, |here| unsafe {
            match here {
                Some(here) => here.new_node(Some(order), false),
                None => Node::unattended(Some(order)),
            }
        });
        Group {
            node,
            pool: pool.into(),
        }
    }

    pub(crate) fn pool(&self) -> &Pool {
        // SAFETY: the contract of `new`.
        unsafe { self.pool.as_ref() }
    }

    /// Runs `body` on this thread, waits for every spawn, and then passes on the first panic.
    pub(crate) fn run(&self, body: &mut dyn FnMut()) {
        let node = &self.node;
        // SAFETY: the contract of `new`.
        let share = unsafe { node.first_share() };
        Here::within(self.pool(), |here| match here {
            Some(here) => {
                let was_detached_newest = here.local().is_detached_newest.get();
                // SAFETY: we hold a share.
                unsafe { here.work_for(node, Role::Pinned, |_| body()) };
                (here.local().is_detached_newest).update(|it| it | was_detached_newest);
                share.release_keeping_seat();
                if !node.latch.is_done() {
                    here.wait_for(node, node);
                }
            }
            None => {
                node.attempt(body);
                share.release_keeping_seat();
                self.pool().wait_outside(node, Stamp::now());
            }
        });
        node.outcome()
            .unwrap_or_else(|payload| resume_unwind(payload));
    }

    /// Like `run`, but if this thread has no seat, `body` is the group's first job.
    pub(crate) fn run_in_pool(&self, body: &mut (dyn FnMut() + Send)) {
        if !self.node.is_unattended {
            return self.run(body);
        }
        // SAFETY: the contract of `new`, and the call waits for the job.
        unsafe { self.pool().run_queued(&self.node, Job::borrowing(body)) };
        (self.node.outcome()).unwrap_or_else(|payload| resume_unwind(payload));
    }

    pub(crate) fn spawn(&self, job: Job) {
        let (pool, node) = (self.pool(), &self.node);
        // SAFETY: by the contract of `new`, the caller runs under a share.
        Here::within(pool, |here| unsafe {
            match here.map(|here| here.lane_for(node).ok_or(here)) {
                Some(Ok(home)) => home.push_spawn(job, false),
                Some(Err(here)) => here.post(node, job),
                None if node.is_unattended => {
                    pool.injector.push_call(Work::Spawn(node.share(false), job));
                    pool.announce_arrival(true);
                }
                None => {
                    let stack = &pool.work.stacks[0];
                    if stack.outbox.post(node, job) {
                        pool.announce(stack, Some(node), || false);
                    }
                }
            }
        });
    }

    /// Has the holder of seat `index` run `job` as one of the group's.
    #[cfg(feature = "broadcast")]
    pub(crate) fn spawn_at(&self, index: usize, job: Job) {
        // SAFETY: by the contract of `new`, the caller runs under a share.
        let share = unsafe { self.node.share(self.pool().is_open) };
        self.pool().mail(index, Work::Spawn(share, job));
    }
}

impl<'a> Here<'a> {
    /// This thread's lane for the spawns of `scope`, if it has one.
    #[inline]
    fn lane_for(&self, scope: &Node) -> Option<&Here<'a>> {
        let is_its = |here: &&Here<'_>| here.root.is_some_and(|root| ptr::eq(root, scope));
        let mut lanes = self.downwards().filter(is_its);
        // A yield runs a task in a second lane, but the thread's spawns must keep one order.
        if is_yielding() {
            lanes.last()
        } else {
            lanes.next()
        }
    }
}
