//! Waiting for one job on its own.

use super::here::Here;
use super::lane::Root;
use super::latch::Latch;
use super::node::Node;
use std::sync::Arc;

/// The end of a job that some other thread may have started.
#[derive(Clone)]
pub(crate) struct Completion(Arc<Node>);

impl Completion {
    /// A completion for a job of the group whose body the thread is running.
    ///
    /// # Safety
    /// [`run`](Self::run) may be called only from inside `group`.
    pub(crate) unsafe fn within(group: &super::Group) -> Completion {
        // SAFETY: the group outlives its jobs.
        Completion(Arc::new(unsafe { Node::under(Some(&group.node)) }))
    }

    /// Runs the job, which must not unwind, where a waiter can help it; then releases the waiter.
    pub(crate) fn run(&self, here: &Here<'_>, work: impl FnOnce()) {
        here.in_new_lane(Root::Node(&self.0), |_| work());
        // SAFETY: `self` keeps it alive.
        unsafe { Latch::set(&self.0.latch) };
    }

    /// Waits for a job that has started, and meanwhile runs only what it forks.
    pub(crate) fn wait(&self, here: &Here<'_>) {
        here.wait_for(&self.0);
    }
}
