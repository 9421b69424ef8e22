//! Parked workers.
//!
//! A worker that parks first *dozes*: it spins on a word of its own, where it disturbs nobody, and
//! can be woken without a system call. Wakers take the lowest number, so the same few stay warm.

use crate::scheduler::queue::{Bitmap, Counter};
use crate::sync::Parker;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use crate::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use crossbeam_utils::CachePadded;
use std::time::Duration;

const AWAKE: u8 = 0;
const DOZING: u8 = 1;
const ASLEEP: u8 = 2;

#[derive(Default)]
struct Slot {
    state: AtomicU8,
    parker: Parker,
    parks: Counter,
    /// Whether the worker is running work. Relaxed: it fences after setting it.
    is_busy: AtomicBool,
}

pub(crate) struct Sleepers {
    /// Whoever removes a number must wake that thread.
    parked: Bitmap,
    slots: Box<[CachePadded<Slot>]>,
    /// How many are past dozing. Relaxed: a hint.
    asleep: CachePadded<AtomicUsize>,
}

impl Sleepers {
    pub(crate) fn new(threads: usize) -> Sleepers {
        Sleepers {
            parked: Bitmap::new(threads),
            slots: (0..threads).map(|_| CachePadded::default()).collect(),
            asleep: CachePadded::default(),
        }
    }

    /// From now on the thread may be woken.
    pub(crate) fn add(&self, thread: usize) {
        self.slots[thread].parks.bump();
        // Relaxed: the insertion publishes it.
        self.slots[thread].state.store(DOZING, Relaxed);
        self.parked.insert(thread);
    }

    pub(crate) fn parked(&self) -> impl Iterator<Item = usize> {
        self.parked.iter()
    }

    /// Wakes the thread, after `prepare`, unless it is not parked.
    pub(crate) fn wake(&self, thread: usize, prepare: impl FnOnce()) -> bool {
        let was_parked = self.parked.remove(thread);
        if was_parked {
            prepare();
            // AcqRel: pairs with `is_woken` and `sleep`.
            if self.slots[thread].state.swap(AWAKE, AcqRel) == ASLEEP {
                self.asleep.fetch_sub(1, Relaxed);
                self.slots[thread].parker.unpark();
            }
        }
        was_parked
    }

    #[inline]
    pub(crate) fn is_woken(&self, thread: usize) -> bool {
        // Acquire: pairs with the swap in `wake`.
        self.slots[thread].state.load(Acquire) == AWAKE
    }

    /// Sleeps until woken, and then returns true, or leaves the parked after `limit`.
    pub(crate) fn sleep(&self, thread: usize, limit: Option<Duration>) -> bool {
        let slot = &self.slots[thread];
        self.asleep.fetch_add(1, Relaxed);
        // Acquire: pairs with the swap in `wake`.
        if (slot.state)
            .compare_exchange(DOZING, ASLEEP, Acquire, Acquire)
            .is_err()
        {
            self.asleep.fetch_sub(1, Relaxed);
        }
        while !self.is_woken(thread) {
            if !slot.parker.park(limit) && self.parked.remove(thread) {
                self.asleep.fetch_sub(1, Relaxed);
                return false;
            }
        }
        true
    }

    pub(crate) fn asleep(&self) -> usize {
        self.asleep.load(Relaxed)
    }

    pub(crate) fn set_busy(&self, thread: usize, is_busy: bool) {
        self.slots[thread].is_busy.store(is_busy, Relaxed);
    }

    pub(crate) fn is_busy(&self, thread: usize) -> bool {
        self.slots[thread].is_busy.load(Relaxed)
    }

    pub(crate) fn parks(&self) -> u64 {
        self.slots.iter().map(|slot| slot.parks.get()).sum()
    }
}
