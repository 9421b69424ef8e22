//! Where the current thread stands: its pool, seat and lane.

use super::state::Pool;
use crate::scheduler::policy::{Grain, Tempo};
use crate::scheduler::queue::{Deques, Lane, LaneStack, Local};
use crate::scheduler::sleep::Seat;
use crate::scheduler::unit::{Ancestry, Job, Node, Order, allow_plain_if, end_plain};
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::{Context, Stamp, per_thread};
use std::cell::Cell;
use std::ptr;

per_thread! {
    static CURRENT: Cell<*const Here<'static>> = Cell::new(ptr::null());
}

/// Proof that this thread owns a stack of lanes, and holds a seat whenever it runs work. There is
/// one for each open lane, on the thread's own stack.
pub(crate) struct Here<'a> {
    pub(crate) pool: &'a Pool,
    pub(super) stack: &'a LaneStack,
    pub(super) lane: &'a Lane,
    pub(super) root: Option<&'a Node>,
    pub(super) ancestry: Ancestry,
    pub(super) below: Option<&'a Here<'a>>,
    /// Whether an idle worker has taken this lane's work, so that no user code lies beneath it.
    pub(super) is_outermost: bool,
    tempo: Tempo,
    /// When the tempo last read the clock.
    sampled: Cell<Stamp>,
    /// When this lane first saw a call queued with nobody to take it.
    pub(super) wanted_since: Cell<Option<Stamp>>,
    /// The number of unstarted items of the innermost loop, or null.
    pub(super) backlog: Cell<*const AtomicUsize>,
}

