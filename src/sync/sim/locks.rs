//! A mutex and a condition variable that behave as Linux's do: spin briefly, then sleep.

use super::atomic::{AtomicBool, Ordering::Relaxed};
use super::{hint, world};
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::{LockResult, TryLockError, TryLockResult};
use std::time::Duration;

const SPINS: usize = 100;

#[derive(Default)]
pub(crate) struct Condvar(std::sync::Mutex<VecDeque<usize>>);

pub(crate) struct Waited(bool);

impl Waited {
    pub(crate) fn timed_out(&self) -> bool {
        !self.0
    }
}

impl Condvar {
    fn enlist(&self) {
        self.0.lock().unwrap().push_back(world::id());
    }

    pub(crate) fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        Ok(self.sleep(guard, None).0)
    }

    pub(crate) fn wait_timeout<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        limit: Duration,
    ) -> LockResult<(MutexGuard<'a, T>, Waited)> {
        Ok(self.sleep(guard, Some(limit)))
    }

    fn sleep<'a, T>(
        &self,
        guard: MutexGuard<'a, T>,
        limit: Option<Duration>,
    ) -> (MutexGuard<'a, T>, Waited) {
        let mutex = guard.mutex;
        // No other thread runs between the unlock and the sleep.
        drop(guard);
        self.enlist();
        let was_woken = world::block(limit);
        self.0.lock().unwrap().retain(|&id| id != world::id());
        (mutex.acquire(), Waited(was_woken))
    }

    pub(crate) fn notify_one(&self) {
        let sleeper = self.0.lock().unwrap().pop_front();
        sleeper.into_iter().for_each(world::wake);
    }

    pub(crate) fn notify_all(&self) {
        let sleepers = std::mem::take(&mut *self.0.lock().unwrap());
        sleepers.into_iter().for_each(world::wake);
    }
}

#[derive(Default)]
pub(crate) struct Mutex<T> {
    is_locked: AtomicBool,
    unlocked: Condvar,
    value: std::sync::Mutex<T>,
}

pub(crate) struct MutexGuard<'a, T> {
    mutex: &'a Mutex<T>,
    value: Option<std::sync::MutexGuard<'a, T>>,
}

impl<T> Mutex<T> {
    pub(crate) fn new(value: T) -> Self {
        Mutex {
            is_locked: AtomicBool::new(false),
            unlocked: Condvar::default(),
            value: value.into(),
        }
    }

    pub(crate) fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        if self.is_locked.swap(true, Relaxed) {
            return Err(TryLockError::WouldBlock);
        }
        let value = self.value.lock().ok();
        Ok(MutexGuard { mutex: self, value })
    }

    pub(crate) fn lock(&self) -> LockResult<MutexGuard<'_, T>> {
        Ok(self.acquire())
    }

    pub(crate) fn into_inner(self) -> LockResult<T> {
        self.value.into_inner()
    }

    fn acquire(&self) -> MutexGuard<'_, T> {
        loop {
            if let Ok(guard) = self.try_lock() {
                return guard;
            }
            let is_still_locked = |_| {
                hint::spin_loop();
                self.is_locked.load(Relaxed)
            };
            if (0..SPINS).all(is_still_locked) {
                self.unlocked.enlist();
                world::block(None);
            }
        }
    }
}

impl<T> Drop for MutexGuard<'_, T> {
    fn drop(&mut self) {
        self.value = None;
        self.mutex.is_locked.swap(false, Relaxed);
        self.mutex.unlocked.notify_one();
    }
}

impl<T> Deref for MutexGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value.as_ref().expect("nothing panics under it")
    }
}

impl<T> DerefMut for MutexGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.value.as_mut().expect("nothing panics under it")
    }
}
