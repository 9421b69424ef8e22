//! Waiting for one job on its own.

use super::group::Group;
use super::here::Here;
use super::state::Pool;
use crate::scheduler::unit::Node;
use crate::sync::Stamp;
use std::sync::Arc;

/// The end of a job that some other thread may have started.
#[derive(Clone)]
pub(crate) struct Completion(Arc<Node>);

impl Completion {
    /// A completion for a job of the group whose body the thread is running.
    ///
    /// # Safety
    /// [`run`](Self::run) is called at most once, and is done before `group` is.
    pub(crate) unsafe fn within(group: &Group) -> Completion {
        let parent = (Some(&group.node), group.node.ancestry());
        // SAFETY: the group outlives its jobs. The job's thread has more to do, so it keeps its seat.
        Completion(Arc::new(unsafe { Node::new(parent, None, true) }))
    }

    /// Runs the job, which must not unwind, where a waiter can help it; then releases the waiter.
    pub(crate) fn run(&self, here: &Here<'_>, work: impl FnOnce()) {
        // SAFETY: this is the one run, and `self` keeps the node alive.
        let share = unsafe { self.0.first_share() };
        // SAFETY: we hold a share.
        unsafe { here.in_new_lane(Some(&self.0), false, |_| work()) };
        share.release_keeping_seat();
    }

    pub(crate) fn is_done(&self) -> bool {
        self.0.latch.is_done()
    }

    /// Waits for the job. A thread of `pool` meanwhile runs what the job forks, and nothing else.
    pub(crate) fn wait(&self, pool: &Pool) {
        Here::within(pool, |here| match here {
            Some(here) => here.wait_for(&self.0, &self.0),
            None => pool.wait_outside(&self.0, Stamp::now()),
        });
    }
}
