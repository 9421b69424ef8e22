//! A machine with many cores, in virtual time, behind the same names as std's.
//!
//! Each thread is a coroutine with a core and a clock of its own. Before an operation on shared
//! memory it waits until its clock is the earliest, so a run depends on its seed alone. Memory is
//! sequentially consistent: orderings are loom's to check.

pub(crate) mod atomic;
pub(crate) mod deque;
mod line;
mod locks;
mod world;

pub(crate) use locks::{Condvar, Mutex, MutexGuard};
pub(crate) use world::{Costs, number_of, run, spawn, work};

use std::time::Duration;

/// What a reading of the clock costs, inside a run.
pub(crate) fn clock_cost() -> Option<Duration> {
    world::is_running().then(|| Duration::from_nanos(world::costs().clock))
}

#[derive(Clone, Copy)]
pub(crate) struct Instant(u64);

impl Instant {
    pub(crate) fn now() -> Instant {
        world::advance(world::costs().clock);
        Instant(world::now())
    }
}

impl std::ops::Sub for Instant {
    type Output = Duration;

    fn sub(self, earlier: Instant) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(earlier.0))
    }
}

pub(crate) mod hint {
    pub(crate) fn spin_loop() {
        super::world::advance(super::world::costs().pause);
    }
}

pub(crate) mod thread {
    use super::world;

    pub(crate) fn yield_now() {
        world::advance(world::costs().system_call);
    }

    pub(crate) fn sleep(time: std::time::Duration) {
        world::block(Some(time));
    }
}

/// A thread-local of the simulated threads.
pub(crate) struct Local<T>(pub(crate) fn() -> T);

impl<T: 'static> Local<T> {
    pub(crate) fn with<R>(&'static self, read: impl FnOnce(&T) -> R) -> R {
        let value = world::local(std::ptr::from_ref(self).addr(), || {
            std::rc::Rc::new(self.0())
        });
        read(value.downcast_ref().expect("each local has one type"))
    }
}
