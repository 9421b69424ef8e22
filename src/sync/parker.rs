//! Putting one thread to sleep until another wakes it.

use super::{Condvar, Mutex, lock};
use std::sync::{Arc, PoisonError};
use std::task::Wake;
use std::time::Duration;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Awake,
    Parked,
    Notified,
}

/// Like `thread::park`, but its token is its own: the user's code on that thread neither loses an
/// `unpark` to it nor gets one from it. It also works while the thread is ending.
#[derive(Default)]
pub(crate) struct Parker {
    state: Mutex<State>,
    changed: Condvar,
}

impl Parker {
    /// Ends the present or the next `park`.
    pub(crate) fn unpark(&self) {
        let before = std::mem::replace(&mut *lock(&self.state), State::Notified);
        if before == State::Parked {
            self.changed.notify_one();
        }
    }

    /// Sleeps until `unpark`, and then returns true, or for about `limit`. It reads no clock.
    pub(crate) fn park(&self, limit: Option<Duration>) -> bool {
        let mut state = lock(&self.state);
        let mut is_late = limit == Some(Duration::ZERO);
        while *state != State::Notified && !is_late {
            *state = State::Parked;
            state = match limit {
                None => (self.changed.wait(state)).unwrap_or_else(PoisonError::into_inner),
                Some(limit) => {
                    let woken = self.changed.wait_timeout(state, limit);
                    let (state, outcome) = woken.unwrap_or_else(PoisonError::into_inner);
                    is_late = outcome.timed_out();
                    state
                }
            };
        }
        std::mem::take(&mut *state) == State::Notified
    }
}

impl Wake for Parker {
    fn wake(self: Arc<Self>) {
        self.unpark();
    }
}
