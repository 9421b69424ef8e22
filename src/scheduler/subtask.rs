//! Waiting for one job on its own.

use super::here::Here;
use super::lane::Root;
use super::latch::Latch;
use super::node::Node;
use super::state::Pool;
use super::tuning::CALLER_SPIN;
use std::sync::Arc;

/// The end of a job that some other thread may have started.
#[derive(Clone)]
pub(crate) struct Completion(Arc<Node>);

impl Completion {
    /// A completion for a job of the group whose body the thread is running.
    ///
    /// # Safety
    /// [`run`](Self::run) must be done before `group` is.
    pub(crate) unsafe fn within(group: &super::Group) -> Completion {
        // SAFETY: the group outlives its jobs.
        Completion(Arc::new(unsafe { Node::beside_waiter_of(&group.node) }))
    }

    /// Runs the job, which must not unwind, where a waiter can help it; then releases the waiter.
    pub(crate) fn run(&self, here: &Here<'_>, work: impl FnOnce()) {
        here.in_new_lane(Root::Node(&self.0), |_| work());
        // SAFETY: `self` keeps it alive.
        unsafe { Latch::set(&self.0.latch) };
    }

    pub(crate) fn is_done(&self) -> bool {
        self.0.latch.is_set()
    }

    /// Waits for the job. A thread of `pool` meanwhile runs what the job forks, and nothing else.
    pub(crate) fn wait(&self, pool: &Pool) {
        Here::within(pool, |here| match here {
            Some(here) => here.wait_for(&self.0),
            None => pool.wait_outside(&self.0.latch, CALLER_SPIN),
        });
    }
}
