//! A seat: the right to run a pool's work under one thread index.

use super::counts::Counts;
use crate::scheduler::unit::Work;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicU8, AtomicUsize};
use crate::sync::deque::Injector;
use crossbeam_utils::CachePadded;

const FREE: u8 = 0;
/// Held by a guest, which so far has written to nothing that the whole pool shares.
const UNCOUNTED: u8 = 1;
const COUNTED: u8 = 2;

struct State {
    holder: AtomicU8,
    /// The stack of lanes that comes with the seat. Relaxed: it changes only while the seat is held.
    stack: AtomicUsize,
}

pub(crate) struct Seat {
    pub(crate) index: usize,
    state: CachePadded<State>,
    /// Broadcasts for this seat.
    pub(crate) mail: Injector<Work>,
}

impl Seat {
    pub(crate) fn new(index: usize) -> Seat {
        Seat {
            index,
            state: CachePadded::new(State {
                holder: AtomicU8::new(FREE),
                stack: AtomicUsize::new(index),
            }),
            mail: Injector::new(),
        }
    }

    /// A thread of the pool counts the seat itself, before it runs anything.
    #[inline]
    pub(crate) fn try_take(&self, is_guest: bool) -> bool {
        let held = if is_guest { UNCOUNTED } else { COUNTED };
        // Acquire: pairs with the last holder's `leave`.
        let taken = (self.state.holder).compare_exchange(FREE, held, Acquire, Relaxed);
        taken.is_ok()
    }

    /// Frees the seat, and says whether it was counted.
    #[inline]
    pub(crate) fn leave(&self) -> bool {
        // Release: pairs with `try_take`. Acquire: pairs with `is_free_or_count`.
        self.state.holder.swap(FREE, AcqRel) == COUNTED
    }

    /// Says whether the seat is free. If not, its holder will look for work when it leaves.
    pub(crate) fn is_free_or_count(&self, counts: &Counts) -> bool {
        loop {
            match self.state.holder.load(Relaxed) {
                UNCOUNTED => {}
                holder => return holder == FREE,
            }
            // First, so that the guest cannot take the count below zero.
            counts.add(0, 1);
            // Release: pairs with `leave`.
            let holder = &self.state.holder;
            if (holder.compare_exchange(UNCOUNTED, COUNTED, Release, Relaxed)).is_ok() {
                return false;
            }
            counts.add(0, -1);
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        self.state.holder.load(Relaxed) != FREE
    }

    #[inline]
    pub(crate) fn stack(&self) -> usize {
        self.state.stack.load(Relaxed)
    }

    pub(crate) fn set_stack(&self, number: usize) {
        self.state.stack.store(number, Relaxed);
    }

    #[inline]
    pub(crate) fn has_mail(&self) -> bool {
        cfg!(feature = "broadcast") && !self.mail.is_empty()
    }
}
