//! The life of a worker thread.

use super::books::Books;
use super::state::{Engine, lock_briefly};
use crate::executor::job::Work;
use crate::sync::Parker;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::backoff::{Backoff, excuse_yields, pause};
use crate::sync::thread::JoinHandle;
use crate::task::wait::Deadline;
use crate::unwind::discard;
use std::sync::Arc;

/// More searchers than this would only fight over the locks, so the rest sleep at once.
const MOST_SPINNERS: usize = 2;
/// About half a microsecond, in which a submitter can add to a small batch undisturbed.
const BATCHING_PAUSES: u32 = if cfg!(tine_loom) { 0 } else { 32 };
/// If others complete this many tasks while a searcher is off its core, it was not missed.
const BRISK_RUN: u64 = 1024;

/// What a worker does next. The books already count it as doing so.
enum Turn {
    Run(Work),
    Search(Search),
    Sleep(Deadline),
    Leave,
}

#[derive(Clone, Copy, Default)]
struct Search {
    may_spin: bool,
    /// The engine's count of completed tasks as the search began.
    completed: u64,
}

impl Engine {
    pub(super) fn work(&self, first: Option<Work>, own_handle: JoinHandle<()>) {
        self.employ_this_thread();
        let parker = Arc::new(Parker::default());
        let mut next = first.or_else(|| self.idle(&parker, Search::default()));
        while let Some(work) = next {
            next = match self.run_while_busy(work) {
                Turn::Run(work) => Some(work),
                Turn::Search(search) => self.idle(&parker, search),
                Turn::Sleep(_) | Turn::Leave => None,
            };
        }
        let previous = self.update(|books| {
            books.intake.crew.leaving -= 1;
            books.intake.crew.last_to_end.replace(own_handle)
        });
        discard(previous.map(JoinHandle::join));
    }

    /// Runs tasks for as long as the outlet alone can supply them.
    ///
    /// Each result is published only once the next turn is taken, so whoever sees the result also
    /// sees this worker as free.
    #[inline(never)]
    fn run_while_busy(&self, mut work: Work) -> Turn {
        let (record, _publish_last, trickling) = loop {
            let (record, unpublished) = self.run(work, &self.stop);
            let mut outlet = lock_briefly(&self.outlet);
            if outlet.detour {
                break (record, unpublished, false);
            }
            let Some(next) = outlet.pop() else {
                break (record, unpublished, outlet.trickling);
            };
            outlet.tally.add(record);
            drop(outlet);
            drop(unpublished);
            work = next;
        };
        if trickling {
            pause(BATCHING_PAUSES);
        }
        self.update(move |books| {
            books.outlet.tally.add(record);
            books.find_turn().unwrap_or_else(|| books.search())
        })
    }

    /// Searches and sleeps. Returns a task, or `None` when the thread is to end.
    fn idle(&self, parker: &Arc<Parker>, mut search: Search) -> Option<Work> {
        let mut spin = Backoff::default();
        let mut expiry = None;
        let mut has_slept = false;
        loop {
            while search.may_spin && spin.pause() && !self.bell.load(Relaxed) {}
            let (turn, spare_buffers) = self.update(|books| {
                if has_slept {
                    books.wake_up(parker);
                }
                books.intake.crew.searching -= 1;
                if search.may_spin && books.outlet.tally.completed - search.completed > BRISK_RUN {
                    excuse_yields();
                }
                match books.find_turn() {
                    Some(turn) => (turn, None),
                    None if search.may_spin && !spin.is_spent() => (books.search(), None),
                    None => (self.rest(books, parker, &mut expiry), books.shed_buffers()),
                }
            });
            drop(spare_buffers);
            has_slept = false;
            match turn {
                Turn::Run(work) => return Some(work),
                Turn::Leave => return None,
                Turn::Search(next) => search = next,
                Turn::Sleep(deadline) => {
                    deadline.park(parker);
                    (has_slept, search.may_spin) = (true, false);
                }
            }
        }
    }

    /// There is nothing to do: sleep, or leave if this thread has outstayed the keep-alive.
    fn rest(
        &self,
        books: &mut Books<'_>,
        parker: &Arc<Parker>,
        expiry: &mut Option<Deadline>,
    ) -> Turn {
        let mut deadline = Deadline::NEVER;
        if self.settings.core_threads_expire || books.intake.crew.live > books.intake.limits.core {
            deadline = *expiry.get_or_insert_with(|| Deadline::after(self.settings.keep_alive));
            if deadline.has_passed() {
                return books.leave();
            }
        }
        if let Some(timers) = &mut books.intake.timers {
            deadline = deadline.min(timers.watch(parker));
        }
        books.intake.crew.fall_asleep(parker);
        Turn::Sleep(deadline)
    }
}

impl Books<'_> {
    /// For a worker that is counted as neither searching nor asleep, as are `search` and `leave`.
    fn find_turn(&mut self) -> Option<Turn> {
        if self.surplus() > 0 {
            return Some(self.leave());
        }
        let work = match &mut self.intake.timers {
            Some(timers) => timers.pop_due().and_then(|job| job.claim()),
            None => self.pop(),
        };
        let work = work.map(Turn::Run);
        work.or_else(|| (!self.is_open()).then(|| self.leave()))
    }

    fn search(&mut self) -> Turn {
        self.intake.crew.searching += 1;
        Turn::Search(Search {
            may_spin: self.intake.crew.searching <= MOST_SPINNERS,
            completed: self.outlet.tally.completed,
        })
    }

    fn leave(&mut self) -> Turn {
        self.intake.crew.live -= 1;
        self.intake.crew.leaving += 1;
        Turn::Leave
    }

    fn wake_up(&mut self, parker: &Arc<Parker>) {
        self.intake.crew.wake_up(parker);
        if let Some(timers) = &mut self.intake.timers {
            timers.stop_watching(parker);
        }
    }
}
