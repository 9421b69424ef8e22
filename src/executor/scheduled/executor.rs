//! Scheduling a task.

use super::periodic::{Cadence, MissedTicks, Periodic};
use crate::executor::clock::Clock;
use crate::executor::common::lifecycle;
use crate::executor::engine::Engine;
use crate::executor::job::Name;
use crate::executor::named::Named;
use crate::executor::{RejectReason, Rejected};
use crate::task::Handle;
use std::sync::Arc;
use std::time::Duration;

/// A fixed number of threads that run tasks when they fall due.
///
/// Tasks start in order of time, and never early. Those due at the same time start in the order in
/// which they were scheduled. A delay of [`Duration::MAX`] never ends.
///
/// Dropping the executor cancels the timers that are not due, and waits for the rest as
/// [`ThreadPoolExecutor`](crate::executor::ThreadPoolExecutor) does.
pub struct ScheduledExecutor {
    pub(super) engine: Arc<Engine>,
    pub(super) clock: Clock,
}

impl ScheduledExecutor {
    /// Runs `task` once, after `delay`.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let timers = tine::executor::ScheduledExecutor::new(1)?;
    /// assert_eq!(timers.schedule(Duration::from_millis(2), || 42)?.join()?, 42);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn schedule<F, T>(&self, delay: Duration, task: F) -> Result<Handle<T>, Rejected<F>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        self.engine.schedule(self.clock.after(delay), task, None)
    }

    /// Runs `task` after `delay`, and then once every `period`, counted from start to start.
    ///
    /// Runs never overlap. `missed` says what follows one that ends after the next was due. The
    /// handle settles only when the task is cancelled or panics, or the executor shuts down.
    ///
    /// ```
    /// # use std::{sync::mpsc, time::Duration};
    /// # use tine::executor::{MissedTicks, ScheduledExecutor};
    /// let timers = ScheduledExecutor::new(1)?;
    /// let (sender, beats) = mpsc::channel();
    /// let beat = move || sender.send(()).unwrap();
    /// let period = Duration::from_millis(1);
    /// let heart = timers.schedule_at_fixed_rate(period, period, MissedTicks::Skip, beat)?;
    /// assert_eq!(beats.iter().take(3).count(), 3);
    /// heart.cancel();
    /// assert!(heart.join().unwrap_err().is_cancelled());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn schedule_at_fixed_rate<F>(
        &self,
        delay: Duration,
        period: Duration,
        missed: MissedTicks,
        task: F,
    ) -> Result<Handle<()>, Rejected<F>>
    where
        F: FnMut() + Send + 'static,
    {
        self.schedule_periodic(delay, period, Cadence::Rate(missed), task, None)
    }

    /// Runs `task` after `delay`, and then again whenever `pause` has passed since a run ended.
    ///
    /// The handle settles only when the task is cancelled or panics, or the executor shuts down.
    ///
    /// ```
    /// # use std::time::Duration;
    /// let timers = tine::executor::ScheduledExecutor::new(1)?;
    /// let mut retries = 0;
    /// let poller = timers.schedule_with_fixed_delay(Duration::ZERO, Duration::from_millis(1), move || {
    ///     retries += 1;
    ///     assert!(retries < 3, "gave up");
    /// })?;
    /// assert!(poller.join().unwrap_err().is_panic());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn schedule_with_fixed_delay<F>(
        &self,
        delay: Duration,
        pause: Duration,
        task: F,
    ) -> Result<Handle<()>, Rejected<F>>
    where
        F: FnMut() + Send + 'static,
    {
        self.schedule_periodic(delay, pause, Cadence::Pause, task, None)
    }

    /// Gives a name to the task that is scheduled through the result, for its
    /// [`Identity`](crate::task::Identity).
    ///
    /// ```
    /// # use std::time::Duration;
    /// let timers = tine::executor::ScheduledExecutor::new(1)?;
    /// let alarm = timers.named("alarm").schedule(Duration::from_secs(60), || ())?;
    /// assert_eq!(alarm.identity().unwrap().name(), Some("alarm"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn named(&self, name: impl Into<Arc<str>>) -> Named<'_, Self> {
        Named::new(self, name.into())
    }

    fn schedule_periodic<F: FnMut() + Send + 'static>(
        &self,
        delay: Duration,
        period: Duration,
        cadence: Cadence,
        work: F,
        name: Name,
    ) -> Result<Handle<()>, Rejected<F>> {
        if period.is_zero() {
            self.engine.count_rejection();
            return Err(Rejected::new(work, RejectReason::ZeroPeriod));
        }
        let due = self.clock.after(delay);
        let periodic = Periodic {
            work,
            due,
            period,
            cadence,
            clock: self.clock.clone(),
        };
        let scheduled = self.engine.schedule(due, periodic, name);
        scheduled.map_err(|rejected| rejected.map(|periodic| periodic.work))
    }
}

lifecycle!(ScheduledExecutor);

impl Named<'_, ScheduledExecutor> {
    /// [`ScheduledExecutor::schedule`], under this name.
    ///
    /// ```
    /// # use {std::time::Duration, tine::executor::*};
    /// let (timers, minute) = (ScheduledExecutor::new(1)?, Duration::from_secs(60));
    /// timers.named("reminder").schedule(minute, || ())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn schedule<F, T>(self, delay: Duration, task: F) -> Result<Handle<T>, Rejected<F>>
    where
        F: FnOnce() -> T + Send + 'static,
        T: Send + 'static,
    {
        let due = self.executor.clock.after(delay);
        self.executor.engine.schedule(due, task, self.name)
    }

    /// [`ScheduledExecutor::schedule_at_fixed_rate`], under this name.
    ///
    /// ```
    /// # use {std::time::Duration, tine::executor::*};
    /// let (timers, minute) = (ScheduledExecutor::new(1)?, Duration::from_secs(60));
    /// timers.named("heartbeat").schedule_at_fixed_rate(minute, minute, MissedTicks::Skip, || ())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn schedule_at_fixed_rate<F: FnMut() + Send + 'static>(
        self,
        delay: Duration,
        period: Duration,
        missed: MissedTicks,
        task: F,
    ) -> Result<Handle<()>, Rejected<F>> {
        (self.executor).schedule_periodic(delay, period, Cadence::Rate(missed), task, self.name)
    }

    /// [`ScheduledExecutor::schedule_with_fixed_delay`], under this name.
    ///
    /// ```
    /// # use {std::time::Duration, tine::executor::*};
    /// let (timers, minute) = (ScheduledExecutor::new(1)?, Duration::from_secs(60));
    /// timers.named("poll").schedule_with_fixed_delay(minute, minute, || ())?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn schedule_with_fixed_delay<F: FnMut() + Send + 'static>(
        self,
        delay: Duration,
        pause: Duration,
        task: F,
    ) -> Result<Handle<()>, Rejected<F>> {
        (self.executor).schedule_periodic(delay, pause, Cadence::Pause, task, self.name)
    }
}
