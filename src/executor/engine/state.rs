//! The engine itself: its two locks, and the slow path that takes both.

use super::books::{Books, Intake, Outlet, Phase, Wakeups};
use crate::executor::Stats;
use crate::executor::clock::Clock;
use crate::executor::limits::Limits;
use crate::executor::settings::Settings;
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::{Backoff, Condvar, Mutex, MutexGuard, lock};
use crate::task::StopFlag;
use crate::unwind::{catch, discard};
use crossbeam_utils::CachePadded;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

crate::sync::per_thread! {
    /// The number of the engine that this thread belongs to, or zero.
    static EMPLOYER: Cell<usize> = Cell::new(0);
}

pub(in crate::executor) struct Engine {
    pub(super) intake: CachePadded<Mutex<Intake>>,
    pub(super) outlet: CachePadded<Mutex<Outlet>>,
    /// Tells searchers that the books are worth a look. Only a hint, hence Relaxed: a searcher
    /// always looks before it sleeps.
    pub(super) bell: CachePadded<AtomicBool>,
    /// Goes with `intake`. Notified when a thread's start is resolved, and on termination.
    pub(super) changed: Condvar,
    pub(super) stop: StopFlag,
    pub(super) settings: Settings,
    /// The N of `pool-N-thread-M`. Never zero.
    pub(super) number: usize,
}

impl Engine {
    /// With a clock, the engine keeps timers.
    pub(in crate::executor) fn new(
        limits: Limits,
        settings: Settings,
        clock: Option<Clock>,
    ) -> Arc<Self> {
        static NEXT_NUMBER: AtomicUsize = AtomicUsize::new(1);
        Arc::new(Engine {
            intake: Mutex::new(Intake::new(limits, clock)).into(),
            outlet: Mutex::new(Outlet::default()).into(),
            bell: AtomicBool::new(false).into(),
            changed: Condvar::new(),
            stop: StopFlag::default(),
            settings,
            number: NEXT_NUMBER.fetch_add(1, Relaxed),
        })
    }

    /// Changes the books, and then wakes whoever the change concerns.
    pub(super) fn update<R>(&self, change: impl FnOnce(&mut Books<'_>) -> R) -> R {
        let (result, wakeups) = {
            let intake = &mut *lock_briefly(&self.intake);
            let outlet = &mut *lock_briefly(&self.outlet);
            let mut books = Books { intake, outlet };
            let result = change(&mut books);
            let wakeups = books.settle();
            self.set_bell(wakeups.worker_wanted);
            (result, wakeups)
        };
        self.deliver(wakeups);
        result
    }

    fn deliver(&self, wakeups: Wakeups) {
        if let Some(searcher) = wakeups.searcher {
            searcher.unpark();
        }
        for waker in wakeups.granted {
            discard(catch(|| waker.wake()));
        }
        if wakeups.terminate {
            self.terminate();
        }
    }

    /// Called once, by whoever settled the books with the last thread gone.
    fn terminate(&self) {
        self.settings.hooks.on_terminate();
        lock(&self.intake).phase = Phase::Terminated;
        self.changed.notify_all();
    }

    /// Called under the intake's lock.
    #[inline]
    pub(super) fn set_bell(&self, ringing: bool) {
        // A needless store would take the cache line from every searcher.
        if self.bell.load(Relaxed) != ringing {
            self.bell.store(ringing, Relaxed);
        }
    }

    pub(super) fn employ_this_thread(&self) {
        EMPLOYER.with(|employer| employer.set(self.number));
    }

    pub(super) fn owns_this_thread(&self) -> bool {
        EMPLOYER.with(Cell::get) == self.number
    }

    pub(in crate::executor) fn stats(&self) -> Stats {
        self.update(|books| books.stats())
    }

    pub(in crate::executor) fn limits(&self) -> Limits {
        lock(&self.intake).limits
    }
}

/// Takes a lock that is held for nanoseconds. Backing off lets the holder keep the cache line for
/// a run of operations, where sleeping on the lock would cost both sides a system call.
#[inline]
pub(super) fn lock_briefly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    #[cold]
    fn contended<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
        let mut spin = Backoff::default();
        while spin.pause() {
            if let Ok(guard) = mutex.try_lock() {
                return guard;
            }
        }
        lock(mutex)
    }

    if cfg!(tine_loom) {
        return lock(mutex);
    }
    mutex.try_lock().unwrap_or_else(|_| contended(mutex))
}
