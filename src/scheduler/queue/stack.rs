//! All the work that one thread has pushed.

use super::lane::{Lane, OwnerOnly};
use super::outbox::Outbox;
use super::retry::pop;
use crate::scheduler::unit::{Job, Sleeper, Work};
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use crate::sync::deque::{Injector, Stealer, Worker};
use crossbeam_utils::CachePadded;
use std::cell::Cell;
use std::sync::Arc;
use std::{iter, ptr};

/// A statistic with one writer at a time, so counting needs no atomic addition.
#[derive(Default)]
pub(crate) struct Counter(AtomicUsize);

impl Counter {
    pub(crate) fn bump(&self) {
        self.0.store(self.0.load(Relaxed).wrapping_add(1), Relaxed);
    }

    pub(crate) fn get(&self) -> u64 {
        self.0.load(Relaxed) as u64
    }
}

/// A spawn that nobody waits for.
pub(crate) struct Detached {
    pub(crate) job: Job,
    /// Lets its spawner recognise it.
    pub(crate) tag: Option<usize>,
}

/// What only the stack's owner touches.
pub(crate) struct Local {
    pub(crate) detached: Worker<Detached>,
    /// The seat that the owner holds, if it holds one. A substitute has a number past the seats.
    pub(crate) seat: Cell<usize>,
    /// Whether the owner is an outside caller, rather than a thread of the pool.
    pub(crate) is_guest: Cell<bool>,
    /// Whether running code has read its index, and so must keep the seat.
    pub(crate) has_read_index: Cell<bool>,
    /// Whether a detached spawn is newer than the work in the lanes.
    pub(crate) is_detached_newest: Cell<bool>,
    /// Whether the owner is inside `blocking`.
    pub(crate) is_blocked: Cell<bool>,
    /// How many jobs the owner has posted since it was last idle.
    pub(crate) posted: Cell<usize>,
}

/// A thread gets a stack along with a free seat, and keeps it until its work is done.
pub(crate) struct LaneStack {
    pub(crate) number: usize,
    pub(crate) local: CachePadded<OwnerOnly<Local>>,
    pub(crate) base: Lane,
    /// The lowest lane that can have work, or null for the base.
    floor: AtomicPtr<Lane>,
    pub(crate) detached: Stealer<Detached>,
    /// Jobs of `spawn_fifo`. For each, a detached spawn runs the oldest.
    pub(crate) detached_fifo: Arc<Injector<Job>>,
    pub(crate) outbox: CachePadded<Outbox>,
    pub(super) is_listed: AtomicBool,
    /// What the owner sleeps on while it waits.
    pub(crate) sleeper: Arc<Sleeper>,
    pub(crate) steals: CachePadded<Counter>,
}

impl LaneStack {
    pub(super) fn new(number: usize) -> LaneStack {
        let detached = Worker::new_lifo();
        LaneStack {
            number,
            base: Lane::new(),
            floor: AtomicPtr::new(ptr::null_mut()),
            detached: detached.stealer(),
            local: CachePadded::new(OwnerOnly(Local {
                detached,
                seat: Cell::new(number),
                is_guest: Cell::new(false),
                has_read_index: Cell::new(false),
                is_detached_newest: Cell::new(false),
                is_blocked: Cell::new(false),
                posted: Cell::new(0),
            })),
            detached_fifo: Arc::new(Injector::new()),
            outbox: CachePadded::new(Outbox::new()),
            is_listed: AtomicBool::new(false),
            sleeper: Arc::default(),
            steals: CachePadded::default(),
        }
    }

    pub(crate) fn floor(&self) -> &Lane {
        // Acquire: pairs with `set_floor`.
        // SAFETY: the floor is one of this stack's lanes, which live as long as it does.
        unsafe { self.floor.load(Acquire).as_ref() }.unwrap_or(&self.base)
    }

    /// # Safety
    /// `lane` is one of this stack's.
    pub(crate) unsafe fn set_floor(&self, lane: &Lane) {
        // Release: pairs with `floor`.
        self.floor.store(ptr::from_ref(lane).cast_mut(), Release);
    }

    /// The lanes that may have work, oldest first.
    pub(crate) fn lanes(&self) -> impl Iterator<Item = &Lane> {
        iter::successors(Some(self.floor()), |lane| lane.above_if_open())
    }

    pub(crate) fn steal_detached(&self) -> Option<Work> {
        pop(|| self.detached.steal()).map(|spawn| Work::Detached(spawn.job))
    }

    pub(crate) fn has_work(&self) -> bool {
        self.lanes().any(Lane::has_work)
            || !self.detached.is_empty()
            || self.outbox.depth().is_some()
    }
}
