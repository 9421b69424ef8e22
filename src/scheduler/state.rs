//! What the threads of a pool share.

use super::idle::Idle;
use super::lane::Lane;
use super::queues::Queues;
use super::seat::Seat;
use crate::unwind::{Payload, catch, discard};
use std::sync::{Arc, Weak};
// Settled before the pool is handed to anyone, so a model need not track it.
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub(crate) type PanicHandler = Arc<dyn Fn(Payload) + Send + Sync>;

#[cfg(feature = "broadcast")]
type PoolHook = Box<dyn Fn(&Pool) + Send + Sync>;

pub(crate) struct Pool {
    pub(crate) weak_self: Weak<Pool>,
    pub(super) seats: Box<[Seat]>,
    /// How many of `seats` are in use: fewer than all if the OS refused threads.
    size: AtomicUsize,
    /// How many threads the process can run at once.
    pub(super) cpus: usize,
    /// Whether outside callers may borrow seats.
    pub(super) lends_seats: bool,
    /// Set if no worker could start, so that callers must serve the queues.
    unstaffed: AtomicBool,
    /// Set by `close`. Relaxed: it publishes nothing.
    pub(super) is_ownerless: AtomicBool,
    pub(super) queues: Queues,
    pub(super) idle: Idle,
    panic_handler: Option<PanicHandler>,
    /// For the pool's builder, which may have workers yet to start. The scheduler does not use it.
    #[cfg(feature = "broadcast")]
    pub(crate) before_broadcast: std::sync::OnceLock<PoolHook>,
}

impl Pool {
    pub(crate) fn new(
        size: usize,
        lends_seats: bool,
        panic_handler: Option<PanicHandler>,
    ) -> Arc<Pool> {
        Arc::new_cyclic(|weak_self| Pool {
            weak_self: weak_self.clone(),
            seats: (0..size).map(Seat::new).collect(),
            size: AtomicUsize::new(size),
            cpus: crate::platform::cpu_count(),
            lends_seats,
            unstaffed: AtomicBool::new(false),
            is_ownerless: AtomicBool::new(false),
            queues: Queues::new(),
            idle: Idle::new(size),
            panic_handler,
            #[cfg(feature = "broadcast")]
            before_broadcast: Default::default(),
        })
    }

    /// Shrinks a pool that has had no work yet to the workers that could be started.
    pub(crate) fn make_do_with(&self, workers: usize) {
        self.size.store(workers.max(1), Relaxed);
        self.unstaffed.store(workers == 0, Relaxed);
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.size.load(Relaxed)
    }

    pub(crate) fn is_unstaffed(&self) -> bool {
        self.unstaffed.load(Relaxed)
    }

    /// How many pieces of stealable work a thread should have out: log2(threads) + 1.
    #[inline]
    pub(crate) fn reserve(&self) -> usize {
        (usize::BITS - (self.size() - 1).leading_zeros()) as usize + 1
    }

    #[inline]
    pub(super) fn seats(&self) -> &[Seat] {
        &self.seats[..self.size()]
    }

    /// Every seat, beginning with the one at `start`, wrapped into range.
    pub(super) fn seats_from(&self, start: usize) -> impl Iterator<Item = &Seat> {
        let seats = self.seats();
        let (before, after) = seats.split_at(start % seats.len());
        after.iter().chain(before)
    }

    /// Whether an idle worker would find something to do, its own broadcasts aside.
    pub(super) fn has_work(&self) -> bool {
        let has_work = |seat: &Seat| !seat.detached.is_empty() || seat.lanes().any(Lane::has_work);
        self.queues.has_work() || self.seats().iter().any(has_work)
    }

    /// Runs work that nobody waits for. The panic hook has printed a panic that has no handler.
    pub(super) fn run_detached(&self, work: impl FnOnce()) {
        match (catch(work), &self.panic_handler) {
            (Ok(()), _) => {}
            (Err(payload), Some(handler)) => discard(catch(|| handler(payload))),
            (Err(payload), None) => discard(payload),
        }
    }

    pub(crate) fn steals(&self) -> u64 {
        self.seats.iter().map(|seat| seat.steals.get()).sum()
    }

    pub(crate) fn parks(&self) -> u64 {
        self.seats.iter().map(|seat| seat.parks.get()).sum()
    }

    pub(crate) fn held_seats(&self) -> usize {
        self.seats.iter().filter(|seat| seat.is_held()).count()
    }
}
