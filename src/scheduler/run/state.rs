//! What the threads of a pool share.

use crate::scheduler::policy::{GLANCE, POLL, reserve};
use crate::scheduler::queue::{Injector, LaneStack, WorkMap};
use crate::scheduler::sleep::{Counts, Quota, Seat, Sleepers, Spares, Substitutes};
use crate::sync::{Mutex, Stamp, atomic, spin, thread};
use crate::unwind::{Payload, catch, discard};
use crossbeam_utils::CachePadded;
use std::time::Duration;
// These are settled before the pool has work, or publish nothing, so a model need not track them.
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak};

pub(crate) type PanicHandler = Arc<dyn Fn(Payload) + Send + Sync>;

/// Starts a thread that calls [`Pool::work`], or [`Pool::substitute`], with this number, and says whether the OS allowed it.
pub(super) type StartSpare = Box<dyn Fn(Arc<Pool>, usize) -> bool + Send + Sync>;

#[cfg(feature = "broadcast")]
type PoolHook = Box<dyn Fn(&Pool) + Send + Sync>;

/// The end of a pool whose owner is gone.
#[derive(Default)]
pub(super) struct Ending {
    /// How many workers there are.
    pub(super) workers: usize,
    /// How many of them have parked since then. When all have, nothing can make new work.
    pub(super) resting: usize,
    pub(super) spares: usize,
    pub(super) is_over: bool,
}

pub(crate) struct Pool {
    pub(crate) weak_self: Weak<Pool>,
    pub(super) seats: Box<[Seat]>,
    /// What a substitute has for a seat. It gets no mail.
    pub(super) no_seat: Seat,
    pub(super) quota: CachePadded<Quota>,
    /// How many of `seats` are in use: fewer than all if the OS refused threads.
    size: AtomicUsize,
    /// How many threads the process can run at once.
    pub(super) cpus: usize,
    /// Whether outside callers borrow seats, and seats pass between threads.
    pub(super) is_open: bool,
    /// Set if no worker could start, so that callers must serve the queues.
    is_unstaffed: AtomicBool,
    /// Relaxed: `close` fences after setting it, and a worker after it has parked.
    pub(super) is_ownerless: atomic::AtomicBool,
    pub(super) ending: Mutex<Ending>,
    pub(super) work: WorkMap,
    pub(super) injector: Injector,
    pub(super) counts: CachePadded<Counts>,
    pub(super) sleepers: Sleepers,
    pub(super) spares: CachePadded<Spares>,
    /// Without it, waiters keep their seats.
    pub(crate) start_spare: OnceLock<StartSpare>,
    pub(super) was_refused_a_spare: AtomicBool,
    /// How many there may be, and how to start one.
    pub(crate) start_substitute: OnceLock<(usize, StartSpare)>,
    pub(super) substitutes: OnceLock<Box<Substitutes>>,
    /// Broadcasts that nobody has taken. Relaxed: the sender fences.
    pub(super) unread_mail: atomic::AtomicUsize,
    panic_handler: Option<PanicHandler>,
    /// For the pool's builder, which may have workers yet to start. The scheduler does not use it.
    #[cfg(feature = "broadcast")]
    pub(crate) before_broadcast: OnceLock<PoolHook>,
}

impl Pool {
    pub(crate) fn new(
        size: usize,
        cpus: usize,
        is_open: bool,
        panic_handler: Option<PanicHandler>,
    ) -> Arc<Pool> {
        let spares = match is_open && size > 1 {
            true if cfg!(tine_loom) => 1,
            true => size.clamp(8, 64),
            false => 0,
        };
        Arc::new_cyclic(|weak_self| Pool {
            weak_self: weak_self.clone(),
            seats: (0..size).map(Seat::new).collect(),
            no_seat: Seat::new(0),
            quota: CachePadded::new(Quota::new(size)),
            size: AtomicUsize::new(size),
            cpus,
            is_open,
            is_unstaffed: AtomicBool::new(false),
            is_ownerless: atomic::AtomicBool::new(false),
            ending: Mutex::new(Ending::default()),
            work: WorkMap::new(0, size + spares),
            injector: Injector::new(size + spares),
            counts: CachePadded::default(),
            sleepers: Sleepers::new(size + spares),
            spares: CachePadded::new(Spares::new(size..size + spares)),
            start_spare: OnceLock::new(),
            was_refused_a_spare: AtomicBool::new(false),
            start_substitute: OnceLock::new(),
            substitutes: OnceLock::new(),
            unread_mail: atomic::AtomicUsize::new(0),
            panic_handler,
            #[cfg(feature = "broadcast")]
            before_broadcast: OnceLock::new(),
        })
    }

    /// Lanes are published by std's `OnceLock`, which loom cannot see, so a model makes them first.
    #[cfg(tine_loom)]
    pub(crate) fn make_lanes(&self, depth: usize) {
        for stack in self.work.all() {
            (0..depth).fold(&stack.base, |lane, _| lane.above());
        }
    }

