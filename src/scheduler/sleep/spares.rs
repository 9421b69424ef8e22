//! What an open pool keeps in reserve for waiters that give their seats up.
//!
//! Such a waiter keeps its stack of lanes, so the seat needs a spare one. If the waiter is one of the
//! pool's own threads, the seat may need a spare thread too.

use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::{Mutex, lock};
use std::ops::Range;

pub(crate) struct Spares {
    stacks: Mutex<Vec<usize>>,
    /// The numbers that no running spare thread has.
    threads: Mutex<Vec<usize>>,
    /// Threads of the pool that wait without a seat, less the spare threads; it may be negative.
    /// Relaxed: a rise is followed by a fence and a look for work.
    shortage: AtomicUsize,
}

impl Spares {
    /// Both kinds are numbered from the same range.
    pub(crate) fn new(numbers: Range<usize>) -> Spares {
        Spares {
            stacks: Mutex::new(numbers.clone().rev().collect()),
            threads: Mutex::new(numbers.rev().collect()),
            shortage: AtomicUsize::new(0),
        }
    }

    pub(crate) fn take_stack(&self) -> Option<usize> {
        lock(&self.stacks).pop()
    }

    pub(crate) fn return_stack(&self, number: usize) {
        lock(&self.stacks).push(number);
    }

    /// Counts a thread of the pool as missing for the length of `sleep`.
    pub(crate) fn while_missing<R>(&self, is_counted: bool, sleep: impl FnOnce() -> R) -> R {
        self.shortage.fetch_add(is_counted.into(), Relaxed);
        let result = sleep();
        self.shortage.fetch_sub(is_counted.into(), Relaxed);
        result
    }

    fn is_short(&self) -> bool {
        self.shortage.load(Relaxed) as isize > 0
    }

    /// The number for a new spare thread, if one is called for.
    pub(crate) fn add_thread(&self) -> Option<usize> {
        let mut threads = self.is_short().then(|| lock(&self.threads))?;
        let number = self.is_short().then(|| threads.pop())??;
        self.shortage.fetch_sub(1, Relaxed);
        Some(number)
    }

    pub(crate) fn remove_thread(&self, number: usize) {
        let mut threads = lock(&self.threads);
        threads.push(number);
        self.shortage.fetch_add(1, Relaxed);
    }
}
