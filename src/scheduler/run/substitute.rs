//! Blocking, and the life of the *substitute* that works meanwhile.
//!
//! A thread that blocks keeps its seat, so it never has to wait for one. It raises the pool's quota
//! instead. A substitute has a stack of lanes but no seat to pass on, so its shares pin their latches.

use super::execute::Role;
use super::here::Here;
use super::search::Search;
use super::state::Pool;
use crate::scheduler::policy::{PATIENCE, searchers_after_steal};
use crate::scheduler::sleep::Substitutes;
use crate::scheduler::unit::{Work, end_plain};

impl Here<'_> {
    /// Runs `work`, while the pool may run one thread more.
    pub(crate) fn blocking(&self, work: &mut dyn FnMut()) {
        struct Unblock<'a, 'b>(&'a Here<'b>);
        impl Drop for Unblock<'_, '_> {
            fn drop(&mut self) {
                self.0.local().is_blocked.set(false);
                self.0.pool.quota.unblock();
            }
        }
        let pool = self.pool;
        let most = pool.start_substitute.get().map_or(0, |start| start.0);
        if self.local().is_blocked.get() || most == 0 {
            return work();
        }
        let substitutes = pool
            .substitutes
            .get_or_init(|| Substitutes::new(most).into());
        if !pool.quota.block(most) {
            return work();
        }
        let _unblock = Unblock(self);
        self.local().is_blocked.set(true);
        substitutes.set_refused(false);
        // What follows is not quick work.
        end_plain();
        pool.pass_search_on(1);
        work();
    }
}

impl Pool {
    /// Makes the current thread substitute `number` until it has been idle for a while. The hooks get
    /// its index.
    pub(crate) fn substitute(
        &self,
        number: usize,
        on_start: &dyn Fn(usize),
        on_exit: &dyn Fn(usize),
    ) {
        let substitutes = self.substitutes.get().expect("a thread has blocked");
        let stack = self.work.extra_stack(number);
        // SAFETY: the stack comes with the number, which is ours until after the `Here` is gone.
        let here = unsafe { Here::at_base(self, stack) };
        here.local().seat.set(self.seats.len() + number);
        let index = here.index();
        let run_hook = |hook: &dyn Fn(usize)| self.run_detached(|| hook(index));
        here.enter(|here| {
            // Whoever starts it has counted it as a searcher.
            self.while_seated(|| run_hook(on_start));
            let mut search = Search::new(self, stack.number, None);
            while here.work_as_substitute(&mut search) || self.park_substitute(substitutes, number)
            {
            }
            self.counts.add(1, 0);
            self.while_seated(|| run_hook(on_exit));
        });
        substitutes.remove_thread(number);
        self.counts.add(-1, 0);
        self.end_spare();
    }

    /// For a searcher.
    fn while_seated(&self, work: impl FnOnce()) {
        let counts = self.counts.add(-1, 1);
        self.pass_search_on(searchers_after_steal(counts.searchers(), counts.seated()));
        work();
        self.counts.add(1, -1);
    }

    /// Parks a searcher. It comes back as a searcher, or with `false` when its thread should end.
    fn park_substitute(&self, substitutes: &Substitutes, number: usize) -> bool {
        substitutes.sleepers.add(number);
        self.counts.add(-1, 0);
        self.pass_search_on(1);
        substitutes
            .sleepers
            .sleep(number, Some(self.spare_lifetime()))
    }
}

impl<'a> Here<'a> {
    /// Finds and runs one piece of work, unless it is time to park.
    fn work_as_substitute(&self, search: &mut Search<'a>) -> bool {
        let pool = self.pool;
        search.quiet_for = Default::default();
        while pool.quota.blocked() > 0 && pool.counts.get().seated() < pool.quota.total() {
            if let Some(work) = self.find_as_substitute(search) {
                self.local().posted.set(0);
                pool.while_seated(|| {
                    let share = self.run_stolen(work, search, Role::Substitute);
                    share.into_iter().for_each(|it| it.release_keeping_seat());
                });
                return true;
            }
            if search.is_weary(PATIENCE) {
                break;
            }
        }
        false
    }

    fn find_as_substitute(&self, search: &mut Search<'a>) -> Option<Work> {
        let injector = &self.pool.injector;
        let queued = self.pop_detached().or_else(|| injector.next_arrival());
        queued.or_else(|| {
            let lead = search.round(|| injector.has_work())?;
            self.steal(lead, search, &|| Role::Substitute)
        })
    }
}
