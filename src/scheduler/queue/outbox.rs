//! Jobs that a thread has *posted* for nodes that none of its lanes works for.

use crate::scheduler::unit::{Job, Node, Share};
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::deque::Worker;
use crate::sync::{Mutex, lock};
use std::collections::VecDeque;
use std::ptr;

const EMPTY: usize = usize::MAX;

struct Batch {
    share: Share,
    /// Never empty.
    jobs: VecDeque<Job>,
}

pub(crate) struct Outbox {
    /// One for each node, the outermost first.
    batches: Mutex<Vec<Batch>>,
    /// That of the first batch, or `EMPTY`. Relaxed: whoever posts then fences.
    depth: AtomicUsize,
}

impl Outbox {
    pub(super) fn new() -> Outbox {
        Outbox {
            batches: Mutex::new(Vec::new()),
            depth: AtomicUsize::new(EMPTY),
        }
    }

    /// How deep the outermost job is, if there is any.
    #[inline]
    pub(crate) fn depth(&self) -> Option<usize> {
        Some(self.depth.load(Relaxed)).filter(|&depth| depth != EMPTY)
    }

    fn publish_depth(&self, batches: &[Batch]) {
        self.depth
            .store(batches.first().map_or(EMPTY, depth), Relaxed);
    }

    /// Says whether the node had no job here.
    ///
    /// # Safety
    /// A share of `node` is held for the length of this call.
    pub(crate) unsafe fn post(&self, node: &Node, job: Job) -> bool {
        let mut batches = lock(&self.batches);
        let is_of_node = |batch: &&mut Batch| ptr::eq(batch.share.node(), node);
        if let Some(batch) = batches.iter_mut().find(is_of_node) {
            batch.jobs.push_back(job);
            return false;
        }
        // SAFETY: the caller's promise.
        let share = unsafe { node.share(true) };
        let jobs = VecDeque::from([job]);
        let batch = Batch { share, jobs };
        let place = batches.partition_point(|outer| depth(outer) <= depth(&batch));
        batches.insert(place, batch);
        self.publish_depth(&batches);
        true
    }

    pub(crate) fn has(&self, wanted: impl Fn(&Node) -> bool) -> bool {
        let is_wanted = |batch: &Batch| wanted(batch.share.node());
        self.depth().is_some() && lock(&self.batches).iter().any(is_wanted)
    }

    /// Takes the oldest job of a wanted node, and moves up to `extra` more into `spawns`.
    pub(crate) fn take(
        &self,
        wanted: &dyn Fn(&Node) -> bool,
        extra: usize,
        spawns: &Worker<Job>,
    ) -> Option<(Share, Job)> {
        self.depth()?;
        let mut batches = lock(&self.batches);
        let at = (batches.iter()).position(|batch| wanted(batch.share.node()))?;
        let Batch { share, jobs } = &mut batches[at];
        let first = jobs.pop_front()?;
        if !share.node().is_fifo() {
            (jobs.drain(..extra.min(jobs.len()))).for_each(|job| spawns.push(job));
        }
        if !jobs.is_empty() {
            return Some((share.another(), first));
        }
        let share = batches.remove(at).share;
        self.publish_depth(&batches);
        Some((share, first))
    }
}

fn depth(batch: &Batch) -> usize {
    batch.share.node().ancestry().depth()
}
