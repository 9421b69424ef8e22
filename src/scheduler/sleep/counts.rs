//! The one word that says whether new work needs a thread woken.
//!
//! Whoever pushes work fences, then reads the word. Whoever stops searching or frees a counted seat
//! changes the word, fences, then looks for work. So one of them sees the other, and while there is
//! work and a free seat, somebody is searching.

use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

const SEARCHER: usize = 1;
const SEATED: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) struct Snapshot(usize);

impl Snapshot {
    /// Idle workers that are looking for work, or have been woken to.
    #[inline]
    pub(crate) fn searchers(self) -> usize {
        self.0 % SEATED
    }

    /// Seats that are known to be held. A guest's is counted only once a waker has met it.
    #[inline]
    pub(crate) fn seated(self) -> usize {
        self.0 / SEATED
    }
}

#[derive(Default)]
pub(crate) struct Counts {
    /// Changes are `AcqRel` and reads `Acquire`, so that whoever sees a searcher gone finds it parked.
    word: AtomicUsize,
    /// Waiters that sleep in their seats. Relaxed: the same fences order it.
    waiters: AtomicUsize,
}

impl Counts {
    #[inline]
    pub(crate) fn get(&self) -> Snapshot {
        Snapshot(self.word.load(Acquire))
    }

    /// Adds to the two counts, and gives the result.
    pub(crate) fn add(&self, searchers: isize, seated: isize) -> Snapshot {
        let change = (searchers * SEARCHER as isize + seated * SEATED as isize) as usize;
        Snapshot(self.word.fetch_add(change, AcqRel).wrapping_add(change))
    }

    #[inline]
    pub(crate) fn waiters(&self) -> usize {
        self.waiters.load(Relaxed)
    }

    /// Has pushes look for sleeping waiters for the length of `sleep`.
    pub(crate) fn while_waiter_sleeps<R>(&self, sleep: impl FnOnce() -> R) -> R {
        self.waiters.fetch_add(1, Relaxed);
        let result = sleep();
        self.waiters.fetch_sub(1, Relaxed);
        result
    }
}
