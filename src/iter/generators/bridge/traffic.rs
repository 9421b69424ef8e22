//! What threads know of a gate without its lock, and the two ways to wait at it.
//!
//! A thread *watches* while there are enough others, and looks again at intervals. It *sleeps* while
//! one turn is stuck in a slow `next()`, and the end of that turn wakes it.
//!
//! The atomics are relaxed. They guard no data, and every wait has a time limit, so a change that
//! is seen late is still seen.

use crate::iter::halt::Halt;
use crate::pool::spin;
use crate::sync::Stamp;
use crossbeam_utils::CachePadded;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// No turn at a fast source takes this long.
pub(super) const STUCK: Duration = Duration::from_micros(16);

/// While turns come faster than this, passing the lock between cores would only slow them.
const BRISK_TURN: Duration = Duration::from_nanos(200);

/// A watcher looks after this long, then ever more rarely, as each look disturbs the thread that pulls.
const FIRST_LOOK: Duration = Duration::from_micros(1);

/// After this long a watcher naps between looks. Waking it at the end then costs little by comparison.
const SPIN_FOR: Duration = Duration::from_micros(200);
const NAP: Duration = Duration::from_micros(200);

/// A gate is crowded when waits have lately outnumbered prompt turns by this many.
const CROWDED: u32 = 4;

#[derive(Default)]
pub(super) struct Traffic {
    turns: CachePadded<Turns>,
    closed: Halt,
    sleepers: AtomicU32,
    /// How many threads are in a wait on either condition.
    resting: Mutex<usize>,
    on_close: Condvar,
    on_turn_end: Condvar,
}

/// Written under the gate's lock.
#[derive(Default)]
struct Turns {
    phase: AtomicU32,
    crowding: AtomicU32,
    /// Not under the lock: how many members have nothing to do but wait for it.
    queued: AtomicU32,
}

/// Counts the beginnings and ends of turns, and wraps.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Phase(u32);

impl Phase {
    pub(super) fn is_turn_after(self, earlier: Phase) -> bool {
        self.0 == earlier.0.wrapping_add(2)
    }

    pub(super) fn is_held(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Traffic {
    #[inline]
    pub(super) fn phase(&self) -> Phase {
        Phase(self.turns.phase.load(Relaxed))
    }

    #[inline]
    pub(super) fn begin_turn(&self, has_waited: bool) {
        let crowding = self.turns.crowding.load(Relaxed);
        let crowding = match has_waited {
            true => (crowding + 1).min(2 * CROWDED),
            false => crowding.saturating_sub(1),
        };
        self.turns.crowding.store(crowding, Relaxed);
        self.turns.phase.store(self.phase().0 | 1, Relaxed);
    }

    #[inline]
    pub(super) fn end_turn(&self) {
        let next = self.phase().0.wrapping_add(1);
        self.turns.phase.store(next, Relaxed);
    }

    #[inline]
    pub(super) fn has_queue(&self) -> bool {
        self.turns.queued.load(Relaxed) > 0
    }

    /// Counts this thread as one that will look at the trays if `wait` takes long.
    pub(super) fn while_queued<R>(&self, wait: impl FnOnce() -> R) -> R {
        self.turns.queued.fetch_add(1, Relaxed);
        let outcome = wait();
        self.turns.queued.fetch_sub(1, Relaxed);
        outcome
    }

    /// Whether pulling is over: the source has ended, the consumer is full, or something has panicked.
    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        self.closed.is_set()
    }

    pub(super) fn close(&self) {
        self.closed.set();
        if *self.resting() > 0 {
            self.on_close.notify_all();
            self.on_turn_end.notify_all();
        }
    }

    #[inline]
    pub(super) fn has_sleepers(&self) -> bool {
        self.sleepers.load(Relaxed) > 0
    }

    #[cold]
    pub(super) fn wake_sleepers(&self, all: bool) {
        drop(self.resting());
        match all {
            true => self.on_turn_end.notify_all(),
            false => self.on_turn_end.notify_one(),
        }
    }

    /// Returns when one more thread would be of use, or at the end. For the time of `patience`, brisk
    /// turns count as a sign that it would not.
    pub(super) fn watch(&self, patience: Duration) {
        let start = Stamp::now();
        let (mut then, mut seen, mut interval) = (start, self.phase(), FIRST_LOOK);
        while !self.is_closed() {
            if then.since(start) < SPIN_FOR {
                spin(interval, || self.is_closed());
            } else {
                self.rest(&self.on_close, NAP, || true);
            }
            let (now, phase) = (Stamp::now(), self.phase());
            let turns = phase.0.wrapping_sub(seen.0) / 2;
            let is_stuck = turns == 0 && now.since(then) >= STUCK;
            let is_crowded = self.turns.crowding.load(Relaxed) >= CROWDED && !is_stuck;
            let is_brisk = BRISK_TURN * turns > now.since(then) && now.since(start) < patience;
            if !is_crowded && !is_brisk {
                return;
            }
            (then, seen, interval) = (now, phase, (interval * 2).min(STUCK));
        }
    }

    /// Returns when the present turn is over, or `has_work`, or at the end.
    pub(super) fn sleep(&self, has_work: impl Fn() -> bool) {
        let stuck = self.phase();
        let is_stuck = || stuck.is_held() && self.phase() == stuck && !has_work();
        self.sleepers.fetch_add(1, Relaxed);
        // The first nap is short, as the holder may have just missed our coming.
        let mut nap = NAP;
        while self.rest(&self.on_turn_end, nap, is_stuck) {
            nap = nap.saturating_mul(4);
        }
        self.sleepers.fetch_sub(1, Relaxed);
    }

    /// Waits once if the gate is open and `is_needed`, and says whether it did.
    fn rest(&self, condition: &Condvar, limit: Duration, is_needed: impl Fn() -> bool) -> bool {
        let mut resting = self.resting();
        let waits = !self.is_closed() && is_needed();
        if waits {
            *resting += 1;
            let woken = condition.wait_timeout(resting, limit);
            *woken.unwrap_or_else(PoisonError::into_inner).0 -= 1;
        }
        waits
    }

    fn resting(&self) -> MutexGuard<'_, usize> {
        self.resting.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
