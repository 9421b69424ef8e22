//! Sleeping until something happens, or a deadline passes.

use crate::sync::{Condvar, MutexGuard, Parker};
use std::sync::{Arc, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// When to stop waiting. The default never comes, and reads no clock.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) const NEVER: Deadline = Deadline(None);

    /// A timeout too long for the clock means never.
    pub(crate) fn after(timeout: Duration) -> Self {
        if timeout == Duration::MAX {
            return Deadline::NEVER;
        }
        Deadline(Instant::now().checked_add(timeout))
    }

    pub(crate) fn is_never(self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|end| end <= Instant::now())
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Deadline(self.0.into_iter().chain(other.0).min())
    }

    /// Parks, and returns whether it was unparked before the deadline.
    pub(crate) fn park(self, parker: &Parker) -> bool {
        parker.park((self.0).map(|end| end.saturating_duration_since(Instant::now())))
    }

    /// Sleeps until `done` holds or the deadline passes.
    pub(crate) fn wait<'a, T>(
        self,
        changed: &Condvar,
        mut guard: MutexGuard<'a, T>,
        done: impl Fn(&T) -> bool,
    ) -> MutexGuard<'a, T> {
        while !done(&guard) && !self.has_passed() {
            guard = match self.0 {
                None => changed.wait(guard).unwrap_or_else(PoisonError::into_inner),
                Some(end) => {
                    let left = end.saturating_duration_since(Instant::now());
                    let woken = changed.wait_timeout(guard, left);
                    woken.unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
        guard
    }
}

/// Sleeps between calls of `poll` until it is ready, or gives up at the deadline.
pub(crate) fn block_on<R>(
    deadline: Deadline,
    mut poll: impl FnMut(&mut Context<'_>) -> Poll<R>,
) -> Option<R> {
    let parker = Arc::new(Parker::default());
    let waker = Waker::from(parker.clone());
    loop {
        if let Poll::Ready(value) = poll(&mut Context::from_waker(&waker)) {
            return Some(value);
        }
        if !deadline.park(&parker) {
            return None;
        }
    }
}
