//! A seat: the right to run a pool's work under one thread index.

use super::job::Job;
use super::lane::Lane;
use super::queues::{Detached, Errand};
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicBool, AtomicPtr, AtomicU8, AtomicU64};
use crate::sync::deque::{Injector, Stealer, Worker};
use crate::sync::parking::Thread;
use crossbeam_utils::CachePadded;
use std::iter;
use std::sync::{Arc, OnceLock};

const FREE: u8 = 0;
const HELD: u8 = 1;
/// Held by a guest, and the seat's worker is asleep but off the stack of parked workers.
const BENCHED: u8 = 2;

/// Data that only the seat's holder may touch.
pub(super) struct HolderOnly<T>(T);

// SAFETY: a seat has one holder at a time, and changes hands by release and acquire.
unsafe impl<T: Send> Sync for HolderOnly<T> {}

impl<T> HolderOnly<T> {
    pub(super) fn new(value: T) -> Self {
        HolderOnly(value)
    }

    /// # Safety
    /// The caller holds the seat for as long as it uses the reference.
    #[inline]
    pub(super) unsafe fn get(&self) -> &T {
        &self.0
    }
}

/// A statistic with one writer at a time, so counting needs no atomic addition.
pub(super) struct Tally(AtomicU64);

impl Tally {
    pub(super) fn bump(&self) {
        self.0.store(self.get() + 1, Relaxed);
    }

    pub(super) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

pub(super) struct Seat {
    pub(super) index: usize,
    state: CachePadded<AtomicU8>,
    pub(super) base: Lane,
    /// The lowest lane that can have work, or null for the base.
    pub(super) floor: AtomicPtr<Lane>,
    pub(super) own_detached: HolderOnly<Worker<Detached>>,
    pub(super) detached: Stealer<Detached>,
    /// Jobs of `spawn_fifo`. Each has a ticket among the detached spawns.
    pub(super) detached_fifo: Arc<Injector<Job>>,
    /// Broadcasts for this seat.
    pub(super) mail: Injector<Errand>,
    pub(super) worker: OnceLock<Thread>,
    /// Tells the parked worker that its wake-up is meant.
    pub(super) summoned: AtomicBool,
    pub(super) steals: CachePadded<Tally>,
    pub(super) parks: Tally,
}

impl Seat {
    pub(super) fn new(index: usize) -> Seat {
        let detached = Worker::new_lifo();
        Seat {
            index,
            state: CachePadded::new(AtomicU8::new(FREE)),
            base: Lane::new(),
            floor: AtomicPtr::new(std::ptr::null_mut()),
            detached: detached.stealer(),
            own_detached: HolderOnly::new(detached),
            detached_fifo: Arc::new(Injector::new()),
            mail: Injector::new(),
            worker: OnceLock::new(),
            summoned: AtomicBool::new(false),
            steals: CachePadded::new(Tally(AtomicU64::new(0))),
            parks: Tally(AtomicU64::new(0)),
        }
    }

    #[inline]
    pub(super) fn try_take(&self) -> bool {
        // Acquire: pairs with the last holder's `leave`.
        let taken = self.state.compare_exchange(FREE, HELD, Acquire, Relaxed);
        taken.is_ok()
    }

    /// Frees the seat, and says whether its worker was benched meanwhile.
    #[inline]
    pub(super) fn leave(&self) -> bool {
        // Release: pairs with `try_take`. Acquire: pairs with `try_bench`.
        self.state.swap(FREE, AcqRel) == BENCHED
    }

    /// If a guest holds the seat, obliges it to recall the parked worker when it leaves.
    pub(super) fn try_bench(&self) -> bool {
        // Release: pairs with `leave`, so the guest sees the work that the worker was wanted for.
        let benched = self.state.compare_exchange(HELD, BENCHED, Release, Relaxed);
        benched.is_ok()
    }

    pub(super) fn is_held(&self) -> bool {
        self.state.load(Relaxed) != FREE
    }

    pub(super) fn has_mail(&self) -> bool {
        cfg!(feature = "broadcast") && !self.mail.is_empty()
    }

    pub(super) fn floor(&self) -> &Lane {
        // Acquire: pairs with the stores in `Here::in_new_lane`.
        // SAFETY: the floor is one of this seat's lanes, which live as long as it does.
        unsafe { self.floor.load(Acquire).as_ref() }.unwrap_or(&self.base)
    }

    /// The lanes that may have work, oldest first.
    pub(super) fn lanes(&self) -> impl Iterator<Item = &Lane> {
        iter::successors(Some(self.floor()), |lane| lane.above_if_in_use())
    }
}
