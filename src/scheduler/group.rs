//! A group of jobs that may borrow from the thread that waits for them: the inside of a scope.
//!
//! Spawning and popping count nothing. The group counts *shares*: one for each lane that is working
//! through its spawns, and one for each job that waits anywhere else. It is done at zero.

use super::here::Here;
use super::job::Job;
use super::lane::{Lane, Root};
use super::latch::Latch;
use super::node::Node;
use super::queues::{Errand, pop};
use super::state::Pool;
use super::tuning::CALLER_SPIN;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::{AcqRel, Relaxed};
use crate::sync::{Mutex, lock};
use crate::unwind::{Payload, catch, discard};
use std::panic::resume_unwind;
use std::ptr::{self, NonNull};

/// The order in which a thread runs its own spawns.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Lifo,
    Fifo,
}

pub(crate) struct Group {
    pub(super) node: Node,
    shares: AtomicUsize,
    order: Order,
    pool: NonNull<Pool>,
    /// The lane of the body, whose inbox takes spawns from elsewhere. An outside owner has none.
    home: Option<NonNull<Lane>>,
    first_panic: Mutex<Option<Payload>>,
}

// SAFETY: the pointers are to `Sync` values that outlive the group, by the contract of `new`.
unsafe impl Send for Group {}
// SAFETY: as above.
unsafe impl Sync for Group {}

/// Keeps a group from finishing.
pub(super) struct Share(NonNull<Group>);

// SAFETY: it stands for a `&Group`, and `Group` is `Sync`.
unsafe impl Send for Share {}

impl Share {
    /// Runs `first`, and then the spawns in the next lane, as the group's work.
    pub(super) fn work(self, here: &Here<'_>, first: Option<Job>) {
        // SAFETY: the group waits for this share, and `group` is not used once it is given up.
        let group = unsafe { self.0.as_ref() };
        here.in_new_lane(Root::Group(group), |here| {
            match first {
                Some(job) => group.attempt(|| job.run()),
                None => here.offer_batch(),
            }
            group.drain(here);
        });
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        // SAFETY: alive until the count is zero and the latch is set.
        let shares = unsafe { &(*self.0.as_ptr()).shares };
        // AcqRel: pairs with the other shares' subtractions, so the last has seen all their work.
        if shares.fetch_sub(1, AcqRel) == 1 {
            // SAFETY: the owner waits for the latch, and only the last share sets it.
            unsafe { Latch::set(&raw const (*self.0.as_ptr()).node.latch) };
        }
    }
}

impl Group {
    /// # Safety
    /// The group is [run](Self::run) once, straight away, on this thread, and gets spawns only from
    /// inside that run. It is dropped while `pool` is still borrowed.
    pub(crate) unsafe fn new(pool: &Pool, order: Order) -> Group {
        Here::within(pool, |here| Group {
            // SAFETY: the current lane's root outlives the run.
            node: here.map_or_else(Node::outside, |here| unsafe {
                Node::under(here.root.node())
            }),
            shares: AtomicUsize::new(1),
            order,
            pool: pool.into(),
            home: here.map(|here| here.lane.above().into()),
            first_panic: Mutex::new(None),
        })
    }

    pub(crate) fn pool(&self) -> &Pool {
        // SAFETY: the contract of `new`.
        unsafe { self.pool.as_ref() }
    }

    /// Runs `body`, waits for every spawn, and then passes on the first panic.
    pub(crate) fn run(&self, body: &mut dyn FnMut()) {
        let share = Share(self.into());
        Here::within(self.pool(), |here| match here {
            Some(here) => here.in_new_lane(Root::Group(self), |here| {
                self.attempt(body);
                self.drain(here);
                drop(share);
                here.wait_for(&self.node);
            }),
            None => {
                self.attempt(body);
                drop(share);
                self.pool().wait_outside(&self.node.latch, CALLER_SPIN);
            }
        });
        let panic = lock(&self.first_panic).take();
        if let Some(payload) = panic {
            resume_unwind(payload);
        }
    }

    pub(crate) fn spawn(&self, job: Job) {
        Here::with(|here| match here {
            Some(here) if matches!(here.root, Root::Group(root) if ptr::eq(root, self)) => {
                let spawns = &here.deques().spawns;
                if spawns.is_empty() {
                    here.lane.start_epoch();
                }
                spawns.push(job);
                here.pool.announce(Some(&self.node));
            }
            _ => self.spawn_from_elsewhere(job),
        });
    }

    fn spawn_from_elsewhere(&self, job: Job) {
        match self.home {
            Some(home) => {
                // SAFETY: a lane lives as long as its pool.
                unsafe { home.as_ref() }.post(self.share(), job);
                self.pool().announce(Some(&self.node));
            }
            None => self.pool().queue_call(Errand::Spawn(self.share(), job)),
        }
    }

    /// Has the holder of seat `index` run `job` as one of the group's.
    #[cfg(feature = "broadcast")]
    pub(crate) fn spawn_at(&self, index: usize, job: Job) {
        self.pool().mail(index, Errand::Spawn(self.share(), job));
    }

    /// A new share, for a caller that runs under one.
    fn share(&self) -> Share {
        // Relaxed: the caller's own share keeps the count above zero.
        self.shares.fetch_add(1, Relaxed);
        Share(self.into())
    }

    /// A new share for a thief, unless the group is done.
    pub(super) fn try_share(&self) -> Option<Share> {
        // Relaxed: the deque publishes the jobs.
        let join = |shares| (shares > 0).then(|| shares + 1);
        let joined = self.shares.fetch_update(Relaxed, Relaxed, join).is_ok();
        joined.then(|| Share(self.into()))
    }

    fn drain(&self, here: &Here<'_>) {
        let next = || match self.order {
            Order::Lifo => here.deques().spawns.pop(),
            Order::Fifo => pop(|| here.lane.spawns.steal()),
        };
        while let Some(job) = next() {
            self.attempt(|| job.run());
        }
    }

    #[inline]
    fn attempt(&self, work: impl FnOnce()) {
        if let Err(payload) = catch(work) {
            self.keep_panic(payload);
        }
    }

    #[cold]
    fn keep_panic(&self, payload: Payload) {
        let mut first = lock(&self.first_panic);
        if first.is_none() {
            *first = Some(payload);
        } else {
            drop(first);
            discard(payload);
        }
    }
}

impl Here<'_> {
    /// Tells other threads about the stolen spawns that this lane started with.
    fn offer_batch(&self) {
        self.lane.start_epoch();
        if self.deques().spawns.len() > 1 {
            self.pool.announce(self.root.node());
        }
    }
}
