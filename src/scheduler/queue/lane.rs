//! The deques of one piece of running work.

use crate::scheduler::unit::{Ancestry, ForkRef, Job, Node};
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};
use crate::sync::deque::{Stealer, Worker};
use crate::sync::{Mutex, lock};
use crossbeam_utils::CachePadded;
use std::ptr;
use std::sync::OnceLock;

/// Data that only the thread that has the stack of lanes may touch.
pub(crate) struct OwnerOnly<T>(pub(super) T);

// SAFETY: a stack has one owner at a time, and changes hands by release and acquire.
unsafe impl<T: Send> Sync for OwnerOnly<T> {}

impl<T> OwnerOnly<T> {
    /// # Safety
    /// The caller owns the stack for as long as it uses the reference.
    #[inline]
    pub(crate) unsafe fn get(&self) -> &T {
        &self.0
    }
}

/// The ends of the deques that the owner works at.
pub(crate) struct Deques {
    pub(crate) forks: Worker<ForkRef>,
    /// Jobs of the root, and of no other node.
    pub(crate) spawns: Worker<Job>,
}

/// What a thief needs besides the deques.
struct Label {
    /// What the lane's work descends from, or null.
    root: AtomicPtr<Node>,
    /// While a thief holds this, the root that it has read stays alive, with a share held.
    visit: Mutex<()>,
}

pub(crate) struct Lane {
    pub(crate) own: OwnerOnly<Deques>,
    pub(crate) forks: Stealer<ForkRef>,
    pub(crate) spawns: Stealer<Job>,
    /// Changes when an empty deque gets work. Work seen twice under one epoch is the same work.
    /// Relaxed, like `ancestry`: they are hints.
    epoch: CachePadded<AtomicUsize>,
    ancestry: AtomicUsize,
    label: CachePadded<Label>,
    /// Relaxed: whoever pushes work then fences.
    is_open: AtomicBool,
    above: OnceLock<Box<Lane>>,
}

impl Lane {
    pub(super) fn new() -> Lane {
        let (forks, spawns) = (Worker::new_lifo(), Worker::new_lifo());
        Lane {
            forks: forks.stealer(),
            spawns: spawns.stealer(),
            own: OwnerOnly(Deques { forks, spawns }),
            epoch: CachePadded::new(AtomicUsize::new(0)),
            ancestry: AtomicUsize::new(0),
            label: CachePadded::new(Label {
                root: AtomicPtr::new(ptr::null_mut()),
                visit: Mutex::new(()),
            }),
            is_open: AtomicBool::new(false),
            above: OnceLock::new(),
        }
    }

    /// The next lane of the stack, made on first use.
    #[inline]
    pub(crate) fn above(&self) -> &Lane {
        self.above.get_or_init(|| Box::new(Lane::new()))
    }

    pub(super) fn above_if_open(&self) -> Option<&Lane> {
        let above = self.above.get()?;
        above.is_open.load(Relaxed).then_some(above)
    }

    /// Shows the lane to thieves, as work under `root`.
    ///
    /// # Safety
    /// The caller holds a share of `root` until it has [closed](Self::close) the lane.
    pub(crate) unsafe fn open(&self, root: Option<&Node>, ancestry: Ancestry) {
        self.ancestry.store(ancestry.0, Relaxed);
        let root = root.map_or(ptr::null(), ptr::from_ref);
        // Release: pairs with the load in `visit`.
        self.label.root.store(root.cast_mut(), Release);
        self.is_open.store(true, Relaxed);
    }

    pub(crate) fn close(&self, has_root: bool) {
        self.is_open.store(false, Relaxed);
        if has_root {
            self.label.root.store(ptr::null_mut(), Relaxed);
            drop(lock(&self.label.visit));
        }
    }

    /// Lends `look` the root, unless another thread is looking. If there is one, the lane stays open.
    pub(crate) fn visit<R>(&self, look: impl FnOnce(Option<&Node>) -> Option<R>) -> Option<R> {
        let _visit = self.label.visit.try_lock().ok()?;
        // Acquire: pairs with the store in `open`.
        // SAFETY: `close` waits for our lock.
        look(unsafe { self.label.root.load(Acquire).as_ref() })
    }

    pub(crate) fn ancestry(&self) -> Ancestry {
        Ancestry(self.ancestry.load(Relaxed))
    }

    pub(crate) fn has_work(&self) -> bool {
        !self.spawns.is_empty() || !self.forks.is_empty()
    }

    pub(crate) fn epoch(&self) -> Epoch {
        Epoch(self.epoch.load(Relaxed))
    }

    /// Only the owner calls this. Work `is_proven` if it is the rest of something that was stolen.
    #[inline]
    pub(crate) fn start_epoch(&self, is_proven: bool) {
        let next = (self.epoch().0 & !1).wrapping_add(2);
        self.epoch.store(next | usize::from(is_proven), Relaxed);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Epoch(pub(crate) usize);

impl Epoch {
    /// Whether the work is known to be worth stealing, without a delay.
    pub(crate) fn is_proven(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Drop for Lane {
    fn drop(&mut self) {
        // In a loop, as the stack of lanes can be thousands deep.
        let mut next = self.above.take();
        while let Some(mut lane) = next {
            next = lane.above.take();
        }
    }
}
