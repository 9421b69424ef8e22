//! Work from outside the pool, in the order of its arrival.

use super::bitmap::Bitmap;
use super::retry::pop;
use crate::scheduler::unit::{Job, Work};
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicUsize};
use crate::sync::deque;
use crossbeam_utils::CachePadded;
use std::ptr;

pub(crate) struct Injector {
    /// A call that found nothing ahead of it, on its caller's stack. One cache line hands it over.
    first_call: CachePadded<AtomicPtr<Option<Work>>>,
    /// Everything else. `None` stands for the oldest of `calls`.
    arrivals: deque::Injector<Option<Job>>,
    /// The arrivals that somebody waits for. Apart, because waiters may run these and no others.
    calls: deque::Injector<Work>,
    /// Changes when a worker takes other work. Relaxed: it only tells waiters not to step in.
    progress: CachePadded<AtomicUsize>,
    /// The stacks whose owners sleep until another pool answers, and serve calls meanwhile.
    pub(crate) servers: Bitmap,
}

impl Injector {
    pub(crate) fn new(stacks: usize) -> Injector {
        Injector {
            first_call: CachePadded::new(AtomicPtr::new(ptr::null_mut())),
            arrivals: deque::Injector::new(),
            calls: deque::Injector::new(),
            progress: CachePadded::new(AtomicUsize::new(0)),
            servers: Bitmap::new(stacks),
        }
    }

    #[inline]
    fn has_first_call(&self) -> bool {
        !self.first_call.load(Relaxed).is_null()
    }

    #[inline]
    pub(crate) fn has_work(&self) -> bool {
        self.has_first_call() || !self.arrivals.is_empty()
    }

    pub(crate) fn has_calls(&self) -> bool {
        self.has_first_call() || !self.calls.is_empty()
    }

    pub(crate) fn push_detached(&self, job: Job) {
        self.arrivals.push(Some(job));
    }

    pub(crate) fn push_call(&self, call: Work) {
        self.calls.push(call);
        self.arrivals.push(None);
    }

    /// # Safety
    /// The caller leaves `call` in place, and untouched, until the work in it has run.
    pub(crate) unsafe fn lend_call(&self, call: *mut Option<Work>) {
        // Release: pairs with the swap in `take_first_call`.
        let lend = || (self.first_call).compare_exchange(ptr::null_mut(), call, Release, Relaxed);
        if !(self.arrivals.is_empty() && lend().is_ok()) {
            // SAFETY: nobody else has seen it.
            self.push_call(unsafe { (*call).take() }.expect("it holds the work"));
        }
    }

    fn take_first_call(&self) -> Option<Work> {
        // Acquire: pairs with the exchange in `lend_call`.
        let call =
            (self.has_first_call()).then(|| self.first_call.swap(ptr::null_mut(), Acquire))?;
        // SAFETY: the swap made it ours. Its caller will not look at it again, and `Work` has no
        // destructor.
        (!call.is_null()).then(|| unsafe { call.read() })?
    }

    pub(crate) fn next_call(&self) -> Option<Work> {
        (self.take_first_call()).or_else(|| pop(|| self.calls.steal()))
    }

    pub(crate) fn next_arrival(&self) -> Option<Work> {
        self.take_first_call().or_else(|| {
            loop {
                let arrival = pop(|| self.arrivals.steal())?;
                // A waiter may have taken the call.
                let work = (arrival.map(Work::Detached)).or_else(|| pop(|| self.calls.steal()));
                if work.is_some() {
                    return work;
                }
            }
        })
    }

    pub(crate) fn note_progress(&self) {
        self.progress
            .store(self.progress().wrapping_add(1), Relaxed);
    }

    pub(crate) fn progress(&self) -> usize {
        self.progress.load(Relaxed)
    }
}
