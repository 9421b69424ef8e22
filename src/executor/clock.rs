//! Where a scheduled executor gets the time.

use crate::sync::{Mutex, lock};
use std::fmt;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// Gives times as durations since its origin, which saturate where an `Instant` would overflow.
#[derive(Clone)]
pub(super) enum Clock {
    System(Instant),
    Manual(ManualClock),
}

impl Clock {
    pub(super) fn now(&self) -> Duration {
        match self {
            Clock::System(origin) => origin.elapsed(),
            Clock::Manual(clock) => clock.now(),
        }
    }

    pub(super) fn after(&self, delay: Duration) -> Duration {
        self.now().saturating_add(delay)
    }

    /// `None` if real time does not move this clock.
    pub(super) fn real_time_until(&self, due: Duration) -> Option<Duration> {
        matches!(self, Clock::System(_)).then(|| due.saturating_sub(self.now()))
    }
}

/// A clock that moves only when told to, for testing code that uses a
/// [`ScheduledExecutor`](super::ScheduledExecutor). Its clones share one time.
#[derive(Clone, Default)]
pub struct ManualClock(Arc<Mutex<Face>>);

/// What must hear when a manual clock moves, since no sleeper would notice.
pub(super) trait ClockUser: Send + Sync {
    fn clock_moved(&self);
}

#[derive(Default)]
struct Face {
    now: Duration,
    users: Vec<Weak<dyn ClockUser>>,
}

impl ManualClock {
    /// A clock that reads zero.
    ///
    /// ```
    /// assert!(tine::executor::ManualClock::new().now().is_zero());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// How far the clock has been advanced.
    ///
    /// ```
    /// let clock = tine::executor::ManualClock::new();
    /// clock.advance(std::time::Duration::from_secs(5));
    /// assert_eq!(clock.now().as_secs(), 5);
    /// ```
    pub fn now(&self) -> Duration {
        lock(&self.0).now
    }

    /// Moves the clock on. It does not wait for the tasks that this makes due.
    ///
    /// ```
    /// # use std::time::Duration;
    /// # use tine::executor::{ManualClock, ScheduledExecutor};
    /// let clock = ManualClock::new();
    /// let timers = ScheduledExecutor::builder().clock(&clock).build()?;
    /// let tomorrow = timers.schedule(Duration::from_secs(86_400), || "good morning")?;
    /// clock.advance(Duration::from_secs(86_400));
    /// assert_eq!(tomorrow.join()?, "good morning");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn advance(&self, time: Duration) {
        let mut face = lock(&self.0);
        // It stops short of the time that means never.
        let end_of_time = Duration::MAX - Duration::from_nanos(1);
        face.now = face.now.saturating_add(time).min(end_of_time);
        let users: Vec<_> = face.users.iter().filter_map(Weak::upgrade).collect();
        drop(face);
        users.iter().for_each(|user| user.clock_moved());
    }

    pub(super) fn add_user(&self, user: Weak<dyn ClockUser>) {
        let users = &mut lock(&self.0).users;
        users.retain(|user| user.strong_count() > 0);
        users.push(user);
    }
}

impl fmt::Debug for ManualClock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ManualClock").field(&self.now()).finish()
    }
}
