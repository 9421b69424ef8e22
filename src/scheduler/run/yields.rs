//! Running one piece of other work on top of the current one, because the user has asked for it.

use super::execute::Role;
use super::here::Here;
use super::search::Search;
use crate::scheduler::unit::Work;
use crate::sync::per_thread;
use std::cell::Cell;

per_thread! {
    static YIELDING: Cell<bool> = Cell::new(false);
}

/// Whether this thread's present work runs on top of an explicit yield.
pub(crate) fn is_yielding() -> bool {
    YIELDING.with(Cell::get)
}

impl Here<'_> {
    pub(super) fn pop_detached(&self) -> Option<Work> {
        let newest = self.local().detached.pop();
        newest.map(|spawn| Work::Detached(spawn.job))
    }

    /// What this thread would next pop from its lanes.
    fn pop_lanes(&self) -> Option<Work> {
        let pop = |here: &Here<'_>| {
            let spawn = || {
                let root = here.root?;
                let job = here.next_spawn(root)?;
                // SAFETY: the lane has a share of its root.
                Some(Work::Spawn(
                    unsafe { root.share(self.pins(Role::Pinned)) },
                    job,
                ))
            };
            here.deques().forks.pop().map(Work::Fork).or_else(spawn)
        };
        let work = self.downwards().find_map(pop)?;
        self.local().is_detached_newest.set(true);
        Some(work)
    }

    /// The newest first: it is most likely what the caller waits for, and it is the smallest, which
    /// keeps yields within yields shallow.
    fn pop_own(&self) -> Option<Work> {
        let posted = || {
            self.stack
                .outbox
                .take(&|_| true, 0, &self.next_deques().spawns)
        };
        let posted = || posted().map(|(share, job)| Work::Spawn(share, job));
        let newest = self.local().is_detached_newest.get();
        (newest.then(|| self.pop_detached()).flatten())
            .or_else(posted)
            .or_else(|| self.pop_lanes())
            .or_else(|| self.pop_detached())
            .or_else(|| self.next_mail())
    }

    fn yield_to(&self, work: Option<Work>) -> bool {
        let was_yielding = YIELDING.with(|yielding| yielding.replace(true));
        // Work catches its own panics.
        let ran = work.map(|work| self.execute_pinned(work)).is_some();
        YIELDING.with(|yielding| yielding.set(was_yielding));
        ran
    }

    /// Runs one piece of the work that this thread has pushed, and says whether there was one.
    pub(crate) fn yield_local(&self) -> bool {
        self.yield_to(self.pop_own())
    }

    /// Runs one piece of the pool's work, and says whether there was one.
    pub(crate) fn yield_now(&self) -> bool {
        let steal = || {
            let mut search = Search::new(self.pool, self.stack.number, None);
            let lead = search.look(None);
            let work = lead.and_then(|lead| self.steal(lead, &search, &|| Role::Pinned));
            // As a searcher must, having looked.
            self.pool.pass_search_on(1);
            work
        };
        let work = self.pop_own().or_else(|| self.pool.injector.next_arrival());
        self.yield_to(work.or_else(steal))
    }
}