impl<'a> Here<'a> {
    /// Lends `inspect` the innermost `Here` of this thread, if it holds a seat.
    #[inline]
    pub(crate) fn with<R>(inspect: impl FnOnce(Option<&Here<'_>>) -> R) -> R {
        // SAFETY: `enter`, or the caller of `settle`, resets the pointer before its target goes away.
        inspect(unsafe { CURRENT.with(Cell::get).as_ref() })
    }

    /// Like [`Here::with`], but a seat in another pool does not count.
    #[inline]
    pub(crate) fn within<R>(pool: &Pool, inspect: impl FnOnce(Option<&Here<'_>>) -> R) -> R {
        Here::with(|here| inspect(here.filter(|here| ptr::eq(here.pool, pool))))
    }

    /// [`Here::with`] for work that the pool runs.
    #[inline]
    pub(crate) fn in_job<R>(work: impl FnOnce(&Here<'_>) -> R) -> R {
        Here::with(|here| work(here.expect("jobs run on a seat")))
    }

    /// # Safety
    /// The thread owns `stack`, which is `pool`'s, and has no other `Here` for it, until this is gone.
    #[inline]
    pub(super) unsafe fn at_base(pool: &'a Pool, stack: &'a LaneStack) -> Here<'a> {
        Here::new(pool, stack, &stack.base)
    }

    #[inline]
    fn new(pool: &'a Pool, stack: &'a LaneStack, lane: &'a Lane) -> Here<'a> {
        Here {
            pool,
            stack,
            lane,
            root: None,
            ancestry: Ancestry::default(),
            below: None,
            is_outermost: false,
            tempo: Tempo::new(),
            sampled: Cell::new(Stamp::LONG_AGO),
            wanted_since: Cell::new(None),
            backlog: Cell::new(ptr::null()),
        }
    }

    /// Makes this the thread's position for the length of `work`.
    #[inline]
    pub(super) fn enter<R>(&self, work: impl FnOnce(&Here<'_>) -> R) -> R {
        struct Restore(*const Here<'static>);
        impl Drop for Restore {
            #[inline]
            fn drop(&mut self) {
                end_plain();
                CURRENT.with(|current| current.set(self.0));
            }
        }
        let _restore = Restore(CURRENT.with(|current| current.replace(ptr::from_ref(self).cast())));
        end_plain();
        work(self)
    }

    /// Runs `work`, which must not unwind, in the next lane, as a descendant of `root`.
    ///
    /// # Safety
    /// The caller holds a share of `root`.
    pub(super) unsafe fn in_new_lane(
        &self,
        root: Option<&Node>,
        is_outermost: bool,
        work: impl FnOnce(&Here<'_>),
    ) {
        let above = Here {
            root,
            ancestry: root.map_or_else(Ancestry::default, Node::ancestry),
            below: Some(self),
            is_outermost,
            ..Here::new(self.pool, self.stack, self.lane.above())
        };
        // A covered lane gets new work only if it is a scope's, so searchers can skip a spent one.
        let is_skipped = self.root.is_none_or(|root| root.scope.is_none())
            && ptr::eq(self.stack.floor(), self.lane)
            && !self.lane.has_work();
        let context = root.map_or(Context::NONE, |root| root.context);
        // SAFETY: both lanes are our stack's. The caller's share outlasts the lane, and keeps alive
        // the context, in which the root's waiter runs.
        unsafe {
            if is_skipped {
                self.stack.set_floor(above.lane);
            }
            above.lane.open(root, above.ancestry);
            context.enter(|| above.enter(work));
            above.lane.close(root.is_some());
            if is_skipped {
                self.stack.set_floor(self.lane);
            }
        }
    }

    /// A node under this lane's root.
    ///
    /// # Safety
    /// It is done before the current closure returns.
    #[inline]
    pub(super) unsafe fn new_node(&self, scope: Option<Order>, is_pinned: bool) -> Node {
        // SAFETY: the lane's root, and the context, outlive the current closure.
        unsafe { Node::new((self.root, self.ancestry), scope, is_pinned) }
    }

    /// Pushes a job of the lane's root.
    #[inline]
    pub(super) fn push_spawn(&self, job: Job, is_proven: bool) {
        let spawns = &self.deques().spawns;
        if spawns.is_empty() {
            self.lane.start_epoch(is_proven);
        }
        spawns.push(job);
        self.local().is_detached_newest.set(false);
        (self.pool).announce(self.stack, self.root, || spawns.len() > 1);
    }

    /// The current thread's index in the pool, which it keeps from now on.
    #[inline]
    pub(crate) fn index(&self) -> usize {
        self.local().has_read_index.set(true);
        let seat = self.local().seat.get();
        (seat.checked_sub(self.pool.seats.len())).map_or(seat, |number| number % self.pool.size())
    }

    pub(super) fn is_substitute(&self) -> bool {
        self.local().seat.get() >= self.pool.seats.len()
    }

    /// Whether the pool's quota has no room for this thread any more.
    #[inline]
    pub(super) fn is_over_quota(&self) -> bool {
        let (pool, seat) = (self.pool, self.local().seat.get());
        let active = pool.quota.active();
        // A caller cannot leave an inactive seat, so a worker leaves an active one for it.
        (seat >= active || active < pool.size())
            && ((active..pool.seats.len()).contains(&seat)
                || pool.counts.get().seated() > pool.quota.total())
    }

    #[inline]
    pub(super) fn seat(&self) -> &'a Seat {
        (self.pool.seats.get(self.local().seat.get())).unwrap_or(&self.pool.no_seat)
    }

    #[inline]
    pub(super) fn deques(&self) -> &Deques {
        // SAFETY: a `Here` exists only while its thread owns the stack, and is not `Sync`.
        unsafe { self.lane.own.get() }
    }

    /// The deques of the lane that will run the next work that this thread takes.
    pub(super) fn next_deques(&self) -> &Deques {
        // SAFETY: as in `deques`.
        unsafe { self.lane.above().own.get() }
    }

    #[inline]
    pub(super) fn local(&self) -> &Local {
        // SAFETY: as in `deques`.
        unsafe { self.stack.local.get() }
    }

    /// This and the `Here`s beneath it, in the same pool.
    pub(super) fn downwards(&self) -> impl Iterator<Item = &Here<'a>> {
        std::iter::successors(Some(self), |here| here.below)
    }

    /// Whether an item of a peeled loop is running in this lane.
    #[inline]
    pub(crate) fn is_in_loop(&self) -> bool {
        !self.backlog.get().is_null()
    }

    /// Whether this thread has pushed work that nobody has started.
    pub(crate) fn has_pending_work(&self) -> bool {
        self.stack.has_work()
    }
}

/// Applying the lane's tempo to the thread's flag.
impl Here<'_> {
    /// Notes that a fork is about to be recorded, and says whether work has been quick lately.
    #[inline]
    pub(super) fn forking(&self) -> bool {
        (self.tempo).forking(self.pool.reserve(), || self.older_work() > 0);
        self.tempo.is_quick()
    }

    pub(super) fn assume_quick(&self) {
        self.tempo.assume_quick(self.pool.reserve());
        self.sampled.set(Stamp::now_if_fast());
    }

    /// Decides about the arm of a recorded join that starts next.
    #[inline]
    pub(crate) fn reconsider_plain(&self) {
        self.allow_plain_with(self.tempo.arm_starting());
    }

    /// Notes that a recorded join or loop has ended, and decides about the work that follows it.
    #[inline]
    pub(crate) fn finished(&self, grain: Grain) {
        let lap = || {
            let now = Stamp::now_if_fast();
            now.since(self.sampled.replace(now))
        };
        self.allow_plain_with(self.tempo.ended(grain, self.pool.reserve(), lap));
    }

    #[inline]
    fn allow_plain_with(&self, needed: Option<u8>) {
        allow_plain_if(self.pool.size() > 1, || {
            needed.is_some_and(|needed| self.older_work() >= needed.into())
        });
    }

    #[inline]
    fn older_work(&self) -> usize {
        // SAFETY: `Backlog::serve` resets the pointer before its target goes away.
        let backlog = unsafe { self.backlog.get().as_ref() };
        let items = backlog.map_or(0, |items| items.load(Relaxed));
        items.saturating_add(self.deques().forks.len())
    }
}

/// Makes `here` the thread's position, or none if it is null.
///
/// # Safety
/// It stays alive until it is replaced, and no `Here::enter` that is under way ever returns.
pub(super) unsafe fn settle(here: *const Here<'static>) {
    end_plain();
    CURRENT.with(|current| current.set(here));
}