    /// The same for what `blocking` makes on first use.
    #[cfg(tine_loom)]
    pub(crate) fn make_room_for_a_substitute(&self) {
        self.substitutes.get_or_init(|| Substitutes::new(1).into());
        self.work.extra_stack(0);
        self.make_lanes(4);
    }

    /// Shrinks a pool that has had no work yet to the workers that could be started.
    pub(crate) fn make_do_with(&self, workers: usize) {
        self.size.store(workers.max(1), Relaxed);
        self.quota.set_active(self.size());
        self.is_unstaffed.store(workers == 0, Relaxed);
        self.was_refused_a_spare.store(true, Relaxed);
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.size.load(Relaxed)
    }

    pub(crate) fn is_unstaffed(&self) -> bool {
        self.is_unstaffed.load(Relaxed)
    }

    #[inline]
    pub(crate) fn reserve(&self) -> u8 {
        reserve(self.size())
    }

    #[inline]
    pub(super) fn seats(&self) -> &[Seat] {
        &self.seats[..self.size()]
    }

    /// The seats that may be taken for work.
    #[inline]
    pub(super) fn active_seats(&self) -> &[Seat] {
        &self.seats[..self.quota.active()]
    }

    /// Whether one thread does all the work, so that there is nothing to share, and results repeat.
    #[inline]
    pub(crate) fn is_sequential(&self) -> bool {
        self.size() == 1 && self.substitutes.get().is_none()
    }

    /// How long a spare thread sleeps before it ends.
    pub(super) fn spare_lifetime(&self) -> Duration {
        match self.is_ownerless.load(Relaxed) {
            true => Duration::ZERO,
            false => 2 * POLL,
        }
    }

    /// Every active seat, beginning with the one at `start`, wrapped into range.
    pub(super) fn seats_from(&self, start: usize) -> impl Iterator<Item = &Seat> {
        let seats = self.active_seats();
        let (before, after) = seats.split_at(start % seats.len());
        after.iter().chain(before)
    }

    #[inline]
    pub(super) fn stack_of(&self, seat: &Seat) -> &LaneStack {
        &self.work.stacks[seat.stack()]
    }

    /// Gives the stack of lanes that comes with `seat`.
    ///
    /// # Safety
    /// The thread has just taken the seat.
    #[inline]
    pub(super) unsafe fn sit_down(&self, seat: &Seat, is_guest: bool) -> &LaneStack {
        let stack = self.stack_of(seat);
        // SAFETY: it comes with the seat.
        let local = unsafe { stack.local.get() };
        local.seat.set(seat.index);
        local.is_guest.set(is_guest);
        local.has_read_index.set(false);
        stack
    }

    /// Whether an idle worker would find something to do, its own broadcasts aside.
    pub(super) fn has_work(&self) -> bool {
        self.injector.has_work()
            || self.work.listed(0).any(LaneStack::has_work)
            || self.seat_with_orphaned_mail().is_some()
    }

    /// A free seat with a broadcast, whose own worker is at work in another.
    pub(super) fn seat_with_orphaned_mail(&self) -> Option<&Seat> {
        let may_exist = cfg!(feature = "broadcast") && self.is_open;
        let is_orphaned =
            |seat: &&Seat| seat.has_mail() && !seat.is_held() && self.sleepers.is_busy(seat.index);
        (may_exist && self.unread_mail.load(Relaxed) > 0)
            .then(|| self.seats().iter().find(is_orphaned))?
    }

    /// Whether the threads that are awake, and one caller, are more than the CPUs, so that one which
    /// spins keeps out one which has work.
    pub(super) fn is_crowded(&self) -> bool {
        let asleep = || self.sleepers.asleep() + self.counts.waiters();
        self.size() >= self.cpus && self.size().saturating_sub(asleep()) >= self.cpus
    }

    /// Spins for about `limit`, offering the core to others while the pool is crowded, and says
    /// whether `done` came true.
    pub(super) fn spin_politely(&self, limit: Duration, done: impl Fn() -> bool) -> bool {
        let start = Stamp::now();
        while !done() {
            if start.elapsed() > limit {
                return false;
            }
            if self.is_crowded() {
                thread::yield_now();
            } else {
                spin(GLANCE, &done);
            }
        }
        true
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
        self.work.all().map(|stack| stack.steals.get()).sum()
    }

    pub(crate) fn parks(&self) -> u64 {
        self.sleepers.parks()
    }

    pub(crate) fn parked_workers(&self) -> usize {
        let is_worker = |&thread: &usize| thread < self.seats.len();
        self.sleepers.parked().filter(is_worker).count()
    }

    pub(crate) fn held_seats(&self) -> usize {
        self.seats.iter().filter(|seat| seat.is_held()).count()
    }
}
