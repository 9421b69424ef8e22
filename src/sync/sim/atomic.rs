//! Atomics that each have a cache line to themselves, and charge for moving it.

use super::line::Line;
use super::world;
use std::cell::Cell;
pub(crate) use std::sync::atomic::Ordering;

pub(crate) type AtomicBool = Atomic<bool>;
pub(crate) type AtomicU8 = Atomic<u8>;
pub(crate) type AtomicUsize = Atomic<usize>;
pub(crate) type AtomicPtr<T> = Atomic<*mut T>;

#[derive(Default)]
pub(crate) struct Atomic<T> {
    value: Cell<T>,
    line: Line,
}

// SAFETY: all the simulated threads are one real thread.
unsafe impl<T> Sync for Atomic<T> {}
// SAFETY: as above.
unsafe impl<T> Send for Atomic<T> {}
impl<T> std::panic::RefUnwindSafe for Atomic<T> {}

pub(crate) fn fence(_: Ordering) {
    world::await_stores();
    world::advance(world::costs().access);
}

impl<T: Copy + PartialEq> Atomic<T> {
    pub(crate) const fn new(value: T) -> Self {
        Atomic {
            value: Cell::new(value),
            line: Line::new(),
        }
    }

    pub(crate) fn load(&self, _: Ordering) -> T {
        self.line.load();
        self.value.get()
    }

    pub(crate) fn store(&self, value: T, _: Ordering) {
        self.line.store();
        self.value.set(value);
    }

    fn change(&self, change: impl FnOnce(T) -> T) -> T {
        self.line.update();
        self.value.replace(change(self.value.get()))
    }

    pub(crate) fn swap(&self, value: T, _: Ordering) -> T {
        self.change(|_| value)
    }

    pub(crate) fn compare_exchange(
        &self,
        old: T,
        new: T,
        _: Ordering,
        _: Ordering,
    ) -> Result<T, T> {
        let seen = self.change(|seen| if seen == old { new } else { seen });
        if seen == old { Ok(seen) } else { Err(seen) }
    }

    pub(crate) fn fetch_update(
        &self,
        set: Ordering,
        get: Ordering,
        mut change: impl FnMut(T) -> Option<T>,
    ) -> Result<T, T> {
        let mut seen = self.load(get);
        loop {
            match self.compare_exchange(seen, change(seen).ok_or(seen)?, set, get) {
                Ok(seen) => return Ok(seen),
                Err(newer) => seen = newer,
            }
        }
    }
}

macro_rules! arithmetic {
    ($($integer:ty)*) => {$(
        impl Atomic<$integer> {
            pub(crate) fn fetch_add(&self, other: $integer, _: Ordering) -> $integer {
                self.change(|value| value.wrapping_add(other))
            }

            pub(crate) fn fetch_sub(&self, other: $integer, _: Ordering) -> $integer {
                self.change(|value| value.wrapping_sub(other))
            }

            pub(crate) fn fetch_or(&self, other: $integer, _: Ordering) -> $integer {
                self.change(|value| value | other)
            }

            pub(crate) fn fetch_and(&self, other: $integer, _: Ordering) -> $integer {
                self.change(|value| value & other)
            }
        }
    )*};
}

arithmetic!(u8 usize);
