//! The queue and the threads behind both executors.
//!
//! **Two locks.** Submitters append to the `Intake` and workers take from the `Outlet`. When the
//! outlet runs dry, a worker swaps the two buffers. So in a stream of tasks the two sides meet once
//! a batch, and each task costs one lock on either side, held for a few instructions.
//!
//! **Two fast paths.** A submitter with `credit` knows that the rules would say "queue it", and
//! needs only the intake. A worker that is not told to `detour` needs only the outlet.
//!
//! **One slow path.** Everything else is an `update`: take both locks, change the `Books`, then
//! `settle` them. That recomputes `credit` and `detour`, and lists whom to wake once the locks are
//! released. User code, a `Drop` or a waker included, never runs under either lock.
//!
//! **Idle workers** are searching (awake, about to look at the books) or asleep. While there is
//! work for an idle worker, at least one is searching. Each idle worker is one more unit of room:
//! the oldest waiting tasks count as handed to those workers, and no longer as queued.

mod admit;
mod books;
mod crew;
mod job;
#[cfg(all(test, tine_loom))]
mod models;
mod queue;
mod room;
mod run;
mod shutdown;
mod start;
mod thunk;
mod timers;
mod worker;

pub(super) use admit::Entry;
pub(super) use job::Job;
pub(super) use room::Place;
pub(super) use start::Launch;

use super::hooks::Hooks;
use super::limits::Limits;
use super::scheduled::Clock;
use super::{Rejection, Stats, Worker};
use crate::sync::Backoff;
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::thread::JoinHandle;
use crate::sync::{Condvar, Mutex, MutexGuard, lock};
use crate::task::StopFlag;
use books::{Books, Intake, Outlet};
use crossbeam_utils::CachePadded;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

type Factory = dyn Fn(Worker) -> io::Result<JoinHandle<()>> + Send + Sync;

/// What is fixed once an executor is built.
pub(super) struct Settings {
    pub(super) keep_alive: Duration,
    pub(super) core_threads_expire: bool,
    pub(super) rejection: Rejection,
    pub(super) factory: Box<Factory>,
    pub(super) hooks: Hooks,
    pub(super) time_tasks: bool,
}

pub(super) struct Engine {
    intake: CachePadded<Mutex<Intake>>,
    outlet: CachePadded<Mutex<Outlet>>,
    /// Tells searchers that the books are worth a look. Only a hint, hence Relaxed: a searcher
    /// always looks before it sleeps.
    bell: CachePadded<AtomicBool>,
    /// Goes with `intake`. Notified when a thread's start is resolved, and on termination.
    changed: Condvar,
    stop: StopFlag,
    settings: Settings,
    /// The N of `pool-N-thread-M`. Never zero.
    number: usize,
}

impl Engine {
    /// With a clock, the engine keeps timers.
    pub(super) fn new(limits: Limits, settings: Settings, clock: Option<Clock>) -> Arc<Self> {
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
    fn update<R>(&self, change: impl FnOnce(&mut Books<'_>) -> R) -> R {
        let (result, wakeups) = {
            let intake = &mut *lock_briefly(&self.intake);
            let outlet = &mut *lock_briefly(&self.outlet);
            let mut books = Books { intake, outlet };
            let result = change(&mut books);
            let wakeups = books.settle();
            self.set_bell(wakeups.worker_wanted);
            (result, wakeups)
        };
        wakeups.deliver(self);
        result
    }

    /// Called under the intake's lock.
    #[inline]
    fn set_bell(&self, ringing: bool) {
        // A needless store would take the cache line from every searcher.
        if self.bell.load(Relaxed) != ringing {
            self.bell.store(ringing, Relaxed);
        }
    }

    pub(super) fn stats(&self) -> Stats {
        self.update(|books| books.stats())
    }

    pub(super) fn limits(&self) -> Limits {
        lock(&self.intake).limits
    }
}

/// Takes a lock that is held for nanoseconds. Backing off lets the holder keep the cache line for
/// a run of operations, where sleeping on the lock would cost both sides a system call.
#[inline]
fn lock_briefly<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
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
