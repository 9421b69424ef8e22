//! The count of threads, by what each is doing.

use crate::sync::Parker;
use crate::sync::thread::{JoinHandle, ThreadId};
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Crew {
    /// Threads that are inside the factory. What they start may fail, so no task relies on it.
    pub(super) starters: Vec<ThreadId>,
    /// Workers, busy or idle.
    pub(super) live: usize,
    pub(super) most_live: usize,
    /// Idle workers that will look at the books before they sleep.
    pub(super) searching: usize,
    /// The other idle workers. The last is woken first, so that the rest can time out.
    sleepers: Vec<Arc<Parker>>,
    /// Former workers that may have a last result to publish.
    pub(super) leaving: usize,
    /// Each thread that ends joins the one before, so joining this one joins them all.
    pub(super) last_to_end: Option<JoinHandle<()>>,
    pub(super) names_given: u64,
}

impl Crew {
    /// What the limits apply to.
    pub(super) fn threads(&self) -> usize {
        self.live + self.starters.len()
    }

    pub(super) fn idle(&self) -> usize {
        self.searching + self.sleepers.len()
    }

    pub(super) fn is_gone(&self) -> bool {
        self.threads() + self.leaving == 0
    }

    /// If nobody is searching, makes a sleeper do so. The caller raises its parker.
    #[inline]
    pub(super) fn ensure_searcher(&mut self) -> Option<Arc<Parker>> {
        if self.searching > 0 {
            return None;
        }
        let sleeper = self.sleepers.pop()?;
        self.searching += 1;
        Some(sleeper)
    }

    /// Makes every sleeper search. The caller raises their signals.
    pub(super) fn rouse_all(&mut self) -> Vec<Arc<Parker>> {
        self.searching += self.sleepers.len();
        std::mem::take(&mut self.sleepers)
    }

    pub(super) fn fall_asleep(&mut self, parker: &Arc<Parker>) {
        self.sleepers.push(parker.clone());
    }

    /// Counts a worker that has woken as searching, unless whoever woke it already has.
    pub(super) fn wake_up(&mut self, parker: &Arc<Parker>) {
        let is_it = |sleeper| Arc::ptr_eq(sleeper, parker);
        if let Some(index) = self.sleepers.iter().position(is_it) {
            self.sleepers.remove(index);
            self.searching += 1;
        }
    }
}
