//! The deques of one running job.

use super::fork::ForkRef;
use super::group::{Group, Share};
use super::job::Job;
use super::node::Node;
use super::seat::HolderOnly;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::atomic::{AtomicBool, AtomicUsize};
use crate::sync::deque::{Stealer, Worker};
use crate::sync::{Mutex, MutexGuard, lock};
use crossbeam_utils::CachePadded;
use std::collections::VecDeque;
use std::ptr::NonNull;
use std::sync::OnceLock;

/// What the work in a lane descends from.
#[derive(Clone, Copy)]
pub(super) enum Root<'a> {
    /// Nothing in this pool waits for it: a call from outside, or a detached spawn.
    None,
    Node(&'a Node),
    Group(&'a Group),
}

impl<'a> Root<'a> {
    #[inline]
    pub(super) fn node(self) -> Option<&'a Node> {
        match self {
            Root::None => None,
            Root::Node(node) => Some(node),
            Root::Group(group) => Some(&group.node),
        }
    }
}

/// The ends of the deques that the seat's holder works at.
pub(super) struct Deques {
    pub(super) forks: Worker<ForkRef>,
    /// Spawns of the root group, and of no other.
    pub(super) spawns: Worker<Job>,
}

/// What a thief must hold the lock for. The root stays alive while it is in here.
pub(super) struct Gate {
    root: Root<'static>,
    /// Spawns of the root group that were made in other lanes.
    inbox: VecDeque<(Share, Job)>,
}

impl Gate {
    pub(super) fn root(&self) -> Root<'_> {
        self.root
    }

    /// Whether a thread that waits for `awaited`, or for nothing, may run this lane's work.
    pub(super) fn admits(&self, awaited: Option<&Node>) -> bool {
        awaited.is_none_or(|awaited| self.root.node().is_some_and(|root| root.is_within(awaited)))
    }
}

/// The atomics here are relaxed: `Pool::announce` fences each change that a sleeper must not miss.
pub(super) struct Lane {
    pub(super) own: HolderOnly<Deques>,
    pub(super) forks: Stealer<ForkRef>,
    pub(super) spawns: Stealer<Job>,
    /// Changes when an empty deque gets work. Work seen twice under one epoch is the same work.
    epoch: CachePadded<AtomicUsize>,
    gate: CachePadded<Mutex<Gate>>,
    has_inbox: AtomicBool,
    in_use: AtomicBool,
    above: OnceLock<Box<Lane>>,
}

impl Lane {
    pub(super) fn new() -> Lane {
        let (forks, spawns) = (Worker::new_lifo(), Worker::new_lifo());
        Lane {
            forks: forks.stealer(),
            spawns: spawns.stealer(),
            own: HolderOnly::new(Deques { forks, spawns }),
            epoch: CachePadded::new(AtomicUsize::new(0)),
            gate: CachePadded::new(Mutex::new(Gate {
                root: Root::None,
                inbox: VecDeque::new(),
            })),
            has_inbox: AtomicBool::new(false),
            in_use: AtomicBool::new(false),
            above: OnceLock::new(),
        }
    }

    /// The next lane of the seat's stack, made on first use.
    pub(super) fn above(&self) -> &Lane {
        self.above.get_or_init(|| Box::new(Lane::new()))
    }

    pub(super) fn above_if_in_use(&self) -> Option<&Lane> {
        let above = self.above.get()?;
        above.in_use.load(Relaxed).then_some(above)
    }

    /// Shows the lane to thieves, as work under `root`, for the length of `work`.
    pub(super) fn open<R>(&self, root: Root<'_>, work: impl FnOnce() -> R) -> R {
        struct Close<'a>(&'a Lane, bool);
        impl Drop for Close<'_> {
            fn drop(&mut self) {
                self.0.in_use.store(false, Relaxed);
                if self.1 {
                    self.0.gate().root = Root::None;
                }
            }
        }
        let close = Close(self, root.node().is_some());
        if close.1 {
            // SAFETY: `close` takes the root out again, under the lock, before its borrow ends.
            self.gate().root = unsafe { std::mem::transmute::<Root<'_>, Root<'static>>(root) };
        }
        self.in_use.store(true, Relaxed);
        work()
    }

    pub(super) fn gate(&self) -> MutexGuard<'_, Gate> {
        lock(&self.gate)
    }

    pub(super) fn post(&self, share: Share, job: Job) {
        let mut gate = self.gate();
        gate.inbox.push_back((share, job));
        self.has_inbox.store(true, Relaxed);
    }

    pub(super) fn take_from_inbox(&self, gate: &mut Gate) -> Option<(Share, Job)> {
        let posted = gate.inbox.pop_front()?;
        self.has_inbox.store(!gate.inbox.is_empty(), Relaxed);
        Some(posted)
    }

    pub(super) fn has_inbox(&self) -> bool {
        self.has_inbox.load(Relaxed)
    }

    pub(super) fn has_work(&self) -> bool {
        !self.forks.is_empty() || !self.spawns.is_empty() || self.has_inbox()
    }

    pub(super) fn epoch(&self) -> usize {
        self.epoch.load(Relaxed)
    }

    /// Only the seat's holder calls this.
    #[inline]
    pub(super) fn start_epoch(&self) {
        self.epoch.store(self.epoch().wrapping_add(1), Relaxed);
    }

    pub(super) fn as_ptr(&self) -> *mut Lane {
        NonNull::from(self).as_ptr()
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
